//! The conversions of `printf`.

use super::Size;
use super::floats::{long_double_bytes, read_long_double, styled};
use crate::process::*;

const CHARACTER_CYCLES: u32 = 40;
const CONVERSION_CYCLES: u32 = 400;
const FLOAT_CYCLES: u32 = 2500;
/// No `int` of DOS's could ask for more.
const WIDEST: i32 = 0x7FFF;

#[derive(Default)]
struct Conversion {
    is_left: bool,
    pads_with_zeros: bool,
    is_alternate: bool,
    /// What comes before a number that is not negative.
    plus: &'static [u8],
    width: usize,
    precision: Option<i32>,
    size: Size,
    letter: u8,
}

/// Takes a width or a precision.
fn count(p: &mut Process, template: &mut &[u8], arguments: &mut Fields) -> i32 {
    if let Some(rest) = template.strip_prefix(b"*") {
        *template = rest;
        return arguments.argument::<Int>(p).clamp(-WIDEST, WIDEST);
    }
    let (digits, rest) = template.split_at(
        template
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count(),
    );
    *template = rest;
    digits.iter().fold(0, |count, digit| {
        (count * 10 + i32::from(digit - b'0')).min(WIDEST)
    })
}

impl Conversion {
    /// Takes what follows a percent sign.
    fn parse(p: &mut Process, template: &mut &[u8], arguments: &mut Fields) -> Self {
        let mut it = Self::default();
        while let [flag @ (b'-' | b'0' | b'#' | b'+' | b' '), rest @ ..] = *template {
            match flag {
                b'-' => it.is_left = true,
                b'0' => it.pads_with_zeros = true,
                b'#' => it.is_alternate = true,
                b' ' if it.plus.is_empty() => it.plus = b" ",
                b'+' => it.plus = b"+",
                _ => {}
            }
            *template = rest;
        }
        let width = count(p, template, arguments);
        (it.width, it.is_left) = (width.unsigned_abs() as usize, it.is_left || width < 0);
        if let Some(rest) = template.strip_prefix(b".") {
            *template = rest;
            it.precision = Some(count(p, template, arguments)).filter(|&precision| precision >= 0);
        }
        while let Some(&letter) = template.split_off_first() {
            if !it.size.take(letter) {
                it.letter = letter;
                break;
            }
        }
        it
    }

    fn pad(&self, text: &mut Vec<u8>, prefix: &[u8], body: &[u8], with_zeros: bool) {
        let room = self.width.saturating_sub(prefix.len() + body.len());
        let [before, within, after] = match (self.is_left, with_zeros) {
            (true, _) => [0, 0, room],
            (false, true) => [0, room, 0],
            (false, false) => [room, 0, 0],
        };
        text.extend(
            [
                &b" ".repeat(before),
                prefix,
                &b"0".repeat(within),
                body,
                &b" ".repeat(after),
            ]
            .concat(),
        );
    }

    fn integer(&self, p: &mut Process, arguments: &mut Fields, text: &mut Vec<u8>) {
        let bytes = self.size.integer_bytes(p.dialect);
        let bits = p.read_bits(arguments.skip(bytes.max(p.dialect.int_bytes())), bytes);
        let signed = (bits << (64 - 8 * bytes)).cast_signed() >> (64 - 8 * bytes);
        let marked = |mark: &'static [u8]| {
            if self.is_alternate && bits != 0 {
                mark
            } else {
                &[]
            }
        };
        let (prefix, digits) = match self.letter {
            b'd' | b'i' => (
                if signed < 0 { b"-" } else { self.plus },
                signed.unsigned_abs().to_string(),
            ),
            b'o' => (marked(b"0"), format!("{bits:o}")),
            b'x' => (marked(b"0x"), format!("{bits:x}")),
            b'X' => (marked(b"0X"), format!("{bits:X}")),
            _ if p.dialect.compiler == Compiler::Borland => (self.plus, bits.to_string()),
            _ => (&[][..], bits.to_string()),
        };
        let least = self.precision.unwrap_or(1) as usize;
        let digits = format!("{:0>least$}", digits.trim_start_matches('0'));
        self.pad(
            text,
            prefix,
            digits.as_bytes(),
            self.pads_with_zeros && self.precision.is_none(),
        );
    }

    fn float(&self, p: &mut Process, arguments: &mut Fields, text: &mut Vec<u8>) {
        p.spend(FLOAT_CYCLES);
        let value = match self.size.longs {
            2 => {
                let bytes = long_double_bytes(p.dialect).next_multiple_of(p.dialect.int_bytes());
                read_long_double(p, arguments.skip(bytes))
            }
            _ => arguments.argument::<Double>(p),
        };
        let compiler = p.dialect.compiler;
        let sign = if value < 0.0 { b"-" } else { self.plus };
        if value.is_finite() {
            let body = styled(
                value,
                self.letter,
                self.precision.unwrap_or(6),
                self.is_alternate,
                compiler,
            );
            // Borland's forgets the minus sign when it counts the zeros.
            if compiler == Compiler::Borland && value < 0.0 && self.pads_with_zeros && !self.is_left
            {
                text.extend(sign);
                return self.pad(text, &[], &body, true);
            }
            return self.pad(text, sign, &body, self.pads_with_zeros);
        }
        let (sign, names): (&[u8], _) = match compiler {
            Compiler::Borland => (if value < 0.0 { b"-" } else { b"+" }, ["INF", "NAN"]),
            Compiler::Microsoft => (sign, ["1.#INF00", "1.#QNAN0"]),
            Compiler::Watcom => (sign, ["inf", "nan"]),
            Compiler::Djgpp => (sign, ["Inf", "NaN"]),
        };
        self.pad(
            text,
            sign,
            names[usize::from(value.is_nan())].as_bytes(),
            false,
        );
    }

    fn pointer(&self, p: &mut Process, arguments: &mut Fields, text: &mut Vec<u8>) {
        let pointer = self.size.pointer(p, arguments);
        let body = match pointer.real() {
            _ if p.dialect.is_flat => format!("{:08X}", pointer.address()),
            real if self.size.is_far.unwrap_or(p.dialect.has_far_data) => {
                format!("{:04X}:{:04X}", real.segment, real.offset)
            }
            real => format!("{:04X}", real.offset),
        };
        self.pad(text, &[], body.as_bytes(), false);
    }
}

pub fn format(p: &mut Process, template: Ptr, mut arguments: Fields) -> Vec<u8> {
    let (template, mut text) = (p.string(template), Vec::new());
    let mut rest = &template[..];
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        text.extend(&rest[..percent]);
        let whole = &rest[percent..];
        rest = &whole[1..];
        p.spend(CONVERSION_CYCLES);
        let it = Conversion::parse(p, &mut rest, &mut arguments);
        let zeros_text = it.pads_with_zeros && p.dialect.compiler == Compiler::Microsoft;
        match it.letter {
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => it.integer(p, &mut arguments, &mut text),
            b'e' | b'E' | b'f' | b'g' | b'G' => it.float(p, &mut arguments, &mut text),
            b'p' => it.pointer(p, &mut arguments, &mut text),
            b'c' => it.pad(&mut text, &[], &[arguments.argument::<Byte>(p)], zeros_text),
            b's' => {
                let limit = it.precision.map_or(usize::MAX, |limit| limit as usize);
                let body = match it.size.pointer(p, &mut arguments).given() {
                    Some(string) => p.bytes_until(string, 0, limit),
                    None => b"(null)".iter().copied().take(limit).collect(),
                };
                it.pad(&mut text, &[], &body, zeros_text);
            }
            b'n' => {
                let place = it.size.pointer(p, &mut arguments);
                p.write_bits(place, it.size.integer_bytes(p.dialect), text.len() as u64);
            }
            b'%' if whole.starts_with(b"%%") || p.dialect.compiler != Compiler::Borland => {
                text.push(b'%')
            }
            // Borland's gives up at a conversion that it does not know, and prints the rest as it is.
            _ if p.dialect.compiler == Compiler::Borland => {
                rest = whole;
                break;
            }
            0 => {}
            letter => text.push(letter),
        }
    }
    text.extend(rest);
    p.spend(CHARACTER_CYCLES.saturating_mul(text.len() as u32));
    text
}
