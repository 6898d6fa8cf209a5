//! Points, rectangles and boxes.

use std::borrow::BorrowMut;

use super::backend::Storage;
use super::brush::Brush;
use super::geometry::pixels_in;
use super::page_shape::MAX_PAGE_WIDTH;
use super::{Fastgraph, Point, Rect};
use crate::packing::pixel_of;
use crate::pc::Machine;

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Sets the whole active page to colour 0 (`fg_erase`).
    #[doc(alias = "fg_erase")]
    #[track_caller]
    pub fn erase(&mut self) {
        self.begin_drawing(pixels_in(self.shape().area()));
        if self.is_text() {
            return self.erase_text();
        }
        let area = self.whole_page(self.page());
        self.on_page(self.page(), |mut page| page.fill_rect(area, 0));
    }

    /// Fills the whole active page with the current colour (`fg_fillpage`).
    #[doc(alias = "fg_fillpage")]
    #[track_caller]
    pub fn fill_page(&mut self) {
        self.begin();
        self.rect(self.whole_page(self.page()));
    }

    /// All of a page, stopping at the end of memory so that a partial page spares page 0.
    pub(super) fn whole_page(&self, page: u8) -> Rect {
        let shape = self.shape();
        if self.is_text() {
            return shape.area();
        }
        let rows_before = self.state.pages.start(page).div_ceil(shape.pitch) as i32;
        let area = shape.area();
        Rect {
            max_y: area.max_y.min(shape.clip_limits().max_y - rows_before),
            ..area
        }
    }

    /// Fills a rectangle with the current colour, ignoring the clip region (`fg_rect`).
    #[doc(alias = "fg_rect")]
    #[track_caller]
    pub fn rect(&mut self, area: Rect) {
        self.begin_drawing(pixels_in(area));
        if self.is_text() {
            return self.text_rect(area);
        }
        let colour = self.ink();
        self.on_active_page(|mut page| page.fill_rect(area, colour));
    }

    /// Fills the part of a rectangle that is inside the clip region (`fg_clprect`).
    #[doc(alias = "fg_clprect")]
    #[track_caller]
    pub fn clipped_rect(&mut self, area: Rect) {
        self.with_brush(|brush| brush.rect(area));
        if self.is_text() {
            self.text_rect(area.intersection(self.clip()));
        }
    }

    /// Fills a rectangle with a pattern of four rows, ignoring the clip region (`fg_drect`).
    ///
    /// | Mode | A row of `matrix` |
    /// |---|---|
    /// | 256 colours | Two pixels of a byte each |
    /// | 13 to 18 | A byte, whose ones are drawn in the current colour |
    /// | 4 to 6 | A byte of pixels, as in an image |
    ///
    /// The top row is first, and missing bytes are 0. The pattern is tied to the page, so
    /// neighbouring rectangles join; but in mode 19 it starts at the rectangle's left edge.
    #[doc(alias = "fg_drect")]
    #[track_caller]
    pub fn dithered_rect(&mut self, area: Rect, matrix: &[u8]) {
        self.begin_drawing(pixels_in(area));
        let byte = |index: usize| matrix.get(index).copied().unwrap_or(0);
        let (bits, colour) = (self.image_bits(), self.ink());
        let colour_at = |x: usize, row: usize| match bits {
            8 => Some(byte(2 * row + x % 2)),
            4 => (pixel_of(byte(row), 1, x) == 1).then_some(colour),
            _ => Some(pixel_of(byte(row), bits, x)),
        };
        let is_chained = self.shape().storage == Some(Storage::Chained);
        let left = if is_chained { 0 } else { area.min_x & 7 } as usize;
        let top = (area.min_y & 3) as usize;
        let width = area.width().min(MAX_PAGE_WIDTH) as usize;
        self.on_active_page(|mut page| {
            let height = page.place.rows_before_wrap(width, area.height() as usize);
            let spans = page.place.spans(area.top_left(), width, height);
            page.paint(spans, |x, y| colour_at(left + x, (top + y) % 4));
        });
    }

    /// Draws one pixel, clipped (`fg_point`).
    #[doc(alias = "fg_point")]
    #[inline]
    #[track_caller]
    pub fn point(&mut self, point: impl Into<Point>) {
        self.begin_drawing(1);
        let point = point.into();
        // The usual case is kept apart from the rest, so that it runs in registers.
        let (pen, pages) = (&self.state.pen, &self.state.pages);
        if !pen.clip.get().contains(point) {
            return;
        }
        let colour = pen.colour.get();
        match pages.direct_unchained(pages.active.get()) {
            Some(page) => {
                self.pc.borrow_mut().counted_card().memory_mut()[page.locate(point)] = colour
            }
            None => self.on_active_page(move |mut page| page.plot(point, colour)),
        }
    }

    /// XORs one pixel with the current colour, clipped (`fg_pointx`).
    #[doc(alias = "fg_pointx")]
    #[track_caller]
    pub fn point_xor(&mut self, point: impl Into<Point>) {
        let point = point.into();
        self.with_xor_brush(|brush| brush.point(point));
    }

    /// The colour of a pixel of the active page (`fg_getpixel`).
    #[doc(alias = "fg_getpixel")]
    #[inline]
    #[track_caller]
    pub fn pixel(&mut self, point: impl Into<Point>) -> u8 {
        self.begin_drawing(1);
        let point = point.into();
        self.on_active_page(|mut page| page.pixel(point))
    }

    /// Sets how thick a box's sides are, and its top and bottom (`fg_boxdepth`). Boxes grow inwards.
    #[doc(alias = "fg_boxdepth")]
    pub fn set_box_depth(&mut self, sides: i32, top_and_bottom: i32) {
        self.count_call();
        self.state
            .pen
            .box_depth
            .set((sides.max(1), top_and_bottom.max(1)));
    }

    /// Draws the outline of a rectangle, clipped (`fg_box`).
    #[doc(alias = "fg_box")]
    #[track_caller]
    pub fn outline(&mut self, area: Rect) {
        let depth = match self.state.pen.box_depth.get() {
            (sides, top) if self.is_set_by_number() => (top, sides),
            depth => depth,
        };
        self.with_brush(|brush| draw_box(brush, area, depth));
    }

    /// XORs the outline of a rectangle with the current colour, each pixel once (`fg_boxx`).
    #[doc(alias = "fg_boxx")]
    #[track_caller]
    pub fn outline_xor(&mut self, area: Rect) {
        let depth = self.state.pen.box_depth.get();
        self.with_xor_brush(|brush| draw_box(brush, area, depth));
    }
}

fn draw_box(brush: &mut Brush, outer: Rect, (side, top): (i32, i32)) {
    let near = outer.top_left().offset(side, top);
    let far = Point::new(outer.max_x, outer.max_y).offset(-side, -top);
    let inner = Rect::new(near.x, far.x, near.y, far.y);
    if inner.is_empty() {
        return brush.rect(outer);
    }
    brush.rect(Rect {
        max_y: inner.min_y - 1,
        ..outer
    });
    brush.rect(Rect {
        min_y: inner.max_y + 1,
        ..outer
    });
    brush.rect(Rect {
        min_x: outer.min_x,
        max_x: inner.min_x - 1,
        ..inner
    });
    brush.rect(Rect {
        min_x: inner.max_x + 1,
        max_x: outer.max_x,
        ..inner
    });
}
