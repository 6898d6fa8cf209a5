//! The drawing API.
