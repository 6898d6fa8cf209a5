//! `modex run GAME.EXE`: plays a DOS program.

use std::cell::Cell;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use vga_modex::Machine;
use vga_modex::host::{self, store};
use vga_modex::pc::Speed;
use vga_modex_dos::cpu::Stop;
use vga_modex_dos::kernel::{Drive, Parent};
use vga_modex_dos::program::Program;

/// Overlays and data may follow the code in the same file.
const MAX_FILE_BYTES: u64 = 64 << 20;

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("exe") || extension.eq_ignore_ascii_case("com")
}

#[derive(Default)]
struct Terminal {
    has_refused: Cell<bool>,
}

impl Parent for Terminal {
    fn printed(&self, _: &Machine, bytes: &[u8], is_error: bool) {
        // Nobody need be reading it.
        let _ = match is_error {
            true => io::stderr().write_all(bytes),
            false => io::stdout().write_all(bytes),
        };
    }

    fn refused(&self, name: &[u8]) {
        if !self.has_refused.replace(true) {
            let name = name.escape_ascii().to_string().replace(r"\\", r"\");
            host::print_notice(format_args!(
                "the program was kept from {name}, which is outside its folder"
            ));
        }
    }
}

/// The program's folder is its drive C, and its status is the command's.
pub fn run(path: &Path, arguments: &[String]) -> Result<ExitCode, Box<dyn Error>> {
    let shown = path.display();
    let file = store::read_file(path, MAX_FILE_BYTES)
        .map_err(|cause| format!("cannot read {shown}: {cause}"))?;
    let folder = path.parent().filter(|folder| folder != &Path::new(""));
    let drive = Drive::new(folder.unwrap_or(Path::new(".")))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();

    let mut pc = host::open(&name)?;
    pc.set_speed(host::chosen_speed(Speed::LocalBus486)?);
    let program = Program::load(
        &mut pc,
        (drive, Terminal::default()),
        (&name, &file),
        arguments,
    )
    .map_err(|cause| format!("cannot run {shown}: {cause}"))?;
    let stop = program.cpu.run(&mut pc);
    pc.close();
    if let Some(fault) = pc.host_fault().get() {
        return Err(fault.to_string().into());
    }
    match stop {
        Stop::Ended(status) => Ok(status.into()),
        Stop::Closed => Ok(ExitCode::SUCCESS),
        failure => Err(format!("{shown}: {failure}").into()),
    }
}
