//! The one disk, which is a folder of the host's, and the services that take names.

use std::cell::RefCell;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::path::{SLASHES, find, host_name, parts, without_drive};
use super::{Dos, Error, Stamp};

/// The bits of a file's attributes.
pub mod attribute {
    /// It cannot be written or deleted.
    pub const READ_ONLY: u8 = 0x01;
    /// It is the disk's label.
    pub const LABEL: u8 = 0x08;
    /// It is a directory.
    pub const FOLDER: u8 = 0x10;
    /// Every plain file has this.
    pub const ARCHIVE: u8 = 0x20;
}

/// What the disk says of itself: sectors in a cluster, free clusters, bytes in a sector, and all
/// clusters. That is 256 MiB free of 512, which overflows no program's `long`.
pub const DISK: [u16; 4] = [32, 0x4000, 512, 0x8000];

/// Drive C:, and every other letter too. A program reaches nothing outside it but what was
/// [allowed](Self::allow).
pub struct Drive {
    root: PathBuf,
    current: RefCell<PathBuf>,
    allowed: Vec<PathBuf>,
}

impl Drive {
    /// A drive whose root is this folder.
    pub fn new(root: &Path) -> io::Result<Self> {
        let root = std::path::absolute(root)?;
        Ok(Self {
            current: root.clone().into(),
            root,
            allowed: Vec::new(),
        })
    }

    /// Lets the program reach a file, or a folder and all in it, that the user has named.
    pub fn allow(&mut self, name: &[u8]) {
        let name = host_name(name);
        let path = self.on_host(&name).unwrap_or_else(|| self.on_drive(&name));
        // A lone slash is how many programs take an option.
        if path.parent().is_some() {
            self.allowed.push(path);
        }
    }

    /// Where a name leads if it is a whole path of the host's.
    fn on_host(&self, name: &str) -> Option<PathBuf> {
        let path = Path::new(name);
        let top = path.ancestors().last().filter(|_| path.is_absolute())?;
        Some(walk(top.to_owned(), &name[top.as_os_str().len()..]))
    }

    fn on_drive(&self, name: &str) -> PathBuf {
        match without_drive(name) {
            name if name.starts_with(SLASHES) => walk(self.root.clone(), name),
            name => walk(self.current.borrow().clone(), name),
        }
    }

    fn reach(&self, name: &str) -> Option<PathBuf> {
        let is_open = |path: &PathBuf| {
            (self.allowed.iter().chain([&self.root])).any(|place| path.starts_with(place))
        };
        (self.on_host(name).filter(is_open)).or_else(|| Some(self.on_drive(name)).filter(is_open))
    }
}

fn walk(mut path: PathBuf, name: &str) -> PathBuf {
    for part in parts(name) {
        match part {
            ".." => _ = path.pop(),
            // "FILE." is how DOS spells a name with no extension. Windows gives colons a meaning.
            _ => match part.trim_end_matches(['.', ' ']).replace(':', "_") {
                part if part.is_empty() => {}
                part => path.push(find(&path, &part).unwrap_or(part.into())),
            },
        }
    }
    path
}

pub(super) fn attributes_of(metadata: &Metadata) -> u8 {
    match (metadata.is_dir(), metadata.permissions().readonly()) {
        (true, _) => attribute::FOLDER,
        (false, true) => attribute::ARCHIVE | attribute::READ_ONLY,
        (false, false) => attribute::ARCHIVE,
    }
}

impl Dos {
    /// The host's path for a name, whose folder exists.
    pub(super) fn path(&self, name: &[u8]) -> Result<PathBuf, Error> {
        let Some(path) = self.drive.reach(&host_name(name)) else {
            self.parent.refused(name);
            return Err(Error::PathNotFound);
        };
        match path.parent() {
            _ if name.is_empty() => Err(Error::FileNotFound),
            Some(folder) if !folder.is_dir() => Err(Error::PathNotFound),
            _ => Ok(path),
        }
    }

    /// A file's attributes, length and time.
    pub fn describe(&self, name: &[u8]) -> Result<(u8, u32, Stamp), Error> {
        let metadata = self.path(name)?.metadata()?;
        let length = if metadata.is_dir() {
            0
        } else {
            metadata.len() as u32
        };
        Ok((
            attributes_of(&metadata),
            length,
            metadata.modified()?.into(),
        ))
    }

    /// Sets a file's attributes, of which the host keeps only [`attribute::READ_ONLY`].
    pub fn set_attributes(&self, name: &[u8], attributes: u8) -> Result<(), Error> {
        let path = self.path(name)?;
        let metadata = path.metadata()?;
        let (mut permissions, is_read_only) = (
            metadata.permissions(),
            attributes & attribute::READ_ONLY != 0,
        );
        if metadata.is_dir() || permissions.readonly() == is_read_only {
            return Ok(());
        }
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
        Ok(fs::set_permissions(path, permissions)?)
    }

    /// Deletes a file.
    pub fn delete(&self, name: &[u8]) -> Result<(), Error> {
        if self.describe(name)?.0 & (attribute::READ_ONLY | attribute::FOLDER) != 0 {
            return Err(Error::AccessDenied);
        }
        Ok(fs::remove_file(self.path(name)?)?)
    }

    /// Gives a file a name that no other has.
    pub fn rename(&self, old: &[u8], new: &[u8]) -> Result<(), Error> {
        let (old, new) = (self.path(old)?, self.path(new)?);
        old.metadata()?;
        if new.exists() || self.drive.current.borrow().starts_with(&old) {
            return Err(Error::AccessDenied);
        }
        Ok(fs::rename(old, new)?)
    }

    /// Makes a directory.
    pub fn make_folder(&self, name: &[u8]) -> Result<(), Error> {
        fs::create_dir(self.path(name)?).map_err(|_| Error::AccessDenied)
    }

    /// Removes an empty directory.
    pub fn remove_folder(&self, name: &[u8]) -> Result<(), Error> {
        match self.folder(name)? {
            path if self.drive.current.borrow().starts_with(&path) => Err(Error::CurrentFolder),
            path => Ok(fs::remove_dir(path)?),
        }
    }

    /// Makes a directory the current one.
    pub fn change_folder(&self, name: &[u8]) -> Result<(), Error> {
        self.drive.current.replace(self.folder(name)?);
        Ok(())
    }

    pub(super) fn folder(&self, name: &[u8]) -> Result<PathBuf, Error> {
        (self.path(name).ok().filter(|path| path.is_dir())).ok_or(Error::PathNotFound)
    }

    pub(super) fn is_root(&self, folder: &Path) -> bool {
        folder == self.drive.root
    }

    /// The current directory, without the drive or the first backslash.
    pub fn current_folder(&self) -> Vec<u8> {
        self.spelling(&self.drive.current.borrow())
    }

    /// A name in full, as `C:\GAME\MAP.DAT`.
    pub fn full_name(&self, name: &[u8]) -> Result<Vec<u8>, Error> {
        Ok([br"C:\", &self.spelling(&self.path(name)?)[..]].concat())
    }

    fn spelling(&self, path: &Path) -> Vec<u8> {
        let root = &self.drive.root;
        let shared = root
            .iter()
            .zip(path)
            .take_while(|(one, other)| one == other)
            .count();
        let ups = root.iter().skip(shared).map(|_| "..".into());
        let downs = path
            .iter()
            .skip(shared)
            .map(|part| part.to_string_lossy().to_ascii_uppercase());
        ups.chain(downs)
            .collect::<Vec<String>>()
            .join("\\")
            .into_bytes()
    }
}
