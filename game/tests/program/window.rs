//! The real window, on a virtual X server.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Computer, Field, REFERENCE_DATA, last};

/// A process that does not outlive a failing test.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> (Self, impl Iterator<Item = String> + use<>) {
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        (Self(child), lines.map(Result::unwrap))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn output_on(display: &str, command_line: &str) -> Vec<u8> {
    let mut words = command_line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    let output = command
        .args(words)
        .env("DISPLAY", display)
        .output()
        .unwrap();
    assert!(output.status.success(), "{command_line}");
    output.stdout
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn real_keys_move_tommy_in_a_real_window() {
    let arguments = "-displayfd 1 -screen 0 1280x960x24 -nolisten tcp".split(' ');
    let (_server, mut said) = Running::start(Command::new("Xvfb").args(arguments));
    let display = &format!(":{}", said.next().unwrap());
    let xdotool = |words: &str| output_on(display, &format!("timeout 60 xdotool {words}"));
    let screen = || output_on(display, "import -window root -depth 8 rgb:-");

    let computer = Computer::new();
    let mut command = computer.tommy(&["--data", REFERENCE_DATA, "--level", "1", "--trace"]);
    let (mut game, mut trace) = Running::start(command.env("DISPLAY", display));
    let start = last(&trace.nth(30).unwrap(), Field::X);
    xdotool("search --sync --name Tommy windowfocus --sync");
    let before = screen();

    xdotool("keydown Right");
    let has_run = |line: &String| last(line, Field::X) > start + 100;
    assert!(trace.by_ref().take(1000).any(|line| has_run(&line)));
    xdotool("keyup Right");
    assert!(screen() != before, "the window shows nothing of it");

    xdotool("key Escape");
    for _ in 0..100 {
        sleep(Duration::from_millis(300));
        if let Some(status) = game.0.try_wait().unwrap() {
            return assert!(status.success());
        }
        xdotool("key q");
    }
    panic!("Q did not quit");
}
