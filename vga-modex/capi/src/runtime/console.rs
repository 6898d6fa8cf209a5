//! conio.h's text window and colour, drawn through the BIOS.

use std::cell::Cell;

use vga_modex::pc::Registers;

use super::files::handles;
use super::system::{VIDEO, service, word};
use crate::process::*;

/// What writing or moving one cell takes, beyond the card's own time.
const CELL_CYCLES: u32 = 30;
const CHARACTER_CYCLES: u32 = 400;
pub const NORMAL: u8 = 0x07;

const SET_MODE: u8 = 0x00;
const SET_CURSOR_SHAPE: u8 = 0x01;
const SET_CURSOR: u8 = 0x02;
const GET_CURSOR: u8 = 0x03;
const SCROLL_UP: u8 = 0x06;
const SCROLL_DOWN: u8 = 0x07;
const READ_CELL: u8 = 0x08;
const WRITE_CELL: u8 = 0x09;

/// The BIOS's variables.
const COLUMNS: u32 = 0x44A;
const PAGE: u32 = 0x462;
const LAST_ROW: u32 = 0x484;

/// A character's column and row on the screen, from 0.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub column: u8,
    pub row: u8,
}

impl Place {
    fn register(self) -> u16 {
        word(self.row, self.column)
    }
}

/// A rectangle of characters, with both its corners in it.
#[derive(Clone, Copy)]
pub struct Area {
    pub first: Place,
    pub last: Place,
}

impl Area {
    /// The place at a column and a row that count from 1 within the area.
    pub fn place(self, x: i32, y: i32) -> Option<Place> {
        let within = |number: i32, first: u8, last: u8| {
            let offset = u8::try_from(number).ok()?.checked_sub(1)?;
            first.checked_add(offset).filter(|&place| place <= last)
        };
        Some(Place {
            column: within(x, self.first.column, self.last.column)?,
            row: within(y, self.first.row, self.last.row)?,
        })
    }

    /// The inverse of [`Self::place`].
    pub fn numbers(self, place: Place) -> (i32, i32) {
        let number = |place: u8, first: u8| i32::from(place) - i32::from(first) + 1;
        (
            number(place.column, self.first.column),
            number(place.row, self.first.row),
        )
    }

    /// Row by row.
    pub fn places(self) -> impl Iterator<Item = Place> {
        (self.first.row..=self.last.row).flat_map(move |row| {
            (self.first.column..=self.last.column).map(move |column| Place { column, row })
        })
    }
}

#[derive(Clone, Copy)]
pub enum Scroll {
    Up,
    Down,
    Clear,
}

pub struct Console {
    /// None is the whole screen, whatever its size.
    window: Cell<Option<Area>>,
    pub attribute: Cell<u8>,
}

impl Default for Console {
    fn default() -> Self {
        Self {
            window: Cell::new(None),
            attribute: Cell::new(NORMAL),
        }
    }
}

pub fn attribute(p: &Process) -> &'static Cell<u8> {
    &p.state::<Console>().attribute
}

fn video(p: &mut Process, ax: u16, bl: u8, cx: u16, dx: u16) -> Registers {
    let page = p.pc.peek(PAGE);
    service(p, VIDEO, [ax, word(page, bl), cx, dx])
}

/// Only Borland and DJGPP have a window. The others' console is DOS's.
pub fn write(p: &mut Process, text: &[u8]) {
    const STANDARD_OUTPUT: u16 = 1;
    match p.dialect.compiler {
        Compiler::Microsoft | Compiler::Watcom if p.state::<Console>().is_untouched() => {
            _ = handles::write_translated(p, STANDARD_OUTPUT, text)
        }
        _ => text.iter().for_each(|&byte| put(p, byte)),
    }
}

impl Console {
    fn is_untouched(&self) -> bool {
        self.window.get().is_none() && self.attribute.get() == NORMAL
    }
}

/// Clears the window and goes to its top left.
pub fn clear(p: &mut Process) {
    let window = window(p);
    scroll(p, window, Scroll::Clear);
    move_to(p, window.first);
}

pub fn set_mode(p: &mut Process, mode: u8) {
    p.state::<Console>().window.set(None);
    attribute(p).set(NORMAL);
    video(p, word(SET_MODE, mode), 0, 0, 0);
}

/// Doubles the number of rows.
pub fn use_short_font(p: &mut Process) {
    const LOAD_8X8_FONT: u16 = 0x1112;
    video(p, LOAD_8X8_FONT, 0, 0, 0);
}

pub fn screen(p: &mut Process) -> Area {
    const USUAL_COLUMNS: u8 = 80;
    // Borland's did not notice that the program had left text mode.
    let columns = match p.dialect.compiler {
        Compiler::Borland if !p.pc.card().is_text() => USUAL_COLUMNS,
        _ => p.pc.peek(COLUMNS),
    };
    let last = Place {
        column: columns.saturating_sub(1),
        row: p.pc.peek(LAST_ROW),
    };
    Area {
        first: Place::default(),
        last,
    }
}

/// The area with these edges, which count from 1, if it is on the screen.
pub fn area(p: &mut Process, [left, top, right, bottom]: [i32; 4]) -> Option<Area> {
    let screen = screen(p);
    let (first, last) = screen.place(left, top).zip(screen.place(right, bottom))?;
    (left <= right && top <= bottom).then_some(Area { first, last })
}

pub fn window(p: &mut Process) -> Area {
    p.state::<Console>()
        .window
        .get()
        .unwrap_or_else(|| screen(p))
}

pub fn set_window(p: &mut Process, window: Area) {
    p.state::<Console>().window.set(Some(window));
    move_to(p, window.first);
}

pub fn cursor(p: &mut Process) -> Place {
    let [row, column] = video(p, word(GET_CURSOR, 0), 0, 0, 0).dx.to_be_bytes();
    Place { column, row }
}

/// The cursor's column and row, from 1 within the window.
pub fn position(p: &mut Process) -> (i32, i32) {
    window(p).numbers(cursor(p))
}

pub fn move_to(p: &mut Process, place: Place) {
    video(p, word(SET_CURSOR, 0), 0, 0, place.register());
}

pub fn set_cursor_shape(p: &mut Process, lines: u16) {
    video(p, word(SET_CURSOR_SHAPE, 0), 0, lines, 0);
}

pub fn scroll(p: &mut Process, area: Area, scroll: Scroll) {
    let function = match scroll {
        Scroll::Up => word(SCROLL_UP, 1),
        Scroll::Down => word(SCROLL_DOWN, 1),
        Scroll::Clear => word(SCROLL_UP, 0),
    };
    // Borland's passes its attribute in graphics modes too, where that is a colour.
    let has_attribute = p.pc.card().is_text() || p.dialect.compiler == Compiler::Borland;
    let blank = if has_attribute { attribute(p).get() } else { 0 };
    service(
        p,
        VIDEO,
        [
            function,
            word(blank, 0),
            area.first.register(),
            area.last.register(),
        ],
    );
    p.spend(CELL_CYCLES * area.places().count() as u32);
}

/// The characters and attributes of an area.
pub fn read_cells(p: &mut Process, area: Area) -> Vec<u16> {
    let cursor = cursor(p);
    let read = |place| {
        p.spend(CELL_CYCLES);
        move_to(p, place);
        video(p, word(READ_CELL, 0), 0, 0, 0).ax
    };
    let cells = area.places().map(read).collect();
    move_to(p, cursor);
    cells
}

pub fn write_cells(p: &mut Process, area: Area, cells: &[u16]) {
    let cursor = cursor(p);
    for (place, &cell) in area.places().zip(cells) {
        p.spend(CELL_CYCLES);
        move_to(p, place);
        write_cell(p, cell as u8, (cell >> 8) as u8);
    }
    move_to(p, cursor);
}

fn write_cell(p: &mut Process, code: u8, attribute: u8) {
    video(p, word(WRITE_CELL, code), attribute, 1, 0);
}

/// Writes a character within the window. A line feed does not return the carriage.
fn put(p: &mut Process, code: u8) {
    const BELL: u8 = 0x07;
    const BACKSPACE: u8 = 0x08;
    p.spend(CHARACTER_CYCLES);
    let (window, mut place) = (window(p), cursor(p));
    match code {
        BELL => p.pc.teletype(BELL, NORMAL),
        BACKSPACE => place.column = place.column.saturating_sub(1).max(window.first.column),
        b'\n' => place.row = place.row.saturating_add(1),
        b'\r' => place.column = window.first.column,
        _ => {
            write_cell(p, code, attribute(p).get());
            place.column = place.column.saturating_add(1);
        }
    }
    if place.column > window.last.column {
        let wraps = p.get::<Bool>(p.variable("_wscroll"));
        place = Place {
            column: window.first.column,
            row: place.row.saturating_add(wraps.into()),
        };
    }
    if place.row > window.last.row {
        place.row = window.last.row;
        scroll(p, window, Scroll::Up);
    }
    move_to(p, place);
}
