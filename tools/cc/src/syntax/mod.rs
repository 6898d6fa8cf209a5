//! The grammar of C and of Borland C++ 3.1, read in one pass by recursive descent.
//!
//! The parser keeps no tree of its own: it hands each construct to the `Checker`. Inline
//! functions and templates stay as tokens until the end of the file shows that they are used.

mod assembly;
mod cursor;
mod declaration;
mod declarator;
mod expression;
mod function;
mod gnu;
mod initializer;
mod literal;
mod modifier;
mod name;
mod primary;
mod record;
mod specifier;
mod statement;
mod template;

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Dialect, Language};
use crate::semantics::{Checker, Entity, ScopeId};
use crate::token::{Kind, Pragma, Token, Tokens};
use crate::tree::{Hook, SymbolId, Unit};

/// The turn of a function whose `#pragma startup` or `exit` gives none.
const USUAL_PRIORITY: u8 = 100;

struct Parser<'a> {
    /// They end with [`Kind::End`].
    tokens: &'a [Token],
    next: usize,
    /// How many constructs are open.
    depth: u32,
    checker: Checker,
    /// Whether this is inside `extern "C"`.
    has_c_linkage: bool,
    /// Whether a `>` ends a template's arguments.
    is_in_angles: bool,
    jumps: statement::Targets,
    waiting: HashMap<SymbolId, function::Waiting>,
    late_defaults: Vec<function::LateDefault>,
    templates: template::Templates,
}

/// Turns a preprocessed source file into its tree.
pub fn translate(
    source: &Tokens,
    dialect: Dialect,
    language: Language,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Unit> {
    if source
        .tokens
        .last()
        .is_none_or(|last| last.kind != Kind::End)
    {
        return Ok(Unit::default());
    }
    let mut parser = Parser::new(&source.tokens, dialect, language);
    let outcome = parser.file(&source.pragmas);
    warnings.append(&mut parser.checker.warnings);
    outcome?;
    parser.checker.finish()
}

/// The value of the `sizeof` that `rest` starts with, given the start of a file, and how many tokens it has.
pub fn size_after(
    start: &[Token],
    rest: &[Token],
    dialect: Dialect,
    language: Language,
) -> Result<(i64, usize)> {
    let end = [Token {
        kind: Kind::End,
        text: "",
        ..rest[0]
    }];
    let tokens = [start, &end, rest, &end].concat();
    let mut parser = Parser::new(&tokens, dialect, language);
    // The start may end in the middle of anything. Its mistakes are reported when the whole is read.
    while parser.peek().kind != Kind::End && parser.external_declaration().is_ok() {}
    (parser.next, parser.depth) = (start.len() + 1, 0);
    let size = parser.unary()?;
    Ok((
        parser.checker.constant_int(size, "a size")?,
        parser.next - start.len() - 1,
    ))
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token], dialect: Dialect, language: Language) -> Self {
        Self {
            tokens,
            next: 0,
            depth: 0,
            checker: Checker::new(dialect, language),
            has_c_linkage: false,
            is_in_angles: false,
            jumps: statement::Targets::default(),
            waiting: HashMap::new(),
            late_defaults: Vec::new(),
            templates: template::Templates::default(),
        }
    }

    fn file(&mut self, pragmas: &[Pragma]) -> Result<()> {
        while self.peek().kind != Kind::End {
            self.external_declaration()?;
        }
        self.checker.scope = ScopeId::FILE;
        for pragma in pragmas.iter().filter(|pragma| !pragma.is_aux()) {
            self.hook(&pragma.tokens)?;
        }
        self.checker.define_static_objects()?;
        self.define_used_functions()?;
        // The last of them for a name is the one that counts.
        let mut done = HashSet::new();
        for pragma in pragmas.iter().rev().filter(|pragma| pragma.is_aux()) {
            self.auxiliary(&pragma.tokens, &mut done)?;
        }
        self.define_used_functions()
    }

    /// `#pragma startup` or `exit`, with a function and perhaps its priority.
    fn hook(&mut self, tokens: &[Token]) -> Result<()> {
        let [word, name, rest @ ..] = tokens else {
            return Ok(());
        };
        self.checker.at = word.at;
        let function = match self.checker.find(name.text) {
            Some(Entity::Functions(functions)) if !functions.is_empty() => {
                self.checker.symbol_of(functions[0])
            }
            _ => return self.error(format!("`{}` is not a function", name.text)),
        };
        self.checker.mark_used(function);
        let priority = rest
            .first()
            .and_then(|number| number.text.parse().ok())
            .unwrap_or(USUAL_PRIORITY);
        let unit = &mut self.checker.unit;
        let hooks = if word.text == "startup" {
            &mut unit.startup
        } else {
            &mut unit.exit
        };
        hooks.push(Hook { function, priority });
        Ok(())
    }
}

impl Pragma {
    fn is_aux(&self) -> bool {
        self.tokens.first().is_some_and(|word| word.text == "aux")
    }
}
