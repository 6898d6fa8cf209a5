//! A pointer of the program's.

use std::ops::Add;

use vga_modex::pc::FarPointer;

use super::Process;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    Near,
    #[default]
    Far,
    Linear,
}

/// A near, far or flat pointer. As an argument it is the model's own kind of pointer to data.
///
/// Any value may be read and written through, null included. Adding wraps within the segment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ptr {
    kind: Kind,
    segment: u16,
    offset: u32,
}

impl Ptr {
    pub const NULL: Self = Self::far(0, 0);

    pub const fn far(segment: u16, offset: u16) -> Self {
        Self {
            kind: Kind::Far,
            segment,
            offset: offset as u32,
        }
    }

    pub(super) fn near(segment: u16, offset: u16) -> Self {
        Self {
            kind: Kind::Near,
            ..Self::far(segment, offset)
        }
    }

    /// A pointer that never wraps: a flat one, or a huge one.
    pub const fn linear(address: u32) -> Self {
        Self {
            kind: Kind::Linear,
            segment: 0,
            offset: address,
        }
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.offset == 0 && (self.segment == 0 || self.kind == Kind::Near)
    }

    /// Itself, unless it is null.
    pub fn given(self) -> Option<Self> {
        (!self.is_null()).then_some(self)
    }

    /// The linear address.
    #[inline]
    pub fn address(self) -> u32 {
        u32::from(self.segment) * 16 + self.offset
    }

    /// The same place, but adding never wraps.
    pub fn huge(self) -> Self {
        Self::linear(self.address())
    }

    /// A linear address gets the smallest offset.
    pub fn real(self) -> FarPointer {
        match self.kind {
            Kind::Linear => FarPointer::new((self.offset / 16) as u16, (self.offset % 16) as u16),
            _ => FarPointer::new(self.segment, self.offset as u16),
        }
    }

    /// How many bytes follow before it wraps.
    #[inline]
    pub(super) fn room(self) -> usize {
        match self.kind {
            Kind::Linear => usize::MAX,
            _ => 0x1_0000 - self.offset as usize,
        }
    }
}

impl From<FarPointer> for Ptr {
    fn from(pointer: FarPointer) -> Self {
        Self::far(pointer.segment, pointer.offset)
    }
}

impl Add<u32> for Ptr {
    type Output = Self;

    #[inline]
    fn add(self, bytes: u32) -> Self {
        let offset = self.offset.wrapping_add(bytes);
        let offset = match self.kind {
            Kind::Linear => offset,
            _ => (offset as u16).into(),
        };
        Self { offset, ..self }
    }
}

impl Process<'_> {
    /// A pointer that the model's own pointers can hold, to a place in the program's image or stack.
    pub fn pointer_to(&self, address: u32) -> Ptr {
        let segment = self.program.data_segment;
        match u16::try_from(address.wrapping_sub(u32::from(segment) * 16)) {
            Ok(offset) if !self.dialect.is_flat => Ptr::far(segment, offset),
            _ => Ptr::linear(address),
        }
    }

    /// One of the library's [variables](crate::variables).
    pub fn variable(&self, name: &str) -> Ptr {
        self.pointer_to(self.program.variables[name])
    }
}
