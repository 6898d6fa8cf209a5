//! What stays where the map put it: items, checkpoints, exits, signs and secrets.

use super::turn::Turn;
use crate::data::episode::{Area, CHECKPOINT_SIZE, Clip, DOOR_SIZE, Role, Size, Wires};
use crate::world::common::body::{Body, Shape};
use crate::world::episode::model::context::{Context, SpawnPoint};
use crate::world::episode::model::message::Ink;
use crate::world::episode::model::object::{Fixture, FixtureRole};
use crate::world::episode::model::solid::Solid;
use crate::world::episode::player::tommy::Player;

/// How far into a secret he must go, so that brushing the outside of its wall does not find it.
const SECRET_DEPTH: i32 = 4;

impl Fixture {
    pub(crate) fn item(kind: &str, feet: (i32, i32), ctx: &mut Context) -> Self {
        Self::new(kind, FixtureRole::Item, None, feet, ctx)
    }

    /// What an object of the map becomes, if it is a fixture.
    pub(crate) fn placed(index: usize, role: Role, ctx: &mut Context) -> Option<Self> {
        let placement = &ctx.placements[index];
        let area = Size {
            width: placement.width,
            height: placement.height,
        };
        let (role, size) = match role {
            Role::Item => (FixtureRole::Item, None),
            Role::Checkpoint => (FixtureRole::Checkpoint, Some(CHECKPOINT_SIZE)),
            Role::Exit => (FixtureRole::Exit, Some(DOOR_SIZE)),
            Role::Sign => (FixtureRole::Sign, Some(DOOR_SIZE)),
            Role::Secret => (FixtureRole::Secret, Some(area)),
            Role::Start | Role::Enemy | Role::Device => return None,
        };
        let mut fixture = Self::new(&placement.kind, role, size, placement.feet(), ctx);
        fixture.body.facing = placement.facing.unwrap_or(fixture.body.facing);
        fixture.placement = (ctx.circuit.wires[index] != Wires::default()).then_some(index);
        fixture.animate(ctx);
        Some(fixture)
    }

    fn new(
        kind: &str,
        role: FixtureRole,
        size: Option<Size>,
        feet: (i32, i32),
        ctx: &mut Context,
    ) -> Self {
        let body = ctx.new_body().boxed(size, Shape::Standing);
        let mut fixture = Self {
            kind: kind.to_owned(),
            role,
            placement: None,
            body,
        };
        fixture.animate(ctx);
        fixture.body.put_feet(feet);
        fixture
    }

    pub(crate) fn take_turn(&mut self, player: &mut Player, ctx: &mut Context) -> Turn {
        if ctx.field.camera.sees(&self.body, self.body.height) {
            self.animate(ctx);
        }
        if !player.is_in_play() || !self.body.overlaps(&player.character.body) || !self.is_due(ctx)
        {
            return Turn::GoesOn;
        }
        match self.role {
            FixtureRole::Item => return self.offer(player, ctx),
            FixtureRole::Secret => return self.reveal(&player.character.body, ctx),
            FixtureRole::Checkpoint if !self.is_lit(ctx) || ctx.field.devices.has_news => {
                self.light(player, ctx)
            }
            FixtureRole::Exit if !has_boss(ctx) => player.leave(ctx),
            _ => {}
        }
        Turn::GoesOn
    }

    fn is_due(&self, ctx: &Context) -> bool {
        self.placement.is_none_or(|index| ctx.is_due(index))
    }

    fn send(&self, ctx: &mut Context) {
        if let Some(index) = self.placement {
            ctx.send(index);
        }
    }

    /// An item inside a solid device cannot be had until that is gone.
    fn offer(&self, player: &mut Player, ctx: &mut Context) -> Turn {
        let hides =
            |solid: &Solid| !solid.is_ledge && Area::from(solid.area).contains(self.body.middle());
        let is_taken = !ctx.terrain.solids.iter().any(hides) && player.pick_up(&self.kind, ctx);
        if is_taken && ctx.rules.items[&self.kind].key {
            ctx.field.devices.keep(ctx.circuit.names.bit(&self.kind));
        }
        if is_taken {
            self.send(ctx);
        }
        Turn::finished_if(is_taken)
    }

    fn animate(&mut self, ctx: &Context) {
        // Neighbours shimmer in a wave, not all at once.
        let steps = ctx.field.clock.wrapping_add(self.body.id);
        self.body.sprite = None;
        if let Some(clip) = self.clip(ctx).filter(|_| self.is_due(ctx)) {
            self.body
                .show(ctx.content.looped(clip, steps), ctx.content.sprites());
        }
    }

    fn clip<'a>(&self, ctx: &Context<'a>) -> Option<&'a Clip> {
        let markers = &ctx.rules.markers;
        match self.role {
            FixtureRole::Item => Some(&ctx.rules.items[&self.kind].clip),
            FixtureRole::Checkpoint if self.is_lit(ctx) => markers.lit_checkpoint.as_ref(),
            FixtureRole::Checkpoint => markers.checkpoint.as_ref(),
            FixtureRole::Exit => markers.exit.as_ref().filter(|_| !has_boss(ctx)),
            FixtureRole::Sign => markers.sign.as_ref(),
            FixtureRole::Secret => None,
        }
    }

    /// Only the checkpoint that he would come back to is lit.
    fn is_lit(&self, ctx: &Context) -> bool {
        ctx.field
            .checkpoint
            .is_some_and(|spawn| spawn.feet == self.body.feet())
    }

    fn light(&self, player: &Player, ctx: &mut Context) {
        let facing = player.character.body.facing;
        ctx.field.checkpoint = Some(SpawnPoint {
            feet: self.body.feet(),
            facing,
        });
        self.send(ctx);
        ctx.field.devices.remember();
        ctx.report.checkpoint = true;
        ctx.say(&player.character.body, "Checkpoint", Ink::Good);
        ctx.play("checkpoint");
    }

    fn reveal(&self, tommy: &Body, ctx: &mut Context) -> Turn {
        let is_inside = tommy.is_within(-SECRET_DEPTH, &self.body);
        if is_inside {
            self.send(ctx);
            ctx.field.stats.secrets.add_found();
            ctx.field.add_score(ctx.rules.game.secret_score);
            ctx.say(tommy, "A secret!", Ink::Rich);
            ctx.play("secret");
        }
        Turn::finished_if(is_inside)
    }
}

fn has_boss(ctx: &Context) -> bool {
    ctx.field
        .enemies()
        .any(|enemy| enemy.character.rules(ctx.rules).boss)
}
