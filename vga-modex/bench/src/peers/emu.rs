//! The `vga-emu` crate, unchained. It has no drawing calls, so these are the classic Mode X loops.

use vga::{GCReg, SCReg, VGABuilder};

use super::Contender;
use crate::scene::*;

const ROW: usize = PAGE_WIDTH / 4;
const PAGE: usize = PAGE_PIXELS / 4;
/// Where in video memory the background and the opaque tiles are kept for latch copies.
const BACKGROUND: usize = PAGE;
const TILE_STORE: usize = 2 * PAGE;
const ALL_PLANES: u8 = 0x0F;
const UNCHAINED: u8 = 0x06;
const WRITE_BYTES: u8 = 0x40;
const WRITE_LATCHES: u8 = 0x41;

pub struct Emu {
    scene: &'static Scene,
    card: vga::VGA,
    mode_13h: vga::VGA,
    colours: [u32; 256],
    output: Vec<u32>,
}

impl Emu {
    pub fn new(scene: &'static Scene) -> Self {
        let [mut card, mut mode_13h] = [(); 2].map(|()| {
            let builder = VGABuilder::new().video_mode(0x13);
            let mut card = builder.build().expect("the test backend needs no display");
            card.set_gc_data(GCReg::BitMask, 0xFF);
            card.set_gc_data(GCReg::GraphicsMode, WRITE_BYTES);
            card
        });
        for (address, pixel) in scene.screen_background().into_iter().enumerate() {
            mode_13h.write_mem(address, pixel);
        }
        card.set_sc_data(SCReg::MemoryMode, UNCHAINED);
        let stored = scene
            .background
            .iter()
            .chain(scene.opaque_tiles.as_flattened());
        for (at, &pixel) in stored.enumerate() {
            card.raw_write_mem(at % 4, BACKGROUND + at / 4, pixel);
        }
        let colours = scene
            .palette
            .map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]) << 2);
        Self {
            scene,
            card,
            mode_13h,
            colours,
            output: vec![0; VIEW_PIXELS],
        }
    }

    fn with_latches(&mut self, copy: impl FnOnce(&mut vga::VGA)) {
        self.card.set_sc_data(SCReg::MapMask, ALL_PLANES);
        self.card.set_gc_data(GCReg::GraphicsMode, WRITE_LATCHES);
        copy(&mut self.card);
        self.card.set_gc_data(GCReg::GraphicsMode, WRITE_BYTES);
    }

    /// Draws a clipped picture a plane at a time, leaving out colour 0.
    fn draw_keyed(&mut self, pixels: &[u8], width: usize, (left, top): (i32, i32)) {
        let columns = left.max(0)..(left + width as i32).min(PAGE_WIDTH as i32);
        let rows = top.max(0)..(top + (pixels.len() / width) as i32).min(PAGE_HEIGHT as i32);
        for first in columns.clone().take(4) {
            self.card.set_sc_data(SCReg::MapMask, 1 << (first % 4));
            for y in rows.clone() {
                let row = &pixels[(y - top) as usize * width..];
                for x in (first..columns.end).step_by(4) {
                    let pixel = row[(x - left) as usize];
                    if pixel != 0 {
                        self.card
                            .write_mem(y as usize * ROW + x as usize / 4, pixel);
                    }
                }
            }
        }
    }
}

fn latch_copy(card: &mut vga::VGA, from: usize, to: usize, count: usize) {
    for at in 0..count {
        card.read_mem(from + at);
        card.write_mem(to + at, 0);
    }
}

impl Contender for Emu {
    fn clear(&mut self) {
        self.card.set_sc_data(SCReg::MapMask, ALL_PLANES);
        (0..PAGE).for_each(|address| self.card.write_mem(address, FILL_COLOUR));
    }

    fn copy_background(&mut self) {
        self.with_latches(|card| latch_copy(card, BACKGROUND, 0, PAGE));
    }

    fn draw_tiles(&mut self) {
        let scene = self.scene;
        self.with_latches(|card| {
            scene.for_each_cell(|x, y, tile| {
                for row in 0..TILE {
                    let from = TILE_STORE + (tile * TILE + row) * TILE / 4;
                    latch_copy(card, from, (y + row) * ROW + x / 4, TILE / 4);
                }
            });
        });
    }

    fn draw_keyed_tiles(&mut self) {
        let scene = self.scene;
        scene.for_each_cell(|x, y, tile| {
            self.draw_keyed(&scene.keyed_tiles[tile], TILE, (x as i32, y as i32))
        });
    }

    fn draw_sprites(&mut self, count: usize) {
        let scene = self.scene;
        for sprite in &scene.sprites[..count] {
            self.draw_keyed(
                &scene.frames[sprite.frame as usize],
                SPRITE_WIDTH,
                (sprite.x, sprite.y),
            );
        }
    }

    /// The crate's own scan-out needs a window, so this reads its planes.
    fn scan_out(&mut self) {
        let (left, top) = VIEW_ORIGIN;
        for (y, row) in self.output.chunks_exact_mut(VIEW_WIDTH).enumerate() {
            for (group, address) in row
                .as_chunks_mut::<4>()
                .0
                .iter_mut()
                .zip((top + y) * ROW + left / 4..)
            {
                *group = std::array::from_fn(|plane| {
                    self.colours[usize::from(self.card.raw_read_mem(plane, address))]
                });
            }
        }
    }

    fn draw_sprites_in_mode_13h(&mut self) {
        for &Sprite {
            x: left,
            y: top,
            frame,
        } in &self.scene.sprites
        {
            for y in top.max(0)..(top + SPRITE_HEIGHT as i32).min(VIEW_HEIGHT as i32) {
                let row = &self.scene.frames[frame as usize][(y - top) as usize * SPRITE_WIDTH..];
                for x in left.max(0)..(left + SPRITE_WIDTH as i32).min(VIEW_WIDTH as i32) {
                    let pixel = row[(x - left) as usize];
                    if pixel != 0 {
                        self.mode_13h
                            .write_mem(y as usize * VIEW_WIDTH + x as usize, pixel);
                    }
                }
            }
        }
    }

    fn mode_13h_screen(&mut self) -> Vec<u8> {
        (0..VIEW_PIXELS)
            .map(|address| self.mode_13h.read_mem(address))
            .collect()
    }

    fn plot_through_registers(&mut self) -> Option<()> {
        for y in 0..VIEW_HEIGHT {
            for x in 0..VIEW_WIDTH {
                self.card.set_sc_data(SCReg::MapMask, 1 << (x % 4));
                self.card.write_mem(y * ROW + x / 4, (x ^ y) as u8);
            }
        }
        Some(())
    }

    fn results(&mut self) -> (Vec<u8>, Vec<u32>) {
        let page = (0..PAGE_PIXELS).map(|at| self.card.raw_read_mem(at % 4, at / 4));
        (page.collect(), self.output.clone())
    }
}
