//! An X server of our own, and the processes that run on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use super::Workshop;
use crate::Outcome;

pub const WIDTH: usize = 960;
pub const HEIGHT: usize = 720;
const ROW_BYTES: usize = WIDTH * 4;

/// A process that ends when this is dropped.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Outcome<Self> {
        Ok(Self(
            command
                .spawn()
                .map_err(|error| format!("{command:?}: {error}"))?,
        ))
    }

    pub fn output(&mut self) -> Outcome<BufReader<ChildStdout>> {
        Ok(BufReader::new(
            self.0.stdout.take().ok_or("the output is not piped")?,
        ))
    }

    pub fn input(&mut self) -> Outcome<ChildStdin> {
        Ok(self.0.stdin.take().ok_or("the input is not piped")?)
    }

    pub fn check_running(&mut self) -> Outcome {
        self.0.try_wait()?.map_or(Ok(()), |status| {
            Err(format!("a program ended early: {status}").into())
        })
    }

    /// The time that its threads have spent on a processor.
    pub fn cpu_time(&self) -> Outcome<Duration> {
        fs::read_dir(format!("/proc/{}/task", self.0.id()))?.try_fold(
            Duration::ZERO,
            |total, thread| {
                let statistics = fs::read_to_string(thread?.path().join("schedstat"))?;
                Ok(total + Duration::from_nanos(first_number(&statistics)?))
            },
        )
    }

    pub fn peak_resident_bytes(&self) -> Outcome<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let (_, kibibytes) = status
            .split_once("VmHWM:")
            .ok_or("/proc gives no peak resident size")?;
        Ok(first_number(kibibytes)? * 1024)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the process has ended already.
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn first_number(text: &str) -> Outcome<u64> {
    Ok(text.split_whitespace().next().unwrap_or_default().parse()?)
}

/// A black screen of exactly the window's size.
pub struct Desktop {
    pub server: Process,
    display: String,
    screen: File,
}

impl Desktop {
    pub fn new(workshop: &Workshop) -> Outcome<Self> {
        let arguments =
            format!("-displayfd 1 -br -nocursor -noreset -fbdir . -screen 0 {WIDTH}x{HEIGHT}x24");
        let mut command = workshop.command("Xvfb");
        let mut server = Process::start(command.args(arguments.split(' ')).stdout(Stdio::piped()))?;
        let number = server
            .output()?
            .lines()
            .next()
            .ok_or("Xvfb did not start")??;
        Ok(Self {
            server,
            display: format!(":{number}"),
            screen: File::open(workshop.path("Xvfb_screen0"))?,
        })
    }

    pub fn start(&self, command: &mut Command) -> Outcome<Process> {
        Process::start(
            command
                .env("DISPLAY", &self.display)
                .env_remove("WAYLAND_DISPLAY")
                .stderr(Stdio::null()),
        )
    }

    /// The row of pixels half way down. The server's file ends with the screen's pixels.
    pub fn middle_row(&self) -> Outcome<Vec<u8>> {
        let mut row = vec![0; ROW_BYTES];
        let offset = self.screen.metadata()?.len() - (HEIGHT / 2 * ROW_BYTES) as u64;
        self.screen.read_exact_at(&mut row, offset)?;
        Ok(row)
    }

    /// Every pixel.
    pub fn pixels(&self) -> Outcome<Vec<u8>> {
        let mut pixels = vec![0; HEIGHT * ROW_BYTES];
        let offset = self.screen.metadata()?.len() - pixels.len() as u64;
        self.screen.read_exact_at(&mut pixels, offset)?;
        Ok(pixels)
    }

    pub fn is_black(&self) -> Outcome<bool> {
        Ok(self
            .middle_row()?
            .chunks(4)
            .all(|pixel| pixel[..3] == [0; 3]))
    }
}
