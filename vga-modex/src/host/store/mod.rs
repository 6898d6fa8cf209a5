//! What a player keeps between runs: saves, scores and settings, as versioned TOML files.
//!
//! A file is replaced atomically, so a crash leaves the old or the new one. A file that cannot be
//! read, because it is damaged or comes from a later release, is reported and left exactly as it
//! is: the slot carries on under the next free name (`scores.toml`, then `scores.2.toml`). Of the
//! files that can be read, the one written last counts. So a file that another program is holding
//! is replaced by writing under the next name too.
//!
//! [`Slot::save`] replaces a value. [`Slot::update`] changes one, and is the call for what two
//! running programs may both change, or a user may edit: scores and settings.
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

#[cfg(target_arch = "wasm32")]
mod browser;
mod document;
#[cfg_attr(target_arch = "wasm32", allow(dead_code))]
mod held;
mod slot;
#[cfg_attr(target_arch = "wasm32", allow(dead_code))]
mod storage;

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[cfg(target_arch = "wasm32")]
pub use self::browser::{FileSystem, read_file, replace_file};
pub use self::document::parse;
pub use self::slot::{Loaded, Slot};
pub use self::storage::Storage;
#[cfg(not(target_arch = "wasm32"))]
pub use self::storage::{FileSystem, read_file, replace_file};

/// The environment variable that names a folder to use in place of the platform's.
pub const HOME_VARIABLE: &str = "MODEX_HOME";

/// The largest file that is read or written.
pub const MAX_BYTES: u64 = 1 << 20;

/// A value that can be kept in a [`Slot`]. It must serialise as a table, so make it a struct.
pub trait Stored: Serialize + DeserializeOwned {
    /// Written to each file. Files of this or an earlier version are read, so give fields that
    /// came later a default. A file that states no version is of version 1.
    const VERSION: u32;

    /// Reads the `text` of a file of `version`. Override it where an earlier version needs more
    /// than defaults, and [`parse`] the text as the type that it had then.
    fn from_toml(version: u32, text: &str) -> Result<Self, String> {
        let _ = version;
        parse(text)
    }

    /// Rewrites a file's text before it is read or updated, for a file that people edit and may
    /// spell in several ways. An update keeps their spelling of each line that it does not change.
    fn normalise(text: &str) -> String {
        text.to_owned()
    }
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
    storage: Arc<dyn Storage>,
    folder: Option<PathBuf>,
}

impl Store {
    /// The folder `program` inside `$MODEX_HOME`, or else inside the platform's data folder:
    /// `$XDG_DATA_HOME` or `~/.local/share`, `~/Library/Application Support`, `%APPDATA%`.
    /// A web page keeps it in the browser.
    ///
    /// Where there is none, nothing loads and saving fails with [`StoreError::NoFolder`].
    pub fn of_user(program: &str) -> Self {
        Self {
            storage: Arc::new(FileSystem),
            folder: home().map(|home| home.join(program)),
        }
    }

    /// Exactly this folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self::in_storage(FileSystem, folder)
    }

    /// A folder of some other storage than files.
    pub fn in_storage(storage: impl Storage + 'static, folder: impl Into<PathBuf>) -> Self {
        Self {
            storage: Arc::new(storage),
            folder: Some(folder.into()),
        }
    }

    /// The folder `name` inside this one.
    #[must_use]
    pub fn folder(&self, name: &str) -> Self {
        Self {
            storage: Arc::clone(&self.storage),
            folder: self.folder.as_ref().map(|folder| folder.join(name)),
        }
    }

    /// The place of one value: the file `name.toml`.
    pub fn slot<'a, T: Stored>(&self, name: &str) -> Slot<'a, T> {
        Slot::named(self.clone(), name)
    }

    /// The names of the slots that have a file, in order.
    pub fn slot_names(&self) -> Vec<String> {
        let files = (self.folder.iter()).flat_map(|folder| self.storage.list(folder));
        let name = |file: String| Some(slot::split_file_name(&file)?.0.to_owned());
        let mut names = Vec::from_iter(files.flatten().filter_map(name));
        names.sort();
        names.dedup();
        names
    }
}

#[cfg(target_arch = "wasm32")]
fn home() -> Option<PathBuf> {
    Some(browser::HOME.into())
}

#[cfg(not(target_arch = "wasm32"))]
fn home() -> Option<PathBuf> {
    use etcetera::BaseStrategy;

    let named = std::env::var_os(HOME_VARIABLE).filter(|home| !home.is_empty());
    named.map(PathBuf::from).or_else(|| {
        let platform = etcetera::base_strategy::choose_native_strategy();
        platform.ok().map(|folders| folders.data_dir())
    })
}
