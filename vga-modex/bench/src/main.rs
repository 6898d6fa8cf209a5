//! The benchmark. `docs/performance.md` explains its tables.

mod library;
mod peers;
mod programs;
mod scene;
mod timing;
mod workloads;

use std::io;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Times vga-modex.
#[derive(Parser)]
struct Args {
    /// The tables to print.
    #[arg(default_value = "peers")]
    tables: Vec<Table>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Workloads a to i, beside SDL2, Allegro 4 and vga-emu.
    Peers,
    /// Odd sizes, the other modes, the beam, the scaler and FM sound.
    Library,
    /// The game, C programs and the tools; it needs Xvfb, xdotool, nasm and DOSBox, and takes 4 minutes.
    Programs,
    /// The 386 beside DOSBox; it needs nasm too.
    Executables,
}

fn main() -> ExitCode {
    let tables = Args::parse().tables;
    // The C peers keep pointers into the scene.
    let scene = Box::leak(Box::new(scene::Scene::new()));
    let out = &mut io::stdout();
    let outcome = tables.into_iter().try_for_each(|table| match table {
        Table::Peers => workloads::report(scene, out),
        Table::Library => library::report(scene, out),
        Table::Executables => programs::executable::report(out),
        Table::Programs => programs::report(scene, out),
    });
    match outcome {
        Err(error)
            if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) =>
        {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
