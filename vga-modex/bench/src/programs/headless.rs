//! Replays, C programs and asset builds.

use std::fs;
use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use vga_modex::host::SCRIPT_VARIABLE;

use super::game_data::{DEMO, DEMO_FRAMES, SETS};
use super::{Workshop, in_checkout, row, run};
use crate::Outcome;
use crate::scene::Scene;

const RUNS: usize = 5;
const C_REPEATS: u32 = 10_000;

pub fn report(workshop: &Workshop, scene: &Scene, out: &mut impl Write) -> Outcome {
    for (set, columns, rows) in SETS {
        let time = best_time(
            &mut workshop.ours("tommy", &format!("--data {set} --replay {DEMO} --headless")),
        )?;
        let rate = f64::from(DEMO_FRAMES) / time.as_secs_f64();
        row(
            out,
            &format!("Tommy replay on a {columns}x{rows} map, start-up included"),
            &format!("{rate:.0} frames a second"),
        )?;
    }
    through_c(workshop, scene, out)
}

pub fn report_build(workshop: &Workshop, out: &mut impl Write) -> Outcome {
    let build = best_time(
        workshop
            .ours("modex", "build -o episode")
            .arg(in_checkout("assets")),
    )?;
    row(
        out,
        "modex build of all its sources",
        &format!("{} ms", build.as_millis()),
    )
}

fn through_c(workshop: &Workshop, scene: &Scene, out: &mut impl Write) -> Outcome {
    run(workshop
        .ours("modex", "cc --model flat -o through_c")
        .arg(in_checkout("vga-modex/bench/c/through_c.c")))?;
    fs::write(workshop.path("SCENE.BIN"), scene.to_bytes())?;
    fs::write(workshop.path("script"), "wait 3600000\n")?;
    for (letter, name) in [("c", "tiles"), ("d", "keyed tiles"), ("e", "sprites")] {
        let time = |repeats: u32| {
            let mut command = workshop.command(workshop.path("through_c"));
            best_time(
                command
                    .env(SCRIPT_VARIABLE, "script")
                    .args([letter, &repeats.to_string()]),
            )
        };
        let each = time(C_REPEATS)?.saturating_sub(time(0)?).as_secs_f64() / f64::from(C_REPEATS);
        row(
            out,
            &format!("workload {letter} ({name}) from C"),
            &format!("{:.2} microseconds", each * 1e6),
        )?;
    }
    Ok(())
}

pub fn best_time(command: &mut Command) -> Outcome<Duration> {
    (0..RUNS).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        run(command)?;
        Ok(best.min(start.elapsed()))
    })
}
