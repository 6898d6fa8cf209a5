//! The numbers behind Tommy's states. Distances are pixels; a period is in timer ticks, and any
//! other time is in steps. `1994.toml` holds the value of each in the 1994 game.

use super::Ailment;
use super::Clip;
use super::limits::{
    amount, count, distance, few, offset, percent, period, positive, score, speed, speeds,
};
use serde::Deserialize;

/// The game as a whole.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// Whether W starts the next level.
    pub warp: bool,
    /// Lives at the start.
    #[serde(deserialize_with = "few")]
    pub lives: u32,
    /// Whether Tommy can die. If not, lives only count down, and each level restores them.
    pub mortal: bool,
    /// Whether a change of state takes effect at once, with no frame spent standing or starting.
    pub prompt: bool,
    /// Whether the rules ask for sounds.
    pub sounds: bool,
    /// Score for finding a secret.
    #[serde(deserialize_with = "score")]
    pub secret_score: u32,
    /// Score at the exit for each of secrets, treasures and enemies of which none was missed.
    #[serde(deserialize_with = "score")]
    pub perfect_score: u32,
    /// How long Tommy cheers at the exit.
    #[serde(deserialize_with = "count")]
    pub cheer_steps: u32,
    /// The percentage of the score that going on after a game over costs. Unless it is 0, the level
    /// then starts again, and continuing a saved game gives no lives back.
    #[serde(deserialize_with = "percent")]
    pub continue_cost: i32,
}

/// Running.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// Top speed.
    #[serde(deserialize_with = "speed")]
    pub speed: i32,
    /// Between pictures of the run cycle.
    #[serde(deserialize_with = "period")]
    pub period: u32,
    /// Whether speed carries from one state to the next, and is lost only by stopping.
    pub momentum: bool,
}

/// The rising half of a jump.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jump {
    /// Upward speed at take-off, which drops by 1 each move.
    #[serde(deserialize_with = "speed")]
    pub rise: i32,
    /// What divides the upward speed each move once the key is let go.
    #[serde(deserialize_with = "positive")]
    pub release_divisor: i32,
    /// How long a press waits for the ground. With 0 he jumps whenever the key is held.
    #[serde(deserialize_with = "count")]
    pub buffer: u32,
    /// How long after leaving a ledge he can still jump.
    #[serde(deserialize_with = "count")]
    pub coyote: u32,
    /// Steering speed in a jump begun with no arrow held.
    #[serde(deserialize_with = "speed")]
    pub steer: i32,
    /// Steering speed leftwards in a jump begun with an arrow held.
    #[serde(deserialize_with = "speed")]
    pub boosted_left: i32,
    /// The same rightwards.
    #[serde(deserialize_with = "speed")]
    pub boosted_right: i32,
    /// Whether a jump from a run begins in the step of the press, as one from standing does.
    pub instant: bool,
    /// Whether Down and the jump key drop him through a ledge.
    pub drops_through: bool,
    /// How far he slips aside to get past a corner that he bumps.
    #[serde(deserialize_with = "speed")]
    pub corner_slack: i32,
    /// How far below a wall's top he can fall against it and still get onto it.
    #[serde(deserialize_with = "speed")]
    pub ledge_slack: i32,
}

/// Falling.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fall {
    /// The drop in each move; the last goes on for good.
    #[serde(deserialize_with = "speeds")]
    pub drops: Vec<i32>,
    /// Whether he can turn round.
    pub turns: bool,
    /// Steering speed in a fall begun with no arrow held.
    #[serde(deserialize_with = "speed")]
    pub drift: i32,
    /// Steering speeds in a fall begun with an arrow held; the last goes on for good.
    #[serde(deserialize_with = "speeds")]
    pub boosted_drifts: Vec<i32>,
    /// For how many moves each of those lasts.
    #[serde(deserialize_with = "period")]
    pub drift_moves: u32,
    /// The shift of the picture of him falling leftwards with the gun.
    #[serde(deserialize_with = "offset")]
    pub gun_shift: i32,
}

/// What jumping and falling share.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Air {
    /// Between moves.
    #[serde(deserialize_with = "period")]
    pub period: u32,
    /// How much steering can change his speed in one move.
    #[serde(deserialize_with = "positive")]
    pub grip: i32,
    /// Unsteered, he slows by 1 every so many moves. With 0 he stops at once.
    #[serde(deserialize_with = "count")]
    pub coast: u32,
    /// Ticks between shots.
    #[serde(deserialize_with = "count")]
    pub gun_period: u32,
}

/// Kicking.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kick {
    /// Between phases.
    #[serde(deserialize_with = "period")]
    pub period: u32,
    /// How long a press waits for him to be charged. One that waits also breaks off his shooting.
    #[serde(deserialize_with = "count")]
    pub buffer: u32,
    /// Health that it takes.
    #[serde(deserialize_with = "amount")]
    pub damage: i32,
    /// What it leaves a survivor with.
    pub ailment: Option<super::Ailment>,
    /// How far past his body it strikes.
    #[serde(deserialize_with = "distance")]
    pub reach: i32,
    /// How many of the first pictures do no harm.
    #[serde(deserialize_with = "count")]
    pub wind_up: u32,
    /// Forward movement in each phase.
    #[serde(deserialize_with = "speed")]
    pub creep: i32,
    /// The same with the forward key held.
    #[serde(deserialize_with = "speed")]
    pub lunge: i32,
    /// How high he bounces at the peak.
    #[serde(deserialize_with = "speed")]
    pub hop: i32,
    /// How many bounces holding the key can add.
    #[serde(deserialize_with = "count")]
    pub bounces: u32,
    /// The kick facing left.
    pub left: KickMove,
    /// The kick facing right.
    pub right: KickMove,
}

/// The kick in one direction.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KickMove {
    /// Frames of the strip `tommy`, one for each phase.
    pub poses: Vec<usize>,
    /// The number of its first phase. The last one decides whether he next pulls an idle face.
    #[serde(default, deserialize_with = "count")]
    pub first_phase: u32,
    /// The phase in which he bounces.
    #[serde(default, deserialize_with = "count")]
    pub peak_phase: u32,
    /// How far from a wall ahead he is put first.
    #[serde(default, deserialize_with = "distance")]
    pub back_off: i32,
}

/// Shooting on the ground.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shoot {
    /// What the gun fires.
    pub projectile: String,
    /// Whether he fires as soon as he is charged, not on the beat of the pictures.
    pub quick_draw: bool,
    /// Between shots when standing.
    #[serde(deserialize_with = "period")]
    pub period: u32,
    /// Between strides when running.
    #[serde(deserialize_with = "period")]
    pub stride_period: u32,
    /// The length of a stride.
    #[serde(deserialize_with = "speed")]
    pub stride: i32,
    /// His pictures when running. The second is the beat on which he fires.
    pub running: Clip,
    /// How fast he sinks after running off a ledge. With 0 he falls.
    #[serde(deserialize_with = "speed")]
    pub sink: i32,
    /// How far from a wall on his right he is put first.
    #[serde(deserialize_with = "distance")]
    pub back_off: i32,
    /// The shifts of the gun drawn, firing and recoiling, facing left.
    pub shifts_left: [i8; 3],
    /// The same facing right.
    pub shifts_right: [i8; 3],
    /// Where a shot starts when he stands.
    pub muzzle: Muzzle,
    /// The same when he runs.
    pub running_muzzle: Muzzle,
    /// The same in the air.
    pub air_muzzle: Muzzle,
}

/// The lower-left corner of a new shot, from Tommy's.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muzzle {
    /// Rightwards, when he faces left.
    #[serde(deserialize_with = "offset")]
    pub left: i32,
    /// Rightwards, when he faces right.
    #[serde(deserialize_with = "offset")]
    pub right: i32,
    /// Upwards.
    #[serde(deserialize_with = "offset")]
    pub up: i32,
}

/// Being hit.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hurt {
    /// How many times he changes between picture and silhouette, safe from harm.
    #[serde(deserialize_with = "period")]
    pub blinks: u32,
    /// How fast he is thrown back.
    #[serde(deserialize_with = "speed")]
    pub knock_back: i32,
    /// How long he is out of control.
    #[serde(deserialize_with = "count")]
    pub reel_steps: u32,
    /// Health that a hazard tile takes. With 0 there are no hazards.
    #[serde(deserialize_with = "amount")]
    pub hazard_damage: i32,
    /// How fast a hazard underfoot throws him up.
    #[serde(deserialize_with = "speed")]
    pub hazard_bounce: i32,
    /// Whether he can fall out of the bottom of a map, which costs a life.
    pub bottomless: bool,
}

/// How the camera follows Tommy.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    /// Whether it glides after him. If not, he pushes it from a dead zone.
    pub glide: bool,
    /// How far a gliding camera looks ahead.
    #[serde(deserialize_with = "distance")]
    pub lead: i32,
    /// The screen row at which it holds the ground.
    #[serde(deserialize_with = "distance")]
    pub ground_row: i32,
    /// How far Up and Down move it.
    #[serde(deserialize_with = "distance")]
    pub look: i32,
    /// How long they must be held first.
    #[serde(deserialize_with = "count")]
    pub look_delay: u32,
    /// In a fall it aims at where he will be in so many steps.
    #[serde(deserialize_with = "speed")]
    pub foresight: i32,
    /// How far it sinks to show what is below the edge that he stands at.
    #[serde(deserialize_with = "distance")]
    pub peek: i32,
}

/// Poison, sleep and paralysis.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ailments {
    /// Health that each dose of poison takes.
    #[serde(deserialize_with = "amount")]
    pub poison_damage: i32,
    /// Between doses.
    #[serde(deserialize_with = "period")]
    pub poison_period: u32,
    /// After how many doses it wears off.
    #[serde(deserialize_with = "period")]
    pub poison_doses: u32,
    /// The chance of waking in each step, in per cent.
    #[serde(deserialize_with = "percent")]
    pub sleep_recovery: i32,
    /// The chance of moving again in each step, in per cent.
    #[serde(deserialize_with = "percent")]
    pub paralysis_recovery: i32,
    /// If not 0, sleep lasts this long and chance has no part in it.
    #[serde(deserialize_with = "count")]
    pub sleep_steps: u32,
    /// The same for paralysis.
    #[serde(deserialize_with = "count")]
    pub paralysis_steps: u32,
    /// What each press of a key takes off that time. If not 0, it also skips a dose of poison.
    #[serde(deserialize_with = "count")]
    pub shake_off: u32,
    /// Played once over Tommy as that time runs out.
    pub time_left: Option<Clip>,
    /// Shown over a poisoned character.
    pub poison_icon: Option<Clip>,
    /// Shown over a sleeping one.
    pub sleep_icon: Option<Clip>,
    /// Shown over a paralysed one.
    pub paralysis_icon: Option<Clip>,
}

impl Ailments {
    /// How long a stun lasts, or 0 if chance ends it.
    pub fn steps_of(&self, stun: Ailment) -> u32 {
        match stun {
            Ailment::Sleep => self.sleep_steps,
            _ => self.paralysis_steps,
        }
    }
}

/// Pictures of Tommy beyond those of the 1994 states.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Poses {
    /// Standing still.
    pub breathing: Option<Clip>,
    /// Just after a fall.
    pub landing: Option<Clip>,
    /// Thrown back by a hit.
    pub reeling: Option<Clip>,
    /// At the exit.
    pub cheering: Option<Clip>,
    /// Drawn over him while a shield lasts.
    pub shield: Option<Clip>,
}
