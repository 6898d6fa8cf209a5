//! The title's menus, which choose a game.

use std::fmt::Display;

use vga_modex::Closed;

use crate::devices::Devices;
use crate::input::{self, Button};
use crate::local::Opponent;
use crate::menu::Menu;
use crate::net;
use crate::pilot::Difficulty;
use crate::view::LINE_LENGTH;

/// The longest name that a computer can have, and a port.
const LONGEST_ADDRESS: usize = 259;
const BACK_HINT: &str = "Esc goes back";

/// Whom to play.
pub enum Game {
    Local(Opponent),
    /// At this port or address.
    Host(String),
    Join(String),
}

impl Game {
    /// On the usual port.
    pub fn hosted() -> Self {
        Self::Host(net::DEFAULT_PORT.to_string())
    }
}

/// A label, what it chooses, and the two lines under the menu, where `{letters}` is the driving keys.
type Item<T> = (&'static str, T, [&'static str; 2]);

#[derive(Clone, Copy, PartialEq)]
enum Players {
    One,
    Two,
    Network,
    None,
}

/// What was last chosen, which is offered again.
pub struct Title {
    players: Players,
    difficulty: Difficulty,
    is_hosting: bool,
    address: String,
}

impl Title {
    pub fn new(difficulty: Difficulty) -> Self {
        Self {
            players: Players::One,
            difficulty,
            is_hosting: true,
            address: String::new(),
        }
    }

    /// Returns `None` to quit.
    pub fn choose(&mut self, devices: &mut Devices) -> Result<Option<Game>, Closed> {
        devices.audio.enter_title(devices.view.fg.machine_mut());
        let mut items = vec![
            (
                "1 PLAYER",
                Players::One,
                [
                    "Arrows or {letters} drive",
                    "Space fires. Shells bounce once.",
                ],
            ),
            (
                "2 PLAYERS",
                Players::Two,
                ["Blue: {letters} and Space", "Red: arrows and Enter"],
            ),
            (
                "NETWORK",
                Players::Network,
                ["Play someone", "at another computer"],
            ),
            ("QUIT", Players::None, ["", ""]),
        ];
        items.retain(|item| item.1 != Players::Network || net::IS_AVAILABLE);
        while pick(devices, &items, &mut self.players)? {
            let game = match self.players {
                Players::One => self.choose_difficulty(devices)?,
                Players::Two => Some(Game::Local(Opponent::Person)),
                Players::Network => self.choose_side(devices)?,
                Players::None => break,
            };
            if game.is_some() {
                return Ok(game);
            }
        }
        Ok(None)
    }

    fn choose_difficulty(&mut self, devices: &mut Devices) -> Result<Option<Game>, Closed> {
        let items = [
            (
                "EASY",
                Difficulty::Easy,
                ["It is slow, and aims loosely", BACK_HINT],
            ),
            (
                "NORMAL",
                Difficulty::Normal,
                ["It fights back, but misses a swerve", BACK_HINT],
            ),
            (
                "HARD",
                Difficulty::Hard,
                ["It is quick, and leads its shots", BACK_HINT],
            ),
        ];
        let is_chosen = pick(devices, &items, &mut self.difficulty)?;
        Ok(is_chosen.then_some(Game::Local(Opponent::Computer(self.difficulty))))
    }

    fn choose_side(&mut self, devices: &mut Devices) -> Result<Option<Game>, Closed> {
        let items = [
            (
                "HOST A GAME",
                true,
                ["Wait for the other player to join", BACK_HINT],
            ),
            (
                "JOIN A GAME",
                false,
                ["Type the address that the host shows", BACK_HINT],
            ),
        ];
        while pick(devices, &items, &mut self.is_hosting)? {
            if self.is_hosting {
                return Ok(Some(Game::hosted()));
            } else if self.type_address(devices)? {
                return Ok(Some(Game::Join(self.address.clone())));
            }
        }
        Ok(None)
    }

    /// Returns false if the player goes back.
    fn type_address(&mut self, devices: &mut Devices) -> Result<bool, Closed> {
        let (mut leave, mut confirm) = (Button::leave(), Button::confirm());
        devices.view.fg.machine_mut().clear_keys();
        while !leave.is_pressed(&mut devices.view.fg)? {
            for character in devices.view.fg.machine_mut().take_typed_text().chars() {
                if character == '\x08' {
                    self.address.pop();
                } else if character.is_ascii_graphic() && self.address.len() < LONGEST_ADDRESS {
                    self.address.push(character);
                }
            }
            if confirm.is_pressed(&mut devices.view.fg)? && !self.address.is_empty() {
                return Ok(true);
            }
            let end = &self.address[self.address.len().saturating_sub(LINE_LENGTH - 1)..];
            devices.view.draw_title(["Type it, then Enter", BACK_HINT]);
            devices
                .view
                .draw_dialog("The host's name or number", &format!("{end}_"));
            devices.view.flip()?;
        }
        Ok(false)
    }
}

/// Says why a network match failed, until the player has read it.
pub fn show_failure(devices: &mut Devices, cause: &dyn Display) -> Result<(), Closed> {
    let (mut leave, mut confirm) = (Button::leave(), Button::confirm());
    let message = format!("Sorry, {cause}");
    while !(leave.is_pressed(&mut devices.view.fg)? || confirm.is_pressed(&mut devices.view.fg)?) {
        devices.view.draw_title(["", BACK_HINT]);
        devices.view.draw_message(&message);
        devices.view.flip()?;
    }
    Ok(())
}

/// Offers `items`, starting at `choice`. Returns false if the player goes back.
fn pick<T: Copy + PartialEq>(
    devices: &mut Devices,
    items: &[Item<T>],
    choice: &mut T,
) -> Result<bool, Closed> {
    let (mut menu, mut leave) = (Menu::new(items.iter().map(|item| item.0)), Button::leave());
    menu.selected = items.iter().position(|item| item.1 == *choice).unwrap_or(0);
    while !leave.is_pressed(&mut devices.view.fg)? {
        // The keyboard's layout may change at any time.
        let letters = input::driving_letters(devices.view.fg.machine());
        let [first, second] = (items[menu.selected].2).map(|it| it.replace("{letters}", &letters));
        devices.view.draw_title([&first, &second]);
        menu.draw(devices);
        devices.view.flip()?;
        if let Some(chosen) = menu.poll(devices)? {
            *choice = items[chosen].1;
            return Ok(true);
        }
    }
    Ok(false)
}
