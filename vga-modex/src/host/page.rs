//! The functions that a web page gives to a program, made safe. `tools/site/runtime/imports.js` is
//! their other side.
//!
//! Some of them wait. The page then unwinds the program's stack and rebuilds it later, which the
//! program cannot tell from a slow call.

// Which of these are used depends on the features.
#![allow(dead_code)]
#![expect(unsafe_code, reason = "the page is called with pointers")]

use std::io;
use std::path::Path;
use std::time::Duration;

// SAFETY: the page touches only the memory that a call names, and only during that call.
#[link(wasm_import_module = "modex")]
unsafe extern "C" {
    safe fn now_ms() -> f64;
    safe fn date_ms() -> f64;
    safe fn wait_for_display() -> f64;
    /// 32 random bits.
    pub safe fn random_word() -> u32;
    safe fn ask_arguments() -> isize;
    fn take_reply(into: *mut u8);
    fn write_stream(stream: Stream, bytes: *const u8, length: usize);

    fn take_event(into: *mut [i32; 4]) -> bool;
    fn show_picture(rgba: *const u8, width: usize, height: usize, place: *const [usize; 6]);
    fn show_inspector(rgba: *const u8, width: usize, height: usize);
    pub safe fn hide_inspector();
    fn play_samples(samples: *const i16, count: usize);
    /// Takes a `Grip`, by its place in that list.
    pub safe fn set_grip(grip: u32);
    pub safe fn set_monitor(is_fullscreen: bool, keeps_f11: bool);

    fn offer_download(name: *const u8, length: usize, bytes: *const u8, count: usize);
    fn list_folder(path: *const u8, length: usize) -> isize;
    fn modified_ms(path: *const u8, length: usize) -> f64;
    fn read_file(path: *const u8, length: usize) -> isize;
    fn write_file(path: *const u8, length: usize, bytes: *const u8, count: usize) -> isize;
    fn remove_file(path: *const u8, length: usize) -> isize;
    safe fn lock_files() -> isize;
    pub safe fn unlock_files();
}

fn duration(milliseconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds / 1000.0).ok()
}

/// The time since the page was opened.
pub fn now() -> Duration {
    duration(now_ms()).unwrap_or_default()
}

pub fn since_1970() -> Duration {
    duration(date_ms()).unwrap_or_default()
}

/// Waits until the display wants a picture, and gives its time for that on the clock of [`now`].
/// A hidden page wants none.
pub fn next_display_time() -> Duration {
    duration(wait_for_display()).unwrap_or_default()
}

/// Fetches the answer to the last call, which returned its length, or for an error message the
/// complement of that.
fn reply(length: isize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; if length < 0 { !length } else { length } as usize];
    // SAFETY: there is room for the length that the page gave.
    unsafe { take_reply(bytes.as_mut_ptr()) };
    if length < 0 {
        return Err(io::Error::other(String::from_utf8_lossy(&bytes)));
    }
    Ok(bytes)
}

/// A reply in which each item ends with a zero.
fn list_reply(length: isize) -> io::Result<Vec<String>> {
    let bytes = reply(length)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.split_terminator('\0').map(String::from).collect())
}

/// The program's name, and the arguments that the page has for it.
pub fn arguments() -> Vec<String> {
    list_reply(ask_arguments()).unwrap_or_default()
}

/// Standard output or standard error.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Stream {
    Output = 1,
    Error = 2,
}

impl io::Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the pointer and the length are a slice's.
        unsafe { write_stream(*self, bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Has a panic's message written to the page, since wasm32's own standard error leads nowhere.
pub fn report_panics() {
    use io::Write;
    std::panic::set_hook(Box::new(|panic| {
        let _ = writeln!(Stream::Error, "{panic}");
    }));
}

/// The oldest event that has not been taken: its kind, and up to three numbers.
pub fn next_event() -> Option<[i32; 4]> {
    let mut event = [0; 4];
    // SAFETY: the page writes four numbers.
    unsafe { take_event(&raw mut event) }.then_some(event)
}

/// Shows `rgba` at `place`: left, top, width and height, then the width and height of the whole.
pub fn picture(rgba: &[[u8; 4]], (width, height): (usize, usize), place: [usize; 6]) {
    assert_eq!(rgba.len(), width * height);
    // SAFETY: there are as many pixels as the page reads.
    unsafe { show_picture(rgba.as_ptr().cast(), width, height, &raw const place) }
}

pub fn inspector(rgba: &[[u8; 4]], (width, height): (usize, usize)) {
    assert_eq!(rgba.len(), width * height);
    // SAFETY: there are as many pixels as the page reads.
    unsafe { show_inspector(rgba.as_ptr().cast(), width, height) }
}

/// The rate at which the page plays samples.
pub const SAMPLE_RATE: u32 = 48_000;

pub fn play(samples: &[i16]) {
    // SAFETY: the pointer and the length are a slice's.
    unsafe { play_samples(samples.as_ptr(), samples.len()) }
}

/// Has the browser save a file among the user's downloads.
pub fn download(name: &str, bytes: &[u8]) {
    // SAFETY: the pointers and the lengths are those of slices.
    unsafe { offer_download(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
}

/// Calls a function of the page that takes a path.
fn with_path<R>(path: &Path, call: unsafe extern "C" fn(*const u8, usize) -> R) -> R {
    let path = path.as_os_str().as_encoded_bytes();
    // SAFETY: the pointer and the length are a slice's.
    unsafe { call(path.as_ptr(), path.len()) }
}

pub fn list(folder: &Path) -> io::Result<Vec<String>> {
    list_reply(with_path(folder, list_folder))
}

/// Counted from 1970. `None` if there is no such file.
pub fn modified(path: &Path) -> Option<Duration> {
    duration(with_path(path, modified_ms))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    reply(with_path(path, read_file))
}

/// Waits until the browser has stored the file.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_os_str().as_encoded_bytes();
    // SAFETY: the pointers and the lengths are those of slices.
    reply(unsafe { write_file(path.as_ptr(), path.len(), bytes.as_ptr(), bytes.len()) }).map(drop)
}

pub fn remove(path: &Path) -> io::Result<()> {
    reply(with_path(path, remove_file)).map(drop)
}

/// Waits until no other tab holds the lock on the stored files, and takes it. Locks may nest.
pub fn lock() -> io::Result<()> {
    reply(lock_files()).map(drop)
}
