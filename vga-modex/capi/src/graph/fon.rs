//! Fonts in Windows' `.FON` format: resources of a 16-bit executable, each a bitmap or a vector font.

use crate::raster::Point;
use crate::strokes::Glyph;

const FONT_RESOURCE: usize = 0x8008;
/// No period font is near this, and it bounds what a bad file can ask for.
const MOST_PIXELS: usize = 255;
const MOST_STROKE_BYTES: usize = 2048;

#[derive(Clone, Default)]
pub struct Font {
    pub file: Vec<u8>,
    pub face: Vec<u8>,
    /// Whether it is scaled to the size that is asked for.
    pub is_vector: bool,
    pub ascent: i32,
    /// 0 if the characters' widths differ.
    pub width: i32,
    pub height: i32,
    pub average_width: i32,
    /// One for each code. A bitmap's are a stroke for each run of pixels.
    pub glyphs: Vec<Glyph>,
}

fn number<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let digits: &[u8; BYTES] = bytes.get(at..)?.first_chunk()?;
    Some(
        digits
            .iter()
            .rev()
            .fold(0, |number, &digit| number << 8 | usize::from(digit)),
    )
}

pub fn parse(file: &[u8]) -> Option<Vec<Font>> {
    const NEW_HEADER: usize = 0x3C;
    const RESOURCE_TABLE: usize = 0x24;
    const ENTRY_BYTES: usize = 12;
    if !file.starts_with(b"MZ") {
        return Some(vec![parse_font(file)?]);
    }
    let header = file
        .get(number::<4>(file, NEW_HEADER)?..)
        .filter(|header| header.starts_with(b"NE"))?;
    let table = header.get(number::<2>(header, RESOURCE_TABLE)?..)?;
    let shift = number::<2>(table, 0).filter(|&shift| shift < 16)?;
    let mut kind = 2;
    while number::<2>(table, kind).filter(|&kind| kind != 0)? != FONT_RESOURCE {
        kind += 8 + ENTRY_BYTES * number::<2>(table, kind + 2)?;
    }
    let entries =
        (0..number::<2>(table, kind + 2)?.min(64)).map(|index| kind + 8 + ENTRY_BYTES * index);
    entries
        .map(|entry| parse_font(file.get(number::<2>(table, entry)? << shift..)?))
        .collect()
}

fn parse_font(data: &[u8]) -> Option<Font> {
    let word = |at| number::<2>(data, at);
    let size = |at| word(at).filter(|&pixels| pixels <= MOST_PIXELS);
    let version = word(0).filter(|version| matches!(version, 0x100 | 0x200 | 0x300))? >> 8;
    let (is_vector, ascent, width) = (word(66)? & 1 != 0, size(74)?, size(86)?);
    let (height, average_width) = (size(88).filter(|&height| height > 0)?, size(91)?);
    let &[first, last, default] = data.get(95..)?.first_chunk()?;
    let (face, bits) = (
        data.get(number::<4>(data, 105)?..)?,
        data.get(number::<4>(data, 113)?..)?,
    );
    let table = [117, 118, 148][version - 1];
    let glyph = |index: usize| match (is_vector, version) {
        (true, _) => {
            let step = if width == 0 { 4 } else { 2 };
            let entry = table + step * index;
            let strokes = bits
                .get(word(entry)?..word(entry + step)?)
                .filter(|strokes| strokes.len() <= MOST_STROKE_BYTES)?;
            Some(vector(
                strokes,
                if width == 0 { size(entry + 2)? } else { width },
                ascent,
            ))
        }
        (false, 2) => bitmap(
            data.get(word(table + 4 * index + 2)?..)?,
            size(table + 4 * index)?,
            height,
            ascent,
        ),
        (false, 3) => bitmap(
            data.get(number::<4>(data, table + 6 * index + 2)?..)?,
            size(table + 6 * index)?,
            height,
            ascent,
        ),
        _ => None,
    };
    let index = |code: u8| {
        if (first..=last).contains(&code) {
            code - first
        } else {
            default
        }
    };
    Some(Font {
        file: Vec::new(),
        face: face
            .iter()
            .copied()
            .take_while(|&byte| byte != 0)
            .take(31)
            .collect(),
        is_vector,
        ascent: ascent as i32,
        width: width as i32,
        height: height as i32,
        average_width: average_width.max(1) as i32,
        glyphs: (0..=u8::MAX)
            .map(|code| glyph(index(code).into()))
            .collect::<Option<_>>()?,
    })
}

/// Columns of eight pixels, each from the top down.
fn bitmap(bits: &[u8], width: usize, height: usize, ascent: usize) -> Option<Glyph> {
    let bits = bits.get(..width.div_ceil(8) * height)?;
    let mut strokes = Vec::new();
    for y in 0..height {
        let row: Vec<_> = (0..width)
            .filter(|x| bits[x / 8 * height + y] << (x % 8) >= 0x80)
            .collect();
        for run in row.chunk_by(|one, next| one + 1 == *next) {
            strokes.push(
                [run[0], run[run.len() - 1]]
                    .map(|x| Point::new(x as i32, ascent as i32 - y as i32))
                    .into(),
            );
        }
    }
    Some(Glyph {
        strokes,
        advance: width as i32,
    })
}

/// Signed steps from the top-left corner.
fn vector(mut bytes: &[u8], width: usize, ascent: usize) -> Glyph {
    const PEN_UP: u8 = 0x80;
    let mut at = Point::new(0, ascent as i32);
    let mut strokes = vec![vec![at]];
    loop {
        let is_lifted = bytes.first() == Some(&PEN_UP);
        let Some((&[dx, dy], rest)) = bytes[is_lifted.into()..].split_first_chunk() else {
            return Glyph {
                strokes,
                advance: width as i32,
            };
        };
        (at, bytes) = (at.offset((dx as i8).into(), -i32::from(dy as i8)), rest);
        match strokes.last_mut() {
            Some(stroke) if !is_lifted => stroke.push(at),
            _ => strokes.push(vec![at]),
        }
    }
}
