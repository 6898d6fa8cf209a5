//! The vector table, and the interrupt flag.

use std::cell::Cell;

use vga_modex::pc::{FarPointer, FastTimer, Speed};

use super::call_from_program;
use crate::abi::flag;
use crate::process::*;

const VECTOR_BYTES: u16 = 4;

/// A routine's address as a vector holds it. The machine knows its own by their segments' starts.
pub fn real(code: Ptr) -> FarPointer {
    match code == code.huge() {
        true => FarPointer::new((code.address() >> 4) as u16 & 0xF000, code.address() as u16),
        false => code.real(),
    }
}

pub fn get(p: &mut Process, number: u8) -> Ptr {
    FarPointer::from(p.get::<UnsignedLong>(Ptr::far(0, VECTOR_BYTES * u16::from(number)))).into()
}

pub fn set(p: &mut Process, number: u8, handler: Ptr) {
    p.set::<UnsignedLong>(
        Ptr::far(0, VECTOR_BYTES * u16::from(number)),
        real(handler).into(),
    );
}

/// The place of each of AX, BX, CX, DX, SI, DI, BP, DS, ES and the flags among the parameters of an
/// `interrupt` function.
fn frame_slots(dialect: Dialect) -> [u32; 10] {
    match dialect.compiler {
        Compiler::Borland | Compiler::Djgpp => [8, 7, 6, 5, 2, 1, 0, 3, 4, 11],
        Compiler::Microsoft => [9, 6, 8, 7, 3, 2, 4, 1, 0, 12],
        Compiler::Watcom => [11, 8, 10, 9, 5, 4, 6, 3, 2, 14],
    }
}

routines! {
    fn getvect | _dos_getvect(p, number: Byte) -> FarPtr {
        get(p, number)
    }

    fn setvect | _dos_setvect(p, number: Byte, handler: FarPtr) {
        set(p, number, handler);
    }

    /// Calls a handler with the registers that the running one was given, and leaves that one with
    /// the results. `_chain_intr` is this and then a return.
    fn __chain(p, handler: FarPtr) {
        let (cpu, int_bytes) = (p.cpu, p.dialect.int_bytes());
        let frame = super::pointer(p, cpu.ss.get(), &cpu.bp);
        let [general @ .., ds, es, flags] = frame_slots(p.dialect).map(|slot| frame + slot * int_bytes);
        let registers = [&cpu.ax, &cpu.bx, &cpu.cx, &cpu.dx, &cpu.si, &cpu.di, &cpu.bp];
        let saved = cpu.save();
        for (register, place) in registers.iter().zip(general) {
            register.set(p.get::<Unsigned>(place));
        }
        cpu.ds.set(p.get::<Word>(ds));
        cpu.es.set(p.get::<Word>(es));
        let callers_flags = p.get::<Unsigned>(flags);
        for value in [callers_flags & !flag::INTERRUPTS, 0, 0] {
            p.push::<Unsigned>(value);
        }
        match p.program.function_at(handler.address()) {
            Some(function) => p.run(function),
            None => call_from_program(p, handler),
        }
        for (register, place) in registers.iter().zip(general) {
            p.set::<Unsigned>(place, register.get());
        }
        p.set::<Word>(ds, cpu.ds.get());
        p.set::<Word>(es, cpu.es.get());
        p.set::<Unsigned>(flags, cpu.flags.get() | callers_flags & flag::INTERRUPTS);
        cpu.restore(&saved);
    }

    /// DJGPP's say whether they were enabled.
    fn enable | _enable(p) {
        if p.dialect.compiler == Compiler::Djgpp {
            Bool::give(p, p.cpu.has(flag::INTERRUPTS));
        }
        p.set_interrupts_enabled(true);
    }

    fn disable | _disable(p) {
        if p.dialect.compiler == Compiler::Djgpp {
            Bool::give(p, p.cpu.has(flag::INTERRUPTS));
        }
        p.set_interrupts_enabled(false);
    }

    /// The timer routine of *Action Arcade Adventure Set*, which the book has in assembly language.
    fn set_rate(p, factor: Int) {
        let running = p.state::<Cell<Option<FastTimer>>>();
        running.set(match running.take() {
            None if factor > 1 => Some(FastTimer::install(p.pc, factor as u16)),
            Some(timer) if factor <= 1 => {
                timer.remove(p.pc);
                None
            }
            unchanged => unchanged,
        });
    }

    fn vga_modex_set_speed(p, processor: Int) {
        p.pc.set_speed(match processor {
            386 => Speed::Isa386,
            486 => Speed::LocalBus486,
            0 => Speed::Unlimited,
            _ => misuse(format_args!("{processor} is not a speed; choose 386, 486 or 0 for unlimited")),
        });
    }
}
