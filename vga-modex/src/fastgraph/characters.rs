//! The text modes, in which a page holds a character and an attribute for each place.

use std::borrow::BorrowMut;

use super::backend::Block;
use super::sprites::top_left;
use super::text::PLAIN_ATTRIBUTE;
use super::{Fastgraph, Point, Rect};
use crate::pc::Machine;

/// A character and its attribute.
pub(super) type Cell = [u8; 2];

const SOLID_BLOCK: u8 = 219;
const WINDOW_BYTES: usize = 0x8000;

/// What stands for a pixel of a colour.
pub(super) fn solid_cell(attribute: u8) -> Cell {
    [SOLID_BLOCK, attribute]
}

/// Every place of a rectangle, in reading order.
fn places(area: Rect) -> impl Iterator<Item = Point> {
    (area.min_y..=area.max_y)
        .flat_map(move |y| (area.min_x..=area.max_x).map(move |x| Point::new(x, y)))
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Shows or hides the blinking cursor of text mode (`fg_cursor`).
    #[doc(alias = "fg_cursor")]
    #[track_caller]
    pub fn show_cursor(&mut self, shown: bool) {
        self.begin();
        const SET_CURSOR_SHAPE: u16 = 0x0100;
        const UNDERLINE: u16 = 0x0607;
        const HIDDEN: u16 = 0x2000;
        if self.is_text() {
            self.video_service(SET_CURSOR_SHAPE, 0, if shown { UNDERLINE } else { HIDDEN });
        }
    }

    /// Chooses the colours of text mode: a foreground of 0-15 on a background of 0-7 (`fg_setattr`).
    #[doc(alias = "fg_setattr")]
    #[track_caller]
    pub fn set_text_attribute(&mut self, foreground: u8, background: u8, blinks: bool) {
        self.begin();
        if self.is_text() {
            self.set_colour(u8::from(blinks) << 7 | (background & 7) << 4 | foreground & 0x0F);
        }
    }

    /// Gives 80-column text 25, 43 or 50 rows, and keeps what it shows (`fg_setlines`). Any other
    /// number or mode is ignored.
    #[doc(alias = "fg_setlines")]
    #[track_caller]
    pub fn set_text_rows(&mut self, rows: i32) {
        const SCAN_LINES: u16 = 0x30;
        const CHOOSE_350: u16 = 0x1201;
        const CHOOSE_400: u16 = 0x1202;
        const KEEP_MEMORY: u16 = 0x80;
        const LOAD_8X8: u16 = 0x1112;
        if !matches!(rows, 25 | 43 | 50) || !matches!(self.mode_number(), 2 | 3) {
            return;
        }
        let (row, column) = self.text_position();
        self.video_service(
            if rows == 43 { CHOOSE_350 } else { CHOOSE_400 },
            SCAN_LINES,
            0,
        );
        self.video_service(u16::from(self.mode_number()) | KEEP_MEMORY, 0, 0);
        self.video_service(CHOOSE_400, SCAN_LINES, 0);
        if rows > 25 {
            self.video_service(LOAD_8X8, 0, 0);
        }
        self.locate(row.min(rows - 1), column);
    }

    /// The character and the attribute at a place of the active page, in text mode (`fg_getchar`,
    /// `fg_getattr`).
    #[doc(alias = "fg_getchar", alias = "fg_getattr")]
    #[track_caller]
    pub fn character(&mut self, row: i32, column: i32) -> Option<(u8, u8)> {
        self.begin_drawing(1);
        let place = Rect::new(column, column, row, row);
        self.is_text()
            .then(|| self.read_cells(self.page(), place)[0].into())
    }

    /// [`text`](Self::text) that keeps the attributes, in text mode (`fg_chgtext`).
    #[doc(alias = "fg_chgtext")]
    #[track_caller]
    pub fn change_text(&mut self, text: impl AsRef<[u8]>) {
        let text = text.as_ref();
        self.change_cells(text.len(), |index| [Some(text[index]), None]);
    }

    /// Gives the current attribute to that many characters from the text cursor on, and moves it
    /// past them, in text mode (`fg_chgattr`).
    #[doc(alias = "fg_chgattr")]
    #[track_caller]
    pub fn change_attributes(&mut self, count: u16) {
        let attribute = self.ink();
        self.change_cells(count.into(), |_| [None, Some(attribute)]);
    }

    #[track_caller]
    fn change_cells(&mut self, count: usize, change: impl Fn(usize) -> [Option<u8>; 2]) {
        self.begin_drawing(count);
        if self.is_text() {
            self.step_through(count, |fg, place, index| {
                fg.write_cell(place, change(index))
            });
        }
    }

    pub(super) fn show_text_page(&mut self, page: u8) {
        const SHOW_PAGE: u16 = 0x0500;
        self.video_service(SHOW_PAGE | u16::from(page), 0, 0);
    }

    pub(super) fn erase_text(&mut self) {
        self.fill_cells(self.shape().area(), [b' ', PLAIN_ATTRIBUTE]);
    }

    pub(super) fn text_rect(&mut self, area: Rect) {
        self.fill_cells(
            area.intersection(self.shape().area()),
            solid_cell(self.ink()),
        );
    }

    fn fill_cells(&mut self, area: Rect, cell: Cell) {
        places(area).for_each(|place| self.write_cell(place, cell.map(Some)));
    }

    pub(super) fn copy_cells(&mut self, area: Rect, bottom_left: Point, from: u8, to: u8) {
        let page = self.shape().area();
        let (width, height) = (
            area.width().min(page.width()),
            area.height().min(page.height()),
        );
        let cells = self.read_cells(from, Rect::with_size(area.top_left(), width, height));
        let corner = top_left(bottom_left, height as usize);
        self.write_cells(to, Rect::with_size(corner, width, height), &cells);
    }

    /// Its bottom row goes at the text cursor. If `is_keyed`, bytes of 0 are left out.
    pub(super) fn draw_text_image(&mut self, image: Block, is_keyed: bool) {
        let (row, column) = self.text_position();
        let corner = top_left(Point::new(column, row), image.height);
        for y in 0..image.height {
            for (cell, x) in image.row(y).as_chunks::<2>().0.iter().zip(0..) {
                let drawn = cell.map(|byte| (byte != 0 || !is_keyed).then_some(byte));
                self.write_cell(corner.offset(x, y as i32), drawn);
            }
        }
    }

    pub(super) fn read_text_image<'a>(&mut self, rows_upwards: impl Iterator<Item = &'a mut [u8]>) {
        let (row, column) = self.text_position();
        for (bytes, up) in rows_upwards.zip(0..) {
            let area = Rect::with_size((column, row - up), bytes.len().div_ceil(2) as i32, 1);
            let cells = self.read_cells(self.page(), area);
            bytes.copy_from_slice(&cells.as_flattened()[..bytes.len()]);
        }
    }

    pub(super) fn read_cells(&mut self, page: u8, area: Rect) -> Vec<Cell> {
        let read = |place| {
            let address = self.cell_address(page, place);
            let mut card = self.pc.borrow_mut().card_bus();
            card.pay(card.timing().memory_read_ns);
            [card.peek(address), card.peek(address + 1)]
        };
        places(area).map(read).collect()
    }

    pub(super) fn write_cells(&mut self, page: u8, area: Rect, cells: &[Cell]) {
        for (place, cell) in places(area).zip(cells) {
            self.write_cell_on(page, place, cell.map(Some));
        }
    }

    /// Changes the character, the attribute or both, on the active page.
    pub(super) fn write_cell(&mut self, place: Point, cell: [Option<u8>; 2]) {
        self.write_cell_on(self.state.pages.active.get(), place, cell);
    }

    fn write_cell_on(&mut self, page: u8, place: Point, cell: [Option<u8>; 2]) {
        let address = self.cell_address(page, place);
        let mut card = self.pc.borrow_mut().card_bus();
        for (address, byte) in (address..).zip(cell) {
            if let Some(byte) = byte {
                card.poke(address, byte);
            }
        }
        card.pay(card.timing().memory_write_ns);
    }

    /// Like pixels, places run on into the next row and page, and wrap at the end of memory.
    fn cell_address(&self, page: u8, place: Point) -> u32 {
        let row = (place.y as usize).wrapping_mul(self.shape().pitch);
        let cell = self
            .state
            .pages
            .start(page)
            .wrapping_add(row)
            .wrapping_add(place.x as usize);
        self.window() + (cell.wrapping_mul(2) % WINDOW_BYTES) as u32
    }
}
