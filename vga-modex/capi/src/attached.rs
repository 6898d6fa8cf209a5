//! Programs that are attached to an executable which holds this library.
//!
//! Such a file is the executable, the program as a shared object, the object's length in eight
//! bytes, and [`MARK`]. Building one needs no copy of the library but the one that is running.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

const MARK: [u8; 8] = *b"MODEX.CC";

/// Writes an executable that holds this library to `output`, with a translated program's shared object attached.
pub fn attach_program(
    executable: &Path,
    shared_object: &[u8],
    output: &mut File,
) -> io::Result<()> {
    io::copy(&mut File::open(executable)?, output)?;
    output.write_all(shared_object)?;
    output.write_all(&(shared_object.len() as u64).to_le_bytes())?;
    output.write_all(&MARK)
}

/// Runs the program that is attached to the running executable, and exits with its status.
/// Returns if there is none.
pub fn run_attached_program() {
    // An executable that cannot read itself is still of use as what it was built as.
    if let Ok(Some(shared_object)) = std::env::current_exe().and_then(|own| attached_program(&own))
    {
        crate::launch::run_program(&shared_object, std::env::args_os().collect());
    }
}

/// Whether `file` is an executable that [`attach_program`] wrote.
pub fn has_attached_program(file: &Path) -> bool {
    matches!(attached_program(file), Ok(Some(_)))
}

fn attached_program(executable: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(executable)?;
    let mut trailer = [[0; 8]; 2];
    let end = file.seek(SeekFrom::End(-(size_of_val(&trailer) as i64)))?;
    file.read_exact(trailer.as_flattened_mut())?;
    let [length, mark] = trailer;
    let length = u64::from_le_bytes(length);
    if mark != MARK || length > end {
        return Ok(None);
    }
    let mut shared_object = vec![0; length as usize];
    file.seek(SeekFrom::Start(end - length))?;
    file.read_exact(&mut shared_object)?;
    Ok(Some(shared_object))
}
