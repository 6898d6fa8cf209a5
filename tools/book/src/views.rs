//! Pictures of a figure's screen and memory.

use vga_modex::vga::{Frame, Vga};

use crate::figure::Figure;

/// How bright a line is just before the beam returns to it, in 256ths.
const FADED: usize = 110;

/// Rows of `0x00RRGGBB` pixels.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Picture {
    /// The pixels in a row.
    pub width: usize,
    /// From the top left.
    pub pixels: Vec<u32>,
}

impl Picture {
    /// The rows.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width.max(1)
    }

    /// Red, green, blue and 255 for each pixel.
    pub fn rgba(&self) -> Vec<u8> {
        let pixels = self
            .pixels
            .iter()
            .map(|rgb| (rgb << 8 | 0xFF).to_be_bytes());
        pixels.collect::<Vec<_>>().into_flattened()
    }

    /// A frame with a row for every scan line, so that a change in the middle of a row shows.
    pub fn of_frame(frame: &Frame) -> Self {
        let width = frame.width().max(1);
        let mut pixels = vec![0; width * frame.scan_lines().len()];
        (frame.scan_lines().zip(pixels.chunks_mut(width)))
            .for_each(|(line, row)| line.write_rgb(row));
        Self { width, pixels }
    }

    /// The screen in slow motion: each line as the beam last drew it, fading with its age.
    pub(crate) fn under_the_beam(figure: &Figure) -> Self {
        let (vga, (line, across)) = (figure.pc.vga(), beam(figure));
        let timing = vga.timing();
        let mut picture = Self::of_frame(vga.frame());
        let fresh = vga.unfinished_frame().map(Self::of_frame);
        let fresh = fresh
            .filter(|it| it.width == picture.width)
            .unwrap_or_default();
        let shown = across * timing.line_ns as f64 / timing.display_ns as f64;
        let passed = picture.width * line + (shown.min(1.0) * picture.width as f64) as usize;
        for (index, pixel) in picture.pixels.iter_mut().enumerate() {
            let mut age = line + timing.total_lines;
            if index < passed {
                (*pixel, age) = (*fresh.pixels.get(index).unwrap_or(pixel), line);
            }
            let age = age
                .saturating_sub(index / picture.width)
                .min(timing.total_lines);
            let light = 256 - (256 - FADED) * age / timing.total_lines;
            let dim = |byte: u8| (usize::from(byte) * light / 256) as u8;
            *pixel = u32::from_be_bytes(pixel.to_be_bytes().map(dim));
        }
        picture
    }

    /// The first rows of video memory, at the width that the offset register gives them.
    pub(crate) fn of_memory(vga: &Vga, rows: usize) -> Self {
        let (width, height) = vga.surface_size();
        let (colours, mut row) = (colours(vga), vec![0; width]);
        let mut pixels = Vec::new();
        for y in 0..rows.min(height) {
            vga.scan_surface_row(y, &mut row);
            pixels.extend(row.iter().map(|&colour| colours[usize::from(colour)]));
        }
        Self { width, pixels }
    }

    /// The DAC's entries, 32 to a row.
    pub(crate) fn of_palette(vga: &Vga) -> Self {
        let pixels = colours(vga).to_vec();
        Self { width: 32, pixels }
    }
}

/// The DAC's entries as `0x00RRGGBB`.
pub(crate) fn colours(vga: &Vga) -> [u32; 256] {
    vga.palette().map(|entry| {
        let [red, green, blue] = entry.to_8bit();
        u32::from_be_bytes([0, red, green, blue])
    })
}

/// The beam's scan line at the viewer's time, and how far along it is, from 0 to 1.
pub(crate) fn beam(figure: &Figure) -> (usize, f64) {
    let vga = figure.pc.vga();
    let timing = vga.timing();
    let left_ns = vga.next_line_ns() as f64 - figure.pc.now().as_nanos() as f64;
    let early_ns = left_ns + figure.lead().as_nanos() as f64;
    let lines = (vga.beam_position().line + 1) as f64 - early_ns / timing.line_ns as f64;
    let lines = lines.rem_euclid(timing.total_lines as f64);
    (lines as usize, lines.fract())
}
