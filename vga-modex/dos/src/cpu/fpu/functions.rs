//! The instructions from D9 E0h on, which work on the top of the stack.
//!
//! Logarithms, powers and angles are right to 53 bits, where the chip's are to about 62.

use std::f64::consts::LN_2;

use super::arithmetic::{Context, Rounding, ZERO_DIVIDE};
use super::real::{Class, Format, Real};
use super::stack::{C0, C1, C2, C3, Fpu};

/// 1, log₂ 10, log₂ e, π, log₁₀ 2 and ln 2.
const CONSTANTS: [Real; 6] = [
    Real::ONE,
    Real::finite(1, 0xD49A_784B_CD1B_8AFE),
    Real::finite(0, 0xB8AA_3B29_5C17_F0BC),
    Real::finite(1, 0xC90F_DAA2_2168_C235),
    Real::finite(-2, 0x9A20_9A84_FBCF_F799),
    Real::finite(-1, 0xB172_17F7_D1CF_79AC),
];
/// Takes any number out of range.
const MAX_POWER: i128 = 1 << 16;

/// What they take beyond a plain instruction, in plain instructions.
pub const SIMPLE_COST: u32 = 1;
pub const DIVIDE_COST: u32 = 35;
const SERIES_COST: u32 = 130;

fn to_host(value: Real) -> f64 {
    let rounded = Context::new(0).scaled(value, 0, Format::DOUBLE);
    f64::from_bits(rounded.pack(Format::DOUBLE) as u64)
}

/// Hosts differ in the NaN that they make.
fn from_host(context: &mut Context, value: f64) -> Real {
    if value.is_nan() {
        context.invalid()
    } else {
        Real::unpack(value.to_bits().into(), Format::DOUBLE)
    }
}

fn logarithm(x: Real) -> f64 {
    let beyond_host = if x.exponent.abs() < 1000 {
        0
    } else {
        x.exponent
    };
    f64::from(beyond_host)
        + libm::log2(to_host(Real {
            exponent: x.exponent - beyond_host,
            ..x
        }))
}

impl Fpu {
    /// Takes the instruction's second byte. Gives its cost, or `None` if there is no such instruction.
    pub fn function(&mut self, code: u8) -> Option<u32> {
        match code {
            0xE0 => self.change(|_, x| x.negated()),
            0xE1 => self.change(|_, x| Real {
                is_negative: false,
                ..x
            }),
            0xE4 => self.compare(Real::zero(false), true),
            0xE5 => self.examine(),
            0xE8..=0xED => self.push(CONSTANTS[usize::from(code - 0xE8)]),
            0xEE => self.push(Real::zero(false)),
            0xF0 => self.change(|context, x| from_host(context, libm::expm1(to_host(x) * LN_2))),
            0xF1 => self.times_second(logarithm),
            0xF2 => self.of_angle(libm::tan, Some(|_| 1.0)),
            0xF3 => self
                .combine(|context, x, y| from_host(context, libm::atan2(to_host(y), to_host(x)))),
            0xF4 => self.extract(),
            0xF5 | 0xF8 => self.remainder(code == 0xF5),
            0xF6 => self.turn(7),
            0xF7 => self.turn(1),
            0xF9 => self.times_second(|x| libm::log1p(to_host(x)) / LN_2),
            0xFA => self.change(Context::square_root),
            0xFB => self.of_angle(libm::sin, Some(libm::cos)),
            0xFC => self.change(Context::whole),
            0xFD => self.scale(),
            0xFE => self.of_angle(libm::sin, None),
            0xFF => self.of_angle(libm::cos, None),
            _ => return None,
        }
        Some(match code {
            ..0xF0 | 0xF6 | 0xF7 => SIMPLE_COST,
            0xF4 | 0xF5 | 0xF8 | 0xFA | 0xFC | 0xFD => DIVIDE_COST,
            _ => SERIES_COST,
        })
    }

    fn change(&mut self, change: impl FnOnce(&mut Context, Real) -> Real) {
        let x = self.get(0);
        let result = self.compute(|context| change(context, x));
        self.set(0, result);
    }

    /// Replaces the top two by one.
    fn combine(&mut self, combine: impl FnOnce(&mut Context, Real, Real) -> Real) {
        let x = self.get(0);
        self.pop();
        self.change(|context, y| {
            context
                .nan_among(x, y)
                .unwrap_or_else(|| combine(context, x, y))
        });
    }

    fn times_second(&mut self, function: fn(Real) -> f64) {
        self.combine(|context, x, y| {
            let factor = from_host(context, function(x));
            context.format = Format::EXTENDED;
            context.multiply(factor, y)
        });
    }

    /// An angle of 2⁶³ or more is left as it is, with C2 set.
    fn of_angle(&mut self, first: fn(f64) -> f64, pushed: Option<fn(f64) -> f64>) {
        let angle = self.get(0);
        self.status &= !C2;
        if angle.class == Class::Finite && angle.scale() >= 0 {
            self.status |= C2;
            return;
        }
        let result = |function: fn(f64) -> f64| {
            move |context: &mut Context| from_host(context, function(to_host(angle)))
        };
        self.change(|context, _| result(first)(context));
        if let Some(function) = pushed {
            let value = self.compute(result(function));
            self.push(value);
        }
    }

    fn extract(&mut self) {
        let x = self.get(0);
        self.set(
            0,
            match x.class {
                Class::Finite => Real::from_integer(x.exponent.into()),
                Class::NotANumber => x,
                class => Real::infinity(class == Class::Zero),
            },
        );
        self.status |= ZERO_DIVIDE * u16::from(x.class == Class::Zero);
        self.push(Real { exponent: 0, ..x });
    }

    fn remainder(&mut self, is_nearest: bool) {
        let (x, y) = (self.get(0), self.get(1));
        let (rest, quotient) = self.compute(|context| context.remainder(x, y, is_nearest));
        self.set(0, rest);
        let spread = |quotient: u8| {
            (0..)
                .zip([C1, C3, C0])
                .map(|(place, bit)| bit * u16::from(quotient >> place & 1))
                .sum()
        };
        self.set_condition(quotient.map_or(C2, spread));
    }

    fn scale(&mut self) {
        let y = self.get(1);
        let power = Context {
            rounding: Rounding::Chop,
            ..Context::new(0)
        }
        .integer(y);
        let power = power.unwrap_or(if y.is_negative { -MAX_POWER } else { MAX_POWER });
        let power = power.clamp(-MAX_POWER, MAX_POWER) as i32;
        self.change(|context, x| {
            context
                .nan_among(x, y)
                .unwrap_or_else(|| context.scaled(x, power, Format::EXTENDED))
        });
    }
}
