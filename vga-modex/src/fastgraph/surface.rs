//! The span layer: a page as rows of one-byte pixels, whatever its layout in memory.
//!
//! Every shape is written once on top of this. Coordinates are not checked against the page. They
//! become a pixel number, which wraps at the end of memory.

use std::ops::Range;

use super::blit::{self, Block};
use super::cells::{Chained, Packing, Planar};
use super::{Operation, Point, Rect};
use crate::vga::{MEMORY_BYTES, spread_bits};

/// How pixel numbers map to bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Pixel `n` is byte `n`: Mode X in the card's interleaved memory, and pages in RAM.
    Linear,
    /// Mode 13h.
    Chained,
    /// The 16-colour modes.
    Planar,
}

impl Layout {
    /// The pixels that `bytes` of memory hold: a power of two for every memory in use.
    #[inline]
    const fn pixels_in(self, bytes: usize) -> usize {
        match self {
            Self::Linear => bytes,
            Self::Chained => bytes / 4,
            Self::Planar => bytes * 2,
        }
    }

    /// The pixels that the card holds.
    pub const fn capacity(self) -> usize {
        self.pixels_in(MEMORY_BYTES)
    }

    /// The pixels at one CPU address, which is what a latch copy moves.
    #[inline]
    pub const fn pixels_per_address(self) -> usize {
        match self {
            Self::Linear => 4,
            Self::Chained => 1,
            Self::Planar => 8,
        }
    }
}

/// One page.
pub(super) struct Surface<'a> {
    pub memory: &'a mut [u8],
    pub layout: Layout,
    /// The number of the page's top-left pixel.
    pub start: usize,
    /// Pixels from one row to the next.
    pub pitch: usize,
    pub operation: Operation,
}

impl<'a> Surface<'a> {
    #[inline]
    pub fn linear(memory: &'a mut [u8], start: usize, pitch: usize) -> Self {
        Self {
            memory,
            layout: Layout::Linear,
            start,
            pitch,
            operation: Operation::Replace,
        }
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.layout.pixels_in(self.memory.len())
    }

    /// A point's pixel number.
    #[inline]
    pub fn locate(&self, at: Point) -> usize {
        let row = (at.y as usize).wrapping_mul(self.pitch);
        self.start.wrapping_add(row).wrapping_add(at.x as usize) & (self.capacity() - 1)
    }

    /// The bytes from a block's first pixel to its last, if they are a plain range.
    #[inline]
    pub fn byte_range(&self, top_left: Point, width: usize, height: usize) -> Option<Range<usize>> {
        if self.layout != Layout::Linear {
            return None;
        }
        let first = self.locate(top_left);
        let end = first + height.checked_sub(1)? * self.pitch + width;
        (end <= self.memory.len()).then_some(first..end)
    }

    /// Cuts a span where memory wraps: each piece's pixel number, distance from `at`, and length.
    #[inline]
    fn pieces(
        &self,
        at: Point,
        length: usize,
    ) -> impl Iterator<Item = (usize, usize, usize)> + use<> {
        let (capacity, mut next, mut done) = (self.capacity(), self.locate(at), 0);
        std::iter::from_fn(move || {
            let piece = (next, done, (length - done).min(capacity - next));
            (next, done) = (0, done + piece.2);
            (piece.2 > 0).then_some(piece)
        })
    }

    #[inline]
    pub fn pixel(&self, at: Point) -> u8 {
        let at = self.locate(at);
        match self.layout {
            Layout::Linear => self.memory[at],
            Layout::Chained => Chained::pixel(self.memory, at),
            Layout::Planar => Planar::pixel(self.memory, at),
        }
    }

    pub fn read(&self, at: Point, pixels: &mut [u8]) {
        for (at, done, length) in self.pieces(at, pixels.len()) {
            let pixels = &mut pixels[done..][..length];
            match self.layout {
                Layout::Linear => pixels.copy_from_slice(&self.memory[at..][..length]),
                Layout::Chained => Chained::read(self.memory, at, pixels),
                Layout::Planar => Planar::read(self.memory, at, pixels),
            }
        }
    }

    /// The pixels of a rectangle of bounded size, top row first.
    pub fn read_rect(&self, area: Rect) -> Vec<u8> {
        let width = area.width() as usize;
        let mut pixels = vec![0; width * area.height() as usize];
        for (row, y) in pixels.chunks_mut(width.max(1)).zip(area.min_y..=area.max_y) {
            self.read(Point::new(area.min_x, y), row);
        }
        pixels
    }

    /// Lets `change` rewrite a span, a piece at a time. It is told how far in each piece starts.
    #[inline]
    pub fn edit(&mut self, at: Point, length: usize, mut change: impl FnMut(&mut [u8], usize)) {
        for (at, done, length) in self.pieces(at, length) {
            let mut change = |pixels: &mut [u8], offset: usize| change(pixels, done + offset);
            match self.layout {
                Layout::Linear => change(&mut self.memory[at..][..length], 0),
                Layout::Chained => Chained::edit(self.memory, at, length, change),
                Layout::Planar => Planar::edit(self.memory, at, length, change),
            }
        }
    }

    /// Draws a span in which `colour_at` gives each pixel's colour, or `None` to leave it.
    #[inline]
    pub fn paint(&mut self, at: Point, length: usize, colour_at: impl Fn(usize) -> Option<u8>) {
        let operation = self.operation;
        self.edit(at, length, |pixels, offset| {
            for (pixel, x) in pixels.iter_mut().zip(offset..) {
                *pixel = colour_at(x).map_or(*pixel, |colour| operation.apply(*pixel, colour));
            }
        });
    }

    #[inline(always)]
    pub fn plot(&mut self, at: Point, colour: u8) {
        let (at, operation) = (self.locate(at), self.operation);
        match self.layout {
            Layout::Linear => self.memory[at] = operation.apply(self.memory[at], colour),
            Layout::Chained => Chained::fill(self.memory, at, 1, colour, operation),
            Layout::Planar => Planar::fill(self.memory, at, 1, colour, operation),
        }
    }

    #[inline]
    pub fn fill(&mut self, at: Point, length: usize, colour: u8) {
        let operation = self.operation;
        for (at, _, length) in self.pieces(at, length) {
            match self.layout {
                Layout::Linear => match &mut self.memory[at..][..length] {
                    pixels if operation == Operation::Replace => pixels.fill(colour),
                    pixels => pixels
                        .iter_mut()
                        .for_each(|pixel| *pixel = operation.apply(*pixel, colour)),
                },
                Layout::Chained => Chained::fill(self.memory, at, length, colour, operation),
                Layout::Planar => Planar::fill(self.memory, at, length, colour, operation),
            }
        }
    }

    /// How many of a block's rows fit in one lap of memory. More would only draw over them again.
    pub fn one_lap(&self, width: usize, height: usize) -> usize {
        height.min(self.capacity().div_ceil(self.pitch.max(width)))
    }

    pub fn fill_rect(&mut self, area: Rect, colour: u8) {
        if area.is_empty() {
            return;
        }
        let width = area.width() as usize;
        let height = self.one_lap(self.pitch, area.height() as usize);
        if width >= self.pitch {
            // The rows touch, so they are one span.
            let length = ((height - 1) * self.pitch + width).min(self.capacity());
            return self.fill(area.top_left(), length, colour);
        }
        for y in 0..height as i32 {
            self.fill(area.top_left().offset(0, y), width, colour);
        }
    }

    /// Draws a block of pixels. `KEYED` leaves out colour 0, and `MIRRORED` swaps left and right.
    pub fn draw<const KEYED: bool, const MIRRORED: bool>(
        &mut self,
        top_left: Point,
        source: Block,
    ) {
        if !self.draw_in_one_piece::<KEYED, MIRRORED>(top_left, source) {
            self.draw_by_spans::<KEYED, MIRRORED>(top_left, source);
        }
    }

    /// [`draw`](Self::draw)s every pixel of a block, the right way round.
    pub fn put(&mut self, top_left: Point, source: Block) {
        self.draw::<false, false>(top_left, source);
    }

    /// [`draw`](Self::draw) if the block's place is a plain range of bytes; says whether it was.
    /// Such memory is for 256 colours, where images always replace.
    #[inline(always)]
    pub fn draw_in_one_piece<const KEYED: bool, const MIRRORED: bool>(
        &mut self,
        top_left: Point,
        source: Block,
    ) -> bool {
        let Some(range) = self.byte_range(top_left, source.width, source.height) else {
            return false;
        };
        blit::draw::<KEYED, MIRRORED>(&mut self.memory[range], self.pitch, source);
        true
    }

    fn draw_by_spans<const KEYED: bool, const MIRRORED: bool>(
        &mut self,
        top_left: Point,
        source: Block,
    ) {
        let width = source.width;
        for y in 0..source.height {
            let at = top_left.offset(0, y as i32);
            if self.operation == Operation::Replace {
                self.edit(at, width, |pixels, offset| {
                    let left = if MIRRORED {
                        width - offset - pixels.len()
                    } else {
                        offset
                    };
                    let piece = source.part(left, y, pixels.len(), 1);
                    blit::draw::<KEYED, MIRRORED>(pixels, 0, piece);
                });
            } else {
                let row = source.row(y);
                let colour_at = |x: usize| row[if MIRRORED { width - 1 - x } else { x }];
                self.paint(at, width, |x| {
                    Some(colour_at(x)).filter(|&colour| !KEYED || colour != 0)
                });
            }
        }
    }

    /// Draws `colour` wherever `bits` has a 1, top bit first.
    pub fn stencil(&mut self, at: Point, bits: &[u8], colour: u8) {
        let (keep, flip) = self.operation.keep_and_flip(colour.into());
        let [keep, flip] = [keep, flip].map(|byte| u64::from_ne_bytes([byte as u8; 8]));
        for (&bits, x) in bits
            .iter()
            .zip((0..).step_by(8))
            .filter(|&(&bits, _)| bits != 0)
        {
            let mask = spread_bits(bits) * 0xFF;
            let (keep, flip) = (keep | !mask, flip & mask);
            self.edit(
                at.offset(x, 0),
                8,
                |pixels, offset| match <&mut [u8; 8]>::try_from(&mut *pixels) {
                    Ok(all) => *all = (u64::from_le_bytes(*all) & keep ^ flip).to_le_bytes(),
                    Err(_) => {
                        for (pixel, x) in pixels.iter_mut().zip(offset..) {
                            *pixel = *pixel & keep.to_le_bytes()[x] ^ flip.to_le_bytes()[x];
                        }
                    }
                },
            );
        }
    }
}
