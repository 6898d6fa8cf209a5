//! The program segment prefix, or PSP: what DOS keeps of a program in the 256 bytes before it.

use vga_modex::Machine;
use vga_modex::pc::FarPointer;

use super::{Dos, Error, blocks};
use crate::memory::{read, write_words};

pub const PARAGRAPHS: u16 = 0x10;
pub const LONGEST_TAIL: usize = 126;

pub const END_OF_BLOCK: u16 = 0x02;
/// Vectors 22h to 24h as the program found them. The first is where its end leads.
pub const VECTORS: u16 = 0x0A;
pub const PARENT: u16 = 0x16;
const HANDLES: u16 = 0x18;
pub const ENVIRONMENT: u16 = 0x2C;
/// Where the registers of a parent wait for its child to end.
pub const STACK: u16 = 0x2E;
const HANDLE_TABLE: u16 = 0x32;
const DOS_ENTRY: u16 = 0x50;
/// The first two arguments, as file control blocks.
pub const CONTROL_BLOCKS: [u16; 2] = [0x5C, 0x6C];
pub const TAIL: u16 = 0x80;

/// The addresses of vectors 22h to 24h.
pub const KEPT_VECTORS: std::ops::Range<u32> = 4 * 0x22..4 * 0x25;

const INT_20H: [u8; 2] = [0xCD, 0x20];
const INT_21H_RETF: [u8; 3] = [0xCD, 0x21, 0xCB];
/// The console three times, AUX and PRN, of 20.
const FIRST_HANDLES: &[u8; 20] =
    b"\x01\x01\x01\0\x02\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
/// Programs can make PSPs and never end them. Past this many, some share their handles.
const MOST_IDLE_PROGRAMS: usize = 16;

/// A command's arguments, as a PSP holds them.
pub fn counted_tail(text: &[u8]) -> Vec<u8> {
    let text = &text[..text.len().min(LONGEST_TAIL)];
    [&[text.len() as u8], text, b"\r"].concat()
}

impl Dos {
    /// Gives a program its environment, and a block that runs from its PSP at `segment` to `end`.
    /// Call it before any other block is taken.
    pub fn start_program(
        &self,
        pc: &mut Machine,
        (segment, end): (u16, u16),
        environment: &[u8],
        command_tail: &[u8],
    ) -> Result<(), Error> {
        let room = (segment.checked_sub(blocks::FIRST + 2))
            .filter(|&room| environment.len() <= usize::from(room) * 16);
        let strings = blocks::allocate(pc, room.ok_or(Error::NoMemory)?, segment)?;
        blocks::allocate(pc, end - segment, segment)?;
        pc.write_memory(FarPointer::new(strings, 0).physical(), environment);
        self.begin_program(pc, (segment, end), strings, command_tail);
        Ok(())
    }

    /// Makes a PSP, and makes it the running program's. It has the handles of the program that ran
    /// before, which is its parent. The first program is its own parent.
    pub(crate) fn begin_program(
        &self,
        pc: &mut Machine,
        (segment, end): (u16, u16),
        environment: u16,
        command_tail: &[u8],
    ) {
        let parent = Some(self.program()).filter(|&parent| parent != 0);
        let at = |offset| FarPointer::new(segment, offset);
        let vectors = read(pc, &KEPT_VECTORS);
        for (offset, bytes) in [
            (0, &[0; PARAGRAPHS as usize * 16][..]),
            (0, &INT_20H),
            (VECTORS, &vectors),
            (HANDLES, FIRST_HANDLES),
            (DOS_ENTRY, &INT_21H_RETF),
            (TAIL, &counted_tail(command_tail)),
        ] {
            pc.write_memory(at(offset).physical(), bytes);
        }
        write_words(pc, at(END_OF_BLOCK), &[end]);
        write_words(pc, at(PARENT), &[parent.unwrap_or(segment)]);
        write_words(pc, at(ENVIRONMENT), &[environment]);
        write_words(
            pc,
            at(HANDLE_TABLE),
            &[FIRST_HANDLES.len() as u16, HANDLES, segment],
        );
        self.idle_handles.borrow_mut().remove(&segment);
        self.switch_to(segment);
        self.transfer_area.set(at(TAIL));
    }

    /// Makes a program the running one. One that is new gets a copy of the present handles.
    pub(crate) fn switch_to(&self, program: u16) {
        let (before, mut idle) = (
            self.program.replace(program),
            self.idle_handles.borrow_mut(),
        );
        if before != 0 && idle.len() < MOST_IDLE_PROGRAMS {
            idle.insert(before, self.handles.borrow().clone());
        }
        if let Some(handles) = idle.remove(&program) {
            self.handles.replace(handles);
        }
    }

    /// Goes back from the running program to its parent.
    pub(crate) fn return_to(&self, parent: u16, closes_files: bool) {
        let child = self.program();
        self.switch_to(parent);
        self.transfer_area.set(FarPointer::new(parent, TAIL));
        if closes_files {
            self.idle_handles.borrow_mut().remove(&child);
        }
    }

    /// The segment of the running program's PSP, which owns its blocks.
    pub fn program(&self) -> u16 {
        self.program.get()
    }
}
