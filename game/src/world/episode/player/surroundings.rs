//! What the level does to him: carrying, pushing, launching and moving him elsewhere.

use super::moves::{Arc, Stance};
use super::tommy::Player;
use crate::data::episode::Fine;
use crate::world::common::body::Direction;
use crate::world::common::collision::Collision;
use crate::world::common::grid::CELL;
use crate::world::episode::model::context::Context;
use crate::world::original::player::State;

/// The camera keeps up with less than a cell a step.
pub(super) const TOP_RISE: i32 = CELL - 1;
/// Under water a launch starts at a pixel a step for each so many of its height.
const WATER_DAMPING: i32 = 12;
/// For how many moves a fling overrules the arrows.
const FLING_MOVES: u32 = 12;

/// How far he goes up from a move at `speed` on, under ordinary gravity.
pub(super) fn height_from(speed: i32) -> i32 {
    speed * (speed + 1) / 2
}

impl Player {
    /// Lets solids and currents move him. Returns how far right and down the solids did.
    pub(super) fn be_carried(&mut self, ctx: &mut Context) -> (i32, i32) {
        let (start, body) = (self.character.body, &mut self.character.body);
        let is_crushed = ctx.terrain.carry(body);
        let carried = (body.x - start.x, body.y - start.y);
        let current = ctx.medium(body.middle()).current;
        if current != (0, 0) && self.control.moves.stance != Stance::Climbing {
            for (direction, distance) in [
                Direction::across(Fine::whole_pixels(current.0, ctx.field.clock)),
                Direction::downwards(Fine::whole_pixels(current.1, ctx.field.clock)),
            ] {
                ctx.terrain.slide(body, direction, distance);
            }
        }
        self.control.kick.base += body.y - start.y;
        self.follow_from(&start, ctx);
        if is_crushed {
            self.kill(ctx);
        }
        carried
    }

    /// How many moves' worth of gravity this move in the air has.
    pub(super) fn pull(&self, ctx: &Context) -> i32 {
        let percent = ctx.medium(self.character.body.middle()).gravity;
        let moves = (self.control.air.moves % 100) as i32 + 100;
        moves * percent / 100 - (moves - 1) * percent / 100
    }

    /// Sends him up by `height` pixels, or more where gravity is low. He can steer on the way.
    pub fn launch(&mut self, height: i32, ctx: &Context) {
        let speed = (0..TOP_RISE).take_while(|&speed| height_from(speed + 1) <= height);
        let speed = speed.count() as i32;
        if self.control.moves.stance == Stance::Swimming {
            self.control.moves.swim.speed.1 = -(height / WATER_DAMPING).min(TOP_RISE) * Fine::PARTS;
        } else if self.throw_up(speed + 1, ctx) {
            self.control.moves.arc = Arc {
                is_launched: true,
                lift: (height - height_from(speed)).max(0),
                extra_pull: 0,
            };
        }
    }

    /// After a launch, sends him rightwards at a speed that he cannot change at first.
    pub fn fling(&mut self, speed: i32) {
        self.character.vx = speed.clamp(-TOP_RISE, TOP_RISE);
        let moves = &mut self.control.moves;
        match moves.stance {
            Stance::Swimming => moves.swim.speed.0 = self.character.vx * Fine::PARTS,
            _ => moves.flung = FLING_MOVES,
        }
    }

    /// Stands him somewhere else, at rest, and takes the camera along.
    pub fn teleport(&mut self, feet: (i32, i32), ctx: &mut Context) {
        self.character.body.height = self.full_height(ctx);
        self.character.body.put_feet(feet);
        ctx.terrain.lift_onto_slope(&mut self.character.body);
        self.take_stance(Stance::Upright, ctx);
        if self.is_free(Direction::Down, ctx) {
            self.control.state = State::FallStart;
        }
        let (field, body) = (&mut *ctx.field, &self.character.body);
        (field.gliding).centre_on(&mut field.camera, body, &ctx.rules.camera, ctx.terrain);
    }
}
