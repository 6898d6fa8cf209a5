//! The 387's instructions, as far as they reach memory and the processor's registers.

use super::engine::Engine;
use super::fpu::{ADD_COST, Form, Format, Real, SIMPLE_COST};
use super::instruction::{Instruction, Mode};
use super::state::{Register, Width};

/// The control, status and tag words, and four that say where the last instruction was.
const ENVIRONMENT_FIELDS: u32 = 7;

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
