//! Ellipses, arcs and pies, each given by the rectangle round it.

use std::cell::Cell;
use std::f64::consts::TAU;

use super::coordinates::{pair, real, real_at, view};
use super::lines::Pen;
use super::shapes::{draw_figure, fill_polygon};
use super::state::*;
use crate::process::*;
use crate::raster::{Canvas, Point, Span, between, spans_between};

const POINT_NS: u64 = 2_800;

/// What `_getarcinfo` gives: the two ends, and a point between them to flood from.
#[derive(Clone, Copy, Default)]
struct LastArc(Option<[Point; 3]>);

struct Ellipse {
    centre: Point,
    radii: Point,
}

impl Ellipse {
    /// An even width or height loses its last pixel.
    fn within(one: Point, other: Point) -> Self {
        let area = between(one, other);
        let radii = Point::new((area.width() - 1) / 2, (area.height() - 1) / 2);
        Self {
            centre: area.top_left().offset(radii.x, radii.y),
            radii,
        }
    }

    /// Each pixel once: a circle's, squeezed along the shorter axis.
    fn pixels(&self) -> Vec<Point> {
        let (long, short) = (
            self.radii.x.max(self.radii.y),
            self.radii.x.min(self.radii.y),
        );
        let squeezed = |length: i32, lead: i32| (length * short + lead) / long.max(1);
        let (mut x, mut y, mut error, mut pixels) = (0, long, 3 - 2 * long, Vec::new());
        while x <= y {
            for (along, aside) in [
                (x, short - squeezed(long - y, short / 2)),
                (y, squeezed(x, (3 * long - short) / 4)),
            ] {
                let (dx, dy) = if self.radii.x == long {
                    (along, aside)
                } else {
                    (aside, along)
                };
                pixels.extend(
                    [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)]
                        .map(|(dx, dy)| self.centre.offset(dx, dy)),
                );
            }
            (error, y) = if error < 0 {
                (error + 4 * x + 6, y)
            } else {
                (error + 4 * (x - y) + 10, y - 1)
            };
            x += 1;
        }
        pixels.sort_unstable_by_key(|at| (at.y, at.x));
        pixels.dedup();
        pixels
    }

    /// Anticlockwise, from the ray through one point to the ray through another.
    fn arc(&self, start: Point, end: Point) -> Vec<Point> {
        let angle =
            |at: Point| f64::from(self.centre.y - at.y).atan2((at.x - self.centre.x).into());
        let from_start = |at: Point| (angle(at) - angle(start)).rem_euclid(TAU);
        let sweep = if from_start(end) == 0.0 {
            TAU
        } else {
            from_start(end)
        };
        let mut pixels: Vec<_> = self
            .pixels()
            .into_iter()
            .map(|at| (from_start(at), at))
            .collect();
        pixels.retain(|pixel| pixel.0 <= sweep);
        pixels.sort_by(|one, other| one.0.total_cmp(&other.0));
        pixels.into_iter().map(|pixel| pixel.1).collect()
    }
}

fn plot_all(canvas: &mut Canvas, state: &State, pixels: &[Point]) {
    canvas.ns += POINT_NS * pixels.len() as u64;
    pixels.iter().for_each(|&at| state.plot(canvas, at));
}

fn ellipse(p: &mut Process, control: i16, [one, other]: [Point; 2]) -> bool {
    draw_figure(p, control, |canvas, state, is_filled| {
        if one.x == other.x || one.y == other.y {
            return;
        }
        let pixels = Ellipse::within(state.physical(one), state.physical(other)).pixels();
        for span in spans_between(&pixels).into_iter().filter(|_| is_filled) {
            // The border is left out, so that an XOR meets each pixel once.
            let is_inside = |x: &i32| {
                pixels
                    .binary_search_by_key(&(span.y, *x), |at| (at.y, at.x))
                    .is_err()
            };
            if let Some(left) = (span.left..span.right).find(is_inside) {
                canvas.fill(
                    Span::new(left, span.right - (left - span.left), span.y),
                    &state.ink(),
                );
            }
        }
        plot_all(canvas, state, &pixels);
    })
}

/// An arc, or with a control a pie. The points are two corners, the start and the end.
fn arc(p: &mut Process, control: Option<i16>, [one, other, start, end]: [Point; 4]) -> bool {
    let whole = Ellipse::within(one, other);
    let rim = whole.arc(start, end);
    let ends = rim.first().zip(rim.last()).map(|(&first, &last)| {
        let middle = rim[rim.len() / 2];
        [
            first,
            last,
            Point::new(
                middle.x.midpoint(whole.centre.x),
                middle.y.midpoint(whole.centre.y),
            ),
        ]
    });
    p.state::<Cell<LastArc>>().set(LastArc(ends));
    let body = |canvas: &mut Canvas, state: &State, is_filled| {
        let (rim, centre): (Vec<_>, _) = (
            rim.iter().map(|&at| state.physical(at)).collect(),
            state.physical(whole.centre),
        );
        if is_filled {
            fill_polygon(canvas, state, &[&rim[..], &[centre]].concat());
        }
        plot_all(canvas, state, &rim);
        for &end in [rim.first(), rim.last()]
            .into_iter()
            .flatten()
            .filter(|_| control.is_some())
        {
            Pen::solid(state).line(canvas, centre, end);
        }
    };
    match control {
        Some(control) => draw_figure(p, control, body),
        None => draw(p, |canvas, state| body(canvas, state, false)),
    }
}

fn views<const COUNT: usize>(p: &mut Process, mut arguments: Fields) -> [Point; COUNT] {
    std::array::from_fn(|_| {
        view(
            arguments.argument::<Short>(p),
            arguments.argument::<Short>(p),
        )
    })
}

fn reals<const COUNT: usize>(p: &mut Process, mut arguments: Fields) -> [Point; COUNT] {
    std::array::from_fn(|_| real_at(p, arguments.skip(16)))
}

fn reals_at<const COUNT: usize>(p: &mut Process, mut arguments: Fields) -> [Point; COUNT] {
    std::array::from_fn(|_| {
        let place = arguments.argument::<FarPtr>(p);
        real_at(p, place)
    })
}

routines! {
    fn _ellipse(p, control: Short, corners: Varargs) -> Bool {
        let corners = views(p, corners);
        ellipse(p, control, corners)
    }

    fn _ellipse_w(p, control: Short, x1: Double, y1: Double, x2: Double, y2: Double) -> Bool {
        let corners = [real(p, x1, y1), real(p, x2, y2)];
        ellipse(p, control, corners)
    }

    fn _ellipse_wxy(p, control: Short, corners: Varargs) -> Bool {
        let corners = reals_at(p, corners);
        ellipse(p, control, corners)
    }

    fn _arc(p, points: Varargs) -> Bool {
        let points = views(p, points);
        arc(p, None, points)
    }

    fn _arc_w(p, points: Varargs) -> Bool {
        let points = reals(p, points);
        arc(p, None, points)
    }

    fn _arc_wxy(p, points: Varargs) -> Bool {
        let points = reals_at(p, points);
        arc(p, None, points)
    }

    fn _pie(p, control: Short, points: Varargs) -> Bool {
        let points = views(p, points);
        arc(p, Some(control), points)
    }

    fn _pie_w(p, control: Short, points: Varargs) -> Bool {
        let points = reals(p, points);
        arc(p, Some(control), points)
    }

    fn _pie_wxy(p, control: Short, points: Varargs) -> Bool {
        let points = reals_at(p, points);
        arc(p, Some(control), points)
    }

    fn _getarcinfo(p, start: FarPtr, end: FarPtr, inside: FarPtr) -> Bool {
        let LastArc(points) = p.state::<Cell<LastArc>>().get();
        for (place, at) in [start, end, inside].into_iter().zip(points.into_iter().flatten()) {
            p.set::<UnsignedLong>(place, pair(at));
        }
        report(p, if points.is_some() { OK } else { ERROR });
        points.is_some()
    }
}
