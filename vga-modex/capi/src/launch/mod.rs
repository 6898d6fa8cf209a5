//! Loading a program, and what happens before its `main`.

mod entries;
mod handlers;
mod parent;
mod start;

use std::error::Error;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use vga_modex::host;
use vga_modex::pc::Speed;

use crate::abi::Program;
use crate::process::{Current, NATIVE_STACK_BYTES, enter, warn};
use crate::runtime;

/// Runs a translated program with this command line, and exits with its status.
pub(crate) fn run_program(shared_object: &[u8], arguments: Vec<OsString>) -> ! {
    let thread = std::thread::Builder::new().name("program".into());
    let error = std::thread::scope(|scope| {
        let run = || run(shared_object, &arguments).map_err(|error| error.to_string());
        let thread = thread
            .stack_size(NATIVE_STACK_BYTES)
            .spawn_scoped(scope, run);
        thread
            .map_err(|error| error.to_string())?
            .join()
            .unwrap_or(Ok(()))
    });
    if let Err(error) = error {
        warn(error);
    }
    std::process::exit(1)
}

fn run(shared_object: &[u8], arguments: &[OsString]) -> Result<(), Box<dyn Error>> {
    let program =
        load(shared_object).map_err(|error| format!("cannot load the program: {error}"))?;
    let program = Box::leak(Box::new(program));
    entries::bind(program)?;

    let name = arguments
        .first()
        .and_then(|name| Path::new(name).file_stem());
    let name = name.unwrap_or_default().to_string_lossy();
    let speed = host::chosen_speed(Speed::LocalBus486)?;
    let mut pc = host::open(&name)?;
    // The program's own cycles are its time.
    pc.set_counts_calls(false);
    pc.set_speed(speed);
    Current::start(program, pc, runtime::flush_all);

    let arguments = arguments.iter().skip(1);
    let arguments: Vec<_> = arguments
        .map(|text| text.to_string_lossy().into_owned().into_bytes())
        .collect();
    enter(|p| start::run_main(p, &name, &arguments));
    Ok(())
}

/// A debugger reads the file by its name, so it lasts as long as the process does.
#[cfg(target_os = "linux")]
fn load(shared_object: &[u8]) -> Result<Program, Box<dyn Error>> {
    use std::os::fd::IntoRawFd;
    let mut file = tempfile::tempfile()?;
    file.write_all(shared_object)?;
    // To the debugger, /proc/self would be itself.
    let this_process = std::fs::canonicalize("/proc/self")?;
    let name = this_process.join(format!("fd/{}", file.into_raw_fd()));
    Ok(Program::load(&name, entries::HOST)?)
}

/// Windows cannot delete a library that is loaded, so each run clears away those that have ended.
#[cfg(not(target_os = "linux"))]
fn load(shared_object: &[u8]) -> Result<Program, Box<dyn Error>> {
    const PREFIX: &str = "modex-program-";
    const LOADING_TIME: std::time::Duration = std::time::Duration::from_secs(60);
    for old in std::env::temp_dir().read_dir()?.flatten() {
        let age = old
            .metadata()
            .and_then(|old| old.modified())
            .map(|time| time.elapsed().unwrap_or_default());
        if old.file_name().to_string_lossy().starts_with(PREFIX)
            && age.is_ok_and(|age| age > LOADING_TIME)
        {
            let _ = std::fs::remove_file(old.path());
        }
    }
    let mut file = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(std::env::consts::DLL_SUFFIX)
        .tempfile()?;
    file.write_all(shared_object)?;
    Ok(Program::load(&file.into_temp_path(), entries::HOST)?)
}
