//! From the X server's key events to keys by their place and text by the layout.

use std::collections::BTreeSet;

use x11rb::protocol::xkb::{
    BoolCtrl, ConnectionExt, EventType, Group, MapPart, PerClientFlag, SelectEventsAux,
};
use x11rb::protocol::xproto::{KeyButMask, Keycode, ModMask};
use x11rb::rust_connection::RustConnection;

use super::compose::Composer;
use super::keymap::{Keymap, core_keyboard};
use super::{Outcome, places};
use crate::host::desktop::event::Event;
use crate::pc::Key;

/// An event's state has the modifiers in its low byte, and the group in two bits from here.
const GROUP_SHIFT: u16 = 13;
const GROUP_BITS: u16 = 0b11;
const NUM_LOCK: ModMask = ModMask::M2;

pub(super) struct Keyboard {
    keymap: Keymap,
    group: u8,
    composer: Composer,
    held: BTreeSet<Keycode>,
    /// As the window opened.
    pub was_num_locked: bool,
}

impl Keyboard {
    pub fn open(server: &RustConnection) -> Outcome<Self> {
        let no_xkb = |_| "the X server lacks the XKEYBOARD extension";
        server.xkb_use_extension(1, 0).map_err(no_xkb)?.reply()?;
        let device = core_keyboard();
        let events =
            EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY | EventType::STATE_NOTIFY;
        let parts = MapPart::KEY_TYPES | MapPart::KEY_SYMS;
        server.xkb_select_events(
            device,
            EventType::default(),
            events,
            parts,
            parts,
            &SelectEventsAux::new(),
        )?;
        // Without this, each repeat of a held key comes with a release.
        let (flag, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, BoolCtrl::default());
        server
            .xkb_per_client_flags(device, flag, flag, none, none, none)?
            .reply()?;
        let state = server.xkb_get_state(device)?.reply()?;
        Ok(Self {
            was_num_locked: state.locked_mods.contains(NUM_LOCK),
            keymap: Keymap::fetch(server)?,
            group: state.group.into(),
            composer: Composer::default(),
            held: BTreeSet::new(),
        })
    }

    pub fn reload(&mut self, server: &RustConnection) -> Outcome {
        self.keymap = Keymap::fetch(server)?;
        self.set_group(server.xkb_get_state(core_keyboard())?.reply()?.group);
        Ok(())
    }

    /// Says whether that is a change.
    pub fn set_group(&mut self, group: Group) -> bool {
        std::mem::replace(&mut self.group, group.into()) != self.group
    }

    pub fn labels(&self) -> Vec<(Key, char)> {
        let labelled = |code| {
            Some((
                places::character_key(self.keymap.name(code))?,
                self.label(code)?,
            ))
        };
        self.keymap.codes().filter_map(labelled).collect()
    }

    /// A key is known by its digit even where that needs Shift, as in France, and a dead key by
    /// its accent.
    fn label(&self, code: Keycode) -> Option<char> {
        let [plain, shifted] = [ModMask::default(), ModMask::SHIFT]
            .map(|modifiers| self.keymap.symbol(code, self.group, modifiers));
        let digit = shifted.key_char().filter(char::is_ascii_digit);
        digit.or(plain.key_char()).or_else(|| {
            let mut composer = Composer::default();
            composer.feed(plain)?;
            composer.feed(plain)?.chars().next()
        })
    }

    /// The machine repeats keys by itself, so the server's repeats give nothing.
    pub fn press(&mut self, code: Keycode, state: KeyButMask) -> Vec<Event> {
        if !self.held.insert(code) {
            return Vec::new();
        }
        let name = self.keymap.name(code);
        let plain = self.keymap.symbol(code, 0, ModMask::default());
        let key = places::character_key(name).or_else(|| places::other_key(name, plain));
        let text = self.text(code, state.into());
        let is_num_locked = u16::from(state) & u16::from(NUM_LOCK) != 0;
        Event::presses(code.into(), key, text.as_deref(), is_num_locked)
    }

    /// `None` for a key that is a command rather than text, such as Enter or any with Ctrl or Alt.
    fn text(&mut self, code: Keycode, state: u16) -> Option<String> {
        let modifiers = ModMask::from(state as u8);
        if modifiers.intersects(ModMask::CONTROL | ModMask::M1) {
            return None;
        }
        let symbol = self
            .keymap
            .symbol(code, (state >> GROUP_SHIFT & GROUP_BITS) as u8, modifiers);
        let character = symbol
            .key_char()
            .filter(|character| !character.is_control());
        self.composer
            .feed(symbol)
            .map(String::from)
            .or(character.map(String::from))
    }

    pub fn release(&mut self, code: Keycode) -> Event {
        self.held.remove(&code);
        Event::Release(code.into())
    }

    pub fn forget_keys(&mut self) {
        self.held.clear();
        self.composer = Composer::default();
    }
}
