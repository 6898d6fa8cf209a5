//! The pen, shapes and block copies.

use vga_modex::fastgraph::{Operation, Point, Rect, Scroll};

use super::{Attached, at_least_zero, cycles, draw, fg, page};
use crate::process::*;

/// Each step of `fg_fadein`'s delay made it a third of a second longer, which is this many of ours.
const FADE_DELAY: u32 = 44;

fn corners(p: &mut Process, pairs: Ptr, count: i32) -> Vec<Point> {
    let numbers = p.array::<Int>(pairs, 2 * size(count, "number of corners"));
    numbers
        .as_chunks()
        .0
        .iter()
        .map(|&[x, y]| Point::new(x, y))
        .collect()
}

/// [`draw`] for a line from the cursor.
pub fn for_line<'a>(p: &'a mut Process, end: Point) -> Attached<'a> {
    let fg = fg(p);
    let work = cycles::line(fg.position(), end, fg.clip());
    draw(p, work)
}

pub fn for_outline<'a>(p: &'a mut Process, corners: &[Point]) -> Attached<'a> {
    let clip = fg(p).clip();
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    for (&from, &to) in sides {
        p.spend(cycles::DRAWING_CALL + cycles::line(from, to, clip));
    }
    draw(p, 0)
}

/// [`draw`] for a routine that fills or copies the rows of a rectangle.
pub fn for_rows<'a>(p: &'a mut Process, area: Rect) -> Attached<'a> {
    draw(p, cycles::rows(area))
}

pub fn for_box<'a>(p: &'a mut Process, area: Rect) -> Attached<'a> {
    draw(p, 2 * cycles::rows(area))
}

pub fn for_ellipse<'a>(p: &'a mut Process, across: i32, down: i32) -> Attached<'a> {
    draw(p, cycles::ellipse(across, down))
}

pub fn dithered_rect(p: &mut Process, area: Rect, matrix: Ptr) {
    let matrix = p.bytes(matrix, 8);
    draw(p, 2 * cycles::rows(area)).dithered_rect(area, &matrix);
}

fn step(p: &mut Process, dx: i32, dy: i32) -> Point {
    fg(p).position().offset(dx, dy)
}

routines! {
    fn fg_setcolor(p, colour: Byte) {
        fg(p).set_colour(colour);
    }

    fn fg_getcolor(p) -> Int {
        fg(p).colour().into()
    }

    fn fg_defcolor(p, index: Byte, colour: Byte) {
        fg(p).define_colour(index, colour);
    }

    fn fg_getindex(p, index: Byte) -> Int {
        fg(p).defined_colour(index).into()
    }

    fn fg_setfunc(p, number: Byte) {
        let operations = [Operation::Replace, Operation::And, Operation::Or, Operation::Xor];
        fg(p).set_operation(operations[usize::from(number) % operations.len()]);
    }

    fn fg_setclip(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        fg(p).set_clip(Rect::new(min_x, max_x, min_y, max_y));
    }

    fn fg_getclip(p, min_x: Ptr, max_x: Ptr, min_y: Ptr, max_y: Ptr) {
        let clip = fg(p).clip();
        p.set::<Int>(min_x, clip.min_x);
        p.set::<Int>(max_x, clip.max_x);
        p.set::<Int>(min_y, clip.min_y);
        p.set::<Int>(max_y, clip.max_y);
    }

    fn fg_move(p, x: Int, y: Int) {
        fg(p).move_to((x, y));
    }

    fn fg_moverel(p, dx: Int, dy: Int) {
        fg(p).move_by(dx, dy);
    }

    fn fg_getxpos(p) -> Int {
        fg(p).position().x
    }

    fn fg_getypos(p) -> Int {
        fg(p).position().y
    }

    fn fg_point(p, x: Int, y: Int) {
        draw(p, 0).point((x, y));
    }

    fn fg_pointx(p, x: Int, y: Int) {
        draw(p, 0).point_xor((x, y));
    }

    fn fg_getpixel(p, x: Int, y: Int) -> Int {
        draw(p, 0).pixel((x, y)).into()
    }

    fn fg_draw(p, x: Int, y: Int) {
        for_line(p, Point::new(x, y)).line_to((x, y));
    }

    fn fg_drawrel(p, dx: Int, dy: Int) {
        let end = step(p, dx, dy);
        for_line(p, end).line_to(end);
    }

    fn fg_drawx(p, x: Int, y: Int) {
        for_line(p, Point::new(x, y)).line_to_xor((x, y));
    }

    fn fg_drawrelx(p, dx: Int, dy: Int) {
        let end = step(p, dx, dy);
        for_line(p, end).line_to_xor(end);
    }

    fn fg_dash(p, x: Int, y: Int, pattern: Word) {
        for_line(p, Point::new(x, y)).dash_to((x, y), pattern);
    }

    fn fg_dashrel(p, dx: Int, dy: Int, pattern: Word) {
        let end = step(p, dx, dy);
        for_line(p, end).dash_to(end, pattern);
    }

    fn fg_erase(p) {
        draw(p, 0).erase();
    }

    fn fg_fillpage(p) {
        draw(p, 0).fill_page();
    }

    fn fg_rect(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        for_rows(p, area).rect(area);
    }

    fn fg_clprect(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y).intersection(fg(p).clip());
        for_rows(p, area).clipped_rect(area);
    }

    fn fg_drect(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, matrix: Ptr) {
        dithered_rect(p, Rect::new(min_x, max_x, min_y, max_y), matrix);
    }

    fn fg_boxdepth(p, sides: Int, top_and_bottom: Int) {
        fg(p).set_box_depth(sides, top_and_bottom);
    }

    fn fg_box(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        for_box(p, area).outline(area);
    }

    fn fg_boxx(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        for_box(p, area).outline_xor(area);
    }

    fn fg_circle(p, radius: Int) {
        for_ellipse(p, radius, radius).circle(radius);
    }

    fn fg_circlef(p, radius: Int) {
        for_ellipse(p, radius, radius).fill_circle(radius);
    }

    fn fg_ellipse(p, across: Int, down: Int) {
        for_ellipse(p, across, down).ellipse(across, down);
    }

    fn fg_ellipsef(p, across: Int, down: Int) {
        for_ellipse(p, across, down).fill_ellipse(across, down);
    }

    fn fg_polygon(p, xs: Ptr, ys: Ptr, count: Int) {
        let [xs, ys] = [xs, ys].map(|list| p.array::<Int>(list, size(count, "number of corners")));
        let corners: Vec<_> = xs.into_iter().zip(ys).map(Point::from).collect();
        for_outline(p, &corners).polygon(&corners);
    }

    fn fg_polyline(p, pairs: Ptr, count: Int) {
        let corners = corners(p, pairs, count);
        for_outline(p, &corners).polyline(&corners);
    }

    /// Tracing the sides and filling the rows take about as long as drawing the outline.
    fn fg_polyfill(p, pairs: Ptr, _scratch: Ptr, count: Int) {
        let corners = corners(p, pairs, count);
        for_outline(p, &corners).fill_polygon(&corners);
    }

    fn fg_polyoff(p, x: Int, y: Int) {
        fg(p).set_polygon_offset((x, y));
    }

    fn fg_inside(p, pairs: Ptr, count: Int, x: Int, y: Int) -> Bool {
        let corners = corners(p, pairs, count);
        fg(p).is_inside(&corners, (x, y))
    }

    fn fg_paint(p, x: Int, y: Int) {
        draw(p, 0).paint((x, y));
    }

    fn fg_flood(p, x: Int, y: Int) {
        draw(p, 0).flood((x, y));
    }

    fn fg_save(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        for_rows(p, area).save(area);
    }

    fn fg_restore(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        for_rows(p, area).restore(area);
    }

    fn fg_transfer(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, x: Int, y: Int, from: Int, to: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        for_rows(p, area).transfer(area, (x, y), page(from), page(to));
    }

    fn fg_tcxfer(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, x: Int, y: Int, from: Int, to: Int) {
        let area = Rect::new(min_x, max_x, min_y, max_y);
        let work = cycles::pixels(area, cycles::KEYED_COPY_PIXEL);
        draw(p, work).transfer_keyed(area, (x, y), page(from), page(to));
    }

    fn fg_tcmask(p, mask: Word) {
        fg(p).set_transparent_mask(mask);
    }

    fn fg_tcdefine(p, colour: Byte, is_transparent: Bool) {
        fg(p).set_transparent(colour, is_transparent);
    }

    /// An end-off scroll moves the whole area, over whatever lies beyond it.
    fn fg_scroll(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, jump: Int, is_end_off: Bool) {
        let (kind, beyond) = if is_end_off { (Scroll::EndOff, jump) } else { (Scroll::Circular, 0) };
        let (top, bottom) = (min_y.saturating_add(beyond.min(0)), max_y.saturating_add(beyond.max(0)));
        let area = Rect::new(min_x, max_x, top, bottom);
        for_rows(p, area).scroll(area, jump, kind);
    }

    fn fg_fadeout(p, delay: Int) {
        draw(p, 0).fade_out(at_least_zero(delay).saturating_mul(FADE_DELAY)).or_quit();
    }

    fn fg_fadein(p, delay: Int) {
        draw(p, 0).fade_in(at_least_zero(delay).saturating_mul(FADE_DELAY)).or_quit();
    }
}
