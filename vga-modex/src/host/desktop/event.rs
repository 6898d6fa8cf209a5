//! What a window system reports, in terms that are the same on all of them.

pub(super) use crate::host::live::KeyEvent;
use crate::pc::{Key, MouseButton};

/// The window system's number for a key. Several may stand for one of the PC's, as when Caps Lock is
/// made into Ctrl.
pub(super) type KeyCode = u32;

/// How far one notch of a mouse's wheel scrolls.
#[cfg(not(target_os = "macos"))]
pub(super) const LINES_PER_NOTCH: i32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_os = "macos", allow(dead_code))]
pub(super) enum Event {
    /// A press that is not a repeat, or a character of no key.
    Press(KeyCode, KeyEvent),
    Release(KeyCode),
    /// Releases go elsewhere for now, so held keys would stick.
    KeysLost,
    Focused(bool),
    Minimised(bool),
    /// Whether it fills the screen, at our request or at the user's.
    Fullscreen(bool),
    /// The picture must be sent again.
    Exposed,
    /// The layout has changed: the character that each key now bears.
    KeyLabels(Vec<(Key, char)>),
    Pointer(usize, usize),
    /// How far a captured pointer has moved.
    Motion(i32, i32),
    Button(MouseButton, bool),
    /// How many lines the wheel has turned, positive towards the user.
    Wheel(i32),
}

#[cfg(not(target_os = "macos"))]
impl Event {
    /// All that one press does. Its `text` is `None` for a command, and empty for a dead key.
    pub fn presses(
        code: KeyCode,
        key: Option<Key>,
        text: Option<&str>,
        is_num_locked: bool,
    ) -> Vec<Self> {
        let mut characters = text.unwrap_or_default().chars();
        let press = key.map(|key| match text {
            Some(_) => KeyEvent::DownTyping(key, characters.next()),
            None => KeyEvent::Down(key),
        });
        // It may have been changed in another window.
        let num_lock =
            (key.filter(|key| key.obeys_num_lock())).map(|_| KeyEvent::NumLock(is_num_locked));
        let presses =
            (num_lock.into_iter().chain(press)).chain(characters.map(KeyEvent::Character));
        presses.map(|press| Self::Press(code, press)).collect()
    }
}
