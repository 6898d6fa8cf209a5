//! A copy of a program's folder, for one run to change as it likes.

use std::fs::{self, File};
use std::io;
use std::path::Path;

const MOST_BYTES: u64 = 256 << 20;
/// What each file or folder counts as at least, which bounds their number and a circle of links.
const LEAST_BYTES: u64 = 16 << 10;

/// Leaves out hidden files, and caches such as Cargo's `target`.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    copy_within(from, to, &mut { MOST_BYTES })
}

fn copy_within(from: &Path, to: &Path, room: &mut u64) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        let Ok(metadata) = from.metadata() else {
            continue;
        };
        if name.as_encoded_bytes().starts_with(b".") || from.join("CACHEDIR.TAG").exists() {
            continue;
        }
        *room = room
            .checked_sub(metadata.len().max(LEAST_BYTES))
            .ok_or_else(|| {
                let most = MOST_BYTES >> 20;
                io::Error::other(format!(
                    "it holds more than {most} MiB; give the game a folder of its own"
                ))
            })?;
        if metadata.is_dir() {
            copy_within(&from, &to, room)?;
        } else if metadata.is_file() {
            let mut copy = File::create(&to)?;
            io::copy(&mut File::open(&from)?, &mut copy)?;
            // A game may show a file's date, or choose by it.
            copy.set_modified(metadata.modified()?)?;
            copy.set_permissions(metadata.permissions())?;
        }
    }
    Ok(())
}
