//! One program, run a few frames at a time as `vga_modex::host::remote` describes.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tempfile::TempDir;
use vga_modex::host::remote::{Report, SCRIPT_NAME};
use vga_modex::host::store::HOME_VARIABLE;
use vga_modex::host::{SCRIPT_VARIABLE, SPEED_VARIABLE};
use vga_modex::pc::Speed;

use super::picture::Picture;
use super::{Result, folder};
use crate::run::is_executable;

/// In real time. A program that reports nothing for this long has hung.
const PATIENCE: Duration = Duration::from_secs(60);
const KEPT_LINES: usize = 5;
const LONGEST_LINE: u64 = 1 << 16;

pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub speed: Option<Speed>,
    /// Each run has a copy of it.
    pub folder: PathBuf,
    pub ignored: Vec<[u16; 4]>,
}

/// On Windows a native program is an `.exe` file too, whose header leads to a newer one.
pub fn is_for_dos(path: &Path) -> bool {
    const NEWER_HEADER: usize = 0x3C;
    let is_for_windows = || {
        let file = std::fs::read(path).ok()?;
        let header = u32::from_le_bytes(*file.get(NEWER_HEADER..)?.first_chunk()?);
        Some(file.get(header as usize..)?.starts_with(b"PE\0\0"))
    };
    is_executable(path) && !(cfg!(windows) && is_for_windows() == Some(true))
}

impl Program {
    pub fn start(&self) -> Result<Process> {
        let scratch = tempfile::Builder::new()
            .prefix(".modex-compare-")
            .tempdir()?;
        let copy = scratch.path().join("game");
        folder::copy(&self.folder, &copy).map_err(|cause| {
            format!("cannot copy the folder {}: {cause}", self.folder.display())
        })?;
        let mut command;
        if is_for_dos(&self.path) {
            command = Command::new(std::env::current_exe()?);
            let name = self.path.file_name().unwrap_or_default();
            command.args(["run", "--"]).arg(name);
        } else {
            command = Command::new(path::absolute(&self.path)?);
        }
        let name = self.path.display().to_string();
        let mut child = (command.args(&self.arguments).current_dir(copy))
            .env(SCRIPT_VARIABLE, SCRIPT_NAME)
            .env(HOME_VARIABLE, scratch.path().join("home"))
            .envs(self.speed.map(|speed| (SPEED_VARIABLE, speed.to_string())))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|cause| format!("cannot run {name}: {cause}"))?;
        let mut process = Process {
            name,
            input: child.stdin.take(),
            errors: BufReader::new(child.stderr.take().expect("it is piped")),
            last_words: Vec::new(),
            watch: Some(watch(child)),
            scratch,
        };
        for [x, y, width, height] in &self.ignored {
            process.send(&format!("ignore {x} {y} {width} {height}"));
        }
        Ok(process)
    }
}

#[derive(Default)]
struct Ending {
    has_hung: bool,
    status: Option<i32>,
}

/// Ends the child when the signs of life stop.
fn watch(mut child: Child) -> (Sender<()>, JoinHandle<Ending>) {
    let (sender, signs) = mpsc::channel();
    let watcher = thread::spawn(move || {
        let silence =
            std::iter::repeat_with(|| signs.recv_timeout(PATIENCE)).find_map(|it| it.err());
        // It may have ended by itself.
        let _ = child.kill();
        Ending {
            has_hung: silence == Some(RecvTimeoutError::Timeout),
            status: child.wait().ok().and_then(|it| it.code()),
        }
    });
    (sender, watcher)
}

pub struct Process {
    name: String,
    input: Option<ChildStdin>,
    errors: BufReader<ChildStderr>,
    /// The end of what it has written to standard error.
    pub last_words: Vec<String>,
    watch: Option<(Sender<()>, JoinHandle<Ending>)>,
    scratch: TempDir,
}

impl Process {
    /// If it has gone, the next report is missing, and that is the error.
    fn send(&mut self, line: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    fn next_report(&mut self) -> Option<Report> {
        loop {
            let mut line = Vec::new();
            let read = (&mut self.errors)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line);
            read.ok().filter(|&length| length > 0)?;
            let line = String::from_utf8_lossy(&line);
            if let Some(report) = Report::find(&line) {
                self.watch.as_ref()?.0.send(()).ok()?;
                return Some(report);
            }
            if self.last_words.len() == KEPT_LINES {
                self.last_words.remove(0);
            }
            self.last_words.push(line.trim_end().into());
        }
    }

    /// Gives it input, and runs it for so many frames.
    pub fn advance(&mut self, inputs: &[String], frames: usize) -> Result<Report> {
        inputs.iter().for_each(|line| self.send(line));
        self.send(&format!("next {frames}"));
        self.next_report().ok_or_else(|| {
            let what = match self.stop().has_hung {
                true => "has hung: it has shown no frame for a minute",
                false => "has crashed, or is not a program on this version of the library",
            };
            let words: String = self.last_words.iter().flat_map(|it| ["\n  ", it]).collect();
            format!("{} {what}{words}", self.name).into()
        })
    }

    /// Closes its machine, and lets it tidy up. Gives its exit status.
    pub fn finish(&mut self) -> Option<i32> {
        self.input = None;
        while self.next_report().is_some() {}
        self.stop().status
    }

    /// The picture of the last report.
    pub fn into_picture(mut self) -> Result<Picture> {
        let path = self.scratch.path().join("picture.png");
        self.send(&format!("save {}", path.display()));
        self.finish();
        Picture::open(&path)
    }

    fn stop(&mut self) -> Ending {
        self.watch
            .take()
            .map_or_else(Ending::default, |(sender, watcher)| {
                drop(sender);
                watcher.join().unwrap_or_default()
            })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
