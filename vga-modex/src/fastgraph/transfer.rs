//! Block copies within and between pages.

use std::borrow::BorrowMut;

use super::blit::{self, Block};
use super::pages::MAX_PAGE_WIDTH;
use super::sprites::top_left;
use super::surface::{Layout, Surface};
use super::{Fastgraph, Point, Rect};
use crate::Machine;

/// What fills the rows that [`Fastgraph::scroll`] uncovers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    /// The rows that left at the other edge.
    Circular,
    /// The current colour.
    EndOff,
}

/// A set of colours, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct ColourSet([u16; 16]);

impl ColourSet {
    const NONE: Self = Self([0; 16]);
    const ZERO: Self = Self::NONE.with_first_sixteen(1);

    const fn with_first_sixteen(mut self, bits: u16) -> Self {
        self.0[0] = bits;
        self
    }

    fn with(mut self, colour: u8, member: bool) -> Self {
        let word = &mut self.0[usize::from(colour / 16)];
        *word = *word & !(1 << (colour % 16)) | u16::from(member) << (colour % 16);
        self
    }

    fn contains(&self, colour: u8) -> bool {
        self.0[usize::from(colour / 16)] >> (colour % 16) & 1 != 0
    }
}

/// A block copy, with its size bounded and both corners the top-left ones.
#[derive(Clone, Copy)]
struct BlockCopy {
    from: Point,
    from_page: u8,
    to: Point,
    to_page: u8,
    width: usize,
    height: usize,
}

impl BlockCopy {
    #[inline]
    fn new(area: Rect, bottom_left: Point, from_page: u8, to_page: u8) -> Self {
        let height = area.height() as usize;
        let width = area.width().min(MAX_PAGE_WIDTH) as usize;
        let to = top_left(bottom_left, height);
        Self {
            from: area.top_left(),
            from_page,
            to,
            to_page,
            width,
            height: height.min(i16::MAX as usize),
        }
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Copies `area` of one page to where `bottom_left` is on another, or on the same, ignoring the
    /// clip region (`fg_transfer`).
    ///
    /// This is a latch copy, so pixels stay in their planes. In modes 20-23 exactly the given
    /// columns are copied, and the first lands on `(bottom_left.x & !3) + (area.min_x & 3)`. In
    /// modes 13-18 both rectangles are widened to multiples of 8 columns. The copy runs from the
    /// top-left, so an overlapping one works upwards and leftwards, and smears otherwise.
    #[doc(alias = "fg_transfer")]
    #[inline]
    pub fn transfer(
        &mut self,
        area: Rect,
        bottom_left: impl Into<Point>,
        source_page: u8,
        dest_page: u8,
    ) {
        let (area, mut to) = self.widen(area, bottom_left.into());
        if self.shape().layout == Some(Layout::Linear) {
            to.x = to.x & !3 | area.min_x & 3;
        }
        self.copy::<false>(BlockCopy::new(area, to, source_page, dest_page));
    }

    /// [`transfer`](Self::transfer), leaving out the transparent colours (`fg_tcxfer`). In 256
    /// colours the block lands exactly at `bottom_left`.
    #[doc(alias = "fg_tcxfer")]
    #[inline]
    pub fn transfer_keyed(
        &mut self,
        area: Rect,
        bottom_left: impl Into<Point>,
        source_page: u8,
        dest_page: u8,
    ) {
        let (area, to) = self.widen(area, bottom_left.into());
        let copy = BlockCopy::new(area, to, source_page, dest_page);
        match self.state.transparent.get() {
            ColourSet::ZERO => self.copy::<true>(copy),
            transparent => self.copy_by_spans(copy, transparent),
        }
    }

    /// Makes colour `n` transparent to [`transfer_keyed`](Self::transfer_keyed) if bit `n` is set,
    /// and opaque if not (`fg_tcmask`). Colours from 16 up stay as they are.
    #[doc(alias = "fg_tcmask")]
    pub fn set_transparent_mask(&mut self, mask: u16) {
        self.state
            .transparent
            .update(|set| set.with_first_sixteen(mask));
    }

    /// Makes one colour transparent or opaque to [`transfer_keyed`](Self::transfer_keyed)
    /// (`fg_tcdefine`).
    #[doc(alias = "fg_tcdefine")]
    pub fn set_transparent(&mut self, colour: u8, transparent: bool) {
        self.state
            .transparent
            .update(|set| set.with(colour, transparent));
    }

    /// Copies a whole page (`fg_copypage`).
    #[doc(alias = "fg_copypage")]
    pub fn copy_page(&mut self, source_page: u8, dest_page: u8) {
        let area = self
            .whole_page(source_page)
            .intersection(self.whole_page(dest_page));
        self.transfer(area, area.bottom_left(), source_page, dest_page);
    }

    /// Copies `area` from the active page to the same place on the hidden page (`fg_save`).
    #[doc(alias = "fg_save")]
    pub fn save(&mut self, area: Rect) {
        self.transfer(area, area.bottom_left(), self.page(), self.hidden_page());
    }

    /// Copies `area` from the hidden page to the same place on the active page (`fg_restore`).
    #[doc(alias = "fg_restore")]
    pub fn restore(&mut self, area: Rect) {
        self.transfer(area, area.bottom_left(), self.hidden_page(), self.page());
    }

    /// Moves the contents of `area` down by `jump` rows, or up if that is negative (`fg_scroll`).
    #[doc(alias = "fg_scroll")]
    pub fn scroll(&mut self, area: Rect, jump: i32, kind: Scroll) {
        let area = area.intersection(self.whole_page(self.page()));
        if area.is_empty() {
            return;
        }
        let (width, height, colour) =
            (area.width() as usize, area.height() as usize, self.colour());
        self.on_page(self.page(), |mut page| {
            let mut pixels = page.read_rect(area);
            if kind == Scroll::EndOff {
                // The rows that leave come back at the other edge, blanked.
                let leaving = (jump.unsigned_abs() as usize).min(height) * width;
                let first = if jump > 0 { pixels.len() - leaving } else { 0 };
                pixels[first..][..leaving].fill(colour);
            }
            pixels.rotate_right(jump.rem_euclid(area.height()) as usize * width);
            page.put(area.top_left(), Block::new(&pixels, width, width, height));
        });
    }

    /// A copy's rectangle and destination in whole addresses, if the mode has 16 colours.
    #[inline]
    fn widen(&self, area: Rect, to: Point) -> (Rect, Point) {
        if !self.is_planar() || area.is_empty() {
            return (area, to);
        }
        let area = Rect {
            min_x: area.min_x & !7,
            max_x: area.max_x | 7,
            ..area
        };
        (area, Point::new(to.x & !7, to.y))
    }

    #[inline]
    fn copy<const KEYED: bool>(&mut self, copy: BlockCopy) {
        if self.copy_bytes::<KEYED>(copy).is_none() {
            self.copy_by_spans(
                copy,
                if KEYED {
                    ColourSet::ZERO
                } else {
                    ColourSet::NONE
                },
            );
        }
    }

    /// The fast path, for blocks that are two separate ranges of video memory.
    #[inline]
    fn copy_bytes<const KEYED: bool>(&mut self, copy: BlockCopy) -> Option<()> {
        let (shape, pages) = (self.shape(), &self.state.pages);
        // Whole addresses of a 16-colour mode are a linear block of half as many bytes as pixels.
        let shift = match shape.layout? {
            Layout::Linear => 0,
            Layout::Planar if !KEYED => 1,
            _ => return None,
        };
        let (pitch, width) = (shape.pitch >> shift, copy.width >> shift);
        let memory = self.pc.borrow_mut().vga_mut().memory_mut();
        let [from, to] =
            [(copy.from_page, copy.from), (copy.to_page, copy.to)].map(|(page, at)| {
                let bytes = Surface::linear(memory, pages.start(page) >> shift, pitch);
                bytes.byte_range(Point::new(at.x >> shift, at.y), width, copy.height)
            });
        let [source, target] = memory.get_disjoint_mut([from?, to?]).ok()?;
        if !KEYED && width == pitch {
            target.copy_from_slice(source);
        } else {
            blit::draw::<KEYED, false>(
                target,
                pitch,
                Block::new(source, pitch, width, copy.height),
            );
        }
        Some(())
    }

    /// Copies as if pixel by pixel, from the top-left.
    #[inline(never)]
    fn copy_by_spans(&mut self, copy: BlockCopy, transparent: ColourSet) {
        let pages = &self.state.pages;
        let same_memory = self.shape().layout != Some(Layout::Chained)
            || pages.resolve(copy.from_page) == pages.resolve(copy.to_page);
        let from = self.on_page(copy.from_page, |page| page.locate(copy.from));
        let (lead, height) = self.on_page(copy.to_page, |page| {
            let lead = page.locate(copy.to).wrapping_sub(from) & (page.capacity() - 1);
            (lead, page.one_lap(copy.width, copy.height))
        });
        // A destination just ahead of the source feeds the copy its own output.
        let piece = if same_memory && lead > 0 {
            lead.min(copy.width)
        } else {
            copy.width
        };
        let mut buffer = vec![0; piece];
        for y in 0..height as i32 {
            for x in (0..copy.width).step_by(piece.max(1)) {
                let pixels = &mut buffer[..piece.min(copy.width - x)];
                self.on_page(copy.from_page, |page| {
                    page.read(copy.from.offset(x as i32, y), pixels)
                });
                self.on_page(copy.to_page, |mut page| {
                    write_span(&mut page, copy.to.offset(x as i32, y), pixels, transparent);
                });
            }
        }
    }
}

fn write_span(page: &mut Surface, at: Point, pixels: &[u8], transparent: ColourSet) {
    let row = Block::new(pixels, 0, pixels.len(), 1);
    match transparent {
        ColourSet::NONE => page.put(at, row),
        ColourSet::ZERO => page.draw::<true, false>(at, row),
        _ => page.paint(at, pixels.len(), |x| {
            Some(pixels[x]).filter(|&colour| !transparent.contains(colour))
        }),
    }
}
