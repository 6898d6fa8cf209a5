//! The function being read: its parameters, its locals and its result.

use std::collections::HashMap;

use super::jump::Jumps;
use super::{Checker, Entity, FunctionId, Role, Value};
use crate::diagnostic::Result;
use crate::dialect::Compiler;
use crate::tree::{
    Definition, Expr, Function, Linkage, LocalId, Place, PlaceKind, Statement, StatementKind,
};
use crate::types::{Convention, Kind, Type};

/// A parameter as a function's definition declares it.
#[derive(Clone)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: Type,
}

#[derive(Default)]
pub struct Body {
    /// Whether its assembly names BP.
    pub(super) is_frame_exposed: bool,
    /// Tells its locals from those of the function around it.
    pub(super) number: usize,
    pub(super) owner: Option<FunctionId>,
    pub(super) function: Function,
    pub(super) this: Option<Place>,
    /// Whether a constructor or a destructor has a whole object.
    pub(super) is_whole_object: Option<Place>,
    /// The pointer to where a record result goes.
    pub(super) destination: Option<Place>,
    /// Everything that the caller pushed, lowest first.
    pub(super) incoming: Vec<Place>,
    /// The references to other functions' variables, by the number of each one's body.
    pub(super) outer_variables: HashMap<(usize, LocalId), Place>,
    /// The variables declared in the blocks that are open.
    pub(super) declared: Vec<LocalId>,
    /// The values of `const` integers.
    pub(super) constants: HashMap<LocalId, i64>,
    /// The bytes in each array of varying length.
    pub(super) varying_sizes: HashMap<LocalId, Expr>,
    /// For each temporary of this statement, a flag that it was made, and what destroys it.
    pub(super) temporaries: Vec<(Place, Expr)>,
    pub(super) jumps: Jumps,
    /// What must run before the first statement.
    entry: Vec<Expr>,
}

impl Checker {
    pub fn is_in_function(&self) -> bool {
        self.body.number != 0
    }

    /// The name of the function being read.
    pub fn function_name(&self) -> &str {
        let symbol = self.body.owner.map(|owner| self.symbol_of(owner));
        symbol.map_or("", |symbol| &self.unit.symbols[symbol.0].name)
    }

    /// Starts an empty body, and returns the one that it interrupts.
    pub(super) fn begin_body(&mut self) -> Body {
        self.bodies_begun += 1;
        std::mem::replace(
            &mut self.body,
            Body {
                number: self.bodies_begun,
                ..Body::default()
            },
        )
    }

    /// Starts a function's body in the present scope, and returns the one that it interrupts.
    pub fn begin_function(
        &mut self,
        function: FunctionId,
        parameters: &[Parameter],
    ) -> Result<Body> {
        let callable = self.callable(function).clone();
        let signature = &callable.signature;
        let symbol = &mut self.unit.symbols[callable.symbol.0];
        if symbol.definition.is_some() {
            let message = format!(
                "`{}` is already defined at {}",
                symbol.name, symbol.position
            );
            return self.error(message);
        }
        symbol.position = self.at;
        let outer = self.begin_body();
        self.take_hidden_parameters(function)?;
        let mut written = Vec::new();
        for (index, declared) in signature.parameters.iter().enumerate() {
            let unnamed = Parameter {
                name: "",
                ty: declared.clone(),
            };
            let parameter = parameters.get(index).unwrap_or(&unnamed);
            let passed = if signature.has_prototype {
                declared.clone()
            } else {
                self.passed_as(declared)
            };
            written.push(self.take_parameter(parameter, &passed)?);
        }
        if signature.convention == Convention::Pascal {
            written.reverse();
        }
        self.body.incoming.extend(written);
        self.body.function.loads_ds = signature.convention == Convention::Interrupt;
        self.place_arguments(
            signature.is_variadic || signature.convention == Convention::Interrupt,
        );
        Ok(outer)
    }

    pub(super) fn place_arguments(&mut self, stays_on_stack: bool) {
        let function = &mut self.body.function;
        for place in &self.body.incoming {
            if let PlaceKind::Local(id) = place.kind {
                function.locals[id.0].argument_offset = Some(function.argument_bytes);
                function.locals[id.0].in_memory |= stays_on_stack;
                let size = place.ty.size().next_multiple_of(self.dialect.word_size());
                function.argument_bytes = function.argument_bytes.saturating_add(size);
            }
        }
    }

    pub(super) fn take_hidden_parameters(&mut self, function: FunctionId) -> Result<()> {
        let callable = self.callable(function).clone();
        let result = &callable.signature.result;
        if result.record().is_some() {
            self.require_complete(result)?;
        }
        let (returned, needs_address) = self.returned_as(result);
        let destination = needs_address.then(|| self.temporary(&returned));
        let this = callable
            .class
            .filter(|_| callable.role != Role::Plain)
            .map(|class| {
                let class = Type {
                    is_const: callable.signature.is_const,
                    ..Kind::Record(class).into()
                };
                self.new_local("this", &self.pointer_to(&class))
            });
        let is_whole_object = callable
            .role
            .is_special()
            .then(|| self.temporary(&self.int()));
        let body = &mut self.body;
        body.incoming = [&destination, &this, &is_whole_object]
            .into_iter()
            .flatten()
            .cloned()
            .collect();
        (body.destination, body.this, body.is_whole_object) = (destination, this, is_whole_object);
        body.owner = Some(function);
        self.take_outer_variables(&callable.outer_variables);
        Ok(())
    }

    /// Makes a variable of a parameter, and returns the place that its argument arrives in.
    fn take_parameter(&mut self, parameter: &Parameter, passed: &Type) -> Result<Place> {
        let Parameter { name, mut ty } = parameter.clone();
        self.require_complete(&ty)?;
        if self.is_passed_by_address(&ty) {
            ty = Kind::Reference(ty.into(), self.data_reach(None)).into();
        }
        let variable = self.new_local(name, &ty);
        if !name.is_empty() {
            self.bind(name, Entity::Variable(variable.clone(), self.body.number));
        }
        let slot = |ty: &Type| ty.size().next_multiple_of(self.dialect.word_size());
        if ty.scalar().is_none() || passed.scalar().is_none() || slot(&ty) == slot(passed) {
            return Ok(variable);
        }
        let arrival = self.temporary(passed);
        let value = self.convert(self.load(arrival.clone()), &ty)?;
        self.body.entry.push(self.store(value, variable));
        Ok(arrival)
    }

    /// Notes `huge`, `_loadds` and `_saveregs`.
    pub fn set_entry_rules(&mut self, loads_ds: bool, saves_registers: bool) {
        self.body.function.loads_ds |= loads_ds;
        self.body.function.saves_registers |= saves_registers;
    }

    /// Whether the function so far has assembly or pseudo-registers.
    pub fn uses_registers(&self) -> bool {
        self.body.function.uses_registers
    }

    /// Assembly reaches any variable from BP, and a pointer steps from one parameter to the next.
    fn keep_neighbours_in_memory(&mut self) {
        let is_parameter = |local: &crate::tree::Local| local.argument_offset.is_some();
        let locals = &mut self.body.function.locals;
        let are_parameters_exposed =
            (locals.iter()).any(|it| is_parameter(it) && it.in_memory && it.ty.scalar().is_some());
        for local in locals.iter_mut().filter(|it| !it.name.is_empty()) {
            local.in_memory |=
                self.body.is_frame_exposed || are_parameters_exposed && is_parameter(local);
        }
    }

    /// Defines the function, and goes back to the body that it interrupted.
    pub fn end_function(&mut self, outer: Body, statements: Vec<Statement>) -> Result<()> {
        let entry = std::mem::take(&mut self.body.entry);
        let mut body = self.evaluating(entry);
        body.extend(statements);
        if self.body.jumps.has_live_objects() || self.implied_result().is_some() {
            body.extend(self.return_statement(None)?);
        }
        self.resolve_jumps(&mut body)?;
        self.keep_neighbours_in_memory();
        if self.dialect.compiler == Compiler::Borland {
            self.order_as_borland(&mut body);
        }
        let Body {
            owner, function, ..
        } = std::mem::replace(&mut self.body, outer);
        if let Some(owner) = owner {
            let callable = &self.functions[owner.0];
            let symbol = &mut self.unit.symbols[callable.symbol.0];
            symbol.definition = Some(Definition::Function(Function {
                body,
                end: self.at,
                ..function
            }));
            // Two files may each have a class of one name, as long as its functions are inline.
            if callable.is_inline && symbol.linkage == Linkage::External {
                symbol.linkage = if callable.is_from_library {
                    Linkage::Shared
                } else {
                    Linkage::Internal
                };
            }
        }
        Ok(())
    }

    pub(super) fn declare_local(&mut self, name: &str, ty: &Type) -> Place {
        let place = self.new_local(name, ty);
        if let PlaceKind::Local(id) = place.kind
            && !name.is_empty()
        {
            self.body.declared.push(id);
        }
        place
    }

    /// `this`.
    pub fn this(&self) -> Result<Value> {
        match &self.body.this {
            Some(this) => Ok(Value::Place(this.clone())),
            None => self.error("`this` exists only in a member function that is not static"),
        }
    }

    /// Borland's `...` as a value: the address of the arguments that have no names.
    pub fn unnamed_arguments(&mut self) -> Result<Value> {
        let Some(last) = self.body.incoming.last().cloned() else {
            return self.error("`...` needs a named parameter before it");
        };
        let offset = last.ty.size().next_multiple_of(self.dialect.word_size());
        self.address(Place {
            offset,
            ty: Type::VOID,
            ..last
        })
        .map(Value::Scalar)
    }

    /// What a bare `return` gives: 0 from `main`, and from a destructor the address to free.
    fn implied_result(&self) -> Option<Expr> {
        let callable = self.callable(self.body.owner?);
        match callable.role {
            Role::Destructor => self.body.this.clone().map(|this| self.load(this)),
            Role::Plain if callable.name == "main" && callable.class.is_none() => {
                Some(self.literal(0, &self.int()))
            }
            _ => None,
        }
    }

    /// `return`.
    pub fn return_statement(&mut self, value: Option<Value>) -> Result<Vec<Statement>> {
        let Some(owner) = self.body.owner else {
            return self.error("`return` is outside any function");
        };
        let ty = self.signature_of(owner).result.clone();
        let mut actions = Vec::new();
        let result = match value {
            Some(value) if !ty.is_void() && !self.type_of(&value).is_void() => {
                let result = self.returned(value, &ty)?;
                Some(self.full(result))
            }
            Some(value) => {
                let value = self.discard(value)?;
                actions.push(self.full(value));
                self.implied_result()
            }
            None => self.implied_result(),
        };
        let cleanups = self.body.jumps.cleanups(0);
        let result = match result {
            Some(result) if !cleanups.is_empty() => Some(self.hold(result, &mut actions)),
            result => result,
        };
        let mut statements = self.evaluating(actions.into_iter().chain(cleanups));
        statements.push(self.statement(StatementKind::Return(result)));
        Ok(statements)
    }

    /// What to leave in the registers to return a value.
    fn returned(&mut self, value: Value, ty: &Type) -> Result<Expr> {
        if let Some(destination) = self.body.destination.clone() {
            let pointer = self.load(destination);
            let place = self.pointed_at(pointer.clone());
            let made = self.initialize(place, value)?;
            Ok(self.sequence(made, pointer))
        } else if ty.record().is_some() {
            let place = self.referable(value, ty)?;
            Ok(self.load(Place {
                ty: self.returned_as(ty).0,
                ..place
            }))
        } else if ty.is_reference() {
            self.reference_to(value, ty)
        } else {
            self.coerce(value, ty)
        }
    }

    /// A value that is evaluated for its effects alone, as statements.
    pub fn expression_statement(&mut self, value: Value) -> Result<Vec<Statement>> {
        let value = self.discard(value)?;
        let value = self.full(value);
        Ok(vec![self.statement(StatementKind::Evaluate(value))])
    }

    /// A value as the test of a statement.
    pub fn test(&mut self, value: Value) -> Result<Expr> {
        let value = self.operand(value)?;
        Ok(self.full(value))
    }

    /// A value as what a `switch` chooses by.
    pub fn selector(&mut self, value: Value) -> Result<Expr> {
        let value = self.test(value)?;
        if value.ty.int().is_none() {
            return self.error(format!("a `switch` needs an integer, not a `{}`", value.ty));
        }
        let ty = self.promoted(&value.ty);
        Ok(self.recast(value, &ty))
    }
}
