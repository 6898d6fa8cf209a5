//! Where the edges of the map's cells stop a box.
//!
//! A box stands on a slope with the middle of its bottom edge, so its lower corners sink into the
//! hill. Two rules let them. A side of a cell stops a box only where no neighbour hides that side,
//! and ground holds up a corner only where it ends.

use crate::data::Attributes;
use crate::world::common::body::{Body, Direction, Shape};
use crate::world::common::grid::{CELL, Grid};
use std::ops::RangeInclusive;

/// The cells that a span of pixels lies in.
pub(super) fn cells(first: i32, last: i32) -> RangeInclusive<i32> {
    first.div_euclid(CELL)..=last.div_euclid(CELL)
}

/// What a cell needs in order to be a floor for a body.
pub(super) fn floor_attributes(body: &Body) -> Attributes {
    match body.shape {
        Shape::Heavy => Attributes::SOLID_TOP | Attributes::SOLID_BOTTOM,
        _ => Attributes::SOLID_TOP,
    }
}

impl Grid<'_> {
    /// Whether one pixel more would take a box through a solid side of a cell, or into a slope
    /// from above.
    pub(super) fn stops(self, body: &Body, direction: Direction) -> bool {
        match direction {
            Direction::Left => {
                body.x % CELL == 0 && self.has_wall(body, body.x / CELL - 1, direction)
            }
            Direction::Right => {
                let edge = body.x + body.width;
                edge % CELL == 0 && self.has_wall(body, edge / CELL, direction)
            }
            Direction::Up => body.top() % CELL == 0 && self.has_ceiling(body),
            Direction::Down => self.holds_up(body),
        }
    }

    /// Whether a pixel is in the ground of a slope.
    pub(super) fn is_in_slope(self, (x, y): (i32, i32)) -> bool {
        (self.at_pixel(x, y).slope())
            .is_some_and(|slope| slope.covers(x.rem_euclid(CELL), y.rem_euclid(CELL)))
    }

    /// Whether a cell within `margin` of a body is a slope.
    pub(super) fn has_slope_near(self, body: &Body, margin: i32) -> bool {
        cells(body.x - margin, body.x + body.width - 1 + margin).any(|column| {
            cells(body.top(), body.y + margin)
                .any(|row| self.at(column, row).intersects(Attributes::SLOPE))
        })
    }

    /// Whether a pixel is the top of ground that a body could stand on.
    pub(super) fn is_surface(self, (x, y): (i32, i32), body: &Body) -> bool {
        let (cell, depth) = (self.at_pixel(x, y), y.rem_euclid(CELL));
        match cell.slope() {
            Some(slope) => depth == CELL - slope.height_at(x.rem_euclid(CELL)),
            None => depth == 0 && cell.contains(floor_attributes(body)),
        }
    }

    fn at_pixel(self, x: i32, y: i32) -> Attributes {
        self.at(x.div_euclid(CELL), y.div_euclid(CELL))
    }

    fn holds_up(self, body: &Body) -> bool {
        let (middle, below) = (body.feet().0, body.y + 1);
        if self.is_surface((middle, below), body) || self.is_in_slope((middle, below)) {
            return true;
        }
        // Ground can end only between two cells.
        cells(body.x, body.x + body.width - 1)
            .skip(1)
            .any(|column| {
                let (left, right) = (column * CELL - 1, column * CELL);
                let (outer, inner) = if right <= middle {
                    (left, right)
                } else {
                    (right, left)
                };
                self.is_surface((outer, below), body)
                    && !(below - 1..=below + 1).any(|y| self.is_surface((inner, y), body))
            })
    }

    fn has_wall(self, body: &Body, column: i32, direction: Direction) -> bool {
        // The pixel columns on either side of the cell's near edge.
        let (side, inside, outside) = match direction {
            Direction::Left => (
                Attributes::SOLID_RIGHT,
                (column + 1) * CELL - 1,
                (column + 1) * CELL,
            ),
            _ => (Attributes::SOLID_LEFT, column * CELL, column * CELL - 1),
        };
        let neighbour = outside.div_euclid(CELL);
        let hidden_in = |row| match self.at(neighbour, row).slope() {
            Some(slope) => slope.height_at(outside.rem_euclid(CELL)),
            None => CELL * i32::from(self.is_hill(neighbour, row, body)),
        };
        cells(body.top(), body.y).any(|row| {
            let (cell, floor) = (self.at(column, row), (row + 1) * CELL);
            let height = match cell.slope() {
                Some(slope) => {
                    // A rise of one pixel is the ground going on.
                    let height = slope.height_at(inside.rem_euclid(CELL));
                    height - i32::from(self.is_surface((outside, floor - height + 1), body))
                }
                None if cell.contains(side) => CELL,
                None => return false,
            };
            if height == 0 {
                // The thin end of a slope stops only a box that would go in underneath it.
                return body.y >= floor && hidden_in(row + 1) < CELL;
            }
            let hidden = hidden_in(row);
            height > hidden && body.y >= floor - height && body.top() < floor - hidden
        })
    }

    fn has_ceiling(self, body: &Body) -> bool {
        let row = body.top() / CELL - 1;
        cells(body.x, body.x + body.width - 1).any(|column| {
            (self.at(column, row)).intersects(Attributes::SOLID_BOTTOM | Attributes::SLOPE)
                && !self.is_hill(column, row + 1, body)
        })
    }

    /// Whether a cell that a body is in is the rock of a hill, which its corner has sunk into.
    fn is_hill(self, column: i32, row: i32, body: &Body) -> bool {
        self.has(Attributes::SOLID, column, row) && self.has_slope_near(body, 1)
    }
}
