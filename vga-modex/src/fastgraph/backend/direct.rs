//! Drawing straight into the bytes of memory, past the card's registers.

use std::ops::Range;

use super::blit::{self, Block};
use super::cells::{Chained, Packing, Planar};
use super::{Operation, Spans, Storage};
use crate::simd;
use crate::vga::{PLANES, Vga, chained_index, spread_bits};

/// A memory, by the way that it holds pixels. Its size is a power of two.
pub enum Direct<'a> {
    /// Pixel `n` is byte `n`: Mode X as [`Vga::memory`] interleaves it, and pages in RAM.
    Bytes(&'a mut [u8]),
    Chained(&'a mut [u8]),
    Planar(&'a mut [u8]),
}

impl<'a> Direct<'a> {
    /// The card's memory, if its storage has this back end.
    #[inline]
    pub fn of(vga: &'a mut Vga, storage: Storage) -> Option<Self> {
        let memory = vga.memory_mut();
        match storage {
            Storage::Unchained => Some(Self::Bytes(memory)),
            Storage::Chained => Some(Self::Chained(memory)),
            Storage::Planar => Some(Self::Planar(memory)),
            Storage::Irregular => None,
        }
    }

    #[inline]
    fn capacity(&self) -> usize {
        match self {
            Self::Bytes(memory) => memory.len(),
            Self::Chained(_) => Storage::Chained.capacity(),
            Self::Planar(_) => Storage::Planar.capacity(),
        }
    }

    /// Cuts a span where memory wraps: each piece's pixel number, distance from `at`, and length.
    #[inline]
    fn pieces(
        &self,
        at: usize,
        length: usize,
    ) -> impl Iterator<Item = (usize, usize, usize)> + use<> {
        let capacity = self.capacity();
        let (mut next, mut done) = (at & (capacity - 1), 0);
        std::iter::from_fn(move || {
            let piece = (next, done, (length - done).min(capacity - next));
            (next, done) = (0, done + piece.2);
            (piece.2 > 0).then_some(piece)
        })
    }

    #[inline]
    pub fn pixel(&self, at: usize) -> u8 {
        match self {
            Self::Bytes(memory) => memory[at],
            Self::Chained(memory) => Chained::pixel(memory, at),
            Self::Planar(memory) => Planar::pixel(memory, at),
        }
    }

    /// Reads the spans into `pixels`, one after the other.
    pub fn read(&self, spans: Spans, pixels: &mut [u8]) {
        for (y, row) in pixels.chunks_mut(spans.width.max(1)).enumerate() {
            for (at, done, length) in self.pieces(spans.start_of(y), spans.width) {
                let pixels = &mut row[done..][..length];
                match self {
                    Self::Bytes(memory) => pixels.copy_from_slice(&memory[at..][..length]),
                    Self::Chained(memory) => Chained::read(memory, at, pixels),
                    Self::Planar(memory) => Planar::read(memory, at, pixels),
                }
            }
        }
    }

    /// Lets `change` rewrite a span, a piece at a time. It is told how far in each piece starts.
    #[inline]
    fn edit(&mut self, at: usize, length: usize, mut change: impl FnMut(&mut [u8], usize)) {
        for (at, done, length) in self.pieces(at, length) {
            let mut change = |pixels: &mut [u8], offset: usize| change(pixels, done + offset);
            match self {
                Self::Bytes(memory) => change(&mut memory[at..][..length], 0),
                Self::Chained(memory) => Chained::edit(memory, at, length, change),
                Self::Planar(memory) => Planar::edit(memory, at, length, change),
            }
        }
    }

    /// [`fill`](Self::fill) for one pixel.
    #[inline(always)]
    pub fn plot(&mut self, at: usize, colour: u8, operation: Operation) {
        match self {
            Self::Bytes(memory) => memory[at] = operation.apply(memory[at], colour),
            Self::Chained(memory) => {
                let pixel = &mut memory[chained_index(at)];
                *pixel = operation.apply(*pixel, colour);
            }
            Self::Planar(memory) => Planar::fill(memory, at, 1, colour, operation),
        }
    }

    /// Gives every pixel one colour.
    #[inline(always)]
    pub fn fill(&mut self, spans: Spans, colour: u8, operation: Operation) {
        for y in 0..spans.height {
            for (at, _, length) in self.pieces(spans.start_of(y), spans.width) {
                match self {
                    Self::Bytes(memory) => match &mut memory[at..][..length] {
                        pixels if operation == Operation::Replace => pixels.fill(colour),
                        pixels => pixels
                            .iter_mut()
                            .for_each(|pixel| *pixel = operation.apply(*pixel, colour)),
                    },
                    Self::Chained(memory) => Chained::fill(memory, at, length, colour, operation),
                    Self::Planar(memory) => Planar::fill(memory, at, length, colour, operation),
                }
            }
        }
    }

    /// Draws the colour that `colour_at` gives for each column and row, or leaves the pixel.
    #[inline]
    pub fn draw(
        &mut self,
        spans: Spans,
        operation: Operation,
        colour_at: impl Fn(usize, usize) -> Option<u8>,
    ) {
        for y in 0..spans.height {
            self.edit(spans.start_of(y), spans.width, |pixels, offset| {
                for (pixel, x) in pixels.iter_mut().zip(offset..) {
                    *pixel = colour_at(x, y).map_or(*pixel, |new| operation.apply(*pixel, new));
                }
            });
        }
    }

    /// [`draw`](Self::draw) for a block that replaces what is there. `KEYED` leaves out colour 0,
    /// and `MIRRORED` swaps left and right.
    #[inline(always)]
    pub fn draw_block<const KEYED: bool, const MIRRORED: bool>(
        &mut self,
        spans: Spans,
        source: Block,
    ) {
        let blit = source.onto(spans, KEYED, MIRRORED);
        let is_done = match self {
            Self::Bytes(_) => self.draw_in_one_piece::<KEYED, MIRRORED>(spans, source),
            Self::Chained(memory) => simd::draw_chained(memory, &blit),
            Self::Planar(memory) => simd::draw_planar(memory, &blit),
        };
        if !is_done {
            self.draw_piecemeal::<KEYED, MIRRORED>(spans, source);
        }
    }

    #[inline(never)]
    fn draw_piecemeal<const KEYED: bool, const MIRRORED: bool>(
        &mut self,
        spans: Spans,
        source: Block,
    ) {
        for y in 0..spans.height {
            self.edit(spans.start_of(y), spans.width, |pixels, offset| {
                let left = if MIRRORED {
                    spans.width - offset - pixels.len()
                } else {
                    offset
                };
                let piece = source.part(left, y, pixels.len(), 1);
                blit::draw::<KEYED, MIRRORED>(pixels, 0, piece);
            });
        }
    }

    /// [`draw_block`](Self::draw_block) if the spans lie in a plain range of bytes; says whether
    /// they did.
    #[inline(always)]
    pub fn draw_in_one_piece<const KEYED: bool, const MIRRORED: bool>(
        &mut self,
        spans: Spans,
        source: Block,
    ) -> bool {
        let Self::Bytes(memory) = self else {
            return false;
        };
        let Some(bytes) = memory.get_mut(byte_range(spans)) else {
            return false;
        };
        blit::draw::<KEYED, MIRRORED>(bytes, spans.pitch, source);
        true
    }

    /// [`draw`](Self::draw) for one colour, wherever `bits` has a 1, top bit first.
    pub fn stencil(&mut self, spans: Spans, bits: Block, colour: u8, operation: Operation) {
        let (keep, flip) = operation.keep_and_flip(colour.into());
        let [keep, flip] = [keep, flip].map(|byte| u64::from_ne_bytes([byte as u8; 8]));
        for y in 0..spans.height {
            let groups = bits.row(y).iter().zip((spans.start_of(y)..).step_by(8));
            for (&bits, at) in groups.filter(|&(&bits, _)| bits != 0) {
                let mask = spread_bits(bits) * 0xFF;
                let (keep, flip) = (keep | !mask, flip & mask);
                self.edit(at, 8, |pixels, offset| {
                    if let Ok(all) = <&mut [u8; 8]>::try_from(&mut *pixels) {
                        *all = (u64::from_le_bytes(*all) & keep ^ flip).to_le_bytes();
                        return;
                    }
                    for (pixel, x) in pixels.iter_mut().zip(offset..) {
                        *pixel = *pixel & keep.to_le_bytes()[x] ^ flip.to_le_bytes()[x];
                    }
                });
            }
        }
    }
}

#[inline]
fn byte_range(spans: Spans) -> Range<usize> {
    spans.first..spans.first + spans.extent()
}

/// Copies spans of the card that are two separate ranges of bytes; says whether they were.
/// `KEYED` leaves out colour 0.
#[inline(always)]
pub fn copy_in_one_piece<const KEYED: bool>(
    vga: &mut Vga,
    storage: Storage,
    from: Spans,
    to: Spans,
) -> bool {
    // Whole addresses of a 16-colour mode are a block of half as many bytes as pixels.
    let shift = match storage {
        Storage::Unchained => 0,
        Storage::Planar if !KEYED => 1,
        _ => return false,
    };
    let [from, to] = [from, to].map(|spans| Spans {
        first: spans.first >> shift,
        pitch: spans.pitch >> shift,
        width: spans.width >> shift,
        ..spans
    });
    let ranges = [byte_range(from), byte_range(to)];
    let Ok([source, target]) = vga.memory_mut().get_disjoint_mut(ranges) else {
        return false;
    };
    if !KEYED && from.width == from.pitch {
        target.copy_from_slice(source);
    } else {
        let source = Block::new(source, from.pitch, from.width, from.height);
        blit::draw::<KEYED, false>(target, to.pitch, source);
    }
    true
}

/// Leaves in the latches what a latch copy of these spans reads last.
#[inline(always)]
pub fn load_latches_from_end(vga: &mut Vga, storage: Storage, spans: Spans) {
    let last = spans.first + spans.extent() - 1;
    let address = if storage == Storage::Planar {
        last / 8
    } else {
        last / PLANES
    };
    vga.set_latches(vga.memory().as_chunks().0[usize::from(address as u16)]);
}
