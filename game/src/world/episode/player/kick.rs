//! Kicking.

use super::tommy::{KickState, Player};
use crate::data::demo::Keys;
use crate::data::episode::KickMove;
use crate::world::common::body::{Direction, Facing};
use crate::world::common::collision::Collision;
use crate::world::episode::combat::kick::{Answer, Kick};
use crate::world::episode::model::character::Hit;
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;
use crate::world::original::sprite as pose;

impl Player {
    fn kick_move<'a>(&self, ctx: &Context<'a>) -> &'a KickMove {
        match self.facing() {
            Facing::Left => &ctx.rules.kick.left,
            Facing::Right => &ctx.rules.kick.right,
        }
    }

    /// How many of the kick's poses are behind him.
    fn kick_poses_done(&self, ctx: &Context) -> u32 {
        self.control
            .phase
            .saturating_sub(self.kick_move(ctx).first_phase)
    }

    pub(super) fn buffer_kick_key(&mut self, pressed: Keys, ctx: &Context) {
        let kick = &mut self.control.kick;
        kick.buffered = if pressed.contains(Keys::KICK) {
            ctx.rules.kick.buffer
        } else {
            kick.buffered.saturating_sub(1)
        };
    }

    pub(super) fn start_kick(&mut self, ctx: &mut Context) {
        let kick = self.kick_move(ctx);
        self.control.kick = KickState {
            is_immune: true,
            base: self.character.body.y,
            ..KickState::default()
        };
        self.character.charge = 0;
        self.control.timer.reset();
        self.control.phase = kick.first_phase;
        self.set_pose(kick.poses[0], ctx);
        ctx.terrain
            .back_off(&mut self.character.body, kick.back_off);
        self.control.state = State::Kick;
        ctx.play("kick");
    }

    pub(super) fn kick(&mut self, ctx: &mut Context) {
        let (rules, peak) = (&ctx.rules.kick, self.kick_move(ctx).peak_phase);
        if self.kick_poses_done(ctx) >= rules.wind_up {
            self.kick_enemies(ctx);
        }
        if self.control.state != State::Kick || !self.control.timer.fires(ctx.ticks, rules.period) {
            return;
        }
        let lingers = self.keys.intersects(Keys::KICK) && self.control.kick.bounces < rules.bounces;
        if self.control.phase != peak || !lingers {
            self.advance_kick(ctx);
        }
        if self.control.phase == peak {
            self.bounce(ctx);
        }
        if self.character.body.y == self.control.kick.base && self.is_free(Direction::Down, ctx) {
            self.end_kick(State::FallStart);
        }
    }

    fn kick_enemies(&mut self, ctx: &mut Context) {
        let (body, rules) = (self.character.body, &ctx.rules.kick);
        let hit = Hit {
            damage: rules.damage,
            ailment: rules.ailment,
            from_x: body.feet().0,
        };
        let answer = ctx.offer_kick(&mut Kick {
            area: body.reaching(rules.reach),
            kicker: body,
            hit,
            is_airborne: false,
            struck: &mut self.control.kick.struck,
        });
        if let Some(Answer::Hurt(damage)) = answer {
            self.stub_toe(damage, ctx);
        }
    }

    fn advance_kick(&mut self, ctx: &mut Context) {
        let rules = &ctx.rules.kick;
        self.control.phase = self.control.phase.saturating_add(1);
        if let Some(&pose) = self
            .kick_move(ctx)
            .poses
            .get(self.kick_poses_done(ctx) as usize)
        {
            self.set_pose(pose, ctx);
            let y = self.character.body.y;
            self.step_forward(
                if self.holds_forward() {
                    rules.lunge
                } else {
                    rules.creep
                },
                ctx,
            );
            self.control.kick.base += self.character.body.y - y;
        } else {
            self.character.body.y = self.control.kick.base;
            self.set_pose(pose::STANDING, ctx);
            self.end_kick(State::Stand);
        }
    }

    fn bounce(&mut self, ctx: &mut Context) {
        let (body, kick) = (&mut self.character.body, &mut self.control.kick);
        if body.y == kick.base {
            let height = ctx.terrain.slide(body, Direction::Up, ctx.rules.kick.hop);
            self.follow(Direction::Up, height, ctx);
        } else {
            body.y = kick.base;
            kick.bounces = kick.bounces.saturating_add(1);
        }
    }

    fn end_kick(&mut self, next: State) {
        self.control.kick.is_immune = false;
        self.control.state = next;
    }
}
