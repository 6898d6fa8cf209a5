//! Conversions: the implicit ones, and casts.

use super::{Checker, Value};
use crate::diagnostic::Result;
use crate::dialect::Compiler;
use crate::tree::{Binary, Callee, Comparison, Expr, ExprKind, PlaceKind};
use crate::types::{Kind, Rank, Reach, Segment, Type};

impl Expr {
    /// Whether it is a literal zero, which suits any pointer.
    pub(super) fn is_null(&self) -> bool {
        matches!(self.kind, ExprKind::Int(0)) && !self.ty.is_void()
    }
}

impl Checker {
    /// Converts a value to a scalar type, as assignment does.
    pub(super) fn coerce(&mut self, value: Value, to: &Type) -> Result<Expr> {
        let value = self.scalar_for(value, to)?;
        let is_mixed = value.ty.pointee().is_some() != to.pointee().is_some();
        let is_bool = to.int().is_some_and(|int| int.rank == Rank::Bool);
        // DJGPP's C++ only warned.
        let is_strict = self.is_cpp && self.dialect.compiler != Compiler::Djgpp;
        if is_strict && is_mixed && !is_bool && !value.is_null() {
            return self.error(format!(
                "`{}` does not convert to `{to}` without a cast",
                value.ty
            ));
        }
        self.convert(value, to)
    }

    /// The value as a scalar, choosing among overloads and conversions by what is wanted.
    fn scalar_for(&mut self, value: Value, wanted: &Type) -> Result<Expr> {
        if let Value::Functions(set) = &value
            && let Some(function) = self.function_of_type(&set.functions, wanted)
        {
            return self.function_pointer(function);
        }
        let value = self.converted_from_class(value, Some(wanted))?;
        if let ty @ Type {
            kind: Kind::Record(_),
            ..
        } = self.type_of(&value)
        {
            return self.error(format!(
                "`{}` does not convert to `{}`",
                ty.plain(),
                wanted.plain()
            ));
        }
        self.operand(value)
    }

    /// `(to) value`.
    pub fn cast(&mut self, value: Value, to: &Type) -> Result<Value> {
        Ok(match &to.kind {
            Kind::Void => {
                let value = self.discard(value)?;
                Value::Scalar(self.recast(value, to))
            }
            Kind::Reference(referent, reach) => {
                let place = self.object(value)?;
                let address = self.address(place)?;
                let address = self.convert(address, &referent.pointer(*reach))?;
                Value::Place(self.pointed_at(address))
            }
            Kind::Record(_) if self.type_of(&value).kind == to.kind => value,
            Kind::Record(_) => self.constructed(to, vec![value])?,
            Kind::Array(..) | Kind::Function(_) => {
                return self.error(format!("nothing can be cast to `{to}`"));
            }
            _ => {
                let value = self.scalar_for(value, to)?;
                Value::Scalar(self.convert(value, to)?)
            }
        })
    }

    /// Converts one scalar to another, as a cast does.
    pub(super) fn convert(&mut self, value: Expr, to: &Type) -> Result<Expr> {
        let from = value.ty.clone();
        let is_bool = |ty: &Type| ty.int().is_some_and(|int| int.rank == Rank::Bool);
        Ok(match (&from.kind, &to.kind) {
            _ if to.scalar().is_none() || from.is_void() => {
                return self.error(format!("`{from}` does not convert to `{to}`"));
            }
            _ if is_bool(to) && !is_bool(&from) => {
                let zero = self.literal(0, &from);
                self.recast(self.comparison(Comparison::NotEqual, value, zero), to)
            }
            (Kind::Pointer(..), _) | (_, Kind::Pointer(..))
                if value.is_null() && !to.is_reference() =>
            {
                self.literal(0, to)
            }
            (Kind::Pointer(..), Kind::Pointer(..)) => {
                let value = self.related_pointer(value, to)?;
                self.repoint(value, to)
            }
            (Kind::MemberPointer(..), Kind::MemberPointer(..)) => self.related_member(value, to)?,
            _ if from.is_arithmetic() != to.is_arithmetic()
                && (from.is_float() || to.is_float()) =>
            {
                return self.error(format!("`{from}` does not convert to `{to}`"));
            }
            (Kind::Pointer(target, Reach::Near), _)
                if to.size() > 2 && !matches!(value.kind, ExprKind::Int(_)) =>
            {
                self.recast(self.repoint(value, &target.pointer(Reach::Far)), to)
            }
            // An undeclared function that is used as a pointer has returned all of one.
            (_, Kind::Pointer(..)) if self.is_undeclared_call(&value) => Expr {
                ty: to.plain(),
                ..value
            },
            _ => self.recast(value, to),
        })
    }

    fn is_undeclared_call(&self, value: &Expr) -> bool {
        let ExprKind::Call(call) = &value.kind else {
            return false;
        };
        let Callee::Direct(symbol) = call.callee else {
            return false;
        };
        let symbol = &self.unit.symbols[symbol.0];
        (symbol
            .ty
            .signature()
            .filter(|_| symbol.definition.is_none()))
        .is_some_and(|signature| !signature.has_prototype && signature.result == self.int())
    }

    /// Converts a pointer to one of any reach.
    pub(super) fn repoint(&self, mut value: Expr, to: &Type) -> Expr {
        let (Some((target, from)), Some((_, reach))) = (value.ty.pointee(), to.pointee()) else {
            return self.recast(value, to);
        };
        let usual = if target.signature().is_some() {
            Segment::Cs
        } else {
            Segment::Ds
        };
        let word = Type::integer(2, false);
        let is_named = matches!(&value.kind, ExprKind::Address(place) if !matches!(place.kind, PlaceKind::At(_)));
        let is_whole = |reach| matches!(reach, Reach::Far | Reach::Huge | Reach::Flat);
        if is_named && (is_whole(reach) || reach == Reach::Near) {
            return Expr {
                ty: to.plain(),
                ..value
            };
        }
        if reach == Reach::Segment && from != reach {
            value = self.repoint(value, &Type::VOID.pointer(self.far()));
            let shift = self.literal(if self.dialect.is_flat() { 4 } else { 16 }, &self.int());
            let bits = self.recast(value, &Type::integer(4, false));
            return self.recast(self.arithmetic(Binary::ShiftRight, bits, shift), to);
        }
        let (segment, offset) = match from {
            _ if from == reach || is_whole(from) => return self.recast(value, to),
            Reach::Segment if !is_whole(reach) => return self.sequence(value, self.literal(0, to)),
            _ if !is_whole(reach) => return self.recast(value, to),
            Reach::Segment => (value, self.literal(0, &word)),
            Reach::Through(segment) => (self.segment_register(segment), value),
            Reach::Based(base) => (self.bases[base as usize].clone(), value),
            _ => (self.segment_register(usual), value),
        };
        self.far_pointer(segment, offset, to)
    }

    pub(super) fn far_pointer(&self, segment: Expr, offset: Expr, ty: &Type) -> Expr {
        let word = |part| Box::new(self.recast(part, &Type::integer(2, false)));
        self.node(
            ExprKind::FarPointer(word(segment), word(offset)),
            ty.plain(),
        )
    }

    /// The reach of pointers that are `__based` on a static segment or a constant.
    pub fn based_on(&mut self, base: Value) -> Result<Reach> {
        let base = self.operand(base)?;
        let is_static = match &base.kind {
            ExprKind::Load(place) => matches!(place.kind, PlaceKind::Symbol(_)),
            _ => self.evaluate(&base).is_some(),
        };
        if !is_static || base.ty.size() != 2 {
            return self
                .error("a `__based` pointer's base must be a constant or a static `__segment`");
        }
        self.bases.push(base);
        Ok(Reach::Based(self.bases.len() as u32 - 1))
    }

    /// Microsoft's `segment :> offset`.
    pub fn join_segment(&mut self, segment: Value, offset: Value) -> Result<Value> {
        let (segment, offset) = (self.operand(segment)?, self.operand(offset)?);
        let target = offset.ty.pointee().map_or(Type::VOID, |to| to.0.clone());
        Ok(Value::Scalar(self.far_pointer(
            segment,
            offset,
            &target.pointer(self.far()),
        )))
    }
}
