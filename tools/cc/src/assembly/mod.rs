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

pub(crate) use assemble::declared_model;
pub(crate) use block::{Block, Line, Member, Name, Reference, Scope, Shape};
pub(crate) use gnu::{GnuOperand, GnuStatement};
pub use image::{Address, Linker, Target};
pub(crate) use inline::Inline;
pub use modules::Modules;
pub(crate) use modules::{Export, Place};
pub use object::Object;
pub(crate) use pragma::Aux;
pub(crate) use translate::register_part;

/// The C that translated instructions call. It follows the library's header and `helpers.h`.
pub(crate) const HELPERS: &str = concat!(
    include_str!("helpers/integer.h"),
    include_str!("helpers/string.h"),
    include_str!("helpers/float.h"),
    include_str!("helpers/control.h"),
);

const RUN_THE_EXECUTABLE: &str = "run the program's executable with `modex run` instead";
