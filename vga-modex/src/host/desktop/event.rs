//! What a window system reports, in terms that are the same on all of them.

pub(super) use crate::host::live::KeyEvent;
use crate::pc::{Key, MouseButton};

/// The window system's number for a key. Several may stand for one of the PC's, as when Caps Lock is
/// made into Ctrl.
pub(super) type KeyCode = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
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
}
