//! GNU C's functions inside functions. Each is passed the addresses of the variables that it shares.

use super::{Checker, Declaration, Entity, FunctionId, Storage};
use crate::diagnostic::Result;
use crate::tree::{Expr, LocalId, Place, PlaceKind};
use crate::types::{Kind, Type};

/// A variable of a function around a nested one.
#[derive(Clone)]
pub(super) struct OuterVariable {
    name: &'static str,
    /// The number of the body that declared it.
    body: usize,
    id: LocalId,
    /// The type of what the name stands for.
    ty: Type,
}

impl OuterVariable {
    pub(super) fn key(&self) -> (usize, LocalId) {
        (self.body, self.id)
    }
}

impl Checker {
    /// Declares a function in the present block. It shares the variables that `words` may mean.
    pub fn declare_nested_function(
        &mut self,
        name: &'static str,
        ty: Type,
        words: impl Iterator<Item = &'static str>,
    ) -> Result<FunctionId> {
        let Some(signature) = ty.signature().cloned() else {
            return self.error(format!("`{name}` is not a function"));
        };
        if self.find_in(self.scope, name).is_some() {
            return self.error(format!(
                "`{name}` is already declared in this block: define it before it is used, and only there"
            ));
        }
        let declaration = Declaration {
            storage: Storage::Static,
            ..Declaration::new(name, ty)
        };
        let function = self.new_function(&declaration, signature);
        self.bind(name, Entity::Functions(vec![function]));
        let mut shared = Vec::from_iter(words.flat_map(|word| self.variables_needed_by(word)));
        shared.sort_by_key(OuterVariable::key);
        shared.dedup_by_key(|variable| variable.key());
        self.callable_mut(function).outer_variables = shared;
        Ok(function)
    }

    fn variables_needed_by(&mut self, name: &'static str) -> Vec<OuterVariable> {
        match self.find(name) {
            Some(Entity::Variable(place, body)) if let PlaceKind::Local(id) = place.kind => {
                let ty = self.local_variable(body, id).map(|place| place.ty);
                Vec::from_iter(ty.map(|ty| OuterVariable { name, body, id, ty }))
            }
            Some(Entity::Functions(functions)) => (functions.iter())
                .flat_map(|&function| self.callable(function).outer_variables.clone())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// A local variable of this body, or of another that shares it with this one.
    pub(super) fn local_variable(&mut self, body: usize, id: LocalId) -> Option<Place> {
        let place = if body == self.body.number {
            let ty = self.body.function.locals[id.0].ty.clone();
            Place::whole(PlaceKind::Local(id), ty)
        } else {
            self.body.outer_variables.get(&(body, id))?.clone()
        };
        Some(self.referred(place))
    }

    /// Gives the present body a reference parameter for each variable that it shares.
    pub(super) fn take_outer_variables(&mut self, variables: &[OuterVariable]) {
        for variable in variables {
            let ty = Kind::Reference(variable.ty.clone().into(), self.data_reach(None)).into();
            let reference = self.new_local(variable.name, &ty);
            self.body.incoming.push(reference.clone());
            self.body.outer_variables.insert(variable.key(), reference);
        }
    }

    /// The arguments for those parameters, in the order of pushing.
    pub(super) fn outer_addresses(&mut self, variables: &[OuterVariable]) -> Result<Vec<Expr>> {
        let address = |&OuterVariable { name, body, id, .. }| match self.local_variable(body, id) {
            Some(place) => self.this_for(place),
            None => self.error(format!("`{name}` belongs to another function")),
        };
        variables.iter().rev().map(address).collect()
    }

    /// A call through a pointer would not pass the addresses. gcc wrote code on the stack for that.
    pub(super) fn require_no_outer_variables(&self, function: FunctionId) -> Result<()> {
        let callable = self.callable(function);
        match callable.outer_variables.first() {
            None => Ok(()),
            Some(variable) => self.error(format!(
                "`{}` can only be called, because it names `{}` of the function around it: make that variable static",
                callable.name, variable.name
            )),
        }
    }
}
