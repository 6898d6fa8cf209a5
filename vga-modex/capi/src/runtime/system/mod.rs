//! Software interrupts, and the other ways into DOS and the BIOS.

mod dpmi;
mod extender;
pub mod go32;
pub mod registers;
pub mod vectors;

use std::collections::BTreeSet;

use vga_modex::pc::Registers;
use vga_modex_dos::xms;

use crate::abi::{Register, flag};
use crate::process::*;

pub const VIDEO: u8 = 0x10;
pub const EQUIPMENT: u8 = 0x11;
pub const MEMORY_SIZE: u8 = 0x12;
pub const KEYBOARD: u8 = 0x16;
pub const CLOCK: u8 = 0x1A;
pub const DOS: u8 = 0x21;
const DPMI: u8 = 0x31;
const MOUSE: u8 = 0x33;

/// 10 µs.
const SERVICE_CYCLES: u32 = 660;

/// The missing services that the user has been told of.
#[derive(Default)]
struct Reported(BTreeSet<(u8, u16)>);

/// A register from its halves.
pub fn word(high: u8, low: u8) -> u16 {
    u16::from_be_bytes([high, low])
}

/// Calls a service that takes no buffer, with AX, BX, CX and DX.
pub fn service(p: &mut Process, number: u8, [ax, bx, cx, dx]: [u16; 4]) -> Registers {
    let mut registers = Registers {
        ax,
        bx,
        cx,
        dx,
        ..Registers::default()
    };
    p.pc.call_bios(number, &mut registers, &mut []).or_quit();
    registers
}

/// The address in a pair of registers. A flat program's own segment takes a whole offset.
fn pointer(p: &Process, segment: u16, offset: &Register) -> Ptr {
    match segment {
        0 if p.dialect.is_flat => Ptr::linear(offset.get()),
        _ => Ptr::far(segment, offset.word()),
    }
}

/// The table that a service of the BIOS takes, and its length.
fn table(p: &Process, number: u8) -> Option<(Ptr, usize)> {
    const CURSOR_MASKS: usize = 64;
    const MOUSE_STATE: usize = 96;
    const PALETTE_AND_BORDER: usize = 17;
    const STATE_BLOCK: usize = 64;
    const WITH_COLOURS: usize = 4;
    let (cpu, count) = (p.cpu, usize::from(p.cpu.cx.word()));
    let (offset, length) = match (number, cpu.ax.word().to_be_bytes()) {
        (VIDEO, [0x10, 0x02 | 0x09]) => (&cpu.dx, PALETTE_AND_BORDER),
        (VIDEO, [0x10, 0x12 | 0x17]) => (&cpu.dx, 3 * count),
        (VIDEO, [0x11, 0x00 | 0x10]) => (&cpu.bp, usize::from(cpu.bx.word() >> 8) * count),
        (VIDEO, [0x13, 0 | 1]) => (&cpu.bp, count),
        (VIDEO, [0x13, _]) => (&cpu.bp, 2 * count),
        (VIDEO, [0x1B, _]) => (&cpu.di, STATE_BLOCK),
        (VIDEO, [0x1C, 1 | 2]) if count & WITH_COLOURS == 0 => (&cpu.bx, 2 * STATE_BLOCK),
        (VIDEO, [0x1C, 1 | 2]) => (&cpu.bx, 14 * STATE_BLOCK),
        (MOUSE, [0, 0x09]) => (&cpu.dx, CURSOR_MASKS),
        (MOUSE, [0, 0x16 | 0x17]) => (&cpu.dx, MOUSE_STATE),
        _ => return None,
    };
    Some((pointer(p, cpu.es.get(), offset), length))
}

/// `int`, on the register file.
pub fn interrupt(p: &mut Process, number: u8) {
    match number {
        DPMI if p.dialect.is_flat => dpmi::serve(p),
        DOS | MOUSE if p.dialect.is_flat => extender::serve(p, number),
        _ => real_interrupt(p, number),
    }
}

fn real_interrupt(p: &mut Process, number: u8) {
    let (asked, vector) = (p.cpu.registers(), vectors::get(p, number));
    let is_own = p.program.function_at(vector.address()).is_some();
    let mut registers = Registers {
        carry: true,
        ..asked
    };
    if !vector.is_null() {
        let place = table(p, number);
        let given = place.map_or(Vec::new(), |(start, length)| p.bytes(start, length));
        let mut copy = given.clone();
        p.pc.call_bios(number, &mut registers, &mut copy).or_quit();
        if let Some((start, _)) = place.filter(|_| copy != given) {
            p.write(start, &copy);
        }
    }
    if registers
        == (Registers {
            carry: true,
            ..asked
        })
        && !is_own
    {
        report_missing(p, number, asked.ax);
    } else if matches!(number, VIDEO..=MEMORY_SIZE | KEYBOARD | MOUSE) {
        // These end with `iret`, which puts the flag back.
        registers.carry |= asked.carry;
    }
    p.cpu.set_registers(&registers);
    if !is_own {
        p.spend(SERVICE_CYCLES);
    }
}

fn report_missing(p: &Process, number: u8, ax: u16) {
    if p.borrow::<Reported>().0.insert((number, ax)) {
        let position = p.program.position();
        warn(format_args!(
            "{position}: INT {number:02X}h with AX = {ax:04X}h is not provided, and does nothing"
        ));
    }
}

/// Runs what the machine has at an address, and pops the frame that the program has pushed.
pub fn call_from_program(p: &mut Process, target: Ptr) {
    let mut registers = Registers {
        carry: false,
        ..p.cpu.registers()
    };
    p.pc.call_far(vectors::real(target), &mut registers);
    if target.address() == xms::ENTRY.physical() {
        p.move_stack(4);
    } else {
        let int_bytes = p.dialect.int_bytes();
        let flags = p.get::<Unsigned>(p.stack() + 2 * int_bytes);
        p.move_stack(3 * int_bytes as i32);
        p.cpu.flags.set(flags);
        p.set_interrupts_enabled(flags & flag::INTERRUPTS != 0);
    }
    p.cpu.set_registers(&registers);
}
