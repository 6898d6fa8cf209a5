//! IF and its relations.

use super::text::{self, first_word};
use super::{Assembler, Outcome};
use crate::assembly::x86::Register;
use crate::diagnostic::Position;

const TESTS: [&str; 12] = [
    "", "e", "def", "ndef", "b", "nb", "idn", "idni", "dif", "difi", "1", "2",
];

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// None has been taken yet.
    Awaited,
    Past,
}

#[derive(Default)]
pub struct Conditionals(Vec<(Branch, Position)>);

impl Conditionals {
    pub fn is_active(&self) -> bool {
        self.0
            .last()
            .is_none_or(|&(branch, _)| branch == Branch::Taken)
    }

    /// The IF that has swallowed the rest of its file. One that hides nothing does no harm.
    pub fn unclosed(&self) -> Option<Position> {
        Some(self.0.last().filter(|_| !self.is_active())?.1)
    }
}

/// Whether a word in lower case is IF or one of its relations.
pub fn is_conditional(word: &str) -> bool {
    let test = word.strip_prefix("else").unwrap_or(word).strip_prefix("if");
    matches!(word, "else" | "endif") || test.is_some_and(|test| TESTS.contains(&test))
}

impl Assembler<'_> {
    /// Obeys the line if it is a conditional directive.
    pub fn conditional(&mut self, line: &str, open: &mut Conditionals) -> Outcome<bool> {
        let (word, operands) = first_word(line.trim_start_matches('%'));
        let word = word.to_ascii_lowercase();
        let test = |prefix| {
            word.strip_prefix(prefix)
                .filter(|test| TESTS.contains(test))
        };
        let test = if let Some(test) = test("if") {
            open.0.push((
                if open.is_active() {
                    Branch::Awaited
                } else {
                    Branch::Past
                },
                self.at,
            ));
            Some(test)
        } else if word == "endif" {
            return open
                .0
                .pop()
                .map(|_| true)
                .ok_or("this ENDIF has no IF".into());
        } else if word == "else" || test("elseif").is_some() {
            test("elseif")
        } else {
            return Ok(false);
        };
        let (branch, _) = open.0.last_mut().ok_or("this ELSE has no IF")?;
        if *branch != Branch::Awaited {
            *branch = Branch::Past;
            return Ok(true);
        }
        let operands = if line.starts_with('%') {
            self.expand_everywhere(operands)?
        } else {
            operands.to_owned()
        };
        if test.map_or(Ok(true), |test| self.holds(test, &operands))? {
            *branch = Branch::Taken;
        }
        Ok(true)
    }

    fn holds(&mut self, test: &str, operands: &str) -> Outcome<bool> {
        let items = text::list(operands);
        let first = items.first().copied().unwrap_or_default();
        Ok(match test {
            "" | "e" => {
                let expanded = self.expand(first)?;
                (self.evaluate(&expanded)?.number != 0) == test.is_empty()
            }
            "def" | "ndef" => {
                let is_defined = self.symbols.defined(first).is_some()
                    || self.predefined(first).is_some()
                    || Register::named(first).is_some();
                is_defined == (test == "def")
            }
            "b" | "nb" => self.text_item(first)?.trim().is_empty() == (test == "b"),
            // Every pass is a first pass, with nothing defined at its start.
            "1" | "2" => test == "1",
            _ => {
                let (first, second) = (
                    self.text_item(first)?,
                    self.text_item(items.get(1).unwrap_or(&""))?,
                );
                let (first, second) = (first.trim(), second.trim());
                let is_same =
                    first == second || test.ends_with('i') && first.eq_ignore_ascii_case(second);
                is_same == test.starts_with("idn")
            }
        })
    }

    /// Obeys `.ERR` and its conditional forms.
    pub fn forced_error(&mut self, word: &str, operands: &str) -> Outcome<bool> {
        let word = word.trim_start_matches('.');
        let Some(test) = word
            .strip_prefix("errif")
            .or_else(|| word.strip_prefix("err"))
        else {
            return Ok(false);
        };
        let is_raised = match test {
            _ if word == "err" => true,
            "nz" => self.holds("", operands)?,
            _ if TESTS.contains(&test) => self.holds(test, operands)?,
            _ => return Ok(false),
        };
        if is_raised {
            Err(format!("the source stops itself here: {word} {operands}"))
        } else {
            Ok(true)
        }
    }
}
