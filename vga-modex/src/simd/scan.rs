//! From memory to colour numbers, many pixels at a time.
//!
//! A last group that would run past the end of a line is moved back, and overlaps the one before.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64, u32x4, u32x16};

/// Where each group of `size` starts in a `length` that is no shorter.
#[inline(always)]
pub(super) fn for_each_group(length: usize, size: usize, mut work: impl FnMut(usize)) {
    for group in 0..length.div_ceil(size) {
        work((group * size).min(length - size));
    }
}

#[inline(always)]
pub(super) fn chained<S: Simd>(simd: S, bytes: &[u8], line: &mut [u8]) -> bool {
    const GROUP: usize = 16;
    if line.len() < GROUP {
        return false;
    }
    for_each_group(
        line.len(),
        GROUP,
        #[inline(always)]
        |at| {
            let bytes = u8x64::from_slice(simd, &bytes[4 * at..][..4 * GROUP]);
            let (left, right) = u32x16::from_bytes(bytes).split();
            let (left, right) = left.unzip_low(right).split();
            let cells: u32x4<S> = left.unzip_low(right);
            cells.to_bytes().store_slice(&mut line[at..][..GROUP]);
        },
    );
    true
}

#[inline(always)]
pub(super) fn planar<S: Simd>(simd: S, bytes: &[u8], line: &mut [u8]) -> bool {
    const GROUP: usize = 32;
    if line.len() < GROUP {
        return false;
    }
    let first_planes = u8x32::from_fn(simd, |x| (x / 8 * 4) as u8);
    let bits = u8x32::from_fn(simd, |x| 0x80 >> (x % 8));
    for_each_group(
        line.len(),
        GROUP,
        #[inline(always)]
        |at| {
            let cells = u8x32::block_splat(u8x16::from_slice(simd, &bytes[at / 2..][..GROUP / 2]));
            let mut pixels = u8x32::splat(simd, 0);
            for plane in 0..4 {
                let dots = cells.swizzle_dyn_within_blocks(first_planes + plane) & bits;
                pixels = dots.simd_eq(bits).select(pixels | 1 << plane, pixels);
            }
            pixels.store_slice(&mut line[at..][..GROUP]);
        },
    );
    true
}
