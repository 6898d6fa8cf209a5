//! Everything that is fired or thrown, by anyone. The 1994 bullet is the simplest case.

use super::body::{Body, Direction, Fit};
use super::character::Blow;
use super::object::{Object, Turn};
use super::player::Player;
use super::stage::{Stage, TOMMY_ID};
use crate::data::episode::{Fine, ProjectileKind, Shot};
use serde::{Deserialize, Serialize};

const PARTS: i32 = Fine::PARTS;
const TOP_SPEED: i32 = 15 * PARTS;
/// A bounce that leaves less than this is a roll.
const LEAST_BOUNCE: i32 = PARTS;

/// Movement along one axis, in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motion {
    pub speed: i32,
    /// What has not yet made a whole pixel.
    pub carry: i32,
}

impl Motion {
    fn gain(&mut self, speed: i32) {
        self.speed = (self.speed + speed).clamp(-TOP_SPEED, TOP_SPEED);
    }

    /// The whole pixels of one step.
    fn advance(&mut self) -> i32 {
        let parts = self.carry + self.speed;
        self.carry = parts % PARTS;
        parts / PARTS
    }

    /// Says whether the bounce is one to be heard.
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

/// A shot in flight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    pub(super) kind: String,
    /// The id of the one character that it never hurts.
    owner: u32,
    age: u32,
    pub(super) body: Body,
    pub(super) across: Motion,
    pub(super) down: Motion,
}

/// The speeds on each axis that take `from` straight to `to` at `speed`.
pub(super) fn towards(from: &Body, to: &Body, speed: i32) -> (i32, i32) {
    let ((x, y), (to_x, to_y)) = (from.middle(), to.middle());
    let (dx, dy) = (i64::from(to_x - x), i64::from(to_y - y));
    let length = (dx * dx + dy * dy).isqrt().max(1);
    let share =
        |part: i64| ((2 * part * i64::from(speed) + part.signum() * length) / (2 * length)) as i32;
    (share(dx), share(dy))
}

impl Projectile {
    /// One that faces as `owner` does and is yet to be placed, unless there are too many already.
    pub(super) fn new(kind: &str, owner: &Body, stage: &mut Stage) -> Option<Self> {
        let rules = &stage.rules.projectiles[kind];
        let others = stage
            .scene
            .objects
            .iter()
            .filter(|object| object.kind() == kind);
        if others.count() >= rules.limit as usize {
            return None;
        }
        let mut body = Body {
            facing: owner.facing,
            ..stage.new_body()
        }
        .boxed(rules.body, Fit::Floating);
        body.show(stage.content.once(&rules.clip, 0), stage.content);
        Some(Self {
            kind: kind.to_owned(),
            owner: owner.id,
            age: 0,
            body,
            across: Motion {
                speed: rules.speed.parts() * owner.facing.sign(),
                carry: 0,
            },
            down: Motion {
                speed: -rules.lift.parts(),
                carry: 0,
            },
        })
    }

    /// Fires one shot of an attack.
    pub(super) fn fire(shot: &Shot, owner: &Body, target: Option<&Body>, stage: &mut Stage) {
        let Some(mut projectile) = Self::new(&shot.projectile, owner, stage) else {
            return;
        };
        let (x, y) = owner.feet();
        projectile
            .body
            .put_middle((x + shot.ahead * owner.facing.sign(), y - shot.up));
        projectile.down.gain(-shot.lift.parts());
        if let Some(target) = target {
            projectile.aim(target, &stage.rules.projectiles[&shot.projectile]);
        }
        projectile.launch(owner, stage);
    }

    /// Adds it to the list. It comes out from inside its owner, so it cannot start beyond a wall.
    pub(super) fn launch(mut self, owner: &Body, stage: &mut Stage) {
        let muzzle = self.body;
        self.body.put_middle(owner.middle());
        for (direction, distance) in [
            Direction::downwards(muzzle.y - self.body.y),
            Direction::across(muzzle.x - self.body.x),
        ] {
            stage.terrain.stride(&mut self.body, direction, distance);
        }
        stage.add(Object::Projectile(self));
    }

    /// A lob is given the forward speed that brings it down on the target; anything else is turned
    /// towards it. Neither goes backwards.
    fn aim(&mut self, target: &Body, rules: &ProjectileKind) {
        let (speed, sign) = (rules.speed.parts().abs(), self.body.facing.sign());
        let (gravity, lift) = (rules.gravity.parts(), -self.down.speed);
        let ahead = (target.middle().0 - self.body.middle().0) * sign;
        if gravity > 0 {
            let air_steps = (2 * lift / gravity).max(1);
            self.across.speed = (ahead.saturating_mul(PARTS) / air_steps).clamp(0, speed) * sign;
        } else if ahead > 0 {
            let (across, down) = towards(&self.body, target, speed);
            self.across.speed = across;
            self.down.gain(down);
        }
    }

    pub(super) fn take_turn(&mut self, player: &mut Player, stage: &mut Stage) -> Turn {
        let rules = &stage.rules.projectiles[&self.kind];
        self.age = self.age.saturating_add(1);
        self.body
            .show(stage.content.looped(&rules.clip, self.age), stage.content);
        let is_stopped = self.fly(rules, stage);
        let is_over = is_stopped || self.age >= rules.fuse;
        let has_hit = self.hit(rules, player, stage);
        if !is_over && !has_hit {
            return Turn::finished_if(!stage.scene.camera.spans(self.body.x, rules.margin));
        }
        if rules.blast > 0 {
            let body = self.body;
            self.harm(
                |target| body.is_within(rules.blast, target),
                rules,
                player,
                stage,
            );
        }
        if rules.blast > 0 || !has_hit {
            stage.play_at(&self.body, rules.last_sound.as_ref());
        }
        stage.add_effect(rules.last_effect.as_ref(), self.body.middle());
        Turn::Finished
    }

    /// Moves, bouncing if it can. Says whether a wall has stopped it.
    fn fly(&mut self, rules: &ProjectileKind, stage: &mut Stage) -> bool {
        self.across
            .gain(rules.thrust.parts() * self.body.facing.sign());
        self.down.gain(rules.gravity.parts());
        let mut is_stopped = false;
        let axes: [(_, fn(i32) -> _); 2] = [
            (&mut self.across, Direction::across),
            (&mut self.down, Direction::downwards),
        ];
        for (motion, way) in axes {
            let (direction, _) = way(motion.speed);
            stage
                .terrain
                .stride(&mut self.body, direction, motion.advance().abs());
            if motion.speed == 0 || stage.terrain.is_free(&self.body, direction) {
                continue;
            }
            is_stopped = rules.bounce == 0;
            if motion.rebound(rules.bounce) {
                stage.play_at(&self.body, Some("bounce"));
            }
        }
        if rules.bounce > 0 && !stage.terrain.is_free(&self.body, Direction::Down) {
            self.across.speed = self.across.speed * (100 + rules.bounce) / 200;
        }
        is_stopped
    }

    /// Says whether it has met a target. One with a blast leaves the harm to that.
    fn hit(&self, rules: &ProjectileKind, player: &mut Player, stage: &mut Stage) -> bool {
        let body = &self.body;
        let meets = |target: &Body| {
            if body.is_boxed() {
                body.overlaps(target)
            } else {
                target.surrounds((body.x, body.y))
            }
        };
        if rules.blast == 0 {
            return self.harm(meets, rules, player, stage);
        }
        let enemies = stage.scene.enemies().map(|enemy| &enemy.character);
        (enemies.chain([&player.character]))
            .any(|target| target.is_alive() && target.body.id != self.owner && meets(&target.body))
    }

    /// Harms everyone but its owner who `is_caught`. Says whether there was anyone.
    fn harm(
        &self,
        is_caught: impl Fn(&Body) -> bool,
        rules: &ProjectileKind,
        player: &mut Player,
        stage: &mut Stage,
    ) -> bool {
        let from_x = self.body.middle().0 - self.across.speed / PARTS;
        let blow = Blow {
            damage: rules.damage,
            ailment: rules.ailment,
            from_x,
        };
        let has_tommy =
            self.owner != TOMMY_ID && player.is_in_play() && is_caught(&player.character.body);
        if has_tommy {
            player.take(blow, stage);
        }
        let is_target = |body: &Body| body.id != self.owner && is_caught(body);
        let has_enemy = stage.with_enemies(is_target, |enemy, stage| {
            let is_head_on = rules.blast == 0 && enemy.character.body.facing != self.body.facing;
            let armour = if is_head_on {
                enemy.character.rules(stage.rules).armour
            } else {
                0
            };
            if armour > 0 {
                stage.play_at(&self.body, Some("ricochet"));
            }
            enemy.take(
                Blow {
                    damage: (blow.damage - armour).max(0),
                    ..blow
                },
                stage,
            );
        });
        has_tommy || has_enemy
    }
}
