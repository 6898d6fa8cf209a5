//! What the original's routines cost the processor, apart from waiting for the card.
//!
//! Each figure is twice the instructions that Fastgraph/Light 3.05 was timed to run in DOSBox, which
//! is about what a 486 takes, rounded to suit all modes.

use vga_modex::fastgraph::{Point, Rect};

pub const CALL: u32 = 30;
/// Finding the mode's code and the first pixel's address.
pub const DRAWING_CALL: u32 = 90;

/// A row of a fill or of a latch copy.
pub const ROW: u32 = 70;
pub const CHARACTER: u32 = 1000;
/// Transforming a coordinate in floating point.
pub const COORDINATE: u32 = 100;

pub const LINE_PIXEL: u32 = 36;
pub const CURVE_PIXEL: u32 = 75;
/// A byte that is moved as it is.
pub const PLAIN_BYTE: u32 = 1;
/// A pixel that is tested for transparency, or that a one-bit map selects.
pub const TESTED_PIXEL: u32 = 14;
/// A byte of an image that must be shifted into bits of planes.
pub const PACKED_BYTE: u32 = 80;
/// A byte of an image in Mode X, which is gathered plane by plane.
pub const GATHERED_BYTE: u32 = 11;
/// A pixel that is read from the card and looked up among the transparent colours.
pub const KEYED_COPY_PIXEL: u32 = 22;
/// A byte of a compressed picture.
pub const CODED_BYTE: u32 = 60;

/// No call works through more than this: twice the pixels that the card holds.
const MOST_ITEMS: usize = 1 << 20;

pub fn each(count: impl TryInto<usize>, cycles: u32) -> u32 {
    count.try_into().unwrap_or(0).min(MOST_ITEMS) as u32 * cycles
}

pub fn rows(area: Rect) -> u32 {
    each(area.height(), ROW)
}

pub fn pixels(area: Rect, cycles: u32) -> u32 {
    each(i64::from(area.width()) * i64::from(area.height()), cycles)
}

/// Only what the clip region leaves of a line is traced.
pub fn line(from: Point, to: Point, clip: Rect) -> u32 {
    let bounds = Rect::new(
        from.x.min(to.x),
        from.x.max(to.x),
        from.y.min(to.y),
        from.y.max(to.y),
    );
    let shown = bounds.intersection(clip);
    if shown.is_empty() {
        0
    } else {
        each(shown.width().max(shown.height()), LINE_PIXEL)
    }
}

pub fn ellipse(across: i32, down: i32) -> u32 {
    each(3 * (i64::from(across) + i64::from(down)), CURVE_PIXEL)
}
