//! How an enemy gets about, which blows count on it, what it turns into, and what the game's
//! difficulty changes. Distances are pixels and times are steps.

use super::limits::{amount, count, distance, offset, percent, period, scale, words};
use super::{Clip, Fine, Range};
use crate::Difficulty;
use serde::Deserialize;

/// A way to hit an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blow {
    /// A projectile without a blast.
    Shot,
    /// A projectile's blast.
    Blast,
    /// Tommy's kick, on the ground or in the air.
    Kick,
    /// A projectile that he has kicked back.
    Return,
}

impl Blow {
    /// Every one.
    pub(crate) const ALL: [Self; 4] = [Self::Shot, Self::Blast, Self::Kick, Self::Return];
}

/// When an enemy turns into another kind. Every condition that is given must hold.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transformation {
    /// The kind that it becomes. It keeps its wounds.
    pub into: String,
    /// One of these hits it, even if it is blocked.
    #[serde(default)]
    pub blows: Vec<Blow>,
    /// It has been of this kind for so long.
    #[serde(default, deserialize_with = "count")]
    pub after: u32,
    /// It has finished the attack with this place in its list, from 1, or a later one.
    #[serde(default, deserialize_with = "count")]
    pub attacks: u32,
    /// It has lost this much health as this kind.
    #[serde(default, deserialize_with = "amount")]
    pub lost: i32,
    /// Its health is at most this, in per cent.
    #[serde(default = "whole", deserialize_with = "percent")]
    pub health: i32,

    /// Shown on it as it changes.
    pub effect: Option<String>,
    /// Played then.
    pub sound: Option<String>,
    /// Said then.
    #[serde(default, deserialize_with = "words")]
    pub cry: String,
    /// An item that it lets fall then.
    pub drops: Option<String>,
    /// A signal that is on from then until Tommy dies.
    pub signal: Option<String>,
    /// For how long the screen shakes.
    #[serde(default, deserialize_with = "count")]
    pub shake: u32,
    /// How fast the blow throws a walker up and away.
    #[serde(default, deserialize_with = "super::limits::speed")]
    pub knock_back: i32,
}

fn whole() -> i32 {
    100
}

/// How an enemy gets about.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "style", rename_all = "snake_case", deny_unknown_fields)]
pub enum Motion {
    /// On the ground, or as its `flight` says.
    Walk {},
    /// Through the air and through walls, by the level's clock.
    Hover(Hover),
    /// Out of hiding and back, by the level's clock.
    Leap(Leap),
    /// In water, which it never leaves.
    Swim {
        /// How far it goes from its home.
        range: Range,
    },
    /// Along the ceiling above it.
    Ceiling {
        /// How far it goes from its home.
        range: Range,
    },
    /// Up and down the wall behind it.
    Wall {
        /// How far it goes from its home.
        range: Range,
    },
    /// On a slant, rebounding from walls.
    Drift {
        /// How far it goes from its home.
        range: Range,
    },
}

/// A place in the air that moves along the map's `path` for the enemy, and sways about that.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hover {
    /// Its speed along the path.
    pub travel: Fine,
    /// How long it rests at each end of the path.
    #[serde(deserialize_with = "count")]
    pub pause: u32,
    /// How far above its home the place is.
    #[serde(deserialize_with = "offset")]
    pub up: i32,
    /// Its sway from side to side.
    pub x: Option<Sway>,
    /// Its sway up and down, which runs a quarter of a swing ahead, so that two alike make a circle.
    pub y: Option<Sway>,
}

/// A smooth swing to and fro.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sway {
    /// How far each way.
    #[serde(deserialize_with = "offset")]
    pub reach: i32,
    /// How long there and back takes.
    #[serde(deserialize_with = "period")]
    pub steps: u32,
}

/// A jump out of lava or sand.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leap {
    /// How high.
    #[serde(deserialize_with = "distance")]
    pub height: i32,
    /// How far forwards. The next leap comes back.
    #[serde(default, deserialize_with = "distance")]
    pub length: i32,
    /// How long it is in the air, during which its `moving` clip plays once.
    #[serde(deserialize_with = "period")]
    pub steps: u32,
    /// How long it hides between leaps.
    #[serde(deserialize_with = "count")]
    pub rest: u32,
    /// Shown, harmless, for the last `warning_steps` of that.
    pub warning: Clip,
    /// How long the warning lasts.
    #[serde(deserialize_with = "period")]
    pub warning_steps: u32,
    /// Played as it comes out.
    pub sound: Option<String>,
}

/// Where a shot starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// At whoever fires it.
    #[default]
    Muzzle,
    /// Over its target, at the ceiling or the top of the screen.
    Above,
}

/// What each difficulty but the normal one changes.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Difficulties {
    /// On easy.
    pub easy: Scales,
    /// On hard.
    pub hard: Scales,
}

impl Difficulties {
    /// Those of a game.
    pub fn on(&self, difficulty: Difficulty) -> Scales {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => Scales::default(),
            Difficulty::Hard => self.hard,
        }
    }
}

/// Shares of what the rules say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scales {
    /// Of the health that a hit takes from Tommy.
    pub damage: Scale,
    /// Of the enemies' health.
    pub health: Scale,
    /// Of the rate at which they recharge.
    pub pace: Scale,
    /// Of the length of their warnings.
    pub warning: Scale,
}

/// A share in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Scale(#[serde(deserialize_with = "scale")] i32);

impl Default for Scale {
    fn default() -> Self {
        Self(whole())
    }
}

impl Scale {
    /// That share of an amount, rounded up so that something never becomes nothing.
    pub fn of(self, amount: i32) -> i32 {
        (amount * self.0 + whole() - 1) / whole()
    }
}
