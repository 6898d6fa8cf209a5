//! `modex run`: carries out a register script and prints what it reads, or plays a DOS program.

mod executable;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::output::Overwrite;
pub use executable::is_executable;
use vga_modex::host::output::Kind;
use vga_modex::host::{self, Inspector, MemoryView, store};
use vga_modex::register_script::{Fault, RegisterScript, StillLooping, Target};
use vga_modex::{Closed, Machine, text};

const MAX_SCRIPT_BYTES: u64 = 4 << 20;

/// The arguments of `modex run`.
#[derive(clap::Args)]
pub struct Args {
    /// A DOS program (.EXE or .COM), or a script of one command a line, such as `mode 13`,
    /// `outw 3C4 0F02` or `frame`
    #[arg(value_name = "FILE")]
    script: PathBuf,
    #[command(flatten)]
    dos: executable::Options,
    /// Save the picture that the script leaves
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Save the inspector's view of the card that the script leaves
    #[arg(long, value_name = "FILE")]
    inspector: Option<PathBuf>,
    /// Show the picture until a key is pressed; F12 opens the inspector
    #[arg(long)]
    window: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// A window that is closed, or a reader that has seen enough, ends the run without an error.
pub fn run(args: Args) -> Result<ExitCode, Box<dyn Error>> {
    if is_executable(&args.script) {
        if args.png.is_some() || args.inspector.is_some() {
            return Err("--png and --inspector are for register scripts; MODEX_SCRIPT can take a program's picture".into());
        }
        return executable::run(&args.script, &args.dos);
    }
    if args.dos != executable::Options::default() {
        return Err(
            "arguments, --profile and --disassemble are for a DOS program (.EXE or .COM)".into(),
        );
    }
    let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run_script(&args) {
        Err(error) if error.is::<Closed>() || error.downcast_ref().is_some_and(is_broken_pipe) => {
            Ok(ExitCode::SUCCESS)
        }
        outcome => outcome.map(|()| ExitCode::SUCCESS),
    }
}

fn run_script(args: &Args) -> Result<(), Box<dyn Error>> {
    let mut outputs = args.overwrite.outputs().reading([&args.script]);
    for path in args.png.iter().chain(&args.inspector) {
        outputs.claim(path, Kind::Png)?;
    }
    let name = args.script.display();
    let bytes = store::read_file(&args.script, MAX_SCRIPT_BYTES)
        .map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let script =
        RegisterScript::parse(&text::decode(&bytes)).map_err(|error| format!("{name}: {error}"))?;

    let mut pc = if args.window {
        host::open(&name.to_string())?
    } else {
        Machine::headless()
    };
    // What a script reads must not depend on how much it has written.
    pc.set_counts_calls(false);
    pc.monitor_mut().border = true;
    pc.set_inspected(args.inspector.is_some());
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = if args.window {
        script.run_without_limit(&mut pc, &mut io::stdout())
    } else {
        script.run(&mut pc, &mut out)
    };
    out.flush()?;
    match outcome {
        // An animation has no end, and its picture is wanted all the same.
        Err(error) if error.is::<StillLooping>() => {
            host::print_notice(format_args!("{name}: {error}"));
        }
        Err(error) if error.is::<Fault>() => return Err(format!("{name}: {error}").into()),
        outcome => outcome?,
    }

    if let Some(path) = &args.png {
        host::save_png(pc.vga_mut().scan_now(), path)?;
    }
    if let Some(path) = &args.inspector {
        pc.let_display_settle()?;
        Inspector::new(MemoryView::Picture).save_png(&pc, path)?;
    }
    if args.window {
        pc.wait_key()?;
    }
    Ok(())
}
