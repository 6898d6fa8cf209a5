//! File formats.

pub mod demo;
pub mod episode;
