//! Where a drive's files are kept.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::{Stamp, attribute};

/// What a directory says of a file or a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The bits of [`attribute`].
    pub attributes: u8,
    /// In bytes. A folder has none.
    pub length: u32,
    /// When it was last written.
    pub stamp: Stamp,
}

impl Entry {
    /// Whether it is a directory.
    pub fn is_folder(&self) -> bool {
        self.attributes & attribute::FOLDER != 0
    }
}

/// Files and folders under their exact names: [`HostDisk`], or what a web page has in its place.
/// The [`Drive`](super::Drive) has applied DOS's rules before it calls any of this.
pub trait Disk {
    /// Describes a file or a folder.
    fn entry(&self, path: &Path) -> io::Result<Entry>;
    /// The names in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    /// Opens a file. For writing, it makes one if there is none.
    fn open(&self, path: &Path, for_writing: bool) -> io::Result<Box<dyn OpenFile>>;
    /// Deletes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Moves a file or a folder to a name that is free.
    fn rename(&self, old: &Path, new: &Path) -> io::Result<()>;
    /// Makes a folder under a name that is free.
    fn make_folder(&self, path: &Path) -> io::Result<()>;
    /// Protects a file, or stops protecting it.
    fn set_read_only(&self, path: &Path, is_read_only: bool) -> io::Result<()>;
    /// Where a path ends up when its links are followed. `None` if one of them leads nowhere.
    fn follow_links(&self, path: &Path) -> Option<PathBuf> {
        Some(path.into())
    }
}

/// A file of a [`Disk`], with a position in it. Dropping it closes it.
pub trait OpenFile: Read + Write + Seek {
    /// Describes it.
    fn entry(&self) -> io::Result<Entry>;
    /// Cuts it, or adds zeros to it.
    fn set_length(&mut self, length: u64) -> io::Result<()>;
    /// Says when it was last written.
    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()>;
}

/// The host's own files.
pub struct HostDisk;

fn entry_of(metadata: Metadata) -> io::Result<Entry> {
    let length = metadata.len() as u32;
    let (attributes, length) = match (metadata.is_file(), metadata.permissions().readonly()) {
        (true, true) => (attribute::ARCHIVE | attribute::READ_ONLY, length),
        (true, false) => (attribute::ARCHIVE, length),
        // The host changes a folder's time with each file in it, and runs must repeat.
        _ if metadata.is_dir() => {
            let (attributes, stamp) = (attribute::FOLDER, std::time::UNIX_EPOCH.into());
            return Ok(Entry {
                attributes,
                length: 0,
                stamp,
            });
        }
        // Reading a pipe or a device might never end.
        _ => return Err(ErrorKind::PermissionDenied.into()),
    };
    Ok(Entry {
        attributes,
        length,
        stamp: metadata.modified()?.into(),
    })
}

impl Disk for HostDisk {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        entry_of(path.metadata()?)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let entries = folder.join(".").read_dir()?.flatten();
        Ok((entries.filter_map(|entry| entry.file_name().into_string().ok())).collect())
    }

    fn open(&self, path: &Path, for_writing: bool) -> io::Result<Box<dyn OpenFile>> {
        let mut options = File::options();
        options.read(true).write(for_writing).create(for_writing);
        Ok(Box::new(options.open(path)?))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        match path.is_dir() {
            true => fs::remove_dir(path),
            false => fs::remove_file(path),
        }
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        fs::rename(old, new)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn set_read_only(&self, path: &Path, is_read_only: bool) -> io::Result<()> {
        let mut permissions = path.metadata()?.permissions();
        // Unix would otherwise let everyone write to it.
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = permissions.mode();
            permissions.set_mode(if is_read_only {
                mode & !0o222
            } else {
                mode | 0o200
            });
        }
        #[cfg(not(unix))]
        permissions.set_readonly(is_read_only);
        fs::set_permissions(path, permissions)
    }

    fn follow_links(&self, path: &Path) -> Option<PathBuf> {
        let existing = path.ancestors().find(|it| it.symlink_metadata().is_ok())?;
        let rest = path.strip_prefix(existing).ok()?;
        Some(existing.canonicalize().ok()?.join(rest))
    }
}

impl OpenFile for File {
    fn entry(&self) -> io::Result<Entry> {
        entry_of(self.metadata()?)
    }

    fn set_length(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        (stamp.moment()).map_or(Ok(()), |moment| self.set_modified(moment))
    }
}
