//! What a player keeps between runs: saves, scores and settings, as versioned TOML files.
//!
//! A file is replaced atomically, so a crash leaves the old or the new one. A file that cannot be
//! read, because it is damaged or comes from a later release, is reported and left exactly as it
//! is: the slot carries on under the next free name (`scores.toml`, then `scores.2.toml`).
//!
//! ```
//! use vga_modex::host::store::{Store, Stored};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Progress { level: u8 }
//! impl Stored for Progress { const VERSION: u32 = 1; }
//!
//! # let folder = tempfile::tempdir()?;
//! let slot = Store::at(folder.path()).slot("progress");
//! slot.save(&Progress { level: 3 })?;
//! assert_eq!(slot.load().value.map(|progress| progress.level), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text;

/// The environment variable that names a folder to use in place of the platform's.
pub const HOME_VARIABLE: &str = "MODEX_HOME";

/// The largest file that is read or written.
pub const MAX_BYTES: u64 = 1 << 20;

/// How many names a slot may use up before saving gives up.
const NAMES_PER_SLOT: u32 = 9;

/// A value that can be kept in a [`Slot`]. It must serialise as a table, so make it a struct.
pub trait Stored: Serialize + DeserializeOwned {
    /// Written to each file. Files of this or an earlier version are read, so give fields that
    /// came later a default.
    const VERSION: u32;
}

/// Why a stored file could not be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The platform names no folder for the user's files.
    #[error("there is no user folder to keep files in; set {HOME_VARIABLE}")]
    NoFolder,
    /// A file is there, but is damaged, too large or from a later release.
    #[error("{} cannot be read and is left as it is: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// Nothing was written; what was there before is unchanged.
    #[error("{} cannot be written: {cause}", path.display())]
    Unwritable {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
}

/// One program's folder. It is created by the first save.
#[derive(Clone, Debug)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// The folder `program` inside `$MODEX_HOME`, or else inside the platform's data folder:
    /// `$XDG_DATA_HOME` or `~/.local/share`, `~/Library/Application Support`, `%APPDATA%`.
    ///
    /// Where there is none, nothing loads and saving fails with [`StoreError::NoFolder`].
    pub fn of_user(program: &str) -> Self {
        let home = env::var_os(HOME_VARIABLE)
            .filter(|home| !home.is_empty())
            .map(PathBuf::from)
            .or_else(|| {
                let platform = etcetera::base_strategy::choose_native_strategy();
                platform.ok().map(|folders| folders.data_dir())
            });
        Self {
            folder: home.map(|home| home.join(program)),
        }
    }

    /// Exactly this folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
        }
    }

    /// The place of one value: the file `name.toml`.
    pub fn slot<'a, T: Stored>(&self, name: &str) -> Slot<'a, T> {
        let names = (1..=NAMES_PER_SLOT).map(|number| match number {
            1 => format!("{name}.toml"),
            _ => format!("{name}.{number}.toml"),
        });
        let paths = names.filter_map(|name| Some(self.folder.as_ref()?.join(name)));
        Slot::among(paths.collect())
    }
}

type Check<'a, T> = Box<dyn Fn(&mut T) -> Result<(), String> + 'a>;

/// The place of one stored value.
pub struct Slot<'a, T> {
    paths: Vec<PathBuf>,
    check: Check<'a, T>,
}

/// What [`Slot::load`] found.
#[derive(Debug)]
pub struct Loaded<T> {
    /// The value, unless nothing readable has been saved.
    pub value: Option<T>,
    /// The unreadable files that were passed over, to tell the player about.
    pub problems: Vec<StoreError>,
}

impl<'a, T: Stored> Slot<'a, T> {
    /// A slot that is one file, such as the user names on a command line. It has no spare names.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::among(vec![path.into()])
    }

    fn among(paths: Vec<PathBuf>) -> Self {
        let check = Box::new(|_: &mut T| Ok(()));
        Self { paths, check }
    }

    /// Treats a value that `check` refuses as unreadable, for the reason that it gives.
    /// It may also adjust the value, to fit what has changed since that was stored.
    #[must_use]
    pub fn checked_by(mut self, check: impl Fn(&mut T) -> Result<(), String> + 'a) -> Self {
        self.check = Box::new(check);
        self
    }

    /// Reads the value.
    pub fn load(&self) -> Loaded<T> {
        let (mut value, mut problems) = (None, Vec::new());
        for path in self.paths.iter().filter(|path| is_taken(path)).cloned() {
            match self.read(&path) {
                Ok(found) => {
                    value = Some(found);
                    break;
                }
                Err(cause) => problems.push(StoreError::Unreadable { path, cause }),
            }
        }
        Loaded { value, problems }
    }

    /// Replaces the value that [`load`](Self::load) finds.
    pub fn save(&self, value: &T) -> Result<(), StoreError> {
        let path = self.writable_path()?;
        let written = encode(value).and_then(|text| {
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder)
                .and_then(|()| replace_file(&path, text.as_bytes()))
                .map_err(|error| error.to_string())
        });
        written.map_err(|cause| StoreError::Unwritable { path, cause })
    }

    fn writable_path(&self) -> Result<PathBuf, StoreError> {
        let mut taken = self.paths.iter().filter(|path| is_taken(path));
        let readable = taken.find(|path| self.read(path).is_ok());
        let free = self.paths.iter().find(|path| !is_taken(path));
        match readable.or(free) {
            Some(path) => Ok(path.clone()),
            None => Err(self.load().problems.pop().unwrap_or(StoreError::NoFolder)),
        }
    }

    fn read(&self, path: &Path) -> Result<T, String> {
        let bytes = read_file(path, MAX_BYTES).map_err(|error| error.to_string())?;
        let mut value = decode(&text::decode(&bytes))?;
        (self.check)(&mut value)?;
        Ok(value)
    }
}

/// Whether anything has this name, be it only a broken link.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The contents of a regular file of at most `max_bytes`. Anything else is refused unread.
pub fn read_file(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > max_bytes {
        return Err(io::Error::other(too_large(max_bytes)));
    }
    fs::read(path)
}

/// Makes `bytes` the contents of `path` in one step: a crash leaves the old file or the new one.
///
/// A link is followed and stays a link. A device or a pipe is not replaced but written to.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = tempfile::Builder::new()
        .prefix(".draft-")
        .make_in(path.parent().unwrap_or(path), |draft| {
            fs::File::create_new(draft)
        })?;
    // Through the file itself, whose errors do not name the draft.
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

fn too_large(max_bytes: u64) -> String {
    format!("it is larger than the limit of {max_bytes} bytes")
}

fn encode<T: Stored>(value: &T) -> Result<String, String> {
    let body = toml::to_string(value).map_err(|error| error.to_string())?;
    let text = format!("version = {}\n{body}", T::VERSION);
    if text.len() as u64 > MAX_BYTES {
        return Err(too_large(MAX_BYTES));
    }
    Ok(text)
}

fn decode<T: Stored>(text: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    let Header { version } = parse(text)?;
    if version > T::VERSION {
        return Err(format!(
            "it is of version {version}, from a later release; this one reads up to {}",
            T::VERSION
        ));
    }
    parse(text)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        format!("line {line}: {}", error.message().replace('\n', "; "))
    })
}
