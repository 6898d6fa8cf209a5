//! Finds what each name stands for, starting from `main` and the program's variables.
//!
//! A function that nothing can reach is left out, so what it calls need not exist.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use super::{
    Failure, InlineAssembly, Item, ItemId, Library, Map, Origin, Program, What, usual_code_reach,
};
use crate::assembly::{Address, Inline, Modules, Name, Reference};
use crate::diagnostic::Position;
use crate::dialect::{Compiler, Dialect};
use crate::tree::{
    AddressPart, Callee, Definition, Expr, ExprKind, Function, Hook, Linkage, PlaceKind,
    StatementKind, Symbol, SymbolId, Unit,
};
use crate::types::{Convention, Reach, Scalar};
use crate::walk::{Node, walk};

/// A name that is used and that nothing defines.
pub struct Missing {
    pub name: String,
    pub is_function: bool,
    pub at: Position,
}

/// What makes two uses the same item.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Defined(usize, SymbolId),
    /// The name, and whether it returns near.
    Routine(&'static str, bool),
    Named(String),
}

/// How something is used.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Plain,
    Pointer,
    NearPointer,
    /// A function's address, as a pointer to data.
    Data,
    /// A word in inline assembly, which need not mean the C name that it spells.
    Assembly,
}

struct Resolver<'a> {
    units: &'a [Unit],
    program: Program<'a>,
    has_native_code: bool,
    public: BTreeMap<&'a str, Origin<'a>>,
    known: HashMap<Key, ItemId>,
    failure: Failure,
}

pub fn resolve<'a>(
    units: &'a [Unit],
    assembly: &'a Modules,
    library: &'a Library,
    dialect: Dialect,
    has_native_code: bool,
) -> Result<Program<'a>, Failure> {
    let mut resolver = Resolver {
        units,
        program: Program {
            dialect,
            library,
            assembly,
            items: Vec::new(),
            bindings: HashMap::new(),
            assembly_bindings: HashMap::new(),
            main: 0,
            startup: Vec::new(),
            exit: Vec::new(),
            variables: Vec::new(),
            map: Map::default(),
        },
        has_native_code,
        public: BTreeMap::new(),
        known: HashMap::new(),
        failure: Failure::default(),
    };
    origins(units).for_each(|origin| resolver.publish(origin));
    resolver.add_roots();
    let mut next = 0;
    while next < resolver.program.items.len() {
        resolver.follow(next);
        next += 1;
    }
    let failure = resolver.failure;
    match failure.errors.is_empty() && failure.missing.is_empty() {
        true => Ok(resolver.program),
        false => Err(failure),
    }
}

fn origins(units: &[Unit]) -> impl Iterator<Item = Origin<'_>> {
    units.iter().enumerate().flat_map(|(unit, contents)| {
        let symbols = contents.symbols.iter().enumerate();
        symbols.map(move |(id, symbol)| {
            let id = SymbolId(id);
            Origin { unit, id, symbol }
        })
    })
}

/// The function whose address this casts to a pointer to data, if it does.
fn function_as_data(mut expr: &Expr) -> Option<SymbolId> {
    expr.ty
        .pointee()
        .filter(|(to, _)| to.signature().is_none())?;
    while let ExprKind::Convert(inner) = &expr.kind {
        expr = inner;
    }
    match &expr.kind {
        ExprKind::Address(place) if let PlaceKind::Symbol(id) = place.kind => {
            place.ty.signature().map(|_| id)
        }
        _ => None,
    }
}

impl<'a> Resolver<'a> {
    fn error(&mut self, at: Position, message: String) {
        self.failure.errors.push(at.error(message));
    }

    fn publish(&mut self, origin: Origin<'a>) {
        let new = origin.symbol;
        if new.definition.is_none() || new.linkage == Linkage::Internal {
            return;
        }
        let old = self.public.get(new.link_name.as_str()).map(|it| it.symbol);
        let strength = |symbol: &Symbol| (symbol.linkage == Linkage::External, symbol.ty.size());
        if old.is_none_or(|old| strength(new) > strength(old)) {
            self.public.insert(&new.link_name, origin);
        }
        let export = || self.program.assembly.export(&new.link_name);
        let in_assembly = || Some(export().filter(|it| !it.is_bare)?.at);
        let rival = old.filter(|old| old.linkage == Linkage::External);
        if let Some(other) = rival.map(|old| old.position).or_else(in_assembly)
            && new.linkage == Linkage::External
        {
            let message = format!("`{}` is defined here and at {other}", new.name);
            self.error(new.position, message);
        }
    }

    fn add_roots(&mut self) {
        match self.find("main", None) {
            Some(main) if self.program.items[main].is_code() => self.program.main = main,
            _ => self.failure.missing.push(Missing {
                name: "main".into(),
                is_function: true,
                at: Position::default(),
            }),
        }
        for &variable in &self.program.library.variables {
            let found = self.find(variable.name, None);
            // A smaller variable of the program's only shares the name.
            let fits = |&id: &ItemId| {
                let item = &self.program.items[id];
                !item.is_code()
                    && item.size() >= variable.bytes.min(self.program.dialect.word_size())
            };
            let id = (found.filter(fits)).unwrap_or_else(|| self.push(What::Variable(variable)));
            self.program.variables.push((variable.name, id));
        }
        // The library calls this one, if the program has it.
        if let Some(id) = ["matherr", "_matherr"]
            .into_iter()
            .find_map(|name| self.find(name, None))
        {
            self.note_use(id, Use::Pointer);
            self.program.variables.push(("matherr", id));
        }
        // Programs overrun their variables, so even an unused one keeps its place.
        for Origin { unit, id, symbol } in origins(self.units) {
            let is_own = !symbol.name.is_empty() && !symbol.position.is_in_library();
            if is_own && matches!(symbol.definition, Some(Definition::Data(_))) {
                self.bind(unit, id, Use::Plain, symbol.position);
            }
        }
        for (name, at) in self.program.assembly.imports() {
            self.import(name, at);
        }
        let mut startup = self.hooks(|unit| &unit.startup);
        startup.sort_by_key(|&(priority, _)| priority);
        self.program.startup = startup.into_iter().map(|(_, id)| id).collect();
        let mut exit = self.hooks(|unit| &unit.exit);
        exit.reverse();
        exit.sort_by_key(|&(priority, _)| Reverse(priority));
        self.program.exit = exit.into_iter().map(|(_, id)| id).collect();
    }

    fn import(&mut self, name: String, at: Position) {
        let Some(id) = self.find(&name, None) else {
            let is_function = false;
            return self.failure.missing.push(Missing {
                name,
                is_function,
                at,
            });
        };
        self.note_use(id, Use::Assembly);
        self.program.assembly_bindings.insert(name, id);
    }

    fn hooks(&mut self, list: fn(&Unit) -> &Vec<Hook>) -> Vec<(u8, ItemId)> {
        let mut found = Vec::new();
        for (index, unit) in self.units.iter().enumerate() {
            for hook in list(unit) {
                let at = unit.symbols[hook.function.0].position;
                let id = self.bind(index, hook.function, Use::Pointer, at);
                found.extend(id.map(|id| (hook.priority, id)));
            }
        }
        found
    }

    /// Binds all that an item refers to.
    fn follow(&mut self, id: ItemId) {
        match self.program.items[id].what {
            What::Data(origin, data) => {
                for relocation in &data.relocations {
                    let manner = match relocation.part {
                        AddressPart::Pointer(Reach::Near) => Use::NearPointer,
                        _ => Use::Pointer,
                    };
                    self.bind(
                        origin.unit,
                        relocation.symbol,
                        manner,
                        origin.symbol.position,
                    );
                }
            }
            What::Function(origin, function, _) => {
                let inline = self.follow_function(origin.unit, function);
                self.program.items[id].what = What::Function(origin, function, inline);
            }
            _ => {}
        }
    }

    fn follow_function(
        &mut self,
        unit: usize,
        function: &'a Function,
    ) -> Option<InlineAssembly<'a>> {
        let mut blocks = Vec::new();
        walk(&function.body, &mut |node| match node {
            Node::Expr(expr) => {
                if let ExprKind::Call(call) = &expr.kind
                    && let Callee::Direct(symbol) = call.callee
                {
                    self.bind(unit, symbol, Use::Plain, expr.position);
                } else if let Some(symbol) = function_as_data(expr) {
                    self.bind(unit, symbol, Use::Data, expr.position);
                }
            }
            Node::Place(place, owner) => {
                if let PlaceKind::Symbol(symbol) = place.kind {
                    let manner = match (&owner.kind, owner.ty.scalar()) {
                        (ExprKind::Address(_), Some(Scalar::Pointer(Reach::Near))) => {
                            Use::NearPointer
                        }
                        _ => Use::Pointer,
                    };
                    self.bind(unit, symbol, manner, owner.position);
                }
            }
            Node::Statement(statement) => {
                if let StatementKind::Assembly(block) = &statement.kind {
                    blocks.push(&**block);
                    for name in block.names.values() {
                        if let Name::Variable(Reference::Global(global), _)
                        | Name::Function { global, .. } = name
                        {
                            self.bind(unit, SymbolId(*global), Use::Assembly, statement.position);
                        }
                    }
                }
            }
        });
        if blocks.is_empty() {
            return None;
        }
        let labels = function.labels.iter().filter(|label| !label.is_empty());
        let labels = Vec::from_iter(labels.map(String::as_str));
        let code = Inline::assemble(&blocks, &labels, self.program.dialect);
        let code = code.map_err(|error| self.failure.errors.push(error)).ok()?;
        for name in code.imports() {
            self.import(name, function.end);
        }
        Some(InlineAssembly { blocks, code })
    }

    fn bind(&mut self, unit: usize, id: SymbolId, manner: Use, at: Position) -> Option<ItemId> {
        let symbol = &self.units[unit].symbols[id.0];
        let is_function = symbol.ty.signature().is_some();
        let found = match self.program.bindings.get(&(unit, id)) {
            Some(&known) => Some(known),
            None if symbol.linkage == Linkage::Internal && symbol.definition.is_some() => {
                self.defined(Origin { unit, id, symbol })
            }
            // Assembly and the library have only C's names, and C++ that forgot so meant them.
            None => (self.find(&symbol.link_name, Some(symbol)))
                .or_else(|| self.find(&symbol.name, Some(symbol)))
                .or_else(|| self.find_in_other_case(symbol))
                .or_else(|| self.native(symbol, manner)),
        };
        let Some(item) = found else {
            let missing = &mut self.failure.missing;
            if manner != Use::Assembly && missing.iter().all(|it| it.name != symbol.link_name) {
                let name = symbol.link_name.clone();
                missing.push(Missing {
                    name,
                    is_function,
                    at,
                });
            }
            return None;
        };
        let target = &self.program.items[item];
        if let Some(origin) = target.origin()
            && target.is_code() != is_function
        {
            let kind = if is_function {
                "a variable"
            } else {
                "a function"
            };
            let (name, other) = (&symbol.name, origin.symbol.position);
            self.error(at, format!("`{name}` is defined as {kind} at {other}"));
        } else if matches!(target.what, What::Native(_)) && manner != Use::Plain {
            self.error(
                at,
                format!("`{}` is native, so it has no DOS address", symbol.name),
            );
        }
        self.program.bindings.insert((unit, id), item);
        self.note_use(item, manner);
        Some(item)
    }

    fn note_use(&mut self, id: ItemId, manner: Use) {
        let item = &mut self.program.items[id];
        item.is_pointed_to |= manner != Use::Plain;
        item.is_exposed |= manner == Use::Data;
        item.must_be_near |= matches!(manner, Use::NearPointer | Use::Assembly);
    }

    /// The program's own names come before the library's.
    fn find(&mut self, name: &str, user: Option<&Symbol>) -> Option<ItemId> {
        let own = self.public.get(name).copied();
        // To the linker, assembly's `delay` was not C's `_delay`. It serves only if there is no other.
        let has_other = own.is_some() || self.means_library_routine(name, user);
        let export = (self.program.assembly.export(name)).filter(|it| !(it.is_bare && has_other));
        match (own, export) {
            (Some(own), None) => return self.defined(own),
            (_, Some(export)) => {
                return Some(self.add(Key::Named(name.into()), What::Assembly(export)));
            }
            (None, None) => {}
        }
        let library = self.program.library;
        let signature = user.map(|user| user.ty.signature());
        if let Some(&name) = library.routines.get(name)
            && !matches!(signature, Some(None))
        {
            let usual = usual_code_reach(self.program.dialect);
            let reach = signature.flatten().map_or(usual, |it| it.reach);
            let key = Key::Routine(name, reach == Reach::Near);
            return Some(self.add(key, What::Routine(name, reach)));
        }
        let variable = library.variables.iter().find(|it| it.name == name);
        let variable = variable.filter(|_| signature.flatten().is_none())?;
        Some(self.add(Key::Named(name.into()), What::Variable(*variable)))
    }

    /// Whether the library has the name, and the compiler gave both it and this use an underscore.
    fn means_library_routine(&self, name: &str, user: Option<&Symbol>) -> bool {
        let is_cdecl = |user: &Symbol| {
            (user.ty.signature()).is_some_and(|it| it.convention == Convention::Cdecl)
        };
        self.program.dialect.compiler != Compiler::Watcom
            && user.is_none_or(is_cdecl)
            && self.program.library.routines.contains(name)
    }

    /// Microsoft's and Watcom's linkers ignored case, as Borland's did when it was run alone, and
    /// `pascal` names were all in capitals.
    fn find_in_other_case(&mut self, symbol: &Symbol) -> Option<ItemId> {
        let is_pascal =
            (symbol.ty.signature()).is_some_and(|it| it.convention == Convention::Pascal);
        let seeks_in_library = match self.program.dialect.compiler {
            _ if is_pascal => true,
            Compiler::Microsoft => true,
            Compiler::Borland | Compiler::Watcom => false,
            Compiler::Djgpp => return None,
        };
        let routines = (self.program.library.routines.iter()).filter(|_| seeks_in_library);
        let mut names = self.public.keys().chain(routines);
        let name = *names.find(|name| name.eq_ignore_ascii_case(&symbol.link_name))?;
        self.find(name, Some(symbol))
    }

    fn native(&mut self, symbol: &'a Symbol, manner: Use) -> Option<ItemId> {
        let name = symbol.name.as_str();
        let is_plain = name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_');
        let is_wanted = symbol.ty.signature().is_some() && manner != Use::Assembly;
        (self.has_native_code && is_plain && is_wanted)
            .then(|| self.add(Key::Named(name.into()), What::Native(name)))
    }

    fn defined(&mut self, origin: Origin<'a>) -> Option<ItemId> {
        let what = match origin.symbol.definition.as_ref()? {
            Definition::Data(data) => What::Data(origin, data),
            Definition::Function(function) => What::Function(origin, function, None),
        };
        Some(self.add(Key::Defined(origin.unit, origin.id), what))
    }

    fn add(&mut self, key: Key, what: What<'a>) -> ItemId {
        match self.known.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(vacancy) => {
                vacancy.insert(self.program.items.len());
                self.push(what)
            }
        }
    }

    fn push(&mut self, what: What<'a>) -> ItemId {
        self.program.items.push(Item {
            what,
            address: Address {
                segment: 0,
                offset: 0,
            },
            is_pointed_to: false,
            must_be_near: false,
            is_exposed: false,
        });
        self.program.items.len() - 1
    }
}
