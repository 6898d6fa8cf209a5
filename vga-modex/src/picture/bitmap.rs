//! Rectangles of colour numbers.

use std::sync::Arc;

/// A rectangle of colour numbers, top row first, with one byte for each pixel in every mode.
///
/// Colour 0 is clear: drawing leaves it out, and effects pass it over. Clones share their pixels
/// until one is changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap {
    width: usize,
    height: usize,
    pixels: Arc<Vec<u8>>,
}

impl Bitmap {
    /// A bitmap of these pixels.
    ///
    /// # Panics
    /// If there are not `width` × `height` of them.
    pub fn new(width: usize, height: usize, pixels: Vec<u8>) -> Self {
        assert!(
            width.checked_mul(height) == Some(pixels.len()),
            "{} pixels do not make a bitmap of {width}x{height}",
            pixels.len()
        );
        Self {
            width,
            height,
            pixels: pixels.into(),
        }
    }

    /// A bitmap of colour 0.
    pub fn blank(width: usize, height: usize) -> Self {
        Self::new(width, height, vec![0; width * height])
    }

    /// A bitmap with the colour that `colour_at` gives for each column and row.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut colour_at: impl FnMut(usize, usize) -> u8,
    ) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        (0..height).for_each(|y| pixels.extend((0..width).map(|x| colour_at(x, y))));
        Self::new(width, height, pixels)
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// All pixels, top row first.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// All pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        Arc::make_mut(&mut self.pixels).as_mut_slice()
    }

    /// The rows, from the top.
    #[inline]
    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.pixels.chunks_exact(self.width.max(1))
    }

    /// The pixel at (`x`, `y`), or 0 outside the bitmap.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x]
        } else {
            0
        }
    }

    /// A copy of the rectangle whose top-left corner is (`x`, `y`), 0 where it overhangs.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Self {
        let mut part = Self::blank(width, height);
        for (out, row) in part
            .pixels_mut()
            .chunks_exact_mut(width.max(1))
            .zip(self.rows().skip(y))
        {
            overlay(out, &row[x.min(self.width)..]);
        }
        part
    }

    /// Cuts a sprite sheet into cells of that size, in reading order. What is left over at the
    /// right and the bottom is dropped.
    pub fn cells(&self, width: usize, height: usize) -> Vec<Self> {
        self.spaced_cells(width, height, 0, 0)
    }

    /// [`cells`](Self::cells) for a sheet with grid lines: the first cell is `margin` pixels from
    /// the top and the left, and there are `spacing` pixels between cells.
    pub fn spaced_cells(
        &self,
        width: usize,
        height: usize,
        margin: usize,
        spacing: usize,
    ) -> Vec<Self> {
        let starts = |size: usize, room: usize| {
            let end = room
                .checked_sub(size)
                .filter(|_| size > 0)
                .map_or(0, |last| last + 1);
            (margin..end).step_by(size.saturating_add(spacing).max(1))
        };
        let row = |y| starts(width, self.width).map(move |x| self.crop(x, y, width, height));
        starts(height, self.height).flat_map(row).collect()
    }

    /// With left and right swapped.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let pixels = self.rows().flat_map(|row| row.iter().rev());
        Self::new(self.width, self.height, pixels.copied().collect())
    }

    /// With top and bottom swapped, as for pixels that were stored bottom row first.
    #[must_use]
    pub fn upside_down(&self) -> Self {
        Self::new(
            self.width,
            self.height,
            Vec::from_iter(self.rows().rev()).concat(),
        )
    }

    /// With each pixel a square of that size.
    #[must_use]
    pub fn scaled(&self, factor: usize) -> Self {
        let (width, height) = (self.width * factor, self.height * factor);
        Self::from_fn(width, height, |x, y| self.pixel(x / factor, y / factor))
    }

    /// With what `change` gives for each colour, 0 included.
    #[must_use]
    pub fn recoloured(&self, change: impl Fn(u8) -> u8) -> Self {
        Self::new(
            self.width,
            self.height,
            self.pixels.iter().copied().map(change).collect(),
        )
    }

    /// Its shape in one colour.
    #[must_use]
    pub fn coloured(&self, colour: u8) -> Self {
        self.shaded(&[colour])
    }

    /// Its shape in equal bands of these colours, from the top.
    #[must_use]
    pub fn shaded(&self, colours: &[u8]) -> Self {
        let mut shape = self.clone();
        for (y, row) in shape
            .pixels_mut()
            .chunks_exact_mut(self.width.max(1))
            .enumerate()
        {
            let colour = colours
                .get(y * colours.len() / self.height)
                .map_or(0, |&it| it);
            row.iter_mut()
                .for_each(|pixel| *pixel = if *pixel == 0 { 0 } else { colour });
        }
        shape
    }

    /// With an edge round its shape: one pixel above and to the left, and `depth` below and to the
    /// right, where more than 1 makes a shadow. It grows by that much.
    #[must_use]
    pub fn outlined(&self, colour: u8, depth: usize) -> Self {
        let mut whole = Self::blank(self.width + 1 + depth, self.height + 1 + depth);
        let edge = self.coloured(colour);
        for y in 0..depth + 2 {
            (0..depth + 2).for_each(|x| whole.draw(&edge, x, y));
        }
        whole.draw(self, 1, 1);
        whole
    }

    /// Whether this shape at `place` and `other` at `other_place` share a pixel that is not 0 in
    /// either. The places are top-left corners.
    pub fn touches(&self, place: (i32, i32), other: &Self, other_place: (i32, i32)) -> bool {
        // The columns or rows of each that lie before the other begins.
        let before = |own: i32, others: i32| match own.abs_diff(others) as usize {
            distance if own < others => (distance, 0),
            distance => (0, distance),
        };
        let (across, down) = (
            before(place.0, other_place.0),
            before(place.1, other_place.1),
        );
        let mut rows = self.rows().skip(down.0).zip(other.rows().skip(down.1));
        rows.any(|(own, others)| {
            let mut pairs = own.iter().skip(across.0).zip(others.iter().skip(across.1));
            pairs.any(|(&own, &other)| own != 0 && other != 0)
        })
    }

    /// Draws the pixels of `source` that are not 0, with its top-left corner at (`x`, `y`).
    pub fn draw(&mut self, source: &Self, x: usize, y: usize) {
        let width = self.width;
        let rows = self.pixels_mut().chunks_exact_mut(width.max(1)).skip(y);
        for (row, source_row) in rows.zip(source.rows()) {
            overlay(&mut row[x.min(width)..], source_row);
        }
    }
}

/// Copies the pixels of `top` that are not 0. With no branch, the compiler does many at once.
#[inline]
pub fn overlay(out: &mut [u8], top: &[u8]) {
    for (out, &top) in out.iter_mut().zip(top) {
        *out = if top == 0 { *out } else { top };
    }
}
