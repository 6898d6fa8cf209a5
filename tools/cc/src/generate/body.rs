//! The state of a function's translation, and its statements.

use std::collections::HashSet;

use super::code::Code;
use super::cycles;
use super::debug::DebugTypes;
use super::frame::Frame;
use super::symbols::Symbols;
use super::value::{Nature, Value, integer_of, type_name};
use crate::assembly::{Address, Block};
use crate::diagnostic::{Position, Result};
use crate::dialect::Dialect;
use crate::tree::{Expr, LabelId, Statement, StatementKind};
use crate::types::Type;

/// Where `return` goes.
pub const EXIT_LABEL: &str = "dos_exit";

pub fn label(id: LabelId) -> String {
    format!("dos_label{}", id.0)
}

/// How many of the arrays `dos_t` and `dos_r` hold something.
#[derive(Clone, Copy, Default)]
pub struct Slots {
    pub integers: usize,
    pub reals: usize,
}

pub struct Body<'a> {
    pub symbols: &'a Symbols<'a>,
    pub types: &'a mut DebugTypes,
    pub dialect: Dialect,
    pub unit: usize,
    /// The function's own.
    pub address: Address,
    pub frame: &'a Frame<'a>,
    pub is_main: bool,
    /// The C of each `asm` statement.
    pub assembly: Vec<(&'a Block, String)>,
    pub code: Code,
    pub at: Position,
    /// Those of the code so far that it has not charged for yet.
    pub cycles: u32,
    pub slots: Slots,
    pub most_slots: Slots,
    /// What each open `Update` has loaded.
    pub loaded: Vec<Value>,
    pub placed_labels: HashSet<LabelId>,
    /// How many calls of `setjmp` there are.
    pub landings: usize,
}

impl Body<'_> {
    pub fn emit(&mut self, text: impl Into<String>) {
        self.code.add(self.at, text.into());
    }

    pub fn spend(&mut self, cycles: u32) {
        self.cycles = self.cycles.saturating_add(cycles);
    }

    /// Charges for the code so far, as must be done before paths part or meet.
    pub fn charge(&mut self) {
        if self.cycles > 0 {
            let cycles = std::mem::take(&mut self.cycles);
            self.emit(format!("dos.budget -= {cycles};"));
        }
    }

    /// Charges for a turn of a loop, and lets the machine catch up if it is time.
    fn turn(&mut self) {
        let cycles = std::mem::take(&mut self.cycles) + cycles::JUMP;
        self.emit(format!("dos_spend({cycles});"));
    }

    /// Translates something into code of its own.
    pub fn apart<T>(
        &mut self,
        translate: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Code, T)> {
        let outer = std::mem::take(&mut self.code);
        let result = translate(self)?;
        Ok((std::mem::replace(&mut self.code, outer), result))
    }

    /// A slot that is free until the statement ends, and the value that it will hold.
    pub fn slot(&mut self, ty: &Type) -> (String, Value) {
        let (slots, most) = (&mut self.slots, &mut self.most_slots);
        let (array, used, most) = match ty.is_float() {
            true => ("dos_r", &mut slots.reals, &mut most.reals),
            false => ("dos_t", &mut slots.integers, &mut most.integers),
        };
        let slot = format!("{array}[{used}]");
        *used += 1;
        *most = (*used).max(*most);
        let value = match ty.is_float() {
            true => slot.clone(),
            false => format!("({}){slot}", type_name(integer_of(ty))),
        };
        (slot, Value::fixed(value))
    }

    /// Evaluates a value now, so that it can be used later and more than once.
    pub fn keep(&mut self, value: Value, ty: &Type) -> Value {
        if value.nature == Nature::Fixed {
            return value;
        }
        let (slot, kept) = self.slot(ty);
        self.emit(format!("{slot} = {value};"));
        kept
    }

    pub fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        let slots = self.slots;
        for statement in statements {
            self.at = statement.position;
            self.statement(&statement.kind)?;
            self.slots = slots;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &StatementKind) -> Result<()> {
        match statement {
            StatementKind::Evaluate(expr) => self.discard(expr)?,
            StatementKind::Block(locals, body) => {
                self.emit("{");
                for variable in locals.iter().map(|id| &self.frame.variables[id.0]) {
                    if variable.is_in_block {
                        self.declare(variable);
                    }
                }
                self.statements(body)?;
                self.emit("}");
            }
            StatementKind::If(test, yes, no) => {
                let test = self.test(test)?;
                self.emit(format!("if ({test}) {{"));
                self.statements(yes)?;
                self.charge();
                if !no.is_empty() {
                    self.emit("} else {");
                    self.statements(no)?;
                    self.charge();
                }
                self.emit("}");
            }
            StatementKind::Loop {
                test,
                tests_first,
                body,
            } => self.repeat(test.as_ref(), *tests_first, body)?,
            StatementKind::Switch {
                value,
                cases,
                default,
            } => {
                let int = integer_of(&value.ty);
                let value = self.value(value)?;
                self.spend(cycles::SWITCH);
                self.charge();
                self.emit(format!("switch ({value}) {{"));
                for &(case, target) in cases {
                    let case = Value::integer(case, int);
                    self.emit(format!("case {case}: goto {};", label(target)));
                }
                self.emit(format!("default: goto {}; }}", label(*default)));
            }
            StatementKind::Label(id) => {
                self.charge();
                self.placed_labels.insert(*id);
                self.emit(format!("{}:;", label(*id)));
            }
            StatementKind::Goto(id) => {
                if self.placed_labels.contains(id) || !self.assembly.is_empty() {
                    self.turn();
                } else {
                    self.spend(cycles::JUMP);
                    self.charge();
                }
                self.emit(format!("goto {};", label(*id)));
            }
            StatementKind::Return(value) => {
                match value {
                    Some(value) => self.give_result(value)?,
                    None => self.give_no_result(),
                }
                self.charge();
                self.emit(format!("goto {EXIT_LABEL};"));
            }
            StatementKind::Assembly(block) => {
                self.charge();
                let mut translated = self.assembly.iter_mut();
                let own = translated.find(|(other, _)| std::ptr::eq(*other, &**block));
                self.code.add_lines(
                    own.map(|(_, text)| std::mem::take(text))
                        .unwrap_or_default(),
                );
            }
        }
        Ok(())
    }

    /// A condition that a branch comes straight after.
    fn test(&mut self, test: &Expr) -> Result<Value> {
        let value = self.value(test)?;
        self.spend(cycles::BRANCH);
        self.charge();
        Ok(value)
    }

    fn repeat(&mut self, test: Option<&Expr>, tests_first: bool, body: &[Statement]) -> Result<()> {
        let at = self.at;
        self.charge();
        self.emit("for (;;) {");
        if !tests_first {
            self.statements(body)?;
        }
        if let Some(test) = test {
            self.at = if tests_first { at } else { test.position };
            let test = self.value(test)?;
            self.emit(format!("if (!{test}) break;"));
        }
        if tests_first {
            self.statements(body)?;
            // The last line of the body may not have run, and a debugger must not stop there.
            self.at = at;
        }
        self.turn();
        self.emit("}");
        Ok(())
    }
}
