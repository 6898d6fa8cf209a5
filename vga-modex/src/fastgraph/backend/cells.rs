//! The memory layouts in which a row of pixels is not a row of bytes.
//!
//! A cell is what one address holds: a byte in each of the four planes. It stands for a group of
//! neighbouring pixels, which this module turns into one byte a pixel and back.

use super::Operation;
use crate::vga::{gather_bits, spread_bits};

type Cell = [u8; 4];

/// The most pixels that are unpacked at once.
const BUFFER_PIXELS: usize = 128;

/// How groups of `N` pixels are stored.
pub(super) trait Packing<const N: usize> {
    /// The cells from one group to the next.
    const STEP: usize;
    fn unpack(cell: Cell) -> [u8; N];
    fn pack(pixels: [u8; N]) -> Cell;

    fn pixel(memory: &[u8], at: usize) -> u8 {
        Self::unpack(memory.as_chunks().0[at / N * Self::STEP])[at % N]
    }

    /// Unpacks the groups that the `length` pixels from `at` lie in, and counts them.
    #[inline]
    fn load(memory: &[u8], at: usize, length: usize, buffer: &mut [u8]) -> usize {
        let count = (at % N + length).div_ceil(N);
        Self::unpack_groups(memory, at / N, &mut buffer.as_chunks_mut().0[..count]);
        count
    }

    #[inline]
    fn unpack_groups(memory: &[u8], first: usize, groups: &mut [[u8; N]]) {
        let cells = memory.as_chunks().0[first * Self::STEP..].chunks_exact(Self::STEP);
        for (pixels, cells) in groups.iter_mut().zip(cells) {
            *pixels = Self::unpack(cells[0]);
        }
    }

    fn read(memory: &[u8], at: usize, pixels: &mut [u8]) {
        let (head, rest) = pixels.split_at_mut((at.next_multiple_of(N) - at).min(pixels.len()));
        let (groups, tail) = rest.as_chunks_mut();
        Self::unpack_groups(memory, at.div_ceil(N), groups);
        let tail_at = at + head.len() + groups.len() * N;
        for (pixel, at) in head
            .iter_mut()
            .zip(at..)
            .chain(tail.iter_mut().zip(tail_at..))
        {
            *pixel = Self::pixel(memory, at);
        }
    }

    /// Hands `change` each piece of a span with its distance from `at`, and stores the result.
    #[inline]
    fn edit(memory: &mut [u8], at: usize, length: usize, mut change: impl FnMut(&mut [u8], usize)) {
        let mut buffer = [0; BUFFER_PIXELS];
        for (done, length) in pieces::<N>(at, length) {
            let at = at + done;
            let count = Self::load(memory, at, length, &mut buffer);
            change(&mut buffer[at % N..][..length], done);
            let cells =
                memory.as_chunks_mut().0[at / N * Self::STEP..].chunks_exact_mut(Self::STEP);
            for (&pixels, cells) in buffer.as_chunks().0[..count].iter().zip(cells) {
                cells[0] = Self::pack(pixels);
            }
        }
    }

    /// The bits of a cell that belong to pixels `first` and up; `first` is at most `N`.
    fn bits_from(first: usize) -> u32;

    /// Fills a span without unpacking it, as the card does with its masks.
    #[inline]
    fn fill(memory: &mut [u8], at: usize, length: usize, colour: u8, operation: Operation) {
        let cells: &mut [Cell] = memory.as_chunks_mut().0;
        let solid = u32::from_le_bytes(Self::pack([colour; N]));
        let (keep, flip) = operation.keep_and_flip(solid);
        let paint = |cell: &mut Cell, mask: u32| {
            *cell = (u32::from_le_bytes(*cell) & (keep | !mask) ^ flip & mask).to_le_bytes();
        };
        let last = at + length - 1;
        let (left, right) = (Self::bits_from(at % N), !Self::bits_from(last % N + 1));
        match &mut cells[at / N * Self::STEP..=last / N * Self::STEP] {
            [] => {}
            [only] => paint(only, left & right),
            [first, between @ .., last] => {
                paint(first, left);
                let groups = between.chunks_exact_mut(Self::STEP);
                let middle = groups.map(|cells| &mut cells[Self::STEP - 1]);
                match operation {
                    Operation::Replace => middle.for_each(|cell| *cell = solid.to_le_bytes()),
                    _ => middle.for_each(|cell| paint(cell, u32::MAX)),
                }
                paint(last, right);
            }
        }
    }
}

/// Cuts a span into pieces that fit the buffer: each one's distance from the start, and length.
fn pieces<const N: usize>(at: usize, length: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let piece = (length - done).min(BUFFER_PIXELS - (at + done) % N);
        done += piece;
        (piece > 0).then_some((done - piece, piece))
    })
}

/// Mode 13h: four pixels at every fourth address.
pub(super) struct Chained;

impl Packing<4> for Chained {
    const STEP: usize = 4;

    #[inline]
    fn unpack(cell: Cell) -> [u8; 4] {
        cell
    }

    #[inline]
    fn pack(pixels: [u8; 4]) -> Cell {
        pixels
    }

    #[inline]
    fn bits_from(first: usize) -> u32 {
        (u64::MAX << (8 * first)) as u32
    }
}

/// The 16-colour modes: eight pixels at each address, with one bit of each in every plane.
pub(super) struct Planar;

impl Packing<8> for Planar {
    const STEP: usize = 1;

    #[inline]
    fn unpack(cell: Cell) -> [u8; 8] {
        let spread = |plane: usize| spread_bits(cell[plane]) << plane;
        (spread(0) | spread(1) | spread(2) | spread(3)).to_le_bytes()
    }

    #[inline]
    fn pack(pixels: [u8; 8]) -> Cell {
        let pixels = u64::from_le_bytes(pixels);
        let gather = |plane: usize| gather_bits(pixels >> plane);
        [gather(0), gather(1), gather(2), gather(3)]
    }

    #[inline]
    fn bits_from(first: usize) -> u32 {
        u32::from_le_bytes([1; 4]) * (0xFF >> first)
    }
}
