//! The two formats of a program's file, and putting one in memory.

use std::ops::Range;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Registers};

use super::LoadError;
use crate::cpu::{State, flag};
use crate::kernel::{Access, Dos, Error, blocks, control_blocks, prefix};
use crate::memory::{Fields, write_words};

const MAX_COM_BYTES: usize = 0xFF00;
const PAGE_BYTES: usize = 512;
/// More than memory holds, with the longest table of relocations.
const MAX_LOADED_BYTES: usize = 1 << 20;

fn is_exe(file: &[u8]) -> bool {
    matches!(file, [b'M', b'Z', ..] | [b'Z', b'M', ..])
}

/// Reads a program's file, without the overlays and data that may follow its code.
pub fn read_program(pc: &mut Machine, dos: &Dos, name: &[u8]) -> Result<Vec<u8>, Error> {
    let handle = dos.open(pc, name, Access::Read)?;
    let mut read = || {
        // A device has no length, and the console would wait for a line.
        let length = (dos.length(handle)? as usize).min(MAX_LOADED_BYTES);
        let mut file = dos.read(pc, handle, length.min(PAGE_BYTES))?;
        let length = match file.get(4..6) {
            Some(&[low, high]) if is_exe(&file) => {
                length.min(usize::from(u16::from_le_bytes([low, high])) * PAGE_BYTES)
            }
            _ => length,
        };
        file.extend(dos.read(pc, handle, length.saturating_sub(file.len()))?);
        Ok(file)
    };
    let file = read();
    dos.close(handle).and(file)
}

/// Strings that each end with a 0, and then the program's own name.
pub fn environment(strings: &[u8], full_name: &[u8]) -> Vec<u8> {
    [strings, b"\0\x01\0", full_name, b"\0"].concat()
}

/// What a file puts in memory. Segments count from the start of its bytes.
pub struct Image<'file> {
    bytes: &'file [u8],
    /// The room that they take, which in a file that is cut short is more than they fill.
    paragraphs: usize,
    /// The words to which the load segment is added.
    relocations: Vec<FarPointer>,
    /// The least and the most paragraphs that it wants beyond its bytes.
    extra: Range<u16>,
    code: FarPointer,
    /// A `.COM` file has its stack at the end of its segment.
    stack: Option<FarPointer>,
}

impl<'file> Image<'file> {
    /// As in DOS, the first two bytes say whether it is an `.EXE` file.
    pub fn of(file: &'file [u8]) -> Result<Self, LoadError> {
        match file.len() {
            _ if is_exe(file) => Self::of_exe(file).ok_or(LoadError::Damaged),
            0 => Err(LoadError::Damaged),
            1..=MAX_COM_BYTES => Ok(Self::of_com(file)),
            _ => Err(LoadError::TooBig),
        }
    }

    /// An overlay that is no `.EXE` file can have any length.
    pub fn of_overlay(file: &'file [u8]) -> Result<Self, LoadError> {
        if is_exe(file) {
            Self::of(file)
        } else {
            Ok(Self::of_com(file))
        }
    }

    fn of_com(bytes: &'file [u8]) -> Self {
        Self {
            bytes,
            paragraphs: bytes.len().div_ceil(16),
            relocations: Vec::new(),
            extra: 1..u16::MAX,
            code: FarPointer::new(prefix::PARAGRAPHS.wrapping_neg(), 0x100),
            stack: None,
        }
    }

    fn of_exe(file: &'file [u8]) -> Option<Self> {
        let words = file
            .as_chunks()
            .0
            .first_chunk::<13>()?
            .map(u16::from_le_bytes);
        let [
            _,
            _,
            pages,
            count,
            header,
            least,
            most,
            ss,
            sp,
            _,
            ip,
            cs,
            table,
        ] = words;
        // Like DOS, it loads the last page whole, whatever the header says is used of it.
        let (start, end) = (usize::from(header) * 16, usize::from(pages) * PAGE_BYTES);
        let table = file
            .get(table.into()..)
            .unwrap_or_default()
            .as_chunks()
            .0
            .get(..count.into())?;
        Some(Self {
            bytes: file.get(start..end.min(file.len()))?,
            paragraphs: (end - start) / 16,
            relocations: table
                .iter()
                .map(|&entry| u32::from_le_bytes(entry).into())
                .collect(),
            extra: least..most,
            code: FarPointer::new(cs, ip),
            stack: Some(FarPointer::new(ss, sp)),
        })
    }

    /// Puts it at a segment, and adds `base` to the segments that it names.
    pub fn place(&self, pc: &mut Machine, segment: u16, base: u16) {
        pc.write_memory(FarPointer::new(segment, 0).physical(), self.bytes);
        for &relocation in &self.relocations {
            let place = moved(relocation, segment);
            let word = Fields::at(pc, place).word();
            write_words(pc, place, &[word.wrapping_add(base)]);
        }
    }

    /// Loads it as a child of the running program, if there is one, and makes it the running one.
    /// `environment` ends with its full name.
    pub fn load(
        &self,
        pc: &mut Machine,
        dos: &Dos,
        environment: &[u8],
        name: &str,
        tail: &[u8],
    ) -> Result<Start, Error> {
        let strings = blocks::allocate(pc, environment.len().div_ceil(16) as u16, dos.program())?;
        let needed =
            |extra: u16| usize::from(prefix::PARAGRAPHS) + self.paragraphs + usize::from(extra);
        // A file that asks for nothing extra gets all of memory, and is put at its top.
        let (most, free) = (self.extra.end.max(self.extra.start), blocks::largest(pc));
        let size = needed(if most == 0 { u16::MAX } else { most }).min(free.into()) as u16;
        if usize::from(size) < needed(self.extra.start) {
            blocks::free(pc, strings)?;
            return Err(Error::NoMemory);
        }
        let psp = blocks::allocate(pc, size, dos.program())?;
        let stem = name
            .rsplit(['\\', '/', ':'])
            .next()
            .and_then(|it| it.split('.').next());
        blocks::give(pc, strings, psp, b"");
        blocks::give(pc, psp, psp, stem.unwrap_or_default().as_bytes());
        pc.write_memory(FarPointer::new(strings, 0).physical(), environment);
        dos.begin_program(pc, (psp, psp + size), strings, tail);

        let segment = match most {
            0 => psp + size - self.paragraphs as u16,
            _ => psp + prefix::PARAGRAPHS,
        };
        self.place(pc, segment, segment);
        let stack = self
            .stack
            .map(|stack| moved(stack, segment))
            .unwrap_or_else(|| {
                // A `ret` takes the 0 that is there, and finds `int 20h` in the PSP.
                let top = FarPointer::new(psp, (u32::from(size) * 16 - 2).min(0xFFFE) as u16);
                write_words(pc, top, &[0]);
                top
            });
        Ok(Start {
            psp,
            segment,
            code: moved(self.code, segment),
            stack,
        })
    }
}

fn moved(pointer: FarPointer, segment: u16) -> FarPointer {
    FarPointer::new(pointer.segment.wrapping_add(segment), pointer.offset)
}

/// Where a program that has been loaded begins.
pub struct Start {
    pub psp: u16,
    /// Of its first byte.
    pub segment: u16,
    pub code: FarPointer,
    pub stack: FarPointer,
}

impl Start {
    /// Gives the PSP the first two arguments as file control blocks, as the shell does.
    pub fn parse_arguments(&self, pc: &mut Machine, tail: &[u8]) {
        let mut words = tail
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty());
        for offset in prefix::CONTROL_BLOCKS {
            let mut name = control_blocks::NO_NAME;
            control_blocks::parse(words.next().unwrap_or_default(), &mut name);
            pc.write_memory(FarPointer::new(self.psp, offset).physical(), &name);
        }
    }

    /// Only DS and ES are documented. The smallest programs rely on what DOS leaves in the others.
    pub fn enter(&self, state: &mut State) {
        state.jump(self.code);
        state.set_stack(self.stack);
        state.set_flags(flag::INTERRUPT);
        state.set_registers(&Registers {
            cx: 0xFF,
            dx: self.psp,
            si: self.code.offset,
            di: self.stack.offset,
            bp: 0x091C,
            ds: self.psp,
            es: self.psp,
            ..Registers::default()
        });
    }
}
