//! The `modex` command.

mod cc;
mod run;

use clap::Parser;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

/// Make episodes for Tommy's Adventures, run VGA register scripts and build DOS C programs.
#[derive(Parser)]
#[command(name = "modex", version)]
enum Command {
    /// Run a VGA register script and print what it reads
    Run(run::Args),
    /// Build a DOS C or C++ program
    Cc(cc::Args),
}

impl Command {
    fn run(self) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Cc(args) => cc::run(args),
        }
    }
}

fn main() -> ExitCode {
    cc::run_attached_program();
    let Err(error) = Command::parse().run() else {
        return ExitCode::SUCCESS;
    };
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "modex: {error}");
    ExitCode::FAILURE
}
