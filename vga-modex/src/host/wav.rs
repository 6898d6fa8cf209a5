//! Writing the machine's sound to a WAV file.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

/// A WAV file counts its bytes, header included, in 32 bits.
const MAX_SAMPLES: usize = (u32::MAX as usize - 1024) / size_of::<i16>();

/// A WAV file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WavError {
    path: PathBuf,
    cause: hound::Error,
}

/// A mono 16-bit WAV file being written.
pub struct WavWriter {
    path: PathBuf,
    file: hound::WavWriter<BufWriter<File>>,
}

impl WavWriter {
    /// Creates or replaces the file, for `rate` samples a second.
    pub fn create(path: impl AsRef<Path>, rate: u32) -> Result<Self, WavError> {
        let path = path.as_ref().to_owned();
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let file = hound::WavWriter::create(&path, format).map_err(naming(&path))?;
        Ok(Self { path, file })
    }

    /// Appends samples.
    pub fn write(&mut self, samples: &[i16]) -> Result<(), WavError> {
        let written = if self.file.len() as usize + samples.len() > MAX_SAMPLES {
            Err(io::Error::other("a WAV file holds at most 4 GiB").into())
        } else {
            let write = |&sample| self.file.write_sample(sample);
            samples.iter().try_for_each(write)
        };
        written.map_err(naming(&self.path))
    }

    /// Completes the header. Dropping the writer does so too, but cannot report a failure.
    pub fn finish(self) -> Result<(), WavError> {
        self.file.finalize().map_err(naming(&self.path))
    }
}

fn naming(path: &Path) -> impl FnOnce(hound::Error) -> WavError {
    move |cause| WavError {
        path: path.to_owned(),
        cause,
    }
}
