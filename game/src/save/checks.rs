//! Refusing the numbers of a save that the rules could not do arithmetic on, or could not look up.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::data::PICTURE_WIDTH;
use crate::world::Content;
use crate::world::common::grid::CELL;
use crate::world::content::spelling_in;

pub type Checked<T> = Result<T, String>;

/// Well outside any map, and well inside what the arithmetic can take.
pub const PLACES: RangeInclusive<i32> = -(1 << 20)..=1 << 20;
pub const OFFSETS: RangeInclusive<i32> = -2 * PICTURE_WIDTH as i32..=2 * PICTURE_WIDTH as i32;
pub const SPEEDS: RangeInclusive<i32> = -CELL..=CELL;

pub fn misfit(what: &str) -> String {
    format!("{what} does not fit this game's data")
}

pub fn require(holds: bool, what: &str) -> Checked<()> {
    holds.then_some(()).ok_or_else(|| misfit(what))
}

pub fn within(range: RangeInclusive<i32>, number: i32, what: &str) -> Checked<i32> {
    require(range.contains(&number), what).map(|()| number)
}

/// A place among the objects of a level's map.
pub fn placement(index: usize, level: usize, content: &Content) -> Checked<usize> {
    require(
        index < content.circuit(level).wires.len(),
        "an object in it",
    )
    .map(|()| index)
}

/// The rules' own spelling of a name, which they must have.
pub fn known<T>(kinds: &BTreeMap<String, T>, name: &str) -> Checked<String> {
    spelling_in(kinds, name)
        .cloned()
        .ok_or_else(|| misfit(&format!("its {name:?}")))
}
