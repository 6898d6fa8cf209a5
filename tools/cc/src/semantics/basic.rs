//! Each compiler's basic types, and how arithmetic mixes them.

use super::{Checker, Entity, ScopeId};
use crate::dialect::Compiler;
use crate::types::{Float, Int, Kind, Rank, Reach, Type};

impl Checker {
    pub fn integer(&self, rank: Rank, signed: bool) -> Int {
        let bytes = match rank {
            Rank::Bool | Rank::Char => 1,
            Rank::Short => 2,
            Rank::Int => self.dialect.word_size() as u8,
            Rank::Long => 4,
            Rank::LongLong => 8,
        };
        Int {
            rank,
            signed,
            bytes,
        }
    }

    pub fn integer_type(&self, rank: Rank, signed: bool) -> Type {
        Kind::Int(self.integer(rank, signed)).into()
    }

    pub fn int(&self) -> Type {
        self.integer_type(Rank::Int, true)
    }

    /// Also `size_t`.
    pub fn unsigned(&self) -> Type {
        self.integer_type(Rank::Int, false)
    }

    pub fn long(&self) -> Type {
        self.integer_type(Rank::Long, true)
    }

    pub fn char(&self) -> Type {
        self.integer_type(Rank::Char, self.dialect.has_signed_char)
    }

    pub fn long_double(&self) -> Type {
        let float = match self.dialect.compiler {
            Compiler::Borland | Compiler::Microsoft => Float::Extended(10),
            Compiler::Watcom => Float::Double,
            Compiler::Djgpp => Float::Extended(12),
        };
        Kind::Float(float).into()
    }

    /// What an enumeration with values from `least` to `most` is held as.
    pub fn enumeration_holder(&self, least: i64, most: i64, is_packed: bool) -> Int {
        let ranks: &[Rank] = match self.dialect.compiler {
            compiler if is_packed || compiler == Compiler::Watcom => {
                &[Rank::Char, Rank::Short, Rank::Int]
            }
            _ if self.dialect.has_byte_enums => &[Rank::Char],
            Compiler::Djgpp if !self.is_cpp => &[Rank::Int],
            _ => &[],
        };
        let is_watcom = self.dialect.compiler == Compiler::Watcom;
        let both = |&rank| [is_watcom, !is_watcom].map(|signed| self.integer(rank, signed));
        let fits = |int: &Int| int.wrap(least) == least && int.wrap(most) == most;
        let smallest = ranks.iter().flat_map(both).find(fits);
        smallest.unwrap_or(self.integer(Rank::Int, true))
    }

    /// The reach of a pointer to data, given the keyword in its declaration.
    pub fn data_reach(&self, written: Option<Reach>) -> Reach {
        match written {
            Some(Reach::Segment) => Reach::Segment,
            _ if self.dialect.is_flat() => Reach::Flat,
            Some(reach) => reach,
            None if self.dialect.model.has_far_data() => Reach::Far,
            None => Reach::Near,
        }
    }

    /// The reach of a function, given the keyword in its declaration.
    pub fn code_reach(&self, written: Option<Reach>) -> Reach {
        match written {
            _ if self.dialect.is_flat() => Reach::Flat,
            Some(Reach::Near) => Reach::Near,
            None if !self.dialect.model.has_far_code() => Reach::Near,
            _ => Reach::Far,
        }
    }

    /// The reach of a pointer that can point anywhere.
    pub(super) fn far(&self) -> Reach {
        self.data_reach(Some(Reach::Far))
    }

    /// The usual pointer to a type.
    pub fn pointer_to(&self, ty: &Type) -> Type {
        match ty.signature() {
            Some(signature) => ty.pointer(signature.reach),
            None => ty.pointer(self.data_reach(ty.space)),
        }
    }

    /// The type that arithmetic first converts this one to.
    pub(super) fn promoted(&self, ty: &Type) -> Type {
        match ty.int() {
            Some(int) if int.rank >= Rank::Int => Kind::Int(int).into(),
            Some(int) => {
                let is_narrower = u32::from(int.bytes) < self.dialect.word_size();
                self.integer_type(Rank::Int, int.signed || is_narrower)
            }
            None => ty.plain(),
        }
    }

    /// The type that an argument is passed as where no prototype gives one.
    pub fn passed_as(&self, ty: &Type) -> Type {
        match ty.kind {
            Kind::Float(Float::Single) => Kind::Float(Float::Double).into(),
            _ => self.promoted(ty),
        }
    }

    /// The type in which two arithmetic types meet.
    pub(super) fn common_type(&self, left: &Type, right: &Type) -> Type {
        let kind = match (self.promoted(left).kind, self.promoted(right).kind) {
            (Kind::Float(a), Kind::Float(b)) => Kind::Float(a.max(b)),
            (Kind::Int(a), Kind::Int(b)) => {
                let (low, high) = if a.rank < b.rank { (a, b) } else { (b, a) };
                let signed = high.signed && (low.signed || low.bytes < high.bytes);
                Kind::Int(Int { signed, ..high })
            }
            (float @ Kind::Float(_), _) | (_, float) => float,
        };
        kind.into()
    }

    /// C++ gained `bool` later, so these are names that a program may take for itself.
    pub(super) fn declare_bool(&mut self) {
        if self.is_cpp {
            let bool = self.integer_type(Rank::Bool, false);
            for (name, value) in [("false", 0), ("true", 1)] {
                self.bind_in(
                    ScopeId::LIBRARY,
                    name,
                    Entity::Constant(value, bool.clone()),
                );
            }
            self.bind_in(ScopeId::LIBRARY, "bool", Entity::Type(bool));
        }
    }
}
