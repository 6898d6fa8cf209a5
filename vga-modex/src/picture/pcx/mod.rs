//! PCX pictures, from and to bytes.
//!
//! [`decode`] reads 1, 2, 4 and 8 bits a pixel, packed or in up to four planes, run-length coded
//! or not, with an RGB palette or a CGA's colour map. [`encode`] writes 8 bits a plane.
//!
//! ```
//! use vga_modex::pcx::{self, Picture, Pixels};
//!
//! let pixels = Pixels::Rgb(vec![[255, 0, 0], [0, 0, 255]]);
//! let picture = Picture { width: 2, height: 1, origin: (8, 4), pixels };
//! assert_eq!(pcx::decode(&pcx::encode(&picture)?)?, picture);
//! # Ok::<(), pcx::Error>(())
//! ```

mod header;
mod lines;
mod palette;

use header::HEADER_BYTES;
pub(crate) use header::Header;

/// The most pixels that a picture may have: 4096 × 4096.
pub const MAX_PIXELS: usize = 1 << 24;

/// No picture of [`MAX_PIXELS`] needs a longer file, so a caller can refuse one unread.
pub const MAX_FILE_BYTES: u64 = 9 * MAX_PIXELS as u64;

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
    let samples = lines::read(&header, &mut rest).ok_or(Error::Truncated)?;
    let pixels = match (header.bits, header.planes) {
        (8, 3) => Pixels::Rgb(samples.as_chunks().0.to_vec()),
        (8, 4) => Pixels::Rgba(samples.as_chunks().0.to_vec()),
        (8, _) => Pixels::Indexed {
            indices: samples,
            palette: palette::trailing(file, rest)?,
        },
        _ => Pixels::Indexed {
            palette: palette::in_header(file, &header, &samples),
            indices: samples,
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
        is_run_length_coded: true,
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
    lines::write(&header, samples, &mut file);
    if let Pixels::Indexed { palette, .. } = &picture.pixels {
        palette::append(palette, &mut file);
    }
    Ok(file)
}

/// Writes an indexed picture of at most 16 colours, in `planes` planes of `bits` bits a pixel.
pub(crate) fn encode_shallow(picture: &Picture, bits: u8, planes: u8) -> Option<Vec<u8>> {
    let Pixels::Indexed { indices, palette } = &picture.pixels else {
        return None;
    };
    let per_byte = usize::from(8 / bits);
    let line_bytes = usize::from(picture.width)
        .div_ceil(per_byte)
        .next_multiple_of(2);
    let header = Header {
        is_run_length_coded: true,
        width: picture.width,
        height: picture.height,
        origin: picture.origin,
        bits,
        planes,
        line_bytes: line_bytes as u16,
    };
    let mut file = header.to_bytes()?.to_vec();
    for (place, &level) in file[header::offset::PALETTE..]
        .iter_mut()
        .zip(palette.as_flattened())
        .take(16 * 3)
    {
        *place = level;
    }
    for row in indices.chunks(picture.width.into()) {
        for plane in 0..planes {
            let mut line = vec![0; line_bytes];
            for (x, index) in row.iter().enumerate() {
                let value = index >> (plane * bits) & ((1 << bits) - 1);
                line[x / per_byte] |= value << (8 - bits) >> (x % per_byte * usize::from(bits));
            }
            lines::write_line(&line, &mut file);
        }
    }
    Some(file)
}
