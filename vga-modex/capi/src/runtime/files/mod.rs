//! Files: by name, by handle and by stream.

pub mod folders;
pub mod handles;
pub mod names;
pub mod raw;
pub mod stdio;
pub mod streams;

use vga_modex::pcx::MAX_FILE_BYTES;
use vga_modex_dos::kernel::{Access, Creation, Error, Handle};

pub use streams::flush_all;

use super::kernel::dos;
use crate::process::Process;

/// Writes bytes as they are. Unlike DOS's own call, writing none does nothing.
pub fn write_raw(p: &mut Process, handle: Handle, bytes: &[u8]) -> Result<(), Error> {
    if bytes.is_empty() {
        Ok(())
    } else {
        dos(p).write(p.pc, handle, bytes)
    }
}

/// Writes to standard error.
pub fn complain(p: &mut Process, text: &[u8]) {
    const STANDARD_ERROR: Handle = 2;
    handles::write(p, STANDARD_ERROR, text);
}

/// The names of the files that match a pattern.
pub fn list_files(p: &mut Process, pattern: &[u8]) -> Vec<Vec<u8>> {
    dos(p).file_names(pattern)
}

/// The whole of a file, by its DOS name, unless it is larger than any picture or font.
pub fn read_file(p: &mut Process, name: &[u8]) -> Option<Vec<u8>> {
    let dos = dos(p);
    let handle = dos.open(p.pc, name, Access::Read).ok()?;
    let length = dos
        .length(handle)
        .ok()
        .filter(|&length| u64::from(length) <= MAX_FILE_BYTES);
    let bytes = length.and_then(|length| dos.read(p.pc, handle, length as usize).ok());
    dos.close(handle).ok().and(bytes)
}

/// Makes or replaces a file, and says whether it could.
pub fn write_file(p: &mut Process, name: &[u8], bytes: &[u8]) -> bool {
    let dos = dos(p);
    let handle = dos.create(p.pc, name, Access::Write, Creation::Empty);
    handle
        .and_then(|handle| write_raw(p, handle, bytes).and(dos.close(handle)))
        .is_ok()
}
