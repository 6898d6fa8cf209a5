//! The types of C and C++, each knowing the size that its compiler gave it.

mod display;
mod record;

use std::rc::Rc;

pub use record::{Base, BitField, Field, Record, RecordBuilder, RecordKind};

/// A type with its qualifiers. Cloning is cheap.
#[derive(Clone, PartialEq)]
pub struct Type {
    /// What it is.
    pub kind: Kind,
    /// `const`.
    pub is_const: bool,
    /// `volatile`.
    pub is_volatile: bool,
    /// `near`, `far` or the like, said of an object. A pointer to it takes the word over.
    pub space: Option<Reach>,
}

/// A type without its qualifiers.
#[derive(Clone, PartialEq)]
pub enum Kind {
    /// `void`.
    Void,
    /// An integer.
    Int(Int),
    /// An enumeration.
    Enum(Rc<Enum>),
    /// A floating type.
    Float(Float),
    /// A pointer.
    Pointer(Rc<Type>, Reach),
    /// A reference, which is held as a pointer.
    Reference(Rc<Type>, Reach),
    /// A pointer to a member of the class, which is held as the last type.
    MemberPointer(Rc<Record>, Rc<Type>, Rc<Type>),
    /// An array, and its length if that is known.
    Array(Rc<Type>, Option<u32>),
    /// A function.
    Function(Rc<Signature>),
    /// A structure, union or class.
    Record(Rc<Record>),
}

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    /// Its keyword.
    pub rank: Rank,
    /// Whether it has negative values.
    pub signed: bool,
    /// 1, 2, 4 or 8.
    pub bytes: u8,
}

impl Int {
    /// The value that storing `value` in this type leaves.
    pub fn wrap(self, value: i64) -> i64 {
        let spare = 64 - 8 * u32::from(self.bytes);
        match self.signed {
            true => value << spare >> spare,
            false => ((value as u64) << spare >> spare) as i64,
        }
    }
}

/// The keyword of an integer type, in the order of conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// `bool`.
    Bool,
    /// `char`.
    Char,
    /// `short`.
    Short,
    /// `int`.
    Int,
    /// `long`.
    Long,
    /// `long long`.
    LongLong,
}

/// A floating type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Float {
    /// `float`.
    Single,
    /// `double`.
    Double,
    /// The 8087's ten bytes, padded to so many.
    Extended(u8),
}

/// An enumeration. Each is equal only to itself.
pub struct Enum {
    /// Its tag, or nothing.
    pub name: String,
    /// What it is held as, which a compiler may choose once it has seen the values.
    pub held_as: std::cell::Cell<Int>,
}

impl PartialEq for Enum {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// How a pointer finds its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// A 16-bit offset from DS, or from CS for a function.
    Near,
    /// A segment in the high word and an offset in the low. Arithmetic wraps the offset.
    Far,
    /// As `Far`, but arithmetic carries into the segment and leaves an offset below 16.
    Huge,
    /// A 32-bit linear address.
    Flat,
    /// `_seg`: a segment alone. The tree holds this and those below as plain words.
    Segment,
    /// `_cs`, `_ds`, `_es` or `_ss`: an offset from that register.
    Through(Segment),
    /// `__based`: an offset from the base of this number, in the order of the source.
    Based(u32),
}

/// A segment register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    Es,
    Cs,
    Ss,
    Ds,
}

/// The type of a function.
#[derive(Clone, PartialEq)]
pub struct Signature {
    /// What the source says that it returns.
    pub result: Type,
    /// The declared parameters, without `this`.
    pub parameters: Vec<Type>,
    /// Whether they end in `...`.
    pub is_variadic: bool,
    /// Whether the parameters are known: `int f()` in C does not say.
    pub has_prototype: bool,
    /// Whether it is a `const` member function.
    pub is_const: bool,
    /// Who removes the arguments.
    pub convention: Convention,
    /// Its return address: `Near`, `Far` or `Flat`.
    pub reach: Reach,
}

/// How a function is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The last argument is pushed first, and the caller removes them.
    Cdecl,
    /// The first argument is pushed first, and the function removes them.
    Pascal,
    /// The flags are pushed before the return address. Parameters are the saved registers.
    Interrupt,
}

/// All that generated code needs to know of the type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// An integer or an enumeration.
    Int(Int),
    /// A floating value.
    Float(Float),
    /// A pointer or a reference that is `Near`, `Far`, `Huge` or `Flat`.
    Pointer(Reach),
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Self {
        Self {
            kind,
            is_const: false,
            is_volatile: false,
            space: None,
        }
    }
}

impl Type {
    /// `void`.
    pub const VOID: Self = Self {
        kind: Kind::Void,
        is_const: false,
        is_volatile: false,
        space: None,
    };

    /// The integer of 1, 2, 4 or 8 bytes, under the name that it has in every dialect.
    pub fn integer(bytes: u8, signed: bool) -> Self {
        let rank = match bytes {
            1 => Rank::Char,
            2 => Rank::Short,
            4 => Rank::Long,
            _ => Rank::LongLong,
        };
        Kind::Int(Int {
            rank,
            signed,
            bytes,
        })
        .into()
    }

    /// A pointer to this type.
    pub fn pointer(&self, reach: Reach) -> Self {
        Kind::Pointer(
            Rc::new(Self {
                space: None,
                ..self.clone()
            }),
            reach,
        )
        .into()
    }

    /// An array of this type.
    pub fn array(&self, length: Option<u32>) -> Self {
        let element = Self {
            space: None,
            ..self.clone()
        };
        Self {
            kind: Kind::Array(Rc::new(element), length),
            ..self.clone()
        }
    }

    /// This type without its qualifiers.
    pub fn plain(&self) -> Self {
        self.kind.clone().into()
    }

    /// Its size in bytes: 0 for `void`, a function or an incomplete type.
    pub fn size(&self) -> u32 {
        match &self.kind {
            Kind::Array(element, length) => element.size().saturating_mul(length.unwrap_or(0)),
            Kind::Record(record) => record.layout().map_or(0, |layout| layout.size),
            _ => match self.scalar() {
                None => 0,
                Some(Scalar::Int(int)) => int.bytes.into(),
                Some(Scalar::Float(Float::Single)) => 4,
                Some(Scalar::Float(Float::Double)) => 8,
                Some(Scalar::Float(Float::Extended(bytes))) => bytes.into(),
                Some(Scalar::Pointer(Reach::Near)) => 2,
                Some(Scalar::Pointer(_)) => 4,
            },
        }
    }

    /// The boundary that it would lie on if nothing were packed.
    pub fn alignment(&self) -> u32 {
        match &self.kind {
            Kind::Array(element, _) => element.alignment(),
            Kind::Record(record) => record.layout().map_or(1, |layout| layout.alignment),
            Kind::Float(Float::Extended(_)) => 8,
            _ => self.size().max(1),
        }
    }

    /// How a value of this type is held: nothing for `void`, arrays, functions and records.
    pub fn scalar(&self) -> Option<Scalar> {
        Some(match &self.kind {
            Kind::Int(int) => Scalar::Int(*int),
            Kind::Enum(enumeration) => Scalar::Int(enumeration.held_as.get()),
            Kind::Float(float) => Scalar::Float(*float),
            Kind::Pointer(_, reach) | Kind::Reference(_, reach) => match reach {
                Reach::Near | Reach::Far | Reach::Huge | Reach::Flat => Scalar::Pointer(*reach),
                Reach::Segment | Reach::Through(_) | Reach::Based(_) => Scalar::Int(Int {
                    rank: Rank::Short,
                    signed: false,
                    bytes: 2,
                }),
            },
            Kind::MemberPointer(_, _, held_as) => return held_as.scalar(),
            Kind::Void | Kind::Array(..) | Kind::Function(_) | Kind::Record(_) => return None,
        })
    }

    /// The integer type that it is, counting enumerations.
    pub fn int(&self) -> Option<Int> {
        match &self.kind {
            Kind::Int(int) => Some(*int),
            Kind::Enum(enumeration) => Some(enumeration.held_as.get()),
            _ => None,
        }
    }

    /// What it points to and how, if it is a pointer.
    pub fn pointee(&self) -> Option<(&Type, Reach)> {
        match &self.kind {
            Kind::Pointer(to, reach) => Some((to, *reach)),
            _ => None,
        }
    }

    /// What it refers to if it is a reference, and otherwise itself.
    pub fn referent(&self) -> &Type {
        match &self.kind {
            Kind::Reference(to, _) => to,
            _ => self,
        }
    }

    /// The innermost element if it is an array, and otherwise itself.
    pub fn element(&self) -> &Type {
        match &self.kind {
            Kind::Array(element, _) => element.element(),
            _ => self,
        }
    }

    /// The record that it is.
    pub fn record(&self) -> Option<&Rc<Record>> {
        match &self.kind {
            Kind::Record(record) => Some(record),
            _ => None,
        }
    }

    /// Its signature, if it is a function.
    pub fn signature(&self) -> Option<&Rc<Signature>> {
        match &self.kind {
            Kind::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// What is left of a budget after counting the types that it is built of, if anything is.
    pub fn spend_parts(&self, budget: u32) -> Option<u32> {
        let budget = budget.checked_sub(1)?;
        match &self.kind {
            Kind::Pointer(part, _)
            | Kind::Reference(part, _)
            | Kind::Array(part, _)
            | Kind::MemberPointer(_, _, part) => part.spend_parts(budget),
            Kind::Function(signature) => {
                let mut parts = signature.parameters.iter().chain([&signature.result]);
                parts.try_fold(budget, |left, part| part.spend_parts(left))
            }
            _ => Some(budget),
        }
    }

    /// Whether it is `void`.
    pub fn is_void(&self) -> bool {
        matches!(self.kind, Kind::Void)
    }

    /// Whether it is a floating type.
    pub fn is_float(&self) -> bool {
        matches!(self.kind, Kind::Float(_))
    }

    /// Whether it is an integer, an enumeration or a floating type.
    pub fn is_arithmetic(&self) -> bool {
        self.int().is_some() || self.is_float()
    }

    /// Whether it is an array.
    pub fn is_array(&self) -> bool {
        matches!(self.kind, Kind::Array(..))
    }

    /// Whether it is a reference.
    pub fn is_reference(&self) -> bool {
        matches!(self.kind, Kind::Reference(..))
    }

    /// Whether an object of this type has a known size.
    pub fn is_complete(&self) -> bool {
        match &self.kind {
            Kind::Void | Kind::Function(_) | Kind::Array(_, None) => false,
            Kind::Array(element, _) => element.is_complete(),
            Kind::Record(record) => record.layout().is_some(),
            _ => true,
        }
    }
}

/// The 8087's ten-byte form of a number.
pub fn extended(value: f64) -> [u8; 10] {
    let bits = value.to_bits();
    let fraction = bits << 12 >> 1;
    let (exponent, significand) = match (bits >> 52 & 0x7FF) as u16 {
        0 if fraction == 0 => (0, 0),
        0 => (
            16383 - 1022 - fraction.leading_zeros() as u16,
            fraction << fraction.leading_zeros(),
        ),
        0x7FF => (0x7FFF, 1 << 63 | fraction),
        exponent => (exponent + (16383 - 1023), 1 << 63 | fraction),
    };
    let mut bytes = [0; 10];
    bytes[..8].copy_from_slice(&significand.to_le_bytes());
    bytes[8..].copy_from_slice(&(exponent | ((bits >> 63) as u16) << 15).to_le_bytes());
    bytes
}
