//! The inner loops of images and block copies, on one byte a pixel.
//!
//! Rows are moved in chunks whose size is known at compile time, so that each chunk becomes a few
//! vector instructions without a branch.

/// A rectangle of pixels inside a slice.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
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

    #[inline]
    fn row_start(&self, y: usize) -> usize {
        self.first
            .wrapping_add_signed(self.stride.wrapping_mul(y as isize))
    }
}

/// Draws `source` at the start of `target`, whose rows are `pitch` apart. `KEYED` leaves out
/// colour 0, and `MIRRORED` swaps left and right.
#[inline]
pub(super) fn draw<const KEYED: bool, const MIRRORED: bool>(
    target: &mut [u8],
    pitch: usize,
    source: Block,
) {
    // The usual widths of tiles and sprites get loops of their own, with the width as a constant.
    match source.width {
        16 => draw_rows::<16, KEYED, MIRRORED>(
            target,
            pitch,
            Block {
                width: 16,
                ..source
            },
        ),
        32 => draw_rows::<16, KEYED, MIRRORED>(
            target,
            pitch,
            Block {
                width: 32,
                ..source
            },
        ),
        _ => draw_any_width::<KEYED, MIRRORED>(target, pitch, source),
    }
}

#[inline(never)]
fn draw_any_width<const KEYED: bool, const MIRRORED: bool>(
    target: &mut [u8],
    pitch: usize,
    source: Block,
) {
    /// From this width up, the system's `memcpy` is worth its call.
    const LONG_ROW: usize = 128;
    match source.width {
        LONG_ROW.. if !KEYED && !MIRRORED => {
            for y in 0..source.height {
                target[y * pitch..][..source.width].copy_from_slice(source.row(y));
            }
        }
        16.. => draw_rows::<16, KEYED, MIRRORED>(target, pitch, source),
        8.. => draw_rows::<8, KEYED, MIRRORED>(target, pitch, source),
        4.. => draw_rows::<4, KEYED, MIRRORED>(target, pitch, source),
        1.. => draw_rows::<1, KEYED, MIRRORED>(target, pitch, source),
        0 => {}
    }
}

/// Draws rows of at least `N` pixels, `N` at a time. The last chunk overlaps the one before it.
#[inline(always)]
fn draw_rows<const N: usize, const KEYED: bool, const MIRRORED: bool>(
    target: &mut [u8],
    pitch: usize,
    source: Block,
) {
    let last = source.width - N;
    for y in 0..source.height {
        let (to, from) = (&mut target[y * pitch..][..source.width], source.row(y));
        let chunk_at = |to: &[u8], x: usize| {
            let from_x = if MIRRORED { last - x } else { x };
            combine::<N, KEYED, MIRRORED>(&to[x..x + N], &from[from_x..from_x + N])
        };
        // Read before the others are written: a load that straddles a fresh store stalls.
        let last_chunk = chunk_at(to, last);
        for x in (0..last.div_ceil(N)).map(|chunk| chunk * N) {
            let chunk = chunk_at(to, x);
            to[x..x + N].copy_from_slice(&chunk);
        }
        to[last..].copy_from_slice(&last_chunk);
    }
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
    if KEYED {
        for (pixel, old) in chunk.iter_mut().zip(old) {
            *pixel |= old & 0u8.wrapping_sub(u8::from(*pixel == 0));
        }
    }
    chunk
}
