//! The text window and colour that conio.h and graph.h share, drawn through the BIOS.

use std::cell::Cell;
use std::sync::atomic::{AtomicI32, Ordering};

use vga_modex::{Closed, Machine};

use super::bios::{self, word};
use crate::{machine, memory};

pub const NORMAL: u8 = 0x07;

const SET_MODE: u8 = 0x00;
const SET_CURSOR_SHAPE: u8 = 0x01;
const SET_CURSOR: u8 = 0x02;
const GET_CURSOR: u8 = 0x03;
const SCROLL_UP: u8 = 0x06;
const SCROLL_DOWN: u8 = 0x07;
const READ_CELL: u8 = 0x08;
const WRITE_CELL: u8 = 0x09;
const GET_MODE: u8 = 0x0F;
const FONT_INFORMATION: u16 = 0x1130;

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

#[expect(unsafe_code, reason = "C sets it")]
#[unsafe(export_name = "_wscroll")]
static SCROLLS: AtomicI32 = AtomicI32::new(1);

thread_local! {
    /// None is the whole screen, whatever its size.
    static WINDOW: Cell<Option<Area>> = const { Cell::new(None) };
    pub static ATTRIBUTE: Cell<u8> = const { Cell::new(NORMAL) };
}

/// The screen, while a call works on it.
pub struct Console<'a>(&'a mut Machine);

pub fn with<R>(body: impl FnOnce(&mut Console) -> Result<R, Closed>) -> R {
    machine::wait(|pc| body(&mut Console(pc)))
}

pub fn write(text: &[u8]) {
    with(|console| text.iter().try_for_each(|&byte| console.put(byte)));
}

/// Clears the window and goes to its top left.
pub fn clear() {
    with(|console| {
        let window = console.window()?;
        console.scroll(window, Scroll::Clear)?;
        console.move_to(window.first)
    });
}

impl Console<'_> {
    fn video(&mut self, registers: [u16; 4]) -> Result<vga_modex::pc::Registers, Closed> {
        let call = |pc: &mut Machine| bios::service(pc, bios::VIDEO, registers);
        match registers[0].to_be_bytes() {
            [SET_MODE | SCROLL_UP..=WRITE_CELL, _] => memory::with_card(self.0, call),
            _ => call(self.0),
        }
    }

    pub fn mode(&self) -> u8 {
        self.0.video_mode()
    }

    /// Says whether the BIOS has that mode.
    pub fn set_mode(&mut self, mode: u8) -> Result<bool, Closed> {
        WINDOW.set(None);
        ATTRIBUTE.set(NORMAL);
        Ok(!self.video([word(SET_MODE, mode), 0, 0, 0])?.carry)
    }

    /// Doubles the number of rows.
    pub fn use_short_font(&mut self) -> Result<(), Closed> {
        const LOAD_8X8_FONT: u16 = 0x1112;
        let call = |pc: &mut Machine| bios::service(pc, bios::VIDEO, [LOAD_8X8_FONT, 0, 0, 0]);
        memory::with_card(self.0, call).map(drop)
    }

    pub fn screen(&mut self) -> Result<Area, Closed> {
        let [columns, _] = self.video([word(GET_MODE, 0), 0, 0, 0])?.ax.to_be_bytes();
        let last_row = self.video([FONT_INFORMATION, 0, 0, 0])?.dx as u8;
        Ok(Area {
            first: Place::default(),
            last: Place {
                column: columns.saturating_sub(1),
                row: last_row,
            },
        })
    }

    /// The area with these edges, which count from 1, if it is on the screen.
    pub fn area(
        &mut self,
        left: i32,
        top: i32,
        right: i32,
        bottom: i32,
    ) -> Result<Option<Area>, Closed> {
        let screen = self.screen()?;
        let corners = screen.place(left, top).zip(screen.place(right, bottom));
        Ok(corners
            .filter(|_| left <= right && top <= bottom)
            .map(|(first, last)| Area { first, last }))
    }

    pub fn window(&mut self) -> Result<Area, Closed> {
        WINDOW.get().map_or_else(|| self.screen(), Ok)
    }

    pub fn set_window(&mut self, window: Area) -> Result<(), Closed> {
        WINDOW.set(Some(window));
        self.move_to(window.first)
    }

    pub fn cursor(&mut self) -> Result<Place, Closed> {
        let [row, column] = self.video([word(GET_CURSOR, 0), 0, 0, 0])?.dx.to_be_bytes();
        Ok(Place { column, row })
    }

    /// The cursor's column and row, from 1 within the window.
    pub fn position(&mut self) -> Result<(i32, i32), Closed> {
        Ok(self.window()?.numbers(self.cursor()?))
    }

    pub fn move_to(&mut self, place: Place) -> Result<(), Closed> {
        self.video([word(SET_CURSOR, 0), 0, 0, place.register()])
            .map(drop)
    }

    pub fn set_cursor_shape(&mut self, lines: u16) -> Result<(), Closed> {
        self.video([word(SET_CURSOR_SHAPE, 0), 0, lines, 0])
            .map(drop)
    }

    pub fn scroll(&mut self, area: Area, scroll: Scroll) -> Result<(), Closed> {
        let function = match scroll {
            Scroll::Up => word(SCROLL_UP, 1),
            Scroll::Down => word(SCROLL_DOWN, 1),
            Scroll::Clear => word(SCROLL_UP, 0),
        };
        let blank = if self.0.vga().is_text() {
            ATTRIBUTE.get()
        } else {
            0
        };
        self.video([
            function,
            word(blank, 0),
            area.first.register(),
            area.last.register(),
        ])
        .map(drop)
    }

    /// The characters and attributes of an area.
    pub fn read_cells(&mut self, area: Area) -> Result<Vec<[u8; 2]>, Closed> {
        let cursor = self.cursor()?;
        let mut cells = Vec::new();
        for place in area.places() {
            self.move_to(place)?;
            cells.push(self.video([word(READ_CELL, 0), 0, 0, 0])?.ax.to_le_bytes());
        }
        self.move_to(cursor).map(|()| cells)
    }

    pub fn write_cells(&mut self, area: Area, cells: &[[u8; 2]]) -> Result<(), Closed> {
        let cursor = self.cursor()?;
        for (place, &cell) in area.places().zip(cells) {
            self.move_to(place)?;
            self.write_cell(cell)?;
        }
        self.move_to(cursor)
    }

    fn write_cell(&mut self, [code, attribute]: [u8; 2]) -> Result<(), Closed> {
        self.video([word(WRITE_CELL, code), attribute.into(), 1, 0])
            .map(drop)
    }

    /// Writes a character within the window. A line feed does not return the carriage.
    pub fn put(&mut self, code: u8) -> Result<(), Closed> {
        const BELL: u8 = 0x07;
        const BACKSPACE: u8 = 0x08;
        let (window, mut place) = (self.window()?, self.cursor()?);
        match code {
            BELL => {}
            BACKSPACE => place.column = place.column.saturating_sub(1).max(window.first.column),
            b'\n' => place.row = place.row.saturating_add(1),
            b'\r' => place.column = window.first.column,
            _ => {
                self.write_cell([code, ATTRIBUTE.get()])?;
                place.column = place.column.saturating_add(1);
            }
        }
        if place.column > window.last.column {
            place = Place {
                column: window.first.column,
                row: place.row.saturating_add(1),
            };
        }
        if place.row > window.last.row {
            place.row = window.last.row;
            if SCROLLS.load(Ordering::Relaxed) != 0 {
                self.scroll(window, Scroll::Up)?;
            }
        }
        self.move_to(place)
    }
}
