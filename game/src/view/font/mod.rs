//! Lettering: a face, the colours of its rows, and perhaps a black edge.

mod face;

use std::sync::LazyLock;

use self::face::Face;
use super::colour::{BLACK, BRONZE, CLEAR, CREAM, CYAN, GREY, PALE_GREY, SAND, SILVER, SKY};
use super::colour::{TAN, WHITE, YELLOW};
use crate::data::Bitmap;

/// No line is drawn past this many characters, which are more than fit on the screen.
const LONGEST_LINE: usize = 120;

#[derive(Clone, Copy)]
enum Ink {
    Flat(u8),
    /// Equal bands from the top of the glyph to the bottom of its descenders.
    Shaded([u8; 9]),
}

/// How text looks.
#[derive(Clone, Copy)]
pub struct Style {
    face: &'static LazyLock<Face>,
    ink: Ink,
    edged: bool,
}

const GOLD: [u8; 9] = [
    WHITE, CREAM, YELLOW, YELLOW, YELLOW, SAND, TAN, BRONZE, BRONZE,
];

impl Style {
    /// The blank border of rendered text, where its edge goes.
    pub const MARGIN: i32 = 1;

    pub const HEADING: Self = Self::shaded(&face::HEADING, GOLD);
    pub const CHOSEN: Self = Self::shaded(&face::MENU, GOLD);
    pub const PLAIN: Self = Self::shaded(
        &face::MENU,
        [
            WHITE, WHITE, WHITE, WHITE, PALE_GREY, PALE_GREY, SILVER, SILVER, SILVER,
        ],
    );
    pub const VALUE: Self = Self::shaded(
        &face::MENU,
        [WHITE, CYAN, CYAN, CYAN, CYAN, SKY, SKY, SKY, SKY],
    );
    pub const FAINT: Self = Self::menu(GREY).edged();
    pub const HINT: Self = Self::small(SILVER).edged();

    /// The 5 × 5 capitals of the scoreboard.
    pub const fn small(colour: u8) -> Self {
        Self {
            face: &face::SMALL,
            ink: Ink::Flat(colour),
            edged: false,
        }
    }

    pub const fn menu(colour: u8) -> Self {
        Self {
            face: &face::MENU,
            ..Self::small(colour)
        }
    }

    const fn shaded(face: &'static LazyLock<Face>, shades: [u8; 9]) -> Self {
        Self {
            face,
            ink: Ink::Shaded(shades),
            edged: true,
        }
    }

    /// With a black edge, which makes it readable over anything.
    pub const fn edged(self) -> Self {
        Self {
            edged: true,
            ..self
        }
    }

    fn glyphs(self, text: &str) -> impl Iterator<Item = &'static Bitmap> {
        (text.chars().take(LONGEST_LINE)).map(move |letter| self.face.glyph(letter))
    }

    pub fn width(self, text: &str) -> i32 {
        let advances = self.glyphs(text).map(|glyph| glyph.width() + self.face.gap);
        advances.sum::<usize>().saturating_sub(self.face.gap) as i32
    }

    /// Breaks `text` at spaces into lines no wider than `width`. Its own line breaks stay.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.trim().lines() {
            let mut line = String::new();
            for word in paragraph.split_whitespace() {
                let longer = format!("{line} {word}").trim_start().to_owned();
                if line.is_empty() || self.width(&longer) <= width {
                    line = longer;
                } else {
                    lines.push(std::mem::replace(&mut line, word.to_owned()));
                }
            }
            lines.push(line);
        }
        lines
    }

    /// One line as a picture, with a margin all round.
    pub fn render(self, text: &str) -> Bitmap {
        let margin = Self::MARGIN as usize;
        let width = self.width(text) as usize + 2 * margin;
        let height = self.face.height + 2 * margin;
        let mut pixels = vec![CLEAR; width * height];
        let mut left = margin;
        for glyph in self.glyphs(text) {
            for (y, row) in glyph.rows().enumerate() {
                for (x, _) in row.iter().enumerate().filter(|(_, dot)| **dot != 0) {
                    self.dot(&mut pixels, width, left + x, y);
                }
            }
            left += glyph.width() + self.face.gap;
        }
        Bitmap::new(width, height, pixels)
    }

    /// Inks column `x` in row `y` of the glyphs, and edges it.
    fn dot(self, pixels: &mut [u8], width: usize, x: usize, y: usize) {
        if self.edged {
            for row in y..=y + 2 {
                for pixel in &mut pixels[row * width + x - 1..][..3] {
                    *pixel = if *pixel == CLEAR { BLACK } else { *pixel };
                }
            }
        }
        pixels[(y + 1) * width + x] = match self.ink {
            Ink::Flat(colour) => colour,
            Ink::Shaded(shades) => shades[y * shades.len() / self.face.height],
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menu_face_has_its_own_glyph_for_all_of_ascii() {
        let pictures = (' '..='~').map(|letter| Style::PLAIN.render(&letter.to_string()));
        // Only O and 0 are alike.
        assert_eq!(
            std::collections::HashSet::<_>::from_iter(pictures).len(),
            94
        );
    }

    #[test]
    fn lines_break_between_words() {
        let lines = Style::HINT.wrap("one two three\n\nunbreakable", 7 * 6);
        assert_eq!(lines, ["one two", "three", "", "unbreakable"]);
    }
}
