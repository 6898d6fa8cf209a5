//! Passing the window's mouse to the machine, with no click lost between two frames, and deciding
//! when to capture it.

use std::time::Duration;

use super::key_queue::SHORTEST_PRESS;
use super::now;
use crate::Machine;
use crate::host::Scaler;
use crate::pc::MouseButton;

/// Programs hide their cursor for a moment whenever they draw.
const CURSOR_BLINK: Duration = Duration::from_millis(500);
/// On a full screen the pointer has nowhere to get out of the way, so it hides after this long at rest.
const IDLE: Duration = Duration::from_secs(2);
/// The pointer is moved for a program only while it is at rest, so that none can trap it.
const REST: Duration = Duration::from_millis(150);

/// What is done with the desktop's pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grip {
    #[default]
    Free,
    /// The program draws a cursor in its place, or it would be in the way.
    Hidden,
    /// Free, but a click would capture it.
    Wanted,
    Captured,
}

impl Grip {
    /// What the title says after the program's name.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Free | Self::Hidden => "",
            Self::Wanted => " - click to capture the mouse",
            Self::Captured => " - Ctrl+F10 frees the mouse",
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Button {
    is_held: bool,
    pressed_at: Option<Duration>,
}

#[derive(Default)]
pub struct Mouse {
    /// Where the pointer last was in the window, unless it has been captured since.
    position: Option<(usize, usize)>,
    moved_at: Option<Duration>,
    /// What a captured pointer has travelled since the last delivery.
    motion: (i32, i32),
    buttons: [Button; MouseButton::ALL.len()],
    cursor_seen_at: Option<Duration>,
    /// From a click while the program wants the mouse, until the user takes it back.
    is_given: bool,
    pub grip: Grip,
}

fn is_within(moment: Option<Duration>, time: Duration) -> bool {
    moment.is_some_and(|at| now() < at + time)
}

impl Mouse {
    pub fn point_at(&mut self, x: usize, y: usize) {
        if self.position.replace((x, y)) != Some((x, y)) {
            self.moved_at = Some(now());
        }
    }

    pub fn move_by(&mut self, across: i32, down: i32) {
        self.position = None;
        self.motion = (self.motion.0 + across, self.motion.1 + down);
    }

    pub fn set_button(&mut self, button: MouseButton, is_down: bool) {
        let button = &mut self.buttons[button as usize];
        if is_down && !button.is_held {
            button.pressed_at = Some(now());
            self.is_given |= self.grip == Grip::Wanted;
        }
        button.is_held = is_down;
    }

    pub fn take_back(&mut self) {
        self.is_given = false;
    }

    pub fn choose_grip(&mut self, pc: &Machine, may_capture: bool) -> Grip {
        if pc.mouse().is_cursor_shown() {
            self.cursor_seen_at = Some(now());
        }
        match may_capture && pc.mouse().wants_capture() {
            true if self.is_given => Grip::Captured,
            true => Grip::Wanted,
            false if is_within(self.cursor_seen_at, CURSOR_BLINK) => Grip::Hidden,
            false if pc.monitor().fullscreen && !is_within(self.moved_at, IDLE) => Grip::Hidden,
            false => Grip::Free,
        }
    }

    /// Where the pointer must go to be back on a mouse that the program has moved.
    pub fn recall(&mut self, scaler: &Scaler, pc: &mut Machine) -> Option<(usize, usize)> {
        if pc.mouse().wants_capture() || is_within(self.moved_at, REST) {
            return None;
        }
        let position = self.position.as_mut()?;
        let (x, y) = pc.mouse_mut().recall_pointer()?;
        *position = scaler.output_position(x.max(0) as usize, y.max(0) as usize);
        Some(*position)
    }

    /// However brief a click, it lasts as long as a key's tap.
    pub fn deliver(&mut self, scaler: &Scaler, pc: &mut Machine) {
        let mouse = pc.mouse_mut();
        let (across, down) = scaler.frame_distance(std::mem::take(&mut self.motion));
        mouse.move_by(across, down);
        if let Some((x, y)) = self.position {
            let (x, y) = scaler.frame_position(x, y);
            mouse.point_at(x as i32, y as i32);
        }
        for (name, button) in MouseButton::ALL.into_iter().zip(self.buttons) {
            let is_recent = is_within(button.pressed_at, SHORTEST_PRESS);
            mouse.set_button(name, button.is_held || is_recent);
        }
    }
}
