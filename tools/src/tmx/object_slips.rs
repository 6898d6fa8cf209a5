//! What is wrong with the maps' objects, kept so that one build can tell it all.

use crate::report::Problems;
use tommy_data::Problem;

/// The faults that reading carried on past.
#[derive(Default)]
pub struct ObjectSlips {
    /// Each left its object out, or gave it a stand-in for a value.
    pub(super) faults: Vec<Problem>,
    /// Lines that are no object's path.
    pub(super) stray_lines: Vec<Problem>,
    /// Whether the build got as far as to check the objects against the rules.
    pub are_objects_checked: bool,
}

impl ObjectSlips {
    /// Whether the levels differ from what their maps say.
    pub fn has_stand_ins(&self) -> bool {
        !self.faults.is_empty()
    }

    /// `outcome`, or its faults together with these.
    pub fn join<T>(self, outcome: Result<T, Problems>) -> Result<T, Problems> {
        let mut faults = self.faults;
        faults.extend(
            outcome
                .as_ref()
                .err()
                .into_iter()
                .flat_map(|it| it.0.clone()),
        );
        // A line is not to blame while an object of its map may lack a path.
        let mut lines = self.stray_lines;
        lines.retain(|line| {
            !(faults.iter()).any(|it| it.file() == line.file() && it.cause().contains("`path`"))
        });
        if self.are_objects_checked {
            faults.extend(lines);
        }
        if faults.is_empty() {
            outcome
        } else {
            Err(Problems(faults))
        }
    }
}
