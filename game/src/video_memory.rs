//! Where everything is in video memory.
//!
//! Mode X opens up all 256 KiB of the card, and the game treats them as one surface of 352 × 744
//! pixels. The monitor shows a 320 × 200 window on one of its two pages.
//!
//! ```text
//!      0                               320  352
//!    0 ┌─────────────────────────────────────┐
//!      │ page 0    ┌ ─ ─ ─ ─ ─ ─ ─ ─ ─ ─ ┐   │  Scrolling pans the window inside its page,
//!      │             window, 320 × 200       │  which moves no pixels at all.
//!      │           └ ─ ─ ─ ─ ─ ─ ─ ─ ─ ─ ┘   │
//!  240 ├─────────────────────────────────────┤
//!      │ page 1                              │  One page is drawn while the other shows.
//!  480 ├────────────────────────────────┬────┤
//!      │ 240 background tiles           │ 28 │  Tiles are kept on the card, so that its
//!  672 ├────────────────────────────────┤fore│  latches can copy them four pixels at a time.
//!  680 ├────────────────────────────────┤    │
//!      │ scratch                        ├────┤ 704
//!  727 ├────────────────────────────────┘    │
//!  744 └─────────────────────────────────────┘
//! ```
//!
//! A game whose scoreboard is a strip keeps that in the first 20 rows, and all the rest lower down.

use vga_modex::fastgraph::Rect;
use vga_modex::pc::Mark;
use vga_modex::vga::{PLANE_BYTES, PLANES};

pub use crate::data::CELL;
use crate::data::{PICTURE_HEIGHT, PICTURE_WIDTH};
use crate::geometry::area;

/// The part of a page that the monitor shows.
pub const WINDOW_WIDTH: i32 = PICTURE_WIDTH as i32;
pub const WINDOW_HEIGHT: i32 = PICTURE_HEIGHT as i32;
pub const WINDOW: Rect = area(0, 0, WINDOW_WIDTH, WINDOW_HEIGHT);

/// A page is 352 × 240, a little larger than the window.
pub const PAGE_COLUMNS: i32 = 22;
pub const PAGE_ROWS: i32 = 15;
pub const PAGE_WIDTH: i32 = PAGE_COLUMNS * CELL;
pub const PAGE_HEIGHT: i32 = PAGE_ROWS * CELL;

/// As many rows of that width as the card holds: 744, with 256 bytes to spare.
pub const SURFACE_HEIGHT: i32 = (PLANES * PLANE_BYTES) as i32 / PAGE_WIDTH;

/// To Fastgraph the whole surface is one page, with this number.
pub const SURFACE: u8 = 0;

/// The rows of the window that a scoreboard strip takes from the playing field.
pub const STRIP_HEIGHT: i32 = 20;
/// The lower part of a split screen always starts at address 0.
pub const STRIP: Rect = area(0, 0, WINDOW_WIDTH, STRIP_HEIGHT);

/// The regions of the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryMap {
    pub pages: [Rect; 2],
    pub background_store: Rect,
    pub foreground_store: Rect,
    /// Where the scoreboard is put together, and where the status screen keeps its pieces.
    pub scratch: Rect,
}

impl MemoryMap {
    /// The one in the picture above.
    pub const OF_1994: Self = Self::from_row(0, 680);
    /// The same below a [`STRIP`], with no gap above the scratch area.
    pub const WITH_STRIP: Self = Self::from_row(STRIP_HEIGHT, STRIP_HEIGHT + 672);

    const fn from_row(top: i32, scratch_top: i32) -> Self {
        let stores = top + 2 * PAGE_HEIGHT;
        Self {
            pages: [
                area(0, top, PAGE_WIDTH, PAGE_HEIGHT),
                area(0, top + PAGE_HEIGHT, PAGE_WIDTH, PAGE_HEIGHT),
            ],
            background_store: area(0, stores, 20 * CELL, 12 * CELL),
            foreground_store: area(20 * CELL, stores, 2 * CELL, 14 * CELL),
            scratch: area(0, scratch_top, WINDOW_WIDTH, 47),
        }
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

/// Outlines for the inspector: these regions, and the cells that were `repainted` for a picture.
pub fn inspector_marks(memory: &MemoryMap, repainted: impl Iterator<Item = Rect>) -> Vec<Mark> {
    let regions = [
        ("page 0", memory.pages[0]),
        ("page 1", memory.pages[1]),
        ("background tiles", memory.background_store),
        ("foreground tiles", memory.foreground_store),
        ("scratch", memory.scratch),
    ];
    let strip = (*memory == MemoryMap::WITH_STRIP).then_some(("strip", STRIP));
    let repainted = repainted.map(|cell| ("dirty tiles", cell));
    let mark = |(label, rect): (_, Rect)| Mark {
        label,
        x: rect.min_x,
        y: rect.min_y,
        width: rect.width(),
        height: rect.height(),
    };
    regions
        .into_iter()
        .chain(strip)
        .chain(repainted)
        .map(mark)
        .collect()
}
