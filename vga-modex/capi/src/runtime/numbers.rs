//! Numbers to and from text, and stdlib.h's integer arithmetic.

use super::characters::is_space;
use super::errors::{Errno, fail_with};
use super::format::floats::{Decimal, styled};
use crate::process::*;

/// The room for `ecvt`'s digits.
pub const DIGITS_BYTES: u32 = 44;
const DIGIT_CYCLES: u32 = 50;
/// No number in a string is longer.
const LONGEST_NUMBER: usize = 1024;

/// A number's sign, and the length of what comes before its digits.
fn sign(text: &[u8]) -> (bool, usize) {
    let spaces = text.iter().take_while(|&&byte| is_space(byte)).count();
    let sign = text.get(spaces).filter(|sign| b"+-".contains(sign));
    (sign == Some(&b'-'), spaces + usize::from(sign.is_some()))
}

/// The integer at the start of a string, which wraps at 128 bits, and its length or 0.
fn integer(p: &mut Process, place: Ptr, radix: u32) -> (i128, usize) {
    let text = p.bytes_until(place, 0, LONGEST_NUMBER);
    let (is_negative, start) = sign(&text);
    let (radix, start) = match (radix, &text[start..]) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, start + 2),
        (0, [b'0', ..]) => (8, start),
        (0, _) => (10, start),
        (2..=36, _) => (radix, start),
        _ => return (0, 0),
    };
    let digits: Vec<_> = text[start..]
        .iter()
        .map_while(|&byte| char::from(byte).to_digit(radix))
        .collect();
    p.spend(DIGIT_CYCLES * digits.len() as u32);
    let value = digits.iter().fold(0i128, |value, &digit| {
        value.wrapping_mul(radix.into()).wrapping_add(digit.into())
    });
    (
        if is_negative {
            value.wrapping_neg()
        } else {
            value
        },
        if digits.is_empty() {
            0
        } else {
            start + digits.len()
        },
    )
}

/// The floating-point number at the start of a string, and its length or 0.
fn float(p: &mut Process, place: Ptr) -> (f64, usize) {
    let text = p.bytes_until(place, 0, LONGEST_NUMBER);
    let (is_negative, start) = sign(&text);
    let most = text[start..]
        .iter()
        .take_while(|byte| b"0123456789.eE+-".contains(byte))
        .count();
    p.spend(4 * DIGIT_CYCLES * most as u32);
    let parsed = (start + 1..=start + most).rev().find_map(|end| {
        let digits = str::from_utf8(&text[start..end])
            .ok()
            .filter(|digits| !digits.starts_with(['+', '-']))?;
        Some((digits.parse::<f64>().ok()?, end))
    });
    parsed.map_or((0.0, 0), |(value, end)| {
        (if is_negative { -value } else { value }, end)
    })
}

fn note_end(p: &mut Process, end: Ptr, text: Ptr, length: usize) {
    if !end.is_null() {
        p.set::<Ptr>(end, text + length as u32);
    }
}

fn spell(p: &mut Process, buffer: Ptr, is_negative: bool, magnitude: u32, radix: u32) -> Ptr {
    let mut text = Vec::new();
    if (2..=36).contains(&radix) {
        let parts = std::iter::successors(Some(magnitude), |rest| {
            Some(rest / radix).filter(|&rest| rest > 0)
        });
        text.extend(
            parts
                .filter_map(|part| char::from_digit(part % radix, radix))
                .map(|digit| digit as u8),
        );
        text.extend(is_negative.then_some(b'-'));
        text.reverse();
    }
    p.spend(DIGIT_CYCLES * text.len() as u32);
    p.set_string(buffer, &text);
    buffer
}

/// `ecvt` and `fcvt`. `count` makes the number of digits of the place of the point.
fn digits(p: &mut Process, value: f64, count: impl Fn(i32) -> i32, point: Ptr, sign: Ptr) -> Ptr {
    let (compiler, count) = (p.dialect.compiler, |point| {
        count(point).min(DIGITS_BYTES as i32 - 1)
    });
    let exact = Decimal::new(value, compiler);
    let wanted = count(exact.point);
    let decimal = exact.round(wanted, compiler);
    p.set::<Int>(point, decimal.point);
    p.set::<Bool>(sign, value < 0.0);
    let buffer = p.variable("__digits");
    p.set_string(
        buffer,
        &decimal.at(0..count(decimal.point)).collect::<Vec<_>>(),
    );
    buffer
}

/// `gcvt`'s digits. Microsoft's always has a point, and an exponent below a tenth.
fn general(value: f64, count: i32, compiler: Compiler) -> Vec<u8> {
    if compiler != Compiler::Microsoft {
        return styled(value, b'g', count, false, compiler);
    }
    let point = Decimal::new(value, compiler).round(count, compiler).point;
    let mut text = match (0..=count).contains(&point) {
        true => styled(value, b'f', count - point, true, compiler),
        false => styled(value, b'e', count - 1, true, compiler),
    };
    let end = text
        .iter()
        .position(|&byte| byte == b'e')
        .unwrap_or(text.len());
    let zeros = text[..end]
        .iter()
        .rev()
        .take_while(|&&digit| digit == b'0')
        .count();
    text.drain(end - zeros..end);
    text
}

fn rotate_left(p: &Process, value: u32, count: i32) -> u32 {
    match p.dialect.is_flat {
        true => value.rotate_left(count as u32),
        false => (value as u16).rotate_left(count as u32).into(),
    }
}

routines! {
    fn atoi(p, text: Ptr) -> Int {
        integer(p, text, 10).0 as i32
    }

    fn atol(p, text: Ptr) -> Long {
        integer(p, text, 10).0 as i32
    }

    fn atoll(p, text: Ptr) -> LongLong {
        integer(p, text, 10).0 as i64
    }

    fn strtol(p, text: Ptr, end: Ptr, radix: Unsigned) -> Long {
        let (value, length) = integer(p, text, radix);
        note_end(p, end, text, length);
        i32::try_from(value).unwrap_or_else(|_| fail_with(p, Errno::Range, if value < 0 { i32::MIN } else { i32::MAX }))
    }

    fn strtoul(p, text: Ptr, end: Ptr, radix: Unsigned) -> UnsignedLong {
        let (value, length) = integer(p, text, radix);
        note_end(p, end, text, length);
        if value.unsigned_abs() > u32::MAX.into() { fail_with(p, Errno::Range, u32::MAX) } else { value as u32 }
    }

    fn atof | _atold(p, text: Ptr) -> Double {
        float(p, text).0
    }

    fn strtod | _strtold(p, text: Ptr, end: Ptr) -> Double {
        let (value, length) = float(p, text);
        note_end(p, end, text, length);
        if value.is_finite() { value } else { fail_with(p, Errno::Range, f64::MAX.copysign(value)) }
    }

    /// Only decimal has a sign.
    fn itoa | _itoa(p, value: Int, buffer: Ptr, radix: Unsigned) -> Ptr {
        let magnitude = if radix == 10 { value.unsigned_abs() } else { Unsigned::from_bits(p, value as u64) };
        spell(p, buffer, radix == 10 && value < 0, magnitude, radix)
    }

    fn ltoa | _ltoa(p, value: Long, buffer: Ptr, radix: Unsigned) -> Ptr {
        let magnitude = if radix == 10 { value.unsigned_abs() } else { value as u32 };
        spell(p, buffer, radix == 10 && value < 0, magnitude, radix)
    }

    fn utoa(p, value: Unsigned, buffer: Ptr, radix: Unsigned) -> Ptr {
        spell(p, buffer, false, value, radix)
    }

    fn ultoa | _ultoa(p, value: UnsignedLong, buffer: Ptr, radix: Unsigned) -> Ptr {
        spell(p, buffer, false, value, radix)
    }

    fn gcvt | _gcvt(p, value: Double, count: Int, buffer: Ptr) -> Ptr {
        let mut text = Vec::from_iter((value < 0.0).then_some(b'-'));
        text.extend(general(value, count.clamp(1, DIGITS_BYTES as i32), p.dialect.compiler));
        p.set_string(buffer, &text);
        buffer
    }

    fn ecvt | _ecvt(p, value: Double, count: Int, point: Ptr, sign: Ptr) -> Ptr {
        digits(p, value, |_| count.max(1), point, sign)
    }

    fn fcvt | _fcvt(p, value: Double, places: Int, point: Ptr, sign: Ptr) -> Ptr {
        digits(p, value, |point| point.saturating_add(places), point, sign)
    }

    fn abs(_, value: Int) -> Int {
        value.wrapping_abs()
    }

    fn labs(_, value: Long) -> Long {
        value.wrapping_abs()
    }

    fn _rotl(p, value: Unsigned, count: Int) -> Unsigned {
        rotate_left(p, value, count)
    }

    fn _rotr(p, value: Unsigned, count: Int) -> Unsigned {
        rotate_left(p, value, count.wrapping_neg())
    }

    fn _lrotl(_, value: UnsignedLong, count: Unsigned) -> UnsignedLong {
        value.rotate_left(count)
    }

    fn _lrotr(_, value: UnsignedLong, count: Unsigned) -> UnsignedLong {
        value.rotate_right(count)
    }
}
