//! What is behind the book in `docs/book`: its figures, and the judge of its exercises.
//!
//! The site and the tests both use it, so a figure that passes here is the one that a reader gets.
//! `tools/book/README.md` says how a page marks its figures.

pub mod exercise;
pub mod figure;
pub mod pages;
pub mod requests;
pub mod views;

/// The value of `name=value` in a block's label.
pub(crate) fn option<'a>(label: &'a str, name: &str) -> Option<&'a str> {
    (label.split(' ')).find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
}

/// The same for a number.
pub fn number_option(label: &str, name: &str) -> Option<u64> {
    option(label, name)?.parse().ok()
}
