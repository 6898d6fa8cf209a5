//! The bitmap files of Windows and OS/2.
//!
//! The crates that read them lose the colour numbers of run-length and 16-colour files, or misplace
//! pixels after a jump, and those numbers are what a game draws with.

use super::file::{Size, damaged};
use super::{Error, Picture, Pixels};
use crate::packing::packed_pixels;

const FILE_HEADER_BYTES: usize = 14;
/// OS/2's first header has 16-bit sizes, and its colours no fourth byte.
const OS2_HEADER_BYTES: usize = 12;

/// Where the fields are in the file.
mod offset {
    pub const PIXELS: usize = 10;
    pub const HEADER_BYTES: usize = 14;
    pub const WIDTH: usize = 18;
    pub const OS2_HEIGHT: usize = 20;
    pub const OS2_BITS: usize = 24;
    pub const HEIGHT: usize = 22;
    pub const BITS: usize = 28;
    pub const COMPRESSION: usize = 30;
    pub const COLOURS: usize = 46;
    pub const MASKS: usize = 54;
    pub const OPACITY_MASK: usize = 66;
}

const PLAIN: u32 = 0;
const RUNS_OF_8: u32 = 1;
const RUNS_OF_4: u32 = 2;
const MASKED: u32 = 3;

fn cut_short() -> Error {
    damaged("BMP", "it is cut short")
}

fn number(bytes: &[u8]) -> u32 {
    (bytes.iter().rev()).fold(0, |number, &byte| number << 8 | u32::from(byte))
}

pub(super) fn decode(file: &[u8]) -> Result<Picture, Error> {
    let field =
        |at: usize, length: usize| file.get(at..at + length).map(number).ok_or_else(cut_short);
    let header_bytes = field(offset::HEADER_BYTES, 4)? as usize;
    let header_end = header_bytes.saturating_add(FILE_HEADER_BYTES);
    // Headers have grown over the years, and a field that one lacks is 0.
    let optional = |at: usize| {
        if at + 4 <= header_end {
            field(at, 4)
        } else {
            Ok(0)
        }
    };
    let is_os2 = header_bytes == OS2_HEADER_BYTES;
    let (width, height, bits) = match is_os2 {
        true => (
            field(offset::WIDTH, 2)?,
            field(offset::OS2_HEIGHT, 2)?,
            field(offset::OS2_BITS, 2)?,
        ),
        false => (
            field(offset::WIDTH, 4)?,
            field(offset::HEIGHT, 4)?,
            field(offset::BITS, 2)?,
        ),
    };
    let (height, bits) = (height.cast_signed(), bits as usize);
    let size = Size::new(width as usize, height.unsigned_abs() as usize)?;
    let pixels_start = field(offset::PIXELS, 4)? as usize;
    let data = file.get(pixels_start..).ok_or_else(cut_short)?;
    let rows = || {
        let (used, row_bytes) = (
            (size.width * bits).div_ceil(8),
            (size.width * bits).div_ceil(32) * 4,
        );
        // Some writers leave out the last row's padding.
        let is_whole = data.len() >= (size.height - 1) * row_bytes + used;
        let rows = data.chunks(row_bytes).take(size.height);
        is_whole
            .then(|| rows.map(move |row| &row[..used]))
            .ok_or_else(cut_short)
    };
    let indexed = |indices| {
        let entries = file.get(header_end..pixels_start).unwrap_or_default();
        let count = match optional(offset::COLOURS)? as usize {
            0 => 1 << bits,
            count => count.min(1 << bits),
        };
        let entries = entries.chunks_exact(if is_os2 { 3 } else { 4 }).take(count);
        let palette = entries.map(|it| [it[2], it[1], it[0]]).collect();
        let indices = top_first(indices, size, height);
        Ok::<_, Error>(Pixels::Indexed { indices, palette })
    };
    let true_colour = |masks: [u32; 4]| {
        let words = rows()?.flat_map(|row| row.chunks(bits / 8)).map(number);
        let pixels = words.map(|word| masks.map(|mask| level(word, mask)));
        Ok::<_, Error>(Pixels::Rgba(top_first(pixels.collect(), size, height)))
    };
    let pixels = match (optional(offset::COMPRESSION)?, bits) {
        (PLAIN, 1 | 2 | 4 | 8) => indexed(
            rows()?
                .flat_map(|row| packed_pixels(row, bits, size.width))
                .collect(),
        ),
        (RUNS_OF_8, 8) | (RUNS_OF_4, 4) => {
            indexed(expand_runs(data, bits, size).ok_or_else(cut_short)?)
        }
        (PLAIN, 16) => true_colour([0x7C00, 0x03E0, 0x001F, 0]),
        (PLAIN, 24 | 32) => true_colour([0xFF_0000, 0xFF00, 0xFF, 0]),
        (MASKED, 16 | 32) => {
            let [red, green, blue] = [0, 4, 8].map(|at| field(offset::MASKS + at, 4));
            true_colour([red?, green?, blue?, optional(offset::OPACITY_MASK)?])
        }
        (compression, _) => Err(Error::Unsupported(format!(
            "a BMP file of {bits} bits and compression {compression}"
        ))),
    };
    Ok(size.picture(pixels?))
}

/// The part of `word` under `mask`, from 0 to 255. With no mask it is full, as a missing opacity is.
fn level(word: u32, mask: u32) -> u8 {
    let scaled = (u64::from(word & mask) * 255 + u64::from(mask / 2)).checked_div(mask.into());
    scaled.map_or(u8::MAX, |level| level as u8)
}

/// Rows are stored from the bottom, unless the height is negative.
fn top_first<T: Copy>(pixels: Vec<T>, size: Size, height: i32) -> Vec<T> {
    match height {
        ..0 => pixels,
        _ => pixels.rchunks(size.width).flatten().copied().collect(),
    }
}

/// Pixels that the runs jump over are 0, and those outside the picture are dropped.
fn expand_runs(mut data: &[u8], bits: usize, size: Size) -> Option<Vec<u8>> {
    const END_OF_ROW: u8 = 0;
    const END_OF_PICTURE: u8 = 1;
    const JUMP: u8 = 2;
    let mut pixels = vec![0; size.width * size.height];
    let (mut x, mut y) = (0_usize, 0);
    while y < size.height && (x < size.width || y + 1 < size.height) {
        let repeated;
        let (bytes, count) = match *data.split_off(..2)?.first_chunk()? {
            [0, END_OF_ROW] => {
                (x, y) = (0, y + 1);
                continue;
            }
            [0, END_OF_PICTURE] => break,
            [0, JUMP] => {
                let steps = data.split_off(..2)?;
                (x, y) = (x.saturating_add(steps[0].into()), y + usize::from(steps[1]));
                continue;
            }
            [0, count] => (
                data.split_off(..(usize::from(count) * bits).div_ceil(16) * 2)?,
                count,
            ),
            [count, byte] => {
                repeated = [byte; 255];
                (&repeated[..], count)
            }
        };
        let row = &mut pixels[y * size.width..][..size.width];
        let run = packed_pixels(bytes, bits, count.into());
        (row.iter_mut().skip(x).zip(run)).for_each(|(pixel, new)| *pixel = new);
        x = x.saturating_add(count.into());
    }
    Some(pixels)
}
