//! An open inspector: its controls, and when to draw it again.

use std::time::Duration;

use super::now;
use crate::Machine;
use crate::inspector::{Controls, Inspector, MemoryView};
use crate::pc::Key;

/// Drawing the inspector costs far more than a frame, so at full speed it shows every other one.
const DRAW_PERIOD: Duration = Duration::from_millis(25);

pub struct Inspection {
    pub controls: Controls,
    inspector: Inspector,
    /// `None` when the picture must be drawn again at once.
    drawn_at: Option<Duration>,
}

impl Inspection {
    /// Opens and closes the inspector.
    pub const KEY: Key = Key::F12;

    pub fn new() -> Self {
        Self {
            controls: Controls::default(),
            inspector: Inspector::new(MemoryView::Picture),
            drawn_at: None,
        }
    }

    /// As [`Controls::lets_machine_run`].
    pub fn lets_machine_run(&mut self) -> bool {
        let may_run = self.controls.lets_machine_run();
        if may_run && self.controls.is_paused() {
            self.drawn_at = None;
        }
        may_run
    }

    /// As [`Controls::handle_key`].
    pub fn handle_key(&mut self, key: Key, pc: &mut Machine) -> bool {
        let is_handled = self.controls.handle_key(key, &mut self.inspector, pc);
        if is_handled {
            self.drawn_at = None;
        }
        is_handled
    }

    pub fn is_stale(&self) -> bool {
        let is_running = !self.controls.is_paused();
        self.drawn_at
            .is_none_or(|at| is_running && now() >= at + DRAW_PERIOD)
    }

    /// A picture of [`Inspector::SIZE`].
    pub fn draw(&mut self, pc: &Machine) -> &[u32] {
        self.drawn_at = Some(now());
        let footer = format!("{}   F12 close", self.controls.status_line());
        self.inspector.draw(pc, &footer)
    }
}
