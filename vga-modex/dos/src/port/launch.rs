//! A port's `main`.

use std::path::Path;
use std::process::ExitCode;

use vga_modex::host;
use vga_modex::pc::Speed;

use super::{Port, Result};
use crate::program::Terminal;

/// Plays a DOS program as `modex run` does, after `prepare` has replaced some of its routines. The
/// command's arguments and exit status are the program's.
///
/// | In the environment | Does |
/// |---|---|
/// | `MODEX_CHECK=all` | [Checks](super::Replacement::check) every replacement |
/// | `MODEX_CHECK=plot,fill` | Checks those |
/// | `MODEX_PROFILE=1` | Writes a profile to standard error at the end |
pub fn run(path: impl AsRef<Path>, prepare: impl FnOnce(&mut Port) -> Result) -> ExitCode {
    let path = path.as_ref();
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    let arguments: Vec<String> = (host::arguments().iter().skip(1))
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    let mut status = 0;
    let code = vga_modex::run(&title, |mut pc| {
        pc.set_speed(host::chosen_speed(Speed::LocalBus486)?);
        let mut port = Port::load(&mut pc, path, &arguments, Terminal::default())?;
        prepare(&mut port)?;
        obey_environment(&mut port)?;
        let report = port.play(&mut pc)?;
        report.print();
        status = report.stop.exit_status()?;
        Ok(())
    });
    if code == ExitCode::SUCCESS {
        status.into()
    } else {
        code
    }
}

fn obey_environment(port: &mut Port) -> Result {
    let setting = |name| std::env::var(name).unwrap_or_default();
    for name in setting("MODEX_CHECK").split(',').map(str::trim) {
        match name {
            "" => {}
            "all" => port.check_all(),
            _ => {
                let replacement = port.replacement(name);
                (replacement.map_err(|cause| format!("MODEX_CHECK: {cause}"))?).check();
            }
        }
    }
    if !matches!(&*setting("MODEX_PROFILE"), "" | "0") {
        port.profile();
    }
    Ok(())
}
