//! Expressions. Each is a scalar or `void`: arrays and records are only ever places.
//!
//! Operands are evaluated in the order that their node lists them, each to its end. Integer
//! results wrap to their type. A floating value has the 8087's full precision whatever its type,
//! and is rounded only when it is stored or pushed.

use super::{LocalId, Statement, SymbolId};
use crate::diagnostic::Position;
use crate::types::{BitField, Convention, Reach, Segment, Type};

/// A computation and the type of its result.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it computes.
    pub kind: ExprKind,
    /// A scalar type or `void`.
    pub ty: Type,
    /// Where it is.
    pub position: Position,
}

/// What an expression computes.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An integer within its type, or the bits of a pointer. As `void` it does nothing.
    Int(i64),
    /// A floating constant.
    Float(f64),
    /// The value in a place.
    Load(Place),
    /// The address of a place in memory, or of a function. A `Near` result is the offset alone.
    Address(Place),
    /// A value as another type, or dropped as `void`. Pointers convert as unsigned integers of
    /// their size do, and never to or from floating types. A floating value goes to an integer by
    /// way of a 64-bit one, towards zero.
    Convert(Box<Expr>),
    /// The pointer with this segment and offset. When flat, it is 16 times one plus the other.
    FarPointer(Box<Expr>, Box<Expr>),
    /// An operation on one value.
    Unary(Unary, Box<Expr>),
    /// Arithmetic on two values of the result's type. A shift's count may be any integer.
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// 1 or 0, from two values of one type. Pointers compare as unsigned integers of their size.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// A pointer, moved by an integer times so many bytes, wrapping as its reach does.
    Offset(Box<Expr>, Box<Expr>, i32),
    /// `&&` of any two scalars: 1 or 0.
    And(Box<Expr>, Box<Expr>),
    /// `||` of any two scalars: 1 or 0.
    Or(Box<Expr>, Box<Expr>),
    /// `?:`, testing any scalar. Both arms have the result's type.
    Choose(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Evaluates the first and drops it, then gives the second.
    Sequence(Box<Expr>, Box<Expr>),
    /// Runs statements, then gives the value.
    After(Vec<Statement>, Box<Expr>),
    /// Stores a value of the place's type, and gives what the place then holds without reading it.
    /// The value is evaluated before the place.
    Store(Box<Expr>, Place),
    /// Finds a place once, loads it, and stores a value made from [`ExprKind::Loaded`].
    Update {
        /// The place.
        place: Place,
        /// What to store, of the place's type.
        value: Box<Expr>,
        /// Whether the result is what was loaded, as for `n++`, and not what was stored.
        gives_old: bool,
    },
    /// What the nearest [`ExprKind::Update`] that this is in the `value` of has loaded.
    Loaded,
    /// Copies the first place's bytes to the second, both in memory. It is `void`.
    Copy(Place, Place),
    /// A call. The result is in the registers that this expression's type is returned in.
    ///
    /// A record of 1, 2 or 4 bytes is returned as an unsigned integer. For any other the caller
    /// pushes a far or flat pointer last, and the function fills it and returns it.
    Call(Box<Call>),
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// `-`, on the result's type.
    Negate,
    /// `~`, on the result's type.
    Complement,
    /// A far or huge pointer's segment times 16 plus its offset, as a 32-bit integer.
    Linear,
}

/// Arithmetic. Only the first four apply to floating values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    /// The count is taken modulo 32, as the processor does, or 64 for `long long`.
    ShiftLeft,
    /// Likewise, keeping the sign of a signed value.
    ShiftRight,
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Somewhere that holds a value.
#[derive(Clone, Debug)]
pub struct Place {
    /// What it is part of.
    pub kind: PlaceKind,
    /// How many bytes into that it starts. A near or far offset wraps.
    pub offset: u32,
    /// Its bits from there, if it is a bit-field. A signed type extends their sign.
    pub bits: Option<BitField>,
    /// The type of what it holds.
    pub ty: Type,
}

/// What a place is part of.
#[derive(Clone, Debug)]
pub enum PlaceKind {
    /// A parameter, variable or temporary.
    Local(LocalId),
    /// A static object or a function.
    Symbol(SymbolId),
    /// What a `Near`, `Far`, `Huge` or `Flat` pointer points to.
    At(Box<Expr>),
    /// A pseudo-register, such as `_AX`.
    Register(Register),
}

/// A register. Numbers are the processor's: AX, CX, DX, BX, SP, BP, SI, DI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// AL, CL, DL or BL.
    Low(u8),
    /// AH, CH, DH or BH.
    High(u8),
    /// Sixteen bits.
    Word(u8),
    /// Thirty-two bits.
    Long(u8),
    /// A segment register.
    Segment(Segment),
    /// The flags.
    Flags,
}

/// A call: the arguments are evaluated and pushed one by one, and then the callee is evaluated.
#[derive(Clone, Debug)]
pub struct Call {
    /// The arguments in the order that they are pushed, `this` and a result's address included.
    pub arguments: Vec<Argument>,
    /// What is called.
    pub callee: Callee,
    /// The convention that the caller believes in.
    pub convention: Convention,
    /// The return address that it believes in: `Near`, `Far` or `Flat`.
    pub reach: Reach,
}

/// What a call calls.
#[derive(Clone, Debug)]
pub enum Callee {
    /// A function by name.
    Direct(SymbolId),
    /// A pointer to one.
    Indirect(Box<Expr>),
}

/// An argument. It takes its size on the stack, rounded up to that of an `int`.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A scalar, at least as wide as an `int`.
    Value(Expr),
    /// A record's bytes.
    Bytes(Place),
}
