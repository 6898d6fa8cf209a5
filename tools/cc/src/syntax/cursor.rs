//! Moving through the tokens.

use super::Parser;
use crate::diagnostic::Result;
use crate::token::{Kind, Token};

/// How deep constructs may nest. Each operator of a chain counts, as each deepens the tree.
const DEEPEST: u32 = 2000;

impl Parser<'_> {
    pub(super) fn token(&self, index: usize) -> Token {
        self.tokens[index.min(self.tokens.len() - 1)]
    }

    pub(super) fn peek(&self) -> Token {
        self.token(self.next)
    }

    /// The text of the token so many after the next one.
    pub(super) fn ahead(&self, count: usize) -> &'static str {
        self.token(self.next + count).text
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.peek().text == text
    }

    /// Whether the next token is a word that only C++ reserves.
    pub(super) fn is_cpp_word(&self, text: &str) -> bool {
        self.checker.is_cpp && self.is(text)
    }

    pub(super) fn advance(&mut self) -> Token {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        self.checker.at = token.at;
        token
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text);
        if is_there {
            self.advance();
        }
        is_there
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        // What is missing belongs after the token before.
        let at = self.token(self.next.saturating_sub(1)).at;
        Err(at.error(format!("expected `{text}` before {}", self.described())))
    }

    pub(super) fn identifier(&mut self) -> Result<&'static str> {
        if self.is_identifier(self.peek()) {
            Ok(self.advance().text)
        } else {
            self.expected("a name")
        }
    }

    pub(super) fn expected<T>(&self, what: &str) -> Result<T> {
        Err(self
            .peek()
            .at
            .error(format!("expected {what} before {}", self.described())))
    }

    fn described(&self) -> String {
        match self.peek() {
            Token {
                kind: Kind::End, ..
            } => "the end of the file".into(),
            Token {
                kind: Kind::String, ..
            } => "a string".into(),
            Token {
                kind: Kind::Stray,
                text,
                ..
            } if text.starts_with(['"', '\'']) => "a quote that is not closed".into(),
            Token { text, .. } => format!("`{}`", text.escape_debug()),
        }
    }

    pub(super) fn error<T>(&self, message: impl Into<String>) -> Result<T> {
        self.checker.error(message)
    }

    /// Counts one more level of nesting, until the enclosing [`Self::nested`] ends.
    pub(super) fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        match self.depth > DEEPEST {
            true => self.error(format!("this nests more than {DEEPEST} deep")),
            false => Ok(()),
        }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen()?;
        let result = read(self);
        self.depth = depth;
        result
    }

    /// Reads what is between two brackets.
    pub(super) fn between<T>(
        &mut self,
        open: &str,
        close: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        let was_in_angles = std::mem::replace(&mut self.is_in_angles, open == "<");
        let result = self.nested(read)?;
        self.is_in_angles = was_in_angles;
        self.expect(close)?;
        Ok(result)
    }

    /// The index of the token that closes the bracket at `open`, or of the end.
    pub(super) fn closing(&self, open: usize) -> usize {
        let opener = self.token(open).text;
        let closer = match opener {
            "(" => ")",
            "[" => "]",
            "<" => ">",
            _ => "}",
        };
        let mut depth = 0;
        let closes = |token: &Token| {
            depth += i32::from(token.text == opener) - i32::from(token.text == closer);
            depth <= 0
        };
        let rest = self.tokens.get(open..).unwrap_or_default();
        rest.iter()
            .position(closes)
            .map_or(self.tokens.len() - 1, |distance| open + distance)
    }

    /// Passes over the next bracket and all up to its partner.
    pub(super) fn skip_brackets(&mut self) -> Result<()> {
        let open = self.peek();
        self.next = self.closing(self.next);
        match self.advance().kind {
            Kind::End => Err(open
                .at
                .error(format!("this `{}` is never closed", open.text))),
            _ => Ok(()),
        }
    }
}
