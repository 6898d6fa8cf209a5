//! The game's files: one reader and one writer for each format, used by the game and the tools.
//!
//! [`Files`] finds files by name, in a folder or in memory, and [`DataSet`] is what they hold.
//! `docs/formats.md` gives the layouts.

mod built_in;
mod data_set;
pub mod demo;
mod demo_fit;
mod difficulty;
pub mod episode;
mod extras;
mod files;
mod fingerprint;
pub mod folder;
pub mod font;
mod hashing;
mod identity;
mod level_faults;
mod load;
mod map;
mod name_list;
mod names;
mod packed;
mod parallax;
mod picture;
mod problem;
pub mod reach;
mod scenery;
mod slide;
mod slope;
mod sprite;
mod store;
mod story;
mod tiles;
mod wiring;
mod world_map;

pub use built_in::BuiltIn;
pub use data_set::{DataSet, LEVELS, LEVELS_FILE, Level};
pub use difficulty::Difficulty;
pub use extras::{Extras, INDEX_FILE, MAX_STRIP_SPRITES, TextKind, level_extras_file};
pub use files::{Files, MAX_FILE_BYTES, read_file};
pub use fingerprint::Fingerprint;
pub use identity::{IDENTITY_FILE, Identity, OtherSet, SetId};
pub use load::{MANIFEST_FILE, subfolders_with};
pub use map::Map;
pub use names::Names;
pub use packed::PackedBitmap;
pub use parallax::{Corners, Moment, Parallax};
pub use picture::{FIXED_COLOURS, PICTURE_HEIGHT, PICTURE_WIDTH, Palette, Picture, as_displayed};
pub use problem::Problem;
pub use scenery::{Backdrop, Darkness, Scenery, Sky, Water};
pub use slide::SLIDE_HEIGHT;
pub use slope::Slope;
pub use sprite::{NUMBERED_SPRITES, Sprite, Strip};
pub use story::{
    Juncture, MAX_STORY_PAGES, STORY_FILE, STORY_PICTURE_HEIGHT, StoryEntry, StoryPage,
};
pub use tiles::{Attributes, BACKGROUND_TILES, CELL, FOREGROUND_TILES, Layer, TILE_SIZE, Tiles};
pub use vga_modex::picture::{Bitmap, overlay};
pub use world_map::{MapPoint, Stop, WORLD_MAP_FILE, WORLD_MAP_HEIGHT, WorldMap};
