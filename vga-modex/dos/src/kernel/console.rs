//! The device CON: the screen, and the keyboard a line at a time.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

use vga_modex::{Closed, Machine};

use super::Dos;
use super::ansi::Terminal;

/// What a 486 took to pass a character through DOS and the BIOS.
const CHARACTER_TIME: Duration = Duration::from_micros(50);
const LONGEST_LINE: usize = 127;
const BACKSPACE: u8 = 0x08;
const END_OF_FILE: u8 = 0x1A;
const ESCAPE: u8 = 0x1B;

#[derive(Default)]
pub(super) struct Console {
    /// What has been typed and not yet read.
    line: RefCell<VecDeque<u8>>,
    terminal: Cell<Terminal>,
    /// A read takes keys as they come, with no echo and no editing.
    pub is_raw: Cell<bool>,
}

impl Dos {
    pub(super) fn write_console(
        &self,
        pc: &mut Machine,
        bytes: &[u8],
        is_error: bool,
    ) -> Result<(), Closed> {
        self.parent.printed(pc, bytes, is_error);
        self.show(pc, bytes)
    }

    fn show(&self, pc: &mut Machine, bytes: &[u8]) -> Result<(), Closed> {
        bytes.iter().try_for_each(|&byte| {
            let mut terminal = self.console.terminal.get();
            terminal.put(pc, byte)?;
            self.console.terminal.set(terminal);
            pc.compute(CHARACTER_TIME)
        })
    }

    pub(super) fn console_has_input(&self, pc: &mut Machine) -> Result<bool, Closed> {
        Ok(pc.peek_key()?.is_some() || !self.console.line.borrow().is_empty())
    }

    pub(super) fn read_console(&self, pc: &mut Machine, length: usize) -> Result<Vec<u8>, Closed> {
        while self.console.is_raw.get() && self.console.line.borrow().len() < length {
            let key = pc.wait_key()?;
            let code = (key.ascii == 0).then_some(key.scan_code);
            (self.console.line.borrow_mut()).extend([key.ascii].into_iter().chain(code));
        }
        if self.console.line.borrow().is_empty() && length > 0 {
            let line = self.edit_line(pc, LONGEST_LINE)?;
            self.show(pc, b"\n")?;
            if line.first() != Some(&END_OF_FILE) {
                self.console
                    .line
                    .borrow_mut()
                    .extend(line.iter().chain(b"\r\n"));
            }
        }
        let mut line = self.console.line.borrow_mut();
        let length = length.min(line.len());
        Ok(line.drain(..length).collect())
    }

    /// Lets the user type up to `limit` characters and Enter, which returns the carriage.
    pub fn edit_line(&self, pc: &mut Machine, limit: usize) -> Result<Vec<u8>, Closed> {
        const RUB_OUT: [u8; 3] = [BACKSPACE, b' ', BACKSPACE];
        let mut line = Vec::new();
        loop {
            match pc.wait_key()?.ascii {
                b'\r' => return self.show(pc, b"\r").map(|()| line),
                BACKSPACE if line.pop().is_some() => self.show(pc, &RUB_OUT)?,
                ESCAPE => self.show(pc, &RUB_OUT.repeat(std::mem::take(&mut line).len()))?,
                byte @ (END_OF_FILE | b' '..) if line.len() < limit => {
                    line.push(byte);
                    self.show(pc, &[byte])?;
                }
                _ => {}
            }
        }
    }
}
