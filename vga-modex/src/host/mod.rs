//! The outside world.

#[cfg(feature = "audio")]
mod audio;
pub mod scores;
pub mod store;
mod wav;
