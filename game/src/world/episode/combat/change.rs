//! An enemy turning into another kind: losing its armour, or going through a boss's states.

use crate::data::episode::{Blow, CharacterKind, Motion, Transformation};
use crate::world::common::body::{Body, Direction};
use crate::world::common::collision::Collision;
use crate::world::episode::model::character::Character;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::message::Ink;
use crate::world::episode::model::object::{Enemy, Fixture, Form, Object};

impl Enemy {
    /// The first of its changes that is due, now that `blow` has hit it or that nothing has.
    pub(crate) fn due_change<'a>(
        &self,
        blow: Option<Blow>,
        rules: &'a CharacterKind,
        ctx: &Context,
    ) -> Option<&'a Transformation> {
        let (character, form) = (&self.character, &self.form);
        let is_between_actions = character.action.is_none();
        rules.changes.iter().find(|change| {
            let is_cued = match blow {
                Some(blow) => change.blows.contains(&blow),
                None => change.blows.is_empty() && is_between_actions,
            };
            is_cued
                && form.age >= change.after
                && form.lost >= change.lost
                && self.next_attack >= change.attacks as usize
                && self.is_down_to(change.health, ctx)
        })
    }

    /// Whether its health is at most this, in per cent.
    pub(crate) fn is_down_to(&self, health: i32, ctx: &Context) -> bool {
        self.character.health * 100 <= self.full_health(ctx) * health
    }

    pub(crate) fn full_health(&self, ctx: &Context) -> i32 {
        (ctx.rules).full_health(&self.character.kind, ctx.field.difficulty)
    }

    /// Makes a change. A knock-back throws it away from the column `from_x`.
    pub(crate) fn change(&mut self, change: &Transformation, from_x: i32, ctx: &mut Context) {
        let wounds = self.full_health(ctx) - self.character.health;
        let new = Character::new(&change.into, self.character.body, ctx.rules);
        let old = std::mem::replace(&mut self.character, new);
        let rules = self.character.rules(ctx.rules);
        self.character.health = (self.full_health(ctx) - wounds).max(1);
        self.character.charge /= 2;
        self.character.flash_steps = old.flash_steps;
        self.form = Form {
            first_kind: self.form.first_kind.take().or(Some(old.kind)),
            ..Form::default()
        };
        (self.moves, self.next_attack, self.is_hidden) = (0, 0, false);
        (self.character.charge_rate, self.speed) =
            match rules.phases.iter().take(self.phases).next_back() {
                Some(phase) => (phase.charge_rate, phase.speed),
                None => (rules.charge_rate, rules.speed),
            };
        self.show_moving(rules, ctx);

        let body = &mut self.character.body;
        body.put_feet(old.body.feet());
        if !matches!(rules.motion, Motion::Hover(_)) {
            make_room(body, &old.body, ctx);
        }
        if change.knock_back > 0 {
            body.face(from_x);
            self.character.vx = -body.facing.sign() * change.knock_back / 2;
            self.character.vy = -change.knock_back;
            self.form.is_thrown = true;
        }
        let body = self.character.body;
        ctx.add_effect(change.effect.as_ref(), body.middle());
        ctx.play_at(&body, change.sound.as_ref());
        self.shake(change.shake);
        self.announce(&change.cry, change.signal.as_ref(), ctx);
        self.drop_item(change.drops.as_ref(), ctx);
    }

    /// Says `cry` and raises `signal`, as a phase or a new kind begins.
    pub(crate) fn announce(&self, cry: &str, signal: Option<&String>, ctx: &mut Context) {
        ctx.say(&self.character.body, cry, Ink::Rich);
        if let Some(signal) = signal {
            ctx.set_signal(signal, true);
        }
    }

    pub(crate) fn shake(&mut self, steps: u32) {
        self.shake_steps = self.shake_steps.max(steps);
    }

    pub(crate) fn show_moving(&mut self, rules: &CharacterKind, ctx: &Context) {
        if let Some(clip) = &rules.moving {
            let sprite = ctx.content.looped(clip, self.moves);
            self.character.body.show(sprite, ctx.content.sprites());
        }
    }

    pub(crate) fn drop_item(&mut self, item: Option<&String>, ctx: &mut Context) {
        if let Some(item) = item {
            let item = Fixture::item(item, self.character.body.feet(), ctx);
            self.dropped.extend(self.placement.and(Some(item.body.id)));
            ctx.add(Object::Fixture(item));
        }
    }
}

/// Moves a body that has grown wider than `old` away from a wall that `old` stood by.
fn make_room(body: &mut Body, old: &Body, ctx: &Context) {
    let growth = (body.width - old.width + 1) / 2;
    for (side, away) in [
        (Direction::Left, Direction::Right),
        (Direction::Right, Direction::Left),
    ] {
        if growth > 0 {
            body.go(away, growth - ctx.terrain.reach(old, side, growth));
        }
    }
}
