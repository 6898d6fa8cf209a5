//! The DAC and the palette registers.

use std::borrow::BorrowMut;

use super::{Fastgraph, Mode};
use crate::pc::{Closed, Machine};
use crate::vga::port::{DAC_DATA, DAC_READ_INDEX};
use crate::vga::{Rgb, STANDARD_COLOURS};

const WHITE: Rgb = Rgb([Rgb::MAX; 3]);

/// What makes a palette register of a 200-line mode bright.
const INTENSITY: u8 = 0x10;
/// The palette value that the original gives each colour in the 200-line modes, as measured. The
/// index has two bits each of red, green and blue.
const NEAREST_IN_200_LINES: [u8; 64] = [
    0, 1, 1, 17, 2, 3, 3, 19, 2, 3, 3, 19, 18, 19, 19, 19, 4, 5, 5, 21, 6, 7, 7, 17, 6, 7, 7, 23,
    22, 18, 23, 19, 4, 5, 5, 21, 6, 20, 7, 23, 6, 7, 7, 9, 22, 23, 18, 19, 20, 21, 21, 21, 22, 20,
    23, 21, 22, 23, 20, 21, 22, 22, 22, 23,
];

/// The palette value whose red, green and blue have these levels of two bits.
fn ega_value(levels: [u8; 3]) -> u8 {
    let spread = |level: u8| level >> 1 & 1 | (level & 1) << 3;
    levels
        .into_iter()
        .fold(0, |value, level| value << 1 | spread(level))
}

/// The one of the EGA's 64 colours that is nearest to `colour`, for [`Fastgraph::set_palette`].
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

    /// Sets a colour in the units of the mode, as `fg_setrgb` does.
    ///
    /// | Mode | Sets | Levels |
    /// |---|---|---|
    /// | 13, 14 | A palette register, which is bright if `index` is negative | 0 or 1 |
    /// | 15, 16 | A palette register | 0 to 3 |
    /// | 17 to 23 | A DAC entry | 0 to 63 |
    /// | Text, 4 to 6 | Nothing | |
    #[doc(alias = "fg_setrgb")]
    #[track_caller]
    pub fn set_levels(&mut self, index: i32, levels: [u8; 3]) {
        let register = index.unsigned_abs() as u8;
        match self.mode_number() {
            ..13 => {}
            13 | 14 => {
                let value = levels
                    .into_iter()
                    .fold(0, |value, level| value << 1 | level & 1);
                self.set_palette(register, if index < 0 { value | INTENSITY } else { value });
            }
            15 | 16 => self.set_palette(register, ega_value(levels)),
            _ => self.set_rgb(index as u8, Rgb(levels)),
        }
    }

    /// The value for [`set_palette`](Self::set_palette) that looks most like `colour` in mode 13, 14
    /// or 16, and 0 in the others (`fg_maprgb`).
    #[doc(alias = "fg_maprgb")]
    pub fn palette_value(&self, colour: Rgb) -> u8 {
        let levels @ [red, green, blue] = colour.0.map(|level| (level & Rgb::MAX) >> 4);
        match self.mode_number() {
            13 | 14 => NEAREST_IN_200_LINES[usize::from(red << 4 | green << 2 | blue)],
            16 => ega_value(levels),
            _ => 0,
        }
    }

    /// Sets one DAC entry without waiting: `fg_setrgb` in modes 17 to 23.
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
    ///
    /// In modes 4 to 6, `index` chooses one of the CGA's six palettes and `value` the background.
    #[doc(alias = "fg_palette")]
    #[track_caller]
    pub fn set_palette(&mut self, index: u8, value: u8) {
        self.begin();
        if let Some(bits) = self.state.pages.cga_bits.get() {
            self.set_cga_palette((bits == 2).then_some(index), value);
        } else if self.has_few_colours() {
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
        if self.state.pages.cga_bits.get().is_some() {
            return Ok(());
        }
        self.wait_for_palette_retrace()?;
        (0..)
            .zip(values)
            .for_each(|(index, &value)| self.set_palette(index, value));
        Ok(())
    }

    /// Palettes 0 to 2 are the bright ones. A VGA shows 2 and 5, which had red, as 1 and 4.
    fn set_cga_palette(&mut self, palette: Option<u8>, background: u8) {
        const CGA_COLOURS: u16 = 0x0B00;
        const CHOOSE_SET: u16 = 0x0100;
        let brightness = if palette.is_some_and(|palette| palette < 3) {
            INTENSITY
        } else {
            0
        };
        self.video_service(CGA_COLOURS, (background & 0x0F | brightness).into(), 0);
        if let Some(palette) = palette {
            self.video_service(CGA_COLOURS, CHOOSE_SET | u16::from(palette % 3 != 0), 0);
        }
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

    /// The BIOS leaves the last eight of 256 colours black.
    pub(super) fn whiten_last_odd_colours(&mut self) {
        for index in [249, 251, 253, 255] {
            self.set_rgb(index, WHITE);
        }
    }

    /// Makes the first colours look like these, whatever the palette registers held.
    pub(super) fn load_colours(&mut self, colours: &[Rgb]) {
        if self.has_few_colours() {
            (0..16).for_each(|index| self.machine_mut().set_attribute(index, index));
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
