//! Lines and polygons.

use std::borrow::BorrowMut;

use super::surface::Brush;
use super::{Fastgraph, Point};
use crate::Machine;

/// A line, always traced from its upper end so that its direction does not change its pixels.
#[derive(Clone, Copy)]
struct Line {
    upper: Point,
    lower: Point,
}

impl Line {
    fn new(from: Point, to: Point) -> Self {
        let (upper, lower) = if from.y <= to.y {
            (from, to)
        } else {
            (to, from)
        };
        Self { upper, lower }
    }

    /// The leftmost and rightmost column of the line in a row that it crosses. These are Bresenham's
    /// pixels with ties stepping diagonally, found without walking the part that is clipped away.
    fn span(self, y: i32) -> (i32, i32) {
        let dx = u128::from(self.upper.x.abs_diff(self.lower.x));
        let dy = u128::from(self.upper.y.abs_diff(self.lower.y));
        let row = u128::from(y.abs_diff(self.upper.y));
        let (first, last) = if dy > dx {
            let step = (2 * row * dx + dy) / (2 * dy);
            (step, step)
        } else {
            let entry = |row: u128| ((2 * row - 1) * dx).div_ceil(2 * dy);
            (
                if row == 0 { 0 } else { entry(row) },
                if row == dy { dx } else { entry(row + 1) - 1 },
            )
        };
        let (x, first, last) = (self.upper.x, first as u32, last as u32);
        if x <= self.lower.x {
            (
                x.wrapping_add_unsigned(first),
                x.wrapping_add_unsigned(last),
            )
        } else {
            (
                x.wrapping_sub_unsigned(last),
                x.wrapping_sub_unsigned(first),
            )
        }
    }

    fn draw(self, brush: &mut Brush) {
        for y in brush.rows(self.upper.y, self.lower.y) {
            let (left, right) = self.span(y);
            brush.span(left, right, y);
        }
    }

    /// Draws the pixels that `pattern` selects, starting with its top bit at the end `from`.
    fn dash(self, brush: &mut Brush, from: Point, pattern: u16) {
        for y in brush.rows(self.upper.y, self.lower.y) {
            let (left, right) = self.span(y);
            for x in left.max(brush.clip.min_x)..=right.min(brush.clip.max_x) {
                let steps = x.abs_diff(from.x).max(y.abs_diff(from.y));
                if pattern.rotate_left(steps).leading_ones() > 0 {
                    brush.span(x, x, y);
                }
            }
        }
    }
}

/// The sides of the closed polygon through `corners`, moved by `offset`.
fn sides(corners: &[Point], offset: Point) -> impl Iterator<Item = Line> {
    let moved = corners
        .iter()
        .map(move |corner| corner.offset(offset.x, offset.y));
    moved
        .clone()
        .zip(moved.cycle().skip(1))
        .map(|(from, to)| Line::new(from, to))
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws a clipped line from the cursor, both ends included, and moves the cursor to its end
    /// (`fg_draw`).
    #[doc(alias = "fg_draw")]
    pub fn line_to(&mut self, end: impl Into<Point>) {
        let line = self.advance_to(end.into());
        self.with_brush(|brush| line.draw(brush));
    }

    /// [`line_to`](Self::line_to) a point relative to the cursor (`fg_drawrel`).
    #[doc(alias = "fg_drawrel")]
    pub fn line_by(&mut self, dx: i32, dy: i32) {
        self.line_to(self.position().offset(dx, dy));
    }

    /// [`line_to`](Self::line_to), XORing with the current colour (`fg_drawx`).
    #[doc(alias = "fg_drawx")]
    pub fn line_to_xor(&mut self, end: impl Into<Point>) {
        let line = self.advance_to(end.into());
        self.with_xor_brush(|brush| line.draw(brush));
    }

    /// [`line_to_xor`](Self::line_to_xor) a point relative to the cursor (`fg_drawrelx`).
    #[doc(alias = "fg_drawrelx")]
    pub fn line_by_xor(&mut self, dx: i32, dy: i32) {
        self.line_to_xor(self.position().offset(dx, dy));
    }

    /// [`line_to`](Self::line_to) with a repeating pattern, top bit first, whose 0 bits leave the
    /// page as it is (`fg_dash`).
    #[doc(alias = "fg_dash")]
    pub fn dash_to(&mut self, end: impl Into<Point>, pattern: u16) {
        let from = self.position();
        let line = self.advance_to(end.into());
        self.with_brush(|brush| line.dash(brush, from, pattern));
    }

    /// [`dash_to`](Self::dash_to) a point relative to the cursor (`fg_dashrel`).
    #[doc(alias = "fg_dashrel")]
    pub fn dash_by(&mut self, dx: i32, dy: i32, pattern: u16) {
        self.dash_to(self.position().offset(dx, dy), pattern);
    }

    fn advance_to(&mut self, end: Point) -> Line {
        Line::new(self.state.pen.cursor.replace(end), end)
    }

    /// Draws the closed outline through `corners`, clipped (`fg_polygon`).
    #[doc(alias = "fg_polygon")]
    pub fn polygon(&mut self, corners: &[Point]) {
        self.polygon_at(corners, Point::default());
    }

    /// [`polygon`](Self::polygon), moved by the polygon offset (`fg_polyline`).
    #[doc(alias = "fg_polyline")]
    pub fn polyline(&mut self, corners: &[Point]) {
        self.polygon_at(corners, self.state.pen.polygon_offset.get());
    }

    fn polygon_at(&mut self, corners: &[Point], offset: Point) {
        self.with_brush(|brush| sides(corners, offset).for_each(|side| side.draw(brush)));
    }

    /// Fills a convex polygon, outline included, moved by the polygon offset and clipped
    /// (`fg_polyfill`). Each row is filled from its leftmost side to its rightmost.
    #[doc(alias = "fg_polyfill")]
    pub fn fill_polygon(&mut self, corners: &[Point]) {
        let offset = self.state.pen.polygon_offset.get();
        let top = sides(corners, offset).map(|side| side.upper.y).min();
        let bottom = sides(corners, offset).map(|side| side.lower.y).max();
        let Some((top, bottom)) = top.zip(bottom) else {
            return;
        };
        self.with_brush(|brush| {
            let rows = brush.rows(top, bottom);
            let mut spans = vec![(i32::MAX, i32::MIN); rows.clone().count()];
            for side in sides(corners, offset) {
                for y in brush.rows(side.upper.y, side.lower.y) {
                    let (left, right) = side.span(y);
                    let span = &mut spans[(y - rows.start()) as usize];
                    *span = (span.0.min(left), span.1.max(right));
                }
            }
            rows.zip(spans)
                .for_each(|(y, (left, right))| brush.span(left, right, y));
        });
    }

    /// Sets how far [`polyline`](Self::polyline) and [`fill_polygon`](Self::fill_polygon) move
    /// their corners (`fg_polyoff`).
    #[doc(alias = "fg_polyoff")]
    pub fn set_polygon_offset(&mut self, offset: impl Into<Point>) {
        self.state.pen.polygon_offset.set(offset.into());
    }
}
