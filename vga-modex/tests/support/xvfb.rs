//! A virtual X server for one test.
//!
//! X reads the environment, which a test may not change, so the test runs itself again as a child.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, thread};

const CHILD_VARIABLE: &str = "MODEX_TEST_CHILD";

/// Whether this process has a server of its own.
pub fn is_child() -> bool {
    env::var_os(CHILD_VARIABLE).is_some()
}

/// Runs the current test in a child, which must pass, and gives its standard error.
pub fn run_child(prepare: impl FnOnce(&mut Command) -> &mut Command) -> String {
    let mut server = Command::new("Xvfb")
        .args("-displayfd 1 -screen 0 1280x960x24 -nolisten tcp -noreset".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let display = BufReader::new(server.stdout.take().unwrap()).lines().next();
    let output = prepare(&mut Command::new(env::current_exe().unwrap()))
        .arg(thread::current().name().unwrap())
        .args(["--exact", "--ignored", "--nocapture"])
        .env(CHILD_VARIABLE, "1")
        .env("DISPLAY", format!(":{}", display.unwrap().unwrap()))
        .output();
    server.kill().unwrap();
    server.wait().unwrap();
    let output = output.unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{errors}");
    errors
}
