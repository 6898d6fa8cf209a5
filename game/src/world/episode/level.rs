//! Starting a level, coming back after a death, and the tally at the end.

use super::devices;
use super::game::Game;
use super::journey::{Journey, Kit};
use super::model::context::{Context, LevelStats, Playfield, SpawnPoint};
use super::model::message::Messages;
use super::model::object::{Enemy, Fixture, Object};
use super::player::tommy::Player;
use crate::data::Difficulty;
use crate::data::episode::Role;
use crate::world::common::body::Facing;
use crate::world::common::report::{Outcome, Report, Tally};
use crate::world::content::Content;
use crate::world::original;
use std::mem;
use std::sync::Arc;

/// The timer's rate.
const TICKS_IN_TEN_SECONDS: u64 = 1456;

impl Game {
    /// A new game at the start of `level`.
    pub(crate) fn new(content: &Content, seed: u16, level: usize, difficulty: Difficulty) -> Self {
        let mut game = Self {
            level,
            ending: None,
            journey: None,
            solids: Vec::new(),
            player: Player::new(content),
            field: Playfield::new(seed, difficulty),
        };
        game.journey = Journey::starting(content, level, game.kit()).map(Arc::new);
        game.start_level(content, level);
        game
    }

    pub(crate) fn kit(&self) -> Kit {
        Kit::of(&self.player, self.field.score)
    }

    /// Gives this level up, with all that was won and lost in it, and starts `level`. After a game
    /// over in a level that he has not cleared, that has its price.
    pub(crate) fn enter_level(&mut self, content: &Content, level: usize) {
        let is_lost = self.ending.take() == Some(Outcome::GameOver);
        if let Some(journey) = self.journey.as_mut().map(Arc::make_mut) {
            if is_lost && !journey.has_cleared(self.level) {
                journey.pay_to_continue(content);
            }
            journey.entry.give(&mut self.player, &mut self.field.score);
        }
        self.start_level(content, level);
    }

    pub(crate) fn start_level(&mut self, content: &Content, level: usize) {
        self.level = level;
        self.field.objects.clear();
        self.field.stats = LevelStats::default();
        self.field.checkpoint = None;
        let game = &content.rules().game;
        if !game.mortal {
            self.player.lives = game.lives;
        }
        if let Some(journey) = self.journey.as_mut().map(Arc::make_mut) {
            journey.cleared = journey.cleared.max(level);
            journey.entry = Kit::of(&self.player, self.field.score);
        }
        self.between_steps(content, |player, ctx| {
            devices::start(ctx);
            match &content.data().levels[level].extras {
                Some(_) => populate(ctx),
                None => populate_as_in_1994(ctx),
            }
            spawn_player(player, ctx);
        });
    }

    /// Makes a change outside a step. Any sound that it asks for is dropped.
    fn between_steps(&mut self, content: &Content, change: impl FnOnce(&mut Player, &mut Context)) {
        let mut report = Report::default();
        let (player, mut ctx) = self.split(content, 1, &mut report);
        change(player, &mut ctx);
    }

    /// Pays the bonus after he has left by the exit, and starts the next level or wins the game.
    pub(super) fn clear_level(&mut self, content: &Content) -> Outcome {
        let LevelStats {
            ticks,
            secrets,
            treasures,
            enemies,
        } = self.field.stats;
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
        self.field.add_score(bonus);
        let mut next = content.level_after(self.level);
        let is_last = next == 0;
        if let Some(journey) = self.journey.as_mut().map(Arc::make_mut) {
            journey.finish(&tally, Kit::of(&self.player, self.field.score));
            journey.entry.give(&mut self.player, &mut self.field.score);
            next = journey.furthest(content);
        }
        if is_last {
            return *self.ending.insert(Outcome::Won(tally));
        }
        self.start_level(content, next);
        Outcome::Cleared(tally)
    }

    /// Takes a life after he has died, and revives him if he has another.
    pub(super) fn lose_life(&mut self, content: &Content) -> Outcome {
        self.player.lives = self.player.lives.saturating_sub(1);
        let game = &content.rules().game;
        match self.player.lives {
            0 if game.mortal => return *self.ending.insert(Outcome::GameOver),
            0 => self.player.lives = game.lives,
            _ => {}
        }
        self.revive(content);
        self.player.control.blink.start();
        Outcome::Revived
    }

    /// "Continue": back at the last checkpoint, healed, with no fewer lives than a new game.
    /// Where a game over has a cost, he has no more than he had, and a lost level starts again.
    pub(crate) fn resume(&mut self, content: &Content) {
        let game = &content.rules().game;
        if game.continue_cost == 0 {
            self.player.lives = self.player.lives.max(game.lives);
        } else if self.ending == Some(Outcome::GameOver) {
            return self.enter_level(content, self.level);
        }
        self.ending = None;
        self.revive(content);
    }

    /// Goes back to the last checkpoint.
    ///
    /// What he took or defeated stays gone. The other enemies start again.
    fn revive(&mut self, content: &Content) {
        self.between_steps(content, |player, ctx| {
            let living = ctx.field.enemies().filter(|it| it.character.is_alive());
            let dropped: Vec<_> = living.flat_map(|enemy| enemy.dropped.clone()).collect();
            for object in mem::take(&mut ctx.field.objects) {
                let object = match object {
                    Object::Fixture(item) if dropped.contains(&item.body.id) => continue,
                    Object::Enemy(enemy) if enemy.outlasts_tommy(ctx) => {
                        Object::Enemy(enemy.respawned(ctx))
                    }
                    Object::Projectile(_) | Object::Effect(_) => continue,
                    other => other,
                };
                ctx.add(object);
            }
            devices::revive(ctx);
            // He is not sent back to a fight with nothing to fire.
            let half = player.character.rules(ctx.rules).energy / 2;
            player.character.energy = player.character.energy.max(half);
            spawn_player(player, ctx);
        });
    }
}

/// A level that places no objects has the two enemies of 1994.
fn populate_as_in_1994(ctx: &mut Context) {
    for (kind, corner) in original::objects::ENEMIES {
        let enemy = Enemy::new(kind.name(), Facing::Right, ctx, |body| {
            (body.x, body.y) = corner
        });
        ctx.add(Object::Enemy(enemy));
    }
}

/// Adds what the map places, in the order in which it is drawn, and counts it for the tally.
fn populate(ctx: &mut Context) {
    let mut placed: Vec<_> = (ctx.placements.iter().enumerate())
        .filter(|(_, placement)| placement.is_on(ctx.field.difficulty))
        .filter_map(|(index, placement)| Some((placement.role(ctx.rules)?, index)))
        .collect();
    placed.sort();
    for (role, index) in placed {
        let placement = &ctx.placements[index];
        let (feet, stats) = (placement.feet(), &mut ctx.field.stats);
        match role {
            Role::Start => {
                let facing = placement.facing.unwrap_or(Facing::Right);
                ctx.field.checkpoint = Some(SpawnPoint { feet, facing });
            }
            Role::Secret => stats.secrets.total += 1,
            Role::Item if ctx.rules.items[&placement.kind].treasure => stats.treasures.total += 1,
            Role::Enemy => {
                stats.enemies.total +=
                    u32::from(ctx.rules.characters[&placement.kind].is_counted());
                let enemy = Enemy::placed(index, ctx);
                ctx.add(Object::Enemy(enemy));
            }
            _ => {}
        }
        if let Some(fixture) = Fixture::placed(index, role, ctx) {
            ctx.add(Object::Fixture(fixture));
        }
    }
}

/// Puts Tommy and the camera at the last checkpoint or, with none, where they start in 1994.
fn spawn_player(player: &mut Player, ctx: &mut Context) {
    ctx.field.messages = Messages::default();
    if let Some(SpawnPoint { feet, facing }) = ctx.field.checkpoint {
        player.enter(facing, ctx, |body| body.put_feet(feet));
        ctx.field.gliding.centre_on(
            &mut ctx.field.camera,
            &player.character.body,
            &ctx.rules.camera,
            ctx.terrain,
        );
    } else {
        player.enter(Facing::Right, ctx, |body| {
            (body.x, body.y) = original::player::START
        });
        ctx.field
            .camera
            .seat(original::game::CAMERA_START, ctx.terrain.grid);
    }
}
