//! What the page reports. `tools/site/runtime/events.js` has the same numbers.

use crate::host::live::KeyEvent;
use crate::host::page;
use crate::inspector::Pointer;
use crate::pc::{Joystick, JoystickButtons, Key, MouseButton};

/// Positions and sizes are in the screen's own pixels.
pub(super) enum Event {
    Key(KeyEvent),
    KeyLabel(Key, char),
    Focused(bool),
    Resized(usize, usize),
    Fullscreen(bool),
    Pointer(usize, usize),
    /// How far a captured pointer has moved.
    Motion(i32, i32),
    Button(MouseButton, bool),
    PointerFreed,
    Joystick(usize, Joystick),
    /// The inspector's room, and the display's pixels to a point.
    InspectorResized((usize, usize), f32),
    InspectorPointer(Pointer),
}

/// The events since the last call.
pub(super) fn take_all() -> impl Iterator<Item = Event> {
    std::iter::from_fn(page::next_event).filter_map(decode)
}

fn decode([kind, first, second, third]: [i32; 4]) -> Option<Event> {
    let key = || Key::ALL.iter().copied().find(|&key| key as i32 == first);
    let character = |number: i32| char::from_u32(number as u32).filter(|&it| it != '\0');
    let (x, y) = (first.max(0) as usize, second.max(0) as usize);
    let joystick = Joystick {
        connected: third >= 0,
        x: first as i16,
        y: second as i16,
        buttons: JoystickButtons::from_bits_retain(third.max(0) as u8),
    };
    Some(match kind {
        0 => Event::Key(KeyEvent::Down(key()?)),
        1 => Event::Key(KeyEvent::DownTyping(key()?, character(second))),
        2 => Event::Key(KeyEvent::Up(key()?)),
        3 => Event::Key(KeyEvent::Character(character(first)?)),
        4 => Event::Key(KeyEvent::NumLock(first != 0)),
        5 => Event::KeyLabel(key()?, character(second)?),
        6 => Event::Focused(first != 0),
        7 => Event::Resized(x, y),
        8 => Event::Fullscreen(first != 0),
        9 => Event::Pointer(x, y),
        10 => Event::Motion(first, second),
        11 => Event::Button(*MouseButton::ALL.get(x)?, second != 0),
        12 => Event::PointerFreed,
        13 => Event::Joystick(0, joystick),
        14 => Event::Joystick(1, joystick),
        15 => Event::InspectorResized((x, y), third as f32 / 100.0),
        16 => Event::InspectorPointer(Pointer::Move(first, second)),
        17 if first != 0 => Event::InspectorPointer(Pointer::Down),
        17 => Event::InspectorPointer(Pointer::Up),
        18 => Event::InspectorPointer(Pointer::Wheel(first)),
        _ => return None,
    })
}
