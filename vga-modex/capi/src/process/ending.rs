//! The ways in which the library ends a program.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::resume_unwind;

use vga_modex::Closed;

use super::Current;

/// Why a routine is unwinding to the place where the program called it.
pub(super) enum Leaving {
    Closed,
    Failed(String),
    Jumping,
}

impl Leaving {
    #[cold]
    pub fn unwind(self) -> ! {
        resume_unwind(Box::new(self))
    }
}

/// C has no way to hear that the window has closed, so the program ends there, as at a power cut.
pub trait OrQuit<T> {
    fn or_quit(self) -> T;
}

impl<T> OrQuit<T> for Result<T, Closed> {
    #[inline]
    fn or_quit(self) -> T {
        self.unwrap_or_else(|Closed| Leaving::Closed.unwind())
    }
}

/// Tells the user something on the host's standard error.
pub fn warn(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "vga-modex: {message}");
}

/// Ends the program with its position and a message.
#[cold]
pub fn fail(message: impl Display) -> ! {
    Leaving::Failed(match Current::program().position() {
        "" => message.to_string(),
        position => format!("{position}: {message}"),
    })
    .unwind()
}

/// As [`fail`], and names the routine that the program called.
#[cold]
pub fn misuse(message: impl Display) -> ! {
    fail(format_args!("{}: {message}", Current::routine()))
}

/// A size or count from C, which must not be negative. `what` names it.
#[inline]
pub fn size(value: i32, what: &str) -> usize {
    usize::try_from(value)
        .unwrap_or_else(|_| misuse(format_args!("the {what} is negative ({value})")))
}
