//! Video modes, their rows of text, and pages.

use std::cell::Cell;

use super::state::*;
use super::{console, palette};
use crate::process::*;
use crate::raster::{Screen, video, video_call};

const DEFAULT_MODE: i16 = -1;
const MAX_COLOUR_MODE: i16 = -2;
const MAX_RESOLUTION_MODE: i16 = -3;
const MAX_TEXT_ROWS: i16 = -1;
const VGA: i16 = 0x08;
const ANALOG: i16 = 0x18;
const MEMORY_KIB: i16 = 256;

/// The mode and the rows that the library first found.
#[derive(Clone, Copy, Default)]
struct FirstMode(Option<(u8, i16)>);

fn rows(p: &mut Process) -> i16 {
    text_area(p).height() as i16
}

/// The fewest first.
fn possible_rows(mode: u8) -> Option<&'static [i16]> {
    Some(match Screen::of_mode(mode).map(|screen| screen.height) {
        Some(480) => &[30, 34, 60],
        Some(350) => &[25, 43],
        Some(_) => &[25],
        None if matches!(mode, 0..=3 | 7) => &[25, 43, 50],
        None => return None,
    })
}

/// Returns the rows. Without a possible number of them, it keeps as many as it can.
fn set_mode(p: &mut Process, mode: i16, wanted: Option<i16>) -> i32 {
    let present = (p.pc.video_mode(), rows(p));
    let first = p.state::<Cell<FirstMode>>().get().0.unwrap_or(present);
    p.state::<Cell<FirstMode>>().set(FirstMode(Some(first)));
    let (number, most) = match mode {
        DEFAULT_MODE => first,
        MAX_COLOUR_MODE => (0x13, present.1),
        MAX_RESOLUTION_MODE => (0x12, present.1),
        _ => (mode.try_into().unwrap_or(u8::MAX), present.1),
    };
    let Some(possible) = possible_rows(number) else {
        report(
            p,
            if mode < 0 {
                INVALID_PARAMETER
            } else {
                MODE_NOT_SUPPORTED
            },
        );
        return 0;
    };
    let granted = wanted.filter(|rows| *rows == MAX_TEXT_ROWS || possible.contains(rows));
    let most = granted.map_or(most, |rows| {
        if rows == MAX_TEXT_ROWS {
            i16::MAX
        } else {
            rows
        }
    });
    let rows = *possible
        .iter()
        .rfind(|&&rows| rows <= most)
        .unwrap_or(&possible[0]);
    enter_mode(p, number, rows, possible[0]);
    palette::start(p);
    console::update_cursor(p);
    report_if(p, wanted != granted, PARAMETER_ALTERED);
    rows.into()
}

fn enter_mode(p: &mut Process, mode: u8, rows: i16, usual_rows: i16) {
    const SCAN_LINES: u16 = 0x30;
    let is_text = Screen::of_mode(mode).is_none();
    if is_text {
        let lines = if rows == 43 {
            video::TEXT_350_LINES
        } else {
            video::TEXT_400_LINES
        };
        video_call(p, [lines, SCAN_LINES, 0, 0]);
    }
    video_call(p, [mode.into(), 0, 0, 0]);
    let font = match rows {
        _ if rows == usual_rows => return,
        _ if is_text => video::TEXT_FONT_8X8,
        34 => video::GRAPHICS_FONT_8X14,
        _ => video::GRAPHICS_FONT_8X8,
    };
    video_call(p, [font, 0, 0, rows as u16]);
}

fn pages(p: &mut Process) -> u8 {
    const TEXT_CELLS: i32 = 0x4000;
    let text = text_area(p);
    state(p).screen.map_or(
        (TEXT_CELLS / (text.width() * text.height())).min(8) as u8,
        |screen| screen.pages,
    )
}

fn checked_page(p: &mut Process, page: i16) -> Option<u8> {
    let page = u8::try_from(page).ok().filter(|&page| page < pages(p));
    report_if(p, page.is_none(), INVALID_PARAMETER);
    page
}

routines! {
    fn _setvideomode(p, mode: Short) -> Int {
        set_mode(p, mode, None)
    }

    fn _setvideomoderows(p, mode: Short, rows: Short) -> Int {
        set_mode(p, mode, Some(rows))
    }

    fn _settextrows(p, rows: Short) -> Int {
        set_mode(p, p.pc.video_mode().into(), Some(rows))
    }

    fn _getvideoconfig(p, place: FarPtr) -> FarPtr {
        const TEXT_COLOURS: i32 = 32;
        let (text, pages) = (text_area(p), pages(p));
        let [width, height, colours, bits] = state(p).screen.map_or([0, 0, TEXT_COLOURS, 0], |screen| {
            [screen.width, screen.height, i32::from(screen.max_colour()) + 1, screen.pixel_bits() as i32]
        });
        let of_mode = [width, height, text.width(), text.height(), colours, bits, pages.into(), p.pc.video_mode().into()];
        p.set_array::<Short>(place, of_mode.map(|field| field as i16).into_iter().chain([VGA, ANALOG, MEMORY_KIB]));
        place
    }

    fn _getactivepage(p) -> Int {
        state(p).page.into()
    }

    fn _setactivepage(p, page: Short) -> Int {
        checked_page(p, page).map_or(-1, |page| change(p, |state| std::mem::replace(&mut state.page, page).into()))
    }

    fn _getvisualpage(p) -> Int {
        p.get::<Byte>(console::VISUAL_PAGE).into()
    }

    fn _setvisualpage(p, page: Short) -> Int {
        let Some(page) = checked_page(p, page) else { return -1 };
        let before = p.get::<Byte>(console::VISUAL_PAGE);
        video_call(p, [video::SHOW_PAGE | u16::from(page), 0, 0, 0]);
        before.into()
    }
}
