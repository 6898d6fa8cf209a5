//! Bodies that are fixed boxes, and are placed by their feet or their middles.

use crate::data::episode::Size;
use crate::geometry::area;
use crate::world::common::body::{Body, Facing, Shape};
use vga_modex::fastgraph::Rect;

impl Body {
    /// This body as a fixed box, if there is a size for one.
    pub(crate) fn boxed(self, size: Option<Size>, shape: Shape) -> Self {
        size.map_or(self, |Size { width, height }| Self {
            width,
            height,
            shape,
            ..self
        })
    }

    /// Whether it is a fixed box, and not the size of its sprite as in 1994.
    pub(crate) fn is_boxed(&self) -> bool {
        self.shape != Shape::Sprite
    }

    /// The pixels that it fills.
    pub(crate) fn area(&self) -> Rect {
        area(self.x, self.top(), self.width, self.height)
    }

    pub(crate) fn put_feet(&mut self, (x, y): (i32, i32)) {
        (self.x, self.y) = (x - self.width / 2, y);
    }

    pub(crate) fn put_middle(&mut self, (x, y): (i32, i32)) {
        self.put_feet((x, y + self.height / 2));
    }

    /// Turns to face the pixel column `x`, unless that is the body's own middle.
    pub(crate) fn face(&mut self, x: i32) {
        if (x - self.feet().0) * self.facing.sign() < 0 {
            self.facing = self.facing.opposite();
        }
    }

    /// Whether `other` lies strictly ahead. A box compares middles, and a sprite left edges.
    pub(crate) fn faces(&self, other: &Self) -> bool {
        if self.is_boxed() {
            (other.feet().0 - self.feet().0) * self.facing.sign() > 0
        } else {
            self.is_behind(other)
        }
    }

    /// This body made `reach` pixels wider at the front, as the hit box of a kick or a strike.
    pub(crate) fn reaching(mut self, reach: i32) -> Self {
        self.width += reach;
        if self.facing == Facing::Left {
            self.x -= reach;
        }
        self
    }
}
