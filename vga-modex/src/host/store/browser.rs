//! A web page's files: those that the browser keeps for the player, and those that the page was given.

use std::any::Any;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use super::storage::too_large;
use super::{MAX_BYTES, Storage};
use crate::host::page;

/// The folder that outlasts the page. Nothing else can be written.
pub(super) const HOME: &str = "/home";

/// The page's files.
#[derive(Clone, Copy, Debug)]
pub struct FileSystem;

struct Lock;

impl Drop for Lock {
    fn drop(&mut self) {
        page::unlock_files();
    }
}

impl Storage for FileSystem {
    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        page::list(folder)
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        Some(SystemTime::UNIX_EPOCH + page::modified(path)?)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_file(path, MAX_BYTES)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace_file(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        page::remove(path)
    }

    fn lock(&self, _folder: &Path) -> io::Result<Box<dyn Any>> {
        page::lock()?;
        Ok(Box::new(Lock))
    }
}

/// The contents of a file of at most `max_bytes`.
pub fn read_file(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let bytes = page::read(path)?;
    if bytes.len() as u64 > max_bytes {
        return Err(io::Error::other(too_large(max_bytes)));
    }
    Ok(bytes)
}

/// Makes `bytes` the contents of `path` in one step.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(path, bytes)
}
