//! INT 31h, for flat programs. A selector is the paragraph at which its segment begins.

use vga_modex_dos::kernel::blocks;

use super::registers::keeping_registers;
use super::{DPMI, pointer, real_interrupt, report_missing, vectors};
use crate::abi::{Register, flag};
use crate::process::*;
use crate::runtime::heaps;
use crate::runtime::kernel::dos;

const FREE_DESCRIPTOR: u16 = 0x0001;
const SEGMENT_TO_DESCRIPTOR: u16 = 0x0002;
const GET_BASE: u16 = 0x0006;
const SET_LIMIT: u16 = 0x0008;
const ALLOCATE_DOS: u16 = 0x0100;
const FREE_DOS: u16 = 0x0101;
const RESIZE_DOS: u16 = 0x0102;
const GET_REAL_VECTOR: u16 = 0x0200;
const SET_REAL_VECTOR: u16 = 0x0201;
const GET_VECTOR: u16 = 0x0204;
const SET_VECTOR: u16 = 0x0205;
const SIMULATE_INTERRUPT: u16 = 0x0300;
const GET_VERSION: u16 = 0x0400;
const MEMORY_INFORMATION: u16 = 0x0500;
const ALLOCATE: u16 = 0x0501;
const FREE: u16 = 0x0502;
const LOCK: u16 = 0x0600;
const RELOCK: u16 = 0x0603;
const MAP_PHYSICAL: u16 = 0x0800;
const UNMAP_PHYSICAL: u16 = 0x0801;
const DISABLE: u16 = 0x0900;
const ENABLE: u16 = 0x0901;
const ASK_ENABLED: u16 = 0x0902;

const VERSION_0_90: u16 = 0x005A;
const PAGE_BYTES: u32 = 4096;

fn set_pair(high: &Register, low: &Register, value: u32) {
    high.set_word((value >> 16) as u16);
    low.set_word(value as u16);
}

fn pair(high: &Register, low: &Register) -> u32 {
    u32::from(high.word()) << 16 | u32::from(low.word())
}

pub fn serve(p: &mut Process) {
    let succeeded = perform(p);
    p.cpu.set_flag(flag::CARRY, !succeeded);
}

fn perform(p: &mut Process) -> bool {
    let cpu = p.cpu;
    let (function, bx, block) = (cpu.ax.word(), cpu.bx.word(), cpu.dx.word());
    match function {
        // No memory is ever paged out, and no limit is checked.
        FREE_DESCRIPTOR | SET_LIMIT | LOCK..=RELOCK | MAP_PHYSICAL | UNMAP_PHYSICAL => {}
        SEGMENT_TO_DESCRIPTOR => cpu.ax.set(bx.into()),
        GET_BASE => set_pair(&cpu.cx, &cpu.dx, u32::from(bx) * 16),
        ALLOCATE_DOS => match blocks::allocate(p.pc, bx, dos(p).program()) {
            Ok(segment) => [&cpu.ax, &cpu.dx]
                .iter()
                .for_each(|register| register.set(segment.into())),
            Err(error) => {
                cpu.ax.set(error as u32);
                cpu.bx.set(blocks::largest(p.pc).into());
                return false;
            }
        },
        FREE_DOS => return blocks::free(p.pc, block).is_ok(),
        RESIZE_DOS => return blocks::resize(p.pc, block, bx).is_ok(),
        GET_REAL_VECTOR => set_pair(&cpu.cx, &cpu.dx, vectors::get(p, bx as u8).real().into()),
        SET_REAL_VECTOR => vectors::set(p, bx as u8, Ptr::far(cpu.cx.word(), block)),
        GET_VECTOR => {
            cpu.cx.set(0);
            cpu.dx.set(vectors::get(p, bx as u8).address());
        }
        SET_VECTOR => vectors::set(p, bx as u8, pointer(p, cpu.cx.word(), &cpu.dx)),
        SIMULATE_INTERRUPT => simulate(p, bx as u8, pointer(p, cpu.es.get(), &cpu.di)),
        GET_VERSION => {
            const IS_32_BIT: u16 = 1;
            const PIC_VECTORS: u16 = 0x0870;
            for (register, value) in [
                (&cpu.ax, VERSION_0_90),
                (&cpu.bx, IS_32_BIT),
                (&cpu.cx, 4),
                (&cpu.dx, PIC_VECTORS),
            ] {
                register.set_word(value);
            }
        }
        MEMORY_INFORMATION => describe_memory(p, pointer(p, cpu.es.get(), &cpu.di)),
        ALLOCATE => match heaps::allocate(p, pair(&cpu.bx, &cpu.cx)) {
            Some(place) => {
                set_pair(&cpu.bx, &cpu.cx, place.address());
                set_pair(&cpu.si, &cpu.di, place.address());
            }
            None => return false,
        },
        FREE => heaps::free(p, Ptr::linear(pair(&cpu.si, &cpu.di))),
        DISABLE..=ASK_ENABLED => {
            cpu.ax
                .set_word(DISABLE | u16::from(cpu.has(flag::INTERRUPTS)));
            if function != ASK_ENABLED {
                p.set_interrupts_enabled(function == ENABLE);
            }
        }
        _ => {
            report_missing(p, DPMI, function);
            return false;
        }
    }
    true
}

/// The largest block in bytes, then eight counts of pages and three reserved fields.
pub fn describe_memory(p: &mut Process, place: Ptr) {
    let bytes = heaps::largest_near(p);
    let pages = [bytes / PAGE_BYTES; 7];
    p.set_array::<UnsignedLong>(place, [bytes].into_iter().chain(pages).chain([u32::MAX; 4]));
}

/// Makes a real-mode call with the registers in a table.
pub fn simulate(p: &mut Process, number: u8, table: Ptr) {
    const FLAGS: u32 = 0x20;
    keeping_registers(p, |p| {
        let cpu = p.cpu;
        let general = [
            (&cpu.di, 0),
            (&cpu.si, 4),
            (&cpu.bp, 8),
            (&cpu.bx, 16),
            (&cpu.dx, 20),
            (&cpu.cx, 24),
            (&cpu.ax, 28),
        ];
        let segments = [(&cpu.es, FLAGS + 2), (&cpu.ds, FLAGS + 4)];
        general
            .iter()
            .for_each(|&(register, at)| register.set(p.get::<Word>(table + at).into()));
        segments
            .iter()
            .for_each(|&(segment, at)| segment.set(p.get::<Word>(table + at)));
        cpu.set_flag(flag::CARRY, false);
        real_interrupt(p, number);
        general
            .iter()
            .for_each(|&(register, at)| p.set::<Word>(table + at, register.word()));
        segments
            .iter()
            .for_each(|&(segment, at)| p.set::<Word>(table + at, segment.get()));
        p.set::<Word>(table + FLAGS, cpu.flags.get() as u16);
    });
}
