//! Turning a data set back into files.

use super::data_set::{SLIDE_FILE, TITLE_FILE};
use super::episode::VERSION;
use super::extras::{ENDING_FILE, INDEX_FILE, Index, STRIPS_FILE};
use super::files::is_nul;
use super::story::{STORY_FILE, StoryEntry, StoryFile};
use super::world_map::{WORLD_MAP_FILE, WORLD_MAP_PICTURE, WorldMapFile};
use super::{
    DataSet, Extras, IDENTITY_FILE, LEVELS_FILE, Layer, Level, Picture, Scenery, Tiles,
    level_extras_file, name_list, slide, sprite,
};
use std::collections::BTreeMap;

const SPRITE_FILE: &str = "sprites.dat";
const SPRITE_LIST: &str = "sprites.lst";
const NO_FILE: &str = "nul";
const LONGEST_STEM: usize = 8;

type Contents = BTreeMap<String, Vec<u8>>;

impl DataSet {
    /// The set's files by name, which [`DataSet::load`] reads back.
    pub fn to_files(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = Contents::new();
        let records: Vec<_> = (self.levels.iter().zip(1..))
            .map(|(level, number)| store_level(level, number, &mut files))
            .collect();
        let others = [
            (LEVELS_FILE, name_list::to_bytes(&records)),
            (
                SPRITE_FILE,
                name_list::to_bytes(&[[SPRITE_LIST.to_owned()]]),
            ),
            (SPRITE_LIST, sprite::list_to_bytes(&self.sprites)),
            (TITLE_FILE, self.title.to_bytes()),
            (SLIDE_FILE, slide::to_bytes(&self.slide)),
        ];
        files.extend(others.map(|(name, bytes)| (name.to_owned(), bytes)));
        store_extras(&self.extras, &mut files);
        store_map_and_story(&self.extras, &mut files);
        files
    }
}

fn store_extras(extras: &Extras, files: &mut Contents) {
    if let Some(identity) = &extras.identity {
        files.insert(IDENTITY_FILE.into(), identity.to_toml().into());
    }
    if let Some(index) = Index::of(extras) {
        let sprites = extras.strips.iter().flat_map(|strip| strip.sprites.clone());
        files.insert(INDEX_FILE.into(), to_toml(&index));
        files.insert(
            STRIPS_FILE.into(),
            sprite::list_to_bytes(&sprites.collect::<Vec<_>>()),
        );
    }
    files.extend(
        extras
            .ending
            .iter()
            .map(|picture| (ENDING_FILE.into(), picture.to_bytes())),
    );
    files.extend(
        extras
            .texts
            .iter()
            .map(|(name, text)| (name.clone(), text.clone().into())),
    );
}

fn store_map_and_story(extras: &Extras, files: &mut Contents) {
    let version = VERSION;
    if let Some(map) = &extras.map {
        files.insert(WORLD_MAP_PICTURE.into(), map.picture.to_bytes());
        let map = map.with_picture(WORLD_MAP_PICTURE.to_owned());
        files.insert(
            WORLD_MAP_FILE.into(),
            to_toml(&WorldMapFile { version, map }),
        );
    }
    let mut story = Vec::new();
    for (page, number) in extras.story.iter().zip(1..) {
        let picture = format!("story{number}.pcx");
        files.insert(picture.clone(), page.picture.to_bytes());
        story.push(StoryEntry::of(page, page.juncture.level + 1, picture));
    }
    if !story.is_empty() {
        files.insert(STORY_FILE.into(), to_toml(&StoryFile { version, story }));
    }
}

fn to_toml(value: &impl serde::Serialize) -> Vec<u8> {
    toml::to_string(value)
        .expect("TOML holds numbers, text and lists")
        .into()
}

/// Returns the level's record in `game.dat`.
fn store_level(level: &Level, number: usize, files: &mut Contents) -> [String; 6] {
    let map = map_name(&level.name, number, files);
    files.insert(map.clone(), level.map.to_bytes());
    if let Some(extras) = &level.extras {
        files.insert(level_extras_file(number), to_toml(extras));
    }
    store_scenery(level, number, files);
    let mut store_tiles = |layer: Layer, stem: &str, tiles: &Tiles| {
        let sheet = Picture {
            bitmap: layer.join_sheet(&tiles.pictures),
            palette: level.palette,
        };
        let names = ["pcx", "att"].map(|extension| format!("{stem}{number}.{extension}"));
        files.extend(
            names
                .clone()
                .into_iter()
                .zip([sheet.to_bytes(), tiles.attribute_bytes()]),
        );
        names
    };
    let [sheet, attributes] = store_tiles(Layer::Background, "back", &level.background);
    let [front_sheet, front_attributes] = match &level.foreground {
        Some(tiles) => store_tiles(Layer::Foreground, "fore", tiles),
        None => [NO_FILE; 2].map(str::to_owned),
    };
    [
        map,
        sheet,
        attributes,
        front_sheet,
        front_attributes,
        SPRITE_FILE.to_owned(),
    ]
}

fn store_scenery(level: &Level, number: usize, files: &mut Contents) {
    if let Some(file) = level.scenery.to_file() {
        files.insert(Scenery::file(number), to_toml(&file));
    }
    for (backdrop, layer) in level.scenery.backdrops().iter().zip(1..) {
        let picture = Picture {
            bitmap: backdrop.picture.unpack(),
            palette: level.palette,
        };
        files.insert(Scenery::backdrop_file(number, layer), picture.to_bytes());
    }
}

/// The level's own name where DOS allows it and no earlier level has it, else `levelN`.
fn map_name(name: &str, number: usize, files: &Contents) -> String {
    let suits_dos = (1..=LONGEST_STEM).contains(&name.len())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        && !is_nul(name);
    let own = suits_dos.then(|| name.to_ascii_lowercase());
    own.into_iter()
        .chain((number..).map(|number| format!("level{number}")))
        .map(|stem| format!("{stem}.lev"))
        .find(|name| !files.contains_key(name))
        .expect("the numbers never run out")
}
