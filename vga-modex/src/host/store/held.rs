//! Files that another program is holding, which Windows lets nobody else replace, or even read.
//!
//! Virus scanners, indexers and backups do that to a file for a moment after each change.

use std::io::{self, ErrorKind};
use std::thread::sleep;
use std::time::Duration;

const ATTEMPTS: u32 = 25;
const RETRY: Duration = Duration::from_millis(20);
const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

/// Opens, reads or removes a file, waiting a little for a holder. If that is not enough, the error
/// is [`ErrorKind::ResourceBusy`].
pub(super) fn patiently<T>(act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(&[ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION], act)
}

/// [`patiently`] for a rename over a writable file, which is only said to be denied.
pub(super) fn patiently_replace(act: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    retry(&[ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED], act)
}

fn retry<T>(codes: &[i32], mut act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_held = |code| cfg!(windows) && codes.contains(&code);
    for _ in 0..ATTEMPTS {
        match act() {
            Err(error) if error.raw_os_error().is_some_and(is_held) => sleep(RETRY),
            outcome => return outcome,
        }
    }
    let cause = "another program is holding it";
    Err(io::Error::new(ErrorKind::ResourceBusy, cause))
}
