//! The four primitives under every drawing call, and their two back ends.
//!
//! A span is a run of pixels in one row. Everything that Fastgraph draws comes down to filling,
//! copying, drawing or reading a stack of [`Spans`]. Clipping and geometry are done by then.
//!
//! | Back end | Works | Used |
//! |---|---|---|
//! | [`ports`] | Through the card's registers and its window, as a DOS library did | Under the inspector, and at period speed |
//! | [`direct`] | On the bytes of video memory | Otherwise, because it is far faster |
//!
//! Both leave the same memory, registers and latches, so a program cannot tell which has run.
//! At period speed each access of the first takes its time. A page that the program keeps in the
//! machine's RAM is not on the card, and has [`ram`].

mod blit;
mod cells;
pub mod direct;
mod operation;
pub mod ports;
pub mod ram;

pub use blit::Block;
pub use operation::Operation;

use crate::vga::{MEMORY_BYTES, PLANES};

/// Where a graphics mode keeps its pixels. They are numbered in reading order from address 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Mode X and its relatives: pixel `n` is the byte of plane `n % 4` at address `n / 4`.
    Unchained,
    /// Mode 13h: pixel `n` is the byte that chain-4 puts at the CPU's address `n`.
    Chained,
    /// The 16-colour modes: pixel `n` is one bit of each plane at address `n / 8`.
    Planar,
    /// The CGA's modes, and any other whose addresses do not simply count up. The card is asked
    /// where each pixel is, and there is no direct back end.
    Irregular,
}

impl Storage {
    /// The pixels that the card holds, after which their numbers start again: a power of two.
    #[inline]
    pub const fn capacity(self) -> usize {
        MEMORY_BYTES / PLANES * self.pixels_per_address()
    }

    /// The pixels at one CPU address, which is what a latch copy moves.
    #[inline]
    pub const fn pixels_per_address(self) -> usize {
        match self {
            Self::Unchained => PLANES,
            Self::Chained => 1,
            Self::Planar | Self::Irregular => 8,
        }
    }

    /// Whether pixels are copied through the latches.
    #[inline]
    pub const fn has_latch_copy(self) -> bool {
        matches!(self, Self::Unchained | Self::Planar)
    }
}

/// Spans of the same length, one under the other: a rectangle, in pixel numbers.
#[derive(Clone, Copy)]
pub struct Spans {
    /// The top-left pixel.
    pub first: usize,
    /// From one span to the next. It is a whole number of addresses, so the pixels of a column
    /// share a plane, or a bit.
    pub pitch: usize,
    pub width: usize,
    pub height: usize,
}

impl Spans {
    /// The number of the first pixel of span `y`, which may be past the end of memory.
    #[inline]
    pub fn start_of(self, y: usize) -> usize {
        self.first + y * self.pitch
    }

    /// Span `y` alone.
    pub fn row(self, y: usize) -> Self {
        Self {
            first: self.start_of(y),
            height: 1,
            ..self
        }
    }

    /// The pixels from the first to the last, with the gaps between the spans.
    #[inline]
    pub fn extent(self) -> usize {
        let gaps = self.height.checked_sub(1);
        gaps.map_or(0, |gaps| gaps * self.pitch + self.width)
    }

    /// How far ahead of these the same spans at `other` are, in a memory of `capacity` pixels.
    pub fn distance_to(self, other: Self, capacity: usize) -> usize {
        other.first.wrapping_sub(self.first) & (capacity - 1)
    }

    /// Whether the same spans at `other` might share a pixel with these.
    pub fn may_overlap(self, other: Self, capacity: usize) -> bool {
        let ahead = self.distance_to(other, capacity);
        ahead.min(capacity - ahead) < self.extent()
    }
}
