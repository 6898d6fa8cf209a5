//! From a mnemonic and operands to bytes.

use super::forms::{FORMS, Form, Place, Size};
use super::*;

/// A number, to which the linker may have something to add.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: i64,
    pub is_relocated: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Argument {
    Register(Register),
    Memory {
        indexing: Indexing,
        displacement: Number,
        size: Option<u32>,
    },
    Immediate(Number),
}

/// An instruction without its segment prefix.
#[derive(Default)]
pub struct Encoding {
    pub bytes: Vec<u8>,
    pub fields: Vec<Field>,
    /// The size of the operand in memory, where there is one.
    pub memory_size: u32,
}

/// Where an argument's number went.
pub struct Field {
    pub argument: usize,
    pub offset: u32,
    pub size: u32,
}

pub struct Request<'a> {
    pub name: &'a str,
    pub arguments: &'a [Argument],
    /// The operand size, when the mnemonic gives it.
    pub size: Option<u32>,
    /// The segment's: 2 or 4.
    pub word_size: u32,
}

impl Request<'_> {
    /// The instruction in the first form that fits, if one does.
    pub fn encode(&self) -> Result<Option<Encoding>, String> {
        let sizes = match self.size {
            Some(size) => vec![size],
            None => vec![self.word_size, 6 - self.word_size],
        };
        let forms = FORMS.by_name.get(self.name).into_iter().flatten();
        let mut suited = forms
            .filter_map(|form| Some((form, *sizes.iter().find(|&&size| self.suits(form, size))?)));
        let Some((form, size)) = suited.next() else {
            return Ok(None);
        };
        // `add ax, 1` is as short with a whole word, and code that follows `db 66h` relies on one.
        let (form, size) = suited
            .find(|(other, _)| {
                size == 2
                    && matches!(
                        other.operands[..],
                        [(Place::Accumulator, _), (Place::Immediate, _)]
                    )
            })
            .unwrap_or((form, size));
        self.in_form(form, size).map(Some)
    }

    fn suits(&self, form: &Form, operand_size: u32) -> bool {
        let mut pairs = form.operands.iter().zip(self.arguments);
        form.operands.len() == self.arguments.len()
            && form
                .implied
                .is_none_or(|size| (size == Size::Operand) == (operand_size > 1))
            && pairs.all(|(&(place, size), &argument)| accepts(place, size, operand_size, argument))
    }

    fn in_form(&self, form: &Form, operand_size: u32) -> Result<Encoding, String> {
        let mut out = Encoding::default();
        if operand_size == 6 - self.word_size {
            out.bytes.push(OPERAND_SIZE_PREFIX);
        }
        let mut address_size = self.word_size;
        let (mut opcode, mut reg) = (form.opcode.clone(), form.extension.unwrap_or(0));
        let operands = || form.operands.iter().zip(self.arguments).enumerate();
        for (_, (&(place, size), argument)) in operands() {
            match (place, argument) {
                (Place::General | Place::Segment, Argument::Register(register)) => {
                    reg = register.number
                }
                (Place::GeneralInOpcode | Place::FloatInOpcode, Argument::Register(register)) => {
                    opcode[form.opcode.len() - 1] += register.number;
                }
                (_, Argument::Memory { indexing, .. }) => {
                    address_size = indexing
                        .registers()
                        .next()
                        .map_or(address_size, Register::size);
                    out.memory_size = size.given(operand_size);
                }
                _ => {}
            }
        }
        if address_size != self.word_size {
            out.bytes.push(ADDRESS_SIZE_PREFIX);
        }
        out.bytes.extend(opcode);
        for (index, (&(place, size), &argument)) in operands() {
            match (place, argument) {
                (Place::RegisterOrMemory, Argument::Register(register)) => {
                    out.bytes.push(0xC0 | reg << 3 | register.number);
                }
                (Place::BareAddress, Argument::Memory { displacement, .. }) => {
                    out.field(index, displacement, address_size)?;
                }
                (
                    _,
                    Argument::Memory {
                        indexing,
                        displacement,
                        ..
                    },
                ) => {
                    let size = out.mod_rm(reg, indexing, displacement, address_size);
                    let size = size.ok_or("these registers cannot make an address")?;
                    if !fits(displacement.value, address_size) {
                        return Err(format!("the offset {} is too large", displacement.value));
                    }
                    let value = sign_extend(displacement.value, address_size);
                    out.field(
                        index,
                        Number {
                            value,
                            ..displacement
                        },
                        size,
                    )?;
                }
                (Place::Immediate, Argument::Immediate(number)) if size == Size::ExtendedByte => {
                    out.bytes.push(number.value as u8);
                }
                (Place::Immediate, Argument::Immediate(number)) => {
                    out.field(index, number, size.given(operand_size))?
                }
                _ => {}
            }
        }
        Ok(out)
    }
}

fn accepts(place: Place, size: Size, operand_size: u32, argument: Argument) -> bool {
    let bytes = size.given(operand_size);
    match argument {
        Argument::Register(register) => {
            let is_right_size = register.is_general() && register.size() == bytes;
            match place {
                Place::Fixed(fixed) => register == fixed,
                Place::RegisterOrMemory | Place::General | Place::GeneralInOpcode => is_right_size,
                Place::Accumulator => is_right_size && register.number == AX,
                Place::Segment => register.bank == Bank::Segment,
                Place::FloatInOpcode => register.bank == Bank::Float,
                _ => false,
            }
        }
        Argument::Memory {
            indexing,
            size: given,
            ..
        } => {
            let is_memory = matches!(place, Place::RegisterOrMemory | Place::Memory);
            (is_memory || place == Place::BareAddress && indexing.is_empty())
                && (bytes == 0 || given.is_none_or(|given| given == bytes))
        }
        Argument::Immediate(Number {
            value,
            is_relocated,
        }) => match place {
            Place::One => value == 1 && !is_relocated,
            Place::Immediate if size == Size::ExtendedByte => {
                !is_relocated
                    && fits(value, bytes)
                    && i8::try_from(sign_extend(value, bytes)).is_ok()
            }
            Place::Immediate => fits(value, bytes),
            _ => false,
        },
    }
}

impl Encoding {
    fn field(&mut self, argument: usize, number: Number, size: u32) -> Result<(), String> {
        if !fits(number.value, size) {
            return Err(format!("{} is too large", number.value));
        }
        self.fields.push(Field {
            argument,
            offset: self.bytes.len() as u32,
            size,
        });
        self.bytes
            .extend(&number.value.to_le_bytes()[..size as usize]);
        Ok(())
    }

    /// Writes the bytes that name an address's registers, and gives the size of its displacement.
    fn mod_rm(
        &mut self,
        reg: u8,
        indexing: Indexing,
        displacement: Number,
        address_size: u32,
    ) -> Option<u32> {
        if address_size == 1
            || indexing
                .registers()
                .any(|used| used != Register::general(used.number, address_size))
        {
            return None;
        }
        let base = indexing.base.map(|base| base.number);
        let index = indexing.index.map(|(index, scale)| (index.number, scale));
        let (rm, sib) = match (address_size, base, index) {
            (2, None, None) => (6, None),
            (2, Some(base), None | Some((_, 1))) => {
                let index = index.map(|(index, _)| index);
                let pair = index.map_or((base, None), |index| {
                    (base.min(index), Some(base.max(index)))
                });
                (
                    ADDRESSES_16.iter().position(|&known| known == pair)? as u8,
                    None,
                )
            }
            (2, ..) | (_, _, Some((SP, _))) => return None,
            (_, base, None) if base != Some(SP) => (base.unwrap_or(BP), None),
            (_, base, index) => {
                let (index, scale) = index.unwrap_or((SP, 1));
                (
                    SP,
                    Some((scale.trailing_zeros() as u8) << 6 | index << 3 | base.unwrap_or(BP)),
                )
            }
        };
        // What would be BP alone stands for a bare address.
        let needs_displacement = if address_size == 2 {
            rm == 6
        } else {
            base == Some(BP)
        };
        let (mode, size) = match sign_extend(displacement.value, address_size) {
            _ if base.is_none() => (0, address_size),
            _ if displacement.is_relocated => (2, address_size),
            0 if !needs_displacement => (0, 0),
            -128..=127 => (1, 1),
            _ => (2, address_size),
        };
        self.bytes.push(mode << 6 | reg << 3 | rm);
        self.bytes.extend(sib);
        Some(size)
    }
}
