//! The game's colours, and its 256-colour PCX files.

use super::Bitmap;
use super::problem::Faults;
use vga_modex::pcx::{self, Pixels};

/// The widest picture or tile sheet.
pub const PICTURE_WIDTH: usize = 320;
/// The tallest picture or tile sheet.
pub const PICTURE_HEIGHT: usize = 200;

/// Red, green and blue for each index, in 8 bits as in a PCX file.
pub type Palette = [[u8; 3]; 256];

/// Colours 0 to 31 of every level, which sprites can count on.
pub const FIXED_COLOURS: [[u8; 3]; 32] = {
    #[rustfmt::skip]
    let mut colours = [
        [0, 0, 0], [18, 7, 0], [27, 13, 3], [36, 21, 10],
        [45, 31, 19], [54, 42, 32], [63, 55, 47], [0, 0, 0],
        [14, 14, 14], [21, 21, 21], [28, 28, 28], [35, 35, 35],
        [42, 42, 42], [49, 49, 49], [56, 56, 56], [63, 63, 63],
        [0, 0, 42], [8, 8, 52], [21, 21, 63], [21, 37, 61],
        [21, 53, 60], [36, 0, 0], [45, 0, 0], [54, 0, 0],
        [63, 0, 0], [56, 44, 47], [0, 35, 0], [0, 57, 0],
        [21, 63, 0], [63, 63, 0], [51, 0, 51], [63, 0, 63],
    ];
    let mut index = 0;
    while index < colours.len() {
        let [red, green, blue] = colours[index];
        colours[index] = as_displayed([red << 2, green << 2, blue << 2]);
        index += 1;
    }
    colours
};

/// An 8-bit colour as the VGA shows it: its top 6 bits, stretched to the full range.
pub const fn as_displayed([red, green, blue]: [u8; 3]) -> [u8; 3] {
    const fn channel(level: u8) -> u8 {
        level & !3 | level >> 6
    }
    [channel(red), channel(green), channel(blue)]
}

/// A picture of at most 320 × 200 with its own colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The pixels.
    pub bitmap: Bitmap,
    /// Their colours.
    pub palette: Palette,
}

impl Picture {
    /// Says why a picture cannot have this size, if so.
    pub fn check_size(width: usize, height: usize) -> Result<(), String> {
        if width > PICTURE_WIDTH || height > PICTURE_HEIGHT {
            return Err(format!(
                "it is {width}x{height}; the limit is {PICTURE_WIDTH}x{PICTURE_HEIGHT}"
            ));
        }
        Ok(())
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Faults> {
        Self::parse_sized(bytes, Self::check_size)
    }

    /// The header's origin is ignored: the 1994 tile sheets have (0, 8) there.
    pub(super) fn parse_sized(
        bytes: &[u8],
        check_size: fn(usize, usize) -> Result<(), String>,
    ) -> Result<Self, Faults> {
        let picture = pcx::decode(bytes)?;
        let (width, height) = (picture.width.into(), picture.height.into());
        check_size(width, height)?;
        let Pixels::Indexed { indices, palette } = picture.pixels else {
            return Err("a true-colour picture; `modex convert --fit` makes it 256-colour".into());
        };
        Ok(Self {
            bitmap: Bitmap::new(width, height, indices),
            palette: std::array::from_fn(|index| palette.get(index).copied().unwrap_or_default()),
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let picture = pcx::Picture {
            width: self.bitmap.width() as u16,
            height: self.bitmap.height() as u16,
            origin: (0, 0),
            pixels: Pixels::Indexed {
                indices: self.bitmap.pixels().to_vec(),
                palette: self.palette.to_vec(),
            },
        };
        pcx::encode(&picture).expect("a picture that the game can load fits a PCX file")
    }
}
