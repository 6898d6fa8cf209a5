//! Setting a mode, and choosing the part of memory that the screen shows.

use std::borrow::BorrowMut;

use super::backend::Storage;
use super::geometry::pixels_in;
use super::page_shape::PageShape;
use super::{Fastgraph, Mode, Point};
use crate::pc::{Closed, Machine, Registers};
use crate::vga::port::CRTC_INDEX;
use crate::vga::{attribute, crtc};

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Sets a video mode, with every page black and the default palette (`fg_setmode`).
    ///
    /// The three pages become 0, the cursor (0, 0), the colour 0 and the clip region the screen. No
    /// colour is transparent, and retrace waiting is on. In 256 colours, colour 255 is white.
    #[doc(alias = "fg_setmode")]
    #[track_caller]
    pub fn set_mode(&mut self, mode: Mode) {
        self.begin();
        self.mouse_finish();
        let pc = self.machine_mut();
        match mode.unchained() {
            Some(unchained) => pc.set_unchained_mode(unchained),
            None => pc
                .set_video_mode(mode.number())
                .expect("the BIOS has every other mode"),
        }
        if mode.storage().is_some() {
            pc.vga_mut().memory_mut().fill(0);
        }
        self.adopt_mode();
        self.load_default_palette();
    }

    /// Resets all that [`set_mode`](Self::set_mode) does, without touching the card
    /// (`fg_setmode(-1)`). Drawing follows the card's mode even without it.
    pub fn adopt_mode(&mut self) {
        self.begin();
        self.mouse_finish();
        let state = &self.state;
        state.text.take();
        state.start_mode();
        state.pages.choose_back_end(self.pc.borrow());
        state.skips_retrace.take();
        state.transparent.take();
        state.pen.reset(self.is_text());
        self.mark_clip();
    }

    /// The current mode (`fg_getmode`). If the card is in none of Fastgraph's, it is the nearest one
    /// of the same kind, and [`screen_size`](Self::screen_size) tells the difference.
    #[doc(alias = "fg_getmode")]
    #[inline]
    pub fn mode(&self) -> Mode {
        self.begin();
        let bios_mode = self.machine().video_mode();
        let known = self.state.nearest_mode.get().filter(|it| it.0 == bios_mode);
        let mode = known.map_or_else(
            || self.state.display.get().nearest_mode(bios_mode),
            |it| it.1,
        );
        self.state.nearest_mode.set(Some((bios_mode, mode)));
        mode
    }

    /// The screen's width and height, in pixels or in characters of text.
    pub fn screen_size(&self) -> (i32, i32) {
        self.begin();
        let display = self.state.display.get();
        (display.width, display.height)
    }

    /// Clears the screen in text mode, and does nothing in the others (`fg_reset`).
    #[doc(alias = "fg_reset")]
    #[track_caller]
    pub fn reset(&mut self) {
        self.begin_drawing(pixels_in(self.shape().area()));
        if self.is_text() {
            self.erase_text();
            self.locate(0, 0);
        }
    }

    /// Changes the size of a page, but not of the screen (`fg_resize`). No effect in mode 19.
    ///
    /// Memory is only reinterpreted, so fewer pages may fit. Rows are a multiple of 8 pixels apart
    /// (16 in 16 colours), and the clip region becomes the whole page.
    #[doc(alias = "fg_resize")]
    #[track_caller]
    pub fn resize(&mut self, width: i32, height: i32) {
        self.begin();
        let Some(storage @ (Storage::Unchained | Storage::Planar)) = self.shape().storage else {
            return;
        };
        let shape = PageShape::resized(storage, width, height);
        self.state.pages.shape.set(shape);
        self.state.pages.choose_back_end(self.pc.borrow());
        self.set_clip(shape.area());
        let pc = self.machine_mut();
        let crtc_port = pc.card().present_port(CRTC_INDEX);
        pc.set_register(crtc_port, crtc::OFFSET, shape.offset_register(storage));
        self.follow_card();
        self.confine_mouse();
    }

    /// Makes a pixel of the visual page the screen's top-left, and waits for the retrace from which
    /// that shows (`fg_pan`). Games use it as both page flip and frame limiter.
    #[doc(alias = "fg_pan")]
    #[track_caller]
    pub fn pan(&mut self, top_left: impl Into<Point>) -> Result<(), Closed> {
        self.begin();
        self.state.origin.set(top_left.into());
        self.set_start_address()
    }

    /// Turns the retrace waits of the panning, page and palette routines on or off (`fg_waitvr`).
    #[doc(alias = "fg_waitvr")]
    pub fn set_wait_retrace(&mut self, waits: bool) {
        self.count_call();
        self.state.skips_retrace.set(!waits);
    }

    /// Calls the video BIOS.
    pub(super) fn video_service(&mut self, ax: u16, bx: u16, cx: u16) {
        const VIDEO_SERVICES: u8 = 0x10;
        let mut registers = Registers {
            ax,
            bx,
            cx,
            ..Registers::default()
        };
        // A closed window stays closed, so the next wait reports it.
        let _ = self
            .machine_mut()
            .call_bios(VIDEO_SERVICES, &mut registers, &mut []);
    }

    /// Shows the origin on the visual page, and takes the mouse there.
    pub(super) fn set_start_address(&mut self) -> Result<(), Closed> {
        let outcome = self.write_start_address_and_panning();
        self.confine_mouse();
        outcome
    }

    fn write_start_address_and_panning(&mut self) -> Result<(), Closed> {
        let Some(storage) = self.shape().storage else {
            return Ok(());
        };
        let page = self.state.pages.placement(self.visual_page(), storage);
        let first_pixel = page.locate(self.state.origin.get());
        let (address, dots) = match storage {
            Storage::Planar => (first_pixel / 8, first_pixel % 8),
            // In 256 colours a pixel is two dots wide, and the panning register counts dots.
            Storage::Unchained | Storage::Chained => (first_pixel / 4, first_pixel % 4 * 2),
            // Even and odd rows have a bank each, so a step down is two rows.
            Storage::Irregular if self.state.pages.cga_bits.get().is_some() => {
                let (x, y) = (first_pixel % page.pitch, first_pixel / page.pitch);
                ((y / 2 * page.pitch + x) / 8, 0)
            }
            // Its one page fills the memory that the beam reads, so there is nowhere to pan to.
            Storage::Irregular => (0, 0),
        };
        let [high, low] = (address as u16).to_be_bytes();
        let waits = !self.state.skips_retrace.get();
        let pc = self.machine_mut();
        let crtc_port = pc.card().present_port(CRTC_INDEX);
        pc.set_register(crtc_port, crtc::START_ADDRESS_HIGH, high);
        pc.set_register(crtc_port, crtc::START_ADDRESS_LOW, low);
        // The card takes the address at retrace but the panning at once, so that must wait.
        let waited = if waits { pc.wait_retrace() } else { pc.poll() };
        pc.set_attribute(attribute::PEL_PANNING, dots as u8);
        waited
    }
}
