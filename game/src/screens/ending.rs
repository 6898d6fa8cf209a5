//! The two ways in which a game ends.

use std::time::Duration;

use vga_modex::Closed;
use vga_modex::fastgraph::Rect;

use super::App;
use super::menu::{Backdrop, CENTRE, Gesture, Page, draw_list};
use crate::game::Progress;
use crate::view::canvas::{Align, Canvas};
use crate::view::font::Style;
use crate::view::memory::area;
use crate::world::Tally;

/// The calm part of the ending's picture.
const STORY: Rect = Rect::new(134, 311, 12, 77);
const LINE_HEIGHT: i32 = 11;
const LETTER_TIME: Duration = Duration::from_millis(20);

const GAME_OVER_PANEL: Rect = area(70, 52, 180, 88);
const GAME_OVER_TIME: Duration = Duration::from_secs(3);

impl App<'_> {
    /// Returns the game from its last checkpoint, if the player wants to go on.
    pub(super) fn game_over(&mut self, lost: &Progress) -> Result<Option<Progress>, Closed> {
        self.song("game-over");
        let (scene, score) = (self.frozen(), lost.world.score());
        self.show_game_over(&scene, score, None)?;
        self.settle()?;
        self.wait_press_for(GAME_OVER_TIME)?;
        self.offer_high_score(&scene, score)?;
        if self.recorder.is_some() {
            return Ok(None);
        }
        let mut cursor = 0;
        loop {
            self.show_game_over(&scene, score, Some(cursor))?;
            match self.wait_steer(&mut cursor, 2)? {
                Gesture::Confirm if cursor == 0 => return Ok(Some(lost.resumed(self.content))),
                Gesture::Confirm | Gesture::Back => return Ok(None),
                _ => {}
            }
        }
    }

    fn show_game_over(
        &mut self,
        scene: &Backdrop,
        score: u32,
        cursor: Option<usize>,
    ) -> Result<(), Closed> {
        let page = Page {
            panel: GAME_OVER_PANEL,
            heading: "Game over",
            hint: "",
        };
        let top = GAME_OVER_PANEL.min_y;
        self.show_page(scene, page, |canvas| {
            let y = if cursor.is_some() { top + 34 } else { top + 52 };
            canvas.text(&format!("Score {score}"), Style::VALUE, CENTRE, y);
            if let Some(cursor) = cursor {
                let labels = ["Continue from checkpoint", "Back to title"];
                draw_list(canvas, area(80, top + 50, 160, 28), &labels, cursor);
            }
        })
    }

    pub(super) fn ending(&mut self, tally: &Tally, score: u32) -> Result<(), Closed> {
        let mut backdrop = self.frozen();
        self.tally(tally, score)?;
        self.song("ending");
        if let Some(picture) = &self.content.data().extras.ending {
            let palette;
            (backdrop, palette) = Backdrop::of(picture);
            self.display.show_in(&palette, &backdrop.picture, |_| {})?;
        }
        let lines = Style::PLAIN.wrap(&self.content.data().extras.ending_text, STORY.width());
        let paragraphs = lines.split(String::is_empty);
        for page in paragraphs.flat_map(|it| it.chunks((STORY.height() / LINE_HEIGHT) as usize)) {
            self.tell(&backdrop, page)?;
        }
        self.display.show(&backdrop.picture, draw_credits)?;
        self.wait_dismissal()?;
        self.offer_high_score(&backdrop, score)
    }

    /// Types out one page of the story. A press shows the rest of it at once.
    fn tell(&mut self, backdrop: &Backdrop, lines: &[String]) -> Result<(), Closed> {
        let letters: usize = lines.iter().map(|line| line.chars().count()).sum();
        for shown in 0..letters {
            (self.display).show(&backdrop.picture, |it| draw_story(it, lines, shown))?;
            if self.wait_press_for(LETTER_TIME)?.is_some() {
                break;
            }
        }
        let hint = self.hint("Press Enter", "Press A");
        self.display.show(&backdrop.picture, |canvas| {
            draw_story(canvas, lines, letters);
            canvas.text(
                hint,
                Style::HINT,
                Align::Right(STORY.max_x),
                STORY.max_y + 3,
            );
        })?;
        self.wait_dismissal()
    }
}

fn draw_story(canvas: &mut Canvas, lines: &[String], mut letters: usize) {
    for (row, line) in (0..).zip(lines) {
        let start: String = line.chars().take(letters).collect();
        letters -= start.chars().count();
        let y = STORY.min_y + LINE_HEIGHT * row;
        canvas.text(&start, Style::PLAIN, Align::Left(STORY.min_x), y);
    }
}

fn draw_credits(canvas: &mut Canvas) {
    let (centre, top) = (Align::Centre(STORY.min_x + STORY.width() / 2), STORY.min_y);
    canvas.text("The End", Style::HEADING, centre, top + 2);
    canvas.text("Thank you for playing!", Style::PLAIN, centre, top + 26);
    canvas.text("After the 1994 game", Style::VALUE, centre, top + 44);
    canvas.text("by Diana Gruber", Style::VALUE, centre, top + 55);
}
