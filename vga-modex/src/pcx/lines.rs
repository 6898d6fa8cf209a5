//! The scan lines that follow the header.

// Only the `pcx` crate's run-length coder is used. Its reader refuses an alpha plane and ignores
// a two-colour palette, and its writer lets runs cross scan lines, which other programs refuse.
use pcx::low_level::rle::{Compressor, Decompressor};

use super::Header;
use std::io::{self, Read, Write};

/// Takes the lines from the front of `rest`, and returns their samples.
pub fn read(header: &Header, rest: &mut &[u8]) -> io::Result<Vec<u8>> {
    if header.is_run_length_coded {
        read_samples(header, Decompressor::new(rest))
    } else {
        read_samples(header, rest)
    }
}

/// One index a pixel, or at 8 bits one byte a plane, pixel by pixel.
fn read_samples(header: &Header, mut source: impl Read) -> io::Result<Vec<u8>> {
    let (width, bits) = (usize::from(header.width), usize::from(header.bits));
    let channels = if bits == 8 { header.planes.into() } else { 1 };
    let mut line = vec![0; header.line_bytes.into()];
    let mut samples = Vec::new();
    for y in 0..header.height {
        let start = samples.len();
        samples.resize(start + width * channels, 0);
        let row = &mut samples[start..];
        for plane in 0..header.planes {
            // Some writers leave out the padding after the very last line.
            if (y + 1, plane + 1) == (header.height, header.planes) {
                line.truncate(header.unpadded_line_bytes());
            }
            source.read_exact(&mut line)?;
            unpack_plane(&line, bits, plane.into(), channels, row);
        }
    }
    Ok(samples)
}

pub fn write(header: &Header, samples: &[u8], file: &mut Vec<u8>) -> io::Result<()> {
    let planes = usize::from(header.planes);
    let mut line = vec![0; header.line_bytes.into()];
    for row in samples.chunks(usize::from(header.width) * planes) {
        for plane in 0..planes {
            for (byte, pixel) in line.iter_mut().zip(row.chunks(planes)) {
                *byte = pixel[plane];
            }
            // A coder to each line, told of no line length, ends every run with its line.
            let mut coder = Compressor::new(&mut *file, 0);
            coder.write_all(&line)?;
            coder.finish()?;
        }
    }
    Ok(())
}

/// Adds one plane of a scan line to `row`, which has `channels` bytes a pixel.
fn unpack_plane(line: &[u8], bits: usize, plane: usize, channels: usize, row: &mut [u8]) {
    if bits == 8 {
        for (pixel, &byte) in row.chunks_mut(channels).zip(line) {
            pixel[plane] = byte;
        }
        return;
    }
    for (x, index) in row.iter_mut().enumerate() {
        let first_bit = x * bits;
        let value = line[first_bit / 8] << (first_bit % 8) >> (8 - bits);
        *index |= value << (plane * bits);
    }
}
