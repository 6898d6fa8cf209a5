//! Pixels of 1, 2, 4 or 8 bits in a byte, the leftmost in the top bits.

/// Pixel `x` of a byte that repeats along a row.
#[inline]
pub(crate) fn pixel_of(byte: u8, bits: usize, x: usize) -> u8 {
    byte << (x * bits % 8) >> (8 - bits)
}

/// The first `count` pixels of a row.
pub(crate) fn packed_pixels(row: &[u8], bits: usize, count: usize) -> impl Iterator<Item = u8> {
    (0..count).map(move |x| pixel_of(row[x * bits / 8], bits, x))
}

/// One byte for each pixel.
pub(crate) fn unpack(bytes: &[u8], bits: usize) -> Vec<u8> {
    match bits {
        1 => unpack_each::<8>(bytes),
        2 => unpack_each::<4>(bytes),
        4 => unpack_each::<2>(bytes),
        _ => bytes.to_vec(),
    }
}

/// With `N` pixels in a byte known to the compiler, it unpacks many bytes at once.
fn unpack_each<const N: usize>(bytes: &[u8]) -> Vec<u8> {
    let pixels = |&byte| std::array::from_fn(|x| pixel_of(byte, 8 / N, x));
    Vec::<[u8; N]>::from_iter(bytes.iter().map(pixels)).into_flattened()
}

/// The bytes that hold the low bits of `value_of` each pixel.
pub(crate) fn pack(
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
