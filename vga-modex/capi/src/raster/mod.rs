//! What Borland's and Microsoft's graphics libraries share: pixels on the card, and filling.
//!
//! The two differ in every line and curve, so each has its own. Neither is built on Fastgraph, which
//! puts the card's registers back: these leave them ready for plain writes, and programs rely on it.

mod canvas;
mod fill;
mod screen;

pub use canvas::{Canvas, Ink, Pace};
pub use fill::{Span, polygon_spans, region_spans, spans_between};
pub use screen::{Screen, Storage};
pub use vga_modex::fastgraph::{Operation, Point, Rect};

use vga_modex::pc::Registers;

use crate::process::Process;

/// The rectangle with these opposite corners.
pub fn between(one: Point, other: Point) -> Rect {
    let (left, right) = (one.x.min(other.x), one.x.max(other.x));
    Rect::new(left, right, one.y.min(other.y), one.y.max(other.y))
}

/// A position as the libraries hold it, in 16 bits in every dialect.
pub fn point(x: i32, y: i32) -> Point {
    Point::new((x as i16).into(), (y as i16).into())
}

/// The functions of INT 10h, as values of AX.
pub mod video {
    pub const SET_CURSOR_SHAPE: u16 = 0x0100;
    pub const SET_CURSOR: u16 = 0x0200;
    pub const GET_CURSOR: u16 = 0x0300;
    pub const SHOW_PAGE: u16 = 0x0500;
    pub const SCROLL_UP: u16 = 0x0600;
    pub const SCROLL_DOWN: u16 = 0x0700;
    pub const WRITE_CELL: u16 = 0x0900;
    pub const CGA_COLOURS: u16 = 0x0B00;
    pub const TEXT_FONT_8X8: u16 = 0x1112;
    pub const GRAPHICS_FONT_8X14: u16 = 0x1122;
    pub const GRAPHICS_FONT_8X8: u16 = 0x1123;
    pub const TEXT_350_LINES: u16 = 0x1201;
    pub const TEXT_400_LINES: u16 = 0x1202;
}

/// Calls INT 10h with AX, BX, CX and DX.
pub fn video_call(p: &mut Process, registers: [u16; 4]) -> Registers {
    crate::runtime::service(p, crate::runtime::VIDEO, registers)
}

/// Lets the time pass that the real library took in DOSBox at 12,000 cycles.
pub fn spend_ns(p: &mut Process, ns: u64) {
    const NS_PER_CYCLE: u64 = 15;
    p.spend((ns / NS_PER_CYCLE).try_into().unwrap_or(u32::MAX));
}
