//! A character from step to step: recharging, actions, ailments, hits, and moving against the map.

use crate::data::episode::{Ailment, Attack, Clip, Rules, Scales};
use crate::world::common::body::{Body, Direction, TOMMY_ID};
use crate::world::common::collision::Collision;
use crate::world::episode::model::character::{
    Action, ActionKind, AttackSource, Character, FULL_CHARGE, Hit,
};
use crate::world::episode::model::context::Context;
use crate::world::episode::model::message::Ink;
use crate::world::episode::model::object::Projectile;

/// For how many steps a hit lights a character up.
const FLASH_STEPS: u32 = 2;

impl Character {
    /// Ends the warning: fires the attack's shots, at `target` if they are aimed.
    pub(crate) fn strike(
        &mut self,
        source: AttackSource,
        attack: &Attack,
        target: Option<&Body>,
        ctx: &mut Context,
    ) {
        Projectile::fire(&attack.shots, &self.body, target, attack.aimed, ctx);
        ctx.play_at(&self.body, attack.sound.as_ref());
        self.begin(ActionKind::Strike(source), attack.strike_steps);
    }

    /// Lets a step pass. Returns the action whose time is up, if any.
    pub(crate) fn update(&mut self, ctx: &mut Context) -> Option<ActionKind> {
        self.flash_steps = self.flash_steps.saturating_sub(1);
        if self.is_alive() {
            self.recharge(ctx);
            self.try_to_recover(ctx);
            self.take_poison_dose(ctx);
        }
        let action = self.action.as_mut()?;
        action.elapsed = action.elapsed.saturating_add(1);
        self.action
            .take_if(|action| action.elapsed >= action.steps)
            .map(|action| action.kind)
    }

    fn recharge(&mut self, ctx: &Context) {
        if self.action.is_none() {
            // Rates are small, so what the difficulty adds or takes is spread over the steps.
            let pace = self.scales(ctx).pace;
            let gained_by = |step: u32| pace.of(self.charge_rate * step as i32);
            let step = ctx.field.clock % 100;
            self.charge = (self.charge + gained_by(step + 1) - gained_by(step)).min(FULL_CHARGE);
        }
        let rules = self.rules(ctx.rules);
        if ctx.field.clock.checked_rem(rules.energy_steps) == Some(0) {
            self.energy = (self.energy + 1).min(rules.energy);
        }
    }

    /// What the difficulty changes about it. Tommy is the same on all.
    pub(crate) fn scales(&self, ctx: &Context) -> Scales {
        if self.body.id == TOMMY_ID {
            return Scales::default();
        }
        ctx.rules.difficulty.on(ctx.field.difficulty)
    }

    /// A key has been pressed, which shortens a stun of known length and skips a dose of poison.
    pub(crate) fn struggle(&mut self, ctx: &Context) {
        let rules = &ctx.rules.ailments;
        if rules.shake_off == 0 {
            return;
        }
        if self.stun_steps > 0 {
            self.stun_steps = self.stun_steps.saturating_sub(rules.shake_off).max(1);
        }
        self.count_poison_dose(ctx);
    }

    fn count_poison_dose(&mut self, ctx: &Context) {
        self.poison.take_if(|poison| {
            poison.doses = poison.doses.saturating_add(1);
            poison.doses >= ctx.rules.ailments.poison_doses
        });
    }

    fn try_to_recover(&mut self, ctx: &mut Context) {
        let chance = match self.stun {
            Some(Ailment::Sleep) => ctx.rules.ailments.sleep_recovery,
            Some(_) => ctx.rules.ailments.paralysis_recovery,
            None => return self.stun_steps = 0,
        };
        let is_over = match self.stun_steps {
            0 => ctx.field.luck.chance(chance),
            left => left == 1,
        };
        self.stun_steps = self.stun_steps.saturating_sub(1);
        if is_over {
            self.stun = None;
            self.play_if_tommy("recover", ctx);
        }
    }

    fn take_poison_dose(&mut self, ctx: &mut Context) {
        let rules = &ctx.rules.ailments;
        let Some(poison) = &mut self.poison else {
            return;
        };
        if !poison.timer.fires(ctx.ticks, rules.poison_period) {
            return;
        }
        self.count_poison_dose(ctx);
        ctx.say(
            &self.body,
            &format!("Poison -{}", rules.poison_damage),
            Ink::Sick,
        );
        self.play_if_tommy("poison", ctx);
        self.lose_health(rules.poison_damage, ctx);
    }

    /// Takes a hit. Pain wakes a sleeper, though the hit may bring an ailment of its own.
    pub(crate) fn take_hit(&mut self, hit: Hit, ctx: &mut Context) {
        if hit.damage > 0 {
            self.flash_steps = FLASH_STEPS;
            self.stun.take_if(|stun| *stun == Ailment::Sleep);
            self.lose_health(hit.damage, ctx);
        }
        let is_open_to =
            |ailment: &_| self.is_alive() && !self.rules(ctx.rules).immune.contains(ailment);
        if let Some(ailment) = hit.ailment.filter(is_open_to) {
            self.inflict(ailment, ctx);
        }
    }

    fn inflict(&mut self, ailment: Ailment, ctx: &mut Context) {
        let (text, ink, sound) = match ailment {
            Ailment::Poison => ("Poisoned!", Ink::Sick, "poison"),
            Ailment::Sleep => ("Asleep!", Ink::Cool, "sleep"),
            Ailment::Paralysis => ("Paralysed!", Ink::Rich, "paralysis"),
        };
        if ailment == Ailment::Poison {
            self.poison.get_or_insert_default().doses = 0;
        } else if self.stun.is_none() {
            self.stun = Some(ailment);
            self.stun_steps = ctx.rules.ailments.steps_of(ailment);
            self.action = None;
        } else {
            return;
        }
        ctx.say(&self.body, text, ink);
        self.play_if_tommy(sound, ctx);
    }

    /// Dies, whatever its health.
    pub(crate) fn perish(&mut self, ctx: &Context) {
        self.lose_health(self.health, ctx);
    }

    fn lose_health(&mut self, damage: i32, ctx: &Context) {
        self.health = (self.health - damage).max(0);
        if !self.is_alive() {
            (self.poison, self.stun) = (None, None);
            self.begin(ActionKind::Die, self.rules(ctx.rules).dying_steps);
        }
    }

    fn play_if_tommy(&self, sound: &str, ctx: &mut Context) {
        if self.body.id == TOMMY_ID {
            ctx.play(sound);
        }
    }

    /// Moves across by `vx` or as far as the map allows, and sets `vx` to that. Returns the distance.
    pub(crate) fn slide_across(&mut self, ctx: &Context) -> i32 {
        let (direction, distance) = Direction::across(self.vx);
        let distance = ctx.terrain.slide(&mut self.body, direction, distance);
        self.vx = self.vx.signum() * distance;
        distance
    }

    /// The same downwards, by `vy`.
    pub(crate) fn slide_down(&mut self, ctx: &Context) -> i32 {
        let (direction, distance) = Direction::downwards(self.vy);
        let distance = ctx.terrain.slide(&mut self.body, direction, distance);
        self.vy = self.vy.signum() * distance;
        distance
    }

    /// Shows its action or its stun, if there are pictures of that. Says whether there were.
    pub(crate) fn show_condition(&mut self, ctx: &Context) -> bool {
        let content = ctx.content;
        let sprite = match &self.action {
            Some(Action { kind, elapsed, .. }) => {
                self.clip_of(kind, ctx.rules).map(|clip| match kind {
                    ActionKind::Die | ActionKind::WindUp(_) => content.once(clip, *elapsed),
                    _ => content.looped(clip, *elapsed),
                })
            }
            None => (self.stun.and(self.rules(ctx.rules).stunned.as_ref())).map(|clip| {
                content.looped(
                    clip,
                    if self.stun == Some(Ailment::Sleep) {
                        ctx.field.clock
                    } else {
                        0
                    },
                )
            }),
        };
        sprite
            .inspect(|&sprite| self.body.show(sprite, content.sprites()))
            .is_some()
    }

    fn clip_of<'a>(&self, kind: &ActionKind, rules: &'a Rules) -> Option<&'a Clip> {
        match kind {
            ActionKind::WindUp(source) => self.attack(source, rules)?.wind_up.as_ref(),
            ActionKind::Strike(source) => self.attack(source, rules)?.strike.as_ref(),
            ActionKind::Use(_) => None,
            ActionKind::Roar(phase) => self.rules(rules).phases.get(*phase)?.roar.as_ref(),
            ActionKind::Reel => rules.poses.reeling.as_ref(),
            ActionKind::Cheer => rules.poses.cheering.as_ref(),
            ActionKind::Die => self.rules(rules).dying.as_ref(),
        }
    }
}
