//! Large pictures that are wanted only now and then.

use super::{Bitmap, Files};
use vga_modex::pcx::{self, Pixels};

const NAME: &str = "packed.pcx";

/// A bitmap kept as a PCX file, in a quarter of the room or less.
#[derive(Clone, Debug)]
pub struct PackedBitmap(Files);

impl PackedBitmap {
    /// `bytes` are those of the file `name`, and have been read as a picture with a palette.
    pub(super) fn of_file(files: &Files, name: &str, bytes: &[u8]) -> Self {
        Self(match files.deflated_contents(name) {
            Some(built_in) => Files::deflated("", &[(NAME, built_in)]),
            None => Files::memory("", [(NAME, bytes.to_vec())]),
        })
    }

    /// The pixels.
    pub fn unpack(&self) -> Bitmap {
        match pcx::decode(&self.0.read(NAME).unwrap_or_default()) {
            Ok(pcx::Picture {
                width,
                height,
                pixels: Pixels::Indexed { indices, .. },
                ..
            }) => Bitmap::new(width.into(), height.into(), indices),
            _ => unreachable!("it was read or written as a picture with a palette"),
        }
    }
}

/// # Panics
/// If the bitmap is empty, or too large for a PCX file.
impl From<Bitmap> for PackedBitmap {
    fn from(bitmap: Bitmap) -> Self {
        let palette = [[0; 3]; 256];
        Self(Files::memory(
            "",
            [(NAME, super::Picture { bitmap, palette }.to_bytes())],
        ))
    }
}

impl Default for PackedBitmap {
    fn default() -> Self {
        Bitmap::blank(1, 1).into()
    }
}

impl PartialEq for PackedBitmap {
    fn eq(&self, other: &Self) -> bool {
        self.unpack() == other.unpack()
    }
}

impl Eq for PackedBitmap {}
