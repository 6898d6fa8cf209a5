//! The translator behind `modex cc`.
//!
//! A DOS program's data keeps its place in the emulated PC's memory, laid out as its compiler laid
//! it out. Its code becomes one file of plain C, which the host's compiler makes native.
// The command is the only user, so the modules explain themselves where it helps.
#![allow(missing_docs)]

pub mod assembly;
mod build;
pub mod diagnostic;
pub mod dialect;
pub mod files;
mod generate;
mod link;
mod preprocess;
pub mod project;
mod semantics;
mod syntax;
pub mod token;
mod tree;
mod types;
mod walk;

pub use build::{Outcome, Request, Source, translate};
pub use generate::Generated;
pub use link::{Library, LibraryVariable};
