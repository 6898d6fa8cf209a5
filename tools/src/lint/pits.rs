//! Holes in a map's bottom row. Nothing can leave the map, so its edge is a floor that is not drawn.

use super::MapOrigin;
use std::collections::HashSet;
use tommy_data::episode::{LevelExtras, Role, Rules};
use tommy_data::{Attributes, Level, TILE_SIZE};

/// One for each run of bottom cells that Tommy could fall into and stand in unharmed.
pub fn slips(
    level: &Level,
    extras: &LevelExtras,
    rules: &Rules,
    origin: &MapOrigin,
) -> Vec<String> {
    let start = (extras.objects.iter())
        .find(|object| object.role(rules) == Some(Role::Start) && object.is_inside(level));
    let Some((x, y)) = start.map(|start| start.feet()) else {
        return Vec::new();
    };
    if rules.hurt.bottomless {
        return Vec::new();
    }
    // Under the 1994 rules his feet are in the floor's cell, so start from just above them.
    let cell = TILE_SIZE as i32;
    let open = open_cells(level, (x / cell, (y - cell / 2).max(0) / cell));
    let bottom = level.map.rows() as i32 - 1;
    let is_hazard = |column, row| {
        level
            .attributes_at(column, row)
            .intersects(Attributes::HAZARD | Attributes::DEADLY)
    };
    let holes: Vec<_> = (0..level.map.columns() as i32)
        .filter(|&column| open.contains(&(column, bottom)))
        .filter(|&column| !is_hazard(column, bottom) && !is_hazard(column, bottom - 1))
        .map(|column| column + origin.corner.0)
        .collect();
    let slip = |run: &[i32]| {
        let columns = match run {
            [first, .., last] => format!("columns {first} to {last}"),
            _ => format!("column {}", run[0]),
        };
        format!(
            "{columns}, row {}: the map's bottom edge is an invisible floor here, not a fatal \
             drop; paint solid or `hazard` tiles in this row",
            bottom + origin.corner.1
        )
    };
    holes
        .chunk_by(|left, right| left + 1 == *right)
        .map(slip)
        .collect()
}

/// The cells that no solid side parts from `start`.
fn open_cells(level: &Level, start: (i32, i32)) -> HashSet<(i32, i32)> {
    const MOVES: [(i32, i32, Attributes); 4] = [
        (0, 1, Attributes::SOLID_TOP),
        (0, -1, Attributes::SOLID_BOTTOM),
        (1, 0, Attributes::SOLID_LEFT),
        (-1, 0, Attributes::SOLID_RIGHT),
    ];
    let (columns, rows) = (0..level.map.columns() as i32, 0..level.map.rows() as i32);
    let (mut open, mut pending) = (HashSet::from([start]), vec![start]);
    while let Some((from_column, from_row)) = pending.pop() {
        for (across, down, side) in MOVES {
            let next @ (column, row) = (from_column + across, from_row + down);
            let cell = level.attributes_at(column, row);
            // He walks along a platform's top, never sideways into its cell from a hole beside it.
            let blocks = cell.intersects(side | Attributes::SLOPE)
                || (down == 0 && cell.contains(Attributes::SOLID_TOP));
            if columns.contains(&column) && rows.contains(&row) && !blocks && open.insert(next) {
                pending.push(next);
            }
        }
    }
    open
}
