//! Reaching the members and the bases of an object, directly and through pointers to members.

use std::rc::Rc;

use super::class::Parent;
use super::special::Synthetic;
use super::value::Overloads;
use super::{Checker, DESTRUCTOR, Entity, FunctionId, Value};
use crate::diagnostic::Result;
use crate::tree::{Binary, Expr, ExprKind, Place};
use crate::types::{Field, Kind, Record, Type};

impl Checker {
    /// The steps from a class to one of its bases.
    pub(super) fn path_to_base(&self, class: &Record, base: &Record) -> Option<Vec<Parent>> {
        if class == base {
            return Some(Vec::new());
        }
        self.class(class).parents.iter().find_map(|parent| {
            let mut path = self.path_to_base(&parent.record, base)?;
            path.insert(0, parent.clone());
            Some(path)
        })
    }

    /// Whether a class is another or derives from it.
    pub fn derives(&self, class: &Record, base: &Record) -> bool {
        self.path_to_base(class, base).is_some()
    }

    /// The direct bases of a class.
    pub fn bases_of(&self, class: &Record) -> Vec<Rc<Record>> {
        self.class(class)
            .parents
            .iter()
            .map(|parent| parent.record.clone())
            .collect()
    }

    /// The part of an object that is one of its bases.
    pub(super) fn base_of(&mut self, object: Place, base: &Record) -> Result<Place> {
        match object
            .ty
            .record()
            .and_then(|class| self.path_to_base(class, base))
        {
            Some(path) => self.follow(object, &path),
            None => self.error(format!(
                "a `{}` is not a `{}`",
                object.ty.plain(),
                base.name
            )),
        }
    }

    pub(super) fn follow(&mut self, mut object: Place, path: &[Parent]) -> Result<Place> {
        for parent in path {
            let ty = Type {
                kind: Kind::Record(parent.record.clone()),
                ..object.ty.clone()
            };
            if !parent.is_virtual {
                object = part(object, parent.offset, ty);
                continue;
            }
            let address = self.address(object)?;
            let (first, again) = self.keep(address);
            let holder = self.pointed_at(again);
            let distance = self.load(part(holder, parent.offset, self.int()));
            let pointer = ty.pointer(self.common_reach(&first.ty, &first.ty));
            object = self
                .pointed_at(self.node(ExprKind::Offset(first.into(), distance.into(), 1), pointer));
        }
        Ok(object)
    }

    /// Moves a pointer to a class to the base or the derived class that `to` points to.
    pub(super) fn related_pointer(&mut self, pointer: Expr, to: &Type) -> Result<Expr> {
        let class = |ty: &Type| ty.pointee().and_then(|to| to.0.record().cloned());
        let (Some(from), Some(target)) = (class(&pointer.ty), class(to)) else {
            return Ok(pointer);
        };
        let (path, is_down) = match (
            self.path_to_base(&from, &target),
            self.path_to_base(&target, &from),
        ) {
            (Some(path), _) => (path, false),
            (_, Some(path)) => (path, true),
            _ => return Ok(pointer),
        };
        let offset = fixed_offset(&path);
        if offset == Some(0) {
            return Ok(pointer);
        }
        let ty = pointer.ty.clone();
        let (first, again) = self.keep(pointer);
        let moved = match (offset, is_down) {
            (Some(offset), _) => self.displaced(again, if is_down { -offset } else { offset }, &ty),
            (None, true) => {
                return self.error(format!(
                    "`{}` is a virtual base, so it cannot be cast to `{}`",
                    from.name, target.name
                ));
            }
            (None, false) => {
                let object = self.pointed_at(again);
                let base = self.follow(object, &path)?;
                Expr {
                    ty: ty.clone(),
                    ..self.address(base)?
                }
            }
        };
        Ok(self.choice(first, moved, self.literal(0, &ty)))
    }

    /// `*this`, as the class that has the member `name`.
    pub(super) fn implied_object(&mut self, class: &Rc<Record>, name: &str) -> Result<Place> {
        if let Some(this) = self.body.this.clone() {
            let object = self.pointed_at(self.load(this));
            if object
                .ty
                .record()
                .is_some_and(|own| self.derives(own, class))
            {
                return self.base_of(object, class);
            }
        }
        if self.unevaluated > 0 {
            let null = self.literal(0, &self.pointer_to(&Kind::Record(class.clone()).into()));
            return Ok(self.pointed_at(null));
        }
        self.error(format!("`{}::{name}` needs an object", class.name))
    }

    pub(super) fn field_of(&mut self, object: Place, class: &Record, name: &str) -> Result<Place> {
        let Some(field) = class.field(name) else {
            return self.error(format!(
                "`{name}` cannot be used until `{}` is complete",
                class.name
            ));
        };
        let object = self.base_of(object, class)?;
        Ok(self.referred(field_in(object, &field)))
    }

    /// `object.name`, or `object.class::name`.
    pub fn member(
        &mut self,
        object: Value,
        class: Option<Rc<Record>>,
        name: &'static str,
    ) -> Result<Value> {
        let ty = self.type_of(&object).plain();
        let Some(record) = ty.record() else {
            if name == DESTRUCTOR {
                return Ok(Value::Scalar(self.nothing()));
            }
            let hint = if ty.pointee().is_some() {
                ": use `->`"
            } else {
                ""
            };
            return self.error(format!("a `{ty}` has no members{hint}"));
        };
        if !ty.is_complete() {
            return self.error(format!("the members of `{ty}` are not known"));
        }
        let mut object = self.object(object)?;
        if let Some(class) = &class {
            object = self.base_of(object, class)?;
        }
        match self.find_member(class.as_ref().unwrap_or(record), name) {
            Some(Entity::Field(owner)) => self.field_of(object, &owner, name).map(Value::Place),
            Some(Entity::Functions(functions)) => Ok(Value::Functions(Overloads {
                name,
                functions,
                object: Some(object),
                is_qualified: class.is_some(),
            })),
            Some(entity) => self.named(name, entity, true),
            None if name == DESTRUCTOR => Ok(Value::Scalar(self.nothing())),
            None => self.error(format!("`{ty}` has no member `{name}`")),
        }
    }

    /// The type of a pointer to a member.
    pub fn member_pointer_type(&self, class: Rc<Record>, member: &Type) -> Type {
        let held_as = if member.signature().is_some() {
            self.pointer_to(member)
        } else {
            self.unsigned()
        };
        Kind::MemberPointer(class, member.clone().into(), held_as.into()).into()
    }

    /// `&class::name` for a data member: its offset plus one, so that zero is null.
    pub fn field_pointer(&self, class: Rc<Record>, name: &str) -> Result<Value> {
        let Some(field) = class.field(name).filter(|field| field.bits.is_none()) else {
            return self.error(format!("`{name}` has no address"));
        };
        let ty = self.member_pointer_type(class, &field.ty);
        Ok(Value::Scalar(
            self.literal(i64::from(field.offset) + 1, &ty),
        ))
    }

    /// `&class::name` for a function: the address of code that takes `this`.
    pub(super) fn member_function_pointer(&mut self, mut function: FunctionId) -> Result<Expr> {
        let callable = self.callable(function).clone();
        if callable.is_virtual {
            function = self.synthetic_copy(function, Synthetic::Dispatch);
        }
        let address = self.code_address(function)?;
        let Some(class) = callable.class else {
            return Ok(address);
        };
        let ty = self.member_pointer_type(class, &Kind::Function(callable.signature).into());
        Ok(Expr { ty, ..address })
    }

    /// Converts a pointer to a member for a base or a derived class.
    pub(super) fn related_member(&mut self, pointer: Expr, to: &Type) -> Result<Expr> {
        let (Kind::MemberPointer(from, member, _), Kind::MemberPointer(target, ..)) =
            (&pointer.ty.kind, &to.kind)
        else {
            return Ok(pointer);
        };
        let offset = match (
            self.path_to_base(target, from),
            self.path_to_base(from, target),
        ) {
            (Some(path), _) => fixed_offset(&path),
            (_, Some(path)) => fixed_offset(&path).map(|offset| -offset),
            _ => Some(0),
        };
        match offset {
            Some(0) => Ok(self.recast(pointer, to)),
            Some(offset) if member.signature().is_none() => {
                let (first, again) = self.keep(self.recast(pointer, to));
                let moved = self.arithmetic(Binary::Add, again, self.literal(offset.into(), to));
                Ok(self.choice(first, moved, self.literal(0, to)))
            }
            _ => {
                self.error("a pointer to a member converts only between a class and its first base")
            }
        }
    }

    /// `object .* pointer`.
    pub fn member_at(&mut self, object: Value, pointer: Value) -> Result<Value> {
        let pointer = self.operand(pointer)?;
        let Kind::MemberPointer(class, member, _) = pointer.ty.kind.clone() else {
            return self.error(format!("a `{}` does not point to a member", pointer.ty));
        };
        let object = self.object(object)?;
        let object = self.base_of(object, &class)?;
        if member.signature().is_some() {
            return Ok(Value::Bound(object, pointer));
        }
        let address = self.address(object)?;
        let ty = member.pointer(self.common_reach(&address.ty, &address.ty));
        let beyond = self.node(
            ExprKind::Offset(
                address.into(),
                self.recast(pointer, &self.unsigned()).into(),
                1,
            ),
            ty.clone(),
        );
        Ok(Value::Place(
            self.pointed_at(self.displaced(beyond, -1, &ty)),
        ))
    }
}

/// The part of an object at an offset.
pub(super) fn part(object: Place, offset: u32, ty: Type) -> Place {
    Place {
        offset: object.offset.wrapping_add(offset),
        ty,
        ..object
    }
}

pub(super) fn field_in(object: Place, field: &Field) -> Place {
    let ty = Type {
        is_const: field.ty.is_const || object.ty.is_const,
        ..field.ty.clone()
    };
    Place {
        bits: field.bits,
        ..part(object, field.offset, ty)
    }
}

/// How far along a path a base is, unless that depends on the object.
fn fixed_offset(path: &[Parent]) -> Option<i32> {
    path.iter()
        .map(|parent| (!parent.is_virtual).then_some(parent.offset as i32))
        .sum()
}
