//! The pause menu, on the cloth of the projector screen.

use vga_modex::pc::Key;

use super::menu::{MenuInput, highlight};
use super::play::Command;
use super::projector::{self, CLOTH_CENTRE};
use super::{App, Exit};
use crate::game::Game;
use crate::input::Button;
use crate::view::canvas::{Align, Canvas};
use crate::view::colour::BLACK;
use crate::view::font::Style;

const TOP: i32 = 43;
const HEIGHT: i32 = 80;
const BAR_WIDTH: i32 = 104;

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Command(Command<'static>),
    SavedGames,
    Options,
    Help,
    Quit,
}

const ITEMS: [(Item, &str); 8] = [
    (Item::Resume, "Resume"),
    (Item::Command(Command::QuickSave), "Quick save"),
    (Item::Command(Command::QuickLoad), "Quick load"),
    (Item::SavedGames, "Saved games"),
    (Item::Options, "Options"),
    (Item::Help, "Help"),
    (Item::Command(Command::Leave), "Back to title"),
    (Item::Quit, "Quit"),
];

impl<'a> App<'a> {
    /// Returns what is still to be done about the player's choice.
    pub(super) fn pause_menu(&mut self, game: &mut Game) -> Result<Option<Command<'a>>, Exit> {
        let backdrop = self.capture_backdrop(game)?;
        self.effect("menu-select");
        projector::unfold(
            &mut self.display,
            &self.content.data().slide,
            &backdrop.picture,
            |display| display.machine().wait_retrace(),
        )?;
        let (cloth, mut cursor) = (self.display.capture(), 0);
        loop {
            let has_games = !self.games_on_offer().is_empty();
            let mut items = Vec::from(ITEMS);
            items.retain(|(item, _)| has_games || !matches!(item, Item::SavedGames));
            if game.world().is_revisit() && self.content.data().extras.map.is_some() {
                // The map's own menu leads on to the title.
                let leave = items
                    .iter_mut()
                    .filter(|(it, _)| matches!(it, Item::Command(Command::Leave)));
                leave.for_each(|it| *it = (Item::Command(Command::ToMap), "Back to map"));
            }
            self.display
                .show(&cloth, |canvas| draw(canvas, &items, cursor))?;
            let input = self.wait_navigation(&mut cursor, items.len())?;
            let (pause, quit) = (
                self.shortcuts().pause,
                self.layout().key_with_letter(Key::Q),
            );
            let item = match input {
                MenuInput::Confirm => items[cursor].0,
                MenuInput::Back => Item::Resume,
                MenuInput::Other(Button::Key(key)) if key == quit => Item::Quit,
                MenuInput::Other(Button::Key(key)) if Some(key) == pause => Item::Resume,
                MenuInput::Other(Button::Key(Key::F5)) => Item::Command(Command::QuickSave),
                MenuInput::Other(Button::Key(Key::F9)) => Item::Command(Command::QuickLoad),
                _ => continue,
            };
            match item {
                Item::SavedGames => {
                    if let Some(save) = self.saved_games(&backdrop)? {
                        return Ok(Some(Command::Load(save)));
                    }
                }
                Item::Options => self.options(&backdrop)?,
                Item::Help => self.help(&backdrop)?,
                Item::Resume => return Ok(None),
                Item::Command(command) => return Ok(Some(command)),
                Item::Quit => return Err(Exit::Quit),
            }
        }
    }
}

fn draw(canvas: &mut Canvas, items: &[(Item, &str)], cursor: usize) {
    let pitch = HEIGHT / items.len() as i32;
    for (row, (_, label)) in items.iter().enumerate() {
        let (left, y) = (CLOTH_CENTRE - BAR_WIDTH / 2, TOP + pitch * row as i32);
        let style = if row == cursor {
            highlight(canvas, true, left, BAR_WIDTH, y)
        } else {
            Style::menu(BLACK)
        };
        canvas.text(label, style, Align::Centre(CLOTH_CENTRE), y);
    }
}
