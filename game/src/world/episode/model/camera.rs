//! The gliding camera, which eases towards a view of what is ahead of Tommy.

use super::collision::Terrain;
use crate::data::episode::Camera as Tuning;
use crate::video_memory::{STRIP_HEIGHT, WINDOW_HEIGHT, WINDOW_WIDTH};
use crate::world::common::body::{Body, Direction};
use crate::world::common::camera::Camera;
use crate::world::common::collision::Collision;
use crate::world::common::grid::CELL;
use vga_modex::fastgraph::Rect;

/// A gliding camera closes this fraction of the way to its aim in a step.
const EASE: i32 = 5;
/// How fast its lead swings round.
const LEAD_SPEED: i32 = 3;
/// It keeps still through a jump of this height.
const STILL_JUMP: i32 = 80;
/// In a launch it aims at most this far above him, which makes up for its lag at top speed.
const RISE_FORESIGHT: i32 = EASE * CELL;
/// It peeks over an edge that is this near, for a floor that it then shows this much of.
const PEEK_AHEAD: i32 = 2 * CELL;
const PEEK_MARGIN: i32 = CELL;

/// What a gliding camera needs to know of Tommy.
pub struct Target<'a> {
    pub body: &'a Body,
    pub is_moving: bool,
    pub is_grounded: bool,
    /// Whether he stands still, on still ground, and looks ahead.
    pub is_at_rest: bool,
    pub fall_speed: i32,
    /// How much higher a launch will take him.
    pub rise_to_come: i32,
    /// Whether he is falling from the top of one.
    pub is_coming_down: bool,
    /// How far right and down he has been carried in this step.
    pub carried: (i32, i32),
    /// How far below the usual aim he looks.
    pub tilt: i32,
}

/// What the gliding camera remembers from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GlidingCamera {
    /// How far right of Tommy it aims.
    pub lead: i32,
    /// The pixel row of the map that it treats as the ground.
    pub ground: i32,
    /// The part of the map that the window is held within.
    pub bounds: Option<Rect>,
}

impl GlidingCamera {
    /// Jumps to where it would come to rest on `body`, free of any bounds.
    pub fn centre_on(
        &mut self,
        camera: &mut Camera,
        body: &Body,
        tuning: &Tuning,
        terrain: Terrain,
    ) {
        (self.lead, self.ground) = (tuning.lead * body.facing.sign(), body.y);
        self.bounds = None;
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
        let soon = body.y - target.rise_to_come.min(RISE_FORESIGHT).min(slack);
        self.ground = self.ground.clamp(body.y, soon + slack);
        if target.is_coming_down {
            // The launch has drawn the camera up. It goes back as soon as there is a floor to show.
            let drop = terrain.reach(body, Direction::Down, WINDOW_HEIGHT);
            if drop < WINDOW_HEIGHT {
                let lag = EASE * target.fall_speed;
                self.ground = self.ground.max(body.y + drop.min(STILL_JUMP + lag));
            }
        }
        let foresight = if is_below_ground {
            target.fall_speed * tuning.foresight
        } else {
            0
        };
        let to_floor = terrain.reach(body, Direction::Down, foresight);

        let (x, y) = self.aim(body, tuning);
        let peek = if target.is_at_rest {
            peek(body, tuning, terrain)
        } else {
            0
        };
        let (x, y) = self.hold((x, y + to_floor + target.tilt + peek));
        let (last_x, last_y) = Camera::limits(terrain.grid);
        for (direction, distance) in [
            Direction::across(ease(camera.x.position(), target.carried.0, x, last_x)),
            Direction::downwards(ease(camera.y.position(), target.carried.1, y, last_y)),
        ] {
            camera.scroll(direction, distance, terrain.grid);
        }
    }

    /// The nearest position within the bounds. Bounds smaller than the window are in its middle.
    fn hold(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let hold = |position: i32, first: i32, last: i32, window: i32| {
            let spare = last + 1 - first - window;
            first + (position - first).min(spare).max(spare.min(0) / 2)
        };
        self.bounds.map_or((x, y), |bounds| {
            (
                hold(x, bounds.min_x, bounds.max_x, WINDOW_WIDTH),
                // A scoreboard strip may take the top of the view.
                hold(y, bounds.min_y - STRIP_HEIGHT, bounds.max_y, WINDOW_HEIGHT),
            )
        })
    }

    fn aim(&self, body: &Body, tuning: &Tuning) -> (i32, i32) {
        (
            body.feet().0 + self.lead - WINDOW_WIDTH / 2,
            self.ground - tuning.ground_row,
        )
    }
}

/// How much lower to aim so as to show the floor beyond the edge that he stands at.
fn peek(body: &Body, tuning: &Tuning, terrain: Terrain) -> i32 {
    if tuning.peek == 0 {
        return 0;
    }
    let in_view = WINDOW_HEIGHT - tuning.ground_row - PEEK_MARGIN;
    let mut beyond = *body;
    terrain.slide(&mut beyond, body.forward(), PEEK_AHEAD);
    let drop = terrain.reach(&beyond, Direction::Down, in_view + tuning.peek);
    (drop - in_view).clamp(0, tuning.peek)
}

/// One step of the way from `position` to `aim`, as a signed distance of less than a cell.
///
/// What has carried him towards the aim is made up at once, so he keeps his place in the window.
fn ease(position: i32, carried: i32, aim: i32, limit: i32) -> i32 {
    let gap = aim.clamp(0, limit) - position;
    let at_once = carried.clamp(gap.min(0), gap.max(0));
    let rest = gap - at_once;
    (at_once + rest.signum() * ((rest.abs() + EASE - 1) / EASE)).clamp(1 - CELL, CELL - 1)
}
