//! Starting a program in a window, or under a script.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
use super::desktop::Desktop as Live;
#[cfg(target_arch = "wasm32")]
use super::web::Web as Live;
use super::{HostError, alert, chosen_speed, print_notice};
use crate::pc::Speed;
use crate::{Closed, Machine};

/// The environment variable that names a `Script` for [`open`] to run instead of opening a window.
pub const SCRIPT_VARIABLE: &str = "MODEX_SCRIPT";

/// A machine in a resizable window, with sound, mouse and gamepads, kept to real time. F12 opens
/// the [`Inspector`](super::Inspector), and `MODEX_BORDER=1` in the environment shows the overscan border.
/// Built for `wasm32-unknown-unknown`, its window is a web page.
///
/// If the environment variable `MODEX_SCRIPT` names a `Script`, the machine runs that instead,
/// with no window and as fast as it can. `MODEX_SPEED` chooses its [`Speed`].
///
/// # Errors
/// If there is no display, the script cannot be read, or the speed is unknown.
pub fn open(title: &str) -> Result<Machine, HostError> {
    #[cfg(windows)]
    super::console::attach();
    let speed = chosen_speed(Speed::Unlimited)?;
    let mut pc = with_host(title)?;
    pc.set_speed(speed);
    Ok(pc)
}

fn with_host(title: &str) -> Result<Machine, HostError> {
    if let Some(path) = std::env::var_os(SCRIPT_VARIABLE).filter(|path| !path.is_empty()) {
        return scripted(path.as_ref());
    }
    let mut pc = Live::open(title)?;
    let since_1970 = since_1970();
    pc.set_time_of_day(since_1970);
    pc.set_date(crate::pc::Date::after_epoch(since_1970));
    Ok(pc)
}

fn since_1970() -> Duration {
    #[cfg(target_arch = "wasm32")]
    return super::page::since_1970();
    #[cfg(not(target_arch = "wasm32"))]
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[cfg(feature = "files")]
fn scripted(path: &Path) -> Result<Machine, HostError> {
    #[cfg(not(target_arch = "wasm32"))]
    if path == super::remote::SCRIPT_NAME {
        return Ok(super::remote::machine());
    }
    Ok(super::Script::load(path)?.into_machine())
}

#[cfg(not(feature = "files"))]
fn scripted(_: &Path) -> Result<Machine, HostError> {
    Err(HostError::ScriptsNotBuilt)
}

/// Runs `program` on the machine that [`open`] gives, and turns its result into an exit code.
///
/// A closed window is success. Any other error is printed as one line.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     vga_modex::run("Hello", |mut pc| {
///         pc.print("Hello from 1994. Press a key.");
///         pc.wait_key()?;
///         Ok(())
///     })
/// }
/// ```
pub fn run(title: &str, program: impl FnOnce(Machine) -> Result<(), Box<dyn Error>>) -> ExitCode {
    let failure = match open(title) {
        Err(error) => Some(error.to_string()),
        Ok(pc) => {
            let fault = pc.host_fault();
            let outcome = Closed::catch(|| program(pc)).unwrap_or(Ok(()));
            let error = outcome.err().filter(|error| !is_closed(error.as_ref()));
            error.as_deref().or(fault.get()).map(ToString::to_string)
        }
    };
    let Some(message) = failure else {
        return ExitCode::SUCCESS;
    };
    print_notice(format_args!("{title}: {message}"));
    alert(title, message);
    ExitCode::FAILURE
}

fn is_closed(error: &(dyn Error + 'static)) -> bool {
    std::iter::successors(Some(error), |&error| error.source()).any(<dyn Error>::is::<Closed>)
}
