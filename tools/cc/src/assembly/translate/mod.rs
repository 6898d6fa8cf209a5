//! From machine code to C, a line for each instruction.

mod control;
mod cycles;
mod float;
mod flow;
mod functions;
mod integer;
mod operands;
mod statements;

pub use functions::{Translation, functions};
pub use operands::register_part;
pub use statements::statements;

use crate::diagnostic::Position;

/// A file's name as it goes between quotes.
fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
}

fn line_directive(at: Position) -> String {
    format!("#line {} \"{}\"\n", at.line.max(1), escaped(at.file))
}

fn stop(why: &str) -> String {
    format!("dos_stop(\"{why}; {}\");", super::RUN_THE_EXECUTABLE)
}
