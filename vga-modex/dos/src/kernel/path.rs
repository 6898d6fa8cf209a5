//! DOS file names on a host whose names are long, and may be case-sensitive.

use std::path::{Path, PathBuf};

use super::{Disk, HostDisk};

/// The host's path for a DOS file name, starting from `folder`.
///
/// Either kind of slash divides the name. Each part matches whatever its case, and stays as written
/// if nothing matches. The root of any drive is `folder` itself, unless the name is a whole path of
/// the host's own. Unlike a [`Drive`](super::Drive), this goes wherever the name leads.
///
/// ```
/// let here = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
/// assert!(vga_modex_dos::kernel::host_path(here, br"C:\SRC\LIB.RS").is_file());
/// ```
pub fn host_path(folder: &Path, name: &[u8]) -> PathBuf {
    let name = host_name(name);
    if Path::new(&name).is_absolute() && Path::new(&name).exists() {
        return name.into();
    }
    let mut path = if name.starts_with('/') {
        "/".into()
    } else {
        folder.to_owned()
    };
    for part in parts(without_drive(&name)) {
        path.push(find(&HostDisk, &path, part).unwrap_or(part.into()));
    }
    path
}

/// Names from the host are in UTF-8. A program's own may be any bytes, and each becomes a character.
pub(super) fn host_name(name: &[u8]) -> String {
    let each_byte = |_| name.iter().copied().map(char::from).collect();
    str::from_utf8(name).map_or_else(each_byte, String::from)
}

/// The bytes that [`host_name`] makes this name of, one for each character if there are such.
pub(super) fn dos_name(name: &str) -> Vec<u8> {
    let bytes: Option<Vec<u8>> = name.chars().map(|it| it.try_into().ok()).collect();
    (bytes.filter(|bytes| host_name(bytes) == name)).unwrap_or_else(|| name.into())
}

pub(super) const SLASHES: [char; 2] = ['/', '\\'];

pub(super) fn without_drive(name: &str) -> &str {
    match name.as_bytes() {
        [drive, b':', ..] if drive.is_ascii_alphabetic() => &name[2..],
        _ => name,
    }
}

pub(super) fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(SLASHES).filter(|part| !part.is_empty())
}

/// A name as DOS keeps it: in capitals, and cut to eight characters and three.
pub(super) fn short_name(name: &str) -> String {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let cut = |text: &str, length| {
        let text: String = text.chars().take(length).collect();
        text.trim_end().to_ascii_uppercase()
    };
    match (cut(stem, 8), cut(extension, 3)) {
        (stem, extension) if extension.is_empty() => stem,
        (stem, extension) => format!("{stem}.{extension}"),
    }
}

/// The host's name for a file in `folder`.
///
/// A long name matches the short one that DOS would cut it to. Two long names that differ stay
/// different, or a program that was not written for DOS would save one game over another.
pub(super) fn find(disk: &dyn Disk, folder: &Path, name: &str) -> Option<String> {
    if disk.entry(&folder.join(name)).is_ok() {
        return Some(name.into());
    }
    let names = disk.list(folder).ok()?.into_iter();
    let short = short_name(name);
    let likeness = |other: &String| match () {
        () if other.eq_ignore_ascii_case(name) => Some(0),
        () if other.eq_ignore_ascii_case(&short) => Some(1),
        () if short_name(other).eq_ignore_ascii_case(name) => Some(2),
        () => None,
    };
    let best = names
        .filter_map(|other| Some((likeness(&other)?, other)))
        .min();
    best.map(|(_, name)| name)
}
