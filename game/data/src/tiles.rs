//! Tile sheets and their attribute files.

use super::problem::Faults;
use super::{Bitmap, PICTURE_HEIGHT, PICTURE_WIDTH};

/// The side of a tile and of a map cell, in pixels.
pub const TILE_SIZE: usize = 16;
/// The same, for coordinates.
pub const CELL: i32 = TILE_SIZE as i32;
/// Background tiles in a level.
pub const BACKGROUND_TILES: usize = 240;
/// Foreground tiles in a level.
pub const FOREGROUND_TILES: usize = 28;

bitflags::bitflags! {
    /// How a background tile meets whatever touches it. Unnamed bits are kept but mean nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Attributes: u16 {
        /// Can be stood on.
        const SOLID_TOP = 1;
        /// Stops a jump from below.
        const SOLID_BOTTOM = 1 << 1;
        /// Solid on its left side.
        const SOLID_LEFT = 1 << 2;
        /// Solid on its right side.
        const SOLID_RIGHT = 1 << 3;
        /// Solid on all four sides.
        const SOLID = 0b1111;
        /// Hurts, in an episode with rules of its own.
        const HAZARD = 1 << 4;
        /// Can be climbed, under rules that let Tommy climb.
        const CLIMB = 1 << 8;
        /// Costs a life.
        const DEADLY = 1 << 9;
        /// The bits that hold its [`slope`](Self::slope).
        const SLOPE = 0b11_1111 << 10;
    }
}

/// In an attribute file this may follow the tiles' bytes. A second byte for each tile follows it.
const HIGH_BYTES_TAG: &[u8] = b"MODEXATT";

/// The tiles of one layer, by number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    /// Each is 16 × 16. Colour 0 is transparent in the foreground only.
    pub pictures: Vec<Bitmap>,
    /// One for each picture. The game ignores the foreground's.
    pub attributes: Vec<Attributes>,
}

impl Tiles {
    /// Their attribute file, which is as in 1994 unless a tile has more than a byte can hold.
    pub(super) fn attribute_bytes(&self) -> Vec<u8> {
        let words = self.attributes.iter().map(|tile| tile.bits().to_le_bytes());
        let (low, high): (Vec<_>, Vec<_>) = words.map(|[low, high]| (low, high)).unzip();
        if high.iter().all(|&byte| byte == 0) {
            return low;
        }
        [&low, HIGH_BYTES_TAG, &high].concat()
    }

    /// `count` tiles of colour 0 that block nothing.
    pub fn blank(count: usize) -> Self {
        Self {
            pictures: vec![Bitmap::blank(TILE_SIZE, TILE_SIZE); count],
            attributes: vec![Attributes::empty(); count],
        }
    }
}

/// One of a level's two grids of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Behind the sprites; decides what is solid.
    Background,
    /// In front of the sprites.
    Foreground,
}

impl Layer {
    /// How many tiles the layer has.
    pub fn tile_count(self) -> usize {
        match self {
            Self::Background => BACKGROUND_TILES,
            Self::Foreground => FOREGROUND_TILES,
        }
    }

    /// The top-left pixel of a tile on the layer's PCX sheet.
    pub(super) fn sheet_position(self, tile: usize) -> (usize, usize) {
        const TILES_ACROSS: usize = PICTURE_WIDTH / TILE_SIZE;
        // The foreground is two blocks of 2 × 7 tiles side by side.
        const BLOCK: usize = FOREGROUND_TILES / 2;
        let (column, row) = match self {
            Self::Background => (tile % TILES_ACROSS, tile / TILES_ACROSS),
            Self::Foreground => (tile / BLOCK * 2 + tile % 2, tile % BLOCK / 2),
        };
        (column * TILE_SIZE, row * TILE_SIZE)
    }

    /// Whether `sheet` is large enough to hold `tile`.
    pub(super) fn is_on_sheet(self, tile: usize, sheet: &Bitmap) -> bool {
        let (x, y) = self.sheet_position(tile);
        x + TILE_SIZE <= sheet.width() && y + TILE_SIZE <= sheet.height()
    }

    /// Tiles beyond the edge of a small sheet are blank.
    pub(super) fn cut_sheet(self, sheet: &Bitmap) -> Vec<Bitmap> {
        // Most sheets have many blank tiles, which then share their pixels.
        let blank = Bitmap::blank(TILE_SIZE, TILE_SIZE);
        (0..self.tile_count())
            .map(|tile| self.sheet_position(tile))
            .map(|(x, y)| sheet.crop(x, y, TILE_SIZE, TILE_SIZE))
            .map(|tile| if tile == blank { blank.clone() } else { tile })
            .collect()
    }

    pub(super) fn join_sheet(self, pictures: &[Bitmap]) -> Bitmap {
        let mut sheet = Bitmap::blank(PICTURE_WIDTH, PICTURE_HEIGHT);
        for (tile, picture) in pictures.iter().enumerate() {
            let (x, y) = self.sheet_position(tile);
            sheet.draw(picture, x, y);
        }
        sheet
    }

    pub(super) fn parse_attributes(self, bytes: &[u8]) -> Result<Vec<Attributes>, Faults> {
        let count = self.tile_count();
        let cut_short = |each: &str| {
            let found = bytes.len();
            format!("cut short: {found} bytes, where {count} tiles need {each} each")
        };
        let (low, rest) = bytes.split_at_checked(count).ok_or(cut_short("one"))?;
        let high = match rest.strip_prefix(HIGH_BYTES_TAG) {
            Some(high) => high.get(..count).ok_or(cut_short("a tag and two"))?,
            None => &vec![0; count],
        };
        let words = low.iter().zip(high);
        Ok(words
            .map(|(&low, &high)| Attributes::from_bits_retain(u16::from_le_bytes([low, high])))
            .collect())
    }
}

impl std::fmt::Display for Layer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Background => "background",
            Self::Foreground => "foreground",
        })
    }
}
