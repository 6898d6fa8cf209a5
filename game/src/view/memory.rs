//! Where things are in video memory, which is one surface of 352 × 744 pixels.

use vga_modex::fastgraph::{Point, Rect};
use vga_modex::pc::Mark;

use crate::data::{PICTURE_HEIGHT, PICTURE_WIDTH, TILE_SIZE};

/// The side of a cell, in pixels.
pub const CELL: i32 = TILE_SIZE as i32;

/// The part of a page that the monitor shows.
pub const WINDOW_WIDTH: i32 = PICTURE_WIDTH as i32;
pub const WINDOW_HEIGHT: i32 = PICTURE_HEIGHT as i32;
pub const WINDOW: Rect = area(0, 0, WINDOW_WIDTH, WINDOW_HEIGHT);

/// A page is a little larger than the window, so most scrolling is only a pan.
pub const PAGE_COLUMNS: i32 = 22;
pub const PAGE_ROWS: i32 = 15;
pub const PAGE_WIDTH: i32 = PAGE_COLUMNS * CELL;
pub const PAGE_HEIGHT: i32 = PAGE_ROWS * CELL;

/// As many rows of that width as 256 KiB hold.
pub const SURFACE_HEIGHT: i32 = 744;

/// To Fastgraph the whole surface is its one page.
pub const SURFACE: u8 = 0;

pub const PAGES: [Rect; 2] = [
    area(0, 0, PAGE_WIDTH, PAGE_HEIGHT),
    area(0, PAGE_HEIGHT, PAGE_WIDTH, PAGE_HEIGHT),
];
pub const BACKGROUND_STORE: Rect = area(0, 2 * PAGE_HEIGHT, 20 * CELL, 12 * CELL);
pub const FOREGROUND_STORE: Rect = area(20 * CELL, 2 * PAGE_HEIGHT, 2 * CELL, 14 * CELL);

/// Where the scoreboard is put together, and where the status screen keeps its pieces.
pub const SCRATCH: Rect = area(0, 680, WINDOW_WIDTH, 47);

/// The rectangle with this top-left pixel and size.
pub const fn area(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(x, x + width - 1, y, y + height - 1)
}

/// `rect`, moved.
pub const fn shifted(rect: Rect, dx: i32, dy: i32) -> Rect {
    Rect::new(
        rect.min_x + dx,
        rect.max_x + dx,
        rect.min_y + dy,
        rect.max_y + dy,
    )
}

/// `rect` with `margin` pixels more on every side.
pub const fn grown(rect: Rect, margin: i32) -> Rect {
    Rect::new(
        rect.min_x - margin,
        rect.max_x + margin,
        rect.min_y - margin,
        rect.max_y + margin,
    )
}

/// The pixel by which Fastgraph places images and copies.
pub const fn lower_left(rect: Rect) -> Point {
    Point {
        x: rect.min_x,
        y: rect.max_y,
    }
}

/// One cell of a page or a store.
pub const fn cell_in(rect: Rect, column: i32, row: i32) -> Rect {
    let (x, y) = (rect.min_x + column * CELL, rect.min_y + row * CELL);
    area(x, y, CELL, CELL)
}

/// Where a store keeps a tile.
pub fn stored_tile(store: Rect, tile: u8) -> Rect {
    let (tile, per_row) = (i32::from(tile), store.width() / CELL);
    cell_in(store, tile % per_row, tile / per_row)
}

/// An outline for the inspector.
pub fn mark(label: &'static str, rect: Rect) -> Mark {
    Mark {
        label,
        x: rect.min_x,
        y: rect.min_y,
        width: rect.width(),
        height: rect.height(),
    }
}
