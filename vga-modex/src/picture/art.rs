//! A picture file in the form that the card takes.

use std::collections::HashMap;

use super::{Bitmap, Decoded, Error, Pixels, decode};
use crate::vga::Rgb;

/// Colour numbers, and the colours that they stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Art {
    /// Colour 0 is the one that sprites leave out.
    pub bitmap: Bitmap,
    /// From colour 0 on, for [`Machine::set_palette`](crate::Machine::set_palette).
    pub palette: Vec<Rgb>,
}

/// A pixel is drawn if it is at least half opaque.
fn is_clear(opacity: u8) -> bool {
    opacity <= u8::MAX / 2
}

impl Art {
    /// Reads a PCX, GIF, LBM, BMP or PNG file.
    ///
    /// A file with a palette keeps its numbers, except that a colour which it calls transparent
    /// changes places with colour 0. One in true colour has its colours numbered from 1 as they
    /// appear, and its transparent pixels become 0.
    ///
    /// # Errors
    /// As for [`decode`], and if there are more than 256 colours.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let Decoded { picture, opacities } = decode(file)?;
        let (pixels, palette) = match picture.pixels {
            Pixels::Indexed { indices, palette } => {
                clear_colour_first(indices, &palette, &opacities)
            }
            Pixels::Rgb(pixels) => number_colours(pixels.into_iter().map(Some))?,
            Pixels::Rgba(pixels) => {
                let colours = pixels.into_iter();
                number_colours(
                    colours.map(|[rgb @ .., opacity]| (!is_clear(opacity)).then_some(rgb)),
                )?
            }
        };
        let bitmap = Bitmap::new(picture.width.into(), picture.height.into(), pixels);
        Ok(Self { bitmap, palette })
    }

    /// The picture in the nearest colours of another palette, so that files with different ones can
    /// share the screen. Colour 0 stays 0, and no other colour becomes it.
    pub fn fitted_to(&self, palette: &[Rgb]) -> Bitmap {
        let choices = (0..=u8::MAX).zip(palette.iter().copied()).skip(1);
        let numbers = Vec::from_iter(self.palette.iter().map(|it| it.nearest(choices.clone())));
        self.bitmap.recoloured(|number| match number {
            0 => 0,
            _ => numbers
                .get(usize::from(number))
                .copied()
                .flatten()
                .unwrap_or(0),
        })
    }
}

fn clear_colour_first(
    mut pixels: Vec<u8>,
    palette: &[[u8; 3]],
    opacities: &[u8],
) -> (Vec<u8>, Vec<Rgb>) {
    let mut palette = Vec::from_iter(palette.iter().take(256).copied().map(Rgb::from_8bit));
    let is_clear = |number: u8| {
        opacities
            .get(usize::from(number))
            .is_some_and(|&it| is_clear(it))
    };
    if let Some(clear) = (0..=u8::MAX).find(|&number| is_clear(number)) {
        palette.resize(palette.len().max(usize::from(clear) + 1), Rgb::default());
        palette.swap(0, clear.into());
        for pixel in &mut pixels {
            *pixel = match *pixel {
                number if is_clear(number) => 0,
                0 => clear,
                number => number,
            };
        }
    }
    (pixels, palette)
}

/// `None` is transparent. The 256th colour of a picture that has no such pixel becomes colour 0.
fn number_colours(
    colours: impl Iterator<Item = Option<[u8; 3]>>,
) -> Result<(Vec<u8>, Vec<Rgb>), Error> {
    let (mut numbers, mut palette) = (HashMap::new(), vec![Rgb::default()]);
    let (mut pixels, mut is_zero_taken) = (Vec::new(), false);
    for colour in colours.map(|it| it.map(Rgb::from_8bit)) {
        if let Some(&number) = numbers.get(&colour) {
            pixels.push(number);
            continue;
        }
        let number = match (colour, u8::try_from(palette.len())) {
            (Some(colour), Ok(number)) => {
                palette.push(colour);
                number
            }
            _ if std::mem::replace(&mut is_zero_taken, true) => return Err(Error::TooManyColours),
            _ => {
                palette[0] = colour.unwrap_or_default();
                0
            }
        };
        numbers.insert(colour, number);
        pixels.push(number);
    }
    Ok((pixels, palette))
}
