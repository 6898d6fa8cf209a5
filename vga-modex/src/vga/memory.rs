//! The planes and the latches, and how a CPU address finds them.
//!
//! The card answers in a window of 32, 64 or 128 KiB that the graphics controller places. An offset
//! in it is an address in all four planes at once. With chain-4 its low two bits pick one plane
//! instead, and with odd/even its low bit picks a pair.
//!
//! See FreeVGA, "Accessing the VGA Display Memory", and Abrash, chapters 23 and 47.
//!
//! | Quirk | Shown by |
//! |---|---|
//! | The address bits that pick a plane are cleared, not shifted out | `chain4-layout.vga` |
//! | The card does not answer outside its window | `memory-map.vga` |
//! | The latches keep their bytes through any number of writes | `latches.vga` |

use super::graphics::{self, in_every_plane, plane_mask, select};
use super::port::{OPEN_BUS, RAM_ENABLE};
use super::{Bytes, Vga, chained_index, sequencer};

/// The number of planes.
pub const PLANES: usize = 4;
/// The size of one plane.
pub const PLANE_BYTES: usize = 0x1_0000;
/// The size of video memory.
pub const MEMORY_BYTES: usize = PLANES * PLANE_BYTES;
/// The physical addresses to pass on to the card.
pub const ADDRESSES: std::ops::Range<u32> = 0xA_0000..0xC_0000;

/// A cache line: whole-page copies and fills are faster from an aligned start.
#[derive(Clone)]
#[repr(align(64))]
struct Planes([u8; MEMORY_BYTES]);

#[derive(Clone)]
pub(super) struct Memory {
    planes: Box<Planes>,
    latches: u32,
    /// The CPU's window, worked out whenever a register that moves it is written.
    window_start: u32,
    window_bytes: u32,
    /// `window_bytes` while a write is subject to the map mask and nothing else, otherwise 0.
    plain_window_bytes: u32,
    /// The same while it is subject to chain-4 as well.
    chained_window_bytes: u32,
    /// The one plane that the map mask enables, or [`PLANES`] if it is not just one.
    only_plane: usize,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            planes: Box::new(Planes([0; MEMORY_BYTES])),
            latches: 0,
            window_start: 0,
            window_bytes: 0,
            plain_window_bytes: 0,
            chained_window_bytes: 0,
            only_plane: PLANES,
        }
    }

    /// The four planes' bytes at one address.
    #[inline]
    pub fn fetch(&self, address: u16) -> [u8; PLANES] {
        self.planes.0.as_chunks().0[usize::from(address)]
    }

    #[inline]
    fn store(&mut self, address: u16, planes: u8, bytes: u32) {
        let cell = &mut self.planes.0.as_chunks_mut().0[usize::from(address)];
        *cell = select(plane_mask(planes), bytes, u32::from_le_bytes(*cell)).to_le_bytes();
    }
}

impl Vga {
    /// All of video memory. The byte of `plane` at `address` is at `address * 4 + plane`, so a
    /// Mode X row is a plain run of pixels.
    #[inline]
    pub fn memory(&self) -> &[u8; MEMORY_BYTES] {
        &self.memory.planes.0
    }

    /// Video memory for direct drawing, past the graphics controller. The beam shows a change from
    /// its next scan line on, as it does after any other write.
    #[inline]
    pub fn memory_mut(&mut self) -> &mut [u8; MEMORY_BYTES] {
        &mut self.memory.planes.0
    }

    /// The byte that the last read left in each plane's latch.
    pub fn latches(&self) -> [u8; PLANES] {
        self.memory.latches.to_le_bytes()
    }

    /// Loads the latches, as a read of these four bytes would.
    #[inline]
    pub fn set_latches(&mut self, latches: [u8; PLANES]) {
        self.memory.latches = u32::from_le_bytes(latches);
    }

    /// Whether a write would store the latches as they are: in write mode 1, or with a bit mask of 0.
    pub(crate) fn writes_latches(&self) -> bool {
        self.graphics.get(graphics::MODE) & graphics::WRITE_MODE == graphics::WRITE_LATCHES
            || self.graphics.get(graphics::BIT_MASK) == 0
    }

    /// Whether chain-4 is on, as it is in mode 13h.
    #[inline]
    pub fn is_chained(&self) -> bool {
        self.sequencer
            .has(sequencer::MEMORY_MODE, sequencer::CHAIN_4)
    }

    fn writes_odd_even(&self) -> bool {
        !self
            .sequencer
            .has(sequencer::MEMORY_MODE, sequencer::NO_ODD_EVEN)
    }

    fn drops_address_bit_0(&self) -> bool {
        self.graphics
            .has(graphics::MISCELLANEOUS, graphics::CHAIN_ODD_EVEN)
    }

    #[inline]
    pub(super) fn set_map_mask(&mut self, planes: u8) {
        const ONLY_PLANE: [u8; 16] = [4, 0, 1, 4, 2, 4, 4, 4, 3, 4, 4, 4, 4, 4, 4, 4];
        self.sequencer.set(sequencer::MAP_MASK, planes);
        self.memory.only_plane = ONLY_PLANE[usize::from(planes & sequencer::ALL_PLANES)].into();
    }

    pub(super) fn update_memory_window(&mut self) {
        let (start, bytes) = self.graphics.window();
        let bytes = if self.misc_output & RAM_ENABLE != 0 {
            bytes
        } else {
            0
        };
        let is_plain = self.graphics.passes_bytes_through()
            && !(self.is_chained() || self.writes_odd_even() || self.drops_address_bit_0());
        let is_only_chained = self.graphics.passes_bytes_through() && self.is_chained();
        self.memory.chained_window_bytes = if is_only_chained { bytes } else { 0 };
        self.memory.window_start = start;
        self.memory.window_bytes = bytes;
        self.memory.plain_window_bytes = if is_plain { bytes } else { 0 };
    }

    /// Address bits that have chosen a plane take no part in choosing the byte within it.
    #[inline]
    fn plane_address(&self, offset: u32) -> u16 {
        let plane_bits = if self.is_chained() {
            3
        } else {
            u16::from(self.drops_address_bit_0())
        };
        offset as u16 & !plane_bits
    }

    /// Writes a byte at a physical address, through the graphics controller and the map mask. It
    /// is lost outside the part of [`ADDRESSES`] that the registers select.
    #[inline]
    pub fn write_memory(&mut self, address: u32, byte: u8) {
        let offset = address.wrapping_sub(self.memory.window_start);
        if offset < self.memory.plain_window_bytes {
            let (address, plane) = (offset as u16, self.memory.only_plane);
            if plane < PLANES {
                // With no read, a pixel need not wait for its neighbour's store.
                self.memory.planes.0[usize::from(address) * PLANES + plane] = byte;
            } else {
                let planes = self.sequencer.get(sequencer::MAP_MASK);
                self.memory.store(address, planes, in_every_plane(byte));
            }
        } else if offset < self.memory.chained_window_bytes && self.enables_every_plane() {
            self.memory_mut()[chained_index(offset as usize)] = byte;
        } else if offset < self.memory.window_bytes {
            self.write_through_every_stage(offset, byte);
        }
    }

    #[inline]
    fn enables_every_plane(&self) -> bool {
        self.sequencer.get(sequencer::MAP_MASK) & sequencer::ALL_PLANES == sequencer::ALL_PLANES
    }

    /// [`write_memory`](Self::write_memory) for each byte, which is how many games show a frame.
    pub(crate) fn write_run(&mut self, address: u32, bytes: &[u8]) {
        let offset = address.wrapping_sub(self.memory.window_start) as usize;
        let fits = |window_bytes: u32| {
            let room = (window_bytes as usize)
                .min(PLANE_BYTES)
                .saturating_sub(offset);
            (PLANES..=room).contains(&bytes.len())
        };
        let mut done = 0..0;
        if fits(self.memory.plain_window_bytes) {
            let mask = plane_mask(self.sequencer.get(sequencer::MAP_MASK));
            let cells = self.memory_mut().as_chunks_mut().0[offset..].iter_mut();
            for (cell, &byte) in cells.zip(bytes) {
                *cell = select(mask, in_every_plane(byte), u32::from_le_bytes(*cell)).to_le_bytes();
            }
            return;
        } else if fits(self.memory.chained_window_bytes) && self.enables_every_plane() {
            let skipped = offset.next_multiple_of(PLANES) - offset;
            let cells = bytes[skipped..].as_chunks::<PLANES>().0;
            let memory = &mut self.memory_mut()[(offset + skipped) * PLANES..];
            for (out, cell) in memory.chunks_exact_mut(PLANES * PLANES).zip(cells) {
                out[..PLANES].copy_from_slice(cell);
            }
            done = skipped..skipped + cells.len() * PLANES;
        }
        for at in (0..done.start).chain(done.end..bytes.len()) {
            self.write_memory(address + at as u32, bytes[at]);
        }
    }

    /// The bytes that a write to a physical address would reach, if the card answers there.
    pub(crate) fn write_target(&self, address: u32) -> Option<Bytes> {
        let offset = address.wrapping_sub(self.memory.window_start);
        (offset < self.memory.window_bytes).then(|| Bytes {
            address: self.plane_address(offset),
            planes: self.planes_written(offset),
        })
    }

    /// The physical address by which the CPU reaches a byte of [`memory`](Self::memory).
    pub(crate) fn cpu_address(&self, index: usize) -> u32 {
        let (address, plane) = ((index / PLANES) as u32, (index % PLANES) as u32);
        let plane_bits = u32::from(!self.plane_address(u32::MAX));
        self.memory.window_start + (address & !plane_bits | plane & plane_bits)
    }

    #[inline]
    fn planes_written(&self, offset: u32) -> u8 {
        let addressed_planes = if self.is_chained() {
            1 << (offset & 3)
        } else if self.writes_odd_even() {
            0b0101 << (offset & 1)
        } else {
            sequencer::ALL_PLANES
        };
        addressed_planes & self.sequencer.get(sequencer::MAP_MASK)
    }

    #[inline(never)]
    fn write_through_every_stage(&mut self, offset: u32, byte: u8) {
        let planes = self.planes_written(offset);
        let bytes = self.graphics.bytes_to_write(byte, self.memory.latches);
        self.memory.store(self.plane_address(offset), planes, bytes);
    }

    /// Reads a byte at a physical address, and loads the latches. Outside the part of
    /// [`ADDRESSES`] that the registers select it gives FFh.
    #[inline]
    pub fn read_memory(&mut self, address: u32) -> u8 {
        let offset = address.wrapping_sub(self.memory.window_start);
        if offset >= self.memory.window_bytes {
            return OPEN_BUS;
        }
        let read_map = u32::from(self.graphics.get(graphics::READ_MAP_SELECT));
        let plane = if self.is_chained() {
            offset
        } else if self.graphics.has(graphics::MODE, graphics::READ_ODD_EVEN) {
            read_map & 2 | offset & 1
        } else {
            read_map
        };
        self.memory.latches = u32::from_le_bytes(self.memory.fetch(self.plane_address(offset)));
        self.graphics
            .byte_to_read(plane as usize % PLANES, self.memory.latches)
    }
}
