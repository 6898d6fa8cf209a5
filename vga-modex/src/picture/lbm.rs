//! Deluxe Paint's pictures: IFF files of the kinds ILBM, in planes, and PBM, with a byte a pixel.
//!
//! See Electronic Arts, *"ILBM" IFF Interleaved Bitmap*. A stencil is left out, and so is the
//! transparent colour of anything but a brush, as games left them.

use super::file::{Size, damaged, only_clear};
use super::{Decoded, Error, Pixels};
use crate::packing::packed_pixels;

/// The kind of mask that is one more plane in each row.
const MASK_PLANE: u8 = 1;
const MASK_COLOUR: u8 = 2;
/// The Amiga's display modes in which a pixel is more than an index.
const HOLD_AND_MODIFY: u32 = 0x800;
const HALF_BRIGHT: u32 = 0x80;
const TRUE_COLOUR_PLANES: usize = 24;

fn cut_short() -> Error {
    damaged("LBM", "it is cut short")
}

pub(super) fn decode(file: &[u8]) -> Result<Decoded, Error> {
    let (is_planar, chunks) = match file.get(8..).and_then(<[u8]>::split_first_chunk) {
        Some((b"ILBM", chunks)) => (true, chunks),
        Some((b"PBM ", chunks)) => (false, chunks),
        Some(_) => return Err(Error::Unknown),
        None => return Err(cut_short()),
    };
    let chunk = |name: &[u8; 4]| crate::chunks::find(chunks, name, u32::from_be_bytes);
    let needed = |name: &[u8; 4]| {
        let missing = || damaged("LBM", format!("it has no {} chunk", name.escape_ascii()));
        chunk(name).ok_or_else(missing)
    };
    let header: &[u8; 14] = needed(b"BMHD")?.first_chunk().ok_or_else(cut_short)?;
    let word = |at: usize| usize::from(u16::from_be_bytes([header[at], header[at + 1]]));
    let size = Size::new(word(0), word(2))?;
    let [.., planes, masking, compression, _, _, clear] = *header;
    let planes = usize::from(planes);
    let mode = chunk(b"CAMG").and_then(<[u8]>::first_chunk);
    let mode = mode.map_or(0, |&bytes| u32::from_be_bytes(bytes));
    let is_true_colour = is_planar && planes == TRUE_COLOUR_PLANES;
    if mode & HOLD_AND_MODIFY != 0 {
        return Err(Error::Unsupported("the Amiga's HAM mode".into()));
    } else if !(1..=8).contains(&planes) && !is_true_colour {
        return Err(Error::Unsupported(format!(
            "an LBM file of {planes} planes"
        )));
    }

    // Only a brush has a point to hold it by.
    let is_keyed = masking == MASK_COLOUR && chunk(b"GRAB").is_some();
    let decoded = |pixels| Decoded {
        picture: size.picture(pixels),
        opacities: if is_keyed {
            only_clear(clear)
        } else {
            Vec::new()
        },
    };

    let plane_bytes = size.width.div_ceil(16) * 2;
    let row_bytes = match is_planar {
        true => plane_bytes * (planes + usize::from(masking == MASK_PLANE)),
        false => size.width.next_multiple_of(2),
    };
    let (body, length) = (needed(b"BODY")?, row_bytes * size.height);
    let body = match compression {
        0 => body.get(..length).map(<[u8]>::to_vec),
        1 => expand_runs(body, length),
        _ => return Err(Error::Unsupported(format!("LBM compression {compression}"))),
    };
    let body = body.ok_or_else(cut_short)?;
    let rows = body.chunks(row_bytes);
    // Up to eight of each row's planes, as a byte for each pixel.
    let gather = |first: usize, count: usize| {
        let mut values = vec![0; size.width * size.height];
        for (values, row) in values.chunks_mut(size.width).zip(rows.clone()) {
            for (bit, plane) in row.chunks(plane_bytes).skip(first).take(count).enumerate() {
                let dots = values.iter_mut().zip(packed_pixels(plane, 1, size.width));
                dots.for_each(|(value, dot)| *value |= dot << bit);
            }
        }
        values
    };
    if is_true_colour {
        let [red, green, blue] = [0, 8, 16].map(|first| gather(first, 8));
        let pixels = (0..red.len()).map(|at| [red[at], green[at], blue[at]]);
        return Ok(decoded(Pixels::Rgb(pixels.collect())));
    }
    let indices = match is_planar {
        true => gather(0, planes),
        false => rows.flat_map(|row| &row[..size.width]).copied().collect(),
    };
    let colours = needed(b"CMAP")?.as_chunks().0.iter();
    let mut palette: Vec<[u8; 3]> = colours.copied().take(256).collect();
    if mode & HALF_BRIGHT != 0 && planes == 6 {
        palette.resize(32, [0; 3]);
        palette.extend_from_within(..);
        (palette[32..].as_flattened_mut().iter_mut()).for_each(|level| *level /= 2);
    }
    Ok(decoded(Pixels::Indexed { indices, palette }))
}

/// A count is followed by that many bytes and one more, or if it is negative by one to repeat.
fn expand_runs(mut packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let count = packed.split_off_first()?.cast_signed();
        let run = usize::from(count.unsigned_abs()) + 1;
        match count {
            i8::MIN => {}
            -127..0 => bytes.resize(bytes.len() + run, *packed.split_off_first()?),
            0.. => bytes.extend(packed.split_off(..run)?),
        }
    }
    bytes.truncate(length);
    Some(bytes)
}
