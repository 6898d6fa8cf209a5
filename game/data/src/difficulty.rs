//! How hard a game is.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Chosen when a game starts, and kept to its end. The rules say what it changes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "&str", try_from = "String")]
pub enum Difficulty {
    /// Gentler than the rules as they are written.
    Easy,
    /// The rules as they are written.
    #[default]
    Normal,
    /// Harsher than the rules as they are written.
    Hard,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// As it is written in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// Whether a file can leave it out.
    pub fn is_normal(&self) -> bool {
        *self == Self::Normal
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut all = Self::ALL.into_iter();
        all.find(|it| it.name().eq_ignore_ascii_case(name))
            .ok_or("a difficulty is easy, normal or hard")
    }
}

impl TryFrom<String> for Difficulty {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Difficulty> for &str {
    fn from(difficulty: Difficulty) -> Self {
        difficulty.name()
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}
