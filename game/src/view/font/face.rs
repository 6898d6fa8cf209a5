//! The shapes of the letters, read from sheets of text art.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::data::Bitmap;

/// Capitals of 5 × 5 pixels, 6 apart.
pub static SMALL: LazyLock<Face> = LazyLock::new(|| Face::read(include_str!("small.txt"), 5, 5));

/// Bold and proportional, with capitals 7 pixels high.
pub static MENU: LazyLock<Face> = LazyLock::new(|| Face::read(include_str!("menu.txt"), 9, 3));

/// The menu face at twice the size.
pub static HEADING: LazyLock<Face> = LazyLock::new(|| Face {
    glyphs: (MENU.glyphs.iter())
        .map(|(&letter, glyph)| (letter, doubled(glyph)))
        .collect(),
    height: 2 * MENU.height,
    gap: 2 * MENU.gap,
});

/// A set of glyphs, whose pixels are 1 where there is ink.
pub struct Face {
    glyphs: BTreeMap<char, Bitmap>,
    pub height: usize,
    /// The columns between two glyphs.
    pub gap: usize,
}

impl Face {
    /// A sheet has bands: a line that names some glyphs, then those side by side, `#` for ink.
    fn read(sheet: &str, height: usize, space_width: usize) -> Self {
        let mut glyphs = BTreeMap::from([(' ', Bitmap::blank(space_width, height))]);
        for band in Vec::from_iter(sheet.lines()).chunks(height + 1) {
            for (index, letter) in band[0].replace(' ', "").chars().enumerate() {
                let rows = band[1..].iter().filter_map(|row| row.split(' ').nth(index));
                let ink = rows.flat_map(str::bytes).map(|dot| u8::from(dot == b'#'));
                let pixels = Vec::from_iter(ink);
                glyphs.insert(letter, Bitmap::new(pixels.len() / height, height, pixels));
            }
        }
        Self {
            glyphs,
            height,
            gap: 1,
        }
    }

    /// The glyph of `letter`, or else of its capital, or else a question mark.
    pub fn glyph(&self, letter: char) -> &Bitmap {
        (self.glyphs.get(&letter))
            .or_else(|| self.glyphs.get(&letter.to_ascii_uppercase()))
            .unwrap_or_else(|| &self.glyphs[&'?'])
    }
}

/// A glyph at twice the size, with its stairs smoothed by the Scale2x rule.
fn doubled(glyph: &Bitmap) -> Bitmap {
    let (width, height) = (2 * glyph.width(), 2 * glyph.height());
    let quarter = |index: usize| {
        let (column, row) = (index % width, index / width);
        let near = |dx, dy| {
            glyph.pixel(
                (column / 2).wrapping_add_signed(dx),
                (row / 2).wrapping_add_signed(dy),
            )
        };
        let [dx, dy] = [column, row].map(|at| if at % 2 == 0 { -1 } else { 1 });
        let corner = near(dx, 0);
        let is_stair = corner == near(0, dy) && corner != near(-dx, 0) && corner != near(0, -dy);
        if is_stair { corner } else { near(0, 0) }
    };
    Bitmap::new(width, height, (0..width * height).map(quarter).collect())
}
