//! Pictures of the world on the emulated card: pages, tiles, sprites and the scoreboard.
//!
//! The view only reads the world, so nothing here can change how a game goes.

pub(crate) mod canvas;
mod captions;
pub(crate) mod colour;
mod dirty;
mod display;
pub(crate) mod font;
pub(crate) mod palette;
mod panel;
mod scene;
pub(crate) mod scoreboard;
mod viewport;

use std::cell::OnceCell;

use vga_modex::fastgraph::Point;

use self::canvas::{Canvas, recoloured};
use self::captions::Sign;
pub use self::display::Display;
use self::palette::{ColourTable, Filter, Palette};
use self::scene::Fraction;
pub(crate) use self::scene::Scene;
pub(crate) use self::viewport::Viewport;
use crate::data::episode::Cycle;
use crate::data::{Bitmap, Level};
use crate::geometry::area;
use crate::world::{Content, Figure, Hud, Tint, World};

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

/// A level's colours through each [`Filter`], worked out when they are first needed.
#[derive(Default)]
struct Tables {
    smoke: OnceCell<ColourTable>,
    glare: OnceCell<ColourTable>,
    flush: OnceCell<ColourTable>,
}

/// What is remembered from one picture of a game to the next.
pub(crate) struct View<'a> {
    content: &'a Content,
    look: Look,
    /// The level whose tiles are in video memory. The world may have left it already.
    pub level: &'a Level,
    tables: Tables,
    /// None while it is switched off.
    scoreboard: Option<(Hud, Bitmap)>,
    sign: Option<Sign>,
    /// A line for the top right corner, and how many more frames it stays.
    notice: Option<(String, u32)>,
    /// Where things were after the last step.
    last_scene: Option<Scene>,
}

impl<'a> View<'a> {
    pub fn new(content: &'a Content, look: Look) -> Self {
        Self {
            content,
            look,
            level: &content.data().levels[0],
            tables: Tables::default(),
            scoreboard: None,
            sign: None,
            notice: None,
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

    /// Puts the tiles of the world's level in video memory.
    pub fn load_level(&mut self, display: &mut Display, world: &World) {
        self.level = &self.content.data().levels[world.level()];
        (self.tables, self.last_scene) = (Tables::default(), None);
        display.load_tiles(self.level);
    }

    /// The level's colours after `frames` frames.
    pub fn palette(&self, frames: u64) -> Palette {
        let frames = if self.look.flashing { frames } else { 0 };
        Palette::of(&self.level.palette).cycled(self.cycles(), frames)
    }

    /// Turns the level's colour cycles. Call it in the retrace that a flip ends in.
    pub fn cycle_colours(&self, display: &mut Display, frames: u64) {
        let is_due = |cycle: &Cycle| frames.is_multiple_of(cycle.period.into());
        if self.cycles().iter().any(is_due) {
            display.set_palette(&self.palette(frames));
        }
    }

    fn cycles(&self) -> &'a [Cycle] {
        (self.level.extras.as_ref()).map_or(&[], |extras| &extras.cycles)
    }

    /// Rebuilds the scoreboard if anything on it has changed.
    pub fn refresh_scoreboard(&mut self, display: &mut Display, world: &World) {
        let hud = world.scoreboard_shown().then(|| world.hud(self.content));
        if hud.as_ref() != self.scoreboard.as_ref().map(|(shown, _)| shown) {
            self.scoreboard = hud.map(|hud| {
                let picture = scoreboard::build(&mut display.scratch(), self.content, &hud);
                (hud, picture)
            });
        }
    }

    /// What to show of a frame: the world as it is, after any pictures on the way there that
    /// smooth motion asks for.
    pub fn scenes(&mut self, world: &World) -> Vec<Scene> {
        self.refresh_captions(world);
        let scene = Scene::of(world, self.content);
        let before = self.last_scene.replace(scene.clone());
        let before = before.as_ref().unwrap_or(&scene);
        let whole = self.look.pictures_per_frame as i32;
        let on_the_way = |part| scene.on_the_way_from(before, Fraction { part, whole });
        let mut scenes = Vec::from_iter((1..whole).map(on_the_way));
        scenes.push(scene);
        scenes
    }

    /// Takes the sign and the notice away, and gives the scene that they were last drawn over.
    pub fn remove_captions(&mut self) -> Option<Scene> {
        (self.sign, self.notice) = (None, None);
        self.last_scene.clone()
    }

    fn refresh_captions(&mut self, world: &World) {
        let text = world.sign(self.content);
        if text != self.sign.as_ref().map(|sign| sign.source.as_str()) {
            self.sign = text.map(|text| Sign::new(text, &self.look.key_names));
        }
        self.notice =
            (self.notice.take()).and_then(|(text, frames)| Some((text, frames.checked_sub(1)?)));
    }

    /// Draws the objects and then Tommy on the hidden page, which marks the cells under them dirty.
    pub fn draw_sprites(&self, display: &mut Display, scene: &Scene) {
        let mut canvas = display.hidden();
        for figure in &scene.figures {
            self.draw_figure(&mut canvas, figure, scene.viewport.position());
        }
    }

    fn draw_figure(&self, canvas: &mut Canvas, figure: &Figure, camera: Point) {
        let picture = &self.content.sprites()[figure.sprite].bitmap;
        let (x, bottom) = (figure.x - camera.x, figure.y - camera.y);
        let table = match figure.tint {
            Tint::None => None,
            _ if !self.look.flashing => None,
            // The black silhouette of 1994 would lose him in an episode's dark places.
            Tint::Blink if !self.content.data().is_episode() => Some(&[colour::BLACK; 256]),
            Tint::Blink => Some(self.table(&self.tables.flush, Filter::FLUSH)),
            Tint::Struck => Some(self.table(&self.tables.glare, Filter::GLARE)),
        };
        let tinted = table.map(|table| {
            recoloured(picture, |old| match old {
                colour::CLEAR => old,
                _ => table[usize::from(old)],
            })
        });
        let picture = tinted.as_ref().unwrap_or(picture);
        match figure.repeat {
            None => canvas.sprite(picture, x, bottom, figure.facing),
            Some((width, height)) => {
                let place = area(x, bottom - height + 1, width, height);
                canvas.repeat(picture, place, figure.facing);
            }
        }
    }

    fn table<'b>(&self, kept: &'b OnceCell<ColourTable>, filter: Filter) -> &'b ColourTable {
        kept.get_or_init(|| self.palette(0).filtered(filter, self.cycles()))
    }

    /// Draws the scoreboard on the hidden page, with any floating words, sign and notice.
    pub fn draw_overlays(&self, display: &mut Display, scene: &Scene) {
        let canvas = &mut display.hidden();
        for message in &scene.messages {
            captions::draw_message(canvas, message, scene.viewport.position());
        }
        if let Some(sign) = &self.sign {
            sign.draw(canvas, self.table(&self.tables.smoke, Filter::SMOKE));
        }
        if let Some((hud, picture)) = &self.scoreboard {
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
