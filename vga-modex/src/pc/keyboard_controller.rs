//! The 8042, which stands between the keyboard and ports 60h and 64h.
//!
//! It holds one byte for the program, and takes no other until that has been read. Bytes written to
//! port 64h are commands of its own; those written to 60h go on to the keyboard, unless a command is
//! waiting for one. The commands are those of HelpPC's "8042 - Keyboard Controller". It always
//! translates to set 1, has no mouse port, and cannot reset the CPU.

use std::collections::VecDeque;

use super::keyboard::Typed;

/// The time that a byte takes on the keyboard's cable.
pub const BYTE_NS: u64 = 1_000_000;
/// Only the latest answers are kept for a program that does not read them.
const MAX_ANSWERS: usize = 16;

const STATUS_OUTPUT_FULL: u8 = 0x01;
const STATUS_AFTER_COMMAND: u8 = 0x08;
/// The self-test passed and the keyboard is not locked.
const STATUS_READY: u8 = 0x14;

const MODE_INTERRUPTS: u8 = 0x01;
const MODE_KEYBOARD_OFF: u8 = 0x10;
/// Interrupts, the passed self-test and translation.
const BIOS_MODE: u8 = 0x45;
/// The CPU runs, A20 is on and the cable is idle.
const BIOS_OUTPUT_PORT: u8 = 0xCF;

const READ_MODE: u8 = 0x20;
const WRITE_MODE: u8 = 0x60;
const SELF_TEST: u8 = 0xAA;
const TEST_CABLE: u8 = 0xAB;
const KEYBOARD_OFF: u8 = 0xAD;
const KEYBOARD_ON: u8 = 0xAE;
const READ_OUTPUT_PORT: u8 = 0xD0;
const WRITE_OUTPUT_PORT: u8 = 0xD1;
const IMITATE_KEYBOARD: u8 = 0xD2;
const WRITE_TO_MOUSE: u8 = 0xD4;

const SELF_TEST_PASSED: u8 = 0x55;
const CABLE_IS_GOOD: u8 = 0;

/// A byte for port 60h, and what the host said that it types.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub byte: u8,
    pub typed: Typed,
}

#[derive(Clone, Copy)]
struct Answer {
    byte: u8,
    due_ns: u64,
    /// Only the keyboard's answers interrupt, so the BIOS never takes the controller's.
    is_from_keyboard: bool,
}

#[derive(Clone)]
pub struct Controller {
    pub output: Code,
    is_output_full: bool,
    cable_free_ns: u64,
    answers: VecDeque<Answer>,
    mode: u8,
    output_port: u8,
    /// The last command, until port 60h is written.
    command: Option<u8>,
}

impl Default for Controller {
    fn default() -> Self {
        Self {
            output: Code::default(),
            is_output_full: false,
            cable_free_ns: 0,
            answers: VecDeque::new(),
            mode: BIOS_MODE,
            output_port: BIOS_OUTPUT_PORT,
            command: None,
        }
    }
}

impl Controller {
    pub fn status(&self) -> u8 {
        STATUS_READY
            | (u8::from(self.is_output_full) * STATUS_OUTPUT_FULL)
            | (u8::from(self.command.is_some()) * STATUS_AFTER_COMMAND)
    }

    pub fn read(&mut self, now_ns: u64) -> u8 {
        if std::mem::take(&mut self.is_output_full) {
            self.cable_free_ns = now_ns + BYTE_NS;
        }
        self.output.byte
    }

    pub fn write_command(&mut self, command: u8) {
        self.command = Some(command);
        let byte = match command {
            READ_MODE => self.mode,
            SELF_TEST => SELF_TEST_PASSED,
            TEST_CABLE => CABLE_IS_GOOD,
            READ_OUTPUT_PORT => self.output_port,
            KEYBOARD_OFF => return self.mode |= MODE_KEYBOARD_OFF,
            KEYBOARD_ON => return self.mode &= !MODE_KEYBOARD_OFF,
            _ => return,
        };
        self.answers.truncate(MAX_ANSWERS - 1);
        self.answers.push_front(Answer {
            byte,
            due_ns: 0,
            is_from_keyboard: false,
        });
    }

    /// Gives the byte back if it is for the keyboard.
    pub fn write_data(&mut self, byte: u8, now_ns: u64) -> Option<u8> {
        match self.command.take() {
            Some(WRITE_MODE) => self.mode = byte,
            Some(WRITE_OUTPUT_PORT) => self.output_port = byte,
            Some(IMITATE_KEYBOARD) => self.pass_on_answer(byte, now_ns),
            Some(WRITE_TO_MOUSE) => {}
            _ => {
                self.mode &= !MODE_KEYBOARD_OFF;
                return Some(byte);
            }
        }
        None
    }

    pub fn pass_on_answer(&mut self, byte: u8, due_ns: u64) {
        if self.answers.len() == MAX_ANSWERS {
            self.answers.pop_front();
        }
        self.answers.push_back(Answer {
            byte,
            due_ns,
            is_from_keyboard: true,
        });
    }

    /// When port 60h next gets a byte, if the keyboard has one from `key_ns` on. Answers go first.
    pub fn next_byte_ns(&self, key_ns: u64) -> u64 {
        match self.answers.front() {
            _ if self.is_output_full => u64::MAX,
            Some(answer) if answer.is_from_keyboard => answer.due_ns.max(self.cable_free_ns),
            Some(answer) => answer.due_ns,
            None if self.mode & MODE_KEYBOARD_OFF != 0 => u64::MAX,
            None => key_ns.max(self.cable_free_ns),
        }
    }

    /// Whether an unread byte holds IRQ 1 high.
    pub fn is_interrupting(&self) -> bool {
        self.is_output_full && self.mode & MODE_INTERRUPTS != 0
    }

    pub fn has_answer(&self) -> bool {
        !self.answers.is_empty()
    }

    /// Puts a key's code at port 60h, or else the next answer. Says whether that raises IRQ 1.
    pub fn present(&mut self, key_code: Option<Code>) -> bool {
        let mut interrupts = self.mode & MODE_INTERRUPTS != 0;
        if let Some(code) = key_code {
            self.output = code;
        } else if let Some(Answer {
            byte,
            is_from_keyboard,
            ..
        }) = self.answers.pop_front()
        {
            self.output = Code {
                byte,
                typed: Typed::ByPlace,
            };
            interrupts &= is_from_keyboard;
        } else {
            return false;
        }
        self.is_output_full = true;
        interrupts
    }
}
