//! The well-known ways of turning mode 13h into an unchained mode.

use super::Machine;
use crate::vga::port::{CLOCK_28_MHZ, CRTC_INDEX, MISC_OUTPUT_WRITE, SEQUENCER_INDEX};
use crate::vga::{crtc, sequencer};

/// Both sync pulses negative, which tells the monitor to expect 480 lines.
const SYNC_FOR_480_LINES: u8 = 0xC0;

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
}

impl Machine {
    /// Sets mode 13h and then unchains it through the ports, leaving all of memory 0 and all four
    /// planes enabled.
    pub fn set_unchained_mode(&mut self, mode: Unchained) {
        let (width, height) = mode.size();
        self.without_interrupts(|pc| {
            pc.set_mode_13h();
            pc.set_register(
                SEQUENCER_INDEX,
                sequencer::MEMORY_MODE,
                sequencer::EXTENDED_MEMORY | sequencer::NO_ODD_EVEN,
            );
            pc.change_crtc(crtc::UNDERLINE_LOCATION, |value| value & !crtc::DOUBLE_WORD);
            pc.change_crtc(crtc::MODE_CONTROL, |value| value | crtc::BYTE_MODE);
            pc.change_crtc(crtc::VERTICAL_RETRACE_END, |value| value & !crtc::PROTECT);
            if height.is_multiple_of(240) {
                pc.change_timing(SYNC_FOR_480_LINES, &LINES_480);
            }
            if width == 360 {
                pc.change_timing(CLOCK_28_MHZ, &PIXELS_360);
            }
            if height >= 400 {
                pc.change_crtc(crtc::MAXIMUM_SCAN_LINE, |value| {
                    value & !crtc::LAST_ROW_SCAN
                });
            }
            pc.settle_in_new_mode();
        });
    }

    fn change_timing(&mut self, misc_output_bits: u8, registers: &[(u8, u8)]) {
        self.outb(
            MISC_OUTPUT_WRITE,
            self.vga().misc_output() | misc_output_bits,
        );
        for &(index, value) in registers {
            self.set_register(CRTC_INDEX, index, value);
        }
    }
}
