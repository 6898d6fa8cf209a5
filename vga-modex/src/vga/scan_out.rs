//! Turning the bytes of one scan line into colour numbers, and colour numbers into RGB.
//!
//! This is the work of the card's shift registers: see FreeVGA, "Sequencer Operation".

use super::blanking::Blanking;
use super::characters::CharacterGenerator;
use super::frame::Palette;
use super::{Layout, PLANES, Vga, attribute, sequencer, spread_bits};
use crate::simd;

/// The widest line that the registers can ask for, with a character to spare for panning.
const MAX_LINE_PIXELS: usize = (256 + 2) * 9;

/// [`spread_bits`] of each byte.
pub(super) static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = spread_bits(byte as u8);
        byte += 1;
    }
    table
};

/// Where in memory a scan line comes from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Source {
    /// The address counter at the left edge.
    pub counter: u16,
    /// The line within the row.
    pub row_scan: u8,
    /// Pixels dropped at the left edge.
    pub pan: usize,
}

impl Vga {
    /// Fills `pixels` with the colour numbers of one scan line.
    pub(crate) fn scan(&self, source: Source, pixels: &mut [u8]) {
        self.scanner()(source, pixels);
    }

    /// [`scan`](Self::scan) for any number of lines.
    #[inline(always)]
    pub(super) fn scanner(&self) -> impl Fn(Source, &mut [u8]) {
        // In Mode X a line is a run of memory, unless it wraps past the last address.
        let has_runs = self.layout() == Layout::Packed && self.address_step() == Some(1);
        #[inline(always)]
        move |source, pixels| {
            let start = usize::from(source.counter) * PLANES + source.pan;
            match self.memory().get(start..start + pixels.len()) {
                Some(line) if has_runs => pixels.copy_from_slice(line),
                _ => self.scan_by_character(source, pixels),
            }
        }
    }

    /// The memory behind that many characters, if they are all `step` addresses apart.
    #[inline]
    fn evenly_spaced(&self, source: Source, characters: usize, step: usize) -> Option<&[u8]> {
        let addressing = self.crtc.addressing();
        let first = addressing.run(source.counter, source.row_scan, characters, step)?;
        self.memory()
            .get(first * PLANES..(first + characters * step) * PLANES)
    }

    #[inline(never)]
    fn scan_by_character(&self, source: Source, pixels: &mut [u8]) {
        let step = self.pixels_per_character();
        if source.pan == 0 && pixels.len().is_multiple_of(step) {
            return self.scan_characters(source, pixels);
        }
        let mut line = [0; MAX_LINE_PIXELS];
        let length = (source.pan + pixels.len()).next_multiple_of(step);
        self.scan_characters(source, &mut line[..length]);
        pixels.copy_from_slice(&line[source.pan..source.pan + pixels.len()]);
    }

    fn scan_characters(&self, source: Source, line: &mut [u8]) {
        let characters = line.len() / self.pixels_per_character();
        let bytes = |step| self.evenly_spaced(source, characters, step);
        let has_eight_dots = self.sequencer.character_dots() == 8;
        match self.layout() {
            Layout::Packed if bytes(4).is_some_and(|it| simd::scan_chained(it, line)) => {}
            Layout::Planar
                if has_eight_dots && bytes(1).is_some_and(|it| simd::scan_planar(it, line)) => {}
            Layout::Packed => self.each_character(source, line, |_, bytes| bytes),
            Layout::Planar => self.each_dot_row(source, line, |_, bytes| (planar_dots(bytes), 0)),
            Layout::Interleaved => {
                self.each_dot_row(source, line, |_, bytes| (interleaved_dots(bytes), 0))
            }
            Layout::Text => {
                let generator = CharacterGenerator::new(self, source.row_scan);
                self.each_dot_row(
                    source,
                    line,
                    #[inline(always)]
                    |counter, bytes| generator.dots(counter, bytes),
                );
            }
        }
    }

    /// `dots` gives a character's first eight dots, and the ninth for modes that have one.
    #[inline]
    fn each_dot_row(
        &self,
        source: Source,
        line: &mut [u8],
        dots: impl Fn(u16, [u8; PLANES]) -> ([u8; 8], u8),
    ) {
        if self.sequencer.character_dots() == 8 {
            self.each_character(source, line, |counter, bytes| dots(counter, bytes).0);
        } else {
            self.each_character(
                source,
                line,
                #[inline(always)]
                |counter, bytes| {
                    let (eight, ninth) = dots(counter, bytes);
                    let mut nine = [ninth; 9];
                    nine[..8].copy_from_slice(&eight);
                    nine
                },
            );
        }
    }

    #[inline(never)]
    fn each_character<const WIDTH: usize>(
        &self,
        source: Source,
        line: &mut [u8],
        pixels: impl Fn(u16, [u8; PLANES]) -> [u8; WIDTH],
    ) {
        let addressing = self.crtc.addressing();
        let (line, step) = (line.as_chunks_mut().0, addressing.addresses_per_count());
        if let Some(bytes) = self.evenly_spaced(source, line.len(), step) {
            let cells = bytes.as_chunks().0.chunks_exact(step);
            for (character, (out, cells)) in line.iter_mut().zip(cells).enumerate() {
                *out = pixels(source.counter.wrapping_add(character as u16), cells[0]);
            }
        } else {
            for (character, out) in line.iter_mut().enumerate() {
                let counter = addressing.counter(source.counter, character);
                *out = pixels(
                    counter,
                    self.memory
                        .fetch(addressing.address(counter, source.row_scan)),
                );
            }
        }
    }

    /// What each colour number now looks like, as `0x00RRGGBB`.
    pub(crate) fn colours(&self) -> [u32; 256] {
        self.monitor_palette().colours
    }

    pub(super) fn monitor_palette(&self) -> Palette {
        if self
            .sequencer
            .has(sequencer::CLOCKING_MODE, sequencer::SCREEN_OFF)
        {
            return Palette::DARK;
        }
        let border = self
            .dac
            .output(self.attribute.registers.get(attribute::OVERSCAN_COLOUR));
        let colours = if !self.attribute.is_display_on() {
            [border; 256]
        } else if self.layout() == Layout::Packed {
            match self.attribute.changed_nibbles() {
                None => self.dac.outputs(),
                Some(nibbles) => std::array::from_fn(|colour| {
                    self.dac
                        .output(nibbles[colour >> 4] << 4 | nibbles[colour & 0x0F])
                }),
            }
        } else {
            let mut colours = [0; 256];
            for colour in 0..16 {
                colours[usize::from(colour)] = self.dac.output(self.attribute.dac_index(colour));
            }
            colours
        };
        Palette {
            colours,
            border,
            blanking: Blanking::across(self),
        }
    }
}

#[inline]
fn planar_dots(bytes: [u8; PLANES]) -> [u8; 8] {
    let [blue, green, red, intensity] = bytes.map(|byte| SPREAD[usize::from(byte)]);
    (blue | green << 1 | red << 2 | intensity << 3).to_le_bytes()
}

fn interleaved_dots(bytes: [u8; PLANES]) -> [u8; 8] {
    std::array::from_fn(|dot| {
        let two_bits = |plane: usize| bytes[plane + dot / 4] >> (6 - dot % 4 * 2) & 3;
        two_bits(0) | two_bits(2) << 2
    })
}
