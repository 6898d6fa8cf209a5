//! The DAC and the palette registers.

use std::borrow::BorrowMut;

use super::{Fastgraph, Mode};
use crate::pc::{Closed, Machine};
use crate::vga::port::{DAC_DATA, DAC_READ_INDEX};
use crate::vga::{Rgb, STANDARD_COLOURS};

const WHITE: Rgb = Rgb([Rgb::MAX; 3]);

/// The EGA colour, for [`Fastgraph::set_palette`], that is nearest to `colour` (`fg_maprgb`).
#[doc(alias = "fg_maprgb")]
pub fn map_rgb(colour: Rgb) -> u8 {
    colour.nearest_ega()
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Sets DAC entries from `first` on, going from 255 to 0 (`fg_setdacs`). It waits until a
    /// retrace is in progress, so several small calls can share one.
    #[doc(alias = "fg_setdacs")]
    #[track_caller]
    pub fn set_dacs(&mut self, first: u8, colours: &[Rgb]) -> Result<(), Closed> {
        self.begin();
        self.wait_for_palette_retrace()?;
        self.machine_mut().set_dacs(first, colours);
        Ok(())
    }

    /// Reads DAC entries as [`set_dacs`](Self::set_dacs) writes them (`fg_getdacs`).
    #[doc(alias = "fg_getdacs")]
    #[track_caller]
    pub fn get_dacs(&mut self, first: u8, colours: &mut [Rgb]) -> Result<(), Closed> {
        self.begin();
        self.wait_for_palette_retrace()?;
        self.read_dacs(first, colours)
    }

    /// Sets one DAC entry without waiting (`fg_setrgb`).
    #[doc(alias = "fg_setrgb")]
    #[track_caller]
    pub fn set_rgb(&mut self, index: u8, colour: Rgb) {
        self.begin();
        self.machine_mut().set_dacs(index, &[colour]);
    }

    /// Reads one DAC entry without waiting (`fg_getrgb`).
    #[doc(alias = "fg_getrgb")]
    #[track_caller]
    pub fn rgb(&mut self, index: u8) -> Result<Rgb, Closed> {
        self.begin();
        let mut colour = [Rgb::default()];
        self.read_dacs(index, &mut colour)?;
        Ok(colour[0])
    }

    /// In 256 colours, sets a DAC entry to the EGA colour `value`, whose bits are `rgbRGB`. In the
    /// other graphics modes, sets one of the 16 palette registers (`fg_palette`).
    #[doc(alias = "fg_palette")]
    #[track_caller]
    pub fn set_palette(&mut self, index: u8, value: u8) {
        self.begin();
        if self.has_few_colours() {
            self.machine_mut().set_attribute(index % 16, value);
        } else if !self.is_text() {
            self.set_rgb(index, Rgb::from_ega(value));
        }
    }

    /// [`set_palette`](Self::set_palette) for colours 0 to 15, during retrace (`fg_palettes`).
    #[doc(alias = "fg_palettes")]
    #[track_caller]
    pub fn set_palettes(&mut self, values: &[u8; 16]) -> Result<(), Closed> {
        self.begin();
        self.wait_for_palette_retrace()?;
        (0..)
            .zip(values)
            .for_each(|(index, &value)| self.set_palette(index, value));
        Ok(())
    }

    /// What Fastgraph changes in the palette that the BIOS has loaded.
    pub(super) fn load_default_palette(&mut self) {
        match self.mode() {
            // Their colours are DAC entries 0 to 15, so that `set_rgb` takes a colour's number.
            Mode::Vga640x480 => self.load_colours(&STANDARD_COLOURS.map(Rgb::from_ega)),
            Mode::Mono640x480 => self.load_colours(&[Rgb::default(), WHITE]),
            mode if mode.colours() == 256 => self.set_rgb(u8::MAX, WHITE),
            _ => {}
        }
    }

    /// Makes the first colours look like these, whatever the palette registers held.
    pub(super) fn load_colours(&mut self, colours: &[Rgb]) {
        if self.has_few_colours() {
            (0..16).for_each(|index| self.set_palette(index, index));
        }
        self.machine_mut().set_dacs(0, colours);
    }

    pub(super) fn wait_for_palette_retrace(&mut self) -> Result<(), Closed> {
        if self.state.skips_retrace.get() {
            return Ok(());
        }
        self.machine_mut().wait_until_in_retrace()
    }

    fn read_dacs(&mut self, first: u8, colours: &mut [Rgb]) -> Result<(), Closed> {
        let pc = self.machine_mut();
        pc.outb(DAC_READ_INDEX, first);
        for component in colours.iter_mut().flat_map(|colour| &mut colour.0) {
            *component = pc.inb(DAC_DATA)?;
        }
        Ok(())
    }
}
