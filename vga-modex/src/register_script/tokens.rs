//! From a script's text to its words and signs.

use super::SyntaxError;
use super::command::quoted;
use crate::text;

/// The longer ones first.
const SIGNS: &str = "..= <<= >>= .. == != <= >= && || << >> += -= *= /= %= &= |= ^= \
    + - * / % & | ^ ! < > = ( ) [ ] { } , ;";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole line in the short form.
    Command,
    Name,
    Number,
    Sign,
    /// The end of a line that leaves no bracket open.
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: usize,
    pub follows_space: bool,
}

impl Token<'_> {
    /// For an error message.
    pub fn described(&self) -> String {
        match self.kind {
            Kind::LineEnd => "the end of the line".into(),
            _ => quoted(self.text),
        }
    }
}

pub fn split(script: &str) -> Result<Vec<Token<'_>>, SyntaxError> {
    let (mut tokens, mut open_brackets) = (Vec::new(), Vec::new());
    for (line, mut rest) in text::lines(script) {
        let mut push = |kind, text, follows_space| {
            tokens.push(Token {
                kind,
                text,
                line,
                follows_space,
            });
        };
        let is_short = !rest.contains(['(', '=', '{', '}']) && !matches!(rest, "break" | "break;");
        if is_short && open_brackets.is_empty() {
            push(Kind::Command, std::mem::take(&mut rest), false);
        }
        while !rest.is_empty() {
            let trimmed = rest.trim_start();
            let (kind, text) = first_token(trimmed).map_err(|it| SyntaxError::AtLine(line, it))?;
            match text {
                "(" | "[" => open_brackets.push((line, text)),
                ")" | "]" => _ = open_brackets.pop(),
                _ => {}
            }
            push(kind, text, trimmed.len() < rest.len());
            rest = &trimmed[text.len()..];
        }
        if open_brackets.is_empty() {
            push(Kind::LineEnd, "", false);
        }
    }
    match open_brackets.first() {
        Some(&(line, sign)) => Err(SyntaxError::AtLine(
            line,
            format!("a `{sign}` is never closed"),
        )),
        None => Ok(tokens),
    }
}

fn first_token(text: &str) -> Result<(Kind, &str), String> {
    let is_in_word = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | ':');
    let word = &text[..text.find(|it| !is_in_word(it)).unwrap_or(text.len())];
    if word.starts_with(|it: char| it.is_ascii_digit()) {
        Ok((Kind::Number, word))
    } else if !word.is_empty() {
        Ok((Kind::Name, word))
    } else if text.starts_with("//") {
        Err("a comment begins with `#`".into())
    } else {
        let sign = SIGNS.split(' ').find(|sign| text.starts_with(sign));
        sign.map(|sign| (Kind::Sign, sign))
            .ok_or_else(|| format!("unexpected {}", quoted(text)))
    }
}

/// A number as Rust writes it.
pub fn number(text: &str) -> Result<i64, String> {
    let digits = text.replace('_', "").to_ascii_lowercase();
    let parsed = match digits.split_at_checked(2) {
        Some(("0x", digits)) => u32::from_str_radix(digits, 16),
        Some(("0b", digits)) => u32::from_str_radix(digits, 2),
        _ => digits.parse(),
    };
    parsed.map(i64::from).map_err(|_| {
        let hexadecimal = digits.strip_suffix('h');
        let text = quoted(text);
        if let Some(Ok(meant)) = hexadecimal.map(|digits| u32::from_str_radix(digits, 16)) {
            return format!("in a script, {text} is written 0x{meant:X}");
        }
        format!("{text} is not a number of 32 bits, written as 964, 0x3C4 or 0b1101")
    })
}
