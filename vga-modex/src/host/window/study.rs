//! The inspector's window, and its keys for pausing, stepping and slow motion.

use std::time::{Duration, Instant};

use super::pane::{Event, Pane};
use crate::Machine;
use crate::host::{HostError, Inspector, MemoryView};
use crate::pc::Key;

const SLOWDOWNS: [u32; 3] = [1, 4, 16];
const LINES_PER_STEP: u64 = 25;
/// Drawing the inspector costs far more than a frame, so at full speed it shows every other one.
const DRAW_PERIOD: Duration = Duration::from_millis(25);
const KEYS: &str =
    "F7 planes   F8 slow motion   F9 step 25 lines   F10 step a frame   F11 pause   F12 close";

pub(super) struct Study {
    pane: Pane,
    inspector: Inspector,
    drawn_at: Option<Instant>,
    speed: usize,
    is_paused: bool,
    is_stepping: bool,
}

impl Study {
    pub fn open() -> Result<Self, HostError> {
        Ok(Self {
            pane: Pane::open("VGA inspector", Inspector::SIZE)?,
            inspector: Inspector::new(MemoryView::Picture),
            drawn_at: None,
            speed: 0,
            is_paused: false,
            is_stepping: false,
        })
    }

    pub fn is_closed(&self) -> bool {
        !self.pane.is_open()
    }

    pub fn slowdown(&self) -> u32 {
        SLOWDOWNS[self.speed]
    }

    #[cfg(feature = "audio")]
    pub fn is_real_time(&self) -> bool {
        !self.is_paused && self.slowdown() == 1
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.pane.take_events()
    }

    /// Whether the machine must go on waiting. A step lets it out once.
    pub fn holds_machine(&mut self) -> bool {
        let is_held = !std::mem::take(&mut self.is_stepping) && self.is_paused;
        if self.is_paused && !is_held {
            self.drawn_at = None;
        }
        is_held
    }

    /// Acts on a key if it is one of the inspector's, and says whether it was.
    pub fn obey(&mut self, key: Key, pc: &mut Machine) -> bool {
        match key {
            Key::F7 => self.inspector.view = self.inspector.view.next(),
            Key::F8 => self.speed = (self.speed + 1) % SLOWDOWNS.len(),
            Key::F9 | Key::F10 => (self.is_paused, self.is_stepping) = (true, true),
            Key::F11 => self.is_paused = !self.is_paused,
            _ => return false,
        }
        if key == Key::F9 {
            pc.refresh_within(Duration::from_nanos(
                LINES_PER_STEP * pc.vga().timing().line_ns,
            ));
        }
        self.drawn_at = None;
        true
    }

    pub fn present(&mut self, pc: &Machine) -> Result<(), HostError> {
        let is_stale = self
            .drawn_at
            .is_none_or(|at| !self.is_paused && at.elapsed() >= DRAW_PERIOD);
        if !is_stale && !self.pane.needs_repaint() {
            self.pane.collect_input();
            return Ok(());
        }
        self.drawn_at = Some(Instant::now());
        let state = match self.slowdown() {
            _ if self.is_paused => "PAUSED".into(),
            1 => "running".into(),
            slowdown => format!("1/{slowdown} speed"),
        };
        self.pane.show(
            self.inspector.draw(pc, &format!("{state:<14}{KEYS}")),
            Inspector::SIZE,
        )
    }
}
