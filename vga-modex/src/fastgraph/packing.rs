//! Pixels of 1, 2, 4 or 8 bits in a byte, the leftmost in the top bits.

/// Pixel `x` of a byte that repeats along a row.
#[inline]
pub(super) fn pixel_of(byte: u8, bits: usize, x: usize) -> u8 {
    byte << (x * bits % 8) >> (8 - bits)
}

/// One byte for each pixel.
pub(super) fn unpack(bytes: &[u8], bits: usize) -> Vec<u8> {
    let mut pixels = vec![0; bytes.len() * (8 / bits)];
    for (group, &byte) in pixels.chunks_exact_mut(8 / bits).zip(bytes) {
        for (x, pixel) in group.iter_mut().enumerate() {
            *pixel = pixel_of(byte, bits, x);
        }
    }
    pixels
}

/// The bytes that hold the low bits of `value_of` each pixel.
pub(super) fn pack(
    pixels: &[u8],
    bits: usize,
    value_of: impl Fn(u8) -> u8,
) -> impl Iterator<Item = u8> {
    pixels.chunks(8 / bits).map(move |group| {
        let placed = |(x, &pixel)| value_of(pixel) << (8 - bits) >> (x * bits);
        group
            .iter()
            .enumerate()
            .map(placed)
            .fold(0, |byte, part| byte | part)
    })
}
