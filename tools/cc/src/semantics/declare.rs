//! Declaring functions and variables, and matching each with its earlier declarations.

use std::rc::Rc;

use super::nested::OuterVariable;
use super::overload::DefaultArgument;
use super::{Checker, Entity, ScopeId, Value};
use crate::diagnostic::Result;
use crate::dialect::Dialect;
use crate::tree::{Data, Definition, Linkage, Place, PlaceKind, Symbol, SymbolId};
use crate::types::{Convention, Kind, Reach, Record, Signature, Type};

/// The names under which a class keeps these functions. No identifier can spell them.
pub const CONSTRUCTOR: &str = "{constructor}";
pub const DESTRUCTOR: &str = "{destructor}";
pub const CONVERSION: &str = "{conversion}";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub(super) usize);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Unstated,
    Typedef,
    Extern,
    Static,
}

/// Whether a function has `this`, and what for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Method,
    Constructor,
    Destructor,
}

impl Role {
    /// Whether it is also told if its object is a whole one, and so looks after virtual bases.
    pub(super) fn is_special(self) -> bool {
        matches!(self, Self::Constructor | Self::Destructor)
    }
}

/// One name being declared.
#[derive(Clone)]
pub struct Declaration {
    pub name: &'static str,
    pub ty: Type,
    pub storage: Storage,
    /// The class that it is a member of.
    pub class: Option<Rc<Record>>,
    pub is_inline: bool,
    pub is_virtual: bool,
    pub has_c_linkage: bool,
    /// Whether a body or an initialiser follows.
    pub is_definition: bool,
}

impl Declaration {
    pub fn new(name: &'static str, ty: Type) -> Self {
        Self {
            name,
            ty,
            storage: Storage::Unstated,
            class: None,
            is_inline: false,
            is_virtual: false,
            has_c_linkage: false,
            is_definition: false,
        }
    }
}

/// A function.
#[derive(Clone)]
pub(super) struct Callable {
    pub name: &'static str,
    pub symbol: SymbolId,
    pub signature: Rc<Signature>,
    pub class: Option<Rc<Record>>,
    pub role: Role,
    pub is_virtual: bool,
    pub is_pure: bool,
    pub is_inline: bool,
    pub is_from_library: bool,
    /// By parameter.
    pub defaults: Vec<Option<DefaultArgument>>,
    /// What a nested function shares with those around it.
    pub outer_variables: Vec<OuterVariable>,
}

/// Whether a static object of a type lies in DGROUP or outside it.
pub(super) fn space_of(dialect: Dialect, ty: &Type) -> Reach {
    match ty.space {
        Some(space @ (Reach::Far | Reach::Huge)) if !dialect.is_flat() => space,
        _ => Reach::Near,
    }
}

impl Checker {
    pub(super) fn callable(&self, function: FunctionId) -> &Callable {
        &self.functions[function.0]
    }

    pub(super) fn callable_mut(&mut self, function: FunctionId) -> &mut Callable {
        &mut self.functions[function.0]
    }

    pub fn symbol_of(&self, function: FunctionId) -> SymbolId {
        self.callable(function).symbol
    }

    pub fn signature_of(&self, function: FunctionId) -> Rc<Signature> {
        self.callable(function).signature.clone()
    }

    pub fn role_of(&self, function: FunctionId) -> Role {
        self.callable(function).role
    }

    pub fn class_of(&self, function: FunctionId) -> Option<Rc<Record>> {
        self.callable(function).class.clone()
    }

    pub fn is_inline(&self, function: FunctionId) -> bool {
        self.callable(function).is_inline
    }

    pub fn make_pure(&mut self, function: FunctionId) {
        self.callable_mut(function).is_pure = true;
    }

    /// The type of an ordinary function with a prototype.
    pub fn signature(&self, result: Type, parameters: Vec<Type>) -> Signature {
        Signature {
            result,
            parameters,
            is_variadic: false,
            has_prototype: true,
            is_const: false,
            convention: Convention::Cdecl,
            reach: self.code_reach(None),
        }
    }

    /// What C assumes of a function that has not been declared.
    pub(super) fn unknown_signature(&self) -> Signature {
        Signature {
            has_prototype: false,
            ..self.signature(self.int(), Vec::new())
        }
    }

    pub(super) fn new_symbol(
        &mut self,
        name: String,
        link_name: String,
        linkage: Linkage,
        ty: Type,
    ) -> SymbolId {
        let space = space_of(self.dialect, &ty);
        let position = self.at;
        let symbol = Symbol {
            name,
            link_name,
            linkage,
            ty,
            space,
            position,
            first_use: None,
            definition: None,
        };
        self.unit.symbols.push(symbol);
        SymbolId(self.unit.symbols.len() - 1)
    }

    /// Frees a symbol to be defined for this file alone. Others still get the definition that it had.
    pub fn set_definition_aside(&mut self, id: SymbolId) {
        let symbol = &mut self.unit.symbols[id.0];
        let public = Symbol {
            name: symbol.name.clone(),
            link_name: symbol.link_name.clone(),
            linkage: std::mem::replace(&mut symbol.linkage, Linkage::Internal),
            ty: symbol.ty.clone(),
            first_use: None,
            definition: symbol.definition.take(),
            ..*symbol
        };
        self.unit.symbols.push(public);
    }

    /// A literal, or some other static object that the source does not name.
    pub(super) fn nameless_object(&mut self, ty: Type, data: Data) -> Place {
        Place::whole(
            PlaceKind::Symbol(self.nameless_symbol(ty.clone(), data)),
            ty,
        )
    }

    pub(super) fn nameless_symbol(&mut self, ty: Type, data: Data) -> SymbolId {
        let symbol = self.new_symbol(String::new(), String::new(), Linkage::Internal, ty);
        self.mark_used(symbol);
        self.unit.symbols[symbol.0].definition =
            (self.unevaluated == 0).then_some(Definition::Data(data));
        symbol
    }

    /// Adds a function that is in no scope.
    pub(super) fn new_function(
        &mut self,
        declaration: &Declaration,
        signature: Rc<Signature>,
    ) -> FunctionId {
        let Declaration {
            name,
            class,
            storage,
            ..
        } = declaration.clone();
        let is_static = storage == Storage::Static || name.starts_with("operator ");
        let role = match name {
            _ if class.is_none() || is_static => Role::Plain,
            CONSTRUCTOR => Role::Constructor,
            DESTRUCTOR => Role::Destructor,
            _ => Role::Method,
        };
        let owner = class.as_ref().map_or("", |class| &class.name);
        let own_name = class.as_ref().map_or("", |class| class.own_name());
        let shown = match name {
            _ if class.is_none() => name.to_owned(),
            CONSTRUCTOR => format!("{owner}::{own_name}"),
            DESTRUCTOR => format!("{owner}::~{own_name}"),
            CONVERSION => format!("{owner}::operator {}", signature.result),
            _ => format!("{owner}::{name}"),
        };
        let has_c_name =
            !self.is_cpp || class.is_none() && (declaration.has_c_linkage || name == "main");
        let link_name = if has_c_name {
            shown.clone()
        } else {
            format!("{shown}{signature}")
        };
        let is_internal = storage == Storage::Static && class.is_none();
        let linkage = if is_internal {
            Linkage::Internal
        } else {
            Linkage::External
        };
        let symbol = self.new_symbol(
            shown,
            link_name,
            linkage,
            Kind::Function(signature.clone()).into(),
        );
        self.functions.push(Callable {
            name,
            symbol,
            signature,
            class,
            role,
            is_virtual: declaration.is_virtual && !matches!(role, Role::Plain | Role::Constructor),
            is_pure: false,
            is_inline: declaration.is_inline,
            is_from_library: self.at.is_in_library(),
            defaults: Vec::new(),
            outer_variables: Vec::new(),
        });
        FunctionId(self.functions.len() - 1)
    }

    /// A static function of no arguments that the source does not name.
    pub(super) fn helper(&mut self, name: &'static str, result: Type) -> FunctionId {
        let declaration = Declaration {
            storage: Storage::Static,
            ..Declaration::new(name, Type::VOID)
        };
        let function = self.new_function(&declaration, Rc::new(self.signature(result, Vec::new())));
        self.mark_used(self.symbol_of(function));
        function
    }

    /// Calls a function of the C library, whether or not its header was included.
    pub(super) fn call_library(
        &mut self,
        name: &'static str,
        result: Type,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let function = self.library_function(name, result);
        self.call_function(function, None, arguments, false)
    }

    pub(super) fn library_function(&mut self, name: &'static str, result: Type) -> FunctionId {
        let declaration = Declaration {
            has_c_linkage: true,
            ..Declaration::new(name, Type::VOID)
        };
        self.new_function(
            &declaration,
            Rc::new(Signature {
                result,
                ..self.unknown_signature()
            }),
        )
    }

    /// Declares a function that is called before it is declared.
    pub fn declare_implicitly(&mut self, name: &'static str) -> Result<Entity> {
        let ty = Kind::Function(Rc::new(self.unknown_signature())).into();
        Ok(Entity::Functions(vec![
            self.declare_function(Declaration::new(name, ty))?,
        ]))
    }

    pub(super) fn functions_in(&self, scope: ScopeId, name: &str) -> Vec<FunctionId> {
        match self.find_in(scope, name) {
            Some(Entity::Functions(functions)) => functions,
            _ => Vec::new(),
        }
    }

    /// Whether a function has the parameters that make it the same as another in C++.
    pub(super) fn has_parameters_of(&self, function: FunctionId, other: &Signature) -> bool {
        let Callable {
            name, signature, ..
        } = self.callable(function);
        (
            &signature.parameters,
            signature.is_variadic,
            signature.is_const,
        ) == (&other.parameters, other.is_variadic, other.is_const)
            && (*name != CONVERSION || signature.result == other.result)
    }

    /// Declares a function, or finds it if it has been declared.
    pub fn declare_function(&mut self, mut declaration: Declaration) -> Result<FunctionId> {
        let name = declaration.name;
        let Some(signature) = declaration.ty.signature().cloned() else {
            return self.error(format!("`{name}` is not a function"));
        };
        let class = declaration.class.clone();
        let home = class
            .as_ref()
            .map_or(self.global_scope(), |class| self.class(class).scope);
        if let Some(Entity::Variable(..) | Entity::Field(_)) = self.find_in(home, name) {
            return self.error(format!("`{name}` is already the name of a variable"));
        }
        let mut set = self.functions_in(home, name);
        let same_among = |set: &[FunctionId]| {
            set.iter()
                .copied()
                .find(|&other| !self.is_cpp || self.has_parameters_of(other, &signature))
        };
        let (earlier, in_library) = (
            same_among(&set),
            same_among(&self.functions_in(ScopeId::LIBRARY, name)),
        );
        let function = match (earlier, &class) {
            (Some(function), _) => {
                self.redeclare(function, &declaration, signature)?;
                function
            }
            (None, Some(class)) if class.layout().is_some() => {
                let own = class.own_name();
                let name = name
                    .replace(CONSTRUCTOR, own)
                    .replace(DESTRUCTOR, &format!("~{own}"));
                return self.error(format!(
                    "`{}` has no member `{name}{signature}`",
                    class.name
                ));
            }
            (None, _) => {
                if home == ScopeId::LIBRARY {
                    declaration.has_c_linkage |=
                        set.is_empty() && !declaration.is_inline && !name.starts_with("operator");
                } else if let Some(library) = in_library.filter(|_| class.is_none()) {
                    declaration.has_c_linkage |=
                        self.unit.symbols[self.symbol_of(library).0].link_name == name;
                    if !declaration.is_definition
                        && declaration.storage != Storage::Static
                        && (self.is_cpp || !signature.has_prototype)
                    {
                        // The header has said more than this does.
                        return Ok(library);
                    }
                }
                let function = self.new_function(&declaration, signature);
                set.push(function);
                self.bind_in(home, name, Entity::Functions(set.clone()));
                function
            }
        };
        if class.is_none() && self.is_in_function() && self.class_of_scope(self.scope).is_none() {
            self.bind(
                name,
                self.find_from(ScopeId::FILE, name)
                    .unwrap_or(Entity::Functions(set)),
            );
        }
        Ok(function)
    }

    fn redeclare(
        &mut self,
        function: FunctionId,
        declaration: &Declaration,
        new: Rc<Signature>,
    ) -> Result<()> {
        let callable = &mut self.functions[function.0];
        let symbol = &mut self.unit.symbols[callable.symbol.0];
        let old = callable.signature.clone();
        callable.is_inline |= declaration.is_inline;
        if declaration.storage == Storage::Static && callable.class.is_none() {
            symbol.linkage = Linkage::Internal;
        }
        let both = old.has_prototype && new.has_prototype;
        if both
            && old.parameters.len() != new.parameters.len()
            && !callable.is_from_library
            && old.convention != Convention::Interrupt
        {
            let message = format!(
                "`{}` has other parameters at {}",
                symbol.name, symbol.position
            );
            return self.error(message);
        }
        if symbol.definition.is_none() && (declaration.is_definition || !old.has_prototype) {
            let mut merged = Signature::clone(&new);
            if old.has_prototype
                && !new.has_prototype
                && old.parameters.len() == new.parameters.len()
            {
                merged = Signature {
                    result: merged.result,
                    ..Signature::clone(&old)
                };
            }
            // Calls have been made already as the declaration said.
            if old.has_prototype && merged.convention == Convention::Cdecl {
                (merged.convention, merged.reach) = (old.convention, old.reach);
            }
            callable.signature = Rc::new(merged);
            symbol.ty = Kind::Function(callable.signature.clone()).into();
        }
        Ok(())
    }

    /// Declares a variable, or finds it if it has been declared.
    pub fn declare_variable(&mut self, declaration: &Declaration) -> Result<Place> {
        let Declaration {
            name,
            ty,
            storage,
            class,
            ..
        } = declaration;
        if ty.is_void() && *storage != Storage::Extern {
            return self.error(format!("`{name}` cannot be `void`"));
        }
        let is_local = self.is_in_function() && class.is_none();
        let place = match storage {
            Storage::Static if is_local => {
                let symbol = self.new_symbol(
                    name.to_string(),
                    name.to_string(),
                    Linkage::Internal,
                    ty.clone(),
                );
                Place::whole(PlaceKind::Symbol(symbol), ty.clone())
            }
            Storage::Unstated if is_local => self.declare_local(name, ty),
            _ => self.declare_global(declaration)?,
        };
        if is_local {
            self.bind(name, Entity::Variable(place.clone(), self.body.number));
        }
        Ok(place)
    }

    fn declare_global(&mut self, declaration: &Declaration) -> Result<Place> {
        let Declaration {
            name,
            ty,
            storage,
            class,
            ..
        } = declaration;
        let home = class
            .as_ref()
            .map_or(self.global_scope(), |class| self.class(class).scope);
        let is_private = *storage == Storage::Static && class.is_none();
        let id = match self.find_in(home, name) {
            Some(Entity::Variable(
                Place {
                    kind: PlaceKind::Symbol(id),
                    ..
                },
                _,
            )) => id,
            Some(Entity::Functions(_) | Entity::Field(_)) => {
                return self.error(format!("`{name}` is already the name of something else"));
            }
            _ if class.as_ref().is_some_and(|class| class.layout().is_some()) => {
                return self.error(format!("`{name}` is not a static member of its class"));
            }
            _ => {
                let full = class
                    .as_ref()
                    .map_or(name.to_string(), |class| format!("{}::{name}", class.name));
                let is_constant = self.is_cpp && ty.is_const && *storage == Storage::Unstated;
                let linkage = if is_constant {
                    Linkage::Internal
                } else {
                    Linkage::Shared
                };
                self.new_symbol(full.clone(), full, linkage, ty.clone())
            }
        };
        let symbol = &mut self.unit.symbols[id.0];
        let (old, new) = (&symbol.ty, ty);
        if old.element().size() != new.element().size() && old.element().is_complete()
            || old.is_array() != new.is_array()
        {
            let message = format!("`{name}` was declared as `{old}` at {}", symbol.position);
            return self.error(message);
        }
        if symbol.ty.size() <= ty.size() {
            symbol.ty = Type {
                space: ty.space.or(symbol.ty.space),
                ..ty.clone()
            };
        }
        if is_private {
            symbol.linkage = Linkage::Internal;
        }
        let place = Place::whole(PlaceKind::Symbol(id), symbol.ty.clone());
        self.bind_in(home, name, Entity::Variable(place.clone(), 0));
        Ok(place)
    }

    /// Makes the members of an anonymous union into variables.
    pub fn expose_members(&mut self, union: Place) {
        let fields = union.ty.record().and_then(|record| record.layout());
        for field in fields.map_or(&[][..], |layout| &layout.fields) {
            let place = Place {
                offset: field.offset,
                bits: field.bits,
                ty: field.ty.clone(),
                ..union.clone()
            };
            self.bind(
                crate::token::intern(&field.name),
                Entity::Variable(place, self.body.number),
            );
        }
    }

    pub fn require_complete(&self, ty: &Type) -> Result<()> {
        match ty.is_complete() {
            true => Ok(()),
            false => self.error(format!("the size of `{ty}` is not known")),
        }
    }

    /// Gives one element to each array that was defined with no length, as C does.
    pub(super) fn complete_tentative_objects(&mut self) -> Result<()> {
        for symbol in &mut self.unit.symbols {
            if let Some(Definition::Data(_)) = symbol.definition {
                if let Kind::Array(_, length @ None) = &mut symbol.ty.kind {
                    *length = Some(1);
                }
                if !symbol.ty.is_complete() {
                    return Err(symbol
                        .position
                        .error(format!("the size of `{}` is not known", symbol.name)));
                }
            }
        }
        Ok(())
    }
}
