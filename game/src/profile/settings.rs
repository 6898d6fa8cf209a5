//! The player's options.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use vga_modex::Machine;
use vga_modex::host::store::Stored;

use crate::data::DataSet;
use crate::input::Bindings;

pub const FULL_VOLUME: u8 = 100;

/// People edit this file, so a misspelt name is reported rather than dropped.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The store's own line.
    #[serde(rename = "version", skip_serializing)]
    _version: IgnoredAny,
    pub music_volume: u8,
    pub effects_volume: u8,
    smooth_motion: bool,
    /// A 1994 data set moves as it did then, unless the player asks otherwise.
    smooth_motion_1994: bool,
    pub integer_scaling: bool,
    pub scan_lines: bool,
    pub flashing: bool,
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            _version: IgnoredAny,
            music_volume: 80,
            effects_volume: 80,
            smooth_motion: true,
            smooth_motion_1994: false,
            integer_scaling: false,
            scan_lines: false,
            flashing: true,
            controls: Bindings::default(),
        }
    }
}

impl Stored for Settings {
    const VERSION: u32 = 1;
}

impl Settings {
    pub fn check(&self) -> Result<(), String> {
        match self.music_volume.max(self.effects_volume) {
            ..=FULL_VOLUME => Ok(()),
            volume => Err(format!("a volume is {volume}; the most is {FULL_VOLUME}")),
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

    /// Turns the knobs of the monitor and the speakers.
    pub fn apply(&self, pc: &mut Machine) {
        pc.sound_mut().set_music_volume(self.music_volume);
        pc.sound_mut().set_effect_volume(self.effects_volume);
        pc.monitor_mut().integer_scale = self.integer_scaling;
        pc.monitor_mut().scan_lines = self.scan_lines;
    }
}
