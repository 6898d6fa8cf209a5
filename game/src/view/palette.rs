//! Palettes: colour cycles, and the tables that tint sprites and make panels see-through.

use vga_modex::vga::Rgb;

use crate::data::episode::Cycle;
use crate::data::{self, FIXED_COLOURS};

/// A fade takes a retrace for each degree of brightness: about a quarter of a second in all.
pub const FULL_BRIGHTNESS: u16 = 18;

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

    /// For each colour, the one that is most like it seen through `filter`. Those that `change`
    /// are never chosen, as they would shimmer.
    pub fn filtered(&self, filter: Filter, changes: impl Fn(usize) -> bool) -> ColourTable {
        self.nearest(self.0.map(|it| filter.apply(it)), |index| !changes(index))
    }

    /// For each colour of `other`, the one here that is most like it, apart from colour 0.
    pub fn nearest_to(&self, other: &Self) -> ColourTable {
        self.nearest(other.0.map(|Rgb(colour)| colour), |_| true)
    }

    /// The colour that is most like each of those `wanted`, out of those that are a choice.
    /// Colour 0 is none, as it would not be drawn.
    pub fn nearest(
        &self,
        wanted: [[u8; 3]; 256],
        is_choice: impl Fn(usize) -> bool,
    ) -> ColourTable {
        let numbered = (0..=u8::MAX).zip(self.0).skip(1);
        let choices = Vec::from_iter(numbered.filter(|&(index, _)| is_choice(index.into())));
        wanted.map(|it| Rgb(it).nearest(choices.iter().copied()).unwrap_or(0))
    }
}

/// A colour at some degrees of [`FULL_BRIGHTNESS`].
pub fn dimmed(colour: Rgb, brightness: u16) -> Rgb {
    Rgb::default().towards(colour, brightness, FULL_BRIGHTNESS)
}

/// Something for each colour, with each cycle turned as far as it has got in `frames`.
pub fn cycled<T>(mut colours: [T; 256], cycles: &[Cycle], frames: u64) -> [T; 256] {
    for cycle in cycles {
        let turns = frames / u64::from(cycle.period.max(1));
        if let Some(colours) = colours.get_mut(cycle.indices()) {
            colours.rotate_right((turns % u64::from(cycle.count.max(1))) as usize);
        }
    }
    colours
}
