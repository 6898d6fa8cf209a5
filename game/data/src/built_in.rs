//! The two episodes that come with the game.

use super::{Files, SetId};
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

    /// Its built files, which are kept compressed.
    pub fn files(self) -> Files {
        let files: &[(&str, &[u8])] = match self {
            Self::Campaign => include!(concat!(env!("OUT_DIR"), "/campaign.rs")),
            Self::FirstSteps => include!(concat!(env!("OUT_DIR"), "/first-steps.rs")),
        };
        Files::deflated("built-in episode", files)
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
