//! `new` and `delete`, which call the operators of a class, of the program or of the library.
//!
//! An array of objects with destructors has their number in a `long` before it.

use super::member::part;
use super::{Checker, Entity, Operator, ScopeId, Value};
use crate::diagnostic::Result;
use crate::tree::{Binary, Expr, ExprKind, Place, PlaceKind, Statement};
use crate::types::{Kind, Type};

const COUNT_BYTES: i32 = 4;

impl Checker {
    /// Calls `operator new` or `operator delete`, if the class or the program has one that suits.
    fn call_own(
        &mut self,
        name: &str,
        class: Option<&Type>,
        arguments: &[Value],
    ) -> Result<Option<Value>> {
        let member = class
            .and_then(Type::record)
            .and_then(|class| self.find_member(class, name));
        let Some(Entity::Functions(functions)) =
            member.or_else(|| self.find_from(ScopeId::FILE, name))
        else {
            return Ok(None);
        };
        let best = self.cheapest(&functions, false, arguments, true);
        best.map(|(_, function)| self.call_function(function, None, arguments.to_vec(), false))
            .transpose()
    }

    /// As [`Self::call_own`], but for an array it tries `name[]`, and then no class's operator.
    fn call_own_for(
        &mut self,
        is_array: bool,
        name: &str,
        class: Option<&Type>,
        arguments: &[Value],
    ) -> Result<Option<Value>> {
        if is_array && let Some(result) = self.call_own(&format!("{name}[]"), class, arguments)? {
            return Ok(Some(result));
        }
        self.call_own(name, class.filter(|_| !is_array), arguments)
    }

    fn calculated(&mut self, operator: Binary, left: Expr, right: u32) -> Result<Expr> {
        let right = Value::Scalar(self.literal(right.into(), &self.unsigned()));
        self.binary(
            Operator::Arithmetic(operator),
            "new",
            Value::Scalar(left),
            right,
        )
    }

    /// `new (placement) ty[count] (arguments)`. A leading `::` makes it global.
    pub fn new_object(
        &mut self,
        is_global: bool,
        placement: Vec<Value>,
        ty: &Type,
        count: Option<Value>,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        self.require_complete(ty)?;
        let mut actions = Vec::new();
        let mut size = self.literal(ty.size().into(), &self.long());
        let mut elements = None;
        if let Some(count) = count {
            let count = self.coerce(count, &self.long())?;
            let count = self.hold(count, &mut actions);
            size = self.calculated(Binary::Multiply, count.clone(), ty.size())?;
            elements = Some(self.calculated(
                Binary::Multiply,
                count,
                ty.size() / ty.element().size().max(1),
            )?);
        }
        let count = elements.clone().filter(|_| self.needs_destruction(ty));
        if count.is_some() {
            size = self.calculated(Binary::Add, size, COUNT_BYTES as u32)?;
        }

        let mut request = vec![Value::Scalar(self.recast(size, &self.unsigned()))];
        request.extend(placement);
        let class = Some(ty).filter(|_| !is_global);
        let block = match self.call_own_for(elements.is_some(), "operator new", class, &request)? {
            Some(block) => block,
            None => return self.error("no `operator new` takes these arguments"),
        };
        let result = self.pointer_to(ty);
        let block = self.coerce(block, &result)?;
        if arguments.is_empty() && !self.needs_construction(ty) && count.is_none() {
            return Ok(Value::Scalar(self.after(actions, block)));
        }
        let holder = self.temporary(&result);
        let (pointer, mut steps) = (self.load(holder.clone()), Vec::new());
        let object = self.pointed_at(pointer.clone());
        if let Some(count) = count {
            steps.push(self.store(count, part(object.clone(), 0, self.long())));
            steps.push(self.store(
                self.displaced(pointer.clone(), COUNT_BYTES, &result),
                holder.clone(),
            ));
        }
        steps.push(match elements {
            Some(_) if !arguments.is_empty() => {
                return self.error("the elements of a new array cannot be given values");
            }
            Some(elements) => {
                let first = self.recast(pointer.clone(), &self.pointer_to(ty.element()));
                self.for_elements(first, elements, false, |checker, element| {
                    checker.construct(element, Vec::new(), true)
                })?
            }
            None => self.construct(object, arguments, true)?,
        });
        actions.push(self.when(self.store(block, holder), self.after(steps, self.nothing())));
        Ok(Value::Scalar(self.after(actions, pointer)))
    }

    /// Declares C99's array of varying length: a reference to a block that is freed with its scope.
    pub fn declare_varying_array(
        &mut self,
        name: &'static str,
        ty: &Type,
        length: Value,
    ) -> Result<Vec<Statement>> {
        let Kind::Array(element, _) = &ty.kind else {
            return self.error(format!("`{name}` is not an array"));
        };
        self.require_complete(element)?;
        if self.needs_construction(ty) || self.needs_destruction(ty) {
            return self.error("the length of an array of objects must be a constant integer");
        }
        let length = self.coerce(length, &self.unsigned())?;
        let size = self.calculated(Binary::Multiply, length, element.size())?;
        let (first, size) = self.keep(size);
        let block = self.call_library("malloc", self.pointer_to(ty), vec![Value::Scalar(first)])?;
        let block = self.scalar(block)?;
        let variable = self.declare_local(
            name,
            &Kind::Reference(ty.clone().into(), self.data_reach(None)).into(),
        );
        self.bind(name, Entity::Variable(variable.clone(), self.body.number));
        let made = self.store(self.recast(block, &variable.ty), variable.clone());
        let pointer = self.recast(self.load(variable.clone()), &self.pointer_to(element));
        let freed = self.call_library("free", Type::VOID, vec![Value::Scalar(pointer)])?;
        let freed = self.discard(freed)?;
        self.body.jumps.add_object(freed);
        if let PlaceKind::Local(id) = variable.kind {
            self.body.varying_sizes.insert(id, size);
        }
        let made = self.full(made);
        Ok(self.evaluating([made]))
    }

    /// The size of an array of varying length, if that is what a value is.
    pub fn varying_size(&self, value: &Value) -> Option<Value> {
        let Value::Place(Place {
            kind: PlaceKind::At(pointer),
            ty,
            ..
        }) = value
        else {
            return None;
        };
        let ExprKind::Load(Place {
            kind: PlaceKind::Local(id),
            ..
        }) = &pointer.kind
        else {
            return None;
        };
        self.body
            .varying_sizes
            .get(id)
            .filter(|_| !ty.is_complete())
            .cloned()
            .map(Value::Scalar)
    }

    /// `delete pointer` or `delete [] pointer`.
    pub fn delete(&mut self, is_global: bool, is_array: bool, pointer: Value) -> Result<Value> {
        let pointer = self.operand(pointer)?;
        let Some((ty, reach)) = pointer
            .ty
            .pointee()
            .map(|(ty, reach)| (ty.element().clone(), reach))
        else {
            return self.error(format!("`delete` needs a pointer, not a `{}`", pointer.ty));
        };
        let (first, mut block) = self.keep(self.recast(pointer, &ty.pointer(reach)));
        let mut steps = Vec::new();
        match ty.record().and_then(|class| self.class(class).destructor) {
            Some(_) if is_array => {
                let elements = block.clone();
                block = self.displaced(block, -COUNT_BYTES, &first.ty);
                let count = Place {
                    ty: self.long(),
                    ..self.pointed_at(block.clone())
                };
                steps.push(self.for_elements(
                    elements,
                    self.load(count),
                    true,
                    |checker, element| checker.destroy(element, true),
                )?);
            }
            Some(destructor) => {
                let object = self.pointed_at(block);
                let whole = self.call_function(destructor, Some(object), Vec::new(), true)?;
                block = self.scalar(whole)?;
            }
            None => {}
        }
        let block = Value::Scalar(self.repoint(block, &self.pointer_to(&Type::VOID)));
        let class = Some(&ty).filter(|_| !is_global);
        let request = [
            block,
            Value::Scalar(self.literal(ty.size().into(), &self.unsigned())),
        ];
        let freed = match self.call_own_for(is_array, "operator delete", class, &request[..1])? {
            Some(freed) => Some(freed),
            None => self.call_own_for(is_array, "operator delete", class, &request)?,
        };
        let Some(freed) = freed else {
            return self.error("no `operator delete` takes a pointer");
        };
        let freed = self.discard(freed)?;
        Ok(Value::Scalar(self.when(first, self.after(steps, freed))))
    }
}
