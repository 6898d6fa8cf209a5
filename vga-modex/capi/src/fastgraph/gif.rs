//! GIF files as pictures.

use std::num::NonZeroU64;

use gif::{DecodeOptions, Encoder, Frame, MemoryLimit};
use vga_modex::pcx::{MAX_PIXELS, Picture, Pixels};

const MEMORY_LIMIT: NonZeroU64 = NonZeroU64::new(MAX_PIXELS as u64).unwrap();

/// The file's first picture.
pub fn decode(file: &[u8]) -> Option<Picture> {
    let mut options = DecodeOptions::new();
    options.set_memory_limit(MemoryLimit::Bytes(MEMORY_LIMIT));
    let mut decoder = options.read_info(file).ok()?;
    let shared = decoder.global_palette().unwrap_or_default().to_vec();
    let frame = decoder.read_next_frame().ok()??;
    let palette = frame
        .palette
        .as_ref()
        .unwrap_or(&shared)
        .as_chunks()
        .0
        .to_vec();
    Some(Picture {
        width: frame.width,
        height: frame.height,
        origin: (frame.left, frame.top),
        pixels: Pixels::Indexed {
            indices: frame.buffer.to_vec(),
            palette,
        },
    })
}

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
