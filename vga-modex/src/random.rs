//! The `rand` of each DOS compiler, for a port that must play as its original did.

/// A generator. It begins as after `srand(1)`.
///
/// ```
/// use vga_modex::random::Rand;
///
/// assert_eq!(Rand::BORLAND.seeded(1).rand(), 346);
/// assert_eq!(Rand::MICROSOFT.seeded(1).rand(), 41);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rand {
    state: u64,
    factor: u64,
    step: u64,
    shift: u32,
    largest: i32,
}

impl Rand {
    /// Turbo C's and Borland C++'s.
    pub const BORLAND: Self = Self::of_15_bits(0x015A_4E35, 1);
    /// Microsoft C's and QuickC's.
    pub const MICROSOFT: Self = Self::of_15_bits(214_013, 2_531_011);
    /// Watcom C's.
    pub const WATCOM: Self = Self::of_15_bits(1_103_515_245, 12_345);
    /// DJGPP's, which gives 31 bits.
    pub const DJGPP: Self = Self {
        shift: 21,
        largest: i32::MAX,
        ..Self::of_15_bits(6_364_136_223_846_793_005, 1)
    };

    const fn of_15_bits(factor: u64, step: u64) -> Self {
        Self {
            state: 1,
            factor,
            step,
            shift: 16,
            largest: 0x7FFF,
        }
    }

    /// As after `srand(seed)`.
    #[must_use]
    pub const fn seeded(self, seed: u32) -> Self {
        Self {
            state: seed as u64,
            ..self
        }
    }

    /// C's `rand()`.
    pub fn rand(&mut self) -> i32 {
        self.state = self.state.wrapping_mul(self.factor).wrapping_add(self.step);
        (self.state >> self.shift) as i32 & self.largest
    }

    /// Borland's `random(limit)`: from 0 up to but not including the limit.
    pub fn random(&mut self, limit: i32) -> i32 {
        (i64::from(self.rand()) * i64::from(limit) / (i64::from(self.largest) + 1)) as i32
    }
}
