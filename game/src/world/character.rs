//! The one controller of Tommy and the enemies: health, energy, charge, ailments and timed actions.

use super::body::{Body, Direction, Fit};
use super::message::Tone;
use super::projectile::Projectile;
use super::stage::{Stage, TOMMY_ID};
use super::timer::Timer;
use crate::data::episode::{Ailment, Attack, CharacterKind, Clip, Rules};
use serde::{Deserialize, Serialize};

/// The charge that an attack, a special weapon or an item needs, and uses up.
pub(super) const FULL_CHARGE: i32 = 100;
/// For how many steps a blow lights a character up.
const STRUCK_STEPS: u32 = 2;

/// Harm on its way to a character.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub damage: i32,
    pub ailment: Option<Ailment>,
    /// The column that it comes from.
    pub from_x: i32,
}

/// Where an attack is found in the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Arm {
    /// Among the character's own.
    Own(usize),
    /// In the item of this name.
    Weapon(String),
}

/// Something that takes time, and has its effect when the time is up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Deed {
    WindUp(Arm),
    Strike(Arm),
    /// Using the item of this name.
    Use(String),
    /// Entering the phase of this number.
    Roar(usize),
    Reel,
    Cheer,
    Die,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Action {
    pub deed: Deed,
    pub elapsed: u32,
    steps: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Poison {
    timer: Timer,
    doses: u32,
}

/// Tommy or an enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// Its name in the rules.
    pub kind: String,
    /// It dies at 0.
    pub health: i32,
    /// Spent on special weapons.
    pub energy: i32,
    /// It can attack at 100.
    pub charge: i32,
    /// Sleep or paralysis.
    pub stun: Option<Ailment>,
    /// Rightward speed.
    pub(super) vx: i32,
    /// Downward speed.
    pub(super) vy: i32,
    pub(super) charge_rate: i32,
    /// Steps for which the last blow still shows.
    pub(super) struck: u32,
    /// Where it is.
    pub body: Body,
    pub(super) poison: Option<Poison>,
    pub(super) action: Option<Action>,
}

impl Character {
    /// One in full health.
    pub(super) fn new(kind: &str, body: Body, rules: &Rules) -> Self {
        let rules = &rules.characters[kind];
        Self {
            kind: kind.to_owned(),
            health: rules.health,
            energy: rules.energy,
            charge: FULL_CHARGE,
            stun: None,
            vx: 0,
            vy: 0,
            charge_rate: rules.charge_rate,
            struck: 0,
            body: body.boxed(
                rules.body,
                if rules.heavy {
                    Fit::Heavy
                } else {
                    Fit::Standing
                },
            ),
            poison: None,
            action: None,
        }
    }

    /// Whether it has any health.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether it has reached the end of the level, and is about to leave.
    pub fn is_cheering(&self) -> bool {
        self.deed() == Some(&Deed::Cheer)
    }

    /// Whether poison is at work in it.
    pub fn is_poisoned(&self) -> bool {
        self.poison.is_some()
    }

    pub(super) fn rules<'a>(&self, rules: &'a Rules) -> &'a CharacterKind {
        &rules.characters[&self.kind]
    }

    pub(super) fn attack<'a>(&self, arm: &Arm, rules: &'a Rules) -> Option<&'a Attack> {
        match arm {
            Arm::Own(index) => self.rules(rules).attacks.get(*index),
            Arm::Weapon(item) => rules.items.get(item)?.weapon.as_ref(),
        }
    }

    pub(super) fn deed(&self) -> Option<&Deed> {
        self.action.as_ref().map(|action| &action.deed)
    }

    /// Whether it can attack or use an item now.
    pub(super) fn is_ready(&self) -> bool {
        self.charge >= FULL_CHARGE && self.action.is_none() && self.stun.is_none()
    }

    /// Drops whatever it was doing.
    pub(super) fn begin(&mut self, deed: Deed, steps: u32) {
        self.action = Some(Action {
            deed,
            elapsed: 0,
            steps,
        });
    }

    /// Pays for an attack and starts its warning.
    pub(super) fn wind_up(&mut self, arm: Arm, attack: &Attack) {
        self.charge = 0;
        self.energy -= attack.energy;
        self.begin(Deed::WindUp(arm), attack.wind_up_steps);
    }

    /// Ends the warning: fires the attack's shots, at `target` if they are aimed.
    pub(super) fn strike(
        &mut self,
        arm: Arm,
        attack: &Attack,
        target: Option<&Body>,
        stage: &mut Stage,
    ) {
        for shot in &attack.shots {
            Projectile::fire(shot, &self.body, target.filter(|_| attack.aimed), stage);
        }
        stage.play_at(&self.body, attack.sound.as_ref());
        self.begin(Deed::Strike(arm), attack.strike_steps);
    }

    /// Lets a step pass. Returns the deed whose time is up, if any.
    pub(super) fn live(&mut self, stage: &mut Stage) -> Option<Deed> {
        self.struck = self.struck.saturating_sub(1);
        if self.is_alive() {
            self.recharge(stage);
            self.try_to_recover(stage);
            self.endure_poison(stage);
        }
        let action = self.action.as_mut()?;
        action.elapsed = action.elapsed.saturating_add(1);
        self.action
            .take_if(|action| action.elapsed >= action.steps)
            .map(|action| action.deed)
    }

    fn recharge(&mut self, stage: &Stage) {
        if self.action.is_none() {
            self.charge = (self.charge + self.charge_rate).min(FULL_CHARGE);
        }
        let rules = self.rules(stage.rules);
        if stage.scene.clock.checked_rem(rules.energy_steps) == Some(0) {
            self.energy = (self.energy + 1).min(rules.energy);
        }
    }

    fn try_to_recover(&mut self, stage: &mut Stage) {
        let chance = match self.stun {
            Some(Ailment::Sleep) => stage.rules.ailments.sleep_recovery,
            Some(_) => stage.rules.ailments.paralysis_recovery,
            None => return,
        };
        if stage.scene.dice.chance(chance) {
            self.stun = None;
            self.play_if_tommy("recover", stage);
        }
    }

    fn endure_poison(&mut self, stage: &mut Stage) {
        let rules = &stage.rules.ailments;
        let Some(poison) = &mut self.poison else {
            return;
        };
        if !poison.timer.fires(stage.ticks, rules.poison_period) {
            return;
        }
        poison.doses = poison.doses.saturating_add(1);
        self.poison
            .take_if(|poison| poison.doses >= rules.poison_doses);
        stage.say(
            &self.body,
            &format!("Poison -{}", rules.poison_damage),
            Tone::Sick,
        );
        self.play_if_tommy("poison", stage);
        self.lose_health(rules.poison_damage, stage);
    }

    /// Takes a blow. Pain wakes a sleeper, though the blow may bring an ailment of its own.
    pub(super) fn suffer(&mut self, blow: Blow, stage: &mut Stage) {
        if blow.damage > 0 {
            self.struck = STRUCK_STEPS;
            self.stun.take_if(|stun| *stun == Ailment::Sleep);
            self.lose_health(blow.damage, stage);
        }
        let can_catch =
            |ailment: &_| self.is_alive() && !self.rules(stage.rules).immune.contains(ailment);
        if let Some(ailment) = blow.ailment.filter(can_catch) {
            self.catch(ailment, stage);
        }
    }

    fn catch(&mut self, ailment: Ailment, stage: &mut Stage) {
        let (text, tone, sound) = match ailment {
            Ailment::Poison => ("Poisoned!", Tone::Sick, "poison"),
            Ailment::Sleep => ("Asleep!", Tone::Cool, "sleep"),
            Ailment::Paralysis => ("Paralysed!", Tone::Rich, "paralysis"),
        };
        if ailment == Ailment::Poison {
            self.poison.get_or_insert_default().doses = 0;
        } else if self.stun.is_none() {
            self.stun = Some(ailment);
            self.action = None;
        } else {
            return;
        }
        stage.say(&self.body, text, tone);
        self.play_if_tommy(sound, stage);
    }

    fn lose_health(&mut self, damage: i32, stage: &Stage) {
        self.health = (self.health - damage).max(0);
        if !self.is_alive() {
            (self.poison, self.stun) = (None, None);
            self.begin(Deed::Die, self.rules(stage.rules).dying_steps);
        }
    }

    fn play_if_tommy(&self, sound: &str, stage: &mut Stage) {
        if self.body.id == TOMMY_ID {
            stage.play(sound);
        }
    }

    /// Moves across by `vx`, which becomes what the map allowed. Returns the distance.
    pub(super) fn slide_across(&mut self, stage: &Stage) -> i32 {
        let (direction, distance) = Direction::across(self.vx);
        let distance = stage.terrain.slide(&mut self.body, direction, distance);
        self.vx = self.vx.signum() * distance;
        distance
    }

    /// Moves down by `vy`, which becomes what the map allowed. Returns the distance.
    pub(super) fn slide_down(&mut self, stage: &Stage) -> i32 {
        let (direction, distance) = Direction::downwards(self.vy);
        let distance = stage.terrain.slide(&mut self.body, direction, distance);
        self.vy = self.vy.signum() * distance;
        distance
    }

    /// Shows its action or its stun, if there are pictures of that. Says whether there were.
    pub(super) fn show_condition(&mut self, stage: &Stage) -> bool {
        let content = stage.content;
        let sprite = match &self.action {
            Some(Action { deed, elapsed, .. }) => {
                self.clip_of(deed, stage.rules).map(|clip| match deed {
                    Deed::Die | Deed::WindUp(_) => content.once(clip, *elapsed),
                    _ => content.looped(clip, *elapsed),
                })
            }
            None => (self.stun.and(self.rules(stage.rules).stunned.as_ref())).map(|clip| {
                content.looped(
                    clip,
                    if self.stun == Some(Ailment::Sleep) {
                        stage.scene.clock
                    } else {
                        0
                    },
                )
            }),
        };
        sprite
            .inspect(|&sprite| self.body.show(sprite, content))
            .is_some()
    }

    fn clip_of<'a>(&self, deed: &Deed, rules: &'a Rules) -> Option<&'a Clip> {
        match deed {
            Deed::WindUp(arm) => self.attack(arm, rules)?.wind_up.as_ref(),
            Deed::Strike(arm) => self.attack(arm, rules)?.strike.as_ref(),
            Deed::Use(_) => None,
            Deed::Roar(phase) => self.rules(rules).phases.get(*phase)?.roar.as_ref(),
            Deed::Reel => rules.poses.reeling.as_ref(),
            Deed::Cheer => rules.poses.cheering.as_ref(),
            Deed::Die => self.rules(rules).dying.as_ref(),
        }
    }
}
