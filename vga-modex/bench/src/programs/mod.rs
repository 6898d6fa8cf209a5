//! Whole programs, built in release mode and run as a user runs them. It needs Linux's `/proc`.

mod desktop;
pub mod executable;
mod game_data;
mod headless;
mod windowed;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::Outcome;
use crate::scene::Scene;

/// A folder to work in, which also stands in for the user's stored files.
struct Workshop {
    folder: TempDir,
}

impl Workshop {
    /// Builds the game and the tools.
    fn new() -> Outcome<Self> {
        let mut build = Command::new(env!("CARGO"));
        build.args([
            "build",
            "--quiet",
            "--release",
            "--bin",
            "tommy",
            "--bin",
            "modex",
            "--target-dir",
            "target",
        ]);
        run(build.current_dir(in_checkout("")))?;
        Ok(Self {
            folder: TempDir::new()?,
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.folder)
            // At their default speed, C programs would be timed as a 486.
            .env("MODEX_SPEED", "unlimited")
            .env("MODEX_HOME", self.path("home"));
        command.stdin(Stdio::null()).stdout(Stdio::null());
        command
    }

    /// One of our programs with its arguments, none of which has a space in it.
    fn ours(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.command(in_checkout("target/release").join(program));
        command.args(arguments.split_whitespace());
        command
    }
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn run(command: &mut Command) -> Outcome {
    let status = command
        .status()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("{command:?}: {status}").into())
    }
}

fn row(out: &mut impl Write, name: &str, figure: &str) -> Outcome {
    Ok(writeln!(out, "  {name:<56}{figure}")?)
}

pub fn report(scene: &Scene, out: &mut impl Write) -> Outcome {
    let workshop = Workshop::new()?;
    game_data::write(&workshop, scene)?;
    writeln!(out, "\nPrograms without a window")?;
    headless::report(&workshop, scene, out)?;
    writeln!(out, "\nPrograms in a 960x720 window under Xvfb")?;
    windowed::report(&workshop, out)?;
    writeln!(out, "\nThe campaign")?;
    windowed::report_episode(&workshop, out)?;
    headless::report_build(&workshop, out)
}
