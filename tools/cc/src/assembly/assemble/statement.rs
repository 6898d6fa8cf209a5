//! Reading lines, and telling what kind each is.

use std::borrow::Cow;

use super::conditionals::Conditionals;
use super::procedures::Language;
use super::symbols::Symbol;
use super::text::{self, first_word};
use super::value::Type;
use super::{Assembler, Outcome};
use crate::assembly::Line;
use crate::assembly::x86::Register;

/// What a line asks of the macro that it is in.
#[derive(Default, PartialEq)]
pub enum Flow {
    #[default]
    Next,
    /// EXITM, with what a macro function gives.
    Exit(String),
    Goto(String),
}

/// What a file for NASM is likely to start with.
const NASM_DIRECTIVES: [&str; 3] = ["bits", "cpu", "section"];

impl Assembler<'_> {
    pub fn run(&mut self, lines: &[Line]) -> Flow {
        let mut conditionals = Conditionals::default();
        let mut rest = lines;
        while let Some((line, following)) = rest.split_first() {
            if self.has_ended || self.is_exhausted {
                return Flow::Next;
            }
            (self.at, rest) = (line.at, following);
            let flow = self.attempt(|assembler| {
                assembler.charge(line.text.len())?;
                if assembler.conditional(&line.text, &mut conditionals)?
                    || !conditionals.is_active()
                {
                    return Ok(Flow::Next);
                }
                let text = assembler.with_continuations(&line.text, &mut rest);
                assembler.line(&text, &mut rest)
            });
            match flow {
                Flow::Next => {}
                Flow::Exit(_) => return flow,
                Flow::Goto(tag) => {
                    let is_tag = |line: &Line| {
                        line.text
                            .strip_prefix(':')
                            .is_some_and(|name| name.trim().eq_ignore_ascii_case(&tag))
                    };
                    let found = lines
                        .iter()
                        .position(is_tag)
                        .ok_or(format!("there is no `:{tag}` to go to"));
                    rest = self.attempt(|_| Ok(&lines[found?..]));
                    conditionals = Conditionals::default();
                }
            }
        }
        if let Some(at) = conditionals.unclosed().filter(|_| !self.has_ended) {
            self.first_error
                .get_or_insert(at.error("this IF has no ENDIF"));
        }
        Flow::Next
    }

    /// A line that ends in a comma goes on in the next, unless it leaves a macro's argument blank.
    fn with_continuations<'t>(&self, text: &'t str, rest: &mut &[Line]) -> Cow<'t, str> {
        let mut text = Cow::Borrowed(text);
        let is_call = text::tokens(&text)
            .take(3)
            .any(|word| matches!(self.symbols.defined(word.text), Some(Symbol::Macro(_))));
        let may_continue = !is_call && !text::is_title(&text);
        while let Some((next, following)) = rest.split_first()
            && may_continue
            && (text.ends_with([',', '{']) || next.text.starts_with('}'))
        {
            text.to_mut().extend([" ", &next.text]);
            *rest = following;
        }
        text
    }

    /// Assembles a line that the assembler has made itself.
    pub fn generate(&mut self, text: &str) -> Outcome {
        self.line(text, &mut &[][..]).map(drop)
    }

    fn line(&mut self, text: &str, rest: &mut &[Line]) -> Outcome<Flow> {
        let (word, after) = first_word(text);
        if let Some(expanded) = text
            .strip_prefix('%')
            .filter(|_| word.len() == 1 || !self.is_ignored(word))
        {
            let expanded = self.expand_everywhere(expanded)?;
            return self.nested(|assembler| assembler.line(&expanded, rest));
        }
        if text.starts_with(':')
            || self.is_ignored(word)
                && !self.starts_definition(after)
                && self.built_in_type(first_word(after).0).is_none()
        {
            return Ok(Flow::Next);
        }
        // Whatever defines a name or takes text must see it before text macros do.
        if self.block.is_none() {
            if let Some(flow) = self.macro_statement(word, after, rest)? {
                return Ok(flow);
            }
            if self.equate(word, after)? {
                return Ok(Flow::Next);
            }
            if word.eq_ignore_ascii_case("include") {
                return self.include(after).map(|()| Flow::Next);
            }
            // These take text or names, as the conditionals do.
            if !self.starts_definition(after)
                && self.forced_error(&word.to_ascii_lowercase(), after)?
            {
                return Ok(Flow::Next);
            }
        }
        if self.is_label(word, after)
            && !matches!(self.symbols.defined(word), Some(Symbol::Text(_)))
        {
            let is_global = after.starts_with("::");
            self.attempt(|assembler| assembler.code_label(word, is_global));
            return self
                .nested(|assembler| assembler.line(after.trim_start_matches(':').trim(), rest));
        }
        match self.expand(text)? {
            Cow::Owned(expanded) => self.nested(|assembler| assembler.line(&expanded, rest)),
            Cow::Borrowed(_) => self.statement(word, after).map(|()| Flow::Next),
        }
    }

    fn is_label(&self, word: &str, after: &str) -> bool {
        !word.is_empty() && after.starts_with(':') && Register::named(word).is_none()
    }

    /// Whether the word before this text is a name being defined, whatever else it could be.
    fn starts_definition(&self, after: &str) -> bool {
        let word = first_word(after).0.to_ascii_lowercase();
        after.starts_with([':', '='])
            || super::data::unit_size(&word).is_some()
            || matches!(
                word.as_str(),
                "equ" | "macro" | "label" | "proc" | "endp" | "struc" | "struct" | "ends"
            )
    }

    fn statement(&mut self, word: &str, after: &str) -> Outcome {
        if word.is_empty() {
            return if after.is_empty() {
                Ok(())
            } else {
                Err(format!("`{after}` is not a statement"))
            };
        }
        let lower = word.to_ascii_lowercase();
        let (second, operands) = first_word(after);
        // Ideal mode puts the keyword first. What starts with a keyword needs no mode to be understood.
        let is_ideal_form = self.is_ideal || !self.starts_definition(after);
        let (name, rest) = first_word(operands);
        if self.is_ideal && lower == "proc" && Language::named(second).is_some() && !name.is_empty()
        {
            // The language may come before the name too.
            return self.start_procedure(name, &format!("{second} {rest}"));
        }
        if is_ideal_form && self.definition(second, &lower, operands)? {
            return Ok(());
        }
        let is_declaration = matches!(
            lower.as_str(),
            "extrn" | "extern" | "public" | "global" | "arg" | "local"
        );
        if !is_declaration && self.definition(word, &second.to_ascii_lowercase(), operands)? {
            return Ok(());
        }
        let is_named_data = super::data::unit_size(&second.to_ascii_lowercase()).is_some();
        if !is_named_data && (self.directive(&lower, after)? || self.instruction(&lower, after)?) {
            return Ok(());
        }
        if let Some(ty) = self.data_type(word).filter(|_| !is_named_data) {
            return self.data(None, &ty, after);
        }
        match self.data_type(second) {
            Some(ty) => self.data(Some(word), &ty, operands),
            None if NASM_DIRECTIVES.contains(&lower.as_str()) => Err(format!(
                "`{word}` is NASM's, and only MASM's and TASM's syntax is understood; run the program's executable with `modex run` instead"
            )),
            None => Err(format!(
                "`{word}` is not an instruction, a directive or a macro"
            )),
        }
    }

    /// A directive that goes with a name, if `keyword` is one.
    fn definition(&mut self, name: &str, keyword: &str, operands: &str) -> Outcome<bool> {
        match keyword {
            "proc" if !first_word(operands).0.eq_ignore_ascii_case("ptr") => {
                self.start_procedure(name, operands)?
            }
            "endp" => self.end_procedure()?,
            "proto" | "procdesc" => self.prototype(name, operands)?,
            "segment" => self.start_segment(name, operands)?,
            "ends" if !self.open_structures.is_empty() => self.end_structure()?,
            "ends" => self.end_segment(),
            "group" => self.group(name, operands)?,
            "struc" | "struct" | "union" => {
                self.start_structure(name, keyword == "union", operands)?
            }
            "record" => self.record(name, operands)?,
            "enum" => self.enumeration(name, operands)?,
            "typedef" => self.type_definition(name, operands)?,
            "label" => {
                let ty = self.declared_type(operands)?;
                self.name_here(name, ty, Default::default())?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn code_label(&mut self, name: &str, is_global: bool) -> Outcome {
        self.finish_prologue()?;
        let here = self.here()?.typed(Type::Near);
        if name == "@@" {
            self.anonymous_labels += 1;
            return self
                .symbols
                .define(&format!("@@ {}", self.anonymous_labels), here, false);
        }
        let is_in_procedure = !self.open_procedures.is_empty();
        let is_local = name.starts_with("@@");
        if !is_local && !is_in_procedure && !name.starts_with("??") {
            self.symbols.scope = name.to_owned();
        }
        self.symbols
            .define(name, here, is_local || is_in_procedure && !is_global)
    }
}
