//! `errno`.

use vga_modex::Closed;
use vga_modex_dos::kernel::Error;

use crate::process::*;

#[derive(Clone, Copy)]
pub enum Errno {
    NoFile,
    TooManyFiles,
    Denied,
    BadHandle,
    NoMemory,
    Invalid,
    Domain,
    Range,
    Exists,
}

/// In the order of [`Errno`]: Borland's number, and the other compilers'.
const NUMBERS: [(i32, i32); 9] = [
    (2, 2),
    (4, 24),
    (5, 13),
    (6, 9),
    (8, 12),
    (19, 22),
    (33, 33),
    (34, 34),
    (35, 17),
];

fn number(p: &Process, errno: Errno) -> i32 {
    let (borland, others) = NUMBERS[errno as usize];
    if p.dialect.compiler == Compiler::Borland {
        borland
    } else {
        others
    }
}

/// Sets `errno`, and gives back `result`.
pub fn fail_with<T>(p: &mut Process, errno: Errno, result: T) -> T {
    p.set::<Int>(p.variable("errno"), number(p, errno));
    result
}

/// Sets `errno` and `_doserrno` for an error of DOS's.
pub fn note(p: &mut Process, error: Error) {
    p.set::<Int>(p.variable("_doserrno"), error as i32);
    let errno = match error {
        Error::Closed => Err(Closed).or_quit(),
        Error::FileNotFound | Error::PathNotFound | Error::NoMoreFiles => Errno::NoFile,
        Error::TooManyFiles => Errno::TooManyFiles,
        Error::AccessDenied | Error::CurrentFolder | Error::DiskFull => Errno::Denied,
        Error::InvalidHandle => Errno::BadHandle,
        Error::NoMemory | Error::BlocksDestroyed | Error::InvalidBlock => Errno::NoMemory,
        Error::InvalidFunction | Error::InvalidAccess | Error::InvalidFormat | Error::Seek => {
            Errno::Invalid
        }
        Error::FileExists => Errno::Exists,
    };
    fail_with(p, errno, ());
}

/// The value, or none with `errno` set.
pub fn checked<T>(p: &mut Process, outcome: Result<T, Error>) -> Option<T> {
    outcome.map_err(|error| note(p, error)).ok()
}

/// 0, or -1 with `errno` set.
pub fn status(p: &mut Process, outcome: Result<(), Error>) -> i32 {
    checked(p, outcome).map_or(-1, |()| 0)
}

/// 0, or DOS's code with `errno` set.
pub fn code(p: &mut Process, outcome: Result<(), Error>) -> u32 {
    checked(p, outcome);
    outcome.err().map_or(0, |error| error as u32)
}
