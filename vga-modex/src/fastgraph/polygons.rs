//! Polygons.

use std::borrow::BorrowMut;
use std::ops::RangeInclusive;

use super::lines::{Ramp, draw_line};
use super::{Fastgraph, Point};
use crate::pc::Machine;

/// The sides of the closed polygon through `corners`, moved by `offset`.
fn sides(corners: &[Point], offset: Point) -> impl Iterator<Item = (Point, Point)> {
    let moved = corners
        .iter()
        .map(move |corner| corner.offset(offset.x, offset.y));
    moved.clone().zip(moved.cycle().skip(1))
}

/// Each of `rows` that a side crosses, with the first column that is not to its left. The row of
/// the side's lower end is left out.
fn crossings(
    (from, to): (Point, Point),
    rows: &RangeInclusive<i32>,
) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (upper, lower) = if from.y <= to.y {
        (from, to)
    } else {
        (to, from)
    };
    let (first, last) = (upper.y.max(*rows.start()), *rows.end());
    let (dx, dy) = (upper.x.abs_diff(lower.x), upper.y.abs_diff(lower.y).max(1));
    let goes_right = upper.x <= lower.x;
    let rounding = if goes_right { dy - 1 } else { 0 };
    let mut ramp = Ramp::new(
        first.abs_diff(upper.y).min(dy).into(),
        dx.into(),
        rounding.into(),
        dy.into(),
    );
    (first..lower.y)
        .take_while(move |&y| y <= last)
        .map(move |y| match ramp.next() as u32 {
            step if goes_right => (y, upper.x.wrapping_add_unsigned(step)),
            step => (y, upper.x.wrapping_sub_unsigned(step)),
        })
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws the closed outline through `corners`, clipped, and leaves the cursor at the first
    /// (`fg_polygon`).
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
        let clips_ends = self.is_set_by_number();
        self.with_brush(|brush| {
            sides(corners, offset).for_each(|(from, to)| draw_line(brush, [from, to], clips_ends))
        });
        if let Some((first, _)) = sides(corners, offset).next() {
            self.move_to(first);
        }
    }

    /// Fills a convex polygon, moved by the polygon offset and clipped (`fg_polyfill`).
    ///
    /// Each row is filled from its leftmost side to its rightmost. The right and bottom edges are
    /// left out, so polygons that share a side share no pixel; [`polyline`](Self::polyline) adds them.
    #[doc(alias = "fg_polyfill")]
    #[track_caller]
    pub fn fill_polygon(&mut self, corners: &[Point]) {
        self.begin();
        let offset = self.state.pen.polygon_offset.get();
        let heights = || sides(corners, offset).map(|(corner, _)| corner.y);
        let Some((top, bottom)) = heights().min().zip(heights().max()) else {
            return;
        };
        self.with_brush(|brush| {
            let rows = brush.rows(top, bottom);
            let mut spans = vec![(i32::MAX, i32::MIN); rows.clone().count()];
            for (y, x) in sides(corners, offset).flat_map(|side| crossings(side, &rows)) {
                let span = &mut spans[(y - rows.start()) as usize];
                *span = (span.0.min(x), span.1.max(x));
            }
            for (y, (left, end)) in rows.zip(spans).filter(|(_, (left, end))| left < end) {
                brush.span(left, end - 1, y);
            }
        });
    }

    /// Whether a point is in a convex polygon that is moved by the polygon offset, or on any of its
    /// edges (`fg_inside`).
    #[doc(alias = "fg_inside")]
    pub fn is_inside(&self, corners: &[Point], point: impl Into<Point>) -> bool {
        self.count_call();
        let (Point { x, y }, offset) = (point.into(), self.state.pen.polygon_offset.get());
        let columns = || {
            let crossed = sides(corners, offset).flat_map(|side| crossings(side, &(y..=y)));
            let level = sides(corners, offset).filter(|(corner, _)| corner.y == y);
            crossed
                .map(|(_, x)| x)
                .chain(level.map(|(corner, _)| corner.x))
        };
        columns().any(|left| left <= x) && columns().any(|right| right >= x)
    }

    /// Sets how far [`polyline`](Self::polyline), [`fill_polygon`](Self::fill_polygon) and
    /// [`is_inside`](Self::is_inside) move their corners (`fg_polyoff`).
    #[doc(alias = "fg_polyoff")]
    pub fn set_polygon_offset(&mut self, offset: impl Into<Point>) {
        self.count_call();
        self.state.pen.polygon_offset.set(offset.into());
    }
}
