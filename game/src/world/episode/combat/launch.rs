//! Making, aiming and launching projectiles.

use crate::data::episode::{Fine, Origin, ProjectileKind, Shot};
use crate::video_memory::{STRIP_HEIGHT, WINDOW_HEIGHT};
use crate::world::common::body::{Body, Direction, Shape};
use crate::world::common::collision::Collision;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::{Object, Projectile, Velocity};

const PARTS: i32 = Fine::PARTS;
const TOP_SPEED: i32 = 15 * PARTS;

impl Velocity {
    /// Adds to the speed, which stays under a cell a step.
    pub fn gain(&mut self, speed: i32) {
        self.speed = (self.speed + speed).clamp(-TOP_SPEED, TOP_SPEED);
    }
}

/// The speeds on each axis that take `from` straight to `to` at `speed`.
pub fn towards(from: &Body, to: &Body, speed: i32) -> (i32, i32) {
    let ((x, y), (to_x, to_y)) = (from.middle(), to.middle());
    let (dx, dy) = (i64::from(to_x - x), i64::from(to_y - y));
    let length = (dx * dx + dy * dy).isqrt().max(1);
    let share =
        |part: i64| ((2 * part * i64::from(speed) + part.signum() * length) / (2 * length)) as i32;
    (share(dx), share(dy))
}

impl Projectile {
    /// A new projectile that faces as `owner` does and is yet to be placed. `None` if there are
    /// already as many of its kind as the rules allow.
    pub(crate) fn new(kind: &str, owner: &Body, ctx: &mut Context) -> Option<Self> {
        let rules = &ctx.rules.projectiles[kind];
        let others = ctx
            .field
            .objects
            .iter()
            .filter(|object| object.kind() == kind);
        if others.count() >= rules.limit as usize {
            return None;
        }
        let mut body = Body {
            facing: owner.facing,
            ..ctx.new_body()
        }
        .boxed(rules.body, Shape::Floating);
        body.show(ctx.content.once(&rules.clip, 0), ctx.content.sprites());
        Some(Self {
            kind: kind.to_owned(),
            owner: owner.id,
            target: None,
            age: 0,
            body,
            across: Velocity {
                speed: rules.speed.parts() * owner.facing.sign(),
                carry: 0,
            },
            down: Velocity {
                speed: -rules.lift.parts(),
                carry: 0,
            },
        })
    }

    /// Fires the shots of an attack. Tommy's weapons have no `target`.
    pub(crate) fn fire(
        shots: &[Shot],
        owner: &Body,
        target: Option<&Body>,
        is_aimed: bool,
        ctx: &mut Context,
    ) {
        for shot in shots {
            let mut owner = *owner;
            if shot.backward {
                owner.facing = owner.facing.opposite();
            }
            let Some(mut projectile) = Self::new(&shot.projectile, &owner, ctx) else {
                continue;
            };
            let ahead = shot.ahead * owner.facing.sign();
            projectile.down.gain(-shot.lift.parts());
            if shot.origin == Origin::Above {
                projectile.hang_over(target.unwrap_or(&owner), ahead, ctx);
            } else {
                let (x, y) = owner.feet();
                projectile.body.put_middle((x + ahead, y - shot.up));
                if let Some(target) = target.filter(|_| is_aimed) {
                    projectile.aim(target, &ctx.rules.projectiles[&shot.projectile]);
                }
                projectile.come_out_of(&owner, ctx);
            }
            projectile.mark_floor(shot.floor_effect.as_ref(), ctx);
            ctx.add(Object::Projectile(projectile));
        }
    }

    /// Puts it as high over a place `ahead` of `target` as the ceiling and the window allow.
    fn hang_over(&mut self, target: &Body, ahead: i32, ctx: &Context) {
        self.body.put_middle(target.middle());
        let height = self.body.top() - ctx.field.camera.y.position() - STRIP_HEIGHT;
        for (direction, distance) in [(Direction::Up, height.max(0)), Direction::across(ahead)] {
            ctx.terrain.stride(&mut self.body, direction, distance);
        }
    }

    fn mark_floor(&self, effect: Option<&String>, ctx: &mut Context) {
        if let Some(effect) = effect {
            let drop = (ctx.terrain).reach(&self.body, Direction::Down, WINDOW_HEIGHT);
            let mut effect = ctx.new_effect(effect);
            (effect.body).put_feet(self.body.moved(Direction::Down, drop).feet());
            ctx.add(Object::Effect(effect));
        }
    }

    /// Becomes a projectile of Tommy's, which makes for whoever fired it if it is kicked that way.
    pub(crate) fn kick_back(&mut self, kind: &str, kicker: &Body, ctx: &mut Context) {
        let Some(mut back) = Self::new(kind, kicker, ctx) else {
            return;
        };
        back.body.put_middle(self.body.middle());
        let is_behind = |body: &Body| {
            (body.feet().0 - kicker.feet().0) * kicker.facing.sign() < -body.width / 2
        };
        let is_missed = (ctx.field.enemies().map(|enemy| &enemy.character.body))
            .any(|body| body.id == self.owner && is_behind(body));
        back.target = Some(if is_missed { kicker.id } else { self.owner });
        ctx.play_at(&back.body, Some("kick-back"));
        *self = back;
    }

    /// Adds it to the list.
    pub(crate) fn launch(mut self, owner: &Body, ctx: &mut Context) {
        self.come_out_of(owner, ctx);
        ctx.add(Object::Projectile(self));
    }

    /// It comes out from inside its owner, so it cannot start beyond a wall.
    fn come_out_of(&mut self, owner: &Body, ctx: &Context) {
        let muzzle = self.body;
        self.body.put_middle(owner.middle());
        for (direction, distance) in [
            Direction::downwards(muzzle.y - self.body.y),
            Direction::across(muzzle.x - self.body.x),
        ] {
            ctx.terrain.stride(&mut self.body, direction, distance);
        }
    }

    /// A projectile with gravity gets the forward speed that brings it down on the target. Any
    /// other is turned towards the target. Neither goes backwards.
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
}
