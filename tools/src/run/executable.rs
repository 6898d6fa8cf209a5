//! `modex run GAME.EXE`: plays a DOS program, or looks into it for a porter.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use vga_modex::Machine;
use vga_modex::host;
use vga_modex::pc::Speed;
use vga_modex_dos::port::Port;
use vga_modex_dos::program::{Program, Terminal};

/// The options that only a DOS program takes.
#[derive(clap::Args, Default, PartialEq)]
pub struct Options {
    /// What to pass to a DOS program. Options of modex go before its name
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// When a DOS program ends, list the routines that ran and what they drew, on standard error
    #[arg(long)]
    profile: bool,
    /// List a DOS program's routine instead of playing: an address, or a name from its .MAP file
    #[arg(long, value_name = "ROUTINE", conflicts_with = "profile")]
    disassemble: Option<String>,
}

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("exe") || extension.eq_ignore_ascii_case("com")
}

/// The program's folder is its drive C, and its status is the command's.
pub fn run(path: &Path, options: &Options) -> Result<ExitCode, Box<dyn Error>> {
    let arguments = &options.arguments;
    // This also refuses a bad file before a window opens.
    let mut unseen = Machine::headless();
    if let Some(routine) = &options.disassemble {
        let listing = Port::load(&mut unseen, path, arguments, ())?.disassemble(&**routine)?;
        host::print_line(listing.trim_end());
        return Ok(ExitCode::SUCCESS);
    }
    Program::open(&mut unseen, path, arguments, ())?;
    drop(unseen);

    let mut pc = host::open(&path.file_name().unwrap_or_default().to_string_lossy())?;
    pc.set_speed(host::chosen_speed(Speed::LocalBus486)?);
    let stop = if options.profile {
        let mut port = Port::load(&mut pc, path, arguments, Terminal::default())?;
        port.profile();
        let report = port.play(&mut pc)?;
        report.print();
        report.stop
    } else {
        let program = Program::open(&mut pc, path, arguments, Terminal::default())?;
        program.cpu.run(&mut pc)
    };
    pc.close();
    if let Some(fault) = pc.host_fault().get() {
        return Err(fault.to_string().into());
    }
    let status = stop.exit_status();
    Ok(status
        .map_err(|failure| format!("{}: {failure}", path.display()))?
        .into())
}
