//! Drawing a block where a row of pixels is not a row of bytes.
//!
//! The block is cut into upright strips of sixteen of the card's pixels. Every row of a strip needs
//! the same shuffle, which aligns its pixels, mirrors them if need be, and deals them out to 64
//! lanes: the bytes that hold them in mode 13h, or the bits that hold them in 16 colours.

use std::array::from_fn;

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64};

use super::Blit;
use super::scan::for_each_group;

const STRIP: usize = 16;
const LANES: usize = 64;
/// Stands for the pixel of a lane that has none.
const NO_PIXEL: u8 = 0x40;

/// How the card stores the sixteen pixels of a strip's row.
pub(super) trait Storage {
    const BYTES: usize;
    /// The pixel that each lane is part of.
    fn pixels() -> [u8; LANES];
    fn store<S: Simd>(
        simd: S,
        colours: u8x64<S>,
        is_opaque: mask8x64<S>,
        strip: &Strip<S>,
        bytes: &mut [u8],
    );
}

/// Four pixels in every sixteen bytes.
pub(super) struct Chained;

impl Storage for Chained {
    const BYTES: usize = 64;

    #[inline(always)]
    fn pixels() -> [u8; LANES] {
        from_fn(|lane| match lane % 16 {
            plane @ 0..4 => (lane / 16 * 4 + plane) as u8,
            _ => NO_PIXEL,
        })
    }

    #[inline(always)]
    fn store<S: Simd>(
        simd: S,
        colours: u8x64<S>,
        is_opaque: mask8x64<S>,
        strip: &Strip<S>,
        bytes: &mut [u8],
    ) {
        let old = u8x64::from_slice(simd, bytes);
        (is_opaque & strip.is_covered)
            .select(colours, old)
            .store_slice(bytes);
    }
}

/// Eight pixels in four bytes, each of which has one bit of them all, the leftmost on top.
pub(super) struct Planar;

impl Storage for Planar {
    const BYTES: usize = 8;

    #[inline(always)]
    fn pixels() -> [u8; LANES] {
        from_fn(|lane| (lane / 32 * 8 + 7 - lane % 8) as u8)
    }

    #[inline(always)]
    fn store<S: Simd>(
        simd: S,
        colours: u8x64<S>,
        is_opaque: mask8x64<S>,
        strip: &Strip<S>,
        bytes: &mut [u8],
    ) {
        const PLANES: [[u8; 8]; 8] = [
            [1; 8], [2; 8], [4; 8], [8; 8], [1; 8], [2; 8], [4; 8], [8; 8],
        ];
        let planes = u8x64::from_slice(simd, PLANES.as_flattened());
        let new = (colours & planes).simd_eq(planes).to_bitmask();
        let (mask, bytes) = (
            is_opaque.to_bitmask() & strip.covered_bits,
            &mut bytes.as_chunks_mut().0[0],
        );
        *bytes = (u64::from_le_bytes(*bytes) & !mask | new & mask).to_le_bytes();
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd, T: Storage>(simd: S, memory: &mut [u8], blit: &Blit) -> bool {
    if blit.width == 0 || blit.height == 0 {
        return true;
    }
    let mut blit = *blit;
    let copy;
    if blit.width < STRIP {
        let (top, stride) = blit.source_rows;
        let bottom = top.wrapping_add_signed(stride * (blit.height - 1) as isize);
        // Each load takes a whole strip, so a narrow block at the end of its slice needs padding.
        if top.max(bottom) + STRIP > blit.source.len() {
            let start = top.min(bottom).min(blit.source.len());
            copy = [&blit.source[start..], &[0; STRIP]].concat();
            (blit.source, blit.source_rows.0) = (&copy, top - start);
        }
    }
    let (first, pitch) = blit.target_rows;
    let (skipped, bytes_of) = (first % STRIP, |pixels: usize| pixels * T::BYTES / STRIP);
    let strips = (skipped + blit.width).div_ceil(STRIP);
    let end = first - skipped + (blit.height - 1) * pitch + strips * STRIP;
    // Rows that run into each other must be drawn in order.
    if bytes_of(end) > memory.len() || blit.width > pitch {
        return false;
    }
    for strip in (0..strips).step_by(3) {
        match strips - strip {
            1 => draw_strips::<S, T, 1>(simd, memory, blit, strip),
            2 => draw_strips::<S, T, 2>(simd, memory, blit, strip),
            _ => draw_strips::<S, T, 3>(simd, memory, blit, strip),
        }
    }
    true
}

/// What is the same in every row of a strip.
#[derive(Clone, Copy)]
pub(super) struct Strip<S: Simd> {
    /// The first of the sixteen columns of the block that are loaded.
    column: u32,
    shuffle: u8x64<S>,
    is_covered: mask8x64<S>,
    /// The same for [`Planar`]. Taken from the mask, it would be slow without AVX-512.
    covered_bits: u64,
}

impl<S: Simd> Strip<S> {
    #[inline(always)]
    fn new(simd: S, pixels: u8x64<S>, blit: Blit, number: usize) -> Self {
        // The strip's pixels that the block covers, and the columns of the block that they are.
        let (skipped, before) = (blit.target_rows.0 % STRIP, number * STRIP);
        let covered = skipped.saturating_sub(before)..(skipped + blit.width - before).min(STRIP);
        let left = before + covered.start - skipped;
        let first = if blit.is_mirrored {
            blit.width - left - covered.len()
        } else {
            left
        };
        let column = first.min(blit.width.saturating_sub(STRIP));
        let steps = pixels - covered.start as u8;
        let shuffle = if blit.is_mirrored {
            u8x64::splat(simd, (first + covered.len() - 1 - column) as u8) - steps
        } else {
            steps + (first - column) as u8
        };
        let dots = ((0xFFFF_u32 >> covered.start) & !(0xFFFF >> covered.end)) as u16;
        let [left_dots, right_dots] = dots.to_be_bytes().map(u64::from);
        Self {
            covered_bits: (left_dots | right_dots << 32) * 0x0101_0101,
            column: column as u32,
            shuffle: shuffle & (STRIP as u8 - 1),
            is_covered: pixels.simd_ge(covered.start as u8) & pixels.simd_lt(covered.end as u8),
        }
    }
}

/// Draws `N` neighbouring strips, row by row.
#[inline(always)]
fn draw_strips<S: Simd, T: Storage, const N: usize>(
    simd: S,
    memory: &mut [u8],
    blit: Blit,
    first: usize,
) {
    let pixels = u8x64::load_array(simd, T::pixels());
    let mut strips = [Strip::new(simd, pixels, blit, first); N];
    for (strip, number) in strips.iter_mut().zip(first..).skip(1) {
        *strip = Strip::new(simd, pixels, blit, number);
    }
    let least_drawn = u8x64::splat(simd, blit.is_keyed.into());
    // Offsets of 32 bits cannot overflow when a length is added, which halves the checks.
    let mut from = blit.source_rows.0 as u32;
    let mut to = ((blit.target_rows.0 / STRIP + first) * T::BYTES) as u32;
    for _ in 0..blit.height {
        let target = &mut memory[to as usize..to as usize + N * T::BYTES];
        for (strip, bytes) in strips.iter().zip(target.chunks_exact_mut(T::BYTES)) {
            let start = from.wrapping_add(strip.column) as usize;
            let row = u8x16::from_slice(simd, &blit.source[start..start + STRIP]);
            let colours = u8x64::block_splat(row).swizzle_dyn_within_blocks(strip.shuffle);
            T::store(simd, colours, colours.simd_ge(least_drawn), strip, bytes);
        }
        from = from.wrapping_add(blit.source_rows.1 as u32);
        to = to.wrapping_add((blit.target_rows.1 * T::BYTES / STRIP) as u32);
    }
}

/// Where a row of pixels is a row of bytes, only mirroring needs a shuffle.
#[inline(always)]
pub(super) fn draw_mirrored<S: Simd>(simd: S, bytes: &mut [u8], blit: &Blit) -> bool {
    let blit = *blit;
    if blit.width < STRIP || blit.width > blit.target_rows.1 {
        return false;
    }
    let least_drawn = u8x16::splat(simd, blit.is_keyed.into());
    for_each_group(
        blit.width,
        STRIP,
        #[inline(always)]
        |left| {
            let mut from = (blit.source_rows.0 + blit.width - STRIP - left) as u32;
            let mut to = (blit.target_rows.0 + left) as u32;
            for _ in 0..blit.height {
                let new =
                    u8x16::from_slice(simd, &blit.source[from as usize..from as usize + STRIP])
                        .reverse();
                let target = &mut bytes[to as usize..to as usize + STRIP];
                let old = u8x16::from_slice(simd, target);
                new.simd_ge(least_drawn)
                    .select(new, old)
                    .store_slice(target);
                from = from.wrapping_add(blit.source_rows.1 as u32);
                to = to.wrapping_add(blit.target_rows.1 as u32);
            }
        },
    );
    true
}
