//! The names that a translation unit declares outside functions.
//!
//! This is no C parser. It knows a name by what follows it, which is enough once macros are gone.

use super::tokens::Tokens;

/// Each is followed by brackets that declare nothing.
const DECORATIONS: [&str; 4] = ["__attribute__", "__asm__", "__asm", "throw"];
const TAG_KEYWORDS: [&str; 4] = ["struct", "union", "enum", "class"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With the index of its body's opening brace, if it has one.
    Function(Option<usize>),
    Variable,
    ExternVariable,
    Type,
    Enumerator,
    /// The name of a structure, union or enumeration that has a body.
    Tag,
}

pub struct Declaration {
    /// The index of the name's token.
    pub name: usize,
    pub kind: Kind,
    pub is_static: bool,
}

struct Scanner<'a> {
    tokens: &'a Tokens,
    /// The storage class of the declaration in progress.
    storage: &'a str,
    found: Vec<Declaration>,
}

pub fn scan(tokens: &Tokens) -> Vec<Declaration> {
    let mut scanner = Scanner {
        tokens,
        storage: "",
        found: Vec::new(),
    };
    let mut index = 0;
    while index < tokens.list.len() {
        index = scanner.step(index);
    }
    scanner.found
}

impl Scanner<'_> {
    fn note(&mut self, name: usize, kind: Kind) {
        let kind = match (self.storage, kind) {
            ("typedef", Kind::Variable | Kind::Function(_)) => Kind::Type,
            ("extern", Kind::Variable) => Kind::ExternVariable,
            _ => kind,
        };
        // A class's member is not a name of the file's.
        if self.tokens.is_name(name) && self.tokens.before(name, 1) != "::" {
            self.found.push(Declaration {
                name,
                kind,
                is_static: self.storage == "static",
            });
        }
    }

    /// Deals with the token at `index`, and returns the next one to look at.
    fn step(&mut self, index: usize) -> usize {
        let tokens = self.tokens;
        match (tokens.at(index), tokens.at(index + 1)) {
            ("extern", "\"C\"") if tokens.at(index + 2) == "{" => return index + 3,
            (storage @ ("static" | "extern" | "typedef"), _) => self.storage = storage,
            (";", _) => self.storage = "",
            ("=", _) => return tokens.find(index, &[",", ";"]).unwrap_or(usize::MAX),
            ("(", "*") if tokens.at(index + 3) != "(" => self.note(index + 2, Kind::Variable),
            ("{", _) => self.type_body(index),
            (word, "(") if DECORATIONS.contains(&word) => return tokens.end(index + 1) + 1,
            (_, "(") if tokens.is_name(index) && tokens.at(index + 2) != "*" => {
                return self.function(index);
            }
            (_, "=" | "," | ";" | "[") if !TAG_KEYWORDS.contains(&tokens.before(index, 1)) => {
                self.note(index, Kind::Variable)
            }
            _ => {}
        }
        tokens.end(index) + 1
    }

    fn type_body(&mut self, brace: usize) {
        let tokens = self.tokens;
        if TAG_KEYWORDS.contains(&tokens.before(brace, 2)) {
            self.note(brace - 1, Kind::Tag);
        }
        if tokens.before(brace, 1) == "enum" || tokens.before(brace, 2) == "enum" {
            for index in tokens.inside(brace) {
                if matches!(tokens.before(index, 1), "{" | ",") {
                    self.note(index, Kind::Enumerator);
                }
            }
        }
    }

    fn function(&mut self, name: usize) -> usize {
        let tokens = self.tokens;
        let mut next = tokens.end(name + 1) + 1;
        while DECORATIONS.contains(&tokens.at(next)) {
            next = tokens.end(next + 1) + 1;
        }
        if matches!(tokens.at(next), ";" | "," | "=") {
            self.note(name, Kind::Function(None));
            return next;
        }
        // K&R parameter declarations, or a constructor's initialisers, may come before the body.
        let body = tokens.find(next, &["{"]);
        self.note(name, Kind::Function(body));
        self.storage = "";
        body.map_or(usize::MAX, |body| tokens.end(body) + 1)
    }
}
