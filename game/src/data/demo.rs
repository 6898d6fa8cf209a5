//! Recorded input.
