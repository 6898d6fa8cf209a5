//! Text, in the 8x8 font and the stroked ones.

use std::rc::Rc;

use vga_modex::vga::font::glyph_8x8;

use super::chr::Font;
use super::errors::{ERROR, report};
use super::fonts;
use super::lines::line;
use super::state::{LineStyle, Settings, TOP_TEXT, TextStyle, change, draw, settings};
use crate::process::*;
use crate::raster::{Canvas, Ink, Point, between, point};

const DEFAULT_FONT: i32 = 0;
const VERTICAL: i32 = 1;
const LEFT_TEXT: i32 = 0;
const CENTER_TEXT: i32 = 1;
const USER_SIZE: i32 = 0;
const CELL: i32 = 8;
const CELL_NS: u64 = 100_000;
/// The multiplier and divisor of a stroked font's sizes 1 to 10.
const SCALES: [(i32, i32); 10] = [
    (3, 5),
    (2, 3),
    (3, 4),
    (1, 1),
    (4, 3),
    (5, 3),
    (2, 1),
    (5, 2),
    (3, 1),
    (4, 1),
];

/// The current font at its size.
struct Type {
    style: TextStyle,
    strokes: Option<Rc<Font>>,
}

impl Type {
    fn current(p: &mut Process) -> Self {
        let style = settings(p).text;
        let strokes = (style.font != DEFAULT_FONT).then(|| fonts::load(p, style.font));
        Self {
            style,
            strokes: strokes.flatten(),
        }
    }

    fn scaled(&self, at: Point) -> Point {
        let size = self.style.size;
        let [across, up] = match self.strokes {
            None => [(size.max(1), 1); 2],
            Some(_) if size == USER_SIZE => self.style.user_scale,
            Some(_) => [SCALES[(size as usize).min(SCALES.len()) - 1]; 2],
        };
        let scale =
            |value: i32, (times, over): (i32, i32)| value.wrapping_mul(times).wrapping_div(over);
        point(scale(at.x, across), scale(at.y, up))
    }

    /// The width and the height.
    fn extent(&self, text: &[u8]) -> Point {
        self.scaled(match &self.strokes {
            Some(font) => Point::new(
                text.iter()
                    .map(|&code| font.glyphs[usize::from(code)].advance)
                    .sum(),
                font.height,
            ),
            None => Point::new(CELL * text.len() as i32, CELL),
        })
    }

    /// Where the baseline begins, for text that is justified about `at`.
    fn origin(&self, at: Point, text: &[u8]) -> Point {
        let Point {
            x: width,
            y: height,
        } = self.extent(text);
        let (across, down) = if self.style.direction == VERTICAL {
            (height, width)
        } else {
            (width, height)
        };
        let left = match self.style.horizontal {
            LEFT_TEXT => at.x,
            CENTER_TEXT => at.x - across / 2 + 1,
            _ => at.x - across,
        };
        let bottom = match self.style.vertical {
            TOP_TEXT => at.y + down,
            CENTER_TEXT => at.y + down / 2,
            _ => at.y,
        };
        let hangs_left = self.strokes.is_none() && self.style.horizontal == LEFT_TEXT;
        Point::new(
            if self.style.direction == VERTICAL && !hangs_left {
                left + across
            } else {
                left
            },
            bottom,
        )
    }

    /// The point that is `along` the baseline from `origin`, and `up` from it.
    fn place(&self, origin: Point, along: i32, up: i32) -> Point {
        match self.style.direction {
            VERTICAL => origin.offset(-up, -along),
            _ => origin.offset(along, -up),
        }
    }

    fn draw(&self, canvas: &mut Canvas, settings: &Settings, at: Point, text: &[u8]) {
        let mut origin = self.origin(at, text);
        let plain = Settings {
            line: LineStyle::PLAIN,
            ..*settings
        };
        for &code in text {
            match &self.strokes {
                None => self.draw_cell(canvas, settings.colour, origin, code),
                Some(font) => {
                    for ends in font.glyphs[usize::from(code)].lines() {
                        let [from, to] = ends
                            .map(|end| self.scaled(end))
                            .map(|end| self.place(origin, end.x, end.y));
                        line(canvas, &plain, from, to);
                    }
                }
            }
            let next = self.place(origin, self.extent(&[code]).x, 0);
            origin = point(next.x, next.y);
        }
    }

    /// A character that is not wholly inside the clip region is left out.
    fn draw_cell(&self, canvas: &mut Canvas, colour: u8, origin: Point, code: u8) {
        let size = self.style.size.max(1);
        let origin = origin.offset(0, -i32::from(self.style.direction == VERTICAL));
        let square = |column: i32, row: i32, dots: i32| {
            let (along, up) = (column * size, (CELL - row) * size);
            let last = dots * size - 1;
            between(
                self.place(origin, along, up),
                self.place(origin, along + last, up - last),
            )
        };
        let cell = square(0, 0, CELL);
        if cell.intersection(canvas.clip()) != cell {
            return;
        }
        let ns = canvas.ns;
        for (row, bits) in (0..).zip(glyph_8x8(code)) {
            for column in (0..CELL).filter(|column| bits << column >= 0x80) {
                canvas.fill_rect(square(column, row, 1), &Ink::solid(colour));
            }
        }
        canvas.ns = ns + CELL_NS * (size * size) as u64;
    }
}

/// Returns the text's width.
fn write(p: &mut Process, at: Point, text: Ptr) -> i32 {
    let (text, current) = (p.string(text), Type::current(p));
    draw(p, |canvas, settings| {
        current.draw(canvas, settings, settings.at(at.x, at.y), &text)
    });
    current.extent(&text).x
}

routines! {
    fn settextstyle(p, font: Int, direction: Int, size: Byte) {
        let is_usable = font == DEFAULT_FONT || fonts::load(p, font).is_some();
        let (font, direction, size) = if is_usable { (font, direction, size.into()) } else { (DEFAULT_FONT, 0, 1) };
        change(p, |settings| settings.text = TextStyle { font, direction, size, ..settings.text });
    }

    fn settextjustify(p, horizontal: Int, vertical: Int) {
        if ![horizontal, vertical].iter().all(|side| (0..=2).contains(side)) {
            return report(p, ERROR);
        }
        change(p, |settings| settings.text = TextStyle { horizontal, vertical, ..settings.text });
    }

    fn setusercharsize(p, times_x: Int, over_x: Int, times_y: Int, over_y: Int) {
        if over_x != 0 && over_y != 0 {
            let user_scale = [(times_x, over_x), (times_y, over_y)];
            change(p, |settings| settings.text = TextStyle { size: USER_SIZE, user_scale, ..settings.text });
        }
    }

    fn gettextsettings(p, place: FarPtr) {
        let style = settings(p).text;
        p.set_array::<Int>(place, [style.font, style.direction, style.size, style.horizontal, style.vertical]);
    }

    fn textwidth(p, text: FarPtr) -> Int {
        Type::current(p).extent(&p.string(text)).x
    }

    fn textheight(p) -> Int {
        Type::current(p).extent(&[]).y
    }

    fn outtextxy(p, x: Int, y: Int, text: FarPtr) {
        write(p, point(x, y), text);
    }

    /// Only level text that is justified to the left moves the position.
    fn outtext(p, text: FarPtr) {
        let Settings { position, text: style, .. } = settings(p);
        let width = write(p, position, text);
        if style.direction != VERTICAL && style.horizontal == LEFT_TEXT {
            change(p, |settings| settings.position = point(position.x + width, position.y));
        }
    }
}
