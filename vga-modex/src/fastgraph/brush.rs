//! Clipped drawing in one colour.

use super::surface::Surface;
use super::{Point, Rect};

/// A [`Surface`] that draws in one colour and only inside the clip region.
pub(super) struct Brush<'a> {
    pub surface: Surface<'a>,
    pub colour: u8,
    pub clip: Rect,
}

impl Brush<'_> {
    #[inline(always)]
    pub fn point(&mut self, point: Point) {
        if self.clip.contains(point) {
            self.surface.plot(point, self.colour);
        }
    }

    /// Fills columns `left` to `right` of row `y`.
    #[inline]
    pub fn span(&mut self, left: i32, right: i32, y: i32) {
        if left == right {
            return self.point(Point::new(left, y));
        }
        let span = Rect::new(left, right, y, y).intersection(self.clip);
        if !span.is_empty() {
            self.surface
                .fill(span.top_left(), span.width() as usize, self.colour);
        }
    }

    pub fn rect(&mut self, area: Rect) {
        self.surface
            .fill_rect(area.intersection(self.clip), self.colour);
    }

    /// Those of rows `top` to `bottom` that are inside the clip region.
    pub fn rows(&self, top: i32, bottom: i32) -> std::ops::RangeInclusive<i32> {
        top.max(self.clip.min_y)..=bottom.min(self.clip.max_y)
    }
}
