//! The ways out of a program or a function: exits, signals and `longjmp`.

use std::collections::HashMap;
use std::time::Duration;

use super::clock::is_scripted;
use super::files::{complain, flush_all};
use crate::process::*;

/// A program that ends this soon, with a picture on the screen, has only drawn it.
const SHORTEST_RUN: Duration = Duration::from_secs(1);
const ABNORMAL: i32 = 3;

const ARITHMETIC_SIGNAL: i32 = 8;
const ABORT_SIGNAL: i32 = 22;
/// `SIG_IGN`.
const IGNORE: u64 = 1;

#[derive(Default)]
struct Exits {
    functions: Vec<Ptr>,
    has_destroyed: bool,
    /// The bits of each signal's handler.
    signals: HashMap<i32, u64>,
}

pub fn exit(p: &mut Process, status: i32) -> ! {
    while let Some(function) = { p.borrow::<Exits>().functions.pop() } {
        p.call(p.function(function), |_| {});
    }
    let has_destroyed = std::mem::replace(&mut p.borrow::<Exits>().has_destroyed, true);
    if let Some(destructors) = p.program.after_main.filter(|_| !has_destroyed) {
        p.call(destructors, |_| {});
    }
    terminate(p, status)
}

/// Ends the program as DOS does, with none of its own functions run.
pub fn terminate(p: &mut Process, status: i32) -> ! {
    flush_all(p);
    // On DOS the picture would have stayed on the monitor.
    if p.pc.now() < SHORTEST_RUN && !p.pc.card().is_text() && !is_scripted() {
        warn("the program has ended; press a key to close its window");
        p.set_interrupts_enabled(true);
        p.pc.clear_keys();
        // Closing the window does as well as a key.
        let _ = p.pc.wait_key();
    }
    p.end(status & 0xFF)
}

/// Runs a signal's handler, and says whether it has one.
fn deliver(p: &mut Process, signal: i32) -> bool {
    let handler = p.borrow::<Exits>().signals.get(&signal).copied();
    match handler {
        None | Some(0) => return false,
        Some(IGNORE) => {}
        Some(bits) => {
            p.borrow::<Exits>().signals.remove(&signal);
            p.call(p.function(CodePtr::from_bits(p, bits)), |p| {
                p.push::<Int>(signal)
            });
        }
    }
    true
}

/// Ends the program at a division by zero, unless its handler leaves by `longjmp`.
pub fn arithmetic_error(p: &mut Process, message: &str) -> ! {
    deliver(p, ARITHMETIC_SIGNAL);
    warn(format_args!("{}: {message}", p.program.position()));
    p.end(ABNORMAL)
}

fn abort(p: &mut Process) -> ! {
    deliver(p, ABORT_SIGNAL);
    complain(p, b"Abnormal program termination\n");
    p.end(ABNORMAL)
}

routines! {
    fn exit(p, status: Int) {
        exit(p, status);
    }

    /// No program follows this one, so to stay resident is to end.
    fn _exit | keep | _dos_keep(p, status: Int) {
        terminate(p, status);
    }

    fn abort(p) {
        abort(p);
    }

    fn atexit | _onexit(p, function: CodePtr) -> Int {
        p.borrow::<Exits>().functions.push(function);
        0
    }

    fn __assert_failed(p, condition: Ptr, file: Ptr, line: Int) {
        let (condition, file) = (p.string(condition), p.string(file));
        complain(p, &[b"Assertion failed: ", &condition[..], b", file ", &file, format!(", line {line}\n").as_bytes()].concat());
        abort(p);
    }

    fn signal(p, signal: Int, handler: CodePtr) -> CodePtr {
        let old = p.borrow::<Exits>().signals.insert(signal, CodePtr::to_bits(p, handler));
        CodePtr::from_bits(p, old.unwrap_or(0))
    }

    fn raise(p, signal: Int) -> Int {
        if !deliver(p, signal) {
            p.end(ABNORMAL);
        }
        0
    }

    /// The translator makes the calls that name it.
    fn setjmp(_) {
        misuse("it cannot be called through a pointer or from assembly language");
    }

    fn longjmp(p, buffer: Ptr, value: Int) {
        p.long_jump(buffer, value);
    }

    /// There is no Ctrl-Break and no drive that is not ready, so their handlers would never run.
    fn ctrlbrk | getcbrk | setcbrk | harderr | _harderr | _go32_want_ctrl_break | __djgpp_set_ctrl_c(_) -> Int {
        0
    }

    fn hardresume | _hardresume | hardretn | _hardretn(_) {
        misuse("no critical error is being handled");
    }
}
