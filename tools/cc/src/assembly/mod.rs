//! Assembly, inline or in files of its own.
//!
//! The source is assembled to machine code, so that every label, size and offset is what it was
//! under DOS. Once the layout has given it addresses, each instruction becomes a line of C.

mod assemble;
mod block;
mod gnu;
mod image;
mod inline;
mod modules;
mod object;
mod pragma;
mod translate;
mod x86;

pub use assemble::declared_model;
pub use block::{Block, Line, Member, Name, Reference, Scope, Shape};
pub use gnu::{GnuOperand, GnuStatement};
pub use image::{Address, Linker, Target};
pub use inline::{Inline, InlineCode};
pub use modules::{Export, Modules, Piece, Place};
pub use object::Object;
pub use pragma::Aux;
pub use translate::Translation;

/// The C that translated instructions call. It follows the library's header.
pub const HELPERS: &str = concat!(
    include_str!("helpers/integer.h"),
    include_str!("helpers/string.h"),
    include_str!("helpers/float.h"),
    include_str!("helpers/control.h"),
);

const RUN_THE_EXECUTABLE: &str = "run the program's executable with `modex run` instead";
