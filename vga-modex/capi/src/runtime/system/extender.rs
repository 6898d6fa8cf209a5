//! What a DOS extender does: passes a flat program's pointers to services that take real-mode ones.

use std::cell::Cell;

use vga_modex::pc::FarPointer;
use vga_modex_dos::kernel::FOUND_BYTES;

use super::{DOS, MOUSE, pointer, real_interrupt, vectors};
use crate::abi::{Register, flag};
use crate::process::*;
use crate::runtime::kernel::dos;

/// Conventional memory below DOS's first block, for two strings and a transfer area.
const FIRST_COPY: Ptr = Ptr::far(0x0500, 0);
const SECOND_COPY: Ptr = Ptr::far(0x05E0, 0);
const FOUND_COPY: Ptr = Ptr::far(0x05F8, 0);
const LONGEST_NAME: usize = 260;

const SET_CALLBACK: u8 = 0x0C;
const SWAP_CALLBACK: u8 = 0x14;

const WRITE_STRING: u8 = 0x09;
const READ_LINE: u8 = 0x0A;
const SET_TRANSFER_AREA: u8 = 0x1A;
const SET_VECTOR: u8 = 0x25;
const GET_VECTOR: u8 = 0x35;
const READ: u8 = 0x3F;
const WRITE: u8 = 0x40;
const GET_FOLDER: u8 = 0x47;
const FIND_FIRST: u8 = 0x4E;
const FIND_NEXT: u8 = 0x4F;
const RENAME: u8 = 0x56;
/// The other functions that take a name at DS:DX.
const BY_NAME: [u8; 8] = [0x39, 0x3A, 0x3B, 0x3C, 0x3D, 0x41, 0x43, 0x5B];

#[derive(Default)]
struct TransferArea(Cell<Ptr>);

/// Makes the call with a pair of registers pointing elsewhere.
fn redirected(
    p: &mut Process,
    (segment, offset): (&Cell<u16>, &Register),
    place: FarPointer,
    call: impl FnOnce(&mut Process),
) {
    let before = (segment.replace(place.segment), offset.get());
    offset.set(place.offset.into());
    call(p);
    segment.set(before.0);
    offset.set(before.1);
}

/// Makes the call with a copy of the name that a pair of registers points to.
fn with_name(
    p: &mut Process,
    pair: (&Cell<u16>, &Register),
    copy: Ptr,
    call: impl FnOnce(&mut Process),
) {
    let name = p.bytes_until(pointer(p, pair.0.get(), pair.1), 0, LONGEST_NAME);
    p.set_string(copy, &name);
    redirected(p, pair, copy.real(), call);
}

pub fn serve(p: &mut Process, number: u8) {
    let cpu = p.cpu;
    let (data_pair, data) = ((&cpu.ds, &cpu.dx), pointer(p, cpu.ds.get(), &cpu.dx));
    let pass_on = |p: &mut Process| {
        real_interrupt(p, number);
        cpu.ax.set(cpu.ax.word().into());
    };
    match (number, cpu.ax.word().to_be_bytes()) {
        (MOUSE, [0, SET_CALLBACK | SWAP_CALLBACK]) => {
            let callback = vectors::real(pointer(p, cpu.es.get(), &cpu.dx));
            redirected(p, (&cpu.es, &cpu.dx), callback, pass_on);
        }
        (DOS, [SET_VECTOR, vector]) => vectors::set(p, vector, data),
        (DOS, [GET_VECTOR, vector]) => {
            cpu.es.set(0);
            cpu.bx.set(vectors::get(p, vector).address());
        }
        (DOS, [WRITE_STRING, _]) => {
            let text = p.bytes_until(data, b'$', u16::MAX.into());
            if !text.is_empty() {
                dos(p).write(p.pc, 1, &text).ok();
            }
        }
        (DOS, [READ_LINE, _]) => {
            let length = 2 + usize::from(p.get::<Byte>(data));
            p.copy(FIRST_COPY, data, length);
            redirected(p, data_pair, FIRST_COPY.real(), pass_on);
            p.copy(data, FIRST_COPY, length);
        }
        (DOS, [function @ (READ | WRITE), _]) => {
            let (handle, length) = (cpu.bx.word(), cpu.cx.get() as usize);
            let outcome = if function == READ {
                dos(p)
                    .read(p.pc, handle, length)
                    .inspect(|bytes| p.write(data, bytes))
                    .map(|bytes| bytes.len())
            } else {
                let bytes = p.bytes(data, length);
                dos(p).write(p.pc, handle, &bytes).map(|()| length)
            };
            cpu.set_flag(flag::CARRY, outcome.is_err());
            cpu.ax
                .set(outcome.map_or_else(|error| error as u32, |count| count as u32));
        }
        (DOS, [GET_FOLDER, _]) => {
            p.set_string(pointer(p, cpu.ds.get(), &cpu.si), &dos(p).current_folder());
            cpu.set_flag(flag::CARRY, false);
        }
        (DOS, [SET_TRANSFER_AREA, _]) => {
            p.state::<TransferArea>().0.set(data);
            redirected(p, data_pair, FOUND_COPY.real(), pass_on);
        }
        (DOS, [FIND_FIRST | FIND_NEXT, _]) => {
            let area = p
                .state::<TransferArea>()
                .0
                .get()
                .given()
                .unwrap_or(FOUND_COPY);
            p.copy(FOUND_COPY, area, FOUND_BYTES);
            with_name(p, data_pair, FIRST_COPY, pass_on);
            p.copy(area, FOUND_COPY, FOUND_BYTES);
        }
        (DOS, [RENAME, _]) => with_name(p, data_pair, FIRST_COPY, |p| {
            with_name(p, (&cpu.es, &cpu.di), SECOND_COPY, pass_on)
        }),
        (DOS, [function, _]) if BY_NAME.contains(&function) => {
            with_name(p, data_pair, FIRST_COPY, pass_on)
        }
        _ => pass_on(p),
    }
}
