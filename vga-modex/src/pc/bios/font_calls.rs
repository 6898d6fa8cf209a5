//! INT 10h function 11h: the fonts.
//!
//! A text mode's fonts are loaded into plane 2. In graphics modes the BIOS draws from wherever
//! vector 43h points, and in the CGA's modes takes codes from 80h up through vector 1Fh.

use super::console::UNDERLINE_CURSOR;
use super::data_area as variable;
use super::video_options::MONOCHROME;
use super::{Registers, halves};
use crate::pc::{FarPointer, Machine, rom};
use crate::vga::{GLYPH_BYTES, Unit, crtc, port, sequencer};

const USER_FONT: u8 = 0x00;
const FONT_8X14: u8 = 0x01;
const FONT_8X8: u8 = 0x02;
const SELECT_BLOCKS: u8 = 0x03;
const FONT_8X16: u8 = 0x04;
/// Added to a loading function, makes the rows as tall as the font: 8×8 gives 50 rows.
const AND_RESIZE: u8 = 0x10;
const USER_UPPER_HALF: u8 = 0x20;
const GRAPHICS_USER_FONT: u8 = 0x21;
const GRAPHICS_8X14: u8 = 0x22;
const GRAPHICS_8X8: u8 = 0x23;
const GRAPHICS_8X16: u8 = 0x24;
const INFORMATION: u8 = 0x30;

pub(super) const UPPER_FONT_VECTOR: u8 = 0x1F;
pub(super) const GRAPHICS_FONT_VECTOR: u8 = 0x43;

const PAGE_ALIGNMENT: usize = 0x100;

/// The font in ROM that suits rows of `height`.
pub(super) fn rom_font(height: u8) -> FarPointer {
    match height {
        ..14 => rom::FONT_8X8,
        14..16 => rom::FONT_8X14,
        _ => rom::FONT_8X16,
    }
}

impl Machine {
    pub(super) fn font_call(&mut self, registers: &mut Registers, buffer: &[u8]) {
        self.expect_direct_drawing();
        let given = FarPointer::new(registers.es, registers.bp);
        let (font, height) = match halves(registers.ax).1 {
            USER_UPPER_HALF => return self.devices.low_memory.set_vector(UPPER_FONT_VECTOR, given),
            GRAPHICS_USER_FONT => (given, registers.cx),
            GRAPHICS_8X14 => (rom::FONT_8X14, 14),
            GRAPHICS_8X8 => (rom::FONT_8X8, 8),
            GRAPHICS_8X16 => (rom::FONT_8X16, 16),
            INFORMATION => return self.describe_font(registers),
            _ => return self.text_font_call(registers, buffer),
        };
        let rows = match halves(registers.bx).1 {
            0 => halves(registers.dx).1,
            1 => 14,
            3 => 43,
            _ => 25,
        };
        let memory = &mut self.devices.low_memory;
        memory.set_vector(GRAPHICS_FONT_VECTOR, font);
        memory.set_word(variable::CHARACTER_HEIGHT, height);
        memory.set_byte(variable::LAST_ROW, rows.saturating_sub(1));
    }

    fn describe_font(&self, registers: &mut Registers) {
        let memory = &self.devices.low_memory;
        let font = match halves(registers.bx).0 {
            0 => memory.vector(UPPER_FONT_VECTOR),
            1 => memory.vector(GRAPHICS_FONT_VECTOR),
            2 => rom::FONT_8X14,
            3 => rom::FONT_8X8,
            4 => rom::FONT_8X8_UPPER,
            // 6 is this font. 5 and 7 are lists of the glyphs that differ in nine dots: none does,
            // and the zero that begins the font ends such a list.
            _ => rom::FONT_8X16,
        };
        (registers.es, registers.bp) = (font.segment, font.offset);
        registers.cx = memory.word(variable::CHARACTER_HEIGHT);
        registers.dx = self.last_cell().1.into();
    }

    /// The rows of a character in a graphics mode, and zeros below them.
    pub(super) fn graphics_glyph(&self, code: u8) -> [u8; GLYPH_BYTES] {
        let (memory, height) = (&self.devices.low_memory, self.character_height());
        let (font, code) = match (memory.byte(variable::VIDEO_MODE), code) {
            (0x04..=0x06, 0x80..) => (memory.vector(UPPER_FONT_VECTOR), code - 0x80),
            // The program has gone from text to graphics through the ports.
            (..=0x03 | 0x07, _) => (rom_font(height as u8), code),
            _ => (memory.vector(GRAPHICS_FONT_VECTOR), code),
        };
        let mut rows = [0; GLYPH_BYTES];
        let address = font.physical() + u32::from(code) * height as u32;
        memory.read(address, &mut rows[..height]);
        rows
    }

    fn text_font_call(&mut self, registers: &mut Registers, buffer: &[u8]) {
        let [(_, function), (user_height, block)] = [registers.ax, registers.bx].map(halves);
        let height = match function & !AND_RESIZE {
            SELECT_BLOCKS => {
                return self.write_indexed(
                    port::SEQUENCER_INDEX,
                    sequencer::CHARACTER_MAP_SELECT,
                    block,
                );
            }
            USER_FONT => user_height.clamp(1, GLYPH_BYTES as u8),
            FONT_8X14 => 14,
            FONT_8X8 => 8,
            FONT_8X16 => 16,
            _ => return registers.carry = true,
        };
        if function & !AND_RESIZE == USER_FONT {
            let glyphs = buffer.chunks_exact(height.into()).take(registers.cx.into());
            (registers.dx as u8..=255)
                .zip(glyphs)
                .for_each(|(code, rows)| self.devices.vga.load_glyph(block, code, rows));
        } else {
            self.devices.vga.load_bios_font(height, block);
        }
        if function & AND_RESIZE != 0 && self.devices.vga.is_text() {
            self.resize_text_rows(height);
        }
    }

    fn resize_text_rows(&mut self, height: u8) {
        let others = self
            .devices
            .vga
            .register(Unit::Crtc, crtc::MAXIMUM_SCAN_LINE)
            & !crtc::LAST_ROW_SCAN;
        self.write_indexed(
            port::CRTC_INDEX,
            crtc::MAXIMUM_SCAN_LINE,
            others | (height - 1),
        );
        // The picture ends with the last whole row. That never changes the register's high bits.
        let lines = self.mode_lines() / usize::from(height) * usize::from(height);
        let scan_lines = lines << u32::from(others & crtc::DOUBLE_SCAN != 0);
        let display_end = (scan_lines - 1) as u8;
        self.write_indexed(port::CRTC_INDEX, crtc::VERTICAL_DISPLAY_END, display_end);
        if self.has_video_flag(MONOCHROME) {
            self.write_indexed(port::CRTC_INDEX, crtc::UNDERLINE_LOCATION, height - 1);
        }
        self.use_character_height(height);
        let (last_column, last_row) = self.last_cell();
        let cells = (usize::from(last_column) + 1) * (usize::from(last_row) + 1);
        let page_bytes = (2 * cells).next_multiple_of(PAGE_ALIGNMENT);
        self.devices
            .low_memory
            .set_word(variable::PAGE_BYTES, page_bytes as u16);
        self.set_cursor_shape(UNDERLINE_CURSOR);
    }
}
