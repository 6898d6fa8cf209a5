//! Changing many files in a folder as one step. [`tommy_data::folder`] tells how, and is the
//! reader's half.
//!
//! It needs only to rename files and one closed folder of its own, which every system can do, even
//! in the current folder.

use super::lock::Lock;
use super::{Contents, read_existing};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tommy_data::folder::{Checksums, NEW_FILES, OBSOLETE_CHECKSUMS, UPDATE_FOLDER, list};

/// An update that is still being written, and counts for nothing.
const DRAFT_FOLDER: &str = ".modex-draft";
/// In an update: the files that it replaces, so that one edited after an interruption is spared.
const REPLACED_CHECKSUMS: &str = "replaced.sum";

/// A folder that no other command is writing to, and that holds no unfinished work.
pub struct Transaction {
    folder: PathBuf,
    _lock: Lock,
}

impl Transaction {
    /// Waits its turn, then completes or discards what an interrupted command left.
    pub fn begin(folder: &Path) -> io::Result<Self> {
        // The parent of a bare file name is empty, which some calls take for no folder at all.
        let folder = Path::new(".").join(folder);
        let _lock = Lock::acquire(&folder)?;
        let transaction = Self { folder, _lock };
        transaction.discard_draft()?;
        transaction.apply_update()?;
        Ok(transaction)
    }

    /// Writes `contents` and removes the `obsolete` files, which lie directly in the folder.
    pub fn commit(self, contents: &Contents, obsolete: &[String]) -> io::Result<()> {
        let draft = self.folder.join(DRAFT_FOLDER);
        self.write_draft(&draft, contents, obsolete)?;
        fs::rename(draft, self.folder.join(UPDATE_FOLDER))?;
        self.apply_update().map_err(|error| {
            io::Error::other(format!("{error}; the next run completes the change"))
        })
    }

    /// Replaces one file, even a running program, with what `write` puts in a new one.
    pub fn commit_file(
        self,
        name: &std::ffi::OsStr,
        write: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let draft = self.folder.join(DRAFT_FOLDER);
        fs::create_dir(&draft)?;
        write(&draft.join(name))?;
        fs::rename(draft.join(name), self.folder.join(name))
    }

    /// Removes the scratch folders of `modex` 0.1, which were named `.modex-` and six random
    /// characters. Call it only when what they were for is about to be written anew.
    pub fn discard_old_drafts(&self) -> io::Result<()> {
        for (name, path) in list(&self.folder)? {
            let is_random = |end: &str| end.len() == 6 && end.chars().all(char::is_alphanumeric);
            let is_draft = name.strip_prefix(".modex-").is_some_and(is_random)
                && is_real_folder(&path)
                && list(&path)?
                    .keys()
                    .all(|part| part == "new" || part == "old");
            if is_draft {
                fs::remove_dir_all(path)?;
            }
        }
        Ok(())
    }

    /// Everything that can run out of room happens here.
    fn write_draft(
        &self,
        draft: &Path,
        contents: &Contents,
        obsolete: &[String],
    ) -> io::Result<()> {
        fs::create_dir_all(draft.join(NEW_FILES))?;
        let (mut replaced, mut removed) = (Checksums::default(), Checksums::default());
        for name in obsolete {
            removed.insert(name, &self.present_contents(name));
        }
        for (name, bytes) in contents {
            let path = self.folder.join(name);
            check_parents(&path)?;
            let old = self.present_contents(name);
            // Where the disk ignores case, removing `GAME.DAT` removes `game.dat`.
            let is_removed = obsolete.iter().any(|other| other.to_lowercase() == *name);
            if old != *bytes || is_removed || !path.is_file() || path.is_symlink() {
                replaced.insert(name, &old);
                write_durably(&draft.join(NEW_FILES).join(name), bytes)?;
            }
        }
        for (name, checksums) in [
            (REPLACED_CHECKSUMS, replaced),
            (OBSOLETE_CHECKSUMS, removed),
        ] {
            write_durably(&draft.join(name), checksums.to_string().as_bytes())?;
        }
        Ok(())
    }

    /// Each step leaves what readers see as it was, so it can stop anywhere and start again.
    fn apply_update(&self) -> io::Result<()> {
        let update = self.folder.join(UPDATE_FOLDER);
        if !is_real_folder(&update) {
            return Ok(());
        }
        if let Some(obsolete) = Checksums::read(&update.join(OBSOLETE_CHECKSUMS)) {
            let present = list(&self.folder)?;
            for (name, path) in obsolete
                .names()
                .filter_map(|name| present.get_key_value(name))
            {
                if obsolete.matches(name, &self.present_contents(name)) {
                    fs::remove_file(path)?;
                }
            }
            fs::remove_file(update.join(OBSOLETE_CHECKSUMS))?;
        }
        let replaced = Checksums::read(&update.join(REPLACED_CHECKSUMS)).unwrap_or_default();
        let new_files = update.join(NEW_FILES);
        for name in files_below(&new_files)? {
            let path = self.folder.join(&name);
            if !path.exists() || replaced.matches(&name, &self.present_contents(&name)) {
                move_file(&new_files.join(&name), &path)
                    .map_err(|error| io::Error::other(format!("{name}: {error}")))?;
            }
        }
        fs::remove_dir_all(update)
    }

    fn discard_draft(&self) -> io::Result<()> {
        match fs::remove_dir_all(self.folder.join(DRAFT_FOLDER)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    fn present_contents(&self, name: &str) -> Vec<u8> {
        read_existing(&self.folder.join(name)).unwrap_or_default()
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        // If this fails, the next command tries again.
        let _ = self.discard_draft();
    }
}

/// Finds before the commit what would stop a file from being moved to `path` after it.
fn check_parents(path: &Path) -> io::Result<()> {
    let mut parents = path.ancestors().skip(1);
    let Some(nearest) = parents.find(|parent| parent.symlink_metadata().is_ok()) else {
        return Ok(());
    };
    let fault = match nearest.metadata() {
        // Windows uses a folder's read-only flag for something else.
        Ok(folder) if folder.is_dir() && cfg!(unix) && folder.permissions().readonly() => {
            "is read-only"
        }
        Ok(folder) if folder.is_dir() => return Ok(()),
        _ => "is not a folder",
    };
    let name = nearest.file_name().unwrap_or_default().display();
    Err(io::Error::other(format!("{name} {fault}")))
}

fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    // Some disks report only now that they are full.
    file.sync_data()
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    match fs::rename(from, to) {
        // A subfolder of the sources may be a link to another disk.
        Err(error) if error.kind() == ErrorKind::CrossesDevices => fs::copy(from, to).map(drop),
        moved => moved,
    }
}

/// Paths from `folder`, with `/` between the parts. Links to folders are not followed.
fn files_below(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    if !is_real_folder(folder) {
        return Ok(names);
    }
    for (name, path) in list(folder)? {
        if is_real_folder(&path) {
            let below = files_below(&path)?.into_iter();
            names.extend(below.map(|rest| format!("{name}/{rest}")));
        } else {
            names.push(name);
        }
    }
    Ok(names)
}

fn is_real_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|entry| entry.is_dir())
}
