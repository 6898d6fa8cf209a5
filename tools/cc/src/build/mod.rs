//! The steps from a program's sources to one file of C.

mod detect;
mod own_names;
mod select;

use std::collections::HashSet;

use crate::assembly::{self, Modules, Object};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Dialect, Language};
use crate::files::{File, Files};
use crate::generate::{Generated, generate};
use crate::link::{Failure, Library, Missing, link};
use crate::preprocess::{Preprocessed, preprocess};
use crate::project::Options;
use crate::syntax;
use crate::token::Pragma;
use detect::Evidence;
use own_names::OwnNames;
use select::{Candidate, Part};

/// Each stage limits how deep it recurses, and this holds the deepest.
const STACK_BYTES: usize = 512 << 20;

pub struct Source {
    pub file: File,
    pub language: Language,
    /// Whether it is part of the program only if it defines something that is needed.
    pub is_spare: bool,
}

pub struct Request<'a> {
    pub sources: &'a [Source],
    pub options: &'a Options,
    pub files: &'a (dyn Files + Sync),
    pub library: &'a Library,
    /// Whether functions that nothing defines may be the host's.
    pub has_native_code: bool,
}

pub struct Outcome {
    /// Nothing if there was an error.
    pub c: Option<Generated>,
    pub dialect: Dialect,
    /// The sources that the program is made of. It is named after the first.
    pub sources: Vec<&'static str>,
    /// Whether those sources use something that none defines, so that more might mend it.
    pub is_incomplete: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// Translates a program. It fails only if the host has no thread to spare.
pub fn translate(request: &Request) -> std::io::Result<Outcome> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let running = thread.spawn_scoped(scope, || request.run())?;
        Ok(running
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

impl Request<'_> {
    /// Spare sources have a say in the dialect only if they prove to be needed.
    fn run(&self) -> Outcome {
        let first = self.run_as_told_by(|_| true);
        let is_chosen = |source: &Source| first.sources.contains(&source.file.name);
        let has_spares = !first.sources.is_empty() && !self.sources.iter().all(is_chosen);
        if has_spares && self.survey(is_chosen).0 != first.dialect {
            return self.run_as_told_by(is_chosen);
        }
        first
    }

    fn run_as_told_by(&self, has_say: impl Fn(&Source) -> bool) -> Outcome {
        let (dialect, included, own_names) = self.survey(has_say);
        let mut outcome = Outcome {
            c: None,
            dialect,
            sources: Vec::new(),
            is_incomplete: false,
            diagnostics: Vec::new(),
        };
        let (mut candidates, mut warnings, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        let sources =
            (self.sources.iter()).filter(|it| !it.is_spare || !included.contains(it.file.name));
        // Assembly comes first, because its names say how Watcom's C calls it.
        let objects = Vec::from_iter(sources.clone().map(|source| {
            (source.language == Language::Assembly).then(|| self.assemble(source, dialect))
        }));
        let assembled = objects.iter().flatten().flatten();
        let implied = Vec::from_iter(assembled.flat_map(Object::implied_pragmas));
        for (source, object) in sources.zip(objects) {
            let mut own_warnings = Vec::new();
            let part = match object {
                Some(object) => object.map(Part::Assembly),
                None => self.read(source, dialect, &own_names, &implied, &mut own_warnings),
            };
            match part {
                Ok(part) => {
                    candidates.push(Candidate {
                        name: source.file.name,
                        part,
                        is_chosen: !source.is_spare,
                    });
                    warnings.push(own_warnings);
                }
                Err(error) if source.is_spare => broken.push((source, error)),
                Err(error) => outcome.diagnostics.push(error),
            }
        }
        if outcome.diagnostics.is_empty() {
            outcome
                .diagnostics
                .extend(select::select(&mut candidates).err());
        }
        if outcome.diagnostics.is_empty() {
            let mut parts = Vec::new();
            for (candidate, warnings) in candidates
                .into_iter()
                .zip(warnings)
                .filter(|(it, _)| it.is_chosen)
            {
                let names_program = self.sources[0].is_spare && candidate.part.has_main();
                let place = if names_program {
                    0
                } else {
                    outcome.sources.len()
                };
                outcome.sources.insert(place, candidate.name);
                outcome.diagnostics.extend(warnings);
                parts.push(candidate.part);
            }
            match self.join(parts, dialect) {
                Ok(c) => outcome.c = Some(c),
                Err(failure) => {
                    outcome.is_incomplete =
                        !outcome.sources.is_empty() && !failure.missing.is_empty();
                    outcome.diagnostics.extend(explain(failure, broken));
                }
            }
        }
        // A header's warning comes once for each source that includes it.
        let mut seen = std::collections::BTreeSet::new();
        outcome.diagnostics.retain(|it| seen.insert(it.clone()));
        outcome
    }

    fn preprocess(&self, source: &Source, dialect: Dialect) -> Result<Preprocessed> {
        preprocess(
            &source.file,
            source.language,
            dialect,
            &self.options.definitions,
            self.files,
        )
    }

    /// The program's dialect, the sources that others include, and the names that it takes from the library.
    fn survey(
        &self,
        has_say: impl Fn(&Source) -> bool,
    ) -> (Dialect, HashSet<&'static str>, OwnNames) {
        let mut own_names = OwnNames::default();
        let (mut evidence, mut included) = (Evidence::default(), HashSet::new());
        let first_guess = evidence.dialect(self.options);
        for source in self.sources {
            if source.language == Language::Assembly {
                evidence.assembly_model = evidence
                    .assembly_model
                    .or_else(|| assembly::declared_model(&source.file).filter(|_| has_say(source)));
            } else if let Ok(done) = self.preprocess(source, first_guess) {
                if has_say(source) {
                    evidence.add(&done);
                }
                own_names.add(&done.tokens.tokens);
                included.extend(done.included_files);
            }
        }
        (evidence.dialect(self.options), included, own_names)
    }

    fn assemble(&self, source: &Source, dialect: Dialect) -> Result<Object> {
        let options = self.options;
        let defined = (options.assembly_defined.iter()).chain(&options.definitions.defined);
        let defined = defined.map(|it| it.split_once('=').unwrap_or((it, "1")));
        let defined =
            Vec::from_iter(defined.map(|(name, value)| (name.to_owned(), value.to_owned())));
        Object::assemble(&source.file, self.files, dialect, &defined)
    }

    fn read(
        &self,
        source: &Source,
        dialect: Dialect,
        own_names: &OwnNames,
        implied: &[Pragma],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Part> {
        let mut done = self.preprocess(source, dialect)?;
        done.tokens.pragmas.splice(..0, implied.iter().cloned());
        if source.language == Language::C {
            own_names.hide_in_headers(&mut done.tokens.tokens);
        }
        warnings.extend(done.warnings);
        syntax::translate(&done.tokens, done.dialect, source.language, warnings).map(Part::C)
    }

    fn join(&self, parts: Vec<Part>, dialect: Dialect) -> std::result::Result<Generated, Failure> {
        let (mut units, mut objects) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Assembly(object) => objects.push(object),
                Part::C(unit) => {
                    if !unit.assembly.is_empty() {
                        objects.push(Object::of_blocks(&unit.assembly, dialect)?);
                    }
                    units.push(unit);
                }
            }
        }
        let assembly = Modules::new(objects)?;
        let program = link(
            &units,
            &assembly,
            self.library,
            dialect,
            self.has_native_code,
        )?;
        Ok(generate(&program, &units)?)
    }
}

/// A spare source's own error is the better message, if it may have had what is missing.
fn explain(mut failure: Failure, broken: Vec<(&Source, Diagnostic)>) -> Vec<Diagnostic> {
    let mut missing = failure.missing;
    let mentions = |source: &Source, missing: &Missing| {
        source
            .file
            .text
            .contains(missing.name.split('(').next().unwrap_or_default())
    };
    let causes = Vec::from_iter(
        broken
            .into_iter()
            .filter(|(source, _)| missing.iter().any(|it| mentions(source, it))),
    );
    missing.retain(|it| !causes.iter().any(|(source, _)| mentions(source, it)));
    failure
        .errors
        .extend(causes.into_iter().map(|(_, error)| error));
    let errors = &mut failure.errors;
    errors.extend(missing.iter().map(undefined));
    if missing.iter().any(|it| it.at != Position::default())
        && let Some(last) = errors.last_mut()
    {
        last.message += "; if there is none, run the program's executable with `modex run` instead";
    }
    failure.errors
}

fn undefined(missing: &Missing) -> Diagnostic {
    let Missing { name, at, .. } = missing;
    at.error(match missing.is_function {
        _ if *at == Position::default() => format!("no source file defines {name}"),
        true => format!("`{name}` is called here, but it is not in the library: name its source"),
        false => format!("`{name}` is used here, but not defined: name its source"),
    })
}
