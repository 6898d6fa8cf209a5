//! Taking file names apart, putting them together, and making up new ones.

use std::cell::Cell;

use crate::process::*;
use crate::runtime::heaps;
use crate::runtime::kernel::dos;

/// What `fnsplit` says that it found, in the order of the parts.
const FOUND: [i32; 4] = [0x10, 0x08, 0x04, 0x02];
const WILDCARDS: i32 = 0x01;

#[derive(Default)]
struct Temporaries(Cell<u32>);

fn is_slash(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

/// The drive, the directory, the name and the extension.
fn parts(path: &[u8]) -> [&[u8]; 4] {
    let (drive, rest) = path.split_at(if path.get(1) == Some(&b':') { 2 } else { 0 });
    let (folder, file) =
        rest.split_at(rest.iter().rposition(is_slash).map_or(0, |slash| slash + 1));
    if matches!(file, b"." | b"..") {
        return [drive, rest, &[], &[]];
    }
    let (name, extension) = file.split_at(
        file.iter()
            .rposition(|&byte| byte == b'.')
            .unwrap_or(file.len()),
    );
    [drive, folder, name, extension]
}

/// A name that no file has.
pub fn temporary(p: &Process) -> Vec<u8> {
    let count = &p.state::<Temporaries>().0;
    loop {
        count.update(|count| count + 1);
        let name = format!("TMP{}.$$$", count.get()).into_bytes();
        if dos(p).describe(&name).is_err() {
            return name;
        }
    }
}

routines! {
    fn fnsplit | _splitpath(p, path: Ptr, drive: Ptr, folder: Ptr, name: Ptr, extension: Ptr) -> Int {
        let path = p.string(path);
        let limits = match p.dialect.compiler {
            Compiler::Borland if !p.dialect.is_flat => [2, 65, 8, 4],
            _ => [2, 255, 255, 255],
        };
        let mut found = 0;
        for (((part, place), limit), bit) in parts(&path).into_iter().zip([drive, folder, name, extension]).zip(limits).zip(FOUND) {
            if !place.is_null() {
                p.set_string(place, &part[..part.len().min(limit)]);
            }
            found |= if part.is_empty() { 0 } else { bit };
            found |= if bit < FOUND[1] && part.iter().any(|byte| b"*?".contains(byte)) { WILDCARDS } else { 0 };
        }
        found
    }

    fn fnmerge | _makepath(p, path: Ptr, drive: Ptr, folder: Ptr, name: Ptr, extension: Ptr) {
        let [drive, folder, name, extension] = [drive, folder, name, extension].map(|part| part.given().map_or(Vec::new(), |part| p.string(part)));
        let mut whole: Vec<u8> = drive.first().map_or(Vec::new(), |&letter| vec![letter, b':']);
        whole.extend(&folder);
        whole.extend(folder.last().filter(|last| !is_slash(last)).map(|_| b'\\'));
        whole.extend(name);
        whole.extend(extension.first().filter(|&&first| first != b'.').map(|_| b'.'));
        whole.extend(extension);
        p.set_string(path, &whole);
    }

    fn tmpnam(p, buffer: Ptr) -> Ptr {
        let name = temporary(p);
        match buffer.given() {
            Some(buffer) => (p.set_string(buffer, &name), buffer).1,
            None => heaps::constant(p, &name),
        }
    }

    /// Replaces the six Xs that end a name.
    fn mktemp | _mktemp(p, template: Ptr) -> Ptr {
        let name = p.string(template);
        let candidate = |stem: &[u8], number: u32| [stem, format!("{:02}.{:03}", number / 1000, number % 1000).as_bytes()].concat();
        let unused = name.strip_suffix(b"XXXXXX").and_then(|stem| {
            (0..100_000).map(|number| candidate(stem, number)).find(|name| dos(p).describe(name).is_err())
        });
        unused.map_or(Ptr::NULL, |name| (p.set_string(template, &name), template).1)
    }
}
