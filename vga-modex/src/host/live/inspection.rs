//! An open inspector: its controls, and when to draw it again.

use std::time::Duration;

use super::{KeyEvent, now};
use crate::Machine;
use crate::inspector::{Controls, Inspector, MemoryView, Pointer};
use crate::pc::Key;

/// Drawing the inspector costs far more than a frame, so at full speed it rests this long between
/// its pictures.
const DRAW_PAUSE: Duration = Duration::from_millis(25);

pub struct Inspection {
    pub controls: Controls,
    inspector: Inspector,
    drawn_at: Duration,
    /// Whether a paused picture is out of date.
    has_changed: bool,
    /// Whether the last picture has the last event's hint, which is found from the one before.
    is_settled: bool,
}

impl Inspection {
    /// Opens and closes the inspector.
    pub const KEY: Key = Key::F12;

    pub fn new() -> Self {
        Self {
            controls: Controls::default(),
            inspector: Inspector::new(MemoryView::Picture),
            drawn_at: Duration::ZERO,
            has_changed: true,
            is_settled: false,
        }
    }

    /// Begins a refresh.
    pub fn follow(&mut self, pc: &Machine) {
        self.controls.follow(pc);
        self.has_changed = true;
    }

    /// Says whether the event was the inspector's. A release never is, since its press may not have been.
    pub fn handle_key(&mut self, event: KeyEvent, pc: &mut Machine) -> bool {
        let is_handled = match event {
            KeyEvent::DownTyping(_, Some(character)) | KeyEvent::Character(character) => {
                self.controls.handle_character(character)
            }
            KeyEvent::Down(key) | KeyEvent::DownTyping(key, None) => {
                self.controls.handle_key(key, &mut self.inspector, pc)
            }
            KeyEvent::Up(_) | KeyEvent::NumLock(_) => false,
        };
        self.has_changed |= is_handled;
        is_handled
    }

    pub fn handle_pointer(&mut self, event: Pointer, pc: &mut Machine) {
        self.controls.handle_pointer(event, &mut self.inspector, pc);
        self.has_changed = true;
    }

    /// As [`Inspector::resize`].
    pub fn resize(&mut self, size: (usize, usize), density: f32) {
        self.inspector.resize(size, density);
        self.has_changed = true;
    }

    pub fn is_stale(&self) -> bool {
        match self.controls.is_paused() {
            true => self.has_changed || !self.is_settled,
            false => now() >= self.drawn_at + DRAW_PAUSE,
        }
    }

    /// The picture, and its size.
    pub fn draw(&mut self, pc: &Machine) -> (&[u32], (usize, usize)) {
        self.is_settled = !std::mem::take(&mut self.has_changed);
        let size = self.inspector.size();
        let pixels = self.inspector.draw_with(pc, &self.controls);
        self.drawn_at = now();
        (pixels, size)
    }
}
