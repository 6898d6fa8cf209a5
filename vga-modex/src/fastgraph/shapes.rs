//! Points, rectangles, boxes and ellipses.

use std::borrow::BorrowMut;

use super::brush::Brush;
use super::geometry::{pixels_in, saturate};
use super::image::nibbles;
use super::pages::MAX_PAGE_WIDTH;
use super::{Fastgraph, Point, Rect};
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
        let colour = self.colour();
        self.on_active_page(|mut page| page.fill_rect(area, colour));
    }

    /// Fills the part of a rectangle that is inside the clip region (`fg_clprect`).
    #[doc(alias = "fg_clprect")]
    #[track_caller]
    pub fn clipped_rect(&mut self, area: Rect) {
        self.with_brush(|brush| brush.rect(area));
    }

    /// Fills a rectangle with a pattern of 2x4 pixels, ignoring the clip region (`fg_drect`).
    ///
    /// `matrix` is the pattern as an image, bottom row first: eight bytes in 256 colours, otherwise
    /// four. Missing bytes are 0. The pattern is tied to the page, so neighbouring rectangles join.
    #[doc(alias = "fg_drect")]
    #[track_caller]
    pub fn dithered_rect(&mut self, area: Rect, matrix: &[u8]) {
        self.begin_drawing(pixels_in(area));
        let byte = |index: usize| matrix.get(index).copied().unwrap_or(0);
        let is_packed = self.has_few_colours();
        let pair = |row: usize| {
            if is_packed {
                nibbles(byte(row))
            } else {
                [byte(2 * row), byte(2 * row + 1)]
            }
        };
        let width = area.width().min(MAX_PAGE_WIDTH) as usize;
        let phase = (area.min_x & 1) as usize;
        self.on_active_page(|mut page| {
            let height = page.place.rows_before_wrap(width, area.height() as usize);
            let pairs = [0, 1, 2, 3].map(|y| pair(3 - (area.min_y.wrapping_add(y) & 3) as usize));
            let spans = page.place.spans(area.top_left(), width, height);
            page.paint(spans, |x, y| Some(pairs[y % 4][(x + phase) % 2]));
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
        let depth = self.state.pen.box_depth.get();
        self.with_brush(|brush| draw_box(brush, area, depth));
    }

    /// XORs the outline of a rectangle with the current colour, each pixel once (`fg_boxx`).
    #[doc(alias = "fg_boxx")]
    #[track_caller]
    pub fn outline_xor(&mut self, area: Rect) {
        let depth = self.state.pen.box_depth.get();
        self.with_xor_brush(|brush| draw_box(brush, area, depth));
    }

    /// Draws an ellipse with these semi-axes round the cursor, clipped (`fg_ellipse`).
    #[doc(alias = "fg_ellipse")]
    #[track_caller]
    pub fn ellipse(&mut self, horizontal: i32, vertical: i32) {
        self.draw_ellipse(horizontal, vertical, Interior::Hollow);
    }

    /// Fills an ellipse with these semi-axes round the cursor, clipped (`fg_ellipsef`).
    #[doc(alias = "fg_ellipsef")]
    #[track_caller]
    pub fn fill_ellipse(&mut self, horizontal: i32, vertical: i32) {
        self.draw_ellipse(horizontal, vertical, Interior::Filled);
    }

    #[track_caller]
    fn draw_ellipse(&mut self, horizontal: i32, vertical: i32, interior: Interior) {
        let ellipse = Ellipse {
            centre: self.position(),
            horizontal,
            vertical,
        };
        self.with_brush(|brush| ellipse.draw(brush, interior));
    }

    /// Draws a circle round the cursor, clipped (`fg_circle`). The radius is in columns; the height
    /// is whatever looks round on a 4:3 monitor.
    #[doc(alias = "fg_circle")]
    #[track_caller]
    pub fn circle(&mut self, radius: i32) {
        self.ellipse(radius, rows_as_long_as(radius, self.screen_size()));
    }

    /// Fills a [`circle`](Self::circle) (`fg_circlef`).
    #[doc(alias = "fg_circlef")]
    #[track_caller]
    pub fn fill_circle(&mut self, radius: i32) {
        self.fill_ellipse(radius, rows_as_long_as(radius, self.screen_size()));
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

/// The nearest number of rows to the length of `columns` columns on a 4:3 screen.
fn rows_as_long_as(columns: i32, (width, height): (i32, i32)) -> i32 {
    let (across, down) = (3 * i64::from(width), 4 * i64::from(height));
    saturate((i64::from(columns) * down + across / 2) / across)
}

#[derive(Clone, Copy, PartialEq)]
enum Interior {
    Hollow,
    Filled,
}

#[derive(Clone, Copy)]
struct Ellipse {
    centre: Point,
    horizontal: i32,
    vertical: i32,
}

impl Ellipse {
    fn draw(self, brush: &mut Brush, interior: Interior) {
        if self.horizontal < 0 || self.vertical < 0 {
            return;
        }
        let Point { x, y } = self.centre;
        let column = |dx: i64| saturate(i64::from(x) + dx);
        for row in brush.rows(
            y.saturating_sub(self.vertical),
            y.saturating_add(self.vertical),
        ) {
            let dy = row.abs_diff(y);
            let outer = self.half_width(dy);
            // An outline covers what the next row out leaves uncovered.
            let inner = if interior == Interior::Filled {
                0
            } else {
                outer.min(self.half_width(dy + 1) + 1)
            };
            brush.span(column(-outer), column(-inner), row);
            brush.span(column(inner.max(1)), column(outer), row);
        }
    }

    /// The furthest column from the centre, `dy` rows from it, whose middle is inside the ellipse
    /// that runs along the outer edges of the end pixels. -1 beyond the last row.
    fn half_width(self, dy: u32) -> i64 {
        let squared_diameter = |semi_axis: i32| (2 * semi_axis as u128 + 1).pow(2);
        let (across, down) = (
            squared_diameter(self.horizontal),
            squared_diameter(self.vertical),
        );
        let rest = down.checked_sub(4 * u128::from(dy).pow(2));
        rest.map_or(-1, |rest| {
            ((across * rest / (4 * down)) as u64).isqrt() as i64
        })
    }
}
