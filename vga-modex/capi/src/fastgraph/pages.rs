//! Pages, and the memory that those in RAM take from DOS and from the XMS driver.

use std::collections::BTreeMap;

use vga_modex::pc::{FarPointer, Registers};
use vga_modex::vga;

use super::{cycles, draw, fg, page};
use crate::process::*;

const PAGE_NUMBERS: u8 = 64;
const PARAGRAPH_BYTES: usize = 16;
const DOS: u8 = 0x21;
const DOS_ALLOCATE: u16 = 0x4800;
const DOS_FREE: u16 = 0x4900;
const MULTIPLEX: u8 = 0x2F;
const XMS_ENTRY: u16 = 0x4310;
const XMS_ALLOCATE: u16 = 0x0900;
const XMS_FREE: u16 = 0x0A00;
const XMS_LOCK: u16 = 0x0C00;
const XMS_UNLOCK: u16 = 0x0D00;

const DONE: i32 = 0;
/// The results of `fg_allocate` and `fg_freepage`.
const NOT_VIRTUAL: i32 = 1;
const NO_MEMORY: i32 = 8;
const NEVER_CREATED: i32 = 9;
/// The results of the routines that create logical pages.
const NO_DRIVER: i32 = -1;
const BAD_NUMBER: i32 = -2;
const TAKEN: i32 = -3;
const NO_ROOM: i32 = -4;

/// The types of `fg_getentry`. Pages in EMS take their memory from the XMS driver too, because its
/// blocks are in one piece.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Physical = 1,
    Virtual = 2,
    Ems = 3,
    Xms = 4,
    Conventional = 5,
}

impl Kind {
    const ALL: [Self; 5] = [
        Self::Physical,
        Self::Virtual,
        Self::Ems,
        Self::Xms,
        Self::Conventional,
    ];

    fn has_handle(self) -> bool {
        matches!(self, Self::Ems | Self::Xms)
    }
}

/// What the program knows a page's memory by.
#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    /// A segment, a handle, or in a flat program an address.
    name: u32,
}

#[derive(Default)]
struct Ledger {
    /// By address, because showing a virtual page makes two pages swap theirs.
    entries: BTreeMap<u32, Entry>,
    started: Vec<Kind>,
}

fn interrupt(p: &mut Process, number: u8, mut registers: Registers) -> Registers {
    p.pc.call_bios(number, &mut registers, &mut []).or_quit();
    registers
}

fn dos_allocate(p: &mut Process, paragraphs: u16) -> Registers {
    interrupt(
        p,
        DOS,
        Registers {
            ax: DOS_ALLOCATE,
            bx: paragraphs,
            ..Registers::default()
        },
    )
}

/// The largest block that DOS has, which it tells when it is asked for too much.
pub fn spare_bytes(p: &mut Process) -> usize {
    usize::from(dos_allocate(p, u16::MAX).bx) * PARAGRAPH_BYTES
}

fn xms(p: &mut Process, ax: u16, dx: u16) -> Option<Registers> {
    let found = interrupt(
        p,
        MULTIPLEX,
        Registers {
            ax: XMS_ENTRY,
            ..Registers::default()
        },
    );
    let mut registers = Registers {
        ax,
        dx,
        ..Registers::default()
    };
    p.pc.call_far(FarPointer::new(found.es, found.bx), &mut registers);
    (registers.ax == 1).then_some(registers)
}

fn address_of(p: &mut Process, entry: Entry) -> Option<u32> {
    if entry.kind.has_handle() {
        let locked = xms(p, XMS_LOCK, entry.name as u16)?;
        xms(p, XMS_UNLOCK, entry.name as u16);
        return Some(u32::from(locked.dx) << 16 | u32::from(locked.bx));
    }
    Some(if p.dialect.is_flat {
        entry.name
    } else {
        entry.name * PARAGRAPH_BYTES as u32
    })
}

fn name_of(p: &Process, address: u32) -> u32 {
    if p.dialect.is_flat {
        address
    } else {
        address / PARAGRAPH_BYTES as u32
    }
}

fn entry_of(p: &mut Process, number: u8) -> Option<Entry> {
    let address = fg(p).page_address(number)?;
    if vga::ADDRESSES.contains(&address) {
        return Some(Entry {
            kind: Kind::Physical,
            name: name_of(p, address),
        });
    }
    p.borrow::<Ledger>().entries.get(&address).copied()
}

fn place(p: &mut Process, number: u8, entry: Entry) -> Option<u32> {
    let address = address_of(p, entry)?;
    fg(p).place_page(number, address).ok()?;
    p.borrow::<Ledger>().entries.insert(address, entry);
    Some(address)
}

/// Makes a black page, unless memory has run out.
fn create(p: &mut Process, number: u8, kind: Kind) -> Option<()> {
    let bytes = fg(p).page_bytes();
    let name = if kind.has_handle() {
        xms(p, XMS_ALLOCATE, bytes.div_ceil(1024).try_into().ok()?)?
            .dx
            .into()
    } else {
        let block = dos_allocate(p, bytes.div_ceil(PARAGRAPH_BYTES).try_into().ok()?);
        (!block.carry).then(|| name_of(p, FarPointer::new(block.ax, 0).physical()))?
    };
    let address = place(p, number, Entry { kind, name })?;
    p.pc.write_memory(address, &vec![0; bytes]);
    Some(())
}

fn create_logical(p: &mut Process, number: i32, kind: Kind) -> i32 {
    let number = page(number);
    if kind.has_handle() && !p.borrow::<Ledger>().started.contains(&kind) {
        NO_DRIVER
    } else if number >= PAGE_NUMBERS {
        BAD_NUMBER
    } else if entry_of(p, number).is_some() {
        TAKEN
    } else {
        create(p, number, kind).map_or(NO_ROOM, |()| DONE)
    }
}

fn start_driver(p: &mut Process, kind: Kind) -> i32 {
    let mut ledger = p.borrow::<Ledger>();
    if !ledger.started.contains(&kind) {
        ledger.started.push(kind);
    }
    DONE
}

routines! {
    fn fg_setpage(p, number: Int) {
        fg(p).set_page(page(number));
    }

    fn fg_setvpage(p, number: Int) {
        draw(p, 0).set_visual_page(page(number)).or_quit();
    }

    fn fg_sethpage(p, number: Int) {
        fg(p).set_hidden_page(page(number));
    }

    fn fg_getpage(p) -> Int {
        fg(p).page().into()
    }

    fn fg_getvpage(p) -> Int {
        fg(p).visual_page().into()
    }

    fn fg_gethpage(p) -> Int {
        fg(p).hidden_page().into()
    }

    fn fg_pagesize(p) -> Long {
        fg(p).page_bytes() as i32
    }

    fn fg_memavail(p) -> Long {
        spare_bytes(p) as i32
    }

    fn fg_copypage(p, from: Int, to: Int) {
        let bytes = fg(p).page_bytes();
        draw(p, cycles::each(bytes / 4, cycles::PLAIN_BYTE)).copy_page(page(from), page(to));
    }

    fn fg_allocate(p, number: Int) -> Int {
        let number = page(number);
        match entry_of(p, number).map(|entry| entry.kind) {
            Some(Kind::Virtual) => DONE,
            None if fg(p).has_virtual_pages() && number < PAGE_NUMBERS => {
                create(p, number, Kind::Virtual).map_or(NO_MEMORY, |()| DONE)
            }
            _ => NOT_VIRTUAL,
        }
    }

    fn fg_initems(p) -> Int {
        start_driver(p, Kind::Ems)
    }

    fn fg_initxms(p) -> Int {
        start_driver(p, Kind::Xms)
    }

    fn fg_alloccms(p, number: Int) -> Int {
        create_logical(p, number, Kind::Conventional)
    }

    fn fg_allocems(p, number: Int) -> Int {
        create_logical(p, number, Kind::Ems)
    }

    fn fg_allocxms(p, number: Int) -> Int {
        create_logical(p, number, Kind::Xms)
    }

    fn fg_freepage(p, number: Int) -> Int {
        let number = page(number);
        let Some(entry) = entry_of(p, number) else { return NEVER_CREATED };
        if entry.kind == Kind::Physical || fg(p).free_page(number).is_err() {
            return NOT_VIRTUAL;
        }
        if entry.kind.has_handle() {
            xms(p, XMS_FREE, entry.name as u16);
        } else if let Some(address) = address_of(p, entry) {
            let es = (address / PARAGRAPH_BYTES as u32) as u16;
            interrupt(p, DOS, Registers { ax: DOS_FREE, es, ..Registers::default() });
        }
        DONE
    }

    fn fg_getaddr(p) -> Unsigned {
        let active = fg(p).page();
        entry_of(p, active).map_or(0, |entry| entry.name)
    }

    /// A page that does not exist has the type 0, and the address of the first.
    fn fg_getentry(p, number: Int, name: Ptr, kind: Ptr) {
        let entry = entry_of(p, page(number));
        let named = entry.or_else(|| entry_of(p, 0));
        p.set::<Unsigned>(name, named.map_or(0, |entry| entry.name));
        p.set::<Int>(kind, entry.map_or(0, |entry| entry.kind as i32));
    }

    fn fg_setentry(p, number: Int, name: Unsigned, kind: Int) {
        match Kind::ALL.into_iter().find(|&known| known as i32 == kind) {
            Some(kind) => _ = place(p, page(number), Entry { kind, name }),
            None => _ = fg(p).free_page(page(number)),
        }
    }
}
