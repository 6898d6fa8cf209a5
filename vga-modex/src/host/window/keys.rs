//! Passing the window's key events to the machine, slowly enough for a program to see each.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::pane::Event;
use crate::Machine;
use crate::pc::{Key, Keystroke, font};

/// However brief a tap, the key is down for this long, so that a program which looks at its keys
/// only every third frame still sees it.
pub(super) const SHORTEST_PRESS: Duration = Duration::from_millis(45);

#[derive(Default)]
pub(super) struct Keys {
    waiting: VecDeque<Event>,
    /// The keys that are down in the machine, and since when.
    pressed_at: BTreeMap<Key, Duration>,
}

impl Keys {
    pub fn queue(&mut self, event: Event) {
        self.waiting.push_back(event);
    }

    pub fn release_all(&mut self) {
        self.waiting.clear();
        self.waiting
            .extend(self.pressed_at.keys().copied().map(Event::Up));
    }

    /// Events keep their order, so a release that must wait holds back those behind it.
    pub fn deliver(&mut self, pc: &mut Machine) {
        while let Some(&event) = self.waiting.front() {
            match event {
                Event::Down(key) => {
                    self.pressed_at.insert(key, pc.now());
                    pc.key_down(key);
                }
                Event::Up(key) => {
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
                Event::Typed(character) => {
                    if let Some(ascii) = font::cp437(character) {
                        pc.push_keystroke(Keystroke {
                            ascii,
                            scan_code: 0,
                        });
                    }
                }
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
        let (mut keys, mut pc) = (Keys::default(), Machine::headless());
        keys.queue(Event::Down(Key::Space));
        keys.queue(Event::Up(Key::Space));
        let mut codes = Vec::new();
        for _ in 0..6 {
            pc.wait_retrace().unwrap();
            codes.push(pc.inb(KEYBOARD_DATA).unwrap());
            keys.deliver(&mut pc);
        }
        assert_eq!(codes, [0, 0x39, 0x39, 0x39, 0x39, 0xB9]);
    }
}
