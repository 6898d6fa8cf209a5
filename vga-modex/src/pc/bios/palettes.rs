//! The colours that a mode set loads into the DAC.

use crate::vga::Rgb;

/// Which set of colours a mode starts with.
#[derive(Clone, Copy)]
pub(super) enum Colours {
    /// The 16 colours of a 200-line RGBI monitor, with bit 4 as the intensity.
    Cga,
    /// The EGA's 64: the index is the bits `rgbRGB`, worth a third and two thirds of full brightness.
    Ega,
    /// 16 CGA colours, 16 greys, and nine wheels of 24 hues.
    Vga,
}

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

/// The five levels that a component takes in each wheel: three saturations at three brightnesses.
const WHEELS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];
const HUES: usize = 24;

impl Colours {
    pub fn entry(self, index: u8) -> Rgb {
        match (self, usize::from(index)) {
            (Self::Cga, ..64) => cga(index & 7, index & 0x10 != 0),
            (Self::Ega, ..64) => {
                Rgb([2, 1, 0].map(|bit| (index >> bit & 1) * 42 + (index >> (bit + 3) & 1) * 21))
            }
            (Self::Vga, ..16) => cga(index & 7, index & 8 != 0),
            (Self::Vga, grey @ ..32) => Rgb([GREYS[grey - 16]; 3]),
            (Self::Vga, colour @ ..248) => hue(WHEELS[(colour - 32) / HUES], (colour - 32) % HUES),
            _ => Rgb::default(),
        }
    }
}

fn cga(rgb_bits: u8, is_bright: bool) -> Rgb {
    const DARK_YELLOW: u8 = 6;
    if rgb_bits == DARK_YELLOW && !is_bright {
        // IBM's monitor halved this one colour's green, to make brown.
        return Rgb([42, 21, 0]);
    }
    Rgb([2, 1, 0].map(|bit| (rgb_bits >> bit & 1) * 42 + u8::from(is_bright) * 21))
}

/// A wheel starts at blue. Each component rises, stays, falls and rests, a third of a turn apart.
fn hue(levels: [u8; 5], step: usize) -> Rgb {
    Rgb([0, 16, 8].map(|lead| {
        let phase = (step + lead) % HUES;
        levels[phase.min(16_usize.saturating_sub(phase)).min(4)]
    }))
}
