//! Picture files.

use std::cell::Cell;

use vga_modex::fastgraph::{PcxModeError, PcxOptions, Rect, ShowPcxError, pcx_mode};
use vga_modex::picture::gif;

use super::{Attached, cycles, draw};
use crate::process::*;
use crate::runtime::{read_file, write_file};

const KEEP_PALETTE: i32 = 1;
const AT_CURSOR: i32 = 2;
const FROM_BUFFER: i32 = 4;

const DONE: i32 = 0;
const NO_FILE: i32 = 1;
const WRONG_KIND: i32 = 2;

const PCX_HEADER_BYTES: usize = 128;

/// What `fg_imagebuf` was given.
#[derive(Default)]
struct ImageBuffer(Cell<(Ptr, u32)>);

/// Programs seldom look at the result, and the user would be left with a black screen.
fn read_to_show(p: &mut Process, name: Ptr) -> Option<Vec<u8>> {
    let name = p.string(name);
    let file = read_file(p, &name);
    if file.is_none() {
        let name = String::from_utf8_lossy(&name);
        warn(format_args!("cannot open the picture \"{name}\""));
    }
    file
}

fn for_file<'a>(p: &'a mut Process, file: &[u8]) -> Attached<'a> {
    draw(p, cycles::each(file.len(), cycles::CODED_BYTE))
}

/// `paint` gives `None` for a file of another kind.
fn show(
    p: &mut Process,
    name: Ptr,
    flags: i32,
    paint: impl FnOnce(&mut Attached, &[u8], PcxOptions) -> Option<Result<(), ShowPcxError>>,
) -> i32 {
    let file = match (flags & FROM_BUFFER, p.state::<ImageBuffer>().0.get()) {
        (0, _) => read_to_show(p, name),
        (_, (buffer, length)) => (length > 0).then(|| p.bytes(buffer, length as usize)),
    };
    let Some(file) = file else { return NO_FILE };
    let options = PcxOptions {
        keep_palette: flags & KEEP_PALETTE != 0,
        at_cursor: flags & AT_CURSOR != 0,
    };
    match paint(&mut for_file(p, &file), &file, options) {
        Some(Ok(())) => DONE,
        Some(Err(ShowPcxError::Closed(closed))) => Err(closed).or_quit(),
        Some(Err(ShowPcxError::Pcx(_) | ShowPcxError::TrueColour)) | None => WRONG_KIND,
    }
}

fn show_runs(p: &mut Process, name: Ptr, width: i32, is_packed: bool) -> i32 {
    size(width, "width");
    let Some(file) = read_to_show(p, name) else {
        return NO_FILE;
    };
    match is_packed {
        false => for_file(p, &file).display(&file, width),
        true => for_file(p, &file).display_packed(&file, file.len() * 2 / 3, width),
    }
    DONE
}

fn make(
    p: &mut Process,
    area: Rect,
    name: Ptr,
    encode: impl FnOnce(&mut Attached, Rect) -> Option<Vec<u8>>,
) -> i32 {
    let file = encode(
        &mut draw(p, cycles::pixels(area, cycles::TESTED_PIXEL)),
        area,
    );
    let name = p.string(name);
    let is_saved = file.is_some_and(|file| write_file(p, &name, &file));
    if is_saved { DONE } else { NO_FILE }
}

routines! {
    fn fg_imagebuf(p, buffer: FarPtr, length: Unsigned) {
        p.state::<ImageBuffer>().0.set((buffer, length));
    }

    fn fg_showpcx(p, name: Ptr, flags: Int) -> Int {
        show(p, name, flags, |fg, file, options| Some(fg.show_pcx(file, options)))
    }

    fn fg_showgif(p, name: Ptr, flags: Int) -> Int {
        show(p, name, flags, |fg, file, options| Some(fg.show_picture(gif::decode(file).ok()?.picture, options)))
    }

    fn fg_showspr(p, name: Ptr, width: Int) -> Int {
        show_runs(p, name, width, false)
    }

    fn fg_showppr(p, name: Ptr, width: Int) -> Int {
        show_runs(p, name, width, true)
    }

    fn fg_dispfile(p, name: Ptr, width: Int, is_packed: Bool) {
        show_runs(p, name, width, is_packed);
    }

    fn fg_makepcx(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, name: Ptr) -> Int {
        make(p, Rect::new(min_x, max_x, min_y, max_y), name, |fg, area| fg.make_pcx(area))
    }

    fn fg_makegif(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, name: Ptr) -> Int {
        make(p, Rect::new(min_x, max_x, min_y, max_y), name, |fg, area| gif::encode(fg.picture(area)?))
    }

    fn fg_makespr(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, name: Ptr) -> Int {
        make(p, Rect::new(min_x, max_x, min_y, max_y), name, |fg, area| Some(fg.make_runs(area)))
    }

    fn fg_makeppr(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int, name: Ptr) -> Int {
        make(p, Rect::new(min_x, max_x, min_y, max_y), name, |fg, area| Some(fg.make_packed_runs(area)))
    }

    fn fg_pcxhead(p, name: Ptr, header: Ptr) -> Int {
        let name = p.string(name);
        let Some(file) = read_file(p, &name) else { return -NO_FILE };
        let Some(start) = file.get(..PCX_HEADER_BYTES) else { return -WRONG_KIND };
        p.write(header, start);
        if pcx_mode(start) == Err(PcxModeError::NotPcx) { -WRONG_KIND } else { DONE }
    }

    fn fg_pcxmode(p, header: Ptr) -> Int {
        match pcx_mode(&p.bytes(header, PCX_HEADER_BYTES)) {
            Ok(number) => number.into(),
            Err(PcxModeError::NotPcx) => -1,
            Err(PcxModeError::NoMode) => -2,
        }
    }
}
