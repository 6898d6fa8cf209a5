//! Everything that the game plays with, once it is in memory.

use super::episode::LevelExtras;
use super::{
    Attributes, BACKGROUND_TILES, Bitmap, Extras, FIXED_COLOURS, Map, PICTURE_HEIGHT,
    PICTURE_WIDTH, Palette, Picture, SLIDE_HEIGHT, Scenery, Sprite, Tiles,
};
use std::ops::RangeInclusive;

/// How many levels a data set has.
pub const LEVELS: RangeInclusive<usize> = 1..=99;

/// The file that lists the levels, and by which a data set is known.
pub const LEVELS_FILE: &str = "game.dat";
pub(super) const TITLE_FILE: &str = "tommy.pcx";
pub(super) const SLIDE_FILE: &str = "slide.spr";

/// A whole game's data.
#[derive(Clone, Debug)]
pub struct DataSet {
    /// In the order of play.
    pub levels: Vec<Level>,
    /// The sprites that the 1994 game knows by number.
    pub sprites: Vec<Sprite>,
    /// The title screen.
    pub title: Picture,
    /// The pieces of the status screen, 320 × 44.
    pub slide: Bitmap,
    /// What makes it more than a 1994 set.
    pub extras: Extras,
}

impl DataSet {
    /// A plain 1994 set with a blank title and status screen.
    pub fn new(levels: Vec<Level>, sprites: Vec<Sprite>) -> Self {
        Self {
            levels,
            sprites,
            title: Picture {
                bitmap: Bitmap::blank(PICTURE_WIDTH, PICTURE_HEIGHT),
                palette: with_fixed_colours([[0; 3]; 256]),
            },
            slide: Bitmap::blank(PICTURE_WIDTH, SLIDE_HEIGHT),
            extras: Extras::default(),
        }
    }

    /// Whether it has rules of its own, rather than playing as in 1994.
    pub fn is_episode(&self) -> bool {
        self.extras.rules.is_some()
    }

    /// Respells each name as the thing that it refers to is spelt. A loaded set is like this already.
    pub fn resolve_names(&mut self) {
        self.extras.resolve_poses_name();
        self.extras.resolve_strip_names();
        let rules = self.extras.rules.clone().unwrap_or_default();
        for extras in self.levels.iter_mut().flat_map(|level| &mut level.extras) {
            extras.resolve_names(&rules);
        }
    }

    /// The frames of a named animation.
    pub fn strip(&self, name: &str) -> Option<&[Sprite]> {
        self.extras.strip(name)
    }
}

/// A map with its tiles and colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// The map file's name, in lower case and without its extension.
    pub name: String,
    /// The cells.
    pub map: Map,
    /// 240 tiles.
    pub background: Tiles,
    /// 28 tiles, unless the level has no foreground.
    pub foreground: Option<Tiles>,
    /// The fixed colours, then the background sheet's from 32 on.
    pub palette: Palette,
    /// Without these it has the 1994 start and enemies.
    pub extras: Option<LevelExtras>,
    /// What it shows besides its tiles.
    pub scenery: Scenery,
}

impl Level {
    /// A level with blank tiles and no foreground.
    pub fn new(name: &str, map: Map) -> Self {
        Self {
            name: name.to_owned(),
            map,
            background: Tiles::blank(BACKGROUND_TILES),
            foreground: None,
            palette: with_fixed_colours([[0; 3]; 256]),
            extras: None,
            scenery: Scenery::default(),
        }
    }

    /// The attributes of a cell's background tile. Cells outside the map have tile 0.
    pub fn attributes_at(&self, column: i32, row: i32) -> Attributes {
        self.background.attributes[usize::from(self.map.background(column, row))]
    }
}

pub(super) fn with_fixed_colours(mut palette: Palette) -> Palette {
    palette[..FIXED_COLOURS.len()].copy_from_slice(&FIXED_COLOURS);
    palette
}
