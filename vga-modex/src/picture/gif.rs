//! GIF files as pictures.

use std::num::NonZeroU64;

use gif::{DecodeOptions, Encoder, Frame, MemoryLimit};

use super::file::{Size, damaged, only_clear};
use super::pcx::MAX_PIXELS;
use super::{Decoded, Error, Picture, Pixels};

const MEMORY_LIMIT: NonZeroU64 = NonZeroU64::new(MAX_PIXELS as u64).unwrap();

/// The file's first picture.
///
/// # Errors
/// If it is not a whole GIF file, or has more than [`MAX_PIXELS`].
pub fn decode(file: &[u8]) -> Result<Decoded, Error> {
    let failed = |error| damaged("GIF", error);
    let mut options = DecodeOptions::new();
    options.set_memory_limit(MemoryLimit::Bytes(MEMORY_LIMIT));
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(file).map_err(failed)?;
    let frame = decoder.next_frame_info().map_err(failed)?;
    let frame = frame
        .ok_or_else(|| damaged("GIF", "it has no picture"))?
        .clone();
    let size = Size::new(frame.width.into(), frame.height.into())?;
    let palette = decoder.palette().map_err(failed)?.as_chunks().0.to_vec();
    let mut indices = vec![0; size.width * size.height];
    // In one piece, because row by row the crate can miss the end of an interlaced picture.
    if !decoder.fill_buffer(&mut indices).map_err(failed)? {
        return Err(damaged("GIF", "it is cut short"));
    }
    if frame.interlaced {
        let stored = indices.clone();
        let passes = [(0, 8), (4, 8), (2, 4), (1, 2)].into_iter();
        let order = passes.flat_map(|(first, step)| (first..size.height).step_by(step));
        for (row, y) in stored.chunks(size.width).zip(order) {
            indices[y * size.width..][..size.width].copy_from_slice(row);
        }
    }
    Ok(Decoded {
        picture: Picture {
            origin: (frame.left, frame.top),
            ..size.picture(Pixels::Indexed { indices, palette })
        },
        opacities: frame.transparent.map(only_clear).unwrap_or_default(),
    })
}

/// [`decode`], in its place on the file's whole screen. Optimisers trim a picture's clear edges.
pub(super) fn decode_screen(file: &[u8]) -> Result<Decoded, Error> {
    const BACKGROUND_AT: usize = 11;
    let Decoded { picture, opacities } = decode(file)?;
    let word = |at: usize| usize::from(u16::from_le_bytes([file[at], file[at + 1]]));
    let (left, top, width) = (
        usize::from(picture.origin.0),
        usize::from(picture.origin.1),
        usize::from(picture.width),
    );
    let size = Size::new(
        word(6).max(left + width),
        word(8).max(top + usize::from(picture.height)),
    )?;
    let mut pixels = picture.pixels;
    if let Pixels::Indexed { indices, .. } = &mut pixels {
        let clear = opacities.len().checked_sub(1).map(|number| number as u8);
        let mut screen = vec![clear.unwrap_or(file[BACKGROUND_AT]); size.width * size.height];
        for (out, row) in screen
            .chunks_mut(size.width)
            .skip(top)
            .zip(indices.chunks(width))
        {
            out[left..][..width].copy_from_slice(row);
        }
        *indices = screen;
    }
    let picture = size.picture(pixels);
    Ok(Decoded { picture, opacities })
}

/// Writes an indexed picture. One in true colour, or too far from the origin, gives `None`.
pub fn encode(picture: Picture) -> Option<Vec<u8>> {
    let Picture {
        width,
        height,
        origin: (left, top),
        pixels,
    } = picture;
    let Pixels::Indexed { indices, palette } = pixels else {
        return None;
    };
    let (right, bottom) = (left.checked_add(width)?, top.checked_add(height)?);
    let mut encoder = Encoder::new(Vec::new(), right, bottom, palette.as_flattened()).ok()?;
    let frame = Frame {
        left,
        top,
        width,
        height,
        buffer: indices.into(),
        ..Frame::default()
    };
    encoder.write_frame(&frame).ok()?;
    encoder.into_inner().ok()
}
