//! What an episode keeps in further files beside the 1994 ones.

use super::demo::Demo;
use super::episode::{POSES, Rules, TOMMY, VERSION, check_version, from_toml};
use super::problem::Faults;
use super::{Identity, Names, Picture, Sprite, StoryPage, Strip, WorldMap};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vga_modex::sound::{Effects, Song};
use vga_modex::text;

/// The file that names the strips and holds the ending text.
pub const INDEX_FILE: &str = "extras.toml";
pub(super) const STRIPS_FILE: &str = "strips.lst";
pub(super) const ENDING_FILE: &str = "ending.pcx";

/// The most sprites in all of an episode's strips.
pub const MAX_STRIP_SPRITES: usize = 2000;

/// The file of what stands in a level, counted from 1.
pub fn level_extras_file(number: usize) -> String {
    format!("level{number}.toml")
}

/// A kind of text file that goes from the sources into a data set as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// [`Rules`].
    Rules,
    /// The [`Demo`] that the title screen plays.
    Demo,
    /// Every sound effect.
    Effects,
    /// One song.
    Song,
}

impl TextKind {
    /// The name of the rules' file.
    pub const RULES_FILE: &str = "rules.toml";
    /// The name of the demo's file.
    pub const DEMO_FILE: &str = "attract.demo";
    /// The name of the sound effects' file.
    pub const EFFECTS_FILE: &str = "effects.sfx";

    /// The kind that a lower-case file name stands for.
    pub fn of(name: &str) -> Option<Self> {
        match name {
            Self::RULES_FILE => Some(Self::Rules),
            Self::DEMO_FILE => Some(Self::Demo),
            Self::EFFECTS_FILE => Some(Self::Effects),
            _ => Self::song_name(name).map(|_| Self::Song),
        }
    }

    pub(super) fn song_name(file: &str) -> Option<&str> {
        // macOS leaves a hidden `._NAME` beside each file that it copies to a foreign disk.
        (file.strip_suffix(".song")).filter(|_| !file.starts_with('.'))
    }
}

/// The parts of an episode that belong to no one level. A 1994 data set has none.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// The identity that the set records. [`DataSet::identity`](crate::DataSet::identity) always has one.
    pub identity: Option<Identity>,
    /// Without them the game plays as in 1994.
    pub rules: Option<Rules>,
    /// The animations that the rules call by name.
    pub strips: Vec<Strip>,
    /// Shown when the game is won.
    pub ending: Option<Picture>,
    /// Told when the game is won.
    pub ending_text: String,
    /// Without one, each level leads straight to the next.
    pub map: Option<WorldMap>,
    /// The pages before and after levels.
    pub story: Vec<StoryPage>,
    /// Played when the title screen is left alone.
    pub demo: Option<Demo>,
    /// By the stems of their files.
    pub songs: BTreeMap<String, Song>,
    /// Every sound effect.
    pub effects: Option<Effects>,
    /// What [`add_text`](Self::add_text) was given, by file name.
    pub texts: BTreeMap<String, String>,
}

impl Extras {
    pub(super) fn strip(&self, name: &str) -> Option<&[Sprite]> {
        let strips = || self.strips.iter();
        let strip = (strips().find(|strip| strip.name == name))
            .or_else(|| strips().find(|strip| strip.name.to_lowercase() == name.to_lowercase()))?;
        Some(&strip.sprites)
    }

    /// Respells the strip of Tommy's poses as the game asks for it.
    pub(super) fn resolve_poses_name(&mut self) {
        let names = Names::from_iter(self.strips.iter().map(|strip| &strip.name));
        let poses = (self.strips.iter_mut())
            .find(|strip| names.find(TOMMY) == Some(&strip.name) && strip.sprites.len() >= POSES);
        if let Some(strip) = poses {
            strip.name = TOMMY.to_owned();
        }
    }

    /// Gives each clip of the rules its strip's own spelling, so that the game can match exactly.
    pub(super) fn resolve_strip_names(&mut self) {
        if let Some(rules) = &mut self.rules {
            rules.resolve_strip_names(&self.strips);
        }
    }

    /// Takes in a file of a [`TextKind`], or says what is wrong with it.
    pub fn add_text(&mut self, name: &str, bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
        let text = text::decode(bytes).replace("\r\n", "\n");
        match TextKind::of(name).ok_or("not a text file that a data set holds")? {
            TextKind::Rules => self.rules = Some(Rules::parse(&text)?),
            TextKind::Demo => self.demo = Some(Demo::parse(&text)?),
            TextKind::Effects => self.effects = Some(Effects::parse(&text)?),
            TextKind::Song => {
                let stem = name.trim_end_matches(".song");
                self.songs.insert(stem.to_owned(), Song::parse(&text)?);
            }
        }
        self.texts.insert(name.to_owned(), text);
        Ok(())
    }
}

/// `extras.toml`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Index {
    version: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub ending_text: String,
    /// Each strip's name and length, in the order of their sprites in `strips.lst`.
    #[serde(default)]
    pub strips: Vec<(String, u16)>,
}

impl Index {
    /// `None` if there is nothing to list.
    pub fn of(extras: &Extras) -> Option<Self> {
        let entry = |strip: &Strip| (strip.name.clone(), strip.sprites.len() as u16);
        (!extras.strips.is_empty() || !extras.ending_text.is_empty()).then(|| Self {
            version: VERSION,
            ending_text: extras.ending_text.clone(),
            strips: extras.strips.iter().map(entry).collect(),
        })
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Faults> {
        let index: Self = from_toml(&text::decode(bytes))?;
        check_version(index.version.into())?;
        let empty = index.strips.iter().filter(|&&(_, length)| length == 0);
        let faults: Vec<_> = empty
            .map(|(name, _)| format!("the strip {name:?} is empty"))
            .collect();
        Faults::ok_if_none(index, faults)
    }

    /// Divides the sprites of `strips.lst` among the strips.
    pub fn split_into_strips(&self, sprites: Vec<Sprite>) -> Result<Vec<Strip>, Faults> {
        let listed: usize = self
            .strips
            .iter()
            .map(|&(_, length)| usize::from(length))
            .sum();
        if listed > MAX_STRIP_SPRITES {
            return Err(format!(
                "the strips have {listed} sprites; the most is {MAX_STRIP_SPRITES}"
            )
            .into());
        }
        if listed != sprites.len() {
            return Err(format!(
                "it holds {} sprites, but {INDEX_FILE} lists {listed}",
                sprites.len()
            )
            .into());
        }
        let mut sprites = sprites.into_iter();
        let strip = |(name, length): &(String, u16)| Strip {
            name: name.clone(),
            sprites: sprites.by_ref().take(usize::from(*length)).collect(),
        };
        Ok(self.strips.iter().map(strip).collect())
    }
}
