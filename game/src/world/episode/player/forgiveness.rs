//! Helping him past a corner that he has only just met.

use super::surroundings::height_from;
use super::tommy::Player;
use crate::world::common::arrows::Arrows;
use crate::world::common::body::{Body, Direction};
use crate::world::common::collision::Collision;
use crate::world::episode::model::context::Context;

impl Player {
    /// Moves him a little aside, if that lets him go the whole of a `distance` that he cannot now.
    pub(super) fn slip_round_corner(&mut self, way: Direction, distance: i32, ctx: &Context) {
        use Direction::{Down, Left, Right, Up};
        let (body, most) = (self.character.body, ctx.rules.jump.corner_slack);
        let is_clear = |body: &Body| ctx.terrain.reach(body, way, distance) == distance;
        if most == 0 || is_clear(&body) {
            return;
        }
        let sides: &[_] = match (way, self.keys.arrow(body.facing)) {
            (Left | Right, _) => &[Up, Down],
            (_, Some(facing)) => &[facing.into()],
            (_, None) => &[Left, Right],
        };
        let mut places = (1..=most).flat_map(|pixels| {
            sides.iter().map(move |&side| {
                let mut place = body;
                ctx.terrain.slide(&mut place, side, pixels);
                place
            })
        });
        self.character.body = places.find(is_clear).unwrap_or(body);
    }

    /// Puts him on top of a wall that he is steering into, if he has only just fallen past its
    /// edge. It never takes him higher than his jump did.
    pub(super) fn catch_ledge(&mut self, ctx: &Context) {
        let most = (ctx.rules.jump.ledge_slack).min(height_from(self.character.vy));
        let (mut place, forward) = (self.character.body, self.forward());
        if most == 0 || !self.holds_forward() || ctx.terrain.is_free(&place, forward) {
            return;
        }
        for _ in 0..most {
            ctx.terrain.slide(&mut place, Direction::Up, 1);
            if ctx.terrain.slide(&mut place, forward, 1) == 1 {
                self.character.body = place;
                return;
            }
        }
    }
}
