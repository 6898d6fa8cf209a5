//! The 387's arithmetic, done with integers so that it is exact and the same on every host.

use std::cmp::Ordering;

use super::real::{Class, Format, QUIET, Real};

/// The exceptions, as bits of the status word.
pub const INVALID: u16 = 0x01;
pub const ZERO_DIVIDE: u16 = 0x04;
const OVERFLOW: u16 = 0x08;
const UNDERFLOW: u16 = 0x10;
const INEXACT: u16 = 0x20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Down,
    Up,
    Chop,
}

/// How results are rounded, and the exceptions that they have raised.
pub struct Context {
    pub rounding: Rounding,
    /// For the four basic operations and the square root.
    pub format: Format,
    pub exceptions: u16,
}

impl Context {
    pub fn new(control: u16) -> Self {
        use Rounding::*;
        let precision = [24, 64, 53, 64][usize::from(control >> 8 & 3)];
        let rounding = [Nearest, Down, Up, Chop][usize::from(control >> 10 & 3)];
        Self {
            rounding,
            format: Format {
                precision,
                ..Format::EXTENDED
            },
            exceptions: 0,
        }
    }

    pub fn invalid(&mut self) -> Real {
        self.exceptions |= INVALID;
        Real::INDEFINITE
    }

    fn rounds_away(&self, is_negative: bool) -> bool {
        self.rounding
            == if is_negative {
                Rounding::Down
            } else {
                Rounding::Up
            }
    }

    /// `magnitude` without that many low bits, of which there is at least one.
    fn round_off(&mut self, is_negative: bool, magnitude: u128, bits: u32) -> u128 {
        const HALF: u128 = 1 << 127;
        let kept = magnitude.unbounded_shr(bits);
        let rest = 128u32.checked_sub(bits).map_or(1, |room| magnitude << room);
        if rest == 0 {
            return kept;
        }
        self.exceptions |= INEXACT;
        let is_nearer_above = rest > HALF || rest == HALF && kept & 1 != 0;
        kept + u128::from(
            self.rounding == Rounding::Nearest && is_nearer_above || self.rounds_away(is_negative),
        )
    }

    /// `magnitude` × 2^`scale`. Its lowest bit is set if any that would follow are.
    fn round(&mut self, is_negative: bool, magnitude: u128, scale: i32, format: Format) -> Real {
        let Some(top) = magnitude.checked_ilog2() else {
            return Real::zero(is_negative);
        };
        let (magnitude, scale) = (magnitude << (127 - top), scale - (127 - top) as i32);
        let too_small_by = (1 - format.max_exponent() - (scale + 127)).max(0) as u32;
        let bits = 128 - format.precision + too_small_by;
        let kept = self.round_off(is_negative, magnitude, bits);
        if too_small_by > 0 && kept.unbounded_shl(bits) != magnitude {
            self.exceptions |= UNDERFLOW;
        }
        let result = Real::exact(is_negative, kept, scale + bits as i32);
        if result.exponent <= format.max_exponent() {
            return result;
        }
        self.exceptions |= OVERFLOW | INEXACT;
        if self.rounding == Rounding::Nearest || self.rounds_away(is_negative) {
            return Real::infinity(is_negative);
        }
        Real {
            exponent: format.max_exponent(),
            digits: u64::MAX << (64 - format.precision),
            ..result
        }
    }

    /// `a` × 2^`power`, in a format.
    pub fn scaled(&mut self, a: Real, power: i32, format: Format) -> Real {
        match a.class {
            Class::Finite => self.round(a.is_negative, a.digits.into(), a.scale() + power, format),
            _ => self.nan_among(a, a).unwrap_or(a),
        }
    }

    pub fn whole(&mut self, a: Real) -> Real {
        if a.class != Class::Finite || a.scale() >= 0 {
            return self.nan_among(a, a).unwrap_or(a);
        }
        let magnitude = self.round_off(a.is_negative, a.digits.into(), a.scale().unsigned_abs());
        Real::exact(a.is_negative, magnitude, 0)
    }

    /// Rounded to a whole number, unless that has more than 64 bits.
    pub fn integer(&mut self, a: Real) -> Option<i128> {
        let a = Some(self.whole(a)).filter(|a| a.class <= Class::Finite && a.scale() <= 0)?;
        let magnitude = i128::from(a.digits >> -a.scale());
        Some(if a.is_negative { -magnitude } else { magnitude })
    }

    /// The result of any operation, if an operand is not a number.
    pub fn nan_among(&mut self, a: Real, b: Real) -> Option<Real> {
        if !a.is_nan() && !b.is_nan() {
            return None;
        }
        if [a, b]
            .iter()
            .any(|it| it.is_nan() && it.digits & QUIET == 0)
        {
            self.exceptions |= INVALID;
        }
        let nan = std::cmp::max_by_key(a, b, |it| (it.magnitude(), !it.is_negative));
        Some(Real {
            digits: nan.digits | QUIET,
            ..nan
        })
    }

    pub fn add(&mut self, a: Real, b: Real) -> Real {
        if let Some(nan) = self.nan_among(a, b) {
            return nan;
        }
        let (large, small) = if a.magnitude() >= b.magnitude() {
            (a, b)
        } else {
            (b, a)
        };
        let are_opposed = a.is_negative != b.is_negative;
        match large.class {
            Class::Infinite if are_opposed && small.class == Class::Infinite => {
                return self.invalid();
            }
            _ if are_opposed && a.magnitude() == b.magnitude() => {
                return Real::zero(self.rounding == Rounding::Down);
            }
            _ if large.class == Class::Infinite || small.class == Class::Zero => {
                return self.scaled(large, 0, self.format);
            }
            _ => {}
        }
        let (first, second) = (
            u128::from(large.digits) << 63,
            u128::from(small.digits) << 63,
        );
        let distance = (large.exponent - small.exponent) as u32;
        let second =
            second.unbounded_shr(distance) | u128::from(second.trailing_zeros() < distance);
        let sum = if are_opposed {
            first - second
        } else {
            first + second
        };
        self.round(large.is_negative, sum, large.scale() - 63, self.format)
    }

    pub fn subtract(&mut self, a: Real, b: Real) -> Real {
        self.add(a, if b.is_nan() { b } else { b.negated() })
    }

    pub fn multiply(&mut self, a: Real, b: Real) -> Real {
        let is_negative = a.is_negative != b.is_negative;
        self.nan_among(a, b)
            .unwrap_or_else(|| match (a.class.min(b.class), a.class.max(b.class)) {
                (Class::Zero, Class::Infinite) => self.invalid(),
                (_, Class::Infinite) => Real::infinity(is_negative),
                _ => {
                    let product = u128::from(a.digits) * u128::from(b.digits);
                    self.round(is_negative, product, a.scale() + b.scale(), self.format)
                }
            })
    }

    pub fn divide(&mut self, a: Real, b: Real) -> Real {
        let is_negative = a.is_negative != b.is_negative;
        self.nan_among(a, b)
            .unwrap_or_else(|| match (a.class, b.class) {
                (Class::Finite, Class::Finite) => {
                    // 64 or 65 bits, then 32 more, then whether anything is left.
                    let (dividend, divisor) = (u128::from(a.digits) << 64, u128::from(b.digits));
                    let rest = (dividend % divisor) << 32;
                    let quotient = (dividend / divisor) << 32
                        | (rest / divisor)
                        | u128::from(rest % divisor != 0);
                    self.round(
                        is_negative,
                        quotient,
                        a.exponent - b.exponent - 96,
                        self.format,
                    )
                }
                (one, other) if one == other => self.invalid(),
                (Class::Zero, _) | (_, Class::Infinite) => Real::zero(is_negative),
                (class, _) => {
                    self.exceptions |= ZERO_DIVIDE * u16::from(class == Class::Finite);
                    Real::infinity(is_negative)
                }
            })
    }

    pub fn square_root(&mut self, a: Real) -> Real {
        self.nan_among(a, a).unwrap_or_else(|| match a.class {
            Class::Zero => a,
            _ if a.is_negative => self.invalid(),
            Class::Finite => {
                let shift = 63 + (a.exponent & 1);
                let square = u128::from(a.digits) << shift;
                let root = square.isqrt();
                // (root + ½)² is root² + root + ¼, so the rest is never just a half.
                let rest = square - root * root;
                let magnitude = root << 2 | u128::from(rest > root) << 1 | u128::from(rest != 0);
                self.round(false, magnitude, (a.scale() - shift) / 2 - 2, self.format)
            }
            _ => a,
        })
    }

    /// `fprem`, or with `is_nearest` `fprem1`. Also gives the quotient, or `None` if the reduction
    /// is only partial.
    pub fn remainder(&mut self, a: Real, b: Real, is_nearest: bool) -> (Real, Option<u8>) {
        let distance = a.exponent - b.exponent;
        if let Some(nan) = self.nan_among(a, b) {
            return (nan, Some(0));
        } else if a.class == Class::Infinite || b.class == Class::Zero {
            return (self.invalid(), Some(0));
        } else if a.class == Class::Zero || b.class == Class::Infinite || distance < -1 {
            return (a, Some(0));
        }
        let is_whole = distance < 64;
        let shift = 1 + if is_whole {
            distance
        } else {
            32 + distance % 32
        };
        let (dividend, divisor) = (u128::from(a.digits) << shift, u128::from(b.digits) << 1);
        let (quotient, rest) = (dividend / divisor, dividend % divisor);
        let goes_over = is_whole && is_nearest && 2 * rest + (quotient & 1) > divisor;
        let rest = if goes_over { divisor - rest } else { rest };
        let result = Real::exact(a.is_negative != goes_over, rest, a.scale() - shift);
        (
            result,
            is_whole.then_some((quotient + u128::from(goes_over)) as u8),
        )
    }
}

pub fn compare(a: Real, b: Real) -> Option<Ordering> {
    let sign = |it: Real| i8::from(it.class != Class::Zero) * if it.is_negative { -1 } else { 1 };
    let by_size = a.magnitude().cmp(&b.magnitude());
    let order = sign(a).cmp(&sign(b)).then(if a.is_negative {
        by_size.reverse()
    } else {
        by_size
    });
    (!a.is_nan() && !b.is_nan()).then_some(order)
}
