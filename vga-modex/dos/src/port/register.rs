//! The 8086's registers, their halves and its flags, under one name each.

use crate::cpu::{Register, Segment, State, flag};

/// A register, half of one, or a flag, which is 0 or 1. [`State::of`] has the rest of the 386.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are Intel's names")]
#[rustfmt::skip]
pub enum Reg {
    Ax, Bx, Cx, Dx, Si, Di, Bp, Sp,
    Al, Bl, Cl, Dl, Ah, Bh, Ch, Dh,
    Cs, Ds, Es, Ss,
    Carry, Zero, Sign, Overflow, Direction, Interrupt,
}

enum Home {
    Word(Register),
    Byte(Register),
    Segment(Segment),
    Flag(u16),
}

impl Reg {
    fn home(self) -> Home {
        match self {
            Self::Ax => Home::Word(Register::Ax),
            Self::Bx => Home::Word(Register::Bx),
            Self::Cx => Home::Word(Register::Cx),
            Self::Dx => Home::Word(Register::Dx),
            Self::Si => Home::Word(Register::Si),
            Self::Di => Home::Word(Register::Di),
            Self::Bp => Home::Word(Register::Bp),
            Self::Sp => Home::Word(Register::Sp),
            Self::Al => Home::Byte(Register::Ax),
            Self::Bl => Home::Byte(Register::Bx),
            Self::Cl => Home::Byte(Register::Cx),
            Self::Dl => Home::Byte(Register::Dx),
            Self::Ah => Home::Byte(Register::Ah),
            Self::Bh => Home::Byte(Register::Bh),
            Self::Ch => Home::Byte(Register::Ch),
            Self::Dh => Home::Byte(Register::Dh),
            Self::Cs => Home::Segment(Segment::Cs),
            Self::Ds => Home::Segment(Segment::Ds),
            Self::Es => Home::Segment(Segment::Es),
            Self::Ss => Home::Segment(Segment::Ss),
            Self::Carry => Home::Flag(flag::CARRY),
            Self::Zero => Home::Flag(flag::ZERO),
            Self::Sign => Home::Flag(flag::SIGN),
            Self::Overflow => Home::Flag(flag::OVERFLOW),
            Self::Direction => Home::Flag(flag::DIRECTION),
            Self::Interrupt => Home::Flag(flag::INTERRUPT),
        }
    }

    pub(super) fn get(self, state: &State) -> u16 {
        match self.home() {
            Home::Word(register) => state.word(register),
            Home::Byte(register) => state.byte(register).into(),
            Home::Segment(segment) => state.segment(segment),
            Home::Flag(bit) => (state.flags() & bit != 0).into(),
        }
    }

    pub(super) fn set(self, state: &mut State, value: u16) {
        match self.home() {
            Home::Word(register) => state.set_word(register, value),
            Home::Byte(register) => state.set_byte(register, value as u8),
            Home::Segment(segment) => state.set_segment(segment, value),
            Home::Flag(bit) if value == 0 => state.set_flags(state.flags() & !bit),
            Home::Flag(bit) => state.set_flags(state.flags() | bit),
        }
    }

    pub(super) fn is_flag(self) -> bool {
        matches!(self.home(), Home::Flag(_))
    }

    /// As `AX is 0012h` or `the carry flag is set`, in two parts.
    pub(super) fn describe(self, state: &State) -> (String, String) {
        let (name, value) = (format!("{self:?}"), self.get(state));
        match self.home() {
            Home::Flag(_) => (
                format!("the {} flag", name.to_lowercase()),
                if value == 0 { "clear" } else { "set" }.to_owned(),
            ),
            Home::Byte(_) => (name.to_uppercase(), format!("{value:02X}h")),
            _ => (name.to_uppercase(), format!("{value:04X}h")),
        }
    }
}
