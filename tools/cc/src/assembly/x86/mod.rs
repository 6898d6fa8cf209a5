//! The machine code of the 386 and 387, from one table that serves both directions.

pub mod decode;
pub mod encode;
mod forms;

pub use forms::{condition_code, is_mnemonic};

pub const OPERAND_SIZE_PREFIX: u8 = 0x66;
pub const ADDRESS_SIZE_PREFIX: u8 = 0x67;
pub const LOCK_PREFIX: u8 = 0xF0;
pub const REPEAT_UNEQUAL_PREFIX: u8 = 0xF2;
pub const REPEAT_PREFIX: u8 = 0xF3;
/// By the number of the segment register.
pub const SEGMENT_PREFIXES: [u8; 6] = [0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65];
pub const TWO_BYTE_OPCODE: u8 = 0x0F;
pub const NOP: u8 = 0x90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Byte,
    Word,
    Dword,
    Segment,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub bank: Bank,
    /// As instructions encode it.
    pub number: u8,
}

const NAMES: [(Bank, &[&str]); 5] = [
    (
        Bank::Byte,
        &["al", "cl", "dl", "bl", "ah", "ch", "dh", "bh"],
    ),
    (
        Bank::Word,
        &["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"],
    ),
    (
        Bank::Dword,
        &["eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"],
    ),
    (Bank::Segment, &["es", "cs", "ss", "ds", "fs", "gs"]),
    (Bank::Float, &["st"]),
];

pub const AX: u8 = 0;
pub const CX: u8 = 1;
pub const DX: u8 = 2;
pub const BX: u8 = 3;
pub const SP: u8 = 4;
pub const BP: u8 = 5;
pub const SI: u8 = 6;
pub const DI: u8 = 7;

pub const CS: u8 = 1;
pub const SS: u8 = 2;
pub const DS: u8 = 3;

/// The registers that a 16-bit address adds up, by the r/m field.
const ADDRESSES_16: [(u8, Option<u8>); 8] = [
    (BX, Some(SI)),
    (BX, Some(DI)),
    (BP, Some(SI)),
    (BP, Some(DI)),
    (SI, None),
    (DI, None),
    (BP, None),
    (BX, None),
];

impl Register {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find_map(|&(bank, names)| {
            let number = names
                .iter()
                .position(|known| known.eq_ignore_ascii_case(name))? as u8;
            Some(Self { bank, number })
        })
    }

    pub fn general(number: u8, size: u32) -> Self {
        let bank = match size {
            1 => Bank::Byte,
            2 => Bank::Word,
            _ => Bank::Dword,
        };
        Self { bank, number }
    }

    pub fn segment(number: u8) -> Self {
        Self {
            bank: Bank::Segment,
            number,
        }
    }

    pub fn name(self) -> &'static str {
        NAMES[self.bank as usize]
            .1
            .get(usize::from(self.number))
            .unwrap_or(&"st")
    }

    pub fn size(self) -> u32 {
        match self.bank {
            Bank::Byte => 1,
            Bank::Word | Bank::Segment => 2,
            Bank::Dword => 4,
            Bank::Float => 10,
        }
    }

    pub fn is_general(self) -> bool {
        matches!(self.bank, Bank::Byte | Bank::Word | Bank::Dword)
    }
}

/// The registers in an address.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Indexing {
    pub base: Option<Register>,
    /// With what it is multiplied by.
    pub index: Option<(Register, u8)>,
}

impl Indexing {
    pub fn registers(self) -> impl Iterator<Item = Register> {
        self.base
            .into_iter()
            .chain(self.index.map(|(register, _)| register))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The segment register that applies without a prefix.
    pub fn usual_segment(self) -> u8 {
        let is_stack = |register: Register| matches!(register.number, BP | SP);
        let either = self
            .registers()
            .any(|register| register.bank == Bank::Word && is_stack(register));
        if either || self.base.is_some_and(is_stack) {
            SS
        } else {
            DS
        }
    }
}

/// The low `size` bytes of `value`, as a signed number.
pub fn sign_extend(value: i64, size: u32) -> i64 {
    let unused = 64 - 8 * size.clamp(1, 8);
    value << unused >> unused
}

/// Whether assemblers take `value` for `size` bytes. They let the result of NOT pass.
pub fn fits(value: i64, size: u32) -> bool {
    size >= 8
        || matches!(value >> (8 * size), 0 | -1)
        || (size < 4 && value >> (8 * size) == 0xFFFF_FFFF >> (8 * size))
        || (size == 1 && value >> 8 == 0xFF)
}
