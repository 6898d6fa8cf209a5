//! The built-in operators that change a variable.

use super::{Checker, Operator, Value};
use crate::diagnostic::Result;
use crate::tree::{Binary, Expr, ExprKind, Place};
use crate::types::Kind;

impl Checker {
    /// `target = value`.
    pub fn assign(&mut self, target: Value, value: Value) -> Result<Value> {
        let target = self.assignable(target)?;
        if target.ty.record().is_none() {
            let value = self.coerce(value, &target.ty)?;
            return Ok(Value::Scalar(self.store(value, target)));
        }
        let mut actions = Vec::new();
        let source = self.referable(value, &target.ty)?;
        let (source, target) = (
            self.pin(source, &mut actions),
            self.pin(target, &mut actions),
        );
        actions.push(self.copy(source, target.clone()));
        self.place_after(self.after(actions, self.nothing()), target)
            .map(Value::Place)
    }

    pub(super) fn copy(&self, from: Place, to: Place) -> Expr {
        self.node(ExprKind::Copy(from, to), crate::types::Type::VOID)
    }

    fn assignable(&mut self, target: Value) -> Result<Place> {
        if let Value::Functions(set) = &target {
            return self.error(format!(
                "`{}` is a function, and cannot be changed",
                set.name
            ));
        }
        let target = self.lvalue(target)?;
        match target.ty.kind {
            Kind::Array(..) => self.error("an array cannot be changed as a whole"),
            _ if !target.ty.is_complete() => {
                self.error(format!("a `{}` cannot be changed", target.ty))
            }
            _ => Ok(target),
        }
    }

    /// `target sign value`, where the sign is such as `+=`.
    pub fn update(
        &mut self,
        operator: Binary,
        sign: &str,
        target: Value,
        value: Value,
    ) -> Result<Value> {
        let mut value = self.operand(value)?;
        // A call that changes the target does so before the target is read.
        let mut actions = Vec::new();
        if value.has_effects() {
            value = self.hold(value, &mut actions);
        }
        let update = self.modify(operator, sign, target, value, false)?;
        Ok(Value::Scalar(self.after(actions, update)))
    }

    /// `++` or `--`, before or after its target.
    pub fn step(&mut self, sign: &str, target: Value, is_after: bool) -> Result<Value> {
        let operator = if sign == "++" {
            Binary::Add
        } else {
            Binary::Subtract
        };
        let one = self.literal(1, &self.int());
        self.modify(operator, sign, target, one, is_after)
            .map(Value::Scalar)
    }

    fn modify(
        &mut self,
        operator: Binary,
        sign: &str,
        target: Value,
        by: Expr,
        gives_old: bool,
    ) -> Result<Expr> {
        let place = self.assignable(target)?;
        let ty = place.ty.plain();
        if ty.scalar().is_none() {
            return self.error(format!("`{sign}` does not apply to `{ty}`"));
        }
        let loaded = Value::Scalar(self.node(ExprKind::Loaded, ty.clone()));
        let value = self.binary(
            Operator::Arithmetic(operator),
            sign,
            loaded,
            Value::Scalar(by),
        )?;
        let value = Box::new(self.convert(value, &ty)?);
        Ok(self.node(
            ExprKind::Update {
                place,
                value,
                gives_old,
            },
            ty,
        ))
    }
}
