//! `strerror`, `perror` and `sys_errlist`.

use super::errors::message;
use super::{files, heaps};
use crate::process::*;

/// How many entries `sys_errlist` has.
pub const MESSAGES: u32 = 36;

pub fn start(p: &mut Process) {
    let texts: Vec<_> = (0..MESSAGES as i32)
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
