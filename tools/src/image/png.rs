//! Writing PNG files.

use super::{Image, Indexed};
use png::{BitDepth, ColorType};

pub fn encode_indexed(Indexed { bitmap, palette }: &Indexed) -> Vec<u8> {
    let mut info = png::Info::with_size(bitmap.width() as u32, bitmap.height() as u32);
    info.color_type = ColorType::Indexed;
    info.palette = Some(palette.iter().flat_map(|pixel| pixel.rgb).collect());
    info.trns = (palette.iter().rposition(|pixel| pixel.alpha != u8::MAX))
        .map(|last| palette[..=last].iter().map(|pixel| pixel.alpha).collect());
    encode(info, bitmap.pixels())
}

pub fn encode_true_colour(image: &Image) -> Vec<u8> {
    let mut info = png::Info::with_size(image.width as u32, image.height as u32);
    info.color_type = if image.has_transparency() {
        ColorType::Rgba
    } else {
        ColorType::Rgb
    };
    let channels = info.color_type.samples();
    let samples: Vec<_> = (image.pixels.iter())
        .flat_map(|pixel| pixel.rgb.into_iter().chain([pixel.alpha]).take(channels))
        .collect();
    encode(info, &samples)
}

fn encode(mut info: png::Info, samples: &[u8]) -> Vec<u8> {
    let is_indexed = info.color_type == ColorType::Indexed;
    info.bit_depth = BitDepth::Eight;
    let mut file = Vec::new();
    let written = png::Encoder::with_info(&mut file, info).and_then(|mut encoder| {
        if is_indexed {
            // Differences between indices mean nothing, so filters only hinder compression.
            encoder.set_filter(png::Filter::NoFilter);
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(samples)?;
        writer.finish()
    });
    written.expect("the samples fit the header, and a vector takes every write");
    file
}
