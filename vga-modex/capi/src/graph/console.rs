//! Text in rows and columns, in any mode. Its position is the BIOS's cursor, which `printf` shares.

use super::coordinates::{pair, view};
use super::state::*;
use crate::process::*;
use crate::raster::{Ink, Point, Rect, Storage, between, spend_ns, video, video_call};

pub const VISUAL_PAGE: Ptr = Ptr::far(0x40, 0x62);
/// Added to a colour of text.
const BLINKING: u8 = 16;
const HIDDEN_CURSOR: u16 = 0x2000;

/// What outlasts a change of mode.
struct Console {
    wraps: bool,
    cursor_shape: u16,
    /// Where the cursor stopped, if text has been cut off at the window's edge.
    cut_at: Option<Point>,
}

impl Default for Console {
    fn default() -> Self {
        Self {
            wraps: true,
            cursor_shape: 0x0607,
            cut_at: None,
        }
    }
}

fn word(high: i32, low: i32) -> u16 {
    u16::from_be_bytes([high as u8, low as u8])
}

fn nearest(window: Rect, at: Point) -> Point {
    Point::new(
        at.x.clamp(window.min_x, window.max_x),
        at.y.clamp(window.min_y, window.max_y),
    )
}

fn cursor(p: &mut Process, state: &State) -> Point {
    let [row, column] = video_call(p, [video::GET_CURSOR, word(state.page.into(), 0), 0, 0])
        .dx
        .to_be_bytes();
    nearest(state.text_window, Point::new(column.into(), row.into()))
}

fn move_cursor(p: &mut Process, state: &State, to: Point) {
    p.borrow::<Console>().cut_at = None;
    video_call(
        p,
        [
            video::SET_CURSOR,
            word(state.page.into(), 0),
            0,
            word(to.y, to.x),
        ],
    );
}

/// `struct _rccoord`.
fn position(p: &mut Process, state: &State) -> u32 {
    let (at, window) = (cursor(p, state), state.text_window);
    pair(Point::new(at.y - window.min_y + 1, at.x - window.min_x + 1))
}

pub fn update_cursor(p: &mut Process) {
    let (state, shape) = (state(p), p.borrow::<Console>().cursor_shape);
    if state.screen.is_none() {
        let hidden = if state.shows_cursor {
            0
        } else {
            HIDDEN_CURSOR | (shape & 0xFF) << 8
        };
        video_call(p, [video::SET_CURSOR_SHAPE, 0, shape | hidden, 0]);
    }
}

fn attribute(state: &State) -> i32 {
    let colour = i32::from(state.text_colour);
    match state.screen {
        Some(_) => colour,
        None => colour & 0x0F | state.background << 4 | (colour & i32::from(BLINKING)) << 3,
    }
}

fn cell_ns(state: &State) -> u64 {
    match state.screen.map(|screen| screen.storage) {
        None => 3_000,
        Some(Storage::Planar(_)) => 300_000,
        Some(_) => 60_000,
    }
}

/// Upwards, or downwards if `lines` is negative. 0 clears the area.
fn scroll(p: &mut Process, state: &State, area: Rect, lines: i32) {
    let function = if lines < 0 {
        video::SCROLL_DOWN
    } else {
        video::SCROLL_UP
    };
    let lines = if lines.abs() < area.height() {
        lines.unsigned_abs() as u16
    } else {
        0
    };
    let blank = if state.screen.is_some() {
        0
    } else {
        attribute(state)
    };
    // The BIOS scrolls only the page that it believes to be showing.
    let visual = p.get::<Byte>(VISUAL_PAGE);
    p.set::<Byte>(VISUAL_PAGE, state.page);
    video_call(
        p,
        [
            function | lines,
            word(blank, 0),
            word(area.min_y, area.min_x),
            word(area.max_y, area.max_x),
        ],
    );
    p.set::<Byte>(VISUAL_PAGE, visual);
    spend_ns(
        p,
        (area.width() * area.height()) as u64 * if state.screen.is_some() { 4_000 } else { 400 },
    );
}

fn write(p: &mut Process, text: &[u8], has_lines: bool) {
    let state = state(p);
    let (window, mut at) = (state.text_window, cursor(p, &state));
    let (wraps, mut is_cut) = {
        let console = p.borrow::<Console>();
        (console.wraps, console.cut_at == Some(at))
    };
    for &code in text {
        match code {
            b'\n' | b'\r' if has_lines => {
                (at, is_cut) = (
                    Point::new(window.min_x, at.y + i32::from(code == b'\n')),
                    false,
                );
            }
            _ if is_cut && !wraps => {}
            _ => {
                move_cursor(p, &state, at);
                video_call(
                    p,
                    [
                        video::WRITE_CELL | u16::from(code),
                        word(state.page.into(), attribute(&state)),
                        1,
                        0,
                    ],
                );
                spend_ns(p, cell_ns(&state));
                match at.x < window.max_x {
                    true => at.x += 1,
                    false if wraps => at = Point::new(window.min_x, at.y + 1),
                    false => is_cut = true,
                }
            }
        }
        if at.y > window.max_y {
            scroll(p, &state, window, 1);
            at.y = window.max_y;
        }
    }
    move_cursor(p, &state, at);
    p.borrow::<Console>().cut_at = is_cut.then_some(at);
}

/// The library reads no pixels to clear them, so whole rows cost little.
fn clear_pixels(p: &mut Process, area: Rect) {
    draw(p, |canvas, _| {
        canvas.set_clip(area);
        canvas.fill_rect(area, &Ink::solid(0));
        canvas.ns = (area.width() * area.height()) as u64 * 6;
    });
}

routines! {
    fn _outtext(p, text: FarPtr) {
        let text = p.string(text);
        write(p, &text, true);
    }

    fn _outmem(p, text: FarPtr, length: Short) {
        let text = p.bytes(text, length.max(0) as usize);
        write(p, &text, false);
    }

    fn _clearscreen(p, what: Short) {
        const SCREEN: i16 = 0;
        const VIEWPORT: i16 = 1;
        const TEXT_WINDOW: i16 = 2;
        let (state, cells) = (state(p), text_area(p));
        match (what, state.screen) {
            (VIEWPORT, _) => return clear_pixels(p, state.clip),
            (SCREEN, Some(screen)) => clear_pixels(p, screen.area()),
            (SCREEN, None) => scroll(p, &state, cells, 0),
            (TEXT_WINDOW, _) => scroll(p, &state, state.text_window, 0),
            _ => return report(p, INVALID_PARAMETER),
        }
        move_cursor(p, &state, state.text_window.top_left());
    }

    fn _scrolltextwindow(p, lines: Short) {
        let state = state(p);
        match lines {
            0 => report(p, NO_OUTPUT),
            _ => scroll(p, &state, state.text_window, lines.into()),
        }
    }

    fn _settextwindow(p, top: Short, left: Short, bottom: Short, right: Short) {
        let (cells, corners) = (text_area(p), [view(left, top), view(right, bottom)].map(|at| at.offset(-1, -1)));
        let window = between(nearest(cells, corners[0]), nearest(cells, corners[1]));
        change(p, |state| state.text_window = window);
        let state = state(p);
        move_cursor(p, &state, window.top_left());
        report_if(p, corners != [window.top_left(), Point::new(window.max_x, window.max_y)], PARAMETER_ALTERED);
    }

    fn _gettextwindow(p, top: FarPtr, left: FarPtr, bottom: FarPtr, right: FarPtr) {
        let window = state(p).text_window;
        for (place, edge) in [(top, window.min_y), (left, window.min_x), (bottom, window.max_y), (right, window.max_x)] {
            p.set::<Short>(place, edge as i16 + 1);
        }
    }

    fn _settextposition(p, row: Short, column: Short) -> UnsignedLong {
        const POSITION_NS: u64 = 10_000;
        let state = state(p);
        let (before, window) = (position(p, &state), state.text_window);
        let wanted = view(column, row).offset(window.min_x - 1, window.min_y - 1);
        move_cursor(p, &state, nearest(window, wanted));
        spend_ns(p, POSITION_NS);
        report_if(p, !window.contains(wanted), PARAMETER_ALTERED);
        before
    }

    fn _gettextposition(p) -> UnsignedLong {
        let state = state(p);
        position(p, &state)
    }

    /// A colour that is too large becomes white.
    fn _settextcolor(p, colour: Word) -> Int {
        let most = state(p).screen.map_or(2 * BLINKING - 1, |screen| screen.max_colour());
        let fitting = u8::try_from(colour).ok().filter(|&colour| colour <= most);
        let before = change(p, |state| std::mem::replace(&mut state.text_colour, fitting.unwrap_or(most.min(15))));
        report_if(p, fitting.is_none(), PARAMETER_ALTERED);
        before.into()
    }

    fn _gettextcolor(p) -> Int {
        state(p).text_colour.into()
    }

    fn _wrapon(p, wraps: Short) -> Bool {
        report(p, OK);
        std::mem::replace(&mut p.borrow::<Console>().wraps, wraps != 0)
    }

    fn _displaycursor(p, shows: Short) -> Bool {
        let before = change(p, |state| std::mem::replace(&mut state.shows_cursor, shows != 0));
        update_cursor(p);
        before
    }

    fn _settextcursor(p, shape: Word) -> Int {
        if state(p).screen.is_some() {
            report(p, NOT_IN_PROPER_MODE);
            return -1;
        }
        let before = std::mem::replace(&mut p.borrow::<Console>().cursor_shape, shape);
        update_cursor(p);
        before.into()
    }

    fn _gettextcursor(p) -> Int {
        let is_graphics = state(p).screen.is_some();
        report_if(p, is_graphics, NOT_IN_PROPER_MODE);
        if is_graphics { -1 } else { p.borrow::<Console>().cursor_shape.into() }
    }
}
