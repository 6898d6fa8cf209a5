//! What a project file or a makefile says about a program.

mod flags;
mod makefile;
#[cfg(test)]
mod tests;
mod turbo;

pub use makefile::read_makefile;
pub use turbo::read_project_file;

use crate::dialect::{Compiler, Dialect, Model};
use crate::preprocess::Definitions;

/// One program.
#[derive(Clone, Debug, Default)]
pub struct Project {
    /// Its file's name without the extension, in lower case. A project file leaves it empty.
    pub name: String,
    /// Sources and objects, as DOS spelt them. An object stands for the source of its name.
    pub parts: Vec<String>,
    /// The same for the members of its own libraries, which are linked only where they are needed.
    pub library_parts: Vec<String>,
    pub include_folders: Vec<String>,
    pub options: Options,
}

/// How a program was compiled, as far as anyone has said.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub compiler: Option<Compiler>,
    pub model: Option<Model>,
    pub has_signed_char: Option<bool>,
    pub packing: Option<u8>,
    pub has_byte_enums: bool,
    /// Whether `.C` files are C++ too.
    pub is_all_cpp: bool,
    pub definitions: Definitions,
    /// The assembler's symbols, each as `NAME` or `NAME=VALUE`.
    pub assembly_defined: Vec<String>,
    /// Options that changed the program's meaning in a way that is not followed.
    pub unsupported: Vec<String>,
}

impl Options {
    /// The dialect that these options make of a compiler and a model.
    pub(crate) fn dialect(&self, compiler: Compiler, model: Model) -> Dialect {
        let usual = Dialect::new(compiler, model);
        Dialect {
            has_signed_char: self.has_signed_char.unwrap_or(usual.has_signed_char),
            packing: self.packing.unwrap_or(usual.packing),
            has_byte_enums: self.has_byte_enums,
            ..usual
        }
    }
}

/// A DOS name without its extension, and the extension in lower case.
pub fn split_extension(name: &str) -> (&str, String) {
    match name.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains(['/', '\\']) => {
            (stem, extension.to_ascii_lowercase())
        }
        _ => (name, String::new()),
    }
}

/// A DOS name without its drive and folders.
pub fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\', ':']).next().unwrap_or(name)
}
