//! Words over the playing field: floating messages, signs, notices and the boss's health.

use vga_modex::fastgraph::{Point, Rect};

use super::canvas::{Align, Canvas};
use super::colour::{BLACK, BRONZE, CREAM, DARK_RED, PINK, RED};
use super::font::{Line, Style};
use super::palette::ColourTable;
use crate::geometry::{area, grown};
use crate::video_memory::{WINDOW_HEIGHT, WINDOW_WIDTH};
use crate::world::{Gauge, Message};

const CENTRE: i32 = WINDOW_WIDTH / 2;

const SIGN_WIDTH: i32 = 272;
const SIGN_BOTTOM: i32 = WINDOW_HEIGHT - 9;
const SIGN_PADDING: i32 = 4;
const SIGN_LINE_HEIGHT: i32 = 10;
const TALLEST_SIGN: i32 = SIGN_BOTTOM - 3;

const BOSS_BAR: Rect = area(WINDOW_WIDTH - 134, 10, 126, 6);
const NOTICE_TOP: i32 = 24;

/// A message floats in the world, but does not leave by the side while its owner is in sight.
pub fn draw_message(canvas: &mut Canvas, message: &Message, camera: Point) {
    let style = Style::small(message.colour).edged();
    let (mut x, half) = (message.x - camera.x, style.width(&message.text) / 2 + 2);
    if (0..WINDOW_WIDTH).contains(&x) {
        x = x.max(half).min(WINDOW_WIDTH - half);
    }
    let top = message.y - camera.y - 4;
    canvas.text(&message.text, style, Align::Centre(x), top);
}

pub fn draw_boss_bar(canvas: &mut Canvas, health: Gauge) {
    canvas.fill(grown(BOSS_BAR, 3), BLACK);
    canvas.bevel(grown(BOSS_BAR, 2), CREAM, BRONZE);
    canvas.bar(BOSS_BAR, health, &[RED, PINK, RED, RED, RED, DARK_RED]);
}

pub fn draw_notice(canvas: &mut Canvas, text: &str) {
    let right = Align::Right(BOSS_BAR.max_x + 2);
    canvas.text(text, Style::CHOSEN, right, NOTICE_TOP);
}

/// A sign's words, set once for all the pictures that show them.
pub struct Sign {
    /// As the level has it.
    pub source: String,
    /// Each with its headroom.
    lines: Vec<(Line, i32)>,
    /// With the names of the keys in it.
    pub text: String,
}

impl Sign {
    pub fn new(source: &str, key_names: &[(String, String)]) -> Self {
        let text = with_key_names(source, key_names);
        let set = |style: Style, words: &str| {
            let lines = balanced_lines(style, words, SIGN_WIDTH).into_iter();
            Self {
                source: source.to_owned(),
                text: text.clone(),
                lines: lines
                    .map(|it| (style.render(&it), style.headroom(&it)))
                    .collect(),
            }
        };
        // To fit the screen it gives up its own line breaks, and then its large letters.
        let run_together = text.replace('\n', " ");
        let mut large = [&text, &run_together]
            .into_iter()
            .map(|it| set(Style::PLAIN, it));
        (large.find(|sign| sign.height() <= TALLEST_SIGN))
            .unwrap_or_else(|| set(Style::HINT, &run_together))
    }

    fn height(&self) -> i32 {
        let heights = self.lines.iter().map(|(_, room)| SIGN_LINE_HEIGHT + room);
        heights.sum::<i32>() + 2 * SIGN_PADDING
    }

    pub fn draw(&self, canvas: &mut Canvas, glass: &ColourTable) {
        let Some(widest) = self.lines.iter().map(|(it, _)| it.picture.width()).max() else {
            return;
        };
        let width = SIGN_WIDTH.min(widest as i32) + 4 * SIGN_PADDING;
        let top = SIGN_BOTTOM - self.height();
        canvas.panel(area(CENTRE - width / 2, top, width, self.height()), glass);
        let mut y = top + SIGN_PADDING;
        for (line, headroom) in &self.lines {
            let left = CENTRE - line.picture.width() as i32 / 2;
            canvas.draw(&line.picture, left, y + headroom - line.rise);
            y += SIGN_LINE_HEIGHT + headroom;
        }
    }
}

/// Each of `key_names` is a placeholder and the name of the key to put in its place.
pub fn with_key_names(text: &str, key_names: &[(String, String)]) -> String {
    (key_names.iter()).fold(text.to_owned(), |text, (placeholder, name)| {
        text.replace(placeholder, name)
    })
}

/// As few lines as `widest` allows, and as even, so that no word is left on its own.
pub fn balanced_lines(style: Style, text: &str, widest: i32) -> Vec<String> {
    const NARROWING: usize = 16;
    let wrap = |width| style.wrap(text, width);
    let fewest = wrap(widest).len();
    let words = text.split_ascii_whitespace().map(|word| style.width(word));
    let narrowest = words.max().unwrap_or(0).min(widest);
    let narrower = (narrowest..=widest).rev().step_by(NARROWING).map(wrap);
    let as_few = narrower.take_while(|lines| lines.len() == fewest);
    as_few.last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_shows_all_of_its_text_on_the_screen() {
        let inked = |lines: &[(Line, i32)]| {
            let ink = lines.iter().flat_map(|(line, _)| line.picture.pixels());
            ink.filter(|&&it| it != BLACK && it != crate::view::colour::CLEAR)
                .count()
        };
        for (piece, count) in [("1\n", 12), ("1\n", 120), ("W", 240), ("Ễ\n", 120)] {
            let sign = Sign::new(&piece.repeat(count), &[]);
            assert_eq!(
                inked(&sign.lines),
                count * inked(&Sign::new(piece, &[]).lines)
            );
            assert!(sign.height() <= TALLEST_SIGN);
            let mut widths = sign.lines.iter().map(|(it, _)| it.picture.width() as i32);
            assert!(widths.all(|width| width <= SIGN_WIDTH + 2 * Style::MARGIN));
        }
        assert_eq!(Sign::new(&"1\n".repeat(12), &[]).lines.len(), 12);
    }
}
