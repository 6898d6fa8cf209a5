//! Pixels, lines, rectangles, polygons and floods, and the styles that they are drawn in.

use super::coordinates::{real, real_at, view};
use super::lines::{self, Pen};
use super::state::*;
use crate::process::*;
use crate::raster::{Canvas, Point, Span, between, polygon_spans, region_spans};

const BORDER: i16 = 2;
const FILL_INTERIOR: i16 = 3;
const ROW_NS: u64 = 10_000;
const FLOOD_PIXEL_NS: u64 = 900;

/// As [`draw`], and tells `body` whether to fill.
pub fn draw_figure(
    p: &mut Process,
    control: i16,
    body: impl FnOnce(&mut Canvas, &State, bool),
) -> bool {
    if !matches!(control, BORDER | FILL_INTERIOR) {
        report(p, INVALID_PARAMETER);
        return false;
    }
    draw(p, |canvas, state| {
        body(canvas, state, control == FILL_INTERIOR)
    })
}

pub fn fill_polygon(canvas: &mut Canvas, state: &State, corners: &[Point]) {
    for span in polygon_spans(corners, canvas.clip()) {
        canvas.ns += ROW_NS;
        canvas.fill(span, &state.ink());
    }
}

/// Returns the colour that was there, or -1 outside the clip region.
fn pixel(p: &mut Process, at: Point, is_drawn: bool) -> i32 {
    let mut before = None;
    draw(p, |canvas, state| {
        let at = state.physical(at);
        before = canvas.clip().contains(at).then(|| canvas.pixel(at));
        if is_drawn {
            state.plot(canvas, at);
        }
    });
    if !is_drawn && graphics(p).is_some() {
        report_if(p, before.is_none(), ERROR);
    }
    before.map_or(-1, i32::from)
}

fn line_to(p: &mut Process, to: Point) -> bool {
    let from = change_graphics(p, |state| std::mem::replace(&mut state.position, to));
    from.is_some_and(|from| {
        draw(p, |canvas, state| {
            Pen::styled(state).line(canvas, state.physical(from), state.physical(to))
        })
    })
}

fn rectangle(p: &mut Process, control: i16, [one, other]: [Point; 2]) -> bool {
    draw_figure(p, control, |canvas, state, is_filled| {
        let area = between(state.physical(one), state.physical(other));
        if is_filled {
            return canvas.fill_rect(area, &state.ink());
        }
        let mut pen = Pen::styled(state);
        for y in [area.max_y, area.min_y] {
            pen.line(canvas, Point::new(area.min_x, y), Point::new(area.max_x, y));
        }
        for x in [area.max_x, area.min_x] {
            pen.line(canvas, Point::new(x, area.min_y), Point::new(x, area.max_y));
        }
    })
}

fn polygon(p: &mut Process, control: i16, corners: &[Point]) -> bool {
    draw_figure(p, control, |canvas, state, is_filled| {
        let corners: Vec<_> = corners.iter().map(|&at| state.physical(at)).collect();
        if is_filled {
            fill_polygon(canvas, state, &corners);
        }
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if is_filled {
                lines::pixels(canvas, from, to)
                    .for_each(|at| canvas.fill(Span::new(at.x, at.x, at.y), &state.ink()));
            } else {
                Pen::styled(state).line(canvas, from, to);
            }
        }
    })
}

/// Microsoft's count comes after the points, and Watcom's before them.
fn polygon_arguments(p: &mut Process, mut arguments: Fields) -> (Ptr, u32) {
    let count =
        |p: &mut Process, arguments: &mut Fields| arguments.argument::<Short>(p).max(0) as u32;
    let early = (p.dialect.compiler == Compiler::Watcom).then(|| count(p, &mut arguments));
    (
        arguments.argument::<FarPtr>(p),
        early.unwrap_or_else(|| count(p, &mut arguments)),
    )
}

fn flood(p: &mut Process, seed: Point, border: u8) -> bool {
    draw(p, |canvas, state| {
        for span in region_spans(canvas, state.physical(seed), border, |_, _| false) {
            canvas.ns += FLOOD_PIXEL_NS * span.length() as u64;
            canvas.fill(span, &state.ink());
        }
    })
}

/// Returns the number of the action that lines had.
fn set_action(p: &mut Process, number: i16, is_for_all: bool) -> i32 {
    let Some(action) = Action::new(number) else {
        report(p, INVALID_PARAMETER);
        return -1;
    };
    let before = change_graphics(p, |state| {
        state.action = if is_for_all { action } else { state.action };
        std::mem::replace(&mut state.line_action, action)
    });
    before.map_or(-1, |action| action.0.into())
}

routines! {
    fn _setpixel(p, x: Short, y: Short) -> Int {
        pixel(p, view(x, y), true)
    }

    fn _setpixel_w(p, x: Double, y: Double) -> Int {
        let at = real(p, x, y);
        pixel(p, at, true)
    }

    fn _getpixel(p, x: Short, y: Short) -> Int {
        pixel(p, view(x, y), false)
    }

    fn _getpixel_w(p, x: Double, y: Double) -> Int {
        let at = real(p, x, y);
        pixel(p, at, false)
    }

    fn _lineto(p, x: Short, y: Short) -> Bool {
        line_to(p, view(x, y))
    }

    fn _lineto_w(p, x: Double, y: Double) -> Bool {
        let to = real(p, x, y);
        line_to(p, to)
    }

    fn _rectangle(p, control: Short, x1: Short, y1: Short, x2: Short, y2: Short) -> Bool {
        rectangle(p, control, [view(x1, y1), view(x2, y2)])
    }

    fn _rectangle_w(p, control: Short, x1: Double, y1: Double, x2: Double, y2: Double) -> Bool {
        let corners = [real(p, x1, y1), real(p, x2, y2)];
        rectangle(p, control, corners)
    }

    fn _rectangle_wxy(p, control: Short, one: FarPtr, other: FarPtr) -> Bool {
        let corners = [one, other].map(|place| real_at(p, place));
        rectangle(p, control, corners)
    }

    fn _polygon(p, control: Short, rest: Varargs) -> Bool {
        let (points, count) = polygon_arguments(p, rest);
        let numbers = p.array::<Short>(points, 2 * count as usize);
        let corners: Vec<_> = numbers.as_chunks().0.iter().map(|&[x, y]| view(x, y)).collect();
        polygon(p, control, &corners)
    }

    fn _polygon_w | _polygon_wxy(p, control: Short, rest: Varargs) -> Bool {
        let (points, count) = polygon_arguments(p, rest);
        let corners: Vec<_> = (0..count).map(|index| real_at(p, points + 16 * index)).collect();
        polygon(p, control, &corners)
    }

    fn _floodfill(p, x: Short, y: Short, border: Byte) -> Bool {
        flood(p, view(x, y), border)
    }

    fn _floodfill_w(p, x: Double, y: Double, border: Byte) -> Bool {
        let seed = real(p, x, y);
        flood(p, seed, border)
    }

    fn _setlinestyle(p, style: Word) {
        change_graphics(p, |state| state.line_style = style);
    }

    fn _getlinestyle(p) -> Unsigned {
        graphics(p).map_or(0, |(state, _)| state.line_style.into())
    }

    fn _setwritemode(p, action: Short) -> Int {
        set_action(p, action, false)
    }

    fn _setplotaction(p, action: Short) -> Int {
        set_action(p, action, true)
    }

    fn _getwritemode | _getplotaction(p) -> Int {
        graphics(p).map_or(-1, |(state, _)| state.line_action.0.into())
    }

    fn _setfillmask(p, rows: FarPtr) {
        let mask = rows.given().map(|rows| p.read_bits(rows, 8).to_le_bytes());
        change_graphics(p, |state| state.fill_mask = mask);
    }

    fn _getfillmask(p, rows: FarPtr) -> FarPtr {
        let mask = graphics(p).and_then(|(state, _)| state.fill_mask);
        mask.inspect(|mask| p.write(rows, mask)).map_or(Ptr::NULL, |_| rows)
    }
}
