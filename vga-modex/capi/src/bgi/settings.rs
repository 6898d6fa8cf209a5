//! Setting and asking about the viewport, the position, colours and styles.

use super::errors::{ERROR, report};
use super::palette;
use super::state::{LineStyle, Settings, change, settings};
use crate::process::*;
use crate::raster::{Ink, Operation, Point, Rect, point};

const USER_LINE: i32 = 4;
const USER_FILL: i32 = 12;

const FILL_PATTERNS: [[u8; 8]; USER_FILL as usize] = [
    [0; 8],
    Ink::SOLID,
    [0xFF, 0xFF, 0x00, 0x00, 0xFF, 0xFF, 0x00, 0x00],
    [0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80],
    [0xE0, 0xC1, 0x83, 0x07, 0x0E, 0x1C, 0x38, 0x70],
    [0xF0, 0x78, 0x3C, 0x1E, 0x0F, 0x87, 0xC3, 0xE1],
    [0xA5, 0xD2, 0x69, 0xB4, 0x5A, 0x2D, 0x96, 0x4B],
    [0xFF, 0x88, 0x88, 0x88, 0xFF, 0x88, 0x88, 0x88],
    [0x81, 0x42, 0x24, 0x18, 0x18, 0x24, 0x42, 0x81],
    [0xCC, 0x33, 0xCC, 0x33, 0xCC, 0x33, 0xCC, 0x33],
    [0x80, 0x00, 0x08, 0x00, 0x80, 0x00, 0x08, 0x00],
    [0x88, 0x00, 0x22, 0x00, 0x88, 0x00, 0x22, 0x00],
];

fn max_colour(p: &Process) -> i32 {
    settings(p)
        .screen
        .map_or(0, |screen| screen.max_colour().into())
}

routines! {
    fn graphdefaults(p) {
        change(p, |settings| {
            let Settings { screen, page, aspect, .. } = *settings;
            *settings = Settings { page, aspect, ..Settings::for_screen(screen) };
        });
        palette::restore_defaults(p);
    }

    fn getmaxx(p) -> Int {
        settings(p).screen.map_or(0, |screen| screen.width - 1)
    }

    fn getmaxy(p) -> Int {
        settings(p).screen.map_or(0, |screen| screen.height - 1)
    }

    fn getmaxcolor(p) -> Int {
        max_colour(p)
    }

    fn setaspectratio(p, x: Short, y: Short) {
        change(p, |settings| settings.aspect = (x.into(), y.into()));
    }

    fn getaspectratio(p, x: FarPtr, y: FarPtr) {
        let aspect = settings(p).aspect;
        p.set::<Int>(x, aspect.0);
        p.set::<Int>(y, aspect.1);
    }

    fn setviewport(p, left: Int, top: Int, right: Int, bottom: Int, clips: Int) {
        let viewport = Rect::new(left, right, top, bottom);
        let fits = settings(p).screen.is_some_and(|screen| viewport.intersection(screen.area()) == viewport);
        if !fits || viewport.is_empty() {
            return report(p, ERROR);
        }
        change(p, |settings| *settings = Settings { viewport, clips, position: Point::default(), ..*settings });
    }

    fn getviewsettings(p, place: FarPtr) {
        let Settings { viewport, clips, .. } = settings(p);
        p.set_array::<Int>(place, [viewport.min_x, viewport.min_y, viewport.max_x, viewport.max_y, clips]);
    }

    fn moveto(p, x: Int, y: Int) {
        change(p, |settings| settings.position = point(x, y));
    }

    fn moverel(p, dx: Short, dy: Short) {
        change(p, |settings| settings.position = point(settings.position.x + i32::from(dx), settings.position.y + i32::from(dy)));
    }

    fn getx(p) -> Int {
        settings(p).position.x
    }

    fn gety(p) -> Int {
        settings(p).position.y
    }

    fn setcolor(p, colour: Byte) {
        change(p, |settings| settings.colour = colour);
    }

    fn getcolor(p) -> Int {
        settings(p).colour.into()
    }

    fn setwritemode(p, mode: Int) {
        let operation = if mode & 1 != 0 { Operation::Xor } else { Operation::Replace };
        change(p, |settings| settings.operation = operation);
    }

    fn setlinestyle(p, style: Int, user_pattern: Word, thickness: Int) {
        if !(0..=USER_LINE).contains(&style) || !(0..=3).contains(&thickness) {
            return report(p, ERROR);
        }
        change(p, |settings| settings.line = LineStyle { style, user_pattern, thickness });
    }

    fn getlinesettings(p, place: FarPtr) {
        let line = settings(p).line;
        p.set_array::<Int>(place, [line.style, line.user_pattern.into(), line.thickness]);
    }

    fn setfillstyle(p, style: Unsigned, colour: Byte) {
        let Some(&pattern) = FILL_PATTERNS.get(style as usize) else {
            return report(p, ERROR);
        };
        change(p, |settings| (settings.fill_style, settings.fill) = (style as i32, Ink { pattern, ..Ink::solid(colour) }));
    }

    fn setfillpattern(p, rows: FarPtr, colour: Int) {
        if !(0..=max_colour(p)).contains(&colour) {
            return report(p, ERROR);
        }
        let mut pattern = [0; 8];
        p.read(rows, &mut pattern);
        let fill = Ink { pattern, ..Ink::solid(colour as u8) };
        change(p, |settings| *settings = Settings { fill_style: USER_FILL, fill, user_fill: pattern, ..*settings });
    }

    fn getfillpattern(p, rows: FarPtr) {
        p.write(rows, &settings(p).user_fill);
    }

    fn getfillsettings(p, place: FarPtr) {
        let settings = settings(p);
        p.set_array::<Int>(place, [settings.fill_style, settings.fill.colour.into()]);
    }
}
