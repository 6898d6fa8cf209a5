//! The keyboard and its controller: a queue of scan codes, handed over one at a time at port 60h.

use std::collections::VecDeque;

use super::{Key, Machine};

/// The time that a code takes on the keyboard's cable.
const CODE_NS: u64 = 1_000_000;
const REPEAT_DELAY_NS: u64 = 500_000_000;
const REPEAT_PERIOD_NS: u64 = 33_000_000;
/// Presses past this many unread codes are lost. Releases never are, so no key sticks.
const MAX_QUEUED: usize = 4096;
/// In the status port: the self-test passed and the keyboard is not locked.
const STATUS_READY: u8 = 0x14;

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    queue: VecDeque<u8>,
    /// Bit n is set while the key with make code n is down.
    held: u128,
    code: u8,
    is_code_unread: bool,
    cable_free_ns: u64,
    /// The last key pressed repeats while it is held: its code, and when it next does.
    repeat: Option<(u8, u64)>,
}

impl Keyboard {
    pub fn is_held(&self, key: Key) -> bool {
        self.held >> key.scan_code() & 1 != 0
    }

    pub fn has_queued_codes(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn next_code_ns(&self) -> u64 {
        match self.repeat {
            _ if self.is_code_unread => u64::MAX,
            _ if !self.queue.is_empty() => self.cable_free_ns,
            Some((_, repeat_ns)) => repeat_ns.max(self.cable_free_ns),
            None => u64::MAX,
        }
    }

    /// Puts the next code at port 60h if it is due, and says whether it did.
    pub fn send_code(&mut self, now_ns: u64) -> bool {
        if now_ns < self.next_code_ns() {
            return false;
        }
        if let Some(code) = self.queue.pop_front() {
            self.code = code;
            if code & Key::RELEASED == 0 {
                self.repeat = Some((code, now_ns + REPEAT_DELAY_NS));
            } else {
                self.repeat
                    .take_if(|(repeating, _)| *repeating == code & !Key::RELEASED);
            }
        } else if let Some((code, repeat_ns)) = &mut self.repeat {
            (self.code, *repeat_ns) = (*code, now_ns + REPEAT_PERIOD_NS);
        }
        self.is_code_unread = true;
        true
    }

    pub fn read_code(&mut self, now_ns: u64) -> u8 {
        if std::mem::take(&mut self.is_code_unread) {
            self.cable_free_ns = now_ns + CODE_NS;
        }
        self.code
    }

    pub fn status(&self) -> u8 {
        STATUS_READY | u8::from(self.is_code_unread)
    }
}

impl Machine {
    /// Presses a key. Its code joins the queue for port 60h, and repeats after half a second.
    pub fn key_down(&mut self, key: Key) {
        let keyboard = &mut self.devices.keyboard;
        if !keyboard.is_held(key) && keyboard.queue.len() < MAX_QUEUED {
            keyboard.held |= 1 << key.scan_code();
            keyboard.queue.push_back(key.scan_code());
            self.attend_soon();
        }
    }

    /// Releases a key, if it is down.
    pub fn key_up(&mut self, key: Key) {
        let keyboard = &mut self.devices.keyboard;
        if keyboard.is_held(key) {
            keyboard.held &= !(1 << key.scan_code());
            keyboard.queue.push_back(key.scan_code() | Key::RELEASED);
            self.attend_soon();
        }
    }
}
