//! The scan lines that follow the header, and their run-length coding.

use super::Header;

/// A byte with both of these bits counts, in its other six, the copies of the byte after it.
const RUN: u8 = 0xC0;
/// 63 would fit. This is fixed, so that a picture which is built again has the same bytes.
const LONGEST_RUN: usize = 62;

/// Takes the lines from the front of `rest`, and returns their samples: one index a pixel, or at
/// 8 bits one byte a plane, pixel by pixel. `None` if the file ends first.
pub fn read(header: &Header, rest: &mut &[u8]) -> Option<Vec<u8>> {
    let (width, bits) = (usize::from(header.width), usize::from(header.bits));
    let channels = if bits == 8 { header.planes.into() } else { 1 };
    // A small file that claims a large picture gets no more room than it could fill.
    let room =
        (width * channels * usize::from(header.height)).min(rest.len().saturating_mul(8 * 32));
    // A run may go on into the next line.
    let (mut copies, mut value) = (0, 0);
    let mut fill = |mut line: &mut [u8]| {
        while let Some(first) = line.first_mut() {
            if copies == 0 {
                match *rest.split_off_first()? {
                    count @ RUN.. if header.is_run_length_coded => {
                        (copies, value) = (usize::from(count & !RUN), *rest.split_off_first()?);
                    }
                    byte => {
                        *first = byte;
                        line = &mut line[1..];
                        continue;
                    }
                }
            }
            let run = line.split_off_mut(..copies.min(line.len()))?;
            run.fill(value);
            copies -= run.len();
        }
        Some(())
    };
    let mut line = vec![0; header.line_bytes.into()];
    let mut samples = Vec::with_capacity(room);
    for y in 0..header.height {
        let start = samples.len();
        samples.resize(start + width * channels, 0);
        let row = &mut samples[start..];
        for plane in 0..header.planes {
            // Some writers leave out the padding after the very last line.
            if (y + 1, plane + 1) == (header.height, header.planes) {
                line.truncate(header.unpadded_line_bytes());
            }
            fill(&mut line)?;
            unpack_plane(&line, bits, plane.into(), channels, row);
        }
    }
    Some(samples)
}

/// Every run ends with its line, because other programs refuse one that goes on.
pub fn write(header: &Header, samples: &[u8], file: &mut Vec<u8>) {
    let planes = usize::from(header.planes);
    let mut line = vec![0; header.line_bytes.into()];
    for row in samples.chunks(usize::from(header.width) * planes) {
        for plane in 0..planes {
            for (byte, pixel) in line.iter_mut().zip(row.chunks(planes)) {
                *byte = pixel[plane];
            }
            write_line(&line, file);
        }
    }
}

/// Writes one plane of a scan line.
pub fn write_line(line: &[u8], file: &mut Vec<u8>) {
    let runs = line.chunk_by(u8::eq);
    for run in runs.flat_map(|run| run.chunks(LONGEST_RUN)) {
        match *run {
            [byte @ ..RUN] => file.push(byte),
            _ => file.extend([RUN | run.len() as u8, run[0]]),
        }
    }
}

/// Adds one plane of a scan line to `row`, which has `channels` bytes a pixel.
fn unpack_plane(line: &[u8], bits: usize, plane: usize, channels: usize, row: &mut [u8]) {
    if (bits, channels) == (8, 1) {
        return row.copy_from_slice(&line[..row.len()]);
    } else if bits == 8 {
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
