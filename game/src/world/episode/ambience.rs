//! Gathering an episode's liquids, lights and shaking for the picture.

use super::devices;
use super::game::Game;
use crate::world::common::ambience::Ambience;
use crate::world::content::Content;

/// An enemy shakes the screen by this many pixels, and by one less for every so many of its last steps.
const STRONGEST_SHAKE: u32 = 3;
const SHAKE_FADE_STEPS: u32 = 4;

impl Game {
    pub(crate) fn ambience(&self, content: &Content) -> Ambience {
        let steps = self.field.enemies().map(|enemy| enemy.shake_steps).max();
        let shake = steps.unwrap_or(0).div_ceil(SHAKE_FADE_STEPS);
        let mut ambience = Ambience {
            shake: shake.min(STRONGEST_SHAKE) as i32,
            ..Ambience::default()
        };
        devices::ambience(&mut ambience, &self.field, content, self.level);
        ambience
    }
}
