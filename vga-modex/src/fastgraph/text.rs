//! Text in the BIOS's fonts.

use std::borrow::BorrowMut;

use super::backend::Block;
use super::display::Display;
use super::geometry::saturate;
use super::{Fastgraph, Point};
use crate::pc::{Machine, font};

const GLYPH_WIDTH: i32 = 8;
const GLYPH_PIXELS: usize = 64;
/// Light grey on black.
pub(super) const PLAIN_ATTRIBUTE: u8 = 0x07;
/// The BIOS's cursor column on page 0; its row follows, and then the other pages' cursors.
const BIOS_CURSORS: u32 = 0x450;
const BIOS_PAGES: u8 = 8;
/// Where the BIOS notes the page whose cursor shows.
const BIOS_SHOWN_PAGE: u32 = 0x462;

/// Which part of a printed string is at the cursor, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Justify {
    /// The left edge, or the bottom.
    #[default]
    Start,
    /// The middle.
    Centre,
    /// The right edge, or the row above the top.
    End,
}

impl Justify {
    /// How far into a string of that extent the cursor is.
    fn distance(self, extent: i32) -> i32 {
        match self {
            Self::Start => 0,
            Self::Centre => extent / 2,
            Self::End => extent.max(0),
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
        self.move_by(-style.horizontal.distance(width - 1), 0);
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
        let (colour, height) = (self.ink(), self.character_size().1);
        self.step_through(text.as_ref().len(), |fg, place, index| {
            let code = text.as_ref()[index];
            if fg.is_text() {
                fg.write_cell(place, [Some(code), Some(colour)]);
            } else {
                fg.draw_glyph(Point::new(place.x * GLYPH_WIDTH, place.y * height), code);
            }
        });
    }

    /// Visits that many places from the text cursor on, with their numbers, and moves it past them.
    pub(super) fn step_through(
        &mut self,
        count: usize,
        mut visit: impl FnMut(&mut Self, Point, usize),
    ) {
        let (mut row, mut column) = self.text_position();
        let columns = self.shape().width / self.character_size().0;
        for index in 0..count {
            visit(self, Point::new(column, row), index);
            column += 1;
            if column >= columns {
                (row, column) = ((row + 1) & i32::from(u8::MAX), 0);
            }
        }
        self.locate(row, column);
    }

    /// Moves the active page's text cursor, which is the BIOS's own (`fg_locate`).
    #[doc(alias = "fg_locate")]
    #[track_caller]
    pub fn locate(&mut self, row: i32, column: i32) {
        self.begin();
        let [row, column] = [row, column].map(|value| value.clamp(0, u8::MAX.into()) as u8);
        let (page, place) = (self.page() % BIOS_PAGES, self.bios_cursor());
        let pc = self.machine_mut();
        if page == pc.peek(BIOS_SHOWN_PAGE) {
            pc.move_cursor(column, row);
        } else {
            pc.write_memory(place, &[column, row]);
        }
    }

    /// The row and column of the active page's text cursor (`fg_where`).
    #[doc(alias = "fg_where")]
    pub fn text_position(&mut self) -> (i32, i32) {
        let place = self.bios_cursor();
        let pc = self.machine_mut();
        (pc.peek(place + 1).into(), pc.peek(place).into())
    }

    fn bios_cursor(&self) -> u32 {
        BIOS_CURSORS + 2 * u32::from(self.page() % BIOS_PAGES)
    }

    /// The rows of text that fit on a page (`fg_getlines`).
    #[doc(alias = "fg_getlines")]
    pub fn text_rows(&self) -> i32 {
        let (_, height) = self.character_size();
        (self.shape().height / height).max(1)
    }

    /// A character's width and height in pixels, or 1 and 1 in text. Multiplying by them is
    /// `fg_xconvert` and `fg_yconvert`, and dividing is `fg_xalpha` and `fg_yalpha`.
    #[doc(
        alias = "fg_xconvert",
        alias = "fg_yconvert",
        alias = "fg_xalpha",
        alias = "fg_yalpha"
    )]
    pub fn character_size(&self) -> (i32, i32) {
        self.begin();
        if self.is_text() {
            return (1, 1);
        }
        (GLYPH_WIDTH, self.state.text.get().font_height().into())
    }

    fn draw_glyph(&mut self, top_left: Point, code: u8) {
        let (height, colour) = (usize::from(self.state.text.get().font_height()), self.ink());
        let glyph = font::glyph(code, height);
        let bits = Block::new(&glyph, 1, 1, height);
        self.on_active_page(|mut page| page.stencil(top_left, bits, colour));
    }
}
