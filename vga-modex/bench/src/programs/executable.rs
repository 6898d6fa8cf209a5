//! The 386, beside DOSBox's interpreter, on a game's inner loops.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use vga_modex::host::{SCRIPT_VARIABLE, SPEED_VARIABLE};

use super::headless::best_time;
use super::{Workshop, in_checkout, row, run};
use crate::Outcome;

const FRAMES: u32 = 1000;
/// These two are from the top of the source.
const FRAME_INSTRUCTIONS: f64 = 405_793.0;
const CHECKSUM: &str = "090485A7";

/// More cycles than it can run, so that it never sleeps.
const DOSBOX_SETTINGS: &str = "\
[cpu]\ncore=normal\ncycles=fixed 2000000\n\
[mixer]\nnosound=true\n\
[midi]\nmididevice=none\n\
[autoexec]\nmount c .\nc:\n";

pub fn report(out: &mut impl Write) -> Outcome {
    let workshop = Workshop::new()?;
    let source = in_checkout("vga-modex/dos/tests/cpu/programs/SPEED.ASM");
    run(workshop
        .command("nasm")
        .args(["-o", "SPEED.COM"])
        .arg(source))?;
    fs::write(workshop.path("script"), "wait 3600000\n")?;

    let ours = |frames| {
        let mut command = workshop.ours("modex", &format!("run SPEED.COM {frames}"));
        command
            .env(SCRIPT_VARIABLE, "script")
            .env(SPEED_VARIABLE, "486");
        Ok(command)
    };
    let dosbox = |frames| {
        let commands = format!("speed {frames} > SUM.TXT\nexit\n");
        fs::write(
            workshop.path("dosbox.conf"),
            [DOSBOX_SETTINGS, &commands].concat(),
        )?;
        let mut command = workshop.command("dosbox");
        command.args(["-conf", "dosbox.conf"]).stderr(Stdio::null());
        command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        Ok(command)
    };
    let rates = [rate(ours)?, rate(dosbox)?];
    let our_sum = ours(FRAMES)?.stdout(Stdio::piped()).output()?.stdout;
    for printed in [our_sum, fs::read(workshop.path("SUM.TXT"))?] {
        if !String::from_utf8(printed)?.contains(CHECKSUM) {
            return Err("SPEED.COM printed a wrong checksum".into());
        }
    }

    writeln!(out, "\nSPEED.ASM")?;
    for (name, rate) in ["modex run", "DOSBox's interpreter"].into_iter().zip(rates) {
        row(
            out,
            name,
            &format!("{:.0} million instructions a second", rate / 1e6),
        )?;
    }
    row(out, "ratio", &format!("{:.2}", rates[0] / rates[1]))
}

/// Instructions a second, less the time to start.
fn rate(command: impl Fn(u32) -> Outcome<Command>) -> Outcome<f64> {
    let start = best_time(&mut command(1)?)?;
    let time = best_time(&mut command(FRAMES)?)?.saturating_sub(start);
    Ok(f64::from(FRAMES - 1) * FRAME_INSTRUCTIONS / time.as_secs_f64())
}
