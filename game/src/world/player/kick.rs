//! Kicking.

use super::{Player, State, pose};
use crate::data::episode::KickMove;
use crate::world::body::{Body, Direction};
use crate::world::character::Blow;
use crate::world::stage::Stage;
use crate::world::{Facing, Keys};
use serde::{Deserialize, Serialize};

/// How far a kick has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::world) struct Progress {
    /// Whether the touch of an enemy does him no harm.
    pub is_immune: bool,
    /// The height that he bounces from.
    pub base: i32,
    /// Steps for which a press of the key still counts.
    #[serde(default)]
    buffered: u32,
    bounces: u32,
    /// The ids of those that this kick has struck, once each.
    struck: Vec<u32>,
}

impl Player {
    fn kick_move<'a>(&self, stage: &Stage<'a>) -> &'a KickMove {
        match self.facing() {
            Facing::Left => &stage.rules.kick.left,
            Facing::Right => &stage.rules.kick.right,
        }
    }

    /// How many of the kick's poses are behind him.
    fn kick_poses_done(&self, stage: &Stage) -> u32 {
        self.stance
            .phase
            .saturating_sub(self.kick_move(stage).first_phase)
    }

    pub(super) fn note_kick_key(&mut self, pressed: Keys, stage: &Stage) {
        let kick = &mut self.stance.kick;
        kick.buffered = if pressed.contains(Keys::KICK) {
            stage.rules.kick.buffer
        } else {
            kick.buffered.saturating_sub(1)
        };
    }

    /// Whether a press has been waiting for the charge that he now has.
    pub(super) fn is_kick_due(&self) -> bool {
        self.stance.kick.buffered > 0 && self.character.is_ready()
    }

    pub(super) fn start_kick(&mut self, stage: &mut Stage) {
        let kick = self.kick_move(stage);
        self.stance.kick = Progress {
            is_immune: true,
            base: self.character.body.y,
            ..Progress::default()
        };
        self.character.charge = 0;
        self.stance.timer.reset();
        self.stance.phase = kick.first_phase;
        self.strike_pose(kick.poses[0], stage);
        stage
            .terrain
            .back_off(&mut self.character.body, kick.back_off);
        self.stance.state = State::Kick;
        stage.play("kick");
    }

    pub(super) fn kick(&mut self, stage: &mut Stage) {
        let (rules, peak) = (&stage.rules.kick, self.kick_move(stage).peak_phase);
        if self.kick_poses_done(stage) >= rules.wind_up {
            self.kick_enemies(stage);
        }
        if !self.stance.timer.fires(stage.ticks, rules.period) {
            return;
        }
        let lingers = self.holds(Keys::KICK) && self.stance.kick.bounces < rules.bounces;
        if self.stance.phase != peak || !lingers {
            self.advance_kick(stage);
        }
        if self.stance.phase == peak {
            self.bounce(stage);
        }
        if self.character.body.y == self.stance.kick.base && self.is_free(Direction::Down, stage) {
            self.end_kick(State::FallStart);
        }
    }

    fn kick_enemies(&mut self, stage: &mut Stage) {
        let (body, rules) = (self.character.body, &stage.rules.kick);
        let blow = Blow {
            damage: rules.damage,
            ailment: rules.ailment,
            from_x: body.feet().0,
        };
        let struck = &mut self.stance.kick.struck;
        let is_in_the_way =
            |enemy: &Body| body.faces(enemy) && body.reaching(rules.reach).overlaps(enemy);
        stage.with_enemies(is_in_the_way, |enemy, stage| {
            if !struck.contains(&enemy.character.body.id) {
                struck.push(enemy.character.body.id);
                enemy.take(blow, stage);
            }
        });
    }

    fn advance_kick(&mut self, stage: &mut Stage) {
        let rules = &stage.rules.kick;
        self.stance.phase = self.stance.phase.saturating_add(1);
        if let Some(&pose) = self
            .kick_move(stage)
            .poses
            .get(self.kick_poses_done(stage) as usize)
        {
            self.strike_pose(pose, stage);
            self.step_forward(
                if self.holds_forward() {
                    rules.lunge
                } else {
                    rules.creep
                },
                stage,
            );
        } else {
            self.character.body.y = self.stance.kick.base;
            self.strike_pose(pose::STANDING, stage);
            self.end_kick(State::Stand);
        }
    }

    fn bounce(&mut self, stage: &mut Stage) {
        let (body, kick) = (&mut self.character.body, &mut self.stance.kick);
        if body.y == kick.base {
            let height = stage
                .terrain
                .slide(body, Direction::Up, stage.rules.kick.hop);
            self.follow(Direction::Up, height, stage);
        } else {
            body.y = kick.base;
            kick.bounces = kick.bounces.saturating_add(1);
        }
    }

    fn end_kick(&mut self, next: State) {
        self.stance.kick.is_immune = false;
        self.stance.state = next;
    }
}
