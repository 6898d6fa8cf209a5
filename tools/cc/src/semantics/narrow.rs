//! Where Borland C++ 3.1 did not widen operands as the standard says. Programs were tested so.

use super::Checker;
use super::constant::Constant;
use crate::dialect::Compiler;
use crate::tree::{Expr, ExprKind};
use crate::types::{Int, Rank, Type};

impl Checker {
    fn is_narrow(&self) -> bool {
        self.dialect.compiler == Compiler::Borland && !self.dialect.is_flat()
    }

    /// Two `char`s meet as a `char` in comparisons, `?:`, `&`, `|` and `^`: unsigned if either is.
    pub(super) fn common_byte(&self, left: &Type, right: &Type) -> Option<Type> {
        let byte = |ty: &Type| {
            ty.int()
                .filter(|int| int.rank == Rank::Char && self.is_narrow())
        };
        Some(self.integer_type(Rank::Char, byte(left)?.signed & byte(right)?.signed))
    }

    /// The type in which two numbers are compared.
    ///
    /// A constant takes the type of a signed operand that could hold it, so `-1 < sizeof(long)` fails
    /// but `n < sizeof(long)` holds when `n` is -1.
    pub(super) fn compared_as(&self, left: &Expr, right: &Expr) -> Type {
        let constant = |operand: &Expr| match (&operand.kind, self.evaluate(operand)?) {
            (ExprKind::Load(_), _) if !self.is_cpp => None,
            (_, Constant::Int(value)) if operand.ty.size() <= 4 => Some(i64::from(value as i32)),
            _ => None,
        };
        let holds = |int: Int, value| int.signed && int.bytes <= 2 && int.wrap(value) == value;
        let is_short =
            |operand: &Expr, value| operand.ty.int().is_some_and(|int| holds(int, value));
        match self.is_narrow().then(|| (constant(left), constant(right))) {
            Some((None, Some(value))) if is_short(left, value) && right.ty.size() > 1 => self.int(),
            Some((Some(value), None)) if is_short(right, value) && left.ty.size() > 1 => self.int(),
            _ => (self.common_byte(&left.ty, &right.ty))
                .unwrap_or_else(|| self.common_type(&left.ty, &right.ty)),
        }
    }

    /// The type in which `!` tests a value. It sees only the low word of a `long` constant.
    pub(super) fn negated_as(&self, value: &Expr) -> Type {
        match value.kind {
            ExprKind::Int(_)
                if self.is_narrow() && value.ty.size() == 4 && value.ty.int().is_some() =>
            {
                self.int()
            }
            _ => self.promoted(&value.ty),
        }
    }
}
