//! Numbers with the 387's 64 bits of precision, and their forms in memory.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    #[default]
    Zero,
    Finite,
    Infinite,
    NotANumber,
}

/// A finite one is `digits` × 2^(`exponent` − 63), and the top bit of `digits` is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Real {
    pub class: Class,
    pub is_negative: bool,
    pub exponent: i32,
    pub digits: u64,
}

/// A floating-point format of IEEE 754.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    /// Counts the leading 1, which only the extended format stores.
    pub precision: u32,
    pub exponent_bits: u32,
}

impl Format {
    pub const SINGLE: Self = Self {
        precision: 24,
        exponent_bits: 8,
    };
    pub const DOUBLE: Self = Self {
        precision: 53,
        exponent_bits: 11,
    };
    pub const EXTENDED: Self = Self {
        precision: 64,
        exponent_bits: 15,
    };

    /// Also the bias.
    pub const fn max_exponent(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    fn fraction_bits(self) -> u32 {
        self.precision - u32::from(self != Self::EXTENDED)
    }

    pub fn bytes(self) -> u32 {
        (1 + self.exponent_bits + self.fraction_bits()) / 8
    }
}

pub const LEADING_ONE: u64 = 1 << 63;
pub const QUIET: u64 = 1 << 62;

impl Real {
    pub const ONE: Self = Self::finite(0, LEADING_ONE);
    /// What an invalid operation gives.
    pub const INDEFINITE: Self = Self {
        class: Class::NotANumber,
        is_negative: true,
        exponent: 0,
        digits: LEADING_ONE | QUIET,
    };

    pub const fn finite(exponent: i32, digits: u64) -> Self {
        Self {
            class: Class::Finite,
            is_negative: false,
            exponent,
            digits,
        }
    }

    pub fn zero(is_negative: bool) -> Self {
        Self {
            is_negative,
            ..Self::default()
        }
    }

    pub fn infinity(is_negative: bool) -> Self {
        Self {
            class: Class::Infinite,
            is_negative,
            exponent: 0,
            digits: LEADING_ONE,
        }
    }

    /// `magnitude` × 2^`scale`. Only its first 64 significant bits may be set.
    pub fn exact(is_negative: bool, magnitude: u128, scale: i32) -> Self {
        let Some(top) = magnitude.checked_ilog2() else {
            return Self::zero(is_negative);
        };
        let digits = (magnitude << (127 - top) >> 64) as u64;
        Self {
            is_negative,
            ..Self::finite(scale + top as i32, digits)
        }
    }

    pub fn from_integer(integer: i64) -> Self {
        Self::exact(integer < 0, integer.unsigned_abs().into(), 0)
    }

    /// The power of two that the last of its digits stands for.
    pub fn scale(self) -> i32 {
        self.exponent - 63
    }

    pub fn negated(self) -> Self {
        Self {
            is_negative: !self.is_negative,
            ..self
        }
    }

    pub fn is_nan(self) -> bool {
        self.class == Class::NotANumber
    }

    /// Orders numbers by their size.
    pub fn magnitude(self) -> impl Ord {
        (self.class, self.exponent, self.digits)
    }

    pub fn unpack(bits: u128, format: Format) -> Self {
        let (fraction_bits, all_ones) = (format.fraction_bits(), (1 << format.exponent_bits) - 1);
        let is_negative = bits >> (fraction_bits + format.exponent_bits) & 1 != 0;
        let biased = (bits >> fraction_bits) as i32 & all_ones;
        let fraction = ((bits & ((1 << fraction_bits) - 1)) as u64) << (64 - format.precision);
        let implied = if biased == 0 || format == Format::EXTENDED {
            0
        } else {
            LEADING_ONE
        };
        match (biased == all_ones, fraction | LEADING_ONE) {
            (true, LEADING_ONE) => Self::infinity(is_negative),
            (true, digits) => Self {
                is_negative,
                digits,
                ..Self::INDEFINITE
            },
            _ => Self::exact(
                is_negative,
                (fraction | implied).into(),
                biased.max(1) - format.max_exponent() - 63,
            ),
        }
    }

    /// It must have been rounded to the format.
    pub fn pack(self, format: Format) -> u128 {
        let biased = match self.class {
            Class::Zero => 0,
            Class::Finite => self.exponent + format.max_exponent(),
            _ => (1 << format.exponent_bits) - 1,
        };
        let (fraction_bits, denormal_shift) = (format.fraction_bits(), (1 - biased).max(0) as u32);
        let fraction = u128::from(
            self.digits
                .unbounded_shr(64 - format.precision + denormal_shift),
        );
        let high = u128::from(self.is_negative) << format.exponent_bits | biased.max(0) as u128;
        high << fraction_bits | fraction & ((1 << fraction_bits) - 1)
    }
}
