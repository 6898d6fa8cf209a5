//! The scoreboard: put together in the scratch area when it changes, and then drawn as a sprite.

use vga_modex::fastgraph::Rect;

use super::canvas::{Align, Canvas, size};
use super::colour::{BLUE, CLEAR, CREAM, CYAN, DARK_BROWN, DARK_GREEN, DARK_RED, DEEP_BLUE, GREEN};
use super::colour::{LIME, PALE_GREY, PINK, RED, SKY, WHITE, YELLOW};
use super::font::Style;
use super::panel::filled_length;
use crate::data::Bitmap;
use crate::geometry::area;
use crate::world::{Content, Facing, Gauge, Hud, Slot};

const PANEL_SPRITE: usize = 28;
pub const LIFE_SPRITE: usize = 29;

/// Where the scoreboard's top-left pixel goes in the window.
pub const INSET: i32 = 2;
const HEIGHT: i32 = 42;
const PANEL_WIDTH: i32 = 80;

const SCORE_CENTRE: i32 = 30;
const SCORE_TOP: i32 = 33;
const LIFE_WIDTH: i32 = 10;
const LIFE_BOTTOM: i32 = 33;
/// More lives than this are shown as a number.
const MOST_LIFE_ICONS: u32 = 3;

const HEALTH: Rect = Rect::new(62, 67, 18, 40);
const ENERGY: Rect = Rect::new(72, 75, 18, 40);
const CHARGE: Rect = Rect::new(26, 58, 7, 8);
const WEAPON: Rect = Rect::new(26, 41, 12, 27);
const ITEM: Rect = Rect::new(43, 58, 12, 27);

const COUNT: Style = Style::small(WHITE).edged();

/// Puts the scoreboard together on `scratch`, and returns it.
pub fn build(scratch: &mut Canvas, content: &Content, hud: &Hud) -> Bitmap {
    let icons = hud.lives.min(MOST_LIFE_ICONS) as i32;
    let whole = area(0, 0, PANEL_WIDTH + LIFE_WIDTH * icons, HEIGHT);
    let sprite = |number: usize| &content.sprites()[number].bitmap;
    scratch.fill(whole, CLEAR);
    scratch.sprite(sprite(PANEL_SPRITE), 0, HEIGHT - 1, Facing::Right);
    let (score, ink) = (hud.score.to_string(), Style::small(DARK_BROWN));
    scratch.text(&score, ink, Align::Centre(SCORE_CENTRE), SCORE_TOP);
    if content.data().is_episode() {
        draw_gauges(scratch, hud);
        draw_slot(scratch, content, WEAPON, hud.weapon.as_ref());
        draw_slot(scratch, content, ITEM, hud.item.as_ref());
    } else {
        draw_hits(scratch, hud.hits);
    }
    for life in 0..icons {
        let x = PANEL_WIDTH + LIFE_WIDTH * life;
        scratch.sprite(sprite(LIFE_SPRITE), x, LIFE_BOTTOM, Facing::Right);
    }
    if hud.lives > MOST_LIFE_ICONS {
        let more = format!("+{}", hud.lives - MOST_LIFE_ICONS);
        scratch.text(&more, COUNT, Align::Right(whole.max_x - 1), LIFE_BOTTOM + 2);
    }
    scratch.read(whole)
}

/// The 1994 health bar, which empties from the top by three rows a hit.
fn draw_hits(scratch: &mut Canvas, hits: u32) {
    let lost = 3 * hits.min(HEALTH.height() as u32) as i32 - 1;
    scratch.fill(HEALTH, BLUE);
    let top = area(HEALTH.min_x, HEALTH.min_y, HEALTH.width(), lost);
    scratch.fill(top, PALE_GREY);
}

fn draw_gauges(scratch: &mut Canvas, hud: &Hud) {
    let health = match filled_length(hud.health, 4) {
        ..=1 => [RED, PINK, RED, RED, RED, DARK_RED],
        _ => [GREEN, LIME, LIME, GREEN, GREEN, DARK_GREEN],
    };
    draw_tube(scratch, HEALTH, hud.health, &health);
    draw_tube(scratch, ENERGY, hud.energy, &[SKY, CYAN, SKY, DEEP_BLUE]);

    let length = filled_length(hud.charge, CHARGE.width());
    let is_ready = hud.charge.value >= hud.charge.full;
    let shades = if is_ready {
        [CREAM, YELLOW]
    } else {
        [RED, DARK_RED]
    };
    let charge = area(CHARGE.min_x, CHARGE.min_y, length, CHARGE.height());
    scratch.fill_shaded(charge, &shades);
}

/// Fills `tube` from the bottom, with one of `shades` for each of its columns.
fn draw_tube(scratch: &mut Canvas, tube: Rect, gauge: Gauge, shades: &[u8]) {
    let level = filled_length(gauge, tube.height());
    for (x, &shade) in (tube.min_x..).zip(shades) {
        scratch.fill(area(x, tube.max_y + 1 - level, 1, level), shade);
    }
}

pub fn draw_slot(scratch: &mut Canvas, content: &Content, place: Rect, slot: Option<&Slot>) {
    let Some(slot) = slot else { return };
    let icon = &content.sprites()[slot.sprite].bitmap;
    let (width, height) = size(icon);
    let x = place.min_x + (place.width() - width) / 2;
    scratch.draw(icon, x, place.min_y + (place.height() - height) / 2);
    let count = slot.count.to_string();
    scratch.text(&count, COUNT, Align::Right(place.max_x), place.max_y - 4);
}
