//! An instruction's operands as C.

use super::flow::Step;
use crate::assembly::image::Image;
use crate::assembly::x86::decode::{Field, Operand};
use crate::assembly::x86::{Bank, CS, Register};

const GENERAL: [&str; 8] = ["a", "c", "d", "b", "sp", "bp", "si", "di"];

/// Writes the C for one instruction. The address of an operand in memory is the variable `at`.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    pub step: &'a Step,
    pub image: &'a Image,
}

/// A general register's low or high byte, word or double word: part `l`, `h`, `x` or `e`.
pub fn register_part(number: u8, part: char) -> String {
    format!("dos.{}.{part}", GENERAL[usize::from(number & 7)])
}

pub fn general(number: u8, size: u32) -> String {
    match size {
        1 => register_part(number % 4, if number < 4 { 'l' } else { 'h' }),
        2 => register_part(number, 'x'),
        _ => register_part(number, 'e'),
    }
}

pub fn hex(value: i64, size: u32) -> String {
    format!(
        "{:#x}u",
        value as u32 & u32::MAX >> (32 - 8 * size.clamp(1, 4))
    )
}

impl Operands<'_> {
    pub fn get(self, index: usize) -> Option<Operand> {
        self.step.instruction.operands.get(index).copied()
    }

    pub fn size(self, index: usize) -> u32 {
        match self.get(index) {
            Some(Operand::Register(register)) => register.size(),
            Some(Operand::Memory { size, .. } | Operand::Immediate(_, size)) => size,
            _ => self.step.instruction.operand_size,
        }
    }

    pub fn register(self, register: Register) -> String {
        match register.bank {
            Bank::Segment if register.number == CS => hex(self.step.address.segment.into(), 2),
            Bank::Segment => format!("dos.{}", register.name()),
            Bank::Float => format!("DOS_ST({})", register.number),
            _ => general(register.number, register.size()),
        }
    }

    /// A number in the instruction, extended to `size`.
    pub fn field(self, field: Field, size: u32) -> String {
        if !self.step.is_variable(field, self.image) {
            return hex(field.value, size);
        }
        let (bits, address) = (8 * field.size, self.step.start() + field.offset);
        format!(
            "(dos_u{})(dos_i{bits})dos_read{bits}({address:#x})",
            8 * size
        )
    }

    fn memory(self) -> Option<Operand> {
        self.step
            .instruction
            .operands
            .iter()
            .copied()
            .find(|operand| matches!(operand, Operand::Memory { .. }))
    }

    /// The offset of the operand in memory, with something added.
    pub fn offset(self, extra: Option<&str>) -> String {
        let Some(Operand::Memory {
            indexing,
            displacement,
            ..
        }) = self.memory()
        else {
            return String::new();
        };
        let size = self.step.instruction.address_size;
        let mut terms = Vec::from_iter(indexing.base.map(|base| self.register(base)));
        terms.extend(indexing.index.map(|(index, scale)| {
            self.register(index)
                + &if scale > 1 {
                    format!(" * {scale}")
                } else {
                    String::new()
                }
        }));
        terms.extend((displacement.size > 0).then(|| self.field(displacement, size)));
        terms.extend(extra.map(str::to_owned));
        if terms.len() > 1 {
            format!("(dos_u{})({})", 8 * size, terms.join(" + "))
        } else {
            terms.concat()
        }
    }

    /// The value of the segment register that applies, given the one that needs no prefix.
    pub fn segment(self, usual: u8) -> String {
        self.register(Register::segment(
            self.step.instruction.segment.unwrap_or(usual),
        ))
    }

    pub fn address(self, extra: Option<&str>) -> Option<String> {
        let Some(Operand::Memory {
            indexing,
            displacement,
            ..
        }) = self.memory()
        else {
            return None;
        };
        let known = self
            .image
            .true_segments
            .get(&(self.step.start() + displacement.offset))
            .filter(|_| displacement.size > 0);
        let segment = known.map_or_else(
            || self.segment(indexing.usual_segment()),
            |&segment| hex(segment.into(), 2),
        );
        Some(format!("{segment} * 16u + {}", self.offset(extra)))
    }

    pub fn read(self, index: usize) -> String {
        match self.get(index) {
            Some(Operand::Register(register)) => self.register(register),
            Some(Operand::Memory { size, .. }) => format!("dos_read{}(at)", 8 * size),
            Some(Operand::Immediate(field, size)) => self.field(field, size),
            _ => String::new(),
        }
    }

    pub fn write(self, index: usize, value: &str) -> String {
        match self.get(index) {
            Some(Operand::Memory { size, .. }) => format!("dos_write{}(at, {value});", 8 * size),
            Some(Operand::Register(register)) if register == Register::segment(CS) => {
                super::stop("this loads CS")
            }
            _ => format!("{} = {value};", self.read(index)),
        }
    }

    /// Puts `at` in scope for a statement.
    pub fn with_address(self, statement: String) -> String {
        match self.address(None) {
            Some(address) => format!("{{ dos_u32 at = {address}; {statement} }}"),
            None => statement,
        }
    }
}
