//! The `tanks` command.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use clap::Parser;
use vga_modex::host;

const TITLE: &str = "Tanks";

fn main() -> ExitCode {
    let options = tanks::Options::try_parse_from(host::arguments()).unwrap_or_else(|error| {
        host::alert(TITLE, &error);
        error.exit()
    });
    vga_modex::run(TITLE, |mut pc| {
        pc.monitor_mut().icon = Some(include_bytes!("../icon.png"));
        tanks::run(pc, &options)
    })
}
