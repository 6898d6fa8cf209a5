//! What lets a plain Rust function stand for a routine, and a tuple for a routine's arguments.

use vga_modex::pc::FarPointer;

use super::{Call, Reg, Result, Value};
use crate::cpu::State;

/// What a routine can return: nothing, a byte or a `bool` in AL, a word in AX, or a double word or
/// a far pointer in DX:AX. For any other register, see [`Call::set`].
pub trait Returned: Sized {
    /// The registers that hold it.
    const REGISTERS: &[Reg];
    /// From DX:AX.
    fn from_bits(bits: u32) -> Self;
    /// For DX:AX.
    fn to_bits(self) -> u32;
}

macro_rules! returned {
    ($($kind:ty, $registers:expr, $from:expr, $to:expr;)*) => {$(
        impl Returned for $kind {
            const REGISTERS: &[Reg] = &$registers;

            fn from_bits(bits: u32) -> Self {
                ($from)(bits)
            }

            fn to_bits(self) -> u32 {
                ($to)(self)
            }
        }
    )*};
}
returned! {
    (), [], |_| (), |()| 0;
    bool, [Reg::Al], |bits| bits as u8 != 0, u32::from;
    u8, [Reg::Al], |bits| bits as u8, u32::from;
    i8, [Reg::Al], |bits| bits as i8, |it| it as u32;
    u16, [Reg::Ax], |bits| bits as u16, u32::from;
    i16, [Reg::Ax], |bits| bits as i16, |it| it as u32;
    u32, [Reg::Ax, Reg::Dx], u32::from, u32::from;
    i32, [Reg::Ax, Reg::Dx], u32::cast_signed, i32::cast_unsigned;
    FarPointer, [Reg::Ax, Reg::Dx], FarPointer::from, u32::from;
}

pub fn result_in<R: Returned>(state: &State) -> R {
    R::from_bits(u32::from(Reg::Dx.get(state)) << 16 | u32::from(Reg::Ax.get(state)))
}

/// A tuple of up to twelve [`Value`]s, in the order of their declaration.
pub trait Arguments {
    /// Each one's bytes.
    fn each(&self) -> Vec<Vec<u8>>;
}

/// `fn(&mut Call, arguments…) -> Result<R>`, with up to twelve arguments that are [`Value`]s, and
/// an `R` that can be [`Returned`]. A closure must name the types of its parameters.
pub trait Function<Signature>: 'static {
    /// What the arguments take of the stack.
    const ARGUMENT_BYTES: usize;
    /// Runs it with the arguments on the stack, and puts its result in the registers.
    ///
    /// # Errors
    /// The function's own.
    fn run(&self, call: &mut Call) -> Result;
}

/// What a value takes of the stack.
pub const fn slot_bytes<T: Value>() -> usize {
    T::BYTES.next_multiple_of(2)
}

fn slot<T: Value>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.put(&mut bytes);
    bytes.resize(slot_bytes::<T>(), 0);
    bytes
}

macro_rules! signatures {
    (@one $($name:ident: $kind:ident)*) => {
        impl<$($kind: Value),*> Arguments for ($($kind,)*) {
            fn each(&self) -> Vec<Vec<u8>> {
                let ($($name,)*) = self;
                vec![$(slot($name)),*]
            }
        }

        impl<Body, R: Returned, $($kind: Value),*> Function<(R, $($kind,)*)> for Body
        where
            Body: Fn(&mut Call, $($kind),*) -> Result<R> + 'static,
        {
            const ARGUMENT_BYTES: usize = 0 $(+ slot_bytes::<$kind>())*;

            fn run(&self, call: &mut Call) -> Result {
                $(let $name = call.next_argument::<$kind>();)*
                let result = self(call, $($name),*)?;
                call.give(result);
                Ok(())
            }
        }
    };
    () => { signatures!(@one); };
    ($first:ident: $first_kind:ident $($name:ident: $kind:ident)*) => {
        signatures!(@one $first: $first_kind $($name: $kind)*);
        signatures!($($name: $kind)*);
    };
}
signatures!(a: A b: B c: C d: D e: E f: F g: G h: H i: I j: J k: K l: L);
