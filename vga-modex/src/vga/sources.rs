//! Which bytes of memory are behind each place on the screen, for the inspector.

use super::{Layout, PLANES, Source, Vga, sequencer};

/// Some of the four bytes at one plane address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bytes {
    pub address: u16,
    /// A bit for each plane, as in the map mask.
    pub planes: u8,
}

impl Bytes {
    /// The byte at an index of [`Vga::memory`].
    pub fn at(index: usize) -> Self {
        Self {
            address: (index / PLANES) as u16,
            planes: 1 << (index % PLANES),
        }
    }

    /// Their places in [`Vga::memory`].
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..PLANES)
            .filter(move |plane| self.planes >> plane & 1 != 0)
            .map(move |plane| usize::from(self.address) * PLANES + plane)
    }

    pub fn meet(self, other: Self) -> bool {
        self.address == other.address && self.planes & other.planes != 0
    }
}

impl Vga {
    /// Gives the bytes that make pixel `x` of a scan line.
    pub(crate) fn pixel_locator(&self) -> impl Fn(Source, usize) -> Bytes + use<> {
        let (layout, addressing) = (self.layout(), self.crtc.addressing());
        let pixels = self.pixels_per_character();
        move |source, x| {
            let (character, dot) = ((source.pan + x) / pixels, (source.pan + x) % pixels);
            let counter = addressing.counter(source.counter, character);
            Bytes {
                address: addressing.address(counter, source.row_scan),
                planes: match layout {
                    Layout::Packed => 1 << dot,
                    Layout::Planar => sequencer::ALL_PLANES,
                    Layout::Interleaved => 0b0101 << (dot / 4 % 2),
                    Layout::Text => 0b0011,
                },
            }
        }
    }

    /// Row `y` of the surface that begins at address 0.
    pub(crate) fn surface_source(&self, y: usize) -> Source {
        let (counter, row_scan) = self.surface_row(y);
        Source {
            counter,
            row_scan,
            pan: 0,
        }
    }

    /// The DAC entry that a colour number is shown with.
    pub(crate) fn dac_entry(&self, colour: u8) -> u8 {
        let entry = match (self.layout(), self.attribute.changed_nibbles()) {
            (Layout::Packed, None) => colour,
            (Layout::Packed, Some(nibbles)) => {
                nibbles[usize::from(colour >> 4)] << 4 | nibbles[usize::from(colour & 0x0F)]
            }
            _ => self.attribute.dac_index(colour & 0x0F),
        };
        entry & self.dac.pel_mask
    }

    /// The DAC entry that the data port would write next, and which of red, green and blue.
    pub(crate) fn dac_cursor(&self) -> (u8, u8) {
        (self.dac.write_index, self.dac.component as u8)
    }
}
