//! Which buttons do what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vga_modex::pc::Key;

use super::{Button, KeyboardLayout, Pad};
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

impl Action {
    /// As settings and signs spell it.
    pub fn name(self) -> String {
        format!("{self:?}").to_ascii_lowercase()
    }
}

/// An action's place in the rules and the menus, and its first buttons.
pub struct Control {
    pub action: Action,
    pub label: &'static str,
    keys: Keys,
    default: (Key, Option<Key>, Pad),
}

impl Control {
    pub fn default_buttons(&self) -> Buttons {
        let (key, second_key, pad) = self.default;
        [
            Some(Button::Key(key)),
            second_key.map(Button::Key),
            Some(Button::Pad(pad)),
        ]
    }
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

/// The keys that go by their letter, each given as on a US keyboard.
const SHORTCUTS: [Key; 3] = [Key::P, Key::H, Key::W];

/// The keys for the commands that go by a letter during play. One that is taken has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts {
    pub pause: Option<Key>,
    pub help: Option<Key>,
    pub warp: Option<Key>,
}

/// In a file, the name of no button.
pub const UNBOUND: &str = "none";

/// A button, or the lack of one, that the player has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Choice(Option<Button>);

impl From<Choice> for String {
    fn from(choice: Choice) -> Self {
        choice.0.map_or(UNBOUND.to_owned(), Self::from)
    }
}

impl TryFrom<String> for Choice {
    type Error = <Button as TryFrom<String>>::Error;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match name.trim() {
            "" | UNBOUND => Ok(Self(None)),
            _ => name.try_into().map(|button| Self(Some(button))),
        }
    }
}

/// The names of a [`Binding`]'s fields in a file, in the order of [`Buttons`].
pub const COLUMN_KEYS: [&str; 3] = ["key", "second-key", "pad"];

/// Those of one action's buttons that the player has chosen. The others have their defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Binding {
    key: Option<Choice>,
    second_key: Option<Choice>,
    pad: Option<Choice>,
}

impl Binding {
    fn columns(&mut self) -> [&mut Option<Choice>; 3] {
        [&mut self.key, &mut self.second_key, &mut self.pad]
    }
}

/// An action's first key, second key and gamepad button.
pub type Buttons = [Option<Button>; 3];

/// Where the gamepad's button is among [`Buttons`].
pub const PAD_COLUMN: usize = 2;

/// The buttons of each action that the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Binding>);

impl Bindings {
    /// Whether `button` is free of the menus, the saves, the window and the desktop.
    pub fn can_bind(button: Button) -> bool {
        use Key::{Escape, F1, F2, F5, F9, F11, F12, Pause, PrintScreen};
        !matches!(
            button,
            Button::Key(Escape | F1 | F2 | F5 | F9 | F11 | F12 | Pause | PrintScreen)
                | Button::Pad(Pad::Start)
        )
    }

    pub fn buttons(&self, control: &Control) -> Buttons {
        let mut binding = self.0.get(&control.action).copied().unwrap_or_default();
        let (choices, defaults) = (binding.columns(), control.default_buttons());
        std::array::from_fn(|column| choices[column].map_or(defaults[column], |it| it.0))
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
            self.choose(other, after);
        }
    }

    pub fn restore_defaults(&mut self) {
        for control in &CONTROLS {
            self.choose(control, control.default_buttons());
        }
    }

    /// Takes the keys' names for what the keys bear in `layout`, and turns them into places.
    ///
    /// Once a chosen key moves, the defaults move with it, or it could land on one of them.
    pub fn place_by_letter(&mut self, layout: &KeyboardLayout) {
        let placed = |button| match button {
            Some(Button::Key(key)) => Some(Button::Key(layout.key_with_letter(key))),
            other => other,
        };
        let chosen_keys = self.0.values().flat_map(|it| [it.key, it.second_key]);
        if chosen_keys.flatten().all(|key| placed(key.0) == key.0) {
            return;
        }
        for control in &CONTROLS {
            self.choose(control, self.buttons(control).map(placed));
        }
    }

    /// Notes the buttons that change. No choice is ever dropped, since its line in the player's
    /// file may have a comment.
    fn choose(&mut self, control: &Control, buttons: Buttons) {
        let before = self.buttons(control);
        for column in (0..buttons.len()).filter(|&it| buttons[it] != before[it]) {
            let binding = self.0.entry(control.action).or_default();
            *binding.columns()[column] = Some(Choice(buttons[column]));
        }
    }

    fn controls_of(&self, button: Button) -> impl Iterator<Item = &'static Control> {
        (CONTROLS.iter()).filter(move |control| self.buttons(control).contains(&Some(button)))
    }

    pub fn action(&self, button: Button) -> Option<Action> {
        self.controls_of(button).next().map(|it| it.action)
    }

    /// Each shortcut is the key that bears its letter. If an action has that key, as Jump has the
    /// W of a French keyboard, it is the key in the place where a US keyboard has the letter.
    pub fn shortcuts(&self, layout: &KeyboardLayout) -> Shortcuts {
        let lettered = SHORTCUTS.map(|us_key| layout.key_with_letter(us_key));
        let [pause, help, warp] = std::array::from_fn(|index| {
            let by_place = Some(SHORTCUTS[index]).filter(|key| !lettered.contains(key));
            let mut keys = [lettered[index]].into_iter().chain(by_place);
            keys.find(|&key| self.action(Button::Key(key)).is_none())
        });
        Shortcuts { pause, help, warp }
    }

    /// What `button` means to the rules.
    pub fn keys(&self, button: Button, shortcuts: Shortcuts) -> Keys {
        let bound: Keys = self.controls_of(button).map(|it| it.keys).collect();
        match button {
            _ if !bound.is_empty() => bound,
            Button::Key(Key::F1) => Keys::SHOW_SCORE,
            Button::Key(Key::F2) => Keys::HIDE_SCORE,
            Button::Key(key) if Some(key) == shortcuts.warp => Keys::WARP,
            _ => Keys::NONE,
        }
    }

    /// Each placeholder that a sign may have, with the name of its key or its gamepad button.
    pub fn key_names(&self, layout: &KeyboardLayout, for_pad: bool) -> Vec<(String, String)> {
        let name = |control: &Control| {
            let [key, second_key, pad] = self.buttons(control);
            let button = pad.filter(|_| for_pad).or(key).or(second_key).or(pad);
            let placeholder = format!("{{{}}}", control.action.name());
            let label = button.map_or_else(|| "no key".to_owned(), |it| it.label(layout));
            (placeholder, format!("[{label}]"))
        };
        CONTROLS.iter().map(name).collect()
    }
}

#[cfg(test)]
mod tests {
    use vga_modex::Machine;

    use super::*;

    fn layout(labels: &[(Key, char)]) -> KeyboardLayout {
        let mut pc = Machine::headless();
        pc.set_key_labels(labels.iter().copied());
        KeyboardLayout::of(&pc)
    }

    fn keys(bindings: &Bindings, layout: &KeyboardLayout, key: Key) -> Keys {
        bindings.keys(Button::Key(key), bindings.shortcuts(layout))
    }

    #[test]
    fn binding_a_key_that_is_in_use_swaps_the_two() {
        let (mut bindings, us) = (Bindings::default(), layout(&[]));
        let jump = &CONTROLS[4];
        bindings.set(jump, 0, Some(Button::Key(Key::X)));
        assert_eq!(keys(&bindings, &us, Key::X), Keys::JUMP);
        assert_eq!(keys(&bindings, &us, Key::Z), Keys::SHOOT);
        let names = bindings.key_names(&us, false);
        assert!(names.contains(&("{shoot}".to_owned(), "[Z]".to_owned())));
    }

    #[test]
    fn w_warps_only_while_it_is_not_bound() {
        let (mut bindings, us) = (Bindings::default(), layout(&[]));
        assert_eq!(keys(&bindings, &us, Key::W), Keys::WARP);
        bindings.set(&CONTROLS[2], 1, Some(Button::Key(Key::W)));
        assert_eq!(keys(&bindings, &us, Key::W), Keys::UP);
    }

    #[test]
    fn signs_name_a_key_by_the_layout_if_the_font_can() {
        for (label, name) in [
            ('y', "[Y]"),
            ('ö', "[Ö]"),
            ('ß', "[ß]"),
            ('я', "[Я]"),
            ('+', "[+]"),
            ('*', "[*]"),
            ('ז', "[Z]"),
        ] {
            let names = Bindings::default().key_names(&layout(&[(Key::Z, label)]), false);
            assert!(names.contains(&("{jump}".into(), name.into())), "{names:?}");
        }
    }

    #[test]
    fn shortcuts_go_by_their_letter_or_else_by_their_place() {
        use Key::{Comma, H, J, P, R, W, Z};
        let dvorak = [
            (R, 'p'),
            (P, 'l'),
            (J, 'h'),
            (H, 'd'),
            (Comma, 'w'),
            (W, ','),
        ];
        let french = [(Z, 'w'), (W, 'z')];
        let russian = [(P, 'з'), (H, 'р'), (W, 'ц')];
        let cases = [
            (&dvorak[..], [R, J, Comma]),
            (&french, [P, H, W]),
            (&russian, [P, H, W]),
        ];
        for (labels, keys) in cases {
            let Shortcuts { pause, help, warp } = Bindings::default().shortcuts(&layout(labels));
            assert_eq!([pause, help, warp], keys.map(Some));
        }
    }
}
