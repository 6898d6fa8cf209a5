//! The pause menu, on the cloth of the projector screen.

use vga_modex::pc::Key;

use super::menu::{Gesture, highlight};
use super::play::Command;
use super::projector::{self, CLOTH_CENTRE};
use super::{App, Exit};
use crate::game::Game;
use crate::input::Button;
use crate::view::canvas::{Align, Canvas};
use crate::view::colour::BLACK;
use crate::view::font::Style;

const TOP: i32 = 45;
const PITCH: i32 = 11;
const BAR_WIDTH: i32 = 104;

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Obey(Command),
    Options,
    Help,
    Quit,
}

const ITEMS: [(Item, &str); 7] = [
    (Item::Resume, "Resume"),
    (Item::Obey(Command::QuickSave), "Quick save"),
    (Item::Obey(Command::QuickLoad), "Quick load"),
    (Item::Options, "Options"),
    (Item::Help, "Help"),
    (Item::Obey(Command::Leave), "Back to title"),
    (Item::Quit, "Quit"),
];

impl App<'_> {
    /// Returns what is still to be done about the player's choice.
    pub(super) fn pause_menu(&mut self, game: &mut Game) -> Result<Option<Command>, Exit> {
        let scene = self.frozen(game)?;
        self.effect("menu-select");
        projector::unfold(
            &mut self.display,
            &self.content.data().slide,
            &scene.picture,
            |display| display.machine().wait_retrace(),
        )?;
        let (cloth, mut cursor) = (self.display.capture(), 0);
        loop {
            self.display.show(&cloth, |canvas| draw(canvas, cursor))?;
            let item = match self.wait_steer(&mut cursor, ITEMS.len())? {
                Gesture::Confirm => ITEMS[cursor].0,
                Gesture::Back | Gesture::Other(Button::Key(Key::P)) => Item::Resume,
                Gesture::Other(Button::Key(Key::Q)) => Item::Quit,
                Gesture::Other(Button::Key(Key::F5)) => Item::Obey(Command::QuickSave),
                Gesture::Other(Button::Key(Key::F9)) => Item::Obey(Command::QuickLoad),
                _ => continue,
            };
            match item {
                Item::Options => self.options(&scene)?,
                Item::Help => self.help(&scene)?,
                Item::Resume => return Ok(None),
                Item::Obey(command) => return Ok(Some(command)),
                Item::Quit => return Err(Exit::Quit),
            }
        }
    }
}

fn draw(canvas: &mut Canvas, cursor: usize) {
    for (row, (_, label)) in ITEMS.iter().enumerate() {
        let (left, y) = (CLOTH_CENTRE - BAR_WIDTH / 2, TOP + PITCH * row as i32);
        let style = if row == cursor {
            highlight(canvas, true, left, BAR_WIDTH, y)
        } else {
            Style::menu(BLACK)
        };
        canvas.text(label, style, Align::Centre(CLOTH_CENTRE), y);
    }
}
