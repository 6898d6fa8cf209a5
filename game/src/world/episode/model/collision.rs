//! The box collision engine, the choice between it and the 1994 probes, and what else characters
//! ask of the map.

use super::edges::{cells, floor_attributes};
use super::solid::Solid;
use crate::data::Attributes;
use crate::world::common::body::{Body, Direction, Shape};
use crate::world::common::collision::Collision;
use crate::world::common::grid::{CELL, Grid};
use crate::world::original::probes::{self, CornerProbes};

/// How far a hazard's tile can be entered unharmed, since spikes and lava do not fill it.
const HAZARD_SLACK: i32 = 4;
/// How far under a bottomless map things come to rest, out of sight.
const PIT_DEPTH: i32 = 12 * CELL;

/// A level's map and solids, as each body meets them. One to which the rules give a box meets
/// them exactly, along its whole edge. Any other meets only the map, by the 1994 [`CornerProbes`].
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub grid: Grid<'a>,
    pub solids: &'a [Solid],
    /// Whether a box falls out of the bottom of the map.
    pub is_bottomless: bool,
}

impl Collision for Terrain<'_> {
    fn is_free(&self, body: &Body, direction: Direction) -> bool {
        if body.is_boxed() {
            self.step(body, direction).is_some()
        } else {
            CornerProbes(self.grid).is_free(body, direction)
        }
    }

    fn reach(&self, body: &Body, direction: Direction, distance: i32) -> i32 {
        self.slide(&mut { *body }, direction, distance)
    }

    /// A box that goes across also follows the slopes that it stands on or runs into.
    fn slide(&self, body: &mut Body, direction: Direction, distance: i32) -> i32 {
        if !body.is_boxed() {
            return CornerProbes(self.grid).slide(body, direction, distance);
        }
        let hugs_ground = distance > 0
            && is_across(direction)
            && body.shape != Shape::Floating
            && self.grid.has_slope_near(body, distance + 1);
        for gone in 0..distance {
            let Some(mut next) = self.step(body, direction) else {
                return gone;
            };
            if hugs_ground && self.is_stopped(body, Direction::Down) {
                next = self.step_down_to_ground(&next).unwrap_or(next);
            }
            *body = next;
        }
        distance.max(0)
    }
}

fn is_across(direction: Direction) -> bool {
    matches!(direction, Direction::Left | Direction::Right)
}

impl<'a> Terrain<'a> {
    /// A map with no solids in it, whose bottom is a floor.
    pub fn of(grid: Grid<'a>) -> Self {
        Self {
            grid,
            solids: &[],
            is_bottomless: false,
        }
    }

    /// Whether one pixel more would take a box off the map, or into a cell or a solid.
    fn is_stopped(&self, body: &Body, direction: Direction) -> bool {
        let depth = body.y + 1 - self.grid.rows * CELL;
        let is_at_rim = match direction {
            Direction::Left => body.x <= 0,
            Direction::Right => body.x + body.width >= self.grid.columns * CELL,
            Direction::Up => body.top() <= 0,
            Direction::Down if self.is_bottomless && depth >= 0 => return depth >= PIT_DEPTH,
            Direction::Down => depth >= 0,
        };
        is_at_rim
            || self.grid.stops(body, direction)
            || (self.solids.iter()).any(|solid| solid.gap(body, direction) == Some(0))
    }

    pub(super) fn is_in_solid(self, body: &Body) -> bool {
        self.solids.iter().any(|solid| solid.buries(body))
    }

    /// A box one pixel on, if it can go there. A slope lifts it, unless it is a shot.
    fn step(&self, body: &Body, direction: Direction) -> Option<Body> {
        if self.is_stopped(body, direction) {
            return None;
        }
        let mut next = body.moved(direction, 1);
        while is_across(direction) && self.grid.is_in_slope(next.feet()) {
            if body.shape == Shape::Floating || self.is_stopped(&next, Direction::Up) {
                return None;
            }
            next.y -= 1;
        }
        Some(next)
    }

    /// A box one pixel lower, if that puts it on the ground.
    fn step_down_to_ground(&self, body: &Body) -> Option<Body> {
        (self.step(body, Direction::Down)).filter(|lower| self.is_stopped(lower, Direction::Down))
    }

    /// Stands a box that has been placed inside a slope on top of it.
    pub fn lift_onto_slope(self, body: &mut Body) {
        while body.is_boxed() && body.y > 0 && self.grid.is_in_slope(body.feet()) {
            body.y -= 1;
        }
    }

    /// A move that the 1994 game makes unchecked. Only a box is stopped by walls.
    pub fn stride(self, body: &mut Body, direction: Direction, distance: i32) -> i32 {
        if body.is_boxed() {
            return self.slide(body, direction, distance);
        }
        body.go(direction, distance);
        distance
    }

    /// Ends a fall. A box is on the floor already; anything else has sunk into the floor's cell.
    pub fn settle(self, body: &mut Body) {
        if !body.is_boxed() {
            probes::land(body);
        }
    }

    /// How much of `distance` a body can walk on with safe ground under its toes.
    pub fn safe_footing(self, body: &Body, distance: i32) -> i32 {
        let (sign, (middle, mut y)) = (body.facing.sign(), body.feet());
        let toes = if sign < 0 {
            body.x - 1
        } else {
            body.x + body.width
        };
        let follows_slopes =
            body.is_boxed() && self.grid.has_slope_near(body, distance + body.width);
        let mut ground_at = |x: i32| {
            let is_ground = |y: &i32| follows_slopes && self.grid.is_surface((x, y + 1), body);
            // The highest comes first, because the cells inside a hill have tops too.
            let found = (y - 1..=y + 1).find(is_ground);
            y = found.unwrap_or(y);
            (y, found.is_some())
        };
        // The ground under its toes may be higher or lower than that under its middle.
        for pixels in 0..(toes - middle) * sign {
            ground_at(middle + pixels * sign);
        }
        let is_safe = |pixels: &i32| {
            let x = toes + pixels * sign;
            let (y, is_on_ground) = ground_at(x);
            let column = x.div_euclid(CELL);
            let (row, floor) = (y.div_euclid(CELL), (y + 2).div_euclid(CELL));
            let has_floor = is_on_ground
                || (floor >= self.grid.rows && !self.is_bottomless)
                || self.grid.has(floor_attributes(body), column, floor)
                || self.has_solid_under((x, y), body);
            let harms = Attributes::HAZARD | Attributes::DEADLY;
            let has_hazard = (row..=floor).any(|row| self.grid.at(column, row).intersects(harms));
            has_floor && !has_hazard && !self.grid.has(Attributes::SOLID, column, row)
        };
        (0..distance).take_while(is_safe).count() as i32
    }

    fn has_solid_under(self, (x, y): (i32, i32), body: &Body) -> bool {
        let toe = Body {
            x,
            y,
            width: 1,
            ..*body
        };
        (self.solids.iter()).any(|solid| solid.gap(&toe, Direction::Down) == Some(0))
    }

    /// Whether a box is partly in a cell that it could not have entered from any side.
    pub fn buries(self, body: &Body) -> bool {
        let is_in_rock = |row| {
            cells(body.x, body.x + body.width - 1)
                .any(|column| self.grid.has(Attributes::SOLID, column, row))
        };
        let sunk = body.width / 2 * i32::from(self.grid.has_slope_near(body, 1));
        body.is_boxed() && cells(body.top(), body.y - sunk).any(is_in_rock)
    }

    /// The lowest row of cells in which a body touches a hazard.
    pub fn hazard_row(self, body: &Body) -> Option<i32> {
        self.touched_row(body, Attributes::HAZARD)
    }

    /// Whether a body touches a deadly cell, or has fallen out of the map.
    pub fn kills(self, body: &Body) -> bool {
        (self.is_bottomless && body.top() >= self.grid.rows * CELL)
            || self.touched_row(body, Attributes::DEADLY).is_some()
    }

    fn touched_row(self, body: &Body, harm: Attributes) -> Option<i32> {
        let touched = |slack: i32, attributes| {
            let columns = cells(body.x + slack, body.x + body.width - 1 - slack);
            cells(body.top() + slack, body.y - slack).rfind(|&row| {
                columns
                    .clone()
                    .any(|column| self.grid.has(attributes, column, row))
            })
        };
        touched(HAZARD_SLACK, harm).or_else(|| touched(-1, harm | Attributes::SOLID_TOP))
    }

    /// Whether no wall stands between the middles of two bodies.
    pub fn has_line_of_sight(self, from: &Body, to: &Body) -> bool {
        self.is_clear_between(from.middle(), to.middle())
    }

    /// The same between two points.
    pub fn is_clear_between(self, (x, y): (i32, i32), (to_x, to_y): (i32, i32)) -> bool {
        let samples = 1 + (to_x - x).abs().max((to_y - y).abs()) / (CELL / 2);
        !(1..samples).any(|sample| {
            let (x, y) = (
                x + (to_x - x) * sample / samples,
                y + (to_y - y) * sample / samples,
            );
            let point = Body {
                x,
                y,
                width: 1,
                height: 1,
                ..Body::NOWHERE
            };
            (self.grid).has(Attributes::SOLID, x.div_euclid(CELL), y.div_euclid(CELL))
                || self.grid.is_in_slope((x, y))
                || self.is_in_solid(&point)
        })
    }
}
