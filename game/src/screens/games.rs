//! The saved games: choosing, naming and deleting them.

use vga_modex::Closed;
use vga_modex::fastgraph::Rect;

use super::App;
use super::episodes::SaveIn;
use super::menu::{Backdrop, MenuInput, Page, draw_list, highlight};
use super::name::{NameField, shortened};
use crate::geometry::area;
use crate::profile::{SaveId, SaveKind, SavedGame, Summary};
use crate::view::canvas::{Align, Canvas};
use crate::view::colour::SAND;
use crate::view::font::Style;
use crate::world::Content;

const LIST_PANEL: Rect = area(14, 18, 292, 162);
const LEFT: i32 = LIST_PANEL.min_x + 8;
const WIDTH: i32 = LIST_PANEL.max_x - 7 - LEFT;
const TOP: i32 = LIST_PANEL.min_y + 44;
const PITCH: i32 = 13;
const VISIBLE_ROWS: usize = 8;
const NAME_COLUMN: Align = Align::Left(LEFT + 6);
const LEVEL_COLUMN: Align = Align::Centre(LEFT + 206);
const EPISODE_COLUMN: Align = Align::Left(LEFT + 104);
const SCORE_COLUMN: Align = Align::Right(LEFT + WIDTH - 7);

const EPISODE_WIDTH: i32 = 90;

const DIALOG_LEFT: i32 = 44;
const DIALOG_WIDTH: i32 = 232;
/// A dialog's heading and hint take this much of its height.
const DIALOG_FRAME: i32 = 50;
const DIALOG_PITCH: i32 = 12;

/// A game and the saves of it that can be loaded.
struct Row<'a> {
    episode: &'a Content,
    game: SavedGame,
    saves: Vec<Summary>,
}

#[derive(Clone, Copy)]
enum Item {
    Load(SaveId),
    Rename,
    Delete,
}

impl<'a> App<'a> {
    /// Returns the save that the player wants to play.
    pub(super) fn saved_games(
        &mut self,
        backdrop: &Backdrop,
    ) -> Result<Option<SaveIn<'a>>, Closed> {
        let (mut rows, mut cursor, mut first) = (self.rows(), 0, 0);
        while !rows.is_empty() {
            cursor = cursor.min(rows.len() - 1);
            first = first.clamp((cursor + 1).saturating_sub(VISIBLE_ROWS), cursor);
            first = first.min(rows.len().saturating_sub(VISIBLE_ROWS));
            self.show_games(backdrop, &rows, cursor, first)?;
            match self.wait_navigation(&mut cursor, rows.len())? {
                MenuInput::Back => break,
                MenuInput::Confirm => {
                    if let Some(id) = self.game_menu(backdrop, &rows[cursor])? {
                        return Ok(Some((rows[cursor].episode, id)));
                    }
                    rows = self.rows();
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Asks what to call a game. Returns `None` if the player goes back.
    pub(super) fn name_game(
        &mut self,
        backdrop: &Backdrop,
        heading: &str,
        default: &str,
    ) -> Result<Option<String>, Closed> {
        let mut field = NameField::new(default);
        let is_confirmed = self.enter_name(&mut field, |app, field, hint| {
            let (page, body) = dialog(heading, hint, 2);
            app.show_page(backdrop, page, |canvas| {
                let (left, y) = (body.min_x + 40, body.min_y + 8);
                canvas.text("Name", Style::VALUE, Align::Right(left - 6), y);
                highlight(canvas, true, left, body.max_x - left - 8, y);
                field.draw(canvas, left + 4, y);
            })
        })?;
        self.effect("menu-select");
        Ok(is_confirmed.then(|| field.name().to_owned()))
    }

    /// None during a recording, which holds one game from its start.
    pub(super) fn games_on_offer(&mut self) -> Vec<(&'a Content, SavedGame)> {
        let mut games = Vec::new();
        if self.recorder.is_none() {
            for episode in self.episodes() {
                games.extend(
                    self.profile_of(episode)
                        .games()
                        .into_iter()
                        .map(|it| (episode, it)),
                );
            }
        }
        games
    }

    fn rows(&mut self) -> Vec<Row<'a>> {
        let games = self.games_on_offer().into_iter();
        let row = |(episode, game): (_, SavedGame)| Row {
            saves: self.profile_of(episode).saves_of(game.number),
            episode,
            game,
        };
        games.map(row).collect()
    }

    fn game_menu(&mut self, backdrop: &Backdrop, row: &Row) -> Result<Option<SaveId>, Closed> {
        let load = |save: &Summary| {
            let verb = match save.id.kind {
                SaveKind::Checkpoint => "Continue",
                SaveKind::Quick => "Quick load",
            };
            let mut label = format!("{verb}: level {}", save.level + 1);
            if row.episode.has_difficulties() {
                label += &format!(", {}", save.difficulty);
            }
            (Item::Load(save.id), label)
        };
        let others = [(Item::Rename, "Rename"), (Item::Delete, "Delete")];
        let others = others.map(|(item, label)| (item, label.to_owned()));
        let items = Vec::from_iter(row.saves.iter().map(load).chain(others));
        let (number, name) = (row.game.number, shortened(&row.game.name));
        match self.choose_in_dialog(backdrop, &name, &items)? {
            Some(Item::Load(id)) => return Ok(Some(id)),
            Some(Item::Rename) => {
                if let Some(name) = self.name_game(backdrop, "Rename", &row.game.name)? {
                    self.profile_of(row.episode).rename_game(number, name);
                }
            }
            Some(Item::Delete) => {
                let answers = [
                    (false, "No, keep it".to_owned()),
                    (true, format!("Yes, delete {name}")),
                ];
                if self.choose_in_dialog(backdrop, "Delete for good?", &answers)? == Some(true) {
                    self.profile_of(row.episode).delete_game(number);
                }
            }
            None => {}
        }
        Ok(None)
    }

    pub(super) fn choose_in_dialog<T: Copy>(
        &mut self,
        backdrop: &Backdrop,
        heading: &str,
        items: &[(T, impl AsRef<str>)],
    ) -> Result<Option<T>, Closed> {
        let labels = Vec::from_iter(items.iter().map(|(_, label)| label.as_ref()));
        let mut cursor = 0;
        loop {
            let (page, body) = dialog(heading, self.choice_hint(), items.len() as i32);
            self.show_page(backdrop, page, |it| draw_list(it, body, &labels, cursor))?;
            match self.wait_navigation(&mut cursor, items.len())? {
                MenuInput::Confirm => return Ok(Some(items[cursor].0)),
                MenuInput::Back => return Ok(None),
                _ => {}
            }
        }
    }

    pub(super) fn choice_hint(&self) -> &'static str {
        self.hint("Enter: choose   Esc: back", "A: choose   B: back")
    }

    fn show_games(
        &mut self,
        backdrop: &Backdrop,
        rows: &[Row],
        cursor: usize,
        first: usize,
    ) -> Result<(), Closed> {
        let warning = self.take_warning();
        let page = Page {
            panel: LIST_PANEL,
            heading: "Saved games",
            hint: warning.as_deref().unwrap_or(self.choice_hint()),
        };
        let title = match rows.len() {
            ..=VISIBLE_ROWS => "Name".to_owned(),
            count => format!("Name ({} of {count})", cursor + 1),
        };
        self.show_page(backdrop, page, |canvas| {
            let titles = [title.as_str(), "Episode", "Level", "Score"];
            for (title, x) in
                (titles.into_iter()).zip([NAME_COLUMN, EPISODE_COLUMN, LEVEL_COLUMN, SCORE_COLUMN])
            {
                canvas.text(title, Style::small(SAND).edged(), x, TOP - 11);
            }
            for (index, row) in rows.iter().enumerate().skip(first).take(VISIBLE_ROWS) {
                let y = TOP + PITCH * (index - first) as i32;
                draw_row(canvas, row, index == cursor, y);
            }
        })
    }
}

fn draw_row(canvas: &mut Canvas, row: &Row, is_chosen: bool, y: i32) {
    let style = highlight(canvas, is_chosen, LEFT, WIDTH, y);
    canvas.text(&shortened(&row.game.name), style, NAME_COLUMN, y);
    let Some(furthest) = row.saves.iter().max_by_key(|it| (it.level, it.score)) else {
        return canvas.text("Cannot be read", Style::FAINT, SCORE_COLUMN, y);
    };
    let name = row.episode.data().identity().name;
    let small = Style::small(SAND).edged();
    let name = small
        .wrap(&name, EPISODE_WIDTH)
        .into_iter()
        .next()
        .unwrap_or_default();
    canvas.text(&name, small, EPISODE_COLUMN, y + 1);
    let level = (furthest.level + 1).to_string();
    canvas.text(&level, Style::VALUE, LEVEL_COLUMN, y);
    canvas.text(&furthest.score.to_string(), style, SCORE_COLUMN, y);
}

/// A panel in the middle of the screen, and the room inside it for `lines` of text.
pub fn dialog<'a>(heading: &'a str, hint: &'a str, lines: i32) -> (Page<'a>, Rect) {
    let height = DIALOG_FRAME + DIALOG_PITCH * lines;
    let panel = area(DIALOG_LEFT, 96 - height / 2, DIALOG_WIDTH, height);
    let body = area(
        DIALOG_LEFT + 20,
        panel.min_y + 33,
        DIALOG_WIDTH - 40,
        DIALOG_PITCH * lines,
    );
    let page = Page {
        panel,
        heading,
        hint,
    };
    (page, body)
}
