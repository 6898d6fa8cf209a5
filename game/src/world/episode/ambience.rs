//! Gathering an episode's liquids, lights and shaking for the picture.

use super::game::Game;
use crate::world::common::ambience::Ambience;
use crate::world::content::Content;

impl Game {
    pub(crate) fn ambience(&self, _content: &Content) -> Ambience {
        Ambience::default()
    }
}
