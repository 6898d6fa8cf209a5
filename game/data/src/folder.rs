//! How a folder that `modex` writes is laid out on disk, and how to read it whole at any moment.
//!
//! No system can change many files in one step, but all can rename one folder. So `modex` prepares
//! every change in a draft, renames that to [`UPDATE_FOLDER`], and then moves its files into place.
//! Readers lay an update that is still there over the folder. They see the old files until the
//! rename and the new ones after it, even if `modex` is killed, and they write nothing.

use super::files::MAX_FILE_BYTES;
use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use vga_modex::host::store::{FileSystem, Storage, read_file};
use vga_modex::text;

/// The [`Checksums`] of the files that `modex build` wrote.
pub const BUILD_CHECKSUMS: &str = "modex.sum";
/// A change that has been decided, but not yet carried out in full.
pub const UPDATE_FOLDER: &str = ".modex-update";
/// In an update: the folder of files that are still to be moved into place.
pub const NEW_FILES: &str = "new";
/// In an update: the [`Checksums`] of the files that are still to be removed.
pub const OBSOLETE_CHECKSUMS: &str = "obsolete.sum";

/// More than any data set has, which bounds the memory that a damaged list can claim.
const MOST_BUILT_FILES: usize = 2048;
const MOST_ATTEMPTS: usize = 100;

/// A list of files, with the CRC-32 by which each is known to be unedited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checksums(BTreeMap<String, u32>);

impl Checksums {
    /// `None` if the file is missing or is not such a list.
    pub fn read(path: &Path) -> Option<Self> {
        Self::parse(&read_file(path, MAX_FILE_BYTES).ok()?)
    }

    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let text = text::decode(bytes);
        let entry = |line: &str| {
            let (checksum, name) = line.split_once(' ').filter(|(sum, _)| sum.len() == 8)?;
            Some((name.to_owned(), u32::from_str_radix(checksum, 16).ok()?))
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        lines.map(entry).collect::<Option<_>>().map(Self)
    }

    /// Adds a file.
    pub fn insert(&mut self, name: &str, bytes: &[u8]) {
        self.0.insert(name.to_owned(), crc32fast::hash(bytes));
    }

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Whether `name` is listed with these contents.
    pub fn matches(&self, name: &str, bytes: &[u8]) -> bool {
        self.0.get(name) == Some(&crc32fast::hash(bytes))
    }
}

/// The file's text.
impl fmt::Display for Checksums {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (self.0.iter()).try_for_each(|(name, checksum)| writeln!(out, "{checksum:08x} {name}"))
    }
}

/// A folder's files at one moment.
#[derive(PartialEq)]
pub(super) struct Snapshot {
    /// Where the file of each name is.
    pub paths: BTreeMap<String, PathBuf>,
    /// The contents of those that a build could replace while they are being loaded.
    pub built: BTreeMap<String, Vec<u8>>,
}

impl Snapshot {
    /// Reads until two readings agree, so that a build that is running cannot give a mix.
    pub fn take(folder: &Path) -> io::Result<Self> {
        let mut last = Self::read(folder)?;
        for _ in 0..MOST_ATTEMPTS {
            let next = Self::read(folder)?;
            if next == last {
                return Ok(next);
            }
            last = next;
        }
        Err(io::Error::other("its files keep changing"))
    }

    fn read(folder: &Path) -> io::Result<Self> {
        // Files move from the update to the folder, so in this order none is missed.
        let update = folder.join(UPDATE_FOLDER);
        let obsolete = Checksums::read(&update.join(OBSOLETE_CHECKSUMS)).unwrap_or_default();
        let new = list(&update.join(NEW_FILES)).unwrap_or_default();
        let mut paths = list(folder)?;
        for name in obsolete.names() {
            paths.remove(name);
        }
        paths.extend(new);

        let checksums = (paths.get(BUILD_CHECKSUMS)).and_then(|path| Checksums::read(path));
        let listed = checksums.iter().flat_map(Checksums::names);
        let names = listed.take(MOST_BUILT_FILES).chain([BUILD_CHECKSUMS]);
        let read =
            |name: &str| Some((name.to_owned(), read_inside(folder, paths.get(name)?).ok()?));
        let built = names.filter_map(read).collect();
        Ok(Self { paths, built })
    }
}

/// Reads a file of a data set, which a link must not lead out of.
pub(super) fn read_inside(folder: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let has_links = !cfg!(target_arch = "wasm32");
    if has_links && !path.canonicalize()?.starts_with(folder.canonicalize()?) {
        let cause = "a link that leads outside the data folder";
        return Err(io::Error::other(cause));
    }
    read_file(path, MAX_FILE_BYTES)
}

/// The paths in `folder` by name, without those whose names are not Unicode.
pub fn list(folder: &Path) -> io::Result<BTreeMap<String, PathBuf>> {
    if cfg!(target_arch = "wasm32") {
        let with_path = |name: String| (name.clone(), folder.join(name));
        return Ok(FileSystem
            .list(folder)?
            .into_iter()
            .map(with_path)
            .collect());
    }
    let mut paths = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Ok(name) = entry.file_name().into_string() {
            paths.insert(name, entry.path());
        }
    }
    Ok(paths)
}
