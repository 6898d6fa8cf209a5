//! Jumping and falling.

use super::moves::{Arc, Stance};
use super::surroundings::TOP_RISE;
use super::tommy::{AirState, Player};
use crate::data::demo::Keys;
use crate::world::common::arrows::Arrows;
use crate::world::common::body::{Direction, Facing};
use crate::world::common::collision::Collision;
use crate::world::content::choices::AirDrag;
use crate::world::episode::model::context::Context;
use crate::world::original::player::{FALLING, RISING, State, WITH_GUN};
use crate::world::original::sprite as pose;

/// A fall of at least this many moves ends in a crouch, for this many steps.
const HARD_FALL_MOVES: u32 = 6;
const LANDING_STEPS: u32 = 4;
/// Keeps the sum in range through a fall that a current never lets end.
const MOST_PULL: i32 = 10_000;

impl Player {
    pub(super) fn buffer_jump_key(&mut self, pressed: Keys, ctx: &Context) {
        let is_airborne = self.is_airborne();
        let (air, rules) = (&mut self.control.air, &ctx.rules.jump);
        air.buffered = if pressed.contains(Keys::JUMP) {
            rules.buffer
        } else {
            air.buffered.saturating_sub(1)
        };
        if !is_airborne {
            air.coyote = rules.coyote;
        }
    }

    /// Starts a jump before this step's move, if the rules do not have it wait until after.
    pub(super) fn jump_instantly(&mut self, ctx: &Context) {
        let has_footing = match self.control.state {
            State::FallStart | State::Fall => self.control.air.coyote > 0,
            _ => self.is_on_his_feet(),
        };
        if ctx.rules.jump.instant && has_footing && self.wants_to_jump(ctx) {
            self.control.state = State::JumpStart;
        }
    }

    pub(super) fn start_jump(&mut self, ctx: &mut Context) {
        self.take_off(ctx.rules.jump.rise, ctx);
        ctx.play("jump");
    }

    /// Sends him up whatever he was doing, unless he is swimming or has no room to stand. Says
    /// whether it did.
    pub(super) fn throw_up(&mut self, rise: i32, ctx: &Context) -> bool {
        if self.control.moves.stance == Stance::Swimming || !self.straighten_up(ctx) {
            return false;
        }
        self.take_off(rise, ctx);
        (self.control.air.is_thrown, self.control.air.is_boosted) = (true, true);
        self.control.kick.is_immune = false;
        true
    }

    fn take_off(&mut self, rise: i32, ctx: &Context) {
        self.character.vy = -rise;
        self.control.air = AirState {
            is_boosted: self.keys.has_arrow(),
            ..AirState::default()
        };
        (self.control.moves.arc, self.control.moves.flung) = (Arc::default(), 0);
        self.control.phase = RISING;
        self.set_pose(pose::JUMPING, ctx);
        self.control.state = State::Jump;
    }

    pub(super) fn jump(&mut self, ctx: &mut Context) {
        if !self.is_time_to_move(ctx) {
            return;
        }
        self.steer_jump(ctx);
        let rise = -self.character.vy;
        let is_held = self.keys.intersects(Keys::JUMP) || self.control.air.is_thrown;
        let (pull, arc) = (self.pull(ctx), &mut self.control.moves.arc);
        // A launch keeps its speed for as long as it has height to spare.
        let is_lifted = pull > 0 && (1..=TOP_RISE.min(arc.lift)).contains(&rise);
        arc.lift -= rise * i32::from(is_lifted);
        self.character.vy = -(if is_held {
            (rise - pull + i32::from(is_lifted)).min(TOP_RISE)
        } else {
            rise / ctx.rules.jump.release_divisor
        })
        .max(0);
        self.slip_round_corner(Direction::Up, -self.character.vy, ctx);
        let rise = self.character.slide_down(ctx);
        self.shoot_in_air(ctx);
        self.pose_in_air(RISING, ctx);
        self.follow(Direction::Up, rise, ctx);
        if rise == 0 {
            self.control.state = State::FallStart;
        }
    }

    fn steer_jump(&mut self, ctx: &mut Context) {
        let rules = &ctx.rules.jump;
        let arrow = self.keys.arrow(Facing::Left);
        self.character.body.facing = arrow.unwrap_or(self.facing());
        let speed = arrow.map(|facing| match facing {
            _ if !self.control.air.is_boosted => rules.steer,
            Facing::Left => rules.boosted_left,
            Facing::Right => rules.boosted_right,
        });
        // Rightwards, the 1994 camera looks at where he was before the move.
        if arrow == Some(Facing::Right) {
            let distance =
                ctx.terrain
                    .reach(&self.character.body, Direction::Right, speed.unwrap_or(0));
            self.follow(Direction::Right, distance, ctx);
        }
        let distance = self.steer(speed, ctx);
        if arrow == Some(Facing::Left) {
            self.follow(Direction::Left, distance, ctx);
        }
    }

    /// Changes his speed towards a forward `speed`, or towards 0 with none, and moves him across.
    /// Returns the distance.
    fn steer(&mut self, speed: Option<i32>, ctx: &Context) -> i32 {
        let flung = self.control.moves.flung;
        self.control.moves.flung = flung.saturating_sub(1);
        let grip = match (speed, ctx.modes.air_drag) {
            _ if flung > 0 => 0,
            (Some(_), _) => ctx.rules.air.grip,
            (None, AirDrag::Instant) => i32::MAX,
            (None, AirDrag::Gradual(moves)) => i32::from(self.control.air.moves % moves == 0),
        };
        self.set_speed(self.speed() + (speed.unwrap_or(0) - self.speed()).clamp(-grip, grip));
        self.character.slide_across(ctx)
    }

    pub(super) fn start_fall(&mut self, ctx: &Context) {
        self.control.air = AirState {
            is_boosted: self.keys.has_arrow(),
            buffered: self.control.air.buffered,
            coyote: self.control.air.coyote,
            ..AirState::default()
        };
        self.control.moves.arc = Arc {
            is_launched: self.control.moves.arc.is_launched,
            ..Arc::default()
        };
        let is_left = self.facing() == Facing::Left;
        self.shifts[pose::FALLING_WITH_GUN] = if is_left { ctx.rules.fall.gun_shift } else { 0 };
        self.pose_in_air(FALLING, ctx);
        self.control.state = State::Fall;
    }

    pub(super) fn fall(&mut self, ctx: &mut Context) {
        let may_jump = self.control.air.coyote > 0 && self.wants_to_jump(ctx);
        self.control.air.coyote = self.control.air.coyote.saturating_sub(1);
        if self.is_time_to_move(ctx) {
            self.shoot_in_air(ctx);
            self.pose_in_air(FALLING, ctx);
            self.drop_and_drift(ctx);
            if !self.is_free(Direction::Down, ctx) {
                self.land(ctx);
            }
        }
        if may_jump {
            self.control.state = State::JumpStart;
        }
    }

    fn drop_and_drift(&mut self, ctx: &mut Context) {
        let rules = &ctx.rules.fall;
        let earlier_moves = self.control.air.moves - 1;
        let (pull, arc) = (self.pull(ctx), &mut self.control.moves.arc);
        arc.extra_pull = (arc.extra_pull + pull - 1).clamp(-MOST_PULL, MOST_PULL);
        let drop = entry(
            &rules.drops,
            earlier_moves.saturating_add_signed(arc.extra_pull),
        );
        self.character.vy = ctx
            .terrain
            .stride(&mut self.character.body, Direction::Down, drop);

        if let Some(facing) = self.keys.arrow(Facing::Left).filter(|_| rules.turns) {
            self.character.body.facing = facing;
        }
        let boosted_drift = entry(&rules.boosted_drifts, earlier_moves / rules.drift_moves);
        let drift = if self.control.air.is_boosted {
            boosted_drift
        } else {
            rules.drift
        };
        let distance = self.steer(self.holds_forward().then_some(drift), ctx);
        self.catch_ledge(ctx);
        self.follow(self.forward(), distance, ctx);
        self.follow(Direction::Down, self.character.vy, ctx);
    }

    fn land(&mut self, ctx: &mut Context) {
        ctx.terrain.settle(&mut self.character.body);
        (self.character.vy, self.control.moves.flung) = (0, 0);
        self.control.moves.arc.is_launched = false;
        self.control.state = State::Stand;
        if self.control.air.moves >= HARD_FALL_MOVES {
            self.control.landing = LANDING_STEPS;
            ctx.play("land");
        }
    }

    fn is_time_to_move(&mut self, ctx: &Context) -> bool {
        let air = &mut self.control.air;
        air.gun_clock.add(ctx.ticks);
        let is_time = self.control.timer.fires(ctx.ticks, ctx.rules.air.period);
        air.moves = air.moves.saturating_add(is_time.into());
        is_time
    }

    fn shoot_in_air(&mut self, ctx: &mut Context) {
        if self.keys.intersects(Keys::SHOOT)
            && self.control.air.gun_clock.take(ctx.rules.air.gun_period)
        {
            self.fire(ctx);
        }
    }

    fn pose_in_air(&mut self, phase: u32, ctx: &Context) {
        self.control.phase = phase
            + if self.keys.intersects(Keys::SHOOT) {
                WITH_GUN
            } else {
                0
            };
        self.set_pose(pose::JUMPING + self.control.phase as usize, ctx);
    }
}

/// The entry at `index`, or the last entry once `index` is past the end.
fn entry(table: &[i32], index: u32) -> i32 {
    table[(index as usize).min(table.len() - 1)]
}
