//! The words that start a declaration, and telling a declaration from an expression.

use std::rc::Rc;

use super::Parser;
use super::declarator::Form;
use super::modifier::Modifiers;
use crate::diagnostic::Result;
use crate::semantics::{Entity, Storage};
use crate::token::Kind;
use crate::types::{self, Float, Rank, Reach, Record, Type};

pub(super) struct Specifiers {
    /// `int` if none is written.
    pub ty: Type,
    pub storage: Storage,
    /// These belong to the first declarator alone.
    pub modifiers: Modifiers,
    pub is_inline: bool,
    pub is_virtual: bool,
    pub is_friend: bool,
}

/// The keywords of a basic type so far.
#[derive(Default)]
struct Basic {
    word: Option<&'static str>,
    signed: Option<bool>,
    is_short: bool,
    longs: u32,
}

impl Basic {
    fn is_empty(&self) -> bool {
        self.word.is_none() && self.signed.is_none() && !self.is_short && self.longs == 0
    }
}

impl Parser<'_> {
    /// The keyword that comes next if it is a specifier, in its standard spelling.
    fn specifier_word(&self) -> Option<&'static str> {
        let is_unreserved = || {
            self.token(self.next + 1).kind == Kind::Word
                && self.checker.find(self.peek().text).is_none()
        };
        Some(match self.peek().text {
            word @ ("void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed"
            | "unsigned" | "_Bool" | "__int64" | "struct" | "union" | "enum" | "const"
            | "volatile" | "typedef" | "extern" | "static" | "auto" | "register") => word,
            word @ ("class" | "virtual" | "friend" | "inline") if self.checker.is_cpp => word,
            "explicit" | "mutable" | "typename" | "overload"
                if self.checker.is_cpp && is_unreserved() =>
            {
                "auto"
            }
            "inline" | "_inline" if is_unreserved() => "inline",
            "_segment" if is_unreserved() => "__segment",
            "typeof" if self.ahead(1) == "(" && self.checker.find("typeof").is_none() => "typeof",
            "__typeof__" | "__typeof" => "typeof",
            "__segment" => "__segment",
            "__inline" | "__inline__" => "inline",
            "__const" | "__const__" => "const",
            "__volatile" | "__volatile__" => "volatile",
            "__signed" | "__signed__" => "signed",
            "_Noreturn" => "auto",
            _ => return None,
        })
    }

    /// Whether a type or a declaration comes next. A declaration's first name may be in brackets.
    pub(super) fn starts_type(&mut self, is_declaration: bool) -> Result<bool> {
        let start = (self.next, self.checker.at);
        if self.is("__extension__") {
            self.next += 1;
            let is_type = self.nested(|parser| parser.starts_type(is_declaration));
            self.next -= 1;
            return is_type;
        }
        match self.specifier_word() {
            Some("typeof") => return Ok(true),
            Some(_) => self.next += 1,
            None if self.modifier_at(self.next).is_some() => return Ok(true),
            None if self.named_type()?.is_none() => return Ok(false),
            None => {}
        }
        let is_cast =
            self.checker.is_cpp && self.is("(") && !self.brackets_hold_declarator(is_declaration);
        (self.next, self.checker.at) = start;
        Ok(!is_cast)
    }

    /// Tells `int (*table)[4]` from C++'s `int(*pointer) + 4`.
    pub(super) fn brackets_hold_declarator(&self, is_declaration: bool) -> bool {
        let first = self.next + 1;
        if self.modifier_at(first).is_some() || (self.ahead(2), self.ahead(3)) == ("::", "*") {
            return true;
        }
        let after = self.token(self.closing(self.next) + 1).text;
        let is_indirect = matches!(self.ahead(1), "*" | "&");
        let is_new = |index| {
            self.is_identifier(self.token(index))
                && self.token(index + 1).text == ")"
                && !matches!(
                    self.checker.find(self.token(index).text),
                    Some(Entity::Variable(..) | Entity::Field(_) | Entity::Constant(..))
                )
        };
        is_indirect && matches!(after, "(" | "[")
            || is_declaration
                && matches!(after, ";" | "=" | "," | "[" | "(")
                && is_new(first + usize::from(is_indirect))
    }

    /// Reads specifiers, inside the body of `class` if there is one.
    pub(super) fn specifiers(&mut self, class: Option<&Rc<Record>>) -> Result<Specifiers> {
        let mut found = Specifiers {
            ty: Type::VOID,
            storage: Storage::Unstated,
            modifiers: Modifiers::default(),
            is_inline: false,
            is_virtual: false,
            is_friend: false,
        };
        let (mut basic, mut named) = (Basic::default(), None);
        let (mut is_const, mut is_volatile) = (false, false);
        loop {
            let has_type = named.is_some() || !basic.is_empty();
            let Some(word) = self.specifier_word() else {
                if let Some(modifiers) = self.modifier()? {
                    found.modifiers.add(modifiers);
                } else if self.eat("__extension__") {
                } else if has_type || self.starts_constructor(class) {
                    break;
                } else if let Some(ty) = self.named_type()? {
                    named = Some(ty);
                } else {
                    self.refuse_unknown_type()?;
                    break;
                }
                continue;
            };
            self.advance();
            let is_type = !matches!(
                word,
                "const"
                    | "volatile"
                    | "typedef"
                    | "extern"
                    | "static"
                    | "auto"
                    | "register"
                    | "inline"
                    | "virtual"
                    | "friend"
            );
            let adds_to_basic = matches!(word, "short" | "long" | "signed" | "unsigned");
            if is_type && (named.is_some() || basic.word.is_some() && !adds_to_basic) {
                return self.error(format!("`{word}` follows another type: is a `;` missing?"));
            }
            match word {
                "const" => is_const = true,
                "volatile" => is_volatile = true,
                "typedef" => found.storage = Storage::Typedef,
                "extern" => found.storage = Storage::Extern,
                "static" => found.storage = Storage::Static,
                "auto" | "register" => {}
                "inline" => found.is_inline = true,
                "virtual" => found.is_virtual = true,
                "friend" => found.is_friend = true,
                "short" => basic.is_short = true,
                "long" => basic.longs += 1,
                "signed" | "unsigned" => basic.signed = Some(word == "signed"),
                "struct" | "union" | "class" => {
                    named = Some(self.nested(|parser| parser.record(word, &found))?)
                }
                "enum" => named = Some(self.nested(|parser| parser.enumeration(&found))?),
                "typeof" => {
                    named = Some(self.between("(", ")", Self::type_or_type_of_expression)?)
                }
                "__segment" => named = Some(Type::VOID.pointer(Reach::Segment)),
                _ => basic.word = Some(word),
            }
        }
        found.ty = qualified(
            named.unwrap_or_else(|| self.basic_type(&basic)),
            is_const,
            is_volatile,
        );
        Ok(found)
    }

    fn starts_constructor(&self, class: Option<&Rc<Record>>) -> bool {
        let after = if self.ahead(1) == "<" {
            self.closing(self.next + 1) + 1
        } else {
            self.next + 1
        };
        self.checker.is_cpp
            && class.is_some_and(|class| class.own_name() == self.peek().text)
            && self.token(after).text == "("
            && !matches!(self.token(after + 1).text, "*" | "&")
    }

    /// Two names in a row can only be a type and a variable.
    fn refuse_unknown_type(&self) -> Result<()> {
        let (word, next) = (self.peek(), self.token(self.next + 1));
        if !self.is_identifier(word)
            || next.text == "__attribute__"
            || !self.is_identifier(next) && next.text != "*"
        {
            return Ok(());
        }
        Err(word
            .at
            .error(match (word.text, self.checker.find_tag(word.text)) {
                ("namespace" | "using", _) => {
                    "namespaces are later than the C++ that is supported".into()
                }
                (name, Some(_)) if !self.checker.is_cpp => {
                    format!("`{name}` needs `struct`, `union` or `enum` before it in C")
                }
                (name, _) => format!("`{name}` is not a type"),
            }))
    }

    fn basic_type(&self, basic: &Basic) -> Type {
        let rank = match basic.word {
            Some("void") => return Type::VOID,
            Some("double") if basic.longs > 0 => return self.checker.long_double(),
            Some("float") if basic.longs == 0 => return types::Kind::Float(Float::Single).into(),
            Some("float" | "double") => return types::Kind::Float(Float::Double).into(),
            Some("_Bool") => return self.checker.integer_type(Rank::Bool, false),
            Some("char") if basic.signed.is_none() => return self.checker.char(),
            Some("char") => Rank::Char,
            Some("__int64") => Rank::LongLong,
            _ if basic.is_short => Rank::Short,
            _ => [Rank::Int, Rank::Long, Rank::LongLong][basic.longs.min(2) as usize],
        };
        self.checker
            .integer_type(rank, basic.signed.unwrap_or(true))
    }

    /// Reads `const` or `volatile`, if one comes next, and says whether it is `const`.
    pub(super) fn qualifier_word(&mut self) -> Option<bool> {
        let word = self
            .specifier_word()
            .filter(|word| matches!(*word, "const" | "volatile"))?;
        self.advance();
        Some(word == "const")
    }

    /// A type as a cast writes it.
    pub(super) fn type_name(&mut self) -> Result<Type> {
        let specifiers = self.specifiers(None)?;
        Ok(self
            .declarator(&specifiers.ty, specifiers.modifiers, Form::Abstract)?
            .ty)
    }

    /// A type with no brackets in it, as follows `new` and `operator`.
    pub(super) fn pointer_type_name(&mut self) -> Result<Type> {
        let start = self.next;
        let specifiers = self.specifiers(None)?;
        if self.next == start {
            return self.expected("a type");
        }
        Ok(self
            .declarator(&specifiers.ty, specifiers.modifiers, Form::Pointers)?
            .ty)
    }

    /// The type of a functional cast, which is one word or a name.
    pub(super) fn simple_type(&mut self) -> Result<Option<Type>> {
        match self.specifier_word() {
            Some(
                "void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed"
                | "unsigned",
            ) => Ok(Some(self.specifiers(None)?.ty)),
            _ => self.named_type(),
        }
    }

    pub(super) fn type_or_type_of_expression(&mut self) -> Result<Type> {
        if self.starts_type(false)? {
            self.type_name()
        } else {
            self.unevaluated(Self::expression)
                .map(|value| self.checker.type_of(&value))
        }
    }
}

/// A type with more qualifiers. An array's go to its elements.
pub(super) fn qualified(mut ty: Type, is_const: bool, is_volatile: bool) -> Type {
    if let types::Kind::Array(element, _) = &mut ty.kind {
        *element = qualified(Type::clone(element), is_const, is_volatile).into();
    }
    ty.is_const |= is_const;
    ty.is_volatile |= is_volatile;
    ty
}
