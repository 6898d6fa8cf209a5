//! What the library remembers, its status, and the way to the page that it draws on.

use std::cell::Cell;

use crate::process::*;
use crate::raster::{Canvas, Ink, Operation, Pace, Point, Rect, Screen, Storage, spend_ns};

pub const OK: i32 = 0;
pub const ERROR: i32 = -1;
pub const MODE_NOT_SUPPORTED: i32 = -2;
pub const NOT_IN_PROPER_MODE: i32 = -3;
pub const INVALID_PARAMETER: i32 = -4;
pub const FONT_FILE_NOT_FOUND: i32 = -5;
pub const INVALID_FONT_FILE: i32 = -6;
pub const INVALID_IMAGE_BUFFER: i32 = -9;
pub const NO_OUTPUT: i32 = 1;
pub const CLIPPED: i32 = 2;
pub const PARAMETER_ALTERED: i32 = 3;

/// By the numbers of `_GOR`, `_GAND`, `_GPRESET`, `_GPSET` and `_GXOR`.
const OPERATIONS: [Operation; 5] = [
    Operation::Or,
    Operation::And,
    Operation::Replace,
    Operation::Replace,
    Operation::Xor,
];
const PRESET: i16 = 2;
const PSET: i16 = 3;

const PLANAR: Pace = Pace {
    pixel: 1_700,
    span: 21_000,
    solid: 40,
    patterned: 300,
    read: 620,
    write: 1_290,
};
const PACKED: Pace = Pace {
    pixel: 800,
    span: 2_200,
    solid: 100,
    patterned: 2_000,
    read: 50,
    write: 300,
};
const CALL_NS: u64 = 2_000;

/// A write mode, or what `_putimage` does.
#[derive(Clone, Copy)]
pub struct Action(pub i16);

impl Action {
    pub const SET: Self = Self(PSET);

    pub fn new(number: i16) -> Option<Self> {
        OPERATIONS.get(number as usize).map(|_| Self(number))
    }

    pub fn operation(self) -> Operation {
        OPERATIONS[self.0 as usize]
    }

    /// A line is erased where an image would be inverted.
    pub fn line_colour(self, colour: u8) -> u8 {
        if self.0 == PRESET { 0 } else { colour }
    }

    pub fn colour(self, colour: u8) -> u8 {
        if self.0 == PRESET { !colour } else { colour }
    }
}

/// The real coordinates of the clip region's top-left corner, and of its bottom-right.
pub type Window = [(f64, f64); 2];

/// Everything that setting a mode resets.
#[derive(Clone, Copy)]
pub struct State {
    mode_set_count: u32,
    /// None in a text mode.
    pub screen: Option<Screen>,
    pub page: u8,
    pub origin: Point,
    pub clip: Rect,
    pub window: Option<Window>,
    /// In the view.
    pub position: Point,
    pub colour: u8,
    pub line_style: u16,
    pub line_action: Action,
    /// Watcom's plot action, which also governs pixels and fills.
    pub action: Action,
    pub fill_mask: Option<[u8; 8]>,
    /// In columns and rows from 0.
    pub text_window: Rect,
    pub text_colour: u8,
    /// A colour's number in a text mode, and otherwise its levels.
    pub background: i32,
    pub cga_palette: i16,
    pub shows_cursor: bool,
}

impl State {
    fn fresh(p: &mut Process) -> Self {
        let screen = Screen::of_mode(p.pc.video_mode());
        let area = screen.map_or(Rect::new(0, 0, 0, 0), Screen::area);
        let colour = screen.map_or(7, |screen| screen.max_colour().min(15));
        Self {
            mode_set_count: p.pc.mode_set_count(),
            screen,
            page: 0,
            origin: Point::default(),
            clip: area,
            window: None,
            position: Point::new(area.width() / 2, area.height() / 2),
            colour,
            line_style: u16::MAX,
            line_action: Action::SET,
            action: Action::SET,
            fill_mask: None,
            text_window: text_area(p),
            text_colour: colour,
            background: 0,
            cga_palette: 3,
            shows_cursor: screen.is_none(),
        }
    }

    /// A point of the view, on the screen.
    pub fn physical(&self, at: Point) -> Point {
        at.offset(self.origin.x, self.origin.y)
    }

    pub fn ink(&self) -> Ink {
        let mut pattern = self.fill_mask.unwrap_or(Ink::SOLID);
        // With four pixels to a byte, the mask's halves change places.
        if self.screen.is_some_and(|screen| screen.plane_bits() == 2) {
            pattern = pattern.map(|row| row.rotate_left(4));
        }
        Ink {
            colour: self.action.colour(self.colour),
            pattern,
            is_opaque: false,
            operation: self.action.operation(),
        }
    }

    pub fn plot(&self, canvas: &mut Canvas, at: Point) {
        canvas.plot(at, self.action.colour(self.colour), self.action.operation());
    }
}

/// The screen's columns and rows, from 0.
pub fn text_area(p: &mut Process) -> Rect {
    const COLUMNS: Ptr = Ptr::far(0x40, 0x4A);
    const LAST_ROW: Ptr = Ptr::far(0x40, 0x84);
    Rect::new(
        0,
        i32::from(p.get::<Byte>(COLUMNS).max(1)) - 1,
        0,
        p.get::<Byte>(LAST_ROW).into(),
    )
}

/// It starts afresh in each mode, however the program has set that. The status becomes [`OK`].
pub fn state(p: &mut Process) -> State {
    report(p, OK);
    let kept = p.state::<Cell<Option<State>>>();
    let current = kept
        .get()
        .filter(|state| state.mode_set_count == p.pc.mode_set_count());
    current.unwrap_or_else(|| {
        kept.set(Some(State::fresh(p)));
        state(p)
    })
}

pub fn change<R>(p: &mut Process, edit: impl FnOnce(&mut State) -> R) -> R {
    let mut changed = state(p);
    let result = edit(&mut changed);
    p.state::<Cell<Option<State>>>().set(Some(changed));
    spend_ns(p, CALL_NS);
    result
}

/// The state and the screen of a graphics mode, or else the error has been reported.
pub fn graphics(p: &mut Process) -> Option<(State, Screen)> {
    let state = state(p);
    if state.screen.is_none() {
        report(p, NOT_IN_PROPER_MODE);
    }
    Some((state, state.screen?))
}

pub fn change_graphics<R>(p: &mut Process, edit: impl FnOnce(&mut State) -> R) -> Option<R> {
    graphics(p).map(|_| change(p, edit))
}

#[derive(Clone, Copy, Default)]
struct Status(i32);

pub fn report(p: &Process, status: i32) {
    p.state::<Cell<Status>>().set(Status(status));
}

pub fn report_if(p: &Process, condition: bool, status: i32) {
    if condition {
        report(p, status);
    }
}

/// Draws on the active page, reports how much showed, and lets its time pass. It returns whether
/// anything did.
pub fn draw(p: &mut Process, body: impl FnOnce(&mut Canvas, &State)) -> bool {
    let Some((state, screen)) = graphics(p) else {
        return false;
    };
    let pace = if matches!(screen.storage, Storage::Planar(_)) {
        &PLANAR
    } else {
        &PACKED
    };
    let mut canvas = Canvas::new(p.pc, screen, state.page, state.clip, pace);
    body(&mut canvas, &state);
    let (has_drawn, has_clipped) = (canvas.has_drawn, canvas.has_clipped);
    let ns = canvas.finish();
    spend_ns(p, 2 * CALL_NS + pace.span + ns);
    report(
        p,
        if !has_drawn {
            NO_OUTPUT
        } else if has_clipped {
            CLIPPED
        } else {
            OK
        },
    );
    has_drawn
}

routines! {
    fn _grstatus(p) -> Int {
        p.state::<Cell<Status>>().get().0
    }
}
