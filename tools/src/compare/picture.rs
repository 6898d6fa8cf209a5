//! Two pictures, and where they differ.

use std::path::Path;

use vga_modex::host::save_pixels;
use vga_modex::vga::font;

use super::Result;
use crate::image::Image;

const MARGIN: usize = 8;
const LINE: usize = 16;
const GLYPH_WIDTH: usize = 8;
/// Pictures up to this wide are drawn at twice their size.
const SMALL: usize = 400;
/// The frame round the differences keeps this far from them, so that one pixel is easy to find.
const CLEARANCE: usize = 5;
const GROUND: u32 = 0x30_3038;
const INK: u32 = 0xFF_FFFF;
const DIFFERENT: u32 = 0xFF_2020;
const OUTLINE: u32 = 0xFF_FF00;

pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

impl Picture {
    pub fn open(path: &Path) -> Result<Self> {
        let image = Image::open(path)?;
        let word = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        Ok(Self {
            width: image.width,
            height: image.height,
            pixels: image.pixels.iter().map(|it| word(it.rgb)).collect(),
        })
    }

    fn get(&self, x: usize, y: usize) -> Option<u32> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    fn size_with(&self, other: &Self) -> (usize, usize) {
        (self.width.max(other.width), self.height.max(other.height))
    }

    pub fn differences(&self, other: &Self) -> impl Iterator<Item = (usize, usize)> {
        places(self.size_with(other)).filter(|&(x, y)| self.get(x, y) != other.get(x, y))
    }

    /// Left, top, right and bottom.
    fn bounds(&self, other: &Self) -> Option<[usize; 4]> {
        (self.differences(other).map(|(x, y)| [x, y, x, y])).reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        })
    }

    pub fn summarise_differences(&self, port: &Self) -> String {
        let [size, port_size] = [self, port].map(|it| format!("{}x{}", it.width, it.height));
        let colour = |it: &Self, x, y| format!("#{:06x}", it.get(x, y).unwrap_or_default());
        match (self.bounds(port), self.differences(port).count()) {
            _ if size != port_size => format!("The original is {size}, and the port {port_size}."),
            (None, _) => "No pixel differs.".into(),
            (Some([x, y, ..]), 1) => {
                let (ours, theirs) = (colour(self, x, y), colour(port, x, y));
                format!(
                    "1 pixel differs, at {x},{y}: {ours} in the original, {theirs} in the port."
                )
            }
            (Some([left, top, right, bottom]), count) => {
                format!("{count} pixels differ, from {left},{top} to {right},{bottom}.")
            }
        }
    }

    fn write(&mut self, left: usize, top: usize, text: &str) {
        for (index, character) in text.bytes().enumerate() {
            let glyph = font::glyph_8x16(character);
            for (x, y) in places((GLYPH_WIDTH, LINE)).filter(|&(x, y)| glyph[y] << x & 0x80 != 0) {
                let x = left + index * GLYPH_WIDTH + x;
                if x < self.width {
                    self.pixels[(top + y) * self.width + x] = INK;
                }
            }
        }
    }
}

fn places((width, height): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn save_side_by_side(
    [original, port]: [&Picture; 2],
    moments: &[String; 2],
    path: &Path,
) -> Result<()> {
    let (width, height) = original.size_with(port);
    let scale = if width <= SMALL { 2 } else { 1 };
    let bounds = original.bounds(port);
    let is_within = |x: usize, y: usize, distance: usize| {
        bounds.is_some_and(|[left, top, right, bottom]| {
            x + distance >= left
                && y + distance >= top
                && x <= right + distance
                && y <= bottom + distance
        })
    };
    let difference = |x, y| match original.get(x, y) {
        pixel if pixel != port.get(x, y) => Some(DIFFERENT),
        _ if is_within(x, y, CLEARANCE) && !is_within(x, y, CLEARANCE - 1) => Some(OUTLINE),
        pixel => pixel.map(|it| it >> 2 & 0x3F_3F3F),
    };
    type Pixels<'a> = &'a dyn Fn(usize, usize) -> Option<u32>;
    let panels: [(String, Pixels); 3] = [
        (format!("Original: {}", moments[0]), &|x, y| {
            original.get(x, y)
        }),
        (format!("Port: {}", moments[1]), &|x, y| port.get(x, y)),
        ("Difference".into(), &difference),
    ];

    let (stride, top) = (width * scale + MARGIN, LINE + 2 * MARGIN);
    let (sheet_width, sheet_height) = (
        MARGIN + panels.len() * stride,
        top + height * scale + MARGIN,
    );
    let mut sheet = Picture {
        width: sheet_width,
        height: sheet_height,
        pixels: vec![GROUND; sheet_width * sheet_height],
    };
    for (index, (label, pixel)) in panels.iter().enumerate() {
        let left = MARGIN + index * stride;
        sheet.write(left, MARGIN, label);
        for (x, y) in places((width * scale, height * scale)) {
            sheet.pixels[(top + y) * sheet_width + left + x] =
                pixel(x / scale, y / scale).unwrap_or(GROUND);
        }
    }
    Ok(save_pixels(&sheet.pixels, sheet_width, path)?)
}
