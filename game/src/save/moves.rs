//! The part of a save that holds the moves which the 1994 game lacks.

use serde::{Deserialize, Serialize};

use super::checks::{Checked, OFFSETS, PLACES, require, within};
use crate::data::episode::Rules;
use crate::world::episode::player::moves::{self, AirKickState, Arc, Foot, SwimState};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stance {
    #[default]
    Upright,
    Crouching,
    Climbing,
    Swimming,
}

/// Times are steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moves {
    stance: Stance,
    looking_steps: u32,
    /// The age of a kick in the air, and how long it has left.
    foot: Option<(u32, u32)>,
    /// Since the last bounce.
    bounce_steps: Option<u32>,
    bounce_timed: bool,
    struck: Vec<u32>,
    kick_key_spent: bool,
    launched: bool,
    lift: i32,
    extra_pull: i32,
    flung_moves: u32,
    /// In sixteenths of a pixel, across and then down.
    swim_speed: (i32, i32),
    stroke_steps: u32,
    steps_under: u32,
}

impl Moves {
    pub fn of(moves: &moves::Moves) -> Self {
        let (kick, arc, swim) = (&moves.air_kick, moves.arc, moves.swim);
        Self {
            stance: match moves.stance {
                moves::Stance::Upright => Stance::Upright,
                moves::Stance::Crouching => Stance::Crouching,
                moves::Stance::Climbing => Stance::Climbing,
                moves::Stance::Swimming => Stance::Swimming,
            },
            looking_steps: moves.looking,
            foot: kick.foot.map(|foot| (foot.age, foot.steps_left)),
            bounce_steps: kick.bounce.map(|(_, steps)| steps),
            bounce_timed: matches!(kick.bounce, Some((moves::Bounce::Timed, _))),
            struck: kick.struck.clone(),
            kick_key_spent: kick.is_key_spent,
            launched: arc.is_launched,
            lift: arc.lift,
            extra_pull: arc.extra_pull,
            flung_moves: moves.flung,
            swim_speed: swim.speed,
            stroke_steps: swim.stroke_steps,
            steps_under: swim.steps_under,
        }
    }

    pub fn rebuild(&self, rules: &Rules) -> Checked<moves::Moves> {
        const WHAT: &str = "Tommy's move";
        let (stance, is_allowed) = match self.stance {
            Stance::Upright => (moves::Stance::Upright, true),
            Stance::Crouching => (moves::Stance::Crouching, rules.crouch.is_some()),
            Stance::Climbing => (moves::Stance::Climbing, rules.climb.is_some()),
            Stance::Swimming => (moves::Stance::Swimming, rules.swim.is_some()),
        };
        require(is_allowed, WHAT)?;
        let bounce = if self.bounce_timed {
            moves::Bounce::Timed
        } else {
            moves::Bounce::Plain
        };
        let (across, down) = self.swim_speed;
        Ok(moves::Moves {
            stance,
            air_kick: AirKickState {
                foot: self.foot.map(|(age, steps_left)| Foot { age, steps_left }),
                bounce: self.bounce_steps.map(|steps| (bounce, steps)),
                struck: self.struck.clone(),
                is_key_spent: self.kick_key_spent,
            },
            arc: Arc {
                is_launched: self.launched,
                lift: within(PLACES, self.lift, WHAT)?,
                extra_pull: within(PLACES, self.extra_pull, WHAT)?,
            },
            swim: SwimState {
                speed: (within(OFFSETS, across, WHAT)?, within(OFFSETS, down, WHAT)?),
                stroke_steps: self.stroke_steps,
                steps_under: self.steps_under,
            },
            flung: self.flung_moves,
            looking: self.looking_steps,
        })
    }
}
