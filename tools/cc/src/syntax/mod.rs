//! Reads tokens as C or C++.

use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Dialect, Language};
use crate::token::Tokens;
use crate::tree::Unit;

pub fn translate(_: &Tokens, _: Dialect, _: Language, _: &mut Vec<Diagnostic>) -> Result<Unit> {
    Err(Position::default().error("C cannot be read yet"))
}
