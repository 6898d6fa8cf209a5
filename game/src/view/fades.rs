//! Going from one picture to another by way of black.

use vga_modex::Closed;

use super::Display;
use super::canvas::Canvas;
use super::palette::{FULL_BRIGHTNESS, Palette};
use crate::data::Bitmap;

impl Display {
    /// Like [`show`](Self::show), for a picture in colours of its own. It comes by way of black if
    /// the screen has others.
    pub(crate) fn show_in(
        &mut self,
        palette: &Palette,
        backdrop: &Bitmap,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<(), Closed> {
        if self.is_lit() && self.palette() != *palette {
            self.fade_out()?;
            self.show(backdrop, draw)?;
            return self.fade_in(palette);
        }
        self.show(backdrop, draw)?;
        self.set_palette(palette);
        Ok(())
    }

    pub(super) fn is_lit(&self) -> bool {
        self.palette() != Palette::BLACK
    }

    /// Turns the screen black at once.
    pub(crate) fn blank(&mut self) {
        self.set_dimmed_palette(&Palette::BLACK, 0);
    }

    pub(crate) fn fade_out(&mut self) -> Result<(), Closed> {
        if !self.is_lit() {
            return Ok(());
        }
        self.fade(&self.palette(), (0..FULL_BRIGHTNESS).rev())
    }

    pub(crate) fn fade_in(&mut self, palette: &Palette) -> Result<(), Closed> {
        self.fade(palette, 1..=FULL_BRIGHTNESS)
    }

    fn fade(&mut self, full: &Palette, steps: impl Iterator<Item = u16>) -> Result<(), Closed> {
        for step in steps {
            self.machine().wait_retrace()?;
            self.set_dimmed_palette(full, step);
        }
        Ok(())
    }
}
