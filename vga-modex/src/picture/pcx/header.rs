//! The first 128 bytes of a file.

use super::{Error, MAX_PIXELS};

pub const HEADER_BYTES: usize = 128;
const SIGNATURE: u8 = 10;
const LATEST_VERSION: u8 = 5;
const RUN_LENGTH_CODED: u8 = 1;
const PALETTE_KIND_COLOUR: u16 = 1;
pub const PALETTE_KIND_GREY: u16 = 2;
const DOTS_PER_INCH: u16 = 72;

/// Where the header's fields are.
pub mod offset {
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

/// The layout of a file's pixels.
pub struct Header {
    pub is_run_length_coded: bool,
    pub width: u16,
    pub height: u16,
    pub origin: (u16, u16),
    pub bits: u8,
    pub planes: u8,
    /// Bytes in one plane of a scan line, with padding.
    pub line_bytes: u16,
}

impl Header {
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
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
            is_run_length_coded: bytes[offset::ENCODING] == RUN_LENGTH_CODED,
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
    pub fn to_bytes(&self) -> Option<[u8; HEADER_BYTES]> {
        let (left, top) = self.origin;
        let right = left.checked_add(self.width.checked_sub(1)?)?;
        let bottom = top.checked_add(self.height.checked_sub(1)?)?;
        let mut bytes = [0; HEADER_BYTES];
        bytes[..4].copy_from_slice(&[
            SIGNATURE,
            LATEST_VERSION,
            self.is_run_length_coded.into(),
            self.bits,
        ]);
        bytes[offset::PLANES] = self.planes;
        let mut put = |at: usize, words: &[u16]| {
            for (place, word) in bytes[at..].as_chunks_mut().0.iter_mut().zip(words) {
                *place = word.to_le_bytes();
            }
        };
        put(offset::WINDOW, &[left, top, right, bottom]);
        put(offset::RESOLUTION, &[DOTS_PER_INCH; 2]);
        put(offset::LINE_BYTES, &[self.line_bytes]);
        put(offset::PALETTE_KIND, &[PALETTE_KIND_COLOUR]);
        Some(bytes)
    }

    /// How many colours the picture can have, unless it is in true colour.
    pub fn colours(&self) -> Option<u16> {
        1u16.checked_shl((self.bits * self.planes).into())
    }

    pub fn pixel_count(&self) -> Result<usize, Error> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        if width * height > MAX_PIXELS {
            return Err(Error::TooLarge(width, height));
        }
        Ok(width * height)
    }

    pub fn unpadded_line_bytes(&self) -> usize {
        (usize::from(self.width) * usize::from(self.bits)).div_ceil(8)
    }
}

pub fn word(header: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([header[at], header[at + 1]])
}
