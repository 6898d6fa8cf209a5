//! Constructing and destroying objects.

use super::value::Fresh;
use super::{Checker, FunctionId, Value};
use crate::diagnostic::Result;
use crate::tree::{Expr, ExprKind, Place, StatementKind};
use crate::types::{Record, Type};

impl Checker {
    pub fn needs_construction(&self, ty: &Type) -> bool {
        ty.element()
            .record()
            .is_some_and(|record| self.class(record).has_constructors)
    }

    pub(super) fn needs_destruction(&self, ty: &Type) -> bool {
        ty.element()
            .record()
            .is_some_and(|record| self.class(record).destructor.is_some())
    }

    /// Whether an argument of a type is a copy that the caller makes, points to and destroys.
    pub(super) fn is_passed_by_address(&self, ty: &Type) -> bool {
        self.needs_destruction(ty)
            || ty
                .record()
                .is_some_and(|record| !self.class(record).copies_bitwise)
    }

    /// What a new scalar or reference of a type holds for a value.
    pub(super) fn stored_value(&mut self, value: Value, ty: &Type) -> Result<Expr> {
        if ty.is_reference() {
            self.reference_to(value, ty)
        } else {
            self.coerce(value, ty)
        }
    }

    /// Gives a new object its value.
    pub(super) fn initialize(&mut self, place: Place, value: Value) -> Result<Expr> {
        self.construct(place, vec![value], true)
    }

    /// Makes a new object from arguments. It is a whole one unless it is a base of another.
    pub(super) fn construct(
        &mut self,
        place: Place,
        mut arguments: Vec<Value>,
        is_whole: bool,
    ) -> Result<Expr> {
        let ty = place.ty.plain();
        if arguments.is_empty() && !self.needs_construction(&ty) {
            return Ok(self.nothing());
        }
        if arguments.is_empty() && ty.is_array() {
            return self.for_elements_of(place, false, |checker, element| {
                checker.construct(element, Vec::new(), true)
            });
        }
        let Some(record) = ty.record() else {
            if arguments.len() > 1 || ty.scalar().is_none() {
                return self.error(format!("a `{ty}` cannot be initialised like this"));
            }
            let value = self.stored_value(arguments.remove(0), &ty)?;
            return Ok(self.store(value, place));
        };
        self.require_complete(&ty)?;
        if arguments.len() == 1 {
            let mut value = arguments.remove(0);
            let is_own_kind = |checker: &Self, value: &Value| {
                checker
                    .type_of(value)
                    .record()
                    .is_some_and(|own| checker.derives(own, record))
            };
            let constructor = self.cheapest(
                &self.constructors(record),
                false,
                std::slice::from_ref(&value),
                false,
            );
            if constructor.is_none() && !is_own_kind(self, &value) {
                value = self.converted_from_class(value, Some(&ty))?;
            }
            match value {
                Value::Fresh(fresh) if fresh.ty == ty && is_whole => {
                    return self.fulfil(*fresh, place);
                }
                _ if is_own_kind(self, &value) && self.class(record).copies_bitwise => {
                    let source = self.object(value)?;
                    let source = self.base_of(source, record)?;
                    return Ok(self.copy(source, place));
                }
                _ => arguments.push(value),
            }
        }
        let fresh = self.construction(record, &ty, arguments, is_whole)?;
        self.fulfil(fresh, place)
    }

    fn construction(
        &mut self,
        record: &Record,
        ty: &Type,
        arguments: Vec<Value>,
        is_whole: bool,
    ) -> Result<Fresh> {
        let constructors = self.constructors(record);
        if let [value] = &arguments[..]
            && !self.converts(value, ty)
            && self
                .cheapest(&constructors, false, &arguments, true)
                .is_none()
        {
            return self.error(format!(
                "`{}` does not convert to `{ty}`",
                self.decayed_type_of(value).plain()
            ));
        }
        let constructor = self.choose(&constructors, &record.name, None, &arguments)?;
        if let ([value], Some(parameter)) = (
            &arguments[..],
            self.signature_of(constructor).parameters.first(),
        ) && parameter.referent().kind == ty.kind
            && self
                .cheapest(&constructors, false, &arguments, false)
                .is_none()
        {
            // Making the argument would need this same constructor again.
            return self.error(format!(
                "`{}` does not convert to `{ty}`",
                self.decayed_type_of(value).plain()
            ));
        }
        let mut before = Vec::new();
        let call = self.prepare(constructor, None, arguments, false, is_whole, &mut before)?;
        Ok(Fresh {
            ty: ty.plain(),
            before,
            call,
            destination: Some(self.data_reach(None)),
        })
    }

    /// `Type(arguments)`.
    pub fn constructed(&mut self, ty: &Type, mut arguments: Vec<Value>) -> Result<Value> {
        let Some(record) = ty.record() else {
            return match arguments.pop() {
                Some(value) if arguments.is_empty() => self.cast(value, ty),
                None if ty.scalar().is_some() && !ty.is_reference() => {
                    Ok(Value::Scalar(self.literal(0, ty)))
                }
                _ => self.error(format!("a `{ty}` is made from one value")),
            };
        };
        if self
            .cheapest(&self.constructors(record), false, &arguments, false)
            .is_some()
        {
            return Ok(Value::Fresh(Box::new(
                self.construction(record, ty, arguments, true)?,
            )));
        }
        self.temporary_object(ty, |checker, place| {
            checker.construct(place, arguments, true)
        })
        .map(Value::Place)
    }

    /// An object that `make` constructs, and that lasts to the end of the full expression.
    pub(super) fn temporary_object(
        &mut self,
        ty: &Type,
        make: impl FnOnce(&mut Self, Place) -> Result<Expr>,
    ) -> Result<Place> {
        self.require_complete(ty)?;
        let object = self.temporary(ty);
        let mut made = make(self, object.clone())?;
        if self.needs_destruction(ty) && self.unevaluated == 0 {
            let is_made = self.temporary(&self.int());
            made = self.sequence(
                made,
                self.store(self.literal(1, &is_made.ty), is_made.clone()),
            );
            let destroy = self.destroy(object.clone(), true)?;
            self.body.temporaries.push((is_made, destroy));
        }
        self.place_after(made, object)
    }

    /// Ends a full expression, destroying the temporaries that it made.
    pub(super) fn full(&mut self, value: Expr) -> Expr {
        let temporaries = std::mem::take(&mut self.body.temporaries);
        if temporaries.is_empty() {
            return value;
        }
        let clear = |(is_made, _): &(Place, Expr)| {
            self.store(self.literal(0, &is_made.ty), is_made.clone())
        };
        let mut actions: Vec<_> = temporaries.iter().map(clear).collect();
        let result = if value.ty.is_void() {
            actions.push(value);
            self.nothing()
        } else {
            self.hold(value, &mut actions)
        };
        let cleanups = temporaries.into_iter().rev();
        actions.extend(cleanups.map(|(is_made, destroy)| self.when(self.load(is_made), destroy)));
        self.after(actions, result)
    }

    pub(super) fn destroy(&mut self, place: Place, is_whole: bool) -> Result<Expr> {
        let Some(destructor) = place
            .ty
            .element()
            .record()
            .and_then(|record| self.class(record).destructor)
        else {
            return Ok(self.nothing());
        };
        if place.ty.is_array() {
            return self.for_elements_of(place, true, |checker, element| {
                checker.destroy(element, true)
            });
        }
        let (this, mut before) = (self.this_for(place)?, Vec::new());
        let call = self.prepare(
            destructor,
            Some(this),
            Vec::new(),
            false,
            is_whole,
            &mut before,
        )?;
        Ok(self.after(
            before,
            self.node(ExprKind::Call(Box::new(call)), Type::VOID),
        ))
    }

    /// A function that destroys the static objects whose flags are set, the last first.
    pub(super) fn destroying_function(
        &mut self,
        objects: Vec<(Place, Place)>,
    ) -> Result<FunctionId> {
        let function = self.helper("destroy_static_objects", Type::VOID);
        let outer = self.begin_function(function, &[])?;
        let actions = objects
            .into_iter()
            .rev()
            .map(|(is_made, object)| {
                let destroy = self.destroy(object, true)?;
                Ok(self.when(self.load(is_made), destroy))
            })
            .collect::<Result<Vec<_>>>()?;
        self.end_function(outer, self.evaluating(actions))?;
        Ok(function)
    }

    /// Does something to each innermost element of an array.
    pub(super) fn for_elements_of(
        &mut self,
        array: Place,
        is_backwards: bool,
        action: impl FnOnce(&mut Self, Place) -> Result<Expr>,
    ) -> Result<Expr> {
        let element = array.ty.element().clone();
        let count = self.literal(
            (array.ty.size() / element.size().max(1)).into(),
            &self.unsigned(),
        );
        let first = self.address(Place {
            ty: element,
            ..array
        })?;
        self.for_elements(first, count, is_backwards, action)
    }

    /// Does something to each of `count` objects from the one that `first` points to.
    pub(super) fn for_elements(
        &mut self,
        first: Expr,
        count: Expr,
        is_backwards: bool,
        action: impl FnOnce(&mut Self, Place) -> Result<Expr>,
    ) -> Result<Expr> {
        let (cursor, left) = (self.temporary(&first.ty), self.temporary(&count.ty));
        let start = [
            self.store(first, cursor.clone()),
            self.store(count, left.clone()),
        ];
        let element = match is_backwards {
            true => self.subscript(Value::Place(cursor), Value::Place(left.clone()))?,
            false => {
                let next = self.step("++", Value::Place(cursor), true)?;
                self.unary("*", next)?
            }
        };
        let element = self.object(element)?;
        // A default argument's temporaries end with each turn.
        let outer = std::mem::take(&mut self.body.temporaries);
        let turn = action(self, element)?;
        let turn = self.full(turn);
        self.body.temporaries = outer;
        let test = self.step("--", Value::Place(left), true)?;
        let test = Some(self.scalar(test)?);
        let mut statements = self.evaluating(start);
        statements.push(self.statement(StatementKind::Loop {
            test,
            tests_first: true,
            body: self.evaluating([turn]),
        }));
        Ok(self.node(
            ExprKind::After(statements, Box::new(self.nothing())),
            Type::VOID,
        ))
    }
}
