//! Palettes: fades, colour cycles, and the tables that tint sprites and make panels see-through.

use vga_modex::Closed;
use vga_modex::vga::Rgb;

use super::Display;
use super::canvas::Canvas;
use crate::data::episode::Cycle;
use crate::data::{self, Bitmap, FIXED_COLOURS};

/// How many retraces a fade takes: about a quarter of a second.
const FADE_STEPS: u16 = 18;

/// What each colour number is to become.
pub type ColourTable = [u8; 256];

/// Coloured glass: it lets some tenths of what is behind it through, and adds a colour of its own.
#[derive(Clone, Copy)]
pub struct Filter {
    tenths: u16,
    added: [u8; 3],
}

impl Filter {
    /// Behind menus and signs.
    pub const SMOKE: Self = Self {
        tenths: 2,
        added: [1, 1, 4],
    };
    /// An enemy, as a blow lands.
    pub const GLARE: Self = Self {
        tenths: 5,
        added: [31, 31, 28],
    };
    /// Tommy, after he has been hurt.
    pub const FLUSH: Self = Self {
        tenths: 5,
        added: [31, 0, 0],
    };

    fn apply(self, Rgb(behind): Rgb) -> [u8; 3] {
        let through = behind.map(|level| (u16::from(level) * self.tenths / 10) as u8);
        std::array::from_fn(|channel| through[channel] + self.added[channel])
    }
}

/// The DAC's 256 colours.
#[derive(Clone, PartialEq, Eq)]
pub struct Palette(pub [Rgb; 256]);

impl Palette {
    pub const BLACK: Self = Self([Rgb([0; 3]); 256]);

    pub fn of(colours: &data::Palette) -> Self {
        Self(colours.map(Rgb::from_8bit))
    }

    /// With the colours that lettering counts on, whatever a picture has there.
    pub fn with_fixed_colours(mut self) -> Self {
        self.0[..FIXED_COLOURS.len()].copy_from_slice(&FIXED_COLOURS.map(Rgb::from_8bit));
        self
    }

    /// With each cycle turned as far as it has got in `frames`.
    pub fn cycled(mut self, cycles: &[Cycle], frames: u64) -> Self {
        for cycle in cycles {
            let turns = frames / u64::from(cycle.period.max(1));
            if let Some(colours) = self.0.get_mut(indices(cycle)) {
                colours.rotate_right((turns % u64::from(cycle.count.max(1))) as usize);
            }
        }
        self
    }

    /// For each colour, the one that is most like it seen through `filter`. Cycling colours are
    /// never chosen, as they would shimmer; nor is colour 0, which would not be drawn.
    pub fn filtered(&self, filter: Filter, cycles: &[Cycle]) -> ColourTable {
        self.nearest(self.0.map(|colour| filter.apply(colour)), cycles)
    }

    /// For each colour of `other`, the one here that is most like it, apart from colour 0.
    pub fn nearest_to(&self, other: &Self) -> ColourTable {
        self.nearest(other.0.map(|Rgb(colour)| colour), &[])
    }

    fn nearest(&self, wanted: [[u8; 3]; 256], cycles: &[Cycle]) -> ColourTable {
        let is_steady = |index: usize| !cycles.iter().any(|it| indices(it).contains(&index));
        let numbered = (0..=u8::MAX).zip(self.0).skip(1);
        let choices = Vec::from_iter(numbered.filter(|&(index, _)| is_steady(index.into())));
        wanted.map(|wanted| {
            let distance = |(_, Rgb(choice)): &&(u8, Rgb)| -> u32 {
                let error = |(&level, wanted): (&u8, u8)| u32::from(level.abs_diff(wanted)).pow(2);
                choice.iter().zip(wanted).map(error).sum()
            };
            choices.iter().min_by_key(distance).map_or(0, |it| it.0)
        })
    }

    fn dimmed(&self, step: u16) -> Self {
        let dim = |level: u8| (u16::from(level) * step / FADE_STEPS) as u8;
        Self(self.0.map(|Rgb(channels)| Rgb(channels.map(dim))))
    }
}

fn indices(cycle: &Cycle) -> std::ops::Range<usize> {
    usize::from(cycle.first)..usize::from(cycle.first) + usize::from(cycle.count)
}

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

    fn is_lit(&self) -> bool {
        self.palette() != Palette::BLACK
    }

    /// Turns the screen black at once.
    pub(crate) fn blank(&mut self) {
        self.set_palette(&Palette::BLACK);
    }

    pub(crate) fn fade_out(&mut self) -> Result<(), Closed> {
        if !self.is_lit() {
            return Ok(());
        }
        self.fade(&self.palette(), (0..FADE_STEPS).rev())
    }

    pub(crate) fn fade_in(&mut self, palette: &Palette) -> Result<(), Closed> {
        self.fade(palette, 1..=FADE_STEPS)
    }

    fn fade(&mut self, full: &Palette, steps: impl Iterator<Item = u16>) -> Result<(), Closed> {
        for step in steps {
            self.machine().wait_retrace()?;
            self.set_palette(&full.dimmed(step));
        }
        Ok(())
    }
}
