//! What the bytes of a transfer mean.

use crate::sound::adpcm;

/// The middle of an unsigned sample's range.
pub(super) const SILENCE: u8 = 0x80;

#[derive(Clone, Copy)]
pub(super) enum Format {
    /// A sample in each byte.
    Plain { is_signed: bool, is_stereo: bool },
    /// ADPCM: each byte holds differences, of these widths in bits from the top.
    Packed(&'static [u8]),
    /// Time passes, without DMA.
    Silence,
    /// There is no microphone, so memory gets silence.
    Recording,
}

impl Format {
    pub const TWO_BIT: Self = Self::Packed(adpcm::TWO_BIT);
    pub const THREE_BIT: Self = Self::Packed(adpcm::THREE_BIT);
    pub const FOUR_BIT: Self = Self::Packed(adpcm::FOUR_BIT);

    pub fn samples_per_byte(self) -> u64 {
        match self {
            Self::Packed(widths) => widths.len() as u64,
            _ => 1,
        }
    }
}
