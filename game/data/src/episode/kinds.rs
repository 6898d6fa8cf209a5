//! The kinds of projectile, item, effect and marker. Distances are pixels and times are steps.

use super::limits::{amount, count, distance, few, percent, period, score, speed, words};
use super::{Ailment, Attack, Clip, Fine, Size};
use serde::Deserialize;

/// A kind of projectile: straight, unless it has thrust or gravity.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectileKind {
    /// Its pictures.
    pub clip: Clip,
    /// Its box. Without one it hits with its lower-left corner, as in 1994.
    pub body: Option<Size>,
    /// Forward speed at the start.
    pub speed: Fine,
    /// Upward speed at the start.
    #[serde(default)]
    pub lift: Fine,
    /// The forward speed that it gains in a step.
    #[serde(default)]
    pub thrust: Fine,
    /// The downward speed that it gains in a step.
    #[serde(default)]
    pub gravity: Fine,
    /// The speed that it keeps when it meets a wall, in per cent. With 0 it ends there.
    #[serde(default, deserialize_with = "percent")]
    pub bounce: i32,
    /// It ends after this long in any case.
    #[serde(default = "long_fuse", deserialize_with = "period")]
    pub fuse: u32,
    /// How far past the sides of the screen it goes on.
    #[serde(default, deserialize_with = "distance")]
    pub margin: i32,
    /// How many there can be at once.
    #[serde(default = "usual_limit", deserialize_with = "few")]
    pub limit: u32,
    /// Health that it takes.
    #[serde(deserialize_with = "amount")]
    pub damage: i32,
    /// What it leaves a survivor with.
    pub ailment: Option<Ailment>,
    /// If not 0 it ends in a blast, which does the harm to all within this distance.
    #[serde(default, deserialize_with = "distance")]
    pub blast: i32,
    /// What a kick turns it into, to fly back at whoever fired it. Without this a kick misses it.
    pub kicked_into: Option<String>,
    /// Whether it harms Tommy alone, and goes on through him and everyone else.
    #[serde(default)]
    pub sweeps: bool,
    /// How long it waits, harmless, before it sets off.
    #[serde(default, deserialize_with = "count")]
    pub delay: u32,
    /// Its pictures meanwhile.
    pub warning: Option<Clip>,
    /// A further effect where an enemy blocks it.
    pub blocked_effect: Option<String>,
    /// The effect where it ends.
    pub last_effect: Option<String>,
    /// Played when it ends in a blast or on a wall.
    pub last_sound: Option<String>,
}

fn long_fuse() -> u32 {
    10_000
}

fn usual_limit() -> u32 {
    20
}

/// Something to pick up.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemKind {
    /// Its pictures.
    pub clip: Clip,
    /// Its picture on the scoreboard, if not the first of those.
    pub icon: Option<Clip>,
    /// Played when it is taken.
    pub sound: Option<String>,
    /// Said when it is taken.
    #[serde(default, deserialize_with = "words")]
    pub message: String,
    /// Score for taking it.
    #[serde(default, deserialize_with = "score")]
    pub score: u32,
    /// Whether the tally at the exit counts it.
    #[serde(default)]
    pub treasure: bool,
    /// Whether it goes in the inventory, and works only when used.
    #[serde(default)]
    pub carried: bool,
    /// Health that it gives.
    #[serde(default, deserialize_with = "amount")]
    pub health: i32,
    /// Energy that it gives.
    #[serde(default, deserialize_with = "amount")]
    pub energy: i32,
    /// Lives that it gives.
    #[serde(default, deserialize_with = "count")]
    pub lives: u32,
    /// Whether it ends poison.
    #[serde(default)]
    pub cures: bool,
    /// For how long it keeps all harm away.
    #[serde(default, deserialize_with = "count")]
    pub shield_steps: u32,
    /// The special weapon that it is.
    pub weapon: Option<Attack>,
    /// Whether taking it ends the level, as an exit does.
    #[serde(default)]
    pub goal: bool,
    /// Whether he keeps it until the level ends, to open devices with.
    #[serde(default)]
    pub key: bool,
}

/// A picture that shows for a while and does nothing.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectKind {
    /// Its pictures.
    pub clip: Clip,
    /// How long it lasts.
    #[serde(deserialize_with = "period")]
    pub steps: u32,
    /// How far it goes up in a step.
    #[serde(default, deserialize_with = "speed")]
    pub rise: i32,
}

/// The pictures of the fixtures of a level. One without a picture works unseen.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Markers {
    /// A checkpoint not yet reached.
    pub checkpoint: Option<Clip>,
    /// One that has been.
    pub lit_checkpoint: Option<Clip>,
    /// The way out.
    pub exit: Option<Clip>,
    /// Something to read.
    pub sign: Option<Clip>,
}
