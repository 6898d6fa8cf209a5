//! The colours of an indexed picture: in the header if there are at most 16, else at the end.

use super::Error;
use super::header::{PALETTE_KIND_GREY, offset, word};

/// Version 3 is Paintbrush 2.8 "without palette information".
const VERSION_WITHOUT_PALETTE: u8 = 3;
const PALETTE_MARKER: u8 = 12;
const PALETTE_BYTES: usize = 256 * 3;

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
pub fn in_header(file: &[u8], colours: usize) -> Vec<[u8; 3]> {
    let stored: &[[u8; 3]] = file[offset::PALETTE..][..3 * colours].as_chunks().0;
    let blank = match stored {
        [paper, ink] => paper == ink,
        _ => stored.iter().all(|&colour| colour == [0; 3]),
    };
    if !blank && file[offset::VERSION] != VERSION_WITHOUT_PALETTE {
        return stored.to_vec();
    }
    match colours {
        2 => vec![[0; 3], [u8::MAX; 3]],
        _ => (0..colours as u8).map(ega_colour).collect(),
    }
}

/// A colour of the EGA's start-up palette, whose bits are intensity, red, green and blue.
fn ega_colour(index: u8) -> [u8; 3] {
    const BROWN: u8 = 6;
    if index == BROWN {
        return [0xaa, 0x55, 0];
    }
    [2, 1, 0].map(|bit| (index >> bit & 1) * 0xaa + (index >> 3) * 0x55)
}
