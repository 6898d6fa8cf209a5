//! DOS itself: files on a folder of the host's, the console, and blocks of conventional memory.
//!
//! Each service is a method of [`Dos`], and INT 21h leads to the same ones. Open files belong to
//! the host, so snapshots do not hold them.
//!
//! ```
//! use vga_modex::Machine;
//! use vga_modex_dos::kernel::{Access, Dos, Drive};
//!
//! let mut pc = Machine::headless();
//! let dos = Dos::install(&mut pc, Drive::new(env!("CARGO_MANIFEST_DIR").as_ref())?, ());
//! let file = dos.open(&mut pc, br"C:\CARGO.TOML", Access::Read)?;
//! assert_eq!(dos.read(&mut pc, file, 9)?, b"[package]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ansi;
pub mod blocks;
mod calls;
mod console;
mod disk;
mod drive;
mod error;
mod handles;
mod listing;
mod path;
mod stamp;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::FarPointer;

pub use disk::{Disk, Entry, HostDisk, OpenFile};
pub use drive::{DISK, Drive, attribute};
pub use error::Error;
pub use handles::{Access, Creation, Handle, IS_DEVICE};
pub use listing::{FOUND_BYTES, name_matches};
pub use path::host_path;
pub use stamp::Stamp;

/// Whoever started the program, and hears from it.
pub trait Parent {
    /// The program has written to the console, through standard error or otherwise.
    fn printed(&self, _pc: &Machine, _bytes: &[u8], _is_error: bool) {}
    /// The program was kept from a file outside its folder.
    fn refused(&self, _name: &[u8]) {}
    /// The program has asked to end.
    fn ended(&self, _pc: &mut Machine, _status: u8) {}
}

impl Parent for () {}

/// The kernel, with one program running.
pub struct Dos {
    drive: Drive,
    handles: RefCell<handles::Handles>,
    console: console::Console,
    searches: RefCell<listing::Searches>,
    /// The segment of the program's PSP.
    program: Cell<u16>,
    /// The disk transfer area, where INT 21h puts the files that it finds.
    transfer_area: Cell<FarPointer>,
    last_error: Cell<u16>,
    parent: Box<dyn Parent>,
}

impl Dos {
    /// Serves INT 21h, with all of conventional memory free. What the BIOS serves of it stays there.
    pub fn install(pc: &mut Machine, drive: Drive, parent: impl Parent + 'static) -> Rc<Self> {
        let dos = Rc::new(Self {
            drive,
            handles: RefCell::default(),
            console: console::Console::default(),
            searches: RefCell::default(),
            program: Cell::new(0),
            transfer_area: Cell::default(),
            last_error: Cell::new(0),
            parent: Box::new(parent),
        });
        blocks::reset(pc);
        calls::install(pc, &dos);
        dos
    }

    /// Gives a program its environment, and a block that runs from its PSP at `segment` to `end`.
    /// Call it before any other block is taken.
    pub fn start_program(
        &self,
        pc: &mut Machine,
        (segment, end): (u16, u16),
        environment: &[u8],
        command_tail: &[u8],
    ) -> Result<(), Error> {
        const INT_20H: [u8; 2] = [0xCD, 0x20];
        const END: u16 = 0x02;
        const ENVIRONMENT: u16 = 0x2C;
        const TAIL: u16 = 0x80;
        const LONGEST_TAIL: usize = 126;
        let room = segment
            .checked_sub(blocks::FIRST + 2)
            .ok_or(Error::NoMemory)?;
        if environment.len() > usize::from(room) * 16 {
            return Err(Error::NoMemory);
        }
        let strings = blocks::allocate(pc, room, segment)?;
        blocks::allocate(pc, end - segment, segment)?;
        pc.write_memory(FarPointer::new(strings, 0).physical(), environment);

        let tail = &command_tail[..command_tail.len().min(LONGEST_TAIL)];
        let mut put = |offset, bytes: &[u8]| {
            pc.write_memory(FarPointer::new(segment, offset).physical(), bytes);
        };
        put(0, &INT_20H);
        put(END, &end.to_le_bytes());
        put(ENVIRONMENT, &strings.to_le_bytes());
        put(TAIL, &[&[tail.len() as u8], tail, b"\r"].concat());
        self.program.set(segment);
        self.transfer_area.set(FarPointer::new(segment, TAIL));
        Ok(())
    }

    /// The segment of the program's PSP, which owns its blocks.
    pub fn program(&self) -> u16 {
        self.program.get()
    }
}
