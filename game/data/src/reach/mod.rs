//! Where Tommy can get to in a level, worked out from its map and the rules without playing it.
//!
//! The answer errs on one side only: what it calls out of reach, no player can reach. He is taken to
//! have perfect timing, health to spare, and every door, platform and enemy in whichever of its
//! possible states suits him.
//!
//! | File | Works out |
//! |---|---|
//! | `physique` | His size and speeds |
//! | `terrain`, `devices`, `foes` | What each adds to the level, as a `Feature` |
//! | `space` | Where he can fly among those |
//! | `progress` | What he then sets off, which adds more |

mod devices;
mod feature;
mod foes;
mod physique;
mod progress;
mod space;
mod terrain;

use crate::episode::{Area, Rules};
use crate::{CELL, Difficulty, Level};
use physique::Physique;
use progress::Progress;
use space::Space;

/// The part of a level that Tommy can get to, or a little more.
pub struct Reach {
    space: Space,
    /// For each of the level's objects.
    is_attained: Vec<bool>,
    can_be_won: bool,
}

impl Reach {
    /// That of a level on one difficulty.
    ///
    /// There is none if the level has faults or no objects, or if the rules keep a 1994 move that
    /// takes him into walls or across the air: no `body`, a `back_off` or a `sink`.
    pub fn of(level: &Level, rules: &Rules, difficulty: Difficulty) -> Option<Self> {
        let extras = (level.extras.as_ref()).filter(|it| it.faults(rules, level).is_empty())?;
        Progress::new(level, &extras.objects, rules, difficulty).map(Progress::finish)
    }

    /// Whether he can leave the level, by an exit or with a goal.
    pub fn can_be_won(&self) -> bool {
        self.can_be_won
    }

    /// Whether he can get to the object at this place in the level's list while it is there, or
    /// turn it on if it is a device.
    pub fn attains(&self, object: usize) -> bool {
        self.is_attained[object]
    }

    /// Whether his feet can be at a pixel.
    pub fn has_feet_at(&self, feet: (i32, i32)) -> bool {
        self.space.meets(feature::point(feet))
    }

    /// Everywhere that his feet can be.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.space.areas()
    }

    /// The place for his feet that is nearest to a pixel.
    pub fn nearest(&self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        let within = |area: Area| {
            (
                x.clamp(area.x, area.right() - 1),
                y.clamp(area.y, area.bottom() - 1),
            )
        };
        (self.areas().map(within)).min_by_key(|(at_x, at_y)| (at_x - x).pow(2) + (at_y - y).pow(2))
    }
}
