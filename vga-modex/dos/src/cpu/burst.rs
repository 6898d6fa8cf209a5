//! Running code until the machine needs a turn.
//!
//! A burst ends only after a jump, at a port, within a `rep`, or where an interrupt is let in. None
//! of those depends on what has been decoded, so a run from a snapshot repeats exactly.

use vga_modex::pc::FarPointer;

use super::decode::{WINDOW_BYTES, decode};
use super::engine::{Engine, Flow};
use super::flags::flag;
use super::instruction::{Instruction, Kind};
use super::state::Width;
use super::step::{Exit, Steps};
use super::traces::END_OF_TRACES;

const SINGLE_STEP: u8 = 1;

impl Engine<'_> {
    /// Runs at least one instruction, and stops short of any trap or handler.
    pub fn run(&mut self, steps: &mut Steps, is_trap: impl Fn(usize) -> bool) {
        if self.state.is_shielded || self.state.flags.has(flag::TRAP) {
            return self.run_one();
        }
        loop {
            self.refuel();
            let address = self.state.code_address();
            let mut exit = if address < END_OF_TRACES {
                let first = match self.map.entries[address] {
                    0 if is_trap(address) => return,
                    0 => self.add_trace(steps, &is_trap),
                    first => first as usize,
                };
                (steps[first].run)(self, steps, &steps[first..])
            } else if is_trap(address) || self.is_at_handler() {
                return;
            } else {
                self.run_untraced(Exit::Jumped)
            };
            if exit == Exit::Stale {
                self.mend_trace(steps);
                exit = self.run_untraced(Exit::Resume);
            }
            if exit == Exit::Yield || exit == Exit::Jumped && self.left_ns() <= 0 {
                return;
            }
        }
    }

    fn is_at_handler(&self) -> bool {
        let place = self.state.code();
        place == RETURN_TO_HOST || self.pc.has_handler_at(place)
    }

    /// Runs one instruction, with what must follow it at once.
    pub fn run_one(&mut self) {
        let is_trapped = self.state.flags.has(flag::TRAP);
        self.state.is_shielded = false;
        let it = self.fetch();
        self.run_decoded(&it);
        self.state.is_shielded |= it.loads_stack_segment();
        if is_trapped
            && !it.loads_stack_segment()
            && it.kind != Kind::Interrupt
            && self.stop.is_none()
        {
            self.interrupt(SINGLE_STEP);
        }
    }

    fn run_untraced(&mut self, otherwise: Exit) -> Exit {
        let it = self.fetch();
        match self.run_decoded(&it) {
            Flow::Next if it.loads_stack_segment() && otherwise == Exit::Jumped => {
                self.state.is_shielded = true;
                Exit::Yield
            }
            Flow::Next => otherwise,
            Flow::Jump => Exit::Jumped,
            Flow::Yield => Exit::Yield,
        }
    }

    pub fn run_decoded(&mut self, it: &Instruction) -> Flow {
        self.fuel -= i64::from(self.instruction_ns);
        self.execute(it)
    }

    pub fn fetch(&mut self) -> Instruction {
        let address = self.state.code_address();
        if address < END_OF_TRACES {
            return self.decode_at(address).0;
        }
        let mut window = [0; WINDOW_BYTES];
        for (address, bytes) in (address as u32..).step_by(4).zip(window.as_chunks_mut().0) {
            *bytes = self.read(address, Width::Double).to_le_bytes();
        }
        decode(&window, address)
    }
}

/// Where a routine that Rust has called returns to: a place in the ROM that nothing else uses.
pub const RETURN_TO_HOST: FarPointer = FarPointer::new(0xF000, 0x0EF0);
