//! Pictures of the world on the emulated card: pages, tiles, sprites and the scoreboard.
//!
//! The view only reads the world, so nothing here can change how a game goes.

pub(crate) mod canvas;
mod captions;
pub(crate) mod colour;
mod dirty;
mod display;
pub(crate) mod font;
pub(crate) mod memory;
pub(crate) mod palette;
mod panel;
mod scene;
pub(crate) mod scoreboard;
mod viewport;

use std::cell::OnceCell;

use vga_modex::Closed;

use self::canvas::{Canvas, recoloured};
use self::captions::Sign;
pub use self::display::Display;
use self::palette::Palette;
use self::scene::{Fraction, Scene};
use self::viewport::Viewport;
use crate::data::Bitmap;
use crate::data::episode::Cycle;
use crate::world::{Camera, Content, Figure, Hud, Tint, World};

const NOTICE_FRAMES: u32 = 70;

/// The player's choices about how the game is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    /// How many pictures each step of the rules gets. All but the last lie in between.
    pub pictures_per_frame: u32,
    /// Whether hurt characters blink and colours cycle.
    pub flashing: bool,
    /// Each placeholder in a sign, such as `{jump}`, and what it becomes.
    pub key_names: Vec<(String, String)>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            pictures_per_frame: 1,
            flashing: true,
            key_names: Vec::new(),
        }
    }
}

/// What is remembered from one picture of a game to the next.
pub(crate) struct View<'a> {
    content: &'a Content,
    look: Look,
    /// A line for the top right corner, and how many more frames it stays.
    notice: Option<(String, u32)>,
    scoreboard: Option<(Hud, Bitmap)>,
    sign: Option<Sign>,
    glass: OnceCell<[u8; 256]>,
    /// Where things were after the last step.
    last_scene: Option<Scene>,
}

impl<'a> View<'a> {
    pub fn new(content: &'a Content, look: Look) -> Self {
        Self {
            content,
            look,
            notice: None,
            scoreboard: None,
            sign: None,
            glass: OnceCell::new(),
            last_scene: None,
        }
    }

    pub fn set_look(&mut self, look: Look) {
        if look != self.look {
            (self.look, self.sign) = (look, None);
        }
    }

    /// Shows a few words for a couple of seconds.
    pub fn notify(&mut self, text: &str) {
        self.notice = Some((text.to_owned(), NOTICE_FRAMES));
    }

    /// Loads the world's level and shows its tiles alone, or with everything in front of them.
    /// The palette is left as it is.
    pub fn open(&mut self, display: &mut Display, world: &World, bare: bool) -> Result<(), Closed> {
        let level = &self.content.data().levels[world.level()];
        (self.glass, self.last_scene) = (OnceCell::new(), None);
        display.load_tiles(level);
        if bare {
            self.catch_up(display, world.camera());
            display.mend(level);
            return display.flip();
        }
        self.refresh_scoreboard(display, world);
        self.draw_and_flip(display, world)
    }

    /// The level's colours after `frames` frames.
    pub fn palette(&self, world: &World, frames: u64) -> Palette {
        let frames = if self.look.flashing { frames } else { 0 };
        Palette::of(&self.content.data().levels[world.level()].palette)
            .cycled(self.cycles(world), frames)
    }

    /// Turns the level's colour cycles. Call it in the retrace that a flip ends in.
    pub fn cycle_colours(&self, display: &mut Display, world: &World, frames: u64) {
        let is_due = |cycle: &Cycle| frames.is_multiple_of(cycle.period.into());
        if self.cycles(world).iter().any(is_due) {
            display.set_palette(&self.palette(world, frames));
        }
    }

    /// The table that darkens the level's colours behind a panel.
    fn glass(&self, world: &World) -> &[u8; 256] {
        (self.glass).get_or_init(|| self.palette(world, 0).smoked_glass(self.cycles(world)))
    }

    fn cycles(&self, world: &World) -> &'a [Cycle] {
        (self.content.data().levels[world.level()].extras.as_ref())
            .map_or(&[], |extras| &extras.cycles)
    }

    /// Brings the hidden page up to the camera.
    pub fn catch_up(&self, display: &mut Display, camera: &Camera) {
        display.catch_up(Viewport::of(camera));
    }

    /// Rebuilds the scoreboard if anything on it has changed.
    pub fn refresh_scoreboard(&mut self, display: &mut Display, world: &World) {
        let hud = world.hud(self.content);
        if (self.scoreboard.as_ref()).is_none_or(|(shown, _)| *shown != hud) {
            let picture = scoreboard::build(&mut display.scratch(), self.content, &hud);
            self.scoreboard = Some((hud, picture));
        }
    }

    /// Draws the world and flips, after doing the same for any pictures on the way to it.
    pub fn draw_and_flip(&mut self, display: &mut Display, world: &World) -> Result<(), Closed> {
        let scene = Scene::of(world, self.content);
        self.refresh_sign(world);
        self.notice =
            (self.notice.take()).and_then(|(text, frames)| Some((text, frames.checked_sub(1)?)));
        let whole = self.look.pictures_per_frame as i32;
        for part in 1..whole {
            let before = self.last_scene.as_ref().unwrap_or(&scene);
            let between = scene.on_the_way_from(before, Fraction { part, whole });
            self.draw(display, world, &between);
            display.flip()?;
        }
        self.draw(display, world, &scene);
        self.last_scene = Some(scene);
        display.flip()
    }

    fn refresh_sign(&mut self, world: &World) {
        let text = world.sign(self.content);
        if text != self.sign.as_ref().map(|sign| sign.source.as_str()) {
            self.sign = text.map(|text| Sign::new(text, &self.look.key_names));
        }
    }

    /// Back to front: background tiles, figures, foreground tiles, words, scoreboard.
    fn draw(&self, display: &mut Display, world: &World, scene: &Scene) {
        let level = &self.content.data().levels[world.level()];
        let camera = scene.viewport.position();
        display.catch_up(scene.viewport);
        display.mend(level);
        let mut canvas = display.hidden();
        for figure in &scene.figures {
            self.draw_figure(
                &mut canvas,
                figure,
                figure.x - camera.x,
                figure.y - camera.y,
            );
        }
        display.cover(level);
        let mut canvas = display.hidden();
        for message in &scene.messages {
            captions::draw_message(&mut canvas, message, camera);
        }
        self.draw_overlays(&mut canvas, world);
    }

    fn draw_figure(&self, canvas: &mut Canvas, figure: &Figure, x: i32, bottom: i32) {
        let picture = &self.content.sprites()[figure.sprite].bitmap;
        let ink = match figure.tint {
            Tint::Blink if self.look.flashing => colour::BLACK,
            Tint::Struck if self.look.flashing => colour::WHITE,
            _ => return canvas.sprite(picture, x, bottom, figure.facing),
        };
        let silhouette = recoloured(picture, |old| if old == colour::CLEAR { old } else { ink });
        canvas.sprite(&silhouette, x, bottom, figure.facing);
    }

    fn draw_overlays(&self, canvas: &mut Canvas, world: &World) {
        if let Some(sign) = &self.sign {
            sign.draw(canvas, self.glass(world));
        }
        if let (true, Some((hud, picture))) = (world.scoreboard_shown(), &self.scoreboard) {
            canvas.draw(picture, scoreboard::INSET, scoreboard::INSET);
            if let Some(health) = hud.boss {
                captions::draw_boss_bar(canvas, health);
            }
        }
        if let Some((notice, _)) = &self.notice {
            captions::draw_notice(canvas, notice);
        }
    }
}
