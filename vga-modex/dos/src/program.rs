//! Loading an `.EXE` or `.COM` file, for the [CPU](crate::cpu) to run on the [kernel](crate::kernel).

use std::ops::Range;
use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::{BLASTER, FarPointer};

use crate::cpu::{Cpu, Register, Segment, State, Stop};
use crate::kernel::{self, Dos, Drive, Parent, blocks};
use crate::{ems, xms};

/// Leaves 1 KiB below for the environment.
const PSP_SEGMENT: u16 = blocks::FIRST + 0x42;
const PSP_PARAGRAPHS: u16 = 0x10;
const END_OF_MEMORY: u16 = 0xA000;
/// Where the PSP has the first two arguments as file control blocks.
const CONTROL_BLOCKS: [u16; 2] = [0x5C, 0x6C];
const MAX_COM_BYTES: usize = 0xFF00;
const MAX_TAIL_BYTES: usize = 126;

/// Why a file cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is empty, or its header describes what it does not hold.
    #[error("it is cut short or damaged")]
    Damaged,
    /// It does not fit in conventional memory, or as a `.COM` file in one segment.
    #[error("it is too big to fit in memory")]
    TooBig,
    /// DOS has no room for that many arguments.
    #[error("its arguments are longer than {MAX_TAIL_BYTES} characters")]
    LongArguments,
}

impl From<kernel::Error> for LoadError {
    fn from(_: kernel::Error) -> Self {
        Self::TooBig
    }
}

/// What a file puts in memory. Segments count from the start of its bytes.
struct Image<'file> {
    bytes: &'file [u8],
    /// The words to which the load segment is added.
    relocations: Vec<FarPointer>,
    /// The least and the most paragraphs that it wants beyond its bytes.
    extra: Range<u16>,
    code: FarPointer,
    stack: FarPointer,
}

impl<'file> Image<'file> {
    fn of_com(bytes: &'file [u8]) -> Result<Self, LoadError> {
        let psp = PSP_PARAGRAPHS.wrapping_neg();
        match bytes.len() {
            0 => Err(LoadError::Damaged),
            1..=MAX_COM_BYTES => Ok(Self {
                bytes,
                relocations: Vec::new(),
                extra: 0..u16::MAX,
                code: FarPointer::new(psp, 0x100),
                // A `ret` takes the 0 that is there, and finds `int 20h` in the PSP.
                stack: FarPointer::new(psp, 0xFFFE),
            }),
            _ => Err(LoadError::TooBig),
        }
    }

    fn of_exe(file: &'file [u8]) -> Option<Self> {
        const PAGE_BYTES: usize = 512;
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
        let end = (usize::from(pages) * PAGE_BYTES).min(file.len());
        let table = file
            .get(table.into()..)
            .unwrap_or_default()
            .as_chunks()
            .0
            .get(..count.into())?;
        Some(Self {
            bytes: file.get(usize::from(header) * 16..end)?,
            relocations: table
                .iter()
                .map(|&entry| u32::from_le_bytes(entry).into())
                .collect(),
            extra: least..most,
            code: FarPointer::new(cs, ip),
            stack: FarPointer::new(ss, sp),
        })
    }

    /// Puts it at a segment, and points the registers at it.
    fn place(&self, pc: &mut Machine, segment: u16) {
        let moved = |it: FarPointer| FarPointer::new(it.segment.wrapping_add(segment), it.offset);
        pc.write_memory(FarPointer::new(segment, 0).physical(), self.bytes);
        for &relocation in &self.relocations {
            let (address, mut word) = (moved(relocation).physical(), [0; 2]);
            pc.read_memory(address, &mut word);
            pc.write_memory(
                address,
                &u16::from_le_bytes(word).wrapping_add(segment).to_le_bytes(),
            );
        }
        let state = State::of(pc);
        state.jump(moved(self.code));
        state.set_stack(moved(self.stack));
    }
}

/// Stops the CPU when the program ends.
struct Shell<P>(Rc<Cpu>, P);

impl<P: Parent> Parent for Shell<P> {
    fn printed(&self, pc: &Machine, bytes: &[u8], is_error: bool) {
        self.1.printed(pc, bytes, is_error);
    }

    fn refused(&self, name: &[u8]) {
        self.1.refused(name);
    }

    fn ended(&self, _: &mut Machine, status: u8) {
        self.0.stop(Stop::Ended(status));
    }
}

/// A program in memory, ready for [`Cpu::run`].
pub struct Program {
    /// What runs it.
    pub cpu: Rc<Cpu>,
    /// What serves it.
    pub dos: Rc<Dos>,
    /// Where the file's first byte of code or data is. Addresses in a `.MAP` file count from here.
    pub segment: u16,
}

impl Program {
    /// Gives a new machine a CPU, DOS, EMS and XMS, and loads the bytes of a file that is called
    /// `name` on the drive. As in DOS, its first two bytes say whether it is an `.EXE` file.
    ///
    /// # Errors
    /// If DOS would refuse it.
    pub fn load(
        pc: &mut Machine,
        (drive, parent): (Drive, impl Parent + 'static),
        (name, file): (&str, &[u8]),
        arguments: &[impl AsRef<str>],
    ) -> Result<Self, LoadError> {
        let image = match file {
            [b'M', b'Z', ..] | [b'Z', b'M', ..] => Image::of_exe(file).ok_or(LoadError::Damaged)?,
            _ => Image::of_com(file)?,
        };
        let tail: String = arguments.iter().flat_map(|it| [" ", it.as_ref()]).collect();
        if tail.len() > MAX_TAIL_BYTES {
            return Err(LoadError::LongArguments);
        }
        let (low, paragraphs) = (PSP_SEGMENT + PSP_PARAGRAPHS, image.bytes.len().div_ceil(16));
        let end_with = |extra: u16| usize::from(low) + paragraphs + usize::from(extra);
        if end_with(image.extra.start) > END_OF_MEMORY.into() {
            return Err(LoadError::TooBig);
        }
        // A file that asks for nothing extra gets all of memory, and is put at its top.
        let (segment, end) = match image.extra.end.max(image.extra.start) {
            0 => (END_OF_MEMORY - paragraphs as u16, END_OF_MEMORY),
            most => (low, end_with(most).min(END_OF_MEMORY.into()) as u16),
        };

        let cpu = Cpu::install(pc);
        let dos = Dos::install(pc, drive, Shell(cpu.clone(), parent));
        xms::install(pc);
        ems::install(pc);
        let name = name.to_ascii_uppercase();
        let environment =
            format!("COMSPEC=C:\\COMMAND.COM\0PATH=C:\\\0BLASTER={BLASTER}\0\0\x01\0C:\\{name}\0");
        dos.start_program(
            pc,
            (PSP_SEGMENT, end),
            environment.as_bytes(),
            tail.as_bytes(),
        )?;
        let mut words = tail.split_ascii_whitespace();
        for offset in CONTROL_BLOCKS {
            let block = control_block(words.next().unwrap_or_default());
            pc.write_memory(FarPointer::new(PSP_SEGMENT, offset).physical(), &block);
        }
        image.place(pc, segment);
        set_start_registers(State::of(pc));
        Ok(Self { cpu, dos, segment })
    }
}

/// The default drive, and a name and an extension that are padded with blanks.
fn control_block(argument: &str) -> Vec<u8> {
    let argument = argument.to_ascii_uppercase();
    let (name, extension) = argument.split_once('.').unwrap_or((&argument, ""));
    let padded = |text: &str, length| {
        text.bytes()
            .chain(std::iter::repeat(b' '))
            .take(length)
            .collect()
    };
    [vec![0], padded(name, 8), padded(extension, 3)].concat()
}

/// Only DS and ES are documented. The smallest programs rely on what DOS leaves in the others.
fn set_start_registers(state: &mut State) {
    use Register::*;
    state.set_segment(Segment::Ds, PSP_SEGMENT);
    state.set_segment(Segment::Es, PSP_SEGMENT);
    for (register, value) in [
        (Cx, 0xFF),
        (Dx, PSP_SEGMENT),
        (Si, state.ip),
        (Di, state.word(Sp)),
        (Bp, 0x091C),
    ] {
        state.set_word(register, value);
    }
    state.is_a20_on = false;
}
