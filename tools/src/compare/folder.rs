//! A copy of a program's folder, for one run to change as it likes.

use std::fs::{self, File};
use std::io;
use std::path::Path;

const MOST_BYTES: u64 = 256 << 20;
/// What each file or folder counts as at least, which bounds their number and a circle of links.
const LEAST_BYTES: u64 = 16 << 10;

/// Leaves out hidden files, links that lead outside, and caches such as Cargo's `target`.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let root = from.canonicalize()?;
    copy_within(&root, &root, to, &mut { MOST_BYTES })
}

fn copy_within(root: &Path, from: &Path, to: &Path, room: &mut u64) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        let is_inside = from.canonicalize().is_ok_and(|it| it.starts_with(root));
        let (true, Ok(metadata)) = (is_inside, from.metadata()) else {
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
            copy_within(root, &from, &to, room)?;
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
