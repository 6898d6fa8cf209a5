//! Drawing [`Bitmap`]s. Fastgraph had no such routines: these go by the top-left pixel, always
//! clip, leave the cursor alone, and take one byte a pixel in every mode.

use std::borrow::BorrowMut;

use super::backend::Block;
use super::geometry::pixels_in;
use super::page_shape::MAX_PAGE_WIDTH;
use super::sprites::place;
use super::{Fastgraph, Image, Point, Rect};
use crate::pc::Machine;
use crate::picture::Bitmap;

/// For the routines that place by the cursor. In modes of 256 colours the two have the same bytes.
impl<'a> From<&'a Bitmap> for Image<&'a [u8]> {
    #[inline]
    fn from(bitmap: &'a Bitmap) -> Self {
        Self::top_down(bitmap.pixels(), bitmap.width(), bitmap.height())
            .expect("a bitmap has all its pixels")
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws a sprite by its top-left pixel, clipped, and leaving out colour 0.
    #[inline]
    #[track_caller]
    pub fn draw_bitmap(&mut self, bitmap: &Bitmap, top_left: impl Into<Point>) {
        self.blit_bitmap::<true, false>(bitmap, top_left.into());
    }

    /// [`draw_bitmap`](Self::draw_bitmap), with left and right swapped.
    #[inline]
    #[track_caller]
    pub fn draw_bitmap_mirrored(&mut self, bitmap: &Bitmap, top_left: impl Into<Point>) {
        self.blit_bitmap::<true, true>(bitmap, top_left.into());
    }

    /// [`draw_bitmap`](Self::draw_bitmap) with colour 0 drawn too, for tiles and backgrounds.
    #[inline]
    #[track_caller]
    pub fn put_bitmap(&mut self, bitmap: &Bitmap, top_left: impl Into<Point>) {
        self.blit_bitmap::<false, false>(bitmap, top_left.into());
    }

    #[track_caller]
    fn blit_bitmap<const KEYED: bool, const MIRRORED: bool>(
        &mut self,
        bitmap: &Bitmap,
        top_left: Point,
    ) {
        self.begin_drawing(bitmap.pixels().len());
        let (width, clip) = (bitmap.width(), self.state.pen.clip.get());
        let source = Block::new(bitmap.pixels(), width, width, bitmap.height());
        if let Some((source, corner)) = place(source, top_left, Some(clip), MIRRORED) {
            self.on_active_page(
                #[inline(always)]
                |mut page| page.draw::<KEYED, MIRRORED>(page.under(corner, source), source),
            );
        }
    }

    /// The pixels of `area` of the active page, with 0 where it overhangs. A side is at most 4,080.
    #[track_caller]
    pub fn get_bitmap(&mut self, area: Rect) -> Bitmap {
        self.begin_drawing(pixels_in(area));
        let area = area.intersection(Rect::with_size(
            area.top_left(),
            MAX_PAGE_WIDTH,
            MAX_PAGE_WIDTH,
        ));
        if area.is_empty() {
            return Bitmap::blank(0, 0);
        }
        let size = |area: Rect| (area.width() as usize, area.height() as usize);
        let (on_page, (width, height)) = (area.intersection(self.shape().area()), size(area));
        let mut whole = Bitmap::blank(width, height);
        if !on_page.is_empty() && !self.is_text() {
            let (width, height) = size(on_page);
            let part = Bitmap::new(
                width,
                height,
                self.on_active_page(|mut it| it.read_rect(on_page)),
            );
            let (left, top) = (on_page.min_x - area.min_x, on_page.min_y - area.min_y);
            whole.draw(&part, left as usize, top as usize);
        }
        whole
    }
}
