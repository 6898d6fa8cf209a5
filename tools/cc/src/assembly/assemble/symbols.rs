//! The names that a file defines.
//!
//! MASM 5, MASM 6 and TASM differ on letter case and on what is private to a procedure or a
//! structure, and options change both. All are served by letting the closest match win.

use std::collections::HashMap;
use std::rc::Rc;

use super::Outcome;
use super::macros::Macro;
use super::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    Value(Value),
    Text(Rc<str>),
    Macro(Rc<Macro>),
}

/// How good a claim a definition has to its name, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Own,
    /// A label, seen from outside its procedure.
    Label,
    External,
    /// A member, seen without its structure.
    Member,
    /// An argument or local variable, seen after its procedure.
    Argument,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    spelling: String,
    /// The procedure that it is private to, or nothing.
    scope: String,
    claim: Claim,
    symbol: Symbol,
}

/// By name in lower case, then by scope.
type Table = HashMap<String, HashMap<String, Vec<Entry>>>;

#[derive(Default)]
pub struct Symbols {
    now: Table,
    /// The last pass's, for forward references.
    before: Table,
    /// The procedure being assembled, or else the last label.
    pub scope: String,
}

impl Symbols {
    /// What the pass before this one found, for the next.
    pub fn into_next_pass(self) -> Self {
        Self {
            before: self.now,
            ..Self::default()
        }
    }

    pub fn is_first_pass(&self) -> bool {
        self.before.is_empty()
    }

    pub fn are_settled(&self) -> bool {
        self.now == self.before
    }

    fn entries<'a>(
        &'a self,
        table: &'a Table,
        name: &str,
    ) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let scopes = table.get(&name.to_ascii_lowercase());
        [self.scope.as_str(), ""]
            .into_iter()
            .filter_map(move |scope| scopes?.get(scope))
            .flatten()
    }

    fn best<'a>(name: &str, entries: impl Iterator<Item = &'a Entry>) -> Option<&'a Entry> {
        entries.min_by_key(|entry| (entry.claim, entry.spelling != name, entry.scope.is_empty()))
    }

    /// What the name means so far in this pass.
    pub fn defined(&self, name: &str) -> Option<&Symbol> {
        Some(&Self::best(name, self.entries(&self.now, name))?.symbol)
    }

    pub fn find(&self, name: &str) -> Option<&Symbol> {
        let entries = self
            .entries(&self.now, name)
            .chain(self.entries(&self.before, name));
        Some(&Self::best(name, entries)?.symbol)
    }

    pub fn member(&self, name: &str) -> Option<&Symbol> {
        let entries = self
            .entries(&self.now, name)
            .chain(self.entries(&self.before, name));
        Some(&Self::best(name, entries.filter(|entry| entry.claim == Claim::Member))?.symbol)
    }

    /// Defines a name, and gives back what it replaces.
    fn insert(
        &mut self,
        name: &str,
        scope: String,
        claim: Claim,
        symbol: Symbol,
    ) -> Option<Symbol> {
        let entries = self
            .now
            .entry(name.to_ascii_lowercase())
            .or_default()
            .entry(scope.clone())
            .or_default();
        match entries
            .iter_mut()
            .find(|entry| entry.claim == claim && entry.spelling == name)
        {
            Some(entry) => Some(std::mem::replace(&mut entry.symbol, symbol)),
            None => {
                entries.push(Entry {
                    spelling: name.to_owned(),
                    scope,
                    claim,
                    symbol,
                });
                None
            }
        }
    }

    /// Defines a name that may not change.
    pub fn define(&mut self, name: &str, value: Value, is_private: bool) -> Outcome {
        let symbol = Symbol::Value(value);
        let scope = if is_private {
            self.scope.clone()
        } else {
            String::new()
        };
        if is_private {
            self.insert(name, String::new(), Claim::Label, symbol.clone());
        }
        match self.insert(name, scope, Claim::Own, symbol.clone()) {
            Some(old) if old != symbol => Err(format!("`{name}` is defined twice")),
            _ => Ok(()),
        }
    }

    /// Defines a name or changes it, however it was spelt.
    pub fn assign(&mut self, name: &str, symbol: Symbol) {
        let known = self
            .entries(&self.now, name)
            .filter(|entry| entry.claim == Claim::Own && entry.scope.is_empty());
        let known = known
            .filter(|entry| !matches!(&entry.symbol, Symbol::Value(value) if value.is_address));
        let spelling = Self::best(name, known)
            .map_or(name, |entry| &entry.spelling)
            .to_owned();
        self.insert(&spelling, String::new(), Claim::Own, symbol);
    }

    pub fn offer(&mut self, name: &str, claim: Claim, value: Value) {
        if claim == Claim::Argument {
            self.insert(
                name,
                self.scope.clone(),
                Claim::Own,
                Symbol::Value(value.clone()),
            );
        }
        self.insert(name, String::new(), claim, Symbol::Value(value));
    }

    pub fn forget(&mut self, name: &str) {
        self.now.remove(&name.to_ascii_lowercase());
    }
}
