//! What an expression can come to, and the arithmetic on it.

use std::rc::Rc;

use super::Outcome;
use crate::assembly::Shape;
use crate::assembly::object::{Base, Contents};
use crate::assembly::x86::{Indexing, Register, SP};

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Unsigned(u32),
    Signed(u32),
    Structure(Rc<Structure>),
    Record(Rc<Record>),
    Near,
    Far,
}

#[derive(Debug, Default, PartialEq)]
pub struct Structure {
    pub size: u32,
    pub fields: Vec<Field>,
    pub defaults: Contents,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    /// Its offset, type and length.
    pub value: Value,
}

/// Fields of bits, highest first.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub fields: Vec<Bits>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bits {
    pub name: String,
    pub shift: u32,
    pub width: u32,
    pub default: i64,
}

impl Record {
    pub fn width(&self) -> u32 {
        self.fields.iter().map(|field| field.width).sum()
    }
}

impl Type {
    /// In bytes. Code has none.
    pub fn size(&self) -> Option<u32> {
        match self {
            Self::Unsigned(size) | Self::Signed(size) => Some(*size),
            Self::Structure(structure) => Some(structure.size),
            Self::Record(record) => Some(record.width().div_ceil(8).next_power_of_two()),
            Self::Near | Self::Far => None,
        }
    }

    pub fn code(is_far: bool) -> Self {
        if is_far { Self::Far } else { Self::Near }
    }
}

/// A sum of a number, an address that the linker will choose, and registers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Value {
    pub number: i64,
    pub base: Option<Base>,
    /// Whether it is the base's segment, and not its offset.
    pub is_segment: bool,
    /// A register by itself.
    pub register: Option<Register>,
    pub indexing: Indexing,
    pub segment_override: Option<u8>,
    /// Whether it stands for what is at a place, as a label does until OFFSET is applied.
    pub is_address: bool,
    pub is_bracketed: bool,
    /// Whether it is the name of `ty`, whose size is then the number.
    pub is_type: bool,
    pub ty: Option<Type>,
    /// Whether PTR gave the type.
    pub is_cast: bool,
    pub length: Length,
}

/// How many elements a variable has. A field of a record has its bits here.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    /// The count of its first DUP, which is all that LENGTH and SIZE see.
    pub first: u32,
    pub all: u32,
}

impl Length {
    pub fn of(count: u32) -> Self {
        Self {
            first: count,
            all: count,
        }
    }
}

impl Value {
    pub fn number(number: i64) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    pub fn of_type(ty: Type) -> Self {
        Self {
            number: ty.size().unwrap_or(0).into(),
            is_type: true,
            ty: Some(ty),
            ..Self::default()
        }
    }

    pub fn segment_of(base: Base) -> Self {
        Self {
            base: Some(base),
            is_segment: true,
            ..Self::default()
        }
    }

    pub fn typed(self, ty: Type) -> Self {
        Self {
            ty: Some(ty),
            ..self
        }
    }

    /// The value with the type and length of a C object.
    pub fn shaped(self, shape: &Shape) -> Self {
        let field = |member: &crate::assembly::Member| Field {
            name: member.name.clone(),
            value: Self::number(member.offset.into()).shaped(&member.shape),
        };
        let size = shape.element_size;
        let ty = match shape.members.iter().map(field).collect::<Vec<_>>() {
            fields if fields.is_empty() => Type::Unsigned(size),
            fields => Type::Structure(Rc::new(Structure {
                size,
                fields,
                ..Structure::default()
            })),
        };
        Self {
            length: Length::of(shape.size / size.max(1)),
            ..self.typed(ty)
        }
    }

    pub fn size(&self) -> Option<u32> {
        self.register
            .map(Register::size)
            .or_else(|| self.ty.as_ref()?.size())
    }

    pub fn is_memory(&self) -> bool {
        self.is_address || self.segment_override.is_some() || !self.indexing.is_empty()
    }

    pub fn constant(&self) -> Outcome<i64> {
        if self.base.is_some() || self.register.is_some() || !self.indexing.is_empty() {
            return Err("a constant is needed here".into());
        }
        Ok(self.number)
    }

    /// The value as a term of an address.
    pub fn into_term(mut self) -> Outcome<Self> {
        if let Some(register) = self.register.take() {
            self.index_by(register, 1)?;
        }
        if std::mem::take(&mut self.is_type) {
            self.ty = None;
        }
        Ok(self)
    }

    fn index_by(&mut self, register: Register, scale: u8) -> Outcome {
        let Indexing { base, index } = &mut self.indexing;
        match (&base, &index) {
            _ if !register.is_general() => {
                return Err(format!(
                    "`{}` cannot be part of an address",
                    register.name()
                ));
            }
            (None, _) if scale == 1 => *base = Some(register),
            // ESP can only be the base.
            (Some(first), None) if scale == 1 && register.number == SP => {
                *index = Some((*first, 1));
                *base = Some(register);
            }
            (_, None) => *index = Some((register, scale)),
            _ => return Err("this address has too many registers".into()),
        }
        Ok(())
    }

    pub fn add(self, other: Self) -> Outcome<Self> {
        let (mut sum, other) = (self.into_term()?, other.into_term()?);
        if sum.base.is_some() && other.base.is_some() {
            return Err("two addresses cannot be added".into());
        }
        for (register, scale) in other
            .indexing
            .base
            .map(|base| (base, 1))
            .into_iter()
            .chain(other.indexing.index)
        {
            sum.index_by(register, scale)?;
        }
        sum.number = sum.number.wrapping_add(other.number);
        sum.base = sum.base.or(other.base);
        sum.segment_override = sum.segment_override.or(other.segment_override);
        if sum.ty.is_none()
            || !sum.is_cast
                && (other.is_cast || other.is_address && !sum.is_address && other.ty.is_some())
        {
            (sum.ty, sum.is_cast, sum.length) = (other.ty, other.is_cast, other.length);
        }
        sum.is_segment |= other.is_segment;
        sum.is_address |= other.is_address;
        sum.is_bracketed |= other.is_bracketed;
        Ok(sum)
    }

    /// In `-2[bp]` the sign belongs to the number alone.
    pub fn negate(self) -> Outcome<Self> {
        if self.base.is_some()
            || self.register.is_some()
            || !self.indexing.is_empty() && !self.is_bracketed
        {
            return Err("only a constant can be subtracted here".into());
        }
        Ok(Self {
            number: self.number.wrapping_neg(),
            ..self.into_term()?
        })
    }

    pub fn subtract(self, other: Self) -> Outcome<Self> {
        if other.base.is_none() || self.base != other.base {
            return self.add(other.negate()?);
        }
        let plain = |value: Self| Self {
            base: None,
            is_address: false,
            is_segment: false,
            ty: None,
            ..value
        };
        plain(self).add(plain(other).negate()?)
    }

    pub fn multiply(self, other: Self) -> Outcome<Self> {
        match (self.register, other.register) {
            (Some(_), None) => other.multiply(self),
            (None, Some(register)) => match self.constant()? {
                scale @ (1 | 2 | 4 | 8) => {
                    let mut scaled = Self::default();
                    scaled.index_by(register, scale as u8)?;
                    Ok(scaled)
                }
                _ => Err("a register can be scaled only by 1, 2, 4 or 8".into()),
            },
            // In `2*4[bx]` the brackets are added last.
            _ if other.is_bracketed && other.base.is_none() => Ok(Self {
                number: self.constant()?.wrapping_mul(other.number),
                ..other
            }),
            _ => Ok(Self::number(
                self.constant()?.wrapping_mul(other.constant()?),
            )),
        }
    }
}
