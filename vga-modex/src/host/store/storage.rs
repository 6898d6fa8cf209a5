//! Where a store's bytes are kept.

use std::any::Any;
use std::fmt::Debug;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::MAX_BYTES;
use super::held::{patiently, patiently_replace};

/// A lock is held for one read and one write, so a holder that takes five seconds has stopped.
const LOCK_ATTEMPTS: u32 = 1000;
const LOCK_RETRY: Duration = Duration::from_millis(5);

/// Starts the name of a file that [`replace_file`] is writing.
const DRAFT_PREFIX: &str = ".vga-modex-draft-";
/// A draft lasts for one write, so the program that left one untouched for this long has ended.
const DRAFT_LIFETIME: Duration = Duration::from_secs(60);

/// Bytes kept under names: [`FileSystem`] on a desktop. A path is only a name, so storage that
/// has no folders can use it as a key.
///
/// [`ErrorKind::ResourceBusy`] means that another program is holding a file for now.
pub trait Storage: Debug + Send + Sync {
    /// The last part of each name directly inside `folder`: none, if there is no such folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// When `path` was last written, or `None` if nothing has that name.
    fn modified(&self, path: &Path) -> Option<SystemTime>;

    /// The bytes of `path`, unless there are more than [`MAX_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Creates or replaces `path` in one step.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Deletes `path`.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Waits until no other program holds the lock on `folder`, and holds it until the result is
    /// dropped.
    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>>;
}

/// Ordinary files. Folders are created as they are needed.
#[derive(Clone, Copy, Debug)]
pub struct FileSystem;

impl Storage for FileSystem {
    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        // Joining the dot makes the empty path mean the working folder.
        let folder = folder.join(".");
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect()
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        // A broken link has its name too.
        let metadata = path.metadata().or_else(|_| path.symlink_metadata()).ok()?;
        Some(metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_file(path, MAX_BYTES)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        replace_file(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        patiently(|| fs::remove_file(path))
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(folder)?;
        let mut options = File::options();
        let file = patiently(|| options.create(true).write(true).open(folder.join(".lock")))?;
        for _ in 0..LOCK_ATTEMPTS {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => sleep(LOCK_RETRY),
                // On a file system that has no locks, saving matters more than the lock does.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Box::new(file)),
            }
        }
        let cause = "another program is holding its folder's lock";
        Err(io::Error::new(ErrorKind::TimedOut, cause))
    }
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
    patiently(|| fs::read(path))
}

/// Makes `bytes` the contents of `path` in one step: a crash leaves the old file or the new one.
/// A later call in the same folder removes the hidden draft that a crash may leave too.
///
/// A link is followed and stays a link. A device or a pipe is not replaced but written to.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(path);
    remove_abandoned_drafts(folder);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |draft| File::create_new(draft))?;
    // Through the file itself, whose errors do not name the draft.
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let mut draft = draft.into_temp_path();
    let rename = || fs::rename(&draft, path);
    match path.metadata() {
        Ok(old) if old.permissions().readonly() => rename(),
        _ => patiently_replace(rename),
    }?;
    draft.disable_cleanup(true);
    Ok(())
}

/// One that cannot be removed does no harm, so errors are ignored.
fn remove_abandoned_drafts(folder: &Path) {
    let names = FileSystem.list(folder).unwrap_or_default();
    for name in names.iter().filter(|name| name.starts_with(DRAFT_PREFIX)) {
        let draft = folder.join(name);
        let age = (FileSystem.modified(&draft)).and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > DRAFT_LIFETIME) {
            let _ = fs::remove_file(draft);
        }
    }
}

pub(super) fn too_large(max_bytes: u64) -> String {
    format!("it is larger than the limit of {max_bytes} bytes")
}
