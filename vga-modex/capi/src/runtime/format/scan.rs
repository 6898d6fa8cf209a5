//! The conversions of `scanf`.

use std::collections::VecDeque;

use super::Size;
use super::floats::write_long_double;
use crate::process::*;
use crate::runtime::characters::is_space;
use crate::runtime::files::streams::Stream;
use crate::runtime::keyboard;

const CONVERSION_CYCLES: u32 = 600;

pub enum Source {
    Text(VecDeque<u8>),
    Stream(Stream),
    Keys,
}

struct Scanner<'a, 'pc> {
    p: &'a mut Process<'pc>,
    source: Source,
    /// A byte that has been looked at and not taken.
    ahead: Option<u8>,
    has_ended: bool,
    taken: u64,
    /// How many more the present conversion may take.
    room: usize,
}

impl Scanner<'_, '_> {
    fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        if self.room == 0 {
            return None;
        }
        if self.ahead.is_none() && !self.has_ended {
            self.ahead = match &mut self.source {
                Source::Text(text) => text.pop_front(),
                Source::Stream(stream) => stream.get(self.p),
                Source::Keys => Some(keyboard::read_and_echo(self.p)),
            };
            self.has_ended = self.ahead.is_none();
        }
        let byte = self.ahead.take_if(|byte| is_wanted(*byte))?;
        (self.taken, self.room) = (self.taken + 1, self.room - 1);
        Some(byte)
    }

    fn take_all(&mut self, is_wanted: impl Fn(u8) -> bool) -> Vec<u8> {
        std::iter::from_fn(|| self.take_if(&is_wanted)).collect()
    }

    fn one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        self.take_if(|byte| bytes.contains(&byte))
    }

    /// A radix of 0 goes by the number's prefix.
    fn integer(&mut self, radix: u32) -> Option<u64> {
        let is_negative = self.one_of(b"+-") == Some(b'-');
        let has_zero = self.one_of(b"0").is_some();
        let radix = match radix {
            0 | 16 if has_zero && self.one_of(b"xX").is_some() => 16,
            0 if has_zero => 8,
            0 => 10,
            radix => radix,
        };
        let digits = self.take_all(|byte| char::from(byte).is_digit(radix));
        let values = digits
            .iter()
            .filter_map(|&digit| char::from(digit).to_digit(radix));
        let value = values.fold(0u64, |value, digit| {
            value.wrapping_mul(radix.into()).wrapping_add(digit.into())
        });
        (has_zero || !digits.is_empty()).then_some(if is_negative {
            value.wrapping_neg()
        } else {
            value
        })
    }

    fn float(&mut self) -> Option<f64> {
        let is_digit = |byte: u8| byte.is_ascii_digit();
        let mut text = Vec::from_iter(self.one_of(b"+-"));
        text.extend(self.take_all(is_digit));
        text.extend(self.one_of(b"."));
        text.extend(self.take_all(is_digit));
        if text.iter().any(u8::is_ascii_digit) && self.one_of(b"eE").is_some() {
            text.push(b'e');
            text.extend(self.one_of(b"+-"));
            text.push(b'0');
            text.extend(self.take_all(is_digit));
        }
        str::from_utf8(&text).ok()?.parse().ok()
    }

    /// Makes the conversion that follows a percent sign, and says whether it stored anything.
    fn convert(&mut self, template: &mut &[u8], arguments: &mut Fields) -> Option<bool> {
        self.p.spend(CONVERSION_CYCLES);
        let (mut stores, mut width, mut size) = (true, 0usize, Size::default());
        let mut letter = loop {
            match *template.split_off_first()? {
                b'*' => stores = false,
                digit @ b'0'..=b'9' => {
                    width = width
                        .saturating_mul(10)
                        .saturating_add((digit - b'0').into())
                }
                letter if size.take(letter) => {}
                letter => break letter,
            }
        };
        if b"DIOU".contains(&letter) {
            (size.longs, letter) = (1, letter.to_ascii_lowercase());
        }
        if !b"c[n".contains(&letter) {
            self.take_all(is_space);
        }
        if letter == b'%' {
            return self.one_of(b"%").map(|_| false);
        }
        let place = stores.then(|| size.pointer(self.p, arguments));
        self.room = match (width, letter) {
            (0, b'c') => 1,
            (0, _) => usize::MAX,
            _ => width,
        };
        let integer_bytes = size.integer_bytes(self.p.dialect) as usize;
        let integer = |value: u64| value.to_le_bytes()[..integer_bytes].to_vec();
        let text = |bytes: Vec<u8>, end: &[u8]| (!bytes.is_empty()).then(|| [&bytes, end].concat());
        let bytes = match letter.to_ascii_lowercase() {
            b'd' | b'u' => integer(self.integer(10)?),
            b'i' => integer(self.integer(0)?),
            b'o' => integer(self.integer(8)?),
            b'x' => integer(self.integer(16)?),
            b'p' => {
                let first = self.integer(16)?;
                let value = if self.one_of(b":").is_some() {
                    first << 16 | self.integer(16)?
                } else {
                    first
                };
                value.to_le_bytes()[..Ptr::bytes(self.p.dialect) as usize].to_vec()
            }
            b'n' => integer(self.taken),
            b'c' => text(self.take_all(|_| true), &[])?,
            b's' => text(self.take_all(|byte| !is_space(byte)), &[0])?,
            b'[' => {
                let set = set(template);
                text(self.take_all(|byte| set[usize::from(byte)]), &[0])?
            }
            b'e' | b'f' | b'g' => match (self.float()?, size.longs) {
                (value, 0) => (value as f32).to_le_bytes().to_vec(),
                (value, 1) => value.to_le_bytes().to_vec(),
                (value, _) => {
                    return Some(
                        place
                            .map(|place| write_long_double(self.p, place, value))
                            .is_some(),
                    );
                }
            },
            _ => return None,
        };
        Some(place.map(|place| self.p.write(place, &bytes)).is_some() && letter != b'n')
    }
}

/// Takes what follows an opening bracket, and says of each byte whether it matches.
fn set(template: &mut &[u8]) -> [bool; 256] {
    let is_inverted = template
        .strip_prefix(b"^")
        .map(|rest| *template = rest)
        .is_some();
    let length = template
        .iter()
        .skip(1)
        .position(|&byte| byte == b']')
        .map_or(template.len(), |end| end + 1);
    let mut members = &template[..length];
    *template = template.get(length + 1..).unwrap_or_default();
    let mut set = [is_inverted; 256];
    loop {
        let (first, last);
        (first, last, members) = match *members {
            [first, b'-', last, ref rest @ ..] if first <= last => (first, last, rest),
            [only, ref rest @ ..] => (only, only, rest),
            [] => return set,
        };
        set[usize::from(first)..=usize::from(last)].fill(!is_inverted);
    }
}

/// Gives how many values were stored, or -1 if the input ended before the first.
pub fn scan(p: &mut Process, source: Source, template: Ptr, mut arguments: Fields) -> i32 {
    let template = p.string(template);
    let mut scanner = Scanner {
        p,
        source,
        ahead: None,
        has_ended: false,
        taken: 0,
        room: 0,
    };
    let (mut rest, mut stored) = (&template[..], 0);
    while let Some(&byte) = rest.split_off_first() {
        scanner.room = usize::MAX;
        let outcome = match byte {
            b'%' => scanner.convert(&mut rest, &mut arguments),
            _ if is_space(byte) => Some(scanner.take_all(is_space)).map(|_| false),
            _ => scanner.one_of(&[byte]).map(|_| false),
        };
        match outcome {
            Some(has_stored) => stored += i32::from(has_stored),
            None if stored == 0 && scanner.has_ended => return -1,
            None => break,
        }
    }
    match (scanner.ahead, scanner.source) {
        (Some(byte), Source::Stream(stream)) => _ = stream.unget(scanner.p, byte),
        (Some(byte), Source::Keys) => keyboard::put_back(scanner.p, byte),
        _ => {}
    }
    stored
}
