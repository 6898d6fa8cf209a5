//! The moves that Tommy has only if the rules have their sections. Distances are pixels, and
//! times are steps. Without its pictures a move shows the nearest 1994 pose.

use super::limits::{amount, count, distance, period, side, speed};
use super::{Ailment, Clip, Fine, Muzzle};
use serde::Deserialize;

/// The kick in the air and under water, which bounces him off what it strikes.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AirKick {
    /// How long a tap keeps his foot out.
    #[serde(deserialize_with = "period")]
    pub steps: u32,
    /// A kick that strikes this soon after its press is well timed.
    #[serde(deserialize_with = "count")]
    pub timing: u32,
    /// How far it reaches below his body.
    #[serde(deserialize_with = "distance")]
    pub below: i32,
    /// How far ahead.
    #[serde(deserialize_with = "distance")]
    pub ahead: i32,
    /// How far behind.
    #[serde(deserialize_with = "distance")]
    pub behind: i32,
    /// Health that it takes.
    #[serde(deserialize_with = "amount")]
    pub damage: i32,
    /// What it leaves a survivor with.
    pub ailment: Option<Ailment>,
    /// How high he bounces.
    #[serde(deserialize_with = "distance")]
    pub bounce: i32,
    /// How much higher a well-timed kick takes him.
    #[serde(deserialize_with = "distance")]
    pub timed_bonus: i32,
    /// His pictures while he kicks.
    pub kicking: Option<Clip>,
    /// His pictures as he bounces up.
    pub bouncing: Option<Clip>,
    /// The same after a well-timed kick.
    pub soaring: Option<Clip>,
    /// Shown under his feet at a bounce.
    pub bounce_effect: Option<String>,
    /// The same at a well-timed one.
    pub timed_effect: Option<String>,
}

/// Crouching.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crouch {
    /// The height of his body.
    #[serde(deserialize_with = "side")]
    pub height: i32,
    /// Where a shot starts.
    pub muzzle: Muzzle,
    /// His pictures.
    pub crouching: Option<Clip>,
    /// His pictures from each shot on.
    pub shooting: Option<Clip>,
}

/// Shooting upwards.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShootUp {
    /// What the gun fires. Its `lift` takes it up.
    pub projectile: String,
    /// Where a shot starts.
    pub muzzle: Muzzle,
    /// His pictures on the ground, from each shot on.
    pub standing: Option<Clip>,
    /// The same in the air.
    pub airborne: Option<Clip>,
}

/// Climbing.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climb {
    /// Upwards.
    #[serde(deserialize_with = "speed")]
    pub up: i32,
    /// Downwards.
    #[serde(deserialize_with = "speed")]
    pub down: i32,
    /// How far his middle can be from a tile that he catches hold of.
    #[serde(deserialize_with = "speed")]
    pub reach: i32,
    /// His pictures. Their `hold` counts pixels climbed.
    pub climbing: Option<Clip>,
    /// His pictures from each shot on.
    pub shooting: Option<Clip>,
}

/// Swimming.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swim {
    /// His speed with an arrow held.
    pub speed: Fine,
    /// His speed at the start of a stroke.
    pub stroke: Fine,
    /// Between strokes.
    #[serde(deserialize_with = "period")]
    pub stroke_steps: u32,
    /// How fast he floats up when left alone. Below 0 he sinks.
    pub buoyancy: Fine,
    /// How high he leaps from the surface.
    #[serde(deserialize_with = "distance")]
    pub leap: i32,
    /// How long he can stay under. With 0 he never drowns.
    #[serde(default, deserialize_with = "count")]
    pub breath: u32,
    /// Health that he then loses, as often as he can be hurt.
    #[serde(default, deserialize_with = "amount")]
    pub drowning_damage: i32,
    /// His pictures when he goes left or right.
    pub swimming: Option<Clip>,
    /// His pictures otherwise.
    pub floating: Option<Clip>,
    /// Shown on the surface where he falls in or leaps out.
    pub splash_effect: Option<String>,
}
