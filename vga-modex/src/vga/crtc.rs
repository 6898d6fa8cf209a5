//! The CRT controller (ports 3D4h and 3D5h): the size and timing of the picture, and which
//! addresses the beam fetches.
//!
//! It counts characters along a scan line and scan lines down a frame, and compares both with its
//! registers to end the picture and to begin retrace. A third counter gives the address to fetch. It
//! begins each frame at the start address, gains twice [`OFFSET`] with each row, and goes back to 0
//! below [`LINE_COMPARE`]. Page flips, scrolling and split screens are just those three registers.
//!
//! Horizontal values count characters of 8 or 9 dots. Vertical values count scan lines and have ten
//! bits, of which the top two are scattered over [`OVERFLOW`] and [`MAXIMUM_SCAN_LINE`].
//!
//! See FreeVGA, "CRT Controller Registers", "Display Generation" and "Special Effects Hardware", and
//! Abrash, chapters 23 (scrolling), 30 (split screens) and 47 (Mode X).
//!
//! | Quirk | Shown by |
//! |---|---|
//! | [`PROTECT`] locks registers 0 to 7, except for one bit of the line compare | `crtc-protect.vga` |
//! | The start address is taken once a frame, as retrace begins (Abrash, chapter 23) | `latching.rs`, the `page_flip` example |
//! | Retrace interrupts once, and again only after [`ARM_INTERRUPT`] has been cleared and set | `beam.rs` |
//! | The address wraps at 64 KiB, even in the middle of a line | `wrap-64k.vga` |
//! | In mode 13h a step of the start address is four pixels | `mode13-start-address.vga` |

use super::registers::{Indexed, registers};

registers! {
    /// Characters in a whole scan line, less 5.
    HORIZONTAL_TOTAL = 0x00;
    /// Characters shown, less 1.
    HORIZONTAL_DISPLAY_END = 0x01;
    /// Where the right border ends.
    HORIZONTAL_BLANK_START = 0x02;
    /// Where the left border begins.
    HORIZONTAL_BLANK_END = 0x03 {
        /// the low five bits of the character on which blanking ends.
        END_CHARACTER = 0x1F,
    };
    /// Where the horizontal sync pulse begins.
    HORIZONTAL_RETRACE_START = 0x04;
    /// Where the horizontal sync pulse ends.
    HORIZONTAL_RETRACE_END = 0x05 {
        /// bit 5 of [`HORIZONTAL_BLANK_END`].
        BLANK_END_5 = 0x80,
    };
    /// Scan lines in a whole frame, less 2.
    VERTICAL_TOTAL = 0x06;
    /// Bits 8 and 9 of the vertical registers.
    OVERFLOW = 0x07 {
        /// bit 8 of [`VERTICAL_TOTAL`].
        TOTAL_8 = 0x01,
        /// bit 8 of [`VERTICAL_DISPLAY_END`].
        DISPLAY_8 = 0x02,
        /// bit 8 of [`VERTICAL_RETRACE_START`].
        RETRACE_8 = 0x04,
        /// bit 8 of [`VERTICAL_BLANK_START`].
        BLANK_8 = 0x08,
        /// bit 8 of [`LINE_COMPARE`]. [`PROTECT`] leaves this one bit writable.
        COMPARE_8 = 0x10,
        /// bit 9 of [`VERTICAL_TOTAL`].
        TOTAL_9 = 0x20,
        /// bit 9 of [`VERTICAL_DISPLAY_END`].
        DISPLAY_9 = 0x40,
        /// bit 9 of [`VERTICAL_RETRACE_START`].
        RETRACE_9 = 0x80,
    };
    /// Scrolling finer than the start address allows.
    PRESET_ROW_SCAN = 0x08 {
        /// the line of the first row on which the picture begins.
        FIRST_ROW_SCAN = 0x1F,
        /// characters added to the start address.
        BYTE_PANNING = 0x60,
    };
    /// How many scan lines show one row of memory.
    MAXIMUM_SCAN_LINE = 0x09 {
        /// lines in a row, less 1.
        LAST_ROW_SCAN = 0x1F,
        /// bit 9 of [`VERTICAL_BLANK_START`].
        BLANK_9 = 0x20,
        /// bit 9 of [`LINE_COMPARE`].
        COMPARE_9 = 0x40,
        /// every line is drawn twice.
        DOUBLE_SCAN = 0x80,
    };
    /// The text cursor's top line.
    CURSOR_START = 0x0A {
        /// hides the cursor.
        CURSOR_OFF = 0x20,
    };
    /// The text cursor's bottom line.
    CURSOR_END = 0x0B;
    /// High byte of the top-left address. The card reads it once a frame, as retrace begins.
    START_ADDRESS_HIGH = 0x0C;
    /// Low byte of the top-left address.
    START_ADDRESS_LOW = 0x0D;
    /// High byte of the text cursor's address.
    CURSOR_HIGH = 0x0E;
    /// Low byte of the text cursor's address.
    CURSOR_LOW = 0x0F;
    /// The line on which vertical retrace begins.
    VERTICAL_RETRACE_START = 0x10;
    /// Where vertical retrace ends, its interrupt, and the write lock.
    VERTICAL_RETRACE_END = 0x11 {
        /// the low four bits of the line on which retrace ends.
        END_LINE = 0x0F,
        /// while clear, holds [`INTERRUPT_PENDING`](super::port::INTERRUPT_PENDING) clear.
        ARM_INTERRUPT = 0x10,
        /// retrace makes no interrupt.
        NO_INTERRUPT = 0x20,
        /// registers 0 to 7 ignore writes.
        PROTECT = 0x80,
    };
    /// Scan lines shown, less 1.
    VERTICAL_DISPLAY_END = 0x12;
    /// Half the distance in addresses from one row to the next. It may exceed the screen's width.
    OFFSET = 0x13;
    /// The underline's row, and the addressing of mode 13h.
    UNDERLINE_LOCATION = 0x14 {
        /// the address advances every fourth character.
        COUNT_BY_4 = 0x20,
        /// addresses are multiplied by 4, to follow chain-4. Mode X clears it.
        DOUBLE_WORD = 0x40,
    };
    /// Where the bottom border ends.
    VERTICAL_BLANK_START = 0x15;
    /// Where the top border begins.
    VERTICAL_BLANK_END = 0x16;
    /// How the address counter becomes a memory address.
    MODE_CONTROL = 0x17 {
        /// when clear, row scan bit 0 replaces address bit 13, as on the CGA.
        KEEP_BIT_13 = 0x01,
        /// when clear, row scan bit 1 replaces address bit 14, as on the Hercules card.
        KEEP_BIT_14 = 0x02,
        /// the vertical registers count pairs of lines.
        HALF_LINE_CLOCK = 0x04,
        /// the address advances every second character.
        COUNT_BY_2 = 0x08,
        /// in word mode, counter bit 15 rather than 13 becomes address bit 0.
        WRAP_BIT_15 = 0x20,
        /// addresses are used as they are, not doubled. Mode X sets it.
        BYTE_MODE = 0x40,
        /// the sync signals are on.
        SYNC_ENABLE = 0x80,
    };
    /// The last scan line of the upper screen. Below it the picture restarts at address 0.
    LINE_COMPARE = 0x18;
}

/// The five bits that hold a line within a row, in the cursor and underline registers too.
pub(super) const ROW_SCAN_BITS: u8 = 0x1F;

pub(super) type Crtc = Indexed<{ LINE_COMPARE as usize + 1 }>;

impl Crtc {
    pub(super) fn write_selected(&mut self, value: u8) {
        let writable = match self.index {
            _ if !self.has(VERTICAL_RETRACE_END, PROTECT) => 0xFF,
            HORIZONTAL_TOTAL..=VERTICAL_TOTAL => 0,
            OVERFLOW => COMPARE_8,
            _ => 0xFF,
        };
        self.set(self.index, value & writable | self.selected() & !writable);
    }

    /// A vertical register with its bit 8 from [`OVERFLOW`] and its bit 9 from wherever that is.
    pub(super) fn ten_bits(&self, index: u8, bit_8: u8, bit_9: (u8, u8)) -> usize {
        usize::from(self.get(index))
            | usize::from(self.has(OVERFLOW, bit_8)) << 8
            | usize::from(self.has(bit_9.0, bit_9.1)) << 9
    }

    pub(super) fn total_characters(&self) -> usize {
        usize::from(self.get(HORIZONTAL_TOTAL)) + 5
    }

    /// The scan lines that one step of a vertical register stands for.
    pub(super) fn lines_per_count(&self) -> usize {
        1 + usize::from(self.has(MODE_CONTROL, HALF_LINE_CLOCK))
    }

    pub(super) fn interrupts_at_retrace(&self) -> bool {
        self.get(VERTICAL_RETRACE_END) & (ARM_INTERRUPT | NO_INTERRUPT) == ARM_INTERRUPT
    }

    pub(super) fn line_compare(&self) -> usize {
        self.ten_bits(LINE_COMPARE, COMPARE_8, (MAXIMUM_SCAN_LINE, COMPARE_9))
    }

    pub(super) fn start_address(&self) -> u16 {
        u16::from_be_bytes([self.get(START_ADDRESS_HIGH), self.get(START_ADDRESS_LOW)])
    }

    pub(super) fn cursor_address(&self) -> u16 {
        u16::from_be_bytes([self.get(CURSOR_HIGH), self.get(CURSOR_LOW)])
    }

    /// How far the address counter moves from one row to the next.
    pub(super) fn row_step(&self) -> u16 {
        2 * u16::from(self.get(OFFSET))
    }

    pub(super) fn last_row_scan(&self) -> u8 {
        self.get(MAXIMUM_SCAN_LINE) & LAST_ROW_SCAN
    }

    /// Whether the lines of one row come from different addresses.
    pub(super) fn interleaves_rows(&self) -> bool {
        self.get(MODE_CONTROL) & (KEEP_BIT_13 | KEEP_BIT_14) != KEEP_BIT_13 | KEEP_BIT_14
    }

    pub(super) fn addressing(&self) -> Addressing {
        let shift = if self.has(UNDERLINE_LOCATION, DOUBLE_WORD) {
            2
        } else {
            u32::from(!self.has(MODE_CONTROL, BYTE_MODE))
        };
        let slowdown = if self.has(MODE_CONTROL, COUNT_BY_2) {
            1
        } else {
            2 * u32::from(self.has(UNDERLINE_LOCATION, COUNT_BY_4))
        };
        Addressing {
            shift,
            slowdown,
            wrap_bit: if self.has(MODE_CONTROL, WRAP_BIT_15) {
                15
            } else {
                13
            },
            row_scan_bits: u16::from(!self.get(MODE_CONTROL) & (KEEP_BIT_13 | KEEP_BIT_14)) << 13,
        }
    }
}

/// The wiring between the address counter and the planes.
#[derive(Clone, Copy)]
pub(super) struct Addressing {
    /// 0 in byte mode, 1 in word mode, 2 in double-word mode.
    shift: u32,
    /// The counter advances once in 2 to this power characters.
    slowdown: u32,
    wrap_bit: u32,
    /// The address bits that the row scan replaces.
    row_scan_bits: u16,
}

impl Addressing {
    /// How far apart the addresses of neighbouring characters are, where that is always the same.
    pub fn even_step(self) -> Option<usize> {
        (self.shift != 1 && self.slowdown == 0 && self.row_scan_bits == 0)
            .then_some(1 << self.shift)
    }

    /// The first address of that many characters, if they are all `step` apart.
    #[inline]
    pub fn run(self, counter: u16, row_scan: u8, characters: usize, step: usize) -> Option<usize> {
        let last = characters.checked_sub(1)?;
        let address =
            |character| usize::from(self.address(self.counter(counter, character), row_scan));
        // A line is too short to wrap twice, so one wrap shows at its end.
        let is_even = step == self.addresses_per_count() && self.slowdown == 0;
        (is_even && address(last) == address(0) + last * step).then(|| address(0))
    }

    pub fn addresses_per_count(self) -> usize {
        1 << self.shift
    }

    /// The counter's value at a character of the line that begins at `start`.
    #[inline]
    pub fn counter(self, start: u16, character: usize) -> u16 {
        start.wrapping_add((character >> self.slowdown) as u16)
    }

    #[inline]
    pub fn address(self, counter: u16, row_scan: u8) -> u16 {
        let wrapped = if self.shift == 1 {
            counter >> self.wrap_bit & 1
        } else {
            0
        };
        let address = counter << self.shift | wrapped;
        address & !self.row_scan_bits | u16::from(row_scan) << 13 & self.row_scan_bits
    }
}
