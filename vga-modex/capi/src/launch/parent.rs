//! What the host hears from DOS.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};

use vga_modex::Machine;
use vga_modex_dos::kernel::Parent;

use crate::process::{Process, warn};
use crate::runtime;

#[derive(Default)]
pub struct Terminal {
    /// A carriage return has been held back, in case a line feed follows.
    owes_return: Cell<bool>,
    has_refused: Cell<bool>,
}

impl Parent for Terminal {
    /// The host gets a copy, or a program's last words would vanish with its window. A terminal is
    /// spared the scores that are printed over graphics on every frame.
    fn printed(&self, pc: &Machine, bytes: &[u8], is_error: bool) {
        let mut copy = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            if self.owes_return.replace(byte == b'\r') && !matches!(byte, b'\r' | b'\n') {
                copy.push(b'\r');
            }
            copy.extend(Some(byte).filter(|&byte| byte != b'\r'));
        }
        // Nobody need be reading it.
        let _ = match is_error {
            true => io::stderr().write_all(&copy),
            false if !pc.card().is_text() && io::stdout().is_terminal() => Ok(()),
            false => io::stdout()
                .write_all(&copy)
                .and_then(|()| io::stdout().flush()),
        };
    }

    fn refused(&self, name: &[u8]) {
        if !self.has_refused.replace(true) {
            warn(format_args!(
                "{} is outside the current folder; the program can reach it only if its command \
                 line names that file or a folder that holds it",
                String::from_utf8_lossy(name)
            ));
        }
    }

    fn ended(&self, pc: &mut Machine, status: u8) {
        runtime::terminate(&mut Process::of(pc), status.into());
    }
}
