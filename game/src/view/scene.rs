//! What one picture shows, and the pictures that lie between two steps of the rules.

use vga_modex::fastgraph::{Point, Rect};

use super::viewport::Viewport;
use crate::data::Moment;
use crate::geometry::area;
use crate::video_memory::{STRIP_HEIGHT, WINDOW_HEIGHT, WINDOW_WIDTH};
use crate::world::{Ambience, Content, Figure, Message, Pool, World};

/// Whatever goes further than this in one step has jumped there, and is not shown on the way.
const LONGEST_GLIDE: i32 = 32;
/// A page has no room for a harder shake.
const HARDEST_SHAKE: i32 = 8;
/// Where a shake puts the picture in each step, in halves of its strength.
const JOLTS: [(i32, i32); 6] = [(0, 2), (1, -2), (-1, 1), (0, -2), (1, 2), (-1, -1)];

/// Everything that moves, copied out of the world.
#[derive(Clone)]
pub struct Scene {
    camera: Viewport,
    /// How far a shake has moved the picture.
    jolt: (i32, i32),
    /// Whether a strip takes the bottom of the window.
    pub has_strip: bool,
    pub now: Moment,
    tommy: (i32, i32),
    pub figures: Vec<Figure>,
    pub messages: Vec<Message>,
    pub pools: Vec<Pool>,
    pub reveals: Vec<(Rect, u8)>,
}

/// How far a picture is from one step to the next.
#[derive(Clone, Copy)]
pub struct Fraction {
    pub part: i32,
    pub whole: i32,
}

impl Fraction {
    /// Rounds the distance that is left, so things that move together stay together.
    fn between(self, from: (i32, i32), to: (i32, i32)) -> (i32, i32) {
        let (dx, dy) = (from.0 - to.0, from.1 - to.1);
        if is_jump(from, to) {
            return to;
        }
        let left = |distance: i32| distance * (self.whole - self.part) / self.whole;
        (to.0 + left(dx), to.1 + left(dy))
    }
}

fn is_jump(from: (i32, i32), to: (i32, i32)) -> bool {
    (from.0 - to.0).abs().max((from.1 - to.1).abs()) > LONGEST_GLIDE
}

impl Scene {
    pub fn of(world: &World, content: &Content, ambience: Ambience, has_strip: bool) -> Self {
        let (across, down) = JOLTS[world.clock() as usize % JOLTS.len()];
        let shake = ambience.shake.clamp(0, HARDEST_SHAKE);
        Self {
            camera: Viewport::of(world.camera()),
            jolt: (across * shake / 2, down * shake / 2),
            has_strip,
            now: Moment::of_step(world.clock()),
            tommy: world.tommy().feet(),
            figures: world.figures(content).collect(),
            messages: world.messages().to_vec(),
            pools: ambience.pools,
            reveals: ambience.reveals,
        }
    }

    /// The height of the playing field.
    pub fn rows(&self) -> i32 {
        WINDOW_HEIGHT - if self.has_strip { STRIP_HEIGHT } else { 0 }
    }

    /// The playing field before any shake. What a strip costs it is the top of the camera's view,
    /// as pits and spikes are at the bottom, though it gives that back towards the top of the map.
    pub fn steady_viewport(&self) -> Viewport {
        let lost = (WINDOW_HEIGHT - self.rows()).min(self.camera.position().y / 2);
        self.camera.panned(0, lost, self.rows())
    }

    /// Where the playing field is in its page.
    pub fn viewport(&self) -> Viewport {
        (self.steady_viewport()).panned(self.jolt.0, self.jolt.1, self.rows())
    }

    /// The map pixels that it shows.
    pub fn window(&self) -> Rect {
        let Point { x, y } = self.viewport().position();
        area(x, y, WINDOW_WIDTH, self.rows())
    }

    /// This scene with everything only part of the way here from where it was `before`.
    /// If Tommy has been carried off, as by a teleporter, the whole picture cuts.
    pub fn on_the_way_from(&self, before: &Self, way: Fraction) -> Self {
        let mut scene = self.clone();
        if is_jump(before.tommy, self.tommy) {
            return scene;
        }
        let pair = |Point { x, y }| (x, y);
        let (from, to) = (before.camera.position(), self.camera.position());
        scene.camera = (self.camera).moved_to(way.between(pair(from), pair(to)).into());
        scene.now.0 -=
            (self.now.0 - before.now.0) * i64::from(way.whole - way.part) / i64::from(way.whole);
        for Pool { id, area, .. } in &mut scene.pools {
            if let Some(Pool { area: old, .. }) = before.pools.iter().find(|old| old.id == *id) {
                (area.min_x, area.min_y) = way.between(pair(old.top_left()), pair(area.top_left()));
                (area.max_x, area.max_y) =
                    way.between((old.max_x, old.max_y), (area.max_x, area.max_y));
            }
        }
        for figure in &mut scene.figures {
            if let Some(old) = before.figures.iter().find(|old| old.id == figure.id) {
                (figure.x, figure.y) = way.between((old.x, old.y), (figure.x, figure.y));
                // A door's picture slides as it changes size. Any other offset may have wrapped round.
                if let (Some(from), Some(to)) = (old.repeat, figure.repeat)
                    && from != to
                {
                    figure.repeat = Some(way.between(from, to));
                    figure.offset = way.between(old.offset, figure.offset);
                }
            }
        }
        for message in &mut scene.messages {
            if let Some(old) = before.messages.iter().find(|old| old.id == message.id) {
                (message.x, message.y) = way.between((old.x, old.y), (message.x, message.y));
            }
        }
        scene
    }
}
