//! The operators that decide what is evaluated: `?:` and the comma.

use super::{Checker, Value};
use crate::diagnostic::Result;
use crate::tree::{Expr, ExprKind, Place, Statement, StatementKind};
use crate::types::Type;

impl Checker {
    /// `test ? then : otherwise`.
    pub fn conditional(&mut self, test: Value, then: Value, otherwise: Value) -> Result<Value> {
        let test = self.operand(test)?;
        let (a, b) = (self.type_of(&then), self.type_of(&otherwise));
        let class = match (a.record(), b.record()) {
            (Some(first), Some(second)) => Some(if self.derives(first, second) { &b } else { &a }),
            (Some(_), _) if self.converts(&otherwise, &a) => Some(&a),
            (_, Some(_)) if self.converts(&then, &b) => Some(&b),
            _ => None,
        };
        if let Some(class) = class {
            let (then, otherwise) = (
                self.referable(then, class)?,
                self.referable(otherwise, class)?,
            );
            return self.choose_place(test, then, otherwise).map(Value::Place);
        }
        if a.is_void() || b.is_void() {
            let (then, otherwise) = (self.discard(then)?, self.discard(otherwise)?);
            let (then, otherwise) = (
                self.recast(then, &Type::VOID),
                self.recast(otherwise, &Type::VOID),
            );
            return Ok(Value::Scalar(self.choice(test, then, otherwise)));
        }
        let (then, otherwise) = (self.operand(then)?, self.operand(otherwise)?);
        let ty = if then.ty == otherwise.ty && self.is_cpp {
            then.ty.clone()
        } else if let Some(byte) = self.common_byte(&then.ty, &otherwise.ty) {
            byte
        } else if then.ty.is_arithmetic() && otherwise.ty.is_arithmetic() {
            self.common_type(&then.ty, &otherwise.ty)
        } else {
            self.common_pointer(&then, &otherwise)
        };
        let (then, otherwise) = (self.convert(then, &ty)?, self.convert(otherwise, &ty)?);
        Ok(Value::Scalar(self.choice(test, then, otherwise)))
    }

    /// The test of GNU C's `a ?: b`, and the same value as its result.
    pub fn twice(&mut self, value: Value) -> Result<(Value, Value)> {
        let value = self.operand(value)?;
        let (first, again) = self.keep(value);
        Ok((Value::Scalar(first), Value::Scalar(again)))
    }

    pub(super) fn choose_place(
        &mut self,
        test: Expr,
        then: Place,
        otherwise: Place,
    ) -> Result<Place> {
        let (then, otherwise) = (self.address(then)?, self.address(otherwise)?);
        let ty = self.common_pointer(&then, &otherwise);
        let (then, otherwise) = (self.repoint(then, &ty), self.repoint(otherwise, &ty));
        Ok(self.pointed_at(self.choice(test, then, otherwise)))
    }

    /// `first, value`.
    pub fn comma(&mut self, first: Value, value: Value) -> Result<Value> {
        let first = self.discard(first)?;
        if self.type_of(&value).record().is_some() {
            let place = self.object(value)?;
            return self.place_after(first, place).map(Value::Place);
        }
        let value = self.scalar(value)?;
        Ok(Value::Scalar(self.sequence(first, value)))
    }

    /// The value of a variable after the statements that define it.
    pub fn declared_value(
        &mut self,
        statements: Vec<Statement>,
        name: &'static str,
    ) -> Result<Value> {
        let Some(entity) = self.find(name) else {
            return self.error("a condition must declare a variable");
        };
        let value = self.named(name, entity, false)?;
        let value = self.operand(value)?;
        let ty = value.ty.clone();
        Ok(Value::Scalar(
            self.node(ExprKind::After(statements, Box::new(value)), ty),
        ))
    }

    /// GNU C's `({ ... })`, whose value is that of its last statement.
    pub fn statement_value(&mut self, mut block: Statement) -> Value {
        let mut value = self.nothing();
        if let StatementKind::Block(_, statements) = &mut block.kind
            && let Some(Statement {
                kind: StatementKind::Evaluate(last),
                ..
            }) = statements.last_mut()
            && !last.ty.is_void()
        {
            (*last, value) = self.keep(last.clone());
        }
        let ty = value.ty.clone();
        Value::Scalar(self.node(ExprKind::After(vec![block], Box::new(value)), ty))
    }
}
