//! Moves that Tommy cannot make, though the rules or a map offer them.

use super::Origins;
use tommy_data::episode::{Rules, TOMMY};
use tommy_data::{Attributes, DataSet, Layer, TextKind, level_extras_file};

/// The keys of the rules that need Tommy to have a `body`.
const NEED_A_BODY: [&[&str]; 4] = [
    &["crouch"],
    &["climb"],
    &["swim"],
    &["jump", "drops_through"],
];

pub fn warn(data: &DataSet, rules: &Rules, origins: &Origins) {
    if rules.characters[TOMMY].body.is_none() {
        for entry in rules.entries() {
            if NEED_A_BODY.iter().any(|path| entry.path == *path) {
                let (line, key) = (entry.line, entry.path.join("."));
                let cause = format!("line {line}: `{key}` does nothing unless Tommy has a `body`");
                origins.warn(TextKind::RULES_FILE, cause);
            }
        }
    }
    for (index, level) in data
        .levels
        .iter()
        .enumerate()
        .filter(|_| rules.climb.is_none())
    {
        let cells = level.map.cells(Layer::Background);
        let ladder = (cells.map(|(column, row, _)| (column as i32, row as i32)))
            .find(|&(column, row)| level.attributes_at(column, row).contains(Attributes::CLIMB));
        if let Some((column, row)) = ladder {
            let corner = origins.map(index).corner;
            let (column, row) = (column + corner.0, row + corner.1);
            let cause = format!(
                "column {column}, row {row}: `climb` does nothing without `[climb]` in the rules"
            );
            origins.warn(&level_extras_file(index + 1), cause);
        }
    }
}
