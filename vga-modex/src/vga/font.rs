//! The BIOS fonts, in code page 437. In each row of a glyph the top bit is the leftmost dot.
//!
//! The 8×8 shapes are the `font8x8` crate's, with our own for the symbols that it lacks. The taller
//! fonts are the same shapes stretched.

use std::sync::LazyLock;

use font8x8::{
    BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, LATIN_FONTS, MISC_FONTS, UnicodeFonts,
};

/// The characters of codes 01h to 1Fh.
const SYMBOLS: &str = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// The characters of codes 7Fh to FFh.
const UPPER_HALF: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»\
    ░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// The top row is in the highest byte.
const OWN_GLYPHS: [(char, u64); 40] = [
    ('☺', 0x7E81_A581_A599_817E),
    ('☻', 0x7EFF_DBFF_DBE7_FF7E),
    ('♥', 0x6CFE_FEFE_7C38_1000),
    ('♦', 0x1038_7CFE_7C38_1000),
    ('♣', 0x3838_D6FE_D610_3800),
    ('♠', 0x1038_7CFE_FE10_3800),
    ('•', 0x0000_183C_3C18_0000),
    ('◘', 0xFFFF_E7C3_C3E7_FFFF),
    ('○', 0x003C_4242_4242_3C00),
    ('◙', 0xFFC3_BDBD_BDBD_C3FF),
    ('♂', 0x0F03_0579_CCCC_7800),
    ('♀', 0x3C66_663C_183C_1800),
    ('♪', 0x181C_1612_1070_F060),
    ('♫', 0x3F3F_2121_27E7_E000),
    ('☼', 0x1054_38EE_3854_1000),
    ('►', 0xC0F0_FCFE_FCF0_C000),
    ('◄', 0x061E_7EFE_7E1E_0600),
    ('↕', 0x183C_5A18_185A_3C18),
    ('‼', 0x6C6C_6C6C_6C00_6C00),
    ('▬', 0x0000_0000_FEFE_FE00),
    ('↨', 0x183C_5A18_5A3C_187E),
    ('↑', 0x183C_7EDB_1818_1800),
    ('↓', 0x1818_18DB_7E3C_1800),
    ('→', 0x080C_FEFF_FE0C_0800),
    ('←', 0x1030_7FFF_7F30_1000),
    ('∟', 0x0060_6060_607E_0000),
    ('↔', 0x0024_42FF_4224_0000),
    ('▲', 0x0010_3838_7CFE_FE00),
    ('▼', 0x00FE_FE7C_3838_1000),
    ('⌂', 0x1028_4482_8282_FE00),
    ('∞', 0x0000_6699_9966_0000),
    ('∩', 0x0038_6CC6_C6C6_C600),
    ('≡', 0x00FE_00FE_00FE_0000),
    ('⌠', 0x0E19_1818_1818_1818),
    ('⌡', 0x1818_1818_1818_9870),
    ('≈', 0x0072_9C00_729C_0000),
    ('∙', 0x0000_3838_3800_0000),
    ('√', 0x0704_0408_C850_3000),
    ('ⁿ', 0x5864_4444_0000_0000),
    ('■', 0x007E_7E7E_7E7E_0000),
];

static GLYPHS: LazyLock<Vec<[u8; 8]>> = LazyLock::new(|| characters().map(draw).collect());

/// The character of every code, in order.
pub(crate) fn characters() -> impl Iterator<Item = char> {
    std::iter::once('\0')
        .chain(SYMBOLS.chars())
        .chain(' '..='~')
        .chain(UPPER_HALF.chars())
}

fn draw(character: char) -> [u8; 8] {
    if let Some((_, rows)) = OWN_GLYPHS.iter().find(|(own, _)| *own == character) {
        return rows.to_be_bytes();
    }
    let sets: [&dyn UnicodeFonts; 6] = [
        &BASIC_FONTS,
        &LATIN_FONTS,
        &BOX_FONTS,
        &BLOCK_FONTS,
        &GREEK_FONTS,
        &MISC_FONTS,
    ];
    sets.iter()
        .find_map(|set| set.get(character))
        .unwrap_or_default()
        .map(u8::reverse_bits)
}

/// The code page 437 code of a character, if it has one.
pub fn cp437(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    characters()
        .position(|known| known == character)
        .map(|code| code as u8)
}

/// The code that shows a character: its own, or that of `?` if code page 437 lacks it.
pub fn code_for(character: char) -> u8 {
    cp437(character).unwrap_or(b'?')
}

/// A glyph of the font of the 200-line modes.
pub fn glyph_8x8(code: u8) -> [u8; 8] {
    GLYPHS[usize::from(code)]
}

/// A glyph of the font of the 350-line modes.
pub fn glyph_8x14(code: u8) -> [u8; 14] {
    // Letters end on row 6, so row 7 and the crowded row 2 are the ones not doubled.
    [0, 0, 1, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7].map(|row| glyph_8x8(code)[row])
}

/// A glyph of the font of text mode and the 480-line modes.
pub fn glyph_8x16(code: u8) -> [u8; 16] {
    std::array::from_fn(|row| glyph_8x8(code)[row / 2])
}

/// A glyph of the font that suits `height`, cut or padded to 16 rows.
pub(crate) fn glyph(code: u8, height: usize) -> [u8; 16] {
    let mut rows = [0; 16];
    match height {
        ..14 => rows[..8].copy_from_slice(&glyph_8x8(code)),
        14..16 => rows[..14].copy_from_slice(&glyph_8x14(code)),
        _ => rows = glyph_8x16(code),
    }
    rows
}
