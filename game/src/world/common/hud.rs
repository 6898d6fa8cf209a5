//! The numbers that the scoreboard shows.

use super::report::Count;

/// How full something is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauge {
    /// From 0.
    pub value: i32,
    /// The most that it holds.
    pub full: i32,
}

/// The chosen item or weapon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its name in the rules.
    pub name: String,
    /// Its icon, an index into [`Content::sprites`](crate::world::Content::sprites).
    pub sprite: usize,
    /// How many he has; of a weapon, how many shots his energy pays for.
    pub count: u32,
}

/// What the scoreboard shows. The 1994 game has only the first four.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hud {
    /// Points.
    pub score: u32,
    /// This one included.
    pub lives: u32,
    /// Health lost.
    pub hits: u32,
    /// Tommy's health.
    pub health: Gauge,
    /// His energy.
    pub energy: Gauge,
    /// His charge.
    pub charge: Gauge,
    /// What Use would use.
    pub item: Option<Slot>,
    /// What Special would fire.
    pub weapon: Option<Slot>,
    /// The icons of the keys that he holds, as indices into [`Content::sprites`](crate::world::Content::sprites).
    pub keys: Vec<usize>,
    /// The health of a boss that is awake.
    pub boss: Option<Gauge>,
    /// This level's secrets.
    pub secrets: Count,
}
