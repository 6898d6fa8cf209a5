//! Why a program could not be built.

use std::io;
use std::path::{Path, PathBuf};

use vga_modex::host::output::Refusal;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    #[error("{}: {}", .0.display(), .1)]
    Refused(PathBuf, String),
    #[error(transparent)]
    InTheWay(#[from] Refusal),
    #[error("cannot run the C compiler `{}`: {}. Install it with {}, or name another in CC", .0.display(), .1, .2)]
    NoCompiler(PathBuf, io::Error, &'static str),
    #[error("the program was not built; the host compiler's messages are above")]
    Compiler,
    #[error("the program was not built; it was read as {0}")]
    Translation(String),
}

/// Names the file that an I/O error is about.
pub fn about(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::File(path.to_owned(), error)
}

pub fn refuse<T>(path: &Path, reason: impl Into<String>) -> Result<T, Error> {
    Err(Error::Refused(path.to_owned(), reason.into()))
}
