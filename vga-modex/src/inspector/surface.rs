//! Video memory laid out as rows of pixels: all of it, or one plane.

use super::canvas::{Area, ink};
use super::pixel::Pixel;
use super::view::{MemoryView, Picture, Projection};
use crate::vga::{Bytes, FONT_PLANE, GLYPH_BYTES, Layout, PLANE_BYTES, PLANES, Vga};

const MAX_STRIPS: i32 = 6;
/// A text mode's plane 2 is shown as glyphs: this many across, each 32 rows of 8 dots.
const GLYPHS_ACROSS: usize = 32;

pub(super) struct Surface<'a> {
    vga: &'a Vga,
    view: MemoryView,
    pub size: (usize, usize),
    colours: [u32; 256],
}

impl<'a> Surface<'a> {
    pub fn new(vga: &'a Vga, view: MemoryView) -> Self {
        let row_addresses = vga.surface_row_addresses();
        let rows = PLANE_BYTES / row_addresses;
        let size = match (view, vga.layout()) {
            (MemoryView::Picture, _) => vga.surface_size(),
            (MemoryView::Plane(FONT_PLANE), Layout::Text) => {
                (GLYPHS_ACROSS * 8, PLANE_BYTES / GLYPHS_ACROSS)
            }
            (_, Layout::Packed) if vga.is_planar() => (row_addresses * PLANES, rows),
            (_, Layout::Packed | Layout::Text) => (row_addresses, rows),
            _ => (row_addresses * 8, rows),
        };
        let colours = vga.colours();
        Self {
            vga,
            view,
            size,
            colours,
        }
    }

    /// Nothing, if there is no such row.
    pub fn row(&self, y: usize) -> Vec<Pixel> {
        self.pixels(y, 0..if y < self.size.1 { self.size.0 } else { 0 })
    }

    pub fn pixels(&self, y: usize, columns: impl Iterator<Item = usize>) -> Vec<Pixel> {
        let MemoryView::Plane(plane) = self.view else {
            let (locate, source) = (self.vga.pixel_locator(), self.vga.surface_source(y));
            let mut values = vec![0; self.size.0];
            self.vga.scan_surface_row(y, &mut values);
            let pixel = |x: usize| Pixel {
                bytes: locate(source, x),
                value: values[x],
                rgb: self.colours[usize::from(values[x])],
                has_colour: true,
                drawn_on: None,
            };
            return columns.map(pixel).collect();
        };
        columns
            .map(|x| self.plane_pixel(plane % PLANES, x, y))
            .collect()
    }

    fn plane_pixel(&self, plane: usize, x: usize, y: usize) -> Pixel {
        let (layout, row_addresses) = (self.vga.layout(), self.vga.surface_row_addresses());
        let is_font = layout == Layout::Text && plane == FONT_PLANE;
        let address = match is_font {
            true => (y / GLYPH_BYTES * GLYPHS_ACROSS + x / 8) * GLYPH_BYTES + y % GLYPH_BYTES,
            false => y * row_addresses + x * row_addresses / self.size.0,
        };
        let index = address % PLANE_BYTES * PLANES + plane;
        let value = self.vga.memory()[index];
        Pixel {
            bytes: Bytes::at(index),
            value,
            rgb: match layout {
                Layout::Packed => self.colours[usize::from(value)],
                Layout::Text if !is_font => u32::from(value) * 0x01_0101,
                _ if value << (x % 8) & 0x80 != 0 => ink::TEXT,
                _ => 0,
            },
            has_colour: layout == Layout::Packed,
            drawn_on: None,
        }
    }

    /// A tall surface is cut into strips that stand side by side, as large as the room allows.
    pub fn strips(&self, room: Area, gap: i32) -> Vec<Projection> {
        let (width, height) = self.size;
        let rows = |count: i32| height.div_ceil(count as usize).max(1);
        let scale = |count: i32| {
            let across = (room.width - gap * (count - 1)) as f32 / (count as f32 * width as f32);
            across.min(room.height as f32 / rows(count) as f32).max(0.0)
        };
        // A cut has to earn its keep, since it may go through a page.
        let count =
            (2..=MAX_STRIPS).fold(1, |best, count| match scale(count) > 1.25 * scale(best) {
                true => count,
                false => best,
            });
        let [across, down] =
            [width, rows(count)].map(|length| (length as f32 * scale(count)) as i32);
        let strip = |number: i32| Projection {
            picture: Picture::Memory(self.view),
            area: Area::new(room.x + number * (across + gap), room.y, across, down),
            first_row: number as usize * rows(count),
            size: (width, rows(count)),
        };
        (0..count).map(strip).collect()
    }
}
