//! Assembly, inline or in files of its own.
//!
//! The source is assembled to machine code, so that every label, size and offset is what it was
//! under DOS. Once the layout has given it addresses, each instruction becomes a line of C.

mod block;

pub use block::{Block, Line, Member, Name, Reference, Scope, Shape};
