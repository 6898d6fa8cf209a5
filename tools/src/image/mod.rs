//! Pictures as editors save them: in any of the library's formats, indexed or true-colour.

mod pcx;
mod pixel;
mod png;

pub use pixel::{Pixel, Rgb, format_colours, parse_colour};

use crate::input;
use std::collections::HashMap;
use std::path::Path;
use tommy_data::{Bitmap, FIXED_COLOURS, Palette, Problem, as_displayed};
use vga_modex::pcx::MAX_FILE_BYTES;
use vga_modex::picture::{self, Decoded, Pixels};

/// A picture in any colour mode.
#[derive(Clone)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Rows from the top.
    pub pixels: Vec<Pixel>,
    /// If there is one, every pixel has an index into it.
    pub palette: Option<Vec<Pixel>>,
}

impl Image {
    /// Reads a picture file, whatever it is called.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let bytes = input::read(path, MAX_FILE_BYTES)?;
        Self::decode(&bytes).map_err(|cause| Problem::new(path.display(), cause))
    }

    /// The picture in the bytes of a file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let Decoded { picture, opacities } = picture::decode(bytes).map_err(|it| it.to_string())?;
        let (width, height) = (picture.width.into(), picture.height.into());
        let pixels = match picture.pixels {
            Pixels::Indexed { indices, palette } => {
                let alphas = opacities.into_iter().chain(std::iter::repeat(u8::MAX));
                let entry = |(rgb, alpha)| Pixel {
                    rgb,
                    alpha,
                    index: None,
                };
                let palette = palette.into_iter().zip(alphas).map(entry).collect();
                let bitmap = Bitmap::new(width, height, indices);
                return Ok(Indexed { bitmap, palette }.into());
            }
            Pixels::Rgb(pixels) => pixels.into_iter().map(Pixel::opaque).collect(),
            Pixels::Rgba(pixels) => pixels.into_iter().map(Pixel::new).collect(),
        };
        Ok(Self {
            width,
            height,
            pixels,
            palette: None,
        })
    }

    /// The palette as the VGA would show it, if there is one.
    pub fn displayed_palette(&self) -> Option<Palette> {
        let palette = self.palette.as_ref()?;
        let colour = |index| palette.get(index).map_or([0; 3], |pixel: &Pixel| pixel.rgb);
        Some(std::array::from_fn(|index| as_displayed(colour(index))))
    }

    /// Drops a palette that does not start with the fixed colours: its numbers are the editor's.
    pub fn keep_only_game_palette(&mut self) {
        if !self
            .displayed_palette()
            .is_some_and(|palette| palette.starts_with(&FIXED_COLOURS))
        {
            self.palette = None;
            self.pixels.iter_mut().for_each(|pixel| pixel.index = None);
        }
    }

    /// Makes the pixels that pass `is_key` transparent.
    pub fn key_out(&mut self, is_key: impl Fn(&Pixel) -> bool) {
        for pixel in self.pixels.iter_mut().filter(|pixel| is_key(pixel)) {
            pixel.alpha = 0;
        }
    }

    pub fn has_transparency(&self) -> bool {
        self.pixels.iter().any(|pixel| pixel.alpha != u8::MAX)
    }

    /// The pixels of a rectangle, row by row, transparent where it overhangs.
    pub fn crop(&self, left: usize, top: usize, width: usize, height: usize) -> Vec<Pixel> {
        let pixel = |x, y| match x < self.width && y < self.height {
            true => self.pixels[y * self.width + x],
            false => Pixel::CLEAR,
        };
        (top..top + height)
            .flat_map(|y| (left..left + width).map(move |x| pixel(x, y)))
            .collect()
    }

    /// The same picture with its own palette, or with a new one if 256 entries can hold it.
    fn to_indexed(&self) -> Option<Indexed> {
        let (indices, palette) = match &self.palette {
            Some(palette) => {
                let indices = self.pixels.iter().map(|pixel| pixel.index);
                (indices.collect::<Option<_>>()?, palette.clone())
            }
            None => self.number_colours()?,
        };
        let bitmap = Bitmap::new(self.width, self.height, indices);
        Some(Indexed { bitmap, palette })
    }

    /// Numbers the colours as they appear, but a transparent one first, where the game wants it.
    fn number_colours(&self) -> Option<(Vec<u8>, Vec<Pixel>)> {
        let clear = self.pixels.iter().find(|pixel| pixel.alpha == 0);
        let (mut numbers, mut palette) = (HashMap::new(), Vec::new());
        for &pixel in clear.into_iter().chain(&self.pixels) {
            if let std::collections::hash_map::Entry::Vacant(entry) = numbers.entry(pixel) {
                entry.insert(u8::try_from(palette.len()).ok()?);
                palette.push(pixel);
            }
        }
        Some((
            self.pixels.iter().map(|pixel| numbers[pixel]).collect(),
            palette,
        ))
    }

    /// A PNG file, indexed if the picture is.
    pub fn to_png(&self) -> Vec<u8> {
        match self.palette.as_ref().and_then(|_| self.to_indexed()) {
            Some(indexed) => indexed.to_png(),
            None => png::encode_true_colour(self),
        }
    }

    /// A PCX file, of 256 colours if they are enough and otherwise of 24 bits.
    pub fn to_pcx(&self) -> Result<Vec<u8>, vga_modex::pcx::Error> {
        pcx::encode(self)
    }
}

/// A picture of palette indices.
pub struct Indexed {
    pub bitmap: Bitmap,
    pub palette: Vec<Pixel>,
}

impl Indexed {
    /// A bitmap of the game's, in the colours that the VGA shows.
    pub fn displayed(bitmap: Bitmap, palette: &Palette) -> Self {
        let palette = palette
            .map(|colour| Pixel::opaque(as_displayed(colour)))
            .to_vec();
        Self { bitmap, palette }
    }

    /// With colour 0 transparent, as in sprites and foreground tiles.
    pub fn keyed(mut self) -> Self {
        self.palette[0].alpha = 0;
        self
    }

    pub fn to_png(&self) -> Vec<u8> {
        png::encode_indexed(self)
    }
}

impl From<Indexed> for Image {
    fn from(
        Indexed {
            bitmap,
            mut palette,
        }: Indexed,
    ) -> Self {
        // Viewers show an index past the end of the palette as black.
        let used = bitmap
            .pixels()
            .iter()
            .max()
            .map_or(0, |&last| usize::from(last) + 1);
        palette.resize(palette.len().max(used), Pixel::opaque([0; 3]));
        let pixel = |&index: &u8| Pixel {
            index: Some(index),
            ..palette[usize::from(index)]
        };
        Self {
            width: bitmap.width(),
            height: bitmap.height(),
            pixels: bitmap.pixels().iter().map(pixel).collect(),
            palette: Some(palette),
        }
    }
}
