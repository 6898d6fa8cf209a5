//! The library's variables, which live in the program's data segment.

use super::error_messages::MESSAGES;
use super::files::handles;
use super::files::streams::{FILE_BYTES, MOST_STREAMS};
use super::numbers::DIGITS_BYTES;

/// A variable that every program has, unless it defines its own of that name.
pub struct Variable {
    /// Its name in C.
    pub name: &'static str,
    /// Its size, which is enough in every dialect.
    pub bytes: u32,
    /// Its first bytes when the program starts. The rest are zero.
    pub initial: &'static [u8],
}

const fn variable(name: &'static str, bytes: u32, initial: &'static [u8]) -> Variable {
    Variable {
        name,
        bytes,
        initial,
    }
}

pub const VARIABLES: &[Variable] = &[
    variable("errno", 4, &[]),
    variable("_doserrno", 4, &[]),
    variable("sys_errlist", 4 * MESSAGES, &[]),
    variable("sys_nerr", 4, &[]),
    variable("_streams", FILE_BYTES * MOST_STREAMS, &[]),
    variable("_fmode", 4, &handles::TEXT.to_le_bytes()),
    variable("_stklen", 4, &[]),
    variable("_heaplen", 4, &[]),
    variable("_psp", 4, &[]),
    variable("_argc", 4, &[]),
    variable("_argv", 4, &[]),
    variable("environ", 4, &[]),
    variable("_osmajor", 4, &[6]),
    variable("_osminor", 4, &[22]),
    variable("_version", 4, &[6, 22]),
    variable("_8087", 4, &[3]),
    variable("timezone", 4, &[]),
    variable("daylight", 4, &[]),
    variable("directvideo", 4, &[1]),
    variable("_wscroll", 4, &[1]),
    variable("_crt0_startup_flags", 4, &[]),
    // What `_farsetsel` chose.
    variable("__selector", 4, &[]),
    // What `localtime`, `asctime` and `ecvt` return.
    variable("__calendar", 36, &[]),
    variable("__calendar_text", 28, &[]),
    variable("__digits", DIGITS_BYTES, &[]),
];
