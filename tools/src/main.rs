//! The `modex` command.

mod build;
mod cc;
mod check;
mod compare;
mod convert;
mod data_set;
mod identity;
mod image;
mod input;
mod lint;
mod manifest;
mod new;
mod new_game;
mod output;
mod palette;
mod render;
mod report;
mod rip;
mod run;
mod sheet;
mod source_path;
mod tmx;
mod unpack;

use clap::Parser;
use std::error::Error;
use std::process::ExitCode;
use vga_modex::host::print_notice;

/// Make episodes for Tommy's Adventures, port DOS programs and run VGA register scripts.
#[derive(Parser)]
#[command(name = "modex", version)]
enum Command {
    /// Make a small working episode to start from
    New(new::Args),
    /// Make a Rust crate with a small game, for the desktop and the browser
    NewGame(new_game::Args),
    /// Build a data set from Tiled maps and PNG pictures
    Build(build::Args),
    /// Turn a data set into Tiled maps and PNG pictures
    Unpack(unpack::Args),
    /// List every problem with a data set
    Check(check::Args),
    /// Draw a data set's levels and sprites as PNG pictures
    Render(render::Args),
    /// Cut a picture into its distinct 16x16 tiles and a map
    Rip(rip::Args),
    /// Convert a picture to PCX or PNG, and fit colours to the game's palette
    Convert(convert::Args),
    /// Play a DOS program, or run a VGA register script and print what it reads
    Run(run::Args),
    /// Build a DOS program from its C, C++ and assembly
    Cc(cc::Args),
    /// Play one script to a DOS program and its port, and show the first picture that differs
    Compare(compare::Args),
}

impl Command {
    fn run(self) -> Result<ExitCode, Box<dyn Error>> {
        let outcome = match self {
            Self::New(args) => new::run(args),
            Self::NewGame(args) => new_game::run(args),
            Self::Build(args) => build::run(args),
            Self::Unpack(args) => unpack::run(args),
            Self::Check(args) => check::run(args),
            Self::Render(args) => render::run(args),
            Self::Rip(args) => rip::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Run(args) => return run::run(args),
            Self::Cc(args) => cc::run(args),
            Self::Compare(args) => return compare::run(args),
        };
        outcome.map(|()| ExitCode::SUCCESS)
    }
}

fn main() -> ExitCode {
    cc::run_attached_program();
    Command::parse().run().unwrap_or_else(|error| {
        print_notice(format_args!("modex: {error}"));
        ExitCode::FAILURE
    })
}
