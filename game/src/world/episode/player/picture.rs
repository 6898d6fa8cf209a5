//! Choosing his picture.

use super::moves::{Bounce, Stance};
use super::tommy::Player;
use crate::data::demo::Keys;
use crate::data::episode::Clip;
use crate::world::common::arrows::Arrows;
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;
use crate::world::original::sprite as pose;

impl Player {
    /// Chooses his picture: that of an action or a stun, of one of the newer moves, a stride with
    /// the gun, a landing or his breathing if the rules have one, and otherwise the pose.
    pub(super) fn choose_sprite(&mut self, ctx: &Context) {
        self.control.landing = self.control.landing.saturating_sub(1);
        if !self.character.show_condition(ctx) {
            let sprite = (self.move_sprite(ctx)).unwrap_or_else(|| self.state_sprite(ctx));
            self.character.body.show(sprite, ctx.content.sprites());
        }
    }

    fn state_sprite(&self, ctx: &Context) -> usize {
        let (content, poses, control) = (ctx.content, &ctx.rules.poses, &self.control);
        let at_rest = if control.landing > 0 {
            &poses.landing
        } else {
            &poses.breathing
        };
        let is_at_rest = control.state == State::Stand
            && (control.pose == pose::STANDING || control.landing > 0);
        match (control.gun_strides, at_rest) {
            (Some(strides), _) => content.looped(&ctx.rules.shoot.running, strides),
            (None, Some(clip)) if is_at_rest => content.looped(clip, ctx.field.clock),
            _ => content.pose(control.pose),
        }
    }

    fn move_sprite(&self, ctx: &Context) -> Option<usize> {
        let (rules, content, moves) = (ctx.rules, ctx.content, &self.control.moves);
        let once = |clip: &Option<Clip>, steps| Some(content.once(clip.as_ref()?, steps));
        let looped = |clip: &Option<Clip>, steps| Some(content.looped(clip.as_ref()?, steps));
        let is_shooting = self.keys.contains(Keys::SHOOT);
        let since_shot = (self.character.charge / self.character.charge_rate.max(1)) as u32;
        if let (Some(foot), Some(rules)) = (moves.air_kick.foot, &rules.air_kick) {
            return once(&rules.kicking, foot.age);
        }
        if let Some(rules) = self.aim_up(ctx).filter(|_| is_shooting) {
            let is_standing = moves.stance == Stance::Upright && !self.is_airborne();
            let clip = if is_standing {
                &rules.standing
            } else {
                &rules.airborne
            };
            return once(clip, since_shot);
        }
        match moves.stance {
            Stance::Crouching if is_shooting => once(&rules.crouch.as_ref()?.shooting, since_shot),
            Stance::Crouching => looped(&rules.crouch.as_ref()?.crouching, ctx.field.clock),
            Stance::Climbing if is_shooting => once(&rules.climb.as_ref()?.shooting, since_shot),
            Stance::Climbing => {
                let climbed = self.character.body.y.unsigned_abs();
                looped(&rules.climb.as_ref()?.climbing, climbed)
            }
            Stance::Swimming if is_shooting => Some(content.pose(pose::FALLING_WITH_GUN)),
            Stance::Swimming if self.keys.has_arrow() => {
                looped(&rules.swim.as_ref()?.swimming, ctx.field.clock)
            }
            Stance::Swimming => looped(&rules.swim.as_ref()?.floating, ctx.field.clock),
            Stance::Upright if self.control.state == State::Jump && !is_shooting => {
                let rules = rules.air_kick.as_ref()?;
                match moves.air_kick.bounce? {
                    (Bounce::Plain, steps) => once(&rules.bouncing, steps),
                    (Bounce::Timed, steps) => once(&rules.soaring, steps),
                }
            }
            Stance::Upright => None,
        }
    }
}
