//! Software characters: text of any size and angle, drawn with lines in world space.

use std::borrow::BorrowMut;

use super::lines::draw_line;
use super::stroke_font::{Glyph, HEIGHT};
use super::{Fastgraph, Justify};
use crate::pc::Machine;

/// In the font's units, as are the other places within a string.
const UNDERLINE_DEPTH: f64 = 4.0;
const SUPERSCRIPT_RISE: f64 = 14.0;
const SUBSCRIPT_RISE: f64 = -4.0;

/// Whether a backslash changes fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeFonts {
    /// It does not (`fg_swtext`).
    Primary,
    /// It changes to Greek letters and symbols, and back (`fg_swchar`).
    Both,
}

#[derive(Clone, Copy)]
pub(super) struct StrokeStyle {
    /// Of a capital, in world units.
    height: f64,
    ratio: f64,
    degrees: f64,
}

impl Default for StrokeStyle {
    fn default() -> Self {
        Self {
            height: 1.0,
            ratio: 1.0,
            degrees: 0.0,
        }
    }
}

/// A string in the font's units, from the left end of its baseline.
#[derive(Default)]
struct Setting {
    lines: Vec<[(f64, f64); 2]>,
    length: f64,
}

impl Setting {
    fn of(mut text: &[u8], fonts: StrokeFonts) -> Self {
        let mut setting = Self::default();
        let (mut is_alternate, mut is_underlined, mut rise) = (false, false, None);
        while let Some(&code) = text.split_off_first() {
            match (code, text.first()) {
                (b'\\', Some(&operator @ (b'^' | b'v'))) => {
                    rise = Some(if operator == b'^' {
                        SUPERSCRIPT_RISE
                    } else {
                        SUBSCRIPT_RISE
                    });
                    text = &text[1..];
                }
                (b'\\', _) => is_alternate ^= fonts == StrokeFonts::Both,
                (b'_', _) => is_underlined = !is_underlined,
                _ => setting.add(
                    super::stroke_font::glyph(code, is_alternate),
                    rise.take(),
                    is_underlined,
                ),
            }
        }
        setting
    }

    /// A character that is raised or lowered has half the size.
    fn add(&mut self, glyph: &Glyph, rise: Option<f64>, is_underlined: bool) {
        let (left, scale) = (self.length, if rise.is_some() { 0.5 } else { 1.0 });
        let place = |(x, y): (f64, f64)| (left + x * scale, rise.unwrap_or(0.0) + y * scale);
        self.lines
            .extend(glyph.lines.iter().map(|line| line.map(place)));
        self.length += glyph.advance * scale;
        if is_underlined {
            self.lines
                .push([left, self.length].map(|x| (x, -UNDERLINE_DEPTH)));
        }
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws text with lines, clipped, and leaves the cursor at its end (`fg_swchar`, `fg_swtext`).
    /// `justify` says which part of its baseline is at the cursor.
    ///
    /// | In the text | Means |
    /// |---|---|
    /// | `\` | Change fonts |
    /// | `\^`, `\v` | The next character is a superscript, or a subscript |
    /// | `_` | Start or stop underlining |
    #[doc(alias = "fg_swchar", alias = "fg_swtext")]
    #[track_caller]
    pub fn stroke_text(&mut self, text: impl AsRef<[u8]>, justify: Justify, fonts: StrokeFonts) {
        let (setting, style) = (Setting::of(text.as_ref(), fonts), self.state.strokes.get());
        let before = match justify {
            Justify::Start => 0.0,
            Justify::Centre => setting.length / 2.0,
            Justify::End => setting.length,
        };
        let (origin, (sine, cosine)) =
            (self.world_position(), style.degrees.to_radians().sin_cos());
        let in_world = |(x, y): (f64, f64)| {
            let (along, up) = (
                (x - before) * style.ratio * style.height / HEIGHT,
                y * style.height / HEIGHT,
            );
            (
                origin.0 + along * cosine - up * sine,
                origin.1 + along * sine + up * cosine,
            )
        };
        for line in setting.lines {
            let ends = line.map(in_world).map(|(x, y)| self.world_point(x, y));
            self.with_brush(|brush| draw_line(brush, ends, false));
        }
        let (x, y) = in_world((setting.length, 0.0));
        self.move_to(self.world_target(x, y));
    }

    /// How long [`stroke_text`](Self::stroke_text) makes a text, in world units (`fg_swlength`).
    #[doc(alias = "fg_swlength")]
    pub fn stroke_length(&self, text: impl AsRef<[u8]>) -> f64 {
        self.count_call();
        let style = self.state.strokes.get();
        Setting::of(text.as_ref(), StrokeFonts::Both).length * style.ratio * style.height / HEIGHT
    }

    /// Sets the height of capitals in world units, which is 1 at first (`fg_setsizew`).
    #[doc(alias = "fg_setsizew")]
    pub fn set_stroke_height(&mut self, height: f64) {
        self.count_call();
        self.state
            .strokes
            .update(|style| StrokeStyle { height, ..style });
    }

    /// [`set_stroke_height`](Self::set_stroke_height) in rows of pixels (`fg_setsize`).
    #[doc(alias = "fg_setsize")]
    pub fn set_stroke_rows(&mut self, rows: i32) {
        self.set_stroke_height(f64::from(rows) / self.world_scale().1);
    }

    /// Makes the characters that many times as wide as usual (`fg_setratio`).
    #[doc(alias = "fg_setratio")]
    pub fn set_stroke_ratio(&mut self, ratio: f64) {
        self.count_call();
        self.state
            .strokes
            .update(|style| StrokeStyle { ratio, ..style });
    }

    /// Turns the baseline anticlockwise from the x axis (`fg_setangle`).
    #[doc(alias = "fg_setangle")]
    pub fn set_stroke_angle(&mut self, degrees: f64) {
        self.count_call();
        self.state
            .strokes
            .update(|style| StrokeStyle { degrees, ..style });
    }
}
