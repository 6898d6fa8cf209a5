//! Stand-ins for Borland's ten stroked fonts: other shapes, in the room that each character takes.

use super::chr::Font;
use crate::strokes::Face;

pub struct StandIn {
    /// The file's name.
    pub name: &'static str,
    face: Face,
    capitals: i32,
    height: i32,
    /// The least space between two characters. With none, they keep their own bearings and join.
    gap: i32,
    /// What `textwidth` gives at size 4, from the space to the tilde.
    advances: &'static str,
}

pub const STAND_INS: [StandIn; 10] = [
    StandIn {
        name: "TRIP",
        face: Face::Triplex,
        capitals: 21,
        height: 31,
        gap: 2,
        advances: "\
            16 7 14 18 17 21 22 7 11 10 13 21 21 21 9 21 21 21 21 21 21 21 21 21 21 21 7 7 20 21 \
            20 16 24 19 20 18 20 19 18 20 22 10 14 20 16 24 22 19 20 19 20 17 18 22 19 23 19 21 \
            17 7 14 8 19 17 6 17 19 16 18 16 12 17 21 10 12 20 10 32 21 17 19 17 15 14 15 21 17 \
            23 18 18 15 10 4 9 14",
    },
    StandIn {
        name: "LITT",
        face: Face::Small,
        capitals: 6,
        height: 9,
        gap: 2,
        advances: "\
            6 2 5 6 6 7 6 4 5 5 6 6 6 6 4 6 6 6 6 6 6 6 6 6 6 6 5 5 6 6 5 6 6 6 6 6 6 6 6 6 6 5 \
            6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 5 6 5 6 6 6 6 6 6 6 6 5 6 6 5 6 6 5 6 6 6 6 6 6 6 \
            5 6 6 6 6 6 6 6 3 6 6",
    },
    StandIn {
        name: "SANS",
        face: Face::Duplex,
        capitals: 21,
        height: 32,
        gap: 4,
        advances: "\
            16 8 16 20 18 23 24 7 13 13 15 22 22 22 10 24 22 22 22 22 22 22 22 22 22 22 8 8 21 \
            22 21 18 26 21 18 20 19 17 17 20 19 6 15 19 17 21 19 21 18 21 18 19 18 19 21 27 19 \
            20 19 12 24 12 18 22 7 18 18 17 18 17 13 18 17 8 8 17 6 28 17 18 18 18 15 16 12 17 \
            17 23 17 17 17 10 5 10 23",
    },
    StandIn {
        name: "GOTH",
        face: Face::Gothic,
        capitals: 21,
        height: 32,
        gap: 2,
        advances: "\
            16 9 14 18 17 21 23 8 11 10 13 21 21 21 8 21 21 21 21 21 21 21 21 21 21 21 8 8 20 21 \
            20 15 24 26 22 21 21 20 22 22 22 19 18 22 20 27 23 23 20 23 22 21 21 22 21 25 21 21 \
            18 7 17 8 19 20 7 14 16 12 15 12 12 16 16 8 8 15 8 24 16 16 16 16 12 14 9 16 15 23 \
            17 16 15 11 6 9 20",
    },
    StandIn {
        name: "SCRI",
        face: Face::Script,
        capitals: 21,
        height: 37,
        gap: 0,
        advances: "\
            21 9 13 18 19 21 24 5 12 15 12 22 22 22 9 24 22 22 22 22 22 22 22 22 22 22 9 9 20 22 \
            20 15 24 20 20 17 24 17 19 23 23 16 14 23 19 31 22 18 22 22 22 20 25 22 21 26 26 21 \
            19 7 19 8 19 17 5 16 14 11 16 10 13 15 15 7 15 14 8 25 18 14 15 15 13 11 9 15 15 21 \
            16 15 14 10 4 9 17",
    },
    StandIn {
        name: "SIMP",
        face: Face::Simplex,
        capitals: 21,
        height: 35,
        gap: 3,
        advances: "\
            12 6 14 18 17 21 22 6 10 11 13 22 22 22 9 14 22 22 22 22 22 22 22 22 22 22 6 6 20 22 \
            20 15 24 19 17 19 17 15 14 18 18 4 14 17 13 20 18 19 17 19 17 17 15 18 17 22 17 17 \
            17 7 14 8 19 17 6 16 15 15 16 15 10 16 15 7 9 13 4 26 15 16 15 16 9 14 10 15 14 19 \
            14 15 14 10 4 9 14",
    },
    StandIn {
        name: "TSCR",
        face: Face::TriplexItalic,
        capitals: 21,
        height: 31,
        gap: 1,
        advances: "\
            16 10 16 17 19 20 24 6 15 15 12 19 19 19 5 29 19 19 19 19 19 19 19 19 19 19 8 8 18 \
            19 18 15 23 20 23 19 22 23 23 19 28 16 20 27 19 30 27 18 24 18 23 21 20 23 20 24 26 \
            22 22 9 29 9 15 20 6 20 14 14 20 14 21 19 21 13 16 19 9 35 24 16 22 17 18 15 12 24 \
            18 28 21 21 16 7 2 7 20",
    },
    StandIn {
        name: "LCOM",
        face: Face::Complex,
        capitals: 21,
        height: 35,
        gap: 4,
        advances: "\
            18 7 15 20 19 23 24 7 12 12 15 23 23 23 8 25 23 23 23 23 23 23 23 23 23 23 7 7 21 23 \
            21 17 26 23 22 20 22 21 21 23 25 12 16 24 20 26 24 21 22 21 23 19 20 25 23 27 23 24 \
            19 12 27 12 21 23 7 20 21 18 21 18 14 19 23 12 11 22 12 34 23 19 21 21 18 16 16 23 \
            21 27 21 21 17 10 5 10 23",
    },
    StandIn {
        name: "EURO",
        face: Face::Small,
        capitals: 42,
        height: 55,
        gap: 6,
        advances: "\
            29 8 15 27 35 54 40 10 15 15 25 32 32 32 9 19 32 32 32 32 32 32 32 32 32 32 8 8 28 \
            28 28 30 31 37 32 34 35 30 29 35 33 6 27 32 27 42 34 36 32 39 31 32 31 33 35 53 35 \
            35 33 14 19 14 24 32 22 26 27 26 27 27 21 27 26 6 11 24 6 40 26 27 27 27 23 26 26 26 \
            28 37 27 26 25 14 7 14 31",
    },
    StandIn {
        name: "BOLD",
        face: Face::Duplex,
        capitals: 40,
        height: 60,
        gap: 5,
        advances: "\
            21 14 14 31 27 40 32 10 17 17 24 33 33 33 13 40 33 33 33 33 32 33 33 32 33 33 13 13 \
            25 29 25 26 26 36 32 34 33 31 28 33 30 15 28 34 29 38 32 33 30 33 30 31 33 32 34 58 \
            31 35 33 22 26 22 29 29 10 28 30 29 30 29 18 29 30 14 18 30 14 40 27 29 30 30 21 27 \
            18 27 29 40 31 28 27 20 13 19 29",
    },
];

impl StandIn {
    pub fn font(&self) -> Font {
        let advances: Vec<i32> = self.advances.split(' ').flat_map(str::parse).collect();
        let glyph = |code: u8| {
            let outline = self.face.outline(code);
            let natural = (outline.advance * self.capitals as f32).round() as i32;
            let known = advances.get(usize::from(code.wrapping_sub(b' ')));
            let advance = known
                .copied()
                .unwrap_or(if code < b' ' { 0 } else { natural });
            match (advance, self.gap) {
                (0, _) => Default::default(),
                (_, 0) => outline.stretched(self.capitals, advance),
                _ => outline.fitted(self.capitals, advance, self.gap),
            }
        };
        Font {
            height: self.height,
            glyphs: (0..=u8::MAX).map(glyph).collect(),
        }
    }
}
