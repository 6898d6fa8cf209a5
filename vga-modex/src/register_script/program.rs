//! A script once it has been read: a list of instructions, with jumps for its loops.

use std::ops::{Range, RangeInclusive};

use super::command::Command;
use crate::vga::Unit;

#[derive(Debug, Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    /// Every variable, parameter and element of a table has a slot of its own.
    pub slots: usize,
}

#[derive(Debug)]
pub struct Instruction {
    pub line: usize,
    pub action: Action,
}

#[derive(Debug)]
pub enum Action {
    Command(Command),
    Call(Procedure, Vec<Expression>),
    /// Each value with its text in the script.
    Print(Vec<(String, Expression)>),
    Discard(Expression),
    Store(Place, Expression),
    StoreInAll(Range<usize>, Expression),
    Jump(usize),
    JumpUnless(Expression, usize),
    /// Runs the function at this instruction, as far as its `Return`.
    Enter(usize),
    Return,
    /// Makes the function at this instruction an interrupt's handler.
    Hook(Expression, usize),
}

#[derive(Clone, Debug)]
pub enum Place {
    Variable(usize),
    Element(Range<usize>, Box<Expression>),
}

#[derive(Clone, Debug)]
pub enum Expression {
    Number(i64),
    Load(Place),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Function(Function, Vec<Expression>),
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// Where a truth is wanted, `!x` asks whether `x` is 0, and does not turn its bits over.
    pub fn into_condition(self) -> Self {
        match self {
            Self::Not(inner) => {
                Self::binary(Operator::Equal, inner.into_condition(), Self::Number(0))
            }
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Either,
    Both,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Or,
    Xor,
    And,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// The operator and how tightly it binds, as in Rust.
    pub fn written(sign: &str) -> Option<(Self, u8)> {
        Some(match sign {
            "||" => (Self::Either, 1),
            "&&" => (Self::Both, 2),
            "==" => (Self::Equal, 3),
            "!=" => (Self::Unequal, 3),
            "<" => (Self::Less, 3),
            "<=" => (Self::AtMost, 3),
            ">" => (Self::More, 3),
            ">=" => (Self::AtLeast, 3),
            "|" => (Self::Or, 4),
            "^" => (Self::Xor, 5),
            "&" => (Self::And, 6),
            "<<" => (Self::ShiftLeft, 7),
            ">>" => (Self::ShiftRight, 7),
            "+" => (Self::Add, 8),
            "-" => (Self::Subtract, 8),
            "*" => (Self::Multiply, 9),
            "/" => (Self::Divide, 9),
            "%" => (Self::Remainder, 9),
            _ => return None,
        })
    }
}

/// The names of a call's arguments, and how many it may have.
pub type Signature = (&'static str, RangeInclusive<usize>);

/// A call that gives a value.
#[derive(Clone, Copy, Debug)]
pub enum Function {
    Inb,
    Peek,
    Get(Unit),
    Micros,
    BiosTicks,
    Sin,
    Abs,
    Min,
    Max,
}

impl Function {
    pub fn named(name: &str) -> Option<(Self, Signature)> {
        Some(match name {
            "inb" => (Self::Inb, ("port", 1..=1)),
            "peek" => (Self::Peek, ("address", 1..=1)),
            "micros" => (Self::Micros, ("", 0..=0)),
            "bios_ticks" => (Self::BiosTicks, ("", 0..=0)),
            "sin" => (Self::Sin, ("angle, size", 2..=2)),
            "abs" => (Self::Abs, ("number", 1..=1)),
            "min" => (Self::Min, ("one, other", 2..=2)),
            "max" => (Self::Max, ("one, other", 2..=2)),
            _ => return None,
        })
    }
}

/// A call that gives none.
#[derive(Clone, Copy, Debug)]
pub enum Procedure {
    Mode,
    ModeX,
    Outb,
    Outw,
    Set(Unit),
    Poke,
    Fill,
    Copy,
    WaitRetrace,
    Delay,
    Speed,
    PassOn,
}

impl Procedure {
    pub fn named(name: &str) -> Option<(Self, Signature)> {
        Some(match name {
            "mode" => (Self::Mode, ("number", 1..=1)),
            "mode_x" => (Self::ModeX, ("", 0..=0)),
            "outb" => (Self::Outb, ("port, byte, ...", 2..=usize::MAX)),
            "outw" => (Self::Outw, ("port, word, ...", 2..=usize::MAX)),
            "poke" => (Self::Poke, ("address, byte, ...", 2..=usize::MAX)),
            "fill" => (Self::Fill, ("address, count, byte", 3..=3)),
            "copy" => (Self::Copy, ("from, to, count", 3..=3)),
            "wait_retrace" => (Self::WaitRetrace, ("", 0..=0)),
            "delay" => (Self::Delay, ("microseconds", 1..=1)),
            "speed" => (Self::Speed, ("386 or 486 or 0", 1..=1)),
            "pass_on" => (Self::PassOn, ("", 0..=0)),
            _ => return None,
        })
    }
}
