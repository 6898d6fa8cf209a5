//! Stroked fonts in Borland's `.CHR` format.

use crate::raster::Point;
use crate::strokes::Glyph;

const SIGNATURE: &[u8] = b"PK\x08\x08";
const END_OF_TEXT: u8 = 0x1A;
/// No header is longer than this.
pub const HEADER_BYTES: usize = 512;

pub struct Font {
    /// From the lowest descender to the highest accent.
    pub height: i32,
    /// One for each code.
    pub glyphs: Vec<Glyph>,
}

/// What follows a file's opening text.
pub struct Header {
    pub name: String,
    start: usize,
    pub file_bytes: usize,
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

pub fn header(file: &[u8]) -> Option<Header> {
    let text = file.strip_prefix(SIGNATURE)?;
    let fields = &text[text.iter().position(|&byte| byte == END_OF_TEXT)? + 1..];
    let start = word(fields, 0)?;
    let name = String::from_utf8_lossy(fields.get(2..6)?)
        .trim_end_matches(['\0', ' '])
        .to_uppercase();
    Some(Header {
        name,
        start,
        file_bytes: start + word(fields, 6)?,
    })
}

pub fn parse(file: &[u8]) -> Option<Font> {
    const OFFSETS: usize = 16;
    let font = file.get(header(file)?.start..)?;
    let &[b'+', _, _, _, first, _, _, _, top, _, bottom] = font.first_chunk()? else {
        return None;
    };
    let (count, strokes) = (word(font, 1)?, font.get(word(font, 5)?..)?);
    let mut glyphs = vec![Glyph::default(); 256];
    for (index, glyph) in glyphs[first.into()..].iter_mut().take(count).enumerate() {
        glyph.advance = (*font.get(OFFSETS + 2 * count + index)?).into();
        glyph.strokes = parse_strokes(strokes.get(word(font, OFFSETS + 2 * index)?..)?)?;
    }
    Some(Font {
        height: i32::from(top as i8) - i32::from(bottom as i8),
        glyphs,
    })
}

/// Each point is two signed numbers of seven bits, whose top bits say what the pen does.
fn parse_strokes(bytes: &[u8]) -> Option<Vec<Vec<Point>>> {
    let number = |byte: u8| i32::from((byte << 1) as i8 >> 1);
    let mut strokes = vec![vec![Point::default()]];
    for &[x, y] in bytes.as_chunks().0 {
        let at = Point::new(number(x), number(y));
        match (x >> 7, y >> 7) {
            (0, 0) => return Some(strokes),
            // A hint for plotters that fill.
            (0, _) => {}
            (_, 0) => strokes.push(vec![at]),
            _ => strokes.last_mut()?.push(at),
        }
    }
    None
}
