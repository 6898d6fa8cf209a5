//! Bitmaps in the program's own memory.

use super::backend::Block;
use crate::packing::unpack;

/// A bitmap over any bytes, owned or borrowed, with no padding between rows.
///
/// The width is in **bytes**. For the image routines a byte is one pixel in the 256-colour modes
/// and two in modes 13 to 18, the left one in the high four bits. It is four in modes 4 and 5, and
/// eight in mode 6. In text, a character and its attribute take a byte each. For
/// [`draw_map`](super::Fastgraph::draw_map) it is eight, the left one in the top bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image<B = Vec<u8>> {
    bytes: B,
    width: usize,
    height: usize,
    bottom_up: bool,
}

/// There are fewer bytes than an [`Image`] of that size needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{length} bytes are too few for a {width}x{height} image")]
pub struct ImageTooShort {
    length: usize,
    width: usize,
    height: usize,
}

impl Image {
    /// An image of zeros, stored bottom row first, for `get_image` or `get_map` to fill.
    pub fn blank(width: u16, height: u16) -> Self {
        let (width, height) = (usize::from(width), usize::from(height));
        Self {
            bytes: vec![0; width * height],
            width,
            height,
            bottom_up: true,
        }
    }
}

impl<B: AsRef<[u8]>> Image<B> {
    /// An image whose bytes start with the bottom row, which is how Fastgraph stores them.
    #[inline]
    pub fn bottom_up(bytes: B, width: usize, height: usize) -> Result<Self, ImageTooShort> {
        let length = bytes.as_ref().len();
        if width
            .checked_mul(height)
            .is_none_or(|needed| needed > length)
        {
            return Err(ImageTooShort {
                length,
                width,
                height,
            });
        }
        // An image without pixels has no rows to loop over, however tall it claims to be.
        let height = if width == 0 { 0 } else { height };
        Ok(Self {
            bytes,
            width,
            height,
            bottom_up: true,
        })
    }

    /// An image whose bytes start with the top row.
    #[inline]
    pub fn top_down(bytes: B, width: usize, height: usize) -> Result<Self, ImageTooShort> {
        Ok(Self {
            bottom_up: false,
            ..Self::bottom_up(bytes, width, height)?
        })
    }

    /// The bytes in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// All rows, in the order they are stored.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.width * self.height]
    }

    /// Row `y`, counting from the top.
    ///
    /// # Panics
    ///
    /// If the image has no such row.
    pub fn row(&self, y: usize) -> &[u8] {
        assert!(y < self.height, "no row {y} in {} rows", self.height);
        self.block().row(y)
    }

    /// A copy with the bytes of each row reversed: the mirror image, at one byte a pixel.
    pub fn mirrored(&self) -> Image {
        let rows = self.bytes().chunks(self.width.max(1));
        self.with_bytes(
            rows.flat_map(|row| row.iter().rev().copied()).collect(),
            self.width,
        )
    }

    /// A copy of an image whose pixels have that many bits, with one byte for each.
    pub(super) fn unpacked(&self, bits: usize) -> Image {
        self.with_bytes(
            unpack(self.bytes(), bits),
            self.width.saturating_mul(8 / bits),
        )
    }

    fn with_bytes(&self, bytes: Vec<u8>, width: usize) -> Image {
        Image {
            bytes,
            width,
            height: self.height,
            bottom_up: self.bottom_up,
        }
    }

    #[inline]
    pub(super) fn block(&self) -> Block<'_> {
        let block = Block::new(self.bytes.as_ref(), self.width, self.width, self.height);
        if self.bottom_up {
            block.upside_down()
        } else {
            block
        }
    }
}

impl<B> Image<B> {
    #[inline]
    pub(super) fn size_in_bytes(&self) -> usize {
        self.width * self.height
    }
}

impl<B: AsMut<[u8]>> Image<B> {
    /// The rows from the bottom upwards.
    pub(super) fn rows_upwards_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let bytes = &mut self.bytes.as_mut()[..self.width * self.height];
        let mut rows = bytes.chunks_mut(self.width.max(1));
        let bottom_up = self.bottom_up;
        std::iter::from_fn(move || {
            if bottom_up {
                rows.next()
            } else {
                rows.next_back()
            }
        })
    }
}
