//! The built-in operators that change nothing.

use super::{Checker, Value};
use crate::diagnostic::Result;
use crate::dialect::Compiler;
use crate::tree::{Binary, Comparison, Expr, ExprKind, PlaceKind, Unary};
use crate::types::{Reach, Type};

/// An operator between two values.
#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Arithmetic(Binary),
    Compare(Comparison),
    And,
    Or,
}

impl Checker {
    /// `-`, `+`, `~`, `!`, `*` or `&` before a value.
    pub fn unary(&mut self, sign: &str, value: Value) -> Result<Value> {
        if sign == "&" {
            return self.address_of(value);
        }
        let value = self.operand(value)?;
        let ty = self.promoted(&value.ty);
        let operator = match sign {
            "*" if ty.pointee().is_some() => return Ok(Value::Place(self.pointed_at(value))),
            "!" => {
                let ty = self.negated_as(&value);
                let (value, zero) = (self.recast(value, &ty), self.literal(0, &ty));
                return Ok(Value::Scalar(self.comparison(
                    Comparison::Equal,
                    value,
                    zero,
                )));
            }
            "+" => return Ok(Value::Scalar(self.recast(value, &ty))),
            "-" if ty.is_arithmetic() => Unary::Negate,
            "~" if ty.int().is_some() => Unary::Complement,
            _ => return self.error(format!("`{sign}` does not apply to `{}`", value.ty)),
        };
        let value = Box::new(self.recast(value, &ty));
        Ok(Value::Scalar(
            self.node(ExprKind::Unary(operator, value), ty),
        ))
    }

    fn address_of(&mut self, value: Value) -> Result<Value> {
        if let Value::Functions(_) = value {
            return Ok(value);
        }
        let place = self.lvalue(value)?;
        self.address(place).map(Value::Scalar)
    }

    /// `left sign right`.
    pub fn binary(
        &mut self,
        operator: Operator,
        sign: &str,
        left: Value,
        right: Value,
    ) -> Result<Expr> {
        let (mut left, mut right) = (self.operand(left)?, self.operand(right)?);
        // `NULL` was a plain zero.
        if left.ty.is_float() && right.is_null() {
            right = self.literal(0, &left.ty);
        } else if right.ty.is_float() && left.is_null() {
            left = self.literal(0, &right.ty);
        }
        let types = (left.ty.clone(), right.ty.clone());
        let result = match operator {
            Operator::And => Some(self.node(ExprKind::And(left.into(), right.into()), self.int())),
            Operator::Or => Some(self.node(ExprKind::Or(left.into(), right.into()), self.int())),
            Operator::Compare(comparison) => self.compare(comparison, left, right)?,
            Operator::Arithmetic(operator) => self.calculate(operator, left, right),
        };
        match result {
            Some(result) => Ok(result),
            None => self.error(format!(
                "`{sign}` does not apply to `{}` and `{}`",
                types.0, types.1
            )),
        }
    }

    /// `array[index]`.
    pub fn subscript(&mut self, array: Value, index: Value) -> Result<Value> {
        let (array, index) = (self.operand(array)?, self.operand(index)?);
        let ty = array.ty.clone();
        match self.calculate(Binary::Add, array, index) {
            Some(sum) if sum.ty.pointee().is_some() => Ok(Value::Place(self.pointed_at(sum))),
            _ if ty.pointee().is_some() => self.error("a subscript must be a number"),
            _ => self.error(format!("a `{ty}` is neither an array nor a pointer")),
        }
    }

    fn calculate(&self, operator: Binary, left: Expr, right: Expr) -> Option<Expr> {
        match (operator, left.ty.pointee(), right.ty.pointee()) {
            (Binary::Add, Some((to, Reach::Segment)), Some((other, _))) => {
                let ty = if to.is_void() { other } else { to }.pointer(self.far());
                return Some(self.far_pointer(left, right, &ty));
            }
            (Binary::Add, Some(_), Some((_, Reach::Segment))) | (Binary::Add, None, Some(_)) => {
                return self.calculate(operator, right, left);
            }
            (Binary::Add, Some(_), None) => return self.advance(left, right, 1),
            (Binary::Subtract, Some(_), None) => return self.advance(left, right, -1),
            (Binary::Subtract, Some(_), Some(_)) => return self.distance(left, right),
            _ if !left.ty.is_arithmetic() || !right.ty.is_arithmetic() => return None,
            _ => {}
        }
        let common = self.common_type(&left.ty, &right.ty);
        let is_bitwise = matches!(operator, Binary::And | Binary::Or | Binary::Xor);
        if let Some(byte) = self.common_byte(&left.ty, &right.ty).filter(|_| is_bitwise) {
            let result = self.arithmetic(
                operator,
                self.recast(left, &common),
                self.recast(right, &common),
            );
            return Some(self.recast(result, &byte));
        }
        let (left_type, right_type) = match operator {
            Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => {
                (common.clone(), common)
            }
            _ if common.is_float() => return None,
            Binary::ShiftLeft | Binary::ShiftRight => {
                (self.promoted(&left.ty), self.promoted(&right.ty))
            }
            _ => (common.clone(), common),
        };
        Some(self.arithmetic(
            operator,
            self.widen(left, &left_type),
            self.widen(right, &right_type),
        ))
    }

    /// An operand as the type of its operation. A literal keeps its precision.
    fn widen(&self, value: Expr, ty: &Type) -> Expr {
        match value.kind {
            ExprKind::Int(number) if ty.is_float() && number.unsigned_abs() < 1 << 32 => {
                self.literal(number, ty)
            }
            _ => self.recast(value, ty),
        }
    }

    /// A pointer moved forwards or backwards by so many of what it points to.
    fn advance(&self, mut pointer: Expr, mut index: Expr, direction: i32) -> Option<Expr> {
        let (target, reach) = pointer
            .ty
            .pointee()
            .map(|(to, reach)| (to.clone(), reach))?;
        if index.ty.is_float() {
            index = self.recast(index, &self.long());
        }
        index.ty.int()?;
        let scale = direction * stride(&target)?;
        let mut ty = pointer.ty.clone();
        if reach == Reach::Segment {
            ty = target.pointer(self.far());
            pointer = self.repoint(pointer, &ty);
        } else if matches!(reach, Reach::Through(_) | Reach::Based(_)) {
            pointer = self.recast(pointer, &target.pointer(Reach::Near));
        }
        if let (ExprKind::Address(place), ExprKind::Int(count)) = (&mut pointer.kind, &index.kind)
            && let Ok(offset) = u16::try_from(
                count
                    .saturating_mul(scale.into())
                    .saturating_add(place.offset.into()),
            )
            && !matches!(place.kind, PlaceKind::At(_))
            && reach != Reach::Huge
        {
            place.offset = offset.into();
            return Some(pointer);
        }
        let moved = pointer.ty.clone();
        let moved = self.node(ExprKind::Offset(pointer.into(), index.into(), scale), moved);
        Some(self.recast(moved, &ty))
    }

    /// `left - right` for pointers. Only huge ones have their segments counted.
    fn distance(&self, left: Expr, right: Expr) -> Option<Expr> {
        let size = stride(left.ty.pointee()?.0)?;
        let reach = self.common_reach(&left.ty, &right.ty);
        let ty = match reach {
            Reach::Huge => self.long(),
            Reach::Far if self.dialect.compiler == Compiler::Borland => self.long(),
            _ => self.int(),
        };
        let number = |pointer| self.recast(self.ordinal(pointer, reach), &ty);
        let bytes = self.arithmetic(Binary::Subtract, number(left), number(right));
        Some(match size {
            1 => bytes,
            _ => self.arithmetic(Binary::Divide, bytes, self.literal(size.into(), &ty)),
        })
    }

    /// The number by which pointers of a reach are put in order.
    fn ordinal(&self, pointer: Expr, reach: Reach) -> Expr {
        let pointer = self.repoint(pointer, &Type::VOID.pointer(reach));
        match reach {
            Reach::Huge => self.node(
                ExprKind::Unary(Unary::Linear, pointer.into()),
                Type::integer(4, false),
            ),
            _ => self.recast(pointer, &self.unsigned()),
        }
    }

    /// The reach that can stand for two pointers.
    pub(super) fn common_reach(&self, a: &Type, b: &Type) -> Reach {
        match [a, b].map(|ty| ty.pointee().map(|to| to.1)) {
            [Some(Reach::Huge), _] | [_, Some(Reach::Huge)] => Reach::Huge,
            [Some(a), Some(b)] if a != b => self.far(),
            [a, b] => a.or(b).unwrap_or(self.far()),
        }
    }

    fn compare(&mut self, comparison: Comparison, left: Expr, right: Expr) -> Result<Option<Expr>> {
        if left.ty.is_arithmetic() && right.ty.is_arithmetic() {
            let ty = self.compared_as(&left, &right);
            return Ok(Some(self.comparison(
                comparison,
                self.widen(left, &ty),
                self.widen(right, &ty),
            )));
        }
        if left.ty.is_float() || right.ty.is_float() {
            return Ok(None);
        }
        let ty = self.common_pointer(&left, &right);
        let has_null = left.is_null() || right.is_null();
        let (mut left, mut right) = (self.convert(left, &ty)?, self.convert(right, &ty)?);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if let Some((_, reach)) = ty.pointee()
            && (!is_equality || reach == Reach::Huge)
            && !has_null
        {
            (left, right) = (self.ordinal(left, reach), self.ordinal(right, reach));
        }
        Ok(Some(self.comparison(comparison, left, right)))
    }

    /// The type in which two values meet when one is a pointer.
    pub(super) fn common_pointer(&self, left: &Expr, right: &Expr) -> Type {
        let (Some((a, _)), Some((b, _))) = (left.ty.pointee(), right.ty.pointee()) else {
            return if left.ty.is_arithmetic() {
                &right.ty
            } else {
                &left.ty
            }
            .clone();
        };
        if left.is_null() || right.is_null() {
            return if left.is_null() { &right.ty } else { &left.ty }.clone();
        }
        let is_base = a
            .record()
            .zip(b.record())
            .is_some_and(|(a, b)| self.derives(a, b));
        if is_base || a.is_void() { b } else { a }.pointer(self.common_reach(&left.ty, &right.ty))
    }

    pub(super) fn comparison(&self, comparison: Comparison, left: Expr, right: Expr) -> Expr {
        self.node(
            ExprKind::Compare(comparison, left.into(), right.into()),
            self.int(),
        )
    }

    /// `sizeof`.
    pub fn size_of(&self, ty: &Type) -> Result<Value> {
        let ty = ty.referent();
        if !ty.is_complete() && !ty.is_void() {
            return self.error(format!("the size of `{ty}` is not known"));
        }
        let size = ty.size().max(ty.is_void().into());
        let is_huge = size > 0xFFFF && !self.dialect.is_flat();
        let ty = if is_huge {
            Type::integer(4, false)
        } else {
            self.unsigned()
        };
        Ok(Value::Scalar(self.literal(size.into(), &ty)))
    }
}

/// How far apart objects of a type lie. GNU C counts bytes for `void`.
fn stride(ty: &Type) -> Option<i32> {
    (ty.is_complete() || ty.is_void()).then(|| ty.size().max(1) as i32)
}
