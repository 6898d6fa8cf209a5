//! Being hit, hazards and running out of health.

use super::tommy::Player;
use crate::world::common::body::Body;
use crate::world::common::grid::CELL;
use crate::world::episode::model::character::{ActionKind, Hit};
use crate::world::episode::model::context::Context;
use crate::world::episode::model::message::Ink;

/// The upward speed of a knock-back.
const KNOCK_RISE: i32 = 5;
/// The same of the leap with which he dies in lava.
const DEATH_RISE: i32 = 9;
/// How far his feet can dip into lava.
const LAVA_SLACK: i32 = 4;

impl Player {
    /// Whether the touch of this enemy does him no harm: he is kicking, or has bounced off it.
    pub fn is_immune_to(&self, enemy: &Body) -> bool {
        let air_kick = &self.control.moves.air_kick;
        self.control.kick.is_immune
            || (air_kick.bounce.is_some() && air_kick.struck.contains(&enemy.id))
    }

    /// Takes a hit, and is knocked back if it cost him health.
    pub fn take_hit(&mut self, hit: Hit, ctx: &mut Context) {
        let rules = &ctx.rules.hurt;
        if !self.take_damage(hit, ctx) || !ctx.modes.has_knock_back {
            return;
        }
        self.throw_up(KNOCK_RISE, ctx);
        let away = if hit.from_x > self.character.body.feet().0 {
            -1
        } else {
            1
        };
        self.character.vx = away * rules.knock_back;
        if self.character.is_alive() {
            self.character.begin(ActionKind::Reel, rules.reel_steps);
        }
    }

    /// He has kicked something that hurts to kick.
    pub(super) fn stub_toe(&mut self, damage: i32, ctx: &mut Context) {
        let hit = self.plain_hit(damage);
        self.take_hit(hit, ctx);
    }

    /// Loses health without being knocked back.
    pub(super) fn suffer(&mut self, damage: i32, ctx: &mut Context) {
        self.take_damage(self.plain_hit(damage), ctx);
    }

    /// A hit from just ahead of him.
    fn plain_hit(&self, damage: i32) -> Hit {
        Hit {
            damage,
            ailment: None,
            from_x: self.character.body.feet().0 + self.facing().sign(),
        }
    }

    /// Takes a life, whatever protects him. Even if he is not `mortal` he goes back to the
    /// checkpoint, since there is no playing on in a pit.
    pub fn kill(&mut self, ctx: &mut Context) {
        if self.is_in_play() {
            let hit = self.plain_hit(self.character.health);
            self.character.take_hit(hit, ctx);
            ctx.play("die");
        }
    }

    /// Deadly tiles, lava and bottomless pits.
    pub(super) fn check_for_death(&mut self, ctx: &mut Context) {
        let body = self.character.body;
        let is_in_lava = || ctx.medium((body.feet().0, body.y - LAVA_SLACK)).is_deadly;
        if self.is_in_play() && (ctx.terrain.kills(&body) || is_in_lava()) {
            self.kill(ctx);
            self.throw_up(DEATH_RISE, ctx);
            self.character.vx = 0;
        }
    }

    /// Applies a hit unless a blink or a shield protects him. Says whether it cost him health.
    fn take_damage(&mut self, hit: Hit, ctx: &mut Context) -> bool {
        if self.control.blink.is_on || self.control.shield_steps > 0 || !self.is_in_play() {
            return false;
        }
        let scale = ctx.rules.difficulty.on(ctx.field.difficulty).damage;
        let hit = Hit {
            damage: scale.of(hit.damage),
            ..hit
        };
        if hit.damage > 0 && ctx.rules.game.mortal {
            ctx.say(&self.character.body, &format!("-{}", hit.damage), Ink::Bad);
        }
        self.character.take_hit(hit, ctx);
        if hit.damage == 0 {
            return false;
        }
        if self.character.is_alive() {
            ctx.play("hurt");
        } else {
            self.run_out_of_health(ctx);
        }
        if self.character.is_alive() {
            self.control.blink.start();
        }
        true
    }

    /// His health has run out. If he cannot die it comes back at the cost of a life, and so do
    /// his lives when they run out.
    pub(super) fn run_out_of_health(&mut self, ctx: &mut Context) {
        let game = &ctx.rules.game;
        ctx.play("die");
        if !game.mortal {
            self.character.health = self.character.rules(ctx.rules).health;
            self.character.action = None;
            self.lives = if self.lives > 1 {
                self.lives - 1
            } else {
                game.lives
            };
        }
    }

    pub(super) fn check_hazards(&mut self, ctx: &mut Context) {
        let (body, rules) = (self.character.body, &ctx.rules.hurt);
        if !ctx.modes.has_hazards || !self.is_in_play() {
            return;
        }
        let Some(row) = ctx.terrain.hazard_row(&body) else {
            return;
        };
        self.suffer(rules.hazard_damage, ctx);
        let is_underfoot = (row + 1) * CELL > body.middle().1;
        if is_underfoot
            && self.character.vy >= 0
            && self.character.is_alive()
            && ctx.modes.has_hazard_bounce
        {
            self.throw_up(rules.hazard_bounce, ctx);
        }
    }

    /// Runs down the shield, and the blink if he is about to be drawn.
    pub fn advance_protection(&mut self, ctx: &Context) {
        let control = &mut self.control;
        control.shield_steps = control.shield_steps.saturating_sub(1);
        let is_on_page = ctx.field.camera.has_on_page(&self.character.body);
        (control.blink).advance(ctx.ticks, is_on_page, ctx.rules.hurt.blinks);
    }
}
