//! A projectile in flight: moving, bouncing, hitting and exploding.

use super::turn::Turn;
use crate::data::episode::{Blow, Fine, ProjectileKind};
use crate::world::common::body::{Body, Direction, TOMMY_ID};
use crate::world::common::collision::Collision;
use crate::world::episode::combat::launch::towards;
use crate::world::episode::model::character::Hit;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::{Enemy, Projectile, Velocity};
use crate::world::episode::player::tommy::Player;

/// A bounce that leaves less than this, a pixel a step, is a roll.
const LEAST_BOUNCE: i32 = Fine::PARTS;

fn explodes(kind: &ProjectileKind) -> bool {
    kind.blast > 0
}

fn bounces(kind: &ProjectileKind) -> bool {
    kind.bounce > 0
}

impl Velocity {
    /// Returns the whole pixels to move in this step, and carries the rest over.
    fn advance(&mut self) -> i32 {
        let parts = self.carry + self.speed;
        self.carry = parts % Fine::PARTS;
        parts / Fine::PARTS
    }

    /// Reverses the speed and keeps `percent` of it. Says whether enough is left to be a bounce.
    fn rebound(&mut self, percent: i32) -> bool {
        let speed = -self.speed * percent / 100;
        let is_lively = speed.abs() >= LEAST_BOUNCE;
        *self = Self {
            speed: if is_lively { speed } else { 0 },
            carry: 0,
        };
        is_lively
    }
}

impl Projectile {
    pub(super) fn take_turn(&mut self, player: &mut Player, ctx: &mut Context) -> Turn {
        let rules = &ctx.rules.projectiles[&self.kind];
        self.age = self.age.saturating_add(1);
        let is_waiting = self.age <= rules.delay;
        let clip = rules.warning.as_ref().filter(|_| is_waiting);
        self.body.show(
            ctx.content.looped(clip.unwrap_or(&rules.clip), self.age),
            ctx.content.sprites(),
        );
        if is_waiting {
            return Turn::GoesOn;
        }
        self.home_in(rules, ctx);
        let is_stopped = self.fly(rules, ctx);
        let is_over = is_stopped || self.age >= rules.fuse;
        let has_hit = self.meet_target(rules, player, ctx) && !rules.sweeps
            || self.owner == TOMMY_ID && ctx.shoot_devices(&self.body);
        if !is_over && !has_hit {
            return Turn::finished_if(!ctx.field.camera.spans(self.body.x, rules.margin));
        }
        if explodes(rules) {
            let body = self.body;
            self.harm(
                |target| body.is_within(rules.blast, target),
                rules,
                player,
                ctx,
            );
        }
        if explodes(rules) || !has_hit {
            ctx.play_at(&self.body, rules.last_sound.as_ref());
        }
        ctx.add_effect(rules.last_effect.as_ref(), self.body.middle());
        Turn::Finished
    }

    /// Turns one that has been kicked back towards whoever fired it.
    fn home_in(&mut self, rules: &ProjectileKind, ctx: &Context) {
        let Some(target) = self.target else { return };
        let mut enemies = ctx.field.enemies().filter(|enemy| enemy.is_present());
        if let Some(enemy) = enemies.find(|enemy| enemy.character.body.id == target) {
            (self.across.speed, self.down.speed) =
                towards(&self.body, &enemy.character.body, rules.speed.parts().abs());
        }
    }

    /// Moves, bouncing if it can. Says whether a wall has stopped it.
    fn fly(&mut self, rules: &ProjectileKind, ctx: &mut Context) -> bool {
        self.across
            .gain(rules.thrust.parts() * self.body.facing.sign());
        self.down.gain(rules.gravity.parts());
        let mut is_stopped = false;
        let axes: [(_, fn(i32) -> _); 2] = [
            (&mut self.across, Direction::across),
            (&mut self.down, Direction::downwards),
        ];
        for (velocity, way) in axes {
            let (direction, _) = way(velocity.speed);
            ctx.terrain
                .stride(&mut self.body, direction, velocity.advance().abs());
            if velocity.speed == 0 || ctx.terrain.is_free(&self.body, direction) {
                continue;
            }
            is_stopped = !bounces(rules);
            if velocity.rebound(rules.bounce) {
                ctx.play_at(&self.body, Some("bounce"));
            }
        }
        if bounces(rules) && !ctx.terrain.is_free(&self.body, Direction::Down) {
            self.across.speed = self.across.speed * (100 + rules.bounce) / 200;
        }
        is_stopped
    }

    /// Says whether it has met a target, which it harms unless it is about to explode instead.
    fn meet_target(&self, rules: &ProjectileKind, player: &mut Player, ctx: &mut Context) -> bool {
        let body = &self.body;
        let meets = |target: &Body| {
            if body.is_boxed() {
                body.overlaps(target)
            } else {
                target.surrounds((body.x, body.y))
            }
        };
        if !explodes(rules) {
            return self.harm(meets, rules, player, ctx);
        }
        let enemies = ctx
            .field
            .enemies()
            .filter(|enemy| self.can_hit(enemy, rules, ctx));
        let enemies = enemies.map(|enemy| &enemy.character);
        (enemies.chain([&player.character]))
            .any(|target| target.is_alive() && target.body.id != self.owner && meets(&target.body))
    }

    /// Whether an enemy is in its way. One that is only there to bounce on never is.
    fn can_hit(&self, enemy: &Enemy, rules: &ProjectileKind, ctx: &Context) -> bool {
        enemy.is_present() && !rules.sweeps && !enemy.character.rules(ctx.rules).is_stepping_stone()
    }

    /// Harms everyone but its owner who `is_caught`. Says whether there was anyone.
    fn harm(
        &self,
        is_caught: impl Fn(&Body) -> bool,
        rules: &ProjectileKind,
        player: &mut Player,
        ctx: &mut Context,
    ) -> bool {
        let from_x = self.body.middle().0 - self.across.speed / Fine::PARTS;
        let hit = Hit {
            damage: rules.damage,
            ailment: rules.ailment,
            from_x,
        };
        let has_tommy =
            self.owner != TOMMY_ID && player.is_in_play() && is_caught(&player.character.body);
        if has_tommy {
            player.take_hit(hit, ctx);
        }
        let is_target = |body: &Body| body.id != self.owner && is_caught(body);
        let blow = match self.target {
            Some(_) => Blow::Return,
            None if explodes(rules) => Blow::Blast,
            None => Blow::Shot,
        };
        let mut has_enemy = false;
        ctx.with_enemies(is_target, |enemy, ctx| {
            if !self.can_hit(enemy, rules, ctx) {
                return;
            }
            has_enemy = true;
            let is_head_on = !explodes(rules) && enemy.character.body.facing != self.body.facing;
            let armour = if is_head_on {
                enemy.character.rules(ctx.rules).armour
            } else {
                0
            };
            if armour > 0 {
                ctx.play_at(&self.body, Some("ricochet"));
            }
            let damage = (hit.damage - armour).max(0);
            if !enemy.take_blow(blow, Hit { damage, ..hit }, ctx) {
                ctx.play_at(&self.body, Some("ricochet"));
                ctx.add_effect(rules.blocked_effect.as_ref(), self.body.middle());
            }
        });
        has_tommy || has_enemy
    }
}
