//! Warnings for what an author set in Tiled that has no effect in the game.

use super::layers::{Area, Layers};
use super::properties::{self, Owner};
use super::{objects, tile_sets};
use crate::report;
use std::collections::{BTreeMap, HashSet};
use tiled::{Map, Properties, Tileset};
use tommy_data::{Attributes, Layer, Names};

/// Looks at the map, its layers, its objects and its tile sets.
pub fn warn(map: &Map, layers: &Layers, area: Area) {
    let warn = |message| report::warn(map.source.display(), message);
    let warn_of = |place: &str, properties: &Properties, owner| {
        for slip in properties::slips(properties, owner) {
            warn(format!("{place}: {slip}"));
        }
    };
    warn_of("the map", &map.properties, Owner::Map);
    for layer in &layers.all {
        warn_of(
            &format!("layer {:?}", layer.name),
            &layer.properties,
            Owner::Layer,
        );
    }
    for object in layers.objects.iter().flat_map(|(layer, _)| layer.objects()) {
        warn_of(&objects::place(&object), &object.properties, Owner::Object);
    }
    foreground_flags(map, layers, area)
        .into_iter()
        .for_each(warn);
    for set in map.tilesets() {
        for slip in tile_set_slips(set) {
            let problem = tile_sets::fault(set, slip);
            report::warn(problem.file(), problem.cause());
        }
    }
}

/// For each foreground layer, the first cell whose tile is solid or a hazard over a background
/// that is not.
fn foreground_flags(map: &Map, layers: &Layers, area: Area) -> Vec<String> {
    let flags = |tile: tiled::LayerTile| {
        (tile.get_tile()).map_or(Attributes::empty(), |tile| {
            properties::named_flags(&tile.properties)
        })
    };
    let in_role = |role| layers.tiles.iter().filter(move |layer| layer.role == role);
    let behind = |(column, row)| {
        let tiles =
            in_role(Layer::Background).filter_map(|layer| layer.cells.get_tile(column, row));
        Attributes::from_iter(tiles.map(flags))
    };
    let first_in = |layer: &super::layers::RoleLayer| {
        let mut cells = (0..area.columns * area.rows).filter_map(|cell| {
            let position @ (column, row) = area.position(cell);
            let tile = layer.cells.get_tile(column, row)?;
            let (id, set, own) = (tile.id(), tile.tileset_index(), flags(tile));
            (!own.is_empty() && !behind(position).contains(own)).then_some((position, set, id, own))
        });
        let ((column, row), set, id, own) = cells.next()?;
        let mut flags = properties::FLAGS.into_iter();
        let flag = flags.find(|&(_, flag)| own.contains(flag));
        let flag = flag.map_or(properties::SLOPE, |(name, _)| name);
        Some(format!(
            "layer {:?}, column {column}, row {row}{}: `{flag}` on tile {id} of {:?} does nothing \
             in the foreground; paint it on a background layer",
            layer.name,
            report::and_more(cells.count()),
            map.tilesets()[set].name,
        ))
    };
    in_role(Layer::Foreground).filter_map(first_in).collect()
}

/// A slip that many tiles share is told once, at the first of them.
fn tile_set_slips(set: &Tileset) -> Vec<String> {
    let flag_names = Names::from_iter(properties::FLAGS.map(|(name, _)| name));
    let mut tiles_by_slip = BTreeMap::<_, HashSet<_>>::new();
    for (id, tile) in set.tiles() {
        let mut slips = properties::slips(&tile.properties, Owner::Tile);
        let attributes = properties::named_flags(&tile.properties);
        if let Some(flag) = flag_names
            .find(tile.user_type.trim())
            .filter(|_| attributes.is_empty())
        {
            slips.push(format!(
                "its class does nothing; give it a bool property `{flag}`"
            ));
        }
        let has_shapes = (tile.collision.iter()).any(|shapes| !shapes.object_data().is_empty());
        if has_shapes && attributes.is_empty() {
            slips.push("collision shapes do nothing; give it a bool property `solid`".into());
        }
        if tile.animation.is_some() {
            slips.push("the game has no tile animation; a palette cycle can move colours".into());
        }
        for slip in slips {
            tiles_by_slip.entry(slip).or_default().insert(id);
        }
    }
    let of_tiles = tiles_by_slip.into_iter().filter_map(|(slip, ids)| {
        let (first, more) = (ids.iter().min()?, report::and_more(ids.len() - 1));
        Some(format!("tile {first}{more}: {slip}"))
    });
    properties::slips(&set.properties, Owner::TileSet)
        .into_iter()
        .chain(of_tiles)
        .collect()
}
