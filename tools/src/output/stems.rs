//! File names made from the names inside a data set.

use std::collections::BTreeSet;

/// Hands out file names that are safe on every system and differ from each other.
#[derive(Default)]
pub struct Stems(BTreeSet<String>);

impl Stems {
    /// `wanted` or something like it, without an extension.
    pub fn take(&mut self, wanted: &str) -> String {
        // At four bytes a letter, this leaves room for a suffix in a name of 255 bytes.
        const LONGEST: usize = 48;
        let safe = |c: char| {
            if c.is_alphanumeric() || c == '-' {
                c
            } else {
                '_'
            }
        };
        let stem: String = wanted
            .to_lowercase()
            .chars()
            .take(LONGEST)
            .map(safe)
            .collect();
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        (std::iter::once(stem.clone()).chain(numbered))
            .find(|stem| !stem.is_empty() && self.0.insert(stem.clone()))
            .expect("the numbers never run out")
    }
}
