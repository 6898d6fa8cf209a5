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
const PRESSES: usize = 30;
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
    let mut replay = workshop.ours("tommy", "--replay");
    let playing = load(
        &desktop,
        replay.arg(in_checkout("assets/demos/attract.demo")),
    )?;
    row(out, "its demo, in a window", &playing.to_string())?;
    let delays = key_delays(&desktop, workshop)?;
    let figure = format!(
        "median {:.1}, worst {:.1}",
        delays[PRESSES / 2],
        delays[PRESSES - 1]
    );
    row(out, "from an arrow key to the screen, in retraces", &figure)?;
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

/// Tommy turns to and fro. Each time ends when a pixel changes that had kept still. Shortest first.
fn key_delays(desktop: &Desktop, workshop: &Workshop) -> Outcome<Vec<f64>> {
    /// Of the screen's bytes, every so many are watched.
    const STEP: usize = 36;
    let _game = desktop.start(&mut workshop.ours("tommy", "--level 1"))?;
    let mut typist = desktop.start(workshop.command("xdotool").arg("-").stdin(Stdio::piped()))?;
    let mut keys = typist.input()?;
    let look = || Outcome::Ok(Vec::from_iter(desktop.pixels()?.into_iter().step_by(STEP)));
    sleep(SETTLING);
    let mut delays = Vec::new();
    for key in ["Right", "Left"].into_iter().cycle().take(PRESSES) {
        sleep(Duration::from_secs(1));
        let (mut still, start) = (
            Vec::from_iter(look()?.into_iter().map(Some)),
            Instant::now(),
        );
        while start.elapsed() < Duration::from_secs(1) {
            (still.iter_mut().zip(look()?))
                .for_each(|(old, new)| *old = old.filter(|&it| it == new));
        }
        let start = Instant::now();
        writeln!(keys, "keydown {key}")?;
        let has_moved = |now: Vec<u8>| {
            still
                .iter()
                .zip(now)
                .any(|(old, new)| old.is_some_and(|it| it != new))
        };
        while !has_moved(look()?) && start.elapsed() < GIVE_UP {}
        delays.push(start.elapsed().div_duration_f64(retrace_period()));
        writeln!(keys, "keyup {key}")?;
    }
    delays.sort_by(f64::total_cmp);
    Ok(delays)
}

fn retrace_period() -> Duration {
    let mut pc = Machine::headless();
    pc.set_unchained_mode(Unchained::X320x200);
    pc.vga().frame_period()
}

/// How far ahead the game gets, as a share of the time. Its trace has a line for each frame.
fn clock_drift(desktop: &Desktop, workshop: &Workshop) -> Outcome<f64> {
    let frame = 2 * retrace_period();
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
