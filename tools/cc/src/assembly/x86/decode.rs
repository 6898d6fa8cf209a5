//! From bytes to a mnemonic and operands.

use super::forms::{FORMS, Form, Place, Size};
use super::*;

const LONGEST_INSTRUCTION: usize = 15;

/// A number in an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Field {
    /// Extended by its sign.
    pub value: i64,
    /// From the instruction's first byte.
    pub offset: u32,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Register(Register),
    Memory {
        indexing: Indexing,
        displacement: Field,
        size: u32,
    },
    /// With the size that it is extended to.
    Immediate(Field, u32),
    /// From the end of the instruction.
    Relative(i64),
    Far {
        segment: Field,
        offset: Field,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Instruction {
    /// As the table of forms has it, so without a letter for the size.
    pub name: &'static str,
    pub operands: Vec<Operand>,
    /// 2 or 4, or 1 for a string instruction that works on bytes.
    pub operand_size: u32,
    pub address_size: u32,
    pub segment: Option<u8>,
    pub repeat: Option<u8>,
    pub length: u32,
}

/// The instruction that `bytes` start with, in a segment whose words have this size.
pub fn decode(bytes: &[u8], word_size: u32) -> Option<Instruction> {
    let bytes = &bytes[..bytes.len().min(LONGEST_INSTRUCTION)];
    let mut prefixes = Instruction {
        operand_size: word_size,
        address_size: word_size,
        ..Instruction::default()
    };
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            OPERAND_SIZE_PREFIX => prefixes.operand_size = 6 - word_size,
            ADDRESS_SIZE_PREFIX => prefixes.address_size = 6 - word_size,
            REPEAT_PREFIX | REPEAT_UNEQUAL_PREFIX => prefixes.repeat = Some(byte),
            LOCK_PREFIX => {}
            _ => match SEGMENT_PREFIXES.iter().position(|&prefix| prefix == byte) {
                Some(segment) => prefixes.segment = Some(segment as u8),
                None => {
                    let mut forms = FORMS.by_first_byte[usize::from(byte)].iter();
                    return forms.find_map(|form| Reader { bytes, at }.in_form(form, &prefixes));
                }
            },
        }
    }
    None
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn field(&mut self, size: u32) -> Option<Field> {
        let offset = self.at as u32;
        let bytes = self.bytes.get(self.at..self.at + size as usize)?;
        self.at += bytes.len();
        let value = bytes
            .iter()
            .rev()
            .fold(0, |value, &byte| value << 8 | i64::from(byte));
        Some(Field {
            value: sign_extend(value, size),
            offset,
            size,
        })
    }

    fn byte(&mut self) -> Option<u8> {
        Some(self.field(1)?.value as u8)
    }

    fn in_form(mut self, form: &'static Form, prefixes: &Instruction) -> Option<Instruction> {
        let (&last, leading) = form.opcode.split_last()?;
        for &expected in leading {
            self.byte().filter(|&byte| byte == expected)?;
        }
        let spread = if form.has(&[Place::GeneralInOpcode, Place::FloatInOpcode]) {
            8
        } else {
            1
        };
        let in_opcode = self
            .byte()?
            .checked_sub(last)
            .filter(|&number| number < spread)?;
        let mod_rm = if form.has_mod_rm() { self.byte()? } else { 0 };
        let (mode, reg, rm) = (mod_rm >> 6, mod_rm >> 3 & 7, mod_rm & 7);
        if form.extension.is_some_and(|extension| extension != reg) {
            return None;
        }
        let mut instruction = Instruction {
            name: &form.name,
            ..prefixes.clone()
        };
        for &(place, kind) in &form.operands {
            let size = kind.given(prefixes.operand_size);
            let general = |number| Operand::Register(Register::general(number, size));
            instruction.operands.push(match place {
                Place::Fixed(register) => Operand::Register(register),
                Place::One => Operand::Immediate(
                    Field {
                        value: 1,
                        ..Field::default()
                    },
                    1,
                ),
                Place::RegisterOrMemory if mode == 3 => general(rm),
                Place::Memory if mode == 3 => return None,
                Place::RegisterOrMemory | Place::Memory => {
                    let (indexing, displacement) = self.address(mode, rm, prefixes.address_size)?;
                    Operand::Memory {
                        indexing,
                        displacement,
                        size,
                    }
                }
                Place::BareAddress => {
                    let displacement = self.field(prefixes.address_size)?;
                    Operand::Memory {
                        indexing: Indexing::default(),
                        displacement,
                        size,
                    }
                }
                Place::General => general(reg),
                Place::GeneralInOpcode => general(in_opcode),
                Place::Accumulator => general(AX),
                Place::Segment if usize::from(reg) >= SEGMENT_PREFIXES.len() => return None,
                Place::Segment => Operand::Register(Register::segment(reg)),
                Place::FloatInOpcode => Operand::Register(Register {
                    bank: Bank::Float,
                    number: in_opcode,
                }),
                Place::Immediate => Operand::Immediate(
                    self.field(if kind == Size::ExtendedByte { 1 } else { size })?,
                    size,
                ),
                Place::Relative => Operand::Relative(self.field(size)?.value),
                Place::FarTarget => Operand::Far {
                    offset: self.field(size - 2)?,
                    segment: self.field(2)?,
                },
            });
        }
        if let Some(size) = form.implied {
            instruction.operand_size = size.given(prefixes.operand_size);
        }
        instruction.length = self.at as u32;
        Some(instruction)
    }

    fn address(&mut self, mode: u8, rm: u8, size: u32) -> Option<(Indexing, Field)> {
        let (base, index, is_bare) = if size == 2 {
            let (base, index) = ADDRESSES_16[usize::from(rm)];
            (base, index.map(|index| (index, 1)), rm == 6)
        } else if rm == SP {
            let sib = self.byte()?;
            let index = Some((sib >> 3 & 7, 1 << (sib >> 6))).filter(|&(index, _)| index != SP);
            (sib & 7, index, sib & 7 == BP)
        } else {
            (rm, None, rm == BP)
        };
        let is_bare = is_bare && mode == 0;
        let indexing = Indexing {
            base: (!is_bare).then(|| Register::general(base, size)),
            index: index.map(|(index, scale)| (Register::general(index, size), scale)),
        };
        Some((
            indexing,
            self.field(if is_bare || mode == 2 {
                size
            } else {
                u32::from(mode)
            })?,
        ))
    }
}
