//! What the game costs in a window, beside DOSBox, and how well it keeps time.

use std::fs;
use std::io::{BufRead, Write};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use vga_modex::Machine;
use vga_modex::pc::Unchained;

use super::desktop::Desktop;
use super::game_data::DEMO;
use super::{Workshop, in_checkout, row, run};
use crate::Outcome;

const SETTLING: Duration = Duration::from_secs(3);
/// The load is measured in spells, between which the screen is checked for movement.
const SPELLS: u32 = 40;
const SPELL: Duration = Duration::from_millis(250);
const STARTS: usize = 7;
const GIVE_UP: Duration = Duration::from_secs(5);
const MINUTE: Duration = Duration::from_secs(60);

/// DOSBox's cheapest way to 960x720: no sound, and its own scaler on a plain surface.
const DOSBOX_SETTINGS: &str = "\
[sdl]\noutput=surface\n\
[render]\naspect=false\nscaler=normal3x forced\n\
[mixer]\nnosound=true\n\
[midi]\nmididevice=none\n";

pub fn report(workshop: &Workshop, out: &mut impl Write) -> Outcome {
    let desktop = Desktop::new(workshop)?;
    let playing = load(
        &desktop,
        &mut workshop.ours("tommy", &format!("--data large --replay {DEMO}")),
    )?;
    row(out, "Tommy, running and scrolling", &playing.to_string())?;
    let dosbox = load(&desktop, &mut dosbox(workshop)?)?;
    row(out, "DOSBox, scrolling in Mode X", &dosbox.to_string())?;
    row(
        out,
        "Tommy's share of DOSBox's CPU",
        &format!("{:.2}", playing.cpu / dosbox.cpu),
    )?;
    let still = load(&desktop, &mut workshop.ours("tommy", "--data large"))?;
    row(out, "Tommy, on a still screen", &still.to_string())?;
    let drift = clock_drift(&desktop, workshop)?;
    row(
        out,
        "game time against real time over a minute",
        &format!("{:+.3}%", drift * 100.0),
    )
}

pub fn report_episode(workshop: &Workshop, out: &mut impl Write) -> Outcome {
    let desktop = Desktop::new(workshop)?;
    let standing = load(&desktop, &mut workshop.ours("tommy", "--level 1"))?;
    row(
        out,
        "standing in the first level, in a window",
        &standing.to_string(),
    )?;
    let starts = (0..STARTS).map(|_| time_to_first_picture(&desktop, workshop));
    let mut starts = starts.collect::<Outcome<Vec<_>>>()?;
    starts.sort();
    row(
        out,
        "from start to the first picture, median",
        &format!("{} ms", starts[STARTS / 2].as_millis()),
    )
}

fn dosbox(workshop: &Workshop) -> Outcome<Command> {
    let source = in_checkout("vga-modex/bench/scroll.asm");
    run(workshop
        .command("nasm")
        .args(["-f", "bin", "-o", "scroll.com"])
        .arg(source))?;
    fs::write(workshop.path("dosbox.conf"), DOSBOX_SETTINGS)?;
    let mut command = workshop.command("dosbox");
    command
        .args(["-conf", "dosbox.conf", "scroll.com"])
        .env("SDL_AUDIODRIVER", "dummy");
    Ok(command)
}

struct Load {
    /// Shares of one core: the program's, and the X server's.
    cpu: f64,
    server_cpu: f64,
    resident_bytes: u64,
    spells_with_movement: u32,
}

impl std::fmt::Display for Load {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "{:.1}% CPU (X server {:.1}%), {:.1} MB, moving in {} of {SPELLS} looks",
            self.cpu * 100.0,
            self.server_cpu * 100.0,
            self.resident_bytes as f64 / 1e6,
            self.spells_with_movement
        )
    }
}

fn load(desktop: &Desktop, command: &mut Command) -> Outcome<Load> {
    let mut program = desktop.start(command)?;
    sleep(SETTLING);
    let (start, before, server_before) = (
        Instant::now(),
        program.cpu_time()?,
        desktop.server.cpu_time()?,
    );
    let mut spells_with_movement = 0;
    for _ in 0..SPELLS {
        let shown = desktop.middle_row()?;
        sleep(SPELL);
        spells_with_movement += u32::from(desktop.middle_row()? != shown);
    }
    program.check_running()?;
    let share =
        |now: Duration, before| now.saturating_sub(before).div_duration_f64(start.elapsed());
    Ok(Load {
        cpu: share(program.cpu_time()?, before),
        server_cpu: share(desktop.server.cpu_time()?, server_before),
        resident_bytes: program.peak_resident_bytes()?,
        spells_with_movement,
    })
}

fn time_to_first_picture(desktop: &Desktop, workshop: &Workshop) -> Outcome<Duration> {
    let wait_until_black_is = |wanted: bool, start: Instant| -> Outcome<Duration> {
        while desktop.is_black()? != wanted {
            if start.elapsed() > GIVE_UP {
                return Err("the screen did not change".into());
            }
            sleep(Duration::from_millis(1));
        }
        Ok(start.elapsed())
    };
    wait_until_black_is(true, Instant::now())?;
    let start = Instant::now();
    let _game = desktop.start(&mut workshop.ours("tommy", ""))?;
    wait_until_black_is(false, start)
}

/// How far ahead the game gets, as a share of the time. Its trace has a line for each frame.
fn clock_drift(desktop: &Desktop, workshop: &Workshop) -> Outcome<f64> {
    let mut pc = Machine::headless();
    pc.set_unchained_mode(Unchained::X320x200);
    let frame = 2 * pc.vga().frame_period();
    let frames_in = |time: Duration| time.div_duration_f64(frame) as usize;

    let mut game = desktop.start(
        workshop
            .ours("tommy", "--data large --level 1 --trace")
            .stdout(Stdio::piped()),
    )?;
    let mut lines = game.output()?.lines();
    let mut after_frames = |count: usize| {
        lines
            .nth(count - 1)
            .map(|_| Instant::now())
            .ok_or("the trace ended")
    };
    let start = after_frames(frames_in(SETTLING))?;
    let real_time = after_frames(frames_in(MINUTE))? - start;
    Ok((frame * frames_in(MINUTE) as u32).div_duration_f64(real_time) - 1.0)
}
