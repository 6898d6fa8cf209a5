//! The mouse's buttons, straight from the X server.
//!
//! minifb keeps only their latest state, and so loses a click that falls between two frames, as a
//! tap on a touchpad may.

use std::error::Error;
use std::time::Instant;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use super::keys::SHORTEST_PRESS;
use crate::pc::MouseButton;

/// In the order of X's numbers, from 1. The wheel comes after them.
const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
const ANY_SIZE: u16 = i16::MAX as u16;

#[derive(Clone, Copy, Default)]
struct Button {
    is_held: bool,
    pressed_at: Option<Instant>,
}

pub(super) struct XButtons {
    server: RustConnection,
    buttons: [Button; BUTTONS.len()],
}

impl XButtons {
    /// Only one client may listen for a window's clicks, so this covers minifb's window with an
    /// invisible one of its own. Keys pass through it.
    pub fn open(window: u32) -> Result<Self, Box<dyn Error>> {
        let (server, _) = RustConnection::connect(None)?;
        let cover = server.generate_id()?;
        let clicks = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let (depth, left, top, border) = (0, 0, 0, 0);
        server.create_window(
            depth,
            cover,
            window,
            left,
            top,
            ANY_SIZE,
            ANY_SIZE,
            border,
            WindowClass::INPUT_ONLY,
            x11rb::COPY_FROM_PARENT,
            &CreateWindowAux::new().event_mask(clicks),
        )?;
        server.map_window(cover)?.check()?;
        Ok(Self {
            server,
            buttons: Default::default(),
        })
    }

    /// The buttons that are down. However brief a click, it lasts as long as a key's tap.
    pub fn down(&mut self) -> Vec<MouseButton> {
        let now = Instant::now();
        while let Ok(Some(event)) = self.server.poll_for_event() {
            let (Event::ButtonPress(click) | Event::ButtonRelease(click)) = event else {
                continue;
            };
            if let Some(button) = self
                .buttons
                .get_mut(usize::from(click.detail).wrapping_sub(1))
            {
                button.is_held = matches!(event, Event::ButtonPress(_));
                if button.is_held {
                    button.pressed_at = Some(now);
                }
            }
        }
        let is_down = |button: Button| {
            button.is_held
                || button
                    .pressed_at
                    .is_some_and(|at| now - at < SHORTEST_PRESS)
        };
        std::iter::zip(BUTTONS, self.buttons)
            .filter_map(|(name, button)| is_down(button).then_some(name))
            .collect()
    }
}
