//! High-score tables.
