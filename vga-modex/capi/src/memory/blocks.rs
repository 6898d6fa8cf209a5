//! Copies and fills that work wherever their pointers lead, planar video memory included.
//!
//! Lengths are read as 32 bits, which is all that a call without a prototype passes.

use super::far;
use super::layout::{self, GRAPHICS};
use crate::boundary::{Ptr, size};
use crate::machine;

/// A copy or fill of this many bytes takes as long as one turn of a loop.
const BYTES_PER_TURN: usize = 8;

/// The physical address, if a pointer leads to video memory of which the program has no copy.
#[inline]
fn planar(pointer: Ptr) -> Option<u32> {
    let place = layout::physical(pointer.address()).filter(|place| GRAPHICS.contains(place))?;
    machine::with(|pc| !pc.vga().is_chained()).then_some(place as u32)
}

fn store(destination: Ptr, bytes: &[u8]) {
    match planar(destination) {
        Some(start) => machine::draw(|pc| {
            (start..)
                .zip(bytes)
                .for_each(|(address, &byte)| pc.poke(address, byte))
        }),
        None => destination.store(bytes),
    }
}

fn load(source: Ptr, bytes: &mut [u8]) {
    match planar(source) {
        Some(start) => machine::draw(|pc| {
            (start..)
                .zip(bytes)
                .for_each(|(address, byte)| *byte = pc.peek(address))
        }),
        None => source.load(bytes),
    }
}

/// Lets `source` fill up to `length` bytes at `destination`. It returns how many it filled.
pub fn fill_from(
    mut destination: Ptr,
    length: usize,
    source: impl FnOnce(&mut [u8]) -> usize,
) -> usize {
    if !layout::is_video(destination.address()) {
        return source(destination.slice_mut(length));
    }
    let mut bytes = vec![0; length.min(GRAPHICS.len())];
    let filled = source(&mut bytes);
    store(destination, &bytes[..filled]);
    filled
}

/// Passes the `length` bytes at `source` to `reader`.
pub fn read_with<R>(source: Ptr, length: usize, reader: impl FnOnce(&[u8]) -> R) -> R {
    if !layout::is_video(source.address()) {
        return reader(source.slice(length));
    }
    let mut bytes = vec![0; length.min(GRAPHICS.len())];
    load(source, &mut bytes);
    reader(&bytes)
}

fn spend(bytes: usize) {
    machine::spend_turns((bytes / BYTES_PER_TURN) as u32);
}

fn copy(destination: Ptr, source: Ptr, length: i32) -> Ptr {
    let length = size(length, "length");
    match (planar(destination), planar(source)) {
        _ if length == 0 => {}
        // Each read loads the latches for the write that follows it, as in `rep movsb`.
        (Some(to), Some(from)) => machine::draw(|pc| {
            for offset in 0..length.min(GRAPHICS.len()) as u32 {
                let byte = pc.peek(from + offset);
                pc.poke(to + offset, byte);
            }
        }),
        (None, None) => destination.copy_from(source, length),
        _ => read_with(source, length, |bytes| store(destination, bytes)),
    }
    spend(length);
    destination
}

fn fill(destination: Ptr, value: u8, length: i32) -> Ptr {
    let length = size(length, "length");
    match planar(destination) {
        _ if length == 0 => {}
        Some(start) => machine::draw(|pc| {
            (start..)
                .take(length.min(GRAPHICS.len()))
                .for_each(|address| pc.poke(address, value));
        }),
        None => destination.fill(value, length),
    }
    spend(length);
    destination
}

fn load_far<const BYTES: usize>(segment: i32, offset: i32) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    load(far::pointer(segment, offset), &mut bytes);
    bytes
}

const GRAPHICS_SEGMENT: i32 = (GRAPHICS.start / 16) as i32;

export! {
    fn vga_modex_memcpy | vga_modex_memmove | _fmemcpy | _fmemmove(destination: Ptr, source: Ptr, length: i32) -> Ptr {
        copy(destination, source, length)
    }

    fn movmem(source: Ptr, destination: Ptr, length: i32) {
        copy(destination, source, length);
    }

    fn movedata | _movedata(from_segment: i32, from: i32, to_segment: i32, to: i32, length: i32) {
        copy(far::pointer(to_segment, to), far::pointer(from_segment, from), length);
    }

    fn vga_modex_memset | _fmemset(destination: Ptr, value: i32, length: i32) -> Ptr {
        fill(destination, value as u8, length)
    }

    fn setmem(destination: Ptr, length: i32, value: i32) {
        fill(destination, value as u8, length);
    }

    fn peek(segment: i32, offset: i32) -> i32 {
        i16::from_le_bytes(load_far(segment, offset)).into()
    }

    fn peekb(segment: i32, offset: i32) -> i32 {
        i8::from_le_bytes(load_far(segment, offset)).into()
    }

    fn poke(segment: i32, offset: i32, value: i32) {
        store(far::pointer(segment, offset), &(value as u16).to_le_bytes());
    }

    fn pokeb(segment: i32, offset: i32, value: i32) {
        store(far::pointer(segment, offset), &[value as u8]);
    }

    fn vga_peek(offset: i32) -> i32 {
        u8::from_le_bytes(load_far(GRAPHICS_SEGMENT, offset)).into()
    }

    fn vga_poke(offset: i32, value: i32) {
        store(far::pointer(GRAPHICS_SEGMENT, offset), &[value as u8]);
    }
}
