//! Pictures as editors save them: PNG or PCX, indexed or true-colour.

mod png;

use std::collections::HashMap;
use std::path::Path;
use tommy::data::{Bitmap, FIXED_COLOURS, Palette, Problem, as_displayed, read_file};
use vga_modex::pcx::{self, Pixels};

/// Red, green and blue, 8 bits each.
pub type Rgb = [u8; 3];

/// A colour and how much of it there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pixel {
    pub rgb: Rgb,
    pub alpha: u8,
    /// Its number in the picture's palette, if there is one.
    pub index: Option<u8>,
}

impl Pixel {
    pub const CLEAR: Self = Self::new([0; 4]);

    pub const fn new([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self {
            rgb: [red, green, blue],
            alpha,
            index: None,
        }
    }

    pub const fn opaque([red, green, blue]: Rgb) -> Self {
        Self::new([red, green, blue, u8::MAX])
    }

    /// The game has no half-transparent pixels: one is drawn if it is at least half opaque.
    pub fn is_drawn(self) -> bool {
        self.alpha > u8::MAX / 2
    }

    /// This pixel laid over `below`.
    pub fn over(self, below: Self) -> Self {
        match (self.alpha, below.alpha) {
            (0, _) => below,
            (u8::MAX, _) | (_, 0) => self,
            _ => {
                let top = u32::from(self.alpha) * 255;
                let under = u32::from(below.alpha) * u32::from(!self.alpha);
                let total = top + under;
                let mix = |i: usize| u32::from(self.rgb[i]) * top + u32::from(below.rgb[i]) * under;
                let [red, green, blue] = [0, 1, 2].map(|i| ((mix(i) + total / 2) / total) as u8);
                Self::new([red, green, blue, (total / 255) as u8])
            }
        }
    }
}

/// Reads `#rrggbb`, with or without the `#`.
pub fn parse_colour(text: &str) -> Option<Rgb> {
    let tiled::Color {
        red, green, blue, ..
    } = text.parse().ok()?;
    Some([red, green, blue])
}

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
    /// Reads a PNG or PCX file, whatever it is called.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let bytes = read_file(path, pcx::MAX_FILE_BYTES)?;
        let image = if bytes.starts_with(png::SIGNATURE) {
            png::decode(&bytes)
        } else {
            pcx::decode(&bytes)
                .map(Self::from_pcx)
                .map_err(|error| match error {
                    pcx::Error::NotPcx => "not a PNG or PCX picture".to_owned(),
                    error => error.to_string(),
                })
        };
        image.map_err(|cause| Problem::new(path.display(), cause))
    }

    fn from_pcx(picture: pcx::Picture) -> Self {
        let (width, height) = (picture.width.into(), picture.height.into());
        let pixels = match picture.pixels {
            Pixels::Indexed { indices, palette } => {
                let palette = palette.into_iter().map(Pixel::opaque).collect();
                return Indexed {
                    bitmap: Bitmap::new(width, height, indices),
                    palette,
                }
                .into();
            }
            Pixels::Rgb(pixels) => pixels.into_iter().map(Pixel::opaque).collect(),
            Pixels::Rgba(pixels) => pixels.into_iter().map(Pixel::new).collect(),
        };
        Self {
            width,
            height,
            pixels,
            palette: None,
        }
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
    pub fn to_pcx(&self) -> Result<Vec<u8>, pcx::Error> {
        let colours = |pixels: &[Pixel]| pixels.iter().map(|pixel| pixel.rgb).collect();
        let pixels = match self.to_indexed() {
            Some(Indexed { bitmap, palette }) => Pixels::Indexed {
                indices: bitmap.pixels().to_vec(),
                palette: colours(&palette),
            },
            None => Pixels::Rgb(colours(&self.pixels)),
        };
        let side = |pixels| u16::try_from(pixels).map_err(|_| pcx::Error::Size);
        let (width, height) = (side(self.width)?, side(self.height)?);
        pcx::encode(&pcx::Picture {
            width,
            height,
            origin: (0, 0),
            pixels,
        })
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
