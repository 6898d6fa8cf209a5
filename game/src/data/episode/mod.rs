//! What the 1994 formats have no place for.
