//! Visits every part of a tree, parents first and in the order of the source.

use crate::tree::{Argument, Callee, Expr, ExprKind, Place, PlaceKind, Statement, StatementKind};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Statement(&'a Statement),
    Expr(&'a Expr),
    /// A place, and the expression that names it.
    Place(&'a Place, &'a Expr),
}

pub fn walk<'a>(statements: &'a [Statement], visit: &mut dyn FnMut(Node<'a>)) {
    for statement in statements {
        visit(Node::Statement(statement));
        match &statement.kind {
            StatementKind::Evaluate(value)
            | StatementKind::Switch { value, .. }
            | StatementKind::Return(Some(value)) => walk_expr(value, visit),
            StatementKind::Block(_, body) => walk(body, visit),
            StatementKind::If(test, yes, no) => {
                walk_expr(test, visit);
                walk(yes, visit);
                walk(no, visit);
            }
            StatementKind::Loop { test, body, .. } => {
                test.iter().for_each(|test| walk_expr(test, visit));
                walk(body, visit);
            }
            StatementKind::Label(_)
            | StatementKind::Goto(_)
            | StatementKind::Return(None)
            | StatementKind::Assembly(_) => {}
        }
    }
}

pub fn walk_expr<'a>(expr: &'a Expr, visit: &mut dyn FnMut(Node<'a>)) {
    visit(Node::Expr(expr));
    match &expr.kind {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Loaded => {}
        ExprKind::Load(place) | ExprKind::Address(place) => walk_place(place, expr, visit),
        ExprKind::Convert(value) | ExprKind::Unary(_, value) => walk_expr(value, visit),
        ExprKind::FarPointer(left, right)
        | ExprKind::Binary(_, left, right)
        | ExprKind::Compare(_, left, right)
        | ExprKind::Offset(left, right, _)
        | ExprKind::And(left, right)
        | ExprKind::Or(left, right)
        | ExprKind::Sequence(left, right) => {
            walk_expr(left, visit);
            walk_expr(right, visit);
        }
        ExprKind::Choose(test, yes, no) => {
            for part in [test, yes, no] {
                walk_expr(part, visit);
            }
        }
        ExprKind::After(statements, value) => {
            walk(statements, visit);
            walk_expr(value, visit);
        }
        ExprKind::Store(value, place) | ExprKind::Update { place, value, .. } => {
            walk_place(place, expr, visit);
            walk_expr(value, visit);
        }
        ExprKind::Copy(from, to) => {
            walk_place(from, expr, visit);
            walk_place(to, expr, visit);
        }
        ExprKind::Call(call) => {
            for argument in &call.arguments {
                match argument {
                    Argument::Value(value) => walk_expr(value, visit),
                    Argument::Bytes(place) => walk_place(place, expr, visit),
                }
            }
            if let Callee::Indirect(pointer) = &call.callee {
                walk_expr(pointer, visit);
            }
        }
    }
}

fn walk_place<'a>(place: &'a Place, owner: &'a Expr, visit: &mut dyn FnMut(Node<'a>)) {
    visit(Node::Place(place, owner));
    if let PlaceKind::At(pointer) = &place.kind {
        walk_expr(pointer, visit);
    }
}
