//! Calls: converting the arguments, and putting them in the order of the stack.

use std::rc::Rc;

use super::value::{Fresh, Overloads};
use super::{Checker, FunctionId, Role, Value};
use crate::diagnostic::Result;
use crate::dialect::Compiler;
use crate::tree::{Argument, Call, Callee, Definition, Expr, ExprKind, Place};
use crate::types::{Convention, Kind, Signature, Type};

impl Checker {
    /// `callee(arguments)`.
    pub fn call(&mut self, callee: Value, arguments: Vec<Value>) -> Result<Value> {
        let (pointer, this) = match callee {
            Value::Functions(set) => return self.call_overloads(set, arguments),
            Value::Bound(object, pointer) => (pointer, Some(self.this_for(object)?)),
            _ => (self.operand(callee)?, None),
        };
        let target = match &pointer.ty.kind {
            Kind::MemberPointer(_, function, _) if this.is_some() => function.signature(),
            Kind::Pointer(function, _) => function.signature(),
            _ => None,
        };
        let Some(signature) = target.cloned() else {
            return self.error(format!("a `{}` is not a function", pointer.ty));
        };
        let arguments = self.arguments_for(&signature, "the function", arguments)?;
        let call = assemble(
            &signature,
            Callee::Indirect(pointer.into()),
            arguments,
            this,
        );
        self.result_of(Vec::new(), call, &signature.result)
    }

    pub(super) fn call_overloads(
        &mut self,
        set: Overloads,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let function = self.choose(&set.functions, set.name, set.object.as_ref(), &arguments)?;
        self.call_function(function, set.object, arguments, !set.is_qualified)
    }

    /// Calls a function that is not a constructor.
    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<Place>,
        arguments: Vec<Value>,
        may_dispatch: bool,
    ) -> Result<Value> {
        let callable = self.callable(function).clone();
        let mut before = Vec::new();
        let object = match (
            callable
                .class
                .as_ref()
                .filter(|_| callable.role != Role::Plain),
            object,
        ) {
            (Some(class), Some(object)) => Some(self.base_of(object, class)?),
            (Some(class), None) => Some(self.implied_object(class, callable.name)?),
            (None, Some(object)) => {
                before.push(self.address(object)?);
                None
            }
            (None, None) => None,
        };
        let this = object.map(|object| self.this_for(object)).transpose()?;
        let call = self.prepare(function, this, arguments, may_dispatch, true, &mut before)?;
        self.result_of(before, call, &callable.signature.result)
    }

    /// The call of a function, lacking only the address of a record that it makes.
    pub(super) fn prepare(
        &mut self,
        function: FunctionId,
        mut this: Option<Expr>,
        mut values: Vec<Value>,
        may_dispatch: bool,
        is_whole_object: bool,
        before: &mut Vec<Expr>,
    ) -> Result<Call> {
        let callable = self.callable(function).clone();
        for default in callable
            .defaults
            .iter()
            .skip(values.len())
            .map_while(Option::as_ref)
        {
            values.push(self.default_value(default.clone())?);
        }
        let mut signature = callable.signature.clone();
        if !self.is_cpp && callable.is_from_library && !signature.accepts(values.len()) {
            // The program has a function of its own by this name.
            self.warn(format!(
                "`{}` is not called as the library declares it",
                callable.name
            ));
            signature = Rc::new(self.unknown_signature());
        }
        let name = format!("`{}`", self.unit.symbols[callable.symbol.0].name);
        let mut arguments = self.arguments_for(&signature, &name, values)?;
        if callable.is_inline && self.dialect.compiler == Compiler::Borland {
            self.evaluate_in_written_order(&mut this, &mut arguments, before);
        }
        let callee = match this.take() {
            Some(pointer) if callable.is_virtual && may_dispatch => {
                let (first, again) = self.keep(pointer);
                this = Some(first);
                Callee::Indirect(self.virtual_function(function, again)?.into())
            }
            pointer => {
                this = pointer;
                self.mark_used(callable.symbol);
                Callee::Direct(callable.symbol)
            }
        };
        let flag = callable
            .role
            .is_special()
            .then(|| self.literal(is_whole_object.into(), &self.int()));
        let shared = self.outer_addresses(&callable.outer_variables)?;
        Ok(assemble(
            &signature,
            callee,
            arguments,
            shared.into_iter().chain(flag).chain(this),
        ))
    }

    /// Borland expands an inline function's operands from the left, so `cout << n++ << n++` counts up.
    fn evaluate_in_written_order(
        &mut self,
        this: &mut Option<Expr>,
        arguments: &mut [Argument],
        before: &mut Vec<Expr>,
    ) {
        let scalars = arguments.iter_mut().filter_map(|argument| match argument {
            Argument::Value(value) => Some(value),
            Argument::Bytes(_) => None,
        });
        let mut operands: Vec<_> = this.iter_mut().chain(scalars).collect();
        operands.retain(|operand| self.evaluate(operand).is_none());
        if operands.len() > 1 && operands.iter().any(|operand| operand.has_effects()) {
            operands.pop();
            for operand in operands {
                let value = std::mem::replace(operand, self.nothing());
                *operand = self.hold(value, before);
            }
        }
    }

    /// An object's address, as member functions take it.
    pub(super) fn this_for(&mut self, object: Place) -> Result<Expr> {
        let ty = object.ty.pointer(self.data_reach(None));
        let address = self.address(object)?;
        Ok(self.repoint(address, &ty))
    }

    fn arguments_for(
        &mut self,
        signature: &Signature,
        name: &str,
        values: Vec<Value>,
    ) -> Result<Vec<Argument>> {
        let may_have_extra = self.dialect.compiler == Compiler::Microsoft
            && !self.is_cpp
            && signature.convention == Convention::Cdecl;
        if !signature.accepts(values.len()) {
            let (wanted, given) = (signature.parameters.len(), values.len());
            let least = if signature.is_variadic {
                "at least "
            } else {
                ""
            };
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("{name} takes {least}{wanted} argument{plural}, not {given}");
            if given < wanted || !may_have_extra {
                return self.error(message);
            }
            self.warn(message);
        }
        let mut parameters = signature
            .parameters
            .iter()
            .filter(|_| signature.has_prototype);
        values
            .into_iter()
            .map(|value| self.argument(value, parameters.next()))
            .collect()
    }

    fn argument(&mut self, value: Value, parameter: Option<&Type>) -> Result<Argument> {
        let value = match parameter {
            Some(ty) if ty.is_reference() => self.reference_to(value, ty)?,
            Some(ty) if self.is_passed_by_address(ty) => {
                let copy =
                    self.temporary_object(ty, |checker, place| checker.initialize(place, value))?;
                self.this_for(copy)?
            }
            Some(ty) if ty.record().is_some() => {
                return self.referable(value, ty).map(Argument::Bytes);
            }
            Some(ty) => self.coerce(value, ty)?,
            None if self.type_of(&value).record().is_some() => {
                return self.object(value).map(Argument::Bytes);
            }
            None => {
                let value = self.operand(value)?;
                let ty = self.passed_as(&value.ty);
                self.recast(value, &ty)
            }
        };
        Ok(self.pushed(value))
    }

    pub(super) fn pushed(&self, value: Expr) -> Argument {
        if value.ty.size() >= self.dialect.word_size() {
            return Argument::Value(value);
        }
        Argument::Value(self.recast(value, &self.int()))
    }

    /// The scalar that a function leaves in its registers, and whether it is given an address to
    /// put its result at.
    pub(super) fn returned_as(&self, result: &Type) -> (Type, bool) {
        match &result.kind {
            Kind::Record(record) => match result.size() {
                size @ (1 | 2 | 4) if self.class(record).is_plain() => {
                    (Type::integer(size as u8, false), false)
                }
                _ => (result.pointer(self.far()), true),
            },
            _ => (result.plain(), false),
        }
    }

    pub(super) fn result_of(
        &mut self,
        before: Vec<Expr>,
        call: Call,
        result: &Type,
    ) -> Result<Value> {
        let (ty, needs_address) = self.returned_as(result);
        if result.record().is_some() {
            self.require_complete(result)?;
            let destination = needs_address.then(|| self.far());
            return Ok(Value::Fresh(Box::new(Fresh {
                ty: result.plain(),
                before,
                call,
                destination,
            })));
        }
        let value = self.after(before, self.node(ExprKind::Call(Box::new(call)), ty));
        Ok(if result.is_reference() {
            Value::Place(self.pointed_at(value))
        } else {
            Value::Scalar(value)
        })
    }

    /// Makes a record in a place.
    pub(super) fn fulfil(&mut self, fresh: Fresh, place: Place) -> Result<Expr> {
        let Fresh {
            ty,
            before,
            mut call,
            destination,
        } = fresh;
        let made = match destination {
            Some(reach) => {
                let address = self.address(place)?;
                call.arguments
                    .push(Argument::Value(self.repoint(address, &ty.pointer(reach))));
                self.node(ExprKind::Call(Box::new(call)), Type::VOID)
            }
            None => {
                let ty = self.returned_as(&ty).0;
                self.store(
                    self.node(ExprKind::Call(Box::new(call)), ty.clone()),
                    Place { ty, ..place },
                )
            }
        };
        Ok(self.after(before, made))
    }

    /// Gives calls that came before a function's prototype the types that its definition takes.
    pub(super) fn match_early_calls(&mut self) -> Result<()> {
        for index in 0..self.unit.symbols.len() {
            let mut definition = self.unit.symbols[index].definition.take();
            if let Some(Definition::Function(function)) = &mut definition
                && !self.is_cpp
            {
                for statement in &mut function.body {
                    statement.visit(&mut |inner| {
                        inner
                            .expression_mut()
                            .into_iter()
                            .for_each(|expr| self.match_calls(expr))
                    });
                }
            }
            self.unit.symbols[index].definition = definition;
        }
        Ok(())
    }

    fn match_calls(&self, expr: &mut Expr) {
        expr.operands_mut()
            .into_iter()
            .for_each(|operand| self.match_calls(operand));
        let ExprKind::Call(call) = &mut expr.kind else {
            return;
        };
        let Callee::Direct(symbol) = call.callee else {
            return;
        };
        let Some(signature) = self.unit.symbols[symbol.0].ty.signature() else {
            return;
        };
        if !signature.has_prototype
            || (call.convention, signature.convention) != (Convention::Cdecl, Convention::Cdecl)
            || call.arguments.len() != signature.parameters.len()
            || signature.result.record().is_some()
        {
            return;
        }
        call.reach = signature.reach;
        for (argument, ty) in call.arguments.iter_mut().rev().zip(&signature.parameters) {
            if let Argument::Value(value) = argument
                && ty.scalar().is_some()
                && (value.ty.is_float() == ty.is_float()
                    || value.ty.is_arithmetic() == ty.is_arithmetic())
                && (value.ty.is_float() != ty.is_float()
                    || value.ty.size() != ty.size().max(self.dialect.word_size()))
            {
                *argument = self.pushed(self.repoint(value.clone(), ty));
            }
        }
    }
}

impl Signature {
    fn accepts(&self, count: usize) -> bool {
        !self.has_prototype
            || count == self.parameters.len()
            || self.is_variadic && count > self.parameters.len()
    }
}

/// A call with its arguments as written, and then the hidden ones in the order of pushing.
fn assemble(
    signature: &Signature,
    callee: Callee,
    mut arguments: Vec<Argument>,
    hidden: impl IntoIterator<Item = Expr>,
) -> Call {
    if signature.convention != Convention::Pascal {
        arguments.reverse();
    }
    arguments.extend(hidden.into_iter().map(Argument::Value));
    Call {
        arguments,
        callee,
        convention: signature.convention,
        reach: signature.reach,
    }
}
