//! The bridge to the peers in `c/`.
#![expect(unsafe_code, reason = "SDL2 and Allegro are C libraries")]

use std::ffi::{c_int, c_void};

use super::Contender;
use crate::scene::{PAGE_PIXELS, Scene, VIEW_PIXELS};

type Peer = *mut c_void;

#[repr(C)]
struct Driver {
    open: extern "C" fn(&'static Scene, c_int) -> Peer,
    clear: extern "C" fn(Peer),
    copy: extern "C" fn(Peer),
    tiles: extern "C" fn(Peer),
    keyed_tiles: extern "C" fn(Peer),
    sprites: extern "C" fn(Peer, c_int),
    scan_out: extern "C" fn(Peer),
    screen_sprites: extern "C" fn(Peer),
    read_screen: extern "C" fn(Peer, *mut u8),
    read: extern "C" fn(Peer, *mut u8, *mut u32),
}

// SAFETY: both are constants of the type that `c/peer.h` declares, and `Native` gives their
// functions only the pointer that the same driver's `open` returned, and buffers of full size.
unsafe extern "C" {
    safe static SDL_DRIVER: Driver;
    safe static ALLEGRO_DRIVER: Driver;
}

pub struct Native {
    driver: &'static Driver,
    peer: Peer,
}

impl Native {
    pub fn sdl(scene: &'static Scene, rle: bool) -> Self {
        Self::open(&SDL_DRIVER, scene, rle)
    }

    pub fn allegro(scene: &'static Scene, rle: bool) -> Self {
        Self::open(&ALLEGRO_DRIVER, scene, rle)
    }

    fn open(driver: &'static Driver, scene: &'static Scene, rle: bool) -> Self {
        Self {
            driver,
            peer: (driver.open)(scene, rle.into()),
        }
    }
}

impl Contender for Native {
    fn clear(&mut self) {
        (self.driver.clear)(self.peer);
    }

    fn copy_background(&mut self) {
        (self.driver.copy)(self.peer);
    }

    fn draw_tiles(&mut self) {
        (self.driver.tiles)(self.peer);
    }

    fn draw_keyed_tiles(&mut self) {
        (self.driver.keyed_tiles)(self.peer);
    }

    fn draw_sprites(&mut self, count: usize) {
        (self.driver.sprites)(self.peer, count as c_int);
    }

    fn scan_out(&mut self) {
        (self.driver.scan_out)(self.peer);
    }

    fn draw_sprites_in_mode_13h(&mut self) {
        (self.driver.screen_sprites)(self.peer);
    }

    fn mode_13h_screen(&mut self) -> Vec<u8> {
        let mut screen = vec![0; VIEW_PIXELS];
        (self.driver.read_screen)(self.peer, screen.as_mut_ptr());
        screen
    }

    fn results(&mut self) -> (Vec<u8>, Vec<u32>) {
        let (mut page, mut output) = (vec![0; PAGE_PIXELS], vec![0; VIEW_PIXELS]);
        (self.driver.read)(self.peer, page.as_mut_ptr(), output.as_mut_ptr());
        (page, output)
    }
}
