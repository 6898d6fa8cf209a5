//! The `tanks` command.

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let options = tanks::Options::parse();
    vga_modex::run("Tanks", |mut pc| {
        pc.monitor_mut().icon = Some(include_bytes!("../icon.png"));
        tanks::run(pc, &options)
    })
}
