//! Numbers, characters and strings.

use super::Parser;
use crate::diagnostic::Result;
use crate::dialect::Compiler;
use crate::semantics::Value;
use crate::token::Kind;
use crate::tree::ExprKind;
use crate::types::{self, Float, Rank};

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Result<Value> {
        let written = self.advance().text;
        let text = written.to_ascii_lowercase();
        let is_float = text.contains(['.', if text.starts_with("0x") { 'p' } else { 'e' }]);
        match if is_float {
            self.float(&text)
        } else {
            self.integer(&text)
        } {
            Some(value) => Ok(value),
            None => self.error(format!("`{written}` is not a number")),
        }
    }

    fn float(&self, text: &str) -> Option<Value> {
        let (value, ty) = match (text.strip_suffix('f'), text.strip_suffix('l')) {
            (Some(digits), _) => (
                (real(digits)? as f32).into(),
                types::Kind::Float(Float::Single).into(),
            ),
            (_, Some(digits)) => (real(digits)?, self.checker.long_double()),
            _ => (real(text)?, types::Kind::Float(Float::Double).into()),
        };
        Some(Value::Scalar(self.checker.node(ExprKind::Float(value), ty)))
    }

    fn integer(&self, text: &str) -> Option<Value> {
        let digits = text.trim_end_matches(['u', 'l']);
        let suffix = &text[digits.len()..];
        let (digits, radix) = match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
            (Some(digits), _) => (digits, 16),
            (_, Some(digits)) => (digits, 2),
            _ => (digits, if digits.starts_with('0') { 8 } else { 10 }),
        };
        // K&R let 8 and 9 be octal digits.
        let digit = |c: char| c.to_digit(if radix == 8 { 10 } else { radix });
        let add = |value: u64, c| {
            value
                .checked_mul(radix.into())?
                .checked_add(digit(c)?.into())
        };
        let value = digits
            .chars()
            .try_fold(0, add)
            .filter(|_| !digits.is_empty())?;
        let ranks = [Rank::Int, Rank::Long, Rank::LongLong]
            .into_iter()
            .skip(suffix.matches('l').count());
        let mut types =
            ranks.flat_map(|rank| [true, false].map(|signed| self.checker.integer(rank, signed)));
        let int = types.find(|int| {
            let is_allowed = match suffix.contains('u') {
                true => !int.signed,
                false => int.signed || radix != 10 || int.rank != Rank::Int,
            };
            is_allowed && u128::from(value) >> (8 * int.bytes - u8::from(int.signed)) == 0
        })?;
        Some(Value::Scalar(
            self.checker
                .literal(value as i64, &types::Kind::Int(int).into()),
        ))
    }

    pub(super) fn character(&mut self) -> Result<Value> {
        let mut bytes = unescape(self.advance().text, self.checker.dialect.compiler);
        let (char, int) = (self.checker.char(), self.checker.int());
        if let [byte] = bytes[..] {
            let value = char.int().map_or(0, |char| char.wrap(byte.into()));
            return Ok(Value::Scalar(
                self.checker
                    .literal(value, if self.checker.is_cpp { &char } else { &int }),
            ));
        }
        if bytes.is_empty() || bytes.len() > int.size() as usize {
            return self.error(format!(
                "a character constant holds from 1 to {} characters",
                int.size()
            ));
        }
        if self.checker.dialect.compiler == Compiler::Borland {
            bytes.reverse();
        }
        let value = bytes
            .iter()
            .fold(0, |value, &byte| value << 8 | i64::from(byte));
        Ok(Value::Scalar(self.checker.literal(value, &int)))
    }

    /// The strings that come next, with a `char` for each byte.
    pub(super) fn string_text(&mut self) -> String {
        self.string_bytes().into_iter().map(char::from).collect()
    }

    /// The bytes of the strings that come next, joined.
    pub(super) fn string_bytes(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while self.peek().kind == Kind::String {
            bytes.extend(unescape(self.advance().text, self.checker.dialect.compiler));
        }
        bytes
    }
}

/// A floating constant without its suffix, in decimal or in C99's hexadecimal.
fn real(text: &str) -> Option<f64> {
    let Some(hex) = text.strip_prefix("0x") else {
        return text.parse().ok();
    };
    let (digits, exponent) = hex.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let significand = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    Some(significand as f64 * (exponent.parse::<f64>().ok()? - 4.0 * fraction.len() as f64).exp2())
}

/// The bytes between a literal's quotes.
fn unescape(literal: &str, compiler: Compiler) -> Vec<u8> {
    let inner = literal
        .get(1..literal.len().saturating_sub(1))
        .unwrap_or("");
    let (mut rest, mut bytes) = (inner.chars().peekable(), Vec::new());
    while let Some(c) = rest.next() {
        if c != '\\' {
            bytes.push(c as u8);
            continue;
        }
        let is_hex = rest.next_if(|&c| c == 'x' || c == 'X').is_some();
        let radix = if is_hex { 16 } else { 8 };
        let (mut value, mut count) = (0, 0);
        // A digit that would overflow the byte is a character of its own.
        while let Some(digit) = rest.peek().and_then(|c| c.to_digit(radix))
            && (if is_hex { value < 16 } else { count < 3 })
        {
            (value, count) = (value * radix + digit, count + 1);
            rest.next();
        }
        bytes.push(
            match if count > 0 || is_hex {
                None
            } else {
                rest.next()
            } {
                None => value as u8,
                Some('a') => 7,
                Some('b') => 8,
                Some('t') => b'\t',
                Some('n') => b'\n',
                Some('v') => 11,
                Some('f') => 12,
                Some('r') => b'\r',
                Some('e') if compiler == Compiler::Djgpp => 27,
                Some(other) => other as u8,
            },
        );
    }
    bytes
}
