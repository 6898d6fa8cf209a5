//! DOS file names on a host whose names may be case-sensitive.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The host's path for a DOS file name, starting from `folder`.
///
/// Either kind of slash divides the name. Each part matches whatever its case, and stays as written
/// if nothing matches. The root of any drive is `folder` itself, unless the name is a whole path of
/// the host's own.
///
/// ```
/// let here = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
/// assert!(vga_modex_dos::host_path(here, br"C:\SRC\LIB.RS").is_file());
/// ```
pub fn host_path(folder: &Path, name: &[u8]) -> PathBuf {
    let text = host_name(name);
    let (mut path, name) = match name {
        _ if Path::new(&text).is_absolute() && Path::new(&text).exists() => return text.into(),
        [drive, b':', rest @ ..] if drive.is_ascii_alphabetic() => (folder.to_owned(), rest),
        [b'/', ..] => ("/".into(), name),
        _ => (folder.to_owned(), name),
    };
    for part in name.split(is_slash).filter(|part| !part.is_empty()) {
        let part = host_name(part);
        path.push(other_case(&path, &part).unwrap_or(part.into()));
    }
    path
}

/// Names from the host are in UTF-8. A program's own may be any bytes, and each becomes a character.
pub(crate) fn host_name(name: &[u8]) -> String {
    let each_byte = |_| name.iter().copied().map(char::from).collect();
    str::from_utf8(name).map_or_else(each_byte, String::from)
}

pub(crate) fn is_slash(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

/// The name in `folder` that differs from `name` only in case, if `name` itself is not there.
pub(crate) fn other_case(folder: &Path, name: &str) -> Option<OsString> {
    if folder.join(name).exists() {
        return None;
    }
    // "FILE." is how DOS spells a name with no extension.
    let name = name.strip_suffix('.').unwrap_or(name);
    let entries = folder.join(".").read_dir().ok()?.flatten();
    let names = entries.map(|entry| entry.file_name());
    names.filter(|other| other.eq_ignore_ascii_case(name)).min()
}
