//! Watcom's `_grtext`: stroked text of any size, at any angle.

use std::cell::Cell;

use super::coordinates::{pair, real, real_size, view};
use super::lines::Pen;
use super::state::*;
use crate::process::*;
use crate::raster::Point;
use crate::strokes::Face;

const PATH_RIGHT: i16 = 0;
const PATH_LEFT: i16 = 1;
const PATH_UP: i16 = 2;
const NORMAL: i16 = 0;
const LEFT: i16 = 1;
const CENTER: i16 = 2;
const RIGHT: i16 = 3;
const TOP: i16 = 1;
const CAP: i16 = 2;
const HALF: i16 = 3;
const BASE: i16 = 4;
/// Where these are in a character's cell, from its top.
const CAP_LINE: f32 = 0.1;
const BASELINE: f32 = 0.75;

#[derive(Clone, Copy, Default)]
struct Settings {
    /// With y upwards. Zero is level.
    direction: Point,
    path: i16,
    /// None is the size of a character of the mode's text.
    size: Option<Point>,
    spacing: i32,
    horizontal: i16,
    vertical: i16,
}

fn edit(p: &Process, edit: impl FnOnce(&mut Settings)) {
    let mut settings = p.state::<Cell<Settings>>().get();
    edit(&mut settings);
    p.state::<Cell<Settings>>().set(settings);
    report(p, OK);
}

/// A string's place, in pixels along its baseline and down from it.
struct Layout {
    settings: Settings,
    at: Point,
    cell: Point,
    /// From one character to the next.
    step: (f32, f32),
    /// The corner of the first character, and the top-left and bottom-right of them all.
    first: (f32, f32),
    extent: [(f32, f32); 2],
}

impl Layout {
    fn new(p: &mut Process, at: Point, count: usize) -> Self {
        let mut settings = p.state::<Cell<Settings>>().get();
        if settings.direction == Point::default() {
            settings.direction.x = 1;
        }
        let (cells, screen) = (text_area(p), state(p).screen);
        let usual = screen
            .map(|screen| Point::new(screen.width / cells.width(), screen.height / cells.height()));
        let cell = settings.size.or(usual).unwrap_or_default();
        let (across, down) = (
            (cell.x + settings.spacing) as f32,
            (cell.y + settings.spacing) as f32,
        );
        let (step, normal) = match settings.path {
            PATH_RIGHT => ((across, 0.0), (LEFT, TOP)),
            PATH_LEFT => ((-across, 0.0), (RIGHT, TOP)),
            PATH_UP => ((0.0, -down), (CENTER, BASE)),
            _ => ((0.0, down), (CENTER, TOP)),
        };
        let gaps = count.saturating_sub(1) as f32;
        let (width, height) = (
            cell.x as f32 + gaps * f32::abs(step.0),
            cell.y as f32 + gaps * f32::abs(step.1),
        );
        let left = match if settings.horizontal == NORMAL {
            normal.0
        } else {
            settings.horizontal
        } {
            LEFT => 0.0,
            CENTER => -width / 2.0,
            _ => -width,
        };
        let top = match if settings.vertical == NORMAL {
            normal.1
        } else {
            settings.vertical
        } {
            TOP => 0.0,
            CAP => -CAP_LINE * cell.y as f32,
            HALF => -height / 2.0,
            BASE => (1.0 - BASELINE) * cell.y as f32 - height,
            _ => -height,
        };
        let first = (left - gaps * step.0.min(0.0), top - gaps * step.1.min(0.0));
        Self {
            settings,
            at,
            cell,
            step,
            first,
            extent: [(left, top), (left + width, top + height)],
        }
    }

    fn place(&self, (along, down): (f32, f32)) -> Point {
        let direction = self.settings.direction;
        let (sine, cosine) = (direction.y as f32).atan2(direction.x as f32).sin_cos();
        let [dx, dy] = [along * cosine + down * sine, down * cosine - along * sine]
            .map(|by| by.round() as i16);
        self.at.offset(dx.into(), dy.into())
    }
}

fn write(p: &mut Process, at: Point, text: Ptr) -> bool {
    /// The capitals' height that glyphs are made at, which is fine enough to scale.
    const UNITS: i32 = 210;
    let text = p.string(text);
    let layout = Layout::new(p, at, text.len());
    let face = if layout.cell.y < 20 {
        Face::Small
    } else {
        Face::Simplex
    };
    draw(p, |canvas, state| {
        for (index, &code) in text.iter().enumerate() {
            let corner = (
                layout.first.0 + layout.step.0 * index as f32,
                layout.first.1 + layout.step.1 * index as f32,
            );
            for ends in face.outline(code).fitted(UNITS, UNITS, UNITS / 4).lines() {
                let [from, to] = ends.map(|end| {
                    let (x, y) = (
                        end.x as f32 / UNITS as f32,
                        BASELINE - end.y as f32 / UNITS as f32 * (BASELINE - CAP_LINE),
                    );
                    state.physical(layout.place((
                        corner.0 + x * layout.cell.x as f32,
                        corner.1 + y * layout.cell.y as f32,
                    )))
                });
                Pen::solid(state).line(canvas, from, to);
            }
        }
    })
}

routines! {
    fn _grtext(p, x: Short, y: Short, text: FarPtr) -> Bool {
        write(p, view(x, y), text)
    }

    fn _grtext_w(p, x: Double, y: Double, text: FarPtr) -> Bool {
        let at = real(p, x, y);
        write(p, at, text)
    }

    fn _gettextextent(p, x: Short, y: Short, text: FarPtr, next: FarPtr, corners: FarPtr) {
        let count = p.string(text).len();
        let layout = Layout::new(p, view(x, y), count);
        let [(left, top), (right, bottom)] = layout.extent;
        p.set::<UnsignedLong>(next, pair(layout.place((layout.step.0 * count as f32, layout.step.1 * count as f32))));
        p.set_array::<UnsignedLong>(corners, [(left, top), (left, bottom), (right, bottom), (right, top)].map(|at| pair(layout.place(at))));
    }

    fn _gettextsettings(p, place: FarPtr) -> FarPtr {
        let Layout { settings, cell, .. } = Layout::new(p, Point::default(), 0);
        let Settings { direction, path, spacing, horizontal, vertical, .. } = settings;
        let fields = [direction.x, direction.y, path.into(), cell.y, cell.x, spacing, horizontal.into(), vertical.into()];
        p.set_array::<Short>(place, fields.map(|field| field as i16));
        place
    }

    fn _setcharsize(p, height: Short, width: Short) {
        edit(p, |settings| settings.size = Some(view(width, height)));
    }

    fn _setcharsize_w(p, height: Double, width: Double) {
        let size = real_size(p, width, height);
        edit(p, |settings| settings.size = Some(size));
    }

    fn _setcharspacing(p, spacing: Short) {
        edit(p, |settings| settings.spacing = spacing.into());
    }

    fn _setcharspacing_w(p, spacing: Double) {
        let spacing = real_size(p, spacing, 0.0).x;
        edit(p, |settings| settings.spacing = spacing);
    }

    fn _settextalign(p, horizontal: Short, vertical: Short) {
        edit(p, |settings| (settings.horizontal, settings.vertical) = (horizontal, vertical));
    }

    fn _settextorient(p, x: Short, y: Short) {
        edit(p, |settings| settings.direction = view(x, y));
    }

    fn _settextpath(p, path: Short) {
        edit(p, |settings| settings.path = path);
    }
}
