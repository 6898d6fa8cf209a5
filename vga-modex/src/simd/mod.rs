//! Inner loops for processors that can shuffle bytes: x86 from SSE4.2 on, and ARM's NEON.
//!
//! The instructions are chosen at run time. Each function says whether it has done the work. If it
//! has not, its caller takes the plain path, which `fastgraph/simd_tests.rs` holds every other one to.
#![cfg_attr(
    any(not(feature = "simd"), target_arch = "wasm32"),
    expect(unused, reason = "every function declines")
)]

#[cfg(all(feature = "simd", not(target_arch = "wasm32")))]
mod level;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod palette;
#[cfg(all(feature = "simd", not(target_arch = "wasm32")))]
mod scan;
#[cfg(all(feature = "simd", not(target_arch = "wasm32")))]
mod strips;

/// Evaluates `$work` with the best instructions that there are, or else gives `false`.
macro_rules! attempt {
    ($simd:pat => $work:expr) => {{
        #[cfg(all(feature = "simd", not(target_arch = "wasm32")))]
        return level::best().is_some_and(|level| fearless_simd::dispatch!(level, $simd => $work));
        #[cfg(any(not(feature = "simd"), target_arch = "wasm32"))]
        false
    }};
}

/// Gives each of `pixels` its colour in `out`, which is as long. Only AVX-512 can index 256 bytes.
pub(crate) fn look_up(colours: &[u32; 256], pixels: &[u8], out: &mut [u32]) -> bool {
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    if let Some(avx512) = level::best().and_then(fearless_simd::Level::as_avx512)
        && pixels.len() >= palette::GROUP
    {
        palette::look_up(avx512, colours, pixels, out);
        return true;
    }
    _ = (colours, pixels, out);
    false
}

/// Fills `line` with the first four of every sixteen `bytes`, as mode 13h shows them.
pub(crate) fn scan_chained(bytes: &[u8], line: &mut [u8]) -> bool {
    attempt!(simd => scan::chained(simd, bytes, line))
}

/// Fills `line` with the eight 16-colour pixels of every four `bytes`.
pub(crate) fn scan_planar(bytes: &[u8], line: &mut [u8]) -> bool {
    attempt!(simd => scan::planar(simd, bytes, line))
}

/// A block of one-byte pixels, and where on the card it goes.
#[derive(Clone, Copy)]
pub(crate) struct Blit<'a> {
    pub source: &'a [u8],
    /// Where its top row starts, and the distance to the next.
    pub source_rows: (usize, isize),
    /// The same as pixel numbers of the card.
    pub target_rows: (usize, usize),
    pub width: usize,
    pub height: usize,
    /// Colour 0 is left out.
    pub is_keyed: bool,
    pub is_mirrored: bool,
}

/// Draws a block mirrored on rows of bytes, if it is wide enough for that to pay.
pub(crate) fn draw_mirrored(bytes: &mut [u8], blit: &Blit) -> bool {
    attempt!(simd => strips::draw_mirrored(simd, bytes, blit))
}

/// Draws in mode 13h's memory, unless the block wraps round its end.
#[inline]
pub(crate) fn draw_chained(memory: &mut [u8], blit: &Blit) -> bool {
    attempt!(simd => strips::draw::<_, strips::Chained>(simd, memory, blit))
}

/// Draws in a 16-colour mode's memory, unless the block wraps round its end.
pub(crate) fn draw_planar(memory: &mut [u8], blit: &Blit) -> bool {
    attempt!(simd => strips::draw::<_, strips::Planar>(simd, memory, blit))
}

#[cfg(all(test, feature = "simd"))]
pub(crate) use level::with_each;
