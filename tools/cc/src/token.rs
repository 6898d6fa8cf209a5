//! What the preprocessor hands to the parser.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::diagnostic::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An identifier or a keyword. It may hold `$`.
    Word,
    /// Anything that starts as a number does: `1.5e+3f`, `0xA000u`, assembly's `0A000h`.
    Number,
    /// With its quotes and escapes as written. A wide one's `L` is dropped.
    Character,
    /// With its quotes and escapes as written. Neighbours are not joined.
    String,
    /// The longest operator that fits. `::`, `.*` and `->*` are operators only in C++.
    Punctuator,
    /// A character that C has no use for, such as `@` or a quote that is never closed.
    Stray,
    /// The last token of every unit.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: Kind,
    /// Each `char` is one byte of the source, so `char as u8` gives code page 437 back.
    pub text: &'static str,
    pub at: Position,
    pub follows_space: bool,
    /// Whether a line of source ended before it, as ends a statement of inline assembly.
    pub starts_line: bool,
    /// The most that a member of a structure is aligned to here, by the options and pragmas so far.
    pub packing: u8,
}

/// A `#pragma` that is the parser's business: `aux`, `startup` or `exit`.
#[derive(Clone, Debug)]
pub(crate) struct Pragma {
    /// From the word after `pragma`, with macros expanded.
    pub tokens: Vec<Token>,
}

/// A preprocessed source file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tokens {
    pub tokens: Vec<Token>,
    pub pragmas: Vec<Pragma>,
}

/// A copy of `text` that lasts as long as the process, so that tokens and positions can be `Copy`.
pub fn intern(text: &str) -> &'static str {
    static KNOWN: LazyLock<Mutex<HashSet<&str>>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(text).copied().unwrap_or_else(|| {
        let text: &str = Box::leak(text.into());
        known.insert(text);
        text
    })
}

/// What follows a byte order mark. Text that it marks as UTF-16 becomes UTF-8.
pub(crate) fn without_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (unit, text): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xFF, 0xFE, text @ ..] => (u16::from_le_bytes, text),
        [0xFE, 0xFF, text @ ..] => (u16::from_be_bytes, text),
        [0xEF, 0xBB, 0xBF, text @ ..] | text => return text.into(),
    };
    let units = Vec::from_iter(text.as_chunks().0.iter().copied().map(unit));
    String::from_utf16_lossy(&units).into_bytes().into()
}

/// A source file's text with a `char` for each byte, LF line ends, and no BOM or Ctrl-Z.
pub fn decode(bytes: &[u8]) -> String {
    const CONTROL_Z: u8 = 0x1A;
    let bytes = without_mark(bytes);
    let kept = bytes.iter().take_while(|&&byte| byte != CONTROL_Z);
    let text = String::from_iter(kept.map(|&byte| char::from(byte)));
    // A lone CR ends a line only where nothing else does; elsewhere it is left from copying.
    text.replace('\r', if text.contains('\n') { "" } else { "\n" })
}
