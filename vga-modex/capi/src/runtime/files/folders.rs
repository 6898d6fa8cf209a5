//! Directories, and what is done to a file by its name.

use std::collections::HashMap;

use vga_modex_dos::kernel::{Error, FOUND_BYTES, Stamp, attribute};

use super::handles;
use crate::process::*;
use crate::runtime::errors::{Errno, checked, code, fail_with, status};
use crate::runtime::kernel::dos;
use crate::runtime::{calendar, heaps};

/// The bits of `st_mode`.
const IS_DEVICE: u16 = 0x2000;
const IS_FOLDER: u16 = 0x4000;
const IS_FILE: u16 = 0x8000;
const READABLE: u16 = 0x0100;
const WRITABLE: u16 = 0x0080;

/// Where a found file's name begins.
const NAME: u32 = 30;

/// The names that each `DIR` has yet to give, the last first.
#[derive(Default)]
struct Listings(HashMap<u32, Vec<Vec<u8>>>);

fn find_first(p: &mut Process, pattern: Ptr, attributes: u8, found: Ptr) -> Result<(), Error> {
    let pattern = p.string(pattern);
    dos(p)
        .find_first(&pattern, attributes)
        .map(|first| p.write(found, &first))
}

fn find_next(p: &mut Process, found: Ptr) -> Result<(), Error> {
    let mut last = [0; FOUND_BYTES];
    p.read(found, &mut last);
    dos(p).find_next(&last).map(|next| p.write(found, &next))
}

fn by_name(p: &mut Process, name: Ptr, action: impl FnOnce(&[u8]) -> Result<(), Error>) -> i32 {
    let name = p.string(name);
    status(p, action(&name))
}

/// Gives a path in the program's buffer, or in a new one.
fn give_path(p: &mut Process, path: &[u8], buffer: Ptr, room: u32) -> Ptr {
    match buffer.given() {
        None => heaps::duplicate(p, path),
        Some(_) if path.len() >= room as usize => fail_with(p, Errno::Range, Ptr::NULL),
        Some(buffer) => {
            p.set_string(buffer, path);
            buffer
        }
    }
}

/// A file's full name. The path is the current directory alone.
fn search(p: &mut Process, name: Ptr) -> Option<Vec<u8>> {
    let name = p.string(name);
    dos(p).describe(&name).and(dos(p).full_name(&name)).ok()
}

/// Fills a `struct stat`.
fn describe(p: &mut Process, place: Ptr, kind: u16, length: u32, stamp: Stamp) {
    let drive = super::raw::DRIVE as u16;
    p.set_array::<Word>(place, [drive, 0, kind | READABLE, 1, 0, 0, drive, 0]);
    let time = calendar::seconds_at(stamp.fields().map(i64::from));
    p.set_array::<UnsignedLong>(place + 16, [length, time, time, time]);
}

routines! {
    fn findfirst(p, pattern: Ptr, found: Ptr, attributes: Byte) -> Int {
        let outcome = find_first(p, pattern, attributes, found);
        status(p, outcome)
    }

    fn findnext(p, found: Ptr) -> Int {
        let outcome = find_next(p, found);
        status(p, outcome)
    }

    fn _dos_findfirst(p, pattern: Ptr, attributes: Byte, found: Ptr) -> Unsigned {
        let outcome = find_first(p, pattern, attributes, found);
        code(p, outcome)
    }

    fn _dos_findnext(p, found: Ptr) -> Unsigned {
        let outcome = find_next(p, found);
        code(p, outcome)
    }

    /// A `DIR` is the `struct dirent` that `readdir` fills.
    fn opendir(p, name: Ptr) -> Ptr {
        let pattern = [&p.string(name)[..], br"\*.*"].concat();
        let dos = dos(p);
        let first = match dos.find_first(&pattern, attribute::FOLDER) {
            Err(error @ Error::PathNotFound) => return checked(p, Err(error)).unwrap_or(Ptr::NULL),
            first => first.ok(),
        };
        let found = std::iter::successors(first, |last| dos.find_next(last).ok());
        let mut names: Vec<_> = found.map(|found| found[NAME as usize..].to_vec()).collect();
        names.reverse();
        let listing = heaps::allocate(p, FOUND_BYTES as u32 - NAME);
        listing.inspect(|listing| _ = p.borrow::<Listings>().0.insert(listing.address(), names)).unwrap_or(Ptr::NULL)
    }

    fn readdir(p, listing: Ptr) -> Ptr {
        let name = p.borrow::<Listings>().0.get_mut(&listing.address()).and_then(Vec::pop);
        name.map_or(Ptr::NULL, |name| {
            p.write(listing, &name);
            listing
        })
    }

    fn closedir(p, listing: Ptr) -> Int {
        let names = p.borrow::<Listings>().0.remove(&listing.address());
        names.map_or(-1, |_| {
            heaps::free(p, listing);
            0
        })
    }

    fn chdir | _chdir(p, name: Ptr) -> Int {
        let dos = dos(p);
        by_name(p, name, |name| dos.change_folder(name))
    }

    fn mkdir | _mkdir(p, name: Ptr) -> Int {
        let dos = dos(p);
        by_name(p, name, |name| dos.make_folder(name))
    }

    fn rmdir | _rmdir(p, name: Ptr) -> Int {
        let dos = dos(p);
        by_name(p, name, |name| dos.remove_folder(name))
    }

    fn remove | unlink | _unlink(p, name: Ptr) -> Int {
        let dos = dos(p);
        by_name(p, name, |name| dos.delete(name))
    }

    fn rename(p, old: Ptr, new: Ptr) -> Int {
        let (dos, new) = (dos(p), p.string(new));
        by_name(p, old, |old| dos.rename(old, &new))
    }

    fn access | _access(p, name: Ptr, wish: Unsigned) -> Int {
        const TO_WRITE: u32 = 2;
        let dos = dos(p);
        by_name(p, name, |name| match dos.describe(name)? {
            (attributes, ..) if attributes & attribute::READ_ONLY != 0 && wish & TO_WRITE != 0 => Err(Error::AccessDenied),
            _ => Ok(()),
        })
    }

    fn chmod(p, name: Ptr, mode: Word) -> Int {
        let (dos, attributes) = (dos(p), if mode & WRITABLE == 0 { attribute::READ_ONLY } else { 0 });
        by_name(p, name, |name| dos.set_attributes(name, attributes))
    }

    /// Borland's, which gets or sets DOS's attributes.
    fn _chmod(p, name: Ptr, sets: Bool, attributes: Byte) -> Int {
        let name = p.string(name);
        let changed = if sets { dos(p).set_attributes(&name, attributes) } else { Ok(()) };
        checked(p, changed.and(dos(p).describe(&name))).map_or(-1, |(attributes, ..)| attributes.into())
    }

    fn getcwd | _getcwd(p, buffer: Ptr, room: Unsigned) -> Ptr {
        give_path(p, &[br"C:\", &dos(p).current_folder()[..]].concat(), buffer, room)
    }

    fn getcurdir(p, _drive: Int, buffer: Ptr) -> Int {
        p.set_string(buffer, &dos(p).current_folder());
        0
    }

    fn _fullpath(p, buffer: Ptr, name: Ptr, room: Unsigned) -> Ptr {
        let name = p.string(name);
        checked(p, dos(p).full_name(&name)).map_or(Ptr::NULL, |path| give_path(p, &path, buffer, room))
    }

    fn searchpath(p, name: Ptr) -> Ptr {
        search(p, name).map_or(Ptr::NULL, |path| heaps::constant(p, &path))
    }

    fn stat | _stat(p, name: Ptr, place: Ptr) -> Int {
        let name = p.string(name);
        let outcome = dos(p).describe(&name).map(|(attributes, length, stamp)| {
            let kind = if attributes & attribute::FOLDER == 0 { IS_FILE } else { IS_FOLDER };
            let writable = if attributes & attribute::READ_ONLY == 0 { WRITABLE } else { 0 };
            describe(p, place, kind | writable, length, stamp);
        });
        status(p, outcome)
    }

    fn fstat | _fstat(p, handle: Word, place: Ptr) -> Int {
        let (dos, kind) = (dos(p), if handles::is_device(p, handle) { IS_DEVICE } else { IS_FILE });
        let outcome = dos.length(handle).and_then(|length| {
            dos.stamp(handle).map(|stamp| describe(p, place, kind | WRITABLE, length, stamp))
        });
        status(p, outcome)
    }

    fn _searchenv(p, name: Ptr, _variable: Ptr, buffer: Ptr) {
        let path = search(p, name).unwrap_or_default();
        p.set_string(buffer, &path);
    }

    /// A search holds nothing open.
    fn _dos_findclose(_) -> Unsigned {
        0
    }
}
