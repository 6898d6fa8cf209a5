//! Registering fonts, choosing one, and writing in it.

use std::rc::Rc;

use vga_modex_dos::kernel::name_matches;

use super::coordinates::{pair, view};
use super::fon::{self, Font};
use super::lines::Pen;
use super::stand_ins::STAND_INS;
use super::state::*;
use crate::process::*;
use crate::raster::{Point, point};
use crate::runtime::{list_files, read_file};

/// A font, with the height and the average width that it is drawn at.
#[derive(Clone)]
struct Choice(Rc<Font>, Point);

impl Choice {
    fn scaled(&self, at: Point) -> Point {
        let Self(font, size) = self;
        Point::new(
            at.x.wrapping_mul(size.x) / font.average_width,
            at.y.wrapping_mul(size.y) / font.height,
        )
    }

    fn advance(&self, code: u8) -> i32 {
        self.scaled(Point::new(self.0.glyphs[usize::from(code)].advance, 0))
            .x
    }
}

struct Fonts {
    registered: Vec<Rc<Font>>,
    current: Option<Choice>,
    /// The way that text runs, with y upwards.
    direction: Point,
}

impl Default for Fonts {
    fn default() -> Self {
        Self {
            registered: Vec::new(),
            current: None,
            direction: Point::new(1, 0),
        }
    }
}

/// The options of `_setfont`.
#[derive(Default)]
struct Request {
    face: Option<Vec<u8>>,
    height: Option<i32>,
    width: Option<i32>,
    number: Option<i32>,
    is_fixed: Option<bool>,
    is_vector: Option<bool>,
    takes_nearest: bool,
}

impl Request {
    fn parse(options: &[u8]) -> Self {
        let (mut request, mut letters) = (
            Self::default(),
            options.iter().map(u8::to_ascii_lowercase).peekable(),
        );
        while let Some(option) = letters.next() {
            while letters.next_if_eq(&b' ').is_some() {}
            let digits = std::iter::from_fn(|| letters.next_if(u8::is_ascii_digit));
            let number = digits.fold(0, |number: i32, digit| {
                (number * 10 + i32::from(digit - b'0')).min(i16::MAX.into())
            });
            let number = (number > 0).then_some(number);
            match option {
                b't' => {
                    let quote = letters
                        .next()
                        .map(|quote| if quote == b'`' { b'\'' } else { quote });
                    request.face = Some(
                        letters
                            .by_ref()
                            .take_while(|&letter| Some(letter) != quote)
                            .collect(),
                    );
                }
                b'h' => request.height = number,
                b'w' => request.width = number,
                b'n' => request.number = number,
                b'f' | b'p' => request.is_fixed = Some(option == b'f'),
                b'v' | b'r' => request.is_vector = Some(option == b'v'),
                b'b' => request.takes_nearest = true,
                _ => {}
            }
        }
        request
    }

    /// How far a font is from it: by height, face, width, pitch and kind.
    fn misses(&self, font: &Font) -> [i32; 5] {
        let gap = |wanted: Option<i32>, has: i32| {
            wanted
                .filter(|_| !font.is_vector)
                .map_or(0, |wanted| (wanted - has).abs())
        };
        [
            self.face
                .as_ref()
                .is_some_and(|face| !face.eq_ignore_ascii_case(&font.face))
                .into(),
            gap(self.height, font.height),
            gap(self.width, font.average_width),
            (self.is_fixed == Some(font.width == 0)).into(),
            (self.is_vector == Some(!font.is_vector)).into(),
        ]
    }

    fn choose(&self, fonts: &[Rc<Font>]) -> Option<usize> {
        if let Some(number) = self.number {
            return Some(number as usize - 1).filter(|&index| index < fonts.len());
        }
        let nearest = (0..fonts.len())
            .min_by_key(|&index| (self.misses(&fonts[index]), fonts[index].is_vector));
        nearest.filter(|&index| self.takes_nearest || self.misses(&fonts[index]) == [0; 5])
    }
}

/// The fonts of the files that match, or if there are none, of the stand-ins whose names do.
fn find(p: &mut Process, pattern: &[u8]) -> Result<Vec<Font>, i32> {
    let name_start = pattern
        .iter()
        .rposition(|byte| b"\\/:".contains(byte))
        .map_or(0, |end| end + 1);
    let ((folder, name), files) = (pattern.split_at(name_start), list_files(p, pattern));
    let mut load = |name: &[u8]| fon::parse(&read_file(p, &[folder, name].concat())?);
    let mut found: Vec<_> = files
        .iter()
        .filter_map(|name| Some((&name[..], load(name)?)))
        .collect();
    if files.is_empty() {
        let stand_ins = STAND_INS
            .iter()
            .filter(|stand_in| name_matches(&String::from_utf8_lossy(name), stand_in.file));
        found.extend(stand_ins.map(|stand_in| (stand_in.file.as_bytes(), stand_in.fonts())));
    }
    if found.is_empty() {
        return Err(if files.is_empty() {
            FONT_FILE_NOT_FOUND
        } else {
            INVALID_FONT_FILE
        });
    }
    let named = found.into_iter().flat_map(|(name, fonts)| {
        fonts.into_iter().map(|font| Font {
            file: [folder, name].concat(),
            ..font
        })
    });
    Ok(named.rev().collect())
}

fn current(p: &Process) -> Option<Choice> {
    let choice = p.borrow::<Fonts>().current.clone();
    report(p, if choice.is_some() { OK } else { ERROR });
    choice
}

routines! {
    fn _registerfonts(p, pattern: FarPtr) -> Int {
        let pattern = p.string(pattern);
        let found = find(p, &pattern);
        report(p, found.as_ref().err().copied().unwrap_or(OK));
        let count = found.as_ref().map_or_else(|&error| if error == FONT_FILE_NOT_FOUND { -1 } else { -2 }, |fonts| fonts.len() as i32);
        let mut fonts = p.borrow::<Fonts>();
        (fonts.registered, fonts.current) = (found.into_iter().flatten().map(Rc::new).collect(), None);
        count
    }

    fn _unregisterfonts(p) {
        report(p, OK);
        *p.borrow() = Fonts::default();
    }

    /// Microsoft's returns the font's number, and Watcom's 0.
    fn _setfont(p, options: FarPtr) -> Int {
        let request = Request::parse(&p.string(options));
        let mut fonts = p.borrow::<Fonts>();
        let Some(index) = request.choose(&fonts.registered) else {
            report(p, ERROR);
            return -1;
        };
        let font = fonts.registered[index].clone();
        let size = |wanted: Option<i32>, own| wanted.filter(|_| font.is_vector).unwrap_or(own);
        let size = Point::new(size(request.width, font.average_width), size(request.height, font.height));
        fonts.current = Some(Choice(font, size));
        report(p, OK);
        if p.dialect.compiler == Compiler::Watcom { 0 } else { index as i32 + 1 }
    }

    fn _getfontinfo(p, place: FarPtr) -> Int {
        const FILE_NAME_BYTES: u32 = 81;
        let Some(Choice(font, _)) = current(p) else { return -1 };
        let mut fields = Fields(place);
        for number in [font.is_vector.into(), font.ascent, font.width, font.height, font.average_width] {
            fields.put::<Int>(p, number);
        }
        p.set_string(fields.skip(FILE_NAME_BYTES), &font.file[..font.file.len().min(80)]);
        p.set_string(fields.0, &font.face);
        0
    }

    fn _getgtextextent(p, text: FarPtr) -> Int {
        current(p).map_or(-1, |choice| p.string(text).iter().fold(0, |width, &code| width.wrapping_add(choice.advance(code))))
    }

    fn _setgtextvector(p, x: Short, y: Short) -> UnsignedLong {
        let mut fonts = p.borrow::<Fonts>();
        let before = fonts.direction;
        if (x, y) != (0, 0) {
            fonts.direction = view(x.signum(), y.signum());
        }
        report(p, OK);
        pair(before)
    }

    fn _getgtextvector(p) -> UnsignedLong {
        report(p, OK);
        pair(p.borrow::<Fonts>().direction)
    }

    /// The position is the top-left corner of the first character, and moves on past the last.
    fn _outgtext(p, text: FarPtr) {
        let Some(choice) = current(p) else { return };
        let (text, way) = (p.string(text), p.borrow::<Fonts>().direction);
        let place = |corner: Point, by: Point| {
            let by = point(by.x, by.y);
            point(corner.x + by.x * way.x + by.y * way.y, corner.y - by.x * way.y + by.y * way.x)
        };
        let step = |corner: Point, code: u8| place(corner, Point::new(choice.advance(code), 0));
        let start = change(p, |state| {
            let end = text.iter().fold(state.position, |corner, &code| step(corner, code));
            std::mem::replace(&mut state.position, end)
        });
        draw(p, |canvas, state| {
            let mut corner = state.physical(start);
            for &code in &text {
                for ends in choice.0.glyphs[usize::from(code)].lines() {
                    let [from, to] = ends.map(|end| place(corner, choice.scaled(Point::new(end.x, choice.0.ascent - end.y))));
                    Pen::solid(state).line(canvas, from, to);
                }
                corner = step(corner, code);
            }
        });
    }
}
