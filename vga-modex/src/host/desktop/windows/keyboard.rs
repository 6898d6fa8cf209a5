//! From Windows' key messages to keys by their place and text by the layout.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{LPARAM, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyState, MAPVK_VK_TO_VSC_EX, MAPVK_VSC_TO_VK, MapVirtualKeyW, ToUnicode, VIRTUAL_KEY,
    VK_CONTROL, VK_F4, VK_LSHIFT, VK_MENU, VK_NUMLOCK, VK_PACKET, VK_PAUSE, VK_RSHIFT, VK_SHIFT,
    VK_SNAPSHOT,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetMessageTime, KF_ALTDOWN, KF_EXTENDED, MSG, PEEK_MESSAGE_REMOVE_TYPE, PM_NOREMOVE, PM_REMOVE,
    PeekMessageW, WM_CHAR, WM_DEADCHAR, WM_KEYFIRST, WM_KEYLAST,
};

use crate::host::desktop::event::{Event, KeyCode, KeyEvent};
use crate::pc::{Key, KeyDecoder};

/// What a keyboard sends before the code of an extended key.
const PREFIX: u8 = 0xE0;
/// In a key's state: it is down, and its lamp is on.
const DOWN: u8 = 0x80;
const TOGGLED: u8 = 0x01;
/// Has `ToUnicode` leave a waiting dead key as it is.
const ONLY_ASKING: u32 = 1 << 2;

/// What a key message says.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    virtual_key: VIRTUAL_KEY,
    /// The scan code in the low byte, and the `KF_` flags.
    details: u32,
}

impl Stroke {
    pub fn new(virtual_key: WPARAM, details: LPARAM) -> Self {
        Self {
            virtual_key: virtual_key as VIRTUAL_KEY,
            details: details as u32 >> 16,
        }
    }

    pub fn is_alt_f4(self) -> bool {
        self.virtual_key == VK_F4 && self.details & KF_ALTDOWN != 0
    }

    fn is_extended(self) -> bool {
        self.details & KF_EXTENDED != 0
    }

    fn key(self) -> Option<Key> {
        let (code, is_extended) = match (self.virtual_key, self.details as u8) {
            (VK_PACKET, _) => return None,
            (VK_PAUSE, _) => return Some(Key::Pause),
            (VK_SNAPSHOT, _) => return Some(Key::PrintScreen),
            // Programs that press keys, as gamepad mappers do, may leave out the code.
            (virtual_key, 0) => {
                // SAFETY: a plain call.
                let code = unsafe { MapVirtualKeyW(virtual_key.into(), MAPVK_VK_TO_VSC_EX) };
                (code as u8, self.is_extended() || code >> 8 != 0)
            }
            (_, code) => (code, self.is_extended()),
        };
        let mut decoder = KeyDecoder::default();
        if is_extended {
            decoder.feed(PREFIX);
        }
        let (key, is_make) = decoder.feed(code)?;
        // The media keys are the codes of letters after the prefix.
        let is_media_key = is_extended && key == key.usual() && key.ascii(false).is_ascii_graphic();
        (is_make && !is_media_key).then_some(key)
    }

    /// Windows reports AltGr as the left Ctrl, and at the same moment the right Alt.
    fn is_half_of_alt_gr(self) -> bool {
        let is_other_half = |next: MSG| {
            let stroke = Self::new(next.wParam, next.lParam);
            // SAFETY: a plain call.
            let now = unsafe { GetMessageTime() };
            stroke.virtual_key == VK_MENU && stroke.is_extended() && next.time.cast_signed() == now
        };
        self.virtual_key == VK_CONTROL
            && !self.is_extended()
            && peek(WM_KEYFIRST, WM_KEYLAST, PM_NOREMOVE).is_some_and(is_other_half)
    }
}

/// The next of this thread's messages from `first` to `last`.
fn peek(first: u32, last: u32, removal: PEEK_MESSAGE_REMOVE_TYPE) -> Option<MSG> {
    let mut message = MSG::default();
    // SAFETY: it writes only `message`.
    let is_found = unsafe { PeekMessageW(&mut message, null_mut(), first, last, removal) } != 0;
    is_found.then_some(message)
}

/// What the press that is being handled types: `None` for a command, and nothing for a dead key.
fn take_text() -> Option<String> {
    let messages = std::iter::from_fn(|| peek(WM_CHAR, WM_DEADCHAR, PM_REMOVE));
    let (typed, dead): (Vec<_>, Vec<_>) = messages.partition(|it| it.message == WM_CHAR);
    let text = printable(typed.iter().map(|it| it.wParam as u16));
    (!text.is_empty() || !dead.is_empty()).then_some(text)
}

fn printable(units: impl IntoIterator<Item = u16>) -> String {
    let characters = char::decode_utf16(units).flatten();
    characters.filter(|it| !it.is_control()).collect()
}

fn has_state(key: VIRTUAL_KEY, bit: u8) -> bool {
    // SAFETY: a plain call.
    let [low, high] = unsafe { GetKeyState(key.into()) }.to_le_bytes();
    (high & DOWN | low & TOGGLED) & bit != 0
}

pub(super) fn is_num_locked() -> bool {
    has_state(VK_NUMLOCK, TOGGLED)
}

/// A key is known by its digit even where that needs Shift, as in France, and a dead key by its accent.
pub(super) fn labels() -> Vec<(Key, char)> {
    let has_label = |key: &Key| {
        *key == key.usual()
            && key.ascii(false).is_ascii_graphic()
            && !key.name().starts_with("keypad")
    };
    let label = |key| {
        let digit = character_of(key, true).filter(char::is_ascii_digit);
        Some((key, digit.or(character_of(key, false))?))
    };
    let keys = Key::ALL.iter().copied();
    keys.filter(has_label).filter_map(label).collect()
}

fn character_of(key: Key, is_shifted: bool) -> Option<char> {
    let (code, mut states, mut units) = (key.scan_code().into(), [0; 256], [0; 4]);
    states[usize::from(VK_SHIFT)] = if is_shifted { DOWN } else { 0 };
    // SAFETY: it reads the state of 256 keys, and writes no more of `units` than it is told there are.
    let count = unsafe {
        let (virtual_key, room) = (MapVirtualKeyW(code, MAPVK_VSC_TO_VK), units.len() as i32);
        let (states, units) = (states.as_ptr(), units.as_mut_ptr());
        ToUnicode(virtual_key, code, states, units, room, ONLY_ASKING)
    };
    // A dead key's count is -1.
    let units = units.into_iter().take(count.unsigned_abs() as usize);
    printable(units).chars().last()
}

/// Characters that come with no press, such as those typed by their number.
pub(super) fn typed(unit: u16) -> Vec<Event> {
    let event = |character| Event::Press(KeyCode::MAX, KeyEvent::Character(character));
    printable([unit]).chars().map(event).collect()
}

#[derive(Default)]
pub(super) struct Keyboard {
    held: RefCell<BTreeSet<Key>>,
}

impl Keyboard {
    /// The machine repeats keys by itself, so the system's repeats give nothing.
    pub fn press(&self, stroke: Stroke) -> Vec<Event> {
        let (key, text) = (stroke.key(), take_text());
        if stroke.is_half_of_alt_gr() || key.is_some_and(|it| !self.held.borrow_mut().insert(it)) {
            return Vec::new();
        }
        let is_command = has_state(VK_CONTROL, DOWN) && !has_state(VK_MENU, DOWN);
        let text = text.filter(|_| !is_command);
        let code = key.map_or(KeyCode::MAX, |key| key as KeyCode);
        Event::presses(code, key, text.as_deref(), is_num_locked())
    }

    pub fn release(&self, stroke: Stroke) -> Vec<Event> {
        // Print Screen's press is not reported, nor a Shift's release while the other is held.
        let mut events = match stroke.virtual_key {
            VK_SNAPSHOT => self.press(stroke),
            _ => Vec::new(),
        };
        let shifts = [(VK_LSHIFT, Key::LeftShift), (VK_RSHIFT, Key::RightShift)];
        let unreported = (shifts.into_iter())
            .filter(|&(shift, _)| stroke.virtual_key == VK_SHIFT && !has_state(shift, DOWN));
        let key = stroke.key().filter(|_| !stroke.is_half_of_alt_gr());
        for key in key.into_iter().chain(unreported.map(|(_, key)| key)) {
            if self.held.borrow_mut().remove(&key) {
                events.push(Event::Release(key as KeyCode));
            }
        }
        events
    }

    pub fn forget_keys(&self) {
        self.held.borrow_mut().clear();
    }
}
