//! The Sound Blaster's compression, which its VOC files use too.
//!
//! Creative never published it. The decoder follows the MultimediaWiki's "Creative 8 bits ADPCM",
//! which was found by experiment and may differ from the card in its lowest bits.

/// Each byte holds differences, of these widths in bits from the top.
pub const TWO_BIT: &[u8] = &[2, 2, 2, 2];
pub const THREE_BIT: &[u8] = &[3, 3, 2];
pub const FOUR_BIT: &[u8] = &[4, 4];

const LARGEST_STEP: u8 = 3;

#[derive(Clone, Default)]
pub struct Decoder {
    sample: u8,
    /// Differences are doubled this many times. Large ones raise it, and zeros lower it.
    step: u8,
    /// What is left of a byte, at the top of `bits`.
    bits: u8,
    widths: &'static [u8],
    scale: u8,
}

impl Decoder {
    pub fn restart(&mut self, reference: u8) -> u8 {
        (self.sample, self.step) = (reference, 0);
        reference
    }

    /// Takes a byte, and gives its first sample.
    pub fn unpack(&mut self, byte: u8, widths: &'static [u8]) -> u8 {
        (self.bits, self.widths) = (byte, widths);
        self.scale = if widths[0] == 2 { 4 } else { 1 };
        self.next().unwrap_or(self.sample)
    }

    pub fn skip_rest_of_byte(&mut self) {
        while self.next().is_some() {}
    }

    pub fn samples_left(&self) -> u64 {
        self.widths.len() as u64
    }

    /// A difference is a sign and then a size.
    pub fn next(&mut self) -> Option<u8> {
        let width = *self.widths.split_off_first()?;
        let (is_negative, size) = (self.bits >> 7 != 0, self.bits << 1 >> (9 - width));
        self.bits <<= width;
        let difference = (size * self.scale) << self.step;
        self.sample = if is_negative {
            self.sample.saturating_sub(difference)
        } else {
            self.sample.saturating_add(difference)
        };
        if size >= 2 * width - 3 {
            self.step = LARGEST_STEP.min(self.step + 1);
        } else if size == 0 {
            self.step = self.step.saturating_sub(1);
        }
        Some(self.sample)
    }
}
