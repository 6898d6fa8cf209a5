//! The pictures.
//!
//! All share one palette: 0 is transparent, 1 is shadow, up to 15 are for lettering and up to 127
//! for sprites. A background has 64 colours from 128, and the same 64 in shadow from 192.

use std::sync::LazyLock;

use serde::Serialize;
use vga_modex::picture::{Art, Bitmap};

const SHADOW: u8 = 1;

macro_rules! file {
    ($name:literal) => {
        include_bytes!(concat!("../art/", $name, ".pcx"))
    };
}

pub const TITLE: &[u8] = file!("title");
pub const PANEL: &[u8] = file!("panel");
pub const GROUNDS: [&[u8]; 3] = [file!("desert"), file!("meadow"), file!("snow")];

/// Each row is a kind of sprite, its sheet, and the size of the sheet's square cells.
macro_rules! kinds {
    ($($kind:ident $name:literal $size:literal,)*) => {
        /// What a sprite is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum Kind {
            $(#[doc = concat!("`art/", $name, ".pcx`")] $kind,)*
        }

        const SHEETS: &[(&[u8], usize)] = &[$((file!($name), $size)),*];
    };
}

kinds! {
    BlueTank "blue-tank" 32,
    RedTank "red-tank" 32,
    Footprint "footprint" 20,
    Wreck "wreck" 32,
    Wall "wall" 56,
    Rock "rock" 40,
    Crate "crate" 24,
    Barrel "barrel" 20,
    Tree "tree" 56,
    Shell "shell" 6,
    Spark "spark" 16,
    Smoke "smoke" 16,
    Explosion "explosion" 56,
    Scorch "scorch" 44,
}

static PICTURES: LazyLock<Vec<Vec<Picture>>> =
    LazyLock::new(|| SHEETS.iter().map(|&(file, size)| cut(file, size)).collect());

/// One cell of a sheet.
pub struct Picture {
    /// The thing itself, without its shadow.
    pub solid: Bitmap,
    pub shadow: Bitmap,
}

impl Kind {
    pub(crate) fn picture(self, index: usize) -> &'static Picture {
        &PICTURES[self as usize][index]
    }
}

/// A built-in picture and its palette.
pub fn decode(file: &[u8]) -> Art {
    Art::decode(file).expect("built-in pictures are valid")
}

fn cut(file: &[u8], size: usize) -> Vec<Picture> {
    let picture = |cell: &Bitmap| Picture {
        solid: cell.recoloured(|pixel| if pixel == SHADOW { 0 } else { pixel }),
        shadow: cell.recoloured(|pixel| u8::from(pixel == SHADOW)),
    };
    decode(file)
        .bitmap
        .cells(size, size)
        .iter()
        .map(picture)
        .collect()
}

/// Differs between builds whose masks might, since those could not play each other.
pub fn fingerprint() -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    SHEETS.iter().for_each(|(file, _)| hasher.update(file));
    hasher.finalize()
}
