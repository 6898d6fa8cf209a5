//! What a translated program and the library know of each other, as `abi/program.h` declares it.
#![allow(unsafe_code, reason = "the program is native code, in a shared object")]

mod cpu;
mod loan;
mod program;

pub use cpu::{Cpu, Register, SavedCpu, flag};
pub use loan::Loan;
pub use program::{Compiler, Dialect, Function, Host, Landing, Message, Program};

/// Where a program's image begins.
pub const LOAD_ADDRESS: u32 = 0x8000;
pub const VIDEO_ADDRESS: u32 = 0xA_0000;
/// Where the memory that only flat programs have begins.
pub const FLAT_ADDRESS: u32 = 0x100_0000;
