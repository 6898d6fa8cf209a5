//! From a save to a game, with a data set that may have been edited since.

use std::cmp::Reverse;

use super::gear::sort_out;
use super::journey;
use super::playthrough::Playthrough;
use super::rebuild::rebuild;
use super::record::title_of;
use super::schema::{Save, Source};
use crate::data::OtherSet;
use crate::world::common::grid::Grid;
use crate::world::engine::Engine;
use crate::world::episode::model::collision::Terrain;
use crate::world::episode::player::tommy::Gear;
use crate::world::{Content, World};

/// A game that a save has been turned back into.
#[derive(Clone, Debug)]
pub struct Restored {
    /// Ready to play.
    pub playthrough: Playthrough,
    /// Why the level starts again. Without this the game is exactly as it was saved.
    pub restart: Option<Restart>,
}

/// Why a saved level starts again, as one short sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Restart {
    /// Its map or what stands in it is not the same.
    #[error("This level has changed, so it starts again.")]
    LevelChanged,
    /// It has another place among the levels.
    #[error("The levels' order has changed, so this one starts again.")]
    LevelMoved,
    /// No level has its name, contents or title. The one that is nearest its place starts.
    #[error("The saved level is gone, so this one starts instead.")]
    LevelGone,
    /// The rules, or the size of a sprite, are not the same.
    #[error("The rules have changed, so this level starts again.")]
    RulesChanged,
    /// A save of version 1 no longer fits its set, and cannot tell what has changed.
    #[error("The levels or rules have changed, so this level starts again.")]
    SetChanged,
    /// A save of version 1 has Tommy, or his checkpoint, where the level is now solid.
    #[error("There is now a wall where Tommy stood, so this level starts again.")]
    WalledIn,
}

/// Why a save cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It belongs to another data set, which the message names.
    #[error(transparent)]
    OtherSet(#[from] OtherSet),
    /// It holds something that no game of this data set could.
    #[error("{0}")]
    Damaged(String),
}

impl Save {
    /// The game as it was saved or, if what it depends on has changed, at the start of its level
    /// with all that he has earned.
    ///
    /// A save of version 1 does not say what it depends on, and is taken as it is if it fits.
    pub fn restore(&self, content: &Content) -> Result<Restored, Refusal> {
        let mut change = None;
        if let Some(source) = &self.source {
            content.data().identity().accepts(&source.set)?;
            change = find_change(self.level(), source, content);
        }
        let restored = self.restore_after(change, content)?;
        if self.source.is_none() && is_walled_in(&restored.playthrough.world, content) {
            return self.restore_after(Some((self.level(), Restart::WalledIn)), content);
        }
        Ok(restored)
    }

    /// As [`restore`](Self::restore), for a save that is known to come from this data set. If one
    /// of version 1 does not fit, the set must have been edited, so its level starts again.
    pub fn restore_own(&self, content: &Content) -> Result<Restored, Refusal> {
        match self.restore(content) {
            Err(_) if self.source.is_none() => {
                let level = self.level().min(content.data().levels.len() - 1);
                self.restore_after(Some((level, Restart::SetChanged)), content)
            }
            restored => restored,
        }
    }

    fn restore_after(
        &self,
        change: Option<(usize, Restart)>,
        content: &Content,
    ) -> Result<Restored, Refusal> {
        let (gear, unknown_gear) = sort_out(&self.earned.gear, content);
        let mut world = match change {
            Some((level, _)) => self.restarted(level, gear, content),
            None => rebuild(self, gear, content).map_err(Refusal::Damaged)?,
        };
        if let Engine::Episode(game) = &mut world.engine {
            journey::restore(self, game, content);
        }
        let between_levels =
            (self.between_levels).map(|from| from.saturating_sub(1).min(world.level()));
        Ok(Restored {
            playthrough: Playthrough {
                run: self.run.clone(),
                frames: self.frames,
                world,
                between_levels,
                story_junctures: self.story_junctures,
                unknown_gear,
            },
            restart: change.map(|(_, why)| why),
        })
    }

    fn restarted(&self, level: usize, gear: Gear, content: &Content) -> World {
        let seed = self.snapshot.random.xorshift;
        let mut world = World::with_difficulty(content, seed, level, self.difficulty);
        world.scoreboard_shown = self.scoreboard_shown;
        let earned = &self.earned;
        match &mut world.engine {
            Engine::Original(game) => game.score = earned.score,
            Engine::Episode(game) => {
                let player = &mut game.player;
                game.field.score = earned.score;
                player.lives = earned.lives.max(1);
                player.character.energy = earned.energy.clamp(0, player.character.energy);
                player.gear = gear;
            }
        }
        world
    }
}

/// Whether Tommy is in rock, or would come back to life in it, under rules that cannot put him
/// there. The 1994 probes can, and so can a kick that hops, which lands wherever it has got to.
fn is_walled_in(world: &World, content: &Content) -> bool {
    let Engine::Episode(game) = &world.engine else {
        return false;
    };
    let terrain = Terrain::of(Grid::new(&content.data().levels[game.level]));
    let body = game.player.character.body;
    let is_checkpoint_buried = game.field.checkpoint.as_ref().is_some_and(|point| {
        let mut revived = body;
        revived.put_feet(point.feet);
        terrain.buries(&revived)
    });
    is_checkpoint_buried || content.rules().kick.hop == 0 && terrain.buries(&body)
}

/// How like the saved level a level is. The fields are in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// A built set calls a map `level3` if DOS would not take its name. Such a name goes with the
    /// place, and does not count here.
    own_name: bool,
    contents: bool,
    title: bool,
    name: bool,
    nearness: Reverse<usize>,
}

/// The level that must start again and why, unless all that the save depends on is as it was.
fn find_change(saved_level: usize, source: &Source, content: &Content) -> Option<(usize, Restart)> {
    let data = content.data();
    let is_name_its_own = source.level_name != format!("level{}", saved_level + 1);
    let likenesses = data.levels.iter().enumerate().map(|(index, level)| {
        let name = level.name == source.level_name;
        let likeness = Likeness {
            own_name: name && is_name_its_own,
            contents: level.fingerprint() == source.level_fingerprint,
            title: title_of(level).is_some_and(|it| source.level_title.as_deref() == Some(it)),
            name,
            nearness: Reverse(index.abs_diff(saved_level)),
        };
        (likeness, index)
    });
    let (best, index) = likenesses.max()?;
    let has_rules = content.rules_fingerprint() == source.rules_fingerprint
        && source.rule_set == content.rule_set().into();
    let why = match best.contents {
        false if best.name || best.title => Restart::LevelChanged,
        false => Restart::LevelGone,
        true if index != saved_level => Restart::LevelMoved,
        true if !has_rules => Restart::RulesChanged,
        true => return None,
    };
    Some((index, why))
}
