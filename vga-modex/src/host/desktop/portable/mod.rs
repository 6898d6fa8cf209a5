//! A window through minifb alone, for Windows and macOS, where its keys already go by place.

mod key_map;

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use super::event::{Event, KeyCode, KeyEvent};
use crate::host::HostError;
use crate::host::live::Grip;
use crate::host::scaler::Area;
use crate::pc::{Key, MouseButton};
use crate::vga::Frame;
use key_map::pc_key;

/// On macOS minifb's `is_active` turns false at the first activation and stays so.
const KNOWS_FOCUS: bool = !cfg!(target_os = "macos");
const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
    (minifb::MouseButton::Middle, MouseButton::Middle),
];

pub(super) struct NativeWindow {
    window: minifb::Window,
    log: Rc<RefCell<KeyLog>>,
    is_active: bool,
}

impl NativeWindow {
    /// minifb can hide the pointer, but neither move nor confine it.
    pub const CONTROLS_POINTER: bool = false;

    pub fn open(title: &str, (width, height): (usize, usize)) -> Result<Self, HostError> {
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..Default::default()
        };
        let mut window = minifb::Window::new(title, width, height, options).map_err(no_display)?;
        window.set_target_fps(0);
        let log = Rc::default();
        window.set_input_callback(Box::new(Callback(Rc::clone(&log))));
        Ok(Self {
            window,
            log,
            is_active: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> (usize, usize) {
        self.window.get_size()
    }

    /// minifb does not tell the layout.
    pub fn key_labels(&self) -> Vec<(Key, char)> {
        Vec::new()
    }

    /// minifb does not tell, so it is learnt when the keypad first types a digit.
    pub fn is_num_locked(&self) -> bool {
        false
    }

    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    pub fn set_grip(&mut self, grip: Grip) -> Result<bool, HostError> {
        self.window.set_cursor_visibility(grip != Grip::Hidden);
        Ok(true)
    }

    pub fn move_pointer(&mut self, _: (usize, usize)) -> Result<(), HostError> {
        Ok(())
    }

    pub fn request_fullscreen(&mut self, _: bool) -> Result<(), HostError> {
        Ok(())
    }

    pub fn set_icon(&mut self, _: &[u8]) -> Result<(), HostError> {
        Ok(())
    }

    /// These systems give the focus back by themselves.
    pub fn take_focus(&mut self) {}

    pub fn show(&mut self, pixels: &[u32], size: (usize, usize)) -> Result<(), HostError> {
        self.window
            .update_with_buffer(pixels, size.0, size.1)
            .map_err(no_display)
    }

    pub fn show_stretched(&mut self, _: &Frame, _: &Area, _: (usize, usize)) -> bool {
        false
    }

    pub fn poll(&mut self) -> Result<Vec<Event>, HostError> {
        self.window.update();
        let mut log = self.log.borrow_mut();
        let mut events = std::mem::take(&mut log.events);
        let is_active = self.window.is_active();
        if KNOWS_FOCUS && std::mem::replace(&mut self.is_active, is_active) != is_active {
            events.push(Event::Focused(is_active));
            if !is_active {
                log.held.clear();
                events.push(Event::KeysLost);
            }
        }
        let pointer = self.window.get_mouse_pos(minifb::MouseMode::Discard);
        events.extend(pointer.map(|(x, y)| Event::Pointer(x as usize, y as usize)));
        events.extend(
            BUTTONS.map(|(theirs, ours)| Event::Button(ours, self.window.get_mouse_down(theirs))),
        );
        Ok(events)
    }
}

fn no_display(error: minifb::Error) -> HostError {
    HostError::NoDisplay(format!("{error:?}"))
}

/// Pairs each press with the character that minifb reports after it.
#[derive(Default)]
struct KeyLog {
    held: HashSet<minifb::Key>,
    events: Vec<Event>,
    /// The machine repeats keys by itself, so the system's repeats and their characters are dropped.
    is_repeating: bool,
}

impl KeyLog {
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
struct Callback(Rc<RefCell<KeyLog>>);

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
        assert_eq!(log.events, expected);
    }
}
