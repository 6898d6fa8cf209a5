//! Telling picture files apart, and what their readers share.

use super::pcx::{self, MAX_PIXELS};
use super::{Picture, Pixels, bmp, lbm};

/// All that a picture file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The pixels, indexed or in true colour as the file has them.
    pub picture: Picture,
    /// From 0 to 255, for each palette entry in turn. Entries past its end are opaque.
    pub opacities: Vec<u8>,
}

/// Why a file gives no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It begins like none of the formats.
    #[error("not a PCX, GIF, LBM, BMP or PNG picture")]
    Unknown,
    /// A PCX file is at fault, or a file of any format is past the [limit](MAX_PIXELS).
    #[error(transparent)]
    Pcx(#[from] pcx::Error),
    /// A side is longer than a [`Picture`] can be.
    #[error("the picture is wider or taller than the limit of 65535 pixels")]
    TooLong,
    /// The file contradicts itself, or is cut short.
    #[error("a damaged {format} file ({cause})")]
    Damaged {
        /// Such as `"BMP"`.
        format: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// The file uses a part of its format that is not read.
    #[error("{0} is not supported; save the picture with 256 colours or fewer")]
    Unsupported(String),
    /// The build leaves this format out.
    #[error("reading {0} needs vga-modex's `formats` feature")]
    NotBuilt(&'static str),
    /// A picture in true colour does not fit a palette.
    #[error("the picture has more than 256 colours; save it with a palette")]
    TooManyColours,
}

/// Reads a PCX, GIF, LBM, BMP or PNG file, by its contents. An animation gives its first picture.
///
/// # Errors
/// If it is none of these, is damaged, or has more than [`MAX_PIXELS`].
pub fn decode(file: &[u8]) -> Result<Decoded, Error> {
    let picture = match file {
        #[cfg(feature = "formats")]
        [b'G', b'I', b'F', b'8', ..] => return super::gif::decode_screen(file),
        #[cfg(feature = "formats")]
        [0x89, b'P', b'N', b'G', ..] => return super::png::decode(file),
        #[cfg(not(feature = "formats"))]
        [b'G', b'I', b'F', b'8', ..] => return Err(Error::NotBuilt("GIF")),
        #[cfg(not(feature = "formats"))]
        [0x89, b'P', b'N', b'G', ..] => return Err(Error::NotBuilt("PNG")),
        [b'F', b'O', b'R', b'M', ..] => return lbm::decode(file),
        [b'B', b'M', ..] => bmp::decode(file)?,
        _ => pcx::decode(file).map_err(|error| match error {
            pcx::Error::NotPcx => Error::Unknown,
            error => error.into(),
        })?,
    };
    let opacities = Vec::new();
    Ok(Decoded { picture, opacities })
}

pub(super) fn damaged(format: &'static str, cause: impl ToString) -> Error {
    let cause = cause.to_string();
    Error::Damaged { format, cause }
}

/// The opacities of a palette in which one colour is transparent.
pub(super) fn only_clear(clear: u8) -> Vec<u8> {
    Vec::from_iter((0..=clear).map(|it| if it == clear { 0 } else { u8::MAX }))
}

/// A width and height that are within the limits. Readers make one before they take any memory.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        if width.saturating_mul(height) > MAX_PIXELS {
            Err(pcx::Error::TooLarge(width, height).into())
        } else if width.max(height) > u16::MAX.into() {
            Err(Error::TooLong)
        } else if width * height == 0 {
            Err(pcx::Error::Size.into())
        } else {
            Ok(Self { width, height })
        }
    }

    pub fn picture(self, pixels: Pixels) -> Picture {
        Picture {
            width: self.width as u16,
            height: self.height as u16,
            origin: (0, 0),
            pixels,
        }
    }
}
