//! A map's tiles and objects as a level of the game.

use super::colours::LevelColours;
use crate::palette::{Slots, Zero};
use crate::tmx::{Grid, SourceLevel};
use tommy_data::episode::{LevelExtras, VERSION};
use tommy_data::{Backdrop, Level, Map, Scenery, Sky, TILE_SIZE, Tiles};

/// The level in its finished palette.
pub fn assemble(source: SourceLevel, colours: LevelColours) -> Level {
    let scenery = scenery(&source, &colours);
    let (slots, cycles) = (&colours.slots, colours.cycles);
    let behind = scenery
        .sky
        .as_ref()
        .map_or(Zero::Black, |_| Zero::Transparent);
    let mut map = Map::new(source.columns, source.rows);
    let cells = source.background.cells.iter().zip(&source.foreground.cells);
    for (cell, (background, &foreground)) in cells.enumerate() {
        map.set(
            cell % source.columns,
            cell / source.columns,
            background.unwrap_or(0),
            foreground,
        );
    }
    let has_foreground = source.foreground.cells.iter().any(Option::is_some);
    let is_plain_1994 = source.objects.is_empty()
        && cycles.is_empty()
        && source.title.is_none()
        && source.music.is_none();
    Level {
        name: source
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase(),
        map,
        background: tiles(&source.background, slots, behind),
        foreground: has_foreground.then(|| tiles(&source.foreground, slots, Zero::Transparent)),
        palette: slots.to_palette(source.palette.as_ref()),
        scenery,
        extras: (!is_plain_1994).then(|| LevelExtras {
            version: VERSION,
            title: source.title.unwrap_or_default(),
            music: source.music,
            cycles,
            objects: source.objects,
        }),
    }
}

fn scenery(level: &SourceLevel, colours: &LevelColours) -> Scenery {
    let (source, mut matcher) = (&level.scenery, colours.slots.matcher());
    let backdrops = source.backdrops.iter().map(|(backdrop, image)| Backdrop {
        picture: matcher
            .bitmap(&image.pixels, image.width, Zero::Transparent)
            .into(),
        ..*backdrop
    });
    let is_lava = |cycle| Some(cycle) == source.lava.as_ref();
    Scenery {
        sky: colours.sky.map(|colour| Sky {
            colour,
            copper: source.copper.clone(),
            backdrops: backdrops.collect(),
        }),
        darkness: source.darkness.clone(),
        water: colours.water.clone(),
        lava: (level.cycles.iter().position(is_lava)).map(|at| colours.cycles[at]),
    }
}

fn tiles(grid: &Grid, slots: &Slots, zero: Zero) -> Tiles {
    let (mut tiles, mut matcher) = (Tiles::blank(grid.used.len()), slots.matcher());
    for (number, (used, unused)) in grid.used.iter().zip(&grid.unused).enumerate() {
        if let Some(tile) = used.as_ref().or(unused.as_ref()) {
            tiles.pictures[number] = matcher.bitmap(&tile.pixels, TILE_SIZE, zero);
            tiles.attributes[number] = tile.attributes;
        }
    }
    tiles
}
