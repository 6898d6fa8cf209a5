//! PNG files of every colour type and depth.

use std::io::Cursor;

use png::{ColorType, Transformations};

use super::file::{Size, damaged};
use super::{Decoded, Error, Pixels};
use crate::packing::packed_pixels;

pub(super) fn decode(file: &[u8]) -> Result<Decoded, Error> {
    let failed = |error| damaged("PNG", error);
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(failed)?;
    Size::new(header.width as usize, header.height as usize)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(failed)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(failed)?;
    let size = Size::new(frame.width as usize, frame.height as usize)?;
    samples.truncate(frame.buffer_size());
    let mut opacities = Vec::new();
    let pixels = match frame.color_type {
        ColorType::Indexed => {
            let info = reader.info();
            let palette = info.palette.as_deref();
            let palette = palette.ok_or_else(|| damaged("PNG", "it has no palette"))?;
            opacities = info.trns.as_deref().unwrap_or_default().to_vec();
            // The decoder can only expand small indices to colours.
            let rows = samples.chunks(frame.line_size);
            let indices = |row| packed_pixels(row, frame.bit_depth as usize, size.width);
            Pixels::Indexed {
                indices: rows.flat_map(indices).collect(),
                palette: palette.as_chunks().0.to_vec(),
            }
        }
        ColorType::GrayscaleAlpha => {
            let coloured = |&[grey, opacity]: &[u8; 2]| [grey, grey, grey, opacity];
            Pixels::Rgba(samples.as_chunks().0.iter().map(coloured).collect())
        }
        _ => Pixels::Rgba(samples.as_chunks().0.to_vec()),
    };
    let picture = size.picture(pixels);
    Ok(Decoded { picture, opacities })
}
