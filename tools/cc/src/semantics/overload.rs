//! Choosing among overloaded functions, operators and conversions.
//!
//! Each argument's conversion has a cost, and the cheapest function wins. What a compiler would
//! have called ambiguous goes to the first declared.

use std::rc::Rc;

use super::body::Body;
use super::{CONSTRUCTOR, CONVERSION, Checker, Entity, FunctionId, Role, ScopeId, Value};
use crate::diagnostic::Result;
use crate::tree::{Expr, Place};
use crate::types::{Float, Kind, Rank, Record, Type};

const EXACT: u32 = 0;
const QUALIFIED: u32 = 1;
const OTHER_REACH: u32 = 4;
const PROMOTION: u32 = 20;
const STANDARD: u32 = 400;
const TO_VOID: u32 = STANDARD + 100;
const BY_CLASS: u32 = 8_000;
const ELLIPSIS: u32 = 160_000;
/// What only drew a warning: dropping `const`, or mixing kinds of pointer.
const TOLERATED: u32 = 3_200_000;

#[derive(Clone)]
pub enum DefaultArgument {
    Value(Box<Value>),
    /// One that needs temporaries is a function of its own.
    Call(FunctionId),
}

impl Checker {
    /// Starts reading a default argument.
    pub fn begin_default(&mut self) -> Body {
        self.begin_body()
    }

    pub fn end_default(&mut self, outer: Body, value: Value) -> Result<DefaultArgument> {
        if self.body.function.locals.is_empty() {
            self.body = outer;
            return Ok(DefaultArgument::Value(value.into()));
        }
        let function = self.helper("default_argument", self.decayed_type_of(&value).plain());
        self.take_hidden_parameters(function)?;
        self.place_arguments(false);
        let statements = self.return_statement(Some(value))?;
        self.end_function(outer, statements)?;
        Ok(DefaultArgument::Call(function))
    }

    pub fn set_default(
        &mut self,
        function: FunctionId,
        parameter: usize,
        default: DefaultArgument,
    ) {
        let defaults = &mut self.callable_mut(function).defaults;
        defaults.resize(defaults.len().max(parameter + 1), None);
        defaults[parameter] = Some(default);
    }

    pub(super) fn default_value(&mut self, default: DefaultArgument) -> Result<Value> {
        match default {
            DefaultArgument::Value(value) => Ok(*value),
            DefaultArgument::Call(function) => {
                self.call_function(function, None, Vec::new(), false)
            }
        }
    }

    /// The function that suits the arguments best.
    pub(super) fn choose(
        &self,
        functions: &[FunctionId],
        name: &str,
        object: Option<&Place>,
        arguments: &[Value],
    ) -> Result<FunctionId> {
        // With one candidate, the call itself can say better what is wrong.
        if let [only] = functions {
            return Ok(*only);
        }
        let is_const = self.is_const_object(object);
        if let Some((_, best)) = self.cheapest(functions, is_const, arguments, true) {
            return Ok(best);
        }
        let types: Vec<_> = arguments
            .iter()
            .map(|value| self.decayed_type_of(value).to_string())
            .collect();
        let name = functions.first().map_or(name, |&first| {
            &self.unit.symbols[self.symbol_of(first).0].name
        });
        self.error(format!("no `{name}` takes ({})", types.join(", ")))
    }

    fn is_const_object(&self, object: Option<&Place>) -> bool {
        let implied = || Some(self.body.this.as_ref()?.ty.pointee()?.0);
        object
            .map(|object| &object.ty)
            .or_else(implied)
            .is_some_and(|ty| ty.is_const)
    }

    pub(super) fn cheapest(
        &self,
        functions: &[FunctionId],
        is_const: bool,
        arguments: &[Value],
        by_class: bool,
    ) -> Option<(u32, FunctionId)> {
        let costs = functions.iter().filter_map(|&function| {
            Some((
                self.call_cost(function, is_const, arguments, by_class)?,
                function,
            ))
        });
        costs.min_by_key(|candidate| candidate.0)
    }

    fn call_cost(
        &self,
        function: FunctionId,
        is_const: bool,
        arguments: &[Value],
        by_class: bool,
    ) -> Option<u32> {
        let callable = self.callable(function);
        let parameters = &callable.signature.parameters;
        let has_default = |index| callable.defaults.get(index).is_some_and(Option::is_some);
        if !(arguments.len()..parameters.len()).all(has_default) {
            return None;
        }
        let mut total = match callable.role {
            Role::Method => qualification(is_const, callable.signature.is_const),
            _ => EXACT,
        };
        for (index, argument) in arguments.iter().enumerate() {
            total = total.saturating_add(match parameters.get(index) {
                Some(parameter) => self.cost(argument, parameter, by_class)?,
                None => callable.signature.is_variadic.then_some(ELLIPSIS)?,
            });
        }
        Some(total)
    }

    /// Whether a value converts to a type implicitly.
    pub(super) fn converts(&self, value: &Value, to: &Type) -> bool {
        self.cost(value, to, true).is_some()
    }

    fn cost(&self, value: &Value, to: &Type, by_class: bool) -> Option<u32> {
        let (from, target) = (self.type_of(value), to.referent());
        if let Some(distance) = self.relation(&from, target) {
            let is_const = from.is_const || !matches!(value, Value::Place(_) | Value::Fresh(_));
            return Some(
                distance
                    + match to.is_reference() {
                        true if from.is_const => qualification(true, target.is_const),
                        true => u32::from(is_const != target.is_const),
                        false => EXACT,
                    },
            );
        }
        if from.record().is_none() && target.record().is_none() {
            let temporary = if to.is_reference() && !target.is_const {
                TO_VOID
            } else {
                EXACT
            };
            return Some(self.scalar_cost(value, target)? + temporary);
        }
        if !by_class {
            return None;
        }
        let by_constructor = target.record().and_then(|class| {
            self.cheapest(
                &self.constructors(class),
                false,
                std::slice::from_ref(value),
                false,
            )
        });
        let by_operator = || self.best_conversion(from.record()?, Some(target));
        let (cost, _) = by_constructor.or_else(by_operator)?;
        Some(if cost >= TOLERATED {
            cost
        } else {
            BY_CLASS + cost.min(TO_VOID)
        })
    }

    /// The cost of seeing an object as a type: its own, or a base.
    fn relation(&self, from: &Type, to: &Type) -> Option<u32> {
        match (&from.kind, &to.kind) {
            (a, b) if a == b => Some(EXACT),
            (Kind::Record(from), Kind::Record(to)) => {
                Some(STANDARD + 2 * self.path_to_base(from, to)?.len() as u32)
            }
            _ => None,
        }
    }

    fn scalar_cost(&self, value: &Value, to: &Type) -> Option<u32> {
        if let Value::Functions(set) = value
            && self.function_of_type(&set.functions, to).is_some()
        {
            return Some(EXACT);
        }
        let is_null = matches!(value, Value::Scalar(expr) if expr.is_null());
        self.type_cost(&self.decayed_type_of(value), to, is_null)
    }

    fn type_cost(&self, from: &Type, to: &Type, is_null: bool) -> Option<u32> {
        Some(match (&from.kind, &to.kind) {
            (a, b) if a == b => EXACT,
            (Kind::Pointer(a, own), Kind::Pointer(b, reach)) => {
                let is_narrowed = to.size() < from.size();
                let reach = OTHER_REACH * (u32::from(own != reach) + u32::from(is_narrowed));
                let fallback = if b.is_void() { TO_VOID } else { TOLERATED };
                reach
                    + qualification(a.is_const, b.is_const)
                    + self.relation(a, b).unwrap_or(fallback)
            }
            (Kind::Pointer(..), Kind::Int(int)) if int.rank == Rank::Bool => TO_VOID + 1,
            (Kind::MemberPointer(..) | Kind::Function(_), Kind::MemberPointer(..)) => STANDARD,
            (_, Kind::Pointer(..) | Kind::MemberPointer(..)) if is_null => STANDARD + 1,
            (Kind::Float(Float::Single), Kind::Float(Float::Double)) => PROMOTION,
            _ if !from.is_arithmetic() || !to.is_arithmetic() => return None,
            (_, Kind::Enum(_)) => TOLERATED,
            _ if self.promoted(from).kind == to.kind => PROMOTION,
            _ => STANDARD + u32::from(from.is_float() != to.is_float()),
        })
    }

    /// The one of some functions that a pointer of a type points to.
    pub(super) fn function_of_type(
        &self,
        functions: &[FunctionId],
        pointer: &Type,
    ) -> Option<FunctionId> {
        let (Kind::Pointer(target, _) | Kind::MemberPointer(_, target, _)) = &pointer.kind else {
            return None;
        };
        let signature = target.signature()?;
        functions
            .iter()
            .copied()
            .find(|&function| self.has_parameters_of(function, signature))
    }

    pub(super) fn constructors(&self, class: &Record) -> Vec<FunctionId> {
        self.functions_in(self.scope_of(class), CONSTRUCTOR)
    }

    /// The conversion operator that leads most cheaply to a type, or to any scalar.
    pub(super) fn best_conversion(
        &self,
        class: &Record,
        wanted: Option<&Type>,
    ) -> Option<(u32, FunctionId)> {
        let own = self
            .functions_in(self.scope_of(class), CONVERSION)
            .into_iter()
            .filter_map(|function| {
                let signature = self.signature_of(function);
                let result = signature.result.referent();
                let cost = match wanted {
                    Some(wanted) => self
                        .relation(result, wanted)
                        .or_else(|| self.type_cost(result, wanted, false)),
                    None => result.scalar().map(|_| EXACT),
                };
                Some((cost?, function))
            });
        let inherited = self
            .class(class)
            .parents
            .iter()
            .filter_map(|parent| self.best_conversion(&parent.record, wanted));
        own.chain(inherited).min_by_key(|candidate| candidate.0)
    }

    /// An object after its class's conversion, if there is one. Other values stay as they are.
    pub(super) fn converted_from_class(
        &mut self,
        value: Value,
        wanted: Option<&Type>,
    ) -> Result<Value> {
        match self
            .type_of(&value)
            .record()
            .and_then(|class| self.best_conversion(class, wanted))
        {
            Some((_, function)) => {
                let object = self.object(value)?;
                self.call_function(function, Some(object), Vec::new(), true)
            }
            None => Ok(value),
        }
    }

    /// Whether a reference to a type can refer to a value as it is.
    pub(super) fn binds_directly(&self, value: &Value, referent: &Type) -> bool {
        let Value::Place(place) = value else {
            return false;
        };
        let is_alike = super::build::held_alike(&place.ty, referent) && place.ty.is_arithmetic()
            || place.ty.is_array() && referent.is_array()
            || place
                .ty
                .pointee()
                .zip(referent.pointee())
                .is_some_and(|(a, b)| (&a.0.kind, a.1) == (&b.0.kind, b.1));
        place.bits.is_none() && (is_alike || self.relation(&place.ty, referent).is_some())
    }

    /// An object of a type for a value: the value's own, or else a temporary.
    pub(super) fn referable(&mut self, mut value: Value, ty: &Type) -> Result<Place> {
        let own = self.type_of(&value);
        if let Value::Scalar(expr) = &value
            && own.kind == ty.kind
            && !ty.is_const
            && let Some(place) = self.place_behind(expr.clone())?
        {
            value = Value::Place(place);
        } else if self.relation(&own, ty).is_none() && ty.record().is_some() {
            value = self.converted_from_class(value, Some(ty))?;
        }
        if let Value::Fresh(fresh) = &value
            && self.relation(&fresh.ty, ty).is_some()
        {
            value = Value::Place(self.object(value)?);
        }
        match (self.binds_directly(&value, ty), value, ty.record()) {
            (true, Value::Place(place), Some(class)) => self.base_of(place, class),
            (true, Value::Place(place), None) => Ok(place),
            (_, value, _) => {
                self.temporary_object(ty, |checker, place| checker.initialize(place, value))
            }
        }
    }

    /// What a reference to a value holds.
    pub(super) fn reference_to(&mut self, value: Value, reference: &Type) -> Result<Expr> {
        let Kind::Reference(referent, reach) = &reference.kind else {
            return self.coerce(value, reference);
        };
        let address = match referent.signature() {
            Some(_) => self.coerce(value, &referent.pointer(*reach))?,
            None => {
                let object = self.referable(value, referent)?;
                self.address(object)?
            }
        };
        Ok(Expr {
            ty: reference.plain(),
            ..self.repoint(address, &referent.pointer(*reach))
        })
    }

    /// Whether an operator with these operands may be the program's own.
    pub fn may_be_overloaded(&self, operands: &[Value]) -> bool {
        self.is_cpp
            && operands
                .iter()
                .any(|value| matches!(self.type_of(value).kind, Kind::Record(_) | Kind::Enum(_)))
    }

    /// The program's operator of a name that suits the operands.
    pub fn find_operator(&self, name: &str, operands: &[Value]) -> Option<FunctionId> {
        let functions = |entity| match entity {
            Some(Entity::Functions(functions)) => functions,
            _ => Vec::new(),
        };
        let first = self.type_of(operands.first()?);
        let members = functions(
            first
                .record()
                .and_then(|class| self.find_member(class, name)),
        );
        let member = self.cheapest(&members, first.is_const, &operands[1..], true);
        let mut free = functions(self.find_from(ScopeId::FILE, name));
        let types: Vec<_> = operands.iter().map(|value| self.type_of(value)).collect();
        if types.iter().all(|ty| ty.record().is_none()) {
            let takes = |parameter: &Type, ty: &Type| {
                matches!(ty.kind, Kind::Enum(_)) && parameter.referent().kind == ty.kind
            };
            free.retain(|&function| {
                self.signature_of(function)
                    .parameters
                    .iter()
                    .zip(&types)
                    .any(|(a, b)| takes(a, b))
            });
        }
        // A member of a base costs what a base costs as an argument.
        let member = member.map(|(cost, function)| {
            let owner: Option<Type> = self
                .callable(function)
                .class
                .as_ref()
                .map(|class| Kind::Record(Rc::clone(class)).into());
            (
                cost + owner
                    .and_then(|owner| self.relation(&first, &owner))
                    .unwrap_or(EXACT),
                function,
            )
        });
        let candidates = member
            .into_iter()
            .chain(self.cheapest(&free, false, operands, true));
        Some(candidates.min_by_key(|candidate| candidate.0)?.1)
    }

    /// Calls what [`Self::find_operator`] found.
    pub fn call_operator(
        &mut self,
        function: FunctionId,
        mut operands: Vec<Value>,
    ) -> Result<Value> {
        let is_member = self.callable(function).class.is_some();
        let object = is_member
            .then(|| self.object(operands.remove(0)))
            .transpose()?;
        self.call_function(function, object, operands, true)
    }
}

fn qualification(is_const: bool, wants_const: bool) -> u32 {
    match (is_const, wants_const) {
        (true, false) => TOLERATED,
        (false, true) => QUALIFIED,
        _ => EXACT,
    }
}
