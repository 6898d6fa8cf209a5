//! Digitised sounds.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

type Frames = LazyLock<Vec<i16>, Box<dyn FnOnce() -> Vec<i16> + Send>>;

/// The 16-bit value of a signal of 1.0.
pub(super) const FULL_SCALE: f32 = 32_768.0;

pub(super) fn widen(frame: u8) -> i16 {
    (i16::from(frame) - 128) << 8
}

/// A mono sound for a sample channel. Clones share the data.
#[derive(Clone, Debug)]
pub struct Sample {
    rate: u32,
    length: usize,
    frames: Arc<Frames>,
}

impl Sample {
    /// A sound of signed 16-bit frames, `rate` of them a second.
    pub fn from_i16(rate: u32, frames: &[i16]) -> Self {
        let frames = frames.to_vec();
        Self::deferred(rate, frames.len(), || frames)
    }

    /// A sound of unsigned 8-bit frames with silence at 128, as a Sound Blaster takes them.
    pub fn from_u8(rate: u32, frames: &[u8]) -> Self {
        Self::from_i16(rate, &frames.iter().copied().map(widen).collect::<Vec<_>>())
    }

    /// How long the sound lasts.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.length as u64) / self.rate
    }

    /// A sound of `length` frames, which are not computed until they are heard.
    pub(super) fn deferred(
        rate: u32,
        length: usize,
        compute: impl FnOnce() -> Vec<i16> + Send + 'static,
    ) -> Self {
        Self {
            rate: rate.max(1),
            length,
            frames: Arc::new(LazyLock::new(Box::new(compute))),
        }
    }

    /// The frames in a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The sound itself.
    pub fn frames(&self) -> &[i16] {
        &self.frames
    }
}
