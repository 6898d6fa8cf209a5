//! How the translator reaches source files.

use std::io;

/// A source file that has been read.
#[derive(Clone, Debug)]
pub struct File {
    /// The name for messages and the debugger.
    pub name: &'static str,
    /// As [`decode`](crate::token::decode) gives it.
    pub text: String,
}

/// The program's folders and the library's headers.
pub trait Files {
    /// Reads the file that `from` includes as `name`, which is spelt as on DOS.
    ///
    /// It is sought beside `from`, then in the include folders.
    fn include(&self, name: &str, from: &str) -> io::Result<Option<File>>;

    /// Reads the library's header with this name, which is in lower case with forward slashes.
    fn library_header(&self, name: &str) -> Option<File>;
}
