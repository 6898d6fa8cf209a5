//! The world map, where Tommy walks to the level that the player wants.

mod picture;
mod road;

use std::ops::ControlFlow;

use vga_modex::Closed;
use vga_modex::pc::Key;

use self::picture::{Line, MapPicture, Walker};
use super::menu::MenuInput;
use super::play::UNREADABLE;
use super::{App, Exit};
use crate::data::WorldMap;
use crate::input::{Button, Pad};
use crate::save::{Playthrough, Restored};
use crate::world::Facing;

#[derive(Clone, Copy)]
enum Item {
    Resume,
    QuickSave,
    QuickLoad,
    SavedGames,
    Options,
    Title,
    Quit,
}

const MENU: [(Item, &str); 7] = [
    (Item::Resume, "Back to map"),
    (Item::QuickSave, "Quick save"),
    (Item::QuickLoad, "Quick load"),
    (Item::SavedGames, "Saved games"),
    (Item::Options, "Options"),
    (Item::Title, "Back to title"),
    (Item::Quit, "Quit"),
];

impl<'a> App<'a> {
    /// Goes on with the level that is chosen, or breaks with the game that is to follow instead.
    /// Tommy first walks from the stop `from` to the one where `playthrough` has him.
    pub(super) fn world_map(
        &mut self,
        map: &'a WorldMap,
        playthrough: &Playthrough,
        from: usize,
    ) -> Result<ControlFlow<Option<Restored>, usize>, Exit> {
        let picture = MapPicture::new(map, self.content, &playthrough.world);
        let mut stop = playthrough.between_levels.unwrap_or(from);
        let mut tommy = Walker {
            feet: picture.stops[from].at,
            facing: Facing::Right,
            walked: None,
        };
        self.song(map.music.as_deref().unwrap_or("title"));
        self.show_map(&picture, tommy, from, None)?;
        let mut press = match stop == from + 1 {
            true => self.walk(&picture, &mut tommy, from, stop)?,
            false => None,
        };
        let mut notice = self.take_warning();
        loop {
            tommy.feet = picture.stops[stop].at;
            self.show_map(&picture, tommy, stop, notice.take())?;
            let button = press.take().map_or_else(|| self.wait_press(), Ok)?;
            let chosen = match (button, self.menu_input(button)) {
                (Button::Pad(Pad::Start), _) | (_, MenuInput::Back) => {
                    self.effect("menu-select");
                    self.choose_in_dialog(&picture.backdrop, "World map", &MENU)?
                }
                (_, MenuInput::Confirm) => {
                    self.effect("menu-select");
                    return Ok(ControlFlow::Continue(stop));
                }
                (Button::Key(Key::F5), _) => Some(Item::QuickSave),
                (Button::Key(Key::F9), _) => Some(Item::QuickLoad),
                (_, input) => {
                    let arrow = match input {
                        MenuInput::Sideways(step) => [step as i32, 0],
                        MenuInput::Vertical(step) => [0, step as i32],
                        _ => continue,
                    };
                    match road::neighbour(picture.stops, stop, arrow) {
                        Some(next) if next <= playthrough.world.level() => {
                            press = self.walk(&picture, &mut tommy, stop, next)?;
                            stop = next;
                        }
                        Some(_) => notice = Some("Finish this level first".to_owned()),
                        None => {}
                    }
                    continue;
                }
            };
            let loaded = match chosen.unwrap_or(Item::Resume) {
                Item::Resume => continue,
                Item::QuickSave => {
                    let (Ok(words) | Err(words)) = self.quick_save(&playthrough.out_of(stop));
                    notice = Some(words.to_owned());
                    continue;
                }
                Item::QuickLoad => self.quick_load(),
                Item::SavedGames => match self.saved_games(&picture.backdrop)? {
                    Some(save) => self.load(save).ok_or(UNREADABLE),
                    None => continue,
                },
                Item::Options => {
                    self.options(&picture.backdrop)?;
                    continue;
                }
                Item::Title => return Ok(ControlFlow::Break(None)),
                Item::Quit => return Err(Exit::Quit),
            };
            match loaded {
                Ok(game) => return Ok(ControlFlow::Break(Some(game))),
                Err(words) => notice = Some(words.to_owned()),
            }
        }
    }

    /// Walks to a neighbouring stop. A press ends the walk at once, and is returned.
    fn walk(
        &mut self,
        picture: &MapPicture,
        tommy: &mut Walker,
        from: usize,
        to: usize,
    ) -> Result<Option<Button>, Closed> {
        self.effect("menu-move");
        for (walked, feet) in road::stretch(picture.stops, from, to)
            .into_iter()
            .enumerate()
        {
            match feet[0] - tommy.feet[0] {
                ..0 => tommy.facing = Facing::Left,
                0 => {}
                1.. => tommy.facing = Facing::Right,
            }
            tommy.feet = feet;
            self.show_map(
                picture,
                Walker {
                    walked: Some(walked),
                    ..*tommy
                },
                to,
                None,
            )?;
            if let Some(button) = self.controls.next_press() {
                return Ok(Some(button));
            }
        }
        Ok(None)
    }

    fn show_map(
        &mut self,
        picture: &MapPicture,
        tommy: Walker,
        level: usize,
        notice: Option<String>,
    ) -> Result<(), Closed> {
        let hint = Line::Hint {
            play: self.hint("Enter: play", "A: play"),
            menu: self.hint("Esc: menu", "B: menu"),
        };
        let line = notice.as_deref().map_or(hint, Line::Notice);
        (self.display).show_in(&picture.palette, &picture.backdrop.picture, |canvas| {
            picture.draw(canvas, tommy, level, line)
        })
    }
}
