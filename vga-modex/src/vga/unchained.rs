//! The well-known ways of turning mode 13h into an unchained mode.
//!
//! Chain-4 goes off, and the CRTC is told to fetch every address instead of every fourth. The larger
//! sizes then borrow the 480 lines of mode 12h or the dot clock of text mode.
//!
//! See Abrash, chapters 31 (320×400), 32 (360×480) and 47 (320×240); he credits the last two mode
//! sets to John Bridges. `unchained-320x240.vga` and its neighbours show them.

use super::port::{
    CLOCK_28_MHZ, CRTC_INDEX, MISC_OUTPUT_WRITE, SEQUENCER_INDEX, SYNC_FOR_480_LINES,
};
use super::{ModeSet, Unit, Vga, crtc, sequencer};

/// Mode 12h's vertical timing: 480 lines of 525, at 60 Hz.
const LINES_480: [(u8, u8); 7] = [
    (crtc::VERTICAL_TOTAL, 0x0B),
    (crtc::OVERFLOW, 0x3E),
    (crtc::VERTICAL_RETRACE_START, 0xEA),
    (crtc::VERTICAL_RETRACE_END, 0x0C),
    (crtc::VERTICAL_DISPLAY_END, 0xDF),
    (crtc::VERTICAL_BLANK_START, 0xE7),
    (crtc::VERTICAL_BLANK_END, 0x04),
];

/// 90 characters of 112, which the faster dot clock fits in the same time as 80 of 100.
const PIXELS_360: [(u8, u8); 7] = [
    (crtc::HORIZONTAL_TOTAL, 0x6B),
    (crtc::HORIZONTAL_DISPLAY_END, 0x59),
    (crtc::HORIZONTAL_BLANK_START, 0x5A),
    (crtc::HORIZONTAL_BLANK_END, 0x8E),
    (crtc::HORIZONTAL_RETRACE_START, 0x5E),
    (crtc::HORIZONTAL_RETRACE_END, 0x8A),
    (crtc::OFFSET, 0x2D),
];

/// A 256-colour mode in which pixel x is in plane x mod 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unchained {
    /// Mode 13h's picture with four pages, at 70 Hz; also called Mode Y.
    X320x200,
    /// Mode X proper: square pixels, at 60 Hz.
    X320x240,
    /// 70 Hz, with no line drawn twice.
    X320x400,
    /// 60 Hz, with no line drawn twice.
    X320x480,
    /// 70 Hz, on the faster dot clock.
    X360x200,
    /// 60 Hz, on the faster dot clock.
    X360x240,
    /// The most pixels that 256 colours allow.
    X360x480,
}

impl Unchained {
    /// Pixels across and down.
    pub fn size(self) -> (usize, usize) {
        match self {
            Self::X320x200 => (320, 200),
            Self::X320x240 => (320, 240),
            Self::X320x400 => (320, 400),
            Self::X320x480 => (320, 480),
            Self::X360x200 => (360, 200),
            Self::X360x240 => (360, 240),
            Self::X360x480 => (360, 480),
        }
    }

    /// The writes that turn `vga`, which is in mode 13h, into this mode.
    pub(crate) fn writes(self, vga: &Vga) -> Vec<PortOut> {
        let (width, height) = self.size();
        let set_crtc = |(index, value)| PortOut::Register(CRTC_INDEX, index, value);
        let with = |index, bits| set_crtc((index, vga.register(Unit::Crtc, index) | bits));
        let without = |index, bits: u8| set_crtc((index, vga.register(Unit::Crtc, index) & !bits));

        let no_chain_4 = sequencer::EXTENDED_MEMORY | sequencer::NO_ODD_EVEN;
        let mut writes = vec![
            PortOut::Register(SEQUENCER_INDEX, sequencer::MEMORY_MODE, no_chain_4),
            without(crtc::UNDERLINE_LOCATION, crtc::DOUBLE_WORD),
            with(crtc::MODE_CONTROL, crtc::BYTE_MODE),
            without(crtc::VERTICAL_RETRACE_END, crtc::PROTECT),
        ];
        let mut misc_output = vga.misc_output();
        for (is_wanted, bits, registers) in [
            (height.is_multiple_of(240), SYNC_FOR_480_LINES, LINES_480),
            (width == 360, CLOCK_28_MHZ, PIXELS_360),
        ] {
            if is_wanted {
                misc_output |= bits;
                writes.push(PortOut::Byte(MISC_OUTPUT_WRITE, misc_output));
                writes.extend(registers.map(set_crtc));
            }
        }
        if height >= 400 {
            writes.push(without(crtc::MAXIMUM_SCAN_LINE, crtc::LAST_ROW_SCAN));
        }
        writes
    }
}

/// One `out` instruction.
pub(crate) enum PortOut {
    /// A port and its byte.
    Byte(u16, u8),
    /// An index port, the index and the register's value.
    Register(u16, u8, u8),
}

impl Vga {
    /// Sets mode 13h and then unchains it, leaving all of memory 0 and all four planes enabled.
    pub fn set_unchained_mode(&mut self, mode: Unchained) {
        self.enter_mode(ModeSet::MODE_13H, Self::write_port);
        for write in mode.writes(self) {
            match write {
                PortOut::Byte(port, value) => self.write_port(port, value),
                PortOut::Register(port, index, value) => self.set_register(port, index, value),
            }
        }
        self.restart_beam();
    }
}
