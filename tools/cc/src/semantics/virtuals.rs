//! Virtual functions.
//!
//! A class shares the table pointer of a base at its very start, and adds its own functions to that
//! table. Every other base with virtual functions has a table of its own, whose entries move `this`
//! where they must.

use std::rc::Rc;

use super::class::Parent;
use super::member::part;
use super::special::Synthetic;
use super::{Checker, FunctionId, Role, Value};
use crate::diagnostic::Result;
use crate::tree::{
    AddressPart, Argument, Call, Callee, Data, Expr, ExprKind, Place, PlaceKind, Relocation,
    Statement, StatementKind, SymbolId,
};
use crate::types::{Kind, Record, Type};

/// One way of reaching a base inside a whole object, or the object itself.
#[derive(Clone)]
pub(super) struct Subobject {
    pub record: Rc<Record>,
    pub offset: u32,
    path: Vec<Parent>,
    /// The classes along the path with their offsets, from the whole object's to this one.
    chain: Vec<(Rc<Record>, u32)>,
}

impl Checker {
    /// Every way of reaching a part of a whole object, each before those inside it.
    pub(super) fn subobjects(&self, whole: &Rc<Record>) -> Vec<Subobject> {
        let first = Subobject {
            record: whole.clone(),
            offset: 0,
            path: Vec::new(),
            chain: vec![(whole.clone(), 0)],
        };
        let (mut found, mut next) = (vec![first], 0);
        while let Some(outer) = found.get(next).cloned() {
            for parent in &self.class(&outer.record).parents {
                let mut bases = self.class(whole).virtual_bases.iter();
                let shared = bases.find(|base| parent.is_virtual && base.record == parent.record);
                let offset = shared.map_or(outer.offset + parent.offset, |base| base.offset);
                let mut inner = Subobject {
                    record: parent.record.clone(),
                    offset,
                    ..outer.clone()
                };
                inner.path.push(parent.clone());
                inner.chain.push((parent.record.clone(), offset));
                found.push(inner);
            }
            next += 1;
        }
        found
    }

    fn overrides(&self, function: FunctionId, other: FunctionId) -> bool {
        let (own, other) = (self.callable(function), self.callable(other));
        own.name == other.name
            && own.role != Role::Plain
            && self.has_parameters_of(function, &other.signature)
    }

    fn overrides_in_bases(&self, function: FunctionId, record: &Record) -> bool {
        self.class(record).parents.iter().any(|parent| {
            self.class(&parent.record)
                .slots
                .iter()
                .any(|&slot| self.overrides(function, slot))
                || self.overrides_in_bases(function, &parent.record)
        })
    }

    /// Works out which of a class's functions are virtual, and their places in its table.
    pub(super) fn assign_slots(&mut self, record: &Record) {
        let first = self
            .class(record)
            .parents
            .iter()
            .find(|parent| !parent.is_virtual);
        let first = first.map(|parent| self.class(&parent.record));
        let (table_pointer, mut slots) = first.map_or((None, Vec::new()), |base| {
            (base.table_pointer, base.slots.clone())
        });
        for method in self.class(record).methods.clone() {
            if self.callable(method).is_virtual || self.overrides_in_bases(method, record) {
                self.callable_mut(method).is_virtual = true;
                match slots.iter().position(|&slot| self.overrides(method, slot)) {
                    Some(index) => slots[index] = method,
                    None => slots.push(method),
                }
            }
        }
        let class = self.class_mut(record);
        (class.table_pointer, class.slots) = (table_pointer, slots);
    }

    fn slot_type(&self) -> Type {
        Type::VOID.pointer(self.code_reach(None))
    }

    /// The address of the function that stands for `function` in the object that `this` points to.
    pub(super) fn virtual_function(&mut self, function: FunctionId, this: Expr) -> Result<Expr> {
        let callable = self.callable(function);
        let class = callable.class.as_ref().map(|class| self.class(class));
        let found = class.and_then(|class| {
            class
                .table_pointer
                .zip(class.slots.iter().position(|&slot| slot == function))
        });
        let Some((offset, index)) = found else {
            return self.error("a virtual function cannot be called until its class is complete");
        };
        let ty = self.pointer_to(&Kind::Function(callable.signature.clone()).into());
        let object = self.pointed_at(this);
        let table = self.pointed_at(self.load(part(object, offset, self.table_pointer_type())));
        let entry = self.load(part(
            table,
            index as u32 * self.slot_type().size(),
            self.slot_type(),
        ));
        Ok(self.recast(entry, &ty))
    }

    /// Points each part of an object at the table that it has in this class.
    pub(super) fn set_tables(&mut self, object: &Place, record: &Rc<Record>) -> Result<Vec<Expr>> {
        let subobjects = self.subobjects(record);
        let (mut actions, mut done) = (Vec::new(), Vec::new());
        for subobject in &subobjects {
            let Some(offset) = self.class(&subobject.record).table_pointer else {
                continue;
            };
            if done.contains(&subobject.offset) {
                continue;
            }
            done.push(subobject.offset);
            let table = self.table(record, subobject, &subobjects)?;
            let table = self.address(Place::whole(PlaceKind::Symbol(table), Type::VOID))?;
            let (holder, ty) = (
                self.follow(object.clone(), &subobject.path)?,
                self.table_pointer_type(),
            );
            actions.push(self.store(self.repoint(table, &ty), part(holder, offset, ty)));
        }
        Ok(actions)
    }

    fn table(&mut self, whole: &Record, owner: &Subobject, all: &[Subobject]) -> Result<SymbolId> {
        if let Some(&(_, table)) = self
            .class(whole)
            .tables
            .iter()
            .find(|table| table.0 == owner.offset)
        {
            return Ok(table);
        }
        let (slots, ty) = (self.class(&owner.record).slots.clone(), self.slot_type());
        let mut data = Data {
            bytes: vec![0; slots.len() * ty.size() as usize],
            relocations: Vec::new(),
        };
        for (index, &slot) in slots.iter().enumerate() {
            let (mut function, offset) = self.final_overrider(slot, owner, all);
            if self.callable(function).is_pure {
                function = self.library_function("abort", Type::VOID);
            } else if offset != owner.offset {
                function = self.synthetic_copy(
                    function,
                    Synthetic::Adjust(offset as i32 - owner.offset as i32),
                );
            }
            let symbol = self.symbol_of(function);
            self.mark_used(symbol);
            let part = AddressPart::Pointer(self.code_reach(None));
            data.relocations.push(Relocation {
                at: index as u32 * ty.size(),
                symbol,
                addend: 0,
                part,
            });
        }
        let table = self.nameless_symbol(ty.array(Some(slots.len() as u32)), data);
        self.class_mut(whole).tables.push((owner.offset, table));
        Ok(table)
    }

    /// The function that a slot of one part's table leads to, and the offset of its class.
    fn final_overrider(
        &self,
        slot: FunctionId,
        owner: &Subobject,
        all: &[Subobject],
    ) -> (FunctionId, u32) {
        let ways = all
            .iter()
            .filter(|other| other.record == owner.record && other.offset == owner.offset);
        let candidates = ways.filter_map(|way| {
            way.chain.iter().find_map(|(record, offset)| {
                let own = self
                    .class(record)
                    .methods
                    .iter()
                    .find(|&&method| self.overrides(method, slot))?;
                Some((*own, *offset, record))
            })
        });
        let best = candidates.reduce(|first, next| {
            if self.derives(next.2, first.2) {
                next
            } else {
                first
            }
        });
        best.map_or((slot, owner.offset), |(function, offset, _)| {
            (function, offset)
        })
    }

    /// The body of a function that passes its arguments on to `target`: directly with `this` moved
    /// by some bytes, or else through the object's table.
    pub(super) fn forward(
        &mut self,
        target: FunctionId,
        bytes: Option<i32>,
    ) -> Result<Vec<Statement>> {
        let signature = self.signature_of(target);
        if signature.is_variadic {
            return self.error(
                "a virtual function with `...` must be reached through the first base of its class",
            );
        }
        let this = self.this()?;
        let mut pointer = self.scalar(this.clone())?;
        let callee = match bytes {
            Some(bytes) => {
                pointer = self.displaced(pointer.clone(), bytes, &pointer.ty);
                self.mark_used(self.symbol_of(target));
                Callee::Direct(self.symbol_of(target))
            }
            None => Callee::Indirect(self.virtual_function(target, pointer.clone())?.into()),
        };
        let adjust = self.assign(this, Value::Scalar(pointer))?;
        let mut statements = self.expression_statement(adjust)?;
        let argument = |place: &Place| match place.ty.scalar() {
            Some(_) => self.pushed(self.load(place.clone())),
            None => Argument::Bytes(place.clone()),
        };
        let arguments = self.body.incoming.iter().rev().map(argument).collect();
        let call = Call {
            arguments,
            callee,
            convention: signature.convention,
            reach: signature.reach,
        };
        let call = self.node(
            ExprKind::Call(Box::new(call)),
            self.returned_as(&signature.result).0,
        );
        statements.push(self.statement(match call.ty.is_void() {
            true => StatementKind::Evaluate(call),
            false => StatementKind::Return(Some(call)),
        }));
        Ok(statements)
    }
}
