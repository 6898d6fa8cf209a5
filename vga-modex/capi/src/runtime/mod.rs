//! The run-time library of Borland C++, Microsoft C, Watcom C and DJGPP.

mod ports;
mod variables;

pub use variables::{VARIABLES, Variable};

use crate::process::Routine;

pub const MODULES: &[&[Routine]] = &[ports::ROUTINES];
