//! Shooting on the ground, and the gun itself.

use super::{Player, State, pose};
use crate::world::body::Direction;
use crate::world::character::FULL_CHARGE;
use crate::world::projectile::Projectile;
use crate::world::stage::Stage;
use crate::world::{Facing, Keys};

/// The phases of shooting while he stands.
const DRAWING: u32 = 0;
const FIRING: u32 = 1;
const RECOILING: u32 = 2;
/// The stride of the running pictures on which he fires.
const FIRING_STRIDE: u32 = 1;

impl Player {
    pub(super) fn start_shooting(&mut self, stage: &Stage) {
        let rules = &stage.rules.shoot;
        self.stance.phase = if rules.quick_draw { FIRING } else { DRAWING };
        self.stance.timer.reset();
        let is_left = self.facing() == Facing::Left;
        let shifts = if is_left {
            rules.shifts_left
        } else {
            rules.shifts_right
        };
        self.shifts[pose::GUN_DRAWN..=pose::RECOILING].copy_from_slice(&shifts.map(i32::from));
        if self.holds_forward() {
            self.show_gun_stride(0, stage);
            let back_off = if is_left { 0 } else { rules.back_off };
            stage.terrain.back_off(&mut self.character.body, back_off);
        } else {
            self.strike_pose(pose::GUN_DRAWN, stage);
        }
        self.stance.state = State::Shoot;
    }

    pub(super) fn shoot(&mut self, stage: &mut Stage) {
        self.stance.timer.add(stage.ticks);
        match self.arrow(Facing::Right) {
            _ if self.is_kick_due() => self.stance.state = State::KickStart,
            Some(facing) => self.shoot_running(facing, stage),
            None => self.shoot_standing(stage),
        }
    }

    fn shoot_running(&mut self, facing: Facing, stage: &mut Stage) {
        let rules = &stage.rules.shoot;
        if facing != self.facing() {
            self.character.body.facing = facing;
            self.halt(stage);
            self.stance.state = State::ShootStart;
        } else if self.stance.timer.take(rules.stride_period) {
            self.stride_with_gun(stage);
        }
        if !self.holds(Keys::SHOOT) {
            self.stance.state = State::Run;
        } else if self.is_free(Direction::Down, stage) {
            self.sink(stage);
        } else if self.wants_to_jump(stage) {
            self.stance.state = State::JumpStart;
        }
    }

    fn stride_with_gun(&mut self, stage: &mut Stage) {
        let rules = &stage.rules.shoot;
        let cycle = stage.content.duration(&rules.running);
        let stride = self
            .stance
            .gun_strides
            .map_or(0, |strides| strides.wrapping_add(1) % cycle);
        self.show_gun_stride(stride, stage);
        if rules.quick_draw || stride == FIRING_STRIDE {
            self.fire(stage);
        }
        let gathered = if stage.rules.run.momentum {
            self.speed().max(0) + 1
        } else {
            rules.stride
        };
        self.step_forward(gathered.min(rules.stride), stage);
    }

    fn show_gun_stride(&mut self, stride: u32, stage: &Stage) {
        self.strike_pose(pose::RUNNING_WITH_GUN, stage);
        self.stance.gun_strides = Some(stride);
        let sprite = stage.content.looped(&stage.rules.shoot.running, stride);
        self.character.body.show(sprite, stage.content);
    }

    fn sink(&mut self, stage: &mut Stage) {
        match stage.rules.shoot.sink {
            0 => self.stance.state = State::FallStart,
            speed => {
                let distance =
                    stage
                        .terrain
                        .slide(&mut self.character.body, Direction::Down, speed);
                self.follow(Direction::Down, distance, stage);
            }
        }
    }

    fn shoot_standing(&mut self, stage: &mut Stage) {
        self.halt(stage);
        if self.stance.timer.take(stage.rules.shoot.period) {
            self.pull_trigger(stage);
        }
        if !self.holds(Keys::SHOOT) {
            self.stance.state = State::Stand;
        } else if self.is_free(Direction::Down, stage) {
            self.stance.state = State::FallStart;
        } else if self.wants_to_jump(stage) {
            self.stance.state = State::JumpStart;
        }
    }

    fn pull_trigger(&mut self, stage: &mut Stage) {
        if self.stance.phase == DRAWING {
            self.stance.phase = FIRING;
            self.strike_pose(pose::FIRING, stage);
        } else if !self.character.is_ready() {
            let has_recovered = self.character.charge >= FULL_CHARGE / 2;
            self.strike_pose(
                if has_recovered {
                    pose::GUN_DRAWN
                } else {
                    pose::RECOILING
                },
                stage,
            );
        } else {
            let is_last = !self.holds(Keys::SHOOT);
            self.stance.phase = if is_last { RECOILING } else { FIRING };
            self.strike_pose(
                if is_last {
                    pose::RECOILING
                } else {
                    pose::FIRING
                },
                stage,
            );
            self.fire(stage);
        }
    }

    /// Fires the gun, if he is charged and there is room for another shot.
    pub(super) fn fire(&mut self, stage: &mut Stage) {
        let (body, rules) = (self.character.body, &stage.rules.shoot);
        if !self.character.is_ready() {
            return;
        }
        let Some(mut shot) = Projectile::new(&rules.projectile, &body, stage) else {
            return;
        };
        let muzzle = match self.stance.pose {
            pose::JUMPING_WITH_GUN | pose::FALLING_WITH_GUN => rules.air_muzzle,
            _ if self.holds_forward() => rules.running_muzzle,
            _ => rules.muzzle,
        };
        let across = if body.facing == Facing::Left {
            muzzle.left
        } else {
            muzzle.right
        };
        (shot.body.x, shot.body.y) = (body.x + body.shift + across, body.y - muzzle.up);
        shot.launch(&body, stage);
        self.character.charge = 0;
        stage.play("shoot");
    }
}
