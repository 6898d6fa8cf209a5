//! From a game to its save.

mod common;
mod episode;
mod original;

use std::num::NonZeroU16;

use super::journey;
use super::playthrough::Playthrough;
use super::schema::{Save, Source};
use crate::data::Level;
use crate::world::Content;
use crate::world::engine::Engine;

/// A game cannot be saved while Tommy is dead or dying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game cannot be saved while Tommy is dead or dying")]
pub struct CannotSave;

impl Save {
    /// Records a game, if [`World::can_save`](crate::world::World::can_save).
    pub fn of(playthrough: &Playthrough, content: &Content) -> Result<Self, CannotSave> {
        let Playthrough {
            run,
            frames,
            world,
            between_levels,
            story_junctures,
            unknown_gear,
        } = playthrough;
        if !world.can_save() {
            return Err(CannotSave);
        }
        let (mut earned, snapshot) = match &world.engine {
            Engine::Original(game) => original::record(game, content),
            Engine::Episode(game) => episode::record(game, content),
        };
        earned.gear.items.extend_from_slice(&unknown_gear.items);
        earned.gear.weapons.extend_from_slice(&unknown_gear.weapons);
        let (data, level) = (content.data(), &content.data().levels[world.level()]);
        Ok(Self {
            run: run.clone(),
            frames: *frames,
            level: NonZeroU16::MIN.saturating_add(world.level() as u16),
            difficulty: world.difficulty(),
            scoreboard_shown: world.scoreboard_shown(),
            source: Some(Source {
                level_name: level.name.clone(),
                level_title: title_of(level).map(str::to_owned),
                level_fingerprint: level.fingerprint(),
                rules_fingerprint: content.rules_fingerprint(),
                rule_set: content.rule_set().into(),
                set: data.identity(),
            }),
            between_levels: between_levels.map(|level| level + 1),
            story_junctures: *story_junctures,
            journey: world.journey().map(|it| journey::record(it, content)),
            earned,
            snapshot,
        })
    }
}

/// A level's title, unless it has none.
pub(super) fn title_of(level: &Level) -> Option<&str> {
    Some(level.extras.as_ref()?.title.as_str()).filter(|title| !title.is_empty())
}
