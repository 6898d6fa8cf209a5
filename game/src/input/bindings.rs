//! Which buttons do what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vga_modex::pc::Key;

use super::{Button, Pad};
use crate::world::Keys;

/// What a button can be bound to. The names are those of a sign's placeholders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Shoot,
    Kick,
    Special,
    Weapon,
    Use,
    Next,
}

/// An action's place in the rules and the menus, and its first buttons.
pub struct Control {
    pub action: Action,
    pub label: &'static str,
    keys: Keys,
    default: (Key, Option<Key>, Pad),
}

const fn control(
    action: Action,
    label: &'static str,
    keys: Keys,
    default: (Key, Option<Key>, Pad),
) -> Control {
    Control {
        action,
        label,
        keys,
        default,
    }
}

/// The letters are for desktops that keep Alt and Ctrl+Alt to themselves; the second keys of jump,
/// shoot and kick are those of 1994.
#[rustfmt::skip]
pub const CONTROLS: [Control; 11] = [
    control(Action::Left, "Run left", Keys::LEFT, (Key::Left, None, Pad::Left)),
    control(Action::Right, "Run right", Keys::RIGHT, (Key::Right, None, Pad::Right)),
    control(Action::Up, "Look up", Keys::UP, (Key::Up, None, Pad::Up)),
    control(Action::Down, "Look down", Keys::DOWN, (Key::Down, None, Pad::Down)),
    control(Action::Jump, "Jump", Keys::JUMP, (Key::Z, Some(Key::Ctrl), Pad::A)),
    control(Action::Shoot, "Shoot", Keys::SHOOT, (Key::X, Some(Key::Alt), Pad::X)),
    control(Action::Kick, "Kick", Keys::KICK, (Key::C, Some(Key::Space), Pad::B)),
    control(Action::Special, "Fire special", Keys::SPECIAL, (Key::S, None, Pad::Y)),
    control(Action::Weapon, "Next special", Keys::NEXT_WEAPON, (Key::A, None, Pad::Select)),
    control(Action::Use, "Use item", Keys::USE, (Key::D, Some(Key::Enter), Pad::R)),
    control(Action::Next, "Next item", Keys::NEXT_ITEM, (Key::F, None, Pad::L)),
];

/// Keys of the 1994 game that are not in the menus. W gives way to an action that is bound to it.
const FUNCTION_KEYS: [(Key, Keys); 3] = [
    (Key::F1, Keys::SHOW_SCORE),
    (Key::F2, Keys::HIDE_SCORE),
    (Key::W, Keys::WARP),
];

/// One action's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Binding {
    key: Option<Button>,
    second_key: Option<Button>,
    pad: Option<Button>,
}

/// An action's first key, second key and gamepad button.
pub type Buttons = [Option<Button>; 3];

/// Where the gamepad's button is among [`Buttons`].
pub const PAD_COLUMN: usize = 2;

/// The buttons of each action that the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Binding>);

impl Bindings {
    /// Whether `button` is free of the menus, the saves and the inspector.
    pub fn can_bind(button: Button) -> bool {
        use Key::{Escape, F1, F2, F5, F9, F12};
        !matches!(
            button,
            Button::Key(Escape | F1 | F2 | F5 | F9 | F12) | Button::Pad(Pad::Start)
        )
    }

    pub fn buttons(&self, control: &Control) -> Buttons {
        let (key, second_key, pad) = control.default;
        let default = [
            Some(Button::Key(key)),
            second_key.map(Button::Key),
            Some(Button::Pad(pad)),
        ];
        (self.0.get(&control.action)).map_or(default, |it| [it.key, it.second_key, it.pad])
    }

    /// Binds a button, or with `None` unbinds one. Whatever had that button gets the old one in
    /// exchange, so that no button does two things.
    pub fn set(&mut self, control: &Control, column: usize, button: Option<Button>) {
        let old = self.buttons(control)[column];
        for other in &CONTROLS {
            let before = self.buttons(other);
            let mut after = before.map(|it| {
                if it.is_some() && it == button {
                    old
                } else {
                    it
                }
            });
            if other.action == control.action {
                after[column] = button;
            }
            if after != before {
                let [key, second_key, pad] = after;
                let binding = Binding {
                    key,
                    second_key,
                    pad,
                };
                self.0.insert(other.action, binding);
            }
        }
    }

    fn controls_of(&self, button: Button) -> impl Iterator<Item = &'static Control> {
        (CONTROLS.iter()).filter(move |control| self.buttons(control).contains(&Some(button)))
    }

    pub fn action(&self, button: Button) -> Option<Action> {
        self.controls_of(button).next().map(|it| it.action)
    }

    /// What `button` means to the rules.
    pub fn keys(&self, button: Button) -> Keys {
        let bound: Keys = self.controls_of(button).map(|it| it.keys).collect();
        let function = (FUNCTION_KEYS.iter()).find(|&&(key, _)| Button::Key(key) == button);
        match function {
            Some(&(_, keys)) if bound.is_empty() => keys,
            _ => bound,
        }
    }

    /// Each placeholder that a sign may have, with the name of its key or its gamepad button.
    pub fn key_names(&self, for_pad: bool) -> Vec<(String, String)> {
        let name = |control: &Control| {
            let [key, second_key, pad] = self.buttons(control);
            let button = pad.filter(|_| for_pad).or(key).or(second_key).or(pad);
            let placeholder = format!("{{{:?}}}", control.action).to_ascii_lowercase();
            let label = button.map_or_else(|| "no key".to_owned(), Button::label);
            (placeholder, format!("[{label}]"))
        };
        CONTROLS.iter().map(name).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_key_that_is_in_use_swaps_the_two() {
        let mut bindings = Bindings::default();
        let jump = &CONTROLS[4];
        bindings.set(jump, 0, Some(Button::Key(Key::X)));
        assert_eq!(bindings.keys(Button::Key(Key::X)), Keys::JUMP);
        assert_eq!(bindings.keys(Button::Key(Key::Z)), Keys::SHOOT);
        let names = bindings.key_names(false);
        assert!(names.contains(&("{shoot}".to_owned(), "[Z]".to_owned())));
    }

    #[test]
    fn w_warps_only_while_it_is_not_bound() {
        let (mut bindings, w) = (Bindings::default(), Button::Key(Key::W));
        assert_eq!(bindings.keys(w), Keys::WARP);
        bindings.set(&CONTROLS[2], 1, Some(w));
        assert_eq!(bindings.keys(w), Keys::UP);
    }
}
