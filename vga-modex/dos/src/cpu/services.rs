//! Calls between machine code and Rust, either way.

use vga_modex::pc::{Author, FarPointer, Processor, Registers};
use vga_modex::{Machine, vga};

use super::burst::RETURN_TO_HOST;
use super::flags::flag;
use super::{Cpu, Register, State, Stop};
use crate::xms;

/// What entering and leaving a service takes, in plain instructions.
pub const COST: u32 = 20;

/// Pushes a word on the program's stack.
pub fn push(pc: &mut Machine, word: u16) {
    let state = State::of(pc);
    state.set_word(Register::Sp, state.word(Register::Sp).wrapping_sub(2));
    let top = state.stack().physical();
    pc.write_memory(top, &word.to_le_bytes());
}

/// The word on the program's stack that has `depth` others above it.
pub fn stacked(pc: &mut Machine, depth: u16) -> u16 {
    let (top, mut bytes) = (State::of(pc).stack(), [0; 2]);
    let place = FarPointer::new(top.segment, top.offset.wrapping_add(depth.wrapping_mul(2)));
    pc.read_memory(place.physical(), &mut bytes);
    u16::from_le_bytes(bytes)
}

/// The `int` before a return address, or if there is none that address.
fn calling_instruction(pc: &mut Machine, back: FarPointer) -> FarPointer {
    const INT: u8 = 0xCD;
    let before = FarPointer::new(back.segment, back.offset.wrapping_sub(2));
    let is_int = !vga::ADDRESSES.contains(&before.physical()) && pc.peek(before.physical()) == INT;
    if is_int { before } else { back }
}

/// Runs the handler at CS:IP and returns to its caller, unless it has set CS:IP itself.
pub fn serve(pc: &mut Machine) {
    let state = State::of(pc);
    let (entry, present_flags, mut registers) = (state.code(), state.flags(), state.registers());
    // Every other handler is an interrupt's.
    let is_far_routine = entry.physical() == xms::ENTRY.physical();
    state.is_a20_on |= is_far_routine && xms::needs_a20(&registers);
    let flags = if is_far_routine {
        present_flags
    } else {
        stacked(pc, 2)
    };
    (registers.carry, registers.zero) = (flags & flag::CARRY != 0, flags & flag::ZERO != 0);
    let caller = FarPointer::new(stacked(pc, 1), stacked(pc, 0));
    if pc.is_inspected() {
        let place = calling_instruction(pc, caller);
        pc.set_author(Some(Author::Code(place)));
    }

    pc.call_far(entry, &mut registers);
    pc.set_interrupts_enabled(false);

    let state = State::of(pc);
    if state.code() == entry {
        let frame_bytes = if is_far_routine { 4 } else { 6 };
        state.set_word(
            Register::Sp,
            state.word(Register::Sp).wrapping_add(frame_bytes),
        );
        state.jump(caller);
        state.set_flags(flags);
        state.set_registers(&registers);
    }
}

impl Cpu {
    /// Runs the routine at an address until it returns, by `retf` or `iret`. It finds the registers
    /// and the stack as they are, with a return address on top. CS:IP is then put back, and the
    /// other registers are as the routine left them.
    ///
    /// # Errors
    /// The reason, if the program stopped first.
    pub fn call_far(&self, pc: &mut Machine, routine: FarPointer) -> Result<(), Stop> {
        let (back, were_enabled) = (State::of(pc).code(), pc.set_interrupts_enabled(false));
        push(pc, RETURN_TO_HOST.segment);
        push(pc, RETURN_TO_HOST.offset);
        State::of(pc).jump(routine);
        self.run_until(pc, |pc| State::of(pc).code() == RETURN_TO_HOST)?;
        State::of(pc).jump(back);
        pc.set_interrupts_enabled(were_enabled);
        Ok(())
    }
}

impl Processor for Cpu {
    fn call(&self, pc: &mut Machine, routine: FarPointer, registers: &mut Registers) {
        let were_enabled = pc.set_interrupts_enabled(false);
        let state = State::of(pc);
        let interrupted = state.clone();
        state.set_flags(if were_enabled { flag::INTERRUPT } else { 0 });
        state.set_registers(registers);
        // A routine that ends with `retf` leaves these behind, and SP is put back anyway.
        let flags = state.flags();
        push(pc, flags);
        if self.call_far(pc, routine).is_ok() {
            *registers = State::of(pc).registers();
            *State::of(pc) = interrupted;
        }
        pc.set_interrupts_enabled(were_enabled);
    }
}
