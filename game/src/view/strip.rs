//! The strip below the playing field: a slim scoreboard, which makes way for signs and notices.
//!
//! It is put together in the scratch area when it changes. The card shows it by itself, as the
//! lower part of a split screen, so it costs nothing while the playing field scrolls.

use vga_modex::fastgraph::Rect;

use super::canvas::{Align, Canvas, size};
use super::colour::{BLACK, BRONZE, BROWN, CREAM, CYAN, DARK_GREEN, DARK_RED, DEEP_BLUE, GREEN};
use super::colour::{CHARCOAL, LIME, PINK, RED, SAND, SKY, TAN, YELLOW};
use super::font::Style;
use super::panel::filled_length;
use super::scoreboard::{LIFE_SPRITE, draw_slot};
use crate::data::Bitmap;
use crate::geometry::{area, grown, shifted};
use crate::video_memory::{STRIP_HEIGHT, WINDOW_WIDTH};
use crate::world::{Content, Hud};

const WHOLE: Rect = area(0, 0, WINDOW_WIDTH, STRIP_HEIGHT);
/// The top of a single line of text, and the tops of two.
const MIDDLE_LINE: i32 = 7;
const TWO_LINES: [i32; 2] = [2, 11];

const HEALTH: Rect = area(13, 4, 44, 5);
const ENERGY: Rect = area(13, 12, 44, 3);
const CHARGE: Rect = area(13, 16, 44, 1);
const HEART: [&str; 6] = [
    ".##.##.", "#######", "#######", ".#####.", "..###..", "...#...",
];
const BOLT: [&str; 7] = [
    "....##.", "...##..", "..##...", ".#####.", "...##..", "..##...", ".##....",
];

const LIVES_LEFT: i32 = 66;
const WEAPON: Rect = area(101, 3, 18, 16);
const ITEM: Rect = area(123, 3, 18, 16);
const KEYS: Rect = area(146, 3, 52, 16);
const BOSS: Rect = area(204, 13, 111, 4);

/// Words take the place of all but the gauges or, if they are few, of only what is right of the item.
const WORDS: Rect = area(65, 1, 252, STRIP_HEIGHT - 1);
const FEW_WORDS: Rect = area(146, 1, 171, STRIP_HEIGHT - 1);

/// A text in pieces of one or two lines, each of which fits the strip.
pub fn pages(text: &str) -> Vec<Vec<String>> {
    let style = Style::PLAIN;
    let mut pages = Vec::<Vec<String>>::new();
    // An accent on a capital needs the room of the line above.
    let is_low = |line: &String| style.headroom(line) == 0;
    let lines = super::captions::balanced_lines(style, text, WORDS.width() - 8).into_iter();
    for line in lines.filter(|line| !line.is_empty()) {
        match pages.last_mut() {
            Some(page) if page.len() == 1 && is_low(&page[0]) && is_low(&line) => page.push(line),
            _ => pages.push(vec![line]),
        }
    }
    pages
}

/// One of the [`pages`] of a sign or a notice.
#[derive(Clone, PartialEq)]
pub struct Words {
    pub lines: Vec<String>,
    pub is_notice: bool,
    /// Whether another page follows.
    pub goes_on: bool,
}

/// Everything that the strip shows.
#[derive(Clone, Default, PartialEq)]
pub struct Strip {
    pub hud: Option<Hud>,
    pub words: Option<Words>,
}

impl Strip {
    /// With nothing to show, it gives its rows back to the playing field.
    pub fn is_shown(&self) -> bool {
        self.hud.is_some() || self.words.is_some()
    }

    pub fn draw(&self, scratch: &mut Canvas, content: &Content) {
        scratch.fill(WHOLE, BLACK);
        scratch.fill(area(0, 0, WINDOW_WIDTH, 1), BRONZE);
        if let Some(hud) = &self.hud {
            draw_gauges(scratch, hud);
            draw_belongings(scratch, content, hud);
            draw_score_and_boss(scratch, hud);
        }
        if let Some(words) = &self.words {
            draw_words(scratch, words, self.hud.is_some());
        }
    }
}

fn draw_gauges(canvas: &mut Canvas, hud: &Hud) {
    let health = match filled_length(hud.health, 4) {
        ..=1 => [PINK, RED, RED, RED, DARK_RED],
        _ => [LIME, LIME, GREEN, GREEN, DARK_GREEN],
    };
    canvas.draw(&symbol(&HEART, RED), 3, HEALTH.min_y);
    canvas.bar(HEALTH, hud.health, &health);
    canvas.draw(&symbol(&BOLT, CYAN), 3, ENERGY.min_y - 1);
    canvas.bar(ENERGY, hud.energy, &[CYAN, SKY, DEEP_BLUE]);
    let is_ready = hud.charge.value >= hud.charge.full;
    canvas.bar(CHARGE, hud.charge, &[if is_ready { YELLOW } else { RED }]);
    canvas.fill(area(WORDS.min_x - 4, 1, 1, STRIP_HEIGHT), BROWN);
}

fn symbol(rows: &[&str], colour: u8) -> Bitmap {
    let marks = rows.iter().flat_map(|row| row.bytes());
    let pixels = marks.map(|mark| if mark == b'#' { colour } else { BLACK });
    Bitmap::new(rows[0].len(), rows.len(), pixels.collect())
}

fn draw_belongings(canvas: &mut Canvas, content: &Content, hud: &Hud) {
    let sprite = |number: usize| &content.sprites()[number].bitmap;
    let mut draw_centred = |picture: &Bitmap, x: i32| {
        canvas.draw(
            picture,
            x,
            KEYS.min_y + (KEYS.height() - size(picture).1) / 2,
        );
    };
    draw_centred(sprite(LIFE_SPRITE), LIVES_LEFT);
    // Many keys overlap.
    let pitch = (KEYS.width() - 16) / (hud.keys.len() as i32 - 1).max(3);
    for (&key, number) in hud.keys.iter().zip(0..) {
        draw_centred(sprite(key), KEYS.min_x + number * pitch);
    }
    let lives = hud.lives.min(99).to_string();
    canvas.text(
        &lives,
        Style::PLAIN,
        Align::Left(LIVES_LEFT + 14),
        MIDDLE_LINE,
    );
    for (place, slot) in [(WEAPON, &hud.weapon), (ITEM, &hud.item)] {
        canvas.outline(grown(place, 1), CHARCOAL);
        draw_slot(canvas, content, place, slot.as_ref());
    }
}

fn draw_score_and_boss(canvas: &mut Canvas, hud: &Hud) {
    let top = hud.boss.map_or(MIDDLE_LINE, |_| TWO_LINES[0] + 1);
    let score = hud.score.to_string();
    canvas.text(&score, Style::CHOSEN, Align::Right(BOSS.max_x), top);
    let label = Align::Right(BOSS.max_x - Style::CHOSEN.width(&score) - 6);
    canvas.text("SCORE", Style::small(TAN), label, top + 2);
    if let Some(health) = hud.boss {
        canvas.bevel(grown(BOSS, 2), CREAM, BRONZE);
        canvas.bar(BOSS, health, &[PINK, RED, RED, DARK_RED]);
    }
}

fn draw_words(canvas: &mut Canvas, words: &Words, has_gauges: bool) {
    let style = if words.is_notice {
        Style::CHOSEN
    } else {
        Style::PLAIN
    };
    let place = match &words.lines[..] {
        _ if !has_gauges => shifted(WORDS, (WINDOW_WIDTH - WORDS.width()) / 2 - WORDS.min_x, 0),
        [line] if words.is_notice && style.width(line) < FEW_WORDS.width() => FEW_WORDS,
        _ => WORDS,
    };
    canvas.fill(
        Rect {
            max_x: WHOLE.max_x,
            ..place
        },
        BLACK,
    );
    let centre = Align::Centre(place.min_x + place.width() / 2);
    let tops = if words.lines.len() == 1 {
        &[MIDDLE_LINE][..]
    } else {
        &TWO_LINES
    };
    for (line, &top) in words.lines.iter().zip(tops) {
        // An edge would cut into the line above.
        canvas.text(line, style.unedged(), centre, top);
    }
    if words.goes_on {
        let arrow = symbol(&["#..", "##.", "###", "##.", "#.."], SAND);
        canvas.draw(&arrow, WORDS.max_x - 1, STRIP_HEIGHT - 7);
    }
}
