//! The title: a picture that waits for a key in 1994, and a menu for an episode.

use std::time::Duration;

use vga_modex::Closed;
use vga_modex::fastgraph::Rect;

use super::games::dialog;
use super::menu::{Backdrop, CENTRE, MenuInput, draw_list};
use super::name::shortened;
use super::{App, Exit};
use crate::data::{BuiltIn, Difficulty, Picture};
use crate::game::Game;
use crate::geometry::area;
use crate::profile::{SaveKind, Summary};
use crate::save::{Playthrough, Restored};
use crate::video_memory::WINDOW_WIDTH;
use crate::view::canvas::{Align, Canvas};
use crate::view::colour::{SAND, YELLOW};
use crate::view::font::Style;
use crate::view::palette::Palette;
use crate::world::Content;

const MENU: Rect = area(204, 107, 96, 80);
const LEAST_PITCH: i32 = 10;

/// How long the title waits before it shows the demo.
const IDLE_TIME: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
enum Item<'a> {
    Load(&'a Content, Summary),
    NewGame(&'a Content),
    SavedGames,
    Options,
    Scores,
    Help,
    Quit,
}

/// What the title offers, which depends on the saved games.
struct Menu<'a> {
    items: Vec<Item<'a>>,
    labels: Vec<&'static str>,
    /// The name of the game that Continue and Quick load belong to.
    latest: String,
    /// Its episode, if that is not the one that New game starts.
    latest_episode: String,
    warning: String,
}

impl Menu<'_> {
    fn draw(&self, canvas: &mut Canvas, cursor: usize) {
        // A long list grows upwards, away from the picture's last line.
        let height = MENU.height().max(LEAST_PITCH * self.labels.len() as i32);
        let column = Rect {
            min_y: MENU.max_y + 1 - height,
            ..MENU
        };
        draw_list(canvas, column, &self.labels, cursor);
        if let Item::Load(_, save) = self.items[cursor] {
            let caption = format!("{}, level {}", self.latest, save.level + 1);
            let centre = Align::Centre(MENU.min_x + MENU.width() / 2);
            for (line, rise) in [(&self.latest_episode, 14), (&caption, 7)] {
                canvas.text(
                    line,
                    Style::small(SAND).edged(),
                    centre,
                    column.min_y - rise,
                );
            }
        }
        let corner = Align::Right(WINDOW_WIDTH - 3);
        canvas.text(&self.warning, Style::small(YELLOW).edged(), corner, 2);
    }
}

impl<'a> App<'a> {
    /// Returns the game that the player wants to play.
    pub(super) fn title(&mut self) -> Result<Restored, Exit> {
        if let Some(campaign) = self.built_in(BuiltIn::Campaign) {
            self.switch_episode(campaign);
        }
        if self.content.data().is_episode() {
            return self.title_menu();
        }
        let Picture { bitmap, palette } = &self.content.data().title;
        self.display
            .show_in(&Palette::of(palette), bitmap, |_| {})?;
        self.wait_press()?;
        Ok(self.new_game(0, Difficulty::Normal))
    }

    fn title_menu(&mut self) -> Result<Restored, Exit> {
        let (backdrop, palette) = Backdrop::of(&self.content.data().title);
        let (mut menu, mut cursor) = (self.menu(), 0);
        loop {
            self.song("title");
            (self.display).show_in(&palette, &backdrop.picture, |it| menu.draw(it, cursor))?;
            let Some(button) = self.wait_press_for(IDLE_TIME)? else {
                self.attract_mode(&backdrop, &palette)?;
                continue;
            };
            match self.navigate(button, &mut cursor, menu.items.len()) {
                MenuInput::Back => cursor = menu.items.len() - 1,
                MenuInput::Confirm => {
                    let label = menu.labels[cursor];
                    if let Some(game) = self.choose(menu.items[cursor], &backdrop)? {
                        return Ok(game);
                    }
                    menu = self.menu();
                    cursor = menu.labels.iter().position(|&it| it == label).unwrap_or(0);
                }
                _ => {}
            }
        }
    }

    fn menu(&mut self) -> Menu<'a> {
        let games = self.games_on_offer();
        let mut with_saves = (games.iter()).map(|(episode, game)| {
            (
                *episode,
                shortened(&game.name),
                self.profile_of(episode).saves_of(game.number),
            )
        });
        let latest = with_saves.find(|(.., saves)| !saves.is_empty());
        let (episode, latest, saves) = latest.unwrap_or((self.content, String::new(), Vec::new()));
        let load = |index: usize, label| Some((Item::Load(episode, *saves.get(index)?), label));
        let entries = [
            load(0, "Continue"),
            Some((Item::NewGame(self.content), "New game")),
            load(1, "Quick load"),
            (!games.is_empty()).then_some((Item::SavedGames, "Saved games")),
            self.built_in(BuiltIn::FirstSteps)
                .map(|it| (Item::NewGame(it), "First Steps")),
            Some((Item::Options, "Options")),
            Some((Item::Scores, "High scores")),
            Some((Item::Help, "Help")),
            Some((Item::Quit, "Quit")),
        ];
        let (items, labels) = entries.into_iter().flatten().unzip();
        Menu {
            items,
            labels,
            latest,
            latest_episode: match std::ptr::eq(episode, self.content) {
                true => String::new(),
                false => episode.data().identity().name,
            },
            warning: self.take_warning().unwrap_or_default(),
        }
    }

    /// An episode's first game needs no name. A later one does, to tell it from the others.
    fn set_up_game(
        &mut self,
        episode: &'a Content,
        backdrop: &Backdrop,
    ) -> Result<Option<Restored>, Closed> {
        let difficulty = match episode.has_difficulties() {
            true => self.choose_difficulty(backdrop)?,
            false => Some(Difficulty::Normal),
        };
        let Some(difficulty) = difficulty else {
            return Ok(None);
        };
        let mut name = None;
        if self.recorder.is_none() && !self.profile_of(episode).games().is_empty() {
            let default = self.profile_of(episode).next_game_name();
            name = self.name_game(backdrop, "New game", &default)?;
            if name.is_none() {
                return Ok(None);
            }
        }
        self.switch_episode(episode);
        let mut game = self.new_game(0, difficulty);
        game.playthrough.between_levels = self.has_interludes().then_some(0);
        if let Some(name) = name
            && let Some(number) = self.profile.save(SaveKind::Checkpoint, &game.playthrough)
        {
            self.profile.rename_game(number, name);
        }
        Ok(Some(game))
    }

    fn choose_difficulty(&mut self, backdrop: &Backdrop) -> Result<Option<Difficulty>, Closed> {
        const LABELS: [&str; 3] = ["Easy", "Normal", "Hard"];
        const PROMISES: [&str; 3] = [
            "For a first adventure",
            "A fair fight",
            "For those who know how to kick",
        ];
        let mut cursor = 1;
        loop {
            let (page, body) = dialog("How hard?", self.choice_hint(), 5);
            self.show_page(backdrop, page, |canvas| {
                let list = Rect {
                    max_y: body.max_y - 22,
                    ..body
                };
                draw_list(canvas, list, &LABELS, cursor);
                canvas.text(PROMISES[cursor], Style::VALUE, CENTRE, list.max_y + 7);
            })?;
            match self.wait_navigation(&mut cursor, LABELS.len())? {
                MenuInput::Confirm => return Ok(Some(Difficulty::ALL[cursor])),
                MenuInput::Back => return Ok(None),
                _ => {}
            }
        }
    }

    fn choose(&mut self, item: Item<'a>, backdrop: &Backdrop) -> Result<Option<Restored>, Exit> {
        match item {
            Item::NewGame(episode) => return Ok(self.set_up_game(episode, backdrop)?),
            Item::Load(episode, save) => return Ok(self.load((episode, save.id))),
            Item::SavedGames => {
                let chosen = self.saved_games(backdrop)?;
                return Ok(chosen.and_then(|save| self.load(save)));
            }
            Item::Options => self.options(backdrop)?,
            Item::Scores => self.high_scores(backdrop)?,
            Item::Help => {
                // The help shows sprites, which need a level's palette.
                let start = Playthrough::new(self.content, 0, 0);
                let game = &mut Game::new(self.content, start, self.look(1));
                game.fade_to(&mut self.display)?;
                let backdrop = self.capture_backdrop(game)?;
                self.help(&backdrop)?;
            }
            Item::Quit => return Err(Exit::Quit),
        }
        Ok(None)
    }

    /// Shows the demo and then the high scores, if there are any.
    fn attract_mode(&mut self, backdrop: &Backdrop, palette: &Palette) -> Result<(), Closed> {
        let Some(demo) = self.content.data().attract_demo() else {
            return Ok(());
        };
        let scores = self.profile.scores();
        if self.watch_attract_demo(demo)? && !scores.entries().is_empty() {
            self.display.fade_out()?;
            self.song("title");
            self.show_scores(backdrop, (self.content, &scores), None, None, "")?;
            self.display.fade_in(palette)?;
            self.wait_press_for(IDLE_TIME / 2)?;
        }
        Ok(())
    }
}
