//! The one disk, which is a folder, and the services that take names.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};

use super::path::{SLASHES, find, host_name, parts, without_drive};
use super::{Creation, Disk, Dos, Error, HostDisk, OpenFile, Stamp};

/// The bits of a file's attributes.
pub mod attribute {
    /// It cannot be written or deleted.
    pub const READ_ONLY: u8 = 0x01;
    /// It is the disk's label.
    pub(crate) const LABEL: u8 = 0x08;
    /// It is a directory.
    pub const FOLDER: u8 = 0x10;
    /// Every plain file has this.
    pub const ARCHIVE: u8 = 0x20;
}

/// What the disk says of itself: sectors in a cluster, free clusters, bytes in a sector, and all
/// clusters. That is 256 MiB free of 512, which overflows no program's `long`.
pub const DISK: [u16; 4] = [32, 0x4000, 512, 0x8000];
const CLUSTER_BYTES: u64 = DISK[0] as u64 * DISK[2] as u64;

/// Drive C:, and every other letter too. A program reaches nothing outside it but what was
/// [allowed](Self::allow), even through a link, and can add no more to it than [`DISK`] says is free.
pub struct Drive {
    pub(super) disk: Box<dyn Disk>,
    free_clusters: Cell<u64>,
    root: PathBuf,
    current: RefCell<PathBuf>,
    allowed: Vec<PathBuf>,
}

impl Drive {
    /// A drive whose root is this folder of the host's.
    pub fn new(root: &Path) -> io::Result<Self> {
        Ok(Self::on_disk(HostDisk, std::path::absolute(root)?))
    }

    /// A drive whose root is this folder of some other disk.
    pub fn on_disk(disk: impl Disk + 'static, root: PathBuf) -> Self {
        Self {
            disk: Box::new(disk),
            free_clusters: Cell::new(DISK[1].into()),
            current: root.clone().into(),
            root,
            allowed: Vec::new(),
        }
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
        Some(self.walk(top.to_owned(), &name[top.as_os_str().len()..]))
    }

    fn on_drive(&self, name: &str) -> PathBuf {
        match without_drive(name) {
            name if name.starts_with(SLASHES) => self.walk(self.root.clone(), name),
            name => self.walk(self.current.borrow().clone(), name),
        }
    }

    pub(super) fn is_open(&self, path: &Path) -> bool {
        let places = || self.allowed.iter().chain([&self.root]);
        let real_places = || places().filter_map(|place| self.disk.follow_links(place));
        let leads_inside = |path: &Path| {
            (self.disk.follow_links(path))
                .is_some_and(|path| real_places().any(|place| path.starts_with(place)))
        };
        // A link that leads back in may itself lie outside, and could be deleted.
        let lies_inside =
            places().any(|place| place == path) || path.parent().is_some_and(leads_inside);
        places().any(|place| path.starts_with(place)) && leads_inside(path) && lies_inside
    }

    /// A way out and back in is refused, since it would tell a program where its folder is.
    fn reach(&self, name: &str) -> Option<PathBuf> {
        let is_allowed = |path: &PathBuf| self.allowed.iter().any(|it| path.starts_with(it));
        let stays_inside = || {
            let mut climbs = name.match_indices("..").map(|(at, _)| &name[..at + 2]);
            climbs.all(|start| self.on_drive(start).starts_with(&self.root))
        };
        (self.on_host(name).filter(is_allowed))
            .or_else(|| Some(self.on_drive(name)).filter(|it| is_allowed(it) || stays_inside()))
            .filter(|path| self.is_open(path))
    }

    fn walk(&self, mut path: PathBuf, name: &str) -> PathBuf {
        for part in parts(name) {
            match part {
                ".." => _ = path.pop(),
                // "FILE." is how DOS spells a name with no extension. Windows gives colons a meaning.
                _ => match part.trim_end_matches(['.', ' ']).replace(':', "_") {
                    part if part.is_empty() => {}
                    part => path.push(find(&*self.disk, &path, &part).unwrap_or(part)),
                },
            }
        }
        path
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.disk.entry(path).is_ok_and(|entry| entry.is_folder())
    }

    /// Takes or gives back the room for a change of length. `None` is no file at all, and an empty
    /// one takes a cluster, so that their number is bounded too.
    fn resize(&self, old: Option<u64>, new: Option<u64>) -> Result<(), Error> {
        let clusters =
            |length: Option<u64>| length.map_or(0, |it| it.div_ceil(CLUSTER_BYTES).max(1));
        let free = (self.free_clusters.get() + clusters(old)).checked_sub(clusters(new));
        self.free_clusters.set(free.ok_or(Error::DiskFull)?);
        Ok(())
    }

    pub(super) fn open(
        &self,
        path: &Path,
        writes: bool,
        creation: Option<Creation>,
    ) -> Result<Box<dyn OpenFile>, Error> {
        let forbidden = attribute::FOLDER | if writes { attribute::READ_ONLY } else { 0 };
        match self.disk.entry(path).map_err(Error::from) {
            Ok(old) if old.attributes & forbidden != 0 => return Err(Error::AccessDenied),
            Ok(_) if creation == Some(Creation::Refuse) => return Err(Error::FileExists),
            Ok(_) => {}
            Err(Error::FileNotFound) if creation.is_some() => self.resize(None, Some(0))?,
            Err(error) => return Err(error),
        }
        let mut file = self.disk.open(path, writes)?;
        if creation == Some(Creation::Empty) {
            self.set_length(&mut *file, 0)?;
        }
        Ok(file)
    }

    fn set_length(&self, file: &mut dyn OpenFile, length: u64) -> Result<(), Error> {
        self.resize(Some(file.entry()?.length.into()), Some(length))?;
        Ok(file.set_length(length)?)
    }

    /// Writing no bytes ends the file at its position.
    pub(super) fn write(&self, file: &mut dyn OpenFile, bytes: &[u8]) -> Result<(), Error> {
        let end = file.stream_position()? + bytes.len() as u64;
        if bytes.is_empty() {
            return self.set_length(file, end);
        }
        let length = file.entry()?.length.into();
        self.resize(Some(length), Some(end.max(length)))?;
        Ok(file.write_all(bytes)?)
    }
}

impl Dos {
    /// A file that may be open keeps its room, since the host keeps its bytes.
    fn remove(&self, path: &Path) -> Result<(), Error> {
        let entry = self.drive.disk.entry(path)?;
        self.drive.disk.remove(path)?;
        match self.has_open(entry) {
            true => Ok(()),
            false => self.drive.resize(Some(entry.length.into()), None),
        }
    }

    /// The disk's path for a name, whose folder exists.
    pub(super) fn path(&self, name: &[u8]) -> Result<PathBuf, Error> {
        let Some(path) = self.drive.reach(&host_name(name)) else {
            self.parent.refused(name);
            return Err(Error::PathNotFound);
        };
        match path.parent() {
            _ if name.is_empty() || name.iter().any(|it| b"*?".contains(it)) => {
                Err(Error::FileNotFound)
            }
            Some(folder) if !self.drive.is_folder(folder) && !self.is_root(&path) => {
                Err(Error::PathNotFound)
            }
            _ => Ok(path),
        }
    }

    /// A file's attributes, length and time.
    pub fn describe(&self, name: &[u8]) -> Result<(u8, u32, Stamp), Error> {
        let entry = self.drive.disk.entry(&self.path(name)?)?;
        Ok((entry.attributes, entry.length, entry.stamp))
    }

    /// Sets a file's attributes, of which the host keeps only [`attribute::READ_ONLY`].
    pub fn set_attributes(&self, name: &[u8], attributes: u8) -> Result<(), Error> {
        let path = self.path(name)?;
        let entry = self.drive.disk.entry(&path)?;
        if entry.is_folder() || (entry.attributes ^ attributes) & attribute::READ_ONLY == 0 {
            return Ok(());
        }
        let is_read_only = attributes & attribute::READ_ONLY != 0;
        Ok(self.drive.disk.set_read_only(&path, is_read_only)?)
    }

    /// Deletes a file.
    pub fn delete(&self, name: &[u8]) -> Result<(), Error> {
        if self.describe(name)?.0 & (attribute::READ_ONLY | attribute::FOLDER) != 0 {
            return Err(Error::AccessDenied);
        }
        self.remove(&self.path(name)?)
    }

    /// Gives a file a name that no other has.
    pub fn rename(&self, old: &[u8], new: &[u8]) -> Result<(), Error> {
        let (old, new) = (self.path(old)?, self.path(new)?);
        let disk = &self.drive.disk;
        disk.entry(&old)?;
        if disk.entry(&new).is_ok() || self.drive.current.borrow().starts_with(&old) {
            return Err(Error::AccessDenied);
        }
        Ok(disk.rename(&old, &new)?)
    }

    /// Makes a directory.
    pub fn make_folder(&self, name: &[u8]) -> Result<(), Error> {
        let path = self.path(name)?;
        self.drive.resize(None, Some(0))?;
        self.drive.disk.make_folder(&path).or_else(|_| {
            self.drive.resize(Some(0), None)?;
            Err(Error::AccessDenied)
        })
    }

    /// Removes an empty directory.
    pub fn remove_folder(&self, name: &[u8]) -> Result<(), Error> {
        match self.folder(name)? {
            path if self.drive.current.borrow().starts_with(&path) => Err(Error::CurrentFolder),
            path => self.remove(&path),
        }
    }

    /// Makes a directory the current one.
    pub fn change_folder(&self, name: &[u8]) -> Result<(), Error> {
        self.drive.current.replace(self.folder(name)?);
        Ok(())
    }

    pub(super) fn folder(&self, name: &[u8]) -> Result<PathBuf, Error> {
        (self
            .path(name)
            .ok()
            .filter(|path| self.drive.is_folder(path)))
        .ok_or(Error::PathNotFound)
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
