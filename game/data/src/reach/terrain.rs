//! What the map's tiles are to Tommy.

use super::feature::{Effect, Feature, Launch, cell, top_of, widened};
use super::{CELL, Physique};
use crate::episode::{Area, Rules};
use crate::{Attributes, Level};

/// How far he can go into a deadly tile and live.
const HARM_SLACK: i32 = 4;
/// His hands reach so many rows down from the top of his body.
const HANDS: i32 = 12;

pub fn features(level: &Level, rules: &Rules, tommy: &Physique) -> Vec<Feature> {
    let (columns, rows) = (level.map.columns() as i32, level.map.rows() as i32);
    let mut all = Vec::new();
    for place in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        add_cell(&mut all, place, level, rules, tommy);
    }
    if !rules.hurt.bottomless {
        let floor = cell((0, rows)).joined(cell((columns, rows)));
        all.push((top_of(floor), Effect::Pad(tommy.jump)));
    }
    all
}

/// Where his feet cannot be because of a solid box.
pub fn wall(area: Area, tommy: &Physique) -> Feature {
    let sides = (tommy.body.width - 1) / 2 - tommy.pace / 2;
    let area = widened(area, sides.max(0), 0, tommy.least_height - 1);
    (area, Effect::Wall)
}

/// Where he can stand on top of an area.
pub fn floor(area: Area, tommy: &Physique) -> Area {
    widened(top_of(area), tommy.body.width / 2, 0, 0)
}

fn add_cell(
    all: &mut Vec<Feature>,
    (column, row): (i32, i32),
    level: &Level,
    rules: &Rules,
    tommy: &Physique,
) {
    let (tile, area) = (level.attributes_at(column, row), cell((column, row)));
    let (jump, height) = (Effect::Pad(tommy.jump), tommy.body.height);
    if tile.contains(Attributes::SOLID) {
        // His corners sink into a hill, so there only his feet are kept out.
        let far = 1 + (tommy.body.width + CELL - 1) / CELL;
        let is_hill = (column - far..=column + far).any(|column| {
            (row - far + 1..row + far).any(|row| level.attributes_at(column, row).slope().is_some())
        });
        all.push(match is_hill {
            true => (area, Effect::Wall),
            false => wall(area, tommy),
        });
    }
    let is_buried = (level.attributes_at(column, row - 1)).contains(Attributes::SOLID) && row > 0;
    if tile.contains(Attributes::DEADLY) {
        let lid = i32::from(tile.contains(Attributes::SOLID_TOP));
        let above = lid - HARM_SLACK * (1 - lid);
        all.push((widened(area, 0, above, 0), Effect::Wall));
    }
    if let Some(slope) = tile.slope() {
        let ground = widened(area, 0, slope.left().max(slope.right()) - CELL, 0);
        all.push((widened(floor(ground, tommy), 0, 0, ground.height), jump));
    } else if tile.contains(Attributes::SOLID_TOP) && !is_buried {
        all.push((floor(area, tommy), jump));
    }
    if tile.contains(Attributes::HAZARD) && rules.hurt.hazard_damage > 0 {
        let bounce = Launch {
            rise: rules.hurt.hazard_bounce,
            ..Launch::default()
        };
        all.extend((bounce.rise > 0).then(|| (tommy.touching(area), Effect::Pad(bounce))));
    }
    if let Some(climb) = (rules.climb.as_ref()).filter(|_| tile.contains(Attributes::CLIMB)) {
        let above = match tile.contains(Attributes::SOLID_TOP) {
            true => 1,
            false => (HANDS + 2 - height).min(1),
        };
        all.push((widened(area, climb.reach, above, height), jump));
    }
}
