//! An enemy being woken, hit and defeated.

use crate::data::episode::Blow;
use crate::world::episode::model::character::Hit;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::message::Ink;
use crate::world::episode::model::object::{Enemy, Object};
use crate::world::original::objects::POINTS_OFFSET;

impl Enemy {
    pub(crate) fn wake(&mut self, ctx: &mut Context) {
        if !self.is_awake {
            self.is_awake = true;
            ctx.play_at(
                &self.character.body,
                self.character.rules(ctx.rules).wake_sound.as_ref(),
            );
        }
    }

    /// Takes a blow, which it may block and which may change it. Says whether it had any effect.
    pub(crate) fn take_blow(&mut self, blow: Blow, hit: Hit, ctx: &mut Context) -> bool {
        let rules = self.character.rules(ctx.rules);
        let is_blocked = rules.blocks.contains(&blow);
        if is_blocked {
            self.wake(ctx);
        } else {
            self.take_hit(hit, ctx);
        }
        if !self.character.is_alive() {
            return true;
        }
        if let Some(change) = self.due_change(Some(blow), rules, ctx) {
            self.change(change, hit.from_x, ctx);
            return true;
        }
        if let Some(clip) = rules
            .hurt
            .as_ref()
            .filter(|_| !is_blocked || blow == Blow::Kick)
        {
            self.form.hurt_steps = ctx.content.duration(clip);
        }
        !is_blocked
    }

    /// Takes a hit that nothing blocks.
    pub(crate) fn take_hit(&mut self, hit: Hit, ctx: &mut Context) {
        self.wake(ctx);
        self.character.take_hit(hit, ctx);
        if !self.character.rules(ctx.rules).changes.is_empty() {
            self.form.lost = self.form.lost.saturating_add(hit.damage);
        }
        if !self.character.is_alive() {
            self.count_defeat(ctx);
        } else if hit.damage > 0 {
            ctx.play_at(&self.character.body, Some("hit"));
        }
    }

    /// Counts it in the level's tally and shows its score, which is paid when it is removed.
    pub(crate) fn count_defeat(&mut self, ctx: &mut Context) {
        let rules = self.character.rules(ctx.rules);
        self.shake(rules.shake);
        let body = &self.character.body;
        ctx.play_at(body, Some("enemy-die"));
        if rules.returns > 0 {
            return;
        }
        if ctx.rules.characters[self.first_kind()].is_counted() {
            ctx.field.stats.enemies.add_found();
        }
        if let Some(effect) = &rules.score_effect {
            let mut effect = ctx.new_effect(effect);
            (effect.body.x, effect.body.y) = (body.x + POINTS_OFFSET.0, body.y + POINTS_OFFSET.1);
            ctx.add(Object::Effect(effect));
        } else if rules.score > 0 {
            ctx.say(body, &rules.score.to_string(), Ink::Rich);
        }
    }
}
