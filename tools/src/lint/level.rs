//! Levels that cannot be finished, and objects that cannot do their job where they stand.

use super::reach::{Slips, ends_level};
use super::text::placeholder_slips;
use super::{MapOrigin, Origins, devices, pits};
use tommy_data::episode::{Cycle, LevelExtras, Placement, Role, Rules, Size, TOMMY};
use tommy_data::{Attributes, CELL, DataSet, Layer, Level, level_extras_file};

/// `unreached` is what [`reach::of_each_level`](super::reach::of_each_level) found in this one.
pub fn warn(data: &DataSet, rules: &Rules, index: usize, origins: &Origins, unreached: Slips) {
    let (level, file) = (&data.levels[index], level_extras_file(index + 1));
    let warn = |message: String| origins.warn(&file, message);
    let origin = origins.map(index);
    let Some(extras) = &level.extras else {
        if !rules.game.warp {
            let lack = match origins.maps.is_empty() {
                true => "the file is missing, so its level has",
                false => "the map has no objects, so it has",
            };
            warn(format!(
                "{lack} the 1994 start and enemies, and no \"exit\""
            ));
        }
        return;
    };
    if !extras
        .objects
        .iter()
        .any(|object| ends_level(object, rules))
    {
        warn("the level has no \"exit\", nor an item that is a `goal`, so it cannot be won".into());
    }
    for (index, object) in extras.objects.iter().enumerate() {
        let Some(role) = object.role(rules).filter(|_| object.is_inside(level)) else {
            continue;
        };
        let slips = burial(object, role, rules, level)
            .into_iter()
            .chain(text_slips(object, role));
        slips.for_each(|slip| warn(format!("{}: {slip}", origin.object(index, object))));
    }
    for (index, slip) in devices::slips(level, extras, rules)
        .into_iter()
        .chain(unreached)
    {
        warn(format!(
            "{}: {slip}",
            origin.object(index, &extras.objects[index])
        ));
    }
    pits::slips(level, extras, rules, &origin)
        .into_iter()
        .for_each(warn);
    harmless_hazard(level, rules, &origin)
        .into_iter()
        .for_each(warn);
    unseen_cycles(data, level, extras)
        .into_iter()
        .for_each(warn);
}

fn burial(object: &Placement, role: Role, rules: &Rules, level: &Level) -> Option<String> {
    let is_solid = |cell: Attributes| cell.contains(Attributes::SOLID);
    let body = match role {
        // It may be a switch in a wall, or a mark in a basin's side.
        Role::Device => return None,
        Role::Enemy => rules.characters[&object.kind].body,
        // A box of Tommy's in a wall is a fault, which the loader reports.
        Role::Start | Role::Checkpoint if rules.characters[TOMMY].body.is_some() => return None,
        _ => None,
    };
    // A box that starts within a cell is not stopped by it, and so sinks into a floor or wall.
    let is_buried = match body {
        Some(body) => object.cells_under(body, level).any(is_solid),
        None => {
            let (width, height) = (object.width.max(1), object.height.max(CELL));
            object
                .cells_under(Size { width, height }, level)
                .all(is_solid)
        }
    };
    is_buried.then(|| "it is buried in solid tiles; move it into the open".to_owned())
}

fn text_slips(object: &Placement, role: Role) -> Vec<String> {
    match (role == Role::Sign, object.text.is_empty()) {
        (true, true) => return vec!["it says nothing; give it a property `text`".into()],
        (false, false) => return vec!["`text` does nothing here; only a \"sign\" shows it".into()],
        _ => {}
    }
    placeholder_slips(&object.text)
}

fn harmless_hazard(level: &Level, rules: &Rules, origin: &MapOrigin) -> Option<String> {
    let mut cells = level
        .map
        .cells(Layer::Background)
        .map(|(column, row, _)| (column as i32, row as i32));
    let (column, row) = cells
        .find(|&(column, row)| {
            level
                .attributes_at(column, row)
                .contains(Attributes::HAZARD)
        })
        .filter(|_| rules.hurt.hazard_damage == 0)?;
    Some(format!(
        "column {}, row {}: `hazard` does nothing without a `hazard_damage` in the rules",
        column + origin.corner.0,
        row + origin.corner.1
    ))
}

fn unseen_cycles(data: &DataSet, level: &Level, extras: &LevelExtras) -> Vec<String> {
    let tiles = level
        .foreground
        .iter()
        .chain([&level.background])
        .flat_map(|tiles| &tiles.pictures);
    let sprites = data
        .extras
        .strips
        .iter()
        .flat_map(|strip| &strip.sprites)
        .chain(&data.sprites);
    let mut is_drawn = [false; 256];
    let backdrops = Vec::from_iter(
        level
            .scenery
            .backdrops()
            .iter()
            .map(|it| it.picture.unpack()),
    );
    for bitmap in tiles
        .chain(&backdrops)
        .chain(sprites.map(|sprite| &sprite.bitmap))
    {
        bitmap
            .pixels()
            .iter()
            .for_each(|&index| is_drawn[usize::from(index)] = true);
    }
    let slip = |cycle: &Cycle| {
        let mut drawn = is_drawn[cycle.first.into()..]
            .iter()
            .take(cycle.count.into());
        let [red, green, blue] = level.palette[usize::from(cycle.first)];
        (!drawn.any(|&is_drawn| is_drawn)).then(|| {
            format!("the cycle from #{red:02x}{green:02x}{blue:02x} does nothing: no tile has exactly one of its colours")
        })
    };
    let cycles = extras.cycles.iter();
    (cycles.filter(|&&it| Some(it) != level.scenery.lava))
        .filter_map(slip)
        .collect()
}
