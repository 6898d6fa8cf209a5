//! Decoding code into traces, and keeping them true as the program changes it.
//!
//! A trace is the steps of a run of instructions, past any branches that are not taken. A write to
//! one of its bytes drops it. When that code is decoded again, the instruction that was patched
//! gets a check before it, and further patches cost no more than decoding that one.

use std::ops::Range;

use vga_modex::pc::CONVENTIONAL_BYTES;

use super::alu::{Binary, COUNT_MASK, Shift, Unary};
use super::code_map::{CodeMap, MAX_TRACE_BYTES};
use super::decode::{WINDOW_BYTES, decode};
use super::engine::Engine;
use super::instruction::{Instruction, Kind, Mode, Repeat, StringOperation};
use super::quick::choose;
use super::step::{Step, Steps, general, shielded_link};

/// Code from here on is decoded each time that it runs.
pub const END_OF_TRACES: usize = CONVENTIONAL_BYTES - WINDOW_BYTES;
const MAX_TRACE_INSTRUCTIONS: usize = 32;
/// About 10 MiB. With more, all are thrown away.
const MAX_STEPS: usize = 1 << 18;

/// Sets of arithmetic flags.
const NO_FLAGS: u8 = 0;
const CARRY: u8 = 1;
const OTHERS: u8 = 2;
const ALL_FLAGS: u8 = CARRY | OTHERS;

/// The flags that an instruction may read, and those that it always sets. One that can leave the
/// trace or end the burst counts as reading all.
fn flag_use(it: &Instruction) -> (u8, u8) {
    use Kind::*;
    let always_shifts = it.source.mode == Mode::Immediate && it.immediate & COUNT_MASK != 0;
    match it.kind {
        Binary(self::Binary::Adc | self::Binary::Sbb) => (CARRY, ALL_FLAGS),
        Binary(_) | Unary(self::Unary::Neg) => (NO_FLAGS, ALL_FLAGS),
        Unary(self::Unary::Inc | self::Unary::Dec) => (NO_FLAGS, OTHERS),
        Shift(self::Shift::Rcl | self::Shift::Rcr) => (CARRY, NO_FLAGS),
        Shift(self::Shift::Shl | self::Shift::Shr | self::Shift::Sar) if always_shifts => {
            (NO_FLAGS, ALL_FLAGS)
        }
        String(StringOperation::Load) if it.repeat == Repeat::Once => (NO_FLAGS, NO_FLAGS),
        Unary(_)
        | Shift(_)
        | ShiftLeftDouble { .. }
        | ShiftRightDouble { .. }
        | Multiply { .. }
        | MultiplyInto { .. }
        | Move
        | ZeroExtend(_)
        | SignExtend(_)
        | SignToDx
        | Exchange
        | LoadAddress
        | Translate
        | LoadSegment(_)
        | StoreSegment(_)
        | LoadPointer(_)
        | Push
        | Pop
        | PushSegment(_)
        | PopSegment(_)
        | Leave => (NO_FLAGS, NO_FLAGS),
        _ => (ALL_FLAGS, NO_FLAGS),
    }
}

/// Gives each step of a new trace its function, from the last to the first.
fn specialise(steps: &mut [Step], is_checked: impl Fn(usize) -> bool) {
    let mut needed = ALL_FLAGS;
    for (index, step) in steps.iter_mut().enumerate().rev() {
        if is_checked(index + 1) {
            needed = ALL_FLAGS;
            continue;
        }
        let (read, set) = flag_use(&step.it);
        let changed = if set == OTHERS { OTHERS } else { ALL_FLAGS };
        step.run = choose(&step.it, needed & changed != 0);
        // A write may change the very instructions that were to set the flags again.
        if step.it.target.mode == Mode::Memory
            || matches!(step.it.kind, Kind::Push | Kind::PushSegment(_))
        {
            needed = ALL_FLAGS;
        }
        needed = needed & !set | read;
    }
}

impl Engine<'_> {
    pub fn decode_at(&self, address: usize) -> (Instruction, Range<usize>) {
        let window = self.ram[address..].first_chunk().unwrap_or(&[0; _]);
        let it = decode(window, address);
        (it, address..address + usize::from(it.length))
    }

    pub fn drop_all_traces(&mut self, steps: &mut Steps) {
        *steps = vec![Step::MISSING];
        self.map = CodeMap::default();
    }

    /// Decodes the trace at CS:IP, up to the first trap, and gives its first step.
    pub fn add_trace(&mut self, steps: &mut Steps, is_trap: impl Fn(usize) -> bool) -> usize {
        if steps.len() > MAX_STEPS {
            self.drop_all_traces(steps);
        }
        let (first, start) = (steps.len(), self.state.code_address());
        let end_of_segment = start + 0x1_0000 - usize::from(self.state.ip);
        let limit = (start + MAX_TRACE_BYTES - WINDOW_BYTES)
            .min(END_OF_TRACES)
            .min(end_of_segment);
        let (mut address, mut elapsed_ns, mut checked) = (start, 0, 0u128);
        for _ in 0..MAX_TRACE_INSTRUCTIONS {
            let (it, bytes) = self.decode_at(address);
            if self.map.is_patched(bytes.clone()) {
                steps.push(Step::check(
                    address as u16,
                    &self.ram[bytes.clone()],
                    elapsed_ns,
                ));
                checked |= 1 << (steps.len() - first);
            } else {
                self.map.watched[bytes.clone()].fill(1);
            }
            (address, elapsed_ns) = (bytes.end, elapsed_ns + self.instruction_ns);
            steps.push(Step {
                run: general,
                it,
                elapsed_ns,
            });
            if it.never_falls_through() || address >= limit || is_trap(address) {
                break;
            }
        }
        specialise(&mut steps[first..], |index| checked >> index & 1 != 0);
        let mut last = Step::link(address as u16, elapsed_ns);
        if address >= end_of_segment {
            // Code that runs round its segment with no jump must still let the burst end.
            (last.it.kind, last.it.immediate) = (Kind::Jump, last.it.end.into());
            last.run = choose(&last.it, true);
        } else if is_trap(address) && steps[steps.len() - 1].it.loads_stack_segment() {
            last.run = shielded_link;
        }
        steps.push(last);
        self.map.add_trace(start..address, first);
        first
    }

    /// Brings the step after a failed check up to date with the instruction at CS:IP.
    pub fn mend_trace(&mut self, steps: &mut Steps) {
        let address = self.state.code_address();
        let [check, step, after, ..] = &mut steps[self.stale_step..] else {
            return;
        };
        if address >= END_OF_TRACES {
            return;
        }
        let (it, bytes) = self.decode_at(address);
        if it.length != step.it.length {
            // A return that cuts an unrolled loop short will soon be taken out again.
            if it.never_falls_through() {
                return;
            }
            *after = Step::link(it.end, step.elapsed_ns);
        }
        *check = Step::check(address as u16, &self.ram[bytes], check.elapsed_ns);
        (step.it, step.run) = (it, choose(&it, true));
    }
}
