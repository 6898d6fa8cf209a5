//! Drawing on one part of video memory, with a note of every cell that is touched.

use vga_modex::fastgraph::{Fastgraph, Image, Point, Rect};

use super::colour::CLEAR;
use super::dirty::DirtyMarks;
use super::font::{Line, Style};
use super::palette::ColourTable;
use crate::data::Bitmap;
use crate::geometry::{area, lower_left, shifted};
use crate::video_memory::SURFACE;
use crate::world::Facing;

/// Which part of a line of text its x coordinate gives.
#[derive(Clone, Copy)]
pub enum Align {
    Left(i32),
    Centre(i32),
    Right(i32),
}

/// A page or the scratch area. Everything is clipped to it.
pub struct Canvas<'a> {
    fg: &'a mut Fastgraph,
    area: Rect,
    /// Where on the surface this canvas has its (0, 0).
    corner: Point,
    scratch: Rect,
    dirty: Option<&'a mut DirtyMarks>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        fg: &'a mut Fastgraph,
        area: Rect,
        corner: Point,
        scratch: Rect,
        dirty: Option<&'a mut DirtyMarks>,
    ) -> Self {
        fg.set_clip(area);
        Self {
            fg,
            area,
            corner,
            scratch,
            dirty,
        }
    }

    /// Marks `rect` dirty and returns its place on the surface.
    fn touch(&mut self, rect: Rect) -> Rect {
        let place = shifted(rect, self.corner.x, self.corner.y);
        if let Some(dirty) = &mut self.dirty {
            dirty.mark(shifted(place, -self.area.min_x, -self.area.min_y));
        }
        place
    }

    #[track_caller]
    pub fn fill(&mut self, rect: Rect, colour: u8) {
        let place = self.touch(rect);
        self.fg.set_colour(colour);
        self.fg.clipped_rect(place);
    }

    #[track_caller]
    pub fn outline(&mut self, rect: Rect, colour: u8) {
        let place = self.touch(rect);
        self.fg.set_colour(colour);
        self.fg.outline(place);
    }

    /// Fills `rect` with equal bands of `shades`, from the top.
    #[track_caller]
    pub fn fill_shaded(&mut self, rect: Rect, shades: &[u8]) {
        for row in 0..rect.height() {
            let shade = shades[row as usize * shades.len() / rect.height() as usize];
            self.fill(area(rect.min_x, rect.min_y + row, rect.width(), 1), shade);
        }
    }

    /// Draws a picture by its lower-left pixel, leaving out colour 0.
    #[track_caller]
    pub fn sprite(&mut self, picture: &Bitmap, x: i32, bottom: i32, facing: Facing) {
        let (width, height) = size(picture);
        let place = self.touch(area(x, bottom - height + 1, width, height));
        self.blit(picture, place, facing);
    }

    #[track_caller]
    fn blit(&mut self, picture: &Bitmap, place: Rect, facing: Facing) {
        match facing {
            Facing::Right => self.fg.draw_bitmap(picture, place.top_left()),
            Facing::Left => self.fg.draw_bitmap_mirrored(picture, place.top_left()),
        }
    }

    /// Fills `rect` with copies of a picture, leaving out colour 0. The picture's pixel `offset`
    /// is at the top left.
    #[track_caller]
    pub fn repeat(&mut self, picture: &Bitmap, rect: Rect, offset: (i32, i32), facing: Facing) {
        let place = shifted(rect, self.corner.x, self.corner.y);
        let shown = place.intersection(self.area);
        if shown.is_empty() {
            return;
        }
        let (width, height) = size(picture);
        let starts = |start: i32, first: i32, last: i32, step: i32| {
            (first - (first - start).rem_euclid(step)..=last).step_by(step as usize)
        };
        self.touch(rect);
        self.fg.set_clip(shown);
        for top in starts(place.min_y - offset.1, shown.min_y, shown.max_y, height) {
            for left in starts(place.min_x - offset.0, shown.min_x, shown.max_x, width) {
                self.blit(picture, area(left, top, width, height), facing);
            }
        }
        self.fg.set_clip(self.area);
    }

    /// Draws a picture by its top-left pixel, leaving out colour 0.
    #[track_caller]
    pub fn draw(&mut self, picture: &Bitmap, x: i32, y: i32) {
        self.sprite(picture, x, y + size(picture).1 - 1, Facing::Right);
    }

    /// Writes one line, with the tops of its capitals on row `y`.
    #[track_caller]
    pub fn text(&mut self, text: &str, style: Style, x: Align, y: i32) {
        let left = match x {
            Align::Left(x) => x,
            Align::Centre(x) => x - (style.width(text) + 1) / 2,
            Align::Right(x) => x - style.width(text) + 1,
        };
        let Line { picture, rise } = style.render(text);
        self.draw(&picture, left - Style::MARGIN, y - rise - Style::MARGIN);
    }

    /// Copies a piece of the scratch area by its lower-left pixel, leaving out colour 0.
    /// It is not clipped.
    #[track_caller]
    pub fn stamp(&mut self, piece: Rect, x: i32, bottom: i32) {
        let place = self.touch(shifted(piece, x - piece.min_x, bottom - piece.max_y));
        let piece = shifted(piece, self.scratch.min_x, self.scratch.min_y);
        (self.fg).transfer_keyed(piece, lower_left(place), SURFACE, SURFACE);
    }

    /// The pixels of `rect`, which must not be empty.
    #[track_caller]
    pub fn read(&mut self, rect: Rect) -> Bitmap {
        let (width, height) = (rect.width() as usize, rect.height() as usize);
        let mut pixels = vec![0; width * height];
        if let Ok(mut image) = Image::top_down(&mut pixels[..], width, height) {
            let place = shifted(rect, self.corner.x, self.corner.y);
            self.fg.move_to(lower_left(place));
            self.fg.get_image(&mut image);
        }
        Bitmap::new(width, height, pixels)
    }

    /// Changes each colour in `rect` to the one that `table` has for it.
    #[track_caller]
    pub fn recolour(&mut self, rect: Rect, table: &ColourTable) {
        let changed = self
            .read(rect)
            .recoloured(|colour| table[usize::from(colour)]);
        self.draw(&changed, rect.min_x, rect.min_y);
    }
}

/// A picture's width and height.
pub fn size(picture: &Bitmap) -> (i32, i32) {
    (picture.width() as i32, picture.height() as i32)
}

/// `picture` with some of each 16 pixels left out: as many as `fade` gives for each place.
pub fn dithered(picture: &Bitmap, fade: impl Fn(i32, i32) -> u8) -> Bitmap {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    Bitmap::from_fn(picture.width(), picture.height(), |x, y| {
        let is_left_out = ORDER[y % 4][x % 4] < fade(x as i32, y as i32);
        if is_left_out {
            CLEAR
        } else {
            picture.pixel(x, y)
        }
    })
}
