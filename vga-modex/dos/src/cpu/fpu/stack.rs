//! The 387's registers: a stack of eight numbers, a control word and a status word.

use std::cmp::Ordering;

use super::arithmetic::{Context, INVALID, compare};
use super::real::{Class, Format, QUIET, Real};

/// The condition code, in the status word.
pub const C0: u16 = 0x0100;
pub const C1: u16 = 0x0200;
pub const C2: u16 = 0x0400;
pub const C3: u16 = 0x4000;
const STACK_FAULT: u16 = 0x0040;
const TOP_SHIFT: u32 = 11;
/// Every exception masked, 64 bits, to nearest.
const FIRST_CONTROL: u16 = 0x037F;
const EMPTY_TAG: u16 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Fpu {
    /// In the extended format, which takes less room than a [`Real`].
    registers: [[u8; 10]; 8],
    /// A bit for each register that is not empty.
    in_use: u8,
    top: u8,
    pub control: u16,
    /// Without the top of the stack.
    pub status: u16,
}

impl Default for Fpu {
    fn default() -> Self {
        Self {
            registers: [[0; _]; _],
            in_use: 0,
            top: 0,
            control: FIRST_CONTROL,
            status: 0,
        }
    }
}

impl Fpu {
    /// `fninit` leaves the numbers themselves.
    pub fn reset(&mut self) {
        *self = Self {
            registers: self.registers,
            ..Self::default()
        };
    }

    fn number(&self, depth: u8) -> u8 {
        (self.top + depth) % 8
    }

    pub fn is_empty(&self, depth: u8) -> bool {
        self.in_use >> self.number(depth) & 1 == 0
    }

    /// The bytes of ST(depth), empty or not.
    pub fn bytes(&mut self, depth: u8) -> &mut [u8; 10] {
        &mut self.registers[usize::from(self.number(depth))]
    }

    fn contents(&self, depth: u8) -> Real {
        let mut bytes = [0; 16];
        bytes[..10].copy_from_slice(&self.registers[usize::from(self.number(depth))]);
        Real::unpack(u128::from_le_bytes(bytes), Format::EXTENDED)
    }

    fn stack_fault(&mut self, is_overflow: bool) -> Real {
        self.status = self.status & !C1 | (C1 * u16::from(is_overflow)) | INVALID | STACK_FAULT;
        Real::INDEFINITE
    }

    pub fn get(&mut self, depth: u8) -> Real {
        if self.is_empty(depth) {
            self.stack_fault(false)
        } else {
            self.contents(depth)
        }
    }

    pub fn set(&mut self, depth: u8, value: Real) {
        self.bytes(depth)
            .copy_from_slice(&value.pack(Format::EXTENDED).to_le_bytes()[..10]);
        self.in_use |= 1 << self.number(depth);
    }

    pub fn free(&mut self, depth: u8) {
        self.in_use &= !(1 << self.number(depth));
    }

    /// Makes ST(depth) the top.
    pub fn turn(&mut self, depth: u8) {
        self.top = self.number(depth);
    }

    pub fn push(&mut self, value: Real) {
        self.turn(7);
        let value = if self.is_empty(0) {
            value
        } else {
            self.stack_fault(true)
        };
        self.set(0, value);
    }

    pub fn pop(&mut self) {
        self.free(0);
        self.turn(1);
    }

    pub fn set_condition(&mut self, bits: u16) {
        self.status = self.status & !(C0 | C1 | C2 | C3) | bits;
    }

    /// Compares the top with a number. `fucom` does not mind a quiet NaN.
    pub fn compare(&mut self, other: Real, minds_quiet_nan: bool) {
        let top = self.get(0);
        if [top, other]
            .iter()
            .any(|it| it.is_nan() && (minds_quiet_nan || it.digits & QUIET == 0))
        {
            self.status |= INVALID;
        }
        self.set_condition(match compare(top, other) {
            Some(Ordering::Greater) => 0,
            Some(Ordering::Less) => C0,
            Some(Ordering::Equal) => C3,
            None => C0 | C2 | C3,
        });
    }

    /// `fxam`.
    pub fn examine(&mut self) {
        let top = self.contents(0);
        let class = match top.class {
            _ if self.is_empty(0) => C3 | C0,
            Class::NotANumber => C0,
            Class::Infinite => C2 | C0,
            Class::Zero => C3,
            Class::Finite if is_denormal(top) => C3 | C2,
            Class::Finite => C2,
        };
        self.set_condition(class | (C1 * u16::from(top.is_negative)));
    }

    /// Does arithmetic as the control word says, and notes its exceptions.
    pub fn compute<R>(&mut self, work: impl FnOnce(&mut Context) -> R) -> R {
        let mut context = Context::new(self.control);
        let result = work(&mut context);
        self.status |= context.exceptions;
        result
    }

    pub fn status_word(&self) -> u16 {
        self.status | u16::from(self.top) << TOP_SHIFT
    }

    /// The control, status and tag words.
    pub fn environment(&self) -> [u16; 3] {
        let tag = |depth| match self.contents(depth) {
            _ if self.is_empty(depth) => EMPTY_TAG,
            it if it.class == Class::Finite && !is_denormal(it) => 0,
            it if it.class == Class::Zero => 1,
            _ => 2,
        };
        let tags = (0..8)
            .map(|depth| tag(depth) << (2 * self.number(depth)))
            .sum();
        [self.control, self.status_word(), tags]
    }

    pub fn set_environment(&mut self, [control, status, tags]: [u16; 3]) {
        (self.control, self.status) = (control, status & !(7 << TOP_SHIFT));
        self.top = (status >> TOP_SHIFT) as u8 % 8;
        self.in_use = (0..8)
            .map(|number| u8::from(tags >> (2 * number) & 3 != EMPTY_TAG) << number)
            .sum();
    }
}

fn is_denormal(value: Real) -> bool {
    value.exponent <= -Format::EXTENDED.max_exponent()
}
