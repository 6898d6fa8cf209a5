//! Structures, unions, classes and enumerations.

use std::cell::Cell;
use std::rc::Rc;

use super::Parser;
use super::specifier::Specifiers;
use crate::diagnostic::Result;
use crate::semantics::{ClassBuilder, Entity, ScopeId, Storage};
use crate::types::{Enum, Kind, Rank, Record, RecordKind, Type};

impl Parser<'_> {
    /// What follows `struct`, `union` or `class`.
    pub(super) fn record(&mut self, keyword: &str, specifiers: &Specifiers) -> Result<Type> {
        let kind = if keyword == "union" {
            RecordKind::Union
        } else {
            RecordKind::Struct
        };
        let mut is_packed = specifiers.modifiers.is_packed | self.packing_attributes()?;
        if self.checker.is_cpp {
            is_packed |= self.modifiers()?.is_packed;
        }
        if let Some(template) = self.template_next()
            && matches!(self.token(self.closing(self.next + 1) + 1).text, "{" | ":")
        {
            let record = self.specialization(template)?;
            self.class_body(&record, is_packed)?;
            return Ok(Kind::Record(record).into());
        }
        if self.template_next().is_some() || self.ahead(1) == "::" {
            return match self.named_type()? {
                Some(ty) if !self.is("{") && !self.is(":") => Ok(ty),
                Some(ty) => match ty.record() {
                    Some(record) => self.class_body(record, is_packed).map(|()| ty.clone()),
                    None => self.error(format!("`{ty}` is not a class")),
                },
                None => self.expected("a class"),
            };
        }
        let tag = if self.is("{") || self.is(":") {
            ""
        } else {
            self.identifier()?
        };
        let is_definition = self.is("{") || self.is_cpp_word(":");
        let is_here = is_definition || self.is(";") && !specifiers.is_friend;
        let home = if is_here {
            self.checker.declaring_scope()
        } else {
            self.checker.scope_outside_classes()
        };
        let known = match is_here {
            true => self
                .checker
                .tag_in(home, tag)
                .or_else(|| self.tag_across_headers(home, tag, is_definition)),
            false => self
                .checker
                .find_tag(tag)
                .or_else(|| self.tag_across_headers(home, tag, false))
                .or_else(|| self.class_by_other_name(tag)),
        };
        let record = match known.as_ref().map(Type::record) {
            Some(Some(record)) => record.clone(),
            Some(None) => return self.error(format!("`{tag}` is an enumeration")),
            None => {
                let name = self.name_for(tag, specifiers, is_here);
                self.checker
                    .new_record(name, kind, if is_here { self.checker.scope } else { home })
            }
        };
        let ty: Type = Kind::Record(record.clone()).into();
        if !tag.is_empty() && (known.is_none() || is_definition) {
            self.checker.bind_tag(home, tag, ty.clone());
        }
        if is_definition {
            self.class_body(&record, is_packed)?;
        }
        Ok(ty)
    }

    /// The record that the program and a library header both mean by a tag, unless both define it.
    fn tag_across_headers(&self, home: ScopeId, tag: &str, is_definition: bool) -> Option<Type> {
        match home {
            ScopeId::LIBRARY => self
                .checker
                .tag_in(ScopeId::FILE, tag)
                .filter(|ty| !ty.is_complete()),
            ScopeId::FILE if !is_definition => self.checker.tag_in(ScopeId::LIBRARY, tag),
            _ => None,
        }
    }

    /// C++ lets `struct` come before a `typedef` or a template's parameter.
    fn class_by_other_name(&self, name: &str) -> Option<Type> {
        match self.checker.find(name) {
            Some(Entity::Type(ty)) if self.checker.is_cpp && ty.record().is_some() => Some(ty),
            _ => None,
        }
    }

    /// The full name of a new type. One with no tag takes the name of its `typedef`.
    fn name_for(&self, tag: &'static str, specifiers: &Specifiers, is_here: bool) -> String {
        let after = || self.token(self.closing(self.next) + 1);
        let own = match tag {
            "" if specifiers.storage == Storage::Typedef
                && self.is("{")
                && self.is_identifier(after()) =>
            {
                after().text
            }
            _ => tag,
        };
        match self.checker.class_of_scope(self.checker.scope) {
            Some(outer) if is_here && !own.is_empty() => format!("{}::{own}", outer.name),
            _ => own.into(),
        }
    }

    /// `friend Name;` may be the first mention of a class.
    pub(super) fn declare_friend(&mut self, name: &'static str) {
        if self.checker.find(name).is_none() {
            let home = self.checker.scope_outside_classes();
            let record = self
                .checker
                .new_record(name.into(), RecordKind::Struct, home);
            self.checker
                .bind_tag(home, name, Kind::Record(record).into());
        }
    }

    /// A record's bases and its members in braces.
    pub(super) fn class_body(&mut self, record: &Rc<Record>, is_packed: bool) -> Result<()> {
        if !self.checker.begin_class(record) {
            return self.error(format!("`{}` is already defined", record.name));
        }
        let mut separator = ":";
        while self.eat(std::mem::replace(&mut separator, ",")) {
            let mut is_virtual = false;
            while matches!(
                self.peek().text,
                "public" | "protected" | "private" | "virtual"
            ) {
                is_virtual |= self.advance().text == "virtual";
            }
            let Some(base) = self.named_type()? else {
                return self.expected("a base class");
            };
            self.checker.add_base(record, &base, is_virtual)?;
        }
        let (packing, outer) = (self.peek().packing, self.checker.scope);
        if self.checker.is_cpp {
            self.checker.scope = self.checker.scope_of(record);
        }
        let mut class = ClassBuilder::new(record.clone());
        let defaults_outside = self.late_defaults.len();
        self.between("{", "}", |parser| {
            while !parser.is("}") {
                parser.member(&mut class)?;
            }
            Ok(())
        })?;
        self.checker.scope = outer;
        let is_packed = is_packed | self.packing_attributes()?;
        self.checker
            .complete_class(class, if is_packed { 1 } else { packing.into() })?;
        let defaults = self.late_defaults.split_off(defaults_outside);
        defaults
            .into_iter()
            .try_for_each(|default| self.read_default(default))
    }

    fn member(&mut self, class: &mut ClassBuilder) -> Result<()> {
        if ["public", "protected", "private"]
            .iter()
            .any(|word| self.is_cpp_word(word))
        {
            self.advance();
            return self.expect(":");
        }
        if self.is_cpp_word("template") {
            return Err(self
                .peek()
                .at
                .error("member templates are later than the C++ that is supported"));
        }
        // `Base::member;` only changes who may use it.
        if (self.ahead(1), self.ahead(3)) == ("::", ";") {
            self.next += 3;
        }
        if !self.eat(";") {
            self.declaration(Some(class))?;
        }
        Ok(())
    }

    /// What follows `enum`.
    pub(super) fn enumeration(&mut self, specifiers: &Specifiers) -> Result<Type> {
        let mut is_packed = self.packing_attributes()?;
        let tag = if self.is("{") { "" } else { self.identifier()? };
        if let Some(known) = self.checker.find_tag(tag).filter(|_| !self.is("{")) {
            return Ok(known);
        }
        let int = self.checker.integer(Rank::Int, true);
        let enumeration = Rc::new(Enum {
            name: self.name_for(tag, specifiers, true),
            held_as: Cell::new(int),
        });
        let ty: Type = Kind::Enum(enumeration.clone()).into();
        if !tag.is_empty() {
            self.checker
                .bind_tag(self.checker.declaring_scope(), tag, ty.clone());
        }
        if !self.eat("{") {
            return Ok(ty);
        }
        let constant_type = if self.checker.is_cpp {
            ty.clone()
        } else {
            self.checker.int()
        };
        let (mut value, mut least, mut most) = (0, 0, 0);
        while !self.is("}") {
            let name = self.identifier()?;
            if self.eat("=") {
                value = self.constant("the value of an enumerator")?;
            }
            if value.unsigned_abs() >> (8 * int.bytes) != 0 {
                return self.error(format!(
                    "`{name}` is {value}, which does not fit in an `int`"
                ));
            }
            value = int.wrap(value);
            self.checker
                .bind(name, Entity::Constant(value, constant_type.clone()));
            (least, most, value) = (least.min(value), most.max(value), value + 1);
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;
        is_packed |= self.packing_attributes()?;
        enumeration
            .held_as
            .set(self.checker.enumeration_holder(least, most, is_packed));
        Ok(ty)
    }
}
