//! A decoded instruction.

use super::alu::{Binary, Decimal, Shift, Unary};
use super::state::{Register, Segment, Width};

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Register,
    Memory,
    Immediate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub mode: Mode,
    pub register: Register,
}

impl Operand {
    pub const MEMORY: Self = Self {
        mode: Mode::Memory,
        register: Register::Zero,
    };
    pub const IMMEDIATE: Self = Self {
        mode: Mode::Immediate,
        register: Register::Zero,
    };

    pub const fn register(register: Register) -> Self {
        Self {
            mode: Mode::Register,
            register,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringOperation {
    Move,
    Compare,
    Store,
    Load,
    Scan,
    In,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Once,
    WhileEqual,
    WhileUnequal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOperation {
    Test,
    Set,
    Reset,
    Complement,
}

/// What an instruction does. Unless a comment says otherwise, one operand is the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Binary(Binary),
    Unary(Unary),
    Shift(Shift),
    /// `shld` and `shrd`, by CL or the immediate.
    ShiftLeftDouble {
        by_cl: bool,
    },
    ShiftRightDouble {
        by_cl: bool,
    },
    Multiply {
        is_signed: bool,
    },
    Divide {
        is_signed: bool,
    },
    /// `imul` of the source by the target or the immediate.
    MultiplyInto {
        by_immediate: bool,
    },
    Decimal(Decimal),
    Aam,
    Aad,
    Bit(BitOperation),
    BitScan {
        is_reverse: bool,
    },
    SetIf(u8),
    /// The undocumented `salc`.
    CarryToAl,

    Move,
    /// `movzx`, and `movsx` or `cbw`, from that width.
    ZeroExtend(Width),
    SignExtend(Width),
    /// `cwd` and `cdq`.
    SignToDx,
    Exchange,
    LoadAddress,
    Translate,
    LoadSegment(Segment),
    StoreSegment(Segment),
    /// `lds` and its kin.
    LoadPointer(Segment),
    Push,
    Pop,
    PushSegment(Segment),
    PopSegment(Segment),
    PushAll,
    PopAll,
    PushFlags,
    PopFlags,
    /// The immediate is the frame's size, and the displacement its level.
    Enter,
    Leave,
    String(StringOperation),
    /// The source is the port.
    In,
    Out,

    FlagsToAh,
    AhToFlags,
    ComplementCarry,
    SetCarry(bool),
    SetDirection(bool),
    SetInterrupts(bool),

    /// The immediate of a relative jump is its target, in the form of [`Instruction::end`].
    Jump,
    JumpIf(u8),
    Loop(Repeat),
    JumpIfNoCount,
    Call,
    JumpIndirect,
    CallIndirect,
    /// To a pointer in memory, or to immediate:displacement.
    JumpFar,
    CallFar,
    Return,
    ReturnFar,
    Interrupt,
    InterruptIfOverflow,
    InterruptReturn,
    Bound,
    Halt,

    /// The immediate is the low three bits of the opcode, and then the byte after it.
    Coprocessor,
    /// `smsw`, and `mov` from a control register.
    ReadControl,
    /// `lmsw`, and `mov` to CR0.
    WriteControl,
    /// `sgdt` and `sidt`.
    StoreTable,
    Nothing,
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub kind: Kind,
    pub width: Width,
    pub target: Operand,
    pub source: Operand,
    pub immediate: u32,
    /// The memory operand is at `segment:[base + (index << scale) + displacement]`.
    pub segment: Segment,
    pub base: Register,
    pub index: Register,
    pub scale: u8,
    pub displacement: u32,
    pub address_width: Width,
    pub repeat: Repeat,
    pub length: u8,
    /// The low half of the physical address after it. Less that of CS it is IP, whichever segment
    /// the code is reached through.
    pub end: u16,
}

impl Instruction {
    /// An instruction of no length that does nothing.
    pub const fn nothing(end: u16) -> Self {
        Self {
            kind: Kind::Nothing,
            width: Width::Word,
            target: Operand::IMMEDIATE,
            source: Operand::IMMEDIATE,
            immediate: 0,
            segment: Segment::Ds,
            base: Register::Zero,
            index: Register::Zero,
            scale: 0,
            displacement: 0,
            address_width: Width::Word,
            repeat: Repeat::Once,
            length: 0,
            end,
        }
    }

    /// Whether what follows it may well not be code.
    pub fn never_falls_through(&self) -> bool {
        use Kind::*;
        matches!(
            self.kind,
            Jump | Call
                | JumpIndirect
                | CallIndirect
                | JumpFar
                | CallFar
                | Return
                | ReturnFar
                | Interrupt
                | InterruptReturn
                | Halt
                | Invalid
        )
    }

    /// SP is loaded next, and no interrupt may come between.
    pub fn loads_stack_segment(&self) -> bool {
        matches!(
            self.kind,
            Kind::LoadSegment(Segment::Ss) | Kind::PopSegment(Segment::Ss)
        )
    }
}
