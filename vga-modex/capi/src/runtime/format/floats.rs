//! Floating-point numbers as decimal digits, and as the 80 bits of a `long double`.

use crate::process::*;

const EXTENDED_BIAS: i32 = 16383;
const EXTENDED_INFINITY: u16 = 0x7FFF;
const EXTENDED_SIGN: u16 = 0x8000;

/// A magnitude as 0.DIGITS times ten to the power of `point`.
pub struct Decimal {
    pub digits: Vec<u8>,
    pub point: i32,
}

impl Decimal {
    /// Only the digits that the compiler's library worked out. Zeros follow them.
    pub fn new(value: f64, compiler: Compiler) -> Self {
        let known = match compiler {
            Compiler::Borland => 18,
            Compiler::Microsoft | Compiler::Watcom => 16,
            Compiler::Djgpp => 40,
        };
        let text = format!("{:.*e}", known - 1, value.abs());
        let (mantissa, exponent) = text.split_once('e').unwrap_or(("0", "0"));
        Self {
            digits: mantissa.bytes().filter(u8::is_ascii_digit).collect(),
            point: exponent.parse().unwrap_or(0) + 1,
        }
    }

    /// Keeps that many digits. Microsoft's and Watcom's round a half up, and the others' to even.
    pub fn round(mut self, count: i32, compiler: Compiler) -> Self {
        let Ok(count) = usize::try_from(count) else {
            return Self {
                digits: Vec::new(),
                ..self
            };
        };
        self.digits.resize(self.digits.len().max(count + 1), b'0');
        let rest = self.digits.split_off(count);
        let is_half = rest[0] == b'5' && rest[1..].iter().all(|&digit| digit == b'0');
        let is_even = self.digits.last().is_none_or(|digit| digit % 2 == 0);
        let stays = is_half && is_even && matches!(compiler, Compiler::Borland | Compiler::Djgpp);
        if rest[0] >= b'5' && !stays {
            let nines = self
                .digits
                .iter()
                .rev()
                .take_while(|&&digit| digit == b'9')
                .count();
            self.digits[count - nines..].fill(b'0');
            match (count - nines).checked_sub(1) {
                Some(last) => self.digits[last] += 1,
                None => {
                    self.digits.insert(0, b'1');
                    self.point += 1;
                }
            }
        }
        self
    }

    /// The digits at these places, where the first is at 0.
    pub fn at(&self, places: std::ops::Range<i32>) -> impl Iterator<Item = u8> {
        places.map(|place| {
            usize::try_from(place)
                .ok()
                .and_then(|place| self.digits.get(place).copied())
                .unwrap_or(b'0')
        })
    }
}

/// A finite magnitude in the style of `%e`, `%f` or `%g`. `keeps_point` is the flag `#`.
pub fn styled(
    value: f64,
    style: u8,
    precision: i32,
    keeps_point: bool,
    compiler: Compiler,
) -> Vec<u8> {
    let decimal = Decimal::new(value, compiler);
    let (decimal, has_exponent, places) = match style.to_ascii_lowercase() {
        b'f' => {
            let count = decimal.point + precision;
            (decimal.round(count, compiler), false, precision)
        }
        b'e' => (decimal.round(precision + 1, compiler), true, precision),
        _ => {
            let count = precision.max(1);
            let decimal = decimal.round(count, compiler);
            let has_exponent = !(-3..=count).contains(&decimal.point);
            let whole = if has_exponent { 1 } else { decimal.point };
            let significant = decimal
                .digits
                .iter()
                .rposition(|&digit| digit != b'0')
                .map_or(0, |last| last as i32 + 1);
            (
                decimal,
                has_exponent,
                (if keeps_point { count } else { significant } - whole).max(0),
            )
        }
    };
    let point = if has_exponent { 1 } else { decimal.point };
    let mut text: Vec<u8> = if point > 0 {
        decimal.at(0..point).collect()
    } else {
        vec![b'0']
    };
    text.extend((places > 0 || keeps_point).then_some(b'.'));
    text.extend(decimal.at(point..point + places));
    if has_exponent {
        let width = if matches!(compiler, Compiler::Microsoft | Compiler::Watcom) {
            4
        } else {
            3
        };
        text.push(if style.is_ascii_uppercase() {
            b'E'
        } else {
            b'e'
        });
        text.extend(format!("{:+0width$}", decimal.point - 1).bytes());
    }
    text
}

pub fn long_double_bytes(dialect: Dialect) -> u32 {
    match dialect.compiler {
        Compiler::Watcom => 8,
        Compiler::Djgpp => 12,
        _ => 10,
    }
}

pub fn read_long_double(p: &mut Process, place: Ptr) -> f64 {
    if long_double_bytes(p.dialect) == 8 {
        return p.get::<Double>(place);
    }
    let (mantissa, top) = (p.read_bits(place, 8), p.get::<Word>(place + 8));
    let magnitude = match top & !EXTENDED_SIGN {
        EXTENDED_INFINITY if mantissa << 1 != 0 => f64::NAN,
        EXTENDED_INFINITY => f64::INFINITY,
        exponent => scaled(mantissa as f64, i32::from(exponent) - EXTENDED_BIAS - 63),
    };
    if top & EXTENDED_SIGN == 0 {
        magnitude
    } else {
        -magnitude
    }
}

pub fn write_long_double(p: &mut Process, place: Ptr, value: f64) {
    if long_double_bytes(p.dialect) == 8 {
        return p.set::<Double>(place, value);
    }
    let (mantissa, exponent) = match split(value.abs()) {
        _ if value == 0.0 => (0, 0),
        _ if !value.is_finite() => (1 << 63 | u64::from(value.is_nan()) << 62, EXTENDED_INFINITY),
        (fraction, exponent) => (
            scaled(fraction, 64) as u64,
            (exponent - 1 + EXTENDED_BIAS) as u16,
        ),
    };
    p.write_bits(place, 8, mantissa);
    p.set::<Word>(
        place + 8,
        exponent
            | if value.is_sign_negative() {
                EXTENDED_SIGN
            } else {
                0
            },
    );
}

/// `ldexp`.
pub fn scaled(value: f64, exponent: i32) -> f64 {
    // In steps, since the whole power may be out of range when the result is not.
    let exponent = exponent.clamp(-3000, 3000);
    let third = 2f64.powi(exponent / 3);
    value * third * third * 2f64.powi(exponent - 2 * (exponent / 3))
}

/// `frexp`.
pub fn split(value: f64) -> (f64, i32) {
    const HALF_EXPONENT: i32 = 1022;
    if value.is_subnormal() {
        let (fraction, exponent) = split(scaled(value, 64));
        return (fraction, exponent - 64);
    }
    let exponent = if value.is_normal() {
        (value.abs().to_bits() >> 52) as i32 - HALF_EXPONENT
    } else {
        0
    };
    (scaled(value, -exponent), exponent)
}
