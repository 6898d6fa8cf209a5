//! From machine code to C, a line for each instruction.

mod control;
mod cycles;
mod float;
mod flow;
mod functions;
mod integer;
mod operands;
mod statements;

pub use functions::functions;
pub use statements::statements;

use crate::diagnostic::Position;

fn line_directive(at: Position) -> String {
    let file = at.file.replace('\\', "\\\\").replace('"', "\\\"");
    format!("#line {} \"{file}\"\n", at.line.max(1))
}

fn stop(why: &str) -> String {
    format!("dos_stop(\"{why}; {}\");", super::RUN_THE_EXECUTABLE)
}
