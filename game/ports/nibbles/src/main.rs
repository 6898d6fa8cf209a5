//! The `nibbles` command.

use std::process::ExitCode;

use clap::Parser;
use vga_modex::host::store::Store;

/// A snake game. The arrows steer, Enter starts and pauses, and Esc gives up or quits.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Put the apples in the same places in every game
    #[arg(long)]
    seed: Option<u64>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    vga_modex::run("Nibbles", |mut pc| {
        pc.monitor_mut().icon = Some(include_bytes!("../icon.png"));
        nibbles::run(pc, &Store::of_user("nibbles"), args.seed)
    })
}
