//! `modex cc`.

use std::error::Error;

/// The arguments of `modex cc`.
#[derive(clap::Args)]
pub struct Args {}

/// Builds the program.
pub fn run(_: Args) -> Result<(), Box<dyn Error>> {
    Err("cc is not available yet".into())
}

/// Runs the program attached to this executable, if there is one.
pub fn run_attached_program() {}
