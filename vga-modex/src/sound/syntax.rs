//! What the song and effect formats share: statements made of words, numbers, notes and errors.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{FromStr, SplitWhitespace};

/// The length of the longest song or effects text.
pub const MAX_TEXT_BYTES: usize = 256 * 1024;

/// A mistake in the text of a song or of effects.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

/// A value, or what is wrong with the line that should have held it.
pub(super) type Parsed<T> = Result<T, String>;

/// Gives each statement, in lower case, to `read`. Returns the number of the last line that held one.
pub(super) fn read_statements(
    text: &str,
    mut read: impl FnMut(usize, &str, &mut Words) -> Parsed<()>,
) -> Result<usize, ParseError> {
    if text.len() > MAX_TEXT_BYTES {
        let message = format!("the text is longer than {} KiB", MAX_TEXT_BYTES / 1024);
        return Err(ParseError { line: 1, message });
    }
    let text = text.to_lowercase();
    let mut last_line = 1;
    for (line, statement) in crate::text::lines(&text) {
        let mut words = Words(statement.split_whitespace());
        let keyword = words.next().unwrap_or_default();
        read(line, keyword, &mut words)
            .and_then(|()| words.finish())
            .map_err(|message| ParseError { line, message })?;
        last_line = line;
    }
    Ok(last_line)
}

/// The rest of a statement.
pub(super) struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0.next()
    }
}

impl<'a> Words<'a> {
    pub fn word(&mut self, what: &str) -> Parsed<&'a str> {
        self.next().ok_or_else(|| format!("the {what} is missing"))
    }

    pub fn number<T: Number>(&mut self, what: &str, range: RangeInclusive<T>) -> Parsed<T> {
        number(self.word(what)?, what, range)
    }

    /// The value that the next word names.
    pub fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> Parsed<T> {
        let word = self.word(what)?;
        let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>();
        lookup(word, choices).ok_or_else(|| unknown(what, word, &names().join(", ")))
    }

    fn finish(&mut self) -> Parsed<()> {
        let surplus = |word| Err(format!("{} is one word too many", quote(word)));
        self.next().map_or(Ok(()), surplus)
    }
}

pub(super) fn lookup<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    let found = choices.iter().find(|choice| choice.0 == word);
    found.map(|choice| choice.1)
}

pub(super) trait Number: FromStr + PartialOrd + Display {}

impl<T: FromStr + PartialOrd + Display> Number for T {}

pub(super) fn number<T: Number>(word: &str, what: &str, range: RangeInclusive<T>) -> Parsed<T> {
    let (least, most) = (range.start(), range.end());
    let kind = "0.5".parse::<T>().map_or("whole number", |_| "number");
    let value = word.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| {
        let word = quote(word);
        format!("the {what} must be a {kind} from {least} to {most}, not {word}")
    })
}

/// A user's word for a message: short, and safe to print.
pub(super) fn quote(word: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = word.chars().take(LONGEST).collect();
    format!("`{}`", start.escape_debug())
}

pub(super) fn unknown(what: &str, word: &str, known: &str) -> String {
    format!("unknown {what} {}; expected {known}", quote(word))
}

/// Refuses one more of something when there are `most` already.
pub(super) fn check_room(count: usize, most: usize, what: &str) -> Parsed<()> {
    if count < most {
        Ok(())
    } else {
        Err(format!("more than {most} {what}"))
    }
}

/// A pitch in semitones, numbered as in MIDI: middle C is 60.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pitch(pub f32);

impl Pitch {
    /// Reads a note such as `c4`, `f+3` or `bb5`.
    pub fn from_name(name: &str) -> Option<Self> {
        let (letter, accidental, octave) = match *name.as_bytes() {
            [letter, octave] => (letter, 0, octave),
            [letter, b'+', octave] => (letter, 1, octave),
            [letter, b'b', octave] => (letter, -1, octave),
            _ => return None,
        };
        let semitone = b"c d ef g a b".iter().position(|&key| key == letter)? as i32;
        let octave = char::from(octave).to_digit(8)? as i32;
        Some(Self(((octave + 1) * 12 + semitone + accidental) as f32))
    }

    pub fn raised(self, semitones: f32) -> Self {
        Self(self.0 + semitones)
    }

    pub fn hertz(self) -> f32 {
        const CONCERT_A: f32 = 69.0;
        440.0 * ((self.0 - CONCERT_A) / 12.0).exp2()
    }
}
