//! The characters of code page 437 that the faces lack.

use std::iter::zip;

use vga_modex::vga::font;

use super::Outline;

/// An accent's stroke, across from the letter's middle and up from its top, in sixths of a capital.
type Mark = &'static [&'static [(i8, i8)]];

const MARKS: [(&str, &str, Mark); 7] = [
    ("áéíóúÉ", "aeiouE", &[&[(0, 1), (1, 2)]]),
    ("àèìòù", "aeiou", &[&[(0, 1), (-1, 2)]]),
    ("âêîôû", "aeiou", &[&[(-1, 1), (0, 2), (1, 1)]]),
    (
        "äëïöüÿÄÖÜ",
        "aeiouyAOU",
        &[&[(-1, 2), (-1, 2)], &[(1, 2), (1, 2)]],
    ),
    ("åÅ", "aA", &[&[(0, 0), (-1, 1), (0, 2), (1, 1), (0, 0)]]),
    ("ñÑ", "nN", &[&[(-2, 1), (-1, 2), (1, 1), (2, 2)]]),
    ("çÇ", "cC", &[]),
];
const CEDILLA: &[(i8, i8)] = &[(0, 0), (1, -1), (-1, -2)];

/// The plain letter under an accented one, and the accent.
pub fn accented(code: u8) -> Option<(u8, Mark)> {
    MARKS.iter().find_map(|&(accented, plain, mark)| {
        let mut pairs = zip(accented.chars(), plain.bytes());
        pairs
            .find(|&(letter, _)| font::cp437(letter) == Some(code))
            .map(|(_, plain)| (plain, mark))
    })
}

pub fn with_mark(mut letter: Outline, mark: Mark) -> Outline {
    let points = || letter.strokes.iter().flatten();
    let columns = || points().map(|point| point.0);
    let middle = columns()
        .fold(f32::MAX, f32::min)
        .midpoint(columns().fold(f32::MIN, f32::max));
    let top = points().map(|point| point.1).fold(0.0, f32::max);
    let (strokes, base) = if mark.is_empty() {
        (&[CEDILLA][..], 0.0)
    } else {
        (mark, top)
    };
    let place = |&(x, y): &(i8, i8)| (middle + f32::from(x) / 6.0, base + f32::from(y) / 6.0);
    letter.strokes.extend(
        strokes
            .iter()
            .map(|stroke| stroke.iter().map(place).collect()),
    );
    letter
}

/// The BIOS's character, with a line between each dot and its neighbours.
pub fn traced(code: u8) -> Outline {
    const BASELINE: i32 = 6;
    const UNIT: f32 = 1.0 / BASELINE as f32;
    let rows = font::glyph_8x8(code);
    let is_set = |(x, y): (i32, i32)| (0..8).contains(&x) && y < 8 && rows[y as usize] << x >= 0x80;
    let place = |(x, y): (i32, i32)| (x as f32 * UNIT * 0.75, (BASELINE - y) as f32 * UNIT);
    let mut strokes = Vec::new();
    for (x, y) in (0..64)
        .map(|dot| (dot % 8, dot / 8))
        .filter(|&dot| is_set(dot))
    {
        let is_joined = |&(to_x, to_y): &(i32, i32)| {
            let is_straight = to_x == x || to_y == y;
            is_set((to_x, to_y)) && (is_straight || !is_set((to_x, y)) && !is_set((x, to_y)))
        };
        let neighbours = [
            (x, y),
            (x + 1, y),
            (x, y + 1),
            (x - 1, y + 1),
            (x + 1, y + 1),
        ];
        strokes.extend(
            neighbours
                .into_iter()
                .filter(is_joined)
                .map(|to| vec![place((x, y)), place(to)]),
        );
    }
    Outline {
        strokes,
        advance: 1.0,
    }
}
