//! Letters as bitmaps.

use std::collections::BTreeMap;

use super::Bitmap;
use crate::packing::packed_pixels;
use crate::vga::font as bios;

/// White in the BIOS's palettes.
const INK: u8 = 15;

/// A bitmap for each character.
///
/// ```
/// use vga_modex::picture::Font;
///
/// let font = Font::bios(8).proportional(1);
/// let title = font.render("GAME OVER").scaled(2).shaded(&[15, 14, 6]).outlined(16, 1);
/// assert_eq!(title.height(), 18);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    glyphs: BTreeMap<char, Bitmap>,
    /// The size of the cells that the glyphs came from.
    width: usize,
    height: usize,
    gap: usize,
}

impl Font {
    /// The card's own letters in colour 15, 8 pixels wide. The height is 8, 14 or 16; any other
    /// gives the next smaller of those, or 8.
    pub fn bios(height: usize) -> Self {
        let height = [16, 14].into_iter().find(|&it| it <= height).unwrap_or(8);
        let rows =
            (0..=u8::MAX).flat_map(|code| bios::glyph(code, height).into_iter().take(height));
        Self::from_bits(&Vec::from_iter(rows), height, 0)
    }

    /// A font in colour 15 as the BIOS and `.FNT` files keep one: a byte for each row, and `height`
    /// rows for each code of code page 437 from `first_code` on.
    pub fn from_bits(bytes: &[u8], height: usize, first_code: u8) -> Self {
        let glyph = |rows: &[u8]| {
            let dots = packed_pixels(rows, 1, 8 * rows.len());
            Bitmap::new(8, rows.len(), dots.map(|dot| dot * INK).collect())
        };
        let glyphs = bytes.chunks_exact(height.max(1)).map(glyph);
        Self::new(
            bios::characters().skip(first_code.into()).zip(glyphs),
            8,
            height,
        )
    }

    /// A font whose `cells`, such as those of [`Bitmap::cells`], show `characters` in order.
    pub fn from_cells(cells: Vec<Bitmap>, characters: &str) -> Self {
        let largest = |side: fn(&Bitmap) -> usize| cells.iter().map(side).max().unwrap_or(0);
        let (width, height) = (largest(Bitmap::width), largest(Bitmap::height));
        Self::new(characters.chars().zip(cells), width, height)
    }

    fn new(glyphs: impl Iterator<Item = (char, Bitmap)>, width: usize, height: usize) -> Self {
        let mut font = Self {
            glyphs: BTreeMap::new(),
            width,
            height,
            gap: 0,
        };
        // A sheet's spare cells are often all named by one character.
        glyphs.for_each(|(character, glyph)| _ = font.glyphs.entry(character).or_insert(glyph));
        font
    }

    /// With each letter only as wide as its shape, and `gap` pixels between them. A space is half a cell.
    #[must_use]
    pub fn proportional(mut self, gap: usize) -> Self {
        (self.width, self.gap) = (self.width.div_ceil(2), gap);
        for glyph in self.glyphs.values_mut() {
            let mut inked = (0..glyph.width()).filter(|&x| glyph.rows().any(|row| row[x] != 0));
            let (left, width) = match (inked.next(), inked.next_back()) {
                (Some(first), last) => (first, last.unwrap_or(first) + 1 - first),
                (None, _) => (0, self.width),
            };
            *glyph = glyph.crop(left, 0, width, glyph.height());
        }
        self
    }

    /// The rows from one line of text to the next.
    pub fn height(&self) -> usize {
        self.height
    }

    /// A character that the font lacks shows in the other case, or else as `?`, or else as a space.
    fn glyph(&self, character: char) -> Option<&Bitmap> {
        let cases = character.to_uppercase().chain(character.to_lowercase());
        let stand_in = (!character.is_whitespace()).then_some('?');
        let mut choices = [character].into_iter().chain(cases).chain(stand_in);
        choices.find_map(|it| self.glyphs.get(&it))
    }

    fn advance(&self, character: char) -> usize {
        self.glyph(character).map_or(self.width, Bitmap::width) + self.gap
    }

    /// The pixels across the widest line of `text`.
    pub fn width(&self, text: &str) -> usize {
        let advances = |line: &str| line.chars().map(|it| self.advance(it)).sum::<usize>();
        let widest = text.lines().map(advances).max();
        widest.unwrap_or(0).saturating_sub(self.gap)
    }

    /// `text` on colour 0. Each of its lines starts at the left.
    pub fn render(&self, text: &str) -> Bitmap {
        let mut page = Bitmap::blank(self.width(text), text.lines().count().max(1) * self.height);
        for (row, line) in text.lines().enumerate() {
            let mut left = 0;
            for character in line.chars() {
                if let Some(glyph) = self.glyph(character) {
                    page.draw(glyph, left, row * self.height);
                }
                left += self.advance(character);
            }
        }
        page
    }
}
