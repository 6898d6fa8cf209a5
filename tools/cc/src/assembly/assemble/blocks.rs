//! Assembling the `asm` statements of a C function or file.

use std::ops::Range;

use super::symbols::Symbol;
use super::value::{Type, Value};
use super::{Assembler, Outcome, first_word};
use crate::assembly::object::Object;
use crate::assembly::x86::{BP, Indexing, NOP, Register};
use crate::assembly::{Block, Name, Reference};
use crate::diagnostic::Result;
use crate::dialect::Dialect;

/// Where things are in a function's code.
#[derive(Default)]
pub struct Blocks {
    pub ranges: Vec<Range<u32>>,
    /// The labels that assembly defines.
    pub own_labels: Vec<(u32, String)>,
    /// For each label of C's, a byte after the code that stands for it.
    pub c_labels: Vec<(u32, String)>,
}

impl Blocks {
    pub fn end(&self) -> u32 {
        self.ranges.last().map_or(0, |range| range.end)
    }
}

/// The statements follow one another without a gap, as `db 66h` needs.
pub fn assemble_blocks(
    blocks: &[&Block],
    c_labels: &[&str],
    dialect: Dialect,
) -> Result<(Object, Blocks)> {
    Assembler::settle(dialect, None, |assembler| {
        let mut made = Blocks::default();
        assembler.attempt(|assembler| assembler.start_segment("inline code", ""));
        let cursor = |assembler: &Assembler| assembler.lasting.sections[0].cursor;
        for block in blocks {
            let start = cursor(assembler);
            // C may run between two statements, so a label must be plainly inside its own.
            if block
                .lines
                .first()
                .is_some_and(|line| first_word(&line.text).1.starts_with(':'))
                && block.labels().next().is_some()
            {
                assembler.at = block.lines[0].at;
                assembler.attempt(|assembler| assembler.emit_code(&[NOP]));
            }
            assembler.run_block(block);
            for label in block.labels() {
                if let Some(Symbol::Value(value)) = assembler.symbols.defined(label) {
                    made.own_labels
                        .push((value.number as u32, label.to_owned()));
                }
            }
            if made
                .own_labels
                .last()
                .is_some_and(|&(offset, _)| offset == cursor(assembler))
            {
                assembler.attempt(|assembler| assembler.emit_code(&[NOP]));
            }
            made.ranges.push(start..cursor(assembler));
        }
        // The byte at the very end means the end of the last statement.
        assembler.attempt(|assembler| assembler.emit_code(&[NOP]));
        for &label in c_labels
            .iter()
            .filter(|&label| made.own_labels.iter().all(|(_, own)| own != label))
        {
            made.c_labels.push((cursor(assembler), label.to_owned()));
            assembler.attempt(|assembler| assembler.stand_for(label));
        }
        made
    })
}

impl Object {
    /// Assembles the `asm` statements outside any function, which Borland puts in the data segment.
    pub(crate) fn of_blocks(blocks: &[Block], dialect: Dialect) -> Result<Self> {
        let assembled = Assembler::settle(dialect, None, |assembler| {
            assembler.attempt(|assembler| assembler.generate(".data"));
            blocks.iter().for_each(|block| assembler.run_block(block));
        });
        Ok(assembled?.0)
    }
}

impl<'a> Assembler<'a> {
    fn run_block(&mut self, block: &'a Block) {
        self.block = Some(block);
        self.c_names = block
            .names
            .iter()
            .map(|(word, name)| (word.clone(), self.c_value(word, name)))
            .collect();
        self.run(&block.lines);
    }

    fn stand_for(&mut self, label: &str) -> Outcome {
        self.symbols
            .define(label, self.here()?.typed(Type::Near), false)?;
        self.emit_code(&[NOP])
    }

    fn c_value(&mut self, word: &str, name: &Name) -> Value {
        let mut place = |reference| Value {
            is_address: true,
            ..self.external(word, Some(reference))
        };
        match *name {
            Name::Variable(reference @ Reference::Global(_), ref shape) => {
                place(reference).shaped(shape)
            }
            Name::Variable(reference, ref shape) => {
                let place = place(reference).shaped(shape);
                Value {
                    indexing: Indexing {
                        base: Some(Register::general(BP, self.word_size())),
                        index: None,
                    },
                    ..place
                }
            }
            Name::Function { global, is_far } => {
                place(Reference::Global(global)).typed(Type::code(is_far))
            }
            Name::Enumerator(number) => Value::number(number),
            Name::Type(ref shape) => Value {
                is_type: true,
                ..Value::number(shape.size.into()).shaped(shape)
            },
        }
    }

    pub fn c_member(&self, name: &str) -> Option<Value> {
        let member = self.block?.members.get(name)?;
        Some(Value::number(member.offset.into()).shaped(&member.shape))
    }
}
