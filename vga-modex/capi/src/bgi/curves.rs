//! Arcs, ellipses and sectors. Until they are drawn their points are about the centre, with y upwards.

use std::cell::Cell;

use super::lines::{line, polyline};
use super::shapes::{ROW_NS, fill_polygon};
use super::state::{Settings, draw, settings};
use crate::process::*;
use crate::raster::{Canvas, Operation, Point, point, spans_between};

/// Working out one point of an ellipse, and drawing one.
const POINT_NS: u64 = 3_300;
const PLOT_NS: u64 = 6_000;
const TURN: i32 = 360;

/// What `getarccoords` gives.
#[derive(Clone, Copy, Default)]
struct LastArc {
    centre: Point,
    /// From the centre, upwards. A thick arc leaves them as they were.
    ends: [Point; 2],
}

#[derive(Clone, Copy)]
struct Arc {
    centre: Point,
    /// In degrees, anticlockwise from the right.
    start: i32,
    end: i32,
    radii: Point,
}

impl Arc {
    fn new(
        p: &Process,
        (x, y): (i32, i32),
        (start, end): (i16, i16),
        (across, up): (i32, i32),
    ) -> Self {
        let arc = Self {
            centre: settings(p).at(x, y),
            start: start.into(),
            end: end.into(),
            radii: point(across, up),
        };
        let last = p.state::<Cell<LastArc>>();
        let ends = match settings(p).line.is_thick() {
            true => last.get().ends,
            false => [arc.start, arc.end].map(|angle| arc.tip(angle)),
        };
        let centre = point(x, y);
        last.set(LastArc { centre, ends });
        arc
    }

    fn tip(&self, degrees: i32) -> Point {
        Point::new(
            (self.radii.x * sine(degrees + 90)) >> 15,
            (self.radii.y * sine(degrees)) >> 15,
        )
    }

    fn on_screen(&self, at: Point) -> Point {
        self.centre.offset(at.x, -at.y)
    }

    /// The start within the first turn, and the end after it.
    fn angles(&self) -> (i32, i32) {
        let start = self.start.rem_euclid(TURN);
        (
            start,
            start + (self.end - self.start - 1).rem_euclid(TURN) + 1,
        )
    }

    /// The pixels of a thin arc, in order.
    fn pixels(&self, canvas: &mut Canvas) -> Vec<Point> {
        let (start, end) = self.angles();
        if self.start == self.end || self.radii.x < 0 || self.radii.y < 0 {
            return Vec::new();
        }
        if end == start + 1 {
            return vec![self.on_screen(self.tip(end))];
        }
        let mirrored = |at: Point| {
            [(1, 1), (-1, 1), (-1, -1), (1, -1)].map(|(x, y)| Point::new(x * at.x, y * at.y))
        };
        let mut all: Vec<_> = quadrant(self.radii)
            .into_iter()
            .flat_map(mirrored)
            .collect();
        canvas.ns += POINT_NS * all.len() as u64;
        all.sort_by_key(|&at| bearing(at));
        all.dedup();
        let (first, last) = (bearing(self.tip(start)), bearing(self.tip(end)));
        let after = all.iter().filter(|&&at| bearing(at) >= first);
        let before = all
            .iter()
            .filter(|&&at| bearing(at) <= last && bearing(at) < first);
        let pixels: Vec<_> = match first > last || first == last && end - start > TURN / 2 {
            true => after.chain(before).collect(),
            false => after.filter(|&&at| bearing(at) <= last).collect(),
        };
        pixels.into_iter().map(|&at| self.on_screen(at)).collect()
    }

    /// The corners of a thick arc: one for each degree.
    fn corners(&self) -> Vec<Point> {
        let (start, end) = self.angles();
        (start..=end)
            .map(|angle| self.on_screen(self.tip(angle)))
            .collect()
    }

    /// Only a thick arc has the line's style and write mode.
    fn draw(&self, canvas: &mut Canvas, settings: &Settings) {
        if settings.line.is_thick() {
            return polyline(canvas, settings, &self.corners());
        }
        for at in self.pixels(canvas) {
            canvas.ns += PLOT_NS;
            canvas.plot(at, settings.colour, Operation::Replace);
        }
    }
}

/// In 32,768ths, rounded towards zero.
fn sine(degrees: i32) -> i32 {
    let exact = f64::from(degrees.rem_euclid(TURN)).to_radians().sin() * 32768.0;
    (exact + 1e-6f64.copysign(exact)) as i32
}

/// A key that grows anticlockwise round an ellipse.
fn bearing(at: Point) -> (u8, i32) {
    match (at.x >= 0, at.y >= 0) {
        (true, true) => (0, at.y - at.x),
        (false, true) => (1, -at.x - at.y),
        (false, false) => (2, at.x - at.y),
        (true, false) => (3, at.x + at.y),
    }
}

/// From the top to the right, by whichever pixel has the smaller error.
fn quadrant(radii: Point) -> Vec<Point> {
    let [across, up] = [radii.x, radii.y].map(|radius| i128::from(radius.max(1)));
    // The weights are whole numbers, which makes large ellipses a little large.
    let whole = across.max(up).pow(2) * 100;
    let (x_weight, y_weight) = (whole / across.pow(2), whole / up.pow(2));
    let error = |x: i128, y: i128| x_weight * x * x + y_weight * y * y - whole;
    let (mut x, mut y, mut points) = (0, up, Vec::new());
    while x_weight * x < y_weight * y {
        points.push(Point::new(x as i32, y as i32));
        x += 1;
        y -= i128::from(error(x, y) + error(x, y - 1) > 0);
    }
    while y >= 0 {
        points.push(Point::new(x as i32, y as i32));
        y -= 1;
        x += i128::from(error(x, y) + error(x + 1, y) < 0);
    }
    points
}

/// The radii of a circle that looks round.
fn round(p: &Process, radius: i32) -> (i32, i32) {
    let (x, y) = settings(p).aspect;
    (
        radius,
        (i32::from(radius as i16) * x).checked_div(y).unwrap_or(0),
    )
}

fn arc(p: &mut Process, centre: (i32, i32), angles: (i16, i16), radii: (i32, i32)) {
    let arc = Arc::new(p, centre, angles, radii);
    draw(p, |canvas, settings| arc.draw(canvas, settings));
}

/// It runs from the smaller angle to the larger.
fn sector(p: &mut Process, centre: (i32, i32), (one, other): (i16, i16), radii: (i32, i32)) {
    let arc = Arc::new(p, centre, (one.min(other), one.max(other)), radii);
    draw(p, |canvas, settings| {
        if one == other {
            return canvas.plot(arc.centre, settings.colour, Operation::Replace);
        }
        let rim = if settings.line.is_thick() {
            arc.corners()
        } else {
            arc.pixels(canvas)
        };
        fill_polygon(canvas, &settings.fill, &[&rim[..], &[arc.centre]].concat());
        polyline(canvas, settings, &rim);
        for angle in [arc.start, arc.end] {
            line(canvas, settings, arc.centre, arc.on_screen(arc.tip(angle)));
        }
    });
}

routines! {
    fn circle(p, x: Int, y: Int, radius: Int) {
        arc(p, (x, y), (0, 360), round(p, radius));
    }

    fn arc(p, x: Int, y: Int, start: Short, end: Short, radius: Int) {
        arc(p, (x, y), (start, end), round(p, radius));
    }

    fn ellipse(p, x: Int, y: Int, start: Short, end: Short, across: Int, up: Int) {
        arc(p, (x, y), (start, end), (across, up));
    }

    fn fillellipse(p, x: Int, y: Int, across: Int, up: Int) {
        let arc = Arc::new(p, (x, y), (0, 360), (across, up));
        draw(p, |canvas, settings| {
            for span in spans_between(&arc.pixels(canvas)) {
                canvas.ns += ROW_NS * u64::from(span.within(canvas.clip()).is_some());
                canvas.fill(span, &settings.fill);
            }
            arc.draw(canvas, settings);
        });
    }

    fn pieslice(p, x: Int, y: Int, start: Short, end: Short, radius: Int) {
        sector(p, (x, y), (start, end), round(p, radius));
    }

    fn sector(p, x: Int, y: Int, start: Short, end: Short, across: Int, up: Int) {
        sector(p, (x, y), (start, end), (across, up));
    }

    fn getarccoords(p, place: FarPtr) {
        let LastArc { centre, ends } = p.state::<Cell<LastArc>>().get();
        let [start, end] = ends.map(|tip| centre.offset(tip.x, -tip.y));
        p.set_array::<Int>(place, [centre, start, end].into_iter().flat_map(|at| [at.x, at.y]));
    }
}
