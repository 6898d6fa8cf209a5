//! The routines that take world coordinates, and software characters.

use vga_modex::fastgraph::{Point, Rect, StrokeFonts, World};

use super::drawing::{dithered_rect, for_box, for_ellipse, for_line, for_outline, for_rows};
use super::text::{characters, justification};
use super::{Attached, cycles, draw, fg, wait};
use crate::process::*;

/// The lines of an average software character, each with two ends to transform.
const STROKE_CHARACTER_CYCLES: u32 = 12 * (4 * cycles::COORDINATE + 6 * cycles::LINE_PIXEL);

/// Fastgraph, once it has transformed that many coordinates.
fn transforming<'a>(p: &'a mut Process, coordinates: u32) -> Attached<'a> {
    p.spend(coordinates * cycles::COORDINATE);
    fg(p)
}

fn point(p: &mut Process, x: f64, y: f64) -> Point {
    transforming(p, 2).world_point(x, y)
}

fn target(p: &mut Process, x: f64, y: f64) -> Point {
    transforming(p, 2).world_target(x, y)
}

fn step(p: &mut Process, dx: f64, dy: f64) -> Point {
    transforming(p, 2).world_step(dx, dy)
}

fn rect(p: &mut Process, [min_x, max_x, min_y, max_y]: [f64; 4]) -> Rect {
    transforming(p, 4).world_rect(World {
        min_x,
        max_x,
        min_y,
        max_y,
    })
}

fn stroke_text(p: &mut Process, text: Ptr, length: i32, justify: i32, fonts: StrokeFonts) {
    let text = characters(p, text, length);
    let work = cycles::each(length.min(i16::MAX.into()), STROKE_CHARACTER_CYCLES);
    draw(p, work).stroke_text(text, justification(justify), fonts);
}

routines! {
    fn fg_initw(p) {
        let mut fg = fg(p);
        fg.set_world(World::default());
        fg.set_stroke_height(1.0);
        fg.set_stroke_ratio(1.0);
        fg.set_stroke_angle(0.0);
    }

    fn fg_setworld(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        if min_x == max_x || min_y == max_y {
            misuse("the world has no width or no height");
        }
        fg(p).set_world(World { min_x, max_x, min_y, max_y });
    }

    fn fg_getworld(p, min_x: Ptr, max_x: Ptr, min_y: Ptr, max_y: Ptr) {
        let world = fg(p).world();
        p.set::<Double>(min_x, world.min_x);
        p.set::<Double>(max_x, world.max_x);
        p.set::<Double>(min_y, world.min_y);
        p.set::<Double>(max_y, world.max_y);
    }

    fn fg_xscreen(p, x: Double) -> Int {
        transforming(p, 1).world_point(x, 0.0).x
    }

    fn fg_yscreen(p, y: Double) -> Int {
        transforming(p, 1).world_point(0.0, y).y
    }

    fn fg_xworld(p, x: Int) -> Double {
        transforming(p, 1).in_world((x, 0)).0
    }

    fn fg_yworld(p, y: Int) -> Double {
        transforming(p, 1).in_world((0, y)).1
    }

    fn fg_movew(p, x: Double, y: Double) {
        let end = target(p, x, y);
        fg(p).move_to(end);
    }

    fn fg_moverw(p, dx: Double, dy: Double) {
        let end = step(p, dx, dy);
        fg(p).move_to(end);
    }

    fn fg_draww(p, x: Double, y: Double) {
        let end = target(p, x, y);
        for_line(p, end).line_to(end);
    }

    fn fg_drawrw(p, dx: Double, dy: Double) {
        let end = step(p, dx, dy);
        for_line(p, end).line_to(end);
    }

    fn fg_drawxw(p, x: Double, y: Double) {
        let end = target(p, x, y);
        for_line(p, end).line_to_xor(end);
    }

    fn fg_drawrxw(p, dx: Double, dy: Double) {
        let end = step(p, dx, dy);
        for_line(p, end).line_to_xor(end);
    }

    fn fg_dashw(p, x: Double, y: Double, pattern: Word) {
        let end = target(p, x, y);
        for_line(p, end).dash_to(end, pattern);
    }

    fn fg_dashrw(p, dx: Double, dy: Double, pattern: Word) {
        let end = step(p, dx, dy);
        for_line(p, end).dash_to(end, pattern);
    }

    fn fg_pointw(p, x: Double, y: Double) {
        let place = point(p, x, y);
        draw(p, 0).point(place);
    }

    fn fg_pointxw(p, x: Double, y: Double) {
        let place = point(p, x, y);
        draw(p, 0).point_xor(place);
    }

    fn fg_paintw(p, x: Double, y: Double) {
        let seed = point(p, x, y);
        draw(p, 0).paint(seed);
    }

    fn fg_floodw(p, x: Double, y: Double) {
        let seed = point(p, x, y);
        draw(p, 0).flood(seed);
    }

    fn fg_panw(p, x: Double, y: Double) {
        let top_left = point(p, x, y);
        wait(p, |fg| fg.pan(top_left));
    }

    fn fg_polygonw(p, xs: Ptr, ys: Ptr, count: Int) {
        let [xs, ys] = [xs, ys].map(|list| p.array::<Double>(list, size(count, "number of corners")));
        let corners: Vec<_> = xs.into_iter().zip(ys).map(|(x, y)| point(p, x, y)).collect();
        for_outline(p, &corners).polygon(&corners);
    }

    fn fg_setclipw(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        let area = rect(p, [min_x, max_x, min_y, max_y]);
        fg(p).set_clip(area);
    }

    fn fg_rectw(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        let area = rect(p, [min_x, max_x, min_y, max_y]);
        for_rows(p, area).rect(area);
    }

    fn fg_clprectw(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        let area = rect(p, [min_x, max_x, min_y, max_y]).intersection(fg(p).clip());
        for_rows(p, area).clipped_rect(area);
    }

    fn fg_drectw(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double, matrix: Ptr) {
        let area = rect(p, [min_x, max_x, min_y, max_y]);
        dithered_rect(p, area, matrix);
    }

    fn fg_boxw(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        let area = rect(p, [min_x, max_x, min_y, max_y]);
        for_box(p, area).outline(area);
    }

    fn fg_boxxw(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        let area = rect(p, [min_x, max_x, min_y, max_y]);
        for_box(p, area).outline_xor(area);
    }

    fn fg_savew(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        let area = rect(p, [min_x, max_x, min_y, max_y]);
        for_rows(p, area).save(area);
    }

    fn fg_restorew(p, min_x: Double, max_x: Double, min_y: Double, max_y: Double) {
        let area = rect(p, [min_x, max_x, min_y, max_y]);
        for_rows(p, area).restore(area);
    }

    fn fg_circlew(p, radius: Double) {
        let (radius, _) = transforming(p, 1).world_size(radius, 0.0);
        for_ellipse(p, radius, radius).circle(radius);
    }

    fn fg_circlefw(p, radius: Double) {
        let (radius, _) = transforming(p, 1).world_size(radius, 0.0);
        for_ellipse(p, radius, radius).fill_circle(radius);
    }

    fn fg_ellipsew(p, width: Double, height: Double) {
        let (across, down) = transforming(p, 2).world_size(width, height);
        for_ellipse(p, across, down).ellipse(across, down);
    }

    fn fg_ellipsfw(p, width: Double, height: Double) {
        let (across, down) = transforming(p, 2).world_size(width, height);
        for_ellipse(p, across, down).fill_ellipse(across, down);
    }

    fn fg_swchar(p, text: Ptr, length: Int, justify: Int) {
        stroke_text(p, text, length, justify, StrokeFonts::Both);
    }

    fn fg_swtext(p, text: Ptr, length: Int, justify: Int) {
        stroke_text(p, text, length, justify, StrokeFonts::Primary);
    }

    fn fg_swlength(p, text: Ptr, length: Int) -> Double {
        let text = characters(p, text, length);
        fg(p).stroke_length(text)
    }

    fn fg_setsize(p, rows: Int) {
        fg(p).set_stroke_rows(rows);
    }

    fn fg_setsizew(p, height: Double) {
        fg(p).set_stroke_height(height);
    }

    fn fg_setratio(p, ratio: Double) {
        fg(p).set_stroke_ratio(ratio);
    }

    fn fg_setangle(p, degrees: Double) {
        fg(p).set_stroke_angle(degrees);
    }
}
