//! Chooses among a folder's sources as a linker does among a library's members.

use std::collections::HashSet;

use crate::assembly::Object;
use crate::diagnostic::{Position, Result};
use crate::tree::{Definition, Linkage, Symbol, Unit};

pub enum Part {
    C(Unit),
    Assembly(Object),
}

/// A translated source.
pub struct Candidate {
    pub name: &'static str,
    pub part: Part,
    pub is_chosen: bool,
}

impl Part {
    pub fn has_main(&self) -> bool {
        self.strength("main").is_some()
    }

    /// How this defines a name, if it does: `External` outranks `Shared`.
    fn strength(&self, name: &str) -> Option<bool> {
        match self {
            Self::Assembly(object) => object.defines(name.split('(').next()?).then_some(true),
            Self::C(unit) => {
                let is_it = |it: &&Symbol| {
                    it.link_name == name
                        && it.linkage != Linkage::Internal
                        && it.definition.is_some()
                };
                Some(unit.symbols.iter().find(is_it)?.linkage == Linkage::External)
            }
        }
    }

    /// The names that it uses and that another source may define.
    fn wants(&self) -> Vec<String> {
        let unit = match self {
            Self::Assembly(object) => return object.imports(),
            Self::C(unit) => unit,
        };
        let is_open = |symbol: &&Symbol| match symbol.definition {
            None => symbol.first_use.is_some(),
            Some(Definition::Data(_)) => symbol.linkage == Linkage::Shared,
            Some(Definition::Function(_)) => false,
        };
        let open = unit.symbols.iter().filter(is_open);
        // What takes registers in Watcom's way has become a private function that calls `name_`.
        let wrappers = unit.symbols.iter().filter(|it| {
            it.linkage == Linkage::Internal
                && matches!(it.definition, Some(Definition::Function(_)))
        });
        open.map(|it| it.link_name.clone())
            .chain(wrappers.map(|it| format!("{}_", it.link_name)))
            .collect()
    }
}

/// Chooses the one source that has `main`, unless one is chosen, and all that is needed from there.
pub fn select(candidates: &mut [Candidate]) -> Result<()> {
    if candidates.iter().all(|it| it.is_chosen) {
        return Ok(());
    }
    let has_main = Vec::from_iter(candidates.iter().map(|it| it.part.has_main()));
    let mains = Vec::from_iter((0..candidates.len()).filter(|&index| has_main[index]));
    match mains[..] {
        _ if mains.iter().any(|&index| candidates[index].is_chosen) => {}
        [] => {}
        [only] => candidates[only].is_chosen = true,
        [first, ..] => {
            let names = Vec::from_iter(mains.iter().map(|&index| candidates[index].name));
            let (names, first) = (names.join(", "), candidates[first].name);
            let folder = first
                .rsplit_once(['/', '\\'])
                .map_or(".", |(folder, _)| folder);
            let advice = format!("name one before the folder, as in `modex cc {first} {folder}`");
            return Err(Position::default().error(format!(
                "there are several programs here: {names}; {advice}"
            )));
        }
    }
    let chosen = candidates.iter().filter(|it| it.is_chosen);
    let mut wanted = Vec::from_iter(chosen.flat_map(|it| it.part.wants()));
    let mut seen = HashSet::new();
    while let Some(name) = wanted.pop() {
        if !seen.insert(name.clone()) {
            continue;
        }
        let eligible = (candidates.iter_mut().zip(&has_main))
            .filter(|(it, has_main)| it.is_chosen || !**has_main);
        let definers = eligible.filter_map(|(it, _)| Some((it.part.strength(&name)?, it)));
        let best = definers
            .rev()
            .max_by_key(|(strength, it)| (*strength, it.is_chosen));
        if let Some((_, best)) = best.filter(|(_, it)| !it.is_chosen) {
            best.is_chosen = true;
            wanted.extend(best.part.wants());
        }
    }
    Ok(())
}
