//! Going through the list of objects.

use super::turn::Turn;
use crate::world::common::turns::Turns;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::{Effect, Finished, Object};
use crate::world::episode::player::tommy::Player;
use std::mem;

/// Gives each object its turn, in the order of the 1994 game.
pub fn take_turns(player: &mut Player, ctx: &mut Context) {
    let mut turns = Turns::default();
    while let Some(index) = turns.next(ctx.field.objects.len()) {
        if ctx.field.objects[index].is_idle(ctx) {
            continue;
        }
        match mem::take(&mut ctx.field.objects[index]).take_turn(player, ctx) {
            Some(object) => ctx.field.objects[index] = object,
            None => turns.remove(&mut ctx.field.objects),
        }
    }
}

impl Object {
    /// Whether it has nothing to do this far from the window.
    fn is_idle(&self, ctx: &Context) -> bool {
        const FAR: i32 = 400;
        match self {
            Self::Enemy(enemy) => enemy.is_idle(FAR, ctx),
            Self::Fixture(fixture) => !ctx.field.camera.sees(&fixture.body, FAR),
            _ => false,
        }
    }

    /// Returns what stays in the list.
    fn take_turn(mut self, player: &mut Player, ctx: &mut Context) -> Option<Self> {
        let (turn, score) = match &mut self {
            Self::Enemy(enemy) => (
                enemy.take_turn(player, ctx),
                enemy.character.rules(ctx.rules).score,
            ),
            Self::Projectile(projectile) => (projectile.take_turn(player, ctx), 0),
            Self::Effect(effect) => (effect.take_turn(ctx), 0),
            Self::Fixture(fixture) => (fixture.take_turn(player, ctx), 0),
            Self::Finished(finished) => {
                ctx.field.add_score(finished.score);
                return None;
            }
        };
        Some(match turn {
            Turn::GoesOn => self,
            Turn::Finished => Self::Finished(Finished {
                kind: self.kind().to_owned(),
                body: *self.body(),
                score,
            }),
        })
    }
}

impl Effect {
    fn take_turn(&mut self, ctx: &Context) -> Turn {
        let rules = &ctx.rules.effects[&self.kind];
        self.body.show(
            ctx.content.once(&rules.clip, self.age),
            ctx.content.sprites(),
        );
        self.body.y -= rules.rise;
        self.age = self.age.saturating_add(1);
        Turn::finished_if(self.age >= rules.steps)
    }
}
