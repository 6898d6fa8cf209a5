//! Text in the BIOS's fonts.

use std::borrow::BorrowMut;

use super::backend::Block;
use super::display::Display;
use super::geometry::saturate;
use super::{Fastgraph, Point, Rect};
use crate::pc::{Machine, Registers, font};

const GLYPH_WIDTH: i32 = 8;
const GLYPH_PIXELS: usize = 64;
const TEXT_MEMORY: u32 = 0xB_8000;
const SOLID_BLOCK: u8 = 219;
/// Light grey on black.
pub(super) const PLAIN_ATTRIBUTE: u8 = 0x07;
/// The BIOS's cursor column on page 0; its row follows.
const BIOS_CURSOR: u32 = 0x450;

/// Which part of a printed string is at the cursor, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Justify {
    /// The left edge, or the bottom.
    #[default]
    Start,
    /// The middle.
    Centre,
    /// The right edge, or the top.
    End,
}

impl Justify {
    /// How far into a string of that extent the cursor is.
    fn distance(self, extent: i32) -> i32 {
        match self {
            Self::Start => 0,
            Self::Centre => extent / 2,
            Self::End => (extent - 1).max(0),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct TextStyle {
    /// The height that suits the screen, and the one that the program has asked for instead.
    usual_height: u8,
    chosen_height: Option<u8>,
    horizontal: Justify,
    vertical: Justify,
}

impl TextStyle {
    /// The style with the font that the BIOS uses on a screen of about that height.
    pub fn fitted_to(self, display: Display) -> Self {
        let usual_height = match display.height {
            ..350 => 8,
            350..400 => 14,
            _ => 16,
        };
        Self {
            usual_height,
            ..self
        }
    }

    fn font_height(self) -> u8 {
        self.chosen_height.unwrap_or(self.usual_height)
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws code page 437 text in the current colour, with its bottom-left pixel at the graphics
    /// cursor, which moves past it (`fg_print`). The background stays, and nothing is clipped.
    #[doc(alias = "fg_print")]
    #[track_caller]
    pub fn print(&mut self, text: impl AsRef<[u8]>) {
        self.begin_drawing(text.as_ref().len().saturating_mul(GLYPH_PIXELS));
        let (text, style) = (text.as_ref(), self.state.text.get());
        let (width, height) = (
            saturate(text.len() as i64 * i64::from(GLYPH_WIDTH)),
            style.font_height().into(),
        );
        self.move_by(-style.horizontal.distance(width), 0);
        let to_top = style.vertical.distance(height) + 1 - height;
        for &code in text {
            self.draw_glyph(self.position().offset(0, to_top), code);
            self.move_by(GLYPH_WIDTH, 0);
        }
    }

    /// Chooses which part of the text [`print`](Self::print) puts at the cursor (`fg_justify`).
    #[doc(alias = "fg_justify")]
    pub fn justify(&mut self, horizontal: Justify, vertical: Justify) {
        self.begin();
        self.state.text.update(|style| TextStyle {
            horizontal,
            vertical,
            ..style
        });
    }

    /// Chooses the font of 8, 14 or 16 rows in a graphics mode (`fg_fontsize`). Other heights are
    /// ignored.
    #[doc(alias = "fg_fontsize")]
    pub fn set_font_height(&mut self, font_height: u8) {
        self.begin();
        if matches!(font_height, 8 | 14 | 16) {
            self.state.text.update(|style| TextStyle {
                chosen_height: Some(font_height),
                ..style
            });
        }
    }

    /// Writes code page 437 text at the text cursor, which moves past it and goes on to the next
    /// row at the right edge (`fg_text`). In graphics modes the background stays.
    #[doc(alias = "fg_text")]
    #[track_caller]
    pub fn text(&mut self, text: impl AsRef<[u8]>) {
        self.begin_drawing(text.as_ref().len().saturating_mul(GLYPH_PIXELS));
        let (mut row, mut column) = self.text_position();
        for &code in text.as_ref() {
            if self.is_text() {
                self.write_cell(Point::new(column, row), code, self.colour());
            } else {
                let height = i32::from(self.state.text.get().font_height());
                self.draw_glyph(Point::new(column * GLYPH_WIDTH, row * height), code);
            }
            column += 1;
            if column >= self.text_columns() {
                (row, column) = ((row + 1) % self.text_rows(), 0);
            }
        }
        self.locate(row, column);
    }

    /// Moves the text cursor, which is the BIOS's own (`fg_locate`).
    #[doc(alias = "fg_locate")]
    #[track_caller]
    pub fn locate(&mut self, row: i32, column: i32) {
        self.begin();
        let byte = |value: i32| value.clamp(0, u8::MAX.into()) as u8;
        self.machine_mut().move_cursor(byte(column), byte(row));
    }

    /// The text cursor's row and column (`fg_where`).
    #[doc(alias = "fg_where")]
    pub fn text_position(&mut self) -> (i32, i32) {
        self.begin();
        let pc = self.machine_mut();
        (pc.peek(BIOS_CURSOR + 1).into(), pc.peek(BIOS_CURSOR).into())
    }

    /// The rows of text that fit on the screen (`fg_getlines`).
    #[doc(alias = "fg_getlines")]
    pub fn text_rows(&self) -> i32 {
        self.begin();
        let (_, height) = self.screen_size();
        if self.is_text() {
            return height;
        }
        (height / i32::from(self.state.text.get().font_height())).max(1)
    }

    fn text_columns(&self) -> i32 {
        let (width, _) = self.screen_size();
        if self.is_text() {
            width
        } else {
            width / GLYPH_WIDTH
        }
    }

    /// Shows or hides the blinking cursor of text mode (`fg_cursor`).
    #[doc(alias = "fg_cursor")]
    #[track_caller]
    pub fn show_cursor(&mut self, shown: bool) {
        self.begin();
        const VIDEO_SERVICES: u8 = 0x10;
        const SET_CURSOR_SHAPE: u16 = 0x0100;
        const UNDERLINE: u16 = 0x0607;
        const HIDDEN: u16 = 0x2000;
        if self.is_text() {
            let cx = if shown { UNDERLINE } else { HIDDEN };
            let mut registers = Registers {
                ax: SET_CURSOR_SHAPE,
                cx,
                ..Registers::default()
            };
            // A closed window stays closed, so the next wait reports it.
            let _ = self
                .machine_mut()
                .call_bios(VIDEO_SERVICES, &mut registers, &mut []);
        }
    }

    /// Chooses the colours of text mode: a foreground of 0-15 on a background of 0-7 (`fg_setattr`).
    #[doc(alias = "fg_setattr")]
    pub fn set_text_attribute(&mut self, foreground: u8, background: u8, blinks: bool) {
        self.begin();
        if self.is_text() {
            self.set_colour(u8::from(blinks) << 7 | (background & 7) << 4 | foreground & 0x0F);
        }
    }

    pub(super) fn erase_text(&mut self) {
        self.fill_cells(self.shape().area(), b' ', PLAIN_ATTRIBUTE);
    }

    pub(super) fn text_rect(&mut self, area: Rect) {
        self.fill_cells(
            area.intersection(self.shape().area()),
            SOLID_BLOCK,
            self.colour(),
        );
    }

    fn fill_cells(&mut self, area: Rect, code: u8, attribute: u8) {
        for row in area.min_y..=area.max_y {
            for column in area.min_x..=area.max_x {
                self.write_cell(Point::new(column, row), code, attribute);
            }
        }
    }

    fn write_cell(&mut self, cell: Point, code: u8, attribute: u8) {
        let address = TEXT_MEMORY + 2 * (cell.y * self.shape().pitch as i32 + cell.x) as u32;
        let mut card = self.pc.borrow_mut().card_bus();
        card.poke(address, code);
        card.poke(address + 1, attribute);
        card.pay(card.timing().memory_write_ns);
    }

    fn draw_glyph(&mut self, top_left: Point, code: u8) {
        let (height, colour) = (
            usize::from(self.state.text.get().font_height()),
            self.colour(),
        );
        let glyph = font::glyph(code, height);
        let bits = Block::new(&glyph, 1, 1, height);
        self.on_active_page(|mut page| page.stencil(top_left, bits, colour));
    }
}
