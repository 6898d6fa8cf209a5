//! The PC's part in a mode set: the BIOS variables, the mouse and the inspector's marks.

use super::console::UNDERLINE_CURSOR;
use super::data_area as variable;
use super::font_calls::{GRAPHICS_FONT_VECTOR, rom_font};
use super::video_options::{Flag, GREY_SUMMING, KEEPS_COLOURS, KEPT_MEMORY, MONOCHROME};
use super::word;
use crate::pc::Machine;
use crate::pc::meter::WHOLE_CARD_TURNS;
use crate::vga::{ModeSet, PortOut, Unchained, Unit, UnknownMode, crtc, port};

/// In the equipment list: 10b is an 80-column colour display, and 11b a monochrome one.
const MONOCHROME_EQUIPMENT: Flag = Flag(variable::EQUIPMENT, 0x10);
/// What modes 00h to 07h put in a CGA's or a monochrome card's mode register.
const CGA_MODES: [u8; 8] = [0x2C, 0x28, 0x2D, 0x29, 0x2A, 0x2E, 0x1E, 0x29];
const CGA_640X200: u8 = 0x06;

impl Machine {
    /// Sets a video mode, as INT 10h does: 03h is text, 12h is 640×480 in 16 colours and 13h is
    /// 320×200 in 256. It resets every register and the palette, and clears all of video memory
    /// unless 80h is added to the number. The choices made with function 12h apply.
    ///
    /// # Errors
    /// [`UnknownMode`] for anything but 00h to 07h and 0Dh to 13h.
    #[track_caller]
    pub fn set_video_mode(&mut self, number: u8) -> Result<(), UnknownMode> {
        self.begin_work(WHOLE_CARD_TURNS);
        self.enter_mode(ModeSet::find(number)?);
        Ok(())
    }

    /// Sets mode 13h and then unchains it through the ports, leaving all of memory 0 and all four
    /// planes enabled.
    #[track_caller]
    pub fn set_unchained_mode(&mut self, mode: Unchained) {
        self.begin_work(WHOLE_CARD_TURNS);
        self.without_interrupts(|pc| {
            pc.enter_mode(ModeSet::MODE_13H);
            for write in mode.writes(&pc.devices.vga) {
                match write {
                    PortOut::Byte(port, value) => pc.outb(port, value),
                    PortOut::Register(port, index, value) => pc.set_register(port, index, value),
                }
            }
            pc.devices.vga.advance_to_ns(pc.devices.now_ns);
            pc.devices.vga.restart_beam();
            pc.follow_new_mode();
        });
    }

    /// The last mode that the BIOS set. Unchaining does not change it.
    pub fn video_mode(&self) -> u8 {
        self.ask(|pc| pc.devices.low_memory.byte(variable::VIDEO_MODE))
    }

    /// How many mode sets there have been. It is not counted as a call.
    #[inline]
    pub fn mode_set_count(&self) -> u32 {
        self.mode_sets
    }

    /// The writes take no time, so the beam never draws with half a mode's registers.
    pub(super) fn enter_mode(&mut self, mut set: ModeSet) {
        set.mode = set.mode.with_text_lines(self.text_lines());
        set.keeps_colours = self.has_video_flag(KEEPS_COLOURS);
        let (vga, probe) = (&mut self.devices.vga, &mut self.probe);
        let now_ns = self.devices.now_ns;
        vga.advance_to_ns(now_ns);
        vga.enter_mode(set, |vga, port, value| {
            probe.write_for_mode_set(vga, now_ns, port, value);
        });
        let memory = &mut self.devices.low_memory;
        memory.set_byte(variable::VIDEO_MODE, set.mode.number);
        memory.set_word(variable::PAGE_BYTES, set.mode.page_bytes);
        memory.set_word(variable::PAGE_START, 0);
        memory.set_byte(variable::ACTIVE_PAGE, 0);
        memory.set_word(variable::CRTC_PORT, vga.present_port(port::CRTC_INDEX));
        memory.set_byte(variable::CHARACTER_HEIGHT, set.mode.character_height);
        for byte in variable::CURSORS..variable::CURSOR_SHAPE {
            memory.set_byte(byte, 0);
        }
        if let Some(&value) = CGA_MODES.get(usize::from(set.mode.number)) {
            let is_white = set.mode.number == CGA_640X200;
            memory.set_byte(variable::CGA_MODE, value);
            memory.set_byte(variable::CGA_COLOURS, if is_white { 0x3F } else { 0x30 });
        }
        let font_height = if vga.is_text() {
            8
        } else {
            set.mode.character_height
        };
        memory.set_vector(GRAPHICS_FONT_VECTOR, rom_font(font_height));
        if vga.is_text() {
            let (first_line, last_line) = UNDERLINE_CURSOR;
            memory.set_word(variable::CURSOR_SHAPE, word(first_line, last_line));
        }
        if !set.keeps_memory {
            self.watch_clearing();
        }
        self.set_video_flag(KEPT_MEMORY, set.keeps_memory);
        for flag in [MONOCHROME, MONOCHROME_EQUIPMENT] {
            self.set_video_flag(flag, set.mode.is_monochrome());
        }
        if self.has_video_flag(GREY_SUMMING) && !set.keeps_colours {
            self.sum_to_grey(0, 256);
        }
        self.follow_new_mode();
    }

    /// The lines that the mode was set with, which the monitor is told by the sync polarities.
    pub(super) fn mode_lines(&self) -> usize {
        let vga = &self.devices.vga;
        let is_doubled = vga.register(Unit::Crtc, crtc::MAXIMUM_SCAN_LINE) & crtc::DOUBLE_SCAN != 0;
        match vga.misc_output() >> 6 {
            0b10 => 350,
            0b11 => 480,
            _ if is_doubled || !vga.is_text() => 200,
            _ => 400,
        }
    }

    pub(super) fn write_indexed(&mut self, index_port: u16, index: u8, value: u8) {
        let index_port = self.devices.vga.present_port(index_port);
        self.write_port(index_port, index);
        self.write_port(index_port + 1, value);
    }

    /// Makes the mouse and the rows of text follow a change in the screen's size.
    fn follow_new_mode(&mut self) {
        self.mode_sets = self.mode_sets.wrapping_add(1);
        self.recheck_devices();
        self.centre_mouse();
        self.forget_marks();
        self.use_character_height(self.devices.low_memory.byte(variable::CHARACTER_HEIGHT));
        self.watch_mode_set();
    }

    pub(super) fn use_character_height(&mut self, lines: u8) {
        let vga = &self.devices.vga;
        let (width, height) = vga.screen_size();
        let columns = if vga.is_text() {
            vga.timing().display_characters
        } else {
            width / 8
        };
        let rows = (height / usize::from(lines.max(1))).clamp(1, 256);
        let memory = &mut self.devices.low_memory;
        memory.set_word(variable::COLUMNS, columns as u16);
        memory.set_byte(variable::LAST_ROW, (rows - 1) as u8);
        memory.set_word(variable::CHARACTER_HEIGHT, lines.into());
    }
}
