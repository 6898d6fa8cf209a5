//! From a save's snapshot to the very same game. Whatever the rules could not do arithmetic on, or
//! could not look up, is refused on the way.

mod common;
mod episode;
mod original;

use super::checks::require;
use super::schema::Save;
use crate::world::content::choices::RuleSet;
use crate::world::engine::Engine;
use crate::world::episode::player::tommy::Gear;
use crate::world::{Content, World};

/// The saved game with `gear`, or what is wrong with it.
pub fn rebuild(save: &Save, gear: Gear, content: &Content) -> Result<World, String> {
    require(save.level() < content.data().levels.len(), "its level")?;
    let engine = match content.rule_set() {
        RuleSet::Original => Engine::Original(original::rebuild(save, content)?.into()),
        RuleSet::Episode => Engine::Episode(episode::rebuild(save, gear, content)?.into()),
    };
    Ok(World {
        scoreboard_shown: save.scoreboard_shown,
        engine,
    })
}
