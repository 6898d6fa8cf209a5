//! From keys and gamepads to a tank's controls.

use vga_modex::fastgraph::Fastgraph;
use vga_modex::pc::{Joystick, JoystickButtons, Key, font};
use vga_modex::{Closed, Machine};

use crate::sim::Controls;

const KEY_CONTROLS: [Controls; 5] = [
    Controls::FORWARD,
    Controls::BACK,
    Controls::LEFT,
    Controls::RIGHT,
    Controls::FIRE,
];
/// The left and the right of the keyboard, in that order.
const KEYS: [[Key; 5]; 2] = [
    [Key::W, Key::S, Key::A, Key::D, Key::Space],
    [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter],
];
pub const PAUSE_KEY: Key = Key::P;
const DEAD_ZONE: i16 = 12_000;

/// What is printed on a key. Keyboards for scripts other than Latin bear the US letters too.
pub fn key_label(pc: &Machine, key: Key) -> String {
    let is_latin_in_font = |letter| u8::try_from(letter).is_ok() && font::cp437(letter).is_some();
    let name = pc.key_name(key);
    [name.to_uppercase(), name]
        .into_iter()
        .find(|label| label.chars().all(is_latin_in_font))
        .unwrap_or_else(|| key.name().to_uppercase())
}

/// "W A S D", as this keyboard names those places.
pub fn driving_letters(pc: &Machine) -> String {
    let [forward, back, left, right, _] = KEYS[0].map(|key| key_label(pc, key));
    [forward, left, back, right].join(" ")
}

/// One side of the keyboard, together with the gamepad of the same number.
pub fn read_side(fg: &mut Fastgraph, side: usize) -> Result<Controls, Closed> {
    let mut controls = of_gamepad(fg.machine().joystick(side));
    for (key, control) in KEYS[side].into_iter().zip(KEY_CONTROLS) {
        controls = controls.with(control, fg.is_key_down(key)?);
    }
    Ok(controls)
}

/// A player who has the keyboard alone may use either side.
pub fn read_either(fg: &mut Fastgraph) -> Result<Controls, Closed> {
    Ok(read_side(fg, 0)?.with(read_side(fg, 1)?, true))
}

fn of_gamepad(Joystick { x, y, buttons, .. }: Joystick) -> Controls {
    let held = [
        y < -DEAD_ZONE || buttons.contains(JoystickButtons::R),
        y > DEAD_ZONE || buttons.contains(JoystickButtons::L),
        x < -DEAD_ZONE,
        x > DEAD_ZONE,
        buttons.intersects(JoystickButtons::A | JoystickButtons::X),
    ];
    KEY_CONTROLS
        .into_iter()
        .zip(held)
        .fold(Controls::default(), |controls, (control, is_held)| {
            controls.with(control, is_held)
        })
}

/// Tells when a key, or a gamepad's button, has newly gone down.
pub struct Button {
    key: Key,
    on_gamepad: JoystickButtons,
    was_down: bool,
}

impl Button {
    /// A press that began on an earlier screen does not count.
    fn new(key: Key, on_gamepad: JoystickButtons) -> Self {
        Self {
            key,
            on_gamepad,
            was_down: true,
        }
    }

    pub fn leave() -> Self {
        Self::new(Key::Escape, JoystickButtons::SELECT)
    }

    pub fn confirm() -> Self {
        Self::new(Key::Enter, JoystickButtons::A)
    }

    pub fn pause() -> Self {
        Self::new(PAUSE_KEY, JoystickButtons::START)
    }

    pub fn is_pressed(&mut self, fg: &mut Fastgraph) -> Result<bool, Closed> {
        let is_down = fg.is_key_down(self.key)?
            || (0..KEYS.len()).any(|side| {
                fg.machine()
                    .joystick(side)
                    .buttons
                    .intersects(self.on_gamepad)
            });
        Ok(!std::mem::replace(&mut self.was_down, is_down) && is_down)
    }
}
