//! Block copies within and between pages.

use std::borrow::BorrowMut;

use super::backend::{Block, Spans, Storage, direct, ports};
use super::characters::solid_cell;
use super::geometry::pixels_in;
use super::page_shape::MAX_PAGE_WIDTH;
use super::sprites::top_left;
use super::surface::{Placement, Surface};
use super::{Fastgraph, Point, Rect};
use crate::pc::Machine;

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

/// A block copy between two pages.
#[derive(Clone, Copy)]
struct BlockCopy {
    area: Rect,
    bottom_left: Point,
    from_page: u8,
    to_page: u8,
}

impl BlockCopy {
    /// The copy as a mode makes it. A latch copy cannot move pixels to another plane, and in 16
    /// colours every copy moves whole addresses.
    #[inline(always)]
    fn aligned(mut self, storage: Storage, uses_latches: bool) -> Self {
        match storage {
            Storage::Unchained if uses_latches => {
                self.bottom_left.x = self.bottom_left.x & !3 | self.area.min_x & 3;
            }
            Storage::Planar => {
                (self.area.min_x, self.area.max_x) = (self.area.min_x & !7, self.area.max_x | 7);
                self.bottom_left.x &= !7;
            }
            _ => {}
        }
        self
    }

    /// Its source and its destination, with their size bounded.
    #[inline(always)]
    fn spans(self, from: Placement, to: Placement) -> [Spans; 2] {
        let height = self.area.height() as usize;
        let corner = top_left(self.bottom_left, height);
        let width = self.area.width().min(MAX_PAGE_WIDTH) as usize;
        let height = from.rows_before_wrap(width, height);
        [
            from.spans(self.area.top_left(), width, height),
            to.spans(corner, width, height),
        ]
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
    #[track_caller]
    pub fn transfer(
        &mut self,
        area: Rect,
        bottom_left: impl Into<Point>,
        source_page: u8,
        dest_page: u8,
    ) {
        self.begin_drawing(pixels_in(area));
        let copy = BlockCopy {
            area,
            bottom_left: bottom_left.into(),
            from_page: source_page,
            to_page: dest_page,
        };
        if !area.is_empty() && !self.copy_in_mode_x::<false>(copy) {
            self.copy_in_any_mode(copy, None);
        }
    }

    /// [`transfer`](Self::transfer), leaving out the transparent colours (`fg_tcxfer`). In 256
    /// colours the block lands exactly at `bottom_left`.
    #[doc(alias = "fg_tcxfer")]
    #[inline]
    #[track_caller]
    pub fn transfer_keyed(
        &mut self,
        area: Rect,
        bottom_left: impl Into<Point>,
        source_page: u8,
        dest_page: u8,
    ) {
        self.begin_drawing(pixels_in(area));
        let copy = BlockCopy {
            area,
            bottom_left: bottom_left.into(),
            from_page: source_page,
            to_page: dest_page,
        };
        let transparent = self.state.transparent.get();
        if area.is_empty() || transparent == ColourSet::ZERO && self.copy_in_mode_x::<true>(copy) {
            return;
        }
        self.copy_in_any_mode(copy, Some(transparent));
    }

    /// Makes colour `n` transparent to [`transfer_keyed`](Self::transfer_keyed) if bit `n` is set,
    /// and opaque if not (`fg_tcmask`). Colours from 16 up stay as they are.
    #[doc(alias = "fg_tcmask")]
    pub fn set_transparent_mask(&mut self, mask: u16) {
        self.count_call();
        self.state
            .transparent
            .update(|set| set.with_first_sixteen(mask));
    }

    /// Makes one colour transparent or opaque to [`transfer_keyed`](Self::transfer_keyed)
    /// (`fg_tcdefine`).
    #[doc(alias = "fg_tcdefine")]
    pub fn set_transparent(&mut self, colour: u8, transparent: bool) {
        self.count_call();
        self.state
            .transparent
            .update(|set| set.with(colour, transparent));
    }

    /// Copies a whole page (`fg_copypage`).
    #[doc(alias = "fg_copypage")]
    #[track_caller]
    pub fn copy_page(&mut self, source_page: u8, dest_page: u8) {
        self.begin();
        let (pages, shape) = (&self.state.pages, self.shape());
        let is_whole = |page| {
            let place = pages.direct_unchained(page);
            place.is_some_and(|it| it.start + shape.spacing <= it.capacity)
        };
        if is_whole(source_page) && is_whole(dest_page) {
            let area = Rect::with_size((0, 0), shape.width, shape.height);
            return self.transfer(area, area.bottom_left(), source_page, dest_page);
        } else if self.is_logical(source_page) || self.is_logical(dest_page) {
            let block = self.take_page(source_page);
            return self.store_page(dest_page, &block);
        }
        let area = self
            .whole_page(source_page)
            .intersection(self.whole_page(dest_page));
        self.transfer(area, area.bottom_left(), source_page, dest_page);
    }

    /// Copies `area` from the active page to the same place on the hidden page (`fg_save`).
    #[doc(alias = "fg_save")]
    #[track_caller]
    pub fn save(&mut self, area: Rect) {
        self.transfer(area, area.bottom_left(), self.page(), self.hidden_page());
    }

    /// Copies `area` from the hidden page to the same place on the active page (`fg_restore`).
    #[doc(alias = "fg_restore")]
    #[track_caller]
    pub fn restore(&mut self, area: Rect) {
        self.transfer(area, area.bottom_left(), self.hidden_page(), self.page());
    }

    /// Moves the contents of `area` down by `jump` rows, or up if that is negative (`fg_scroll`).
    ///
    /// Nothing outside `area` changes. The original's end-off scroll moved all of the area, so for
    /// that, lengthen it by `jump`.
    #[doc(alias = "fg_scroll")]
    #[track_caller]
    pub fn scroll(&mut self, area: Rect, jump: i32, kind: Scroll) {
        self.begin_drawing(pixels_in(area));
        let area = if self.has_few_colours() && self.is_set_by_number() {
            self.widened(area)
        } else {
            area
        };
        let area = area.intersection(self.whole_page(self.page()));
        if area.is_empty() {
            return;
        }
        let (width, height) = (area.width() as usize, area.height() as usize);
        let blank = (kind == Scroll::EndOff).then_some(self.ink());
        if self.is_text() {
            let mut cells = self.read_cells(self.page(), area);
            roll(&mut cells, width, jump, blank.map(solid_cell));
            return self.write_cells(self.page(), area, &cells);
        }
        self.on_page(self.page(), |mut page| {
            let mut pixels = page.read_rect(area);
            roll(&mut pixels, width, jump, blank);
            page.put(area.top_left(), Block::new(&pixels, width, width, height));
        });
    }

    /// The usual case, kept apart from the rest so that it runs in registers. Says whether it was.
    #[inline(always)]
    fn copy_in_mode_x<const KEYED: bool>(&mut self, copy: BlockCopy) -> bool {
        const STORAGE: Storage = Storage::Unchained;
        let pages = &self.state.pages;
        let places = [copy.from_page, copy.to_page].map(|page| pages.direct_unchained(page));
        let [Some(from), Some(to)] = places else {
            return false;
        };
        let [from, to] = copy.aligned(STORAGE, !KEYED).spans(from, to);
        let vga = self.pc.borrow_mut().counted_card();
        let is_done = direct::copy_in_one_piece::<KEYED>(vga, STORAGE, from, to);
        if is_done && !KEYED {
            direct::load_latches_from_end(vga, STORAGE, from);
        }
        is_done
    }

    /// Without a set of transparent colours it is a latch copy, if the mode has them.
    #[inline(never)]
    fn copy_in_any_mode(&mut self, mut copy: BlockCopy, transparent: Option<ColourSet>) {
        let Some(storage) = self.shape().storage else {
            if transparent.is_none() {
                self.copy_cells(copy.area, copy.bottom_left, copy.from_page, copy.to_page);
            }
            return;
        };
        if storage == Storage::Irregular {
            copy.area = self.widened(copy.area);
            copy.bottom_left.x &= !(self.pixels_per_address() - 1);
        }
        let uses_latches = transparent.is_none() && storage.has_latch_copy();
        let [from, to] =
            [copy.from_page, copy.to_page].map(|page| self.state.pages.placement(page, storage));
        let [from, to] = copy.aligned(storage, uses_latches).spans(from, to);
        let pc = self.pc.borrow_mut();
        if !uses_latches {
            return self.copy_pixels(copy, [from, to], storage, transparent.unwrap_or_default());
        } else if pc.ports_are_observed() {
            return ports::latch_copy(pc, storage, from, to);
        }
        if !direct::copy_in_one_piece::<false>(pc.card_bus().into_vga(), storage, from, to) {
            self.copy_pixels(copy, [from, to], storage, ColourSet::NONE);
        }
        direct::load_latches_from_end(self.pc.borrow_mut().card_bus().into_vga(), storage, from);
    }

    /// Reads pixels and draws them again, as if one by one from the top-left.
    fn copy_pixels(
        &mut self,
        copy: BlockCopy,
        [from, to]: [Spans; 2],
        storage: Storage,
        transparent: ColourSet,
    ) {
        let pages = &self.state.pages;
        let share_memory =
            !pages.draws_in_ram() || pages.resolve(copy.from_page) == pages.resolve(copy.to_page);
        let mut pixels = Vec::new();
        let mut copy_part = |from: Spans, to: Spans| {
            pixels.resize(from.width * from.height, 0);
            self.on_page(copy.from_page, |mut page| {
                page.read_spans(from, &mut pixels)
            });
            self.on_page(copy.to_page, |mut page| {
                draw_opaque(&mut page, to, &pixels, transparent)
            });
        };
        if !share_memory || !from.may_overlap(to, storage.capacity()) {
            return copy_part(from, to);
        }
        // A destination just ahead of the source feeds the copy its own output.
        let piece = match from.distance_to(to, storage.capacity()) {
            0 => from.width,
            ahead => ahead.min(from.width),
        };
        for y in 0..from.height {
            for x in (0..from.width).step_by(piece) {
                let [from, to] = [from, to].map(|spans| Spans {
                    first: spans.start_of(y) + x,
                    width: piece.min(spans.width - x),
                    height: 1,
                    ..spans
                });
                copy_part(from, to);
            }
        }
    }
}

/// Moves rows down by `jump`. Those that leave come back at the other edge, as `blank` if given.
fn roll<T: Copy>(items: &mut [T], width: usize, jump: i32, blank: Option<T>) {
    let height = items.len() / width;
    if let Some(blank) = blank {
        let leaving = (jump.unsigned_abs() as usize).min(height) * width;
        let first = if jump > 0 { items.len() - leaving } else { 0 };
        items[first..][..leaving].fill(blank);
    }
    items.rotate_right(jump.rem_euclid(height as i32) as usize * width);
}

/// Draws those of `pixels` that are not transparent.
fn draw_opaque(page: &mut Surface, spans: Spans, pixels: &[u8], transparent: ColourSet) {
    let block = Block::new(pixels, spans.width, spans.width, spans.height);
    match transparent {
        ColourSet::NONE => page.draw::<false, false>(spans, block),
        ColourSet::ZERO => page.draw::<true, false>(spans, block),
        _ => page.paint(spans, |x, y| {
            Some(block.row(y)[x]).filter(|&colour| !transparent.contains(colour))
        }),
    }
}
