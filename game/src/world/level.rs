//! Starting a level, coming back after a death, and the tally at the end.

use super::enemy::Enemy;
use super::fixture::Fixture;
use super::message::Messages;
use super::object::Object;
use super::player::Player;
use super::stage::Stage;
use super::{Content, Facing, Outcome, Report, World};
use crate::data::episode::{Placement, Role};
use serde::{Deserialize, Serialize};
use std::mem;

/// How every level of 1994 opens: lower-left corners, and the camera's top-left one.
const OPENING_TOMMY: (i32, i32) = (32, 200);
const OPENING_ENEMIES: [(&str, (i32, i32)); 2] = [("scorpion", (120, 120)), ("hopper", (900, 120))];
const OPENING_CAMERA: (i32, i32) = (16, 80);
/// The timer's rate.
const TICKS_IN_TEN_SECONDS: u64 = 1456;

/// How many of something he has found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    /// So far.
    pub found: u32,
    /// In the level.
    pub total: u32,
}

impl Count {
    /// What enemies drop is not in the total, so this stops there.
    pub(super) fn add_found(&mut self) {
        self.found = self.found.saturating_add(1).min(self.total);
    }

    fn is_perfect(self) -> bool {
        self.total > 0 && self.found == self.total
    }
}

/// How a level went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// From 0.
    pub level: usize,
    /// Secrets entered.
    pub secrets: Count,
    /// Treasures taken.
    pub treasures: Count,
    /// Enemies defeated.
    pub enemies: Count,
    /// How long it took.
    pub seconds: u32,
    /// Added to the score for missing none of something.
    pub bonus: u32,
}

/// A place for Tommy to stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spot {
    pub feet: (i32, i32),
    pub facing: Facing,
}

/// What he has done in this level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub ticks: u32,
    pub secrets: Count,
    pub treasures: Count,
    pub enemies: Count,
    /// The start, or the last checkpoint. A 1994 level has neither.
    pub checkpoint: Option<Spot>,
}

impl World {
    pub(super) fn start_level(&mut self, content: &Content, level: usize) {
        self.level = level;
        self.scene.objects.clear();
        self.scene.progress = Progress::default();
        let game = &content.rules().game;
        if !game.mortal {
            self.player.lives = game.lives;
        }
        self.behind_the_scenes(content, |player, stage| {
            match &content.data().levels[level].extras {
                Some(extras) => populate(&extras.objects, stage),
                None => populate_as_in_1994(stage),
            }
            bring_on(player, stage);
        });
    }

    /// Lets `change` act outside a step, unheard.
    fn behind_the_scenes(
        &mut self,
        content: &Content,
        change: impl FnOnce(&mut Player, &mut Stage),
    ) {
        let mut report = Report::default();
        change(
            &mut self.player,
            &mut Stage::new(content, self.level, 1, &mut self.scene, &mut report),
        );
    }

    pub(super) fn next_level(&self, content: &Content) -> usize {
        (self.level + 1) % content.data().levels.len()
    }

    /// He has left by the exit.
    pub(super) fn clear_level(&mut self, content: &Content) -> Outcome {
        let Progress {
            ticks,
            secrets,
            treasures,
            enemies,
            ..
        } = self.scene.progress;
        let perfect = [secrets, treasures, enemies]
            .into_iter()
            .filter(|count| count.is_perfect());
        let bonus = perfect.count() as u32 * content.rules().game.perfect_score;
        let seconds = (u64::from(ticks) * 10 / TICKS_IN_TEN_SECONDS) as u32;
        let tally = Tally {
            level: self.level,
            secrets,
            treasures,
            enemies,
            seconds,
            bonus,
        };
        self.scene.add_score(bonus);
        match self.next_level(content) {
            0 => *self.ending.insert(Outcome::Won(tally)),
            next => {
                self.start_level(content, next);
                Outcome::Cleared(tally)
            }
        }
    }

    /// He has died.
    pub(super) fn lose_life(&mut self, content: &Content) -> Outcome {
        self.player.lives = self.player.lives.saturating_sub(1);
        if self.player.lives == 0 {
            return *self.ending.insert(Outcome::GameOver);
        }
        self.revive(content);
        self.player.start_blinking();
        Outcome::Revived
    }

    /// This game as "continue" starts it: at the last checkpoint, healed, and with no fewer lives
    /// than a new game.
    pub fn resumed(&self, content: &Content) -> Self {
        let mut world = Self {
            ending: None,
            ..self.clone()
        };
        world.player.lives = world.player.lives.max(content.rules().game.lives);
        world.revive(content);
        world
    }

    /// What he took or defeated stays gone. The other enemies start again.
    fn revive(&mut self, content: &Content) {
        self.behind_the_scenes(content, |player, stage| {
            for object in mem::take(&mut stage.scene.objects) {
                let object = match object {
                    Object::Enemy(enemy) if enemy.character.is_alive() => {
                        Object::Enemy(enemy.afresh(stage))
                    }
                    Object::Projectile(_) | Object::Effect(_) => continue,
                    other => other,
                };
                stage.add(object);
            }
            // He is not sent back to a fight with nothing to fire.
            let half = player.character.rules(stage.rules).energy / 2;
            player.character.energy = player.character.energy.max(half);
            bring_on(player, stage);
        });
    }
}

fn populate_as_in_1994(stage: &mut Stage) {
    for (kind, corner) in OPENING_ENEMIES {
        let enemy = Enemy::new(kind, Facing::Right, stage, |body| (body.x, body.y) = corner);
        stage.add(Object::Enemy(enemy));
    }
}

fn populate(placements: &[Placement], stage: &mut Stage) {
    let mut cast: Vec<_> = (placements.iter())
        .filter_map(|placement| Some((placement.role(stage.rules)?, placement)))
        .collect();
    cast.sort_by_key(|&(role, _)| role);
    for (role, placement) in cast {
        let (feet, progress) = (placement.feet(), &mut stage.scene.progress);
        match role {
            Role::Start => {
                let facing = placement.facing.unwrap_or(Facing::Right);
                progress.checkpoint = Some(Spot { feet, facing });
            }
            Role::Secret => progress.secrets.total += 1,
            Role::Item if stage.rules.items[&placement.kind].treasure => {
                progress.treasures.total += 1
            }
            Role::Enemy => {
                progress.enemies.total += 1;
                let facing = placement.facing.unwrap_or(Facing::Left);
                let enemy = Enemy::new(&placement.kind, facing, stage, |body| body.put_feet(feet));
                stage.add(Object::Enemy(enemy));
            }
            _ => {}
        }
        if let Some(fixture) = Fixture::placed(placement, role, stage) {
            stage.add(Object::Fixture(fixture));
        }
    }
}

/// Puts Tommy and the camera at the last checkpoint.
fn bring_on(player: &mut Player, stage: &mut Stage) {
    stage.scene.messages = Messages::default();
    if let Some(Spot { feet, facing }) = stage.scene.progress.checkpoint {
        player.enter(facing, stage, |body| body.put_feet(feet));
        stage
            .scene
            .camera
            .frame(&player.character.body, &stage.rules.camera, stage.terrain);
    } else {
        player.enter(Facing::Right, stage, |body| {
            (body.x, body.y) = OPENING_TOMMY
        });
        stage.scene.camera.seat(OPENING_CAMERA, stage.terrain);
    }
}
