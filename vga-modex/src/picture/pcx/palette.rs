//! The colours of an indexed picture: in the header if there are at most 16, else at the end.

use super::Error;
use super::header::{Header, PALETTE_KIND_GREY, offset, word};

/// Version 3 is Paintbrush 2.8 "without palette information".
const VERSION_WITHOUT_PALETTE: u8 = 3;
const PALETTE_MARKER: u8 = 12;
const PALETTE_BYTES: usize = 256 * 3;

/// In a CGA colour map: the colour burst is off, which on an RGB monitor gives a third set.
const CGA_BURST_OFF: u8 = 0x80;
/// In a CGA colour map: the set that ends in white, not the one that ends in yellow.
const CGA_WHITE_SET: u8 = 0x40;
/// In a CGA colour map: the set's bright colours.
const CGA_BRIGHT: u8 = 0x20;
const BLACK: u8 = 0;
const WHITE: u8 = 15;

/// Ends `file` with 256 colours, black past the end of `palette`.
pub fn append(palette: &[[u8; 3]], file: &mut Vec<u8>) {
    file.push(PALETTE_MARKER);
    let end = file.len() + PALETTE_BYTES;
    file.extend(palette.as_flattened());
    file.resize(end, 0);
}

/// The palette of a 256-colour file, in which `rest` follows the pixels.
pub fn trailing(file: &[u8], rest: &[u8]) -> Result<Vec<[u8; 3]>, Error> {
    // It ends the file, unless a transfer padded the file to a whole block.
    let candidates = [
        rest.last_chunk::<{ PALETTE_BYTES + 1 }>(),
        rest.first_chunk(),
    ];
    match candidates
        .into_iter()
        .flatten()
        .find(|block| block[0] == PALETTE_MARKER)
    {
        Some(block) => Ok(block[1..].as_chunks().0.to_vec()),
        None if word(file, offset::PALETTE_KIND) == PALETTE_KIND_GREY => {
            Ok((0..=u8::MAX).map(|level| [level; 3]).collect())
        }
        None => Err(Error::NoPalette),
    }
}

/// The palette of a file of up to 16 colours: the header's, or the display's if that is blank.
///
/// In place of two or four RGB triples a header may hold a CGA colour map, and no field says so.
/// It is taken for one only where it makes little sense as RGB.
pub fn in_header(file: &[u8], header: &Header, indices: &[u8]) -> Vec<[u8; 3]> {
    let colours = 1 << (header.bits * header.planes);
    let stored: &[[u8; 3]] = file[offset::PALETTE..][..3 * colours].as_chunks().0;
    let has_palette = file[offset::VERSION] != VERSION_WITHOUT_PALETTE;
    let is_blank = stored.iter().all(|&colour| colour == stored[0]);
    let numbers = match (header.bits, stored) {
        (2, [_, _, _, _]) if !has_palette => {
            cga_colours(BLACK, CGA_WHITE_SET | CGA_BRIGHT).to_vec()
        }
        // An RGB palette is filled from the front, so no picture needs a second black at its end.
        (2, &[first, second, [0, 0, 0], [0, 0, 0]])
            if holds_only_cga_fields(file, first, second) || indices.contains(&3) =>
        {
            cga_colours(first[0] >> 4, cga_select(file, first, second)).to_vec()
        }
        // With two colours, the CGA's one adjustable colour is the ink.
        (_, &[first @ [ink @ 0x10..=u8::MAX, ..], second])
            if has_palette
                && holds_only_cga_fields(file, first, second)
                && states_a_cga_screen(file) =>
        {
            vec![BLACK, ink >> 4]
        }
        (_, [_, _]) if is_blank || !has_palette => vec![BLACK, WHITE],
        _ if has_palette && !(is_blank && stored[0] == [0; 3]) => return stored.to_vec(),
        _ => (0..colours as u8).collect(),
    };
    numbers.into_iter().map(ega_colour).collect()
}

/// Programs from the CGA's time leave the palette kind, which came later, at 0.
fn predates_palette_kind(file: &[u8]) -> bool {
    word(file, offset::PALETTE_KIND) == 0
}

/// ZSoft's technical reference puts a CGA colour map in the top four bits of the first triple and
/// the top three of the second. Old programs set the rest of those two bytes as well.
fn holds_only_cga_fields(file: &[u8], first: [u8; 3], second: [u8; 3]) -> bool {
    let ([background, 0, 0], [select, 0, 0]) = (first, second) else {
        return false;
    };
    let spare_bits = background & 0x0F | select & !(CGA_BURST_OFF | CGA_WHITE_SET | CGA_BRIGHT);
    spare_bits == 0 || predates_palette_kind(file)
}

/// The bits that choose a set. Later versions of Paintbrush fill whole triples, and the second is
/// then roughly the set's first colour: green or not, and bright or not. The reference is silent on
/// that, so it is inferred from their files.
fn cga_select(file: &[u8], first: [u8; 3], second: [u8; 3]) -> u8 {
    const HALFWAY_TO_BRIGHT: u8 = 0xAAu8.midpoint(0xFF);
    let [select, green, blue] = second;
    if predates_palette_kind(file) || [first[1], first[2], green, blue] == [0; 4] {
        return select;
    }
    let set = if green > blue { 0 } else { CGA_WHITE_SET };
    let is_bright = green.max(blue) > HALFWAY_TO_BRIGHT;
    if is_bright { set | CGA_BRIGHT } else { set }
}

/// Programs for the CGA wrote the screen's size where later ones write dots per inch.
fn states_a_cga_screen(file: &[u8]) -> bool {
    let resolution = [0, 2].map(|at| word(file, offset::RESOLUTION + at));
    matches!(resolution, [320 | 640, 200])
}

/// The EGA's numbers for the four colours that a CGA shows.
fn cga_colours(background: u8, select: u8) -> [u8; 4] {
    const GREEN_RED_BROWN: [u8; 3] = [2, 4, 6];
    const CYAN_MAGENTA_GREY: [u8; 3] = [3, 5, 7];
    const CYAN_RED_GREY: [u8; 3] = [3, 4, 7];
    const INTENSITY: u8 = 8;
    let set = if select & CGA_BURST_OFF != 0 {
        CYAN_RED_GREY
    } else if select & CGA_WHITE_SET != 0 {
        CYAN_MAGENTA_GREY
    } else {
        GREEN_RED_BROWN
    };
    let intensity = if select & CGA_BRIGHT != 0 {
        INTENSITY
    } else {
        0
    };
    let [first, second, third] = set.map(|colour| colour | intensity);
    [background, first, second, third]
}

/// A colour of the EGA's start-up palette, whose bits are intensity, red, green and blue.
fn ega_colour(index: u8) -> [u8; 3] {
    const BROWN: u8 = 6;
    if index == BROWN {
        return [0xaa, 0x55, 0];
    }
    [2, 1, 0].map(|bit| (index >> bit & 1) * 0xaa + (index >> 3) * 0x55)
}
