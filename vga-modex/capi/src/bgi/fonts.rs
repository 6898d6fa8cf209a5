//! Finding a stroked font: registered, in a file, or else a stand-in.

use std::collections::HashMap;
use std::rc::Rc;

use super::chr::{self, Font};
use super::errors::{self, failure, report, report_file};
use super::stand_ins::STAND_INS;
use crate::process::*;
use crate::runtime::read_file;

const MOST_FONTS: usize = 20;

/// Font 1 is the first.
struct Fonts {
    names: Vec<String>,
    loaded: HashMap<usize, Rc<Font>>,
    /// The one that `initgraph` was given.
    folder: Vec<u8>,
}

impl Default for Fonts {
    fn default() -> Self {
        let names = STAND_INS.iter().map(|font| font.name.into()).collect();
        Self {
            names,
            loaded: HashMap::new(),
            folder: Vec::new(),
        }
    }
}

impl Fonts {
    /// A font is known by the first four letters of its name.
    fn index_of(&self, name: &str) -> Option<usize> {
        self.names
            .iter()
            .position(|known| known.chars().take(4).eq(name.chars().take(4)))
    }
}

/// A file's name in capitals, without its extension.
pub fn stem(name: &[u8]) -> String {
    let name = String::from_utf8_lossy(name);
    name.split('.')
        .next()
        .unwrap_or_default()
        .trim()
        .to_uppercase()
}

pub fn look_in(p: &Process, folder: Vec<u8>) {
    p.borrow::<Fonts>().folder = folder;
}

/// The font with that number, or else the error has been reported.
pub fn load(p: &mut Process, number: i32) -> Option<Rc<Font>> {
    let index = (number as usize).wrapping_sub(1);
    let fonts = p.borrow::<Fonts>();
    if let Some(font) = fonts.loaded.get(&index) {
        return Some(font.clone());
    }
    let Some(name) = fonts
        .names
        .get(index)
        .map(|name| format!("{name}.CHR").into_bytes())
    else {
        report(p, errors::INVALID_FONT_NUMBER);
        return None;
    };
    let in_folder = (!fonts.folder.is_empty()).then(|| [&fonts.folder[..], b"\\", &name].concat());
    drop(fonts);
    let font = match in_folder
        .iter()
        .chain([&name])
        .find_map(|path| read_file(p, path))
    {
        Some(file) => chr::parse(&file).ok_or(errors::INVALID_FONT),
        None => STAND_INS
            .get(index)
            .map(|font| font.font())
            .ok_or(errors::FONT_NOT_FOUND),
    };
    let font = Rc::new(font.map_err(|error| report_file(p, error, name)).ok()?);
    p.borrow::<Fonts>().loaded.insert(index, font.clone());
    Some(font)
}

/// Takes a `.CHR` file that the program has read.
fn register(p: &mut Process, file: Ptr) -> Option<i32> {
    let header = chr::header(&p.bytes(file, chr::HEADER_BYTES))?;
    let font = chr::parse(&p.bytes(file, header.file_bytes))?;
    let mut fonts = p.borrow::<Fonts>();
    let index = fonts.index_of(&header.name)?;
    fonts.loaded.insert(index, Rc::new(font));
    Some(index as i32 + 1)
}

routines! {
    fn installuserfont(p, name: FarPtr) -> Int {
        let name = stem(&p.string(name));
        let mut fonts = p.borrow::<Fonts>();
        let index = fonts.index_of(&name).unwrap_or(fonts.names.len());
        if index == MOST_FONTS {
            return failure(p, errors::ERROR);
        }
        if index == fonts.names.len() {
            fonts.names.push(name);
        }
        index as i32 + 1
    }

    fn registerfarbgifont(p, font: FarPtr) -> Int {
        match p.program.function_at(font.address()) {
            Some(_) => super::drivers::answer_of(p, font),
            None => register(p, font).unwrap_or_else(|| failure(p, errors::INVALID_FONT)),
        }
    }

    /// What `BGIOBJ` makes. Here each is a function that gives the font's number.
    fn triplex_font(_) -> Int { 1 }
    fn small_font(_) -> Int { 2 }
    fn sansserif_font(_) -> Int { 3 }
    fn gothic_font(_) -> Int { 4 }
    fn script_font(_) -> Int { 5 }
    fn simplex_font(_) -> Int { 6 }
    fn triplex_scr_font(_) -> Int { 7 }
    fn complex_font(_) -> Int { 8 }
    fn european_font | euro_font(_) -> Int { 9 }
    fn bold_font(_) -> Int { 10 }
}
