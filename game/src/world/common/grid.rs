//! A level's map as a grid of cells with attributes.

pub use crate::data::CELL;
use crate::data::{Attributes, Level};

#[derive(Clone, Copy)]
pub struct Grid<'a> {
    level: &'a Level,
    pub columns: i32,
    pub rows: i32,
}

impl<'a> Grid<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            columns: level.map.columns() as i32,
            rows: level.map.rows() as i32,
        }
    }

    /// Whether a cell has all of these attributes. Cells outside the map are background tile 0.
    pub fn has(self, attribute: Attributes, column: i32, row: i32) -> bool {
        self.at(column, row).contains(attribute)
    }

    pub fn at(self, column: i32, row: i32) -> Attributes {
        self.level.attributes_at(column, row)
    }
}
