//! The `modex` command.

mod cc;
mod run;

fn main() {}
