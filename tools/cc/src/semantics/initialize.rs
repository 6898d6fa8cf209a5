//! Defining variables: what can be worked out becomes static data, and the rest becomes code.

use super::constant::Constant;
use super::{Checker, Value};
use crate::diagnostic::Result;
use crate::tree::{
    Data, Definition, Expr, Linkage, Place, PlaceKind, Relocation, Statement, StatementKind,
};
use crate::types::{BitField, Float, Kind, Type};

/// No object can be larger than the machine's memory.
pub const LARGEST_OBJECT: u32 = 64 << 20;

/// A variable whose initialiser is being read.
pub struct Initializer {
    variable: Place,
    /// Its constant parts. An automatic variable has them only when it is given in parts.
    data: Option<Data>,
    actions: Vec<Expr>,
    is_given: bool,
}

/// A part of a variable.
#[derive(Clone)]
pub struct Slot {
    pub ty: Type,
    pub offset: u32,
    pub bits: Option<BitField>,
}

impl Initializer {
    pub fn new(variable: Place) -> Self {
        let data = matches!(variable.kind, PlaceKind::Symbol(_)).then(Data::default);
        Self {
            variable,
            data,
            actions: Vec::new(),
            is_given: false,
        }
    }

    pub fn whole(&self) -> Slot {
        Slot {
            ty: self.variable.ty.clone(),
            offset: 0,
            bits: None,
        }
    }

    /// Notes that it is given in parts, so that the others are zero.
    pub fn start_parts(&mut self) {
        self.data.get_or_insert_default();
        self.is_given = true;
    }

    /// Gives the variable this length, if it is the array `slot` and has none.
    pub fn set_length(&mut self, count: u32, slot: &Slot) {
        if self.variable.ty == slot.ty
            && let Kind::Array(_, length @ None) = &mut self.variable.ty.kind
        {
            *length = Some(count);
        }
    }

    /// Puts bytes at an offset.
    pub fn write(&mut self, offset: u32, bytes: &[u8]) {
        self.start_parts();
        self.bytes_at(offset, bytes.len()).copy_from_slice(bytes);
    }

    fn bytes_at(&mut self, offset: u32, count: usize) -> &mut [u8] {
        let bytes = &mut self.data.get_or_insert_default().bytes;
        let range = offset as usize..offset as usize + count;
        bytes.resize(bytes.len().max(range.end), 0);
        &mut bytes[range]
    }

    fn place(&self, slot: &Slot) -> Place {
        Place {
            kind: self.variable.kind.clone(),
            offset: slot.offset,
            bits: slot.bits,
            ty: slot.ty.clone(),
        }
    }

    fn write_constant(&mut self, slot: &Slot, constant: Constant) {
        let size = slot.ty.size() as usize;
        match (constant, slot.bits) {
            (Constant::Int(value), Some(bits)) => {
                let mask = ((1u64 << bits.width) - 1) << bits.shift;
                let (mask, value) = (
                    mask.to_le_bytes(),
                    ((value as u64) << bits.shift & mask).to_le_bytes(),
                );
                for (index, byte) in self
                    .bytes_at(slot.offset, bits.bytes().into())
                    .iter_mut()
                    .enumerate()
                {
                    *byte = *byte & !mask[index] | value[index];
                }
            }
            (Constant::Int(value), None) => self.write(slot.offset, &value.to_le_bytes()[..size]),
            (Constant::Float(value), _) => match slot.ty.kind {
                Kind::Float(Float::Single) => {
                    self.write(slot.offset, &(value as f32).to_le_bytes())
                }
                Kind::Float(Float::Double) => self.write(slot.offset, &value.to_le_bytes()),
                _ => self.write(slot.offset, &crate::types::extended(value)),
            },
            (Constant::Address(symbol, addend, part), _) => {
                self.bytes_at(slot.offset, size).fill(0);
                let relocation = Relocation {
                    at: slot.offset,
                    symbol,
                    addend,
                    part,
                };
                self.data
                    .get_or_insert_default()
                    .relocations
                    .push(relocation);
            }
        }
    }
}

impl Checker {
    /// A variable with no name: static outside a function or if asked, and otherwise automatic.
    pub fn nameless_variable(&mut self, ty: &Type, is_static: bool) -> Place {
        if self.is_in_function() && !is_static {
            return self.new_local("", ty);
        }
        let symbol = self.new_symbol(String::new(), String::new(), Linkage::Internal, ty.clone());
        self.mark_used(symbol);
        Place::whole(PlaceKind::Symbol(symbol), ty.clone())
    }

    /// Gives a value to a part of a variable, or to all of it.
    pub fn initialize_slot(
        &mut self,
        initializer: &mut Initializer,
        slot: &Slot,
        mut value: Value,
    ) -> Result<()> {
        let place = initializer.place(slot);
        initializer.is_given = true;
        if slot.ty.is_reference() && !self.binds_directly(&value, slot.ty.referent()) {
            // The temporary lasts as long as the reference.
            let is_static = matches!(place.kind, PlaceKind::Symbol(_));
            let hidden = self.nameless_variable(slot.ty.referent(), is_static);
            let mut inner = Initializer::new(hidden.clone());
            let whole = inner.whole();
            self.initialize_slot(&mut inner, &whole, value)?;
            initializer.actions.extend(self.defining_actions(inner)?);
            value = Value::Place(hidden);
        }
        if slot.ty.scalar().is_none() {
            let action = self.initialize(place, value)?;
            initializer.actions.push(self.full(action));
            return Ok(());
        }
        let value = self.stored_value(value, &slot.ty)?;
        let constant = self.evaluate(&value);
        if let Some(Constant::Int(number)) = constant
            && initializer.variable.ty.int().is_some()
            && slot.ty.is_const
            && !slot.ty.is_volatile
        {
            match place.kind {
                PlaceKind::Symbol(symbol) => self.constants.insert(symbol, number),
                PlaceKind::Local(local) => self.body.constants.insert(local, number),
                _ => None,
            };
        }
        match constant {
            Some(constant) if initializer.data.is_some() => {
                initializer.write_constant(slot, constant)
            }
            _ => initializer
                .actions
                .push(self.full(self.store(value, place))),
        }
        Ok(())
    }

    /// Constructs a part of a variable, or all of it.
    pub fn construct_slot(
        &mut self,
        initializer: &mut Initializer,
        slot: &Slot,
        mut arguments: Vec<Value>,
    ) -> Result<()> {
        if slot.ty.record().is_none() && arguments.len() == 1 {
            return self.initialize_slot(initializer, slot, arguments.remove(0));
        }
        let action = self.construct(initializer.place(slot), arguments, true)?;
        if action.has_effects() {
            initializer.is_given = true;
            initializer.actions.push(self.full(action));
        }
        Ok(())
    }

    /// Defines a variable, and returns the statements to run where it is declared.
    pub fn define(&mut self, initializer: Initializer) -> Result<Vec<Statement>> {
        let is_static = matches!(initializer.variable.kind, PlaceKind::Symbol(_));
        let actions = self.defining_actions(initializer)?;
        let mut statements = self.evaluating(actions);
        if !is_static || statements.is_empty() {
            return Ok(statements);
        }
        if !self.is_cpp {
            return self.error("a static variable's initialiser must be constant");
        }
        if !self.is_in_function() {
            self.startup.append(&mut statements);
            return Ok(statements);
        }
        let is_made = self.nameless_object(self.char(), Data::default());
        statements.splice(
            ..0,
            self.evaluating([self.store(self.literal(1, &is_made.ty), is_made.clone())]),
        );
        Ok(vec![self.statement(StatementKind::If(
            self.load(is_made),
            Vec::new(),
            statements,
        ))])
    }

    /// C99's `(type){...}`, once its initialiser has been read.
    pub fn compound_literal(&mut self, initializer: Initializer) -> Result<Value> {
        let place = initializer.variable.clone();
        let actions = self.defining_actions(initializer)?;
        self.place_after(self.after(actions, self.nothing()), place)
            .map(Value::Place)
    }

    fn defining_actions(&mut self, initializer: Initializer) -> Result<Vec<Expr>> {
        let Initializer {
            variable,
            data,
            mut actions,
            is_given,
        } = initializer;
        let is_destroyed = self.needs_destruction(&variable.ty);
        if variable.ty.is_reference() && !is_given {
            return self.error("a reference needs an initialiser");
        }
        match variable.kind {
            PlaceKind::Local(id) => {
                self.require_complete(&variable.ty)?;
                self.body.function.locals[id.0].ty = variable.ty.clone();
                if let Some(data) = data {
                    let pattern = self.nameless_object(variable.ty.clone(), data);
                    actions.insert(0, self.copy(pattern, variable.clone()));
                }
                if is_destroyed {
                    let destroy = self.destroy(variable, true)?;
                    self.body.jumps.add_object(destroy);
                }
            }
            PlaceKind::Symbol(id) => {
                let symbol = &mut self.unit.symbols[id.0];
                let was_given = symbol.linkage == Linkage::External
                    || matches!(&symbol.definition, Some(Definition::Data(data)) if !data.bytes.is_empty());
                if was_given && !is_given {
                    return Ok(actions);
                }
                if was_given {
                    let message = format!(
                        "`{}` is already defined at {}",
                        symbol.name, symbol.position
                    );
                    return self.error(message);
                }
                if is_given && symbol.linkage == Linkage::Shared && !self.at.is_in_library() {
                    symbol.linkage = Linkage::External;
                }
                (symbol.ty, symbol.position) = (variable.ty.clone(), self.at);
                symbol.space = super::declare::space_of(self.dialect, &variable.ty);
                symbol.definition = data.map(Definition::Data);
                if !actions.is_empty() || is_destroyed {
                    self.mark_used(id);
                }
                if is_destroyed {
                    // Borland destroys a file's static objects in the reverse of their order in it.
                    let is_made = self.nameless_object(self.char(), Data::default());
                    actions.push(self.store(self.literal(1, &is_made.ty), is_made.clone()));
                    self.destroyed_at_exit.push((is_made, variable));
                }
            }
            _ => {}
        }
        Ok(actions)
    }

    /// Lets every file define a symbol, as each may do from one template.
    pub fn share(&mut self, symbol: crate::tree::SymbolId) {
        let linkage = &mut self.unit.symbols[symbol.0].linkage;
        if *linkage == Linkage::External {
            *linkage = Linkage::Shared;
        }
    }
}
