//! One of the two pages: which part of the map it holds, and repainting the cells that are dirty.

use vga_modex::fastgraph::{Fastgraph, Image, Point, Rect};

use super::canvas::{Canvas, dithered};
use super::dirty::DirtyMarks;
use super::sky::SkyPainter;
use crate::data::{Corners, Level};
use crate::geometry::{area, lower_left, shifted};
use crate::video_memory::{CELL, MemoryMap, SURFACE, cell_in, stored_tile};

pub const TOP_LEFT: Point = Point { x: 0, y: 0 };

/// The map as one picture has it.
pub struct Layers<'a> {
    pub level: &'a Level,
    pub sky: Option<(&'a SkyPainter<'a>, SkyPlace)>,
    /// Parts of the foreground to see through, in map pixels, and by how many sixteenths.
    pub reveals: &'a [(Rect, u8)],
}

/// Where a picture has its sky. While this stays the same, the sky needs no repainting.
#[derive(Clone, PartialEq)]
pub struct SkyPlace {
    pub corners: Corners,
    /// The map's columns and rows that are in the window.
    pub cells: Rect,
}

pub struct Page {
    pub area: Rect,
    /// The map cell at the top-left corner, if the page holds the map and not some other picture.
    pub origin: Option<Point>,
    pub pan: Point,
    pub dirty: DirtyMarks,
    /// What its clean cells show of the sky.
    pub sky: Option<SkyPlace>,
}

impl Page {
    pub fn new(area: Rect) -> Self {
        Self {
            area,
            origin: None,
            pan: TOP_LEFT,
            dirty: DirtyMarks::ALL,
            sky: None,
        }
    }

    /// The window's top-left pixel on the surface.
    pub fn corner(&self) -> Point {
        (self.area.min_x + self.pan.x, self.area.min_y + self.pan.y).into()
    }

    pub fn canvas<'a>(&'a mut self, fg: &'a mut Fastgraph, memory: &MemoryMap) -> Canvas<'a> {
        let (corner, dirty) = (self.corner(), Some(&mut self.dirty));
        Canvas::new(fg, self.area, corner, memory.scratch, dirty)
    }

    /// Each dirty cell's place on the surface, and its column and row in the map.
    pub fn dirty_cells(&self) -> impl Iterator<Item = (Rect, i32, i32)> {
        let origin = self.origin.unwrap_or(TOP_LEFT);
        self.dirty.cells().map(move |(column, row)| {
            let place = cell_in(self.area, column, row);
            (place, origin.x + column, origin.y + row)
        })
    }

    fn mark_map_pixels(&mut self, pixels: Rect) {
        let origin = self.origin.unwrap_or(TOP_LEFT);
        (self.dirty).mark(shifted(pixels, -origin.x * CELL, -origin.y * CELL));
    }

    /// Marks the cells whose foreground is being seen through.
    pub fn mark_reveals(&mut self, layers: &Layers) {
        for &(pixels, _) in layers.reveals {
            self.mark_map_pixels(pixels);
        }
    }

    /// Marks the window's cells that show the sky, if that has moved against the map.
    pub fn mark_sky(&mut self, layers: &Layers) {
        let Some((painter, place)) = &layers.sky else {
            return;
        };
        if self.sky.as_ref() == Some(place) {
            return;
        }
        for row in place.cells.min_y..=place.cells.max_y {
            for column in place.cells.min_x..=place.cells.max_x {
                if painter.shows_in(column, row) {
                    self.mark_map_pixels(area(column * CELL, row * CELL, CELL, CELL));
                }
            }
        }
        self.sky = Some(place.clone());
    }

    /// Draws the background of the dirty cells.
    ///
    /// A cell starts at a multiple of four pixels, so the card's latches can do the copying.
    pub fn draw_background(&self, fg: &mut Fastgraph, memory: &MemoryMap, layers: &Layers) {
        let mut cells = self.dirty_cells().peekable();
        while let Some((place, column, row)) = cells.next() {
            fg.move_to(lower_left(place));
            match &layers.sky {
                Some((painter, sky)) if painter.shows_in(column, row) => {
                    let mut run = area(column, row, 1, 1);
                    let goes_on = |run: Rect, &(_, column, row): &(Rect, i32, i32)| {
                        (column, row) == (run.max_x + 1, run.min_y) && painter.shows_in(column, row)
                    };
                    while cells.next_if(|cell| goes_on(run, cell)).is_some() {
                        run.max_x += 1;
                    }
                    fg.put_image(&Image::from(&painter.paint(&sky.corners, run)));
                }
                _ => {
                    let tile = layers.level.map.background(column, row);
                    let tile = stored_tile(memory.background_store, tile);
                    fg.transfer(tile, lower_left(place), SURFACE, SURFACE);
                }
            }
        }
    }

    /// Draws the foreground tiles of the dirty cells, over whatever made them so.
    pub fn draw_foreground(&self, fg: &mut Fastgraph, memory: &MemoryMap, layers: &Layers) {
        let Some(tiles) = &layers.level.foreground else {
            return;
        };
        for (place, column, row) in self.dirty_cells() {
            let Some(tile) = layers.level.map.foreground(column, row) else {
                continue;
            };
            let cell = area(column * CELL, row * CELL, CELL, CELL);
            let reveals =
                || (layers.reveals.iter()).filter(|it| !it.0.intersection(cell).is_empty());
            if reveals().next().is_none() {
                let tile = stored_tile(memory.foreground_store, tile);
                fg.transfer_keyed(tile, lower_left(place), SURFACE, SURFACE);
                continue;
            }
            let fade = |x, y| {
                let here =
                    reveals().filter(|it| it.0.contains((cell.min_x + x, cell.min_y + y).into()));
                here.map(|it| it.1).max().unwrap_or(0)
            };
            fg.move_to(lower_left(place));
            fg.draw_image(&Image::from(&dithered(
                &tiles.pictures[usize::from(tile)],
                fade,
            )));
        }
    }
}
