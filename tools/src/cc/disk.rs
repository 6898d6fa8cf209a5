//! The program's files and the library's headers, for the translator.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use modex_cc::files::{File, Files};
use modex_cc::token::{decode, intern};
use vga_modex::host::store::read_file;
use vga_modex_c::{HEADERS, host_path};

const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub struct Disk {
    /// Where an included file is sought if it is not beside the one that includes it.
    pub include_folders: Vec<PathBuf>,
    /// Every file that has been read, by the name that the translator knows it by.
    paths: Mutex<BTreeMap<&'static str, PathBuf>>,
}

/// The file that a DOS name means, in any case.
pub fn find(folder: &Path, name: &str) -> PathBuf {
    host_path(folder, &Vec::from_iter(name.chars().map(|byte| byte as u8)))
}

/// A path as short as a person would write it.
pub fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}

impl Disk {
    fn paths(&self) -> MutexGuard<'_, BTreeMap<&'static str, PathBuf>> {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn files_read(&self) -> Vec<PathBuf> {
        self.paths().values().cloned().collect()
    }

    pub fn read_bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.paths().insert(intern(&shown(path)), path.to_owned());
        read_file(path, MAX_FILE_BYTES)
    }

    pub fn read(&self, path: &Path) -> io::Result<File> {
        Ok(File {
            name: intern(&shown(path)),
            text: decode(&self.read_bytes(path)?),
        })
    }
}

impl Files for Disk {
    fn include(&self, name: &str, from: &str) -> io::Result<Option<File>> {
        let beside = self.paths().get(from).map(|path| path.with_file_name(""));
        let folders = beside.iter().chain(&self.include_folders);
        let mut places = folders.map(|folder| find(folder, name));
        let found = places.find(|place| place.exists() && !place.is_dir());
        found.map(|path| self.read(&path)).transpose()
    }

    fn library_header(&self, name: &str) -> Option<File> {
        Some(File {
            text: decode(HEADERS.get_file(name)?.contents()),
            name: intern(&format!("<{name}>")),
        })
    }
}
