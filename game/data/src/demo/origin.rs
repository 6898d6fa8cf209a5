//! What a demo of version 3 was recorded on.

use super::{value_of, words};
use crate::{Fingerprint, Identity, OtherSet};
use std::collections::BTreeMap;
use std::fmt;

/// The data set of a recording, and the parts of it that the recording depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub set: Identity,
    pub rules: Fingerprint,
    /// Those that were played, by their number from 0.
    pub levels: BTreeMap<usize, Fingerprint>,
}

/// Why a demo would not replay as it was played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// It was recorded on another data set.
    #[error(transparent)]
    OtherSet(#[from] OtherSet),
    /// It plays a level that the set does not have.
    #[error("there is no level {number}; the levels are 1 to {last} in {set}")]
    NoSuchLevel {
        /// The loaded set.
        set: Identity,
        /// From 1.
        number: usize,
        /// How many levels the set has.
        last: usize,
    },
    /// The set's rules or sprite sizes have been edited.
    #[error("the rules or sprite sizes of {0} have changed since it was recorded")]
    RulesChanged(Identity),
    /// A level that it plays has been edited.
    #[error("level {number} of {set} has changed since it was recorded")]
    LevelChanged {
        /// The loaded set.
        set: Identity,
        /// From 1.
        number: usize,
    },
}

impl Origin {
    pub fn new(set: Identity, rules: Fingerprint) -> Self {
        let levels = BTreeMap::new();
        Self { set, rules, levels }
    }

    /// Reads `set ID NAME`.
    pub fn parse_set(line: &str) -> Result<Identity, String> {
        let mut words = line.split_whitespace();
        let is_set = |word: &&str| word.eq_ignore_ascii_case("set");
        let id = (words.next().filter(is_set).and(words.next()))
            .ok_or("expected `set`, an id and a name")?;
        let name = Vec::from_iter(words).join(" ");
        let name = name.replace("%23", "#").replace("%25", "%");
        Ok(Identity::new(id.parse()?, &name))
    }

    /// Reads `rules FINGERPRINT`.
    pub fn parse_rules(line: &str) -> Result<Fingerprint, String> {
        (value_of("rules", line).ok_or("expected `rules` and a fingerprint")?).parse()
    }

    pub fn is_set_line(line: &str) -> bool {
        starts_with("set", line)
    }

    pub fn is_level_line(line: &str) -> bool {
        starts_with("plays", line)
    }

    /// Reads `plays LEVEL FINGERPRINT`.
    pub fn parse_level(&mut self, line: &str) -> Result<(), String> {
        const EXPECTED: &str = "expected `plays`, a level from 1 and a fingerprint";
        let [_, number, fingerprint] = words(line).ok_or(EXPECTED)?;
        let level = super::level_index(number).ok_or(EXPECTED)?;
        self.levels.insert(level, fingerprint.parse()?);
        Ok(())
    }
}

fn starts_with(keyword: &str, line: &str) -> bool {
    (line.split_whitespace().next()).is_some_and(|word| word.eq_ignore_ascii_case(keyword))
}

/// Its lines of the demo's header.
impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // A bare `#` would start a comment.
        let name = self.set.name.replace('%', "%25").replace('#', "%23");
        writeln!(out, "set {} {name}\nrules {}", self.set.id, self.rules)?;
        (self.levels.iter())
            .try_for_each(|(level, fingerprint)| writeln!(out, "plays {} {fingerprint}", level + 1))
    }
}
