//! The program as the machine sees it: its RAM, and the code that vectors and drivers lead to.

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Handler, ProgramMemory, Registers};

use crate::abi::{Function, flag};
use crate::process::*;

const SYSTEM_ROM: u32 = 0xF_0000;
/// The interrupt itself, and `iret`.
const INTERRUPT_CYCLES: i32 = 60;

pub struct SharedMemory;

impl ProgramMemory for SharedMemory {
    fn read(&self, address: u32, bytes: &mut [u8]) {
        let ram = &Current::program().memory[address as usize..];
        bytes
            .iter_mut()
            .zip(ram)
            .for_each(|(byte, cell)| *byte = cell.get());
    }

    fn write(&self, address: u32, bytes: &[u8]) {
        let ram = &Current::program().memory[address as usize..];
        bytes
            .iter()
            .zip(ram)
            .for_each(|(&byte, cell)| cell.set(byte));
    }

    fn call(&self, pc: &mut Machine, routine: FarPointer) -> bool {
        // What the ROM has no handler for is an `iret`.
        if routine.physical() >= SYSTEM_ROM {
            return false;
        }
        let function = Process::of(pc).function(routine.into());
        Handler::with_registers(move |pc, registers| {
            run(&mut Process::of(pc), function, registers)
        })
        .call(pc);
        true
    }
}

/// An interrupt's frame suits a callback that ends with `retf` too, since the stack is put back.
fn run(p: &mut Process, function: Function, registers: &mut Registers) {
    let interrupted = p.cpu.save();
    p.cpu.set_registers(registers);
    // The hardware passes no registers, and the interrupted code would mostly have had this DS.
    if registers.ds == 0 {
        p.cpu.ds.set(p.program.data_segment);
    }
    for value in [p.cpu.flags.get(), p.program.code_segment.into(), 0] {
        p.push::<Unsigned>(value);
    }
    p.cpu.set_flag(flag::DIRECTION, false);
    p.cpu.budget.update(|budget| budget - INTERRUPT_CYCLES);
    p.run(function);
    *registers = p.cpu.registers();
    p.cpu.restore(&interrupted);
}
