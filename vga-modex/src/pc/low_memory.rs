//! The memory on the motherboard, by physical address: 16 MiB, as far as the ISA bus reaches.
//!
//! | Address | Holds |
//! |---|---|
//! | 0 | The interrupt vectors, four bytes each |
//! | 400h | The BIOS variables |
//! | 500h | Conventional memory, to 640 KiB |
//! | A0000h | Nothing here: the card answers |
//! | C0000h, F0000h | The [ROMs](super::rom) |
//! | C8000h | Upper memory |
//! | E0000h | The page frame: four pages that can each show another part of memory |
//! | 100000h | Extended memory |
//!
//! A page exists once it is written to, and copies of a machine share it until one of them writes
//! again. So a snapshot costs a pointer for each page.

use std::ops::Range;
use std::sync::Arc;

use super::meter::QUESTION_TURNS;
use super::{FarPointer, Machine, rom};
use crate::vga::{self, port::OPEN_BUS};

/// How much memory a machine has, counting the card's addresses and the ROMs.
pub const RAM_BYTES: u32 = 0x100_0000;
/// The size of a page of the [`PAGE_FRAME`].
pub const PAGE_BYTES: u32 = 0x4000;
/// The addresses that [`Machine::map_page`] can lead elsewhere.
pub const PAGE_FRAME: Range<u32> = 0xE_0000..0xF_0000;
/// Where extended memory begins.
pub const EXTENDED_MEMORY: u32 = 0x10_0000;

/// How much memory lies below the card's: 640 KiB.
pub const CONVENTIONAL_BYTES: usize = 0xA_0000;
/// That memory in one piece, for a CPU. See [`Machine::exchange_memory`].
pub type ConventionalMemory = [u8; CONVENTIONAL_BYTES];

/// More changes than this are noted as one that spans them all.
const MAX_CHANGES: usize = 64;
const FRAME_PAGES: usize = ((PAGE_FRAME.end - PAGE_FRAME.start) / PAGE_BYTES) as usize;
const VECTOR_BYTES: u16 = 4;

type Page = [u8; PAGE_BYTES as usize];

/// RAM that a program also reaches without calling the machine, as a C program does with pointers.
/// See [`Machine::share_memory`].
///
/// No access crosses the end of a page or goes past [`RAM_BYTES`].
pub trait ProgramMemory: Sync {
    /// Fills `bytes` from a physical address.
    fn read(&self, address: u32, bytes: &mut [u8]);
    /// Stores `bytes` at a physical address.
    fn write(&self, address: u32, bytes: &[u8]);
    /// Runs the program's own routine at an address, and says whether there is one.
    fn call(&self, pc: &mut Machine, routine: FarPointer) -> bool;
}

#[derive(Clone)]
pub(super) struct LowMemory {
    pages: Vec<Option<Arc<Page>>>,
    /// The address that each page of the frame shows.
    frame: [u32; FRAME_PAGES],
    /// Takes the place of `pages`.
    pub program: Option<&'static dyn ProgramMemory>,
    /// Takes the place of the pages of conventional memory, once there is a CPU.
    flat: Option<Box<ConventionalMemory>>,
    /// What has been written there, and the CPU has not yet heard of.
    pub changes: Vec<Range<u32>>,
}

/// Cuts an access at the ends of pages. Gives each piece's address and its part of the bytes.
fn pieces(address: u32, length: usize) -> impl Iterator<Item = (u32, Range<usize>)> {
    let (mut next, mut done) = (address, 0);
    std::iter::from_fn(move || {
        let (address, start) = (next, done);
        let room = PAGE_BYTES - address % PAGE_BYTES;
        (next, done) = (
            address.wrapping_add(room),
            length.min(start + room as usize),
        );
        (start < length).then_some((address, start..done))
    })
}

#[inline]
fn page_and_offset(address: u32) -> (usize, usize) {
    (
        (address / PAGE_BYTES) as usize,
        (address % PAGE_BYTES) as usize,
    )
}

fn is_ram(address: u32) -> bool {
    address < RAM_BYTES && !vga::ADDRESSES.contains(&address) && !rom::contains(address)
}

impl LowMemory {
    pub fn new() -> Self {
        Self {
            pages: Vec::new(),
            frame: std::array::from_fn(|page| PAGE_FRAME.start + page as u32 * PAGE_BYTES),
            program: None,
            flat: None,
            changes: Vec::new(),
        }
    }

    /// Conventional memory, which is in one piece from now on.
    #[inline]
    pub fn flatten(&mut self) -> &mut Box<ConventionalMemory> {
        let flat = self.flat.take().unwrap_or_else(|| self.joined_pages());
        self.flat.insert(flat)
    }

    #[cold]
    fn joined_pages(&self) -> Box<ConventionalMemory> {
        let mut bytes = vec![0; CONVENTIONAL_BYTES];
        self.read(0, &mut bytes);
        bytes.try_into().expect("the length is the array's")
    }

    fn note_change(&mut self, mut change: Range<u32>) {
        if self.changes.len() == MAX_CHANGES {
            let span = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
            change = self.changes.drain(..).fold(change, span);
        }
        self.changes.push(change);
    }

    /// After a snapshot is restored: notes where this memory differs from the one it replaces.
    pub fn follow_on_from(&mut self, earlier: &Self) {
        const STRETCH: usize = 256;
        let Some(before) = &earlier.flat else { return };
        self.changes.clone_from(&earlier.changes);
        for start in (0..CONVENTIONAL_BYTES).step_by(STRETCH) {
            if self.flatten()[start..][..STRETCH] != before[start..][..STRETCH] {
                self.note_change(start as u32..(start + STRETCH) as u32);
            }
        }
    }

    /// [`bytes`](Self::bytes), but quick in the page frame, where games keep their textures.
    #[inline]
    pub fn upper_bytes(&self, address: u32) -> [u8; 4] {
        let (page, offset) = page_and_offset(self.through_frame(address));
        let page = self.pages.get(page).and_then(Option::as_ref);
        let bytes = page.and_then(|page| page[offset..].first_chunk().copied());
        bytes.unwrap_or_else(|| self.bytes(address))
    }

    #[inline]
    fn through_frame(&self, address: u32) -> u32 {
        let (page, offset) = page_and_offset(address.wrapping_sub(PAGE_FRAME.start));
        (self.frame.get(page)).map_or(address, |target| target + offset as u32)
    }

    /// Reads RAM and ROM. Any other address, the card's included, gives FFh.
    pub fn read(&self, address: u32, bytes: &mut [u8]) {
        for (address, part) in pieces(address, bytes.len()) {
            let (address, bytes) = (self.through_frame(address), &mut bytes[part]);
            let (page, offset) = page_and_offset(address);
            if rom::contains(address) {
                bytes.copy_from_slice(&rom::from(address)[..bytes.len()]);
            } else if !is_ram(address) {
                bytes.fill(OPEN_BUS);
            } else if let Some(program) = self.program {
                program.read(address, bytes);
            } else if let Some(flat) = &self.flat
                && address < CONVENTIONAL_BYTES as u32
            {
                bytes.copy_from_slice(&flat[address as usize..][..bytes.len()]);
            } else if let Some(Some(page)) = self.pages.get(page) {
                bytes.copy_from_slice(&page[offset..][..bytes.len()]);
            } else {
                bytes.fill(0);
            }
        }
    }

    /// Writes RAM. What goes to any other address is lost.
    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        for (address, part) in pieces(address, bytes.len()) {
            let (address, bytes) = (self.through_frame(address), &bytes[part]);
            let (page, offset) = page_and_offset(address);
            match self.program {
                _ if !is_ram(address) => {}
                Some(program) => program.write(address, bytes),
                None if address < CONVENTIONAL_BYTES as u32 && self.flat.is_some() => {
                    self.flatten()[address as usize..][..bytes.len()].copy_from_slice(bytes);
                    self.note_change(address..address + bytes.len() as u32);
                }
                None => self.own_page(page)[offset..][..bytes.len()].copy_from_slice(bytes),
            }
        }
    }

    fn own_page(&mut self, page: usize) -> &mut Page {
        self.pages.resize(self.pages.len().max(page + 1), None);
        Arc::make_mut(self.pages[page].get_or_insert_with(|| Arc::new([0; _])))
    }

    pub fn bytes<const LENGTH: usize>(&self, address: u32) -> [u8; LENGTH] {
        let mut bytes = [0; LENGTH];
        self.read(address, &mut bytes);
        bytes
    }

    pub fn byte(&self, address: u16) -> u8 {
        u8::from_le_bytes(self.bytes(address.into()))
    }

    pub fn set_byte(&mut self, address: u16, value: u8) {
        self.write(address.into(), &[value]);
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.bytes(address.into()))
    }

    pub fn set_word(&mut self, address: u16, value: u16) {
        self.write(address.into(), &value.to_le_bytes());
    }

    pub fn double_word(&self, address: u16) -> u32 {
        u32::from_le_bytes(self.bytes(address.into()))
    }

    pub fn set_double_word(&mut self, address: u16, value: u32) {
        self.write(address.into(), &value.to_le_bytes());
    }

    pub fn vector(&self, number: u8) -> FarPointer {
        self.double_word(VECTOR_BYTES * u16::from(number)).into()
    }

    pub fn set_vector(&mut self, number: u8, address: FarPointer) {
        self.set_double_word(VECTOR_BYTES * u16::from(number), address.into());
    }
}

impl Machine {
    /// Fills `bytes` from a physical address, as [`peek`](Self::peek) would one at a time. At
    /// period speed the card gives as many at once as its bus is wide.
    #[track_caller]
    pub fn read_memory(&mut self, address: u32, bytes: &mut [u8]) {
        self.begin_work(QUESTION_TURNS);
        for (address, part) in pieces(address, bytes.len()) {
            if vga::ADDRESSES.contains(&address) {
                self.read_card_run(address, &mut bytes[part]);
            } else {
                self.devices.low_memory.read(address, &mut bytes[part]);
            }
        }
    }

    /// Stores `bytes` at a physical address, as [`poke`](Self::poke) would one at a time. At
    /// period speed the card takes as many at once as its bus is wide.
    ///
    /// ```
    /// let mut pc = vga_modex::Machine::headless();
    /// pc.write_memory(0x2_0000, b"sample");
    /// assert_eq!(pc.peek(0x2_0001), b'a');
    /// ```
    #[track_caller]
    pub fn write_memory(&mut self, address: u32, bytes: &[u8]) {
        self.begin_work(QUESTION_TURNS);
        for (address, part) in pieces(address, bytes.len()) {
            if vga::ADDRESSES.contains(&address) {
                self.write_card_run(address, &bytes[part]);
            } else {
                self.devices.low_memory.write(address, &bytes[part]);
            }
        }
    }

    /// For a memory manager: makes the page of the [`PAGE_FRAME`] at `address` show the page at
    /// `target`, which may be its own again.
    ///
    /// # Panics
    /// Unless both begin a page of RAM, and `address` is in the frame.
    pub fn map_page(&mut self, address: u32, target: u32) {
        self.begin_call();
        let begins_page = |address: u32| is_ram(address) && address.is_multiple_of(PAGE_BYTES);
        assert!(
            PAGE_FRAME.contains(&address) && begins_page(address) && begins_page(target),
            "cannot show {target:#x} at {address:#x}"
        );
        self.devices.low_memory.frame[page_and_offset(address - PAGE_FRAME.start).0] = target;
    }

    /// Moves the machine's RAM into `program`, which must hold zeros wherever the machine does.
    /// From then on the BIOS, DMA and `peek` all use that.
    ///
    /// Call it before the program starts. Snapshots do not hold this memory, which is the program's.
    pub fn share_memory(&mut self, program: &'static dyn ProgramMemory) {
        self.begin_call();
        let memory = &mut self.devices.low_memory;
        let addresses = (0..RAM_BYTES).step_by(PAGE_BYTES as usize);
        for (address, page) in addresses.zip(std::mem::take(&mut memory.pages)) {
            if let Some(page) = page {
                program.write(address, &*page);
            }
        }
        memory.program = Some(program);
    }
}
