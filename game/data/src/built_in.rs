//! The two episodes that come with the game.

use super::{Files, SetId};
use include_dir::{Dir, include_dir};
use std::str::FromStr;

/// An episode that comes with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// *The Sun Scarab*.
    Campaign,
    /// The six levels of the first release. A save or a demo that records no set was made on them.
    FirstSteps,
}

impl BuiltIn {
    /// In the order in which the title offers them.
    pub const ALL: [Self; 2] = [Self::Campaign, Self::FirstSteps];

    /// Its built files.
    pub fn files(self) -> Files {
        static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/built-in/campaign");
        static FIRST_STEPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/built-in/first-steps");
        let folder = match self {
            Self::Campaign => &CAMPAIGN,
            Self::FirstSteps => &FIRST_STEPS,
        };
        let files = (folder.files()).map(|file| (file.path().to_string_lossy(), file.contents()));
        Files::memory("built-in episode", files)
    }

    /// What saves and demos know it by.
    pub fn id(self) -> SetId {
        let id = match self {
            Self::Campaign => "sun-scarab",
            Self::FirstSteps => "tommys-adventures",
        };
        id.parse().expect("both are valid ids")
    }

    /// The one that has this id, if either does.
    pub fn with_id(id: &SetId) -> Option<Self> {
        Self::ALL.into_iter().find(|episode| episode.id() == *id)
    }
}

/// Reads the name that a command line gives it.
impl FromStr for BuiltIn {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_lowercase().as_str() {
            "sun-scarab" => Ok(Self::Campaign),
            "first-steps" => Ok(Self::FirstSteps),
            _ => Err("the built-in episodes are sun-scarab and first-steps"),
        }
    }
}
