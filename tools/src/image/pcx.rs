//! Writing PCX files.

use super::{Image, Indexed, Pixel};
use vga_modex::pcx::{self, Pixels};

pub fn encode(image: &Image) -> Result<Vec<u8>, pcx::Error> {
    let colours = |pixels: &[Pixel]| pixels.iter().map(|pixel| pixel.rgb).collect();
    let pixels = match image.to_indexed() {
        Some(Indexed { bitmap, palette }) => Pixels::Indexed {
            indices: bitmap.pixels().to_vec(),
            palette: colours(&palette),
        },
        None => Pixels::Rgb(colours(&image.pixels)),
    };
    let side = |pixels| u16::try_from(pixels).map_err(|_| pcx::Error::Size);
    let (width, height) = (side(image.width)?, side(image.height)?);
    pcx::encode(&pcx::Picture {
        width,
        height,
        origin: (0, 0),
        pixels,
    })
}
