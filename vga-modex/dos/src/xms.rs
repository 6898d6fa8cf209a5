//! Extended memory, by the eXtended Memory Specification 3.0: what `HIMEM.SYS` provides.
//!
//! INT 2Fh with AX = 4300h finds the driver, and 4310h gives its entry in ES:BX, which is called with
//! [`Machine::call_far`]. AH is the function. AX comes back as 1, or as 0 with an error in BL.
//! A block is one stretch of the machine's memory, so a locked one can be given to DMA.
//! The functions and errors are listed in Ralf Brown's Interrupt List, under INT 2Fh, AX = 4310h.
//!
//! The A20 line is always on, and there are no upper memory blocks. Functions 88h to 8Fh need 32-bit
//! registers, and answer "not implemented" as they do on a 286.

use std::collections::BTreeMap;
use std::ops::Range;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Handler, Registers};

use crate::memory::{self, DRIVER_SEGMENT, Fields, HIGH_MEMORY_AREA, XMS_POOL, set_low};

const MULTIPLEX: u8 = 0x2F;
const IS_INSTALLED: u16 = 0x4300;
const GET_ENTRY: u16 = 0x4310;
const INSTALLED: u8 = 0x80;
const BIOS_SYSTEM: u8 = 0x15;
const BIOS_EXTENDED_SIZE: u16 = 0x88;

/// What programs call. It ends with `retf`.
pub const ENTRY: FarPointer = FarPointer::new(DRIVER_SEGMENT, 0x80);
/// The short jump and three `nop`s with which the specification has the entry begin.
const ENTRY_CODE: [u8; 5] = [0xEB, 0x03, 0x90, 0x90, 0x90];

const GET_VERSION: u8 = 0x00;
const REQUEST_HIGH_AREA: u8 = 0x01;
const RELEASE_HIGH_AREA: u8 = 0x02;
const GLOBAL_ENABLE_A20: u8 = 0x03;
const GLOBAL_DISABLE_A20: u8 = 0x04;
const LOCAL_ENABLE_A20: u8 = 0x05;
const LOCAL_DISABLE_A20: u8 = 0x06;
const QUERY_A20: u8 = 0x07;
const QUERY_FREE: u8 = 0x08;
const ALLOCATE: u8 = 0x09;
const FREE: u8 = 0x0A;
const MOVE: u8 = 0x0B;
const LOCK: u8 = 0x0C;
const UNLOCK: u8 = 0x0D;
const DESCRIBE: u8 = 0x0E;
const RESIZE: u8 = 0x0F;
const REQUEST_UPPER_BLOCK: u8 = 0x10;
const RELEASE_UPPER_BLOCK: u8 = 0x11;
const RESIZE_UPPER_BLOCK: u8 = 0x12;

const VERSION: u16 = 0x0300;
const SUCCESS: u16 = 1;
const HANDLES: u16 = 128;
/// In a move, says that the offset is a segment and an offset.
const CONVENTIONAL: u16 = 0;
const KIB: u32 = 1024;

#[derive(Clone, Copy)]
enum Error {
    NotImplemented = 0x80,
    HighAreaInUse = 0x91,
    HighAreaNotInUse = 0x93,
    A20StillOn = 0x94,
    OutOfMemory = 0xA0,
    OutOfHandles = 0xA1,
    BadHandle = 0xA2,
    BadSourceHandle = 0xA3,
    BadSourceOffset = 0xA4,
    BadDestinationHandle = 0xA5,
    BadDestinationOffset = 0xA6,
    BadLength = 0xA7,
    NotLocked = 0xAA,
    Locked = 0xAB,
    TooManyLocks = 0xAC,
    NoUpperBlocks = 0xB1,
    BadUpperBlock = 0xB2,
}

#[derive(Clone)]
struct Block {
    addresses: Range<u32>,
    locks: u8,
}

#[derive(Clone, Default)]
struct Driver {
    blocks: BTreeMap<u16, Block>,
    is_high_area_in_use: bool,
}

/// Installs the driver, with 7,104 KiB in up to 128 blocks.
pub fn install(pc: &mut Machine) {
    pc.write_memory(ENTRY.physical(), &ENTRY_CODE);
    pc.place_handler(ENTRY, Handler::with_registers(serve));

    let next = pc.vector(MULTIPLEX);
    let multiplex = move |pc: &mut _, registers: &mut Registers| match registers.ax {
        IS_INSTALLED => set_low(&mut registers.ax, INSTALLED),
        GET_ENTRY => (registers.es, registers.bx) = (ENTRY.segment, ENTRY.offset),
        _ => next.call_with(pc, registers),
    };
    pc.set_vector(MULTIPLEX, Handler::with_registers(multiplex));

    // A program that asks the BIOS for extended memory must find none left to take.
    let bios = pc.vector(BIOS_SYSTEM);
    let system = move |pc: &mut _, registers: &mut Registers| match registers.ax >> 8 {
        BIOS_EXTENDED_SIZE => registers.ax = 0,
        _ => bios.call_with(pc, registers),
    };
    pc.set_vector(BIOS_SYSTEM, Handler::with_registers(system));
}

/// Whether the caller of a function goes on to use the high memory area.
pub(crate) fn needs_a20(registers: &Registers) -> bool {
    let function = (registers.ax >> 8) as u8;
    matches!(
        function,
        REQUEST_HIGH_AREA | GLOBAL_ENABLE_A20 | LOCAL_ENABLE_A20
    )
}

fn serve(pc: &mut Machine, registers: &mut Registers) {
    let outcome = pc.with_driver_state(|pc, driver: &mut Driver| driver.perform(pc, registers));
    if outcome.is_ok() && (registers.ax >> 8) as u8 == MOVE {
        memory::spend_on_move(pc, FarPointer::new(registers.ds, registers.si));
    }
    registers.ax = outcome.unwrap_or_else(|error| {
        set_low(&mut registers.bx, error as u8);
        0
    });
}

impl Driver {
    /// Gives the value for AX.
    fn perform(&mut self, pc: &mut Machine, registers: &mut Registers) -> Result<u16, Error> {
        let handle = registers.dx;
        match (registers.ax >> 8) as u8 {
            GET_VERSION => {
                // The driver's own version, and that there is a high memory area.
                (registers.bx, registers.dx) = (VERSION, 1);
                return Ok(VERSION);
            }
            REQUEST_HIGH_AREA if self.is_high_area_in_use => return Err(Error::HighAreaInUse),
            RELEASE_HIGH_AREA if !self.is_high_area_in_use => return Err(Error::HighAreaNotInUse),
            REQUEST_HIGH_AREA | RELEASE_HIGH_AREA => self.is_high_area_in_use ^= true,
            GLOBAL_ENABLE_A20 | LOCAL_ENABLE_A20 | LOCAL_DISABLE_A20 | QUERY_A20 => {
                set_low(&mut registers.bx, 0);
            }
            GLOBAL_DISABLE_A20 => return Err(Error::A20StillOn),
            QUERY_FREE => {
                let sizes = self.gaps().into_iter().map(|gap| kib(&gap));
                registers.dx = sizes.clone().sum();
                set_low(&mut registers.bx, 0);
                return sizes.max().filter(|&kib| kib > 0).ok_or(Error::OutOfMemory);
            }
            ALLOCATE => {
                let kib = std::mem::take(&mut registers.dx);
                registers.dx = self.allocate(kib)?;
            }
            FREE => _ = self.take_unlocked(handle)?,
            MOVE => self.move_bytes(pc, FarPointer::new(registers.ds, registers.si))?,
            LOCK => {
                let block = self.block(handle)?;
                block.locks = block.locks.checked_add(1).ok_or(Error::TooManyLocks)?;
                let address = block.addresses.start;
                (registers.dx, registers.bx) = ((address >> 16) as u16, address as u16);
            }
            UNLOCK => {
                let block = self.block(handle)?;
                block.locks = block.locks.checked_sub(1).ok_or(Error::NotLocked)?;
            }
            DESCRIBE => {
                let free_handles = HANDLES - self.blocks.len() as u16;
                let block = self.block(handle)?;
                registers.bx = u16::from(block.locks) << 8 | free_handles;
                registers.dx = kib(&block.addresses);
            }
            RESIZE => self.resize(pc, handle, registers.bx)?,
            REQUEST_UPPER_BLOCK => {
                registers.dx = 0;
                return Err(Error::NoUpperBlocks);
            }
            RELEASE_UPPER_BLOCK | RESIZE_UPPER_BLOCK => return Err(Error::BadUpperBlock),
            _ => return Err(Error::NotImplemented),
        }
        Ok(SUCCESS)
    }

    fn block(&mut self, handle: u16) -> Result<&mut Block, Error> {
        self.blocks.get_mut(&handle).ok_or(Error::BadHandle)
    }

    fn take_unlocked(&mut self, handle: u16) -> Result<Block, Error> {
        if self.block(handle)?.locks > 0 {
            return Err(Error::Locked);
        }
        self.blocks.remove(&handle).ok_or(Error::BadHandle)
    }

    /// The free stretches in order, some of them empty.
    fn gaps(&self) -> Vec<Range<u32>> {
        let used = self.blocks.values().map(|block| &block.addresses);
        let used = used.filter(|range| !range.is_empty());
        let mut edges = vec![XMS_POOL.start, XMS_POOL.end];
        edges.extend(used.flat_map(|range| [range.start, range.end]));
        edges.sort_unstable();
        edges.chunks(2).map(|pair| pair[0]..pair[1]).collect()
    }

    fn find_room(&self, size: u16) -> Result<Range<u32>, Error> {
        let gap = self.gaps().into_iter().find(|gap| kib(gap) >= size);
        let start = gap.ok_or(Error::OutOfMemory)?.start;
        Ok(start..start + u32::from(size) * KIB)
    }

    fn allocate(&mut self, kib: u16) -> Result<u16, Error> {
        let handle = (1..=HANDLES).find(|handle| !self.blocks.contains_key(handle));
        let (handle, addresses) = (handle.ok_or(Error::OutOfHandles)?, self.find_room(kib)?);
        self.blocks.insert(
            handle,
            Block {
                addresses,
                locks: 0,
            },
        );
        Ok(handle)
    }

    fn resize(&mut self, pc: &mut Machine, handle: u16, kib: u16) -> Result<(), Error> {
        let mut block = self.take_unlocked(handle)?;
        let outcome = self.find_room(kib).map(|room| {
            let mut contents = memory::read(pc, &block.addresses);
            contents.truncate(room.len());
            pc.write_memory(room.start, &contents);
            block.addresses = room;
        });
        self.blocks.insert(handle, block);
        outcome
    }

    /// The table is a length, then a handle and an offset for the source and for the destination.
    fn move_bytes(&self, pc: &mut Machine, table: FarPointer) -> Result<(), Error> {
        let mut fields = Fields::at(pc, table);
        let length = fields.double_word();
        let mut region = |bad_handle, bad_offset| {
            let (handle, offset) = (fields.word(), fields.double_word());
            let (whole, offset) = match self.blocks.get(&handle) {
                Some(block) => (block.addresses.clone(), offset),
                None if handle != CONVENTIONAL => return Err(bad_handle),
                None => (0..HIGH_MEMORY_AREA.end, FarPointer::from(offset).physical()),
            };
            let room = (whole.len() as u32).checked_sub(offset).ok_or(bad_offset)?;
            if length > room || !length.is_multiple_of(2) {
                return Err(Error::BadLength);
            }
            Ok(whole.start + offset..whole.start + offset + length)
        };
        let source = region(Error::BadSourceHandle, Error::BadSourceOffset)?;
        let destination = region(Error::BadDestinationHandle, Error::BadDestinationOffset)?;
        let bytes = memory::read(pc, &source);
        pc.write_memory(destination.start, &bytes);
        Ok(())
    }
}

fn kib(addresses: &Range<u32>) -> u16 {
    (addresses.len() as u32 / KIB) as u16
}
