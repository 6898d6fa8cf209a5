//! The running program as a routine of the library sees it.
//!
//! ```text
//! routines! {
//!     /// `fn a | b` gives one body several names.
//!     fn strlen(p, text: Ptr) -> Unsigned {
//!         let length = p.string(text).len() as u32;
//!         p.spend(4 * length);
//!         length
//!     }
//! }
//! ```

#[macro_use]
mod routine;

mod calls;
mod ending;
mod jumps;
mod memory;
mod pointer;
mod stack;
mod state;
mod time;
mod types;

use vga_modex::Machine;

pub use calls::{Current, enter};
pub use ending::{OrQuit, fail, misuse, size, warn};
pub use jumps::forget_landing;
pub use pointer::Ptr;
pub use routine::Routine;
pub use stack::NATIVE_STACK_BYTES;
pub use types::*;

pub use crate::abi::{Compiler, Dialect};
use crate::abi::{Cpu, Program};

/// What every routine is given: the machine, and through its methods the program's memory, the
/// libraries' state and the clock.
pub struct Process<'pc> {
    pub pc: &'pc mut Machine,
    pub dialect: Dialect,
    pub cpu: &'static Cpu,
    pub program: &'static Program,
}

impl<'pc> Process<'pc> {
    /// The process of this thread, for code that the machine has called.
    #[inline]
    pub fn of(pc: &'pc mut Machine) -> Self {
        let program = Current::program();
        Self {
            pc,
            dialect: program.dialect,
            cpu: program.cpu,
            program,
        }
    }
}
