//! Lines and polygons.

use std::borrow::BorrowMut;

use super::brush::Brush;
use super::{Fastgraph, Point};
use crate::pc::Machine;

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

    /// Each row of the line that the brush can reach, with its leftmost and rightmost column.
    ///
    /// These are Bresenham's pixels with ties stepping diagonally, found a row at a time so that the
    /// part that is clipped away costs nothing.
    fn spans(self, brush: &Brush) -> impl Iterator<Item = (i32, i32, i32)> + use<> {
        let Self { upper, lower } = self;
        let rows = brush.rows(upper.y, lower.y);
        let (dx, dy) = (
            u64::from(upper.x.abs_diff(lower.x)),
            u64::from(upper.y.abs_diff(lower.y)),
        );
        let skipped = u64::from(rows.start().abs_diff(upper.y)).min(dy);
        // A steep line's step in each row; for a shallow one, the step at which it leaves the row.
        let is_steep = dy > dx;
        let bias = if is_steep {
            dy
        } else {
            (dx + 2 * dy).saturating_sub(1)
        };
        let step_in = |row| Ramp::new(row, 2 * dx, bias, (2 * dy).max(1));
        let mut ramp = step_in(skipped);
        let mut entry = skipped.checked_sub(1).map_or(0, |row| step_in(row).value);
        rows.map(move |y| {
            let step = ramp.next();
            let (first, last) = match (is_steep, y == lower.y) {
                (true, _) => (step, step),
                (false, true) => (entry, dx),
                (false, false) => (std::mem::replace(&mut entry, step), step - 1),
            };
            let (first, last) = (first as u32, last as u32);
            if upper.x <= lower.x {
                (
                    y,
                    upper.x.wrapping_add_unsigned(first),
                    upper.x.wrapping_add_unsigned(last),
                )
            } else {
                (
                    y,
                    upper.x.wrapping_sub_unsigned(last),
                    upper.x.wrapping_sub_unsigned(first),
                )
            }
        })
    }

    fn draw(self, brush: &mut Brush) {
        self.spans(brush)
            .for_each(|(y, left, right)| brush.span(left, right, y));
    }

    /// Draws the pixels that `pattern` selects, starting with its top bit at the end `from`.
    fn dash(self, brush: &mut Brush, from: Point, pattern: u16) {
        for (y, left, right) in self.spans(brush) {
            for x in left.max(brush.clip.min_x)..=right.min(brush.clip.max_x) {
                let steps = x.abs_diff(from.x).max(y.abs_diff(from.y));
                if pattern.rotate_left(steps).leading_ones() > 0 {
                    brush.point(Point::new(x, y));
                }
            }
        }
    }
}

/// `(n * rise + bias) / run` for one `n` after another, without dividing each time.
struct Ramp {
    value: u64,
    remainder: u64,
    whole_rise: u64,
    rest_of_rise: u64,
    run: u64,
}

impl Ramp {
    fn new(n: u64, rise: u64, bias: u64, run: u64) -> Self {
        let total = u128::from(n) * u128::from(rise) + u128::from(bias);
        let (value, remainder) = (
            (total / u128::from(run)) as u64,
            (total % u128::from(run)) as u64,
        );
        Self {
            value,
            remainder,
            whole_rise: rise / run,
            rest_of_rise: rise % run,
            run,
        }
    }

    #[inline]
    fn next(&mut self) -> u64 {
        let value = self.value;
        let carry = u64::from(self.remainder + self.rest_of_rise >= self.run);
        self.remainder = self.remainder + self.rest_of_rise - carry * self.run;
        self.value += self.whole_rise + carry;
        value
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
    #[track_caller]
    pub fn line_to(&mut self, end: impl Into<Point>) {
        let line = self.advance_to(end.into());
        self.with_brush(|brush| line.draw(brush));
    }

    /// [`line_to`](Self::line_to) a point relative to the cursor (`fg_drawrel`).
    #[doc(alias = "fg_drawrel")]
    #[track_caller]
    pub fn line_by(&mut self, dx: i32, dy: i32) {
        self.line_to(self.position().offset(dx, dy));
    }

    /// [`line_to`](Self::line_to), XORing with the current colour (`fg_drawx`).
    #[doc(alias = "fg_drawx")]
    #[track_caller]
    pub fn line_to_xor(&mut self, end: impl Into<Point>) {
        let line = self.advance_to(end.into());
        self.with_xor_brush(|brush| line.draw(brush));
    }

    /// [`line_to_xor`](Self::line_to_xor) a point relative to the cursor (`fg_drawrelx`).
    #[doc(alias = "fg_drawrelx")]
    #[track_caller]
    pub fn line_by_xor(&mut self, dx: i32, dy: i32) {
        self.line_to_xor(self.position().offset(dx, dy));
    }

    /// [`line_to`](Self::line_to) with a repeating pattern, top bit first, whose 0 bits leave the
    /// page as it is (`fg_dash`).
    #[doc(alias = "fg_dash")]
    #[track_caller]
    pub fn dash_to(&mut self, end: impl Into<Point>, pattern: u16) {
        let from = self.position();
        let line = self.advance_to(end.into());
        self.with_brush(|brush| line.dash(brush, from, pattern));
    }

    /// [`dash_to`](Self::dash_to) a point relative to the cursor (`fg_dashrel`).
    #[doc(alias = "fg_dashrel")]
    #[track_caller]
    pub fn dash_by(&mut self, dx: i32, dy: i32, pattern: u16) {
        self.dash_to(self.position().offset(dx, dy), pattern);
    }

    fn advance_to(&mut self, end: Point) -> Line {
        Line::new(self.state.pen.cursor.replace(end), end)
    }

    /// Draws the closed outline through `corners`, clipped (`fg_polygon`).
    #[doc(alias = "fg_polygon")]
    #[track_caller]
    pub fn polygon(&mut self, corners: &[Point]) {
        self.polygon_at(corners, Point::default());
    }

    /// [`polygon`](Self::polygon), moved by the polygon offset (`fg_polyline`).
    #[doc(alias = "fg_polyline")]
    #[track_caller]
    pub fn polyline(&mut self, corners: &[Point]) {
        self.polygon_at(corners, self.state.pen.polygon_offset.get());
    }

    #[track_caller]
    fn polygon_at(&mut self, corners: &[Point], offset: Point) {
        self.with_brush(|brush| sides(corners, offset).for_each(|side| side.draw(brush)));
    }

    /// Fills a convex polygon, outline included, moved by the polygon offset and clipped
    /// (`fg_polyfill`). Each row is filled from its leftmost side to its rightmost.
    #[doc(alias = "fg_polyfill")]
    #[track_caller]
    pub fn fill_polygon(&mut self, corners: &[Point]) {
        self.begin();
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
                for (y, left, right) in side.spans(brush) {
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
        self.count_call();
        self.state.pen.polygon_offset.set(offset.into());
    }
}
