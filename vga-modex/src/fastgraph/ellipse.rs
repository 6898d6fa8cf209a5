//! Ellipses and circles.

use std::borrow::BorrowMut;

use super::Fastgraph;
use super::geometry::saturate;
use crate::pc::Machine;

/// The longest semi-axis, which bounds the work that a call can ask for.
const MAX_SEMI_AXIS: i32 = i16::MAX as i32;

#[derive(Clone, Copy, PartialEq)]
enum Interior {
    Hollow,
    Filled,
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws an ellipse round the cursor, clipped (`fg_ellipse`). Its semi-axes are at most 32,767.
    #[doc(alias = "fg_ellipse")]
    #[track_caller]
    pub fn ellipse(&mut self, horizontal: i32, vertical: i32) {
        self.draw_ellipse(horizontal, vertical, Interior::Hollow);
    }

    /// Fills an [`ellipse`](Self::ellipse) (`fg_ellipsef`).
    #[doc(alias = "fg_ellipsef")]
    #[track_caller]
    pub fn fill_ellipse(&mut self, horizontal: i32, vertical: i32) {
        self.draw_ellipse(horizontal, vertical, Interior::Filled);
    }

    /// Draws a circle round the cursor, clipped (`fg_circle`). The radius is in columns; the height
    /// is whatever looks round on a 4:3 monitor.
    #[doc(alias = "fg_circle")]
    #[track_caller]
    pub fn circle(&mut self, radius: i32) {
        self.ellipse(radius, rows_as_long_as(radius, self.screen_size()));
    }

    /// Fills a [`circle`](Self::circle) (`fg_circlef`).
    #[doc(alias = "fg_circlef")]
    #[track_caller]
    pub fn fill_circle(&mut self, radius: i32) {
        self.fill_ellipse(radius, rows_as_long_as(radius, self.screen_size()));
    }

    #[track_caller]
    fn draw_ellipse(&mut self, horizontal: i32, vertical: i32, interior: Interior) {
        let centre = self.position();
        self.with_brush(|brush| {
            if horizontal < 0 || vertical < 0 {
                return;
            }
            let [across, down] = [horizontal, vertical].map(|axis| axis.min(MAX_SEMI_AXIS));
            trace_quarter(across, down, |dy, inner, outer| {
                let inner = if interior == Interior::Filled {
                    0
                } else {
                    inner
                };
                let column = |dx: i32| centre.x.saturating_add(dx);
                // No pixel is drawn twice, which would undo an XOR.
                for &dy in &[dy, -dy][..if dy == 0 { 1 } else { 2 }] {
                    let row = centre.y.saturating_add(dy);
                    brush.span(column(-outer), column(-inner), row);
                    brush.span(column(inner.max(1)), column(outer), row);
                }
            });
        });
    }
}

/// The nearest number of rows to the length of `columns` columns on a 4:3 screen. Ties go down.
fn rows_as_long_as(columns: i32, (width, height): (i32, i32)) -> i32 {
    let (across, down) = (3 * i64::from(width), 4 * i64::from(height));
    saturate((i64::from(columns) * down + (across - 1) / 2) / across)
}

/// The midpoint algorithm, which gives the original's pixels. Reports each row of one quarter, from
/// the furthest to the middle, with its nearest and furthest column. All count from the centre.
fn trace_quarter(across: i32, down: i32, mut row: impl FnMut(i32, i32, i32)) {
    if down == 0 {
        return row(0, 0, across);
    }
    let (across_squared, down_squared) = (i64::from(across).pow(2), i64::from(down).pow(2));
    let (mut x, mut y, mut first) = (0, down, 0);
    // The curve's equation at the midpoint of the next two candidates, and its two slopes.
    let mut error = down_squared - across_squared * i64::from(down) + across_squared / 4;
    let (mut slope_x, mut slope_y) = (0, 2 * across_squared * i64::from(down));

    // Where the curve is flat, every step goes across.
    while slope_x < slope_y {
        if error >= 0 {
            row(y, first, x);
            (y, first) = (y - 1, x + 1);
            slope_y -= 2 * across_squared;
            error -= slope_y;
        }
        x += 1;
        slope_x += 2 * down_squared;
        error += down_squared + slope_x;
    }
    // Where it is steep, every step goes down.
    error += (3 * (across_squared - down_squared) / 2 - (slope_x + slope_y)) / 2;
    while y >= 0 {
        row(y, first, x);
        if error < 0 {
            x += 1;
            slope_x += 2 * down_squared;
            error += slope_x;
        }
        (y, first) = (y - 1, x);
        slope_y -= 2 * across_squared;
        error += across_squared - slope_y;
    }
}
