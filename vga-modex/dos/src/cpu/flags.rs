//! The FLAGS register, kept in the form in which arithmetic leaves it.

/// The bits of FLAGS.
pub mod flag {
    /// CF.
    pub const CARRY: u16 = 0x0001;
    /// PF.
    pub const PARITY: u16 = 0x0004;
    /// AF: a carry out of the low four bits.
    pub const HALF_CARRY: u16 = 0x0010;
    /// ZF.
    pub const ZERO: u16 = 0x0040;
    /// SF.
    pub const SIGN: u16 = 0x0080;
    /// TF: interrupt 1 follows each instruction.
    pub const TRAP: u16 = 0x0100;
    /// IF.
    pub const INTERRUPT: u16 = 0x0200;
    /// DF: string instructions go downwards.
    pub const DIRECTION: u16 = 0x0400;
    /// OF.
    pub const OVERFLOW: u16 = 0x0800;
}

const ALWAYS_SET: u16 = 0x0002;
/// IOPL and NT do nothing in real mode, but programs know a 386 by being able to set them.
const CONTROL: u16 = flag::TRAP | flag::INTERRUPT | flag::DIRECTION | 0x7000;

#[derive(Clone, Copy, Debug)]
pub struct Flags {
    /// The last result, sign-extended. ZF comes from its low half and SF from its top bit. PF comes
    /// from bytes 0 and 4, so that `popf` can set the three as no result could.
    pub result: i64,
    /// The exclusive or of the last operands, which with the result gives AF.
    pub operands: u8,
    pub carry: bool,
    pub overflow: bool,
    pub control: u16,
}

impl Flags {
    pub fn from_word(word: u16) -> Self {
        let has = |bit| word & bit != 0;
        let not_zero = i64::from(!has(flag::ZERO)) << 8;
        let odd = i64::from(!has(flag::PARITY)) << 32;
        Self {
            result: i64::from(has(flag::SIGN)) << 63 | odd | not_zero,
            operands: (word & flag::HALF_CARRY) as u8,
            carry: has(flag::CARRY),
            overflow: has(flag::OVERFLOW),
            control: word & CONTROL,
        }
    }

    pub fn word(&self) -> u16 {
        let bit = |is_set, bit| u16::from(is_set) * bit;
        ALWAYS_SET
            | self.control
            | bit(self.carry, flag::CARRY)
            | bit(self.parity(), flag::PARITY)
            | bit(self.half_carry(), flag::HALF_CARRY)
            | bit(self.zero(), flag::ZERO)
            | bit(self.sign(), flag::SIGN)
            | bit(self.overflow, flag::OVERFLOW)
    }

    pub fn set(&mut self, bits: u16, is_set: bool) {
        *self = Self::from_word(self.word() & !bits | (u16::from(is_set) * bits));
    }

    /// For TF, IF and DF.
    #[inline(always)]
    pub fn has(&self, bit: u16) -> bool {
        self.control & bit != 0
    }

    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.result as u32 == 0
    }

    #[inline(always)]
    fn sign(&self) -> bool {
        self.result < 0
    }

    #[inline(always)]
    fn parity(&self) -> bool {
        ((self.result ^ self.result >> 32) as u8).count_ones() & 1 == 0
    }

    pub fn half_carry(&self) -> bool {
        u16::from(self.operands ^ self.result as u8) & flag::HALF_CARRY != 0
    }

    /// Tests a condition, numbered as in the opcodes of `jcc`. Odd numbers are the opposites.
    #[inline(always)]
    pub fn meet(&self, condition: u8) -> bool {
        let holds = match condition >> 1 {
            0 => self.overflow,
            1 => self.carry,
            2 => self.zero(),
            3 => self.carry | self.zero(),
            4 => self.sign(),
            5 => self.parity(),
            6 => self.sign() != self.overflow,
            _ => self.zero() | (self.sign() != self.overflow),
        };
        holds != (condition & 1 != 0)
    }
}

impl PartialEq for Flags {
    fn eq(&self, other: &Self) -> bool {
        self.word() == other.word()
    }
}
