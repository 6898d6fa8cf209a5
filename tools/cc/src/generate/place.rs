//! Places: finding, reading and writing them.

use super::body::Body;
use super::cycles;
use super::expression::reach_of;
use super::frame::{FRAME_SLOT, Home, target};
use super::memory::{Memory, is_one_access, narrow, rounded};
use super::value::{Nature, Value, integer_of, unsigned};
use crate::assembly::register_part;
use crate::diagnostic::Result;
use crate::link::{linear, pointer};
use crate::tree::{Expr, ExprKind, LocalId, Place, PlaceKind, Register};
use crate::types::{Reach, Segment, Type};
use crate::walk::{Node, walk_expr};

#[derive(Clone)]
pub enum Location {
    /// A local that is not in the PC's memory.
    Local(LocalId),
    Register(Register),
    Memory(Memory),
}

fn address_type() -> Type {
    Type::integer(4, false)
}

/// The host's pointer to where a DOS pointer leads.
pub fn view(pointer: &str, reach: Reach) -> String {
    match reach {
        Reach::Flat => format!("dos_flat_view({pointer})"),
        Reach::Near => format!("dos_near_view({pointer})"),
        _ => format!("dos_far_view({pointer})"),
    }
}

fn register_name(register: Register) -> String {
    match register {
        Register::Low(number) => register_part(number, 'l'),
        Register::High(number) => register_part(number, 'h'),
        Register::Word(number) => register_part(number, 'x'),
        Register::Long(number) => register_part(number, 'e'),
        Register::Segment(segment) => format!("dos.{segment:?}").to_lowercase(),
        Register::Flags => "dos.flags".into(),
    }
}

/// Whether evaluating it once, with nothing in between, is all that an update's value does.
fn is_plain_change(value: &Expr) -> bool {
    let (mut loads, mut is_plain) = (0, true);
    walk_expr(value, &mut |node| {
        if let Node::Expr(expr) = node {
            match expr.kind {
                ExprKind::Loaded => loads += 1,
                ExprKind::Int(_)
                | ExprKind::Float(_)
                | ExprKind::Load(_)
                | ExprKind::Address(_) => {}
                ExprKind::Convert(_) | ExprKind::Binary(..) | ExprKind::Offset(..) => {}
                _ => is_plain = false,
            }
        }
    });
    is_plain && loads == 1
}

impl Body<'_> {
    pub fn locate(&mut self, place: &Place) -> Result<Location> {
        let end = u64::from(place.offset) + u64::from(place.ty.size());
        let offset = i64::from(place.offset);
        let memory = match &place.kind {
            PlaceKind::Register(register) => return Ok(Location::Register(*register)),
            PlaceKind::Local(id) => match &self.frame.variables[id.0] {
                variable if variable.home != Home::Stack => return Ok(Location::Local(*id)),
                variable if end <= variable.local.ty.size().into() => {
                    Memory::Ram("dos_frame", variable.offset + offset)
                }
                _ => self.by_pointer(place)?,
            },
            PlaceKind::Symbol(id) => match self.symbols.item(self.unit, *id) {
                item if end <= item.size().into() => {
                    Memory::Ram("dos_memory", i64::from(linear(item.address)) + offset)
                }
                _ => self.by_pointer(place)?,
            },
            PlaceKind::At(pointer) => self.pointed_to(pointer, place.offset)?,
        };
        Ok(Location::Memory(memory))
    }

    /// A place that lies outside the variable that it is counted from, and so may be anywhere.
    fn by_pointer(&mut self, place: &Place) -> Result<Memory> {
        let is_huge = |id| {
            (self.symbols.item(self.unit, id).origin())
                .is_some_and(|it| it.symbol.space == Reach::Huge)
        };
        let reach = match place.kind {
            _ if self.dialect.is_flat() => {
                return self.address(place, Reach::Flat).map(Memory::Bus);
            }
            PlaceKind::Symbol(id) if is_huge(id) => Reach::Huge,
            _ => Reach::Far,
        };
        let pointer = self.address(place, reach)?;
        Ok(Memory::Bus(
            pointer.map(|pointer| format!("dos_far({pointer}, 0)")),
        ))
    }

    fn pointed_to(&mut self, pointer: &Expr, offset: u32) -> Result<Memory> {
        let reach = reach_of(&pointer.ty);
        self.spend(cycles::indirection(reach));
        let (pointer, bytes) = match &pointer.kind {
            ExprKind::Offset(pointer, count, size) if reach != Reach::Huge => {
                let (pointer, bytes) = self.pointer_and_bytes(pointer, count, *size)?;
                (
                    pointer,
                    if offset == 0 {
                        bytes
                    } else {
                        bytes.map(|bytes| format!("{bytes} + {offset}u"))
                    },
                )
            }
            _ => (self.value(pointer)?, Value::fixed(format!("{offset}u"))),
        };
        let address = pointer.with(&bytes, |pointer, bytes| match reach {
            Reach::Flat => format!("(dos_u32)({pointer} + {bytes})"),
            Reach::Far => format!("dos_far({pointer}, {bytes})"),
            Reach::Huge => format!("(dos_far({pointer}, 0) + {bytes})"),
            _ => format!("dos_near({pointer}, {bytes})"),
        });
        Ok(Memory::Bus(address.at_least(Nature::Changing)))
    }

    pub fn address(&mut self, place: &Place, reach: Reach) -> Result<Value> {
        let int = unsigned(if reach == Reach::Near { 2 } else { 4 });
        let moved = |body: &mut Self, pointer: Value, bytes: i64, reach| match bytes {
            0 => pointer,
            _ => body.advance(&pointer, &Value::integer(bytes, unsigned(4)), reach),
        };
        let offset = i64::from(place.offset);
        Ok(match &place.kind {
            PlaceKind::Symbol(id) => {
                let address = self.symbols.item(self.unit, *id).address;
                Value::integer(pointer(address, place.offset, reach).into(), int)
            }
            PlaceKind::Local(id) if self.frame.variables[id.0].home == Home::Stack => {
                let frame = Value::fixed(FRAME_SLOT.into()).cast(int);
                let reach = if reach == Reach::Huge {
                    Reach::Far
                } else {
                    reach
                };
                moved(
                    self,
                    frame,
                    self.frame.variables[id.0].offset + offset,
                    reach,
                )
            }
            PlaceKind::At(pointer) => {
                let (value, own) = (self.value(pointer)?, reach_of(&pointer.ty));
                let value = moved(self, value, offset, own);
                match (own, reach) {
                    (Reach::Near, Reach::Near) => value,
                    (Reach::Near, _) => (value.map(|it| format!("((dos_u32)dos.ds << 16 | {it})")))
                        .at_least(Nature::Changing),
                    _ => value.cast(int),
                }
            }
            _ => return Err(self.at.error("a register has no address")),
        })
    }

    /// Fixes a location's address, so that it can be used later and more than once.
    fn pin(&mut self, location: Location) -> Location {
        match location {
            Location::Memory(Memory::Bus(address)) => {
                Location::Memory(Memory::Bus(self.keep(address, &address_type())))
            }
            other => other,
        }
    }

    fn spend_on_access(&mut self, place: &Place, float_cycles: u32) {
        self.spend(match place.bits {
            Some(_) => cycles::BIT_FIELD,
            None if place.ty.is_float() => float_cycles,
            None => cycles::simple(place.ty.size(), self.dialect),
        });
    }

    pub fn load(&mut self, mut location: Location, place: &Place) -> Value {
        let ty = &place.ty;
        self.spend_on_access(place, cycles::FLOAT_LOAD);
        if !is_one_access(ty, place.bits) {
            location = self.pin(location);
        }
        let changing = |text| Value::new(Nature::Changing, text);
        match location {
            Location::Memory(memory) => memory.load(ty, place.bits),
            Location::Local(id) => {
                let variable = &self.frame.variables[id.0];
                match variable.home {
                    Home::Slot(index) => changing(format!("dos_t[{index}]")).cast(integer_of(ty)),
                    _ if ty.is_float() => changing(format!("(dos_real){}", variable.name)),
                    _ => changing(variable.name.clone()),
                }
            }
            Location::Register(Register::Segment(Segment::Cs)) => {
                Value::integer(self.address.segment.into(), integer_of(ty))
            }
            Location::Register(register) => changing(register_name(register)).cast(integer_of(ty)),
        }
    }

    /// Stores a value, and gives what the place then holds if that is wanted.
    fn store(
        &mut self,
        mut location: Location,
        place: &Place,
        mut value: Value,
        is_wanted: bool,
    ) -> Value {
        let ty = &place.ty;
        self.spend_on_access(place, cycles::FLOAT_STORE);
        let is_repeated = matches!(location, Location::Memory(_)) && !is_one_access(ty, place.bits);
        if is_wanted || is_repeated {
            value = self.keep(value, ty);
        }
        if is_repeated {
            location = self.pin(location);
        }
        match (location, place.bits) {
            (Location::Memory(memory), Some(field)) => {
                let bytes = self.keep(memory.merge(field, &value), &Type::integer(8, false));
                self.emit(memory.write(0, field.bytes().into(), &bytes.text));
                value = narrow(&bytes, ty, field);
            }
            (Location::Memory(memory), None) => self.emit(memory.store(ty, &value)),
            (Location::Local(id), _) => self.set_local(id, &value),
            (Location::Register(register), _) => {
                self.emit(format!("{} = {value};", register_name(register)));
                if register == Register::Flags {
                    self.emit("dos_catch_up();");
                }
            }
        }
        match is_wanted {
            false => Value::default(),
            true if ty.is_float() => rounded(&value, ty),
            true => value,
        }
    }

    pub fn set_local(&mut self, id: LocalId, value: &Value) {
        let variable = &self.frame.variables[id.0];
        let name = &variable.name;
        self.emit(match (variable.home, target(&variable.local.ty)) {
            (Home::Slot(index), Some((_, reach))) if !name.is_empty() => {
                format!(
                    "{name} = {};",
                    view(&format!("dos_t[{index}] = {value}"), reach)
                )
            }
            (Home::Slot(index), _) => format!("dos_t[{index}] = {value};"),
            _ => format!("{name} = {value};"),
        });
    }

    pub fn assign(&mut self, value: &Expr, place: &Place, is_wanted: bool) -> Result<Value> {
        // The compilers made a call first, since it needs every register.
        if matches!(&place.kind, PlaceKind::At(pointer) if pointer.has_call()) && !value.has_call()
        {
            let location = self.locate(place)?;
            let location = self.pin(location);
            let value = self.value(value)?;
            return Ok(self.store(location, place, value, is_wanted));
        }
        let value = self.value(value)?;
        let (value, location) = match place.kind {
            PlaceKind::At(_) => self.then(value, &place.ty, |body| body.locate(place))?,
            _ => (value, self.locate(place)?),
        };
        Ok(self.store(location, place, value, is_wanted))
    }

    /// `gives_old` is `None` if the result is not wanted.
    pub fn update(
        &mut self,
        place: &Place,
        value: &Expr,
        gives_old: Option<bool>,
    ) -> Result<Value> {
        let location = self.locate(place)?;
        let location = self.pin(location);
        let mut old = self.load(location.clone(), place);
        if gives_old == Some(true) || !is_plain_change(value) {
            old = self.keep(old, &place.ty);
        }
        self.loaded.push(old.clone());
        let new = self.value(value)?;
        self.loaded.pop();
        let new = self.store(location, place, new, gives_old == Some(false));
        Ok(if gives_old == Some(true) { old } else { new })
    }

    /// The linear address of an array or a record.
    pub fn linear_address(&mut self, place: &Place) -> Result<Value> {
        match self.locate(place)? {
            Location::Memory(memory) => Ok(self.keep(memory.linear(), &address_type())),
            _ => Err(self.at.error("a register cannot be copied as a structure")),
        }
    }

    pub fn copy(&mut self, from: &Place, to: &Place) -> Result<()> {
        let bytes = from.ty.size();
        let (from, to) = (self.linear_address(from)?, self.linear_address(to)?);
        self.charge();
        self.emit(format!("dos_copy({to}, {from}, {bytes});"));
        Ok(())
    }
}
