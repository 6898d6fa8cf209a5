//! Waypoints that a level cannot have, which the search would pass at once or never.

use crate::leg::{Leg, episode};
use crate::route::{Aim, Waypoint};
use std::slice;
use tommy::data::{Difficulty, Names};
use tommy::world::{Content, World};

/// The error has a line for each slip.
pub fn route(route: &[Waypoint], content: &Content, level: usize) -> Result<(), String> {
    // One route serves every difficulty, though some leave things out.
    let starts = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
        .map(|difficulty| World::with_difficulty(content, 0, level, difficulty));
    if starts[0].episode().is_none() {
        return Err("the bot plays only episodes, and this data set has no rules".into());
    }
    let map = &content.data().levels[level].map;
    let (columns, rows) = (map.columns() as i32, map.rows() as i32);
    let signals = Names::from_iter(content.circuit(level).names.all());
    let is_done_at_start = |waypoint| {
        let legs = Leg::all(slice::from_ref(waypoint), content, level);
        starts.iter().all(|world| legs[0].is_done(world))
    };
    let mut secrets = 0;
    let slips = Vec::from_iter(route.iter().filter_map(|waypoint| {
        let (column, row) = waypoint.cell;
        secrets += u32::from(waypoint.aim == Aim::Secret);
        let has_too_few = |world| episode(world).secrets().total < secrets;
        let cause = match &waypoint.aim {
            _ if !(0..columns).contains(&column) || !(0..rows).contains(&row) => format!(
                "the cell is outside the map, whose columns are 0 to {} and rows 0 to {}",
                columns - 1,
                rows - 1
            ),
            Aim::Signal(name, _) if signals.find(name).is_none() => {
                format!(
                    "the level has no signal {name:?}{}",
                    signals.suggestion(name)
                )
            }
            Aim::Take if is_done_at_start(waypoint) => "the map has no item there".into(),
            Aim::Beat if is_done_at_start(waypoint) => "the level has no boss".into(),
            Aim::Secret if starts.iter().all(has_too_few) => "the level has no more secrets".into(),
            _ => return None,
        };
        Some(format!("{}: {cause}", waypoint.source))
    }));
    if slips.is_empty() {
        Ok(())
    } else {
        Err(slips.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::route::parse;
    use tommy::data::{BuiltIn, DataSet};

    #[test]
    fn each_slip_is_named() {
        let content = Content::new(DataSet::load(&BuiltIn::FirstSteps.files()).unwrap());
        for (lines, cause) in [
            (
                "take 0 0\n".into(),
                "line 1: take 0 0: the map has no item there",
            ),
            ("quiet gate 1 1\n".into(), "no signal \"gate\""),
            ("go 300 1\n".into(), "outside the map"),
            ("+ go 1 -1\n".into(), "outside the map"),
            ("beat 1 1\n".into(), "no boss"),
            ("secret 1 1\n".repeat(20), "no more secrets"),
        ] {
            let error = route(&parse(&(lines + "exit 1 1")).unwrap(), &content, 0).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn an_item_of_the_map_may_be_taken() {
        let content = Content::new(DataSet::load(&BuiltIn::FirstSteps.files()).unwrap());
        let objects = &content.data().levels[0].extras.as_ref().unwrap().objects;
        let (x, y) = objects.iter().find(|it| it.kind == "coin").unwrap().feet();
        let text = format!("take {}, {}\nexit 1 1", x / 16, y / 16);
        assert_eq!(route(&parse(&text).unwrap(), &content, 0), Ok(()));
    }
}
