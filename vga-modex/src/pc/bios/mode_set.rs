//! Setting a video mode: the registers, the palette, the font and a clear screen.

use super::console::{BLANK_CELL, UNDERLINE_CURSOR};
use super::data_area as variable;
use super::modes::{CHAINED_320X200, MODES, Mode, TEXT_80};
use crate::pc::{Machine, font};
use crate::vga::{FONT_PLANE, GLYPH_BYTES, PLANES, attribute, crtc, font_address, port};

/// Added to a mode number, keeps what is in video memory.
const KEEP_MEMORY: u8 = 0x80;
/// The text pages take the first 32 KiB of planes 0 and 1.
const TEXT_ADDRESSES: usize = 0x8000;

#[derive(PartialEq)]
enum OldPicture {
    Cleared,
    Kept,
}

/// A video mode that the BIOS does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no video mode {0:02X}h (the BIOS has 00h to 06h and 0Dh to 13h)")]
pub struct UnknownMode(u8);

impl UnknownMode {
    /// Gives back a number that [`Machine::set_video_mode`] would accept.
    ///
    /// # Errors
    /// If it would not.
    pub fn check(number: u8) -> Result<u8, Self> {
        find_mode(number).map(|_| number)
    }
}

fn find_mode(number: u8) -> Result<&'static Mode, UnknownMode> {
    MODES
        .iter()
        .find(|mode| mode.number == number & !KEEP_MEMORY)
        .ok_or(UnknownMode(number))
}

impl Machine {
    /// Sets a video mode, as INT 10h does: 03h is text, 12h is 640×480 in 16 colours and 13h is
    /// 320×200 in 256. It resets every register and the palette, and clears all of video memory
    /// unless 80h is added to the number.
    ///
    /// # Errors
    /// [`UnknownMode`] for anything but 00h to 06h and 0Dh to 13h.
    pub fn set_video_mode(&mut self, number: u8) -> Result<(), UnknownMode> {
        let old_picture = match number & KEEP_MEMORY {
            0 => OldPicture::Cleared,
            _ => OldPicture::Kept,
        };
        self.enter_mode(find_mode(number)?, old_picture);
        Ok(())
    }

    /// The last mode that the BIOS set. Unchaining does not change it.
    pub fn video_mode(&self) -> u8 {
        self.devices.low_memory.byte(variable::VIDEO_MODE)
    }

    pub(super) fn set_text_mode(&mut self) {
        self.enter_mode(&TEXT_80, OldPicture::Cleared);
    }

    pub(in crate::pc) fn set_mode_13h(&mut self) {
        self.enter_mode(&CHAINED_320X200, OldPicture::Cleared);
    }

    /// The writes take no time, so the beam never draws with half a mode's registers.
    fn enter_mode(&mut self, mode: &Mode, old_picture: OldPicture) {
        self.write_mode_registers(mode);
        self.write_port(port::PEL_MASK, 0xFF);
        self.write_port(port::DAC_WRITE_INDEX, 0);
        for component in (0..=255).flat_map(|index| mode.colours.entry(index).0) {
            self.write_port(port::DAC_DATA, component);
        }
        self.settle_in_new_mode();
        if old_picture == OldPicture::Cleared {
            self.clear_video_memory();
        }
        let memory = &mut self.devices.low_memory;
        memory.set_byte(variable::VIDEO_MODE, mode.number);
        memory.set_word(variable::PAGE_BYTES, mode.page_bytes);
        memory.set_word(variable::PAGE_START, 0);
        memory.set_byte(variable::ACTIVE_PAGE, 0);
        memory.set_word(variable::CRTC_PORT, port::CRTC_INDEX);
        for byte in variable::CURSORS..variable::CURSOR_SHAPE {
            memory.set_byte(byte, 0);
        }
        self.use_character_height(mode.character_height);
        if self.vga().is_text() {
            self.load_bios_font(mode.character_height, 0);
            self.set_cursor_shape(UNDERLINE_CURSOR);
        }
    }

    fn write_mode_registers(&mut self, mode: &Mode) {
        self.write_port(port::MISC_OUTPUT_WRITE, mode.misc_output);
        self.write_indexed(port::CRTC_INDEX, crtc::VERTICAL_RETRACE_END, 0);
        let units: [(u16, &[u8]); 3] = [
            (port::SEQUENCER_INDEX, &mode.sequencer),
            (port::CRTC_INDEX, &mode.crtc),
            (port::GRAPHICS_INDEX, &mode.graphics),
        ];
        for (index_port, values) in units {
            for (index, &value) in (0..).zip(values) {
                self.write_indexed(index_port, index, value);
            }
        }
        self.devices
            .vga
            .read_port(port::INPUT_STATUS_1, self.devices.now_ns);
        for (index, &value) in (0..).zip(mode.palette.iter().chain(&mode.attribute)) {
            self.write_port(port::ATTRIBUTE, index);
            self.write_port(port::ATTRIBUTE, value);
        }
        self.write_port(port::ATTRIBUTE, attribute::DISPLAY_ON);
    }

    pub(super) fn write_indexed(&mut self, index_port: u16, index: u8, value: u8) {
        self.write_port(index_port, index);
        self.write_port(index_port + 1, value);
    }

    /// Makes the beam, the mouse and the rows of text follow a change in the screen's size.
    pub(in crate::pc) fn settle_in_new_mode(&mut self) {
        self.devices.vga.restart_beam(self.devices.now_ns);
        self.attend_soon();
        self.reset_mouse();
        self.forget_marks();
        self.use_character_height(self.devices.low_memory.byte(variable::CHARACTER_HEIGHT));
    }

    pub(super) fn use_character_height(&mut self, lines: u8) {
        let (width, height) = self.vga().screen_size();
        let columns = if self.vga().is_text() {
            self.vga().timing().display_characters
        } else {
            width / 8
        };
        let rows = (height / usize::from(lines.max(1))).clamp(1, 256);
        let memory = &mut self.devices.low_memory;
        memory.set_word(variable::COLUMNS, columns as u16);
        memory.set_byte(variable::LAST_ROW, (rows - 1) as u8);
        memory.set_word(variable::CHARACTER_HEIGHT, lines.into());
    }

    fn clear_video_memory(&mut self) {
        let is_text = self.vga().is_text();
        let memory = self.vga_mut().memory_mut();
        memory.fill(0);
        if is_text {
            for cell in memory.as_chunks_mut::<PLANES>().0[..TEXT_ADDRESSES]
                .iter_mut()
                .step_by(2)
            {
                cell[..2].copy_from_slice(&BLANK_CELL);
            }
        }
    }

    pub(super) fn load_bios_font(&mut self, height: u8, block: u8) {
        for code in 0..=255 {
            self.load_glyph(block, code, &font::glyph(code, height.into()));
        }
    }

    pub(super) fn load_glyph(&mut self, block: u8, code: u8, rows: &[u8]) {
        let start = font_address(block) + usize::from(code) * GLYPH_BYTES;
        let addresses = &mut self.vga_mut().memory_mut().as_chunks_mut::<PLANES>().0
            [start..start + GLYPH_BYTES];
        for (planes, &row) in addresses.iter_mut().zip(rows) {
            planes[FONT_PLANE] = row;
        }
    }
}
