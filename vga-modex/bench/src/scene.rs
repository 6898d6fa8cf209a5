//! The pictures that every contender draws.

use std::array::from_fn;

pub const PAGE_WIDTH: usize = 352;
pub const PAGE_HEIGHT: usize = 240;
pub const PAGE_PIXELS: usize = PAGE_WIDTH * PAGE_HEIGHT;
pub const TILE: usize = 16;
pub const TILES: usize = 32;
pub const SPRITE_WIDTH: usize = 32;
pub const SPRITE_HEIGHT: usize = 40;
pub const SPRITES: usize = 100;
const FRAMES: usize = 8;
/// The top-left pixel of the part of the page that is scanned out.
pub const VIEW_ORIGIN: (usize, usize) = (16, 20);
pub const VIEW_WIDTH: usize = 320;
pub const VIEW_HEIGHT: usize = 200;
pub const VIEW_PIXELS: usize = VIEW_WIDTH * VIEW_HEIGHT;
pub const FILL_COLOUR: u8 = 7;

/// A sprite's top-left pixel and picture.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sprite {
    pub x: i32,
    pub y: i32,
    pub frame: i32,
}

/// All pictures are stored top row first. `c/peer.h` has the same layout.
#[repr(C)]
pub struct Scene {
    pub sprites: [Sprite; SPRITES],
    pub background: [u8; PAGE_PIXELS],
    pub opaque_tiles: [[u8; TILE * TILE]; TILES],
    pub keyed_tiles: [[u8; TILE * TILE]; TILES],
    /// The frames, then their mirror images.
    pub frames: [[u8; SPRITE_WIDTH * SPRITE_HEIGHT]; 2 * FRAMES],
    pub map: [[u8; PAGE_WIDTH / TILE]; PAGE_HEIGHT / TILE],
    pub palette: [[u8; 3]; 256],
}

impl Scene {
    pub fn new() -> Self {
        let (mut noise, mut layout) = (xorshift(7), xorshift(1994));
        let map = from_fn(|_| from_fn(|_| (layout() % TILES) as u8));
        let sprites = from_fn(|index| Sprite {
            x: (layout() % PAGE_WIDTH) as i32 - SPRITE_WIDTH as i32 / 2,
            y: (layout() % PAGE_HEIGHT) as i32 - SPRITE_HEIGHT as i32 / 2,
            frame: (layout() % FRAMES + index % 2 * FRAMES) as i32,
        });
        Self {
            sprites,
            background: from_fn(|_| (noise() >> 8) as u8),
            opaque_tiles: from_fn(|n| picture(TILE, |x, y| colour(n, x, y))),
            keyed_tiles: from_fn(|n| picture(TILE, |x, y| keyed_tile_pixel(n, x, y))),
            frames: from_fn(|n| picture(SPRITE_WIDTH, |x, y| sprite_pixel(n, x, y))),
            map,
            palette: from_fn(|index| {
                [index % 64, index / 4, 5 * index % 64].map(|value| value as u8)
            }),
        }
    }

    /// The scene as C reads it from a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sprites = self
            .sprites
            .map(|Sprite { x, y, frame }| [x, y, frame].map(i32::to_ne_bytes));
        [
            sprites.as_flattened().as_flattened(),
            &self.background,
            self.opaque_tiles.as_flattened(),
            self.keyed_tiles.as_flattened(),
            self.frames.as_flattened(),
            self.map.as_flattened(),
            self.palette.as_flattened(),
        ]
        .concat()
    }

    /// What a screen of 320x200 holds before the sprites.
    pub fn screen_background(&self) -> Vec<u8> {
        let rows = self.background.chunks(PAGE_WIDTH).take(VIEW_HEIGHT);
        rows.flat_map(|row| &row[..VIEW_WIDTH]).copied().collect()
    }

    /// Each cell's left column, top row and tile.
    #[inline]
    pub fn for_each_cell(&self, mut visit: impl FnMut(usize, usize, usize)) {
        for (row, tiles) in self.map.iter().enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                visit(column * TILE, row * TILE, tile.into());
            }
        }
    }
}

fn xorshift(mut state: u32) -> impl FnMut() -> usize {
    move || {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        state as usize
    }
}

fn picture<const N: usize>(width: usize, pixel: impl Fn(usize, usize) -> u8) -> [u8; N] {
    from_fn(|at| pixel(at % width, at / width))
}

fn colour(n: usize, x: usize, y: usize) -> u8 {
    1 + ((37 * n + 7 * x + 13 * y) % 255) as u8
}

fn keyed_tile_pixel(n: usize, x: usize, y: usize) -> u8 {
    if (x + 2 * y + 3 * n) % 20 < 8 {
        0
    } else {
        colour(n, x, y)
    }
}

/// A striped ellipse.
fn sprite_pixel(n: usize, x: usize, y: usize) -> u8 {
    if n >= FRAMES {
        return sprite_pixel(n - FRAMES, SPRITE_WIDTH - 1 - x, y);
    }
    let is_inside = 25 * (2 * x).abs_diff(31).pow(2) + 16 * (2 * y).abs_diff(39).pow(2) <= 25_600;
    if is_inside && (x + y + 3 * n) % 16 >= 4 {
        colour(n, x, y)
    } else {
        0
    }
}
