//! How solids that move carry, push and crush a body.

use super::collision::Terrain;
use super::solid::Solid;
use crate::world::common::body::{Body, Direction};
use crate::world::common::collision::Collision;

/// How far a squeezed body slips aside to get clear.
const FARTHEST_SLIP: i32 = 24;

impl Terrain<'_> {
    /// Lets the solids carry and push a body. Call it once a step, before the body moves itself.
    ///
    /// Says whether the body is crushed: caught in a solid with no room to slip out.
    pub fn carry(self, body: &mut Body) -> bool {
        if self.solids.is_empty() || !body.is_boxed() {
            return false;
        }
        self.ride(body);
        for solid in self.solids.iter().filter(|solid| solid.motion != (0, 0)) {
            if let Some((direction, distance)) = solid.push(body) {
                self.slide(body, direction, distance);
            }
        }
        self.is_in_solid(body) && !self.slip_out(body)
    }

    /// Moves a body with what it stands on. Of two things, that is the one nearer its middle.
    fn ride(self, body: &mut Body) {
        let middle = body.feet().0;
        let floors = (self.solids.iter())
            .filter(|solid| solid.before_its_move().gap(body, Direction::Down) == Some(0));
        let floor =
            floors.min_by_key(|solid| (solid.area.min_x - middle).max(middle - solid.area.max_x));
        if let Some(Solid { motion, belt, .. }) = floor {
            for (direction, distance) in [
                Direction::downwards(motion.1),
                Direction::across(motion.0 + belt),
            ] {
                self.slide(body, direction, distance);
            }
        }
    }

    /// Moves a body by the shortest straight way that gets it clear. Says whether there was one.
    fn slip_out(self, body: &mut Body) -> bool {
        use Direction::{Down, Left, Right, Up};
        let ways = (1..=FARTHEST_SLIP).flat_map(|far| [Up, Left, Right, Down].map(|to| (to, far)));
        let mut places = ways.map(|(direction, distance)| {
            let mut place = *body;
            self.slide(&mut place, direction, distance);
            place
        });
        let clear = places.find(|place| !self.is_in_solid(place));
        clear.inspect(|place| *body = *place).is_some()
    }
}
