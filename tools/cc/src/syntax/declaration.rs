//! Declarations, in a file, a block or a class.

use super::Parser;
use super::declarator::{Declarator, Form};
use super::specifier::Specifiers;
use crate::diagnostic::Result;
use crate::semantics::{ClassBuilder, Declaration, Entity, Initializer, Storage};
use crate::token::Kind;
use crate::tree::{Place, PlaceKind, Statement};
use crate::types::RecordKind;

impl Parser<'_> {
    /// Whatever may stand outside a function.
    pub(super) fn external_declaration(&mut self) -> Result<()> {
        self.checker.at = self.peek().at;
        self.checker.scope = self.checker.global_scope();
        if self.starts_assembly() {
            self.assembly()?;
        } else if self.is_cpp_word("template") {
            self.template()?;
        } else if !self.eat(";") {
            self.declaration(None)?;
        }
        Ok(())
    }

    /// Reads a declaration that declares nothing, if one comes next.
    pub(super) fn empty_declaration(&mut self) -> Result<bool> {
        if self.is_cpp_word("using") && (self.ahead(1), self.ahead(2)) == ("namespace", "std") {
            self.next += 3;
        } else if self.is_cpp_word("overload")
            && self.checker.find("overload").is_none()
            && self.ahead(2) == ";"
        {
            self.next += 2;
        } else if self.eat("_Static_assert") {
            self.between("(", ")", |parser| {
                let test = parser.assignment()?;
                parser.eat(",");
                let text = parser.string_text();
                match parser.checker.constant_int(test, "an assertion")? {
                    0 => parser.error(format!("the assertion fails: {text}")),
                    _ => Ok(()),
                }
            })?;
        } else {
            return Ok(false);
        }
        self.expect(";").map(|()| true)
    }

    /// `extern "C"`, and what it covers.
    fn linkage(&mut self) -> Result<Vec<Statement>> {
        self.advance();
        let is_c = self.string_bytes() == b"C";
        let outer = std::mem::replace(&mut self.has_c_linkage, is_c);
        if !self.checker.is_in_function() && self.eat("{") {
            while !self.eat("}") {
                self.nested(Self::external_declaration)?;
            }
        } else {
            let mut specifiers = self.specifiers(None)?;
            if specifiers.storage == Storage::Unstated {
                specifiers.storage = Storage::Extern;
            }
            self.declarators(specifiers, None)?;
        }
        self.has_c_linkage = outer;
        Ok(Vec::new())
    }

    /// Returns the statements that give its variables their values.
    pub(super) fn declaration(
        &mut self,
        class: Option<&mut ClassBuilder>,
    ) -> Result<Vec<Statement>> {
        if self.empty_declaration()? {
            return Ok(Vec::new());
        } else if self.is("extern") && self.token(self.next + 1).kind == Kind::String {
            return self.linkage();
        }
        let start = self.next;
        let specifiers = self.specifiers(class.as_ref().map(|class| &class.record))?;
        if self.next == start && !self.starts_name() && !matches!(self.peek().text, "*" | "(" | "~")
        {
            return self.expected("a declaration");
        }
        self.declarators(specifiers, class)
    }

    fn declarators(
        &mut self,
        mut specifiers: Specifiers,
        mut class: Option<&mut ClassBuilder>,
    ) -> Result<Vec<Statement>> {
        if self.eat(";") {
            return self.anonymous_record(&specifiers, class);
        }
        let mut statements = Vec::new();
        loop {
            let form = if class.is_some() || specifiers.storage == Storage::Typedef {
                Form::Member
            } else {
                Form::Named
            };
            let declarator = self.declarator(
                &specifiers.ty,
                std::mem::take(&mut specifiers.modifiers),
                form,
            )?;
            self.checker.at = declarator.at;
            if self.starts_assembly() && self.ahead(1) == "(" {
                return self.error(format!(
                    "`asm` cannot give `{}` another name or a register here",
                    declarator.name.text
                ));
            }
            if specifiers.storage == Storage::Typedef {
                self.checker
                    .bind(declarator.name.text, Entity::Type(declarator.ty));
            } else if declarator.ty.signature().is_some() {
                if self.function(
                    &specifiers,
                    declarator,
                    class.as_ref().map(|class| class.record.clone()),
                )? {
                    return Ok(statements);
                }
            } else if declarator.name.text.starts_with('{')
                || declarator.name.text.starts_with("operator ")
            {
                return self.expected("`(`");
            } else if specifiers.is_friend {
                self.declare_friend(declarator.name.text);
            } else if let Some(class) = class.as_deref_mut() {
                self.data_member(&specifiers, declarator, class)?;
            } else {
                statements.extend(self.variable(&specifiers, declarator)?);
            }
            if !self.eat(",") {
                break;
            }
        }
        if class.is_none() || !self.is("}") {
            self.expect(";")?;
        }
        Ok(statements)
    }

    /// A record with neither a tag nor a name gives its members to what is round it.
    fn anonymous_record(
        &mut self,
        specifiers: &Specifiers,
        class: Option<&mut ClassBuilder>,
    ) -> Result<Vec<Statement>> {
        let ty = &specifiers.ty;
        match (ty.record().filter(|record| record.name.is_empty()), class) {
            (Some(_), Some(class)) => self.checker.add_field(class, "", ty.clone(), None, false)?,
            (Some(record), None) if record.kind == RecordKind::Union && self.checker.is_cpp => {
                let union = self
                    .checker
                    .nameless_variable(ty, specifiers.storage == Storage::Static);
                self.checker.expose_members(union.clone());
                return self.checker.define(Initializer::new(union));
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    fn data_member(
        &mut self,
        specifiers: &Specifiers,
        declarator: Declarator,
        class: &mut ClassBuilder,
    ) -> Result<()> {
        let Declarator {
            name,
            ty,
            modifiers,
            ..
        } = declarator;
        if specifiers.storage == Storage::Static && self.checker.is_cpp {
            if ty.int().is_some() && self.eat("=") {
                let value = self.constant("a member's value in its class")?;
                self.checker.bind(name.text, Entity::Constant(value, ty));
                return Ok(());
            }
            let declaration = Declaration {
                class: Some(class.record.clone()),
                ..Declaration::new(name.text, ty)
            };
            return self.checker.declare_variable(&declaration).map(drop);
        }
        let width = self
            .eat(":")
            .then(|| self.constant("the width of a bit-field"))
            .transpose()?;
        let is_packed = modifiers.is_packed | self.packing_attributes()?;
        if self.is("=") {
            return self.error(format!("`{}` cannot be given a value here", name.text));
        }
        self.checker
            .add_field(class, name.text, ty, width, is_packed)
    }

    pub(super) fn variable(
        &mut self,
        specifiers: &Specifiers,
        declarator: Declarator,
    ) -> Result<Vec<Statement>> {
        let is_given = self.is("=") || self.is("(");
        if let Some(length) = declarator.varying_length {
            if is_given || specifiers.storage != Storage::Unstated {
                return self.error("the length of this array must be a constant integer");
            }
            return self.checker.declare_varying_array(
                declarator.name.text,
                &declarator.ty,
                length,
            );
        }
        let declaration = Declaration {
            storage: specifiers.storage,
            class: declarator.name.qualifier.class(),
            ..Declaration::new(declarator.name.text, declarator.ty)
        };
        let variable = self.checker.declare_variable(&declaration)?;
        if specifiers.storage == Storage::Extern && !is_given {
            return Ok(Vec::new());
        }
        let outer = std::mem::replace(&mut self.checker.scope, declarator.scope);
        let mut initializer = Initializer::new(variable.clone());
        if self.eat("=") {
            self.initializer(&mut initializer)?;
        } else {
            let arguments = if is_given {
                self.arguments()?
            } else {
                Vec::new()
            };
            let whole = initializer.whole();
            self.checker
                .construct_slot(&mut initializer, &whole, arguments)?;
        }
        self.checker.scope = outer;
        self.checker.at = declarator.at;
        let statements = self.checker.define(initializer)?;
        if let Place {
            kind: PlaceKind::Symbol(symbol),
            ..
        } = variable
            && self.templates.is_expanding()
        {
            self.checker.share(symbol);
        }
        Ok(statements)
    }
}
