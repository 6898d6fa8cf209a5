//! The inner loops of images and block copies, on one byte a pixel.
//!
//! Rows are moved in chunks whose size is known at compile time, so that each chunk becomes a few
//! vector instructions without a branch.

use super::Spans;
use crate::simd::{self, Blit};

/// A rectangle of pixels inside a slice.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    bytes: &'a [u8],
    /// Where the top row starts.
    first: usize,
    /// From one row to the row below it.
    stride: isize,
    pub width: usize,
    pub height: usize,
}

impl<'a> Block<'a> {
    /// The block whose top row starts `bytes`, with rows `pitch` apart.
    #[inline]
    pub fn new(bytes: &'a [u8], pitch: usize, width: usize, height: usize) -> Self {
        Self {
            bytes,
            first: 0,
            stride: pitch as isize,
            width,
            height,
        }
    }

    #[inline]
    pub fn upside_down(self) -> Self {
        let first = self.row_start(self.height.saturating_sub(1));
        Self {
            first,
            stride: self.stride.wrapping_neg(),
            ..self
        }
    }

    /// The part that starts `left` columns and `top` rows in.
    #[inline]
    pub fn part(self, left: usize, top: usize, width: usize, height: usize) -> Self {
        Self {
            first: self.row_start(top) + left,
            width,
            height,
            ..self
        }
    }

    #[inline]
    pub fn row(&self, y: usize) -> &'a [u8] {
        &self.bytes[self.row_start(y)..][..self.width]
    }

    /// The drawing of this block over `spans`.
    #[inline]
    pub(super) fn onto(self, spans: Spans, is_keyed: bool, is_mirrored: bool) -> Blit<'a> {
        Blit {
            source: self.bytes,
            source_rows: (self.first, self.stride),
            target_rows: (spans.first, spans.pitch),
            width: self.width,
            height: self.height,
            is_keyed,
            is_mirrored,
        }
    }

    #[inline]
    fn row_start(&self, y: usize) -> usize {
        self.first
            .wrapping_add_signed(self.stride.wrapping_mul(y as isize))
    }
}

/// The side of the square tiles that get a loop of their own, unrolled and checked once.
const TILE: usize = 16;

/// Draws `source` at the start of `target`, whose rows are `pitch` apart. `KEYED` leaves out
/// colour 0, and `MIRRORED` swaps left and right.
#[inline(always)]
pub(super) fn draw<const KEYED: bool, const MIRRORED: bool>(
    target: &mut [u8],
    pitch: usize,
    source: Block,
) {
    if MIRRORED && source.width >= TILE {
        let spans = Spans {
            first: 0,
            pitch,
            width: source.width,
            height: source.height,
        };
        if simd::draw_mirrored(target, &source.onto(spans, KEYED, MIRRORED)) {
            return;
        }
    }
    let step = u16::try_from(source.stride);
    match (source.width, source.height, u16::try_from(pitch), step) {
        // The rows of a whole image follow each other, upwards or downwards.
        (TILE, TILE, Ok(pitch), _) if source.stride == -(TILE as isize) => {
            let pixels = &source.bytes[source.row_start(TILE - 1)..];
            draw_tile::<KEYED, MIRRORED>(target, pitch, pixels, TILE as u16, |y| TILE - 1 - y);
        }
        (TILE, TILE, Ok(pitch), _) if source.stride == TILE as isize => {
            let pixels = &source.bytes[source.first..];
            draw_tile::<KEYED, MIRRORED>(target, pitch, pixels, TILE as u16, |y| y);
        }
        (TILE, TILE, Ok(pitch), Ok(step)) => {
            draw_tile::<KEYED, MIRRORED>(target, pitch, &source.bytes[source.first..], step, |y| y);
        }
        _ => draw_any_size::<KEYED, MIRRORED>(target, pitch, source),
    }
}

#[inline(always)]
fn draw_tile<const KEYED: bool, const MIRRORED: bool>(
    target: &mut [u8],
    pitch: u16,
    pixels: &[u8],
    step: u16,
    source_row: impl Fn(usize) -> usize,
) {
    // With steps this small, the compiler can see that these two checks cover every row.
    let (pitch, step) = (usize::from(pitch), usize::from(step));
    let target = &mut target[..(TILE - 1) * pitch + TILE];
    let pixels = &pixels[..(TILE - 1) * step + TILE];
    for y in 0..TILE {
        let to = &mut target[y * pitch..y * pitch + TILE];
        let from = &pixels[source_row(y) * step..source_row(y) * step + TILE];
        to.copy_from_slice(&combine::<TILE, KEYED, MIRRORED>(to, from));
    }
}

#[inline(never)]
fn draw_any_size<const KEYED: bool, const MIRRORED: bool>(
    target: &mut [u8],
    pitch: usize,
    source: Block,
) {
    /// From this width up, the system's `memcpy` is worth its call.
    const LONG_ROW: usize = 128;
    let mut each_row = Rows {
        target,
        pitch,
        source,
    };
    match source.width {
        LONG_ROW.. if !KEYED && !MIRRORED => each_row.draw(|to, from| to.copy_from_slice(from)),
        33.. => each_row.draw(draw_long_row::<KEYED, MIRRORED>),
        16..=32 => each_row.draw(draw_short_row::<16, KEYED, MIRRORED>),
        8..16 => each_row.draw(draw_short_row::<8, KEYED, MIRRORED>),
        4..8 => each_row.draw(draw_short_row::<4, KEYED, MIRRORED>),
        2..4 => each_row.draw(draw_short_row::<2, KEYED, MIRRORED>),
        1 => each_row.draw(draw_short_row::<1, KEYED, MIRRORED>),
        0 => {}
    }
}

struct Rows<'a> {
    target: &'a mut [u8],
    pitch: usize,
    source: Block<'a>,
}

impl Rows<'_> {
    #[inline(always)]
    fn draw(&mut self, draw_row: impl Fn(&mut [u8], &[u8])) {
        let Block {
            bytes,
            first,
            stride,
            width,
            height,
        } = self.source;
        // Offsets of 32 bits cannot overflow when the width is added, which halves the checks.
        let (mut to, mut from, width) = (0u32, first as u32, width as u32 as usize);
        for _ in 0..height {
            draw_row(
                &mut self.target[to as usize..to as usize + width],
                &bytes[from as usize..from as usize + width],
            );
            (to, from) = (
                to.wrapping_add(self.pitch as u32),
                from.wrapping_add(stride as u32),
            );
        }
    }
}

/// The chunk that belongs `x` pixels into a row.
#[inline(always)]
fn chunk_at<const N: usize, const KEYED: bool, const MIRRORED: bool>(
    to: &[u8],
    from: &[u8],
    x: usize,
) -> [u8; N] {
    let from_x = if MIRRORED { from.len() - N - x } else { x };
    combine::<N, KEYED, MIRRORED>(&to[x..x + N], &from[from_x..from_x + N])
}

/// Draws `N` to `2 * N` pixels as two chunks, which may overlap.
#[inline(always)]
fn draw_short_row<const N: usize, const KEYED: bool, const MIRRORED: bool>(
    to: &mut [u8],
    from: &[u8],
) {
    let last = to.len() - N;
    let left = chunk_at::<N, KEYED, MIRRORED>(to, from, 0);
    let right = chunk_at::<N, KEYED, MIRRORED>(to, from, last);
    to[..N].copy_from_slice(&left);
    to[last..].copy_from_slice(&right);
}

#[inline(always)]
fn draw_long_row<const KEYED: bool, const MIRRORED: bool>(to: &mut [u8], from: &[u8]) {
    const N: usize = 16;
    let last = to.len() - N;
    // Read before the chunk that it overlaps is written: a load that straddles a fresh store stalls.
    let right = chunk_at::<N, KEYED, MIRRORED>(to, from, last);
    let mut x = 0;
    while x < last {
        let chunk = chunk_at::<N, KEYED, MIRRORED>(to, from, x);
        to[x..x + N].copy_from_slice(&chunk);
        x += N;
    }
    to[last..].copy_from_slice(&right);
}

#[inline(always)]
fn combine<const N: usize, const KEYED: bool, const MIRRORED: bool>(
    old: &[u8],
    new: &[u8],
) -> [u8; N] {
    let mut chunk = [0; N];
    chunk.copy_from_slice(new);
    if MIRRORED {
        chunk.reverse();
    }
    if KEYED && N <= 8 {
        // Too short for the compiler to vectorise, so the bytes share one word.
        const LOW_SEVEN: u64 = u64::from_ne_bytes([0x7F; 8]);
        let (old, new) = (word(old), word(&chunk));
        let zeros = !(((new & LOW_SEVEN) + LOW_SEVEN) | new | LOW_SEVEN);
        chunk.copy_from_slice(&(new | old & ((zeros >> 7) * 0xFF)).to_le_bytes()[..N]);
    } else if KEYED {
        for (pixel, old) in chunk.iter_mut().zip(old) {
            *pixel |= old & 0u8.wrapping_sub(u8::from(*pixel == 0));
        }
    }
    chunk
}

#[inline(always)]
fn word(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}
