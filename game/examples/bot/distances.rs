//! About how many steps it is from anywhere in a level to one cell, going by the walls alone.

use crate::route::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
pub use tommy::data::CELL;
use tommy::data::{Attributes, Level};
use tommy::world::Body;

/// The steps to cross a cell. Height is dear, so that he does not throw it away.
const ACROSS: i32 = 3;
const UP: i32 = 5;
const DOWN: i32 = 1;
/// Added for a cell that hurts, and for one that he does not fit in. Nothing is ruled out, so that
/// every place has a distance.
const HARMFUL: i32 = 30;
const BLOCKED: i32 = 200;

/// The steps from each cell that his feet may be in.
pub struct Distances {
    columns: i32,
    rows: i32,
    steps: Vec<i32>,
}

impl Distances {
    pub fn to(goal: Cell, level: &Level) -> Self {
        let (columns, rows) = (level.map.columns() as i32, level.map.rows() as i32);
        let mut steps = vec![i32::MAX; (columns * rows) as usize];
        // His head reaches two cells above his feet.
        let touching = (0..=2).map(|below| (goal.0, goal.1 + below));
        let mut queue: BinaryHeap<_> = touching
            .map(|cell| Reverse((cell.1 - goal.1 + toll(level, cell), cell)))
            .collect();
        while let Some(Reverse((so_far, (column, row)))) = queue.pop() {
            let is_inside = (0..columns).contains(&column) && (0..rows).contains(&row);
            if !is_inside || steps[(row * columns + column) as usize] <= so_far {
                continue;
            }
            steps[(row * columns + column) as usize] = so_far;
            for (dx, dy, cost) in [(-1, 0, ACROSS), (1, 0, ACROSS), (0, 1, UP), (0, -1, DOWN)] {
                let from = (column + dx, row + dy);
                queue.push(Reverse((so_far + cost + toll(level, from), from)));
            }
        }
        Self {
            columns,
            rows,
            steps,
        }
    }

    /// In sixteenths of a step, so that every pixel nearer counts.
    pub fn from(&self, body: &Body) -> i32 {
        let (x, y) = body.feet();
        let (column, row) = (x.div_euclid(CELL), y.div_euclid(CELL));
        let by_way_of = |(column, row): Cell| {
            let across = (x - column * CELL - CELL / 2).abs() * ACROSS;
            let below = y - (row * CELL + CELL - 1);
            let along = if below > 0 { below * UP } else { -below * DOWN };
            // A little dearer than the cells' own steps, so that the nearest cell is not always best.
            self.at(column, row) * (CELL + 1) + across + along
        };
        let neighbours = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];
        (neighbours.into_iter())
            .map(|(dx, dy)| by_way_of((column + dx, row + dy)))
            .fold(i32::MAX, i32::min)
    }

    fn at(&self, column: i32, row: i32) -> i32 {
        let (column, row) = (
            column.clamp(0, self.columns - 1),
            row.clamp(0, self.rows - 1),
        );
        self.steps[(row * self.columns + column) as usize]
    }
}

fn toll(level: &Level, (column, row): Cell) -> i32 {
    let has = |attributes, above: i32| {
        level
            .attributes_at(column, row - above)
            .contains(attributes)
    };
    if has(Attributes::SOLID, 0) || has(Attributes::SOLID, 1) {
        BLOCKED
    } else if has(Attributes::HAZARD, 0) || has(Attributes::DEADLY, 0) {
        HARMFUL
    } else {
        0
    }
}
