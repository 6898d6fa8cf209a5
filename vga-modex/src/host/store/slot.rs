//! One stored value, and the choice among the files that may hold it.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileSystem, Storage, Store, StoreError, Stored, document};
use crate::text;

type Check<'a, T> = Box<dyn Fn(&mut T) -> Result<(), String> + 'a>;

/// The place of one stored value.
pub struct Slot<'a, T> {
    storage: Arc<dyn Storage>,
    /// The first file's path, unless there is no user folder.
    path: Option<PathBuf>,
    /// The name that the spare files are called after. A slot that is one file has none.
    name: Option<String>,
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

/// A file that could be read.
struct Found<T> {
    path: PathBuf,
    text: String,
    value: T,
}

impl<'a, T: Stored> Slot<'a, T> {
    /// A slot that is one file, such as the user names on a command line. It has no spare names.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self {
            storage: Arc::new(FileSystem),
            path: Some(path.into()),
            name: None,
            check: Box::new(|_| Ok(())),
        }
    }

    pub(super) fn named(store: Store, name: &str) -> Self {
        let name_alone = name.rsplit(std::path::is_separator).next();
        Self {
            storage: store.storage,
            path: (store.folder).map(|folder| folder.join(format!("{name}.toml"))),
            name: name_alone.map(str::to_owned),
            check: Box::new(|_| Ok(())),
        }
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
        for read in self.load_all() {
            match read {
                Ok(found) => value = value.or(Some(found)),
                Err(problem) => problems.push(problem),
            }
        }
        Loaded { value, problems }
    }

    /// Reads each of the slot's files, starting with the one that was written last.
    pub fn load_all(&self) -> impl Iterator<Item = Result<T, StoreError>> {
        (self.files().into_iter()).map(|path| Ok(self.read(path)?.value))
    }

    /// Replaces the value that [`load`](Self::load) finds.
    pub fn save(&self, value: &T) -> Result<(), StoreError> {
        let path = match self.current() {
            Ok(Some(found)) => found.path,
            Ok(None) | Err(_) => self.free_path()?,
        };
        self.write(&path, document::encode(value))
    }

    /// Writes the slot's first file even if it cannot be read, for a user who has asked for that.
    pub fn overwrite(&self, value: &T) -> Result<(), StoreError> {
        let path = self.path.as_deref().ok_or(StoreError::NoFolder)?;
        self.write(path, document::encode(value))
    }

    /// Changes the value as it is stored now, or else the default, and returns what `change` does.
    ///
    /// The folder is locked meanwhile, so two programs never lose each other's updates. `change`
    /// must therefore be quick, and must not update another slot of the same folder. Only what it
    /// changes is rewritten: the file's comments, layout and other keys stay.
    ///
    /// ```
    /// use vga_modex::host::{scores::HighScores, store::Store};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let slot = Store::at(folder.path()).slot::<HighScores<8>>("scores");
    /// assert_eq!(slot.update(|table| table.insert("Ann", 500))?, Some(0));
    /// assert_eq!(slot.update(|table| table.insert("Bob", 300))?, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R, StoreError>
    where
        T: Default,
    {
        let first = self.path.as_deref().ok_or(StoreError::NoFolder)?;
        let _lock = (self.storage.lock(folder_of(first))).map_err(unwritable(first))?;
        let Some(mut found) = self.current()? else {
            let mut value = T::default();
            let result = change(&mut value);
            self.write(&self.free_path()?, document::encode(&value))?;
            return Ok(result);
        };
        let before = document::encode(&found.value).map_err(unwritable(&found.path))?;
        let result = change(&mut found.value);
        let after = document::encode(&found.value).map_err(unwritable(&found.path))?;
        if after != before {
            let edited = document::edit::<T>(&found.text, &before, &after);
            self.write(&found.path, edited)?;
        }
        Ok(result)
    }

    /// Deletes all the slot's files, readable or not.
    pub fn remove(&self) -> Result<(), StoreError> {
        let remove = |path: &PathBuf| self.storage.remove(path).map_err(unwritable(path));
        self.files().iter().try_for_each(remove)
    }

    /// The files that exist, from the newest. Of two that are as old, the lower number is first.
    fn files(&self) -> Vec<PathBuf> {
        let dated = |path: PathBuf| Some((Reverse(self.storage.modified(&path)?), path));
        let mut numbers = Vec::from_iter(self.spare_numbers().chain([1]));
        numbers.sort_unstable();
        let paths = numbers.into_iter().filter_map(|it| self.numbered(it));
        let mut files = Vec::from_iter(paths.filter_map(dated));
        files.sort_by_key(|&(time, _)| time);
        files.into_iter().map(|(_, path)| path).collect()
    }

    fn spare_numbers(&self) -> impl Iterator<Item = u32> {
        let first = self.path.iter().filter(|_| self.name.is_some());
        let files = first.flat_map(|path| self.storage.list(folder_of(path)));
        files.flatten().filter_map(|file| {
            let (name, number) = split_file_name(&file)?;
            (Some(name) == self.name.as_deref() && number > 1).then_some(number)
        })
    }

    fn numbered(&self, number: u32) -> Option<PathBuf> {
        let first = self.path.as_ref()?;
        if number == 1 {
            return Some(first.clone());
        }
        Some(first.with_file_name(format!("{}.{number}.toml", self.name.as_ref()?)))
    }

    /// The newest file that can be read. One that is only held is an error, since to pass over it
    /// would be to lose what is in it.
    fn current(&self) -> Result<Option<Found<T>>, StoreError> {
        for path in self.files() {
            match self.storage.read(&path) {
                Err(held) if held.kind() == ErrorKind::ResourceBusy => {
                    return Err(unwritable(&path)(held));
                }
                bytes => {
                    if let Ok(found) = self.decode(path, bytes) {
                        return Ok(Some(found));
                    }
                }
            }
        }
        Ok(None)
    }

    fn free_path(&self) -> Result<PathBuf, StoreError> {
        let mut paths = (1..).map_while(|number| self.numbered(number));
        let free = paths.find(|path| self.storage.modified(path).is_none());
        free.ok_or_else(|| self.load().problems.pop().unwrap_or(StoreError::NoFolder))
    }

    fn read(&self, path: PathBuf) -> Result<Found<T>, StoreError> {
        let bytes = self.storage.read(&path);
        self.decode(path, bytes)
    }

    fn decode(&self, path: PathBuf, bytes: io::Result<Vec<u8>>) -> Result<Found<T>, StoreError> {
        let bytes = bytes.map_err(|error| error.to_string());
        let read = bytes.and_then(|bytes| {
            let text = text::decode(&bytes);
            let mut value = document::decode(&text)?;
            (self.check)(&mut value)?;
            Ok((text, value))
        });
        match read {
            Ok((text, value)) => Ok(Found { path, text, value }),
            Err(cause) => Err(StoreError::Unreadable { path, cause }),
        }
    }

    /// If another program is holding the file, a spare one takes its place by being newer.
    fn write(&self, path: &Path, text: Result<String, String>) -> Result<(), StoreError> {
        let text = (text.and_then(document::within_limit)).map_err(unwritable(path))?;
        let write = |path: &Path| self.storage.write(path, text.as_bytes());
        match write(path) {
            Err(held) if held.kind() == ErrorKind::ResourceBusy && self.name.is_some() => {
                let spare = self.free_path()?;
                write(&spare).map_err(unwritable(&spare))
            }
            outcome => outcome.map_err(unwritable(path)),
        }
    }
}

/// The slot and the number of a file: `scores.toml` is number 1 and `scores.2.toml` number 2.
pub(super) fn split_file_name(file: &str) -> Option<(&str, u32)> {
    let stem = file.strip_suffix(".toml")?;
    let spare = (stem.rsplit_once('.')).and_then(|(name, it)| Some((name, it.parse().ok()?)));
    Some(spare.unwrap_or((stem, 1)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn unwritable<E: Display>(path: &Path) -> impl Fn(E) -> StoreError {
    move |cause| StoreError::Unwritable {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}
