//! The keyboard: a table of held keys for games, and the BIOS buffer for typing.

use std::borrow::BorrowMut;
use std::rc::Rc;
use std::time::Duration;

use super::Fastgraph;
use super::hook::Hook;
use crate::pc::{Key, Keystroke, port, vector};
use crate::{Closed, Machine};

/// How long a program may go on asking about other keys before a tap that it has not asked about
/// is forgotten. Without this, a key that only one screen uses would fire when that screen opens.
const TAP_PATIENCE: Duration = Duration::from_millis(250);
/// The BIOS's record of the shift and lock keys.
const SHIFT_FLAGS: u32 = 0x417;

/// A key that toggles. The value is its bit in the BIOS's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Scroll Lock.
    Scroll = 0x10,
    /// Num Lock.
    Num = 0x20,
    /// Caps Lock.
    Caps = 0x40,
}

/// A press that the program has not been told of.
struct Tap {
    code: u8,
    /// When the program first looked at the table after it.
    first_look: Option<Duration>,
}

#[derive(Default)]
pub(super) struct KeyTable {
    hook: Option<Hook>,
    /// A bit for each make code.
    held: u128,
    taps: Vec<Tap>,
    /// Whether a key has gone down since the program last asked about all keys at once.
    has_new_press: bool,
}

impl KeyTable {
    fn receive(&mut self, code: u8) {
        let bit = 1 << (code & !Key::RELEASED);
        if code & Key::RELEASED != 0 {
            self.held &= !bit;
        } else if self.held & bit == 0 {
            self.held |= bit;
            self.has_new_press = true;
            self.taps.retain(|tap| tap.code != code);
            self.taps.push(Tap {
                code,
                first_look: None,
            });
        }
    }

    /// Whether the key is held or has been tapped. Its tap is used up.
    fn look(&mut self, code: u8, now: Duration) -> bool {
        self.taps.retain_mut(|tap| {
            now.saturating_sub(*tap.first_look.get_or_insert(now)) <= TAP_PATIENCE
        });
        let was_tapped = self.taps.extract_if(.., |tap| tap.code == code).count() > 0;
        self.has_new_press &= !self.taps.is_empty();
        was_tapped || self.held >> code & 1 != 0
    }

    /// Taps stay, for a program that goes on to ask which key it was.
    fn look_at_all(&mut self) -> bool {
        std::mem::take(&mut self.has_new_press) || self.held != 0
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Installs or removes the keyboard handler behind [`is_key_down`](Self::is_key_down)
    /// (`fg_kbinit`). While it is installed, nothing new reaches the BIOS buffer.
    #[doc(alias = "fg_kbinit")]
    pub fn set_key_handler(&mut self, installed: bool) {
        let (pc, state) = (self.pc.borrow_mut(), Rc::clone(&self.state));
        if installed == state.keys.borrow().hook.is_some() {
            return;
        }
        if let Some(hook) = state.keys.take().hook {
            return hook.remove(pc);
        }
        let hook = Hook::install(pc, vector::KEYBOARD, move |pc, _| {
            if let Ok(code) = pc.inb(port::KEYBOARD_DATA) {
                state.keys.borrow_mut().receive(code);
            }
            pc.end_of_interrupt();
        });
        self.state.keys.borrow_mut().hook = Some(hook);
    }

    /// Whether a key is held (`fg_kbtest`). It needs [`set_key_handler`](Self::set_key_handler).
    ///
    /// A key that was pressed and released since the last look counts as held once, so a slow frame
    /// does not lose a quick tap.
    #[doc(alias = "fg_kbtest")]
    pub fn is_key_down(&mut self, key: Key) -> Result<bool, Closed> {
        self.machine_mut().poll()?;
        let now = self.machine().now();
        Ok(self.state.keys.borrow_mut().look(key.scan_code(), now))
    }

    /// [`is_key_down`](Self::is_key_down) for all keys at once (`fg_kbtest(0)`).
    pub fn any_key_down(&mut self) -> Result<bool, Closed> {
        self.machine_mut().poll()?;
        Ok(self.state.keys.borrow_mut().look_at_all())
    }

    /// Waits for the next keystroke in the BIOS buffer (`fg_getkey`). A key with a character has
    /// only `ascii` set, and any other only `scan_code`.
    #[doc(alias = "fg_getkey")]
    pub fn get_key(&mut self) -> Result<Keystroke, Closed> {
        self.machine_mut().wait_key().map(character_or_code)
    }

    /// [`get_key`](Self::get_key) without the wait (`fg_intkey`).
    #[doc(alias = "fg_intkey")]
    pub fn poll_key(&mut self) -> Result<Option<Keystroke>, Closed> {
        Ok(self.machine_mut().poll_key()?.map(character_or_code))
    }

    /// Empties the BIOS buffer, then waits for a keystroke and drops it (`fg_waitkey`).
    #[doc(alias = "fg_waitkey")]
    pub fn wait_key(&mut self) -> Result<(), Closed> {
        self.machine_mut().clear_keys();
        self.get_key().map(drop)
    }

    /// Turns a lock on or off (`fg_setnum`, `fg_setcaps`).
    #[doc(alias = "fg_setnum", alias = "fg_setcaps")]
    pub fn set_lock(&mut self, lock: Lock, on: bool) {
        let pc = self.machine_mut();
        let others = pc.peek(SHIFT_FLAGS) & !(lock as u8);
        pc.poke(SHIFT_FLAGS, if on { others | lock as u8 } else { others });
    }

    /// Whether a lock is on (`fg_numlock`, `fg_capslock`, `fg_scrlock`).
    #[doc(alias = "fg_numlock", alias = "fg_capslock", alias = "fg_scrlock")]
    pub fn is_locked(&mut self, lock: Lock) -> Result<bool, Closed> {
        let pc = self.machine_mut();
        pc.poll()?;
        Ok(pc.peek(SHIFT_FLAGS) & lock as u8 != 0)
    }
}

fn character_or_code(keystroke: Keystroke) -> Keystroke {
    match keystroke.ascii {
        0 => keystroke,
        ascii => Keystroke {
            ascii,
            scan_code: 0,
        },
    }
}
