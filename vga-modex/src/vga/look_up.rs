//! From colour numbers to `0x00RRGGBB` words.

use crate::simd;

/// Gives each of `pixels` its colour, as far as `out` reaches.
pub(super) fn look_up(colours: &[u32; 256], pixels: &[u8], out: &mut [u32]) {
    let length = pixels.len().min(out.len());
    let (pixels, out) = (&pixels[..length], &mut out[..length]);
    if !simd::look_up(colours, pixels, out) {
        look_up_plainly(colours, pixels, out);
    }
}

#[inline(never)]
fn look_up_plainly(colours: &[u32; 256], pixels: &[u8], out: &mut [u32]) {
    /// From this many pixels on, making [`PairedColours`] pays.
    const MANY: usize = 4096;
    if pixels.len() >= MANY {
        let pairs = PairedColours::new(colours);
        in_groups::<16>(colours, pixels, out, |group, out| pairs.write(group, out));
    } else {
        in_groups::<8>(colours, pixels, out, |group, out| {
            *out = group.map(|number| colours[usize::from(number)]);
        });
    }
}

#[inline(never)]
fn in_groups<const N: usize>(
    colours: &[u32; 256],
    pixels: &[u8],
    out: &mut [u32],
    write: impl Fn(&[u8; N], &mut [u32; N]),
) {
    let ((groups, rest), (out_groups, out_rest)) = (pixels.as_chunks(), out.as_chunks_mut());
    for (out, group) in out_groups.iter_mut().zip(groups) {
        write(group, out);
    }
    for (out, &number) in out_rest.iter_mut().zip(rest) {
        *out = colours[usize::from(number)];
    }
}

/// Each colour as the left of two pixels and as the right, with zero for the other. An OR then
/// joins two pixels for a single store.
#[repr(align(64))]
struct PairedColours {
    left: [[u32; 2]; 256],
    right: [[u32; 2]; 256],
}

impl PairedColours {
    fn new(colours: &[u32; 256]) -> Self {
        Self {
            left: colours.map(|colour| [colour, 0]),
            right: colours.map(|colour| [0, colour]),
        }
    }

    #[inline(always)]
    fn write(&self, pixels: &[u8], out: &mut [u32]) {
        for (out, &pair) in out.as_chunks_mut().0.iter_mut().zip(pixels.as_chunks().0) {
            let pair = u16::from_le_bytes(pair);
            let left = self.left[usize::from(pair & 0xFF)];
            let right = self.right[usize::from(pair >> 8)];
            *out = [left[0] | right[0], left[1] | right[1]];
        }
    }
}
