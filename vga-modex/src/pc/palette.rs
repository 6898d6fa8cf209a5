//! Whole palettes, and fades between them.

use super::{Closed, Machine};
use crate::vga::{Layout, Rgb};

impl Machine {
    /// Makes colours 0 and up look like these, at once and in any mode.
    ///
    /// Below 256 colours it first points each palette register at the DAC entry of the same
    /// number, which the BIOS does not.
    #[track_caller]
    pub fn set_palette(&mut self, colours: &[Rgb]) {
        let mut palette = self.palette();
        (palette.iter_mut().zip(colours)).for_each(|(old, &new)| *old = new);
        if palette.len() == 16 {
            (0..16).for_each(|colour| self.set_attribute(colour, colour));
        }
        self.set_dacs(0, &palette);
    }

    /// What each of the mode's 16 or 256 colours looks like.
    pub fn palette(&self) -> Vec<Rgb> {
        let vga = self.vga();
        match vga.layout() {
            Layout::Packed => vga.palette().to_vec(),
            _ => Vec::from_iter((0..16).map(|it| vga.palette()[usize::from(vga.dac_index(it))])),
        }
    }

    /// Turns the palette into `colours` over that many retraces. Colours past the end of those
    /// fade to black.
    ///
    /// ```
    /// let mut pc = vga_modex::Machine::headless();
    /// pc.set_video_mode(0x13)?;
    /// let lit = pc.palette();
    /// pc.fade_to_black(35)?; // half a second
    /// pc.poke(0xA0000, 14); // nobody sees the drawing
    /// pc.fade_to(&lit, 35)?;
    /// assert_eq!(pc.palette(), lit);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn fade_to(&mut self, colours: &[Rgb], retraces: u16) -> Result<(), Closed> {
        let from = self.palette();
        let to = colours
            .iter()
            .copied()
            .chain(std::iter::repeat(Rgb::default()));
        // With no retraces, one step reaches the end.
        for step in 1..=retraces.max(1) {
            if retraces > 0 {
                self.wait_retrace()?;
            }
            let colours = from.iter().zip(to.clone());
            self.set_palette(&Vec::from_iter(
                colours.map(|(old, new)| old.towards(new, step, retraces)),
            ));
        }
        Ok(())
    }

    /// [`fade_to`](Self::fade_to) with every colour black. With 0 retraces it is at once.
    #[track_caller]
    pub fn fade_to_black(&mut self, retraces: u16) -> Result<(), Closed> {
        self.fade_to(&[], retraces)
    }
}
