//! Expanded memory, by the Lotus/Intel/Microsoft specification 4.0: what `EMM386.EXE` provides.
//!
//! A program owns pages of 16 KiB under a handle, and maps any four into the page frame at segment
//! E000h. INT 67h takes the function in AH and gives a status there, which is 0 for success.
//! The functions and statuses are listed in Ralf Brown's Interrupt List, under INT 67h.
//!
//! Functions 55h and 56h, which jump into a page, and those for operating systems answer "undefined".

mod device;
mod moves;
mod pages;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Handler, PAGE_BYTES, PAGE_FRAME, Registers};

use crate::memory::{Fields, set_low};
pub(crate) use device::{DEVICE_NAME, is_installed};
use pages::{Driver, FRAME_PAGES, HANDLES, Name, PAGES};

/// The interrupt that serves expanded memory.
pub(crate) const VECTOR: u8 = 0x67;

const GET_STATUS: u8 = 0x40;
const GET_FRAME: u8 = 0x41;
const COUNT_PAGES: u8 = 0x42;
const ALLOCATE: u8 = 0x43;
const MAP: u8 = 0x44;
const FREE: u8 = 0x45;
const GET_VERSION: u8 = 0x46;
const SAVE_MAP: u8 = 0x47;
const RESTORE_MAP: u8 = 0x48;
const COUNT_HANDLES: u8 = 0x4B;
const COUNT_HANDLE_PAGES: u8 = 0x4C;
const LIST_HANDLES: u8 = 0x4D;
const WHOLE_MAP: u8 = 0x4E;
const PARTIAL_MAP: u8 = 0x4F;
const MAP_SEVERAL: u8 = 0x50;
const RESIZE: u8 = 0x51;
const ATTRIBUTE: u8 = 0x52;
const NAME: u8 = 0x53;
const DIRECTORY: u8 = 0x54;
const MOVE: u8 = 0x57;
const LIST_FRAME: u8 = 0x58;
const HARDWARE: u8 = 0x59;
const ALLOCATE_ANY: u8 = 0x5A;

const VERSION: u8 = 0x40;
const FRAME_SEGMENT: u16 = (PAGE_FRAME.start / 16) as u16;
const PAGE_PARAGRAPHS: u16 = (PAGE_BYTES / 16) as u16;

/// Any status but success.
#[derive(Clone, Copy)]
enum Error {
    BadHandle = 0x83,
    UndefinedFunction = 0x84,
    OutOfHandles = 0x85,
    MapStillSaved = 0x86,
    MoreThanExist = 0x87,
    MoreThanAreFree = 0x88,
    NoPagesAsked = 0x89,
    BadLogicalPage = 0x8A,
    BadPhysicalPage = 0x8B,
    MapAlreadySaved = 0x8D,
    NoMapSaved = 0x8E,
    UndefinedSubfunction = 0x8F,
    NotSupported = 0x91,
    MovedOverSource = 0x92,
    PastEndOfHandle = 0x93,
    FrameOverlapsPages = 0x94,
    OffsetPastPage = 0x95,
    LongerThanMegabyte = 0x96,
    ExchangeOverlaps = 0x97,
    UndefinedMemoryType = 0x98,
    NoSuchName = 0xA0,
    NameInUse = 0xA1,
    PastMegabyte = 0xA2,
    CorruptMap = 0xA3,
}

/// Installs the driver, with 8 MiB in 512 pages.
///
/// A program finds it by the name `EMMXXXX0` at offset 10 of the vector's segment, or by opening
/// that name with INT 21h.
pub fn install(pc: &mut Machine) {
    device::install(pc, Handler::with_registers(serve));
}

fn serve(pc: &mut Machine, registers: &mut Registers) {
    let outcome = pc.with_driver_state(|pc, driver: &mut Driver| {
        let outcome = perform(driver, pc, registers);
        driver.show_frame(pc);
        outcome
    });
    if outcome.is_ok() && (registers.ax >> 8) as u8 == MOVE {
        crate::memory::spend_on_move(pc, FarPointer::new(registers.ds, registers.si));
    }
    let status = outcome.map_or_else(|error| error as u8, |()| 0);
    registers.ax = u16::from_be_bytes([status, registers.ax as u8]);
}

fn perform(driver: &mut Driver, pc: &mut Machine, registers: &mut Registers) -> Result<(), Error> {
    let ([function, al], handle) = (registers.ax.to_be_bytes(), registers.dx);
    let input = FarPointer::new(registers.ds, registers.si);
    let output = FarPointer::new(registers.es, registers.di).physical();
    match (function, al) {
        (GET_STATUS, _) => {}
        (GET_FRAME, _) => registers.bx = FRAME_SEGMENT,
        (GET_VERSION, _) => set_low(&mut registers.ax, VERSION),
        (COUNT_PAGES, _) | (HARDWARE, 1) => {
            (registers.bx, registers.dx) = (driver.free_pages(), PAGES);
        }
        (ALLOCATE, _) if registers.bx == 0 => return Err(Error::NoPagesAsked),
        (ALLOCATE, _) | (ALLOCATE_ANY, 0 | 1) => registers.dx = driver.allocate(registers.bx)?,
        (FREE, _) => driver.free(handle)?,
        (RESIZE, _) => {
            let count = registers.bx;
            registers.bx = driver.handle(handle)?.page_count();
            driver.resize(handle, count)?;
            registers.bx = count;
        }

        (MAP, _) => driver.map(handle, registers.bx, al.into())?,
        (MAP_SEVERAL, 0 | 1) => {
            let mut pairs = Fields::at(pc, input);
            for _ in 0..registers.cx {
                let (logical, place) = (pairs.word(), pairs.word());
                let physical = if al == 0 { place } else { page_at(place)? };
                driver.map(handle, logical, physical)?;
            }
        }
        (SAVE_MAP, _) => driver.save_map(handle)?,
        (RESTORE_MAP, _) => driver.restore_map(handle)?,
        (WHOLE_MAP, 0) => get_map(driver, pc, 0..FRAME_PAGES, output),
        (WHOLE_MAP | PARTIAL_MAP, 1) => set_map(driver, pc, input)?,
        (WHOLE_MAP, 2) => {
            let before = driver.clone();
            set_map(driver, pc, input)?;
            get_map(&before, pc, 0..FRAME_PAGES, output);
        }
        (WHOLE_MAP, 3) => set_low(&mut registers.ax, map_bytes(FRAME_PAGES)?),
        (PARTIAL_MAP, 0) => {
            let mut segments = Fields::at(pc, input);
            let count = segments.word();
            map_bytes(count).or(Err(Error::CorruptMap))?;
            let physical = (0..count).map(|_| page_at(segments.word()));
            let physical = physical.collect::<Result<Vec<_>, _>>()?;
            get_map(driver, pc, physical.into_iter(), output);
        }
        (PARTIAL_MAP, 2) => set_low(&mut registers.ax, map_bytes(registers.bx)?),
        (LIST_FRAME, 0 | 1) => {
            registers.cx = FRAME_PAGES;
            if al == 0 {
                let entry = |page| [FRAME_SEGMENT + page * PAGE_PARAGRAPHS, page];
                write_words(pc, output, (0..FRAME_PAGES).flat_map(entry));
            }
        }

        (COUNT_HANDLES, _) => registers.bx = driver.handles().len() as u16,
        (COUNT_HANDLE_PAGES, _) => registers.bx = driver.handle(handle)?.page_count(),
        (LIST_HANDLES, _) => {
            registers.bx = driver.handles().len() as u16;
            let entries = driver
                .handles()
                .map(|(&number, it)| [number, it.page_count()]);
            write_words(pc, output, entries.flatten());
        }
        (NAME, 0) => pc.write_memory(output, &driver.handle(handle)?.name),
        (NAME, 1) => driver.rename(handle, Fields::at(pc, input).bytes())?,
        (DIRECTORY, 0) => {
            set_low(&mut registers.ax, driver.handles().len() as u8);
            let entries = driver
                .handles()
                .map(|(number, it)| [&number.to_le_bytes()[..], &it.name].concat());
            pc.write_memory(output, &entries.flatten().collect::<Vec<_>>());
        }
        (DIRECTORY, 1) => {
            let name: Name = Fields::at(pc, input).bytes();
            registers.dx = driver.find(name).ok_or(Error::NoSuchName)?;
        }
        (DIRECTORY, 2) => registers.bx = HANDLES,
        // No page outlives a reset, so the only attribute is 0, "volatile".
        (ATTRIBUTE, 0) => {
            driver.handle(handle)?;
            set_low(&mut registers.ax, 0);
        }
        (ATTRIBUTE, 2) => set_low(&mut registers.ax, 0),
        (ATTRIBUTE, 1) if registers.bx as u8 == 0 => _ = driver.handle(handle)?,
        (ATTRIBUTE, 1) => return Err(Error::NotSupported),

        (MOVE, 0) => moves::copy(driver, pc, input)?,
        (MOVE, 1) => moves::exchange(driver, pc, input)?,
        (WHOLE_MAP..=DIRECTORY | MOVE..=ALLOCATE_ANY, _) => {
            return Err(Error::UndefinedSubfunction);
        }
        _ => return Err(Error::UndefinedFunction),
    }
    Ok(())
}

/// The number of the physical page at a segment.
fn page_at(segment: u16) -> Result<u16, Error> {
    let page = (0..FRAME_PAGES).find(|page| FRAME_SEGMENT + page * PAGE_PARAGRAPHS == segment);
    page.ok_or(Error::BadPhysicalPage)
}

fn write_words(pc: &mut Machine, address: u32, words: impl Iterator<Item = u16>) {
    pc.write_memory(
        address,
        &words.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
}

/// The size of a map that a program keeps. Its form is the driver's choice: here it is a count, and
/// then each physical page's number and what it shows.
fn map_bytes(count: u16) -> Result<u8, Error> {
    match count {
        ..=FRAME_PAGES => Ok(2 + 4 * count as u8),
        _ => Err(Error::BadPhysicalPage),
    }
}

fn get_map(
    driver: &Driver,
    pc: &mut Machine,
    physical: impl ExactSizeIterator<Item = u16>,
    output: u32,
) {
    let count = physical.len() as u16;
    let entries = physical.flat_map(|page| [page, driver.frame[usize::from(page)]]);
    write_words(pc, output, std::iter::once(count).chain(entries));
}

fn set_map(driver: &mut Driver, pc: &mut Machine, input: FarPointer) -> Result<(), Error> {
    let (mut fields, mut frame) = (Fields::at(pc, input), driver.frame);
    let count = fields.word();
    map_bytes(count).or(Err(Error::CorruptMap))?;
    for _ in 0..count {
        match (frame.get_mut(usize::from(fields.word())), fields.word()) {
            (Some(shown), page @ (..PAGES | pages::UNMAPPED)) => *shown = page,
            _ => return Err(Error::CorruptMap),
        }
    }
    driver.frame = frame;
    Ok(())
}
