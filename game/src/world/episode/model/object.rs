//! The kinds of thing in a level's list of objects. Their behaviour is in `objects`.

use super::character::Character;
use crate::world::common::body::{Body, Facing};
use crate::world::common::timer::Timer;

/// Something in the level.
#[derive(Clone, Debug, PartialEq)]
pub enum Object {
    /// Alive or dying.
    Enemy(Enemy),
    /// Anyone's shot.
    Projectile(Projectile),
    /// A spark, a blast or rising points.
    Effect(Effect),
    /// An item, a checkpoint, an exit, a sign or a secret.
    Fixture(Fixture),
    /// Still listed and drawn, until its next turn removes it.
    Finished(Finished),
}

/// Holds an object's place in the list while that object is being changed.
impl Default for Object {
    fn default() -> Self {
        Self::Finished(Finished {
            kind: String::new(),
            body: Body::NOWHERE,
            score: 0,
        })
    }
}

impl Object {
    /// Its name in the rules or the map.
    pub fn kind(&self) -> &str {
        match self {
            Self::Enemy(enemy) => &enemy.character.kind,
            Self::Projectile(Projectile { kind, .. })
            | Self::Effect(Effect { kind, .. })
            | Self::Fixture(Fixture { kind, .. })
            | Self::Finished(Finished { kind, .. }) => kind,
        }
    }

    /// Where it is.
    pub fn body(&self) -> &Body {
        match self {
            Self::Enemy(enemy) => &enemy.character.body,
            Self::Projectile(Projectile { body, .. })
            | Self::Effect(Effect { body, .. })
            | Self::Fixture(Fixture { body, .. })
            | Self::Finished(Finished { body, .. }) => body,
        }
    }
}

/// Where an enemy stood as the level began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Home {
    /// Its left column.
    pub x: i32,
    pub feet: (i32, i32),
    pub facing: Facing,
}

/// A character that the rules control.
#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    pub(crate) character: Character,
    pub(crate) home: Home,
    /// The length of a move.
    pub(crate) speed: i32,
    pub(crate) is_awake: bool,
    /// It moves when this fires.
    pub(crate) timer: Timer,
    /// Moves made, for its pictures.
    pub(crate) moves: u32,
    /// The attack that it tries first next time.
    pub(crate) next_attack: usize,
    /// How many of its phases it has entered.
    pub(crate) phases: usize,
    /// Its place among the map's objects, if the map gives it signals, a path or a phase.
    pub(crate) placement: Option<usize>,
    pub(crate) form: Form,
    /// Whether it is out of play for now: between leaps, or waiting for a signal.
    pub(crate) is_hidden: bool,
    /// Steps until it comes back after dying.
    pub(crate) away_steps: u32,
    /// Steps for which it still shakes the screen.
    pub(crate) shake_steps: u32,
    /// The ids of the items that it has let fall while alive, if it has a `placement`.
    pub(crate) dropped: Vec<u32>,
}

/// How an enemy has fared since it became the kind that it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    /// What it was as the level began, if it has changed.
    pub first_kind: Option<String>,
    /// Steps awake. Like `lost`, it is counted only for a kind that has changes.
    pub age: u32,
    /// Health lost.
    pub lost: i32,
    /// Whether the blow that changed it still carries it through the air.
    pub is_thrown: bool,
    /// Steps left of its `hurt` clip.
    pub hurt_steps: u32,
}

impl Enemy {
    /// Its health and ailments.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Whether it can hit and be hit.
    pub(crate) fn is_present(&self) -> bool {
        self.character.is_alive() && !self.is_hidden
    }

    /// The kind that the map placed.
    pub(crate) fn first_kind(&self) -> &str {
        (self.form.first_kind.as_ref()).unwrap_or(&self.character.kind)
    }

    /// Whether it is waiting for Tommy to come near.
    pub(crate) fn is_dormant(&self) -> bool {
        !self.is_awake
    }
}

/// Movement along one axis, in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity {
    pub speed: i32,
    /// What has not yet made a whole pixel.
    pub carry: i32,
}

/// A shot in flight.
#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    pub(crate) kind: String,
    /// The id of the one character that it never hurts.
    pub(crate) owner: u32,
    /// If it has been kicked back, the id of the character that it makes for.
    pub(crate) target: Option<u32>,
    pub(crate) age: u32,
    pub(crate) body: Body,
    pub(crate) across: Velocity,
    pub(crate) down: Velocity,
}

/// A picture that shows for a while.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub(crate) kind: String,
    pub(crate) body: Body,
    pub(crate) age: u32,
}

/// What a fixture does when Tommy touches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FixtureRole {
    Item,
    Checkpoint,
    Exit,
    Sign,
    Secret,
}

/// Something that stays where it is put, and waits for Tommy.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub(crate) kind: String,
    pub(crate) role: FixtureRole,
    /// Its place among the map's objects, if it waits for a signal or sends one.
    pub(crate) placement: Option<usize>,
    pub(crate) body: Body,
}

/// What is left of a finished object.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    pub(crate) kind: String,
    pub(crate) body: Body,
    /// Added to the score when it is removed.
    pub(crate) score: u32,
}
