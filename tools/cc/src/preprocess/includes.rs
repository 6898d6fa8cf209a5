//! Finding and opening the file that an `#include` names.

use std::rc::Rc;

use super::{OpenFile, Preprocessor, lexer, spell};
use crate::diagnostic::{Position, Result};
use crate::dialect::Compiler;
use crate::files::File;
use crate::token::{Kind, Token};

const MAX_NESTING: usize = 64;
/// Programs often carry a copy of it, which describes the DOS library and not ours.
const ALWAYS_OURS: &str = "fastgraf.h";
/// The compilers' headers for which no folder would help, because the library lacks what they declare.
const NOT_PROVIDED: [&str; 8] = [
    "bcd.h",
    "complex.h",
    "pgchart.h",
    "sys/locking.h",
    "sys/utime.h",
    "utime.h",
    "vmemory.h",
    "windows.h",
];

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, at: Position, rest: &[Token]) -> Result<()> {
        let rest = match rest.first().map(|token| token.kind) {
            Some(Kind::Word) => self.expand_line(rest)?,
            _ => rest.to_vec(),
        };
        let spelt = spell(&rest);
        let name = match spelt.split_at_checked(1) {
            Some(("\"", inside)) => inside.split_once('"'),
            Some(("<", inside)) => inside.split_once('>'),
            _ => None,
        };
        let (name, _) = name.ok_or_else(|| at.error("#include needs a \"file\" or a <file>"))?;
        if self.open.len() == MAX_NESTING {
            return Err(at.error(format!("#include is nested too deeply at {name}")));
        }
        let from = self.open.last().map_or("", |file| file.name);
        let key = (spelt.clone(), from);
        let (name, tokens) = match self.found.get(&key) {
            Some(found) => found.clone(),
            None => {
                let file = self.find(at, name.trim(), spelt.starts_with('"'), from)?;
                let found = (file.name, self.read(&file)?);
                self.found.entry(key).or_insert(found).clone()
            }
        };
        if !name.starts_with('<') {
            self.included_files.insert(name);
        } else if !from.starts_with('<') {
            self.included_headers.insert(name.trim_matches(['<', '>']));
        }
        if !self.read_once.contains(name) {
            self.open.push(OpenFile::new(name, tokens));
        }
        Ok(())
    }

    pub(super) fn read(&self, file: &File) -> Result<Rc<[Token]>> {
        let tokens = lexer::tokens(&file.text, file.name, self.language, self.dialect.compiler)?;
        Ok(match self.dialect.compiler {
            Compiler::Microsoft | Compiler::Watcom => lexer::drop_assembly_comments(tokens).into(),
            Compiler::Borland | Compiler::Djgpp => tokens.into(),
        })
    }

    fn find(&self, at: Position, name: &str, is_quoted: bool, from: &str) -> Result<File> {
        let lower_case = name.to_ascii_lowercase();
        let parts = lower_case.split(['/', '\\', ':']);
        let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
        // The folders of a name like C:\TC\INCLUDE\DOS.H were on the author's disk.
        let last = parts.last().copied().unwrap_or_default();
        let library_name = match parts[..] {
            [.., "sys", _] => format!("sys/{last}"),
            _ => last.to_owned(),
        };
        let library = self.files.library_header(&library_name);
        let has_own_folder = parts.len() > 1 && last == library_name && !parts.contains(&"include");
        let prefers_library =
            last == ALWAYS_OURS || from.starts_with('<') || !is_quoted && !has_own_folder;
        if library.is_none() || !prefers_library {
            // So may the first folders of any name have been.
            let tails = name
                .match_indices(['/', '\\', ':'])
                .map(|(at, _)| &name[at + 1..]);
            for name in [name]
                .into_iter()
                .chain(tails.filter(|it| !it.starts_with(['/', '\\'])))
            {
                let found = self.files.include(name, from);
                if let Some(file) = found.map_err(|error| at.error(format!("{name}: {error}")))? {
                    return Ok(file);
                }
            }
        }
        let advice = if NOT_PROVIDED.contains(&library_name.as_str()) {
            "that part of the compiler's library is not provided, so run the program's executable with `modex run` instead"
        } else if !last.contains('.') {
            "if it is standard C++'s, the program is newer than Turbo C++ 3, so run its executable with `modex run` instead"
        } else {
            "name its folder with -I"
        };
        library.ok_or_else(|| at.error(format!("cannot find {name}; {advice}")))
    }
}
