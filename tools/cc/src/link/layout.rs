//! Gives everything its address: code first, then far data, then DGROUP.

use std::cmp::Reverse;

use super::{Item, ItemId, Program, What};
use crate::assembly::{Address, Place};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::Compiler;
use crate::types::Reach;

/// These agree with the library's header.
const LOAD_ADDRESS: u64 = 0x8000;
const FLAT_ADDRESS: u64 = 0x100_0000;

const PARAGRAPH: u64 = 16;
const SEGMENT_BYTES: u64 = 0x1_0000;
/// What is left below the video memory must hold a stack.
const CONVENTIONAL_END: u64 = 0x9_C000;
const MAX_FLAT_DATA_BYTES: u64 = 56 << 20;
/// A 16-bit compiler's program in the flat model keeps this much data where devices can reach it.
const MAX_LOW_FLAT_DATA_BYTES: u64 = 300 << 10;
/// Nothing lies where a null near pointer leads, nor a little past it.
const NULL_GUARD_BYTES: u64 = 0x90;

#[derive(Clone, Copy)]
enum Thing {
    Item(ItemId),
    Piece(usize),
}

/// Something that needs room.
#[derive(Clone, Copy)]
struct Tenant {
    thing: Thing,
    size: u64,
    alignment: u64,
}

struct Layout<'p, 'a> {
    program: &'p mut Program<'a>,
    /// The linear addresses of the open segment's start, and of the first free byte.
    segment_start: u64,
    next: u64,
}

pub fn lay_out(program: &mut Program) -> Result<()> {
    let nowhere = Address {
        segment: 0,
        offset: 0,
    };
    program.map.pieces = vec![nowhere; program.assembly.pieces.len()];
    let mut layout = Layout {
        program,
        segment_start: LOAD_ADDRESS,
        next: LOAD_ADDRESS,
    };
    layout.place_code()?;
    layout.place_data()?;
    for item in &mut program.items {
        if let What::Assembly(export) = &item.what {
            item.address = program.map.pieces[export.piece];
            item.address.offset = item.address.offset.wrapping_add(export.offset);
        }
    }
    Ok(())
}

fn total(tenants: &[Tenant]) -> u64 {
    let add = |end: u64, it: &Tenant| end.next_multiple_of(it.alignment) + it.size;
    tenants.iter().fold(0, add)
}

fn too_large(what: &str, bytes: u64, limit: u64, cure: &str) -> Diagnostic {
    let [size, limit] = [bytes.div_ceil(1024), limit / 1024];
    Position::default().error(format!(
        "{what} {size} KiB, and there is room for {limit}{cure}"
    ))
}

/// The order of DGROUP: the library's variables; each file's initialised variables and then its
/// literals; and each file's other variables, which Borland put in reverse.
fn rank(item: &Item, compiler: Compiler) -> (u8, usize, bool, usize) {
    let Some(origin) = item.origin() else {
        return Default::default();
    };
    let is_literal = origin.symbol.name.is_empty();
    let part = match item.what {
        What::Data(_, data)
            if data.bytes.is_empty() && data.relocations.is_empty() && !is_literal =>
        {
            2
        }
        _ => 1,
    };
    let is_reversed = part == 2 && compiler == Compiler::Borland;
    let turn = if is_reversed {
        !origin.id.0
    } else {
        origin.id.0
    };
    (part, origin.unit, is_literal, turn)
}

impl Layout<'_, '_> {
    fn items(&self, is_wanted: impl Fn(&Item) -> bool) -> Vec<Tenant> {
        let (items, dialect) = (&self.program.items, self.program.dialect);
        let mut ids = Vec::from_iter((0..items.len()).filter(|&id| is_wanted(&items[id])));
        ids.sort_by_key(|&id| rank(&items[id], dialect.compiler));
        let tenant = |id: ItemId| {
            let alignment = match (&items[id].what, dialect.compiler) {
                (What::Data(origin, _), Compiler::Borland) if !dialect.is_flat() => {
                    origin.symbol.ty.alignment().min(dialect.packing.into())
                }
                _ => dialect.word_size(),
            };
            Tenant {
                thing: Thing::Item(id),
                size: items[id].size().into(),
                alignment: alignment.into(),
            }
        };
        ids.into_iter().map(tenant).collect()
    }

    fn pieces(&self, is_wanted: fn(&Place) -> bool) -> Vec<Tenant> {
        let pieces = self.program.assembly.pieces.iter().enumerate();
        let pieces = pieces.filter(|(_, piece)| is_wanted(&piece.place));
        Vec::from_iter(pieces.map(|(index, piece)| Tenant {
            thing: Thing::Piece(index),
            size: piece.size.into(),
            alignment: piece.alignment.max(1).into(),
        }))
    }

    fn open_segment(&mut self, alignment: u64) -> u16 {
        self.next = self.next.next_multiple_of(alignment.max(PARAGRAPH));
        self.segment_start = if self.program.dialect.is_flat() {
            0
        } else {
            self.next
        };
        (self.segment_start / PARAGRAPH) as u16
    }

    fn place(&mut self, tenant: Tenant) {
        let offset = (self.next - self.segment_start).next_multiple_of(tenant.alignment);
        self.next = self.segment_start + offset + tenant.size;
        let address = Address {
            segment: (self.segment_start / PARAGRAPH) as u16,
            offset: offset as u32,
        };
        match tenant.thing {
            Thing::Item(id) => self.program.items[id].address = address,
            Thing::Piece(index) => self.program.map.pieces[index] = address,
        }
    }

    /// Code takes only the room that gives it distinct addresses, so one segment nearly always does.
    fn place_code(&mut self) -> Result<()> {
        let dialect = self.program.dialect;
        self.program.map.code_segment = self.open_segment(PARAGRAPH);
        // No function may be at offset 0, which is a null pointer.
        self.next += PARAGRAPH;
        let mut code = self.pieces(|place| matches!(place, Place::NearCode));
        code.extend(self.items(|item| matches!(item.what, What::Function(..) | What::Routine(..))));
        for &tenant in &code {
            let end = self.next - self.segment_start + tenant.alignment + tenant.size;
            if end > SEGMENT_BYTES && !dialect.is_flat() {
                if !dialect.model.has_far_code() {
                    let cure = "; build with --model large";
                    return Err(too_large(
                        "near code takes",
                        total(&code),
                        SEGMENT_BYTES,
                        cure,
                    ));
                }
                self.open_segment(PARAGRAPH);
            }
            self.place(tenant);
        }
        Ok(())
    }

    fn place_data(&mut self) -> Result<()> {
        let dialect = self.program.dialect;
        let is_far = |item: &Item| match item.what {
            What::Data(origin, _) => matches!(origin.symbol.space, Reach::Far | Reach::Huge),
            _ => false,
        };
        let mut far = self.items(is_far);
        let mut near = self
            .items(|item| matches!(item.what, What::Data(..) | What::Variable(_)) && !is_far(item));
        near.extend(self.pieces(|place| matches!(place, Place::NearData)));
        for piece in self.pieces(|place| matches!(place, Place::Far)) {
            self.open_segment(piece.alignment);
            self.place(piece);
        }
        if dialect.is_flat() {
            return self.place_flat_data([far, near].concat());
        }
        self.check_sizes()?;
        if dialect.model.has_far_data() {
            self.relieve(&mut near, &mut far);
        }
        for tenant in far {
            self.open_segment(PARAGRAPH);
            self.place(tenant);
        }
        self.program.map.data_segment = self.open_segment(PARAGRAPH);
        self.next += NULL_GUARD_BYTES;
        near.into_iter().for_each(|tenant| self.place(tenant));
        let (near_bytes, cure) = (self.next - self.segment_start, "; build with --model flat");
        if near_bytes > SEGMENT_BYTES {
            let larger = if dialect.model.has_far_data() {
                cure
            } else {
                "; build with --model large or flat"
            };
            return Err(too_large(
                "near data takes",
                near_bytes,
                SEGMENT_BYTES,
                larger,
            ));
        }
        self.end_conventional_memory(cure)
    }

    fn end_conventional_memory(&mut self, cure: &str) -> Result<()> {
        if self.next > CONVENTIONAL_END {
            let [bytes, room] = [self.next, CONVENTIONAL_END].map(|end| end - LOAD_ADDRESS);
            return Err(too_large(
                "the program does not fit in DOS: it takes",
                bytes,
                room,
                cure,
            ));
        }
        self.program.map.end = self.next as u32;
        Ok(())
    }

    fn check_sizes(&self) -> Result<()> {
        for item in &self.program.items {
            if let What::Data(origin, _) = item.what
                && u64::from(item.size()) > SEGMENT_BYTES
                && origin.symbol.space != Reach::Huge
            {
                let (name, cure) = (
                    &origin.symbol.name,
                    "declare it `huge`, or build with --model flat",
                );
                let message = format!("`{name}` is larger than a segment of 64 KiB; {cure}");
                return Err(origin.symbol.position.error(message));
            }
        }
        Ok(())
    }

    /// Moves the largest variables out of a DGROUP that is too full, as the huge model did and as
    /// compilers' thresholds for far data did. Far pointers reach them all the same.
    fn relieve(&self, near: &mut Vec<Tenant>, far: &mut Vec<Tenant>) {
        let mut bytes = NULL_GUARD_BYTES + total(near);
        if bytes <= SEGMENT_BYTES {
            return;
        }
        let movable = |tenant: &Tenant| match tenant.thing {
            Thing::Item(id) => {
                let item = &self.program.items[id];
                (item.origin().is_some() && !item.must_be_near).then_some((id, tenant.size))
            }
            Thing::Piece(_) => None,
        };
        let mut candidates = Vec::from_iter(near.iter().filter_map(movable));
        candidates.sort_by_key(|&(_, size)| Reverse(size));
        let mut is_moved = vec![false; self.program.items.len()];
        for (id, size) in candidates {
            // The rest of the segment is for the stack.
            if bytes > SEGMENT_BYTES * 3 / 4 {
                is_moved[id] = true;
                bytes -= size;
            }
        }
        far.extend(near.extract_if(.., |it| matches!(it.thing, Thing::Item(id) if is_moved[id])));
    }

    fn place_flat_data(&mut self, data: Vec<Tenant>) -> Result<()> {
        let bytes = total(&data);
        if bytes > MAX_FLAT_DATA_BYTES {
            return Err(too_large(
                "the program's variables take",
                bytes,
                MAX_FLAT_DATA_BYTES,
                "",
            ));
        }
        let was_segmented = matches!(
            self.program.dialect.compiler,
            Compiler::Borland | Compiler::Microsoft
        );
        let is_low = was_segmented && bytes <= MAX_LOW_FLAT_DATA_BYTES;
        if !is_low {
            self.end_conventional_memory("")?;
            self.next = FLAT_ADDRESS;
        }
        data.into_iter().for_each(|tenant| self.place(tenant));
        if is_low {
            return self.end_conventional_memory("");
        }
        self.program.map.flat_end = self.next as u32;
        Ok(())
    }
}
