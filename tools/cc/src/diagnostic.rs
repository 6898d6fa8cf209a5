//! Places in the source, and what is wrong at them.

use std::fmt;

/// A line of a source file. What a macro makes is at the line that used the macro.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The path as the user would spell it. A library header's is `<name.h>`.
    pub file: &'static str,
    /// Counts from 1, and is 0 for the file as a whole.
    pub line: u32,
}

impl Position {
    /// Whether this is in one of the library's own headers.
    pub(crate) fn is_in_library(self) -> bool {
        self.file.starts_with('<')
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            at: self,
            severity: Severity::Error,
            message: message.into(),
        }
    }

    pub(crate) fn warning(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            ..self.error(message)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// Prints as compilers' messages do, so that editors can follow it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// The default position is the program as a whole.
    pub at: Position,
    pub severity: Severity,
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.at.file.is_empty() {
            write!(f, "{}: ", self.at)?;
        }
        match self.severity {
            Severity::Error => write!(f, "error: {}", self.message),
            Severity::Warning => write!(f, "warning: {}", self.message),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => f.write_str(self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// A file's first error ends its translation.
pub type Result<T> = std::result::Result<T, Diagnostic>;
