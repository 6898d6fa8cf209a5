//! `strerror`, `perror` and `sys_errlist`.

use super::{files, heaps};
use crate::process::*;

/// How many entries `sys_errlist` has room for, which is as many as Borland's has.
pub const MESSAGES: u32 = 48;
const MICROSOFT_MESSAGES: u32 = 37;

/// A number that DOS never gives has an empty message.
const BORLAND: &[(i32, &str)] = &[
    (0, "Error 0"),
    (1, "Invalid function number"),
    (2, "No such file or directory"),
    (3, "Path not found"),
    (4, "Too many open files"),
    (5, "Permission denied"),
    (6, "Bad file number"),
    (7, "Memory arena trashed"),
    (8, "Not enough memory"),
    (9, "Invalid memory block address"),
    (10, "Invalid environment"),
    (11, "Invalid format"),
    (12, "Invalid access code"),
    (13, "Invalid data"),
    (15, "No such device"),
    (16, "Attempted to remove current directory"),
    (17, "Not same device"),
    (18, "No more files"),
    (19, "Invalid argument"),
    (20, "Arg list too big"),
    (21, "Exec format error"),
    (22, "Cross-device link"),
    (33, "Math argument"),
    (34, "Result too large"),
    (35, "File already exists"),
    (36, "Possible deadlock"),
];
const MICROSOFT: &[(i32, &str)] = &[
    (0, "Error 0"),
    (2, "No such file or directory"),
    (7, "Arg list too long"),
    (8, "Exec format error"),
    (9, "Bad file number"),
    (12, "Not enough memory"),
    (13, "Permission denied"),
    (17, "File exists"),
    (18, "Cross-device link"),
    (22, "Invalid argument"),
    (24, "Too many open files"),
    (28, "No space left on device"),
    (33, "Math argument"),
    (34, "Result too large"),
    (36, "Resource deadlock would occur"),
];

/// `sys_nerr`, and the messages.
fn list(p: &Process) -> (i32, &'static [(i32, &'static str)]) {
    match p.dialect.compiler {
        Compiler::Borland => (MESSAGES as i32, BORLAND),
        _ => (MICROSOFT_MESSAGES as i32, MICROSOFT),
    }
}

fn message(p: &Process, errno: i32) -> &'static str {
    let (count, messages) = list(p);
    match messages.iter().find(|(number, _)| *number == errno) {
        Some((_, text)) => text,
        None if (0..count).contains(&errno) => "",
        None => "Unknown error",
    }
}

pub fn start(p: &mut Process) {
    let (count, _) = list(p);
    p.set::<Int>(p.variable("sys_nerr"), count);
    let texts: Vec<_> = (0..count)
        .map(|errno| heaps::constant(p, message(p, errno).as_bytes()))
        .collect();
    p.set_array::<Ptr>(p.variable("sys_errlist"), texts);
}

/// The line that `perror` prints.
fn explanation(p: &mut Process, subject: Ptr) -> Vec<u8> {
    let mut line = subject
        .given()
        .map_or(Vec::new(), |subject| p.string(subject));
    if !line.is_empty() {
        line.extend(b": ");
    }
    let errno = p.get::<Int>(p.variable("errno"));
    [&line, message(p, errno).as_bytes(), b"\n"].concat()
}

routines! {
    /// Borland's ends in a new line.
    fn strerror(p, errno: Int) -> Ptr {
        let end = if p.dialect.compiler == Compiler::Borland { "\n" } else { "" };
        heaps::constant(p, [message(p, errno), end].concat().as_bytes())
    }

    fn _strerror(p, subject: Ptr) -> Ptr {
        let line = explanation(p, subject);
        heaps::constant(p, &line)
    }

    fn perror(p, subject: Ptr) {
        let line = explanation(p, subject);
        files::complain(p, &line);
    }
}
