//! Loading a program from a file of the host's.

use std::cell::Cell;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use vga_modex::Machine;
use vga_modex::host::{self, store};
use vga_modex::pc::FarPointer;

use super::Program;
use crate::cpu::State;
use crate::kernel::{Drive, Parent};

/// Overlays and data may follow the code in the same file.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Passes what a program prints on to standard output and standard error.
#[derive(Default)]
pub struct Terminal {
    has_refused: Cell<bool>,
}

impl Parent for Terminal {
    fn printed(&self, _: &Machine, bytes: &[u8], is_error: bool) {
        // Nobody need be reading it.
        let _ = match is_error {
            true => io::stderr().write_all(bytes),
            false => io::stdout().write_all(bytes),
        };
    }

    fn refused(&self, name: &[u8]) {
        if !self.has_refused.replace(true) {
            let name = name.escape_ascii().to_string().replace(r"\\", r"\");
            host::print_notice(format_args!(
                "the program was kept from {name}, which is outside its folder"
            ));
        }
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| folder != &Path::new(""));
    folder.unwrap_or(Path::new("."))
}

impl Program {
    /// [Loads](Self::load) a file, with its folder as drive C.
    ///
    /// # Errors
    /// If it cannot be read, or DOS would refuse it.
    pub fn open(
        pc: &mut Machine,
        path: &Path,
        arguments: &[String],
        parent: impl Parent + 'static,
    ) -> Result<Self, Box<dyn Error>> {
        let shown = path.display();
        let file = store::read_file(path, MAX_FILE_BYTES)
            .map_err(|cause| format!("cannot read {shown}: {cause}"))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let surroundings = (Drive::new(folder_of(path))?, parent);
        Ok(Self::load(pc, surroundings, (&name, &file), arguments)
            .map_err(|cause| format!("cannot run {shown}: {cause}"))?)
    }

    /// The segment that a map's addresses count from, which for a `.COM` file is the PSP's. Only
    /// such a file starts with both its code and its stack there.
    pub(crate) fn origin(&self, pc: &mut Machine) -> u16 {
        let (state, psp) = (State::of(pc), self.dos.program());
        let is_com = state.code() == FarPointer::new(psp, 0x100) && state.stack().segment == psp;
        if is_com { psp } else { self.segment }
    }
}
