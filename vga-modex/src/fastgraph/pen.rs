//! What drawing depends on besides its arguments: colour, cursor, clip region and operation.

use std::borrow::BorrowMut;
use std::cell::Cell;

use super::brush::Brush;
use super::page_shape::PageShape;
use super::text::PLAIN_ATTRIBUTE;
use super::{Fastgraph, Operation, Point, Rect};
use crate::pc::{Machine, Mark};

pub(super) struct Pen {
    /// What is drawn with, and the index that the program chose it by.
    pub colour: Cell<u8>,
    index: Cell<u8>,
    /// The colour of each index.
    indices: [Cell<u8>; 256],
    pub cursor: Cell<Point>,
    pub clip: Cell<Rect>,
    pub operation: Cell<Operation>,
    /// The thickness of a box's sides, and of its top and bottom.
    pub box_depth: Cell<(i32, i32)>,
    pub polygon_offset: Cell<Point>,
}

impl Pen {
    /// Makes it as a mode set leaves it, but for the clip region, which follows the page.
    pub fn reset(&self, is_text: bool) {
        self.choose(if is_text { PLAIN_ATTRIBUTE } else { 0 });
        self.cursor.take();
        self.box_depth.set((1, 1));
        self.polygon_offset.take();
    }

    #[inline]
    fn choose(&self, index: u8) {
        self.index.set(index);
        self.colour.set(self.indices[usize::from(index)].get());
    }

    /// Makes each index stand for the bits of it that `mask` keeps.
    pub fn reset_indices(&self, mask: u8) {
        for (colour, index) in self.indices.iter().zip(0..=u8::MAX) {
            colour.set(index & mask);
        }
        self.choose(self.index.get());
    }
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            colour: Cell::new(PLAIN_ATTRIBUTE),
            index: Cell::new(PLAIN_ATTRIBUTE),
            indices: std::array::from_fn(|index| Cell::new(index as u8)),
            cursor: Cell::default(),
            clip: Cell::new(PageShape::default().area()),
            operation: Cell::default(),
            box_depth: Cell::new((1, 1)),
            polygon_offset: Cell::default(),
        }
    }
}

/// What a line or a curve is counted as drawing.
const PIXELS_PER_SHAPE: usize = 100;

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Chooses the current colour (`fg_setcolor`). In text mode it is the attribute byte.
    #[doc(alias = "fg_setcolor")]
    #[inline]
    pub fn set_colour(&mut self, colour: u8) {
        self.count_call();
        self.state.pen.choose(colour);
    }

    /// The current colour (`fg_getcolor`).
    #[doc(alias = "fg_getcolor")]
    #[inline]
    pub fn colour(&self) -> u8 {
        self.count_call();
        self.state.pen.index.get()
    }

    /// What the current colour [stands for](Self::define_colour).
    #[inline]
    pub(super) fn ink(&self) -> u8 {
        self.count_call();
        self.state.pen.colour.get()
    }

    /// Until the next mode set, makes [`set_colour`](Self::set_colour) take `index` for `colour`
    /// (`fg_defcolor`). No effect in text or in 256 colours.
    #[doc(alias = "fg_defcolor")]
    pub fn define_colour(&mut self, index: u8, colour: u8) {
        self.begin();
        if self.has_few_colours() {
            self.state.pen.indices[usize::from(index)].set(colour);
        }
    }

    /// The colour that an index [stands for](Self::define_colour) (`fg_getindex`).
    #[doc(alias = "fg_getindex")]
    pub fn defined_colour(&self, index: u8) -> u8 {
        self.begin();
        self.state.pen.indices[usize::from(index)].get()
    }

    /// Moves the graphics cursor (`fg_move`).
    #[doc(alias = "fg_move")]
    #[inline]
    pub fn move_to(&mut self, point: impl Into<Point>) {
        self.count_call();
        self.state.pen.cursor.set(point.into());
    }

    /// Moves the graphics cursor from where it is (`fg_moverel`).
    #[doc(alias = "fg_moverel")]
    pub fn move_by(&mut self, dx: i32, dy: i32) {
        self.move_to(self.position().offset(dx, dy));
    }

    /// The graphics cursor (`fg_getxpos`, `fg_getypos`).
    #[doc(alias = "fg_getxpos", alias = "fg_getypos")]
    #[inline]
    pub fn position(&self) -> Point {
        self.count_call();
        self.state.pen.cursor.get()
    }

    /// Sets the clip region (`fg_setclip`). It may reach past the page, by up to a page's width
    /// sideways and all of video memory up and down.
    #[doc(alias = "fg_setclip")]
    pub fn set_clip(&mut self, region: Rect) {
        self.begin();
        let region = region.intersection(self.shape().clip_limits());
        self.state.pen.clip.set(region);
        self.mark_clip();
    }

    /// The clip region (`fg_getclip`).
    #[doc(alias = "fg_getclip")]
    #[inline]
    pub fn clip(&self) -> Rect {
        self.begin();
        self.state.pen.clip.get()
    }

    /// Chooses how drawing combines with the page (`fg_setfunc`). It is the card that does this, so
    /// the call has no effect in the 256-colour modes, and none on block copies.
    #[doc(alias = "fg_setfunc")]
    pub fn set_operation(&mut self, operation: Operation) {
        self.begin();
        if self.has_few_colours() {
            self.state.pen.operation.set(operation);
        }
    }

    /// Tells the inspector where in video memory the active page's clip region is.
    pub(super) fn mark_clip(&mut self) {
        if self.is_text() {
            return;
        }
        let clip = self.clip();
        let page_top = self.state.pages.start(self.page()) / self.shape().pitch;
        let mark = Mark {
            label: "clip",
            x: clip.min_x,
            y: clip.min_y.saturating_add(page_top as i32),
            width: clip.width(),
            height: clip.height(),
        };
        self.pc.borrow_mut().set_clip_mark(mark);
    }

    /// Draws one shape with the current colour, clip region and operation, on the active page.
    #[inline]
    #[track_caller]
    pub(super) fn with_brush(&mut self, draw: impl FnOnce(&mut Brush)) {
        self.begin_drawing(PIXELS_PER_SHAPE);
        let (colour, clip) = (self.state.pen.colour.get(), self.state.pen.clip.get());
        self.on_active_page(
            #[inline(always)]
            move |surface| {
                draw(&mut Brush {
                    surface,
                    colour,
                    clip,
                })
            },
        );
    }

    /// [`with_brush`](Self::with_brush), but always XORing.
    #[track_caller]
    pub(super) fn with_xor_brush(&mut self, draw: impl FnOnce(&mut Brush)) {
        self.with_brush(|brush| {
            brush.surface.operation = Operation::Xor;
            draw(brush);
        });
    }
}
