//! The named games of one data set, each with a checkpoint and a quick save.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vga_modex::host::store::{Slot, Stored};

use super::Profile;
use crate::data::Difficulty;
use crate::save::{Playthrough, Restored, Save};

/// A game's two saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveKind {
    /// Made by the game, at each checkpoint and each new level.
    Checkpoint,
    /// Made by the player, at any frame.
    Quick,
}

impl SaveKind {
    pub const ALL: [Self; 2] = [Self::Checkpoint, Self::Quick];

    pub(super) fn file_name(self) -> &'static str {
        match self {
            Self::Checkpoint => "checkpoint",
            Self::Quick => "quick",
        }
    }
}

/// One save of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveId {
    pub game: u32,
    pub kind: SaveKind,
}

impl SaveId {
    fn slot_name(self) -> String {
        format!("game-{}-{}", self.game, self.kind.file_name())
    }
}

/// The number of the game that a slot's name belongs to.
fn game_of(slot_name: &str) -> Option<u32> {
    let (number, _) = slot_name.strip_prefix("game-")?.split_once('-')?;
    number.parse().ok()
}

/// A save that can be loaded, as a menu describes it.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub id: SaveId,
    /// The furthest that he has reached, from 0.
    pub level: usize,
    pub score: u32,
    pub difficulty: Difficulty,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    /// Names its files.
    pub number: u32,
    pub name: String,
}

impl SavedGame {
    fn unnamed(number: u32) -> Self {
        let name = format!("Game {number}");
        Self { number, name }
    }
}

/// The names and the order of the games. Their files say which exist, so losing this loses no game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct GameList {
    /// A number is never used again, since another running game may still be saving under it.
    last_number: u32,
    /// From the one that was saved last.
    games: Vec<SavedGame>,
}

impl Stored for GameList {
    const VERSION: u32 = 1;
}

impl GameList {
    fn next_number(&self, on_disk: &BTreeSet<u32>) -> u32 {
        let mut number = self.last_number.wrapping_add(1);
        while on_disk.contains(&number) {
            number = number.wrapping_add(1);
        }
        number
    }

    /// Takes a game out of the order, to be put back or not.
    fn take(&mut self, number: u32) -> SavedGame {
        let mut listed = self.games.extract_if(.., |game| game.number == number);
        listed.next().unwrap_or_else(|| SavedGame::unnamed(number))
    }
}

impl<'a> Profile<'a> {
    /// Every game that has a file, from the one that was saved last.
    pub fn games(&mut self) -> Vec<SavedGame> {
        let mut unlisted = self.numbers_on_disk();
        let mut games = self.read(&self.list_slot()).unwrap_or_default().games;
        games.retain(|game| unlisted.remove(&game.number));
        games.extend(unlisted.into_iter().rev().map(SavedGame::unnamed));
        games
    }

    /// The saves of a game that can be loaded, the checkpoint first.
    pub fn saves_of(&mut self, game: u32) -> Vec<Summary> {
        let summary = |kind| {
            let id = SaveId { game, kind };
            let world = self.restore(id)?.playthrough.world;
            let (level, score) = match world.journey().filter(|_| world.is_revisit()) {
                Some(journey) => (journey.furthest(self.content), journey.banked_score()),
                None => (world.level(), world.score()),
            };
            Some(Summary {
                id,
                level,
                score,
                difficulty: world.difficulty(),
            })
        };
        SaveKind::ALL.into_iter().filter_map(summary).collect()
    }

    /// The quick save of the game being played. Until that game has saved anything, it is the
    /// latest quick save of any game.
    pub fn quick_save(&mut self) -> Option<SaveId> {
        let games = match self.current_game {
            Some(number) => vec![number],
            None => self.games().iter().map(|game| game.number).collect(),
        };
        let kind = SaveKind::Quick;
        let mut ids = games.into_iter().map(|game| SaveId { game, kind });
        ids.find(|&id| self.restore(id).is_some())
    }

    /// Reads a save, ready to play, and makes its game the one that is saved to from now on.
    pub fn load(&mut self, id: SaveId) -> Option<Restored> {
        let mut restored = self.restore(id)?;
        if id.kind == SaveKind::Checkpoint {
            restored.playthrough = restored.playthrough.resumed(self.content);
        }
        self.current_game = Some(id.game);
        Some(restored)
    }

    /// From now on, saves go to a game of their own, which the first of them creates.
    pub fn start_game(&mut self) {
        self.current_game = None;
    }

    /// Whether the game being played has been saved or loaded.
    pub fn has_game(&self) -> bool {
        self.current_game.is_some()
    }

    /// What the next game is called unless the player names it.
    pub fn next_game_name(&mut self) -> String {
        let list = self.read(&self.list_slot()).unwrap_or_default();
        SavedGame::unnamed(list.next_number(&self.numbers_on_disk())).name
    }

    /// Saves the game being played, and returns its number if that worked.
    ///
    /// A Tommy who is dead or dying is saved as he comes back, at his checkpoint.
    pub fn save(&mut self, kind: SaveKind, playthrough: &Playthrough) -> Option<u32> {
        let game = self.write_save(kind, &self.save_of(playthrough)?)?;
        self.remember_folder();
        self.note_as_latest();
        Some(game)
    }

    pub(super) fn save_of(&self, playthrough: &Playthrough) -> Option<Save> {
        let content = self.content;
        Save::of(playthrough, content)
            .or_else(|_| Save::of(&playthrough.resumed(content), content))
            .ok()
    }

    /// Touches only the set's folder, so the user folder's lock may be held meanwhile.
    pub(super) fn write_save(&mut self, kind: SaveKind, save: &Save) -> Option<u32> {
        let (current, on_disk) = (self.current_game, self.numbers_on_disk());
        let listed = self.update(&self.list_slot(), |list| {
            let number = current.unwrap_or_else(|| list.next_number(&on_disk));
            list.last_number = list.last_number.max(number);
            let game = list.take(number);
            list.games.insert(0, game);
            number
        });
        self.current_game = listed.or(current);
        let game = self.current_game?;
        (self.write(&self.save_slot(SaveId { game, kind }), save)).then_some(game)
    }

    pub fn rename_game(&mut self, number: u32, name: String) {
        self.update(&self.list_slot(), |list| {
            match list.games.iter_mut().find(|game| game.number == number) {
                Some(game) => game.name = name,
                None => list.games.push(SavedGame { number, name }),
            }
        });
    }

    pub fn delete_game(&mut self, game: u32) {
        for kind in SaveKind::ALL {
            if let Err(problem) = self.save_slot(SaveId { game, kind }).remove() {
                return self.report(&problem);
            }
        }
        self.update(&self.list_slot(), |list| list.take(game));
        self.current_game.take_if(|current| *current == game);
    }

    fn restore(&mut self, id: SaveId) -> Option<Restored> {
        self.read(&self.save_slot(id))?
            .restore_own(self.content)
            .ok()
    }

    fn numbers_on_disk(&self) -> BTreeSet<u32> {
        let names = self.set_store.slot_names();
        names.iter().filter_map(|name| game_of(name)).collect()
    }

    pub(super) fn list_slot(&self) -> Slot<'a, GameList> {
        self.set_store.slot("games")
    }

    pub(super) fn save_slot(&self, id: SaveId) -> Slot<'a, Save> {
        self.playable(self.set_store.slot(&id.slot_name()))
    }

    /// `slot`, made to treat a save that this data set cannot play as unreadable, and so keep it.
    pub(super) fn playable(&self, slot: Slot<'a, Save>) -> Slot<'a, Save> {
        let (content, heir) = (self.content, self.edited_identity.clone());
        slot.checked_by(move |save| {
            heir.iter().for_each(|identity| save.assign_to(identity));
            (save.restore_own(content).map(drop)).map_err(|refusal| refusal.to_string())
        })
    }
}
