//! The one list of everything in a level but Tommy.

use super::Body;
use super::enemy::Enemy;
use super::fixture::Fixture;
use super::player::Player;
use super::projectile::Projectile;
use super::stage::Stage;
use serde::{Deserialize, Serialize};
use std::mem;

/// Whether an object goes on after its turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    GoesOn,
    Finished,
}

impl Turn {
    pub fn finished_if(is_finished: bool) -> Self {
        if is_finished {
            Self::Finished
        } else {
            Self::GoesOn
        }
    }
}

/// Something in the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Object {
    /// Alive or dying.
    Enemy(Enemy),
    /// Anyone's shot.
    Projectile(Projectile),
    /// A spark, a blast or rising points.
    Effect(Effect),
    /// An item, a checkpoint, an exit, a sign or a secret.
    Fixture(Fixture),
    /// Finished: still listed and drawn, until its next turn removes it.
    Spent(Spent),
}

/// What is left of a finished object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spent {
    kind: String,
    body: Body,
    /// Paid on its removal.
    score: u32,
}

/// Holds an object's place in the list while that object is being changed.
impl Default for Object {
    fn default() -> Self {
        Self::Spent(Spent {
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
            | Self::Spent(Spent { kind, .. }) => kind,
        }
    }

    /// Where it is.
    pub fn body(&self) -> &Body {
        match self {
            Self::Enemy(enemy) => &enemy.character.body,
            Self::Projectile(Projectile { body, .. })
            | Self::Effect(Effect { body, .. })
            | Self::Fixture(Fixture { body, .. })
            | Self::Spent(Spent { body, .. }) => body,
        }
    }

    /// Whether it has nothing to do this far from the window.
    fn is_idle(&self, stage: &Stage) -> bool {
        const FAR: i32 = 400;
        let can_idle = match self {
            Self::Enemy(enemy) => enemy.is_dormant(),
            other => matches!(other, Self::Fixture(_)),
        };
        can_idle && !stage.scene.camera.sees(self.body(), FAR)
    }

    /// Returns what stays in the list.
    fn take_turn(mut self, player: &mut Player, stage: &mut Stage) -> Option<Self> {
        let (turn, score) = match &mut self {
            Self::Enemy(enemy) => (
                enemy.take_turn(player, stage),
                enemy.character.rules(stage.rules).score,
            ),
            Self::Projectile(projectile) => (projectile.take_turn(player, stage), 0),
            Self::Effect(effect) => (effect.take_turn(stage), 0),
            Self::Fixture(fixture) => (fixture.take_turn(player, stage), 0),
            Self::Spent(spent) => {
                stage.scene.add_score(spent.score);
                return None;
            }
        };
        Some(match turn {
            Turn::GoesOn => self,
            Turn::Finished => Self::Spent(Spent {
                kind: self.kind().to_owned(),
                body: *self.body(),
                score,
            }),
        })
    }
}

/// Gives each object its turn. The next is chosen before the present one acts, so whatever the
/// last one adds to the list waits until the next step.
pub(super) fn take_turns(player: &mut Player, stage: &mut Stage) {
    let mut index = 0;
    let mut has_next = !stage.scene.objects.is_empty();
    while has_next {
        has_next = index + 1 < stage.scene.objects.len();
        if !stage.scene.objects[index].is_idle(stage) {
            let object = mem::take(&mut stage.scene.objects[index]);
            let Some(object) = object.take_turn(player, stage) else {
                stage.scene.objects.remove(index);
                continue;
            };
            stage.scene.objects[index] = object;
        }
        index += 1;
    }
}

/// A picture that shows for a while.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    kind: String,
    pub(super) body: Body,
    age: u32,
}

impl Effect {
    /// One that is yet to be placed.
    pub(super) fn new(kind: &str, stage: &mut Stage) -> Self {
        let mut body = stage.new_body();
        body.show(
            stage.content.once(&stage.rules.effects[kind].clip, 0),
            stage.content,
        );
        Self {
            kind: kind.to_owned(),
            body,
            age: 0,
        }
    }

    fn take_turn(&mut self, stage: &Stage) -> Turn {
        let rules = &stage.rules.effects[&self.kind];
        self.body
            .show(stage.content.once(&rules.clip, self.age), stage.content);
        self.body.y -= rules.rise;
        self.age = self.age.saturating_add(1);
        Turn::finished_if(self.age >= rules.steps)
    }
}
