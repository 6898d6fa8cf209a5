//! Declarators: the part of a declaration that has the name, and the `*`, `[]` and `()` round it.
//!
//! A modifier belongs to the `*`, the function or the name that follows it.

use std::rc::Rc;

use super::Parser;
use super::modifier::Modifiers;
use super::name::{Name, Qualifier};
use super::specifier::qualified;
use crate::diagnostic::{Position, Result};
use crate::semantics::{LARGEST_OBJECT, Parameter, ScopeId, Value};
use crate::types::{Convention, Kind, Reach, Record, Signature, Type};

/// How many other types a type may be built of.
const MOST_PARTS: u32 = 1000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Of a variable or a function. In C++, brackets after it may hold a constructor's arguments.
    Named,
    Member,
    /// Its name is optional.
    Parameter,
    /// It has no name.
    Abstract,
    /// It has no name and no brackets.
    Pointers,
}

pub(super) struct Declarator {
    pub name: Name,
    pub at: Position,
    pub ty: Type,
    /// Those of the function that it declares.
    pub parameters: Parameters,
    /// All that it has, wherever they stand.
    pub modifiers: Modifiers,
    /// The scope of its body or its initialiser: a member's is its class's.
    pub scope: ScopeId,
    /// The length of C99's array, if it is known only when the declaration is reached.
    pub varying_length: Option<Value>,
}

#[derive(Clone, Default)]
pub(super) struct Parameters {
    pub list: Vec<Parameter>,
    /// The parameters that have defaults, each with the index of its default's first token.
    pub defaults: Vec<(usize, usize)>,
    /// Whether they are names alone, as K&R wrote them.
    pub are_untyped: bool,
    is_variadic: bool,
    is_const: bool,
}

/// One step from the type of the specifiers to the type of the name.
enum Step {
    Modify(Modifiers),
    Qualify { is_const: bool },
    Pointer,
    Reference,
    Member(Rc<Record>),
    Array(Option<u32>),
    Function(Parameters),
}

impl Parser<'_> {
    pub(super) fn declarator(
        &mut self,
        base: &Type,
        modifiers: Modifiers,
        form: Form,
    ) -> Result<Declarator> {
        let outer = self.checker.scope;
        let mut declarator = Declarator {
            name: Name::default(),
            at: self.peek().at,
            ty: base.clone(),
            parameters: Parameters::default(),
            modifiers: Modifiers::default(),
            scope: outer,
            varying_length: None,
        };
        let mut steps = vec![Step::Modify(modifiers)];
        steps.extend(self.steps(form, &mut declarator)?);
        declarator.scope = std::mem::replace(&mut self.checker.scope, outer);
        if let Some(conversion) = &declarator.name.conversion {
            declarator.ty = conversion.clone();
        }
        let mut pending = Modifiers::default();
        for step in steps {
            self.take_step(step, &mut declarator, &mut pending)?;
        }
        let ty = &mut declarator.ty;
        ty.space = pending.reach.or(ty.space);
        if let (Some(_), Some((target, _))) = (pending.convention, ty.pointee())
            && let Some(function) = self.modified(
                target,
                Modifiers {
                    reach: None,
                    ..pending
                },
            )
        {
            ty.kind = self.checker.pointer_to(&function).kind;
        }
        declarator.modifiers.is_packed |= self.packing_attributes()?;
        Ok(declarator)
    }

    fn steps(&mut self, form: Form, declarator: &mut Declarator) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        while let Some(step) = self.prefix()? {
            steps.push(step);
        }
        if form == Form::Pointers {
            return Ok(steps);
        }
        let mut inner = Vec::new();
        if self.is("(") && self.opens_inner_declarator(form)? {
            inner = self.between("(", ")", |parser| parser.steps(form, declarator))?;
        } else if form != Form::Abstract && (self.starts_name() || self.is_cpp_word("~")) {
            let qualifier = self.qualifier()?;
            if let Qualifier::Class(class) = &qualifier {
                self.enter_class(class);
            }
            declarator.at = self.peek().at;
            declarator.name = self.name_in(qualifier)?;
            if self.is("<") && self.template_named(declarator.name.text).is_some() {
                self.skip_brackets()?;
            }
        } else if form == Form::Named || form == Form::Member && !self.is(":") {
            return self.expected("a name");
        }
        let first_suffix = steps.len();
        loop {
            let is_outermost = steps.len() == first_suffix && inner.is_empty();
            if self.is("[") && is_outermost && form == Form::Parameter {
                // It is a pointer, so its length means nothing.
                self.skip_brackets()?;
                steps.push(Step::Array(None));
            } else if self.is("[") {
                let may_vary = is_outermost && form == Form::Named && self.checker.is_in_function();
                let varying = may_vary.then_some(&mut declarator.varying_length);
                steps.push(Step::Array(
                    self.between("[", "]", |parser| parser.length(varying))?,
                ));
            } else if self.is("(")
                && (form != Form::Named
                    || !inner.is_empty()
                    || self.opens_parameters(declarator)?)
            {
                steps.push(Step::Function(self.parameters()?));
            } else {
                break;
            }
        }
        steps[first_suffix..].reverse();
        steps.append(&mut inner);
        Ok(steps)
    }

    fn prefix(&mut self) -> Result<Option<Step>> {
        if let Some(modifiers) = self.modifier()? {
            return Ok(Some(Step::Modify(modifiers)));
        } else if let Some(is_const) = self.qualifier_word() {
            return Ok(Some(Step::Qualify { is_const }));
        } else if self.eat("*") {
            return Ok(Some(Step::Pointer));
        } else if self.checker.is_cpp && self.eat("&") {
            return Ok(Some(Step::Reference));
        }
        let start = self.next;
        if let Qualifier::Class(class) = self.qualifier()?
            && self.eat("*")
        {
            return Ok(Some(Step::Member(class)));
        }
        self.next = start;
        Ok(None)
    }

    /// Whether the `(` that comes next is a grouping, and not a list of parameters.
    fn opens_inner_declarator(&mut self, form: Form) -> Result<bool> {
        if matches!(form, Form::Named | Form::Member) || self.modifier_at(self.next + 1).is_some() {
            return Ok(true);
        }
        Ok(!matches!(self.ahead(1), ")" | "...") && !self.type_follows_bracket()?)
    }

    pub(super) fn type_follows_bracket(&mut self) -> Result<bool> {
        self.next += 1;
        let is_type = self.starts_type(false);
        self.next -= 1;
        is_type
    }

    /// Whether the `(` after a name opens parameters, and not a constructor's arguments.
    fn opens_parameters(&mut self, declarator: &Declarator) -> Result<bool> {
        let first = self.token(self.next + 1);
        Ok(!self.checker.is_cpp
            || matches!(first.text, ")" | "...")
            || self.type_follows_bracket()?
            || self.is_identifier(first)
                && self.checker.find(first.text).is_none()
                && (declarator.ty.is_void() || self.body_follows_brackets()))
    }

    fn body_follows_brackets(&self) -> bool {
        let after = self.token(self.closing(self.next) + 1);
        after.kind == crate::token::Kind::Word || after.text == "{"
    }

    /// What is inside an array's brackets.
    fn length(&mut self, varying: Option<&mut Option<Value>>) -> Result<Option<u32>> {
        if self.is("]") {
            return Ok(None);
        }
        let value = self.assignment()?;
        let length = match (
            self.checker
                .constant_int(value.clone(), "the length of an array"),
            varying,
        ) {
            (Ok(length), _) => length,
            (Err(_), Some(varying)) => {
                *varying = Some(value);
                return Ok(None);
            }

            (Err(error), _) => return Err(error),
        };
        // `char page[320 * 200]` overflowed an `int`, and was read as unsigned.
        let is_wrapped = (-0x8000..-1).contains(&length) && !self.checker.dialect.is_flat();
        match u32::try_from(if is_wrapped { length + 0x10000 } else { length }) {
            Ok(length) => Ok(Some(length)),
            Err(_) => self.error(format!("an array cannot have {length} elements")),
        }
    }

    fn parameters(&mut self) -> Result<Parameters> {
        let is_typed = self.checker.is_cpp && self.ahead(1) == ")"
            || self.ahead(1) == "..."
            || self.type_follows_bracket()?;
        let are_untyped = !is_typed && (self.ahead(1) == ")" || matches!(self.ahead(2), "," | ")"));
        let mut parameters = Parameters {
            are_untyped,
            ..Parameters::default()
        };
        self.between("(", ")", |parser| {
            while !parser.is(")") {
                if parser.eat("...") {
                    parameters.is_variadic = true;
                    break;
                }
                parser.parameter(&mut parameters)?;
                if !parser.eat(",") && !parser.is("...") {
                    break;
                }
            }
            Ok(())
        })?;
        while let Some(is_const) = self.checker.is_cpp.then(|| self.qualifier_word()).flatten() {
            parameters.is_const |= is_const;
        }
        Ok(parameters)
    }

    fn parameter(&mut self, parameters: &mut Parameters) -> Result<()> {
        let start = self.next;
        let specifiers = self.specifiers(None)?;
        let declarator = self.declarator(&specifiers.ty, specifiers.modifiers, Form::Parameter)?;
        if self.next == start {
            return self.expected("a parameter");
        }
        if declarator.ty.is_void() {
            return if parameters.list.is_empty() && self.is(")") {
                Ok(())
            } else {
                self.error("a parameter cannot be `void`")
            };
        }
        if self.checker.is_cpp && self.eat("=") {
            parameters.defaults.push((parameters.list.len(), self.next));
            while !matches!(self.peek().text, "," | ")" | "..." | "") {
                self.next += usize::from(self.template_next().is_some());
                if self.is("(")
                    || self.is("<")
                        && self
                            .template_named(self.token(self.next - 1).text)
                            .is_some()
                {
                    self.skip_brackets()?;
                } else {
                    self.advance();
                }
            }
        }
        parameters.list.push(Parameter {
            name: declarator.name.text,
            ty: self.parameter_type(declarator.ty),
        });
        Ok(())
    }

    /// A parameter that is declared as an array or a function is a pointer.
    pub(super) fn parameter_type(&self, ty: Type) -> Type {
        match &ty.kind {
            Kind::Array(element, _) => element.pointer(self.checker.data_reach(ty.space)),
            Kind::Function(_) => self.checker.pointer_to(&ty),
            _ => ty,
        }
    }

    fn take_step(
        &mut self,
        step: Step,
        declarator: &mut Declarator,
        pending: &mut Modifiers,
    ) -> Result<()> {
        let ty = declarator.ty.clone();
        let mut reach = || match ty.signature() {
            Some(signature) => signature.reach,
            None => self.checker.data_reach(pending.reach.take().or(ty.space)),
        };
        declarator.ty = match step {
            Step::Modify(modifiers) => {
                declarator.modifiers.add(modifiers);
                self.modified(&ty, modifiers).unwrap_or_else(|| {
                    pending.add(modifiers);
                    ty
                })
            }
            Step::Qualify { is_const } => qualified(ty, is_const, !is_const),
            Step::Reference if ty.is_reference() => ty,
            Step::Pointer | Step::Array(_) | Step::Member(_) if ty.is_reference() => {
                return self.error("there are no pointers to references, nor arrays of them");
            }
            Step::Pointer => ty.pointer(reach()),
            Step::Reference => Kind::Reference(
                Type {
                    space: None,
                    ..ty.clone()
                }
                .into(),
                reach(),
            )
            .into(),
            Step::Member(class) => self.checker.member_pointer_type(class, &ty),
            Step::Array(_) if ty.is_void() || ty.signature().is_some() => {
                return self.error(format!("there are no arrays of `{ty}`"));
            }
            Step::Array(length) if ty.array(length).size() > LARGEST_OBJECT => {
                return self.error("this array is larger than the machine's memory");
            }
            Step::Array(length) => ty.array(length),
            Step::Function(_) if ty.is_array() || ty.signature().is_some() => {
                return self.error(format!("a function cannot return `{ty}`"));
            }
            Step::Function(parameters) => {
                let types = parameters
                    .list
                    .iter()
                    .filter(|_| !parameters.are_untyped)
                    .map(|parameter| parameter.ty.plain());
                let signature = Signature {
                    is_variadic: parameters.is_variadic,
                    has_prototype: !parameters.are_untyped,
                    is_const: parameters.is_const,
                    ..self.checker.signature(ty.plain(), types.collect())
                };
                let function = Kind::Function(signature.into()).into();
                declarator.modifiers.loads_ds |= pending.reach == Some(Reach::Huge);
                declarator.parameters = parameters;
                self.modified(&function, std::mem::take(pending))
                    .unwrap_or(function)
            }
        };
        match declarator.ty.spend_parts(MOST_PARTS) {
            Some(_) => Ok(()),
            None => self.error("this type is too complicated"),
        }
    }

    /// A function's type with modifiers, or nothing if it is not a function's.
    fn modified(&self, ty: &Type, modifiers: Modifiers) -> Option<Type> {
        let mut signature = Signature::clone(ty.signature()?);
        if signature.convention != Convention::Interrupt {
            signature.convention = modifiers.convention.unwrap_or(signature.convention);
        }
        let reach = if signature.convention == Convention::Interrupt {
            Some(Reach::Far)
        } else {
            modifiers.reach
        };
        if reach.is_some() {
            signature.reach = self.checker.code_reach(reach);
        }
        Some(Kind::Function(signature.into()).into())
    }
}
