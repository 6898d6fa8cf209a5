//! Reading and writing through the program's pointers, as its own code would.
//!
//! RAM takes no time here. The card takes its own, and handlers may run meanwhile.

use std::cell::Cell;

use vga_modex::pc::{FarPointer, RAM_BYTES};
use vga_modex::vga;

use super::{CType, Process, Ptr, misuse};
use crate::abi::{FLAT_ADDRESS, VIDEO_ADDRESS};

/// Flat programs that began as 16-bit ones write a segment and an offset as one number.
const BIOS_SEGMENT: u16 = 0x40;
const VIDEO_SEGMENT: u16 = 0xA000;
/// The bytes that one pass of a copy moves.
const PIECE_BYTES: usize = 4096;

impl Process<'_> {
    /// These bytes, if they are plain RAM.
    #[inline]
    fn ram(&self, place: Ptr, length: usize) -> Option<&'static [Cell<u8>]> {
        let start = place.address() as usize;
        let end = start.checked_add(length)?;
        let is_plain = end <= VIDEO_ADDRESS as usize || start >= FLAT_ADDRESS as usize;
        (self.program.memory.get(start..end)).filter(|_| is_plain && length <= place.room())
    }

    /// What the bus makes of an address that is not plain RAM.
    #[inline]
    pub fn bus_address(&self, address: u32) -> u32 {
        match FarPointer::from(address) {
            real if real.segment == BIOS_SEGMENT || real.segment >= VIDEO_SEGMENT => {
                real.physical()
            }
            _ => address.min(RAM_BYTES),
        }
    }

    pub fn read(&mut self, place: Ptr, bytes: &mut [u8]) {
        if let Some(ram) = self.ram(place, bytes.len()) {
            return (bytes.iter_mut().zip(ram)).for_each(|(byte, cell)| *byte = cell.get());
        }
        let (first, rest) = bytes.split_at_mut(bytes.len().min(place.room()));
        self.pc
            .read_memory(self.bus_address(place.address()), first);
        if !rest.is_empty() {
            self.read(place + first.len() as u32, rest);
        }
    }

    pub fn write(&mut self, place: Ptr, bytes: &[u8]) {
        if let Some(ram) = self.ram(place, bytes.len()) {
            return (bytes.iter().zip(ram)).for_each(|(&byte, cell)| cell.set(byte));
        }
        let (first, rest) = bytes.split_at(bytes.len().min(place.room()));
        self.pc
            .write_memory(self.bus_address(place.address()), first);
        if !rest.is_empty() {
            self.write(place + first.len() as u32, rest);
        }
    }

    /// Stops the program if it asks for more at once than there is.
    pub fn check_length(&self, length: usize) {
        if length > self.program.memory.len() {
            misuse(format_args!("{length} bytes are more than the PC has"));
        }
    }

    pub fn bytes(&mut self, place: Ptr, length: usize) -> Vec<u8> {
        self.check_length(length);
        let mut bytes = vec![0; length];
        self.read(place, &mut bytes);
        bytes
    }

    /// Copies upwards, as `rep movs` does: from card to card a byte at a time, through the latches.
    pub fn copy(&mut self, to: Ptr, from: Ptr, length: usize) {
        self.check_length(length);
        if let (Some(to), Some(from)) = (self.ram(to, length), self.ram(from, length)) {
            return (to.iter().zip(from)).for_each(|(to, from)| to.set(from.get()));
        }
        // Only the latches need a byte at a time.
        let is_latched = self.is_card(to)
            && self.is_card(from)
            && !self.pc.card().is_text()
            && !self.pc.card().is_chained();
        let step = if is_latched { 1 } else { PIECE_BYTES };
        let mut piece = vec![0; step.min(length)];
        for done in (0..length).step_by(step) {
            let piece = &mut piece[..step.min(length - done)];
            self.read(from + done as u32, piece);
            self.write(to + done as u32, piece);
        }
    }

    /// Copies from the last byte to the first, as `memmove` does when it must.
    pub fn copy_downwards(&mut self, to: Ptr, from: Ptr, length: usize) {
        if self.is_card(to) && self.is_card(from) {
            self.check_length(length);
            return (0..length as u32)
                .rev()
                .for_each(|index| self.copy(to + index, from + index, 1));
        }
        let bytes = self.bytes(from, length);
        self.write(to, &bytes);
    }

    pub fn is_card(&self, place: Ptr) -> bool {
        vga::ADDRESSES.contains(&self.bus_address(place.address()))
    }

    #[inline]
    pub fn read_bits(&mut self, place: Ptr, bytes: u32) -> u64 {
        let mut bits = [0; 8];
        match self.ram(place, bits.len()) {
            Some(ram) => bits = std::array::from_fn(|index| ram[index].get()),
            None => self.read(place, &mut bits[..bytes as usize]),
        }
        u64::from_le_bytes(bits) & u64::MAX >> (64 - 8 * bytes)
    }

    pub fn write_bits(&mut self, place: Ptr, bytes: u32, bits: u64) {
        self.write(place, &bits.to_le_bytes()[..bytes as usize]);
    }

    /// `*(T *)place`.
    #[inline]
    pub fn get<T: CType>(&mut self, place: Ptr) -> T::Value {
        T::load(self, place)
    }

    #[inline]
    pub fn set<T: CType>(&mut self, place: Ptr, value: T::Value) {
        self.write_bits(place, T::bytes(self.dialect), T::to_bits(self, value));
    }

    pub fn array<T: CType>(&mut self, place: Ptr, count: usize) -> Vec<T::Value> {
        let bytes = T::bytes(self.dialect);
        self.check_length(count.saturating_mul(bytes as usize));
        (0..count as u32)
            .map(|index| self.get::<T>(place + index * bytes))
            .collect()
    }

    pub fn set_array<T: CType>(&mut self, place: Ptr, values: impl IntoIterator<Item = T::Value>) {
        let bytes = T::bytes(self.dialect);
        for (index, value) in (0..).zip(values) {
            self.set::<T>(place + index * bytes, value);
        }
    }

    /// The bytes before the first `end`, and at most `limit` of them.
    pub fn bytes_until(&mut self, place: Ptr, end: u8, limit: usize) -> Vec<u8> {
        let most = if self.dialect.is_flat {
            RAM_BYTES as usize
        } else {
            0xFFFF
        };
        let bytes = (0..limit.min(most) as u32).map(|index| self.read_bits(place + index, 1) as u8);
        bytes.take_while(|&byte| byte != end).collect()
    }

    /// A string, without its terminator.
    pub fn string(&mut self, place: Ptr) -> Vec<u8> {
        self.bytes_until(place, 0, usize::MAX)
    }

    /// Writes a string and a terminator.
    pub fn set_string(&mut self, place: Ptr, text: &[u8]) {
        self.write(place, text);
        self.write(place + text.len() as u32, &[0]);
    }
}
