//! What the library remembers, and the way to the page that it draws on.

use std::cell::Cell;

use crate::process::{Process, misuse};
use crate::raster::{Canvas, Ink, Operation, Pace, Point, Rect, Screen, point, spend_ns};

const PACE: Pace = Pace {
    pixel: 1_400,
    span: 4_000,
    solid: 50,
    patterned: 380,
    read: 530,
    write: 1_220,
};
const CALL_NS: u64 = 4_000;

pub const SOLID_FILL: i32 = 1;
pub const TOP_TEXT: i32 = 2;
/// The aspect ratio of square pixels.
pub const SQUARE: i32 = 10_000;

#[derive(Clone, Copy)]
pub struct LineStyle {
    pub style: i32,
    pub user_pattern: u16,
    pub thickness: i32,
}

impl LineStyle {
    pub const PLAIN: Self = Self {
        style: 0,
        user_pattern: 0,
        thickness: 1,
    };

    pub fn is_thick(self) -> bool {
        self.thickness == 3
    }
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub font: i32,
    pub direction: i32,
    pub size: i32,
    pub horizontal: i32,
    pub vertical: i32,
    /// For size 0: a multiplier and a divisor, across and then up.
    pub user_scale: [(i32, i32); 2],
}

/// Everything that setting a mode resets.
#[derive(Clone, Copy)]
pub struct Settings {
    /// None before `initgraph` and after `closegraph`.
    pub screen: Option<Screen>,
    pub page: u8,
    pub aspect: (i32, i32),
    pub viewport: Rect,
    pub clips: i32,
    /// In the viewport.
    pub position: Point,
    pub colour: u8,
    pub operation: Operation,
    pub line: LineStyle,
    pub fill_style: i32,
    pub fill: Ink,
    pub user_fill: [u8; 8],
    pub text: TextStyle,
}

impl Default for Settings {
    fn default() -> Self {
        Self::for_screen(None)
    }
}

impl Settings {
    pub fn for_screen(screen: Option<Screen>) -> Self {
        const WHITE: u8 = 15;
        let colour = screen.map_or(0, |screen| screen.max_colour().min(WHITE));
        let aspect = screen.map_or(SQUARE, |screen| {
            match (screen.mode, screen.width, screen.height) {
                (_, 320, _) => 8333,
                (0x06, ..) => 4167,
                (.., 200) => 4500,
                (.., 350) => 7750,
                _ => SQUARE,
            }
        });
        Self {
            screen,
            page: 0,
            aspect: (aspect, SQUARE),
            viewport: screen.map_or(Rect::new(0, 0, 0, 0), Screen::area),
            clips: 1,
            position: Point::default(),
            colour,
            operation: Operation::Replace,
            line: LineStyle::PLAIN,
            fill_style: SOLID_FILL,
            fill: Ink::solid(colour),
            user_fill: Ink::SOLID,
            text: TextStyle {
                font: 0,
                direction: 0,
                size: 1,
                horizontal: 0,
                vertical: TOP_TEXT,
                user_scale: [(1, 1); 2],
            },
        }
    }

    /// A point of the viewport, on the screen.
    pub fn at(&self, x: i32, y: i32) -> Point {
        point(
            x.wrapping_add(self.viewport.min_x),
            y.wrapping_add(self.viewport.min_y),
        )
    }
}

pub fn settings(p: &Process) -> Settings {
    p.state::<Cell<Settings>>().get()
}

pub fn change(p: &mut Process, edit: impl FnOnce(&mut Settings)) {
    let mut changed = settings(p);
    edit(&mut changed);
    p.state::<Cell<Settings>>().set(changed);
    spend_ns(p, CALL_NS);
}

/// Borland's library, too, ends a program that draws without a mode.
pub fn screen(p: &Process) -> Screen {
    settings(p)
        .screen
        .unwrap_or_else(|| misuse("BGI Error: Graphics not initialized (use 'initgraph')"))
}

/// Draws on the active page, and then lets its time pass. After `restorecrtmode` it does nothing.
pub fn draw<R: Default>(p: &mut Process, body: impl FnOnce(&mut Canvas, &Settings) -> R) -> R {
    let (screen, settings) = (screen(p), settings(p));
    if p.pc.card().is_text() {
        return R::default();
    }
    let clip = if settings.clips != 0 {
        settings.viewport
    } else {
        screen.area()
    };
    let mut canvas = Canvas::new(p.pc, screen, settings.page, clip, &PACE);
    let result = body(&mut canvas, &settings);
    let ns = canvas.finish();
    spend_ns(p, CALL_NS + ns);
    result
}
