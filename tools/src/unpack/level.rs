//! A level as a Tiled map with two tile sets.

use crate::image::Indexed;
use crate::output::{Contents, Stems};
use crate::sheet;
use crate::tmx::{ColourCycle, SceneryXml, write};
use tommy_data::episode::Cycle;
use tommy_data::{Layer, Level, Tiles};

/// Returns the map's path, for the manifest.
pub fn add(level: &Level, stems: &mut Stems, files: &mut Contents) -> String {
    let stem = stems.take(&level.name);
    let mut layer = |layer: Layer, name: &str, tiles: Option<&Tiles>| write::TileLayer {
        name: layer.to_string(),
        tile_set: tiles.map(|tiles| {
            (
                add_tile_set(name, layer, tiles, level, files),
                layer.tile_count(),
            )
        }),
        cells: level
            .map
            .cells(layer)
            .map(|(.., tile)| tile.map(usize::from))
            .collect(),
    };
    let mut map = write::Map {
        columns: level.map.columns(),
        rows: level.map.rows(),
        layers: vec![
            layer(Layer::Background, &stem, Some(&level.background)),
            layer(
                Layer::Foreground,
                &stems.take(&format!("{stem}-front")),
                level.foreground.as_ref(),
            ),
        ],
        ..write::Map::default()
    };
    if let Some(extras) = &level.extras {
        map.title = &extras.title;
        map.music = extras.music.as_deref().unwrap_or_default();
        map.objects = &extras.objects;
        map.cycles = extras
            .cycles
            .iter()
            .filter_map(|cycle| colours_of(cycle, level))
            .collect();
    }
    let pictures = (level.scenery.backdrops().iter().zip(1..)).map(|(backdrop, number)| {
        let path = format!("backdrops/{stem}-{number}");
        let picture = Indexed::displayed(backdrop.picture.unpack(), &level.palette);
        files.insert(format!("{path}.png"), picture.keyed().to_png());
        format!("../{path}")
    });
    let lava = (level.scenery.lava).and_then(|cycle| colours_of(&cycle, level));
    let pictures = Vec::from_iter(pictures);
    map.scenery = SceneryXml::new(&level.scenery, &level.palette, lava, &pictures);
    let path = format!("levels/{stem}.tmx");
    files.insert(path.clone(), map.into_tmx());
    path
}

/// Returns its path from the map.
fn add_tile_set(
    name: &str,
    layer: Layer,
    tiles: &Tiles,
    level: &Level,
    files: &mut Contents,
) -> String {
    let picture = Indexed::displayed(sheet::tiles(layer, tiles), &level.palette);
    let picture = if layer == Layer::Foreground || level.scenery.sky.is_some() {
        picture.keyed()
    } else {
        picture
    };
    let columns = sheet::tile_columns(layer);
    let tile_set = write::TileSet {
        name,
        columns,
        rows: layer.tile_count() / columns,
        layer,
        attributes: &tiles.attributes,
    };
    files.insert(format!("tiles/{name}.png"), picture.to_png());
    files.insert(format!("tiles/{name}.tsx"), tile_set.to_tsx());
    format!("../tiles/{name}.tsx")
}

/// `None` for a cycle of one colour, which changes nothing.
fn colours_of(cycle: &Cycle, level: &Level) -> Option<ColourCycle> {
    let colours = level.palette[cycle.first.into()..][..cycle.count.into()].to_vec();
    (colours.len() > 1).then_some(ColourCycle {
        period: cycle.period,
        colours,
    })
}
