//! The 386 and the 387.

mod damage;
mod inspector;
mod machine;
#[path = "../output/mod.rs"]
mod output;
mod patching;
mod programs;
mod random;
mod vectors;

use std::rc::Rc;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Speed};
use vga_modex_dos::cpu::{Cpu, Register, Segment, State, Stop};

const CODE: u16 = 0x1000;
/// `cli`, `hlt`.
const END: [u8; 2] = [0xFA, 0xF4];

fn at(offset: u16) -> FarPointer {
    FarPointer::new(CODE, offset)
}

/// A 486 that is about to run `code` at offset 0 of the segment that DS has too.
fn boot(code: &[&[u8]]) -> (Machine, Rc<Cpu>) {
    boot_on(Machine::headless(), code)
}

fn boot_on(mut pc: Machine, code: &[&[u8]]) -> (Machine, Rc<Cpu>) {
    pc.set_speed(Speed::LocalBus486);
    let cpu = Cpu::install(&mut pc);
    pc.write_memory(at(0).physical(), &code.concat());
    let state = State::of(&mut pc);
    state.jump(at(0));
    state.set_segment(Segment::Ds, CODE);
    state.set_stack(FarPointer::new(0x2000, 0));
    (pc, cpu)
}

/// Runs up to an [`END`].
fn finish(pc: &mut Machine, cpu: &Cpu) {
    let outcome = cpu.run_for(pc, Duration::from_secs(5));
    assert!(matches!(outcome, Err(Stop::Halted(_))), "{outcome:?}");
}

fn word(pc: &mut Machine, register: Register) -> u16 {
    State::of(pc).word(register)
}
