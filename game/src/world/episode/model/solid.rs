//! Solid boxes that are not part of the map: platforms, belts, doors and blocks.

use crate::geometry::shifted;
use crate::world::common::body::{Body, Direction, Shape};
use vga_modex::fastgraph::Rect;

/// A box that stops bodies as solid cells do. It lasts for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Where it is now, in map pixels.
    pub area: Rect,
    /// Whether it is solid only from above.
    pub is_ledge: bool,
    /// How far right and down it has moved since the last step.
    pub motion: (i32, i32),
    /// How much farther right its top carries whoever stands on it.
    pub belt: i32,
}

impl Solid {
    /// The pixels between a body and this box, if the box would stop it going that way.
    pub(super) fn gap(&self, body: &Body, direction: Direction) -> Option<i32> {
        let (own, other) = (self.area, body.area());
        if self.is_ledge && (direction != Direction::Down || body.shape == Shape::Heavy) {
            return None;
        }
        let (is_in_line, distance) = match direction {
            Direction::Left => (share_rows(own, other), other.min_x - own.max_x),
            Direction::Right => (share_rows(own, other), own.min_x - other.max_x),
            Direction::Up => (share_columns(own, other), other.min_y - own.max_y),
            Direction::Down => (share_columns(own, other), own.min_y - other.max_y),
        };
        (is_in_line && distance > 0).then_some(distance - 1)
    }

    /// Whether a body is partly inside it.
    pub(super) fn buries(&self, body: &Body) -> bool {
        !self.is_ledge
            && share_columns(self.area, body.area())
            && share_rows(self.area, body.area())
    }

    pub(super) fn before_its_move(&self) -> Self {
        Self {
            area: shifted(self.area, -self.motion.0, -self.motion.1),
            ..*self
        }
    }

    /// The way in which its move has pushed a body, and how far.
    pub(super) fn push(&self, body: &Body) -> Option<(Direction, i32)> {
        let (before, (dx, dy)) = (self.before_its_move(), self.motion);
        let risen = Self {
            area: shifted(self.area, 0, -dy),
            ..*self
        };
        let from_below = risen.gap(body, Direction::Down).filter(|&gap| gap < -dy);
        if let Some(gap) = from_below.filter(|_| before.area.min_y > body.y) {
            return Some((Direction::Up, -dy - gap));
        }
        if !self.buries(body) {
            return None;
        }
        match (
            risen.gap(body, Direction::Up),
            before.gap(body, Direction::across(-dx).0),
        ) {
            (Some(gap), _) => Some((Direction::Down, dy - gap)),
            (_, Some(gap)) => Some((Direction::across(dx).0, dx.abs() - gap)),
            _ => None,
        }
    }
}

fn share_columns(one: Rect, other: Rect) -> bool {
    one.min_x <= other.max_x && other.min_x <= one.max_x
}

fn share_rows(one: Rect, other: Rect) -> bool {
    one.min_y <= other.max_y && other.min_y <= one.max_y
}
