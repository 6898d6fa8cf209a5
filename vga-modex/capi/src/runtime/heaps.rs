//! `malloc` and its relatives.
//!
//! The near heap is the rest of the data segment, or a flat program's extended memory. The far heap
//! takes blocks from DOS as it grows, and gives them back as it shrinks.

use std::collections::HashMap;
use std::ops::Range;

use vga_modex_dos::kernel::blocks;

use super::errors::{self, Errno};
use super::heap::Heap;
use super::kernel::dos;
use crate::process::*;

const PARAGRAPH: u32 = 16;
/// The compilers kept a record here before each block, so a small overrun may harm nothing. It is
/// why Borland's far blocks begin at offset 4.
const HEADER_BYTES: u32 = 4;
/// A flat program's `malloc` leaves this much conventional memory to those who ask DOS.
const KEPT_FOR_DOS: u32 = 128 * 1024;
/// What stays at the end of an arena, so that DOS's record does not land on a block just freed.
const SLACK_BYTES: u32 = 1024;
const CYCLES: u32 = 150;

#[derive(Default)]
struct Heaps {
    near: Heap,
    far: Heap,
    /// The blocks of DOS's that make up the far heap.
    arenas: Vec<Range<u32>>,
    constants: HashMap<Vec<u8>, Ptr>,
}

#[derive(Clone, Copy)]
enum Kind {
    Near,
    Far,
}

pub fn start(p: &Process, near: Range<u32>) {
    p.borrow::<Heaps>()
        .near
        .add(near.start.next_multiple_of(PARAGRAPH)..near.end);
}

fn paragraphs(bytes: u32) -> u16 {
    bytes.div_ceil(PARAGRAPH).try_into().unwrap_or(u16::MAX)
}

/// Where a block's contents begin.
fn header(p: &Process, kind: Kind) -> u32 {
    match (kind, p.dialect.compiler) {
        _ if p.dialect.is_flat => 0,
        (Kind::Near, _) | (_, Compiler::Borland) => HEADER_BYTES,
        _ => 0,
    }
}

fn block_bytes(p: &Process, kind: Kind, bytes: u32) -> Option<u32> {
    let unit = if matches!(kind, Kind::Near) && !p.dialect.is_flat {
        4
    } else {
        PARAGRAPH
    };
    bytes
        .checked_add(HEADER_BYTES)?
        .checked_next_multiple_of(unit)
}

impl Heaps {
    fn of(&mut self, kind: Kind) -> &mut Heap {
        match kind {
            Kind::Near => &mut self.near,
            Kind::Far => &mut self.far,
        }
    }

    /// Adds that much to the far heap, at its end if DOS has room there.
    fn grow(&mut self, p: &mut Process, bytes: u32) -> Option<()> {
        if let Some(last) = self.arenas.last_mut() {
            let end = self
                .far
                .gap_before(last.end)
                .unwrap_or(last.end)
                .checked_add(bytes)?;
            if blocks::resize(p.pc, paragraphs(last.start), paragraphs(end - last.start)).is_ok() {
                self.far.add(std::mem::replace(&mut last.end, end)..end);
                return Some(());
            }
        }
        let start = u32::from(blocks::allocate(p.pc, paragraphs(bytes), dos(p).program()).ok()?)
            * PARAGRAPH;
        self.arenas.push(start..start + bytes);
        self.far.add(start..start + bytes);
        Some(())
    }

    /// Gives DOS what is free at the end of each arena.
    fn shrink(&mut self, p: &mut Process) {
        self.arenas.retain_mut(|arena| {
            let Some(gap) = self.far.gap_before(arena.end) else {
                return true;
            };
            let end = if gap == arena.start {
                gap
            } else {
                arena.end.min(gap + SLACK_BYTES)
            };
            self.far.remove_gap(gap);
            self.far.add(gap..end);
            arena.end = end;
            let (segment, size) = (paragraphs(arena.start), paragraphs(end - arena.start));
            // If the program has trampled on DOS's records, the memory is only lost.
            let _ = if size == 0 {
                blocks::free(p.pc, segment)
            } else {
                blocks::resize(p.pc, segment, size)
            };
            size > 0
        });
    }

    /// The heap, start and size of the block that a pointer leads to.
    fn find(&mut self, p: &Process, place: Ptr) -> Option<(Kind, u32, u32)> {
        [Kind::Near, Kind::Far].into_iter().find_map(|kind| {
            let start = place.address().checked_sub(header(p, kind))?;
            Some((kind, start, self.of(kind).size(start)? - header(p, kind)))
        })
    }
}

fn take(p: &mut Process, kind: Kind, bytes: u32) -> Option<Ptr> {
    p.spend(CYCLES);
    let (mut heaps, size) = (p.borrow::<Heaps>(), block_bytes(p, kind, bytes)?);
    let start = match (heaps.of(kind).allocate(size), kind) {
        (None, Kind::Far) => heaps.grow(p, size).and_then(|()| heaps.far.allocate(size)),
        (start, _) => start,
    }?;
    Some(match kind {
        Kind::Far if !p.dialect.is_flat => Ptr::far(paragraphs(start), header(p, kind) as u16),
        _ => p.pointer_to(start + header(p, kind)),
    })
}

fn allocate_far(p: &mut Process, bytes: u32) -> Option<Ptr> {
    if !p.dialect.is_flat {
        return take(p, Kind::Far, bytes);
    }
    // A program from a 16-bit compiler may give any block to a device.
    let room = (u32::from(blocks::largest(p.pc)) * PARAGRAPH).saturating_sub(KEPT_FOR_DOS);
    let has_room = bytes < room.max(p.borrow::<Heaps>().far.largest());
    let low = (has_room && p.dialect.is_real_mode_compiler()).then(|| take(p, Kind::Far, bytes));
    low.flatten().or_else(|| take(p, Kind::Near, bytes))
}

/// `malloc`.
pub fn allocate(p: &mut Process, bytes: u32) -> Option<Ptr> {
    match p.dialect.has_far_data || p.dialect.is_flat && p.dialect.is_real_mode_compiler() {
        true => allocate_far(p, bytes),
        false => take(p, Kind::Near, bytes),
    }
}

/// `free`. The block keeps its contents, and a pointer that leads to no block is ignored.
pub fn free(p: &mut Process, place: Ptr) {
    p.spend(CYCLES);
    let mut heaps = p.borrow::<Heaps>();
    if let Some((kind, start, _)) = heaps.find(p, place) {
        heaps.of(kind).free(start);
        heaps.shrink(p);
    }
}

/// A copy of a string that lasts.
pub fn constant(p: &mut Process, text: &[u8]) -> Ptr {
    let known = p.borrow::<Heaps>().constants.get(text).copied();
    known.unwrap_or_else(|| {
        let place = duplicate(p, text);
        p.borrow::<Heaps>().constants.insert(text.into(), place);
        place
    })
}

/// `strdup`.
pub fn duplicate(p: &mut Process, text: &[u8]) -> Ptr {
    let place = allocate(p, text.len() as u32 + 1);
    place
        .inspect(|&place| p.set_string(place, text))
        .unwrap_or(Ptr::NULL)
}

pub fn largest_near(p: &Process) -> u32 {
    p.borrow::<Heaps>()
        .near
        .largest()
        .saturating_sub(HEADER_BYTES)
}

fn largest_far(p: &mut Process) -> u32 {
    if p.dialect.is_flat {
        return largest_near(p);
    }
    let heaps = p.borrow::<Heaps>();
    let at_end = heaps.arenas.last().map_or(0, |last| {
        let limit = last.start + u32::from(blocks::room(p.pc, paragraphs(last.start))) * PARAGRAPH;
        limit.saturating_sub(heaps.far.gap_before(last.end).unwrap_or(last.end))
    });
    let from_dos = u32::from(blocks::largest(p.pc)) * PARAGRAPH;
    at_end
        .max(from_dos)
        .max(heaps.far.largest())
        .saturating_sub(PARAGRAPH)
}

type Allocator = fn(&mut Process, u32) -> Option<Ptr>;

fn allocate_near(p: &mut Process, bytes: u32) -> Option<Ptr> {
    take(p, Kind::Near, bytes)
}

fn for_program(p: &mut Process, allocator: Allocator, bytes: u32) -> Ptr {
    if bytes == 0 && matches!(p.dialect.compiler, Compiler::Borland | Compiler::Watcom) {
        return Ptr::NULL;
    }
    allocator(p, bytes).unwrap_or_else(|| errors::fail_with(p, Errno::NoMemory, Ptr::NULL))
}

fn zeroed(p: &mut Process, allocator: Allocator, count: u32, size: u32, most: u32) -> Ptr {
    let bytes = count
        .checked_mul(size)
        .filter(|&bytes| bytes <= most)
        .unwrap_or(u32::MAX);
    let place = for_program(p, allocator, bytes);
    if !place.is_null() {
        super::memory::fill(p, place.huge(), 0, bytes);
    }
    place
}

fn reallocate(p: &mut Process, allocator: Allocator, old: Ptr, bytes: u32) -> Ptr {
    let found = p.borrow::<Heaps>().find(p, old);
    let Some((kind, start, old_bytes)) = found else {
        return for_program(p, allocator, bytes);
    };
    if bytes == 0 {
        free(p, old);
        return Ptr::NULL;
    }
    if let Some(size) = block_bytes(p, kind, bytes) {
        let mut heaps = p.borrow::<Heaps>();
        let end = start + old_bytes + header(p, kind);
        if !p.dialect.is_flat
            && size > end - start
            && heaps.arenas.last().is_some_and(|last| last.end == end)
        {
            heaps.grow(p, size - (end - start));
        }
        let has_stayed = heaps.of(kind).resize(start, size);
        heaps.shrink(p);
        if has_stayed {
            return old;
        }
    }
    let new = for_program(p, allocator, bytes);
    if !new.is_null() {
        super::memory::copy(p, new.huge(), old.huge(), old_bytes.min(bytes));
        free(p, old);
    }
    new
}

/// The largest `size_t`.
fn most(p: &Process) -> u32 {
    u32::MAX >> (32 - 8 * p.dialect.int_bytes())
}

fn size_of_block(p: &Process, place: Ptr) -> u32 {
    p.borrow::<Heaps>()
        .find(p, place)
        .map_or(0, |block| block.2.min(most(p)))
}

routines! {
    fn malloc(p, bytes: Unsigned) -> Ptr {
        for_program(p, allocate, bytes)
    }

    fn calloc(p, count: Unsigned, size: Unsigned) -> Ptr {
        zeroed(p, allocate, count, size, most(p))
    }

    fn realloc(p, old: Ptr, bytes: Unsigned) -> Ptr {
        reallocate(p, allocate, old, bytes)
    }

    fn free(p, place: Ptr) {
        free(p, place);
    }

    fn _nmalloc(p, bytes: Unsigned) -> NearPtr {
        for_program(p, allocate_near, bytes)
    }

    fn _ncalloc(p, count: Unsigned, size: Unsigned) -> NearPtr {
        zeroed(p, allocate_near, count, size, most(p))
    }

    fn _nrealloc(p, old: NearPtr, bytes: Unsigned) -> NearPtr {
        reallocate(p, allocate_near, old, bytes)
    }

    fn _nfree(p, place: NearPtr) {
        free(p, place);
    }

    fn farmalloc(p, bytes: UnsignedLong) -> FarPtr {
        for_program(p, allocate_far, bytes)
    }

    fn _fmalloc(p, bytes: Unsigned) -> FarPtr {
        for_program(p, allocate_far, bytes)
    }

    fn farcalloc(p, count: UnsignedLong, size: UnsignedLong) -> FarPtr {
        zeroed(p, allocate_far, count, size, u32::MAX)
    }

    fn _fcalloc(p, count: Unsigned, size: Unsigned) -> FarPtr {
        zeroed(p, allocate_far, count, size, most(p))
    }

    fn halloc | _halloc(p, count: UnsignedLong, size: Unsigned) -> FarPtr {
        zeroed(p, allocate_far, count, size, u32::MAX)
    }

    fn farrealloc(p, old: FarPtr, bytes: UnsignedLong) -> FarPtr {
        reallocate(p, allocate_far, old, bytes)
    }

    fn _frealloc(p, old: FarPtr, bytes: Unsigned) -> FarPtr {
        reallocate(p, allocate_far, old, bytes)
    }

    fn farfree | _ffree | hfree | _hfree(p, place: FarPtr) {
        free(p, place);
    }

    fn _msize(p, place: Ptr) -> Unsigned {
        size_of_block(p, place)
    }

    fn _fmsize(p, place: FarPtr) -> Unsigned {
        size_of_block(p, place)
    }

    /// In the near models the header takes the low half.
    fn coreleft(p) -> UnsignedLong {
        if p.dialect.has_far_data { largest_far(p) } else { largest_near(p) }
    }

    fn farcoreleft(p) -> UnsignedLong {
        largest_far(p)
    }

    fn _memavl | _memmax(p) -> Unsigned {
        largest_near(p)
    }

    /// Gives -1 for success, or the most that there is.
    fn allocmem(p, paragraphs: Unsigned, segment: Ptr) -> Int {
        match blocks::allocate(p.pc, paragraphs.try_into().unwrap_or(u16::MAX), dos(p).program()) {
            Ok(block) => {
                p.set::<Unsigned>(segment, block.into());
                -1
            }
            Err(error) => {
                errors::note(p, error);
                blocks::largest(p.pc).into()
            }
        }
    }

    fn freemem(p, segment: Word) -> Int {
        let outcome = blocks::free(p.pc, segment);
        errors::status(p, outcome)
    }

    fn setblock(p, segment: Word, paragraphs: Word) -> Int {
        blocks::resize(p.pc, segment, paragraphs).map_or_else(|_| blocks::room(p.pc, segment).into(), |()| -1)
    }

    /// `segment` gets the most that there is if it fails.
    fn _dos_allocmem(p, paragraphs: Unsigned, segment: Ptr) -> Unsigned {
        let outcome = blocks::allocate(p.pc, paragraphs.try_into().unwrap_or(u16::MAX), dos(p).program());
        let answer = outcome.unwrap_or_else(|_| blocks::largest(p.pc));
        // Watcom's takes a pointer to a `short`.
        let bytes = if p.dialect.compiler == Compiler::Watcom { 2 } else { p.dialect.int_bytes() };
        p.write_bits(segment, bytes, answer.into());
        errors::code(p, outcome.map(drop))
    }

    fn _dos_freemem(p, segment: Word) -> Unsigned {
        let outcome = blocks::free(p.pc, segment);
        errors::code(p, outcome)
    }

    fn _dos_setblock(p, paragraphs: Word, segment: Word, most: Ptr) -> Unsigned {
        let outcome = blocks::resize(p.pc, segment, paragraphs);
        if outcome.is_err() {
            let room = blocks::room(p.pc, segment);
            p.set::<Unsigned>(most, room.into());
        }
        errors::code(p, outcome)
    }

    /// The translator makes the calls that name it.
    fn alloca | _alloca(_) {
        misuse("it cannot be called through a pointer or from assembly language");
    }

    fn stackavail | _stackavail(p) -> Unsigned {
        p.stack_room()
    }

    /// The program cannot reach the records, so each gives its compiler's `_HEAPOK`.
    fn heapcheck | farheapcheck | _heapchk | _fheapchk | _nheapchk(p) -> Int {
        if p.dialect.compiler == Compiler::Borland { 2 } else { -2 }
    }

    /// The heaps grow and shrink by themselves.
    fn _heapmin | _fheapmin | _heapshrink | _heapgrow | _nheapgrow | _fheapgrow(p) -> Int {
        p.borrow::<Heaps>().shrink(p);
        0
    }
}
