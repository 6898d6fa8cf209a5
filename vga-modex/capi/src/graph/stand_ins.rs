//! Stand-ins for Microsoft's six font files: other shapes, in the same sizes.

use super::fon::Font;
use crate::strokes::Face;

/// The text whose width each size is matched by.
const SAMPLE: &[u8] = b"Hello, World";

/// The face, and in pixels the height, the ascent, the average width, the capitals and [`SAMPLE`].
type Size = (Face, [i32; 5]);

pub struct StandIn {
    pub file: &'static str,
    name: &'static str,
    sizes: &'static [Size],
}

pub const STAND_INS: [StandIn; 6] = [
    StandIn {
        file: "COURB.FON",
        name: "Courier",
        sizes: &[
            (Face::Small, [10, 9, 8, 6, 96]),
            (Face::Small, [12, 10, 9, 7, 108]),
            (Face::Small, [15, 12, 12, 9, 144]),
        ],
    },
    StandIn {
        file: "HELVB.FON",
        name: "Helv",
        sizes: &[
            (Face::Small, [10, 9, 5, 6, 58]),
            (Face::Small, [12, 10, 7, 8, 74]),
            (Face::Small, [15, 12, 8, 9, 85]),
            (Face::Simplex, [18, 15, 9, 11, 104]),
            (Face::Duplex, [22, 18, 12, 14, 132]),
            (Face::Duplex, [28, 22, 16, 18, 174]),
        ],
    },
    StandIn {
        file: "MODERN.FON",
        name: "Modern",
        sizes: &[(Face::Simplex, [32, 25, 18, 21, 184])],
    },
    StandIn {
        file: "ROMAN.FON",
        name: "Roman",
        sizes: &[(Face::Complex, [32, 25, 19, 21, 204])],
    },
    StandIn {
        file: "SCRIPT.FON",
        name: "Script",
        sizes: &[(Face::Script, [37, 25, 17, 21, 169])],
    },
    StandIn {
        file: "TMSRB.FON",
        name: "Tms Rmn",
        sizes: &[
            (Face::Small, [10, 9, 5, 6, 52]),
            (Face::Small, [12, 10, 6, 7, 71]),
            (Face::Small, [15, 12, 8, 9, 84]),
            (Face::Complex, [16, 13, 9, 11, 99]),
            (Face::Complex, [20, 16, 12, 14, 124]),
            (Face::Triplex, [26, 20, 16, 18, 172]),
        ],
    },
];

impl StandIn {
    pub fn fonts(&self) -> Vec<Font> {
        self.sizes.iter().map(|&size| self.font(size)).collect()
    }

    fn font(&self, (face, [height, ascent, average_width, capitals, sample]): Size) -> Font {
        let is_fixed = sample == average_width * SAMPLE.len() as i32;
        let is_vector = self.sizes.len() == 1;
        let scale = sample as f32
            / SAMPLE
                .iter()
                .map(|&code| face.outline(code).advance)
                .sum::<f32>();
        let glyph = |code: u8| {
            let outline = face.outline(code);
            let advance = if is_fixed {
                average_width
            } else {
                (outline.advance * scale).round() as i32
            };
            let mut glyph = match face {
                Face::Small => outline.fitted(capitals, advance, 2),
                _ => outline.stretched(capitals, advance),
            };
            // A bitmap's letters stand on the row above its baseline.
            glyph
                .strokes
                .iter_mut()
                .flatten()
                .for_each(|at| at.y += i32::from(!is_vector));
            glyph
        };
        Font {
            file: Vec::new(),
            face: self.name.into(),
            is_vector,
            ascent,
            width: if is_fixed { average_width } else { 0 },
            height,
            average_width,
            glyphs: (0..=u8::MAX).map(glyph).collect(),
        }
    }
}
