//! Looking up 64 pixels at once with AVX-512's byte permutes, each of which indexes half a palette.

use std::arch::x86_64::*;

use fearless_simd::{Avx512, prelude::*, u8x64, u32x16};

use super::scan::for_each_group;

pub(super) const GROUP: usize = 64;

fearless_simd::kernel!(
    /// There must be at least a [`GROUP`] of pixels.
    pub(super) fn look_up(simd: Avx512, colours: &[u32; 256], pixels: &[u8], out: &mut [u32]) {
        let [a, b, c, d] = [0, 64, 128, 192].map(|first| channels(simd, &colours[first..]));
        // Unpacking is cheap but stays within each quarter of a register. This deals the pixels out
        // four at a time beforehand, so that they end up in order.
        let deal = u32x16::from_fn(simd, |at| (at % 4 * 4 + at / 4) as u32).into();
        for_each_group(pixels.len(), GROUP, |at| {
            let numbers = u8x64::from_slice(simd, &pixels[at..][..GROUP]).into();
            let numbers = _mm512_permutexvar_epi32(deal, numbers);
            let is_upper = _mm512_movepi8_mask(numbers);
            let levels = |channel: usize| {
                let lower =
                    _mm512_mask2_permutex2var_epi8(a[channel], numbers, !is_upper, b[channel]);
                _mm512_mask2_permutex2var_epi8(c[channel], lower, is_upper, d[channel])
            };
            let (blue, green, red, zero) =
                (levels(0), levels(1), levels(2), _mm512_setzero_si512());
            let left = (
                _mm512_unpacklo_epi8(blue, green),
                _mm512_unpacklo_epi8(red, zero),
            );
            let right = (
                _mm512_unpackhi_epi8(blue, green),
                _mm512_unpackhi_epi8(red, zero),
            );
            let words = [
                _mm512_unpacklo_epi16(left.0, left.1),
                _mm512_unpackhi_epi16(left.0, left.1),
                _mm512_unpacklo_epi16(right.0, right.1),
                _mm512_unpackhi_epi16(right.0, right.1),
            ];
            for (out, words) in out[at..][..GROUP].as_chunks_mut().0.iter_mut().zip(words) {
                u32x16::simd_from(simd, words).store_array(out);
            }
        });
    }
);

/// The blues, greens and reds of the first 64 colours.
#[inline(always)]
fn channels(simd: Avx512, colours: &[u32]) -> [__m512i; 3] {
    let words = colours.as_chunks().0;
    let bytes = |at: usize| u32x16::load_array_ref(simd, &words[at]).to_bytes();
    let (left, right) = (
        bytes(0).deinterleave(bytes(1)),
        bytes(2).deinterleave(bytes(3)),
    );
    let (blue, red) = left.0.deinterleave(right.0);
    [blue.into(), left.1.unzip_low(right.1).into(), red.into()]
}
