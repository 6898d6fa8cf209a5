//! Lines for the terminal. Unlike `println!`, these do not panic when nobody is reading.

use std::fmt::Display;
use std::io::Write;

use super::process::{standard_error, standard_output};

/// Writes a line to standard output, if that is still open.
pub fn print_line(line: impl Display) {
    let _ = writeln!(standard_output(), "{line}");
}

/// Writes a line to standard error, if that is still open.
pub fn print_notice(line: impl Display) {
    let _ = writeln!(standard_error(), "{line}");
}

/// Shows a failure in a message box, on Windows when standard error leads nowhere. It does nothing
/// otherwise, so print the failure too.
pub fn alert(title: &str, message: impl Display) {
    cfg_select! {
        windows => super::console::show_if_unread(title, &message.to_string()),
        _ => drop((title, message)),
    }
}

/// A line from the machine, marked so that it is not taken for the program's.
#[cfg(any(feature = "window", feature = "files"))]
pub(super) fn print_machine_notice(message: &str) {
    print_notice(format_args!("vga-modex: {message}"));
}
