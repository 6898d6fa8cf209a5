//! Making nodes of the tree, with no checks.

use super::Checker;
use crate::tree::{
    Binary, Expr, ExprKind, Local, LocalId, Place, PlaceKind, Register, Statement, StatementKind,
};
use crate::types::{Scalar, Segment, Type};

impl Place {
    /// The whole of something.
    pub(super) fn whole(kind: PlaceKind, ty: Type) -> Self {
        Self {
            kind,
            offset: 0,
            bits: None,
            ty,
        }
    }
}

/// Whether values of two types have the same bits and arithmetic.
pub(super) fn held_alike(a: &Type, b: &Type) -> bool {
    match (a.scalar(), b.scalar()) {
        (Some(Scalar::Int(a)), Some(Scalar::Int(b))) => (a.bytes, a.signed) == (b.bytes, b.signed),
        (a, b) => a.is_some() && a == b,
    }
}

impl Checker {
    pub fn node(&self, kind: ExprKind, ty: Type) -> Expr {
        self.folded(Expr {
            kind,
            ty,
            position: self.at,
        })
    }

    pub fn statement(&self, kind: StatementKind) -> Statement {
        Statement {
            kind,
            position: self.at,
        }
    }

    /// An integer or a pointer with these bits.
    pub fn literal(&self, value: i64, ty: &Type) -> Expr {
        let kind = match super::constant::bits_of(ty) {
            Some(int) => ExprKind::Int(int.wrap(value)),
            None if ty.is_float() => ExprKind::Float(value as f64),
            None => ExprKind::Int(0),
        };
        self.node(kind, ty.plain())
    }

    pub fn nothing(&self) -> Expr {
        self.literal(0, &Type::VOID)
    }

    pub(super) fn load(&self, place: Place) -> Expr {
        let ty = place.ty.plain();
        self.node(ExprKind::Load(place), ty)
    }

    pub(super) fn store(&self, value: Expr, place: Place) -> Expr {
        let ty = place.ty.plain();
        self.node(ExprKind::Store(Box::new(value), place), ty)
    }

    /// The same bits as another type, cut short or extended.
    pub(super) fn recast(&self, value: Expr, ty: &Type) -> Expr {
        if held_alike(&value.ty, ty) || value.ty.is_void() {
            return Expr {
                ty: ty.plain(),
                ..value
            };
        }
        self.node(ExprKind::Convert(Box::new(value)), ty.plain())
    }

    pub(super) fn arithmetic(&self, operator: Binary, left: Expr, right: Expr) -> Expr {
        let ty = left.ty.clone();
        self.node(
            ExprKind::Binary(operator, Box::new(left), Box::new(right)),
            ty,
        )
    }

    pub(super) fn choice(&self, test: Expr, then: Expr, otherwise: Expr) -> Expr {
        let ty = then.ty.clone();
        self.node(
            ExprKind::Choose(Box::new(test), Box::new(then), Box::new(otherwise)),
            ty,
        )
    }

    /// Evaluates `action` if `test` passes.
    pub(super) fn when(&self, test: Expr, action: Expr) -> Expr {
        self.choice(test, self.recast(action, &Type::VOID), self.nothing())
    }

    /// Evaluates `first`, and then gives `value`.
    pub(super) fn sequence(&self, first: Expr, value: Expr) -> Expr {
        if matches!(first.kind, ExprKind::Int(_)) {
            return value;
        }
        let ty = value.ty.clone();
        self.node(ExprKind::Sequence(Box::new(first), Box::new(value)), ty)
    }

    /// Evaluates each of `actions`, and then gives `value`.
    pub(super) fn after(&self, mut actions: Vec<Expr>, value: Expr) -> Expr {
        actions.retain(|action| !matches!(action.kind, ExprKind::Int(_)));
        if actions.len() <= 1 {
            return self.sequence(actions.pop().unwrap_or_else(|| self.nothing()), value);
        }
        let ty = value.ty.clone();
        self.node(
            ExprKind::After(self.evaluating(actions), Box::new(value)),
            ty,
        )
    }

    /// A statement for each action that does something.
    pub(super) fn evaluating(&self, actions: impl IntoIterator<Item = Expr>) -> Vec<Statement> {
        let actions = actions
            .into_iter()
            .filter(|action| !matches!(action.kind, ExprKind::Int(_)));
        let statement = |action: Expr| Statement {
            position: action.position,
            kind: StatementKind::Evaluate(action),
        };
        actions.map(statement).collect()
    }

    pub(super) fn new_local(&mut self, name: &str, ty: &Type) -> Place {
        let locals = &mut self.body.function.locals;
        locals.push(Local {
            name: name.into(),
            ty: ty.clone(),
            argument_offset: None,
            in_memory: ty.scalar().is_none() || ty.is_volatile,
        });
        Place::whole(PlaceKind::Local(LocalId(locals.len() - 1)), ty.clone())
    }

    pub(super) fn temporary(&mut self, ty: &Type) -> Place {
        self.new_local("", &ty.plain())
    }

    /// An expression that evaluates `value`, and one that gives it again afterwards.
    pub(super) fn keep(&mut self, value: Expr) -> (Expr, Expr) {
        let is_fixed = match &value.kind {
            ExprKind::Address(place) => !matches!(place.kind, PlaceKind::At(_)),
            kind => matches!(kind, ExprKind::Int(_) | ExprKind::Float(_)),
        };
        if is_fixed {
            return (value.clone(), value);
        }
        let kept = match value.ty.is_float() {
            true => self.temporary(&self.long_double()),
            false => self.temporary(&value.ty),
        };
        let (ty, value) = (value.ty.clone(), self.recast(value, &kept.ty));
        let first = self.recast(self.store(value, kept.clone()), &ty);
        (first, self.recast(self.load(kept), &ty))
    }

    /// Evaluates `value` as one of `actions`, and returns an expression that gives it again.
    pub(super) fn hold(&mut self, value: Expr, actions: &mut Vec<Expr>) -> Expr {
        let (first, again) = self.keep(value);
        actions.extend(first.has_effects().then_some(first));
        again
    }

    pub(super) fn segment_register(&self, segment: Segment) -> Expr {
        let register = PlaceKind::Register(Register::Segment(segment));
        self.load(Place::whole(register, Type::integer(2, false)))
    }
}
