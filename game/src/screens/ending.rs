//! The two ways in which a game ends.

use std::time::Duration;

use vga_modex::Closed;
use vga_modex::fastgraph::Rect;

use super::episodes::SaveIn;
use super::menu::{Backdrop, CENTRE, MenuInput, Page, draw_list};
use super::story::draw_hint;
use super::{App, unchanged};
use crate::data::Juncture;
use crate::game::Game;
use crate::geometry::area;
use crate::profile::SaveKind;
use crate::save::{Playthrough, Restored};
use crate::view::canvas::{Align, Canvas};
use crate::view::font::Style;
use crate::world::Tally;

/// The calm part of the ending's picture.
const STORY: Rect = Rect::new(134, 311, 12, 77);

const GAME_OVER_PANEL: Rect = area(56, 50, 208, 92);
const GAME_OVER_MENU: Rect = area(80, 99, 160, 37);
const GAME_OVER_TIME: Duration = Duration::from_secs(3);

/// What can follow a game over.
enum Next<'a> {
    GoOn,
    Load(SaveIn<'a>),
    Title,
}

impl App<'_> {
    /// Returns the game to go on with, if the player wants to.
    pub(super) fn game_over(&mut self, game: &mut Game) -> Result<Option<Restored>, Closed> {
        self.song("game-over");
        let lost = game.playthrough().clone();
        if lost.world.is_revisit() {
            self.out_of_lives(game, "Try again!", "Nothing is lost on a second visit")?;
            return Ok(Some(self.back_to_map(&lost)));
        }
        let (score, mut onward) = (lost.world.score(), lost.resumed(self.content));
        let has_cost = self.content.rules().game.continue_cost > 0;
        let (mut go_on, mut price) = ("Continue from checkpoint", String::new());
        if has_cost {
            // It is paid at once, so that leaving is no way round it.
            onward = onward.out_of(lost.world.level());
            self.profile.save(SaveKind::Checkpoint, &onward);
            (go_on, price) = (
                "Try this level again",
                format!("You go on with {} points", onward.world.score()),
            );
        }
        let score = format!("Score {score}");
        let mut first_screen = |app: &mut Self| app.out_of_lives(game, "Game over", &score);
        let backdrop = match has_cost && self.update_score(&lost) {
            true => first_screen(self)?,
            false => self.record_score(&lost, first_screen)?,
        };
        if self.recorder.is_some() {
            return Ok(None);
        }
        let quick = self
            .quick_save_on_offer()
            .map(|it| ("Quick load", Next::Load(it)));
        let (labels, choices): (Vec<_>, Vec<_>) = [(go_on, Next::GoOn)]
            .into_iter()
            .chain(quick)
            .chain([("Back to title", Next::Title)])
            .unzip();
        let figure = if has_cost { price } else { score };
        let mut cursor = 0;
        loop {
            self.show_game_over(&backdrop, "Game over", &figure, |it| {
                draw_list(it, GAME_OVER_MENU, &labels, cursor)
            })?;
            match self.wait_navigation(&mut cursor, labels.len())? {
                MenuInput::Confirm => {
                    return Ok(match choices[cursor] {
                        Next::GoOn => Some(unchanged(onward)),
                        Next::Load(save) => self.load(save),
                        Next::Title => None,
                    });
                }
                MenuInput::Back => return Ok(None),
                _ => {}
            }
        }
    }

    /// Returns the picture that it is shown over.
    fn out_of_lives(
        &mut self,
        game: &mut Game,
        heading: &str,
        figure: &str,
    ) -> Result<Backdrop, Closed> {
        let backdrop = self.capture_backdrop(game)?;
        self.show_game_over(&backdrop, heading, figure, |canvas| {
            let y = GAME_OVER_MENU.min_y + 12;
            canvas.text("Tommy is out of lives", Style::PLAIN, CENTRE, y);
        })?;
        self.ignore_early_presses()?;
        self.wait_press_for(GAME_OVER_TIME)?;
        Ok(backdrop)
    }

    fn show_game_over(
        &mut self,
        backdrop: &Backdrop,
        heading: &str,
        figure: &str,
        draw_rest: impl FnOnce(&mut Canvas),
    ) -> Result<(), Closed> {
        let page = Page {
            panel: GAME_OVER_PANEL,
            heading,
            hint: "",
        };
        self.show_page(backdrop, page, |canvas| {
            let y = GAME_OVER_PANEL.min_y + 34;
            canvas.text(figure, Style::VALUE, CENTRE, y);
            draw_rest(canvas);
        })
    }

    /// A game with a map is saved on it, so that its levels can still be played.
    pub(super) fn ending(&mut self, game: &mut Game, tally: &Tally) -> Result<(), Closed> {
        let won = game.playthrough().clone();
        let has_map = self.content.data().extras.map.is_some();
        let save_on_map = |app: &mut Self, playthrough: &Playthrough| {
            if has_map {
                let mut outside = playthrough.out_of(tally.level);
                outside.world.enter_level(app.content, tally.level);
                app.profile.save(SaveKind::Checkpoint, &outside);
            }
        };
        save_on_map(self, &won);
        let final_screens = |app: &mut Self| {
            let (level_backdrop, mut told) = (app.capture_backdrop(game)?, won.clone());
            let level_palette = app.display.palette();
            app.tally(game, tally)?;
            app.song("ending");
            app.tell(Juncture::after(tally.level), &mut told)?;
            save_on_map(app, &told);
            let picture = app.content.data().extras.ending.as_ref();
            let (backdrop, palette) = picture.map_or((level_backdrop, level_palette), Backdrop::of);
            app.display.show_in(&palette, &backdrop.picture, |_| {})?;
            app.last_words(&backdrop)?;
            Ok(backdrop)
        };
        self.record_score(&won, final_screens).map(drop)
    }

    fn last_words(&mut self, backdrop: &Backdrop) -> Result<(), Closed> {
        let (text, hint) = (
            &self.content.data().extras.ending_text,
            self.dismissal_hint(),
        );
        self.song("ending");
        if !text.trim().is_empty() {
            let _ = self.type_out(&backdrop.picture, text, STORY, hint)?;
        }
        self.display.show(&backdrop.picture, |canvas| {
            draw_credits(canvas);
            draw_hint(canvas, hint, STORY);
        })?;
        self.wait_dismissal()
    }
}

fn draw_credits(canvas: &mut Canvas) {
    let (centre, top) = (Align::Centre(STORY.min_x + STORY.width() / 2), STORY.min_y);
    canvas.text("The End", Style::HEADING, centre, top + 2);
    canvas.text("Thank you for playing!", Style::PLAIN, centre, top + 26);
    canvas.text("After the 1994 game", Style::VALUE, centre, top + 44);
    canvas.text("by Diana Gruber", Style::VALUE, centre, top + 55);
}
