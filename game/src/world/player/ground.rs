//! Standing and running.

use super::{Player, State, pose};
use crate::world::body::Direction;
use crate::world::stage::Stage;
use crate::world::{Facing, Keys};
use std::ops::RangeInclusive;

pub(super) const FIRST_IDLE_TICKS: u32 = 500;
/// The phases of his two idle faces, which are poses 1 and 2.
const FACE_PHASES: RangeInclusive<u32> = 7..=8;
/// How long a face lasts, and how long until the next.
const FACE_TICKS: RangeInclusive<u32> = 200..=400;
const REST_TICKS: RangeInclusive<u32> = 500..=1000;
const RUN_PHASES: u32 = 6;

impl Player {
    pub(super) fn stand(&mut self, stage: &mut Stage) {
        if let Some(facing) = self.arrow(Facing::Right) {
            self.character.body.facing = facing;
            self.set_speed(if stage.rules.run.momentum {
                self.speed().max(1)
            } else {
                1
            });
            self.stance.phase = 0;
            self.stance.state = State::Run;
            return;
        }
        self.halt(stage);
        let look = [(Keys::DOWN, Direction::Down), (Keys::UP, Direction::Up)]
            .into_iter()
            .find(|&(key, _)| self.holds(key) && !stage.rules.camera.glide);
        if let Some(state) = self.action_state(stage) {
            self.stance.state = state;
        } else if let Some((_, direction)) = look {
            stage
                .scene
                .camera
                .look(&self.character.body, direction, stage.terrain);
        } else if self.stance.pose != pose::STANDING && self.stance.phase < *FACE_PHASES.start() {
            self.strike_pose(pose::STANDING, stage);
            self.stance.phase = 0;
        } else if self
            .stance
            .timer
            .fires(stage.ticks, self.idle.saturating_add(1))
        {
            self.change_face(stage);
        }
    }

    /// Without momentum his last speed is left lying, and the run after a shot picks it up.
    pub(super) fn halt(&mut self, stage: &Stage) {
        if stage.rules.run.momentum {
            self.character.vx = 0;
        }
    }

    fn change_face(&mut self, stage: &mut Stage) {
        let dice = &mut stage.scene.dice;
        if self.stance.phase == 0 {
            self.stance.phase = dice.between(FACE_PHASES);
            self.idle = dice.between(FACE_TICKS);
            self.strike_pose(
                (self.stance.phase - FACE_PHASES.start() + 1) as usize,
                stage,
            );
        } else {
            self.stance.phase = 0;
            self.idle = dice.between(REST_TICKS);
            self.strike_pose(pose::STANDING, stage);
        }
    }

    pub(super) fn run(&mut self, stage: &mut Stage) {
        let rules = &stage.rules.run;
        self.set_speed((self.speed() + 1).min(rules.speed));
        if self.is_free(self.forward(), stage) {
            let (direction, distance) = Direction::across(self.character.vx);
            stage
                .terrain
                .stride(&mut self.character.body, direction, distance);
            self.follow(self.forward(), self.speed(), stage);
        }
        if self.stance.timer.fires(stage.ticks, rules.period) {
            self.stance.phase = self.stance.phase.wrapping_add(1) % RUN_PHASES;
            self.strike_pose(pose::RUNNING + self.stance.phase as usize, stage);
            if self.stance.phase.is_multiple_of(RUN_PHASES / 2) {
                stage.play("step");
            }
        }
        if let Some(facing) = self
            .arrow(Facing::Left)
            .filter(|&facing| facing != self.facing())
        {
            self.character.body.facing = facing;
            self.character.vx = 0;
        }
        if self.is_free(Direction::Down, stage) {
            self.stance.state = State::FallStart;
        } else if let Some(state) = self.action_state(stage) {
            self.stance.state = state;
        } else if !self.holds_arrow() {
            self.stance.state = State::Stand;
        }
    }
}
