//! The named signals that join a level's objects, as bits.

use super::{Placement, Rules};
use std::collections::BTreeSet;

/// Some of a level's signals, a bit for each.
pub type Signals = u128;

/// The most signals in a level, with the keys of the rules.
pub(crate) const MAX_SIGNALS: usize = Signals::BITS as usize;
/// What stands before a signal that must be off.
const NOT: char = '!';

/// The signals that must be on, and those that must be off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// All of these.
    pub on: Signals,
    /// None of these.
    pub off: Signals,
}

impl Condition {
    /// Whether it holds when just `signals` are on.
    pub fn holds(self, signals: Signals) -> bool {
        signals & self.on == self.on && signals & self.off == 0
    }
}

/// The names of a level's signals in lower case, in the order of their bits. Each key of the rules
/// is one, which is on once Tommy has that key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SignalNames(Vec<String>);

impl SignalNames {
    /// Those of a level with these objects.
    pub(crate) fn of(objects: &[Placement], rules: &Rules) -> Self {
        let keys = rules.keys().map(|(name, _)| name.as_str());
        let placed = (objects.iter()).flat_map(|object| object.heard().chain(object.sent()));
        let names = BTreeSet::from_iter(keys.chain(placed).map(str::to_lowercase));
        Self(Vec::from_iter(names))
    }

    /// Every name.
    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// The bit of a signal, or none if the level lacks it.
    pub fn bit(&self, name: &str) -> Signals {
        let index = self.0.binary_search(&name.to_lowercase());
        index.map_or(0, |index| {
            Signals::checked_shl(1, index as u32).unwrap_or(0)
        })
    }

    /// The bits of several.
    pub fn bits<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Signals {
        names.into_iter().fold(0, |all, name| all | self.bit(name))
    }

    /// The names of `signals`.
    pub fn names(&self, signals: Signals) -> impl Iterator<Item = &str> {
        let names = self.0.iter().map(String::as_str).zip(0..Signals::BITS);
        names.filter_map(move |(name, bit)| (signals >> bit & 1 == 1).then_some(name))
    }

    /// What an object's `when` asks for.
    pub(crate) fn condition(&self, object: &Placement) -> Condition {
        let words = || object.when.iter().map(String::as_str);
        Condition {
            on: self.bits(words().filter(|word| !word.starts_with(NOT))),
            off: self.bits(words().filter_map(|word| word.strip_prefix(NOT))),
        }
    }
}

impl Placement {
    /// The signals that it waits for, to be on or off.
    pub fn heard(&self) -> impl Iterator<Item = &str> {
        (self.when.iter()).map(|word| word.strip_prefix(NOT).unwrap_or(word))
    }

    /// Those that it sends.
    pub fn sent(&self) -> impl Iterator<Item = &str> {
        self.sends.iter().map(String::as_str)
    }

    /// The first word among its signals that cannot be the name of one.
    pub(crate) fn bad_signal(&self) -> Option<&str> {
        let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        (self.heard().chain(self.sent()))
            .find(|name| name.is_empty() || !name.chars().all(is_letter))
    }
}
