//! `int86` and its relatives, which pass registers in structures.

use std::cell::Cell;

use super::{DOS, EQUIPMENT, MEMORY_SIZE, interrupt, service, word};
use crate::abi::{Cpu, Register, flag};
use crate::process::*;

/// In the order of `union REGS`.
fn general(cpu: &Cpu) -> [&Register; 6] {
    [&cpu.ax, &cpu.bx, &cpu.cx, &cpu.dx, &cpu.si, &cpu.di]
}

/// In the order of `struct SREGS`.
fn segments(cpu: &Cpu) -> [&Cell<u16>; 4] {
    [&cpu.es, &cpu.cs, &cpu.ss, &cpu.ds]
}

/// Runs `body` on the registers, and then puts them back.
pub fn keeping_registers<R>(p: &mut Process, body: impl FnOnce(&mut Process) -> R) -> R {
    let saved = p.cpu.save();
    let result = body(p);
    p.cpu.restore(&saved);
    result
}

/// A service gives 16 bits, and a member whose half the program set has rubbish in the rest.
fn result(number: u8, register: &Register) -> u32 {
    const DPMI: u8 = 0x31;
    match number {
        DOS | DPMI => register.get(),
        _ => register.word().into(),
    }
}

fn call(p: &mut Process, number: u8, input: Ptr, output: Ptr, with_segments: Option<Ptr>) -> u32 {
    /// Borland's tells the disk interrupts from the rest with a comparison, whose carry stays.
    const FIRST_DISK_INTERRUPT: u8 = 0x25;
    keeping_registers(p, |p| {
        let (cpu, mut fields) = (p.cpu, Fields(input));
        let [es, _, _, ds] = with_segments.map_or(segments(cpu).map(Cell::get), |place| {
            std::array::from_fn(|index| p.get::<Word>(place + 2 * index as u32))
        });
        for register in general(cpu) {
            register.set(fields.get::<Unsigned>(p));
        }
        // The flat form has BP too.
        let has_bp = p.dialect.is_flat;
        if has_bp {
            cpu.bp.set(fields.get::<Unsigned>(p));
        }
        cpu.es.set(es);
        cpu.ds.set(ds);
        let is_borland = p.dialect.compiler == Compiler::Borland && !p.dialect.is_flat;
        cpu.set_flag(
            flag::CARRY,
            is_borland && number < FIRST_DISK_INTERRUPT && number != DOS,
        );
        interrupt(p, number);

        let mut fields = Fields(output);
        for register in general(cpu).into_iter().chain(has_bp.then_some(&cpu.bp)) {
            fields.put::<Unsigned>(p, result(number, register));
        }
        fields.put::<Bool>(p, cpu.has(flag::CARRY));
        if is_borland || has_bp {
            fields.put::<Unsigned>(p, cpu.flags.get());
        }
        if let Some(place) = with_segments {
            p.set::<Word>(place, cpu.es.get());
            p.set::<Word>(place + 6, cpu.ds.get());
        }
        if number == DOS && cpu.has(flag::CARRY) {
            p.set::<Word>(p.variable("_doserrno"), cpu.ax.word());
        }
        result(number, &cpu.ax)
    })
}

fn call_dos(p: &mut Process, ax: u16, segment: u16, dx: u32) -> u32 {
    keeping_registers(p, |p| {
        p.cpu.ax.set(ax.into());
        p.cpu.dx.set(dx);
        p.cpu.ds.set(segment);
        interrupt(p, DOS);
        p.cpu.ax.get()
    })
}

/// With DS:DX pointing to something.
fn call_dos_with(p: &mut Process, ax: u16, argument: Ptr) -> u32 {
    match p.dialect.is_flat {
        true => call_dos(p, ax, 0, argument.address()),
        false => call_dos(
            p,
            ax,
            argument.real().segment,
            argument.real().offset.into(),
        ),
    }
}

routines! {
    /// What `geninterrupt` is.
    fn __int__(p, number: Byte) {
        interrupt(p, number);
    }

    fn int86 | _int86 | int386(p, number: Byte, input: Ptr, output: Ptr) -> Unsigned {
        call(p, number, input, output, None)
    }

    fn int86x | _int86x | int386x(p, number: Byte, input: Ptr, output: Ptr, segments: Ptr) -> Unsigned {
        call(p, number, input, output, Some(segments))
    }

    fn intdos | _intdos(p, input: Ptr, output: Ptr) -> Unsigned {
        call(p, DOS, input, output, None)
    }

    fn intdosx | _intdosx(p, input: Ptr, output: Ptr, segments: Ptr) -> Unsigned {
        call(p, DOS, input, output, Some(segments))
    }

    fn bdos | _bdos(p, ah: Byte, dx: Unsigned, al: Byte) -> Unsigned {
        call_dos(p, word(ah, al), p.program.data_segment, dx)
    }

    fn bdosptr(p, ah: Byte, argument: Ptr, al: Byte) -> Unsigned {
        call_dos_with(p, word(ah, al), argument)
    }

    /// Takes a `struct REGPACK`.
    fn intr(p, number: Byte, pack: Ptr) {
        keeping_registers(p, |p| {
            let cpu = p.cpu;
            let registers = [&cpu.ax, &cpu.bx, &cpu.cx, &cpu.dx, &cpu.bp, &cpu.si, &cpu.di];
            let mut fields = Fields(pack);
            registers.iter().for_each(|register| register.set(fields.get::<Unsigned>(p)));
            [&cpu.ds, &cpu.es].iter().for_each(|segment| segment.set(fields.get::<Unsigned>(p) as u16));
            cpu.set_flag(flag::CARRY, false);
            interrupt(p, number);
            let rest = [cpu.ds.get().into(), cpu.es.get().into(), cpu.flags.get()];
            p.set_array::<Unsigned>(pack, registers.map(|register| result(number, register)).into_iter().chain(rest));
        });
    }

    fn segread | _segread(p, place: Ptr) {
        p.set_array::<Word>(place, segments(p.cpu).map(Cell::get));
    }

    fn biosequip | _bios_equiplist(p) -> Unsigned {
        service(p, EQUIPMENT, [0; 4]).ax.into()
    }

    fn biosmemory | _bios_memsize(p) -> Unsigned {
        service(p, MEMORY_SIZE, [0; 4]).ax.into()
    }

    fn getdta(p) -> FarPtr {
        const GET_TRANSFER_AREA: u8 = 0x2F;
        let answer = service(p, DOS, [word(GET_TRANSFER_AREA, 0), 0, 0, 0]);
        Ptr::far(answer.es, answer.bx)
    }

    fn setdta(p, area: FarPtr) {
        const SET_TRANSFER_AREA: u8 = 0x1A;
        call_dos_with(p, word(SET_TRANSFER_AREA, 0), area);
    }

    /// Nothing is plugged in, so each gives its status for a time-out.
    fn bioscom | _bios_serialcom(_) -> Unsigned {
        0x8000
    }

    fn biosprint | _bios_printer(_) -> Unsigned {
        0x01
    }
}
