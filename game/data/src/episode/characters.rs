//! The kinds of character, and the boxes, ranges and clips that other kinds use too.
//! Distances are pixels and times are steps.

use super::limits::{
    amount, count, distance, offset, percent, period, positive, rate, score, side, speed, words,
};
use super::{Blow, Fine, Motion, Origin, TOMMY, Transformation};
use serde::{Deserialize, Serialize};

/// A box.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    /// Across.
    #[serde(deserialize_with = "side")]
    pub width: i32,
    /// Up and down.
    #[serde(deserialize_with = "side")]
    pub height: i32,
}

/// How near something is: at most this far on each axis, from feet to feet.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range {
    /// Across.
    #[serde(deserialize_with = "distance")]
    pub x: i32,
    /// Up and down.
    #[serde(deserialize_with = "distance")]
    pub y: i32,
}

impl Range {
    /// Whether two points are this near.
    pub fn holds(self, (x, y): (i32, i32), (other_x, other_y): (i32, i32)) -> bool {
        (x - other_x).abs() <= self.x && (y - other_y).abs() <= self.y
    }
}

/// An animation.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    /// The strip that its pictures come from.
    pub strip: String,
    /// Which of them, from 0. With none listed, all of them.
    #[serde(default)]
    pub frames: Vec<usize>,
    /// How long each is shown.
    #[serde(default = "one", deserialize_with = "period")]
    pub hold: u32,
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}

/// What an attack can leave a character with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ailment {
    /// Takes health now and then.
    Poison,
    /// Stops it for a short while.
    Sleep,
    /// Stops it for longer.
    Paralysis,
}

/// Tommy, or a kind of enemy.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CharacterKind {
    /// Its box. Without one it meets walls as in 1994, by the corners of its picture.
    pub body: Option<Size>,
    /// Full health.
    #[serde(deserialize_with = "positive")]
    pub health: i32,
    /// Full energy.
    #[serde(deserialize_with = "amount")]
    pub energy: i32,
    /// It regains 1 energy every so many steps; never with 0.
    #[serde(deserialize_with = "count")]
    pub energy_steps: u32,
    /// The charge that it gains in a step, of 100.
    #[serde(deserialize_with = "rate")]
    pub charge_rate: i32,
    /// Ailments that it cannot get.
    pub immune: Vec<Ailment>,
    /// Taken off a straight shot that hits it from the front.
    #[serde(deserialize_with = "amount")]
    pub armour: i32,
    /// The blows that do it no harm.
    pub blocks: Vec<Blow>,
    /// Whether a kick from the air hurts Tommy, and does not bounce him.
    pub spiked: bool,
    /// When it turns into another kind. The first that is due counts.
    pub changes: Vec<Transformation>,
    /// If not 0, it comes back this long after it has died.
    #[serde(deserialize_with = "count")]
    pub returns: u32,
    /// How long it takes to die.
    #[serde(deserialize_with = "count")]
    pub dying_steps: u32,

    /// Health that its touch takes.
    #[serde(deserialize_with = "amount")]
    pub touch: i32,
    /// Score for defeating it.
    #[serde(deserialize_with = "score")]
    pub score: u32,
    /// An effect that shows the score, in place of a message.
    pub score_effect: Option<String>,
    /// An effect where its remains vanish.
    pub last_effect: Option<String>,
    /// An item that it leaves.
    pub drops: Option<String>,
    /// Whether its health is shown and the exit waits for its defeat.
    pub boss: bool,

    /// It is dormant until Tommy is this near. Without this it never is.
    pub wakes: Option<Range>,
    /// Whether it must also see him to wake.
    pub lurks: bool,
    /// Timer ticks between its moves.
    #[serde(deserialize_with = "period")]
    pub period: u32,
    /// The length of a move.
    #[serde(deserialize_with = "speed")]
    pub speed: i32,
    /// If not 0, its speed once it has turned at a wall.
    #[serde(deserialize_with = "speed")]
    pub turned_speed: i32,
    /// The falling speed that it gains in a move.
    #[serde(deserialize_with = "speed")]
    pub gravity: i32,
    /// Whether it drops through the ledges that can be jumped through. It needs a `body` for this.
    pub heavy: bool,
    /// Whether it keeps from drops and hazards.
    pub careful: bool,
    /// It faces Tommy when he is this near.
    pub chases: Option<Range>,
    /// How it gets about.
    pub motion: Motion,
    /// Where it flies, if it does.
    pub flight: Option<Flight>,
    /// What it does when charged, in turn.
    pub attacks: Vec<Attack>,
    /// How it changes as it is worn down, in order.
    pub phases: Vec<Phase>,

    /// Its pictures on the move. Every enemy has them.
    pub moving: Option<Clip>,
    /// Its pictures when dormant.
    pub dormant: Option<Clip>,
    /// Its pictures when asleep or paralysed.
    pub stunned: Option<Clip>,
    /// Its pictures just after a blow has hurt it or bounced off it.
    pub hurt: Option<Clip>,
    /// Its pictures just before it comes back.
    pub returning: Option<Clip>,
    /// Its pictures when dying.
    pub dying: Option<Clip>,
    /// Played when it wakes.
    pub wake_sound: Option<String>,
    /// For how long the screen shakes when it dies.
    #[serde(deserialize_with = "count")]
    pub shake: u32,
}

impl CharacterKind {
    /// What makes it impossible to play.
    pub(super) fn contradiction(&self) -> Option<&'static str> {
        let is_walker = matches!(self.motion, Motion::Walk {});
        if self.changes.iter().any(|change| change.into == TOMMY) {
            Some("it cannot change into Tommy")
        } else if !is_walker && self.body.is_none() {
            Some("its `motion` needs a `body`")
        } else if !is_walker && self.flight.is_some() {
            Some("it has both a `motion` and a `flight`")
        } else {
            None
        }
    }

    /// Whether it is harmless and cannot be lost, so that it is only there to bounce on.
    pub fn is_stepping_stone(&self) -> bool {
        self.touch == 0 && !self.is_counted()
    }

    /// Whether it can be defeated for good, and so counts in a level's tally.
    pub fn is_counted(&self) -> bool {
        let is_proof = Blow::ALL.iter().all(|blow| self.blocks.contains(blow));
        self.returns == 0 && !(is_proof && self.changes.is_empty())
    }
}

impl Default for CharacterKind {
    fn default() -> Self {
        Self {
            body: None,
            health: 1,
            energy: 0,
            energy_steps: 0,
            charge_rate: 100,
            immune: Vec::new(),
            armour: 0,
            blocks: Vec::new(),
            spiked: false,
            changes: Vec::new(),
            returns: 0,
            dying_steps: 0,
            touch: 1,
            score: 0,
            score_effect: None,
            last_effect: None,
            drops: None,
            boss: false,
            wakes: None,
            lurks: false,
            period: 1,
            speed: 0,
            turned_speed: 0,
            gravity: 1,
            heavy: false,
            careful: false,
            chases: None,
            motion: Motion::Walk {},
            flight: None,
            attacks: Vec::new(),
            phases: Vec::new(),
            moving: None,
            dormant: None,
            stunned: None,
            hurt: None,
            returning: None,
            dying: None,
            wake_sound: None,
            shake: 0,
        }
    }
}

/// Where a flying enemy keeps station.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    /// This far to one side of Tommy.
    #[serde(deserialize_with = "distance")]
    pub distance: i32,
    /// This far above his feet.
    #[serde(deserialize_with = "distance")]
    pub height: i32,
    /// It goes home when he is further than this from there.
    pub territory: Range,
}

/// An enemy's attack or one of Tommy's special weapons: a warning, then a shot, dash or leap.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    /// An enemy uses it only when it sees Tommy this near.
    pub range: Option<Range>,
    /// An enemy uses it only after entering this many of its phases.
    pub phase: usize,
    /// What it costs.
    #[serde(deserialize_with = "amount")]
    pub energy: i32,
    /// How long the warning lasts.
    #[serde(deserialize_with = "count")]
    pub wind_up_steps: u32,
    /// The pictures of the warning.
    pub wind_up: Option<Clip>,
    /// How long the strike lasts.
    #[serde(deserialize_with = "count")]
    pub strike_steps: u32,
    /// The pictures of the strike.
    pub strike: Option<Clip>,
    /// Played as it strikes.
    pub sound: Option<String>,
    /// What it fires.
    pub shots: Vec<Shot>,
    /// What it fires as its leap lands.
    pub landing: Vec<Shot>,
    /// For how long the screen shakes as it strikes or, if it leaps, lands.
    #[serde(deserialize_with = "count")]
    pub shake: u32,
    /// Whether shots, or a flier's dash, go towards Tommy and not straight ahead.
    pub aimed: bool,
    /// Forward speed during the strike.
    #[serde(deserialize_with = "speed")]
    pub dash: i32,
    /// Upward speed as the strike begins.
    #[serde(deserialize_with = "speed")]
    pub leap: i32,
    /// Added to its touch during the strike.
    #[serde(deserialize_with = "amount")]
    pub damage: i32,
    /// How far past its body the strike touches.
    #[serde(deserialize_with = "distance")]
    pub reach: i32,
    /// What that touch leaves Tommy with.
    pub ailment: Option<Ailment>,
}

/// One projectile of an attack.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// Its kind.
    pub projectile: String,
    /// Its middle starts this far ahead of the character's.
    #[serde(default, deserialize_with = "offset")]
    pub ahead: i32,
    /// And this far above the character's feet.
    #[serde(default, deserialize_with = "offset")]
    pub up: i32,
    /// Added to its upward speed, to fan several out.
    #[serde(default)]
    pub lift: Fine,
    /// Whether it goes out behind the character.
    #[serde(default)]
    pub backward: bool,
    /// Where it starts. One from above starts `ahead` of its target.
    #[serde(default)]
    pub origin: Origin,
    /// An effect on the floor under the place where it starts.
    pub floor_effect: Option<String>,
}

/// A stage of a long fight.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins at this health, in per cent.
    #[serde(deserialize_with = "percent")]
    pub health: i32,
    /// The charge rate from then on.
    #[serde(deserialize_with = "rate")]
    pub charge_rate: i32,
    /// The speed from then on.
    #[serde(deserialize_with = "speed")]
    pub speed: i32,
    /// What the character says, roaring.
    #[serde(default, deserialize_with = "words")]
    pub cry: String,
    /// Its pictures as it roars.
    pub roar: Option<Clip>,
    /// A signal that is on from then until Tommy dies.
    pub signal: Option<String>,
    /// An item that it lets fall.
    pub drops: Option<String>,
}
