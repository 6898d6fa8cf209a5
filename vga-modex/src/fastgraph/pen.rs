//! What drawing depends on besides its arguments: colour, cursor, clip region and operation.

use std::borrow::BorrowMut;
use std::cell::Cell;

use super::brush::Brush;
use super::text::PLAIN_ATTRIBUTE;
use super::{Fastgraph, Mode, Point, Rect};
use crate::Machine;
use crate::pc::Mark;

/// How a new pixel is combined with the one that is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Operation {
    /// The new pixel takes its place.
    #[default]
    Replace,
    /// The colours are ANDed.
    And,
    /// The colours are ORed.
    Or,
    /// The colours are XORed, so drawing twice undoes it.
    Xor,
}

impl Operation {
    /// The operation with `new` in a form that needs no branch: the result is `old & keep ^ flip`.
    #[inline]
    pub(super) fn keep_and_flip(self, new: u32) -> (u32, u32) {
        match self {
            Self::Replace => (0, new),
            Self::And => (new, 0),
            Self::Or => (!new, new),
            Self::Xor => (u32::MAX, new),
        }
    }

    #[inline]
    pub(super) fn apply(self, old: u8, new: u8) -> u8 {
        let (keep, flip) = self.keep_and_flip(new.into());
        old & keep as u8 ^ flip as u8
    }
}

pub(super) struct Pen {
    pub colour: Cell<u8>,
    pub cursor: Cell<Point>,
    pub clip: Cell<Rect>,
    pub operation: Cell<Operation>,
    /// The thickness of a box's sides, and of its top and bottom.
    pub box_depth: Cell<(i32, i32)>,
    pub polygon_offset: Cell<Point>,
}

impl Pen {
    /// The pen as a mode set leaves it.
    fn of(mode: Mode) -> Self {
        Self {
            colour: Cell::new(if mode == Mode::Text80x25 {
                PLAIN_ATTRIBUTE
            } else {
                0
            }),
            cursor: Cell::default(),
            clip: Cell::new(Rect::with_size((0, 0), mode.width(), mode.height())),
            operation: Cell::default(),
            box_depth: Cell::new((1, 1)),
            polygon_offset: Cell::default(),
        }
    }

    pub fn reset(&self, mode: Mode) {
        let fresh = Self::of(mode);
        self.colour.swap(&fresh.colour);
        self.cursor.swap(&fresh.cursor);
        self.clip.swap(&fresh.clip);
        self.operation.swap(&fresh.operation);
        self.box_depth.swap(&fresh.box_depth);
        self.polygon_offset.swap(&fresh.polygon_offset);
    }
}

impl Default for Pen {
    fn default() -> Self {
        Self::of(Mode::default())
    }
}

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Chooses the current colour (`fg_setcolor`). In text mode it is the attribute byte.
    #[doc(alias = "fg_setcolor")]
    #[inline]
    pub fn set_colour(&mut self, colour: u8) {
        self.state.pen.colour.set(colour);
    }

    /// The current colour (`fg_getcolor`).
    #[doc(alias = "fg_getcolor")]
    #[inline]
    pub fn colour(&self) -> u8 {
        self.state.pen.colour.get()
    }

    /// Moves the graphics cursor (`fg_move`).
    #[doc(alias = "fg_move")]
    #[inline]
    pub fn move_to(&mut self, point: impl Into<Point>) {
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
        self.state.pen.cursor.get()
    }

    /// Sets the clip region (`fg_setclip`). It may reach past the page, by up to a page's width
    /// sideways and all of video memory up and down.
    #[doc(alias = "fg_setclip")]
    pub fn set_clip(&mut self, region: Rect) {
        let region = region.intersection(self.shape().reach());
        self.state.pen.clip.set(region);
        self.mark_clip();
    }

    /// The clip region (`fg_getclip`).
    #[doc(alias = "fg_getclip")]
    #[inline]
    pub fn clip(&self) -> Rect {
        self.state.pen.clip.get()
    }

    /// Chooses how drawing combines with the page (`fg_setfunc`). It is the card that does this, so
    /// the call has no effect in the 256-colour modes, and none on block copies.
    #[doc(alias = "fg_setfunc")]
    pub fn set_operation(&mut self, operation: Operation) {
        if self.is_planar() {
            self.state.pen.operation.set(operation);
        }
    }

    /// Tells the inspector where in video memory the active page's clip region is.
    pub(super) fn mark_clip(&mut self) {
        if self.mode() == Mode::Text80x25 {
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
        self.machine_mut().set_clip_mark(mark);
    }

    /// Runs `draw` with the current colour, clip region and operation, on the active page.
    #[inline]
    pub(super) fn with_brush(&mut self, draw: impl FnOnce(&mut Brush)) {
        let (colour, clip) = (self.colour(), self.clip());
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
    pub(super) fn with_xor_brush(&mut self, draw: impl FnOnce(&mut Brush)) {
        self.with_brush(|brush| {
            brush.surface.operation = Operation::Xor;
            draw(brush);
        });
    }
}
