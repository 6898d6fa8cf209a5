//! Video memory seen as one large picture that begins at address 0, for debuggers.

use super::scan_out::Source;
use super::{PLANE_BYTES, PLANES, Vga};

impl Vga {
    /// The plane addresses from one row of the surface to the next.
    pub fn surface_row_addresses(&self) -> usize {
        self.surface_row_step() * self.crtc.addressing().addresses_per_count()
    }

    /// The width that the offset register gives the surface, and the rows that fit in memory.
    pub fn surface_size(&self) -> (usize, usize) {
        let rows = PLANE_BYTES / self.surface_row_addresses() * self.rows_per_address_row();
        (self.surface_row_step() * self.pixels_per_character(), rows)
    }

    /// The pixel of the surface that the start address and the panning put at the top left.
    pub fn surface_window_origin(&self) -> (usize, usize) {
        self.surface_place(Source {
            counter: self.crtc.start_address(),
            row_scan: 0,
            pan: self.attribute.pan_pixels(self.sequencer.character_dots()),
        })
    }

    /// The pixel of the surface that a scan line begins with.
    pub(crate) fn surface_place(&self, source: Source) -> (usize, usize) {
        let (start, step) = (usize::from(source.counter), self.surface_row_step());
        (
            start % step * self.pixels_per_character() + source.pan,
            start / step * self.rows_per_address_row() + usize::from(source.row_scan),
        )
    }

    /// Fills `pixels` with the colour numbers of row `y` of the surface, on screen or not.
    pub fn scan_surface_row(&self, y: usize, pixels: &mut [u8]) {
        let (counter, row_scan) = self.surface_row(y);
        for (pixels, offset) in pixels
            .chunks_mut(256 * self.pixels_per_character())
            .zip(0_u16..)
        {
            self.scan(
                Source {
                    counter: counter.wrapping_add(offset.wrapping_mul(256)),
                    row_scan,
                    pan: 0,
                },
                pixels,
            );
        }
    }

    /// Where in memory the character under a pixel of the surface is. Its attribute comes next.
    pub(crate) fn character_index(&self, x: usize, y: usize) -> usize {
        let ((start, row_scan), addressing) = (self.surface_row(y), self.crtc.addressing());
        let counter = addressing.counter(start, x / self.pixels_per_character());
        usize::from(addressing.address(counter, row_scan)) * PLANES
    }

    /// An offset of 0 repeats one row down the screen; the surface is then as wide as the screen.
    pub(crate) fn surface_row_step(&self) -> usize {
        match self.crtc.row_step() {
            0 => self.timing().display_characters,
            step => step.into(),
        }
    }
}
