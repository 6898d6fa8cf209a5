//! Visiting the parts of the tree.

use super::{Argument, Callee, Expr, ExprKind, PlaceKind, Statement, StatementKind};

/// Defines a method that lists an expression's operands, by shared or unique reference.
macro_rules! operands {
    ($name:ident $(, $unique:tt)?) => {
        /// The expressions directly inside this one, apart from those in statements.
        pub fn $name(&$($unique)? self) -> Vec<&$($unique)? Expr> {
            let (mut values, mut places): (Vec<&$($unique)? Expr>, _) = (Vec::new(), Vec::new());
            match &$($unique)? self.kind {
                ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Loaded => {}
                ExprKind::Load(place) | ExprKind::Address(place) => places.push(place),
                ExprKind::Convert(a) | ExprKind::Unary(_, a) | ExprKind::After(_, a) => values.push(a),
                ExprKind::FarPointer(a, b)
                | ExprKind::Binary(_, a, b)
                | ExprKind::Compare(_, a, b)
                | ExprKind::Offset(a, b, _)
                | ExprKind::And(a, b)
                | ExprKind::Or(a, b)
                | ExprKind::Sequence(a, b) => values = vec![a, b],
                ExprKind::Choose(a, b, c) => values = vec![a, b, c],
                ExprKind::Store(value, place) | ExprKind::Update { place, value, .. } => {
                    values.push(value);
                    places.push(place);
                }
                ExprKind::Copy(from, to) => places = vec![from, to],
                ExprKind::Call(call) => {
                    for argument in &$($unique)? call.arguments {
                        match argument {
                            Argument::Value(value) => values.push(value),
                            Argument::Bytes(place) => places.push(place),
                        }
                    }
                    if let Callee::Indirect(pointer) = &$($unique)? call.callee {
                        values.push(pointer);
                    }
                }
            }
            for place in places {
                if let PlaceKind::At(pointer) = &$($unique)? place.kind {
                    values.push(pointer);
                }
            }
            values
        }
    };
}

impl Expr {
    operands!(operands);
    operands!(operands_mut, mut);

    /// Whether it may store something or call a function.
    pub fn has_effects(&self) -> bool {
        use ExprKind::{After, Call, Copy, Store, Update};
        matches!(
            self.kind,
            After(..) | Store(..) | Update { .. } | Copy(..) | Call(_)
        ) || self.operands().into_iter().any(Self::has_effects)
    }

    /// Whether evaluating it calls a function.
    pub fn has_call(&self) -> bool {
        matches!(self.kind, ExprKind::Call(_)) || self.operands().into_iter().any(Self::has_call)
    }
}

impl Statement {
    /// The expression that it evaluates itself.
    pub fn expression_mut(&mut self) -> Option<&mut Expr> {
        match &mut self.kind {
            StatementKind::Evaluate(value)
            | StatementKind::If(value, ..)
            | StatementKind::Switch { value, .. } => Some(value),
            StatementKind::Loop { test: value, .. } | StatementKind::Return(value) => {
                value.as_mut()
            }
            _ => None,
        }
    }

    /// Visits the statements inside it, those in expressions too, and then itself.
    pub fn visit(&mut self, visitor: &mut dyn FnMut(&mut Self)) {
        fn search(expr: &mut Expr, visitor: &mut dyn FnMut(&mut Statement)) {
            if let ExprKind::After(statements, _) = &mut expr.kind {
                statements.iter_mut().for_each(|inner| inner.visit(visitor));
            }
            for operand in expr.operands_mut() {
                search(operand, visitor);
            }
        }
        if let Some(expr) = self.expression_mut() {
            search(expr, visitor);
        }
        let (first, second): (_, &mut [Self]) = match &mut self.kind {
            StatementKind::Block(_, body) | StatementKind::Loop { body, .. } => (body, &mut []),
            StatementKind::If(_, then, otherwise) => (then, otherwise),
            _ => return visitor(self),
        };
        for inner in first.iter_mut().chain(second) {
            inner.visit(visitor);
        }
        visitor(self);
    }
}
