//! The steps of docs/porting-an-executable.md, which takes `BRICKS.ASM` to Rust.
//!
//! `STEP=1` to `STEP=3` run `BRICKS.COM`, from the current folder, with ever more of it replaced.
//! `STEP=4`, or none, is Rust alone.

mod game;
mod output;
mod rules;
mod steps;

use std::process::ExitCode;

use vga_modex_dos::port;

fn main() -> ExitCode {
    match std::env::var("STEP").as_deref() {
        Ok("1") => port::run("BRICKS.COM", steps::first),
        Ok("2") => port::run("BRICKS.COM", steps::second),
        Ok("3") => port::run("BRICKS.COM", steps::third),
        Ok("4") | Err(_) => vga_modex::run("Bricks", game::play),
        Ok(other) => {
            eprintln!("STEP is {other:?}, but the steps are 1 to 4");
            ExitCode::FAILURE
        }
    }
}
