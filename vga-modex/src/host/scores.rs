//! A high-score table, and the typing of a name for it.
//!
//! ```
//! use vga_modex::host::scores::HighScores;
//!
//! let mut table = HighScores::<2>::default();
//! table.insert("Ann", 500);
//! assert_eq!(table.insert("Bob", 500), Some(1)); // a tie goes below the older score
//! assert_eq!(table.place_of(500), None); // and pushes nobody out
//! ```

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::store::Stored;

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// What the player typed.
    pub name: String,
    /// The points.
    pub score: u32,
}

/// The best `PLACES` scores, highest first. Keep it in a [`Slot`](super::store::Slot), and add
/// to it with [`update`](super::store::Slot::update).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredTable", into = "StoredTable")]
pub struct HighScores<const PLACES: usize> {
    entries: Vec<Entry>,
    /// For each entry.
    details: Vec<Details>,
}

/// What a game may say of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    /// The run that earned it.
    run: Option<String>,
    label: Option<String>,
}

/// A table as a file has it, which its owner may have edited.
#[derive(Serialize, Deserialize)]
struct StoredTable {
    entries: Vec<StoredRow>,
}

#[derive(Serialize, Deserialize)]
struct StoredRow {
    name: String,
    score: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

impl<const PLACES: usize> From<StoredTable> for HighScores<PLACES> {
    fn from(StoredTable { mut entries }: StoredTable) -> Self {
        entries.sort_by_key(|row| Reverse(row.score));
        let part = |StoredRow {
                        name,
                        score,
                        run,
                        label,
                    }| (Entry { name, score }, Details { run, label });
        let (entries, details) = entries.into_iter().take(PLACES).map(part).unzip();
        Self { entries, details }
    }
}

impl<const PLACES: usize> From<HighScores<PLACES>> for StoredTable {
    fn from(HighScores { entries, details }: HighScores<PLACES>) -> Self {
        let join = |(Entry { name, score }, Details { run, label })| StoredRow {
            name,
            score,
            run,
            label,
        };
        let entries = entries.into_iter().zip(details).map(join).collect();
        Self { entries }
    }
}

impl<const PLACES: usize> Stored for HighScores<PLACES> {
    const VERSION: u32 = 1;
}

impl<const PLACES: usize> HighScores<PLACES> {
    /// The rows that are filled, best first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The row, from 0, that `score` would take. A score of 0 takes none.
    pub fn place_of(&self, score: u32) -> Option<usize> {
        let place = self.entries.partition_point(|entry| entry.score >= score);
        (score > 0 && place < PLACES).then_some(place)
    }

    /// Enters a score if it earns a row, and returns that row.
    pub fn insert(&mut self, name: &str, score: u32) -> Option<usize> {
        self.insert_row(None, name, score)
    }

    /// The same for a game that can be continued after it is lost. A run has one row, with its
    /// best score, so this does nothing unless `score` beats that.
    pub fn insert_run(&mut self, run: &str, name: &str, score: u32) -> Option<usize> {
        if let Some(place) = self.place_of_run(run) {
            if self.entries[place].score >= score {
                return None;
            }
            self.entries.remove(place);
            self.details.remove(place);
        }
        self.insert_row(Some(run), name, score)
    }

    /// The row, from 0, that `run` has earned.
    pub fn place_of_run(&self, run: &str) -> Option<usize> {
        self.details
            .iter()
            .position(|it| it.run.as_deref() == Some(run))
    }

    /// The word that goes with a row's score, such as the difficulty, if it was given one.
    pub fn label(&self, place: usize) -> Option<&str> {
        self.details.get(place)?.label.as_deref()
    }

    /// Gives a row its [`label`](Self::label), if the row is filled.
    pub fn set_label(&mut self, place: usize, label: &str) {
        if let Some(details) = self.details.get_mut(place) {
            details.label = Some(label.to_owned());
        }
    }

    fn insert_row(&mut self, run: Option<&str>, name: &str, score: u32) -> Option<usize> {
        let (place, name) = (self.place_of(score)?, name.to_owned());
        self.entries.insert(place, Entry { name, score });
        let (run, label) = (run.map(str::to_owned), None);
        self.details.insert(place, Details { run, label });
        self.entries.truncate(PLACES);
        self.details.truncate(PLACES);
        Some(place)
    }
}

/// What [`NameEntry::spin`] goes through.
const WHEEL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- ";

const BACKSPACE: u8 = 8;

/// A name being entered, from a keyboard or, a letter at a time, from a gamepad.
#[derive(Clone, Debug)]
pub struct NameEntry {
    name: String,
    max_length: usize,
}

impl NameEntry {
    /// An empty name that can grow to `max_length` characters.
    pub fn new(max_length: usize) -> Self {
        Self {
            name: String::new(),
            max_length,
        }
    }

    /// The name so far.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes a keystroke's ASCII code: Backspace erases, a printable character is added if there
    /// is room, and anything else is ignored. Returns whether the name changed.
    pub fn type_key(&mut self, ascii: u8) -> bool {
        if ascii == BACKSPACE {
            return self.erase();
        }
        ascii.is_ascii() && self.type_char(ascii.into())
    }

    /// Adds a character of any script if there is room, unless it is a control character or a
    /// leading space. Returns whether it did.
    pub fn type_char(&mut self, character: char) -> bool {
        let is_leading_space = character.is_whitespace() && self.name.is_empty();
        let has_room = self.name.chars().count() < self.max_length;
        let accepted = has_room && !character.is_control() && !is_leading_space;
        if accepted {
            self.name.push(character);
        }
        accepted
    }

    /// Removes the last character. Returns whether there was one.
    pub fn erase(&mut self) -> bool {
        self.name.pop().is_some()
    }

    /// Turns the last character `steps` on through the letters and digits, or starts with an `A`.
    pub fn spin(&mut self, steps: isize) {
        let Some(last) = self.name.pop() else {
            self.type_key(WHEEL[0]);
            return;
        };
        let last = last.to_ascii_uppercase();
        let position = WHEEL.iter().position(|&ascii| char::from(ascii) == last);
        let steps = steps.rem_euclid(WHEEL.len() as isize) as usize;
        let next = WHEEL[(position.unwrap_or(0) + steps) % WHEEL.len()];
        self.name.push(char::from(next));
    }
}
