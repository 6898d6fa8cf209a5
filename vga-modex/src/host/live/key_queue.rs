//! Passing the window's key events to the machine, slowly enough for a program to see each.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::Machine;
use crate::pc::Key;

/// However brief a tap, the key is down for this long, so that a program which looks at its keys
/// only every third frame still sees it.
pub(super) const SHORTEST_PRESS: Duration = Duration::from_millis(45);

/// What the machine's keyboard is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEvent {
    /// A press whose meaning is the BIOS's to give, such as Enter or Ctrl+C.
    Down(Key),
    /// A press and what it types in the layout, which for a dead key is nothing.
    DownTyping(Key, Option<char>),
    Up(Key),
    /// A character that comes from none of the PC's keys.
    Character(char),
    /// Whether the desktop has Num Lock on.
    NumLock(bool),
}

#[derive(Default)]
pub struct KeyQueue {
    waiting: VecDeque<KeyEvent>,
    /// The keys that are down in the machine, and since when.
    pressed_at: BTreeMap<Key, Duration>,
}

impl KeyQueue {
    pub fn push(&mut self, event: KeyEvent) {
        self.waiting.push_back(event);
    }

    /// Events keep their order, so a release that must wait holds back those behind it.
    pub fn deliver(&mut self, pc: &mut Machine) {
        while let Some(&event) = self.waiting.front() {
            match event {
                KeyEvent::Down(key) => {
                    self.pressed_at.insert(key, pc.now());
                    pc.key_down(key);
                }
                KeyEvent::DownTyping(key, character) => {
                    self.pressed_at.insert(key, pc.now());
                    pc.key_down_typing(key, character);
                }
                KeyEvent::Up(key) => {
                    if self
                        .pressed_at
                        .get(&key)
                        .is_some_and(|&at| at.abs_diff(pc.now()) < SHORTEST_PRESS)
                    {
                        return;
                    }
                    self.pressed_at.remove(&key);
                    pc.key_up(key);
                }
                KeyEvent::Character(character) => pc.type_character(character),
                KeyEvent::NumLock(is_on) => pc.set_users_num_lock(is_on),
            }
            self.waiting.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::port::KEYBOARD_DATA;

    #[test]
    fn a_tap_between_two_frames_stays_down_for_three() {
        let (mut keys, mut pc) = (KeyQueue::default(), Machine::headless());
        keys.push(KeyEvent::Down(Key::Space));
        keys.push(KeyEvent::Up(Key::Space));
        let mut codes = Vec::new();
        for _ in 0..6 {
            pc.wait_retrace().unwrap();
            codes.push(pc.inb(KEYBOARD_DATA).unwrap());
            keys.deliver(&mut pc);
        }
        assert_eq!(codes, [0, 0x39, 0x39, 0x39, 0x39, 0xB9]);
    }
}
