//! Lines, solid and dashed.

use std::borrow::BorrowMut;

use super::brush::Brush;
use super::{Fastgraph, Point, Rect};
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
pub(super) struct Ramp {
    value: u64,
    remainder: u64,
    whole_rise: u64,
    rest_of_rise: u64,
    run: u64,
}

impl Ramp {
    pub fn new(n: u64, rise: u64, bias: u64, run: u64) -> Self {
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
    pub fn next(&mut self) -> u64 {
        let value = self.value;
        let carry = u64::from(self.remainder + self.rest_of_rise >= self.run);
        self.remainder = self.remainder + self.rest_of_rise - carry * self.run;
        self.value += self.whole_rise + carry;
        value
    }
}

/// Draws a solid line. With `clips_ends` its ends are first moved into the clip region.
pub(super) fn draw_line(brush: &mut Brush, ends: [Point; 2], clips_ends: bool) {
    let ends = if clips_ends {
        clip_ends(ends, brush.clip)
    } else {
        Some(ends)
    };
    if let Some([from, to]) = ends {
        Line::new(from, to).draw(brush);
    }
}

/// Cohen and Sutherland's clipping. The order of the edges and the rounding decide which pixels
/// a clipped line has, and are those that reproduce the original's.
fn clip_ends(mut ends: [Point; 2], clip: Rect) -> Option<[Point; 2]> {
    /// Each end crosses two edges at most, and rounding can make it cross them again.
    const MOST_MOVES: usize = 8;
    let beyond = |Point { x, y }| {
        [
            x < clip.min_x,
            y < clip.min_y,
            x > clip.max_x,
            y > clip.max_y,
        ]
    };
    for _ in 0..MOST_MOVES {
        let Some(outside) = ends.iter().position(|&end| !clip.contains(end)) else {
            break;
        };
        let (end, other) = (ends[outside], ends[1 - outside]);
        if beyond(end)
            .into_iter()
            .zip(beyond(other))
            .any(|both| both == (true, true))
        {
            return None;
        }
        let at_column = |x| Point::new(x, interpolate((end.x, end.y), (other.x, other.y), x));
        let at_row = |y| Point::new(interpolate((end.y, end.x), (other.y, other.x), y), y);
        ends[outside] = match beyond(end) {
            [true, ..] => at_column(clip.min_x),
            [_, true, ..] => at_row(clip.min_y),
            [_, _, true, _] => at_column(clip.max_x),
            _ => at_row(clip.max_y),
        };
    }
    Some(ends)
}

/// The second coordinate where the first is `at`, which lies between the two. Rounds towards `from`.
fn interpolate(from: (i32, i32), to: (i32, i32), at: i32) -> i32 {
    let difference = |near: i32, far: i32| i128::from(far) - i128::from(near);
    let step = difference(from.1, to.1) * difference(from.0, at) / difference(from.0, to.0);
    (i128::from(from.1) + step) as i32
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws a clipped line from the cursor, both ends included, and moves the cursor to its end
    /// (`fg_draw`).
    #[doc(alias = "fg_draw")]
    #[track_caller]
    pub fn line_to(&mut self, end: impl Into<Point>) {
        let (from, to) = self.advance_to(end.into());
        let clips_ends = self.is_set_by_number();
        self.with_brush(|brush| draw_line(brush, [from, to], clips_ends));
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
        let (from, to) = self.advance_to(end.into());
        let clips_ends = self.is_set_by_number();
        self.with_xor_brush(|brush| draw_line(brush, [from, to], clips_ends));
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
        let (from, to) = self.advance_to(end.into());
        self.with_brush(|brush| Line::new(from, to).dash(brush, from, pattern));
    }

    /// [`dash_to`](Self::dash_to) a point relative to the cursor (`fg_dashrel`).
    #[doc(alias = "fg_dashrel")]
    #[track_caller]
    pub fn dash_by(&mut self, dx: i32, dy: i32, pattern: u16) {
        self.dash_to(self.position().offset(dx, dy), pattern);
    }

    /// Moves the cursor, and gives where it was and where it is.
    fn advance_to(&mut self, end: Point) -> (Point, Point) {
        (self.state.pen.cursor.replace(end), end)
    }
}
