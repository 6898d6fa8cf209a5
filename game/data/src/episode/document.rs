//! An author's TOML file, with its keys in lower case and the line of each value.

use crate::Names;
use serde::de::DeserializeOwned;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

/// The keys whose values are words of the format, such as `"poison"`, and not the author's own.
const KEYWORD_KEYS: &[&str] = &[
    "ailment",
    "immune",
    "facing",
    "blocks",
    "blows",
    "origin",
    "triggers",
    "solid",
    "style",
    "route",
    "scoreboard",
];
/// The Rust types that serde names in its errors.
const TYPES_IN_WORDS: [(&str, &str); 7] = [
    ("i32", "a whole number"),
    ("u32", "a whole number from 0"),
    ("usize", "a whole number from 0"),
    ("u16", "a whole number from 0 to 65535"),
    ("u8", "a whole number from 0 to 255"),
    ("i8", "a whole number from -128 to 127"),
    ("f64", "a number"),
];
/// The span of a value that the author did not write.
const NO_SPAN: Range<usize> = usize::MAX..usize::MAX;

/// Reads TOML whose keys may be in any case. An error is one line long, and starts with its line.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    Document::parse(text, &[])?.deserialize()
}

/// A key or list item of a TOML file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The keys and list positions that lead to it, such as `characters.bat.attacks.0.sound`.
    pub path: Vec<String>,
    /// From 1.
    pub line: usize,
    /// Its value, if that is a string.
    pub text: Option<String>,
}

/// Every key and list item of a file that [`from_toml`] has read, in the order of their lines.
pub fn entries(text: &str) -> Vec<Entry> {
    Document::parse(text, &[]).map_or_else(|_| Vec::new(), Document::entries)
}

pub(super) struct Document<'a> {
    pub root: DeTable<'a>,
    pub lines: Lines,
}

/// Where each line of a text ends.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    fn of(&self, span: Range<usize>) -> Option<usize> {
        (span != NO_SPAN).then(|| 1 + self.0.partition_point(|&end| end < span.start))
    }

    /// `cause`, after the line of `span` if there is one.
    pub fn locate(&self, span: Range<usize>, cause: impl std::fmt::Display) -> String {
        match self.of(span) {
            Some(line) => format!("line {line}: {cause}"),
            None => cause.to_string(),
        }
    }

    fn explain(&self, mut error: toml::de::Error) -> String {
        // Without its input, the error names the key and does not quote the line.
        error.set_input(None);
        let words = Vec::from_iter(error.to_string().split_whitespace().map(str::to_owned));
        // Serde writes "unknown field `sped`, expected one of `speed`, `period`".
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        let suggestion = match quoted.next() {
            Some(unknown) if error.message().starts_with("unknown") => {
                Names::from_iter(quoted).suggestion(unknown)
            }
            _ => String::new(),
        };
        let span = error.span().unwrap_or(NO_SPAN);
        let cause = (TYPES_IN_WORDS.iter()).fold(words.join(" "), |cause, (rust, plain)| {
            cause.replace(&format!("expected {rust}"), &format!("expected {plain}"))
        });
        self.locate(span, cause + &suggestion)
    }
}

impl<'a> Document<'a> {
    /// The keys directly under `name_sections` are the author's names, and keep their case.
    pub fn parse(text: &'a str, name_sections: &[&str]) -> Result<Self, String> {
        let lines = Lines(text.match_indices('\n').map(|(at, _)| at).collect());
        let root = DeTable::parse(text).map_err(|error| {
            let hint = error
                .span()
                .and_then(|span| lookalike_hint(text, span.start));
            lines.explain(error) + &hint.unwrap_or_default()
        })?;
        let mut document = Self {
            root: root.into_inner(),
            lines,
        };
        lower_keys(&mut document.root, &document.lines)?;
        let mut outcome = Ok(());
        document.visit(|path, value, lines| {
            let key = path[path.len() - 1].as_str();
            match value.get_mut() {
                DeValue::Table(_) if path.len() == 1 && name_sections.contains(&key) => {}
                DeValue::Table(table) if outcome.is_ok() => outcome = lower_keys(table, lines),
                DeValue::String(word) if is_keyword(path) => *word = word.to_lowercase().into(),
                _ => {}
            }
        });
        outcome.map(|()| document)
    }

    /// Values that no message gives a line for, since they are not in the author's file.
    pub fn defaults(text: &'a str) -> DeTable<'a> {
        let mut document = Self::parse(text, &[]).expect("the defaults are valid TOML");
        document.visit(|_, value, _| {
            let inner = std::mem::replace(value.get_mut(), DeValue::Boolean(false));
            *value = Spanned::new(NO_SPAN, inner);
        });
        document.root
    }

    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, String> {
        let root = Spanned::new(NO_SPAN, self.root.clone());
        T::deserialize(Deserializer::from(root)).map_err(|error| self.lines.explain(error))
    }

    /// Calls `visitor` with the path of each value, a table or list before what it holds.
    pub fn visit(&mut self, mut visitor: impl FnMut(&[String], &mut Spanned<DeValue<'a>>, &Lines)) {
        let mut with_lines = |path: &[String], value: &mut _| visitor(path, value, &self.lines);
        for (key, value) in self.root.iter_mut() {
            visit(&mut vec![key.to_string()], value, &mut with_lines);
        }
    }

    pub fn entries(mut self) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.visit(|path, value, lines| {
            entries.extend(lines.of(value.span()).map(|line| Entry {
                path: path.to_vec(),
                line,
                text: value.get_ref().as_str().map(str::to_owned),
            }));
        });
        entries.sort_by_key(|entry| entry.line);
        entries
    }
}

fn visit<'a>(
    path: &mut Vec<String>,
    value: &mut Spanned<DeValue<'a>>,
    visitor: &mut impl FnMut(&[String], &mut Spanned<DeValue<'a>>),
) {
    visitor(path, value);
    let mut descend = |key: String, child| {
        path.push(key);
        visit(path, child, visitor);
        path.pop();
    };
    match value.get_mut() {
        DeValue::Table(table) => {
            (table.iter_mut()).for_each(|(key, child)| descend(key.to_string(), child))
        }
        DeValue::Array(items) => {
            (items.iter_mut().enumerate()).for_each(|(at, child)| descend(at.to_string(), child))
        }
        _ => {}
    }
}

/// Word processors and web pages put in characters that look like TOML's own.
fn lookalike_hint(text: &str, at: usize) -> Option<String> {
    let start = text.get(..at)?.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    let mut syntax = line.chars().take_while(|c| !matches!(c, '"' | '\'' | '#'));
    let (found, wanted) = syntax.find_map(|c| match c {
        '\u{a0}' => Some(("a no-break space", "space")),
        '“' | '”' | '„' | '‘' | '’' => Some(("curly quotes", "\"")),
        _ => None,
    })?;
    Some(format!(
        "; the line has {found} in place of a plain {wanted}"
    ))
}

fn is_keyword(path: &[String]) -> bool {
    let key = path.iter().rfind(|key| key.parse::<usize>().is_err());
    key.is_some_and(|key| KEYWORD_KEYS.contains(&key.as_str()))
}

fn lower_keys(table: &mut DeTable, lines: &Lines) -> Result<(), String> {
    for (key, value) in std::mem::take(table) {
        let (span, lower) = (key.span(), key.get_ref().to_lowercase());
        if table.contains_key(lower.as_str()) {
            let cause = format!("`{lower}` is there twice, in different letter case");
            return Err(lines.locate(span, cause));
        }
        table.insert(Spanned::new(span, lower.into()), value);
    }
    Ok(())
}
