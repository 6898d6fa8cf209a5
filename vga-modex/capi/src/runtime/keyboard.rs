//! Keys through DOS and the BIOS.

use std::cell::Cell;

use super::console;
use super::kernel::dos;
use super::system::{DOS, KEYBOARD, service, word};
use crate::process::*;

const DOS_READ: u8 = 0x07;
const DOS_KEY_STATUS: u8 = 0x0B;

#[derive(Default)]
struct PutBack(Cell<Option<u8>>);

pub fn read(p: &mut Process) -> u8 {
    p.state::<PutBack>()
        .0
        .take()
        .unwrap_or_else(|| service(p, DOS, [word(DOS_READ, 0), 0, 0, 0]).ax as u8)
}

pub fn read_and_echo(p: &mut Process) -> u8 {
    p.state::<PutBack>().0.take().unwrap_or_else(|| {
        let key = read(p);
        console::write(p, &[key]);
        key
    })
}

pub fn put_back(p: &Process, key: u8) {
    p.state::<PutBack>().0.set(Some(key));
}

routines! {
    /// DOS's FFh, as each compiler widened it.
    fn kbhit | _kbhit(p) -> Int {
        let is_waiting = p.state::<PutBack>().0.get().is_some() || service(p, DOS, [word(DOS_KEY_STATUS, 0), 0, 0, 0]).ax as u8 != 0;
        match p.dialect.compiler {
            _ if !is_waiting => 0,
            Compiler::Borland if !p.dialect.is_flat => -1,
            Compiler::Microsoft if !p.dialect.is_flat => 0xFF,
            _ => 1,
        }
    }

    fn getch | _getch(p) -> Int {
        read(p).into()
    }

    fn getche | _getche(p) -> Int {
        read_and_echo(p).into()
    }

    /// DJGPP's: a character, or 100h plus an extended key's code.
    fn getkey | getxkey(p) -> Int {
        match read(p) {
            0 => 0x100 + i32::from(read(p)),
            key => key.into(),
        }
    }

    fn ungetch | _ungetch(p, key: Byte) -> Int {
        put_back(p, key);
        key.into()
    }

    /// The buffer starts with its room and gets the line's length, and then the line.
    fn cgets | _cgets(p, buffer: Ptr) -> Ptr {
        let room = p.get::<Byte>(buffer).saturating_sub(1);
        let line = dos(p).edit_line(p.pc, room.into()).or_quit();
        p.set_string(buffer + 1, &[&[line.len() as u8], &line[..]].concat());
        buffer + 2
    }

    fn bioskey | _bios_keybrd(p, command: Byte) -> Unsigned {
        const ENHANCED: u8 = 0x10;
        const PEEK: u8 = 1;
        match service(p, KEYBOARD, [word(command, 0), 0, 0, 0]) {
            answer if command & !ENHANCED != PEEK => answer.ax.into(),
            answer if answer.zero => 0,
            // Ctrl+Break's keystroke of 0 would look like none.
            answer if answer.ax == 0 => u32::MAX,
            answer => answer.ax.into(),
        }
    }

    fn getpass(p, prompt: Ptr) -> Ptr {
        const LONGEST: usize = 8;
        let prompt = p.string(prompt);
        console::write(p, &prompt);
        let mut word: Vec<u8> = std::iter::from_fn(|| Some(read(p)).filter(|&key| key != b'\r')).collect();
        word.truncate(LONGEST);
        console::write(p, b"\r\n");
        super::heaps::duplicate(p, &word)
    }
}
