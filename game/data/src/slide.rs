//! `slide.spr`: the pieces of the status screen's projector, as runs of pixels.

use super::problem::Faults;
use super::{Bitmap, PICTURE_WIDTH};

/// The rows of the sheet that the status screen uses.
pub const SLIDE_HEIGHT: usize = 44;

/// The runs fill the sheet from the bottom, so whatever lies above its 44 rows is left out.
pub(super) fn parse(bytes: &[u8]) -> Result<Bitmap, Faults> {
    const PIXELS: usize = PICTURE_WIDTH * SLIDE_HEIGHT;
    let pixels: Vec<_> = (bytes.as_chunks().0.iter())
        .flat_map(|&[colour, count]| std::iter::repeat_n(colour, count.into()))
        .take(PIXELS)
        .collect();
    if pixels.len() < PIXELS {
        let rows = pixels.len() / PICTURE_WIDTH;
        return Err(format!("cut short: its runs fill {rows} of the {SLIDE_HEIGHT} rows").into());
    }
    Ok(Bitmap::new(PICTURE_WIDTH, pixels.len() / PICTURE_WIDTH, pixels).upside_down())
}

pub(super) fn to_bytes(sheet: &Bitmap) -> Vec<u8> {
    (sheet
        .upside_down()
        .pixels()
        .chunk_by(|left, right| left == right))
    .flat_map(|run| run.chunks(u8::MAX.into()))
    .flat_map(|run| [run[0], run.len() as u8])
    .collect()
}
