//! What the card's registers say about the picture, and how Fastgraph keeps up with them.
//!
//! A program may set a mode through Fastgraph, through the BIOS or port by port, at any time. So
//! nothing here is remembered from a mode set: every routine first checks that the registers are
//! still the ones that the pages were laid out for.

use std::borrow::BorrowMut;

use super::backend::Storage;
use super::page_shape::PageShape;
use super::state::State;
use super::{Fastgraph, Mode, Rect};
use crate::pc::Machine;
use crate::vga::{Layout, Unit, Vga, crtc};

/// The picture that the registers describe. In text its units are characters, not pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Display {
    /// `None` in text.
    pub storage: Option<Storage>,
    pub has_256_colours: bool,
    pub width: i32,
    pub height: i32,
    /// From one row to the next.
    pub pitch: usize,
    /// The dots across and down one unit.
    pub unit: (i32, i32),
}

impl Display {
    fn of(vga: &Vga) -> Self {
        const BYTE_MODE: Option<usize> = Some(1);
        const DOUBLE_WORD_MODE: Option<usize> = Some(4);
        let storage = match (vga.layout(), vga.address_step()) {
            (Layout::Text, _) => None,
            (Layout::Packed, BYTE_MODE) => Some(Storage::Unchained),
            (Layout::Packed, DOUBLE_WORD_MODE) => Some(Storage::Chained),
            (Layout::Planar, BYTE_MODE) if vga.pixels_per_character() == 8 => Some(Storage::Planar),
            _ => Some(Storage::Irregular),
        };
        let (across, down) = match storage {
            Some(_) => (1, 1),
            None => {
                let last_line = vga.register(Unit::Crtc, crtc::MAXIMUM_SCAN_LINE);
                let lines = usize::from(last_line & crtc::LAST_ROW_SCAN) + 1;
                (vga.pixels_per_character(), lines)
            }
        };
        let (width, height) = vga.screen_size();
        Self {
            storage,
            has_256_colours: vga.layout() == Layout::Packed,
            width: (width / across) as i32,
            height: (height / down).max(1) as i32,
            pitch: vga.surface_size().0 / across,
            unit: (across as i32, down as i32),
        }
    }

    /// Of Fastgraph's modes that keep their pixels as this does, the nearest in size.
    pub fn nearest_mode(self, bios_mode: u8) -> Mode {
        let storage = match self.storage {
            Some(Storage::Irregular) if self.has_256_colours => Some(Storage::Unchained),
            Some(Storage::Irregular) => Some(Storage::Planar),
            storage => storage,
        };
        let alike = Mode::ALL
            .into_iter()
            .filter(|mode| mode.storage() == storage);
        let nearest = alike.min_by_key(|mode| {
            let distance = mode.width().abs_diff(self.width) + mode.height().abs_diff(self.height);
            // A monochrome mode has the same addresses as a colour one. Only the BIOS knows.
            (distance, mode.number() != bios_mode, mode.colours() < 16)
        });
        nearest.unwrap_or_default()
    }
}

impl Default for Display {
    /// The text that a machine starts in.
    fn default() -> Self {
        let text = Mode::Text80x25;
        Self {
            storage: None,
            has_256_colours: false,
            width: text.width(),
            height: text.height(),
            pitch: text.width() as usize,
            unit: (9, 16),
        }
    }
}

impl State {
    /// Brings everything that depends on the mode up to date. How often this runs depends on the
    /// back end, so it makes no call that the machine counts.
    #[cold]
    pub fn follow_card(&self, pc: &Machine) {
        self.mode_revision.set(pc.mode_revision());
        let new = Display::of(pc.card());
        let old = self.display.replace(new);
        self.nearest_mode.take();
        let was_set = self.mode_sets.replace(pc.mode_set_count()) != pc.mode_set_count();
        let shape = self.pages.shape.get();
        if was_set || new.storage != old.storage {
            self.start_mode();
        } else if new.pitch != old.pitch {
            let offset_register = pc.card().register(Unit::Crtc, crtc::OFFSET);
            self.reshape(shape.with_pitch_of(new, offset_register));
        } else if new.height != old.height {
            self.reshape(shape.with_height_of(new));
        }
        self.pages.choose_back_end(pc);
    }

    /// Forgets what belonged to the last mode. The colour and the cursor suit any mode, and stay.
    pub fn start_mode(&self) {
        let display = self.display.get();
        self.pages.reset(PageShape::of(display));
        self.number.take();
        self.patterns.take();
        self.pen.reset_indices(u8::MAX);
        self.origin.take();
        self.pen.operation.take();
        self.pen.clip.set(self.pages.shape.get().area());
        self.text.update(|style| style.fitted_to(display));
        let page = self.pages.shape.get().area();
        self.mouse_limits.update(|limits| limits.and(Some(page)));
    }

    /// Follows a change of size, keeping a clip region that the program has chosen.
    fn reshape(&self, new: PageShape) {
        let (display, old) = (self.display.get(), self.pages.shape.get());
        if new == old {
            return;
        }
        self.pages.reshape(new);
        let follow = |region: Rect| {
            if region == old.area() {
                new.area()
            } else {
                region.intersection(new.clip_limits())
            }
        };
        self.pen.clip.update(follow);
        self.text.update(|style| style.fitted_to(display));
        self.mouse_limits.update(|limits| limits.map(follow));
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Tells the machine of a routine that neither draws nor waits, so that it notices a loop of
    /// nothing else.
    #[inline(always)]
    #[track_caller]
    pub(super) fn count_call(&self) {
        self.pc.borrow().count_call();
    }

    /// Starts such a routine, if it depends on the mode.
    #[inline(always)]
    #[track_caller]
    pub(super) fn begin(&self) {
        self.count_call();
        self.follow_card();
    }

    /// Starts a routine that draws or reads about that many pixels. If the program has gone long
    /// without waiting, time passes and handlers run here, before any state is in use.
    #[inline(always)]
    #[track_caller]
    pub(super) fn begin_drawing(&mut self, pixels: usize) {
        self.pc.borrow_mut().count_drawing(pixels);
        self.follow_card();
    }

    #[inline(always)]
    pub(super) fn follow_card(&self) {
        let pc = self.pc.borrow();
        if pc.mode_revision() != self.state.mode_revision.get() {
            self.state.follow_card(pc);
        }
    }

    #[inline]
    pub(super) fn is_text(&self) -> bool {
        self.shape().storage.is_none()
    }

    /// The bits that a pixel takes in an image.
    pub(super) fn image_bits(&self) -> usize {
        let usual = if self.has_few_colours() { 4 } else { 8 };
        self.state.pages.cga_bits.get().unwrap_or(usual)
    }

    /// The pixels at one address of the CPU's, to which some routines round their columns.
    pub(super) fn pixels_per_address(&self) -> i32 {
        match (self.state.pages.cga_bits.get(), self.shape().storage) {
            (Some(bits), _) => 8 / bits as i32,
            (None, Some(Storage::Irregular) | None) => 1,
            (None, Some(storage)) => storage.pixels_per_address() as i32,
        }
    }

    /// The rectangle widened to whole addresses.
    pub(super) fn widened(&self, area: Rect) -> Rect {
        if area.is_empty() {
            return area;
        }
        let within = self.pixels_per_address() - 1;
        Rect {
            min_x: area.min_x & !within,
            max_x: area.max_x | within,
            ..area
        }
    }

    /// Whether this is a graphics mode of at most 16 colours.
    #[inline]
    pub(super) fn has_few_colours(&self) -> bool {
        !self.is_text() && !self.state.display.get().has_256_colours
    }
}
