//! A game in progress, as the program holds it.

use super::schema::Gear;
use crate::data::demo::Demo;
use crate::world::{Content, World};

/// One run through the game: everything that a [`Save`](super::Save) records.
#[derive(Clone, Debug, PartialEq)]
pub struct Playthrough {
    /// Tells this run from all others, across saving, loading and continuing. The program chooses
    /// it. A replay has none, and nor has a save of version 1.
    pub run: Option<String>,
    /// How many frames have been played.
    pub frames: u64,
    /// Where they have led.
    pub world: World,
    /// The level that Tommy has come from, while the player is on the map or reading the story.
    /// The world then waits at the start of the furthest level.
    pub between_levels: Option<usize>,
    /// How many of the story's junctures have passed.
    pub story_junctures: usize,
    /// What he has earned that the data set no longer knows. It goes into every later save, and
    /// he has it back if the set learns the name again.
    pub(super) unknown_gear: Gear,
}

impl Playthrough {
    /// A new game on `level`, counted from 0, on normal.
    pub fn new(content: &Content, seed: u16, level: usize) -> Self {
        Self::starting_at(World::new(content, seed, level))
    }

    /// The game that `demo` starts with.
    pub fn of_demo(content: &Content, demo: &Demo) -> Self {
        Self::starting_at(World::with_difficulty(
            content,
            demo.seed,
            demo.level,
            demo.difficulty,
        ))
    }

    /// A game of no frames yet.
    pub fn starting_at(world: World) -> Self {
        Self {
            run: None,
            frames: 0,
            world,
            between_levels: None,
            story_junctures: 0,
            unknown_gear: Gear::default(),
        }
    }

    /// This game, with Tommy out of `level` and not yet in another.
    pub(crate) fn out_of(&self, level: usize) -> Self {
        Self {
            between_levels: Some(level),
            ..self.clone()
        }
    }

    /// This game as "continue" starts it, at the last checkpoint.
    pub fn resumed(&self, content: &Content) -> Self {
        if self.between_levels.is_some() {
            return self.clone();
        }
        Self {
            world: self.world.resumed(content),
            ..self.clone()
        }
    }
}
