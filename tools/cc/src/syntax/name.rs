//! Names: keywords, identifiers, qualified names and the names of operators.

use std::rc::Rc;

use super::Parser;
use crate::diagnostic::Result;
use crate::semantics::{CONVERSION, DESTRUCTOR, Entity, ScopeId};
use crate::token::{Kind, Token, intern};
use crate::types::{Record, Type};

/// What comes before a name's last `::`.
#[derive(Clone, Default)]
pub(super) enum Qualifier {
    #[default]
    None,
    Global,
    Class(Rc<Record>),
}

impl Qualifier {
    pub fn class(&self) -> Option<Rc<Record>> {
        match self {
            Self::Class(class) => Some(class.clone()),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Name {
    pub qualifier: Qualifier,
    /// Empty where a declarator has none.
    pub text: &'static str,
    /// What a conversion operator converts to.
    pub conversion: Option<Type>,
}

impl Parser<'_> {
    pub(super) fn is_identifier(&self, token: Token) -> bool {
        token.kind == Kind::Word
            && match token.text {
                "auto" | "break" | "case" | "char" | "const" | "continue" | "default" | "do"
                | "double" | "else" | "enum" | "extern" | "float" | "for" | "goto" | "if"
                | "int" | "long" | "register" | "return" | "short" | "signed" | "sizeof"
                | "static" | "struct" | "switch" | "typedef" | "union" | "unsigned" | "void"
                | "volatile" | "while" => false,
                "class" | "delete" | "friend" | "inline" | "new" | "operator" | "private"
                | "protected" | "public" | "template" | "this" | "virtual" => !self.checker.is_cpp,
                _ => true,
            }
    }

    pub(super) fn find(&self, qualifier: &Qualifier, name: &str) -> Option<Entity> {
        match qualifier {
            Qualifier::None => self.checker.find(name),
            Qualifier::Global => self.checker.find_from(ScopeId::FILE, name),
            Qualifier::Class(class) => self.checker.find_member(class, name),
        }
    }

    /// Reads any `::` and the classes before them.
    pub(super) fn qualifier(&mut self) -> Result<Qualifier> {
        let mut qualifier = if self.eat("::") {
            Qualifier::Global
        } else {
            Qualifier::None
        };
        while self.checker.is_cpp
            && self.is_identifier(self.peek())
            && matches!(self.ahead(1), "::" | "<")
        {
            let start = self.next;
            let ty = match self.unqualified_type(&qualifier)? {
                None if self.ahead(1) == "::" => {
                    let tag = self.advance().text;
                    self.checker.find_tag(tag)
                }
                ty => ty,
            };
            match ty {
                Some(ty) if self.eat("::") => {
                    qualifier = ty.record().cloned().map_or(qualifier, Qualifier::Class)
                }
                None if self.token(start).text == "std" && self.eat("::") => {
                    qualifier = Qualifier::Global
                }
                None if self.next > start => {
                    return self.error(format!("`{}` is not a class", self.token(start).text));
                }
                _ => {
                    self.next = start;
                    break;
                }
            }
        }
        Ok(qualifier)
    }

    /// Reads the name of a type or of an instance of a template, if one comes next.
    fn unqualified_type(&mut self, qualifier: &Qualifier) -> Result<Option<Type>> {
        let word = self.peek();
        if word.kind != Kind::Word {
            return Ok(None);
        }
        match (self.find(qualifier, word.text), self.template_next()) {
            (Some(Entity::Type(_) | Entity::Template(_)), Some(template)) => {
                self.template_instance(template).map(Some)
            }
            (Some(Entity::Type(ty)), None) => {
                self.advance();
                Ok(Some(ty))
            }
            _ => Ok(None),
        }
    }

    /// Reads the name of a type, if one comes next.
    pub(super) fn named_type(&mut self) -> Result<Option<Type>> {
        let start = (self.next, self.checker.at);
        let qualifier = self.qualifier()?;
        let ty = self.unqualified_type(&qualifier)?;
        if ty.is_none() {
            (self.next, self.checker.at) = start;
        }
        Ok(ty)
    }

    pub(super) fn starts_name(&self) -> bool {
        self.is_identifier(self.peek()) || self.is("::") || self.is_cpp_word("operator")
    }

    /// Reads the part of a name that follows its qualifier.
    pub(super) fn name_in(&mut self, qualifier: Qualifier) -> Result<Name> {
        let mut conversion = None;
        let text = if self.is_cpp_word("~") {
            self.advance();
            self.identifier()?;
            if self.is("<") {
                self.skip_brackets()?;
            }
            DESTRUCTOR
        } else if !self.is_cpp_word("operator") {
            self.identifier()?
        } else if self.advance().kind == Kind::Word
            && self.peek().kind == Kind::Punctuator
            && !self.is("::")
        {
            let sign = self.advance().text;
            let closer = match sign {
                "(" => self.expect(")").map(|()| ")")?,
                "[" => self.expect("]").map(|()| "]")?,
                _ => "",
            };
            intern(&format!("operator{sign}{closer}"))
        } else if self.is("new") || self.is("delete") {
            let word = self.advance().text;
            let brackets = if self.eat("[") {
                self.expect("]").map(|()| "[]")?
            } else {
                ""
            };
            intern(&format!("operator {word}{brackets}"))
        } else {
            conversion = Some(self.nested(Self::pointer_type_name)?);
            CONVERSION
        };
        Ok(Name {
            qualifier,
            text,
            conversion,
        })
    }
}
