//! `episode.toml`: which source files make up an episode.

use serde::{Deserialize, Serialize};
use std::path::Path;
use tommy_data::{MAX_FILE_BYTES, Problem, SetId, StoryEntry, WorldMap, episode, read_file};
use vga_modex::text;

/// What the manifest of a source folder is called.
pub const FILE_NAME: &str = "episode.toml";

/// Which of Tiled's properties the game reads. The others are the author's own.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "i64")]
pub enum Version {
    #[default]
    One,
    /// Also those of slopes, climbing, devices and scenery.
    Two,
}

impl TryFrom<i64> for Version {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(format!("it is version {number}; this modex reads 1 and 2")),
        }
    }
}

/// Paths are relative to the manifest.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(default)]
    pub version: Version,
    /// By which saves and demos know the episode.
    pub id: Option<SetId>,
    /// What messages call it.
    pub name: Option<String>,
    pub levels: Vec<String>,
    pub title: String,
    pub slide: String,
    pub ending: Option<String>,
    pub ending_text: Option<String>,
    pub rules: Option<String>,
    pub audio: Option<String>,
    pub demo: Option<String>,
    pub sprites: Vec<Sheet>,
    #[serde(default)]
    pub strips: Vec<Sheet>,
    pub map: Option<WorldMap<String>>,
    #[serde(default)]
    pub story: Vec<StoryEntry<String>>,
}

/// A picture of sprites in equal cells, read row by row.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub sheet: String,
    /// What the rules call a strip; by default the file's stem.
    pub name: Option<String>,
    /// Width and height; by default the whole picture is one cell.
    pub cell: Option<[u16; 2]>,
    /// How many cells to take, or which; by default all.
    pub frames: Option<Numbers>,
    /// Each sprite's width and height, from its cell's lower-left corner; by default the cell's.
    pub sizes: Option<Vec<[u16; 2]>>,
    /// For all sprites or for each; by default their widths.
    pub bounding_width: Option<Numbers>,
    /// A colour that stands for transparency, as `#rrggbb`.
    pub transparent: Option<String>,
    /// Keep the indices even where levels give them different colours.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub level_colours: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected a whole number from 0, or a list of them"
)]
pub enum Numbers {
    One(u16),
    Each(Vec<u16>),
}

impl Sheet {
    /// The name of the strip that this sheet makes.
    pub fn strip_name(&self) -> String {
        let stem = || {
            Path::new(&self.sheet)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
        };
        self.name.clone().unwrap_or_else(|| stem().to_lowercase())
    }
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let text = text::decode(&read_file(path, MAX_FILE_BYTES)?);
        let problem = |cause| Problem::new(path.display(), cause);
        let manifest: Self = episode::from_toml(&text).map_err(problem)?;
        match manifest.key_without_a_path() {
            Some(key) => Err(problem(format!("`{key}` has an empty file name"))),
            None => Ok(manifest),
        }
    }

    fn key_without_a_path(&self) -> Option<&'static str> {
        let sheets = self.sprites.iter().chain(&self.strips);
        self.single_paths()
            .chain(self.levels.iter().map(|map| ("levels", map)))
            .chain(sheets.map(|entry| ("sheet", &entry.sheet)))
            .chain(self.map.iter().map(|map| ("picture", &map.picture)))
            .chain(self.story.iter().map(|page| ("picture", &page.picture)))
            .find_map(|(key, path)| path.is_empty().then_some(key))
    }

    /// The keys that name one file or folder, where they are set.
    fn single_paths(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let paths = [
            ("title", Some(&self.title)),
            ("slide", Some(&self.slide)),
            ("rules", self.rules.as_ref()),
            ("audio", self.audio.as_ref()),
            ("demo", self.demo.as_ref()),
            ("ending", self.ending.as_ref()),
        ];
        paths
            .into_iter()
            .filter_map(|(key, path)| Some((key, path?)))
    }

    /// The manifest at the latest version, as a person would lay it out, with a word on each part.
    pub fn to_toml(&self) -> String {
        let ending_text = self.ending_text.iter().map(|text| ("ending_text", text));
        let settings: String = (self.single_paths().chain(ending_text))
            .map(|(key, value)| format!("{key} = {}\n", inline(value)))
            .collect();
        let identity = self.id.as_ref().zip(self.name.as_ref()).map(|(id, name)| {
            let comment = "Saves and demos know the episode by its id. Give a copy another one.";
            format!(
                "name = {}\n# {comment}\nid = {}\n\n",
                inline(name),
                inline(id)
            )
        });
        let parts = [
            "# `modex build` makes a data set of these files. Paths are relative to this one.\n"
                .to_owned(),
            "version = 2\n".to_owned(),
            identity.unwrap_or_default(),
            settings,
            list("Tiled maps in the order of play.", "levels", &self.levels),
            list(
                "The sprites that the 1994 game knows by number.",
                "sprites",
                &self.sprites,
            ),
            list(
                "Animations that the rules know by the file's name.",
                "strips",
                &self.strips,
            ),
            String::from_iter(self.map.iter().map(map_table)),
            String::from_iter(self.story.iter().map(story_table)),
        ];
        parts.concat()
    }
}

fn map_table(map: &WorldMap<String>) -> String {
    let keys = [
        ("picture", Some(&map.picture)),
        ("music", map.music.as_ref()),
        ("walker", map.walker.as_ref()),
    ];
    let lines = keys
        .map(|(key, value)| value.map_or(String::new(), |it| format!("{key} = {}\n", inline(it))));
    let stops = list(
        "Each level's place, and the bends of the road that leads there.",
        "stops",
        &map.stops,
    );
    format!("\n[map]\n{}{stops}", lines.concat())
}

fn story_table(page: &StoryEntry<String>) -> String {
    let keys = toml::to_string(page).expect("TOML holds text");
    format!("\n[[story]]\n{keys}")
}

/// An array with a line to each item, or nothing if it is empty.
fn list(comment: &str, key: &str, items: &[impl Serialize]) -> String {
    let lines: String = items
        .iter()
        .map(|item| format!("    {},\n", inline(item)))
        .collect();
    if items.is_empty() {
        lines
    } else {
        format!("\n# {comment}\n{key} = [\n{lines}]\n")
    }
}

fn inline(value: &impl Serialize) -> String {
    let mut text = String::new();
    let written = value.serialize(toml::ser::ValueSerializer::new(&mut text));
    written.expect("strings and sheets are TOML values");
    text
}
