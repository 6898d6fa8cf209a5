//! A register-level VGA and the PC around it.

pub mod fastgraph;
#[cfg(feature = "files")]
pub mod host;
pub mod pc;
pub mod pcx;
pub mod sound;
pub mod text;
pub mod vga;

pub use pc::{Closed, Machine};
