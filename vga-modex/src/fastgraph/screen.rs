//! Setting a mode, and choosing the part of memory that the screen shows.

use std::borrow::BorrowMut;

use super::pages::PageShape;
use super::surface::Layout;
use super::text::TextStyle;
use super::{Fastgraph, Mode, Point};
use crate::vga::port::CRTC_INDEX;
use crate::vga::{attribute, crtc};
use crate::{Closed, Machine};

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Sets a video mode, with every page black and the default palette (`fg_setmode`).
    ///
    /// The three pages become 0, the cursor (0, 0), the colour 0 and the clip region the screen. No
    /// colour is transparent, and retrace waiting is on. In 256 colours, colour 255 is white.
    #[doc(alias = "fg_setmode")]
    pub fn set_mode(&mut self, mode: Mode) {
        self.mouse_finish();
        let pc = self.machine_mut();
        match mode.unchained() {
            Some(unchained) => pc.set_unchained_mode(unchained),
            None => pc
                .set_video_mode(mode.number())
                .expect("the BIOS has every other mode"),
        }
        if mode.layout().is_some() {
            pc.vga_mut().memory_mut().fill(0);
        }
        self.start_in(mode);
        self.load_default_palette();
    }

    /// Starts afresh in the mode that the card is in, without touching the card (`fg_setmode(-1)`).
    /// A mode that Fastgraph does not have counts as text.
    pub fn adopt_mode(&mut self) {
        let pc = self.machine();
        let mode = match Mode::from_number(pc.video_mode().into()) {
            Some(Mode::Linear320x200) if !pc.vga().is_chained() => {
                let is_shown =
                    |unchained: crate::pc::Unchained| unchained.size() == pc.vga().screen_size();
                Mode::ALL
                    .into_iter()
                    .find(|mode| mode.unchained().is_some_and(is_shown))
            }
            mode => mode,
        };
        self.mouse_finish();
        self.start_in(mode.unwrap_or_default());
    }

    fn start_in(&mut self, mode: Mode) {
        let state = &self.state;
        state.mode.set(mode);
        state.pages.reset(mode);
        state.origin.take();
        state.skips_retrace.take();
        state.transparent.take();
        state.text.set(TextStyle::of(mode));
        state.pen.reset(mode);
        self.mark_clip();
    }

    /// The current mode (`fg_getmode`).
    #[doc(alias = "fg_getmode")]
    #[inline]
    pub fn mode(&self) -> Mode {
        self.state.mode.get()
    }

    /// Clears the screen in text mode, and does nothing in the others (`fg_reset`).
    #[doc(alias = "fg_reset")]
    pub fn reset(&mut self) {
        if self.mode() == Mode::Text80x25 {
            self.erase_text();
            self.locate(0, 0);
        }
    }

    /// Changes the size of a page, but not of the screen (`fg_resize`). No effect in mode 19.
    ///
    /// Memory is only reinterpreted, so fewer pages may fit. Rows are a multiple of 8 pixels apart
    /// (16 in 16 colours), and the clip region becomes the whole page.
    #[doc(alias = "fg_resize")]
    pub fn resize(&mut self, width: i32, height: i32) {
        let Some(layout @ (Layout::Linear | Layout::Planar)) = self.shape().layout else {
            return;
        };
        let shape = PageShape::resized(layout, width, height);
        self.without_pointer(|fg| fg.state.pages.shape.set(shape));
        self.set_clip(shape.area());
        let address_pairs = shape.pitch / layout.pixels_per_address() / 2;
        self.machine_mut()
            .set_register(CRTC_INDEX, crtc::OFFSET, address_pairs as u8);
    }

    /// Makes a pixel of the visual page the screen's top-left, and waits for the retrace from which
    /// that shows (`fg_pan`). Games use it as both page flip and frame limiter.
    #[doc(alias = "fg_pan")]
    pub fn pan(&mut self, top_left: impl Into<Point>) -> Result<(), Closed> {
        let top_left = top_left.into();
        self.without_pointer(|fg| fg.state.origin.set(top_left));
        self.aim_screen()
    }

    /// Turns the retrace waits of the panning, page and palette routines on or off (`fg_waitvr`).
    #[doc(alias = "fg_waitvr")]
    pub fn set_wait_retrace(&mut self, waits: bool) {
        self.state.skips_retrace.set(!waits);
    }

    /// Points the card at the origin on the visual page.
    pub(super) fn aim_screen(&mut self) -> Result<(), Closed> {
        let origin = self.state.origin.get();
        let first_pixel = self.on_page(self.visual_page(), |page| page.locate(origin));
        // In 256 colours a pixel is two dots wide, and the panning register counts dots.
        let (address, dots) = match self.shape().layout {
            None => return Ok(()),
            Some(Layout::Planar) => (first_pixel / 8, first_pixel % 8),
            Some(_) => (first_pixel / 4, first_pixel % 4 * 2),
        };
        let [high, low] = (address as u16).to_be_bytes();
        let waits = !self.state.skips_retrace.get();
        let pc = self.machine_mut();
        pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_HIGH, high);
        pc.set_register(CRTC_INDEX, crtc::START_ADDRESS_LOW, low);
        // The card takes the address at retrace but the panning at once, so that must wait.
        let waited = if waits { pc.wait_retrace() } else { pc.poll() };
        pc.set_attribute(attribute::PEL_PANNING, dots as u8);
        waited
    }
}
