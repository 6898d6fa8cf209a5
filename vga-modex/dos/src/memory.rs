//! How the drivers divide the machine's memory, and read a program's tables from it.

use std::ops::Range;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::pc::{EXTENDED_MEMORY, FarPointer, RAM_BYTES};

/// Where in upper memory the drivers' names and entries are. They take at most 256 bytes.
pub const DRIVER_SEGMENT: u16 = 0xD000;

/// The first 64 KiB of extended memory, which segment FFFFh reaches.
pub const HIGH_MEMORY_AREA: Range<u32> = EXTENDED_MEMORY..EXTENDED_MEMORY + 0x1_0000;
pub const XMS_POOL: Range<u32> = HIGH_MEMORY_AREA.end..RAM_BYTES / 2;
pub const EMS_POOL: Range<u32> = XMS_POOL.end..RAM_BYTES;

/// Reads the fields of a table in order.
pub struct Fields<'pc> {
    pc: &'pc mut Machine,
    address: u32,
}

impl<'pc> Fields<'pc> {
    pub fn at(pc: &'pc mut Machine, table: FarPointer) -> Self {
        let address = table.physical();
        Self { pc, address }
    }

    pub fn bytes<const LENGTH: usize>(&mut self) -> [u8; LENGTH] {
        let mut bytes = [0; LENGTH];
        self.pc.read_memory(self.address, &mut bytes);
        self.address += LENGTH as u32;
        bytes
    }

    pub fn word(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub fn double_word(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub fn pointer(&mut self) -> FarPointer {
        self.double_word().into()
    }
}

pub fn read(pc: &mut Machine, range: &Range<u32>) -> Vec<u8> {
    let mut bytes = vec![0; range.len()];
    pc.read_memory(range.start, &mut bytes);
    bytes
}

/// The bytes at a place that come before `end`, and no more than `most`.
pub fn text_until(pc: &mut Machine, place: FarPointer, end: u8, most: u16) -> Vec<u8> {
    let places =
        (0..most).map(|index| FarPointer::new(place.segment, place.offset.wrapping_add(index)));
    let bytes = places.map(|place| Fields::at(pc, place).bytes::<1>()[0]);
    bytes.take_while(|&byte| byte != end).collect()
}

/// The name of a file.
pub fn name_at(pc: &mut Machine, segment: u16, offset: u16) -> Vec<u8> {
    const LONGEST_NAME: u16 = 260;
    text_until(pc, FarPointer::new(segment, offset), 0, LONGEST_NAME)
}

pub fn write_words(pc: &mut Machine, place: FarPointer, words: &[u16]) {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    pc.write_memory(place.physical(), &bytes);
}

/// Changes BL, AL or the like.
pub fn set_low(register: &mut u16, low: u8) {
    *register = *register & 0xFF00 | u16::from(low);
}

/// What a 486 takes to move that many bytes.
pub fn copying_time(bytes: u32) -> Duration {
    Duration::from_nanos(25) * bytes.min(RAM_BYTES)
}

/// Lets the time of a driver's move pass, whose table begins with its length.
pub fn spend_on_move(pc: &mut Machine, table: FarPointer) {
    let time = copying_time(Fields::at(pc, table).double_word());
    // The caller's next wait finds that the machine has closed.
    let _ = pc.compute(time);
}
