//! Values as C expressions.

use std::fmt;

use crate::types::{Int, Rank, Type};

/// A C expression that changes no variable and binds as tightly as a cast.
///
/// An integer is within its type's range, and a floating value is a `dos_real`.
#[derive(Clone, Default)]
pub struct Value {
    pub text: String,
    pub nature: Nature,
}

/// From the least to the most demanding.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    /// It is the same for the rest of the statement.
    #[default]
    Fixed,
    /// A store or a call may change it.
    Changing,
    /// It may reach a device or fault, so it must be evaluated just once.
    Sensitive,
}

impl Value {
    pub fn new(nature: Nature, text: String) -> Self {
        Self { text, nature }
    }

    pub fn fixed(text: String) -> Self {
        Self::new(Nature::Fixed, text)
    }

    pub fn integer(number: i64, int: Int) -> Self {
        Self::fixed(match (int.wrap(number), int.bytes, int.signed) {
            (number, 8, _) => format!("({}){:#x}ull", type_name(int), number),
            (number, 4, false) => format!("{number:#x}u"),
            (number, 4, true) if number < 0 => format!("(dos_i32){number}ll"),
            (number, ..) if number < 0 => format!("({number})"),
            (number, ..) => number.to_string(),
        })
    }

    pub fn float(number: f64) -> Self {
        Self::fixed(match number.is_finite() {
            true => format!("(dos_real)({number:e})"),
            false => format!("dos_from_double({:#x}ull)", number.to_bits()),
        })
    }

    /// A value made from this one alone.
    pub fn map(&self, text: impl FnOnce(&str) -> String) -> Self {
        Self::new(self.nature, text(&self.text))
    }

    /// A value made from this one and another.
    pub fn with(&self, other: &Self, text: impl FnOnce(&str, &str) -> String) -> Self {
        Self::new(self.nature.max(other.nature), text(&self.text, &other.text))
    }

    pub fn at_least(self, nature: Nature) -> Self {
        Self::new(self.nature.max(nature), self.text)
    }

    pub fn cast(&self, int: Int) -> Self {
        self.map(|value| format!("({}){value}", type_name(int)))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub const fn unsigned(bytes: u8) -> Int {
    Int {
        rank: Rank::Int,
        signed: false,
        bytes,
    }
}

/// The integer that holds a value of this type, or its bits.
pub fn integer_of(ty: &Type) -> Int {
    match ty.scalar() {
        Some(crate::types::Scalar::Int(int)) => int,
        _ => unsigned(ty.size().clamp(1, 8) as u8),
    }
}

pub fn type_name(int: Int) -> &'static str {
    match (int.signed, int.bytes) {
        (true, 1) => "dos_i8",
        (true, 2) => "dos_i16",
        (true, 4) => "dos_i32",
        (true, _) => "dos_i64",
        (false, 1) => "dos_u8",
        (false, 2) => "dos_u16",
        (false, 4) => "dos_u32",
        (false, _) => "dos_u64",
    }
}
