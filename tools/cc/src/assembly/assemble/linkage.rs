//! The names that a file shares with others.

use super::procedures::Language;
use super::symbols::{Claim, Symbol};
use super::text::{self, first_word};
use super::value::{Length, Type, Value};
use super::{Assembler, Outcome};
use crate::assembly::Reference;
use crate::assembly::object::{Base, External, Public};
use crate::diagnostic::Position;

pub struct Export {
    name: String,
    language: Option<Language>,
    at: Position,
    why: Why,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    Public,
    /// GLOBAL: public if it is defined here, and external if not.
    Global,
    /// MASM 6 makes procedures public unasked.
    Procedure,
}

fn link_name(name: &str, language: Option<Language>) -> String {
    match language {
        Some(Language::C | Language::Stdcall) => format!("_{name}"),
        Some(Language::Pascal) => name.to_ascii_uppercase(),
        Some(Language::Syscall) | None => name.to_owned(),
    }
}

impl Assembler<'_> {
    /// The language that leads a declaration or else the file's, and the rest of it.
    fn language_of<'t>(&self, item: &'t str) -> (Option<Language>, &'t str) {
        let (word, after) = first_word(item);
        match Language::named(word).filter(|_| after.starts_with(text::is_word_character)) {
            Some(language) => (Some(language), after),
            None => (self.language, item),
        }
    }

    pub fn export(&mut self, name: &str, language: Option<Language>, why: Why) {
        self.exports.push(Export {
            name: name.to_owned(),
            language,
            at: self.at,
            why,
        });
    }

    pub fn declare_public(&mut self, operands: &str) {
        for item in text::list(operands) {
            let (language, name) = self.language_of(item);
            self.export(first_word(name).0, language, Why::Public);
        }
    }

    pub fn declare_externals(&mut self, operands: &str, is_global: bool) -> Outcome {
        for item in text::list(operands) {
            let (language, item) = self.language_of(item);
            let is_constant = item
                .rsplit(':')
                .next()
                .is_some_and(|ty| ty.trim().eq_ignore_ascii_case("abs"));
            let (name, ty, count) = if is_constant {
                (first_word(item).0, Type::Near, None)
            } else {
                self.declaration(item)?
            };
            let value = self.external(&link_name(name, language), None);
            let variable = Value {
                is_address: true,
                length: Length::of(count.unwrap_or(1)),
                ..value.clone().typed(ty)
            };
            self.symbols.offer(
                name,
                Claim::External,
                if is_constant { value } else { variable },
            );
            if is_global {
                self.export(name, language, Why::Global);
            }
        }
        Ok(())
    }

    pub fn declare_procedure(&mut self, name: &str, language: Option<Language>, is_far: bool) {
        let value = Value {
            is_address: true,
            ..self.external(&link_name(name, language), None)
        };
        self.symbols
            .offer(name, Claim::External, value.typed(Type::code(is_far)));
        self.export(name, language, Why::Global);
    }

    /// Each communal variable is a common segment of its own in DGROUP, so files share it.
    pub fn declare_communals(&mut self, operands: &str) -> Outcome {
        for item in text::list(operands) {
            let (language, item) = self.language_of(item);
            let (word, after) = first_word(item);
            let (name, ty, count) = self.declaration(if self.built_in_type(word).is_some() {
                after
            } else {
                item
            })?;
            let (segment, count) = (format!("{name}@COMM"), count.unwrap_or(1));
            self.start_segment(&segment, "word common")?;
            self.group("DGROUP", &segment)?;
            let defined = self.data(Some(name), &ty, &format!("{count}t dup (?)"));
            self.end_segment();
            self.export(name, language, Why::Global);
            defined?;
        }
        Ok(())
    }

    /// The offset of something in another file.
    pub fn external(&mut self, name: &str, reference: Option<Reference>) -> Value {
        let externals = &mut self.lasting.externals;
        let known = externals
            .iter()
            .position(|known| known.name == name && known.reference == reference);
        if known.is_none() {
            let home = self
                .open_sections
                .last()
                .copied()
                .filter(|_| reference.is_none());
            externals.push(External {
                name: name.to_owned(),
                home,
                reference,
            });
        }
        Value {
            base: Some(Base::External(known.unwrap_or(externals.len() - 1))),
            ..Value::default()
        }
    }

    pub fn publics(&mut self) -> Vec<Public> {
        self.symbols.scope.clear();
        let (mut asked, mut unasked) = (Vec::new(), Vec::new());
        for export in &self.exports {
            let value = match self.symbols.defined(&export.name) {
                Some(Symbol::Value(value)) => value,
                // TASM lets a name be public that nothing defines.
                _ => continue,
            };
            let section = match value.base {
                Some(Base::Section(index)) => Some(index),
                None => None,
                _ => continue,
            };
            let signature = self.signatures.get(&export.name.to_ascii_lowercase());
            let language = signature
                .and_then(|signature| signature.language)
                .or(export.language);
            let is_code = matches!(value.ty, Some(Type::Near | Type::Far));
            let is_far = signature.map(|_| value.ty == Some(Type::Far));
            let name = link_name(&export.name, language);
            let public = Public {
                name,
                at: export.at,
                section,
                offset: value.number as u32,
                is_far,
                is_code,
            };
            if export.why == Why::Procedure {
                unasked.push(public)
            } else {
                asked.push(public)
            }
        }
        // A file that names its public procedures means the others to be private.
        if !asked.iter().any(|public| public.is_far.is_some()) {
            asked.append(&mut unasked);
        }
        asked
    }
}
