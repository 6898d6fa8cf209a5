//! Working out expressions before the program runs.

use super::{Checker, Value};
use crate::diagnostic::Result;
use crate::tree::{
    AddressPart, Binary, Comparison, Expr, ExprKind, Place, PlaceKind, SymbolId, Unary,
};
use crate::types::{Float, Int, Kind, Reach, Scalar, Type};

/// A value that is known once the program is laid out.
#[derive(Clone, Copy)]
pub(super) enum Constant {
    Int(i64),
    Float(f64),
    Address(SymbolId, i32, AddressPart),
}

/// The integer type that holds the bits of an integer or a pointer.
pub(super) fn bits_of(ty: &Type) -> Option<Int> {
    match ty.scalar()? {
        Scalar::Int(int) => Some(int),
        Scalar::Pointer(_) => Type::integer(ty.size() as u8, false).int(),
        Scalar::Float(_) => None,
    }
}

impl Checker {
    /// The value of an integer expression that the language needs to be constant.
    pub fn constant_int(&mut self, value: Value, what: &str) -> Result<i64> {
        let mut value = self.operand(value)?;
        if value.ty.is_float() {
            value = self.recast(value, &self.long());
        }
        match self.evaluate(&value) {
            Some(Constant::Int(value)) => Ok(value),
            _ => self.error(format!("{what} must be a constant integer")),
        }
    }

    /// The node, or its result if its operands are literal integers, or it rounds a literal.
    pub(super) fn folded(&self, expr: Expr) -> Expr {
        let is_literal = |operand: &&Expr| matches!(operand.kind, ExprKind::Int(_));
        let operands = expr.operands();
        let is_float_cast = matches!(&expr.kind, ExprKind::Convert(it) if matches!(it.kind, ExprKind::Float(_)))
            && expr.ty.is_float();
        if operands.is_empty() || !(is_float_cast || operands.iter().all(is_literal)) {
            return expr;
        }
        match self.evaluate(&expr) {
            Some(Constant::Int(value)) => Expr {
                kind: ExprKind::Int(value),
                ..expr
            },
            Some(Constant::Float(value)) => Expr {
                kind: ExprKind::Float(value),
                ..expr
            },
            _ => expr,
        }
    }

    pub(super) fn evaluate(&self, expr: &Expr) -> Option<Constant> {
        let ty = &expr.ty;
        let int = |operand| match self.evaluate(operand)? {
            Constant::Int(value) => Some(value),
            _ => None,
        };
        let passes = |operand| {
            Some(match self.evaluate(operand)? {
                Constant::Int(value) => value != 0,
                Constant::Float(value) => value != 0.0,
                Constant::Address(..) => true,
            })
        };
        let value = match &expr.kind {
            ExprKind::Int(value) => Constant::Int(*value),
            ExprKind::Float(value) => Constant::Float(*value),
            ExprKind::Load(place) => Constant::Int(self.constant_in(place)?),
            ExprKind::Address(Place {
                kind: PlaceKind::Symbol(symbol),
                offset,
                ..
            }) => {
                let Scalar::Pointer(reach) = ty.scalar()? else {
                    return None;
                };
                Constant::Address(*symbol, *offset as i32, AddressPart::Pointer(reach))
            }
            ExprKind::Convert(operand) => convert(self.evaluate(operand)?, &operand.ty, ty)?,
            ExprKind::FarPointer(segment, offset) => {
                let shift = if self.dialect.is_flat() { 4 } else { 16 };
                Constant::Int((int(segment)? << shift) + int(offset)?)
            }
            ExprKind::Unary(operator, operand) => match (operator, self.evaluate(operand)?) {
                (Unary::Negate, Constant::Float(value)) => Constant::Float(-value),
                (Unary::Negate, Constant::Int(value)) => Constant::Int(value.wrapping_neg()),
                (Unary::Complement, Constant::Int(value)) => Constant::Int(!value),
                (Unary::Linear, Constant::Int(value)) => Constant::Int(linear(value)),
                _ => return None,
            },
            ExprKind::Binary(operator, left, right) => {
                binary(*operator, self.evaluate(left)?, self.evaluate(right)?, ty)?
            }
            ExprKind::Compare(comparison, left, right) => {
                let (a, b) = (self.evaluate(left)?, self.evaluate(right)?);
                Constant::Int(compare(*comparison, a, b, &left.ty)?.into())
            }
            ExprKind::Offset(pointer, index, scale) => offset(
                self.evaluate(pointer)?,
                int(index)?.wrapping_mul((*scale).into()),
                ty,
            )?,
            ExprKind::And(a, b) => Constant::Int((passes(a)? && passes(b)?).into()),
            ExprKind::Or(a, b) => Constant::Int((passes(a)? || passes(b)?).into()),
            ExprKind::Choose(test, a, b) => self.evaluate(if passes(test)? { a } else { b })?,
            _ => return None,
        };
        Some(match value {
            Constant::Int(value) => Constant::Int(bits_of(ty)?.wrap(value)),
            other => other,
        })
    }

    /// The value of a `const` integer variable.
    fn constant_in(&self, place: &Place) -> Option<i64> {
        match place.kind {
            _ if place.offset != 0 || !place.ty.is_const || place.ty.int().is_none() => None,
            PlaceKind::Symbol(symbol) => self.constants.get(&symbol).copied(),
            PlaceKind::Local(local) => self.body.constants.get(&local).copied(),
            _ => None,
        }
    }
}

fn linear(far: i64) -> i64 {
    (far >> 16 << 4) + (far & 0xFFFF)
}

fn convert(value: Constant, from: &Type, to: &Type) -> Option<Constant> {
    let rounded = |value: f64| match to.kind {
        Kind::Float(Float::Single) => f64::from(value as f32),
        _ => value,
    };
    Some(match value {
        Constant::Int(value) if to.is_float() => {
            let is_signed = bits_of(from)?.signed;
            Constant::Float(rounded(if is_signed {
                value as f64
            } else {
                value as u64 as f64
            }))
        }
        Constant::Float(value) if to.is_float() => Constant::Float(rounded(value)),
        Constant::Float(value) => Constant::Int(value as i64),
        Constant::Int(_) => value,
        Constant::Address(..) if to.is_float() => return None,
        Constant::Address(symbol, addend, part) => match (part, to.size()) {
            (AddressPart::Pointer(Reach::Far | Reach::Huge), 2) => {
                Constant::Address(symbol, addend, AddressPart::Pointer(Reach::Near))
            }
            (_, 2) if from.size() == 2 || part == AddressPart::Segment => value,
            (_, 4) => value,
            _ => return None,
        },
    })
}

fn binary(operator: Binary, left: Constant, right: Constant, ty: &Type) -> Option<Constant> {
    Some(match (left, right) {
        (Constant::Int(a), Constant::Int(b)) => {
            Constant::Int(integer(operator, a, b, bits_of(ty)?)?)
        }
        (Constant::Float(a), Constant::Float(b)) => Constant::Float(match operator {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            _ => a / b,
        }),
        (Constant::Address(symbol, addend, AddressPart::Pointer(reach)), Constant::Int(b)) => {
            let is_far = matches!(reach, Reach::Far | Reach::Huge);
            let (by, part) = match (operator, b) {
                (Binary::Add, _) => (b as i32, AddressPart::Pointer(reach)),
                (Binary::Subtract, _) => (b.wrapping_neg() as i32, AddressPart::Pointer(reach)),
                (Binary::ShiftRight, 16) if is_far => (0, AddressPart::Segment),
                (Binary::And, 0xFFFF) if is_far => (0, AddressPart::Pointer(Reach::Near)),
                _ => return None,
            };
            Constant::Address(symbol, addend.wrapping_add(by), part)
        }
        (Constant::Address(a, first, _), Constant::Address(b, second, _))
            if a == b && operator == Binary::Subtract =>
        {
            Constant::Int(i64::from(first) - i64::from(second))
        }
        _ => return None,
    })
}

fn integer(operator: Binary, a: i64, b: i64, int: Int) -> Option<i64> {
    let count = u32::try_from(b).ok().filter(|&count| count < 64);
    Some(match operator {
        Binary::Add => a.wrapping_add(b),
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::Divide if int.signed => a.checked_div(b)?,
        Binary::Divide => (a as u64).checked_div(b as u64)? as i64,
        Binary::Remainder if int.signed => a.checked_rem(b)?,
        Binary::Remainder => (a as u64).checked_rem(b as u64)? as i64,
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::ShiftLeft => a << count?,
        Binary::ShiftRight if int.signed => a >> count?,
        Binary::ShiftRight => (a as u64 >> count?) as i64,
    })
}

fn compare(comparison: Comparison, left: Constant, right: Constant, ty: &Type) -> Option<bool> {
    let order = match (left, right) {
        (Constant::Int(a), Constant::Int(b)) if bits_of(ty)?.signed => a.cmp(&b),
        (Constant::Int(a), Constant::Int(b)) => (a as u64).cmp(&(b as u64)),
        (Constant::Float(a), Constant::Float(b)) => a.partial_cmp(&b)?,
        _ => return None,
    };
    Some(match comparison {
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
        Comparison::Less => order.is_lt(),
        Comparison::LessOrEqual => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::GreaterOrEqual => order.is_ge(),
    })
}

fn offset(pointer: Constant, by: i64, ty: &Type) -> Option<Constant> {
    Some(match (pointer, ty.scalar()?) {
        (Constant::Address(symbol, addend, part), _) => {
            Constant::Address(symbol, addend.wrapping_add(by as i32), part)
        }
        (Constant::Int(far), Scalar::Pointer(Reach::Far)) => {
            Constant::Int(far & !0xFFFF | far.wrapping_add(by) & 0xFFFF)
        }
        (Constant::Int(huge), Scalar::Pointer(Reach::Huge)) => {
            let address = linear(huge).wrapping_add(by);
            Constant::Int(address >> 4 << 16 | address & 15)
        }
        (Constant::Int(address), _) => Constant::Int(address.wrapping_add(by)),
        (Constant::Float(_), _) => return None,
    })
}
