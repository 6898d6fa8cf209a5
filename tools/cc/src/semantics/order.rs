//! Borland's order of evaluation, where C leaves it open. Programs came to rely on it.
//!
//! Between two sequence points, `++n` happens first of all and `n++` last of all, so `n = n++` adds
//! one. Of two operands, the one that needs more registers goes first, and a call needs them all.

use super::Checker;
use crate::tree::{Binary, Expr, ExprKind, Place, PlaceKind, Statement};

/// The registers that a call is counted as needing.
const CALL: u32 = 100;

/// A variable, or a part of one: whether it is static, its number and the offset.
type Variable = (bool, usize, u32);

fn variable(place: &Place) -> Option<Variable> {
    match place.kind {
        PlaceKind::Local(id) => Some((false, id.0, place.offset)),
        PlaceKind::Symbol(id) => Some((true, id.0, place.offset)),
        _ => None,
    }
}

/// Whether each of its operands is evaluated as an expression of its own.
fn has_sequence_points(expr: &Expr) -> bool {
    use ExprKind::{After, And, Call, Choose, Or, Sequence};
    matches!(
        expr.kind,
        And(..) | Or(..) | Choose(..) | Sequence(..) | After(..) | Call(_)
    )
}

/// Lists each variable every time that it is read or written.
fn mentions(expr: &Expr, found: &mut Vec<Variable>) {
    if let ExprKind::Load(place) | ExprKind::Store(_, place) | ExprKind::Update { place, .. } =
        &expr.kind
    {
        found.extend(variable(place));
    }
    if !has_sequence_points(expr) {
        expr.operands()
            .into_iter()
            .for_each(|operand| mentions(operand, found));
    }
}

/// The steps that have been moved out of an expression.
#[derive(Default)]
struct Steps {
    mentions: Vec<Variable>,
    first: Vec<Expr>,
    last: Vec<Expr>,
}

impl Checker {
    pub(super) fn order_as_borland(&mut self, body: &mut [Statement]) {
        let end = self.at;
        for statement in body {
            statement.visit(&mut |inner| {
                if let Some(expr) = inner.expression_mut() {
                    self.at = expr.position;
                    self.order_whole(expr);
                }
            });
        }
        self.at = end;
    }

    /// Orders what lies between two sequence points, and returns the registers that it needs.
    fn order_whole(&mut self, expr: &mut Expr) -> u32 {
        let mut steps = Steps::default();
        mentions(expr, &mut steps.mentions);
        let weight = self.order(expr, &mut steps);
        if !steps.first.is_empty() || !steps.last.is_empty() {
            let mut value = std::mem::replace(expr, self.nothing());
            if value.ty.is_void() {
                steps
                    .first
                    .push(std::mem::replace(&mut value, self.nothing()));
            } else {
                value = self.hold(value, &mut steps.first);
            }
            steps.first.append(&mut steps.last);
            *expr = self.after(steps.first, value);
        }
        weight
    }

    fn order(&mut self, expr: &mut Expr, steps: &mut Steps) -> u32 {
        if has_sequence_points(expr) {
            let own = if matches!(expr.kind, ExprKind::Call(_)) {
                CALL
            } else {
                0
            };
            let inner = expr
                .operands_mut()
                .into_iter()
                .map(|operand| self.order_whole(operand))
                .max();
            return own.max(inner.unwrap_or(0).min(CALL));
        }
        if let ExprKind::Update {
            place,
            value,
            gives_old,
        } = &expr.kind
            && let Some(target) = variable(place)
            && steps
                .mentions
                .iter()
                .filter(|&&other| other == target)
                .count()
                > 1
            && is_by_constant(value)
        {
            let list = if *gives_old {
                &mut steps.last
            } else {
                &mut steps.first
            };
            let read = Expr {
                kind: ExprKind::Load(place.clone()),
                ty: expr.ty.clone(),
                position: expr.position,
            };
            list.push(std::mem::replace(expr, read));
            return 0;
        }
        let operands = expr.operands_mut().into_iter();
        let weights: Vec<_> = operands.map(|operand| self.order(operand, steps)).collect();
        let heaviest = weights.iter().copied().max().unwrap_or(0);
        // A long division is a call to the library, whose last argument is pushed first.
        let is_routine = matches!(
            expr.kind,
            ExprKind::Binary(Binary::Divide | Binary::Remainder, ..)
        ) && expr
            .ty
            .int()
            .is_some_and(|int| u32::from(int.bytes) > self.dialect.word_size());
        let (ExprKind::Binary(_, left, right)
        | ExprKind::Compare(_, left, right)
        | ExprKind::Offset(left, right, _)) = &mut expr.kind
        else {
            return heaviest;
        };
        if weights[1] >= CALL
            && (weights[1] > weights[0] || is_routine)
            && self.could_be_changed(left)
        {
            let mut first = Vec::new();
            let value = std::mem::replace(&mut **right, self.nothing());
            **right = self.hold(value, &mut first);
            *expr = self.after(first, std::mem::replace(expr, self.nothing()));
        }
        heaviest + u32::from(weights[0] == weights[1] && heaviest >= CALL)
    }

    /// Whether a call could change an expression's value, or notice it being evaluated.
    fn could_be_changed(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Load(place) => match place.kind {
                PlaceKind::Local(id) => self.body.function.locals[id.0].in_memory,
                PlaceKind::Register(_) => false,
                _ => true,
            },
            ExprKind::Call(_) => true,
            _ => expr
                .operands()
                .into_iter()
                .any(|operand| self.could_be_changed(operand)),
        }
    }
}

/// Whether an update's new value depends on the old one alone.
fn is_by_constant(value: &Expr) -> bool {
    use ExprKind::{Binary, Convert, Float, Int, Loaded, Offset};
    matches!(
        value.kind,
        Int(_) | Float(_) | Loaded | Convert(_) | Binary(..) | Offset(..)
    ) && value.operands().into_iter().all(is_by_constant)
}
