//! GIF files as pictures.

use std::num::NonZeroU64;

use gif::{DecodeOptions, Encoder, Frame, MemoryLimit};

use super::file::{Size, damaged};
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
    decoder.read_into_buffer(&mut indices).map_err(failed)?;
    let up_to = |clear: u8| {
        (0..=clear)
            .map(|it| if it == clear { 0 } else { u8::MAX })
            .collect()
    };
    Ok(Decoded {
        picture: Picture {
            origin: (frame.left, frame.top),
            ..size.picture(Pixels::Indexed { indices, palette })
        },
        opacities: frame.transparent.map(up_to).unwrap_or_default(),
    })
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
