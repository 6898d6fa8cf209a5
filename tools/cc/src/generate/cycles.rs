//! What a 486 took for the code that a compiler of the day made of each operation.
//!
//! The figures are Intel's for the instructions, with the helpers that Borland C++ called for
//! `long`, `huge` and conversions to integers counted in.

use crate::dialect::{Compiler, Dialect};
use crate::tree::Binary;
use crate::types::Reach;

pub const JUMP: u32 = 3;
pub const BRANCH: u32 = 2;
pub const SWITCH: u32 = 10;
pub const BIT_FIELD: u32 = 4;
pub const FLOAT_LOAD: u32 = 3;
pub const FLOAT_STORE: u32 = 8;
pub const FLOAT_COMPARE: u32 = 14;
pub const INTEGER_TO_FLOAT: u32 = 16;
pub const FLOAT_TO_INTEGER: u32 = 90;
pub const HUGE_ARITHMETIC: u32 = 45;

/// A move or a sum of so many bytes.
pub fn simple(bytes: u32, dialect: Dialect) -> u32 {
    bytes.div_ceil(dialect.word_size())
}

/// Getting a pointer ready for an access. A far one needs its segment register loaded.
pub fn indirection(reach: Reach) -> u32 {
    if matches!(reach, Reach::Far | Reach::Huge) {
        5
    } else {
        1
    }
}

/// A call and its return.
pub fn call(reach: Reach) -> u32 {
    if reach == Reach::Far { 33 } else { 10 }
}

/// Whether the compiler made an instruction of this library function, and no call.
pub fn was_inline(name: &str, dialect: Dialect) -> bool {
    dialect.compiler == Compiler::Borland
        && matches!(
            name,
            "inportb" | "inport" | "outportb" | "outport" | "inp" | "inpw" | "outp" | "outpw"
        )
}

pub fn float(operation: Binary) -> u32 {
    match operation {
        Binary::Multiply => 16,
        Binary::Divide => 73,
        _ => 10,
    }
}

/// `by` is the right operand, if it is a constant.
pub fn integer(operation: Binary, bytes: u32, by: Option<i64>, dialect: Dialect) -> u32 {
    let is_by_helper = bytes > dialect.word_size();
    let is_shift = by.is_some_and(|by| by.count_ones() == 1);
    match (operation, is_by_helper) {
        (Binary::Multiply, _) if by == Some(1) => 0,
        (Binary::Multiply, false) if is_shift => 2,
        (Binary::ShiftLeft | Binary::ShiftRight, false) => 3,
        (Binary::ShiftLeft | Binary::ShiftRight, true) => 40,
        (Binary::Multiply, true) if is_shift => 40,
        (Binary::Multiply, false) => 18,
        (Binary::Multiply, true) => 70,
        (Binary::Divide | Binary::Remainder, false) => 14 + 7 * bytes,
        (Binary::Divide | Binary::Remainder, true) => 130,
        _ => simple(bytes, dialect),
    }
}
