//! The `nibbles` command.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use clap::Parser;
use vga_modex::host::{self, store::Store};

const TITLE: &str = "Nibbles";

/// A snake game. The arrows steer, Enter starts and pauses, and Esc gives up or quits.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Put the apples in the same places in every game
    #[arg(long)]
    seed: Option<u64>,
}

fn main() -> ExitCode {
    let args = Args::try_parse_from(host::arguments()).unwrap_or_else(|error| {
        host::alert(TITLE, &error);
        error.exit()
    });
    vga_modex::run(TITLE, |mut pc| {
        pc.monitor_mut().icon = Some(include_bytes!("../icon.png"));
        nibbles::run(pc, &Store::of_user("nibbles"), args.seed)
    })
}
