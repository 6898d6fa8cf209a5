//! Crouching, and dropping through ledges.

use super::moves::Stance;
use super::tommy::Player;
use crate::data::demo::Keys;
use crate::world::common::arrows::Arrows;
use crate::world::common::body::{Body, Direction, Facing, Shape};
use crate::world::common::collision::Collision;
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;

/// How fast he crawls and sinks where there is no room to stand.
const CRAMPED_SPEED: i32 = 2;
/// A drop through a ledge starts this many moves into a fall, to outrun a lift that is going down.
const DROP_HEAD_START: i32 = 3;

impl Player {
    /// Whether he is on the ground and not in the middle of a kick.
    pub(super) fn is_on_his_feet(&self) -> bool {
        matches!(
            self.control.state,
            State::Stand | State::Run | State::ShootStart | State::Shoot
        )
    }

    pub(super) fn try_to_crouch(&mut self, ctx: &Context) {
        let body = &self.character.body;
        let rules = ctx.rules.crouch.as_ref().filter(|_| {
            self.keys.contains(Keys::DOWN)
                && body.is_boxed()
                && self.is_on_his_feet()
                && !self.is_free(Direction::Down, ctx)
        });
        if let Some(rules) = rules {
            self.character.body.height = rules.height.min(body.height);
            self.take_stance(Stance::Crouching, ctx);
        }
    }

    /// Stands up if he has a reason to, and the room.
    pub(super) fn try_to_rise(&mut self, ctx: &Context) {
        let is_in_the_air = self.is_free(Direction::Down, ctx);
        let has_reason = !self.keys.contains(Keys::DOWN)
            || self.wants_to_jump(ctx)
            || self.wants_to_kick()
            || is_in_the_air;
        if has_reason && self.straighten_up(ctx) && is_in_the_air {
            self.control.state = State::FallStart;
        }
    }

    /// Leaves any stance for the upright one. Says whether there was room to.
    pub(super) fn straighten_up(&mut self, ctx: &Context) -> bool {
        if self.control.moves.stance == Stance::Crouching {
            if !self.has_room_to_stand(ctx) {
                return false;
            }
            self.character.body.height = self.full_height(ctx);
        }
        self.control.moves.stance = Stance::Upright;
        true
    }

    pub(super) fn full_height(&self, ctx: &Context) -> i32 {
        let size = self.character.rules(ctx.rules).body;
        size.map_or(self.character.body.height, |size| size.height)
    }

    fn has_room_to_stand(&self, ctx: &Context) -> bool {
        let body = &self.character.body;
        let growth = self.full_height(ctx) - body.height;
        ctx.terrain.reach(body, Direction::Up, growth) >= growth
    }

    /// He only turns round, unless a belt or a lift has left him where he cannot stand.
    pub(super) fn crouch(&mut self, ctx: &mut Context) {
        if let Some(facing) = self.keys.arrow(Facing::Right) {
            self.character.body.facing = facing;
            if !self.has_room_to_stand(ctx) {
                (ctx.terrain).slide(&mut self.character.body, facing.into(), CRAMPED_SPEED);
            }
        }
        (ctx.terrain).slide(&mut self.character.body, Direction::Down, CRAMPED_SPEED);
        if self.keys.contains(Keys::SHOOT) {
            self.fire(ctx);
        }
    }

    /// Down and the jump key, on something that is solid only from above.
    pub(super) fn try_to_drop(&mut self, ctx: &Context) {
        let body = self.character.body;
        let heavy = Body {
            shape: Shape::Heavy,
            ..body
        };
        if ctx.rules.jump.drops_through
            && self.keys.contains(Keys::DOWN)
            && self.wants_to_jump(ctx)
            && body.is_boxed()
            && self.is_on_his_feet()
            && !self.is_free(Direction::Down, ctx)
            && ctx.terrain.is_free(&heavy, Direction::Down)
            && self.straighten_up(ctx)
        {
            self.character.body.y += 1;
            self.let_go(ctx);
            self.control.moves.arc.extra_pull = DROP_HEAD_START;
        }
    }
}
