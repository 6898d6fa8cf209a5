//! Where the camera's pictures go: a new file on the desktop, and a download in a page.

use crate::host::HostError;

#[cfg(not(target_arch = "wasm32"))]
pub struct CaptureFile {
    path: std::path::PathBuf,
    file: std::fs::File,
}

#[cfg(not(target_arch = "wasm32"))]
impl CaptureFile {
    /// In the current folder, or else the home folder, under the first number that is free.
    pub fn create(stem: &str, extension: &str) -> Result<Self, HostError> {
        let create_in = |folder: std::path::PathBuf| {
            let mut number = 0;
            loop {
                number += 1;
                let path = folder.join(format!("{stem}-{number:03}.{extension}"));
                match std::fs::File::create_new(&path) {
                    Ok(file) => return Ok(Self { path, file }),
                    Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
                    Err(cause) => return Err(HostError::Write { path, cause }),
                }
            }
        };
        let at_home = |error| {
            std::env::home_dir()
                .and_then(|it| create_in(it).ok())
                .ok_or(error)
        };
        create_in(std::env::current_dir().unwrap_or_default()).or_else(at_home)
    }

    /// Adds `bytes`, and an `ending` that the next call replaces. The file is then whole even if
    /// the program is killed.
    pub fn append(&mut self, bytes: &[u8], ending: &[u8]) -> Result<(), HostError> {
        use std::io::{Seek, Write};
        let written = self.file.write_all(&[bytes, ending].concat());
        let back = -(ending.len() as i64);
        written
            .and_then(|()| self.file.seek_relative(back))
            .map_err(|cause| HostError::Write {
                path: self.path.clone(),
                cause,
            })
    }

    /// Gives its name.
    pub fn close(self) -> String {
        self.path.display().to_string()
    }
}

#[cfg(target_arch = "wasm32")]
pub struct CaptureFile {
    name: String,
    bytes: Vec<u8>,
}

#[cfg(target_arch = "wasm32")]
impl CaptureFile {
    pub fn create(stem: &str, extension: &str) -> Result<Self, HostError> {
        let (name, bytes) = (format!("{stem}.{extension}"), Vec::new());
        Ok(Self { name, bytes })
    }

    pub fn append(&mut self, bytes: &[u8], _ending: &[u8]) -> Result<(), HostError> {
        self.bytes.extend(bytes);
        Ok(())
    }

    pub fn close(self) -> String {
        crate::host::page::download(&self.name, &self.bytes);
        self.name
    }
}
