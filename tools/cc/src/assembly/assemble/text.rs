//! Lines, words and lists.

use super::conditionals::is_conditional;
use crate::assembly::Line;
use crate::diagnostic::Position;
use crate::files::File;

const END_OF_FILE: char = '\x1A';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    /// With its quotes.
    Quoted,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '@' | '$' | '?')
}

pub fn word_length(text: &str) -> usize {
    text.find(|c| !is_word_character(c)).unwrap_or(text.len())
}

pub fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = line[end..].trim_start();
        let first = rest.chars().next()?;
        let (kind, length) = match first {
            '0'..='9' => (Kind::Number, number_length(rest)),
            '\'' | '"' => {
                quoted_length(rest, first).map_or((Kind::Mark, 1), |length| (Kind::Quoted, length))
            }
            _ if is_word_character(first) => (Kind::Word, word_length(rest)),
            _ => (Kind::Mark, first.len_utf8()),
        };
        let start = line.len() - rest.len();
        end = start + length;
        Some(Token {
            kind,
            text: &rest[..length],
            start,
        })
    })
}

fn number_length(text: &str) -> usize {
    let whole = word_length(text);
    let Some(fraction) = text[whole..].strip_prefix('.') else {
        return whole;
    };
    let mut end = whole + 1 + word_length(fraction);
    if text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['+', '-']) {
        end += 1 + word_length(&text[end + 1..]);
    }
    if text[..end].parse::<f64>().is_ok() {
        end
    } else {
        whole
    }
}

/// A quote is written inside a string by doubling it.
fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut end = 0;
    while text[end..].starts_with(quote) {
        end += text[end + 1..].find(quote)? + 2;
    }
    Some(end)
}

/// The bytes of a [`Kind::Quoted`] token.
pub fn unquote(text: &str) -> Vec<u8> {
    let quote = &text[..1];
    let inside = text[1..text.len() - 1].replace(&quote.repeat(2), quote);
    inside.chars().map(|c| c as u8).collect()
}

/// The first word, which may start with a dot or a percent sign, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let sign = usize::from(text.starts_with(['.', '%']));
    let (word, rest) = text.split_at(sign + word_length(&text[sign..]));
    (word, rest.trim())
}

/// The tokens that no brackets enclose, with the outermost brackets themselves.
pub fn outer_tokens<'a>(
    text: &'a str,
    opening: &'static str,
    closing: &'static str,
) -> impl Iterator<Item = Token<'a>> {
    let mut depth = 0usize;
    tokens(text).filter(move |token| {
        let is_mark = token.kind == Kind::Mark;
        depth = depth.saturating_sub(usize::from(is_mark && closing.contains(token.text)));
        let is_outer = depth == 0;
        depth += usize::from(is_mark && opening.contains(token.text));
        is_outer
    })
}

fn split_between<'a>(text: &'a str, opening: &'static str, closing: &'static str) -> Vec<&'a str> {
    let (mut items, mut start) = (Vec::new(), 0);
    for comma in outer_tokens(text, opening, closing).filter(|token| token.is(",")) {
        items.push(text[start..comma.start].trim());
        start = comma.end();
    }
    if !text.trim().is_empty() {
        items.push(text[start..].trim());
    }
    items
}

/// The items between commas.
pub fn list(text: &str) -> Vec<&str> {
    split_between(text, "([{<", ")]}>")
}

/// The same where `<` may be an operator of C's.
pub fn operands(text: &str) -> Vec<&str> {
    split_between(text, "([", ")]")
}

/// What is inside the brackets, if they are around all of `text`.
pub fn enclosed<'a>(
    text: &'a str,
    opening: &'static str,
    closing: &'static str,
) -> Option<&'a str> {
    let inside = text.trim().strip_prefix(opening)?.strip_suffix(closing)?;
    (outer_tokens(text, opening, closing).count() == 2).then_some(inside)
}

/// The lines of a file, without comments and with those that end in a backslash joined.
pub fn lines(file: &File) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut comment_end = None;
    let text = file.text.split(END_OF_FILE).next().unwrap_or_default();
    for (line, number) in text.lines().zip(1..) {
        if let Some(end) = comment_end {
            comment_end = Some(end).filter(|&end: &char| !line.contains(end));
            continue;
        }
        let (word, rest) = first_word(line);
        if word.eq_ignore_ascii_case("comment") {
            let mut rest = rest.chars();
            comment_end = rest.next().filter(|&end| !rest.as_str().contains(end));
            continue;
        }
        let end = tokens(line)
            .find(|token| token.is(";"))
            .map_or(line.len(), |token| token.start);
        let text = line[..end].trim();
        match lines.last_mut() {
            Some(last) if last.text.ends_with('\\') && !is_title(&last.text) => {
                last.text.pop();
                last.text.push(' ');
                last.text.push_str(text);
            }
            _ if text.is_empty() => {}
            _ => lines.extend(apart_from_label(text).map(|text| Line {
                at: Position {
                    file: file.name,
                    line: number,
                },
                text: text.to_owned(),
            })),
        }
    }
    lines
}

/// A label before ENDM or a conditional gets a line of its own, since those are obeyed before labels are.
fn apart_from_label(line: &str) -> impl Iterator<Item = &str> {
    let after_name = line.trim_start_matches(|c| is_word_character(c) || c == '&');
    let statement = after_name
        .trim_start()
        .strip_prefix(':')
        .map(|rest| rest.trim_start_matches(':').trim_start());
    let directive = statement.filter(|statement| {
        let word = first_word(statement).0.to_ascii_lowercase();
        after_name != line && (word == "endm" || is_conditional(&word))
    });
    let start = &line[..line.len() - directive.map_or(0, str::len)];
    [start.trim_end()].into_iter().chain(directive)
}

/// Whether the rest of the line is prose, whose last character continues nothing.
pub fn is_title(line: &str) -> bool {
    let word = first_word(line).0.to_ascii_lowercase();
    matches!(
        word.as_str(),
        "title" | "subttl" | "subtitle" | "echo" | "display" | "name"
    ) || word.starts_with('%')
}
