//! Declaring and defining functions.

use std::rc::Rc;

use super::Parser;
use super::declarator::{Declarator, Form};
use super::modifier::Modifiers;
use super::specifier::Specifiers;
use crate::diagnostic::{Position, Result};
use crate::dialect::Compiler;
use crate::semantics::{
    CONSTRUCTOR, DESTRUCTOR, Declaration, DefaultArgument, Entity, FunctionId, MemberInitializer,
    Parameter, Role, ScopeId, Storage, Value,
};
use crate::tree::Statement;
use crate::types::{Kind, Record, Signature, Type};

/// A function whose body has not been read.
pub(super) struct Waiting {
    function: FunctionId,
    at: Position,
    /// The index of the `{`, or of a constructor's `:`.
    start: usize,
    scope: ScopeId,
    parameters: Vec<Parameter>,
    modifiers: Modifiers,
    /// Whether other files may define it too.
    is_shared: bool,
}

/// A default argument that has not been read. One in a class may use all of the class.
pub(super) struct LateDefault {
    function: FunctionId,
    parameter: usize,
    /// The index of its first token.
    start: usize,
    scope: ScopeId,
}

impl Parser<'_> {
    pub(super) fn read_default(&mut self, default: LateDefault) -> Result<()> {
        let place = (self.next, self.checker.scope, self.checker.at);
        (self.next, self.checker.scope) = (default.start, default.scope);
        let outer = self.checker.begin_default();
        let value = self.assignment()?;
        if !matches!(self.peek().text, "," | ")" | "...") {
            return self.expected("`)`");
        }
        let value = self.checker.end_default(outer, value)?;
        self.checker
            .set_default(default.function, default.parameter, value);
        (self.next, self.checker.scope, self.checker.at) = place;
        Ok(())
    }

    /// Declares a function, inside the body of `inside` if there is one. Returns whether a body
    /// followed.
    pub(super) fn function(
        &mut self,
        specifiers: &Specifiers,
        mut declarator: Declarator,
        inside: Option<Rc<Record>>,
    ) -> Result<bool> {
        let is_nested =
            self.checker.is_in_function() && inside.is_none() && !self.templates.is_expanding();
        let may_nest = self.checker.dialect.compiler == Compiler::Djgpp && !self.checker.is_cpp;
        let has_old_body = declarator.parameters.are_untyped
            && (may_nest || !is_nested)
            && (self.is("{") || self.starts_type(true)?);
        if has_old_body {
            self.old_parameter_types(&mut declarator)?;
        }
        let has_body = self.is("{") || self.is_cpp_word(":");
        if has_body && is_nested && may_nest {
            return self
                .nested(|parser| parser.nested_function(declarator))
                .map(|()| true);
        } else if has_body && is_nested {
            return self
                .error("a function cannot be defined inside another: is a `}` missing before it?");
        }
        let named_class = declarator.name.qualifier.class();
        if specifiers.is_friend && named_class.is_some() && !has_body {
            return Ok(false);
        }
        self.checker.at = declarator.at;
        let is_in_library = declarator.at.is_in_library();
        let class = named_class.or(inside.clone().filter(|_| !specifiers.is_friend));
        if class.is_some() && !self.checker.is_cpp {
            return self.error("a structure cannot have a function as a member in C");
        }
        let (name, ty) = self.member_name_and_type(&declarator, class.as_deref())?;
        let is_private = specifiers.storage == Storage::Static;
        let is_inline = specifiers.is_inline && (self.checker.is_cpp || is_private)
            || has_body && (inside.is_some() || is_in_library);
        let function = self.checker.declare_function(Declaration {
            storage: specifiers.storage,
            class: class.clone(),
            is_inline,
            is_virtual: specifiers.is_virtual,
            has_c_linkage: self.has_c_linkage,
            is_definition: has_body,
            ..Declaration::new(name, ty)
        })?;
        for &(parameter, start) in &declarator.parameters.defaults {
            let default = LateDefault {
                function,
                parameter,
                start,
                scope: declarator.scope,
            };
            self.checker.set_default(
                function,
                parameter,
                DefaultArgument::Value(Value::Scalar(self.checker.nothing()).into()),
            );
            if inside.is_some() {
                self.late_defaults.push(default);
            } else {
                self.read_default(default)?;
            }
        }
        if let Some(class) = class.filter(|class| class.layout().is_none()) {
            self.checker.add_method(&class, function);
            if self.eat("=") {
                self.constant("a pure function's `0`")?;
                self.checker.make_pure(function);
            }
        }
        if has_body {
            let Declarator {
                at,
                scope,
                modifiers,
                parameters,
                ..
            } = declarator;
            let is_shared = self.templates.is_expanding() || specifiers.is_inline && !is_inline;
            self.define_or_wait(Waiting {
                function,
                at,
                start: self.next,
                scope,
                parameters: parameters.list,
                modifiers,
                is_shared,
            })?;
        }
        Ok(has_body)
    }

    /// GNU C's definition of a function inside another.
    fn nested_function(&mut self, declarator: Declarator) -> Result<()> {
        let Declarator {
            name,
            ty,
            at,
            modifiers,
            parameters,
            ..
        } = declarator;
        let body = &self.tokens[self.next..=self.closing(self.next)];
        let words = (body.array_windows())
            .filter(|[before, _]| !matches!(before.text, "." | "->"))
            .map(|[_, token]| token.text)
            .filter(|&word| parameters.list.iter().all(|it| it.name != word));
        self.checker.at = at;
        let function = self.checker.declare_nested_function(name.text, ty, words)?;
        let outer_jumps = std::mem::take(&mut self.jumps);
        self.function_body(Waiting {
            function,
            at,
            start: self.next,
            scope: self.checker.scope,
            parameters: parameters.list,
            modifiers,
            is_shared: false,
        })?;
        self.jumps = outer_jumps;
        Ok(())
    }

    /// The name and type that a function is known by. A destructor returns its object's address.
    fn member_name_and_type(
        &self,
        declarator: &Declarator,
        class: Option<&Record>,
    ) -> Result<(&'static str, Type)> {
        let (name, result) = match (declarator.name.text, class) {
            (DESTRUCTOR, Some(_)) if declarator.parameters.list.is_empty() => {
                (DESTRUCTOR, self.checker.pointer_to(&Type::VOID))
            }
            (name, Some(class)) if name == class.own_name() => (CONSTRUCTOR, Type::VOID),
            (name, _)
                if name == DESTRUCTOR
                    || name.is_empty()
                    || name.starts_with('{') && class.is_none() =>
            {
                return self.error("this is not the name of a function here");
            }
            (name, _) => return Ok((name, declarator.ty.clone())),
        };
        let signature = declarator.ty.signature().map(|signature| Signature {
            is_variadic: signature.is_variadic,
            ..self.checker.signature(result, signature.parameters.clone())
        });
        Ok((
            name,
            signature.map_or(Type::VOID, |signature| {
                Kind::Function(signature.into()).into()
            }),
        ))
    }

    /// The declarations between a K&R function's names and its body.
    fn old_parameter_types(&mut self, function: &mut Declarator) -> Result<()> {
        while !self.is("{") {
            let mut specifiers = self.specifiers(None)?;
            while !self.eat(";") {
                let declarator = self.declarator(
                    &specifiers.ty,
                    std::mem::take(&mut specifiers.modifiers),
                    Form::Member,
                )?;
                let name = declarator.name.text;
                let Some(parameter) = function
                    .parameters
                    .list
                    .iter_mut()
                    .find(|parameter| parameter.name == name)
                else {
                    return Err(function.at.error(format!(
                        "`{name}` is not a parameter of `{}`: is a `;` missing?",
                        function.name.text
                    )));
                };
                parameter.ty = self.parameter_type(declarator.ty);
                if !self.is(";") {
                    self.expect(",")?;
                }
            }
        }
        if let Kind::Function(signature) = &mut function.ty.kind {
            let parameters = function
                .parameters
                .list
                .iter()
                .map(|parameter| parameter.ty.plain())
                .collect();
            *signature = Rc::new(Signature {
                parameters,
                has_prototype: self.checker.is_cpp,
                ..Signature::clone(signature)
            });
        }
        Ok(())
    }

    fn define_or_wait(&mut self, waiting: Waiting) -> Result<()> {
        if !self.checker.is_inline(waiting.function) && !self.templates.is_expanding() {
            return self.function_body(waiting);
        }
        while !self.is("{") && self.peek().kind != crate::token::Kind::End {
            self.advance();
        }
        self.skip_brackets()?;
        let symbol = self.checker.symbol_of(waiting.function);
        if self.checker.unit.symbols[symbol.0].first_use.is_some() {
            self.checker.newly_used.push(symbol);
        }
        // A function that is written out for one type comes before its template.
        if self.checker.unit.symbols[symbol.0].definition.is_none() {
            self.waiting.entry(symbol).or_insert(waiting);
        }
        Ok(())
    }

    /// Reads the bodies that have turned out to be needed, and those that they need.
    pub(super) fn define_used_functions(&mut self) -> Result<()> {
        loop {
            while let Some(symbol) = self.checker.newly_used.pop() {
                if self.checker.unit.symbols[symbol.0].definition.is_some() {
                    continue;
                }
                match self.waiting.remove(&symbol) {
                    Some(waiting) => self.function_body(waiting)?,
                    None => self.define_from_template(symbol)?,
                }
                self.checker.synthesize(symbol)?;
            }
            self.expand_members()?;
            self.checker.define_static_objects()?;
            if self.checker.newly_used.is_empty() {
                return Ok(());
            }
        }
    }

    fn function_body(&mut self, waiting: Waiting) -> Result<()> {
        let Waiting {
            function,
            at,
            start,
            scope,
            parameters,
            modifiers,
            is_shared,
        } = waiting;
        (self.next, self.checker.at) = (start, at);
        let outer_scope = std::mem::replace(&mut self.checker.scope, scope);
        self.checker.enter_scope();
        let outer = self.checker.begin_function(function, &parameters)?;
        self.checker
            .set_entry_rules(modifiers.loads_ds, modifiers.saves_registers);
        let mut statements = match self.checker.role_of(function) {
            Role::Constructor => self.member_initializers(function)?,
            Role::Destructor => self.checker.begin_destructor()?,
            _ => Vec::new(),
        };
        statements.extend(self.statements_in_braces()?);
        if modifiers.takes_registers && self.checker.uses_registers() && !parameters.is_empty() {
            return Err(at.error("a `_fastcall` function's arguments are not in registers here: remove the word, and load them by name"));
        }
        self.checker.end_function(outer, statements)?;
        if is_shared {
            self.checker.share(self.checker.symbol_of(function));
        }
        self.checker.scope = outer_scope;
        Ok(())
    }

    /// The list after a constructor's `:`.
    fn member_initializers(&mut self, constructor: FunctionId) -> Result<Vec<Statement>> {
        let class = self.checker.class_of(constructor);
        let mut initializers = Vec::new();
        while self.eat(if initializers.is_empty() { ":" } else { "," }) {
            let member = class
                .as_ref()
                .and_then(|class| self.checker.find_member(class, self.peek().text));
            let base = match member {
                Some(Entity::Field(_)) => None,
                _ if self.is("(") => class
                    .as_ref()
                    .and_then(|class| self.checker.only_base(class)),
                _ => self.named_base(class.as_deref())?,
            };
            initializers.push(match base {
                Some(base) => MemberInitializer::Base(base, self.arguments()?),
                None => MemberInitializer::Field(self.identifier()?, self.arguments()?),
            });
        }
        self.checker.begin_constructor(initializers)
    }

    fn named_base(&mut self, class: Option<&Record>) -> Result<Option<Rc<Record>>> {
        let mut bases = class
            .map(|class| self.checker.bases_of(class))
            .unwrap_or_default()
            .into_iter();
        match bases.find(|base| base.own_name() == self.peek().text && self.ahead(1) == "(") {
            Some(base) => Ok(Some(base).filter(|_| self.identifier().is_ok())),
            None => Ok(self.named_type()?.and_then(|ty| ty.record().cloned())),
        }
    }
}
