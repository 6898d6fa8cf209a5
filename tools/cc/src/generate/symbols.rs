//! How the generated C names and calls each of the program's items.

use super::frame::{is_native_parameter, return_bytes, target};
use super::memory::Memory;
use super::names::Names;
use super::place::view;
use crate::assembly::Target;
use crate::link::{Item, ItemId, Program, What};
use crate::tree::{Linkage, SymbolId, Unit};
use crate::types::Reach;

pub struct Symbols<'a> {
    pub program: &'a Program<'a>,
    pub units: &'a [Unit],
    /// Each item's name in the generated C and in a debugger. It may have none.
    pub names: Vec<String>,
    /// For each item that is code, a function of no native parameters that runs it.
    pub entries: Vec<String>,
    /// The library's routines, in the order of the numbers that they are called by.
    pub routines: Vec<&'static str>,
}

impl<'a> Symbols<'a> {
    pub fn new(program: &'a Program<'a>, units: &'a [Unit], headers: &str) -> Self {
        let items = &program.items;
        let mut taken = Names::new(headers);
        let (mut names, mut routines) = (vec![String::new(); items.len()], Vec::new());
        for (id, item) in items.iter().enumerate() {
            match &item.what {
                What::Assembly(export) => names[id] = export.native.clone(),
                What::Native(name) => names[id] = (*name).into(),
                What::Routine(name, _) => {
                    names[id] = format!("dos_routine{id}_{name}");
                    routines.push(*name);
                }
                _ => {}
            }
            taken.reserve(&names[id]);
        }
        routines.retain(|name| !matches!(*name, "alloca" | "_alloca"));
        routines.sort_unstable();
        routines.dedup();
        // Public names have the first pick.
        for is_private in [false, true] {
            for (id, item) in items.iter().enumerate() {
                if let Some(symbol) = item.origin().map(|origin| origin.symbol)
                    && (symbol.linkage == Linkage::Internal) == is_private
                    && (item.is_code() || !symbol.name.is_empty())
                {
                    names[id] = taken.claim(&symbol.name);
                }
            }
        }
        let entries = names.clone();
        let mut symbols = Self {
            program,
            units,
            names,
            entries,
            routines,
        };
        for id in 0..items.len() {
            if !symbols.native_arguments(id).is_empty() {
                symbols.entries[id] = format!("dos_entry_{}", symbols.names[id]);
            }
        }
        symbols
    }

    pub fn id(&self, unit: usize, symbol: SymbolId) -> ItemId {
        self.program.bindings[&(unit, symbol)]
    }

    pub fn item(&self, unit: usize, symbol: SymbolId) -> &'a Item<'a> {
        &self.program.items[self.id(unit, symbol)]
    }

    /// An item as assembly sees it.
    pub fn target(&self, id: ItemId) -> Target {
        let item = &self.program.items[id];
        Target {
            address: item.address,
            native: item.is_code().then(|| self.entries[id].clone()),
        }
    }

    pub fn routine_number(&self, name: &str) -> Option<usize> {
        self.routines.binary_search(&name).ok()
    }

    /// The statement that runs an item, once its arguments and return address are on the stack.
    pub fn call(&self, id: ItemId, reach: Reach) -> String {
        let item = &self.program.items[id];
        match item.what {
            What::Routine(name, _) if let Some(number) = self.routine_number(name) => {
                format!(
                    "dos_call_library({number}, {}); /* {name} */",
                    return_bytes(reach)
                )
            }
            What::Function(..) => format!(
                "{}({});",
                self.names[id],
                self.native_arguments(id).join(", ")
            ),
            What::Assembly(_) if item.is_code() => format!("{}();", self.names[id]),
            _ => format!("dos_call({:#x});", crate::link::linear(item.address)),
        }
    }

    /// What a translated function's native parameters are given, which is read from the DOS stack.
    fn native_arguments(&self, id: ItemId) -> Vec<String> {
        let What::Function(origin, function, _) = self.program.items[id].what else {
            return Vec::new();
        };
        let Some(signature) = origin.symbol.ty.signature() else {
            return Vec::new();
        };
        let parameters = function
            .locals
            .iter()
            .filter(|it| is_native_parameter(it, signature));
        Vec::from_iter(parameters.map(|local| {
            let offset = return_bytes(signature.reach) + local.argument_offset.unwrap_or(0);
            let value = Memory::Ram("dos_top()", offset.into())
                .load(&local.ty, None)
                .text;
            target(&local.ty).map_or(value.clone(), |(_, reach)| view(&value, reach))
        }))
    }
}
