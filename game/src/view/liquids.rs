//! Water, which tints what is in it, and lava, which hides it.
//!
//! A palette changes for whole scan lines, but a pool may fill only part of one. So water is a
//! table from each colour to one of a few that are kept for it, and there are two ways to apply
//! the table. Where water spans the window, the DAC does it for nothing. Anywhere else the pixels
//! are read back and recoloured. Both give the same colours, so no seam shows.

use std::cell::OnceCell;

use vga_modex::fastgraph::{Point, Rect};

use super::canvas::Canvas;
use super::colour::{CLEAR, CREAM, CYAN, DARK_RED, NAVY, RED, WHITE, YELLOW};
use super::palette::{ColourTable, Palette, cycled};
use super::raster::Band;
use super::scene::Scene;
use super::wave::{ONE, TURN, sine};
use crate::data::episode::Cycle;
use crate::data::{Attributes, Bitmap, Level, Moment, Water};
use crate::geometry::{area, shifted};
use crate::video_memory::CELL;
use crate::world::{Liquid, Pool};

/// How far a wave rises above a surface, and falls below it.
const SWELL: i32 = 2;
/// The lava's pattern repeats at this size.
const LAVA_WIDTH: usize = 128;
const LAVA_HEIGHT: usize = 64;

/// How a level's liquids look, worked out when they are first seen.
pub struct Liquids<'a> {
    level: &'a Level,
    wet: OnceCell<ColourTable>,
    lava: OnceCell<Bitmap>,
}

impl<'a> Liquids<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            wet: OnceCell::new(),
            lava: OnceCell::new(),
        }
    }

    /// Draws the lava. It flows because its colours cycle.
    pub fn draw_lava(&self, canvas: &mut Canvas, scene: &Scene) {
        let window = scene.window();
        for (pool, shown) in in_sight(scene, Liquid::Lava) {
            let pattern = self.lava.get_or_init(|| lava_pattern(self.level));
            let width = shown.width() as usize;
            let mut pixels = Vec::with_capacity(width * shown.height() as usize);
            for y in shown.min_y..=shown.max_y {
                let row = (y - pool.area.min_y).rem_euclid(LAVA_HEIGHT as i32) as usize;
                let row = &pattern.pixels()[row * LAVA_WIDTH..][..LAVA_WIDTH];
                let skipped = shown.min_x.rem_euclid(LAVA_WIDTH as i32) as usize;
                pixels.extend(row.iter().cycle().skip(skipped).take(width));
            }
            for (column, x) in (shown.min_x..=shown.max_x).enumerate() {
                let surface = self.surface(scene, pool, x);
                for y in shown.min_y..=shown.max_y.min(pool.area.min_y + SWELL + 1) {
                    let pixel = &mut pixels[(y - shown.min_y) as usize * width + column];
                    *pixel = match surface.map(|top| y - top) {
                        None if y < pool.area.min_y => CLEAR,
                        Some(..0) => CLEAR,
                        Some(0) => CREAM,
                        Some(1) => YELLOW,
                        _ => *pixel,
                    };
                }
            }
            let picture = Bitmap::new(width, shown.height() as usize, pixels);
            canvas.draw(
                &picture,
                shown.min_x - window.min_x,
                shown.min_y - window.min_y,
            );
        }
    }

    /// Tints what is under water, but for the rows that the returned band leaves to the DAC.
    /// `cycles` are those that are turning.
    pub fn draw_water(
        &self,
        canvas: &mut Canvas,
        scene: &Scene,
        cycles: &[Cycle],
        may_use_dac: bool,
    ) -> Option<Band> {
        in_sight(scene, Liquid::Water).next()?;
        let window = scene.window();
        let steps = (scene.now.0 / Moment::PARTS) as u64;
        let table = cycled(
            *self.wet.get_or_init(|| wet_table(self.level)),
            cycles,
            steps,
        );
        let band = spanning_rows(scene).filter(|_| may_use_dac);
        let band = band.map(|rows| Band { rows, table });
        let settled = band.as_ref().map_or(0..0, Band::settled_rows);
        for (pool, shown) in in_sight(scene, Liquid::Water) {
            self.draw_waves(canvas, scene, pool, shown, &table);
            let Rect {
                min_x,
                max_x,
                min_y,
                max_y,
            } = shifted(shown, -window.min_x, -window.min_y);
            let top = min_y.max(pool.area.min_y + SWELL + 1 - window.min_y);
            let above = Rect::new(min_x, max_x, top, max_y.min(settled.start - 1));
            let below = Rect::new(min_x, max_x, top.max(settled.end), max_y);
            for part in [above, below].into_iter().filter(|it| !it.is_empty()) {
                canvas.recolour(part, &table);
            }
        }
        band
    }

    /// Tints the rows that the waves reach, and draws their crests.
    fn draw_waves(
        &self,
        canvas: &mut Canvas,
        scene: &Scene,
        pool: &Pool,
        shown: Rect,
        table: &ColourTable,
    ) {
        let max_y = shown.max_y.min(pool.area.min_y + SWELL);
        let (rows, window) = (Rect { max_y, ..shown }, scene.window());
        if rows.is_empty() {
            return;
        }
        let place = shifted(rows, -window.min_x, -window.min_y);
        let (mut pixels, width) = (canvas.read(place).pixels().to_vec(), rows.width() as usize);
        for (column, x) in (rows.min_x..=rows.max_x).enumerate() {
            let surface = self.surface(scene, pool, x);
            for (pixel, y) in (pixels[column..].iter_mut().step_by(width)).zip(rows.min_y..) {
                *pixel = match surface {
                    Some(top) if y == top && top < pool.area.min_y => WHITE,
                    Some(top) if y == top => table[usize::from(WHITE)],
                    _ if y >= surface.unwrap_or(pool.area.min_y) => table[usize::from(*pixel)],
                    _ => CLEAR,
                };
            }
        }
        let picture = Bitmap::new(width, rows.height() as usize, pixels);
        canvas.draw(&picture, place.min_x, place.min_y);
    }

    /// The row of a pool's wave in column `x`. There is none under rock, or under more of the same.
    fn surface(&self, scene: &Scene, pool: &Pool, x: i32) -> Option<i32> {
        let y = pool.area.min_y - 1;
        let cell = (self.level).attributes_at(x.div_euclid(CELL), y.div_euclid(CELL));
        let covers = |it: &Pool| it.liquid == pool.liquid && it.area.contains(Point { x, y });
        if cell.contains(Attributes::SOLID) || scene.pools.iter().any(covers) {
            return None;
        }
        // A long wave goes one way and a short one the other.
        let time = scene.now.0 / if pool.liquid == Liquid::Lava { 12 } else { 4 };
        let x = i64::from(x);
        let height = 2 * sine(x * TURN / 72 - time) + sine(x * TURN / 29 + time * 3 / 2);
        Some(pool.area.min_y + (height * SWELL + 3 * ONE / 2).div_euclid(3 * ONE))
    }
}

/// The pools of one liquid that show, each with as much of it and of its waves as does.
fn in_sight(scene: &Scene, liquid: Liquid) -> impl Iterator<Item = (&Pool, Rect)> {
    let window = scene.window();
    let pools = scene.pools.iter();
    (pools.filter(move |pool| pool.liquid == liquid && !pool.area.is_empty()))
        .map(move |pool| {
            let min_y = pool.area.min_y - SWELL;
            (pool, Rect { min_y, ..pool.area }.intersection(window))
        })
        .filter(|(_, shown)| !shown.is_empty())
}

/// The most rows of the window that one pool fills from edge to edge, if they are worth the DAC.
fn spanning_rows(scene: &Scene) -> Option<std::ops::Range<i32>> {
    let window = scene.window();
    (in_sight(scene, Liquid::Water).filter(|(_, shown)| shown.width() == window.width()))
        .map(|(pool, shown)| {
            let top = shown.min_y.max(pool.area.min_y + SWELL + 1);
            top - window.min_y..shown.max_y + 1 - window.min_y
        })
        .max_by_key(|rows| rows.len())
        .filter(|rows| rows.len() as i32 > 2 * Band::CHANGING_ROWS)
}

/// A level that keeps no colours for water makes do with the fixed blues.
fn wet_table(level: &Level) -> ColourTable {
    let (tint, kept) = match &level.scenery.water {
        Some(water) => (water.tint, water.colours.clone()),
        None => (Water::USUAL_TINT, Vec::from_iter(NAVY..=CYAN)),
    };
    let seen = Palette::of(&level.palette.map(|it| Water::seen_through(tint, it)));
    let is_kept = |index: usize| kept.contains(&(index as u8));
    let mut table = Palette::of(&level.palette).nearest(seen.0.map(|it| it.0), is_kept);
    for &colour in &kept {
        table[usize::from(colour)] = colour;
    }
    table
}

/// Contours of crossing waves, each in the next colour of the lava's cycle.
fn lava_pattern(level: &Level) -> Bitmap {
    let colours = match level.scenery.lava {
        Some(cycle) => Vec::from_iter(cycle.indices().map(|index| index as u8)),
        None => Vec::from_iter((DARK_RED..=RED).chain((DARK_RED..=RED).rev())),
    };
    let whole = area(0, 0, LAVA_WIDTH as i32, LAVA_HEIGHT as i32);
    let pixel = |x: i32, y: i32| {
        let across = i64::from(x) * TURN / LAVA_WIDTH as i64;
        let down = i64::from(y) * TURN / LAVA_HEIGHT as i64;
        let bent = |angle: i64| i64::from(sine(angle)) / 2;
        let height = sine(2 * across + bent(down))
            + sine(2 * down + bent(3 * across))
            + sine(3 * across - down + bent(across + down)) / 2;
        let contour = height * colours.len() as i32 / (3 * ONE);
        colours[contour.rem_euclid(colours.len() as i32) as usize]
    };
    let rows = (0..whole.height()).flat_map(|y| (0..whole.width()).map(move |x| (x, y)));
    Bitmap::new(
        LAVA_WIDTH,
        LAVA_HEIGHT,
        rows.map(|(x, y)| pixel(x, y)).collect(),
    )
}
