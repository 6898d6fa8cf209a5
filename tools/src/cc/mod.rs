//! `modex cc`.
