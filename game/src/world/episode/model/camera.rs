//! The gliding camera, which eases towards a view of what is ahead of Tommy.

use super::collision::Terrain;
use crate::data::episode::Camera as Tuning;
use crate::video_memory::WINDOW_WIDTH;
use crate::world::common::body::{Body, Direction};
use crate::world::common::camera::Camera;
use crate::world::common::collision::Collision;
use crate::world::common::grid::CELL;

/// A gliding camera closes this fraction of the way to its aim in a step.
const EASE: i32 = 5;
/// How fast its lead swings round.
const LEAD_SPEED: i32 = 3;
/// It keeps still through a jump of this height.
const STILL_JUMP: i32 = 80;
/// In a fall it aims at where he will be in this many steps.
const FALL_FORESIGHT: i32 = 6;

/// What a gliding camera needs to know of Tommy.
pub struct Target<'a> {
    pub body: &'a Body,
    pub is_moving: bool,
    pub is_grounded: bool,
    pub fall_speed: i32,
    /// -1 when he looks up, 1 when he looks down.
    pub look: i32,
}

/// What the gliding camera remembers from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GlidingCamera {
    /// How far right of Tommy it aims.
    pub lead: i32,
    /// The pixel row of the map that it treats as the ground.
    pub ground: i32,
}

impl GlidingCamera {
    /// Jumps to where it would come to rest on `body`.
    pub fn centre_on(
        &mut self,
        camera: &mut Camera,
        body: &Body,
        tuning: &Tuning,
        terrain: Terrain,
    ) {
        (self.lead, self.ground) = (tuning.lead * body.facing.sign(), body.y);
        let (x, y) = self.aim(body, tuning);
        camera.seat((x.max(0), y.max(0)), terrain.grid);
    }

    /// Eases towards a view of what is ahead of Tommy and, in a fall, below him.
    pub fn glide(
        &mut self,
        camera: &mut Camera,
        target: &Target,
        tuning: &Tuning,
        terrain: Terrain,
    ) {
        let body = target.body;
        if target.is_moving {
            let swing = tuning.lead * body.facing.sign() - self.lead;
            self.lead += swing.clamp(-LEAD_SPEED, LEAD_SPEED);
        }
        let slack = if target.is_grounded { 0 } else { STILL_JUMP };
        let is_below_ground = body.y > self.ground;
        self.ground = self.ground.clamp(body.y, body.y + slack);
        let foresight = if is_below_ground {
            target.fall_speed * FALL_FORESIGHT
        } else {
            0
        };
        let to_floor = terrain.reach(body, Direction::Down, foresight);

        let (x, y) = self.aim(body, tuning);
        let y = y + to_floor + target.look * tuning.look;
        let (last_x, last_y) = Camera::limits(terrain.grid);
        for (direction, distance) in [
            Direction::across(ease(camera.x.position(), x, last_x)),
            Direction::downwards(ease(camera.y.position(), y, last_y)),
        ] {
            camera.scroll(direction, distance, terrain.grid);
        }
    }

    fn aim(&self, body: &Body, tuning: &Tuning) -> (i32, i32) {
        (
            body.feet().0 + self.lead - WINDOW_WIDTH / 2,
            self.ground - tuning.ground_row,
        )
    }
}

/// One step of the way from `position` to `aim`, as a signed distance of less than a cell.
fn ease(position: i32, aim: i32, limit: i32) -> i32 {
    let gap = aim.clamp(0, limit) - position;
    gap.signum() * ((gap.abs() + EASE - 1) / EASE).min(CELL - 1)
}
