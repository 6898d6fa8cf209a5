//! The BIOS's graphics modes, and the rows of an image in each.

use super::Rect;

/// Where a mode keeps a pixel's bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// Each bit of the colour is in the planes of one of these masks.
    Planar(&'static [u8]),
    /// Side by side, with the odd rows in a second bank.
    Cga { bits: u8 },
    /// A byte each.
    Linear,
}

/// A graphics mode.
#[derive(Clone, Copy)]
pub struct Screen {
    pub mode: u8,
    pub width: i32,
    pub height: i32,
    pub storage: Storage,
    pub pages: u8,
}

impl Screen {
    pub fn of_mode(mode: u8) -> Option<Self> {
        const SIXTEEN_COLOURS: Storage = Storage::Planar(&[1, 2, 4, 8]);
        let (width, height, storage, pages) = match mode {
            0x04 | 0x05 => (320, 200, Storage::Cga { bits: 2 }, 1),
            0x06 => (640, 200, Storage::Cga { bits: 1 }, 1),
            0x0D => (320, 200, SIXTEEN_COLOURS, 8),
            0x0E => (640, 200, SIXTEEN_COLOURS, 4),
            0x0F => (640, 350, Storage::Planar(&[0b0011, 0b1100]), 2),
            0x10 => (640, 350, SIXTEEN_COLOURS, 2),
            0x11 => (640, 480, Storage::Planar(&[0b1111]), 1),
            0x12 => (640, 480, SIXTEEN_COLOURS, 1),
            0x13 => (320, 200, Storage::Linear, 1),
            _ => return None,
        };
        Some(Self {
            mode,
            width,
            height,
            storage,
            pages,
        })
    }

    pub fn area(self) -> Rect {
        Rect::with_size((0, 0), self.width, self.height)
    }

    pub fn planes(self) -> usize {
        match self.storage {
            Storage::Planar(masks) => masks.len(),
            _ => 1,
        }
    }

    /// The bits that a pixel has in each plane.
    pub fn plane_bits(self) -> usize {
        match self.storage {
            Storage::Planar(_) => 1,
            Storage::Cga { bits } => bits.into(),
            Storage::Linear => 8,
        }
    }

    pub fn pixel_bits(self) -> usize {
        self.planes() * self.plane_bits()
    }

    pub fn max_colour(self) -> u8 {
        u8::MAX >> (8 - self.pixel_bits())
    }

    /// The bytes that one plane of a row of an image takes.
    pub fn plane_bytes(self, width: usize) -> usize {
        (width * self.plane_bits()).div_ceil(8)
    }

    /// A row of an image as its planes, the lowest first.
    pub fn pack(self, pixels: &[u8]) -> Vec<Vec<u8>> {
        let (bits, mask) = (self.plane_bits(), self.plane_mask());
        let byte = |plane: usize, pixels: &[u8]| {
            let places = (1..).zip(pixels);
            places.fold(0, |byte, (place, pixel)| {
                byte | (pixel >> plane & mask) << (8 - place * bits)
            })
        };
        let plane = |plane| {
            pixels
                .chunks(8 / bits)
                .map(|pixels| byte(plane, pixels))
                .collect()
        };
        (0..self.planes()).map(plane).collect()
    }

    /// The reverse of [`pack`](Self::pack).
    pub fn unpack<'a>(self, planes: impl Iterator<Item = &'a [u8]>, width: usize) -> Vec<u8> {
        let (bits, mask) = (self.plane_bits(), self.plane_mask());
        let mut pixels = vec![0; width];
        for (plane, bytes) in planes.enumerate() {
            for (bit, pixel) in (0..).step_by(bits).zip(&mut pixels) {
                *pixel |= (bytes[bit / 8] >> (8 - bits - bit % 8) & mask) << plane;
            }
        }
        pixels
    }

    fn plane_mask(self) -> u8 {
        u8::MAX >> (8 - self.plane_bits())
    }
}
