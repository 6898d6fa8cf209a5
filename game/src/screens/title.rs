//! The title: a picture that waits for a key in 1994, and a menu for an episode.

use std::time::Duration;

use vga_modex::Closed;
use vga_modex::fastgraph::Rect;

use super::menu::{Backdrop, MenuInput, draw_list};
use super::name::shortened;
use super::{App, Exit};
use crate::data::Picture;
use crate::game::Game;
use crate::geometry::area;
use crate::profile::{SaveKind, Summary};
use crate::save::{Playthrough, Restored};
use crate::video_memory::WINDOW_WIDTH;
use crate::view::canvas::{Align, Canvas};
use crate::view::colour::{SAND, YELLOW};
use crate::view::font::Style;
use crate::view::palette::Palette;

const MENU: Rect = area(204, 107, 96, 80);

/// How long the title waits before it shows the demo.
const IDLE_TIME: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
enum Item {
    Load(Summary),
    NewGame,
    SavedGames,
    Options,
    Scores,
    Help,
    Quit,
}

/// What the title offers, which depends on the saved games.
struct Menu {
    items: Vec<Item>,
    labels: Vec<&'static str>,
    /// The name of the game that Continue and Quick load belong to.
    latest: String,
    warning: String,
}

impl Menu {
    fn draw(&self, canvas: &mut Canvas, cursor: usize) {
        draw_list(canvas, MENU, &self.labels, cursor);
        if let Item::Load(save) = self.items[cursor] {
            let caption = format!("{}, level {}", self.latest, save.level + 1);
            let centre = Align::Centre(MENU.min_x + MENU.width() / 2);
            canvas.text(&caption, Style::small(SAND).edged(), centre, MENU.min_y - 7);
        }
        let corner = Align::Right(WINDOW_WIDTH - 3);
        canvas.text(&self.warning, Style::small(YELLOW).edged(), corner, 2);
    }
}

impl App<'_> {
    /// Returns the game that the player wants to play.
    pub(super) fn title(&mut self) -> Result<Restored, Exit> {
        if self.content.data().is_episode() {
            return self.title_menu();
        }
        let Picture { bitmap, palette } = &self.content.data().title;
        self.display
            .show_in(&Palette::of(palette), bitmap, |_| {})?;
        self.wait_press()?;
        Ok(self.new_game(0, Default::default()))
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

    fn menu(&mut self) -> Menu {
        let games = self.games_on_offer();
        let mut with_saves = (games.iter()).map(|it| (&it.name, self.profile.saves_of(it.number)));
        let latest = with_saves.find(|(_, saves)| !saves.is_empty());
        let (latest, saves) =
            latest.map_or_else(Default::default, |(name, saves)| (shortened(name), saves));
        let load = |index: usize, label| Some((Item::Load(*saves.get(index)?), label));
        let entries = [
            load(0, "Continue"),
            Some((Item::NewGame, "New game")),
            load(1, "Quick load"),
            (!games.is_empty()).then_some((Item::SavedGames, "Saved games")),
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
            warning: self.profile.take_warning().unwrap_or_default(),
        }
    }

    /// A first game starts at once. A later one is named, to tell it from the others.
    fn named_new_game(&mut self, backdrop: &Backdrop) -> Result<Option<Restored>, Closed> {
        if self.games_on_offer().is_empty() {
            return Ok(Some(self.new_game(0, Default::default())));
        }
        let default = self.profile.next_game_name();
        let Some(name) = self.name_game(backdrop, "New game", &default)? else {
            return Ok(None);
        };
        let game = self.new_game(0, Default::default());
        if let Some(number) = self.profile.save(SaveKind::Checkpoint, &game.playthrough) {
            self.profile.rename_game(number, name);
        }
        Ok(Some(game))
    }

    fn choose(&mut self, item: Item, backdrop: &Backdrop) -> Result<Option<Restored>, Exit> {
        match item {
            Item::NewGame => return Ok(self.named_new_game(backdrop)?),
            Item::Load(save) => return Ok(self.profile.load(save.id)),
            Item::SavedGames => {
                let chosen = self.saved_games(backdrop)?;
                return Ok(chosen.and_then(|id| self.profile.load(id)));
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
            self.show_scores(backdrop, &scores, None, None, "")?;
            self.display.fade_in(palette)?;
            self.wait_press_for(IDLE_TIME / 2)?;
        }
        Ok(())
    }
}
