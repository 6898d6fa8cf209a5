//! What a level does to Tommy, and where. Each area is of the places for his feet, so that he can
//! be taken for a point.

use super::CELL;
use crate::episode::{Area, Path};

/// Something that acts on him while his feet are in an area.
pub type Feature = (Area, Effect);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// He cannot be here alive.
    Wall,
    /// He can get about here, and take off.
    Pad(Launch),
    /// A hit can knock him up out of a fall.
    Danger,
    Medium(Medium),
}

/// How he takes off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Launch {
    /// His upward speed, which drops by 1 before each move.
    pub rise: i32,
    /// How far to the side he can get first.
    pub run_up: i32,
    /// How much farther than usual he flies.
    pub fling: i32,
}

/// Low gravity and currents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Medium {
    /// In per cent.
    pub gravity: i32,
    /// Pixels a move that it can carry him leftwards.
    pub left: i32,
    pub right: i32,
    pub up: i32,
}

impl Medium {
    pub const AIR: Self = Self {
        gravity: 100,
        left: 0,
        right: 0,
        up: 0,
    };

    /// Both at once.
    pub fn with(self, other: Self) -> Self {
        Self {
            gravity: self.gravity.min(other.gravity),
            left: self.left + other.left,
            right: self.right + other.right,
            up: self.up + other.up,
        }
    }
}

pub fn point((x, y): (i32, i32)) -> Area {
    Area {
        x,
        y,
        width: 1,
        height: 1,
    }
}

pub fn cell((column, row): (i32, i32)) -> Area {
    Area {
        x: column * CELL,
        y: row * CELL,
        width: CELL,
        height: CELL,
    }
}

/// An area with more on its two sides, above it and below it.
pub fn widened(area: Area, sides: i32, above: i32, below: i32) -> Area {
    Area {
        x: area.x - sides,
        y: area.y - above,
        width: area.width + 2 * sides,
        height: area.height + above + below,
    }
}

/// The row just above an area.
pub fn top_of(area: Area) -> Area {
    widened(area, 0, 1, -area.height)
}

/// Areas that cover all that `area` passes through along a path.
pub fn swept(area: Area, path: &Path) -> Vec<Area> {
    let points = Vec::from_iter(path.points());
    let mut parts = vec![area];
    for &[(x, y), (to_x, to_y)] in points.array_windows() {
        let (dx, dy) = (to_x - x, to_y - y);
        let pieces = dx.abs().min(dy.abs()) / CELL + 1;
        let at = |piece: i32| area.shifted((x + dx * piece / pieces, y + dy * piece / pieces));
        parts.extend((0..pieces).map(|piece| at(piece).joined(at(piece + 1))));
    }
    parts
}
