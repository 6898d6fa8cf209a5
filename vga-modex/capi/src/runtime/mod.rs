//! The run-time library of Borland C++, Microsoft C, Watcom C and DJGPP.

mod calendar;
mod characters;
mod clock;
mod conio;
mod console;
mod environment;
mod error_messages;
mod errors;
mod files;
mod format;
mod heap;
mod heaps;
mod kernel;
mod keyboard;
mod leaving;
mod mathematics;
mod memory;
mod numbers;
pub mod ports;
mod random;
mod screen;
mod sorting;
mod strings;
mod system;
mod variables;

pub use clock::set_clocks;
pub use environment::start;
pub use files::{flush_all, list_files, read_file, write_file};
pub use heaps::constant;
pub use kernel::use_kernel;
pub use leaving::{arithmetic_error, exit, terminate};
pub use memory::copy;
pub use system::{VIDEO, call_from_program, interrupt, service};
pub use variables::{VARIABLES, Variable};

use crate::process::Routine;

pub const MODULES: &[&[Routine]] = &[
    calendar::ROUTINES,
    characters::ROUTINES,
    clock::ROUTINES,
    conio::ROUTINES,
    environment::ROUTINES,
    error_messages::ROUTINES,
    files::folders::ROUTINES,
    files::handles::ROUTINES,
    files::names::ROUTINES,
    files::raw::ROUTINES,
    files::stdio::ROUTINES,
    format::ROUTINES,
    heaps::ROUTINES,
    keyboard::ROUTINES,
    leaving::ROUTINES,
    mathematics::ROUTINES,
    memory::ROUTINES,
    numbers::ROUTINES,
    ports::ROUTINES,
    random::ROUTINES,
    screen::ROUTINES,
    sorting::ROUTINES,
    strings::ROUTINES,
    system::go32::ROUTINES,
    system::registers::ROUTINES,
    system::vectors::ROUTINES,
];
