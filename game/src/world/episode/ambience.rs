//! Gathering an episode's liquids, lights and shaking for the picture.

use super::devices;
use super::game::Game;
use crate::world::common::ambience::Ambience;
use crate::world::content::Content;

impl Game {
    pub(crate) fn ambience(&self, content: &Content) -> Ambience {
        let mut ambience = Ambience::default();
        devices::ambience(&mut ambience, &self.field, content, self.level);
        ambience
    }
}
