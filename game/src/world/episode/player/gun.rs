//! Firing the gun, on the ground or in the air.

use super::moves::Stance;
use super::tommy::Player;
use crate::data::demo::Keys;
use crate::data::episode::ShootUp;
use crate::world::common::arrows::Arrows;
use crate::world::common::body::Facing;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::Projectile;
use crate::world::original::sprite as pose;

impl Player {
    /// The rules for shooting upwards, if that is where he aims. Running or climbing he does not.
    pub(super) fn aim_up<'a>(&self, ctx: &Context<'a>) -> Option<&'a ShootUp> {
        let can = match self.control.moves.stance {
            Stance::Upright if self.is_airborne() => true,
            Stance::Upright => self.is_on_his_feet() && !self.keys.has_arrow(),
            Stance::Swimming => !self.keys.has_arrow(),
            Stance::Crouching | Stance::Climbing => false,
        };
        (ctx.rules.shoot_up.as_ref()).filter(|_| can && self.keys.contains(Keys::UP))
    }

    /// Fires the gun, if he is charged and there is room for another shot.
    pub(super) fn fire(&mut self, ctx: &mut Context) {
        let (body, rules) = (self.character.body, &ctx.rules.shoot);
        if !self.character.is_ready() {
            return;
        }
        let muzzle = match self.control.pose {
            pose::JUMPING_WITH_GUN | pose::FALLING_WITH_GUN => rules.air_muzzle,
            _ if self.holds_forward() => rules.running_muzzle,
            _ => rules.muzzle,
        };
        let (kind, muzzle) = match (
            self.aim_up(ctx),
            self.control.moves.stance,
            &ctx.rules.crouch,
        ) {
            (Some(up), ..) => (&up.projectile, up.muzzle),
            (_, Stance::Crouching, Some(crouch)) => (&rules.projectile, crouch.muzzle),
            (_, Stance::Climbing | Stance::Swimming, _) => (&rules.projectile, rules.air_muzzle),
            _ => (&rules.projectile, muzzle),
        };
        let Some(mut shot) = Projectile::new(kind, &body, ctx) else {
            return;
        };
        let across = if body.facing == Facing::Left {
            muzzle.left
        } else {
            muzzle.right
        };
        (shot.body.x, shot.body.y) = (body.x + body.shift + across, body.y - muzzle.up);
        shot.launch(&body, ctx);
        self.character.charge = 0;
        ctx.play("shoot");
    }
}
