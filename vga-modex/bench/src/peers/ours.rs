//! This library, through its public API on a whole machine.

use std::hint::black_box;

use vga_modex::Machine;
use vga_modex::fastgraph::{Fastgraph, Image, Mode};
use vga_modex::vga::port::SEQUENCER_INDEX;
use vga_modex::vga::{Rgb, sequencer};

use super::Contender;
use crate::scene::*;

const PAGE: u8 = 0;
const BACKGROUND: u8 = 1;
pub const VIDEO_MEMORY: u32 = 0xA_0000;

pub struct Ours {
    pub fg: Fastgraph,
    mode_13h: Fastgraph,
    scene: &'static Scene,
    opaque_tiles: Vec<Image<&'static [u8]>>,
    keyed_tiles: Vec<Image<&'static [u8]>>,
    frames: Vec<Image<&'static [u8]>>,
    buffer: Vec<u32>,
}

fn images<const N: usize>(pictures: &[[u8; N]], width: usize) -> Vec<Image<&[u8]>> {
    let image =
        |pixels| Image::top_down(pixels, width, N / width).expect("the height is what fits");
    pictures.iter().map(|pixels| image(&pixels[..])).collect()
}

/// A timed loop never waits, so it would be charged for the beam. A program that waits is not, though
/// it too pays for the counting, as this still does.
pub fn fastgraph() -> Fastgraph {
    let mut pc = Machine::headless();
    pc.set_counts_calls(false);
    Fastgraph::new(pc)
}

impl Ours {
    pub fn new(scene: &'static Scene) -> Self {
        let mut fg = fastgraph();
        fg.set_mode(Mode::X320x200);
        fg.resize(PAGE_WIDTH as i32, PAGE_HEIGHT as i32);
        fg.machine_mut().set_dacs(0, &scene.palette.map(Rgb));
        fg.pan((VIEW_ORIGIN.0 as i32, VIEW_ORIGIN.1 as i32))
            .expect("a headless machine stays open");
        fg.set_page(BACKGROUND);
        fg.move_to((0, fg.max_y()));
        fg.put_image(&images(std::slice::from_ref(&scene.background), PAGE_WIDTH)[0]);
        fg.set_page(PAGE);
        let mut mode_13h = fastgraph();
        mode_13h.set_mode(Mode::Linear320x200);
        (mode_13h.machine_mut()).write_memory(VIDEO_MEMORY, &scene.screen_background());
        Self {
            fg,
            mode_13h,
            scene,
            opaque_tiles: images(&scene.opaque_tiles, TILE),
            keyed_tiles: images(&scene.keyed_tiles, TILE),
            frames: images(&scene.frames, SPRITE_WIDTH),
            buffer: Vec::new(),
        }
    }
}

fn draw_sprites(fg: &mut Fastgraph, sprites: &[Sprite], frames: &[Image<&[u8]>]) {
    for sprite in sprites {
        fg.move_to((sprite.x, sprite.y + SPRITE_HEIGHT as i32 - 1));
        fg.clip_image(&frames[sprite.frame as usize]);
    }
}

impl Contender for Ours {
    fn clear(&mut self) {
        self.fg.set_colour(FILL_COLOUR);
        self.fg.fill_page();
    }

    fn copy_background(&mut self) {
        self.fg.copy_page(BACKGROUND, PAGE);
    }

    fn draw_tiles(&mut self) {
        self.scene.for_each_cell(|x, y, tile| {
            self.fg.move_to((x as i32, (y + TILE - 1) as i32));
            self.fg.put_image(&self.opaque_tiles[tile]);
        });
    }

    fn draw_keyed_tiles(&mut self) {
        self.scene.for_each_cell(|x, y, tile| {
            self.fg.move_to((x as i32, (y + TILE - 1) as i32));
            self.fg.draw_image(&self.keyed_tiles[tile]);
        });
    }

    fn draw_sprites(&mut self, count: usize) {
        draw_sprites(&mut self.fg, &self.scene.sprites[..count], &self.frames);
    }

    /// What a window does: the beam draws a frame, and that becomes the words to send.
    fn scan_out(&mut self) {
        let pc = self.fg.machine_mut();
        pc.wait_retrace().expect("a headless machine stays open");
        black_box(pc.vga().frame().to_rgb_lines(&mut self.buffer));
    }

    fn draw_sprites_in_mode_13h(&mut self) {
        draw_sprites(&mut self.mode_13h, &self.scene.sprites, &self.frames);
    }

    fn mode_13h_screen(&mut self) -> Vec<u8> {
        let mut screen = vec![0; VIEW_PIXELS];
        (self.mode_13h.machine_mut()).read_memory(VIDEO_MEMORY, &mut screen);
        screen
    }

    fn plot_through_registers(&mut self) -> Option<()> {
        let pc = self.fg.machine_mut();
        for y in 0..VIEW_HEIGHT as u32 {
            for x in 0..VIEW_WIDTH as u32 {
                pc.set_register(SEQUENCER_INDEX, sequencer::MAP_MASK, 1 << (x % 4));
                pc.poke(
                    VIDEO_MEMORY + y * PAGE_WIDTH as u32 / 4 + x / 4,
                    (x ^ y) as u8,
                );
            }
        }
        Some(())
    }

    fn results(&mut self) -> (Vec<u8>, Vec<u32>) {
        let vga = self.fg.machine().vga();
        let output = vga.frame().to_rgb_lines(&mut self.buffer);
        (vga.memory()[..PAGE_PIXELS].to_vec(), output.to_vec())
    }
}
