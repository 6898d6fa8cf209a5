//! Pixels, lines, bars, polygons and floods.

use super::lines::{figures, line, polyline};
use super::state::{Settings, change, draw, settings};
use crate::process::*;
use crate::raster::{
    Canvas, Ink, Operation, Point, Rect, between, point, polygon_spans, region_spans,
};

const EMPTY_FILL: i32 = 0;
const PIXEL_NS: u64 = 11_000;
const BAR_NS: u64 = 20_000;
/// Finding where one row crosses a shape, and each edge's part in that.
pub const ROW_NS: u64 = 37_000;
const EDGE_ROW_NS: u64 = 1_200;
const FLOOD_ROW_NS: u64 = 95_000;
const FLOOD_PIXEL_NS: u64 = 190;

pub fn fill_polygon(canvas: &mut Canvas, ink: &Ink, corners: &[Point]) {
    for span in polygon_spans(corners, canvas.clip()) {
        canvas.ns += ROW_NS + EDGE_ROW_NS * corners.len() as u64;
        canvas.fill(span, ink);
    }
}

fn outline(canvas: &mut Canvas, settings: &Settings, one: Point, other: Point) {
    let corners = [
        one,
        Point::new(other.x, one.y),
        other,
        Point::new(one.x, other.y),
        one,
    ];
    for &[from, to] in corners.array_windows() {
        line(canvas, settings, from, to);
    }
}

fn read_points(p: &mut Process, count: i32, place: Ptr) -> Vec<Point> {
    let (settings, numbers) = (
        settings(p),
        p.array::<Int>(place, 2 * count.max(0) as usize),
    );
    numbers
        .as_chunks()
        .0
        .iter()
        .map(|&[x, y]| settings.at(x, y))
        .collect()
}

fn line_to(p: &mut Process, to: Point) {
    draw(p, |canvas, s| {
        line(
            canvas,
            s,
            s.at(s.position.x, s.position.y),
            s.at(to.x, to.y),
        )
    });
    change(p, |settings| settings.position = to);
}

fn clear(p: &mut Process, area: impl FnOnce(&Canvas, &Settings) -> Rect) {
    draw(p, |canvas, settings| {
        let area = area(canvas, settings);
        canvas.set_clip(area);
        canvas.fill_rect(area, &Ink::solid(0));
    });
    change(p, |settings| settings.position = Point::default());
}

routines! {
    fn cleardevice(p) {
        clear(p, |canvas, _| canvas.screen.area());
    }

    fn clearviewport(p) {
        clear(p, |_, settings| settings.viewport);
    }

    fn putpixel(p, x: Int, y: Int, colour: Byte) {
        draw(p, |canvas, settings| {
            canvas.ns += PIXEL_NS;
            canvas.plot(settings.at(x, y), colour, Operation::Replace);
        });
    }

    fn getpixel(p, x: Int, y: Int) -> Unsigned {
        draw(p, |canvas, settings| {
            canvas.ns += PIXEL_NS;
            canvas.pixel(settings.at(x, y)).into()
        })
    }

    fn line(p, x1: Int, y1: Int, x2: Int, y2: Int) {
        draw(p, |canvas, settings| line(canvas, settings, settings.at(x1, y1), settings.at(x2, y2)));
    }

    fn lineto(p, x: Int, y: Int) {
        line_to(p, point(x, y));
    }

    fn linerel(p, dx: Int, dy: Int) {
        let to = settings(p).position.offset(dx, dy);
        line_to(p, point(to.x, to.y));
    }

    fn rectangle(p, left: Int, top: Int, right: Int, bottom: Int) {
        draw(p, |canvas, settings| outline(canvas, settings, settings.at(left, top), settings.at(right, bottom)));
    }

    fn bar(p, left: Int, top: Int, right: Int, bottom: Int) {
        draw(p, |canvas, settings| {
            canvas.ns += BAR_NS;
            canvas.fill_rect(between(settings.at(left, top), settings.at(right, bottom)), &settings.fill);
        });
    }

    fn bar3d(p, left: Int, top: Int, right: Int, bottom: Int, depth: Short, has_top: Bool) {
        draw(p, |canvas, settings| {
            let face = between(settings.at(left, top), settings.at(right, bottom));
            let inside = Rect::new(face.min_x + 1, face.max_x - 1, face.min_y + 1, face.max_y - 1);
            canvas.fill_rect(inside, &settings.fill);
            // The edges are sorted without their signs, so one before the viewport counts as the last.
            let sorted = |one: i32, other: i32| if one as u16 > other as u16 { (other, one) } else { (one, other) };
            let ((left, right), (top, bottom)) = (sorted(left, right), sorted(top, bottom));
            let (top_left, top_right) = (settings.at(left, top), settings.at(right, top));
            let bottom_right = settings.at(right, bottom);
            outline(canvas, settings, top_left, bottom_right);
            let behind = |corner: Point| corner.offset(depth.into(), -i32::from(depth) * 3 / 4);
            let edges = [
                (bottom_right, behind(bottom_right)),
                (behind(bottom_right), behind(top_right)),
                (behind(top_right), behind(top_left)),
                (behind(top_left), top_left),
                (top_right, behind(top_right)),
            ];
            let count = if depth == 0 { 0 } else if has_top { edges.len() } else { 2 };
            for &(from, to) in &edges[..count] {
                line(canvas, settings, from, to);
            }
        });
    }

    fn drawpoly(p, count: Int, points: FarPtr) {
        let points = read_points(p, count, points);
        draw(p, |canvas, settings| polyline(canvas, settings, &points));
    }

    /// Neither an outline in colour 0 nor an empty fill is drawn.
    fn fillpoly(p, count: Int, points: FarPtr) {
        let points = read_points(p, count, points);
        let mut corners = Vec::new();
        // Each figure is joined to the first point by two edges that cancel.
        for figure in figures(&points) {
            corners.extend(figure.iter().chain([&figure[0], &points[0]]));
        }
        draw(p, |canvas, settings| {
            if settings.fill_style != EMPTY_FILL {
                fill_polygon(canvas, &settings.fill, &corners);
            }
            for figure in figures(&points).filter(|_| settings.colour != 0) {
                polyline(canvas, settings, &[figure, &figure[..1]].concat());
            }
        });
    }

    /// A run that a solid row of the pattern would not change stops it, as a border does.
    fn floodfill(p, x: Int, y: Int, border: Byte) {
        draw(p, |canvas, settings| {
            let (ink, most) = (&settings.fill, canvas.screen.max_colour());
            let is_done = |y, run: &[u8]| ink.row(y) == u8::MAX && run.iter().all(|&pixel| pixel == ink.colour & most);
            for span in region_spans(canvas, settings.at(x, y), border & most, is_done) {
                canvas.ns += FLOOD_ROW_NS + FLOOD_PIXEL_NS * span.length() as u64;
                canvas.fill(span, ink);
            }
        });
    }
}
