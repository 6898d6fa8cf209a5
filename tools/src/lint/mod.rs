//! An author's slips: what the game accepts in a data set, but nobody would mean.
//!
//! These are warnings and not faults, because sets that have them can be played. What leaves no
//! trace in a data set, such as a misspelt tile property, is found by `tmx::lint`.

mod audio;
mod devices;
mod level;
mod moves;
mod pits;
mod reach;
mod rules;
mod text;

pub use text::note_lacking;

use crate::report;
use std::collections::BTreeMap;
use std::path::PathBuf;
use tommy_data::episode::Placement;
use tommy_data::{DataSet, Level, Problem, level_extras_file};

/// Where the parts of a data set came from, so that a message points at what the author edits.
#[derive(Default)]
pub struct Origins {
    /// By the name of each file in the data set.
    pub files: BTreeMap<String, PathBuf>,
    /// For each level that was built from a map just now.
    pub maps: Vec<MapOrigin>,
}

/// How Tiled shows the parts of a level.
#[derive(Clone, Default)]
pub struct MapOrigin {
    /// The column and row of the level's top-left cell.
    pub corner: (i32, i32),
    /// For each of the level's objects.
    pub object_ids: Vec<u32>,
}

impl MapOrigin {
    /// How a message names the object at `index`.
    pub fn object(&self, index: usize, object: &Placement) -> String {
        match self.object_ids.get(index) {
            // Tiled before 0.11 gave objects no ids.
            Some(0) | None => object.to_string(),
            Some(id) => format!("{object} (object {id})"),
        }
    }
}

impl Origins {
    /// The cause of a fault in `data`, with the id of the object that it starts with, if any.
    pub fn with_object_id(&self, problem: &Problem, data: &DataSet) -> String {
        let in_level = |(level, (Level { extras, .. }, origin)): (usize, (&Level, &MapOrigin))| {
            let objects = &extras
                .as_ref()
                .filter(|_| problem.file() == level_extras_file(level + 1))?
                .objects;
            objects.iter().enumerate().find_map(|(index, object)| {
                let rest = problem.cause().strip_prefix(&format!("{object}:"))?;
                Some(format!("{}:{rest}", origin.object(index, object)))
            })
        };
        let mut levels = data.levels.iter().zip(&self.maps).enumerate();
        levels
            .find_map(in_level)
            .unwrap_or_else(|| problem.cause().to_owned())
    }

    fn file(&self, name: &str) -> String {
        (self.files.get(name)).map_or_else(|| name.to_owned(), |path| path.display().to_string())
    }

    fn map(&self, level: usize) -> MapOrigin {
        self.maps.get(level).cloned().unwrap_or_default()
    }

    fn warn(&self, name: &str, message: impl std::fmt::Display) {
        report::warn(self.file(name), message);
    }
}

/// Prints a warning for each slip. The names in `data` must be resolved; it may have faults.
pub fn warn(data: &DataSet, origins: &Origins) {
    let rules = data.extras.rules.clone().unwrap_or_default();
    rules::warn(data, &rules, origins);
    moves::warn(data, &rules, origins);
    audio::warn(data, &rules, origins);
    for (index, unreached) in reach::of_each_level(data, &rules, origins) {
        level::warn(data, &rules, index, origins, unreached);
    }
    text::note(data, &rules, origins);
}
