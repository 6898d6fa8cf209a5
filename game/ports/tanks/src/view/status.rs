//! The bar below the split. It has no second page, so it is redrawn during retrace.

use vga_modex::fastgraph::{Fastgraph, Rect};
use vga_modex::picture::Bitmap;

use super::lettering::{Ink, OUTLINE, Size, letter};
use super::{BAR_HEIGHT, WIDTH};
use crate::sim::{FULL_HEALTH, RELOAD_TICKS, World};

pub const PLAYER_NAMES: [&str; 2] = ["BLUE", "RED"];

const BAR: Rect = Rect::new(0, WIDTH - 1, 0, BAR_HEIGHT - 1);
/// The left edge of each player's gauges.
const GAUGE_LEFTS: [i32; 2] = [10, 202];
const GAUGE_WIDTH: i32 = 108;
const NAME_BOTTOM: i32 = 15;
const ARMOUR_ROWS: std::ops::Range<i32> = 17..23;
const RELOAD_TOP: i32 = 24;
/// The middle of the bottom edge.
const SCORE_PLACES: [(i32, i32); 2] = [(WIDTH / 2 - 15, 26), (WIDTH / 2 + 17, 26)];
const COLON_PLACE: (i32, i32) = (WIDTH / 2 + 1, 21);
const HINT_BOTTOMS: [i32; 2] = [15, 27];

const EMPTY: u8 = 5;
const LOADED: u8 = Ink::GOLD.0[2];
const LOADING: u8 = Ink::GOLD.0[6];

fn fill(fg: &mut Fastgraph, area: Rect, colour: u8) {
    fg.set_colour(colour);
    fg.rect(area);
}

fn centre(fg: &mut Fastgraph, (x, bottom): (i32, i32), image: &Bitmap) {
    let (width, height) = (image.width() as i32, image.height() as i32);
    fg.draw_bitmap(image, (x - width / 2, bottom + 1 - height));
}

pub fn draw_hints(fg: &mut Fastgraph, lines: [&str; 2]) {
    fg.set_clip(BAR);
    fill(fg, BAR, OUTLINE);
    fill(fg, Rect::with_size((0, 0), WIDTH, 1), EMPTY);
    for ((line, bottom), ink) in lines
        .into_iter()
        .zip(HINT_BOTTOMS)
        .zip([Ink::WHITE, Ink::GREY])
    {
        // A line with a long host name keeps its beginning.
        let line: String = line.chars().take(WIDTH as usize / 8 - 1).collect();
        centre(fg, (WIDTH / 2, bottom), &letter(&line, Size::Small, ink));
    }
}

pub fn draw(fg: &mut Fastgraph, panel: &Bitmap, world: &World, names: [&str; 2]) {
    fg.set_clip(BAR);
    fg.put_bitmap(panel, (0, 0));
    for (player, left) in GAUGE_LEFTS.into_iter().enumerate() {
        let ink = Ink::PLAYERS[player];
        let name = letter(names[player], Size::Small, ink);
        centre(fg, (left + GAUGE_WIDTH / 2, NAME_BOTTOM), &name);
        // The font's slashed zero fills up when it is outlined.
        let score = world.score[player].to_string().replace('0', "O");
        centre(fg, SCORE_PLACES[player], &letter(&score, Size::Medium, ink));
        draw_armour(fg, left, world.sprites[player].health, ink);
        draw_reload(fg, left, world.tanks[player].reload.into());
    }
    centre(fg, COLON_PLACE, &letter(":", Size::Small, Ink::GREY));
}

/// One plate for each hit that the tank can still take.
fn draw_armour(fg: &mut Fastgraph, left: i32, health: u8, ink: Ink) {
    let width = GAUGE_WIDTH / i32::from(FULL_HEALTH);
    for plate in 0..FULL_HEALTH {
        let x = left + i32::from(plate) * width;
        for (row, colour) in ARMOUR_ROWS.zip(ink.0) {
            let colour = if plate < health { colour } else { EMPTY };
            fill(fg, Rect::with_size((x, row), width - 1, 1), colour);
        }
    }
}

fn draw_reload(fg: &mut Fastgraph, left: i32, ticks_left: i32) {
    let ticks = i32::from(RELOAD_TICKS);
    let width = (GAUGE_WIDTH - 1) * (ticks - ticks_left) / ticks;
    let colour = if ticks_left == 0 { LOADED } else { LOADING };
    fill(fg, Rect::with_size((left, RELOAD_TOP), width, 2), colour);
}
