//! Physical, view and window coordinates, the clip region and the position.

use super::state::*;
use crate::process::*;
use crate::raster::{Point, between, point};

/// `struct _xycoord`, which is returned as a `long` is.
pub fn pair(at: Point) -> u32 {
    u32::from(at.x as u16) | u32::from(at.y as u16) << 16
}

pub fn view(x: i16, y: i16) -> Point {
    Point::new(x.into(), y.into())
}

/// The window's origin, and the pixels to each of its units. It fills the clip region.
fn mapping(state: &State) -> [(f64, f64); 2] {
    state
        .window
        .map_or([(0.0, 1.0); 2], |[(left, top), (right, bottom)]| {
            let [across, down] =
                [state.clip.width(), state.clip.height()].map(|size| f64::from(size - 1));
            [
                (left, across / (right - left)),
                (top, down / (bottom - top)),
            ]
        })
}

/// A point of the window, in the view.
pub fn real(p: &mut Process, x: f64, y: f64) -> Point {
    const CONVERSION_NS: u64 = 8_000;
    crate::raster::spend_ns(p, CONVERSION_NS);
    let [across, down] = mapping(&state(p));
    let place = |value: f64, (origin, scale): (f64, f64)| {
        ((value - origin) * scale).round_ties_even() as i16
    };
    view(place(x, across), place(y, down))
}

/// The `struct _wxycoord` at `place`, in the view.
pub fn real_at(p: &mut Process, place: Ptr) -> Point {
    let (x, y) = (p.get::<Double>(place), p.get::<Double>(place + 8));
    real(p, x, y)
}

/// Lengths along the window's axes, in pixels.
pub fn real_size(p: &mut Process, across: f64, down: f64) -> Point {
    let [(_, x_scale), (_, y_scale)] = mapping(&state(p));
    view(
        (across * x_scale.abs()).round() as i16,
        (down * y_scale.abs()).round() as i16,
    )
}

fn put_real(p: &mut Process, place: Ptr, at: Point) {
    let axes = mapping(&state(p)).into_iter().zip([at.x, at.y]);
    p.set_array::<Double>(
        place,
        axes.map(|((origin, scale), value)| origin + f64::from(value) / scale),
    );
}

fn move_to(p: &mut Process, to: Point) -> Point {
    change_graphics(p, |state| std::mem::replace(&mut state.position, to)).unwrap_or_default()
}

fn set_clip(p: &mut Process, one: Point, other: Point) {
    let Some((_, screen)) = graphics(p) else {
        return;
    };
    let inside = |at: Point| {
        Point::new(
            at.x.clamp(0, screen.width - 1),
            at.y.clamp(0, screen.height - 1),
        )
    };
    let clip = between(inside(one), inside(other));
    change(p, |state| state.clip = clip);
    report_if(
        p,
        (one, other) != (clip.top_left(), Point::new(clip.max_x, clip.max_y)),
        PARAMETER_ALTERED,
    );
}

routines! {
    fn _setvieworg | _setlogorg(p, x: Short, y: Short) -> UnsignedLong {
        change_graphics(p, |state| std::mem::replace(&mut state.origin, view(x, y))).map_or(0, pair)
    }

    fn _setcliprgn(p, x1: Short, y1: Short, x2: Short, y2: Short) {
        set_clip(p, view(x1, y1), view(x2, y2));
    }

    fn _getcliprgn(p, x1: FarPtr, y1: FarPtr, x2: FarPtr, y2: FarPtr) {
        let clip = state(p).clip;
        for (place, edge) in [(x1, clip.min_x), (y1, clip.min_y), (x2, clip.max_x), (y2, clip.max_y)] {
            p.set::<Short>(place, edge as i16);
        }
    }

    fn _setviewport(p, x1: Short, y1: Short, x2: Short, y2: Short) {
        change_graphics(p, |state| state.origin = view(x1.min(x2), y1.min(y2)));
        set_clip(p, view(x1, y1), view(x2, y2));
    }

    fn _setwindow(p, is_upwards: Short, x1: Double, y1: Double, x2: Double, y2: Double) -> Bool {
        if x1 == x2 || y1 == y2 {
            report(p, INVALID_PARAMETER);
            return false;
        }
        let (top, bottom) = if is_upwards != 0 { (y1.max(y2), y1.min(y2)) } else { (y1.min(y2), y1.max(y2)) };
        let window = [(x1.min(x2), top), (x1.max(x2), bottom)];
        let is_set = change_graphics(p, |state| state.window = Some(window)).is_some();
        report_if(p, is_set && (x1 > x2 || y1 > y2), PARAMETER_ALTERED);
        is_set
    }

    fn _getphyscoord(p, x: Short, y: Short) -> UnsignedLong {
        graphics(p).map_or(0, |(state, _)| pair(state.physical(view(x, y))))
    }

    fn _getviewcoord | _getlogcoord(p, x: Short, y: Short) -> UnsignedLong {
        graphics(p).map_or(0, |(state, _)| pair(point(i32::from(x) - state.origin.x, i32::from(y) - state.origin.y)))
    }

    fn _getviewcoord_w(p, x: Double, y: Double) -> UnsignedLong {
        pair(real(p, x, y))
    }

    fn _getviewcoord_wxy(p, place: FarPtr) -> UnsignedLong {
        pair(real_at(p, place))
    }

    /// The header makes the routines that return a `struct _wxycoord` from this.
    fn _graph_to_window(p, result: FarPtr, x: Short, y: Short) {
        put_real(p, result, view(x, y));
    }

    fn _getcurrentposition(p) -> UnsignedLong {
        graphics(p).map_or(0, |(state, _)| pair(state.position))
    }

    fn _moveto(p, x: Short, y: Short) -> UnsignedLong {
        pair(move_to(p, view(x, y)))
    }
}
