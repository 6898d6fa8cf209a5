//! Functions that one compiler's headers declared, and that another's programs defined for themselves.
//!
//! C calls a function without declaring it, so the library's declaration must not stand in the way.

use std::collections::HashSet;

use crate::token::{Kind, Token, intern};

/// A call of each means the same with no declaration, or no DOS compiler had it.
const OPTIONAL: &str = "delay sleep usleep sound nosound random randomize enable disable keep \
    peek peekb poke pokeb inport inportb outport outportb bioskey getkey getdisk setdisk \
    clrscr clreol delline insline gotoxy wherex wherey window gettext puttext movetext getpass \
    textmode textattr textcolor textbackground highvideo lowvideo normvideo \
    gettime settime getdate setdate getvect setvect intr set_rate round trunc rint log2 poly";

#[derive(Default)]
pub struct OwnNames(HashSet<&'static str>);

impl OwnNames {
    /// Notes those that a source defines.
    pub fn add(&mut self, tokens: &[Token]) {
        let (mut depth, mut name) = (0, "");
        for [before, token, after] in tokens.array_windows() {
            match token.text {
                "(" if depth == 0 => (depth, name) = (1, before.text),
                "(" | "{" => depth += 1,
                ")" | "}" => depth -= 1,
                _ => {}
            }
            // A body follows, or K&R's parameters.
            let goes_on = after.text == "{" || after.kind == Kind::Word;
            if token.text == ")" && depth == 0 && goes_on && !token.at.is_in_library() {
                self.0.extend(OPTIONAL.split(' ').find(|&it| it == name));
            }
        }
    }

    /// Gives the library's functions of these names other ones.
    pub fn hide_in_headers(&self, tokens: &mut [Token]) {
        for token in tokens {
            if token.at.is_in_library() && self.0.contains(token.text) {
                token.text = intern(&format!("__library_{}", token.text));
            }
        }
    }
}
