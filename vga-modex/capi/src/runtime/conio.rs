//! Borland's text-screen functions. Like Borland's, they ignore places that are off the screen.

use super::console::{self, Area, NORMAL, Place, Scroll};
use crate::process::*;

const FOREGROUND: u8 = 0x0F;
const BRIGHT: u8 = 0x08;
const BACKGROUND: u8 = 0x70;
const BLINK: u8 = 0x80;
const TEXT_80X25: u8 = 3;
/// `C4350`.
const FIFTY_LINES: i32 = 64;

/// The first and last scan lines of `_NOCURSOR`, `_SOLIDCURSOR` and `_NORMALCURSOR`.
const CURSOR_SHAPES: [u16; 3] = [0x2000, 0x0007, 0x0607];

/// Gives the bits `mask` of the text attribute the values that they have in `bits`.
fn set_attribute(p: &Process, mask: u8, bits: u8) {
    console::attribute(p).update(|attribute| attribute & !mask | bits & mask);
}

/// Scrolls the area that `choose` makes of the window and the cursor.
fn scroll_at_cursor(p: &mut Process, scroll: Scroll, choose: fn(Area, Place) -> Area) {
    let area = choose(console::window(p), console::cursor(p));
    console::scroll(p, area, scroll);
}

fn from_cursor_row(window: Area, cursor: Place) -> Area {
    Area {
        first: Place {
            row: cursor.row,
            ..window.first
        },
        ..window
    }
}

routines! {
    fn putch | _putch(p, code: Byte) -> Int {
        console::write(p, &[code]);
        code.into()
    }

    /// Borland's gives the last character.
    fn cputs | _cputs(p, text: Ptr) -> Int {
        let text = p.string(text);
        console::write(p, &text);
        text.last().filter(|_| p.dialect.compiler == Compiler::Borland).map_or(0, |&last| last.into())
    }

    fn clrscr(p) {
        console::clear(p);
    }

    fn clreol(p) {
        scroll_at_cursor(p, Scroll::Clear, |window, cursor| Area { first: cursor, last: Place { row: cursor.row, ..window.last } });
    }

    fn delline(p) {
        scroll_at_cursor(p, Scroll::Up, from_cursor_row);
    }

    fn insline(p) {
        scroll_at_cursor(p, Scroll::Down, from_cursor_row);
    }

    fn gotoxy(p, x: Int, y: Int) {
        if let Some(place) = console::window(p).place(x, y) {
            console::move_to(p, place);
        }
    }

    fn wherex(p) -> Int {
        console::position(p).0
    }

    fn wherey(p) -> Int {
        console::position(p).1
    }

    fn window(p, left: Int, top: Int, right: Int, bottom: Int) {
        if let Some(area) = console::area(p, [left, top, right, bottom]) {
            console::set_window(p, area);
        }
    }

    /// `LASTMODE` is negative, and the last text mode is taken to be the usual one.
    fn textmode(p, mode: Int) {
        console::set_mode(p, u8::try_from(mode).ok().filter(|_| mode != FIFTY_LINES).unwrap_or(TEXT_80X25));
        if mode == FIFTY_LINES {
            console::use_short_font(p);
        }
    }

    fn textattr(p, attribute: Byte) {
        set_attribute(p, u8::MAX, attribute);
    }

    fn textcolor(p, colour: Byte) {
        set_attribute(p, FOREGROUND | BLINK, colour);
    }

    fn textbackground(p, colour: Byte) {
        set_attribute(p, BACKGROUND, colour << 4);
    }

    fn highvideo(p) {
        set_attribute(p, BRIGHT, BRIGHT);
    }

    fn lowvideo(p) {
        set_attribute(p, BRIGHT, 0);
    }

    fn normvideo(p) {
        set_attribute(p, u8::MAX, NORMAL);
    }

    fn _setcursortype(p, shape: Unsigned) {
        if let Some(&lines) = CURSOR_SHAPES.get(shape as usize) {
            console::set_cursor_shape(p, lines);
        }
    }

    fn gettextinfo(p, info: Ptr) {
        let (screen, window, (x, y)) = (console::screen(p), console::window(p), console::position(p));
        let [(left, top), (right, bottom), (width, height)] = [window.first, window.last, screen.last].map(|place| screen.numbers(place));
        let mode = if height > 25 && p.pc.card().is_text() { FIFTY_LINES } else { p.pc.video_mode().into() };
        let [attribute, normal] = [console::attribute(p).get(), NORMAL].map(i32::from);
        p.write(info, &[left, top, right, bottom, attribute, normal, mode, height, width, x, y].map(|field| field as u8));
    }

    fn gettext(p, left: Int, top: Int, right: Int, bottom: Int, cells: Ptr) -> Bool {
        let shown = console::area(p, [left, top, right, bottom]).map(|area| console::read_cells(p, area));
        shown.map(|shown| p.set_array::<Word>(cells, shown)).is_some()
    }

    fn puttext(p, left: Int, top: Int, right: Int, bottom: Int, cells: Ptr) -> Bool {
        let Some(area) = console::area(p, [left, top, right, bottom]) else { return false };
        let cells = p.array::<Word>(cells, area.places().count());
        console::write_cells(p, area, &cells);
        true
    }

    fn movetext(p, left: Int, top: Int, right: Int, bottom: Int, x: Int, y: Int) -> Bool {
        let Some(from) = console::area(p, [left, top, right, bottom]) else { return false };
        let edges = [x, y, x.saturating_add(right - left), y.saturating_add(bottom - top)];
        let Some(to) = console::area(p, edges) else { return false };
        let cells = console::read_cells(p, from);
        console::write_cells(p, to, &cells);
        true
    }
}
