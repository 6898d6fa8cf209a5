//! Saving pictures as PNG.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use super::{HostError, scaler, store};
use crate::Machine;
use crate::inspector::Inspector;
use crate::vga::Frame;

/// How thick the border is in a saved picture, in pixels.
const BORDER_PIXELS: usize = 8;

/// Names the text chunk that marks a picture as ours. It holds a checksum of the samples, because
/// paint programs keep such chunks in a picture that they change.
const MARK: &str = "vga-modex";

/// Saves a frame with one sample for each pixel, so mode 13h gives 320×200.
///
/// # Errors
/// If the file cannot be written. An existing file is replaced whole or not at all.
pub fn save_png(frame: &Frame, path: impl AsRef<Path>) -> Result<(), HostError> {
    save_pixels(&pixels_of(frame), frame.width(), path.as_ref())
}

/// [`save_png`] with eight pixels of the overscan border on each side, so mode 13h gives 336×216.
///
/// # Errors
/// As for [`save_png`].
pub fn save_png_with_border(frame: &Frame, path: impl AsRef<Path>) -> Result<(), HostError> {
    let picture = BORDER_PIXELS..BORDER_PIXELS + frame.width();
    let width = picture.end + BORDER_PIXELS;
    let margin = |line| std::iter::repeat_n(line, BORDER_PIXELS).flatten();
    let above = margin(frame.scan_lines().next()).map(|line| (line, false));
    let below = margin(frame.scan_lines().last()).map(|line| (line, false));
    let rows = frame.row_lines().map(|line| (line, true));
    let mut pixels = Vec::new();
    for (line, is_in_picture) in above.chain(rows).chain(below) {
        let mut row = vec![line.border; width];
        if is_in_picture {
            line.write_rgb(&mut row[picture.clone()]);
        }
        scaler::blank(line, &mut row, picture.clone());
        pixels.extend(row);
    }
    save_pixels(&pixels, width, path.as_ref())
}

impl Inspector {
    /// Draws the picture and saves it.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_png(&mut self, pc: &Machine, path: impl AsRef<Path>) -> Result<(), HostError> {
        let width = self.size().0;
        save_pixels(self.draw(pc, ""), width, path.as_ref())
    }
}

/// [`save_png`] for rows of `0x00RRGGBB` words.
///
/// # Errors
/// If the file cannot be written.
///
/// # Panics
/// If `width` is 0.
pub fn save_pixels(pixels: &[u32], width: usize, path: &Path) -> Result<(), HostError> {
    encode(pixels, width)
        .map_err(io::Error::other)
        .and_then(|bytes| store::replace_file(path, &bytes))
        .map_err(|cause| HostError::Write {
            path: path.into(),
            cause,
        })
}

/// The file that [`save_png`] writes.
#[cfg(feature = "window")]
pub(super) fn encode_frame(frame: &Frame) -> Result<Vec<u8>, png::EncodingError> {
    encode(&pixels_of(frame), frame.width())
}

fn pixels_of(frame: &Frame) -> Vec<u32> {
    let mut pixels = vec![0; frame.width() * frame.height()];
    frame.write_rgb(&mut pixels);
    pixels
}

fn encode(pixels: &[u32], width: usize) -> Result<Vec<u8>, png::EncodingError> {
    let samples: Vec<u8> = pixels
        .iter()
        .flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1))
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk(MARK.into(), crc32fast::hash(&samples).to_string())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    writer.finish()?;
    Ok(bytes)
}

/// Whether this is a picture that was saved here and has not been changed since.
pub(super) fn is_ours(path: &Path) -> bool {
    let check = || {
        let file = BufReader::new(File::open(path).ok()?);
        let mut reader = png::Decoder::new(file).read_info().ok()?;
        let mut texts = reader.info().uncompressed_latin1_text.iter();
        let mark = texts.find(|it| it.keyword == MARK)?.text.parse().ok()?;
        let mut checksum = crc32fast::Hasher::new();
        while let Some(row) = reader.next_row().ok()? {
            checksum.update(row.data());
        }
        Some(checksum.finalize() == mark)
    };
    check() == Some(true)
}
