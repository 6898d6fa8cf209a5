//! Time, keys and gamepads, gathered by interrupt handlers while the game draws and waits.

mod bindings;
mod button;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::{FastTimer, Handler, Key, port, vector};

pub use self::bindings::{Action, Bindings, CONTROLS, Control, PAD_COLUMN};
pub use self::button::{Button, Pad};
use crate::world::Input;

/// The timer runs this many times as fast as the BIOS clock: 145.65 ticks a second.
const TIMER_FACTOR: u16 = 8;

/// In a menu a held arrow repeats after 0.4 s, ten times a second.
const REPEAT_DELAY_TICKS: u32 = 58;
const REPEAT_PERIOD_TICKS: u32 = 14;

/// Presses past this many unread ones are dropped, so that a burst does not play on for seconds.
const MOST_UNREAD: usize = 32;

#[derive(Default)]
struct Gathered {
    ticks: u32,
    held: Vec<Button>,
    /// For the rules: presses that no frame has seen yet.
    taps: Vec<Button>,
    /// For menus and commands: presses in order, repeats included.
    presses: VecDeque<Button>,
    /// The arrow that is held, and the ticks until it repeats.
    repeat: Option<(Button, u32)>,
    /// Held since a menu, and so not meant for Tommy.
    muted: Vec<Button>,
    last_was_pad: bool,
}

impl Gathered {
    fn set(&mut self, button: Button, is_down: bool) {
        if !is_down {
            self.held.retain(|&held| held != button);
            self.muted.retain(|&muted| muted != button);
            self.repeat.take_if(|(arrow, _)| *arrow == button);
        } else if !self.held.contains(&button) {
            self.held.push(button);
            self.last_was_pad = button.is_pad();
            self.repeat = button.is_arrow().then_some((button, REPEAT_DELAY_TICKS));
            self.queue(button);
            if self.taps.len() < MOST_UNREAD {
                self.taps.push(button);
            }
        }
    }

    fn queue(&mut self, button: Button) {
        if self.presses.len() < MOST_UNREAD {
            self.presses.push_back(button);
        }
    }

    fn tick(&mut self, pc: &Machine) {
        self.ticks = self.ticks.saturating_add(1);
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

/// The game's side of its timer and keyboard interrupts.
pub struct Controls {
    gathered: Rc<RefCell<Gathered>>,
    /// What the last frame was told is down.
    reported: Vec<Button>,
}

impl Controls {
    /// Speeds up the timer and hooks both interrupts, for as long as the machine lasts.
    pub fn install(pc: &mut Machine) -> Self {
        let gathered = Rc::new(RefCell::new(Gathered::default()));

        let shared = Rc::clone(&gathered);
        let on_tick = Handler::new(move |pc| shared.borrow_mut().tick(pc));
        pc.set_vector(vector::USER_TIMER, on_tick);
        drop(FastTimer::install(pc, TIMER_FACTOR));

        let (shared, bios) = (Rc::clone(&gathered), pc.vector(vector::KEYBOARD));
        let on_key = Handler::new(move |pc| {
            if let Ok(code) = pc.inb(port::KEYBOARD_DATA)
                && let Some(key) = Key::from_scan_code(code & !Key::RELEASED)
            {
                (shared.borrow_mut()).set(Button::Key(key), code & Key::RELEASED == 0);
            }
            // The BIOS turns keys into letters, for the names in the high-score table.
            bios.call(pc);
        });
        pc.set_vector(vector::KEYBOARD, on_key);

        Self {
            gathered,
            reported: Vec::new(),
        }
    }

    /// The ticks since the last frame, and the keys for this one.
    ///
    /// However short a press is, one frame sees it, and one frame sees the release before it.
    pub fn take_input(&mut self, bindings: &Bindings) -> Input {
        let gathered = &mut *self.gathered.borrow_mut();
        let mut down = gathered.held.clone();
        down.retain(|button| !gathered.muted.contains(button) && !gathered.taps.contains(button));
        gathered.taps.retain(|button| {
            let must_wait = self.reported.contains(button) || down.contains(button);
            if !must_wait {
                down.push(*button);
            }
            must_wait
        });
        self.reported = down;
        Input {
            ticks: mem::take(&mut gathered.ticks),
            keys: self.reported.iter().map(|&it| bindings.keys(it)).collect(),
        }
    }

    /// The oldest press that has not been asked for.
    pub fn next_press(&mut self) -> Option<Button> {
        self.gathered.borrow_mut().presses.pop_front()
    }

    /// Forgets the presses so far. Buttons other than arrows do nothing until pressed again.
    pub fn forget_presses(&mut self) {
        let gathered = &mut *self.gathered.borrow_mut();
        gathered.presses.clear();
        gathered.taps.clear();
        gathered.repeat = None;
        gathered.muted.clone_from(&gathered.held);
        gathered.muted.retain(|button| !button.is_arrow());
    }

    /// Leaves the time so far out of the next frame.
    pub fn forget_ticks(&mut self) {
        self.gathered.borrow_mut().ticks = 0;
    }

    /// Whether the latest press was on a gamepad.
    pub fn last_was_pad(&self) -> bool {
        self.gathered.borrow().last_was_pad
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use vga_modex::pc::{Joystick, JoystickButtons};

    use super::*;
    use crate::world::Keys;

    fn installed() -> (Machine, Controls) {
        let mut pc = Machine::headless();
        let controls = Controls::install(&mut pc);
        (pc, controls)
    }

    fn frame(pc: &mut Machine, controls: &mut Controls) -> Keys {
        pc.delay(Duration::from_millis(28)).unwrap();
        controls.take_input(&Bindings::default()).keys
    }

    #[test]
    fn a_second_holds_145_ticks() {
        let (mut pc, mut controls) = installed();
        pc.delay(Duration::from_secs(20)).unwrap();
        let ticks = controls.take_input(&Bindings::default()).ticks;
        assert!((2912..=2914).contains(&ticks), "{ticks}");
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
