//! The shapes of the software characters.
//!
//! A line of a font's file is a character and then its strokes, with `;` between them. A stroke joins
//! points, `x,y`, and arcs of ellipses, `x,y,across,up,from,to`: a centre, two semi-axes and two angles
//! in degrees. The baseline is at y = 0, small letters reach 14 and capitals 21. A line
//! `a = b` gives `a` the shape that `b` has in the primary font.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The height of a capital.
pub const HEIGHT: f64 = 21.0;
/// The room on each side of a character.
const BEARING: f64 = 3.0;
const DEGREES_PER_LINE: f64 = 22.5;

#[derive(Clone)]
pub struct Glyph {
    pub lines: Vec<[(f64, f64); 2]>,
    pub advance: f64,
}

type Font = BTreeMap<u8, Glyph>;

static BLANK: Glyph = Glyph {
    lines: Vec::new(),
    advance: 16.0,
};
static PRIMARY: LazyLock<Font> = LazyLock::new(|| parse(include_str!("primary.txt")));
static ALTERNATE: LazyLock<Font> = LazyLock::new(|| parse(include_str!("alternate.txt")));

/// A character that the font lacks is blank.
pub fn glyph(code: u8, is_alternate: bool) -> &'static Glyph {
    let font = if is_alternate { &ALTERNATE } else { &PRIMARY };
    font.get(&code).unwrap_or(&BLANK)
}

fn parse(file: &str) -> Font {
    let entry = |line: &str| {
        let glyph = match line.as_bytes()[1..] {
            [b' ', b'=', b' ', same] => glyph(same, false).clone(),
            _ => parse_glyph(&line[1..]),
        };
        (line.as_bytes()[0], glyph)
    };
    file.lines().map(entry).collect()
}

fn parse_glyph(strokes: &str) -> Glyph {
    let mut lines = Vec::new();
    for stroke in strokes.split(';') {
        let points: Vec<_> = stroke.split_whitespace().flat_map(points).collect();
        lines.extend(
            points
                .windows(2)
                .map(|ends| [ends[0], ends[1]].map(|(x, y)| (x + BEARING, y))),
        );
    }
    let right = lines
        .iter()
        .flatten()
        .fold(0.0, |right: f64, &(x, _)| right.max(x));
    Glyph {
        lines,
        advance: right.round() + BEARING,
    }
}

fn points(item: &str) -> Vec<(f64, f64)> {
    let numbers = item
        .split(',')
        .map(|number| number.parse().expect("the fonts hold numbers"));
    match numbers.collect::<Vec<f64>>()[..] {
        [x, y] => vec![(x, y)],
        [x, y, across, up, from, to] => {
            let steps = ((to - from).abs() / DEGREES_PER_LINE).ceil();
            let point = |step| {
                let degrees = from + (to - from) * f64::from(step) / steps;
                let (sine, cosine) = degrees.to_radians().sin_cos();
                (x + across * cosine, y + up * sine)
            };
            (0..=steps as u32).map(point).collect()
        }
        _ => unreachable!("the fonts hold points and arcs"),
    }
}
