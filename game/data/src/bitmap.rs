//! Rectangles of palette indices.

/// A rectangle of palette indices, top row first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Bitmap {
    /// A bitmap of these pixels.
    ///
    /// # Panics
    /// If there are none, or not `width` × `height` of them.
    pub fn new(width: usize, height: usize, pixels: Vec<u8>) -> Self {
        assert!(!pixels.is_empty() && pixels.len() == width * height);
        Self {
            width,
            height,
            pixels,
        }
    }

    /// A bitmap of colour 0.
    pub fn blank(width: usize, height: usize) -> Self {
        Self::new(width, height, vec![0; width * height])
    }

    /// A bitmap from pixels stored bottom row first, as Fastgraph keeps them.
    pub(super) fn from_bottom_up(width: usize, pixels: &[u8]) -> Self {
        let top_down = pixels.rchunks(width).flatten().copied().collect();
        Self::new(width, pixels.len() / width, top_down)
    }

    /// The pixels, bottom row first, as Fastgraph keeps them.
    pub fn to_bottom_up(&self) -> Vec<u8> {
        self.rows().rev().flatten().copied().collect()
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// All pixels, top row first.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The rows, from the top.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.pixels.chunks_exact(self.width)
    }

    /// The pixel at (`x`, `y`), or 0 outside the bitmap.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x]
        } else {
            0
        }
    }

    /// A copy of the rectangle whose top-left corner is (`x`, `y`), 0 where it overhangs.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Self {
        let pixels = (y..y + height).flat_map(|y| (x..x + width).map(move |x| self.pixel(x, y)));
        Self::new(width, height, pixels.collect())
    }

    /// Draws the pixels of `source` that are not 0, with its top-left corner at (`x`, `y`).
    pub fn draw(&mut self, source: &Self, x: usize, y: usize) {
        let rows = self.pixels.chunks_exact_mut(self.width).skip(y);
        for (row, source_row) in rows.zip(source.rows()) {
            overlay(&mut row[x.min(self.width)..], source_row);
        }
    }
}

/// Copies the pixels of `top` that are not 0. With no branch, the compiler does many at once.
pub fn overlay(out: &mut [u8], top: &[u8]) {
    for (out, &top) in out.iter_mut().zip(top) {
        *out = if top == 0 { *out } else { top };
    }
}
