//! From minifb's keys, which on macOS go by place already, to the PC's.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use super::event::{Event, KeyCode, KeyEvent};
use crate::pc::Key;

fn pc_key(key: minifb::Key) -> Option<Key> {
    macro_rules! key_map {
        (same: $($same:ident)*; $($host:ident => $pc:ident,)*) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$host => Some(Key::$pc),)*
                _ => None,
            }
        };
    }
    key_map! {
        same: A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Apostrophe Backquote Backslash Comma LeftBracket RightBracket
            Minus Period Semicolon Backspace Escape Space
            Tab NumLock CapsLock ScrollLock LeftShift RightShift RightCtrl RightAlt Pause
            Slash Enter Insert Delete Home End PageUp PageDown Left Right Up Down;
        Key0 => Digit0,
        Key1 => Digit1,
        Key2 => Digit2,
        Key3 => Digit3,
        Key4 => Digit4,
        Key5 => Digit5,
        Key6 => Digit6,
        Key7 => Digit7,
        Key8 => Digit8,
        Key9 => Digit9,
        Equal => Equals,
        LeftCtrl => Ctrl,
        LeftAlt => Alt,
        NumPad0 => Keypad0,
        NumPad1 => Keypad1,
        NumPad2 => Keypad2,
        NumPad3 => Keypad3,
        NumPad4 => Keypad4,
        NumPad5 => Keypad5,
        NumPad6 => Keypad6,
        NumPad7 => Keypad7,
        NumPad8 => Keypad8,
        NumPad9 => Keypad9,
        NumPadDot => KeypadPeriod,
        NumPadSlash => KeypadSlash,
        NumPadEnter => KeypadEnter,
        NumPadAsterisk => KeypadStar,
        NumPadMinus => KeypadMinus,
        NumPadPlus => KeypadPlus,
    }
}

/// Pairs each press with the character that minifb reports after it.
#[derive(Default)]
pub(super) struct KeyLog {
    held: HashSet<minifb::Key>,
    events: Vec<Event>,
    /// The machine repeats keys by itself, so the system's repeats and their characters are dropped.
    is_repeating: bool,
}

impl KeyLog {
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn lose_keys(&mut self) {
        self.held.clear();
        self.events.push(Event::KeysLost);
    }

    fn key_changed(&mut self, host_key: minifb::Key, is_down: bool) {
        let code = host_key as KeyCode;
        self.is_repeating =
            is_down && host_key != minifb::Key::Unknown && !self.held.insert(host_key);
        if !is_down {
            self.held.remove(&host_key);
            self.events.push(Event::Release(code));
        } else if let Some(key) = pc_key(host_key).filter(|_| !self.is_repeating) {
            let is_command =
                |&held| matches!(pc_key(held).map(Key::usual), Some(Key::Ctrl | Key::Alt));
            let press =
                match key.ascii(false).is_ascii_graphic() && !self.held.iter().any(is_command) {
                    true => KeyEvent::DownTyping(key, None),
                    false => KeyEvent::Down(key),
                };
            self.events.push(Event::Press(code, press));
        }
    }

    fn character_typed(&mut self, character: char) {
        // macOS types arrows and function keys as characters of Unicode's private area.
        let is_private = ('\u{E000}'..='\u{F8FF}').contains(&character);
        if self.is_repeating || character.is_control() || is_private {
            return;
        }
        if let Some(Event::Press(_, press)) = self.events.last_mut()
            && let KeyEvent::Down(key) | KeyEvent::DownTyping(key, None) = *press
        {
            *press = KeyEvent::DownTyping(key, Some(character));
            if key.obeys_num_lock() {
                let num_lock = Event::Press(KeyCode::MAX, KeyEvent::NumLock(true));
                self.events.insert(self.events.len() - 1, num_lock);
            }
        } else {
            let code = minifb::Key::Unknown as KeyCode;
            self.events
                .push(Event::Press(code, KeyEvent::Character(character)));
        }
    }
}

/// Polling would miss a key that goes down and up between two frames; the callback gets both.
pub(super) struct Callback(pub Rc<RefCell<KeyLog>>);

impl minifb::InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.0.borrow_mut().character_typed(character);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().key_changed(key, is_down);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_gets_its_character_and_repeats_are_dropped() {
        let (dead_key, letter) = (minifb::Key::Equal, minifb::Key::E);
        let mut log = KeyLog::default();
        log.key_changed(dead_key, true);
        for character in ['é', 'e', 'e'] {
            log.key_changed(letter, true);
            log.character_typed(character);
        }
        log.key_changed(letter, false);
        let expected = [
            Event::Press(dead_key as KeyCode, KeyEvent::DownTyping(Key::Equals, None)),
            Event::Press(letter as KeyCode, KeyEvent::DownTyping(Key::E, Some('é'))),
            Event::Release(letter as KeyCode),
        ];
        assert_eq!(log.take_events(), expected);
    }

    #[test]
    fn a_key_that_was_released_elsewhere_can_be_pressed_again() {
        let mut log = KeyLog::default();
        log.key_changed(minifb::Key::Left, true);
        let press = log.take_events().remove(0);
        log.lose_keys();
        log.key_changed(minifb::Key::Left, true);
        assert_eq!(log.take_events(), [Event::KeysLost, press]);
    }
}
