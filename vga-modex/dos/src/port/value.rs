//! Rust's types as they lie in a DOS program's memory.

use vga_modex::Machine;
use vga_modex::pc::FarPointer;

/// A type that can be a variable or an argument: a number, a `bool` of one byte, a [`FarPointer`],
/// an array, or a [`record!`](crate::record). C's `int` is `i16`, and a near pointer is `u16`.
pub trait Value: Sized {
    /// C's `sizeof`.
    const BYTES: usize;
    /// Takes the value off the front of `bytes`, which has enough.
    fn take(bytes: &mut &[u8]) -> Self;
    /// Adds the value to the end of `bytes`.
    fn put(&self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Value for $number {
            const BYTES: usize = size_of::<Self>();

            fn take(bytes: &mut &[u8]) -> Self {
                Self::from_le_bytes(std::array::from_fn(|_| {
                    bytes.split_off_first().copied().unwrap_or_default()
                }))
            }

            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8 i8 u16 i16 u32 i32 f32 f64);

impl Value for bool {
    const BYTES: usize = 1;

    fn take(bytes: &mut &[u8]) -> Self {
        u8::take(bytes) != 0
    }

    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push((*self).into());
    }
}

impl Value for FarPointer {
    const BYTES: usize = 4;

    fn take(bytes: &mut &[u8]) -> Self {
        u32::take(bytes).into()
    }

    fn put(&self, bytes: &mut Vec<u8>) {
        u32::from(*self).put(bytes);
    }
}

impl<T: Value, const LENGTH: usize> Value for [T; LENGTH] {
    const BYTES: usize = T::BYTES * LENGTH;

    fn take(bytes: &mut &[u8]) -> Self {
        std::array::from_fn(|_| T::take(bytes))
    }

    fn put(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|element| element.put(bytes));
    }
}

/// Makes one of your structures a [`Value`](crate::port::Value), by listing its fields in the order
/// in which they lie in DOS memory, with no padding. The structure itself stays free of this crate.
///
/// ```
/// use vga_modex_dos::{port::Value, record};
///
/// struct Enemy { x: i16, y: i16, kind: u8 }
/// record!(Enemy { kind: u8, x: i16, y: i16 });
/// assert_eq!(<[Enemy; 10]>::BYTES, 50);
/// ```
#[macro_export]
macro_rules! record {
    ($name:ty { $($field:ident: $kind:ty),* $(,)? }) => {
        impl $crate::port::Value for $name {
            const BYTES: usize = 0 $(+ <$kind as $crate::port::Value>::BYTES)*;

            fn take(bytes: &mut &[u8]) -> Self {
                Self { $($field: <$kind as $crate::port::Value>::take(bytes)),* }
            }

            fn put(&self, bytes: &mut Vec<u8>) {
                $(<$kind as $crate::port::Value>::put(&self.$field, bytes);)*
            }
        }
    };
}

/// The same segment, in which offsets wrap.
pub fn further(pointer: FarPointer, bytes: u16) -> FarPointer {
    FarPointer::new(pointer.segment, pointer.offset.wrapping_add(bytes))
}

pub fn load<T: Value>(pc: &mut Machine, pointer: FarPointer) -> T {
    let mut bytes = vec![0; T::BYTES];
    pc.read_memory(pointer.physical(), &mut bytes);
    T::take(&mut &bytes[..])
}
