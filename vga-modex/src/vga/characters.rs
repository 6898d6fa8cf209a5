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

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::crtc::{self, ROW_SCAN_BITS};
use super::scan_out::SPREAD;
use super::{PLANES, Vga, attribute};

pub(crate) const FONT_PLANE: usize = 2;
/// Every glyph has room for this many rows, however few are shown.
pub(crate) const GLYPH_BYTES: usize = 32;
const BLINKING: u8 = 0x80;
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
    has_cursor_or_underline: bool,
    inks: &'static [Ink; 256],
    joins_box_lines: bool,
}

impl<'a> CharacterGenerator<'a> {
    const SECOND_FONT: u8 = 0x08;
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
        let is_underline_row = row_scan == row(crtc::UNDERLINE_LOCATION);
        Self {
            vga,
            glyph_lines: vga
                .sequencer
                .font_addresses()
                .map(|font| font + usize::from(row_scan)),
            cursor: has_cursor.then(|| vga.crtc.cursor_address()),
            is_underline_row,
            has_cursor_or_underline: has_cursor || is_underline_row,
            inks: match vga.attribute.mode_has(attribute::BLINK) {
                false => &INKS[0],
                true if is_lit(TEXT_BLINK_FRAMES) => &INKS[1],
                true => &INKS[2],
            },
            joins_box_lines: vga.attribute.mode_has(attribute::LINE_GRAPHICS),
        }
    }

    /// The first eight dots, and the ninth. Most lines take no branch that depends on the cell.
    #[inline(always)]
    pub fn dots(&self, counter: u16, [character, colours, ..]: [u8; PLANES]) -> ([u8; 8], u8) {
        let Ink {
            background,
            difference,
        } = self.inks[usize::from(colours)];
        if self.has_cursor_or_underline {
            let solid = |colour: u8| ([colour; 8], colour);
            if self.cursor == Some(counter) {
                return solid(colours & 0x0F);
            } else if self.is_underline_row && colours & Self::HUE_BITS == Self::UNDERLINED {
                return solid((background ^ difference) as u8);
            }
        }
        let font = self.glyph_lines[usize::from(colours & Self::SECOND_FONT != 0)];
        let address = font + usize::from(character) * GLYPH_BYTES;
        let bits = self.vga.memory.fetch(address as u16)[FONT_PLANE];
        let lit = (SPREAD[usize::from(bits)] * 0xFF) & difference;
        let has_ninth = self.joins_box_lines & Self::BOX_LINES.contains(&character);
        let ninth = select_unpredictable(has_ninth, lit >> 56, 0) ^ background;
        ((lit ^ background).to_le_bytes(), ninth as u8)
    }
}

/// A cell's colours, in every byte of a word.
#[derive(Clone, Copy)]
struct Ink {
    background: u64,
    /// What the foreground differs by.
    difference: u64,
}

/// The ink of every colour byte: with no blinking, while blinking text is lit, and while it is not.
static INKS: [[Ink; 256]; 3] = [inks(0, 0), inks(BLINKING, 0), inks(BLINKING, BLINKING)];

/// The bit `blinking` is taken from the background, and the bit `hiding` hides the character.
const fn inks(blinking: u8, hiding: u8) -> [Ink; 256] {
    let mut table = [Ink {
        background: 0,
        difference: 0,
    }; 256];
    let mut index = 0;
    while index < table.len() {
        let colours = index as u8;
        let background = (colours & !blinking) >> 4;
        let foreground = if colours & hiding == 0 {
            colours & 0x0F
        } else {
            background
        };
        table[index] = Ink {
            background: u64::from_le_bytes([background; 8]),
            difference: u64::from_le_bytes([foreground ^ background; 8]),
        };
        index += 1;
    }
    table
}
