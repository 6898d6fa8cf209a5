//! Straight lines, in their style and write mode.

use super::state::{Action, State};
use crate::raster::{Canvas, Ink, Point, Rect, Span};

const LINE_NS: u64 = 14_000;

/// The lines of one figure, along which the style runs on.
pub struct Pen {
    colour: u8,
    action: Action,
    /// The top bit is next.
    style: u16,
}

impl Pen {
    pub fn styled(state: &State) -> Self {
        Self {
            colour: state.colour,
            action: state.line_action,
            style: state.line_style,
        }
    }

    pub fn solid(state: &State) -> Self {
        Self {
            colour: state.colour,
            action: state.action,
            style: u16::MAX,
        }
    }

    pub fn line(&mut self, canvas: &mut Canvas, from: Point, to: Point) {
        canvas.ns += LINE_NS;
        let (colour, operation) = (
            self.action.line_colour(self.colour),
            self.action.operation(),
        );
        if from.y == to.y && self.style == u16::MAX {
            let ink = Ink {
                operation,
                ..Ink::solid(colour)
            };
            return canvas.fill(Span::new(from.x.min(to.x), from.x.max(to.x), from.y), &ink);
        }
        for at in pixels(canvas, from, to) {
            if self.style >= 0x8000 {
                canvas.plot(at, colour, operation);
            }
            self.style = self.style.rotate_left(1);
        }
    }
}

/// Those inside the clip region, from the left. A line steps aside after a quarter of a pixel.
pub fn pixels(canvas: &mut Canvas, from: Point, to: Point) -> impl Iterator<Item = Point> + use<> {
    let clip = canvas.clip();
    canvas.has_clipped |= !clip.contains(from) || !clip.contains(to);
    let ends = if from.x > to.x {
        [to, from]
    } else {
        [from, to]
    };
    clipped(ends, clip).into_iter().flat_map(|[from, to]| {
        let (across, down) = (to.x - from.x, to.y - from.y);
        let steps = across.abs().max(down.abs());
        let share = move |step: i32, distance: i32| {
            distance.signum() * ((step * distance.abs() + steps * 3 / 4) / steps.max(1))
        };
        (0..=steps).map(move |step| from.offset(share(step, across), share(step, down)))
    })
}

fn clipped(ends: [Point; 2], clip: Rect) -> Option<[Point; 2]> {
    let [start, end] = ends;
    let slope = f64::from(end.y - start.y) / f64::from(end.x - start.x);
    let nearest = |value: f64| (value + 0.5).floor() as i32;
    let moved = ends.map(|mut at| {
        let x = at.x.clamp(clip.min_x, clip.max_x);
        if x != at.x {
            at = Point::new(
                x,
                start
                    .y
                    .saturating_add(nearest(f64::from(x - start.x) * slope)),
            );
        }
        let y = at.y.clamp(clip.min_y, clip.max_y);
        if y != at.y {
            at = Point::new(
                start
                    .x
                    .saturating_add(nearest(f64::from(y - start.y) / slope)),
                y,
            );
        }
        at
    });
    let reach = crate::raster::between(start, end).intersection(clip);
    moved.iter().all(|&at| reach.contains(at)).then_some(moved)
}
