//! Checking moves against the map.
//!
//! A body with a box meets walls exactly, along its whole edge. One without is probed as in 1994,
//! at two corners, and can stop short of a wall or overshoot into it.

use super::CELL;
use super::body::{Body, Direction, Fit};
use crate::data::{Attributes, Level};
use std::ops::RangeInclusive;

/// How far a hazard's tile can be entered unharmed, since spikes and lava do not fill it.
const HAZARD_SLACK: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    level: &'a Level,
    pub columns: i32,
    pub rows: i32,
}

/// The cells that a span of pixels lies in.
fn cells(first: i32, last: i32) -> RangeInclusive<i32> {
    first.div_euclid(CELL)..=last.div_euclid(CELL)
}

/// What a cell needs in order to be a floor for a body.
fn bearing(body: &Body) -> Attributes {
    match body.fit {
        Fit::Heavy => Attributes::SOLID_TOP | Attributes::SOLID_BOTTOM,
        _ => Attributes::SOLID_TOP,
    }
}

impl<'a> Terrain<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            columns: level.map.columns() as i32,
            rows: level.map.rows() as i32,
        }
    }

    fn has(self, attribute: Attributes, column: i32, row: i32) -> bool {
        self.level.attributes_at(column, row).contains(attribute)
    }

    pub fn is_free(self, body: &Body, direction: Direction) -> bool {
        if body.is_boxed() {
            !self.blocks_edge(body, direction)
        } else {
            !self.blocks_corners(body, direction)
        }
    }

    /// The 1994 probes. Division truncates towards zero, and each side tests the opposite
    /// attribute at head height.
    fn blocks_corners(self, body: &Body, direction: Direction) -> bool {
        let &Body {
            x,
            y,
            width,
            height,
            bound,
            ..
        } = body;
        let side = |column, at_feet, at_head| {
            self.has(at_feet, column, y / CELL) || self.has(at_head, column, (y - height) / CELL)
        };
        let either = |attribute, columns: [i32; 2], row| {
            columns
                .iter()
                .any(|&column| self.has(attribute, column, row))
        };
        match direction {
            Direction::Down => {
                let row = (y + 1) / CELL;
                let feet = [x / CELL + 1, (x + bound) / CELL - 1];
                x / CELL < 0 || row >= self.rows || either(Attributes::SOLID_TOP, feet, row)
            }
            Direction::Up => {
                let row = (y - height - 1) / CELL;
                row < 0
                    || either(
                        Attributes::SOLID_BOTTOM,
                        [x / CELL, (x + width) / CELL],
                        row,
                    )
            }
            Direction::Left => {
                let column = (x - 1) / CELL;
                column <= 0 || side(column, Attributes::SOLID_RIGHT, Attributes::SOLID_LEFT)
            }
            Direction::Right => {
                let column = (x + bound) / CELL;
                column >= self.columns - 1
                    || side(column, Attributes::SOLID_LEFT, Attributes::SOLID_RIGHT)
            }
        }
    }

    /// Whether one pixel more would take a box off the map, or through a solid side of a cell.
    fn blocks_edge(self, body: &Body, direction: Direction) -> bool {
        let (left, right) = (body.x, body.x + body.width);
        let (top, bottom) = (body.top(), body.y + 1);
        let wall = |edge: i32, column, side| {
            edge % CELL == 0 && cells(top, bottom - 1).any(|row| self.has(side, column, row))
        };
        let floor = |edge: i32, row, side| {
            edge % CELL == 0 && cells(left, right - 1).any(|column| self.has(side, column, row))
        };
        match direction {
            Direction::Left => left <= 0 || wall(left, left / CELL - 1, Attributes::SOLID_RIGHT),
            Direction::Right => {
                right >= self.columns * CELL || wall(right, right / CELL, Attributes::SOLID_LEFT)
            }
            Direction::Up => top <= 0 || floor(top, top / CELL - 1, Attributes::SOLID_BOTTOM),
            Direction::Down => {
                bottom >= self.rows * CELL || floor(bottom, bottom / CELL, bearing(body))
            }
        }
    }

    /// How much of `distance` a body can go. The 1994 game tests each place that it would come to,
    /// and so stops a pixel short.
    pub fn reach(self, body: &Body, direction: Direction, distance: i32) -> i32 {
        let first = i32::from(!body.is_boxed());
        let is_free = |&pixels: &i32| self.is_free(&body.moved(direction, pixels), direction);
        (first..first + distance).take_while(is_free).count() as i32
    }

    /// Moves a body by its [`reach`](Self::reach), which is returned.
    pub fn slide(self, body: &mut Body, direction: Direction, distance: i32) -> i32 {
        let distance = self.reach(body, direction, distance);
        body.go(direction, distance);
        distance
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
            body.y = (body.y + 1) / CELL * CELL;
        }
    }

    /// Makes room ahead for a wide picture: goes back by `distance`, then returns as far as it can.
    pub fn back_off(self, body: &mut Body, distance: i32) {
        let forward = body.forward();
        body.go(forward, -distance);
        for _ in 0..distance {
            if self.is_free(body, forward) {
                body.go(forward, 1);
            }
        }
    }

    /// How much of `distance` a body can walk on with safe ground under its toes.
    pub fn footing(self, body: &Body, distance: i32) -> i32 {
        let (row, floor) = (body.y.div_euclid(CELL), (body.y + 2).div_euclid(CELL));
        let toes = if body.forward() == Direction::Left {
            body.x - 1
        } else {
            body.x + body.width
        };
        let is_safe = |pixels: &i32| {
            let column = (toes + pixels * body.facing.sign()).div_euclid(CELL);
            let has_floor = floor >= self.rows || self.has(bearing(body), column, floor);
            let has_hazard = (row..=floor).any(|row| self.has(Attributes::HAZARD, column, row));
            has_floor && !has_hazard && !self.has(Attributes::SOLID, column, row)
        };
        (0..distance).take_while(is_safe).count() as i32
    }

    /// The lowest row of cells in which a body touches a hazard.
    pub fn hazard_row(self, body: &Body) -> Option<i32> {
        let touched = |slack: i32, attributes| {
            let columns = cells(body.x + slack, body.x + body.width - 1 - slack);
            cells(body.top() + slack, body.y - slack).rfind(|&row| {
                columns
                    .clone()
                    .any(|column| self.has(attributes, column, row))
            })
        };
        touched(HAZARD_SLACK, Attributes::HAZARD)
            .or_else(|| touched(-1, Attributes::HAZARD | Attributes::SOLID_TOP))
    }

    /// Whether no wall stands between the middles of two bodies.
    pub fn has_sight(self, from: &Body, to: &Body) -> bool {
        let ((x, y), (to_x, to_y)) = (from.middle(), to.middle());
        let samples = 1 + (to_x - x).abs().max((to_y - y).abs()) / (CELL / 2);
        let cell = |from: i32, to: i32, sample: i32| {
            (from + (to - from) * sample / samples).div_euclid(CELL)
        };
        !(1..samples).any(|sample| {
            self.has(
                Attributes::SOLID,
                cell(x, to_x, sample),
                cell(y, to_y, sample),
            )
        })
    }
}
