//! Swimming.

use super::moves::{Stance, SwimState};
use super::tommy::Player;
use crate::data::demo::Keys;
use crate::data::episode::{Fine, Swim};
use crate::world::common::arrows::Arrows;
use crate::world::common::body::{Direction, Facing};
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;

/// How many rows of his body are out of the water when he floats.
const FREEBOARD: i32 = 16;
/// He goes on swimming while the water is this much lower, so that he sinks with an ebb.
const EBB: i32 = 4;
/// He can leap from this far under where he floats.
const LEAP_DEPTH: i32 = 8;
/// The water closes this fraction of the gap between his speed and the one that he wants.
const DRAG: i32 = 6;
/// A fall that is slower makes no splash.
const SPLASH_SPEED: i32 = 3;

impl Player {
    /// The row at which he floats.
    fn waterline(&self) -> i32 {
        let body = &self.character.body;
        (body.top() + FREEBOARD).min(body.y - EBB)
    }

    /// The surface of the water that is so far below his waterline, if there is water.
    fn surface(&self, below: i32, ctx: &Context) -> Option<i32> {
        let medium = ctx.medium((self.character.body.feet().0, self.waterline() + below));
        medium.surface.filter(|_| medium.is_water())
    }

    pub(super) fn try_to_swim(&mut self, ctx: &mut Context) {
        let Some(rules) = ctx.rules.swim.as_ref() else {
            return;
        };
        let Some(surface) = self.surface(0, ctx) else {
            return;
        };
        let (vx, vy) = (self.character.vx, self.character.vy);
        let is_leaping =
            self.control.state == State::Jump && self.waterline() - surface <= LEAP_DEPTH;
        if is_leaping || !self.character.body.is_boxed() || !self.straighten_up(ctx) {
            return;
        }
        if vy >= SPLASH_SPEED {
            self.splash(surface, rules, ctx);
        }
        self.take_stance(Stance::Swimming, ctx);
        self.control.moves.swim = SwimState {
            speed: (vx * Fine::PARTS, vy * Fine::PARTS / 2),
            ..SwimState::default()
        };
    }

    /// Leaps from the surface, or drops out of water that has gone.
    pub(super) fn try_to_leave_water(&mut self, rules: &Swim, ctx: &mut Context) {
        let Some(surface) = self.surface(EBB, ctx).or(self.surface(0, ctx)) else {
            return self.let_go(ctx);
        };
        if self.wants_to_jump(ctx)
            && !self.keys.contains(Keys::DOWN)
            && self.waterline() - surface <= LEAP_DEPTH
        {
            self.control.moves.stance = Stance::Upright;
            self.launch(rules.leap + self.waterline() - surface, ctx);
            self.splash(surface, rules, ctx);
        }
    }

    fn splash(&self, surface: i32, rules: &Swim, ctx: &mut Context) {
        let point = (self.character.body.feet().0, surface);
        ctx.add_effect(rules.splash_effect.as_ref(), point);
        ctx.play("splash");
    }

    pub(super) fn swim(&mut self, rules: &Swim, ctx: &mut Context) {
        self.paddle(rules, ctx);
        let (across, down) = self.control.moves.swim.speed;
        let [dx, mut dy] = [across, down].map(|speed| Fine::whole_pixels(speed, ctx.field.clock));
        // Only a leap takes him out through the surface.
        let surface = self.surface(EBB, ctx);
        if let Some(up) = surface.map(|surface| surface - self.waterline()) {
            dy = dy.max(up);
        }
        (self.character.vx, self.character.vy) = (dx, dy);
        let speed = &mut self.control.moves.swim.speed;
        if self.character.slide_across(ctx) < dx.abs() {
            speed.0 = 0;
        }
        if self.character.slide_down(ctx) < dy.abs() {
            speed.1 = 0;
        }
        if dx != 0 && self.character.vx == 0 {
            self.slip_round_corner(Direction::across(dx).0, 1, ctx);
        } else if dy != 0 && self.character.vy == 0 {
            self.slip_round_corner(Direction::downwards(dy).0, 1, ctx);
        }
        if self.keys.contains(Keys::SHOOT) {
            self.fire(ctx);
        }
        self.hold_breath(surface, rules, ctx);
    }

    /// The arrows steer him, and the jump key makes a stroke their way, or upwards with none.
    fn paddle(&mut self, rules: &Swim, ctx: &mut Context) {
        let (keys, arrow) = (self.keys, self.keys.arrow(Facing::Right));
        self.character.body.facing = arrow.unwrap_or(self.facing());
        let across = arrow.map_or(0, Facing::sign);
        let down = self.vertical_arrow();
        let wants_stroke = keys.contains(Keys::JUMP) || self.wants_to_jump(ctx);
        let swim = &mut self.control.moves.swim;
        swim.stroke_steps = swim.stroke_steps.saturating_sub(1);
        if wants_stroke && swim.stroke_steps == 0 {
            let down = if (across, down) == (0, 0) { -1 } else { down };
            swim.speed = (across * rules.stroke.parts(), down * rules.stroke.parts());
            swim.stroke_steps = rules.stroke_steps;
            return ctx.play("stroke");
        }
        // He keeps his depth while he swims along.
        let rise = if across == 0 {
            rules.buoyancy.parts()
        } else {
            0
        };
        let speed = rules.speed.parts();
        let wanted = (across * speed, if down == 0 { -rise } else { down * speed });
        for (speed, wanted) in [(&mut swim.speed.0, wanted.0), (&mut swim.speed.1, wanted.1)] {
            let gap = wanted - *speed;
            *speed += gap.signum() * ((gap.abs() + DRAG - 1) / DRAG);
        }
    }

    fn hold_breath(&mut self, surface: Option<i32>, rules: &Swim, ctx: &mut Context) {
        let is_under = surface.is_some_and(|surface| surface <= self.character.body.top());
        let steps = &mut self.control.moves.swim.steps_under;
        *steps = if is_under { steps.saturating_add(1) } else { 0 };
        if rules.breath > 0 && *steps > rules.breath {
            self.suffer(rules.drowning_damage, ctx);
        }
    }
}
