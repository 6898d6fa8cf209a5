//! Scopes, and finding what a name means in them.
//!
//! The library's headers declare into a scope outside the file's, so a program may take any name.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Checker, FunctionId};
use crate::tree::Place;
use crate::types::{Record, Type};

/// A scope. Each lasts to the end of the file, since some functions are read only then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(usize);

impl ScopeId {
    pub const LIBRARY: Self = Self(0);
    pub const FILE: Self = Self(1);

    pub fn is_outermost(self) -> bool {
        self == Self::LIBRARY || self == Self::FILE
    }
}

/// What a name means.
#[derive(Clone)]
pub enum Entity {
    /// A variable, and the number of the function body that declared it.
    Variable(Place, usize),
    /// The functions of that name. Those of a template appear as they are needed.
    Functions(Vec<FunctionId>),
    Constant(i64, Type),
    Type(Type),
    /// A data member of this record.
    Field(Rc<Record>),
    /// A class template, by the parser's number for it.
    Template(usize),
}

#[derive(Default)]
pub(super) struct Scope {
    parent: Option<ScopeId>,
    class: Option<Rc<Record>>,
    names: HashMap<&'static str, Entity>,
    tags: HashMap<&'static str, Type>,
}

pub(super) fn outermost() -> Vec<Scope> {
    let file = Scope {
        parent: Some(ScopeId::LIBRARY),
        ..Scope::default()
    };
    vec![Scope::default(), file]
}

impl Checker {
    pub fn new_scope(&mut self, parent: ScopeId, class: Option<Rc<Record>>) -> ScopeId {
        self.scopes.push(Scope {
            parent: Some(parent),
            class,
            ..Scope::default()
        });
        ScopeId(self.scopes.len() - 1)
    }

    /// Enters a new block, and returns the scope to go back to.
    pub fn enter_scope(&mut self) -> ScopeId {
        let inner = self.new_scope(self.scope, None);
        std::mem::replace(&mut self.scope, inner)
    }

    /// The class that a scope is the inside of.
    pub fn class_of_scope(&self, scope: ScopeId) -> Option<Rc<Record>> {
        self.scopes[scope.0].class.clone()
    }

    /// The scope of what is declared here outside any function or class.
    pub fn global_scope(&self) -> ScopeId {
        if self.at.is_in_library() {
            ScopeId::LIBRARY
        } else {
            ScopeId::FILE
        }
    }

    /// The scope that a declaration here adds to.
    pub fn declaring_scope(&self) -> ScopeId {
        if self.scope.is_outermost() {
            self.global_scope()
        } else {
            self.scope
        }
    }

    pub fn bind(&mut self, name: &'static str, entity: Entity) {
        self.bind_in(self.declaring_scope(), name, entity);
    }

    pub fn bind_in(&mut self, scope: ScopeId, name: &'static str, entity: Entity) {
        self.scopes[scope.0].names.insert(name, entity);
    }

    pub fn bind_tag(&mut self, scope: ScopeId, name: &'static str, ty: Type) {
        if self.scopes[scope.0].class.is_some() {
            // Early C++ let a nested type be named from outside.
            self.scopes[ScopeId::LIBRARY.0]
                .tags
                .entry(name)
                .or_insert(ty.clone());
        }
        self.scopes[scope.0].tags.insert(name, ty);
    }

    pub fn tag_in(&self, scope: ScopeId, name: &str) -> Option<Type> {
        self.scopes[scope.0].tags.get(name).cloned()
    }

    pub fn find_tag(&self, name: &str) -> Option<Type> {
        self.outwards(self.scope)
            .find_map(|scope| self.tag_in(scope, name))
    }

    /// What a name means in one scope alone.
    pub fn find_in(&self, scope: ScopeId, name: &str) -> Option<Entity> {
        let tag = || {
            self.tag_in(scope, name)
                .filter(|_| self.is_cpp)
                .map(Entity::Type)
        };
        self.scopes[scope.0].names.get(name).cloned().or_else(tag)
    }

    pub fn find(&self, name: &str) -> Option<Entity> {
        self.find_from(self.scope, name)
    }

    pub fn find_from(&self, innermost: ScopeId, name: &str) -> Option<Entity> {
        self.outwards(innermost).find_map(|scope| {
            if let Some(class) = &self.scopes[scope.0].class {
                return self.find_member(class, name);
            }
            let mut entity = self.find_in(scope, name)?;
            if let Entity::Functions(own) = &mut entity
                && self.is_cpp
                && scope == ScopeId::FILE
                && let Some(Entity::Functions(library)) = self.find_in(ScopeId::LIBRARY, name)
            {
                own.extend(library);
            }
            Some(entity)
        })
    }

    /// What a name means in a class or its bases.
    pub fn find_member(&self, class: &Rc<Record>, name: &str) -> Option<Entity> {
        Some(self.find_member_and_owner(class, name)?.0)
    }

    fn find_member_and_owner(
        &self,
        class: &Rc<Record>,
        name: &str,
    ) -> Option<(Entity, Rc<Record>)> {
        if let Some(entity) = self.find_in(self.class(class).scope, name) {
            return Some((entity, class.clone()));
        }
        let parents = self.class(class).parents.iter();
        let found = parents.filter_map(|parent| self.find_member_and_owner(&parent.record, name));
        found.reduce(|first, next| {
            if self.derives(&next.1, &first.1) {
                next
            } else {
                first
            }
        })
    }

    /// The innermost scope that is not a class's.
    pub fn scope_outside_classes(&self) -> ScopeId {
        let mut scopes = self.outwards(self.scope);
        match scopes.find(|scope| self.scopes[scope.0].class.is_none()) {
            Some(scope) if self.is_in_function() => scope,
            _ => self.global_scope(),
        }
    }

    fn outwards(&self, innermost: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(innermost), |scope| self.scopes[scope.0].parent)
    }
}
