//! Where a function keeps its locals.

use std::collections::HashMap;

use super::names::Names;
use crate::dialect::{Compiler, Dialect};
use crate::tree::{Function, Local, LocalId, Statement, StatementKind};
use crate::types::{Convention, Kind, Reach, Scalar, Signature, Type};
use crate::walk::{Node, walk};

/// The slot that holds the frame's DOS address.
pub const FRAME_SLOT: &str = "dos_t[0]";

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// A variable of the generated C, under its own name.
    Native,
    /// A slot of `dos_t`. If it has a name, that is a host's pointer to what this one points to.
    Slot(usize),
    /// The DOS stack. If it has a name, that is a host's pointer to it.
    Stack,
}

pub struct Variable<'a> {
    pub local: &'a Local,
    pub home: Home,
    /// Empty for a slot or a place on the stack that the debugger need not see.
    pub name: String,
    /// From BP.
    pub offset: i64,
    /// Whether its block declares it, because another has its name. Otherwise the function does.
    pub is_in_block: bool,
}

pub struct Frame<'a> {
    pub variables: Vec<Variable<'a>>,
    /// The bytes below BP.
    pub size: i64,
    pub slots: usize,
}

/// The registers that an `interrupt` function pushes, in turn. The last is its first parameter.
pub fn interrupt_registers(dialect: Dialect) -> &'static [&'static str] {
    match dialect.compiler {
        Compiler::Borland | Compiler::Djgpp => &["a", "b", "c", "d", "es", "ds", "si", "di", "bp"],
        Compiler::Microsoft => &["a", "c", "d", "b", "sp", "bp", "si", "di", "ds", "es"],
        Compiler::Watcom => &[
            "a", "c", "d", "b", "sp", "bp", "si", "di", "ds", "es", "fs", "gs",
        ],
    }
}

pub fn return_bytes(reach: Reach) -> u32 {
    if reach == Reach::Near { 2 } else { 4 }
}

/// What a pointer or a reference to data leads to, and how.
pub fn target(ty: &Type) -> Option<(&Type, Reach)> {
    match (&ty.kind, ty.scalar()?) {
        (Kind::Pointer(to, _) | Kind::Reference(to, _), Scalar::Pointer(reach))
            if to.signature().is_none() =>
        {
            Some((to, reach))
        }
        _ => None,
    }
}

/// Whether the generated function takes this as a parameter, so that a backtrace shows it.
pub fn is_native_parameter(local: &Local, signature: &Signature) -> bool {
    let is_plain = !local.in_memory && signature.convention != Convention::Interrupt;
    local.argument_offset.is_some() && is_plain && !local.name.is_empty()
}

impl<'a> Frame<'a> {
    /// `names` holds those that the function's code needs to see.
    pub fn new(
        function: &'a Function,
        signature: &Signature,
        dialect: Dialect,
        mut names: Names,
    ) -> Self {
        let is_interrupt = signature.convention == Convention::Interrupt;
        let first_argument = match is_interrupt {
            true => 0,
            false => dialect.word_size() + return_bytes(signature.reach),
        };
        let mut slots = 1;
        let mut uses = HashMap::new();
        let variables = function.locals.iter().map(|local| {
            *uses.entry(local.name.as_str()).or_insert(0) += 1;
            let is_unnamed = local.name.is_empty();
            let is_parameter = local.argument_offset.is_some();
            let home = if local.in_memory || is_parameter && (is_interrupt || is_unnamed) {
                Home::Stack
            } else if target(&local.ty).is_some() || is_unnamed && !local.ty.is_float() {
                slots += 1;
                Home::Slot(slots - 1)
            } else {
                Home::Native
            };
            Variable {
                local,
                home,
                name: String::new(),
                offset: i64::from(first_argument) + i64::from(local.argument_offset.unwrap_or(0)),
                is_in_block: false,
            }
        });
        let variables = variables.collect();
        let mut frame = Self {
            variables,
            size: 0,
            slots,
        };
        walk(&function.body, &mut |node| {
            if let Node::Statement(Statement {
                kind: StatementKind::Block(ids, _),
                ..
            }) = node
            {
                for id in ids
                    .iter()
                    .filter(|id| function.locals[id.0].argument_offset.is_none())
                {
                    frame.variables[id.0].is_in_block =
                        uses[function.locals[id.0].name.as_str()] > 1;
                }
            }
        });
        for variable in frame.variables.iter_mut().filter(|it| !it.is_in_block) {
            variable.claim_name(&mut names);
        }
        let mut placed = vec![false; function.locals.len()];
        frame.place_blocks(&function.body, 0, dialect, &mut names, &mut placed);
        for id in (0..placed.len()).filter(|&id| !placed[id]) {
            frame.place(LocalId(id), frame.size, dialect);
            if frame.variables[id].is_in_block {
                frame.variables[id].is_in_block = false;
                frame.variables[id].claim_name(&mut names);
            }
        }
        frame.size = round_up(frame.size, dialect.word_size());
        frame
    }

    /// As Borland did: downwards in the order of declaration, with blocks side by side overlapping.
    fn place_blocks(
        &mut self,
        statements: &[Statement],
        depth: i64,
        dialect: Dialect,
        names: &mut Names,
        placed: &mut [bool],
    ) {
        for statement in statements {
            match &statement.kind {
                StatementKind::Block(ids, body) => {
                    let mut depth = depth;
                    for &id in ids {
                        depth = self.place(id, depth, dialect);
                        placed[id.0] = true;
                        if self.variables[id.0].is_in_block {
                            self.variables[id.0].claim_name(names);
                        }
                    }
                    self.place_blocks(body, depth, dialect, names, placed);
                    for variable in ids.iter().map(|id| &self.variables[id.0]) {
                        if variable.is_in_block {
                            names.release(&variable.name);
                        }
                    }
                }
                StatementKind::If(_, yes, no) => {
                    self.place_blocks(yes, depth, dialect, names, placed);
                    self.place_blocks(no, depth, dialect, names, placed);
                }
                StatementKind::Loop { body, .. } => {
                    self.place_blocks(body, depth, dialect, names, placed)
                }
                _ => {}
            }
        }
    }

    /// A native variable keeps its room too, so that an overrun array reaches what it did.
    fn place(&mut self, id: LocalId, depth: i64, dialect: Dialect) -> i64 {
        let variable = &mut self.variables[id.0];
        let local = variable.local;
        if local.argument_offset.is_some() || local.name.is_empty() && !local.in_memory {
            return depth;
        }
        let size = local.ty.size();
        let depth = round_up(
            depth + i64::from(size),
            size.clamp(1, dialect.word_size()).next_power_of_two(),
        );
        variable.offset = -depth;
        self.size = self.size.max(depth);
        depth
    }
}

impl Variable<'_> {
    fn claim_name(&mut self, names: &mut Names) {
        self.name = match (self.local.name.as_str(), self.home) {
            ("", Home::Native) => names.claim("temporary"),
            ("", _) => String::new(),
            (name, _) => names.claim(name),
        };
    }
}

fn round_up(bytes: i64, unit: u32) -> i64 {
    (bytes as u64).next_multiple_of(unit.into()) as i64
}
