//! A program's data files, whose errors say which file is at fault.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::picture::Art;
use crate::sound::{Sample, Song};

/// An [`Asset`](crate::host::Asset) that is built into the program, so that it also works in a
/// browser. The path starts at the folder of your `Cargo.toml`.
///
/// ```
/// let picture = vga_modex::asset!("tests/pictures/cga-4.pcx").art()?;
/// # assert_eq!(picture.palette.len(), 4);
/// # Ok::<(), vga_modex::host::AssetError>(())
/// ```
#[macro_export]
macro_rules! asset {
    ($path:literal) => {
        $crate::host::Asset::new(
            $path,
            &include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path))[..],
        )
    };
}

/// A file's name and contents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    name: String,
    bytes: Cow<'static, [u8]>,
}

/// A file cannot be read, or is not what it was taken for.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct AssetError {
    name: String,
    cause: String,
}

/// The same as the message, since `unwrap` and `main` show this.
impl fmt::Debug for AssetError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl AssetError {
    fn new(name: impl Display, cause: impl Display) -> Self {
        let (name, cause) = (name.to_string(), cause.to_string());
        Self { name, cause }
    }
}

impl Asset {
    /// Bytes from anywhere, such as a part of a game's archive.
    pub fn new(name: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let (name, bytes) = (name.into(), bytes.into());
        Self { name, bytes }
    }

    /// Reads a file while the program runs. As under DOS, the letter case of its name does not matter.
    ///
    /// # Errors
    /// If it cannot be read, as in a browser, or is larger than any picture can be.
    #[cfg(feature = "files")]
    pub fn read(path: impl AsRef<std::path::Path>) -> Result<Self, AssetError> {
        let path = path.as_ref();
        let spelt = (!path.exists()).then(|| super::output::spellings(path).into_iter().next());
        let found = spelt.flatten().unwrap_or_else(|| path.to_owned());
        let bytes = super::store::read_file(&found, crate::picture::pcx::MAX_FILE_BYTES);
        let bytes = bytes.map_err(|cause| AssetError::new(path.display(), cause))?;
        Ok(Self::new(found.display().to_string(), bytes))
    }

    /// The contents as they are.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn named<T>(&self, outcome: Result<T, impl Display>) -> Result<T, AssetError> {
        outcome.map_err(|cause| AssetError::new(&self.name, cause))
    }

    /// A PCX, GIF, LBM, BMP or PNG picture, as [`Art::decode`] reads it.
    pub fn art(&self) -> Result<Art, AssetError> {
        self.named(Art::decode(&self.bytes))
    }

    /// A VOC or WAV sound, as [`Sample::decode`] reads it.
    pub fn sample(&self) -> Result<Sample, AssetError> {
        self.named(Sample::decode(&self.bytes))
    }

    /// IMF music, as [`Song::from_imf`] reads it.
    pub fn imf(&self, ticks_a_second: u32) -> Result<Song, AssetError> {
        self.named(Song::from_imf(&self.bytes, ticks_a_second))
    }

    /// Music in the text format of [`Song::parse`].
    #[cfg(feature = "files")]
    pub fn song(&self) -> Result<Song, AssetError> {
        self.named(Song::parse(&crate::text::decode(&self.bytes)))
    }

    /// Sounds in the text format of [`Effects::parse`](crate::sound::Effects::parse).
    #[cfg(feature = "files")]
    pub fn effects(&self) -> Result<crate::sound::Effects, AssetError> {
        self.named(crate::sound::Effects::parse(&crate::text::decode(
            &self.bytes,
        )))
    }
}
