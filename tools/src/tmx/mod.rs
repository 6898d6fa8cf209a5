//! Tiled's maps, tile sets and templates, in XML or JSON.

mod flatten;
mod json;
mod layers;
mod lint;
mod object_slips;
mod objects;
mod properties;
mod sanitise;
mod scenery;
mod tile_sets;
pub mod write;
mod write_scenery;
mod xml;

pub use flatten::Grid;
pub use object_slips::ObjectSlips;
pub use properties::ColourCycle;
pub use scenery::SourceScenery;
pub use tile_sets::Tile;
pub use write_scenery::SceneryXml;

use crate::input;
use crate::lint::MapOrigin;
use crate::manifest::Version;
use crate::{report, source_path};
use flatten::Flattener;
use layers::Layers;
use sanitise::{Root, Sanitised};
use std::cell::{Cell, RefCell};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use tile_sets::TileSets;
use tommy_data::episode::Placement;
use tommy_data::{Layer, Palette, Problem, TILE_SIZE};
use vga_modex::text;

/// Room for many layers of the largest map in Tiled's wordiest format.
const MAX_FILE_BYTES: u64 = 32 << 20;
/// For one map. Tile sets and templates can name each other, and so go round for ever.
const MOST_FILES: usize = 200;

/// A level as a map describes it, still in true colour.
pub struct SourceLevel {
    pub path: PathBuf,
    pub columns: usize,
    pub rows: usize,
    pub background: Grid,
    pub foreground: Grid,
    /// The palette of its tiles, if they were drawn in one that starts with the fixed colours.
    pub palette: Option<Palette>,
    pub cycles: Vec<ColourCycle>,
    pub scenery: SourceScenery,
    pub title: Option<String>,
    pub music: Option<String>,
    pub objects: Vec<Placement>,
    pub origin: MapOrigin,
}

/// Reads a map with its tile sets and their pictures. Faults of its objects go to `slips`.
pub fn read(
    path: &Path,
    version: Version,
    slips: &mut ObjectSlips,
) -> Result<SourceLevel, Problem> {
    let problem = |cause| Problem::new(path.display(), cause);
    let (map, parallax_origin) = load(path, version)?;
    check_grid(&map).map_err(problem)?;
    let layers = Layers::of(&map).map_err(problem)?;
    let area = layers.area(&map).map_err(problem)?;
    let scenery = SourceScenery::read(&map, &layers, area, parallax_origin)?;
    let has_sky = scenery.has_sky();
    let mut tile_sets = TileSets::new(&map);
    let mut flatten = |role| {
        Flattener {
            map: &map,
            layers: &layers,
            tile_sets: &mut tile_sets,
            area,
            role,
            has_sky,
        }
        .flatten()
    };
    let (object_ids, objects) = objects::placements(path, &layers, area, slips)
        .into_iter()
        .unzip();
    let mut cycles = cycles(&map)?;
    cycles.extend(scenery.lava.clone().filter(|lava| !cycles.contains(lava)));
    let source = SourceLevel {
        path: path.to_owned(),
        columns: area.columns,
        rows: area.rows,
        background: flatten(Layer::Background)?,
        foreground: flatten(Layer::Foreground)?,
        palette: tile_sets.palette,
        cycles,
        scenery,
        title: properties::text(&map.properties, properties::TITLE),
        music: properties::text(&map.properties, properties::MUSIC)
            .map(|song| song.trim().to_lowercase()),
        objects,
        origin: MapOrigin {
            corner: (area.left, area.top),
            object_ids,
        },
    };
    lint::warn(&map, &layers, area);
    Ok(source)
}

/// The map, and its parallax origin.
fn load(path: &Path, version: Version) -> Result<(tiled::Map, [f64; 2]), Problem> {
    let origin = Cell::new([0.0; 2]);
    let opened = RefCell::new(Vec::new());
    let open = |path: &Path| {
        let problem = |cause| Problem::new(path.display(), cause);
        let mut opened = opened.borrow_mut();
        if opened.len() >= MOST_FILES {
            return Err(problem(format!(
                "a map may refer to {MOST_FILES} files at most, and not in a circle"
            )));
        }
        let bytes = input::read(&source_path::locate(path)?, MAX_FILE_BYTES)?;
        let Sanitised {
            root,
            xml,
            parallax_origin,
            left_out,
        } = sanitise::sanitise(&text::decode(&bytes), version).map_err(problem)?;
        for name in left_out {
            let slip = format!("`{name}` does nothing until the manifest has `version = 2`");
            report::warn(path.display(), slip);
        }
        if opened.is_empty() != (root == Root::Map) {
            let wanted = if opened.is_empty() {
                "a map"
            } else {
                "a tile set or template"
            };
            return Err(problem(format!("it is {root}, where {wanted} is needed")));
        }
        if root == Root::Map {
            origin.set(parallax_origin);
        }
        opened.push((path.to_owned(), root));
        Ok(Cursor::new(xml))
    };
    let mut loader = tiled::Loader::with_reader(open);
    let map = loader.load_tmx_map(path).map_err(|error| {
        if let tiled::Error::ResourceLoadingError { err, .. } = &error
            && let Some(problem) = err.downcast_ref::<Problem>()
        {
            return problem.clone();
        }
        // The crate does not say which file it was reading, so try the last tile set alone.
        let last = opened.borrow().last().cloned();
        let faulty = last.filter(|(path, root)| {
            *root == Root::TileSet && loader.load_tsx_tileset(path).is_err()
        });
        Problem::new(
            faulty.as_ref().map_or(path, |(path, _)| path).display(),
            error,
        )
    })?;
    Ok((map, origin.get()))
}

fn check_grid(map: &tiled::Map) -> Result<(), String> {
    let (width, height) = (map.tile_width, map.tile_height);
    if map.orientation != tiled::Orientation::Orthogonal {
        Err(format!(
            "the map is {}; the game's are orthogonal",
            map.orientation
        ))
    } else if [width, height] != [TILE_SIZE as u32; 2] {
        Err(format!(
            "the map's tile size is {width}x{height}; the game's is {TILE_SIZE}x{TILE_SIZE}"
        ))
    } else {
        Ok(())
    }
}

/// Those of the map and of its tile sets, each once.
fn cycles(map: &tiled::Map) -> Result<Vec<ColourCycle>, Problem> {
    let own = properties::cycles(&map.properties);
    let mut cycles = own.map_err(|cause| Problem::new(map.source.display(), cause))?;
    for set in map.tilesets() {
        for cycle in
            properties::cycles(&set.properties).map_err(|cause| tile_sets::fault(set, cause))?
        {
            if !cycles.contains(&cycle) {
                cycles.push(cycle);
            }
        }
    }
    Ok(cycles)
}
