//! Standing and running.

use super::tommy::{Controller, Player};
use crate::data::demo::Keys;
use crate::world::common::arrows::Arrows;
use crate::world::common::body::{Direction, Facing};
use crate::world::content::choices::CameraKind;
use crate::world::episode::model::context::Context;
use crate::world::original::player::{RUN_PHASES, State};
use crate::world::original::{camera, sprite as pose};

impl Player {
    pub(super) fn stand(&mut self, ctx: &mut Context) {
        if let Some(facing) = self.keys.arrow(Facing::Right) {
            self.character.body.facing = facing;
            let kept = if ctx.rules.run.momentum {
                self.speed()
            } else {
                0
            };
            self.set_speed(kept.max(1));
            self.control.phase = 0;
            self.control.state = State::Run;
            return;
        }
        self.halt(ctx);
        // In 1994 nothing could take the floor from under him, so he does not look.
        let may_lose_floor = ctx.rules.jump.instant || !ctx.circuit.devices.is_empty();
        if may_lose_floor && self.is_free(Direction::Down, ctx) {
            self.control.state = State::FallStart;
            return;
        }
        // The gliding camera reads these two keys for itself.
        let look = [(Keys::DOWN, Direction::Down), (Keys::UP, Direction::Up)]
            .into_iter()
            .find(|&(key, _)| self.keys.contains(key) && ctx.modes.camera == CameraKind::DeadZone);
        if let Some(state) = self.action_state(ctx) {
            self.control.state = state;
        } else if let Some((_, direction)) = look {
            camera::look(
                &mut ctx.field.camera,
                &self.character.body,
                direction,
                ctx.terrain.grid,
            );
        } else {
            let Controller {
                pose, phase, timer, ..
            } = &mut self.control;
            let random = &mut ctx.field.idle_random;
            if let Some(next) = self
                .idle
                .stand_still(*pose, phase, timer, ctx.ticks, random)
            {
                self.set_pose(next, ctx);
            }
        }
    }

    pub(super) fn run(&mut self, ctx: &mut Context) {
        let rules = &ctx.rules.run;
        self.set_speed((self.speed() + 1).min(rules.speed));
        if self.is_free(self.forward(), ctx) {
            let (direction, distance) = Direction::across(self.character.vx);
            let y = self.character.body.y;
            ctx.terrain
                .stride(&mut self.character.body, direction, distance);
            self.follow_slope(y, ctx);
            self.follow(self.forward(), self.speed(), ctx);
        }
        if self.control.timer.fires(ctx.ticks, rules.period) {
            self.control.phase = self.control.phase.wrapping_add(1) % RUN_PHASES;
            self.set_pose(pose::RUNNING + self.control.phase as usize, ctx);
            if self.control.phase.is_multiple_of(RUN_PHASES / 2) {
                ctx.play("step");
            }
        }
        if let Some(facing) = self
            .keys
            .arrow(Facing::Left)
            .filter(|&facing| facing != self.facing())
        {
            self.character.body.facing = facing;
            self.character.vx = 0;
        }
        if self.is_free(Direction::Down, ctx) {
            self.control.state = State::FallStart;
        } else if let Some(state) = self.action_state(ctx) {
            self.control.state = state;
        } else if !self.keys.has_arrow() {
            self.control.state = State::Stand;
        }
    }

    /// The state that the action keys ask for.
    fn action_state(&self, ctx: &Context) -> Option<State> {
        if self.wants_to_kick() {
            Some(State::KickStart)
        } else if self.wants_to_jump(ctx) {
            Some(State::JumpStart)
        } else {
            self.keys
                .intersects(Keys::SHOOT)
                .then_some(State::ShootStart)
        }
    }
}
