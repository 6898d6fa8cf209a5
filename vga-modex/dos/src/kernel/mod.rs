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
pub(crate) mod calls;
mod console;
pub(crate) mod control_blocks;
mod disk;
mod drive;
mod error;
mod file_calls;
mod handles;
mod listing;
mod path;
pub(crate) mod prefix;
mod stamp;
mod tables;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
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

/// The kernel.
pub struct Dos {
    drive: Drive,
    handles: RefCell<handles::Handles>,
    /// Those of the programs that are not running, by the segments of their PSPs.
    idle_handles: RefCell<BTreeMap<u16, handles::Handles>>,
    console: console::Console,
    searches: RefCell<listing::Searches>,
    /// The segment of the running program's PSP.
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
            idle_handles: RefCell::default(),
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
}
