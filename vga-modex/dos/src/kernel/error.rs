//! Why a service fails.

use std::io::{self, ErrorKind};

use vga_modex::Closed;

/// One of DOS's errors. `error as u16` is its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Error {
    #[error("invalid function")]
    InvalidFunction = 1,
    #[error("file not found")]
    FileNotFound = 2,
    #[error("path not found")]
    PathNotFound = 3,
    #[error("too many open files")]
    TooManyFiles = 4,
    #[error("access denied")]
    AccessDenied = 5,
    #[error("invalid handle")]
    InvalidHandle = 6,
    #[error("memory control blocks destroyed")]
    BlocksDestroyed = 7,
    #[error("not enough memory")]
    NoMemory = 8,
    #[error("invalid memory block")]
    InvalidBlock = 9,
    #[error("invalid format")]
    InvalidFormat = 11,
    #[error("invalid access code")]
    InvalidAccess = 12,
    #[error("attempt to remove the current directory")]
    CurrentFolder = 16,
    #[error("no more files")]
    NoMoreFiles = 18,
    #[error("seek error")]
    Seek = 25,
    #[error("disk full")]
    DiskFull = 39,
    #[error("file exists")]
    FileExists = 80,
    /// The machine closed while the program waited, which DOS knew as a failure at INT 24h.
    #[error("the machine has closed")]
    Closed = 83,
}

impl From<Closed> for Error {
    fn from(Closed: Closed) -> Self {
        Self::Closed
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::InvalidFilename => Self::FileNotFound,
            ErrorKind::NotADirectory => Self::PathNotFound,
            ErrorKind::AlreadyExists => Self::FileExists,
            _ => Self::AccessDenied,
        }
    }
}
