//! Fonts that are drawn with lines, and stand-ins for those that came with the compilers.

mod extras;
mod faces;

pub use faces::Face;

use crate::raster::Point;

/// A character whose origin is on the baseline, with y growing upwards.
#[derive(Clone, Default)]
pub struct Glyph {
    /// Each is drawn without lifting the pen.
    pub strokes: Vec<Vec<Point>>,
    pub advance: i32,
}

impl Glyph {
    pub fn lines(&self) -> impl Iterator<Item = [Point; 2]> {
        self.strokes
            .iter()
            .flat_map(|stroke| stroke.array_windows().copied())
    }
}

/// A character of a [`Face`], with capitals one unit high.
#[derive(Default)]
pub struct Outline {
    strokes: Vec<Vec<(f32, f32)>>,
    pub advance: f32,
}

impl Outline {
    /// The glyph with capitals `height` high, stretched to `advance`.
    pub fn stretched(&self, height: i32, advance: i32) -> Glyph {
        self.placed(0.0, advance as f32 / self.advance, height, advance)
    }

    /// As [`stretched`](Self::stretched), but the ink begins at the origin and ends `gap` or more
    /// before the next character.
    pub fn fitted(&self, height: i32, advance: i32, gap: i32) -> Glyph {
        let columns = || self.strokes.iter().flatten().map(|point| point.0);
        let left = columns().reduce(f32::min).unwrap_or(0.0);
        let ink = columns().reduce(f32::max).unwrap_or(0.0) - left;
        let room = (advance - gap).max(0) as f32;
        // Parallel strokes stay side by side only at their own scale, so a little less gap is better.
        let is_near = ink * height as f32 <= room + (gap / 3) as f32 + 0.01;
        let scale = if is_near { height as f32 } else { room / ink };
        let margin = ((room - ink * scale) / 2.0).floor().max(0.0);
        self.placed(margin - left * scale, scale, height, advance)
    }

    fn placed(&self, shift: f32, scale: f32, height: i32, advance: i32) -> Glyph {
        let place = |&(x, y): &(f32, f32)| {
            Point::new(
                (shift + x * scale).round() as i32,
                (y * height as f32).round() as i32,
            )
        };
        let strokes = self
            .strokes
            .iter()
            .map(|stroke| stroke.iter().map(place).collect());
        Glyph {
            strokes: strokes.collect(),
            advance,
        }
    }
}
