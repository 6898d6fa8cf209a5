//! The 387, by the opcode tables of Intel's manual.
//!
//! Exceptions are noted in the status word, and give the result that they do when masked. None
//! interrupts the program.

mod arithmetic;
mod functions;
mod real;
mod stack;

use arithmetic::Context;
use functions::{DIVIDE_COST, SIMPLE_COST};
use real::{Format, Real};
pub use stack::Fpu;

use super::engine::Engine;
use super::instruction::{Instruction, Mode};
use super::state::{Register, Width};

const ADD_COST: u32 = 5;
const DECIMAL_DIGITS: u32 = 18;
/// The control, status and tag words, and four that say where the last instruction was.
const ENVIRONMENT_FIELDS: u32 = 7;
/// In the status word.
const EXCEPTIONS: u16 = 0x80FF;

/// The form of a number in memory.
#[derive(Clone, Copy)]
enum Form {
    Float(Format),
    Integer { bytes: u32 },
    Decimal,
}

impl Form {
    /// By bits 1 and 2 of the opcode.
    const USUAL: [Self; 4] = [
        Self::Float(Format::SINGLE),
        Self::Integer { bytes: 4 },
        Self::Float(Format::DOUBLE),
        Self::Integer { bytes: 2 },
    ];

    fn bytes(self) -> u32 {
        match self {
            Self::Float(format) => format.bytes(),
            Self::Integer { bytes } => bytes,
            Self::Decimal => 10,
        }
    }

    fn unpack(self, bits: u128) -> Real {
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

    fn pack(self, context: &mut Context, value: Real) -> u128 {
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
    fn operate(&mut self, operation: u8, other: Real, depth: u8) -> u32 {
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
    fn on_registers(&mut self, escape: u8, code: u8) -> Option<u32> {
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

impl Engine<'_> {
    /// Gives `None` if there is no such instruction.
    pub fn coprocessor(&mut self, it: &Instruction) -> Option<()> {
        const STATUS_TO_AX: [u8; 2] = [7, 0xE0];
        let [escape, code] = (it.immediate as u16).to_be_bytes();
        let cost = if it.target.mode == Mode::Memory {
            self.with_memory(it, escape, code >> 3 & 7)?
        } else if [escape, code] == STATUS_TO_AX {
            self.state
                .set_word(Register::Ax, self.state.fpu.status_word());
            SIMPLE_COST
        } else {
            self.state.fpu.on_registers(escape, code)?
        };
        self.linger(cost);
        Some(())
    }

    fn with_memory(&mut self, it: &Instruction, escape: u8, row: u8) -> Option<u32> {
        let usual = Form::USUAL[usize::from(escape >> 1)];
        match (escape, row) {
            (0 | 2 | 4 | 6, _) => {
                let other = self.read_number(it, usual);
                return Some(self.state.fpu.operate(row, other, 0));
            }
            (_, 0) => self.load_number(it, usual),
            (_, 2 | 3) => self.store_number(it, usual, row == 3),
            (3, 5) => self.load_number(it, Form::Float(Format::EXTENDED)),
            (3, 7) => self.store_number(it, Form::Float(Format::EXTENDED), true),
            (7, 4) => self.load_number(it, Form::Decimal),
            (7, 5) => self.load_number(it, Form::Integer { bytes: 8 }),
            (7, 6) => self.store_number(it, Form::Decimal, true),
            (7, 7) => self.store_number(it, Form::Integer { bytes: 8 }, true),
            (1, 5) => self.state.fpu.control = self.read_bits(it, 0, 2) as u16,
            (1, 7) => self.write_bits(it, 0, 2, self.state.fpu.control.into()),
            (5, 7) => self.write_bits(it, 0, 2, self.state.fpu.status_word().into()),
            (1 | 5, 4) => self.restore_coprocessor(it, escape == 5),
            (1 | 5, 6) => self.save_coprocessor(it, escape == 5),
            _ => return None,
        }
        Some(if row == 0 { SIMPLE_COST } else { ADD_COST })
    }

    /// An even number of bytes, from that far into the memory operand.
    fn read_bits(&mut self, it: &Instruction, start: u32, bytes: u32) -> u128 {
        let mut word = |at| u128::from(self.read(self.address(it, start + at), Width::Word));
        (0..bytes).step_by(2).map(|at| word(at) << (8 * at)).sum()
    }

    fn write_bits(&mut self, it: &Instruction, start: u32, bytes: u32, bits: u128) {
        for at in (0..bytes).step_by(2) {
            self.write(
                self.address(it, start + at),
                Width::Word,
                (bits >> (8 * at)) as u32,
            );
        }
    }

    fn read_number(&mut self, it: &Instruction, form: Form) -> Real {
        form.unpack(self.read_bits(it, 0, form.bytes()))
    }

    fn load_number(&mut self, it: &Instruction, form: Form) {
        let value = self.read_number(it, form);
        self.state.fpu.push(value);
    }

    fn store_number(&mut self, it: &Instruction, form: Form, pops: bool) {
        let top = self.state.fpu.get(0);
        let bits = self.state.fpu.compute(|context| form.pack(context, top));
        self.write_bits(it, 0, form.bytes(), bits);
        if pops {
            self.state.fpu.pop();
        }
    }

    /// `fnstenv`, or with the numbers `fnsave`.
    fn save_coprocessor(&mut self, it: &Instruction, has_numbers: bool) {
        let (size, words) = (it.width.bytes(), self.state.fpu.environment());
        for (field, word) in (0..ENVIRONMENT_FIELDS).zip(words.into_iter().chain([0; 4])) {
            self.write_bits(it, field * size, size, word.into());
        }
        if has_numbers {
            for (depth, start) in number_places(it) {
                let bits = self
                    .state
                    .fpu
                    .bytes(depth)
                    .iter()
                    .rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
                self.write_bits(it, start, 10, bits);
            }
            self.state.fpu.reset();
        }
    }

    fn restore_coprocessor(&mut self, it: &Instruction, has_numbers: bool) {
        let words = [0, 1, 2].map(|field| self.read_bits(it, field * it.width.bytes(), 2) as u16);
        self.state.fpu.set_environment(words);
        for (depth, start) in number_places(it).filter(|_| has_numbers) {
            let bytes = self.read_bits(it, start, 10).to_le_bytes();
            self.state.fpu.bytes(depth).copy_from_slice(&bytes[..10]);
        }
    }
}

/// Where `fnsave` puts each number.
fn number_places(it: &Instruction) -> impl Iterator<Item = (u8, u32)> + use<> {
    (0..8).zip((ENVIRONMENT_FIELDS * it.width.bytes()..).step_by(10))
}
