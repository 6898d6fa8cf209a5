//! Jumping and falling.

use super::{Player, State, pose};
use crate::world::body::Direction;
use crate::world::stage::Stage;
use crate::world::timer::Timer;
use crate::world::{Facing, Keys};
use serde::{Deserialize, Serialize};

/// The phases in the air, counted from [`pose::JUMPING`]. The gun adds to either.
const RISING: u32 = 0;
const FALLING: u32 = 1;
const WITH_GUN: u32 = 2;
/// A fall of at least this many moves ends in a crouch, for this many steps.
const HARD_FALL_MOVES: u32 = 6;
const LANDING_STEPS: u32 = 4;

/// What he keeps track of off the ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Flight {
    /// Whether an arrow was held as the jump or fall began.
    is_boosted: bool,
    /// Whether something threw him up, so that the jump key has no say in how high.
    is_thrown: bool,
    /// Moves since the jump or fall began.
    moves: u32,
    gun_clock: Timer,
    /// Steps for which a press of the jump key still counts.
    buffered: u32,
    /// Steps for which he can still jump from the ground that he has left.
    coyote: u32,
}

impl Player {
    pub(super) fn note_jump_key(&mut self, pressed: Keys, stage: &Stage) {
        let (air, rules) = (&mut self.stance.air, &stage.rules.jump);
        air.buffered = if pressed.contains(Keys::JUMP) {
            rules.buffer
        } else {
            air.buffered.saturating_sub(1)
        };
        if !self.stance.state.is_airborne() {
            air.coyote = rules.coyote;
        }
    }

    pub(super) fn wants_to_jump(&self, stage: &Stage) -> bool {
        match stage.rules.jump.buffer {
            0 => self.holds(Keys::JUMP),
            _ => self.stance.air.buffered > 0 && self.character.stun.is_none() && self.is_in_play(),
        }
    }

    pub(super) fn start_jump(&mut self, stage: &mut Stage) {
        self.take_off(stage.rules.jump.rise, stage);
        stage.play("jump");
    }

    /// Sends him up whatever he was doing.
    pub(super) fn throw_up(&mut self, rise: i32, stage: &Stage) {
        self.take_off(rise, stage);
        (self.stance.air.is_thrown, self.stance.air.is_boosted) = (true, true);
        self.stance.kick.is_immune = false;
    }

    fn take_off(&mut self, rise: i32, stage: &Stage) {
        self.character.vy = -rise;
        self.stance.air = Flight {
            is_boosted: self.holds_arrow(),
            ..Flight::default()
        };
        self.stance.phase = RISING;
        self.strike_pose(pose::JUMPING, stage);
        self.stance.state = State::Jump;
    }

    pub(super) fn jump(&mut self, stage: &mut Stage) {
        if !self.is_time_to_move(stage) {
            return;
        }
        self.steer_jump(stage);
        let rise = -self.character.vy;
        let is_held = self.holds(Keys::JUMP) || self.stance.air.is_thrown;
        self.character.vy = -(if is_held {
            rise - 1
        } else {
            rise / stage.rules.jump.release_divisor
        })
        .max(0);
        let rise = self.character.slide_down(stage);
        self.shoot_in_air(stage);
        self.pose_in_air(RISING, stage);
        self.follow(Direction::Up, rise, stage);
        if rise == 0 {
            self.stance.state = State::FallStart;
        }
    }

    fn steer_jump(&mut self, stage: &mut Stage) {
        let rules = &stage.rules.jump;
        let arrow = self.arrow(Facing::Left);
        self.character.body.facing = arrow.unwrap_or(self.facing());
        let speed = arrow.map(|facing| match facing {
            _ if !self.stance.air.is_boosted => rules.steer,
            Facing::Left => rules.boosted_left,
            Facing::Right => rules.boosted_right,
        });
        // Rightwards, the 1994 camera looks at where he was before the move.
        if arrow == Some(Facing::Right) {
            let distance =
                stage
                    .terrain
                    .reach(&self.character.body, Direction::Right, speed.unwrap_or(0));
            self.follow(Direction::Right, distance, stage);
        }
        let distance = self.steer(speed, stage);
        if arrow == Some(Facing::Left) {
            self.follow(Direction::Left, distance, stage);
        }
    }

    /// Moves across, tending to a forward `speed` or, with none, to rest. Returns the distance.
    fn steer(&mut self, speed: Option<i32>, stage: &Stage) -> i32 {
        let rules = &stage.rules.air;
        let grip = match (speed, self.stance.air.moves.checked_rem(rules.coast)) {
            (None, Some(beat)) => i32::from(beat == 0),
            (None, None) => i32::MAX,
            (Some(_), _) => rules.grip,
        };
        self.set_speed(self.speed() + (speed.unwrap_or(0) - self.speed()).clamp(-grip, grip));
        self.character.slide_across(stage)
    }

    pub(super) fn start_fall(&mut self, stage: &Stage) {
        self.stance.air = Flight {
            is_boosted: self.holds_arrow(),
            buffered: self.stance.air.buffered,
            coyote: self.stance.air.coyote,
            ..Flight::default()
        };
        let is_left = self.facing() == Facing::Left;
        self.shifts[pose::FALLING_WITH_GUN] = if is_left {
            stage.rules.fall.gun_shift
        } else {
            0
        };
        self.pose_in_air(FALLING, stage);
        self.stance.state = State::Fall;
    }

    pub(super) fn fall(&mut self, stage: &mut Stage) {
        let may_jump = self.stance.air.coyote > 0 && self.wants_to_jump(stage);
        self.stance.air.coyote = self.stance.air.coyote.saturating_sub(1);
        if self.is_time_to_move(stage) {
            self.shoot_in_air(stage);
            self.pose_in_air(FALLING, stage);
            self.drop_and_drift(stage);
            if !self.is_free(Direction::Down, stage) {
                self.land(stage);
            }
        }
        if may_jump {
            self.stance.state = State::JumpStart;
        }
    }

    fn drop_and_drift(&mut self, stage: &mut Stage) {
        let rules = &stage.rules.fall;
        let earlier_moves = self.stance.air.moves - 1;
        let drop = entry(&rules.drops, earlier_moves);
        self.character.vy = stage
            .terrain
            .stride(&mut self.character.body, Direction::Down, drop);

        if let Some(facing) = self.arrow(Facing::Left).filter(|_| rules.turns) {
            self.character.body.facing = facing;
        }
        let boosted_drift = entry(&rules.boosted_drifts, earlier_moves / rules.drift_moves);
        let drift = if self.stance.air.is_boosted {
            boosted_drift
        } else {
            rules.drift
        };
        let distance = self.steer(self.holds_forward().then_some(drift), stage);
        self.follow(self.forward(), distance, stage);
        self.follow(Direction::Down, self.character.vy, stage);
    }

    fn land(&mut self, stage: &mut Stage) {
        stage.terrain.settle(&mut self.character.body);
        self.character.vy = 0;
        self.stance.state = State::Stand;
        if self.stance.air.moves >= HARD_FALL_MOVES {
            self.stance.landing = LANDING_STEPS;
            stage.play("land");
        }
    }

    fn is_time_to_move(&mut self, stage: &Stage) -> bool {
        let air = &mut self.stance.air;
        air.gun_clock.add(stage.ticks);
        let is_time = self.stance.timer.fires(stage.ticks, stage.rules.air.period);
        air.moves = air.moves.saturating_add(is_time.into());
        is_time
    }

    fn shoot_in_air(&mut self, stage: &mut Stage) {
        if self.holds(Keys::SHOOT) && self.stance.air.gun_clock.take(stage.rules.air.gun_period) {
            self.fire(stage);
        }
    }

    fn pose_in_air(&mut self, phase: u32, stage: &Stage) {
        self.stance.phase = phase + if self.holds(Keys::SHOOT) { WITH_GUN } else { 0 };
        self.strike_pose(pose::JUMPING + self.stance.phase as usize, stage);
    }
}

/// An entry of a table whose last goes on for good.
fn entry(table: &[i32], index: u32) -> i32 {
    table[(index as usize).min(table.len() - 1)]
}
