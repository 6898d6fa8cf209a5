//! The 387, by the opcode tables of Intel's manual.
//!
//! Exceptions are noted in the status word, and give the result that they do when masked. None
//! interrupts the program.

mod arithmetic;
mod functions;
mod real;
mod stack;

use arithmetic::Context;
use functions::DIVIDE_COST;
pub use functions::SIMPLE_COST;
pub use real::{Format, Real};
pub use stack::Fpu;

pub const ADD_COST: u32 = 5;
const DECIMAL_DIGITS: u32 = 18;
/// In the status word.
const EXCEPTIONS: u16 = 0x80FF;

/// The form of a number in memory.
#[derive(Clone, Copy)]
pub enum Form {
    Float(Format),
    Integer { bytes: u32 },
    Decimal,
}

impl Form {
    /// By bits 1 and 2 of the opcode.
    pub const USUAL: [Self; 4] = [
        Self::Float(Format::SINGLE),
        Self::Integer { bytes: 4 },
        Self::Float(Format::DOUBLE),
        Self::Integer { bytes: 2 },
    ];

    pub fn bytes(self) -> u32 {
        match self {
            Self::Float(format) => format.bytes(),
            Self::Integer { bytes } => bytes,
            Self::Decimal => 10,
        }
    }

    pub fn unpack(self, bits: u128) -> Real {
        match self {
            Self::Float(format) => Real::unpack(bits, format),
            Self::Integer { bytes } => {
                Real::from_integer((bits as i64) << (64 - 8 * bytes) >> (64 - 8 * bytes))
            }
            Self::Decimal => {
                let digits = (0..DECIMAL_DIGITS)
                    .map(|place| (bits >> (4 * place) & 0xF) * 10u128.pow(place));
                Real::exact(bits >> 79 != 0, digits.sum(), 0)
            }
        }
    }

    pub fn pack(self, context: &mut Context, value: Real) -> u128 {
        match self {
            Self::Float(Format::EXTENDED) => value.pack(Format::EXTENDED),
            Self::Float(format) => context.scaled(value, 0, format).pack(format),
            Self::Integer { bytes } => {
                let limit = 1 << (8 * bytes - 1);
                let integer = context
                    .integer(value)
                    .filter(|it| (-limit..limit).contains(it));
                integer.unwrap_or_else(|| {
                    context.exceptions = arithmetic::INVALID;
                    -limit
                }) as u128
            }
            Self::Decimal => match context.integer(value).map(i128::unsigned_abs) {
                Some(size) if size < 10u128.pow(DECIMAL_DIGITS) => {
                    let digits = (0..DECIMAL_DIGITS)
                        .map(|place| (size / 10u128.pow(place) % 10) << (4 * place));
                    u128::from(value.is_negative) << 79 | digits.sum::<u128>()
                }
                _ => context.invalid().pack(Format::EXTENDED),
            },
        }
    }
}

impl Fpu {
    /// One of the eight operations of the top with another number, whose result goes to ST(depth).
    pub fn operate(&mut self, operation: u8, other: Real, depth: u8) -> u32 {
        if let 2 | 3 = operation {
            self.compare(other, true);
            if operation == 3 {
                self.pop();
            }
            return SIMPLE_COST;
        }
        let top = self.get(0);
        let result = self.compute(|context| match operation {
            0 => context.add(top, other),
            1 => context.multiply(top, other),
            4 => context.subtract(top, other),
            5 => context.subtract(other, top),
            6 => context.divide(top, other),
            _ => context.divide(other, top),
        });
        self.set(depth, result);
        if operation >= 6 {
            DIVIDE_COST
        } else {
            ADD_COST
        }
    }

    /// An instruction with no operand in memory. Some rows repeat others, undocumented.
    pub fn on_registers(&mut self, escape: u8, code: u8) -> Option<u32> {
        let (row, depth) = (code >> 3 & 7, code & 7);
        let (cost, pops) = match (escape, row) {
            (0 | 4 | 6, _) => {
                let other = self.get(depth);
                (
                    self.operate(row, other, if escape == 0 { 0 } else { depth }),
                    u8::from(escape == 6),
                )
            }
            (1, 4..) => (self.function(code)?, 0),
            _ => (SIMPLE_COST, self.rearrange(escape, row, depth)?),
        };
        (0..pops).for_each(|_| self.pop());
        Some(cost)
    }

    /// Gives how many numbers to pop afterwards.
    fn rearrange(&mut self, escape: u8, row: u8, depth: u8) -> Option<u8> {
        match (escape, row, depth) {
            (1, 0, _) => {
                let value = self.get(depth);
                self.push(value);
            }
            (1 | 5 | 7, 1, _) => {
                let (top, other) = (self.get(0), self.get(depth));
                self.set(0, other);
                self.set(depth, top);
            }
            // `fnop`, and what only the 8087 and the 287 needed.
            (1, 2, 0) | (3, 4, 0 | 1 | 4) => {}
            (3, 4, 2) => self.status &= !EXCEPTIONS,
            (3, 4, 3) => self.reset(),
            (5 | 7, 0, _) => {
                self.free(depth);
                return Some((escape == 7).into());
            }
            (1, 3, _) | (5 | 7, 2 | 3, _) => {
                let top = self.get(0);
                self.set(depth, top);
                return Some(((escape, row) != (5, 2)).into());
            }
            (2, 5, 1) | (5, 4 | 5, _) => {
                let other = self.get(depth);
                self.compare(other, false);
                return Some(if escape == 2 { 2 } else { row - 4 });
            }
            _ => return None,
        }
        Some(0)
    }
}
