//! Parallax: the cells whose tiles have holes are put together in main memory, backdrops first,
//! and sent to the card whole. Every other cell is still a copy through the latches.

use vga_modex::fastgraph::Rect;

use super::colour::CLEAR;
use crate::data::{Bitmap, Corners, Level, Parallax, TILE_SIZE, overlay};
use crate::video_memory::CELL;

/// How much of the sky a tile shows.
#[derive(Clone, Copy, PartialEq)]
enum Holes {
    None,
    Some,
    All,
}

/// A level's backdrops, and which tiles show them.
pub struct SkyPainter<'a> {
    level: &'a Level,
    pub parallax: Parallax<'a>,
    holes: Vec<Holes>,
}

impl<'a> SkyPainter<'a> {
    /// `None` if the level has no sky.
    pub fn new(level: &'a Level) -> Option<Self> {
        let parallax = Parallax::new(level.scenery.sky.as_ref()?);
        let holes = |tile: &Bitmap| match tile.pixels().iter().filter(|&&it| it == CLEAR).count() {
            0 => Holes::None,
            clear if clear == tile.pixels().len() => Holes::All,
            _ => Holes::Some,
        };
        Some(Self {
            level,
            parallax,
            holes: level.background.pictures.iter().map(holes).collect(),
        })
    }

    /// Whether any of the sky shows in a cell of the map.
    pub fn shows_in(&self, column: i32, row: i32) -> bool {
        self.holes[usize::from(self.level.map.background(column, row))] != Holes::None
    }

    /// The picture of `cells`, which are side by side in one row of the map.
    pub fn paint(&self, corners: &Corners, cells: Rect) -> Bitmap {
        let width = cells.width() as usize * TILE_SIZE;
        let mut pixels = vec![CLEAR; width * TILE_SIZE];
        for (row, y) in pixels.chunks_exact_mut(width).zip(cells.min_y * CELL..) {
            (self.parallax).paint_row(corners, cells.min_x * CELL, y, row);
        }
        for (column, x) in (cells.min_x..=cells.max_x).zip((0..).step_by(TILE_SIZE)) {
            let tile = usize::from(self.level.map.background(column, cells.min_y));
            if self.holes[tile] == Holes::Some {
                let picture = self.level.background.pictures[tile].pixels();
                let tile_rows = picture.as_chunks::<TILE_SIZE>().0;
                for (row, tile_row) in pixels.chunks_exact_mut(width).zip(tile_rows) {
                    overlay(&mut row[x..x + TILE_SIZE], tile_row);
                }
            }
        }
        Bitmap::new(width, TILE_SIZE, pixels)
    }
}
