//! What Tommy and the enemies have in common: health, energy, charge, ailments and timed actions.

use crate::data::episode::{Ailment, Attack, CharacterKind, Motion, Rules};
use crate::world::common::body::{Body, Shape};
use crate::world::common::timer::Timer;

/// The charge that an attack, a special weapon or an item needs, and uses up.
pub const FULL_CHARGE: i32 = 100;

/// The harm that a kick, a shot, a touch or a hazard does to a character.
#[derive(Clone, Copy)]
pub struct Hit {
    pub damage: i32,
    pub ailment: Option<Ailment>,
    /// The column that it comes from.
    pub from_x: i32,
}

/// Where an attack is found in the rules.
#[derive(Clone, Debug, PartialEq)]
pub enum AttackSource {
    /// Among the character's own.
    Own(usize),
    /// In the item of this name.
    Weapon(String),
}

/// Something that takes time, and has its effect when the time is up.
#[derive(Clone, Debug, PartialEq)]
pub enum ActionKind {
    /// The warning before an attack.
    WindUp(AttackSource),
    /// The attack itself.
    Strike(AttackSource),
    /// Using the item of this name.
    Use(String),
    /// A boss entering the phase of this number.
    Roar(usize),
    /// Being out of control after a knock-back.
    Reel,
    /// Celebrating at the exit.
    Cheer,
    Die,
}

/// An action under way, which ends when `elapsed` reaches `steps`.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub kind: ActionKind,
    pub elapsed: u32,
    pub steps: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Poison {
    pub timer: Timer,
    pub doses: u32,
}

/// Tommy or an enemy.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// Its name in the rules.
    pub kind: String,
    /// Its health. It dies at 0.
    pub health: i32,
    /// Spent on special weapons.
    pub energy: i32,
    /// It builds up after an attack, and the next one needs 100.
    pub charge: i32,
    /// Sleep or paralysis.
    pub stun: Option<Ailment>,
    /// How much longer that lasts. It is 0 if chance ends it.
    pub(crate) stun_steps: u32,
    /// Rightward speed.
    pub(crate) vx: i32,
    /// Downward speed.
    pub(crate) vy: i32,
    /// The charge that it gains in a step.
    pub(crate) charge_rate: i32,
    /// Steps for which the last hit still lights it up.
    pub(crate) flash_steps: u32,
    /// Where it is.
    pub body: Body,
    pub(crate) poison: Option<Poison>,
    pub(crate) action: Option<Action>,
}

impl Character {
    /// A new character of this kind, in full health.
    pub(crate) fn new(kind: &str, body: Body, rules: &Rules) -> Self {
        let rules = &rules.characters[kind];
        Self {
            kind: kind.to_owned(),
            health: rules.health,
            energy: rules.energy,
            charge: FULL_CHARGE,
            stun: None,
            stun_steps: 0,
            vx: 0,
            vy: 0,
            charge_rate: rules.charge_rate,
            flash_steps: 0,
            body: body.boxed(
                rules.body,
                match rules.motion {
                    Motion::Walk {} if rules.heavy => Shape::Heavy,
                    Motion::Walk {} | Motion::Leap(_) => Shape::Standing,
                    _ => Shape::Floating,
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
        self.action_kind() == Some(&ActionKind::Cheer)
    }

    /// Whether it is poisoned.
    pub fn is_poisoned(&self) -> bool {
        self.poison.is_some()
    }

    pub(crate) fn rules<'a>(&self, rules: &'a Rules) -> &'a CharacterKind {
        &rules.characters[&self.kind]
    }

    pub(crate) fn attack<'a>(&self, source: &AttackSource, rules: &'a Rules) -> Option<&'a Attack> {
        match source {
            AttackSource::Own(index) => self.rules(rules).attacks.get(*index),
            AttackSource::Weapon(item) => rules.items.get(item)?.weapon.as_ref(),
        }
    }

    pub(crate) fn action_kind(&self) -> Option<&ActionKind> {
        self.action.as_ref().map(|action| &action.kind)
    }

    /// Whether it can attack or use an item now.
    pub(crate) fn is_ready(&self) -> bool {
        self.charge >= FULL_CHARGE && self.action.is_none() && self.stun.is_none()
    }

    /// Starts an action, in place of any that is under way.
    pub(crate) fn begin(&mut self, kind: ActionKind, steps: u32) {
        self.action = Some(Action {
            kind,
            elapsed: 0,
            steps,
        });
    }

    /// Pays for an attack and starts its warning.
    pub(crate) fn wind_up(&mut self, source: AttackSource, attack: &Attack) {
        self.charge = 0;
        self.energy -= attack.energy;
        self.begin(ActionKind::WindUp(source), attack.wind_up_steps);
    }
}
