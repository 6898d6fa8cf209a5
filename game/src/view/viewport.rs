//! Which part of the map a page holds, and where in it the window lies.

use vga_modex::fastgraph::Point;

use crate::video_memory::{CELL, PAGE_HEIGHT, PAGE_WIDTH, WINDOW_HEIGHT, WINDOW_WIDTH};
use crate::world::Camera;

const MAX_PAN_X: i32 = PAGE_WIDTH - WINDOW_WIDTH;
const MAX_PAN_Y: i32 = PAGE_HEIGHT - WINDOW_HEIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The map cell at the page's top-left corner.
    pub origin: Point,
    /// The window's offset inside the page, in pixels.
    pub pan: Point,
}

impl Viewport {
    /// A backward slide can take the 1994 camera's pan off the page; the window stays on it.
    pub fn of(camera: &Camera) -> Self {
        let pan_x = camera.x.pan.clamp(0, MAX_PAN_X);
        let pan_y = camera.y.pan.clamp(0, MAX_PAN_Y);
        Self {
            origin: (camera.x.origin, camera.y.origin).into(),
            pan: (pan_x, pan_y).into(),
        }
    }

    /// The world position of the window's top-left pixel.
    pub fn position(self) -> Point {
        let Self { origin, pan } = self;
        (origin.x * CELL + pan.x, origin.y * CELL + pan.y).into()
    }

    /// The window moved inside its page, as far as that lets `rows` of it go. Only the card's
    /// start address changes.
    pub fn panned(self, dx: i32, dy: i32, rows: i32) -> Self {
        let x = (self.pan.x + dx).clamp(0, MAX_PAN_X);
        let y = (self.pan.y + dy).clamp(0, PAGE_HEIGHT - rows);
        Self {
            pan: (x, y).into(),
            ..self
        }
    }

    /// The window at another world position, with the origin moved no further than it must be.
    pub fn moved_to(self, position: Point) -> Self {
        let split = |position: i32, origin: i32, max_pan: i32| {
            let lowest = (position - max_pan + CELL - 1).div_euclid(CELL);
            let origin = origin.clamp(lowest, position.div_euclid(CELL));
            (origin, position - origin * CELL)
        };
        let (column, pan_x) = split(position.x, self.origin.x, MAX_PAN_X);
        let (row, pan_y) = split(position.y, self.origin.y, MAX_PAN_Y);
        Self {
            origin: (column, row).into(),
            pan: (pan_x, pan_y).into(),
        }
    }
}
