//! The one place where a kick, on the ground or in the air, is offered to all that it may meet.

use crate::data::episode::Blow;
use crate::world::common::body::{Body, TOMMY_ID};
use crate::world::episode::model::character::Hit;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::object::{Enemy, Object};
use std::mem;

/// One step of a kick.
pub struct Kick<'a> {
    /// The box that it strikes. It faces as Tommy does.
    pub area: Body,
    pub kicker: Body,
    pub hit: Hit,
    pub is_airborne: bool,
    /// The ids of all that this kick has struck so far.
    pub struck: &'a mut Vec<u32>,
}

/// What a thing does to Tommy when he kicks it. Of several answers the last in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    /// It takes this much of his health, as spikes would.
    Hurt(i32),
    /// A kick in the air bounces him as high as the rules say.
    Bounce,
    /// A kick in the air throws him up by this many pixels, and more if it is well timed.
    Launch(i32),
}

impl Kick<'_> {
    /// Whether it reaches a body. On the ground it reaches only what is ahead of him.
    pub fn reaches(&self, body: &Body) -> bool {
        self.area.overlaps(body) && (self.is_airborne || self.kicker.faces(body))
    }

    /// Whether it reaches a body that it has not struck yet, which from now on it has.
    pub fn strikes(&mut self, body: &Body) -> bool {
        let is_new = self.reaches(body) && !self.struck.contains(&body.id);
        self.struck.extend(is_new.then_some(body.id));
        is_new
    }
}

impl Context<'_> {
    /// Lets the kick strike whatever it reaches.
    pub(crate) fn offer_kick(&mut self, kick: &mut Kick) -> Option<Answer> {
        let (mut answer, area) = (None, kick.area);
        self.with_enemies(
            |enemy| area.overlaps(enemy),
            |enemy, ctx| {
                if kick.strikes(&enemy.character.body) {
                    answer = answer.max(enemy.take_kick(kick, ctx));
                }
            },
        );
        (answer.max(self.kick_projectiles_back(kick))).max(self.kick_devices(kick))
    }

    fn kick_projectiles_back(&mut self, kick: &mut Kick) -> Option<Answer> {
        let mut answer = None;
        for index in 0..self.field.objects.len() {
            let Object::Projectile(shot) = &self.field.objects[index] else {
                continue;
            };
            let rules = &self.rules.projectiles[&shot.kind];
            let is_offered = shot.owner != TOMMY_ID && shot.age >= rules.delay;
            let Some(kind) = rules.kicked_into.as_ref().filter(|_| is_offered) else {
                continue;
            };
            if kick.area.overlaps(&shot.body) {
                let mut object = mem::take(&mut self.field.objects[index]);
                if let Object::Projectile(shot) = &mut object {
                    shot.kick_back(kind, &kick.kicker, self);
                }
                (self.field.objects[index], answer) = (object, Some(Answer::Bounce));
            }
        }
        answer
    }
}

impl Enemy {
    fn take_kick(&mut self, kick: &Kick, ctx: &mut Context) -> Option<Answer> {
        let rules = self.character.rules(ctx.rules);
        if rules.spiked && kick.is_airborne {
            return Some(Answer::Hurt(rules.touch));
        }
        if !self.take_blow(Blow::Kick, kick.hit, ctx) && !rules.is_stepping_stone() {
            ctx.play("ricochet");
        }
        Some(Answer::Bounce)
    }
}
