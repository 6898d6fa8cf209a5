//! A line of an answer. The picture and the text are made from the same ones.

use std::fmt::{self, Display};

use super::canvas::ink;

/// Pieces of text, each with its colour.
pub(super) type Parts = Vec<(u32, String)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Fact {
    pub label: &'static str,
    pub parts: Parts,
}

impl Fact {
    pub fn new(label: &'static str) -> Self {
        let parts = Vec::new();
        Self { label, parts }
    }

    pub fn inked(mut self, colour: u32, text: impl Display) -> Self {
        self.parts.push((colour, text.to_string()));
        self
    }

    pub fn say(self, text: impl Display) -> Self {
        self.inked(ink::TEXT, text)
    }

    pub fn value(self, text: impl Display) -> Self {
        self.inked(ink::VALUE, text)
    }

    pub fn aside(self, text: impl Display) -> Self {
        self.inked(ink::FAINT, text)
    }

    pub fn then(mut self, rest: Self) -> Self {
        self.parts.extend(rest.parts);
        self
    }

    /// Lines of at most `across` characters, broken at spaces where there are any.
    pub fn wrapped(&self, across: usize) -> Vec<Parts> {
        let coloured = (self.parts.iter())
            .flat_map(|(colour, text)| text.chars().map(move |it| (*colour, it)));
        let characters: Vec<(u32, char)> = coloured.collect();
        let (mut lines, mut rest) = (Vec::new(), &characters[..]);
        while !rest.is_empty() {
            let space = (rest.get(..=across)).map(|line| line.iter().rposition(|it| it.1 == ' '));
            let (length, gap) = match space {
                None => (rest.len(), 0),
                Some(None) => (across, 0),
                Some(Some(length)) => (length, 1),
            };
            let runs = rest[..length].chunk_by(|one, other| one.0 == other.0);
            lines.push(Vec::from_iter(
                runs.map(|run| (run[0].0, run.iter().map(|it| it.1).collect())),
            ));
            rest = &rest[length + gap..];
        }
        lines
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.label.is_empty() {
            write!(f, "{}: ", self.label)?;
        }
        self.parts.iter().try_for_each(|(_, it)| f.write_str(it))
    }
}

/// A number with commas between its thousands.
pub(super) fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// "1 byte" or "2,000 bytes".
pub(super) fn counted(number: impl Into<u64>, thing: &str) -> String {
    match (number.into(), thing.strip_suffix('y')) {
        (1, _) => format!("1 {thing}"),
        (number, Some(stem)) => format!("{} {stem}ies", grouped(number)),
        (number, None) => format!("{} {thing}s", grouped(number)),
    }
}

/// Ends in two dots if it is too long.
pub(super) fn cut(text: &str, room: usize) -> String {
    match text.chars().count() > room {
        true => text
            .chars()
            .take(room.saturating_sub(2))
            .chain("..".chars().take(room))
            .collect(),
        false => text.into(),
    }
}
