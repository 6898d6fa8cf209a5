//! The cards before and after a level.

use std::time::Duration;

use vga_modex::Closed;

use super::App;
use super::menu::{Backdrop, CENTRE, Page};
use crate::game::Game;
use crate::geometry::area;
use crate::video_memory::WINDOW_WIDTH;
use crate::view::Viewport;
use crate::view::canvas::{Align, Canvas};
use crate::view::font::Style;
use crate::world::{Count, Tally};

const LEVEL_CARD_TIME: Duration = Duration::from_millis(1600);
const RESTART_CARD_TIME: Duration = Duration::from_secs(5);
const TALLY_ROW_TIME: Duration = Duration::from_millis(300);

const CARD_TOP: i32 = 14;
const LOW_CARD_BOTTOM: i32 = 174;
const HIGHEST_FEET_UNDER_CARD: i32 = 124;
const WIDEST_TITLE: i32 = WINDOW_WIDTH - 40;

const TALLY_LEFT: i32 = 78;
const TALLY_RIGHT: i32 = 241;
const TALLY_TOP: i32 = 34;

impl App<'_> {
    /// Names the level for a moment, if it has a name.
    pub(super) fn level_card(&mut self, game: &mut Game) -> Result<(), Closed> {
        let level = game.world().level();
        let Some(extras) = self.content.data().levels[level].extras.as_ref() else {
            return Ok(());
        };
        let title = Title::new(&extras.title);
        let number = match game.world().is_revisit() {
            true => "Only a better score counts".to_owned(),
            false => format!(
                "Level {} of {}",
                level + 1,
                self.content.data().levels.len()
            ),
        };
        let width = title.width().max(Style::VALUE.width(&number)).max(100) + 24;
        let (world, height) = (game.world(), title.bottom + 5 - CARD_TOP);
        let feet = world.tommy().feet().1 - Viewport::of(world.camera()).position().y;
        // It goes above Tommy, unless he is high in the picture.
        let top = if feet >= HIGHEST_FEET_UNDER_CARD {
            CARD_TOP
        } else {
            LOW_CARD_BOTTOM - height
        };
        let backdrop = self.capture_backdrop(game)?;
        self.display.show(&backdrop.picture, |canvas| {
            let panel = area((WINDOW_WIDTH - width) / 2, top, width, height);
            canvas.panel(panel, &backdrop.panel_tint);
            canvas.text(&number, Style::VALUE, CENTRE, top + 6);
            for (line, y) in &title.lines {
                canvas.text(line, title.style, CENTRE, y + top - CARD_TOP);
            }
        })?;
        self.wait_press_for(LEVEL_CARD_TIME).map(drop)
    }

    /// Says `why` a saved game is back at the start of its level.
    pub(super) fn restart_card(&mut self, game: &mut Game, why: &str) -> Result<(), Closed> {
        const WIDTH: i32 = 280;
        const PITCH: i32 = 11;
        let lines = Style::PLAIN.wrap(why, WIDTH - 24);
        let page = Page {
            panel: area(
                (WINDOW_WIDTH - WIDTH) / 2,
                56,
                WIDTH,
                63 + PITCH * lines.len() as i32,
            ),
            heading: &format!("Level {} restarts", game.world().level() + 1),
            hint: self.dismissal_hint(),
        };
        let backdrop = self.capture_backdrop(game)?;
        self.show_page(&backdrop, page, |canvas| {
            let mut y = page.panel.min_y + 34;
            for line in &lines {
                canvas.text(line, Style::PLAIN, CENTRE, y);
                y += PITCH;
            }
            canvas.text(
                "Tommy keeps what he has earned.",
                Style::VALUE,
                CENTRE,
                y + 2,
            );
        })?;
        self.controls.forget_presses();
        self.wait_press_for(RESTART_CARD_TIME).map(drop)
    }

    /// Counts up what was found on a level, a row at a time.
    pub(super) fn tally(&mut self, game: &mut Game, tally: &Tally) -> Result<(), Closed> {
        self.song("level-clear");
        let rows = tally_rows(tally, game.world().score());
        let (backdrop, heading) = (
            self.capture_backdrop(game)?,
            format!("Level {} clear!", tally.level + 1),
        );
        self.show_tally(&backdrop, &heading, &[], "")?;
        self.ignore_early_presses()?;
        for shown in 1..=rows.len() {
            self.effect("coin");
            self.show_tally(&backdrop, &heading, &rows[..shown], "")?;
            if self.wait_press_for(TALLY_ROW_TIME)?.is_some() {
                break;
            }
        }
        self.show_tally(&backdrop, &heading, &rows, self.dismissal_hint())?;
        self.wait_dismissal()
    }

    fn show_tally(
        &mut self,
        backdrop: &Backdrop,
        heading: &str,
        rows: &[TallyRow],
        hint: &str,
    ) -> Result<(), Closed> {
        let panel = area(
            TALLY_LEFT - 20,
            TALLY_TOP,
            TALLY_RIGHT - TALLY_LEFT + 41,
            132,
        );
        let page = Page {
            panel,
            heading,
            hint,
        };
        self.show_page(backdrop, page, |canvas| draw_rows(canvas, rows))
    }
}

/// A level's title as its card shows it: large if that fits one line.
struct Title {
    style: Style,
    /// Each with its y.
    lines: Vec<(String, i32)>,
    bottom: i32,
}

impl Title {
    fn new(text: &str) -> Self {
        const TOP: i32 = CARD_TOP + 19;
        const LARGE_HEIGHT: i32 = 18;
        let text = text.replace('\n', " ");
        let (style, height) = match Style::HEADING.width(&text) <= WIDEST_TITLE {
            true => (Style::HEADING, LARGE_HEIGHT),
            false => (Style::CHOSEN, 11),
        };
        let (mut lines, mut y) = (Vec::new(), TOP);
        for line in style.wrap(&text, WIDEST_TITLE) {
            y += style.headroom(&line);
            lines.push((line, y));
            y += height;
        }
        let bottom = y.max(TOP + LARGE_HEIGHT);
        Self {
            style,
            lines,
            bottom,
        }
    }

    fn width(&self) -> i32 {
        let widths = self.lines.iter().map(|(line, _)| self.style.width(line));
        widths.max().unwrap_or(0)
    }
}

pub fn clock_time(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A label, a figure, and whether the figure deserves gold.
type TallyRow = (&'static str, String, bool);

fn tally_rows(tally: &Tally, score: u32) -> [TallyRow; 6] {
    let count =
        |label, Count { found, total }| (label, format!("{found} of {total}"), found == total);
    [
        count("Enemies", tally.enemies),
        count("Treasure", tally.treasures),
        count("Secrets", tally.secrets),
        ("Time", clock_time(tally.seconds), false),
        ("Bonus", tally.bonus.to_string(), false),
        ("Score", score.to_string(), true),
    ]
}

fn draw_rows(canvas: &mut Canvas, rows: &[TallyRow]) {
    for (row, (label, figure, is_gold)) in (0..).zip(rows) {
        let y = TALLY_TOP + 35 + 14 * row;
        let style = if *is_gold {
            Style::CHOSEN
        } else {
            Style::VALUE
        };
        canvas.text(label, Style::PLAIN, Align::Left(TALLY_LEFT), y);
        canvas.text(figure, style, Align::Right(TALLY_RIGHT), y);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_fits_its_card_and_its_accents_clear_the_line_above() {
        let wide = Title::new(&"W".repeat(40));
        assert!(wide.width() <= WIDEST_TITLE);
        assert_eq!(wide.lines.iter().map(|(it, _)| it.len()).sum::<usize>(), 40);
        let top = |text| Title::new(text).lines[0].1 - Style::HEADING.render(text).rise;
        assert!(top("về Ễ") >= top("Ve") - 1);
    }
}
