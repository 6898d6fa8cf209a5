//! PCX pictures, from and to bytes.
//!
//! [`decode`] reads 1, 2, 4 and 8 bits a pixel, packed or in up to four planes, run-length coded
//! or not. [`encode`] writes 8 bits a plane.
//!
//! ```
//! use vga_modex::pcx::{self, Picture, Pixels};
//!
//! let pixels = Pixels::Rgb(vec![[255, 0, 0], [0, 0, 255]]);
//! let picture = Picture { width: 2, height: 1, origin: (8, 4), pixels };
//! assert_eq!(pcx::decode(&pcx::encode(&picture)?)?, picture);
//! # Ok::<(), pcx::Error>(())
//! ```

// Only the `pcx` crate's run-length coder is used. Its reader refuses an alpha plane and ignores
// a two-colour palette, and its writer lets runs cross scan lines, which other programs refuse.
use pcx::low_level::rle::{Compressor, Decompressor};

use byteorder::{ByteOrder, LittleEndian};
use std::io::{self, Read, Write};

/// The most pixels that a picture may have: 4096 × 4096.
pub const MAX_PIXELS: usize = 1 << 24;

/// No picture of [`MAX_PIXELS`] needs a longer file, so a caller can refuse one unread.
pub const MAX_FILE_BYTES: u64 = 9 * MAX_PIXELS as u64;

const HEADER_BYTES: usize = 128;
const SIGNATURE: u8 = 10;
const LATEST_VERSION: u8 = 5;
/// Version 3 is Paintbrush 2.8 "without palette information".
const VERSION_WITHOUT_PALETTE: u8 = 3;
const RUN_LENGTH_CODED: u8 = 1;
const PALETTE_KIND_COLOUR: u16 = 1;
const PALETTE_KIND_GREY: u16 = 2;
const DOTS_PER_INCH: u16 = 72;
const PALETTE_MARKER: u8 = 12;
const PALETTE_BYTES: usize = 256 * 3;

/// Where the header's fields are.
mod offset {
    pub const VERSION: usize = 1;
    pub const ENCODING: usize = 2;
    pub const BITS: usize = 3;
    pub const WINDOW: usize = 4;
    pub const RESOLUTION: usize = 12;
    pub const PALETTE: usize = 16;
    pub const PLANES: usize = 65;
    pub const LINE_BYTES: usize = 66;
    pub const PALETTE_KIND: usize = 68;
}

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: u16,
    /// Rows.
    pub height: u16,
    /// Where on the screen the header puts the top-left corner.
    pub origin: (u16, u16),
    /// Rows from the top, without padding.
    pub pixels: Pixels,
}

/// The pixels of a [`Picture`]. Channels have 8 bits, of which the VGA takes the top 6.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// At most 256 colours.
    Indexed {
        /// One palette index a pixel.
        indices: Vec<u8>,
        /// Red, green and blue for every index that the picture's depth allows.
        palette: Vec<[u8; 3]>,
    },
    /// Red, green and blue.
    Rgb(Vec<[u8; 3]>),
    /// Red, green, blue and opacity.
    Rgba(Vec<[u8; 4]>),
}

impl Picture {
    /// Every pixel's colour. An index past the palette is black.
    pub fn to_rgb(&self) -> Vec<[u8; 3]> {
        match &self.pixels {
            Pixels::Indexed { indices, palette } => indices
                .iter()
                .map(|&index| palette.get(usize::from(index)).copied().unwrap_or_default())
                .collect(),
            Pixels::Rgb(pixels) => pixels.clone(),
            Pixels::Rgba(pixels) => pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
        }
    }
}

/// Why a picture cannot be decoded or encoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The signature, version or encoding is not PCX's.
    #[error("not a PCX picture")]
    NotPcx,
    /// The depth is not one that PCX writers use.
    #[error("a PCX picture with {planes} planes of {bits} bits is not supported")]
    Depth {
        /// Planes in a scan line.
        planes: u8,
        /// Bits a pixel in each plane.
        bits: u8,
    },
    /// The corners are swapped, a line is too short for the width, or the pixel count is wrong.
    #[error("the picture's width and height do not fit its data")]
    Size,
    /// There are more than [`MAX_PIXELS`] pixels.
    #[error("the picture is {0}x{1}, more than the limit of {MAX_PIXELS} pixels")]
    TooLarge(usize, usize),
    /// The file ends inside the header or the pixels.
    #[error("the file is cut short")]
    Truncated,
    /// A 256-colour picture has no palette after its pixels.
    #[error("the 256-colour palette is missing from the end: the file may be cut short")]
    NoPalette,
}

/// Reads a PCX file.
pub fn decode(file: &[u8]) -> Result<Picture, Error> {
    let header = Header::parse(file)?;
    let mut rest = &file[HEADER_BYTES..];
    let samples = if file[offset::ENCODING] == RUN_LENGTH_CODED {
        header.read_samples(Decompressor::new(&mut rest))
    } else {
        header.read_samples(&mut rest)
    };
    let samples = samples.map_err(|_| Error::Truncated)?;
    let pixels = match (header.bits, header.planes) {
        (8, 3) => Pixels::Rgb(samples.as_chunks().0.to_vec()),
        (8, 4) => Pixels::Rgba(samples.as_chunks().0.to_vec()),
        (8, _) => Pixels::Indexed {
            indices: samples,
            palette: trailing_palette(file, rest)?,
        },
        (bits, planes) => Pixels::Indexed {
            indices: samples,
            palette: header_palette(file, 1 << (bits * planes)),
        },
    };
    Ok(Picture {
        width: header.width,
        height: header.height,
        origin: header.origin,
        pixels,
    })
}

/// Writes a PCX file. An indexed picture gets 256 colours, black past the end of its palette.
pub fn encode(picture: &Picture) -> Result<Vec<u8>, Error> {
    let (samples, planes) = match &picture.pixels {
        Pixels::Indexed { indices, .. } => (indices.as_slice(), 1),
        Pixels::Rgb(pixels) => (pixels.as_flattened(), 3),
        Pixels::Rgba(pixels) => (pixels.as_flattened(), 4),
    };
    let header = Header {
        width: picture.width,
        height: picture.height,
        origin: picture.origin,
        bits: 8,
        planes,
        line_bytes: picture
            .width
            .checked_next_multiple_of(2)
            .ok_or(Error::Size)?,
    };
    let mut file = header.to_bytes().ok_or(Error::Size)?.to_vec();
    if samples.len() != header.pixel_count()? * usize::from(planes) {
        return Err(Error::Size);
    }
    header
        .write_samples(samples, &mut file)
        .expect("a vector takes every write");
    if let Pixels::Indexed { palette, .. } = &picture.pixels {
        file.push(PALETTE_MARKER);
        let end = file.len() + PALETTE_BYTES;
        file.extend(palette.as_flattened());
        file.resize(end, 0);
    }
    Ok(file)
}

/// The layout of a file's pixels.
struct Header {
    width: u16,
    height: u16,
    origin: (u16, u16),
    bits: u8,
    planes: u8,
    /// Bytes in one plane of a scan line, with padding.
    line_bytes: u16,
}

impl Header {
    fn parse(file: &[u8]) -> Result<Self, Error> {
        match file {
            [SIGNATURE, 0..=LATEST_VERSION, 0..=RUN_LENGTH_CODED, ..] => {}
            _ => return Err(Error::NotPcx),
        }
        let bytes = file.get(..HEADER_BYTES).ok_or(Error::Truncated)?;
        let (bits, planes) = (bytes[offset::BITS], bytes[offset::PLANES]);
        if !matches!(
            (bits, planes),
            (1, 1..=4) | (2, 1..=2) | (4, 1) | (8, 1 | 3 | 4)
        ) {
            return Err(Error::Depth { planes, bits });
        }
        let [left, top, right, bottom] = [0, 2, 4, 6].map(|at| word(bytes, offset::WINDOW + at));
        let span = |first, last: u16| last.checked_sub(first)?.checked_add(1);
        let header = Self {
            width: span(left, right).ok_or(Error::Size)?,
            height: span(top, bottom).ok_or(Error::Size)?,
            origin: (left, top),
            bits,
            planes,
            line_bytes: word(bytes, offset::LINE_BYTES),
        };
        header.pixel_count()?;
        if usize::from(header.line_bytes) < header.unpadded_line_bytes() {
            return Err(Error::Size);
        }
        Ok(header)
    }

    /// `None` if the picture is empty or reaches past the largest coordinate.
    fn to_bytes(&self) -> Option<[u8; HEADER_BYTES]> {
        let (left, top) = self.origin;
        let right = left.checked_add(self.width.checked_sub(1)?)?;
        let bottom = top.checked_add(self.height.checked_sub(1)?)?;
        let mut bytes = [0; HEADER_BYTES];
        bytes[..4].copy_from_slice(&[SIGNATURE, LATEST_VERSION, RUN_LENGTH_CODED, self.bits]);
        bytes[offset::PLANES] = self.planes;
        let mut put = |at: usize, words: &[u16]| {
            LittleEndian::write_u16_into(words, &mut bytes[at..][..2 * words.len()]);
        };
        put(offset::WINDOW, &[left, top, right, bottom]);
        put(offset::RESOLUTION, &[DOTS_PER_INCH; 2]);
        put(offset::LINE_BYTES, &[self.line_bytes]);
        put(offset::PALETTE_KIND, &[PALETTE_KIND_COLOUR]);
        Some(bytes)
    }

    fn pixel_count(&self) -> Result<usize, Error> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        if width * height > MAX_PIXELS {
            return Err(Error::TooLarge(width, height));
        }
        Ok(width * height)
    }

    fn unpadded_line_bytes(&self) -> usize {
        (usize::from(self.width) * usize::from(self.bits)).div_ceil(8)
    }

    /// One index a pixel, or at 8 bits one byte a plane, pixel by pixel.
    fn read_samples(&self, mut source: impl Read) -> io::Result<Vec<u8>> {
        let (width, bits) = (usize::from(self.width), usize::from(self.bits));
        let channels = if bits == 8 { self.planes.into() } else { 1 };
        let mut line = vec![0; self.line_bytes.into()];
        let mut samples = Vec::new();
        for y in 0..self.height {
            let start = samples.len();
            samples.resize(start + width * channels, 0);
            let row = &mut samples[start..];
            for plane in 0..self.planes {
                // Some writers leave out the padding after the very last line.
                if (y + 1, plane + 1) == (self.height, self.planes) {
                    line.truncate(self.unpadded_line_bytes());
                }
                source.read_exact(&mut line)?;
                unpack_plane(&line, bits, plane.into(), channels, row);
            }
        }
        Ok(samples)
    }

    fn write_samples(&self, samples: &[u8], file: &mut Vec<u8>) -> io::Result<()> {
        let planes = usize::from(self.planes);
        let mut line = vec![0; self.line_bytes.into()];
        for row in samples.chunks(usize::from(self.width) * planes) {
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
}

fn word(header: &[u8], at: usize) -> u16 {
    LittleEndian::read_u16(&header[at..])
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

/// The palette of a 256-colour file, in which `rest` follows the pixels.
fn trailing_palette(file: &[u8], rest: &[u8]) -> Result<Vec<[u8; 3]>, Error> {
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
fn header_palette(file: &[u8], colours: usize) -> Vec<[u8; 3]> {
    let stored: &[[u8; 3]] = file[offset::PALETTE..][..3 * colours].as_chunks().0;
    let blank = stored
        .iter()
        .all(|&colour| colour == stored[0] && colours == 2)
        || stored.iter().all(|&colour| colour == [0; 3]);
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
