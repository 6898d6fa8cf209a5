//! The assembler proper, for MASM 5 and 6, TASM and the compilers' inline dialects.
//!
//! It reads the source again and again until no symbol changes. A forward reference sees the pass
//! before, so an error counts only if the last pass still has it.

mod blocks;
mod branches;
mod calls;
mod conditionals;
mod control;
mod data;
mod directives;
mod equates;
mod expression;
mod instruction;
mod linkage;
mod macros;
mod procedures;
mod segments;
mod statement;
mod structures;
mod symbols;
mod text;
mod value;

use std::collections::HashMap;
use std::rc::Rc;

pub use blocks::{Blocks, assemble_blocks};
pub use text::{first_word, operands, tokens};

use super::object::{Base, External, Object, Section};
use super::{Block, Line};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Dialect, Model};
use crate::files::{File, Files};
use procedures::{Language, Procedure};
use symbols::{Symbol, Symbols};
use value::{Type, Value};

const MOST_PASSES: u32 = 40;
/// Of includes, macros and repeats within one another.
const DEEPEST_NESTING: u32 = 100;
/// The characters that one pass may read, counting each time a macro repeats them.
const MOST_WORK: usize = 16 << 20;

/// The statement being assembled supplies an error's position.
type Outcome<T = ()> = std::result::Result<T, String>;

/// What one pass hands to the next. Sections and externals keep their numbers.
#[derive(Default)]
struct Lasting {
    sections: Vec<Section>,
    groups: Vec<String>,
    externals: Vec<External>,
    jumps: Vec<branches::Jump>,
    included: HashMap<(&'static str, String), Rc<[Line]>>,
}

#[derive(Default)]
struct Assembler<'a> {
    dialect: Dialect,
    files: Option<&'a dyn Files>,
    lasting: Lasting,
    symbols: Symbols,
    at: Position,
    first_error: Option<Diagnostic>,
    /// Whether a limit was passed, which ends the assembly at once.
    is_exhausted: bool,
    has_ended: bool,
    depth: u32,
    work: usize,

    model: Model,
    /// Whether `.MODEL` gave it, so that procedures are far by default if its code is.
    has_model: bool,
    language: Option<Language>,
    is_ideal: bool,
    radix: u32,
    /// 0 for the 8086, 3 for the 386.
    processor: u8,
    /// Set by OPTION PROLOGUE:NONE and EPILOGUE:NONE.
    omits_prologue: bool,
    omits_epilogue: bool,

    /// The innermost is last.
    open_sections: Vec<usize>,
    open_structures: Vec<structures::Open>,
    open_procedures: Vec<Procedure>,
    open_controls: Vec<control::Open>,
    /// What ASSUME says is in each segment register, and what each general one points at.
    assumed: [Option<Base>; 6],
    pointees: [Option<Type>; 8],
    exports: Vec<linkage::Export>,
    signatures: HashMap<String, procedures::Signature>,

    anonymous_labels: u32,
    made_names: u32,
    jumps_seen: usize,

    /// The inline statement being assembled, and the C names that it uses.
    block: Option<&'a Block>,
    c_names: HashMap<String, Value>,
}

impl<'a> Assembler<'a> {
    /// Runs passes until one agrees with the last, and gives what that one made.
    fn settle<T>(
        dialect: Dialect,
        files: Option<&'a dyn Files>,
        mut pass: impl FnMut(&mut Self) -> T,
    ) -> Result<(Object, T)> {
        let mut last = Self::default();
        last.lasting.groups.push("DGROUP".into());
        for _ in 0..MOST_PASSES {
            let mut assembler = Self {
                dialect,
                files,
                lasting: last.lasting,
                symbols: last.symbols.into_next_pass(),
                model: dialect.model,
                radix: 10,
                processor: if dialect.is_flat() { 3 } else { 0 },
                ..Self::default()
            };
            assembler.empty_sections();
            let made = pass(&mut assembler);
            assembler.attempt(Self::check_all_closed);
            if assembler.is_exhausted || assembler.symbols.are_settled() {
                let publics = assembler.publics();
                let Lasting {
                    sections,
                    groups,
                    externals,
                    ..
                } = assembler.lasting;
                let object = Object {
                    dialect,
                    sections,
                    groups,
                    externals,
                    publics,
                };
                return assembler.first_error.map_or(Ok((object, made)), Err);
            }
            last = assembler;
        }
        let unsettled = Position { line: 0, ..last.at }
            .error("the sizes and addresses here depend on one another and never settle");
        Err(last.first_error.unwrap_or(unsettled))
    }

    /// Does something, and notes its error.
    fn attempt<T: Default>(&mut self, action: impl FnOnce(&mut Self) -> Outcome<T>) -> T {
        action(self).unwrap_or_else(|message| {
            self.first_error.get_or_insert(self.at.error(message));
            T::default()
        })
    }

    fn exhaust<T>(&mut self, message: &str) -> Outcome<T> {
        if !std::mem::replace(&mut self.is_exhausted, true) {
            self.first_error = Some(self.at.error(message));
        }
        Err(message.into())
    }

    fn charge(&mut self, characters: usize) -> Outcome {
        /// What even an empty line costs.
        const OVERHEAD: usize = 16;
        self.work += characters + OVERHEAD;
        if self.work > MOST_WORK {
            return self.exhaust("macros and repeats make more than 16 MiB of source here");
        }
        Ok(())
    }

    fn nested<T>(&mut self, action: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == DEEPEST_NESTING {
            return self.exhaust("macros or includes are nested more than 100 deep here");
        }
        self.depth += 1;
        let outcome = action(self);
        self.depth -= 1;
        outcome
    }

    /// A name that no source can have used.
    fn make_name(&mut self) -> String {
        self.made_names += 1;
        format!("??{:04X}", self.made_names)
    }

    fn check_all_closed(&mut self) -> Outcome {
        if let Some(open) = self.open_structures.last() {
            self.at = open.section.at;
            return Err("this structure has no ENDS".into());
        }
        if let Some(open) = self.open_controls.last() {
            self.at = open.at;
            return Err("this block is never closed".into());
        }
        while !self.open_procedures.is_empty() {
            self.end_procedure()?;
        }
        Ok(())
    }
}

impl Object {
    /// Assembles a file. `defines` are names and their text, as after `/D`.
    pub fn assemble(
        file: &File,
        files: &dyn Files,
        dialect: Dialect,
        defines: &[(String, String)],
    ) -> Result<Self> {
        let lines = text::lines(file);
        let pass = |assembler: &mut Assembler| {
            assembler.at.file = file.name;
            assembler.predefine();
            for (name, text) in defines {
                // As a number it leaves alone an argument or a label of that name.
                let number = if text.is_empty() {
                    Some(1)
                } else {
                    let value = assembler.evaluate(text).ok().filter(|it| !it.is_type);
                    value.and_then(|it| it.constant().ok())
                };
                let symbol = number.map_or_else(
                    || Symbol::Text(text.as_str().into()),
                    |number| Symbol::Value(Value::number(number)),
                );
                assembler.symbols.assign(name, symbol);
            }
            assembler.run(&lines);
        };
        Ok(Assembler::settle(dialect, Some(files), pass)?.0)
    }
}

/// The model that a file asks for, if it names just one or has only near code in C's segment.
pub fn declared_model(file: &File) -> Option<Model> {
    let lines = text::lines(file);
    let mut models = lines.iter().filter_map(|line| {
        let (word, rest) = first_word(&line.text);
        word.trim_start_matches('.')
            .eq_ignore_ascii_case("model")
            .then(|| tokens(rest).find_map(|word| Model::named(word.text)))
    });
    let Some(first) = models.next() else {
        let has_word = |word| {
            lines
                .iter()
                .any(|line| tokens(&line.text).any(|token| token.is(word)))
        };
        let has_only_near_code =
            has_word("_text") && has_word("near") && !has_word("far") && !has_word("use32");
        return has_only_near_code.then_some(Model::Small);
    };
    first.filter(|&first| models.all(|other| other == Some(first)))
}
