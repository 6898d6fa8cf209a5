//! C text, each piece of which belongs to a line of the program's source.

use std::fmt::Write;

use crate::diagnostic::Position;

#[derive(Default)]
pub struct Code(Vec<(Option<Position>, String)>);

impl Code {
    pub fn add(&mut self, at: Position, text: String) {
        self.0.push((Some(at), text));
    }

    /// Adds text that has `#line` directives of its own.
    pub fn add_lines(&mut self, text: String) {
        self.0.push((None, text));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn write_to(&self, output: &mut String) {
        let mut current: Option<Position> = None;
        for (at, text) in &self.0 {
            match (*at, current) {
                (None, _) => output.push('\n'),
                (Some(at), Some(old)) if at == old => output.push(' '),
                (Some(at), Some(old))
                    if at.file == old.file && at.line == old.line.wrapping_add(1) =>
                {
                    output.push('\n');
                }
                (Some(at), old) => {
                    let _ = write!(output, "\n#line {}", at.line.clamp(1, i32::MAX as u32));
                    if old.is_none_or(|old| old.file != at.file) {
                        let _ = write!(output, " {}", literal(at.file.as_bytes()));
                    }
                    output.push('\n');
                }
            }
            output.push_str(text);
            current = *at;
        }
        output.push('\n');
    }
}

/// A C string literal of these bytes.
pub fn literal(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => text.push(byte.into()),
            _ => _ = write!(text, "\\{byte:03o}"),
        }
    }
    text + "\""
}
