//! Lettering: a face, the colours of its rows, and perhaps a black edge.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::colour::{BLACK, BRONZE, CLEAR, CREAM, CYAN, GREY, PALE_GREY, SAND, SILVER, SKY};
use super::colour::{TAN, WHITE, YELLOW};
use crate::data::Bitmap;
use crate::data::font::{self, Face, Glyph};

/// No line is drawn past this many characters, which are more than fit on the screen.
const LONGEST_LINE: usize = 120;

const COMBINING_ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

#[derive(Clone, Copy)]
enum Ink {
    Flat(u8),
    /// Equal bands from the top of the glyph to the bottom of its descenders.
    Shaded([u8; 9]),
}

/// A line of text, ready to draw.
pub struct Line {
    pub picture: Bitmap,
    /// How many rows its accents stand above the capitals.
    pub rise: i32,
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

    pub const HEADING: Self = Self::shaded(&font::HEADING, GOLD);
    pub const CHOSEN: Self = Self::shaded(&font::MENU, GOLD);
    pub const PLAIN: Self = Self::shaded(
        &font::MENU,
        [
            WHITE, WHITE, WHITE, WHITE, PALE_GREY, PALE_GREY, SILVER, SILVER, SILVER,
        ],
    );
    pub const VALUE: Self = Self::shaded(
        &font::MENU,
        [WHITE, CYAN, CYAN, CYAN, CYAN, SKY, SKY, SKY, SKY],
    );
    pub const FAINT: Self = Self::menu(GREY).edged();
    pub const HINT: Self = Self::small(SILVER).edged();

    /// The 5 × 5 capitals of the scoreboard.
    pub const fn small(colour: u8) -> Self {
        Self {
            face: &font::SMALL,
            ink: Ink::Flat(colour),
            edged: false,
        }
    }

    pub const fn menu(colour: u8) -> Self {
        Self {
            face: &font::MENU,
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

    pub const fn unedged(self) -> Self {
        Self {
            edged: false,
            ..self
        }
    }

    fn glyphs(self, text: &str) -> Vec<Cow<'static, Glyph>> {
        self.face.spell(text.chars().take(LONGEST_LINE))
    }

    pub fn width(self, text: &str) -> i32 {
        self.width_of(&self.glyphs(text))
    }

    fn width_of(self, glyphs: &[Cow<Glyph>]) -> i32 {
        let advances = glyphs.iter().map(|glyph| glyph.width + self.face.gap);
        (advances.sum::<i32>() - self.face.gap).max(0)
    }

    /// Breaks `text` at spaces into lines no wider than `width`. Its own line breaks stay, and
    /// a no-break space does not break. A word that is wider than a line breaks where it must.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.trim().lines() {
            let mut line = String::new();
            let words = paragraph.split_ascii_whitespace();
            for word in words.flat_map(|word| self.pieces(word, width)) {
                let longer = format!("{line} {word}").trim_start().to_owned();
                if line.is_empty() || self.fits(&longer, width) {
                    line = longer;
                } else {
                    lines.push(std::mem::replace(&mut line, word.to_owned()));
                }
            }
            lines.push(line);
        }
        lines
    }

    fn fits(self, text: &str, width: i32) -> bool {
        text.chars().count() <= LONGEST_LINE && self.width(text) <= width
    }

    fn pieces(self, word: &str, width: i32) -> Vec<&str> {
        if self.fits(word, width) {
            return vec![word];
        }
        let (mut pieces, mut start, mut last) = (Vec::new(), 0, 0);
        let letters = word.match_indices(|it| !COMBINING_ACCENTS.contains(&it));
        for end in letters.map(|(at, _)| at).chain([word.len()]) {
            if last > start && !self.fits(&word[start..end], width) {
                pieces.push(&word[start..last]);
                start = last;
            }
            last = end;
        }
        pieces.push(&word[start..]);
        pieces
    }

    /// How much lower a line must stand for its accents to clear the line above. One row of them
    /// fits between any two lines.
    pub fn headroom(self, text: &str) -> i32 {
        (self.render(text).rise - 1).max(0)
    }

    /// One line as a picture, with a margin all round.
    pub fn render(self, text: &str) -> Line {
        let glyphs = self.glyphs(text);
        let rows = || (glyphs.iter()).flat_map(|glyph| glyph.dots.iter().map(|&(_, y)| y));
        let rise = -rows().fold(0, i32::min);
        let bottom = rows().fold(self.face.height - 1, i32::max);
        let width = self.width_of(&glyphs) as usize;
        let mut letters = Bitmap::blank(width, (rise + bottom + 1) as usize);
        let (pixels, mut left) = (letters.pixels_mut(), 0);
        for glyph in &glyphs {
            for &(x, y) in &glyph.dots {
                let at = (rise + y) as usize * width + (left + x) as usize;
                pixels[at] = self.colour_of_row(y);
            }
            left += glyph.width + self.face.gap;
        }
        let picture = letters.outlined(
            if self.edged { BLACK } else { CLEAR },
            Self::MARGIN as usize,
        );
        Line { picture, rise }
    }

    fn colour_of_row(self, y: i32) -> u8 {
        let height = self.face.height;
        match self.ink {
            Ink::Flat(colour) => colour,
            Ink::Shaded(shades) => {
                shades[y.clamp(0, height - 1) as usize * shades.len() / height as usize]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menu_face_has_its_own_glyph_for_all_of_ascii() {
        let pictures = (' '..='~').map(|letter| Style::PLAIN.render(&letter.to_string()).picture);
        // Only O and 0 are alike.
        assert_eq!(
            std::collections::HashSet::<_>::from_iter(pictures).len(),
            94
        );
    }

    #[test]
    fn lines_break_between_words_and_then_between_letters() {
        let lines = Style::HINT.wrap("one two three\n\nunbreakable", 7 * 6);
        assert_eq!(lines, ["one two", "three", "", "unbreak", "able"]);
        let accented = Style::HINT.wrap(&"e\u{301}".repeat(3), 2 * 6);
        assert_eq!(accented, ["e\u{301}e\u{301}", "e\u{301}"]);
    }
}
