//! Two data sets that differ only in the size of their maps, and a demo that plays on both.
//!
//! They have the 1994 rules, under which Tommy cannot die, so the demo can be as long as we like.

use std::fs;

use tommy::data::demo::{Demo, Input, Keys};
use tommy::data::{
    Attributes, Bitmap, DataSet, FOREGROUND_TILES, Layer, Level, Map, NUMBERED_SPRITES, Sprite,
    Tiles,
};

use super::Workshop;
use crate::Outcome;
use crate::scene::{SPRITE_HEIGHT, SPRITE_WIDTH, Scene, TILE, TILES};

/// Each data set's folder, with its map's columns and rows.
pub const SETS: [(&str, usize, usize); 2] = [("small", 60, 19), ("large", 240, 200)];
pub const DEMO: &str = "run.demo";
pub const DEMO_FRAMES: u32 = 50_000;

const FLOOR_ROW: usize = 13;
const WALL_TILE: u8 = 0;
/// The frames that Tommy runs before he turns round: too few to reach the small map's far wall.
const LAP_FRAMES: u32 = 100;

pub fn write(workshop: &Workshop, scene: &Scene) -> Outcome {
    for (name, columns, rows) in SETS {
        let folder = workshop.path(name);
        fs::create_dir(&folder)?;
        for (name, bytes) in data_set(scene, map(scene, columns, rows)).to_files() {
            fs::write(folder.join(name), bytes)?;
        }
    }
    Ok(fs::write(workshop.path(DEMO), demo().to_string())?)
}

/// Random scenery with a floor and two walls; one cell in eight has a foreground tile.
fn map(scene: &Scene, columns: usize, rows: usize) -> Map {
    let mut map = Map::new(columns, rows);
    for (at, &noise) in scene.background[..columns * rows].iter().enumerate() {
        let (column, row) = (at % columns, at / columns);
        let is_wall = row == FLOOR_ROW || column == 0 || column == columns - 1;
        let background = if is_wall {
            WALL_TILE
        } else {
            1 + noise % (TILES as u8 - 1)
        };
        map.set(
            column,
            row,
            background,
            (noise < 32).then_some(noise % FOREGROUND_TILES as u8),
        );
    }
    map
}

fn data_set(scene: &Scene, map: Map) -> DataSet {
    let tiles = |layer: Layer, pictures: &[[u8; TILE * TILE]]| {
        let mut tiles = Tiles::blank(layer.tile_count());
        for (tile, pixels) in tiles.pictures.iter_mut().zip(pictures) {
            *tile = Bitmap::new(TILE, TILE, pixels.to_vec());
        }
        tiles
    };
    let mut level = Level::new("bench", map);
    level.background = tiles(Layer::Background, &scene.opaque_tiles);
    level.background.attributes[usize::from(WALL_TILE)] = Attributes::SOLID;
    level.foreground = Some(tiles(Layer::Foreground, &scene.keyed_tiles));
    level.palette[32..]
        .copy_from_slice(&scene.palette.map(|colour| colour.map(|value| value * 4))[32..]);

    let sprites = scene
        .frames
        .iter()
        .cycle()
        .take(*NUMBERED_SPRITES.start())
        .map(|pixels| Sprite {
            bitmap: Bitmap::new(SPRITE_WIDTH, SPRITE_HEIGHT, pixels.to_vec()),
            bounding_width: SPRITE_WIDTH,
        });
    DataSet::new(vec![level], sprites.collect())
}

/// Tommy runs to and fro at 35 frames a second, jumping and shooting, so the screen always scrolls.
fn demo() -> Demo {
    let mut demo = Demo::new(1994, 0);
    for frame in 0..DEMO_FRAMES {
        let mut keys = if (frame / LAP_FRAMES).is_multiple_of(2) {
            Keys::RIGHT
        } else {
            Keys::LEFT
        };
        keys.set(Keys::JUMP, frame % 40 < 5);
        keys.set(Keys::SHOOT, frame % 50 >= 47);
        keys.set(Keys::SHOW_SCORE, frame == 0);
        demo.push(Input { ticks: 4, keys });
    }
    demo
}
