//! Drawing bitmaps at the cursor, and reading them back.

use std::borrow::BorrowMut;

use super::backend::Block;
use super::backend::direct::Direct;
use super::{Fastgraph, Image, Point, Rect};
use crate::packing::pack;
use crate::pc::Machine;

/// How an image routine treats its pixels, as the constant parameters of `blit_image`.
const CLIPPED: bool = true;
const KEYED: bool = true;
const MIRRORED: bool = true;

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Draws an image with its bottom-left pixel at the cursor, colour 0 included and ignoring the
    /// clip region (`fg_putimage`).
    #[doc(alias = "fg_putimage")]
    #[inline]
    #[track_caller]
    pub fn put_image(&mut self, image: &Image<impl AsRef<[u8]>>) {
        self.blit_image::<{ !CLIPPED }, { !KEYED }, { !MIRRORED }>(image);
    }

    /// Draws an image with its bottom-left pixel at the cursor, leaving out colour 0 and ignoring
    /// the clip region (`fg_drwimage`). In text it goes at the text cursor, and a 0 keeps the
    /// character or the attribute that is there.
    #[doc(alias = "fg_drwimage")]
    #[inline]
    #[track_caller]
    pub fn draw_image(&mut self, image: &Image<impl AsRef<[u8]>>) {
        self.blit_image::<{ !CLIPPED }, KEYED, { !MIRRORED }>(image);
    }

    /// [`draw_image`](Self::draw_image), clipped (`fg_clpimage`).
    #[doc(alias = "fg_clpimage")]
    #[inline]
    #[track_caller]
    pub fn clip_image(&mut self, image: &Image<impl AsRef<[u8]>>) {
        self.blit_image::<CLIPPED, KEYED, { !MIRRORED }>(image);
    }

    /// [`draw_image`](Self::draw_image), mirrored left to right (`fg_revimage`).
    #[doc(alias = "fg_revimage")]
    #[inline]
    #[track_caller]
    pub fn reverse_image(&mut self, image: &Image<impl AsRef<[u8]>>) {
        self.blit_image::<{ !CLIPPED }, KEYED, MIRRORED>(image);
    }

    /// [`draw_image`](Self::draw_image), mirrored left to right and clipped (`fg_flpimage`).
    #[doc(alias = "fg_flpimage")]
    #[inline]
    #[track_caller]
    pub fn flip_image(&mut self, image: &Image<impl AsRef<[u8]>>) {
        self.blit_image::<CLIPPED, KEYED, MIRRORED>(image);
    }

    #[inline]
    #[track_caller]
    fn blit_image<const CLIP: bool, const KEY: bool, const MIRROR: bool>(
        &mut self,
        image: &Image<impl AsRef<[u8]>>,
    ) {
        self.begin_drawing(image.size_in_bytes());
        // The usual case is kept apart from the rest, so that it runs in registers.
        let (pen, pages) = (&self.state.pen, &self.state.pages);
        let (corner, clip) = (
            top_left(pen.cursor.get(), image.height()),
            CLIP.then(|| pen.clip.get()),
        );
        if let Some(page) = pages.direct_unchained(pages.active.get()) {
            let Some((source, top_left)) = place(image.block(), corner, clip, MIRROR) else {
                return;
            };
            let spans = page.spans(top_left, source.width, source.height);
            let mut memory = Direct::Bytes(self.pc.borrow_mut().counted_card().memory_mut());
            if memory.draw_in_one_piece::<KEY, MIRROR>(spans, source) {
                return;
            }
        }
        self.blit_anywhere::<CLIP, KEY, MIRROR>(image);
    }

    #[inline(never)]
    fn blit_anywhere<const CLIP: bool, const KEY: bool, const MIRROR: bool>(
        &mut self,
        image: &Image<impl AsRef<[u8]>>,
    ) {
        let (pen, pages) = (&self.state.pen, &self.state.pages);
        if let Some((mut memory @ Direct::Chained(_), page)) =
            pages.direct(self.pc.borrow_mut(), pages.active.get())
        {
            let (corner, clip) = (
                top_left(pen.cursor.get(), image.height()),
                CLIP.then(|| pen.clip.get()),
            );
            if let Some((source, top_left)) = place(image.block(), corner, clip, MIRROR) {
                let spans = page.spans(top_left, source.width, source.height);
                memory.draw_block::<KEY, MIRROR>(spans, source);
            }
            return;
        }
        if self.is_text() && !CLIP && !MIRROR {
            return self.draw_text_image(image.block(), KEY);
        }
        let unpacked = self
            .has_few_colours()
            .then(|| image.unpacked(self.image_bits()));
        let source = unpacked.as_ref().map_or(image.block(), Image::block);
        if let Some((source, top_left)) = place(
            source,
            top_left(self.position(), source.height),
            CLIP.then(|| self.clip()),
            MIRROR,
        ) {
            self.on_active_page(|mut page| {
                page.draw::<KEY, MIRROR>(page.under(top_left, source), source)
            });
        }
    }

    /// Fills `image` from the rectangle whose bottom-left pixel is at the cursor (`fg_getimage`).
    #[doc(alias = "fg_getimage")]
    #[track_caller]
    pub fn get_image(&mut self, image: &mut Image<impl AsMut<[u8]>>) {
        self.begin_drawing(image.size_in_bytes());
        if self.is_text() {
            return self.read_text_image(image.rows_upwards_mut());
        } else if self.has_few_colours() {
            return self.read_packed(image, self.image_bits(), |pixel| pixel);
        }
        let cursor = self.position();
        self.on_active_page(|mut page| {
            for (row, up) in image.rows_upwards_mut().zip(0..) {
                page.read(cursor.offset(0, -up), row);
            }
        });
    }

    /// The bytes that an image of that many pixels takes in this mode (`fg_imagesiz`).
    #[doc(alias = "fg_imagesiz")]
    pub fn image_size(&self, width: usize, height: usize) -> usize {
        self.begin();
        let row = if self.is_text() {
            width.saturating_mul(2)
        } else {
            width.div_ceil(8 / self.image_bits())
        };
        row.saturating_mul(height)
    }

    /// Draws the current colour wherever a one-bit image has a 1, with its bottom-left pixel at the
    /// cursor and ignoring the clip region (`fg_drawmap`).
    #[doc(alias = "fg_drawmap")]
    #[track_caller]
    pub fn draw_map(&mut self, map: &Image<impl AsRef<[u8]>>) {
        self.begin_drawing(8 * map.size_in_bytes());
        let (map, colour) = (map.block(), self.ink());
        let top_left = top_left(self.position(), map.height);
        self.on_active_page(|mut page| page.stencil(top_left, map, colour));
    }

    /// Fills a one-bit image with a 1 wherever the page has the current colour (`fg_getmap`).
    #[doc(alias = "fg_getmap")]
    #[track_caller]
    pub fn get_map(&mut self, map: &mut Image<impl AsMut<[u8]>>) {
        self.begin_drawing(8 * map.size_in_bytes());
        let colour = if self.has_few_colours() {
            self.ink() & 0x0F
        } else {
            self.ink()
        };
        self.read_packed(map, 1, |pixel| u8::from(pixel == colour));
    }

    /// Reads an image that has that many bits of `value_of` each pixel.
    fn read_packed(
        &mut self,
        image: &mut Image<impl AsMut<[u8]>>,
        bits: usize,
        value_of: impl Fn(u8) -> u8,
    ) {
        let cursor = self.position();
        let mut pixels = Vec::new();
        self.on_active_page(|mut page| {
            for (row, up) in image.rows_upwards_mut().zip(0..) {
                pixels.resize(row.len() * 8 / bits, 0);
                page.read(cursor.offset(0, -up), &mut pixels);
                for (byte, packed) in row.iter_mut().zip(pack(&pixels, bits, &value_of)) {
                    *byte = packed;
                }
            }
        });
    }
}

/// The top-left pixel of a block `height` rows tall. Like addresses, it wraps.
#[inline]
pub(super) fn top_left(bottom_left: Point, height: usize) -> Point {
    Point::new(
        bottom_left.x,
        bottom_left.y.wrapping_sub(height as i32).wrapping_add(1),
    )
}

/// What a clip region leaves of a block, and where its top-left pixel goes.
#[inline(always)]
pub(super) fn place(
    source: Block,
    top_left: Point,
    clip: Option<Rect>,
    mirrored: bool,
) -> Option<(Block, Point)> {
    let Some(clip) = clip else {
        return Some((source, top_left));
    };
    // The pixels cut off before the first visible one, and the visible ones, along one axis.
    let cut = |start: i32, length: usize, min: i32, max: i32| {
        let before = (i64::from(min) - i64::from(start)).max(0);
        let end = (i64::from(max) - i64::from(start) + 1).min(length as i64);
        (end > before).then_some((before as usize, (end - before) as usize))
    };
    let (left, width) = cut(top_left.x, source.width, clip.min_x, clip.max_x)?;
    let (top, height) = cut(top_left.y, source.height, clip.min_y, clip.max_y)?;
    let left = if mirrored {
        source.width - left - width
    } else {
        left
    };
    let corner = Point::new(top_left.x.max(clip.min_x), top_left.y.max(clip.min_y));
    Some((source.part(left, top, width, height), corner))
}
