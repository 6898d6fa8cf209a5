//! The BIOS's characters and cursor, in text modes and in graphics modes alike.

use std::ops::RangeInclusive;

use super::data_area as variable;
use super::video_options::NO_CURSOR_SCALING;
use super::{halves, word};
use crate::pc::Machine;
use crate::pc::meter::QUESTION_TURNS;
use crate::vga::{GLYPH_BYTES, Layout, PLANE_BYTES, PLANES, crtc, font, port};

/// Light grey; as a text attribute, on black.
pub(super) const DEFAULT_COLOUR: u8 = 0x07;
/// In a colour of a mode with 16 or fewer: XOR it onto the screen.
const XOR: u8 = 0x80;
/// The first and last lines of the usual cursor, in a CGA's character.
pub(super) const UNDERLINE_CURSOR: (u8, u8) = (6, 7);
const PAGES: u8 = 8;

const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const TAB_COLUMNS: u8 = 8;

/// A character's place.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub page: u8,
    pub column: u8,
    pub row: u8,
}

impl Machine {
    /// Writes text at the cursor in light grey, in any mode. `\n` starts a new line, and a
    /// character that code page 437 lacks becomes `?`.
    #[track_caller]
    pub fn print(&mut self, text: &str) {
        self.begin_call();
        for character in text.chars() {
            if character == '\n' {
                self.teletype(b'\r', DEFAULT_COLOUR);
            }
            self.teletype(font::code_for(character), DEFAULT_COLOUR);
        }
    }

    /// Writes one code page 437 character at the cursor, wrapping and scrolling as a teletype does.
    /// Backspace, tab, line feed and carriage return move the cursor.
    ///
    /// `colour` is used in graphics modes. In text modes the cell keeps its attribute.
    #[track_caller]
    pub fn teletype(&mut self, code: u8, colour: u8) {
        self.begin_work(QUESTION_TURNS);
        self.teletype_on(self.active_page(), code, colour);
    }

    pub(super) fn teletype_on(&mut self, page: u8, code: u8, colour: u8) {
        let mut cell = self.cursor(page);
        match code {
            BELL => {}
            BACKSPACE => cell.column = cell.column.saturating_sub(1),
            b'\t' => cell.column = (cell.column | (TAB_COLUMNS - 1)).saturating_add(1),
            b'\n' => cell.row = cell.row.saturating_add(1),
            b'\r' => cell.column = 0,
            _ => {
                let colour = if self.devices.vga.is_text() {
                    self.read_cell(cell)[1]
                } else {
                    colour
                };
                self.write_cell(cell, code, colour);
                cell.column = cell.column.saturating_add(1);
            }
        }
        let (last_column, last_row) = self.last_cell();
        if cell.column > last_column {
            (cell.column, cell.row) = (0, cell.row.saturating_add(1));
        }
        if cell.row > last_row {
            cell.row = last_row;
            let fill = if self.devices.vga.is_text() {
                self.read_cell(cell)[1]
            } else {
                0
            };
            self.scroll_text(page, 0..=last_column, 0..=last_row, 1, fill);
        }
        self.place_cursor(cell);
    }

    /// Moves the cursor to a column and a row, both counted from 0.
    #[track_caller]
    pub fn move_cursor(&mut self, column: u8, row: u8) {
        self.begin_call();
        self.place_cursor(Cell {
            page: self.active_page(),
            column,
            row,
        });
    }

    pub(super) fn active_page(&self) -> u8 {
        self.devices.low_memory.byte(variable::ACTIVE_PAGE) % PAGES
    }

    /// The last column and the last row.
    pub(super) fn last_cell(&self) -> (u8, u8) {
        let memory = &self.devices.low_memory;
        (
            memory.byte(variable::COLUMNS).saturating_sub(1),
            memory.byte(variable::LAST_ROW),
        )
    }

    pub(super) fn cursor(&self, page: u8) -> Cell {
        let (row, column) = halves(
            self.devices
                .low_memory
                .word(variable::CURSORS + 2 * u16::from(page % PAGES)),
        );
        Cell { page, column, row }
    }

    pub(super) fn place_cursor(&mut self, cell: Cell) {
        self.devices.low_memory.set_word(
            variable::CURSORS + 2 * u16::from(cell.page % PAGES),
            word(cell.row, cell.column),
        );
        if cell.page == self.active_page() && self.devices.vga.is_text() {
            self.write_crtc_address(crtc::CURSOR_HIGH, (self.cell_address(cell) / 2) as u16);
        }
    }

    /// Programs give lines of the CGA's 8-line character, which the BIOS scales to the real height.
    pub(super) fn set_cursor_shape(&mut self, (first_line, last_line): (u8, u8)) {
        self.devices
            .low_memory
            .set_word(variable::CURSOR_SHAPE, word(first_line, last_line));
        let height = u16::from(self.devices.low_memory.byte(variable::CHARACTER_HEIGHT));
        let scale = |line: u8| ((u16::from(line) + 1) * height / 8).saturating_sub(1) as u8;
        let (start, end) = match (first_line, last_line) {
            lines if self.has_video_flag(NO_CURSOR_SCALING) => lines,
            UNDERLINE_CURSOR if height > 8 => (scale(first_line), scale(first_line) + 1),
            (0, ..8) => (0, scale(last_line)),
            (..8, ..8) => (scale(first_line), scale(last_line)),
            lines => lines,
        };
        self.write_indexed(port::CRTC_INDEX, crtc::CURSOR_START, start);
        self.write_indexed(port::CRTC_INDEX, crtc::CURSOR_END, end);
    }

    pub(super) fn show_page(&mut self, page: u8) {
        let page = page % PAGES;
        let start = self.page_start(page) as u16;
        self.devices
            .low_memory
            .set_byte(variable::ACTIVE_PAGE, page);
        self.devices
            .low_memory
            .set_word(variable::PAGE_START, start);
        self.write_crtc_address(
            crtc::START_ADDRESS_HIGH,
            if self.devices.vga.is_text() {
                start / 2
            } else {
                start
            },
        );
        self.place_cursor(self.cursor(page));
    }

    fn write_crtc_address(&mut self, high_register: u8, address: u16) {
        let (high, low) = halves(address);
        self.write_indexed(port::CRTC_INDEX, high_register, high);
        self.write_indexed(port::CRTC_INDEX, high_register + 1, low);
    }

    /// The BIOS knows of one page only in 256 colours.
    fn page_start(&self, page: u8) -> usize {
        let page = if self.devices.vga.layout() == Layout::Packed {
            0
        } else {
            page % PAGES
        };
        usize::from(page) * usize::from(self.devices.low_memory.word(variable::PAGE_BYTES))
    }

    fn cell_address(&self, cell: Cell) -> usize {
        let columns = usize::from(self.devices.low_memory.word(variable::COLUMNS));
        (self.page_start(cell.page)
            + 2 * (usize::from(cell.row) * columns + usize::from(cell.column)))
            % PLANE_BYTES
    }

    /// The character and its attribute; in graphics modes, the first character that looks like the
    /// cell, or else 0.
    pub(super) fn read_cell(&self, cell: Cell) -> [u8; 2] {
        let index = self.cell_address(cell) * PLANES;
        if self.devices.vga.is_text() {
            [
                self.devices.vga.memory()[index],
                self.devices.vga.memory()[index + 1],
            ]
        } else {
            let mut rows = [0; GLYPH_BYTES];
            for (line, dot, x, y) in self.dots(cell) {
                rows[line] |= u8::from(self.read_pixel(cell.page, x, y) != 0) << (7 - dot);
            }
            let code = (0..=u8::MAX).find(|&code| self.graphics_glyph(code) == rows);
            [code.unwrap_or(0), 0]
        }
    }

    pub(super) fn write_cell(&mut self, cell: Cell, code: u8, colour: u8) {
        self.expect_direct_drawing();
        if self.devices.vga.is_text() {
            let index = self.cell_address(cell) * PLANES;
            self.devices.vga.memory_mut()[index..index + 2].copy_from_slice(&[code, colour]);
            return;
        }
        let glyph = self.graphics_glyph(code);
        for (line, dot, x, y) in self.dots(cell) {
            if glyph[line] << dot & 0x80 != 0 {
                self.write_pixel(cell.page, x, y, colour);
            } else if !self.is_xor(colour) {
                self.write_pixel(cell.page, x, y, 0);
            }
        }
    }

    pub(super) fn character_height(&self) -> usize {
        usize::from(self.devices.low_memory.byte(variable::CHARACTER_HEIGHT)).min(GLYPH_BYTES)
    }

    /// Each dot of a cell in a graphics mode: its line and place in the glyph, and its x and y.
    fn dots(&self, cell: Cell) -> impl Iterator<Item = (usize, usize, usize, usize)> + use<> {
        let height = self.character_height();
        let (left, top) = (usize::from(cell.column) * 8, usize::from(cell.row) * height);
        (0..height).flat_map(move |line| (0..8).map(move |dot| (line, dot, left + dot, top + line)))
    }

    fn is_xor(&self, colour: u8) -> bool {
        colour & XOR != 0 && self.devices.vga.layout() != Layout::Packed
    }

    /// A later page is further along the same surface, at eight pixels to an address.
    pub(super) fn read_pixel(&self, page: u8, x: usize, y: usize) -> u8 {
        self.devices
            .vga
            .surface_pixel(x + 8 * self.page_start(page), y)
    }

    pub(super) fn write_pixel(&mut self, page: u8, x: usize, y: usize, colour: u8) {
        self.expect_direct_drawing();
        let colour = if self.is_xor(colour) {
            colour ^ self.read_pixel(page, x, y)
        } else {
            colour
        };
        let x = x + 8 * self.page_start(page);
        self.devices.vga.set_surface_pixel(x, y, colour);
    }

    /// Moves a window's rows up by `lines`, or down if that is negative, and blanks the rest with
    /// the attribute or colour `fill`. 0 blanks the whole window.
    pub(super) fn scroll_text(
        &mut self,
        page: u8,
        columns: RangeInclusive<u8>,
        rows: RangeInclusive<u8>,
        lines: i16,
        fill: u8,
    ) {
        self.meter.charge(2 * columns.len() * rows.len());
        let mut order: Vec<u8> = rows.clone().collect();
        if lines < 0 {
            order.reverse();
        }
        for row in order {
            let source = u8::try_from(i16::from(row) + lines)
                .ok()
                .filter(|source| lines != 0 && rows.contains(source));
            for column in columns.clone() {
                self.replace_cell(Cell { page, column, row }, source, fill);
            }
        }
    }

    /// Copies the cell from the same column of `source_row`, or else blanks it.
    fn replace_cell(&mut self, cell: Cell, source_row: Option<u8>, fill: u8) {
        if self.devices.vga.is_text() {
            let [code, colour] =
                source_row.map_or([b' ', fill], |row| self.read_cell(Cell { row, ..cell }));
            return self.write_cell(cell, code, colour);
        }
        let height = self.character_height();
        for (line, _, x, y) in self.dots(cell) {
            let colour = source_row.map_or(fill, |row| {
                self.read_pixel(cell.page, x, usize::from(row) * height + line)
            });
            self.write_pixel(cell.page, x, y, colour);
        }
    }
}
