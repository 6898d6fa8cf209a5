//! Text modes: the fonts in plane 2, the cursor, blinking and the underline.
//!
//! Each fetch gives a character from plane 0 and its colours from plane 1. The character and the row
//! scan then address one byte of a font, whose bits choose between the two colours.
//!
//! See FreeVGA, "VGA Text Mode Operation" and "Manipulating the Text-mode Cursor".
//!
//! | Quirk | Shown by |
//! |---|---|
//! | A glyph has eight dots. The ninth is blank, except that codes C0h to DFh repeat the eighth | `text-ninth-dot.vga` |
//! | The cursor blinks every 16 frames and text every 32, and no register changes that | `text_mode.rs` |

use std::ops::RangeInclusive;

use super::crtc::{self, ROW_SCAN_BITS};
use super::scan_out::SPREAD;
use super::{PLANES, Vga, attribute};

pub(crate) const FONT_PLANE: usize = 2;
/// Every glyph has room for this many rows, however few are shown.
pub(crate) const GLYPH_BYTES: usize = 32;
const CURSOR_BLINK_FRAMES: u64 = 16;
const TEXT_BLINK_FRAMES: u64 = 32;
/// A frame in which blinking text is lit, and the cursor is not.
pub(super) const FRAME_OF_TEXT_ALONE: u64 = CURSOR_BLINK_FRAMES / 2;

/// Where one of the eight fonts begins. The EGA's four are 16 KiB apart, and the VGA put fonts 4 to
/// 7 in the gaps.
pub(super) fn font_address(font: u8) -> usize {
    const FONT_BYTES: usize = 256 * GLYPH_BYTES;
    usize::from(font % 4 * 2 + font / 4 % 2) * FONT_BYTES
}

/// What stays the same along one scan line of text.
pub(super) struct CharacterGenerator<'a> {
    vga: &'a Vga,
    /// The address of this line of glyph 0, in each of the two fonts.
    glyph_lines: [usize; 2],
    cursor: Option<u16>,
    is_underline_row: bool,
    blinks: bool,
    is_blinked_out: bool,
    joins_box_lines: bool,
}

impl<'a> CharacterGenerator<'a> {
    const SECOND_FONT: u8 = 0x08;
    const BLINKING: u8 = 0x80;
    /// Blue on black, whatever its brightness and blink, is the monochrome card's underline.
    const UNDERLINED: u8 = 0x01;
    const HUE_BITS: u8 = 0x77;
    /// The characters whose lines run on into the next cell.
    const BOX_LINES: RangeInclusive<u8> = 0xC0..=0xDF;

    pub fn new(vga: &'a Vga, row_scan: u8) -> Self {
        let row = |index| vga.crtc.get(index) & ROW_SCAN_BITS;
        let is_lit = |period: u64| vga.beam.retraces % period < period / 2;
        let has_cursor = !vga.crtc.has(crtc::CURSOR_START, crtc::CURSOR_OFF)
            && (row(crtc::CURSOR_START)..=row(crtc::CURSOR_END)).contains(&row_scan)
            && is_lit(CURSOR_BLINK_FRAMES);
        Self {
            vga,
            glyph_lines: vga
                .sequencer
                .font_addresses()
                .map(|font| font + usize::from(row_scan)),
            cursor: has_cursor.then(|| vga.crtc.cursor_address()),
            is_underline_row: row_scan == row(crtc::UNDERLINE_LOCATION),
            blinks: vga.attribute.mode_has(attribute::BLINK),
            is_blinked_out: !is_lit(TEXT_BLINK_FRAMES),
            joins_box_lines: vga.attribute.mode_has(attribute::LINE_GRAPHICS),
        }
    }

    #[inline]
    pub fn dots(&self, counter: u16, [character, colours, ..]: [u8; PLANES]) -> ([u8; 8], u8) {
        let is_blinking = self.blinks && colours & Self::BLINKING != 0;
        let foreground = colours & 0x0F;
        let background = if is_blinking {
            colours & !Self::BLINKING
        } else {
            colours
        } >> 4;
        let is_underlined = self.is_underline_row && colours & Self::HUE_BITS == Self::UNDERLINED;

        let (bits, has_ninth) = if self.cursor == Some(counter) {
            (0xFF, true)
        } else if is_blinking && self.is_blinked_out {
            (0, false)
        } else if is_underlined {
            (0xFF, true)
        } else {
            let font = self.glyph_lines[usize::from(colours & Self::SECOND_FONT != 0)];
            let address = font + usize::from(character) * GLYPH_BYTES;
            let bits = self.vga.memory.fetch(address as u16)[FONT_PLANE];
            (
                bits,
                self.joins_box_lines & Self::BOX_LINES.contains(&character) & (bits & 1 != 0),
            )
        };
        let dots = (SPREAD[usize::from(bits)] * u64::from(foreground ^ background))
            ^ u64::from_le_bytes([background; 8]);
        (
            dots.to_le_bytes(),
            if has_ninth { foreground } else { background },
        )
    }
}
