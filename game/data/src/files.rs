//! The files of a data set, in a folder or in memory, found by name as DOS would find them.

use super::Problem;
use super::folder::{Snapshot, read_inside};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use vga_modex::host::store;

/// The largest file in a data set.
pub const MAX_FILE_BYTES: u64 = 8 << 20;

/// Reads a regular file of at most `limit` bytes. Pipes and devices are refused unopened.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    store::read_file(path, limit).map_err(|error| Problem::new(path.display(), error))
}

/// Whether `name` is DOS's null device, which stands for "no file".
pub(super) fn is_nul(name: &str) -> bool {
    stem(name).eq_ignore_ascii_case("nul")
}

/// `name` without its extension.
pub(super) fn stem(name: &str) -> &str {
    name.split_once('.').map_or(name, |(stem, _)| stem)
}

/// A flat set of files whose names are matched ignoring case.
///
/// A name is looked up in the folder's listing and never joined to a path, so it cannot lead
/// anywhere else.
#[derive(Clone, Debug)]
pub struct Files {
    /// The folder, or what to call the set in messages.
    location: PathBuf,
    /// By lower-case name.
    entries: BTreeMap<String, Entry>,
}

#[derive(Clone, Debug)]
enum Entry {
    /// Every spelling of the name that the folder holds.
    Disk(Vec<Spelling>),
    Memory(Cow<'static, [u8]>),
    Deflated(&'static [u8]),
}

#[derive(Clone, Debug)]
struct Spelling {
    name: String,
    path: PathBuf,
    /// Read along with the listing, if a build could replace the file.
    contents: Option<Vec<u8>>,
}

impl Files {
    /// The files in `folder`: all those of one build, even while another is running or after it
    /// was interrupted.
    pub fn folder(folder: &Path) -> Result<Self, Problem> {
        let Snapshot { paths, mut built } =
            Snapshot::take(folder).map_err(|error| Problem::new(folder.display(), error))?;
        let mut spellings = BTreeMap::<_, Vec<_>>::new();
        for (name, path) in paths {
            let (key, contents) = (name.to_lowercase(), built.remove(&name));
            (spellings.entry(key).or_default()).push(Spelling {
                name,
                path,
                contents,
            });
        }
        let entries = (spellings.into_iter()).map(|(key, spellings)| (key, Entry::Disk(spellings)));
        Ok(Self {
            location: folder.to_owned(),
            entries: entries.collect(),
        })
    }

    /// Files given by name and contents. Messages show `label` in place of a folder.
    pub fn memory<N, B>(label: &str, files: impl IntoIterator<Item = (N, B)>) -> Self
    where
        N: AsRef<str>,
        B: Into<Cow<'static, [u8]>>,
    {
        let entries = (files.into_iter())
            .map(|(name, bytes)| (name.as_ref().to_lowercase(), Entry::Memory(bytes.into())));
        Self {
            location: label.into(),
            entries: entries.collect(),
        }
    }

    /// [`memory`](Self::memory) for the contents that `build.rs` has compressed.
    pub(super) fn deflated(label: &str, files: &[(&str, &'static [u8])]) -> Self {
        let entries =
            (files.iter()).map(|(name, bytes)| (name.to_lowercase(), Entry::Deflated(bytes)));
        Self {
            location: label.into(),
            entries: entries.collect(),
        }
    }

    /// A built-in file as it is compressed, which costs nothing to keep.
    pub(super) fn deflated_contents(&self, name: &str) -> Option<&'static [u8]> {
        match self.entries.get(&name.to_lowercase())? {
            Entry::Deflated(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// Every name, in lower case and in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// Whether there is a file of this name.
    pub fn contains(&self, name: &str) -> bool {
        self.entries.contains_key(&name.to_lowercase())
    }

    /// The contents of a file.
    pub fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, Problem> {
        match self.entries.get(&name.to_lowercase()) {
            None => Err(self.problem(name, "the file is missing")),
            Some(Entry::Memory(bytes)) if bytes.len() as u64 > MAX_FILE_BYTES => {
                let cause = format!(
                    "{} bytes, more than the limit of {MAX_FILE_BYTES}",
                    bytes.len()
                );
                Err(self.problem(name, cause))
            }
            Some(Entry::Memory(bytes)) => Ok(Cow::Borrowed(bytes)),
            Some(Entry::Deflated(bytes)) => (miniz_oxide::inflate::decompress_to_vec(bytes))
                .map(Cow::Owned)
                .map_err(|error| self.problem(name, error)),
            Some(Entry::Disk(spellings)) => match spellings.as_slice() {
                [
                    Spelling {
                        contents: Some(bytes),
                        ..
                    },
                ] => Ok(Cow::Borrowed(bytes)),
                [Spelling { name, path, .. }] => (read_inside(&self.location, path)
                    .map(Cow::Owned))
                .map_err(|error| self.problem(name, error)),
                _ => {
                    let names = Vec::from_iter(spellings.iter().map(|file| file.name.as_str()));
                    let cause = format!("{} differ only in case: keep one", names.join(" and "));
                    Err(self.problem(name, cause))
                }
            },
        }
    }

    /// Where the file `name` is, spelt as the folder spells it.
    pub fn path(&self, name: &str) -> PathBuf {
        match self.entries.get(&name.to_lowercase()) {
            Some(Entry::Disk(spellings)) => self.location.join(&spellings[0].name),
            _ => self.location.join(name),
        }
    }

    pub(super) fn problem(&self, name: &str, cause: impl std::fmt::Display) -> Problem {
        Problem::new(self.path(name).display(), cause)
    }
}
