//! Keys and gamepads, read by interrupt handlers while the game draws and waits.

mod bindings;
mod button;
mod layout;

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use vga_modex::pc::{Handler, Key, KeyDecoder, port, vector};
use vga_modex::{Closed, Machine};

pub use self::bindings::{
    Action, Bindings, COLUMN_KEYS, CONTROLS, Control, PAD_COLUMN, Shortcuts, UNBOUND,
};
pub use self::button::{Button, Pad};
pub use self::layout::KeyboardLayout;
use crate::world::Keys;

/// In a menu a held arrow repeats after 0.4 s, ten times a second.
const REPEAT_DELAY_TICKS: u32 = 58;
const REPEAT_PERIOD_TICKS: u32 = 14;

/// A little more than a code takes on the keyboard's cable.
const CODE_TIME: Duration = Duration::from_micros(1100);
/// Presses past this many unread ones are dropped, so that a burst does not play on for seconds.
const MAX_QUEUED: usize = 32;

#[derive(Default)]
struct InputState {
    decoder: KeyDecoder,
    /// Whether the last code was only a part of a key's.
    is_within_key: bool,
    /// Two keys may be one button, as the keypad's 8 and the up arrow are.
    held_keys: BTreeSet<Key>,
    held: Vec<Button>,
    /// For the rules: presses that no frame has seen yet.
    taps: Vec<Button>,
    /// For menus and commands: presses in order, repeats included.
    presses: VecDeque<Button>,
    /// The arrow that is held, and the ticks until it repeats.
    repeat: Option<(Button, u32)>,
    /// Held since a menu, and so not meant for Tommy.
    suppressed: Vec<Button>,
    last_was_pad: bool,
}

impl InputState {
    fn receive(&mut self, code: u8) {
        let event = self.decoder.feed(code);
        self.is_within_key = event.is_none();
        let key = match event {
            // Taking a screenshot must not count as "any key".
            None | Some((Key::PrintScreen | Key::Pause, _)) => return,
            Some((key, true)) => {
                self.held_keys.insert(key);
                key.usual()
            }
            Some((key, false)) => {
                self.held_keys.remove(&key);
                key.usual()
            }
        };
        let is_down = self.held_keys.iter().any(|held| held.usual() == key);
        self.set(Button::Key(key), is_down);
    }

    fn set(&mut self, button: Button, is_down: bool) {
        if !is_down {
            self.held.retain(|&held| held != button);
            self.suppressed.retain(|&suppressed| suppressed != button);
            self.repeat.take_if(|(arrow, _)| *arrow == button);
        } else if !self.held.contains(&button) {
            self.held.push(button);
            self.last_was_pad = button.is_pad();
            self.repeat = button.is_arrow().then_some((button, REPEAT_DELAY_TICKS));
            self.queue(button);
            if self.taps.len() < MAX_QUEUED {
                self.taps.push(button);
            }
        }
    }

    fn queue(&mut self, button: Button) {
        if self.presses.len() < MAX_QUEUED {
            self.presses.push_back(button);
        }
    }

    /// A gamepad has no interrupt, so it is polled at each tick of the timer.
    fn tick(&mut self, pc: &Machine) {
        let pads = [pc.joystick(0), pc.joystick(1)];
        for pad in Pad::ALL {
            self.set(Button::Pad(pad), pads.iter().any(|&it| pad.is_down(it)));
        }
        match &mut self.repeat {
            Some((arrow, wait @ 0)) => {
                *wait = REPEAT_PERIOD_TICKS;
                let arrow = *arrow;
                self.queue(arrow);
            }
            Some((_, wait)) => *wait -= 1,
            None => {}
        }
    }
}

/// The main loop's end of the interrupts that read the keyboard and the gamepads.
pub struct Controls {
    state: Rc<RefCell<InputState>>,
    /// What the last frame was told is down.
    reported: Vec<Button>,
}

impl Controls {
    /// Hooks the keyboard's and the timer's interrupts, for as long as the machine lasts.
    pub fn install(pc: &mut Machine) -> Self {
        let state = Rc::new(RefCell::new(InputState::default()));

        let (shared, previous) = (Rc::clone(&state), pc.vector(vector::USER_TIMER));
        let on_tick = Handler::new(move |pc| {
            shared.borrow_mut().tick(pc);
            previous.call(pc);
        });
        pc.set_vector(vector::USER_TIMER, on_tick);

        let (shared, bios) = (Rc::clone(&state), pc.vector(vector::KEYBOARD));
        let on_key = Handler::new(move |pc| {
            if let Ok(code) = pc.inb(port::KEYBOARD_DATA) {
                shared.borrow_mut().receive(code);
            }
            // The BIOS acknowledges the interrupt.
            bios.call(pc);
        });
        pc.set_vector(vector::KEYBOARD, on_key);

        Self {
            state,
            reported: Vec::new(),
        }
    }

    /// The keys for this frame.
    ///
    /// However short a press is, one frame sees it, and one frame sees the release before it.
    pub fn take_keys(&mut self, bindings: &Bindings, shortcuts: Shortcuts) -> Keys {
        let state = &mut *self.state.borrow_mut();
        let mut down = state.held.clone();
        down.retain(|button| !state.suppressed.contains(button) && !state.taps.contains(button));
        state.taps.retain(|button| {
            let must_wait = self.reported.contains(button) || down.contains(button);
            if !must_wait {
                down.push(*button);
            }
            must_wait
        });
        self.reported = down;
        self.reported
            .iter()
            .map(|&it| bindings.keys(it, shortcuts))
            .collect()
    }

    /// An arrow is several codes, a millisecond apart. Waiting for the rest of one that has begun
    /// lets this frame have it, not the next.
    pub fn finish_key(&self, pc: &mut Machine) -> Result<(), Closed> {
        while std::mem::take(&mut self.state.borrow_mut().is_within_key) {
            pc.delay(CODE_TIME)?;
        }
        Ok(())
    }

    /// The oldest press that has not been asked for.
    pub fn next_press(&mut self) -> Option<Button> {
        self.state.borrow_mut().presses.pop_front()
    }

    /// Forgets the presses so far. Buttons other than arrows do nothing until pressed again.
    pub fn forget_presses(&mut self) {
        let state = &mut *self.state.borrow_mut();
        state.presses.clear();
        state.taps.clear();
        state.repeat = None;
        state.suppressed.clone_from(&state.held);
        state.suppressed.retain(|button| !button.is_arrow());
    }

    /// Whether the latest press was on a gamepad.
    pub fn last_was_pad(&self) -> bool {
        self.state.borrow().last_was_pad
    }
}

#[cfg(test)]
mod tests {
    use vga_modex::pc::{Joystick, JoystickButtons};

    use super::*;
    use crate::timer::Timer;

    fn installed() -> (Machine, Controls) {
        let mut pc = Machine::headless();
        Timer::install(&mut pc);
        let controls = Controls::install(&mut pc);
        (pc, controls)
    }

    fn frame(pc: &mut Machine, controls: &mut Controls) -> Keys {
        pc.delay(Duration::from_millis(28)).unwrap();
        let bindings = Bindings::default();
        controls.take_keys(&bindings, bindings.shortcuts(&KeyboardLayout::default()))
    }

    #[test]
    fn an_arrow_pressed_just_before_a_frame_counts_in_it() {
        let (mut pc, mut controls) = installed();
        pc.key_down(Key::Right);
        pc.poll().unwrap();
        controls.finish_key(&mut pc).unwrap();
        let bindings = Bindings::default();
        let shortcuts = bindings.shortcuts(&KeyboardLayout::default());
        assert_eq!(controls.take_keys(&bindings, shortcuts), Keys::RIGHT);
    }

    #[test]
    fn two_taps_inside_one_frame_are_both_seen() {
        let (mut pc, mut controls) = installed();
        for _ in 0..2 {
            pc.key_down(Key::Ctrl);
            pc.key_up(Key::Ctrl);
        }
        let seen = [(); 4].map(|()| frame(&mut pc, &mut controls));
        assert_eq!(seen, [Keys::JUMP, Keys::NONE, Keys::JUMP, Keys::NONE]);
    }

    #[test]
    fn the_button_that_closed_a_menu_does_nothing_while_it_stays_down() {
        let (mut pc, mut controls) = installed();
        pc.key_down(Key::Right);
        pc.key_down(Key::Space);
        pc.delay(Duration::from_millis(10)).unwrap();
        controls.forget_presses();
        pc.delay(Duration::from_secs(1)).unwrap();
        assert_eq!(frame(&mut pc, &mut controls), Keys::RIGHT);
    }

    #[test]
    fn the_keypad_and_the_right_ctrl_play_as_the_keys_that_they_double() {
        let (mut pc, mut controls) = installed();
        for key in [Key::Keypad6, Key::RightCtrl, Key::Right] {
            pc.key_down(key);
        }
        pc.key_up(Key::Right);
        let both = Keys::from_iter([Keys::RIGHT, Keys::JUMP]);
        assert_eq!([(); 2].map(|()| frame(&mut pc, &mut controls)), [both; 2]);
        pc.key_up(Key::Keypad6);
        pc.key_up(Key::RightCtrl);
        pc.key_down(Key::Pause);
        assert_eq!(frame(&mut pc, &mut controls), Keys::NONE);
    }

    #[test]
    fn a_gamepad_plays_and_its_directions_repeat() {
        let (mut pc, mut controls) = installed();
        let mut pad = Joystick {
            connected: true,
            buttons: JoystickButtons::A,
            x: 3000,
            y: 0,
        };
        pc.set_joystick(0, pad);
        assert_eq!(frame(&mut pc, &mut controls), Keys::JUMP);
        controls.forget_presses();
        pad.y = i16::MAX;
        pc.set_joystick(0, pad);
        pc.delay(Duration::from_millis(550)).unwrap();
        let presses = Vec::from_iter(std::iter::from_fn(|| controls.next_press()));
        assert_eq!(presses, [Button::Pad(Pad::Down); 3]);
    }
}
