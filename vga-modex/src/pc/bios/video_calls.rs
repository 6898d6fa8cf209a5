//! INT 10h: the video services, by function number.

use super::console::Cell;
use super::data_area as variable;
use super::{Registers, halves, word};
use crate::pc::Machine;
use crate::vga::{Rgb, Unit, attribute, crtc, port, sequencer};

const SET_MODE: u8 = 0x00;
const SET_CURSOR_SHAPE: u8 = 0x01;
const SET_CURSOR: u8 = 0x02;
const GET_CURSOR: u8 = 0x03;
const SHOW_PAGE: u8 = 0x05;
const SCROLL_UP: u8 = 0x06;
const SCROLL_DOWN: u8 = 0x07;
const READ_CELL: u8 = 0x08;
const WRITE_CELLS: u8 = 0x09;
const WRITE_CHARACTERS: u8 = 0x0A;
const CGA_COLOURS: u8 = 0x0B;
const WRITE_PIXEL: u8 = 0x0C;
const READ_PIXEL: u8 = 0x0D;
const TELETYPE: u8 = 0x0E;
const GET_MODE: u8 = 0x0F;
const PALETTE: u8 = 0x10;
const FONT: u8 = 0x11;
const ADAPTER: u8 = 0x12;
const WRITE_STRING: u8 = 0x13;
const DISPLAY_CODE: u8 = 0x1A;

const ADAPTER_INFORMATION: u8 = 0x10;
const COLOUR_WITH_256_KIB: u16 = 0x0003;
const VGA_WITH_COLOUR_MONITOR: u16 = 0x0008;

impl Machine {
    pub(super) fn video_call(&mut self, registers: &mut Registers, buffer: &mut [u8]) {
        let [(function, al), (bh, bl), (ch, cl), (dh, dl)] =
            [registers.ax, registers.bx, registers.cx, registers.dx].map(halves);
        let (x, y) = (usize::from(registers.cx), usize::from(registers.dx));
        let (last_column, last_row) = self.last_cell();
        match function {
            SET_MODE => registers.carry = self.set_video_mode(al).is_err(),
            SET_CURSOR_SHAPE => self.set_cursor_shape(ch, cl),
            SET_CURSOR => self.place_cursor(Cell {
                page: bh,
                column: dl,
                row: dh,
            }),
            GET_CURSOR => {
                let Cell { column, row, .. } = self.cursor(bh);
                (registers.cx, registers.dx) = (
                    self.devices.low_memory.word(variable::CURSOR_SHAPE),
                    word(row, column),
                );
            }
            SHOW_PAGE => self.show_page(al),
            SCROLL_UP | SCROLL_DOWN => {
                let lines = if function == SCROLL_UP {
                    i16::from(al)
                } else {
                    -i16::from(al)
                };
                self.scroll_text(cl..=dl.min(last_column), ch..=dh.min(last_row), lines, bh);
            }
            READ_CELL => registers.ax = u16::from_le_bytes(self.read_cell(self.cursor(bh))),
            WRITE_CELLS => self.repeat_character(self.cursor(bh), al, Some(bl), registers.cx),
            WRITE_CHARACTERS => self.repeat_character(
                self.cursor(bh),
                al,
                (!self.vga().is_text()).then_some(bl),
                registers.cx,
            ),
            CGA_COLOURS => self.set_cga_colours(bh, bl),
            WRITE_PIXEL => self.write_pixel(bh, x, y, al),
            READ_PIXEL => registers.ax = word(function, self.read_pixel(bh, x, y)),
            TELETYPE => self.teletype(al, bl),
            GET_MODE => {
                registers.ax = word(
                    self.devices.low_memory.byte(variable::COLUMNS),
                    self.video_mode(),
                );
                registers.bx = word(self.active_page(), bl);
            }
            PALETTE => self.palette_call(registers, buffer),
            FONT => self.font_call(registers, buffer),
            ADAPTER if bl == ADAPTER_INFORMATION => registers.bx = COLOUR_WITH_256_KIB,
            WRITE_STRING => self.write_string(registers, buffer),
            DISPLAY_CODE => {
                (registers.ax, registers.bx) = (DISPLAY_CODE.into(), VGA_WITH_COLOUR_MONITOR)
            }
            _ => registers.carry = true,
        }
    }

    /// The cursor stays where it is. With no colour, each cell keeps its attribute.
    fn repeat_character(&mut self, first: Cell, code: u8, colour: Option<u8>, count: u16) {
        let (last_column, last_row) = self.last_cell();
        let cells = (first.row..=last_row).flat_map(|row| {
            (0..=last_column).map(move |column| Cell {
                column,
                row,
                ..first
            })
        });
        for cell in cells.skip(first.column.into()).take(count.into()) {
            self.write_cell(cell, code, colour.unwrap_or(self.read_cell(cell)[1]));
        }
    }

    fn write_string(&mut self, registers: &Registers, text: &[u8]) {
        const MOVES_CURSOR: u8 = 0x01;
        const HAS_ATTRIBUTES: u8 = 0x02;
        let [(_, options), (_, colour), (row, column)] =
            [registers.ax, registers.bx, registers.dx].map(halves);
        let (page, before) = (self.active_page(), self.cursor(self.active_page()));
        self.place_cursor(Cell { page, column, row });
        let step = if options & HAS_ATTRIBUTES != 0 { 2 } else { 1 };
        for item in text.chunks_exact(step).take(registers.cx.into()) {
            let (code, colour) = (item[0], item.get(1).copied().unwrap_or(colour));
            if self.vga().is_text() && !matches!(code, 0x07..=b'\n' | b'\r') {
                self.write_cell(self.cursor(page), code, colour);
            }
            self.teletype(code, colour);
        }
        if options & MOVES_CURSOR == 0 {
            self.place_cursor(before);
        }
    }

    /// Sets the border and background (`which` 0), or one of the CGA's two sets of three colours.
    fn set_cga_colours(&mut self, which: u8, value: u8) {
        const BRIGHT: u8 = 0x10;
        if which != 0 {
            for colour in 1..4 {
                let brightness = self.vga().register(Unit::Attribute, colour) & BRIGHT;
                self.set_attribute(colour, brightness | colour << 1 | value & 1);
            }
            return;
        }
        let entry = value & 7 | value << 1 & BRIGHT;
        self.set_attribute(attribute::OVERSCAN_COLOUR, entry);
        if !self.vga().is_text() {
            self.set_attribute(0, entry);
        }
    }

    fn palette_call(&mut self, registers: &mut Registers, buffer: &mut [u8]) {
        const SET_ONE: u8 = 0x00;
        const SET_BORDER: u8 = 0x01;
        const SET_ALL: u8 = 0x02;
        const SET_BLINK: u8 = 0x03;
        const GET_ONE: u8 = 0x07;
        const GET_BORDER: u8 = 0x08;
        const GET_ALL: u8 = 0x09;
        const SET_DAC: u8 = 0x10;
        const SET_DACS: u8 = 0x12;
        const GET_DAC: u8 = 0x15;
        const GET_DACS: u8 = 0x17;
        let [(_, function), (bh, bl), (ch, cl), (dh, _)] =
            [registers.ax, registers.bx, registers.cx, registers.dx].map(halves);
        let get = |pc: &Self, index| pc.vga().register(Unit::Attribute, index);
        let palette_and_border = (0..16).chain([attribute::OVERSCAN_COLOUR]);
        let count = usize::from(registers.cx);
        match function {
            SET_ONE => self.set_attribute(bl, bh),
            SET_BORDER => self.set_attribute(attribute::OVERSCAN_COLOUR, bh),
            SET_ALL => palette_and_border
                .zip(buffer)
                .for_each(|(index, value)| self.set_attribute(index, *value)),
            SET_BLINK => {
                let blink = if bl != 0 { attribute::BLINK } else { 0 };
                self.set_attribute(
                    attribute::MODE_CONTROL,
                    get(self, attribute::MODE_CONTROL) & !attribute::BLINK | blink,
                );
            }
            GET_ONE => registers.bx = word(get(self, bl), bl),
            GET_BORDER => registers.bx = word(get(self, attribute::OVERSCAN_COLOUR), bl),
            GET_ALL => palette_and_border
                .zip(buffer)
                .for_each(|(index, value)| *value = get(self, index)),
            SET_DAC => self.set_dacs(bl, &[Rgb([dh, ch, cl])]),
            SET_DACS => self.set_dacs(
                bl,
                &buffer
                    .as_chunks()
                    .0
                    .iter()
                    .take(count)
                    .copied()
                    .map(Rgb)
                    .collect::<Vec<_>>(),
            ),
            GET_DAC => {
                let Rgb([red, green, blue]) = self.vga().palette()[usize::from(bl)];
                (registers.dx, registers.cx) = (word(red, 0), word(green, blue));
            }
            GET_DACS => {
                let colours = self
                    .vga()
                    .palette()
                    .iter()
                    .cycle()
                    .skip(bl.into())
                    .take(count);
                buffer
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(colours)
                    .for_each(|(out, colour)| *out = colour.0);
            }
            _ => registers.carry = true,
        }
    }

    fn font_call(&mut self, registers: &mut Registers, buffer: &[u8]) {
        const USER_FONT: u8 = 0x00;
        const FONT_8X14: u8 = 0x01;
        const FONT_8X8: u8 = 0x02;
        const SELECT_BLOCKS: u8 = 0x03;
        const FONT_8X16: u8 = 0x04;
        /// Added to a loading function, makes the rows as tall as the font: 8×8 gives 50 rows.
        const AND_RESIZE: u8 = 0x10;
        const INFORMATION: u8 = 0x30;
        let [(_, function), (user_height, block)] = [registers.ax, registers.bx].map(halves);
        let height = match function & !AND_RESIZE {
            _ if function == INFORMATION => {
                registers.cx = self.devices.low_memory.word(variable::CHARACTER_HEIGHT);
                registers.dx = self.last_cell().1.into();
                return;
            }
            SELECT_BLOCKS => {
                return self.write_indexed(
                    port::SEQUENCER_INDEX,
                    sequencer::CHARACTER_MAP_SELECT,
                    block,
                );
            }
            USER_FONT => user_height.clamp(1, 32),
            FONT_8X14 => 14,
            FONT_8X8 => 8,
            FONT_8X16 => 16,
            _ => return registers.carry = true,
        };
        if function & !AND_RESIZE == USER_FONT {
            let glyphs = buffer.chunks_exact(height.into()).take(registers.cx.into());
            (registers.dx as u8..=255)
                .zip(glyphs)
                .for_each(|(code, rows)| self.load_glyph(block, code, rows));
        } else {
            self.load_bios_font(height, block);
        }
        if function & AND_RESIZE != 0 && self.vga().is_text() {
            self.resize_text_rows(height);
        }
    }

    fn resize_text_rows(&mut self, height: u8) {
        let others =
            self.vga().register(Unit::Crtc, crtc::MAXIMUM_SCAN_LINE) & !crtc::LAST_ROW_SCAN;
        self.write_indexed(
            port::CRTC_INDEX,
            crtc::MAXIMUM_SCAN_LINE,
            others | (height - 1),
        );
        self.use_character_height(height);
        self.set_cursor_shape(6, 7);
    }
}
