//! The words that DOS compilers added to declarators, such as `far` and `interrupt`.

use super::Parser;
use crate::diagnostic::Result;
use crate::semantics::Entity;
use crate::token::Kind;
use crate::types::{Convention, Reach, Segment};

#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    pub reach: Option<Reach>,
    pub convention: Option<Convention>,
    pub loads_ds: bool,
    pub saves_registers: bool,
    /// `_fastcall`, which matters only to assembly.
    pub takes_registers: bool,
    pub is_packed: bool,
}

impl Modifiers {
    pub fn add(&mut self, other: Self) {
        self.reach = other.reach.or(self.reach);
        // `cdecl interrupt` is an interrupt handler in either order.
        if self.convention != Some(Convention::Interrupt) {
            self.convention = other.convention.or(self.convention);
        }
        self.loads_ds |= other.loads_ds;
        self.saves_registers |= other.saves_registers;
        self.takes_registers |= other.takes_registers;
        self.is_packed |= other.is_packed;
    }
}

impl Parser<'_> {
    /// The modifier at an index, without its underscores.
    ///
    /// These words are ordinary names in standard C, so one counts only where a declarator goes on.
    pub(super) fn modifier_at(&self, index: usize) -> Option<&'static str> {
        let (written, next) = (self.token(index).text, self.token(index + 1));
        let word = written
            .strip_prefix("__")
            .or(written.strip_prefix('_'))
            .unwrap_or(written);
        let is_known = match word {
            "near" | "far" | "huge" | "pascal" | "fortran" | "cdecl" | "interrupt" | "restrict" => {
                true
            }
            "seg" | "cs" | "ds" | "es" | "ss" | "loadds" | "saveregs" | "export" | "fastcall"
            | "based" | "Cdecl" | "Packed" | "Alignas" | "stdcall" | "watcall" | "attribute__"
            | "attribute" | "declspec" | "restrict__" => word != written,
            _ => false,
        };
        let goes_on = next.kind == Kind::Word || matches!(next.text, "*" | "&" | "(" | "::" | "~");
        let is_taken = || {
            word != "attribute__"
                && self
                    .checker
                    .find(written)
                    .is_some_and(|entity| !matches!(entity, Entity::Field(_)))
        };
        (is_known && goes_on && !is_taken()).then_some(word)
    }

    /// Reads a modifier, if one comes next.
    pub(super) fn modifier(&mut self) -> Result<Option<Modifiers>> {
        let Some(word) = self.modifier_at(self.next) else {
            return Ok(None);
        };
        self.advance();
        let mut found = Modifiers::default();
        match word {
            "near" => found.reach = Some(Reach::Near),
            "far" => found.reach = Some(Reach::Far),
            "huge" => found.reach = Some(Reach::Huge),
            "seg" => found.reach = Some(Reach::Segment),
            "cs" => found.reach = Some(Reach::Through(Segment::Cs)),
            "ds" => found.reach = Some(Reach::Near),
            "es" => found.reach = Some(Reach::Through(Segment::Es)),
            "ss" => found.reach = Some(Reach::Through(Segment::Ss)),
            "based" => found.reach = Some(self.between("(", ")", Self::base)?),
            "pascal" | "fortran" => found.convention = Some(Convention::Pascal),
            "cdecl" | "Cdecl" => found.convention = Some(Convention::Cdecl),
            "interrupt" => found.convention = Some(Convention::Interrupt),
            "loadds" => found.loads_ds = true,
            "saveregs" => found.saves_registers = true,
            "fastcall" => found.takes_registers = true,
            "Packed" => found.is_packed = true,
            "Alignas" => {
                self.attributes()?;
                self.checker.warn("`_Alignas` is not honoured");
            }
            "attribute__" | "attribute" | "declspec" => found.is_packed = self.attributes()?,
            _ => {}
        }
        Ok(Some(found))
    }

    /// Reads all the modifiers that come next.
    pub(super) fn modifiers(&mut self) -> Result<Modifiers> {
        let mut all = Modifiers::default();
        while let Some(found) = self.modifier()? {
            all.add(found);
        }
        Ok(all)
    }

    /// Reads any `__attribute__`s, and says whether one is `packed`.
    pub(super) fn packing_attributes(&mut self) -> Result<bool> {
        let mut is_packed = false;
        while self.eat("__attribute__") {
            is_packed |= self.attributes()?;
        }
        Ok(is_packed)
    }

    fn attributes(&mut self) -> Result<bool> {
        let start = self.next;
        if !self.is("(") {
            return self.expected("`(`");
        }
        self.skip_brackets()?;
        let mut is_packed = false;
        for token in &self.tokens[start..self.next] {
            match token.text.trim_matches('_') {
                "packed" => is_packed = true,
                "aligned" => self.checker.warn("`aligned` is not honoured"),
                word @ ("constructor" | "destructor" | "naked" | "alias" | "mode" | "cleanup") => {
                    return self.error(format!("the attribute `{word}` is not supported"));
                }
                _ => {}
            }
        }
        Ok(is_packed)
    }

    /// What is inside `__based(...)`.
    fn base(&mut self) -> Result<Reach> {
        if self.eat("void") {
            return Ok(Reach::Through(Segment::Ds));
        }
        let mut inside =
            (self.next..self.closing(self.next - 1)).map(|index| self.token(index).text);
        if inside.any(|word| matches!(word, "_self" | "__self")) {
            return self
                .error("a pointer that is based on `__self` is not supported: make it `__far`");
        }
        if !self.peek().text.ends_with("_segname") {
            let base = self.assignment()?;
            return self.checker.based_on(base);
        }
        self.advance();
        Ok(
            match &self.between("(", ")", |parser| Ok(parser.string_bytes()))?[..] {
                b"_DATA" | b"_CONST" | b"_STACK" => Reach::Near,
                _ => Reach::Far,
            },
        )
    }
}
