//! The place, size and picture of anything in a level.

use super::{Content, Facing};
use crate::data::episode::Size;
use serde::{Deserialize, Serialize};

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// The way and the distance of a signed move across.
    pub fn across(dx: i32) -> (Self, i32) {
        (if dx < 0 { Self::Left } else { Self::Right }, dx.abs())
    }

    /// The way and the distance of a signed move down.
    pub fn downwards(dy: i32) -> (Self, i32) {
        (if dy < 0 { Self::Up } else { Self::Down }, dy.abs())
    }
}

impl From<Facing> for Direction {
    fn from(facing: Facing) -> Self {
        Self::across(facing.sign()).0
    }
}

/// How a body and its picture go together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Fit {
    /// As in 1994: the body is the size of the present picture, and only its corners meet walls.
    Picture,
    /// A fixed box, with the picture standing on the middle of its bottom edge.
    Standing,
    /// The same, but a thin ledge does not bear it.
    Heavy,
    /// A fixed box in the middle of the picture.
    Floating,
}

/// A thing's place in the map, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Left column.
    pub x: i32,
    /// Bottom row.
    pub y: i32,
    /// Columns.
    pub width: i32,
    /// Rows.
    pub height: i32,
    /// Which way it looks.
    pub facing: Facing,
    /// Its picture, if it can be seen.
    pub sprite: Option<usize>,
    pub(super) id: u32,
    pub(super) fit: Fit,
    /// The width that the 1994 probes use.
    pub(super) bound: i32,
    /// How far right of `x` the picture is drawn and touches things. Walls ignore it.
    pub(super) shift: i32,
}

impl Body {
    /// An unseen point at the map's corner.
    pub(super) const NOWHERE: Self = Self {
        x: 0,
        y: 0,
        width: 0,
        height: 0,
        facing: Facing::Right,
        sprite: None,
        id: 0,
        fit: Fit::Picture,
        bound: 0,
        shift: 0,
    };

    /// This body as a fixed box, if there is a size for one.
    pub(super) fn boxed(self, size: Option<Size>, fit: Fit) -> Self {
        size.map_or(self, |Size { width, height }| Self {
            width,
            height,
            fit,
            ..self
        })
    }

    pub(super) fn is_boxed(&self) -> bool {
        self.fit != Fit::Picture
    }

    pub(super) fn show(&mut self, sprite: usize, content: &Content) {
        self.sprite = Some(sprite);
        if !self.is_boxed() {
            let sprite = &content.sprites()[sprite];
            self.width = sprite.bitmap.width() as i32;
            self.height = sprite.bitmap.height() as i32;
            self.bound = sprite.bounding_width as i32;
        }
    }

    /// The middle column and the bottom row.
    pub fn feet(&self) -> (i32, i32) {
        (self.x + self.width / 2, self.y)
    }

    pub(super) fn middle(&self) -> (i32, i32) {
        (self.feet().0, self.y - self.height / 2)
    }

    pub(super) fn top(&self) -> i32 {
        self.y - self.height + 1
    }

    pub(super) fn put_feet(&mut self, (x, y): (i32, i32)) {
        (self.x, self.y) = (x - self.width / 2, y);
    }

    pub(super) fn put_middle(&mut self, (x, y): (i32, i32)) {
        self.put_feet((x, y + self.height / 2));
    }

    pub(super) fn forward(&self) -> Direction {
        self.facing.into()
    }

    /// Moves with no regard for walls.
    pub(super) fn go(&mut self, direction: Direction, distance: i32) {
        match direction {
            Direction::Left => self.x -= distance,
            Direction::Right => self.x += distance,
            Direction::Up => self.y -= distance,
            Direction::Down => self.y += distance,
        }
    }

    pub(super) fn moved(mut self, direction: Direction, distance: i32) -> Self {
        self.go(direction, distance);
        self
    }

    /// Turns towards a column, unless it is the middle one.
    pub(super) fn face(&mut self, x: i32) {
        if (x - self.feet().0) * self.facing.sign() < 0 {
            self.facing = self.facing.opposite();
        }
    }

    /// Whether `other` lies strictly ahead. The 1994 game compares left edges.
    pub(super) fn faces(&self, other: &Self) -> bool {
        let gap = if self.is_boxed() {
            other.feet().0 - self.feet().0
        } else {
            other.x - self.x
        };
        gap * self.facing.sign() > 0
    }

    /// This body with an arm or a leg stretched forward.
    pub(super) fn reaching(mut self, reach: i32) -> Self {
        self.width += reach;
        if self.facing == Facing::Left {
            self.x -= reach;
        }
        self
    }

    /// Touching counts.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.is_within(0, other)
    }

    /// Whether the gap between the two is at most `distance` on both axes.
    pub(super) fn is_within(&self, distance: i32, other: &Self) -> bool {
        let reaches = |one: &Self, other: &Self| {
            one.x + one.shift <= other.x + other.shift + other.width + distance
                && one.y - one.height <= other.y + distance
        };
        reaches(self, other) && reaches(other, self)
    }

    /// Whether a point is inside, and not on the rim.
    pub(super) fn surrounds(&self, (x, y): (i32, i32)) -> bool {
        self.x < x && x < self.x + self.width && self.y - self.height < y && y < self.y
    }
}
