//! The arithmetic of `#if`, which is that of a 32-bit `long`.

use crate::diagnostic::{Diagnostic, Position, Result};

use crate::token::{Kind, Token};

const MAX_NESTING: u32 = 256;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// Whether a condition holds. Its macros and each `defined` have been replaced.
pub fn holds(tokens: &[Token], at: Position) -> Result<bool> {
    let mut reader = Reader {
        tokens,
        at,
        nesting: 0,
    };
    let value = reader.choice()?;
    match (reader.tokens, value.number) {
        // A stray semicolon was let pass.
        ([next, ..], _) if next.text != ";" => Err(reader.unexpected()),
        (_, Some(number)) => Ok(number != 0),
        (_, None) => Err(at.error("this condition divides by zero")),
    }
}

#[derive(Clone, Copy)]
struct Value {
    /// `None` after a division by zero, which is an error only if the result depends on it.
    number: Option<i64>,
    is_unsigned: bool,
}

impl Value {
    fn new(number: Option<i64>, is_unsigned: bool) -> Self {
        let wrap = |number: i64| match is_unsigned {
            true => i64::from(number as u32),
            false => i64::from(number as i32),
        };
        let number = number.map(wrap);
        Self {
            number,
            is_unsigned,
        }
    }

    fn signed(number: impl Into<i64>) -> Self {
        Self::new(Some(number.into()), false)
    }

    fn apply(self, operator: &str, right: Self) -> Self {
        let is_shift = matches!(operator, "<<" | ">>");
        let is_unsigned = self.is_unsigned || right.is_unsigned && !is_shift;
        let [left, right] = [self, right].map(|side| Self::new(side.number, is_unsigned).number);
        let (a, b) = match (operator, left, right) {
            ("&&", Some(0), _) => return Self::signed(0),
            ("||", Some(a), _) if a != 0 => return Self::signed(1),
            (_, Some(a), Some(b)) => (a, b),
            _ => return Self::new(None, is_unsigned),
        };
        let number = match operator {
            "&&" | "||" => return Self::signed(b != 0),
            "==" => return Self::signed(a == b),
            "!=" => return Self::signed(a != b),
            "<" => return Self::signed(a < b),
            ">" => return Self::signed(a > b),
            "<=" => return Self::signed(a <= b),
            ">=" => return Self::signed(a >= b),
            "|" => Some(a | b),
            "^" => Some(a ^ b),
            "&" => Some(a & b),
            "<<" => Some(a << b.clamp(0, 32)),
            ">>" => Some(a >> b.clamp(0, 32)),
            "+" => Some(a + b),
            "-" => Some(a - b),
            "*" => Some(a.wrapping_mul(b)),
            "/" => a.checked_div(b),
            _ => a.checked_rem(b),
        };
        Self::new(number, is_unsigned)
    }
}

struct Reader<'a> {
    tokens: &'a [Token],
    at: Position,

    nesting: u32,
}

impl Reader<'_> {
    fn unexpected(&self) -> Diagnostic {
        self.at.error(match self.tokens.first() {
            Some(token) => format!("`{}` makes no sense in this condition", token.text),
            None => "this condition ends too soon".into(),
        })
    }

    fn take(&mut self, texts: &[&str]) -> Option<&'static str> {
        let text = self.tokens.first()?.text;
        texts.contains(&text).then(|| {
            self.tokens = &self.tokens[1..];
            text
        })
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        (self.take(&[text]).map(drop)).ok_or_else(|| self.unexpected())
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Value>) -> Result<Value> {
        if self.nesting == MAX_NESTING {
            return Err(self.at.error("this condition is nested too deeply"));
        }
        self.nesting += 1;
        let value = read(self);
        self.nesting -= 1;
        value
    }

    fn choice(&mut self) -> Result<Value> {
        let condition = self.binary(0)?;
        if self.take(&["?"]).is_none() {
            return Ok(condition);
        }
        let yes = self.nested(Self::choice)?;
        self.expect(":")?;
        let no = self.nested(Self::choice)?;
        let chosen = |condition| if condition != 0 { yes } else { no }.number;
        let is_unsigned = yes.is_unsigned || no.is_unsigned;
        Ok(Value::new(condition.number.and_then(chosen), is_unsigned))
    }

    fn binary(&mut self, level: usize) -> Result<Value> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.unary();
        };
        let mut value = self.binary(level + 1)?;
        while let Some(operator) = self.take(operators) {
            value = value.apply(operator, self.binary(level + 1)?);
        }
        Ok(value)
    }

    fn unary(&mut self) -> Result<Value> {
        match self.take(&["!", "~", "-", "+", "("]) {
            Some("(") => {
                let value = self.nested(Self::choice)?;
                self.expect(")").map(|()| value)
            }

            Some("!") => Ok(Value::signed(0).apply("==", self.nested(Self::unary)?)),
            Some("~") => Ok(Value::signed(-1).apply("^", self.nested(Self::unary)?)),
            Some(sign) => Ok(Value::signed(0).apply(sign, self.nested(Self::unary)?)),
            None => {
                let value = self.tokens.first().and_then(constant);
                let value = value.ok_or_else(|| self.unexpected())?;
                self.tokens = &self.tokens[1..];
                Ok(value)
            }
        }
    }
}

fn constant(token: &Token) -> Option<Value> {
    match token.kind {
        Kind::Word => Some(Value::signed(0)),
        Kind::Number => {
            let text = token.text.to_ascii_lowercase();
            let digits = text.trim_end_matches(['u', 'l']);
            let (digits, radix) = match digits.strip_prefix("0x") {
                Some(digits) => (digits, 16),
                None => (digits, if digits.starts_with('0') { 8 } else { 10 }),
            };
            let number = i64::from_str_radix(digits, radix).ok()?;
            let is_unsigned = text.contains('u') || number > i32::MAX.into();
            Some(Value::new(Some(number), is_unsigned))
        }
        Kind::Character => {
            let bytes = Vec::from_iter(token.text.chars().map(|byte| byte as u8));
            let digits = |from, radix| {
                u8::from_str_radix(token.text.get(from..token.text.len() - 1)?, radix).ok()
            };
            let byte = match bytes[1..bytes.len() - 1] {
                [b'\\', b'x', ..] => digits(3, 16)?,
                [b'\\', b'0'..=b'7', ..] => digits(2, 8)?,
                // The escapes for the codes from 7 on.
                [b'\\', letter] => (b"abtnvfr".iter().position(|&known| known == letter))
                    .map_or(letter, |index| index as u8 + 7),
                [byte] => byte,
                _ => return None,
            };
            Some(Value::signed(byte as i8))
        }
        _ => None,
    }
}
