//! Outlined, shaded lettering made from the BIOS font.

use std::sync::LazyLock;

use vga_modex::picture::{Bitmap, Font};

static FONT: LazyLock<Font> = LazyLock::new(|| Font::bios(8));

pub const OUTLINE: u8 = 2;

/// The value is how many pixels across a dot of the font is.
#[derive(Clone, Copy)]
pub enum Size {
    Small = 1,
    Medium,
    Large,
}

impl Size {
    /// This size if a line of `text` then fits the screen, and otherwise the smallest.
    pub fn or_smaller_to_fit(self, text: &str) -> Self {
        if width_of(text, self) <= super::WIDTH as usize {
            self
        } else {
            Self::Small
        }
    }
}

fn width_of(text: &str, size: Size) -> usize {
    (FONT.width(text) + 1) * size as usize + 1
}

/// The colour of each of a glyph's eight rows.
#[derive(Clone, Copy)]
pub struct Ink(pub [u8; 8]);

impl Ink {
    pub const WHITE: Self = Self([3, 3, 3, 3, 3, 10, 10, 10]);
    pub const GREY: Self = Self([4; 8]);
    pub const GOLD: Self = Self([10, 10, 11, 11, 12, 13, 14, 14]);
    pub const PLAYERS: [Self; 2] = [
        Self([3, 7, 7, 7, 7, 6, 6, 6]),
        Self([10, 9, 9, 9, 9, 8, 8, 8]),
    ];
}

/// The outline is one pixel all round, and a dot wider at the bottom right for a shadow.
pub fn letter(text: &str, size: Size, ink: Ink) -> Bitmap {
    let scale = size as usize;
    (FONT.render(text).shaded(&ink.0).scaled(scale)).outlined(OUTLINE, scale)
}
