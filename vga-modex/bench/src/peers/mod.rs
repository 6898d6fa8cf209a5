//! The contenders, each driven in its fastest way with its assets prepared beforehand.

mod emu;
mod native;
mod ours;

use crate::scene::Scene;
pub use ours::{Ours, VIDEO_MEMORY, fastgraph};

/// A library that can draw the scene.
pub trait Contender {
    fn clear(&mut self);
    fn copy_background(&mut self);
    fn draw_tiles(&mut self);
    fn draw_keyed_tiles(&mut self);
    fn draw_sprites(&mut self, count: usize);
    fn scan_out(&mut self);
    /// Draws every sprite on a screen of 320x200, which begins as the background's top left.
    fn draw_sprites_in_mode_13h(&mut self);
    fn mode_13h_screen(&mut self) -> Vec<u8>;
    /// Plots through the map mask. `None` from a library that has no registers.
    fn plot_through_registers(&mut self) -> Option<()> {
        None
    }
    /// The page in row order, and the last scan-out as `0x00RRGGBB`.
    fn results(&mut self) -> (Vec<u8>, Vec<u32>);
}

/// The contenders with their names; ours is the last.
pub fn all(scene: &'static Scene) -> Vec<(&'static str, Box<dyn Contender>)> {
    vec![
        ("vga-emu", Box::new(emu::Emu::new(scene))),
        ("SDL2", Box::new(native::Native::sdl(scene, false))),
        ("SDL2 RLE", Box::new(native::Native::sdl(scene, true))),
        ("Allegro", Box::new(native::Native::allegro(scene, false))),
        (
            "Allegro RLE",
            Box::new(native::Native::allegro(scene, true)),
        ),
        ("vga-modex", Box::new(Ours::new(scene))),
    ]
}
