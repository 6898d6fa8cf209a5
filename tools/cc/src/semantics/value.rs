//! What an expression stands for while it is being read, and getting from one form to another.

use super::build::held_alike;
use super::{Checker, Entity, FunctionId, Role};
use crate::diagnostic::Result;
use crate::dialect::Compiler;
use crate::tree::{Call, Data, Expr, ExprKind, Place, PlaceKind, Register};
use crate::types::{Kind, Rank, Reach, Segment, Type};

/// An expression whose use is not yet known.
#[derive(Clone)]
pub enum Value {
    /// A scalar or `void`.
    Scalar(Expr),
    /// An object or a function.
    Place(Place),
    /// A record that is yet to be put anywhere.
    Fresh(Box<Fresh>),
    /// The name of functions.
    Functions(Overloads),
    /// An object, and a pointer to a member function to call on it.
    Bound(Place, Expr),
}

/// A call that makes a record.
#[derive(Clone)]
pub struct Fresh {
    pub(super) ty: Type,
    /// What to evaluate first.
    pub(super) before: Vec<Expr>,
    pub(super) call: Call,
    /// The pointer that the call still needs pushed, unless the record comes back in registers.
    pub(super) destination: Option<Reach>,
}

/// Functions that share a name.
#[derive(Clone)]
pub struct Overloads {
    pub name: &'static str,
    pub functions: Vec<FunctionId>,
    /// The object before the dot.
    pub(super) object: Option<Place>,
    /// Whether a class was named, which makes a virtual function's call direct.
    pub(super) is_qualified: bool,
}

impl Checker {
    /// The value of a name.
    pub fn named(
        &mut self,
        name: &'static str,
        entity: Entity,
        is_qualified: bool,
    ) -> Result<Value> {
        match entity {
            Entity::Variable(place, body) => {
                if let PlaceKind::Local(id) = place.kind
                    && body != self.body.number
                {
                    return match self.local_variable(body, id) {
                        Some(shared) => Ok(Value::Place(shared)),
                        None => self.error(format!("`{name}` belongs to another function")),
                    };
                }
                Ok(Value::Place(self.variable(place)))
            }
            Entity::Functions(functions) => Ok(Value::Functions(Overloads {
                name,
                functions,
                object: None,
                is_qualified,
            })),
            Entity::Constant(value, ty) => Ok(Value::Scalar(self.literal(value, &ty))),
            Entity::Field(class) => {
                let object = self.implied_object(&class, name)?;
                self.field_of(object, &class, name).map(Value::Place)
            }
            Entity::Type(_) | Entity::Template(_) => {
                self.error(format!("`{name}` is a type, where a value is needed"))
            }
        }
    }

    /// The object that a variable is or refers to.
    pub(super) fn variable(&mut self, mut place: Place) -> Place {
        let is_open = matches!(place.ty.kind, Kind::Array(_, None));
        match place.kind {
            PlaceKind::Symbol(id) => {
                self.mark_used(id);
                if is_open {
                    place.ty = self.unit.symbols[id.0].ty.clone();
                }
            }
            PlaceKind::Local(id) if is_open => {
                place.ty = self.body.function.locals[id.0].ty.clone()
            }
            _ => {}
        }
        self.referred(place)
    }

    /// What a place refers to if it holds a reference, and otherwise itself.
    pub(super) fn referred(&mut self, place: Place) -> Place {
        if place.ty.is_reference() {
            self.pointed_at(self.load(place))
        } else {
            place
        }
    }

    /// A pseudo-register, such as `_AX`.
    pub fn pseudo_register(&mut self, name: &str) -> Option<Value> {
        let name = name.strip_prefix('_')?;
        let among = |names: &str, name| names.split(' ').position(|known| known == name);
        let word = |name| Some(among("AX CX DX BX SP BP SI DI", name)? as u8);
        let (register, rank) = if let Some(number) = word(name) {
            (Register::Word(number), Rank::Short)
        } else if let Some(number) = name.strip_prefix('E').and_then(word) {
            (Register::Long(number), Rank::Long)
        } else if let Some(number) = among("AL CL DL BL", name) {
            (Register::Low(number as u8), Rank::Char)
        } else if let Some(number) = among("AH CH DH BH", name) {
            (Register::High(number as u8), Rank::Char)
        } else if name == "FLAGS" {
            (Register::Flags, Rank::Short)
        } else {
            let segments = [Segment::Es, Segment::Cs, Segment::Ss, Segment::Ds];
            (
                Register::Segment(segments[among("ES CS SS DS", name)?]),
                Rank::Short,
            )
        };
        self.body.function.uses_registers = true;
        let ty = self.integer_type(rank, false);
        Some(Value::Place(Place::whole(
            PlaceKind::Register(register),
            ty,
        )))
    }

    /// A string literal, given without its closing zero.
    pub fn string(&mut self, mut bytes: Vec<u8>) -> Value {
        bytes.push(0);
        let ty = self.char().array(Some(bytes.len() as u32));
        Value::Place(self.nameless_object(
            ty,
            Data {
                bytes,
                relocations: Vec::new(),
            },
        ))
    }

    pub fn type_of(&self, value: &Value) -> Type {
        match value {
            Value::Scalar(expr) => expr.ty.clone(),
            Value::Place(place) => place.ty.clone(),
            Value::Fresh(fresh) => fresh.ty.clone(),
            Value::Functions(set) => match set.functions.first() {
                Some(&first) => Kind::Function(self.signature_of(first)).into(),
                None => Type::VOID,
            },
            Value::Bound(..) => Type::VOID,
        }
    }

    /// The type of a value once arrays and functions have become pointers.
    pub fn decayed_type_of(&self, value: &Value) -> Type {
        let ty = self.type_of(value);
        match (&ty.kind, value) {
            (Kind::Array(element, _), Value::Place(place)) => element.pointer(self.reach_of(place)),
            (Kind::Function(_), _) => self.pointer_to(&ty),
            _ => ty,
        }
    }

    /// The value as a scalar or `void`. An array or a function gives its address.
    pub(super) fn scalar(&mut self, value: Value) -> Result<Expr> {
        let ty = self.decayed_type_of(&value);
        match value {
            Value::Scalar(expr) => Ok(expr),
            Value::Place(place) => match place.ty.kind {
                Kind::Array(..) | Kind::Function(_) => Ok(Expr {
                    ty,
                    ..self.address(place)?
                }),
                Kind::Void => Ok(self.recast(self.pointer_behind(place)?, &Type::VOID)),
                Kind::Record(_) => {
                    self.error(format!("a `{ty}` is neither a number nor a pointer"))
                }
                _ => Ok(self.read(place)),
            },
            Value::Fresh(_) => self.error(format!("a `{ty}` is neither a number nor a pointer")),
            Value::Functions(set) => match set.functions.first() {
                Some(&function) => self.function_pointer(function),
                None => self.error(format!("the template `{}` can only be called", set.name)),
            },
            Value::Bound(..) => self.error("a member function can only be called"),
        }
    }

    fn pointer_behind(&self, place: Place) -> Result<Expr> {
        match place.kind {
            PlaceKind::At(pointer) => Ok(*pointer),
            _ => self.error("`void` is no value"),
        }
    }

    /// Loads a scalar.
    fn read(&self, place: Place) -> Expr {
        // The 16-bit compilers keep a narrow `unsigned` bit-field unsigned, as K&R had it.
        let promotes = (self.dialect.is_flat() || self.dialect.compiler == Compiler::Watcom)
            && place
                .bits
                .is_some_and(|bits| u32::from(bits.width) < 8 * self.dialect.word_size());
        let value = self.load(place);
        if promotes {
            self.recast(value, &self.int())
        } else {
            value
        }
    }

    /// The value as a number or a pointer, by a class's conversion if need be.
    pub fn operand(&mut self, value: Value) -> Result<Expr> {
        let value = self.converted_from_class(value, None)?;
        let expr = self.scalar(value)?;
        if expr.ty.is_void() {
            return self.error("this has type `void`, where a value is needed");
        }
        Ok(expr)
    }

    /// Evaluates a value that nothing uses.
    pub fn discard(&mut self, value: Value) -> Result<Expr> {
        match value {
            Value::Functions(_) | Value::Bound(..) => Ok(self.nothing()),
            _ if self.type_of(&value).record().is_some() => {
                let place = self.object(value)?;
                self.address(place)
            }
            _ => self.scalar(value),
        }
    }

    pub(super) fn function_pointer(&mut self, function: FunctionId) -> Result<Expr> {
        if self.role_of(function) != Role::Plain {
            return self.member_function_pointer(function);
        }
        self.code_address(function)
    }

    pub(super) fn code_address(&mut self, function: FunctionId) -> Result<Expr> {
        self.require_no_outer_variables(function)?;
        let symbol = self.symbol_of(function);
        self.mark_used(symbol);
        let ty = Kind::Function(self.signature_of(function)).into();
        self.address(Place::whole(PlaceKind::Symbol(symbol), ty))
    }

    /// The reach of a place's address.
    fn reach_of(&self, place: &Place) -> Reach {
        match (&place.kind, place.ty.signature()) {
            (PlaceKind::At(pointer), _) => pointer.ty.pointee().map_or(self.far(), |to| to.1),
            (_, Some(signature)) => signature.reach,
            (PlaceKind::Symbol(id), _) => self.data_reach(self.unit.symbols[id.0].ty.space),
            _ => self.data_reach(None),
        }
    }

    pub(super) fn address(&mut self, place: Place) -> Result<Expr> {
        let ty = place.ty.pointer(self.reach_of(&place));
        match place.kind {
            _ if place.bits.is_some() => return self.error("a bit-field has no address"),
            PlaceKind::Register(_) => return self.error("a register has no address"),
            PlaceKind::At(pointer) => {
                return Ok(self.displaced(*pointer, place.offset as i32, &ty));
            }
            PlaceKind::Local(id) => self.body.function.locals[id.0].in_memory = true,
            PlaceKind::Symbol(_) => {}
        }
        Ok(self.node(ExprKind::Address(place), ty))
    }

    /// A pointer moved by some bytes, as another type of the same reach.
    pub(super) fn displaced(&self, pointer: Expr, bytes: i32, ty: &Type) -> Expr {
        if bytes == 0 {
            return self.recast(pointer, ty);
        }
        let distance = self.literal(bytes.into(), &self.long());
        self.node(
            ExprKind::Offset(Box::new(pointer), Box::new(distance), 1),
            ty.clone(),
        )
    }

    /// What a pointer or a reference leads to.
    pub(super) fn pointed_at(&mut self, mut pointer: Expr) -> Place {
        let (to, reach) = match &pointer.ty.kind {
            Kind::Pointer(to, reach) | Kind::Reference(to, reach) => (Type::clone(to), *reach),
            _ => (Type::VOID, self.far()),
        };
        pointer.ty = to.pointer(reach);
        if matches!(reach, Reach::Segment | Reach::Through(_) | Reach::Based(_)) {
            pointer = self.repoint(pointer, &to.pointer(self.far()));
        }
        match pointer.kind {
            ExprKind::Address(place) if self.reach_of(&place) == reach => Place { ty: to, ..place },
            _ => Place::whole(PlaceKind::At(Box::new(pointer)), to),
        }
    }

    /// A place that is found after evaluating something else.
    pub(super) fn place_after(&mut self, first: Expr, place: Place) -> Result<Place> {
        let address = self.address(place)?;
        Ok(self.pointed_at(self.sequence(first, address)))
    }

    /// Evaluates a place's address as one of `actions`, so that it can be used many times.
    pub(super) fn pin(&mut self, mut place: Place, actions: &mut Vec<Expr>) -> Place {
        if let PlaceKind::At(pointer) = place.kind {
            place.kind = PlaceKind::At(Box::new(self.hold(*pointer, actions)));
        }
        place
    }

    /// The value as something to assign to or take the address of.
    pub(super) fn lvalue(&mut self, value: Value) -> Result<Place> {
        let Value::Scalar(expr) = value else {
            return self.object(value);
        };
        match self.place_behind(expr)? {
            Some(place) => Ok(place),
            None => {
                self.error("this is not a variable, so it has no address and cannot be changed")
            }
        }
    }

    /// The object that a scalar came from: through a cast, as Borland and Microsoft allow, or
    /// through what C++ counts as an lvalue.
    pub(super) fn place_behind(&mut self, expr: Expr) -> Result<Option<Place>> {
        let place = match expr.kind {
            ExprKind::Load(place) => Some(place),
            ExprKind::Convert(inner) => self.place_behind(*inner)?,
            ExprKind::Sequence(first, value) => match self.place_behind(*value)? {
                Some(place) => Some(self.place_after(*first, place)?),
                None => None,
            },
            ExprKind::Store(_, ref place)
            | ExprKind::Update {
                ref place,
                gives_old: false,
                ..
            } => {
                let is_pure = !matches!(&place.kind, PlaceKind::At(at) if at.has_effects());
                let place = place.clone();
                is_pure
                    .then(|| self.place_after(expr.clone(), place))
                    .transpose()?
            }
            ExprKind::Choose(test, a, b) => {
                match (self.place_behind(*a)?, self.place_behind(*b)?) {
                    (Some(a), Some(b)) => Some(self.choose_place(*test, a, b)?),
                    _ => None,
                }
            }
            _ => None,
        };
        let Some(place) = place.filter(|place| expr.ty.size() <= place.ty.size()) else {
            return Ok(None);
        };
        if !held_alike(&place.ty, &expr.ty) {
            self.address(place.clone())?;
        }
        Ok(Some(Place {
            ty: expr.ty,
            ..place
        }))
    }

    /// The value as an object, in a temporary if it is not one already.
    pub(super) fn object(&mut self, value: Value) -> Result<Place> {
        let ty = self.decayed_type_of(&value);
        match value {
            Value::Place(place) => Ok(place),
            _ if !ty.is_complete() => self.error(format!("a `{ty}` cannot be used here")),
            _ => self.temporary_object(&ty, |checker, place| checker.initialize(place, value)),
        }
    }
}
