//! The player's options.

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item};
use vga_modex::Machine;
use vga_modex::host::store::Stored;
use vga_modex::pc::Key;

use crate::data::DataSet;
use crate::input::{Bindings, Button, COLUMN_KEYS, CONTROLS, KeyboardLayout, UNBOUND};

pub const FULL_VOLUME: u8 = 100;

/// People edit this file, so a misspelt name is reported rather than dropped.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The store's own line.
    #[serde(skip_serializing)]
    version: Option<u32>,
    pub music_volume: u8,
    pub effects_volume: u8,
    smooth_motion: bool,
    /// A 1994 data set moves as it did then, unless the player asks otherwise.
    smooth_motion_1994: bool,
    pub integer_scaling: bool,
    pub scan_lines: bool,
    pub fullscreen: bool,
    pub flashing: bool,
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: None,
            music_volume: 80,
            effects_volume: 80,
            smooth_motion: true,
            smooth_motion_1994: false,
            integer_scaling: false,
            scan_lines: false,
            fullscreen: false,
            flashing: true,
            controls: Bindings::default(),
        }
    }
}

impl Stored for Settings {
    const VERSION: u32 = 2;

    /// Letter case does not matter, `_` is as good as `-`, and a no-break space is a space.
    fn normalise(text: &str) -> String {
        let line = |line: &str| {
            let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            let code = code.replace('_', "-").replace('\u{a0}', " ");
            code.to_lowercase() + comment + "\n"
        };
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let text = String::from_iter(lines.map(line));
        with_cleared_buttons_named(&text).unwrap_or(text)
    }
}

/// Migrates a file that the game wrote at version 1, or returns `None` for any other.
///
/// A button that a file leaves out has its default. The game used to leave out those that the
/// player had cleared. Its files are known by having every option, and by having no `[controls]`
/// line once they had an action: one under such a line was added by hand.
fn with_cleared_buttons_named(text: &str) -> Option<String> {
    const WRITTEN_AT_VERSION_1: [&str; 7] = [
        "music-volume",
        "effects-volume",
        "smooth-motion",
        "smooth-motion-1994",
        "integer-scaling",
        "scan-lines",
        "flashing",
    ];
    let mut file: DocumentMut = text.parse().ok()?;
    let is_the_games = file.get("version")?.as_integer()? == 1
        && WRITTEN_AT_VERSION_1
            .iter()
            .all(|key| file.contains_key(key))
        && file.get("controls")?.as_table()?.is_implicit();
    if !is_the_games {
        return None;
    }
    let actions = file["controls"].as_table_mut()?;
    for control in &CONTROLS {
        let Some(action) = (actions.get_mut(&control.action.name())).and_then(Item::as_table_mut)
        else {
            continue;
        };
        for (key, default) in COLUMN_KEYS.into_iter().zip(control.default_buttons()) {
            if default.is_some() {
                action.entry(key).or_insert(toml_edit::value(UNBOUND));
            }
        }
    }
    Some(file.to_string())
}

impl Settings {
    pub fn check(&self) -> Result<(), String> {
        match self.music_volume.max(self.effects_volume) {
            ..=FULL_VOLUME => Ok(()),
            volume => Err(format!("a volume is {volume}; the most is {FULL_VOLUME}")),
        }
    }

    /// Version 1 named a key by what it bore, wherever the host knows the layout. Later ones name
    /// its place.
    pub(super) fn migrate_keys(&mut self, layout: &KeyboardLayout) {
        if self.version.take() == Some(1) {
            self.controls.place_by_letter(layout);
        }
    }

    /// The switch that goes for this kind of data set.
    pub fn smooth_motion(&mut self, data: &DataSet) -> &mut bool {
        if data.is_episode() {
            &mut self.smooth_motion
        } else {
            &mut self.smooth_motion_1994
        }
    }

    /// Sets the volumes and the monitor's options.
    pub fn apply(&self, pc: &mut Machine) {
        pc.sound_mut().set_music_volume(self.music_volume);
        pc.sound_mut().set_effect_volume(self.effects_volume);
        let monitor = pc.monitor_mut();
        monitor.integer_scale = self.integer_scaling;
        monitor.scan_lines = self.scan_lines;
        monitor.fullscreen = self.fullscreen;
        // The menu does not offer F11, but a file may give it to an action.
        monitor.keeps_f11 = self.controls.action(Button::Key(Key::F11)).is_some();
    }
}
