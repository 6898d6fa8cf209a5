//! Straight lines, in their styles.

use super::state::Settings;
use crate::raster::{Canvas, Point, Rect};

const LINE_NS: u64 = 22_000;
/// The lowest bit is drawn first.
const PATTERNS: [u16; 4] = [0xFFFF, 0xCCCC, 0xFC78, 0xF8F8];

/// A thick line is three, side by side.
pub fn line(canvas: &mut Canvas, settings: &Settings, from: Point, to: Point) {
    let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
    let offsets: &[i32] = if settings.line.is_thick() {
        &[0, -1, 1]
    } else {
        &[0]
    };
    for &offset in offsets {
        let (dx, dy) = if is_steep { (offset, 0) } else { (0, offset) };
        canvas.ns += LINE_NS;
        if let Some([from, to]) = clipped([from.offset(dx, dy), to.offset(dx, dy)], canvas.clip()) {
            thin_line(canvas, settings, from, to);
        }
    }
}

/// Joins the points. One that returns to the first closes that figure, and the next begins another.
pub fn polyline(canvas: &mut Canvas, settings: &Settings, points: &[Point]) {
    for figure in figures(points) {
        for &[from, to] in figure.array_windows() {
            line(canvas, settings, from, to);
        }
    }
}

/// Splits points into runs that each end where they began, apart from the last.
pub fn figures(mut points: &[Point]) -> impl Iterator<Item = &[Point]> {
    std::iter::from_fn(move || {
        let first = *points.first()?;
        let repeats = points.iter().take_while(|&&point| point == first).count();
        let rest = &points[repeats - 1..];
        let end = rest
            .iter()
            .skip(1)
            .position(|&point| point == first)
            .map_or(rest.len(), |end| end + 2);
        let figure;
        (figure, points) = rest.split_at(end);
        Some(figure)
    })
}

/// The direction decides both the halfway pixels and where the pattern starts. The EGA's driver
/// draws downwards. The CGA's draws rightwards, and takes the pattern's highest bit first.
fn thin_line(canvas: &mut Canvas, settings: &Settings, from: Point, to: Point) {
    let pattern = *PATTERNS
        .get(settings.line.style as usize)
        .unwrap_or(&settings.line.user_pattern);
    let (is_reversed, pattern) = match canvas.screen.planes() {
        1 => (from.x >= to.x, pattern.reverse_bits()),
        _ => (from.y > to.y, pattern),
    };
    let (from, to) = if is_reversed { (to, from) } else { (from, to) };
    let (across, down) = (to.x - from.x, to.y - from.y);
    let steps = across.abs().max(down.abs());
    let share = |step: i32, distance: i32| {
        distance.signum() * ((2 * step * distance.abs() + steps) / (2 * steps).max(1))
    };
    for step in (0..=steps).filter(|step| pattern >> (step % 16) & 1 != 0) {
        let at = from.offset(share(step, across), share(step, down));
        canvas.plot(at, settings.colour, settings.operation);
    }
}

/// Moves the ends along the line until they are inside. That rounds, so the line itself moves.
fn clipped(mut ends: [Point; 2], clip: Rect) -> Option<[Point; 2]> {
    let (across, down) = (
        i64::from(ends[1].x - ends[0].x),
        i64::from(ends[1].y - ends[0].y),
    );
    let nearest = |at: Point| {
        Point::new(
            at.x.clamp(clip.min_x, clip.max_x),
            at.y.clamp(clip.min_y, clip.max_y),
        )
    };
    let side = |at: Point| {
        (
            (at.x - nearest(at).x).signum(),
            (at.y - nearest(at).y).signum(),
        )
    };
    // Each end meets at most two edges, unless rounding tosses it about a corner.
    for _ in 0..8 {
        let [one, other] = ends.map(side);
        if one.0 * other.0 > 0 || one.1 * other.1 > 0 {
            break;
        }
        if [one, other] == [(0, 0); 2] {
            return Some(ends);
        }
        let outside = usize::from(one == (0, 0));
        let (at, edge) = (ends[outside], nearest(ends[outside]));
        ends[outside] = match edge.x - at.x {
            0 => Point::new(
                at.x + (i64::from(edge.y - at.y) * across).checked_div(down)? as i32,
                edge.y,
            ),
            dx => Point::new(
                edge.x,
                at.y + (i64::from(dx) * down).checked_div(across)? as i32,
            ),
        };
    }
    None
}
