//! Pictures of the world on the emulated card: pages, tiles, sprites and the scoreboard.
//!
//! The view only reads the world, so nothing here can change how a game goes.

mod beam_clock;
pub(crate) mod canvas;
pub(crate) mod captions;
pub(crate) mod colour;
mod copper;
mod dirty;
mod display;
mod fades;
pub(crate) mod font;
mod light;
mod liquids;
mod overlays;
mod page;
pub(crate) mod palette;
mod panel;
mod raster;
mod scene;
pub(crate) mod scoreboard;
mod sky;
pub(crate) mod strip;
mod viewport;
mod wave;

use std::borrow::Cow;
use std::cell::OnceCell;

use vga_modex::fastgraph::{Point, Rect};

use self::canvas::{Canvas, dithered};
pub use self::display::Display;
pub(crate) use self::display::Showing;
use self::light::Lighting;
use self::liquids::Liquids;
use self::overlays::Overlays;
use self::page::{Layers, SkyPlace};
use self::palette::{ColourTable, Filter, Palette, cycled};
use self::raster::Plan;
use self::scene::Fraction;
pub(crate) use self::scene::Scene;
use self::sky::SkyPainter;
pub(crate) use self::viewport::Viewport;
use crate::data::episode::Cycle;
use crate::data::{Level, Moment};
use crate::geometry::area;
use crate::video_memory::{CELL, MemoryMap};
use crate::world::{Content, Figure, Tint, World};

/// The player's choices about how the game is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    /// How many pictures each step of the rules gets. All but the last lie in between.
    pub pictures_per_frame: u32,
    /// Whether hurt characters blink, colours cycle, flames flicker, bars weave and the picture shakes.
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
    level: &'a Level,
    tables: Tables,
    sky: Option<SkyPainter<'a>>,
    lighting: Option<Lighting<'a>>,
    liquids: Liquids<'a>,
    overlays: Overlays<'a>,
    /// Where things were after the last step.
    last_scene: Option<Scene>,
}

impl<'a> View<'a> {
    pub fn new(content: &'a Content, look: Look) -> Self {
        let level = &content.data().levels[0];
        Self {
            content,
            look,
            level,
            tables: Tables::default(),
            sky: None,
            lighting: None,
            liquids: Liquids::new(level),
            overlays: Overlays::new(content),
            last_scene: None,
        }
    }

    pub fn set_look(&mut self, look: Look) {
        if look != self.look {
            self.look = look;
            self.overlays.forget_sign();
        }
    }

    /// Shows a few words for a couple of seconds.
    pub fn notify(&mut self, text: &str) {
        self.overlays.notify(text);
    }

    /// Puts the tiles of the world's level in video memory, and makes its scenery ready.
    pub fn load_level(&mut self, display: &mut Display, world: &World) {
        self.level = &self.content.data().levels[world.level()];
        (self.tables, self.last_scene) = (Tables::default(), None);
        self.sky = SkyPainter::new(self.level);
        self.lighting = Lighting::new(self.level, self.content);
        self.liquids = Liquids::new(self.level);
        let memory = match self.overlays.uses_strip() {
            true => MemoryMap::WITH_STRIP,
            false => MemoryMap::OF_1994,
        };
        display.load_tiles(self.level, memory);
        self.overlays.forget_strip();
    }

    /// The level's colours after `frames` frames.
    pub fn palette(&self, frames: u64) -> Palette {
        let (colours, frames) = (&self.level.palette, frames * u64::from(self.look.flashing));
        let lit = (self.lighting.as_ref()).map_or(*colours, |it| it.lit(colours, frames));
        Palette::of(&cycled(lit, self.cycles(), frames))
    }

    /// Turns the level's colour cycles and sets its light. Call it in the retrace that a flip ends in.
    pub fn change_colours(&self, display: &mut Display, frames: u64) {
        let is_due = |cycle: &Cycle| frames.is_multiple_of(cycle.period.into());
        if self.lighting.is_some() || self.cycles().iter().any(is_due) {
            display.set_palette(&self.palette(frames));
        }
    }

    fn cycles(&self) -> &'a [Cycle] {
        (self.level.extras.as_ref()).map_or(&[], |extras| &extras.cycles)
    }

    /// Rebuilds the scoreboard if anything on it has changed, and finds the sign to show.
    pub fn refresh_scoreboard(&mut self, display: &mut Display, world: &World) {
        self.overlays.refresh(display, world, &self.look.key_names);
    }

    /// What to show of a frame: the world as it is, after any pictures on the way there that
    /// smooth motion asks for.
    pub fn scenes(&mut self, world: &World) -> Vec<Scene> {
        let mut ambience = world.ambience(self.content);
        ambience.shake *= i32::from(self.look.flashing);
        if let Some(lighting) = &mut self.lighting {
            let (x, feet) = world.tommy().feet();
            lighting.follow(&ambience.lights, (x, feet - world.tommy().height / 2));
        }
        let scene = Scene::of(world, self.content, ambience, self.overlays.shows_strip());
        let before = self.last_scene.replace(scene.clone());
        let before = before.as_ref().unwrap_or(&scene);
        let whole = self.look.pictures_per_frame as i32;
        let on_the_way = |part| scene.on_the_way_from(before, Fraction { part, whole });
        let mut scenes = Vec::from_iter((1..whole).map(on_the_way));
        scenes.push(scene);
        scenes
    }

    /// Takes the sign and the notice away, and gives the scene that they were last drawn with.
    pub fn remove_captions(&mut self, display: &mut Display) -> Option<Scene> {
        self.overlays.remove_captions(display);
        self.last_scene.clone()
    }

    /// The level's tiles and backdrops as `scene` has them. Backdrops shake with the rest.
    pub fn layers<'b>(&'b self, scene: &'b Scene) -> Layers<'b> {
        let (Point { x, y }, window) = (scene.steady_viewport().position(), scene.window());
        let [left, right, top, bottom] =
            [window.min_x, window.max_x, window.min_y, window.max_y].map(|it| it.div_euclid(CELL));
        let place = |sky: &SkyPainter| SkyPlace {
            corners: sky.parallax.corners([x, y], scene.now),
            cells: Rect::new(left, right, top, bottom),
        };
        Layers {
            level: self.level,
            sky: self.sky.as_ref().map(|sky| (sky, place(sky))),
            reveals: &scene.reveals,
        }
    }

    /// Draws the objects, Tommy and any lava on the hidden page, which marks the cells under them
    /// dirty.
    pub fn draw_sprites(&self, display: &mut Display, scene: &Scene) {
        let (mut canvas, camera) = (display.hidden(), scene.viewport().position());
        for figure in &scene.figures {
            self.draw_figure(&mut canvas, figure, camera);
        }
        self.liquids.draw_lava(&mut canvas, scene);
    }

    fn draw_figure(&self, canvas: &mut Canvas, figure: &Figure, camera: Point) {
        let mut picture = Cow::Borrowed(&self.content.sprites()[figure.sprite].bitmap);
        let (x, bottom) = (figure.x - camera.x, figure.y - camera.y);
        let table = match figure.tint {
            Tint::None => None,
            _ if !self.look.flashing => None,
            // The black silhouette of 1994 would lose him in an episode's dark places.
            Tint::Blink if !self.content.data().is_episode() => Some(&[colour::BLACK; 256]),
            Tint::Blink => Some(self.table(&self.tables.flush, Filter::FLUSH)),
            Tint::Struck => Some(self.table(&self.tables.glare, Filter::GLARE)),
        };
        if let Some(table) = table {
            picture = Cow::Owned(picture.recoloured(|old| match old {
                colour::CLEAR => old,
                _ => table[usize::from(old)],
            }));
        }
        if figure.fade > 0 {
            picture = Cow::Owned(dithered(&picture, |_, _| figure.fade));
        }
        match figure.repeat {
            None => canvas.sprite(&picture, x, bottom, figure.facing),
            Some((width, height)) => {
                let place = area(x, bottom - height + 1, width, height);
                canvas.repeat(&picture, place, figure.offset, figure.facing);
            }
        }
    }

    fn table<'b>(&self, kept: &'b OnceCell<ColourTable>, filter: Filter) -> &'b ColourTable {
        let sky = self.level.scenery.sky.as_ref();
        let changes = |index: usize| {
            self.cycles().iter().any(|it| it.indices().contains(&index))
                || sky.is_some_and(|sky| usize::from(sky.colour) == index)
                || (self.lighting.as_ref()).is_some_and(|it| !it.stays_bright(index))
        };
        kept.get_or_init(|| Palette::of(&self.level.palette).filtered(filter, changes))
    }

    /// Draws what goes over the foreground on the hidden page: floating words, the water's tint,
    /// and a scoreboard, sign or notice that has no strip. Returns how the page is to be shown.
    pub fn draw_overlays(&self, display: &mut Display, scene: &Scene) -> Showing {
        let canvas = &mut display.hidden();
        for message in &scene.messages {
            captions::draw_message(canvas, message, scene.viewport().position());
        }
        let (turning, now) = match self.look.flashing {
            true => (self.cycles(), scene.now),
            false => (&[][..], Moment::default()),
        };
        // The DAC would tint whatever else is on the water's rows.
        let band = (self.liquids).draw_water(canvas, scene, turning, self.overlays.uses_strip());
        (self.overlays).draw(canvas, || self.table(&self.tables.smoke, Filter::SMOKE));
        let sky = self.level.scenery.sky.as_ref();
        let copper = sky.and_then(|sky| copper::bars(sky, &self.level.palette, scene.rows(), now));
        Showing {
            plan: Plan { band, copper },
            has_strip: scene.has_strip,
        }
    }
}
