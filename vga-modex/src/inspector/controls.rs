//! The inspector's keys: pausing, stepping, slow motion and the choice of plane.

use std::time::Duration;

use super::Inspector;
use crate::Machine;
use crate::pc::Key;

const SLOWDOWNS: [u32; 3] = [1, 4, 16];
const LINES_PER_STEP: u64 = 25;
const KEYS: &str = "F6 pause   F7 planes   F8 slow motion   F9 step 25 lines   F10 step a frame";

/// How the user wants an inspected machine to run. The [`Host`](crate::pc::Host) carries it out.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    slowdown_index: usize,
    is_paused: bool,
    is_step_due: bool,
}

impl Controls {
    /// Acts on a key if it is one of F6 to F10, and says whether it was.
    pub fn handle_key(&mut self, key: Key, inspector: &mut Inspector, pc: &mut Machine) -> bool {
        match key {
            Key::F6 => self.is_paused = !self.is_paused,
            Key::F7 => inspector.view = inspector.view.next(),
            Key::F8 => self.slowdown_index = (self.slowdown_index + 1) % SLOWDOWNS.len(),
            Key::F9 | Key::F10 => (self.is_paused, self.is_step_due) = (true, true),
            _ => return false,
        }
        if key == Key::F9 {
            let step_ns = LINES_PER_STEP * pc.vga().timing().line_ns;
            pc.refresh_within(Duration::from_nanos(step_ns));
        }
        true
    }

    /// Whether the host may return from this refresh. While paused, each step allows it once.
    pub fn lets_machine_run(&mut self) -> bool {
        std::mem::take(&mut self.is_step_due) || !self.is_paused
    }

    /// Whether the machine runs only by steps.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// How many times slower than real time the machine is to run.
    pub fn slowdown(&self) -> u32 {
        SLOWDOWNS[self.slowdown_index]
    }

    /// Whether it is neither paused nor slowed.
    pub fn is_real_time(&self) -> bool {
        !self.is_paused && self.slowdown() == 1
    }

    /// The state and the keys, as a footer for [`Inspector::draw`].
    pub fn status_line(&self) -> String {
        let state = match self.slowdown() {
            _ if self.is_paused => "PAUSED".into(),
            1 => "running".into(),
            slowdown => format!("1/{slowdown} speed"),
        };
        format!("{state:<14}{KEYS}")
    }
}
