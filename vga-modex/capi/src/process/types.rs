//! C's types, whose sizes depend on the dialect, as arguments, results and members.

use super::{Dialect, Process, Ptr};

/// A type of C's. Most are only names: the routine sees a plain [`Value`](Self::Value).
pub trait CType {
    type Value;

    fn bytes(dialect: Dialect) -> u32;
    fn from_bits(p: &Process, bits: u64) -> Self::Value;
    fn to_bits(p: &Process, value: Self::Value) -> u64;

    /// Reads it from memory.
    #[inline]
    fn load(p: &mut Process, place: Ptr) -> Self::Value {
        let bits = p.read_bits(place, Self::bytes(p.dialect));
        Self::from_bits(p, bits)
    }

    /// Puts it where a function's result goes.
    #[inline]
    fn give(p: &mut Process, value: Self::Value) {
        let bits = Self::to_bits(p, value);
        match (p.dialect.is_flat, Self::bytes(p.dialect)) {
            (true, ..=4) => p.cpu.ax.set(bits as u32),
            (true, _) => (p.cpu.ax.set(bits as u32), p.cpu.dx.set((bits >> 32) as u32)).0,
            (false, ..=2) => p.cpu.ax.set_word(bits as u16),
            (false, _) => {
                p.cpu.ax.set_word(bits as u16);
                p.cpu.dx.set_word((bits >> 16) as u16);
            }
        }
    }
}

macro_rules! fixed_integers {
    ($($(#[$doc:meta])* $name:ident: $value:ty;)*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl CType for $name {
            type Value = $value;

            #[inline]
            fn bytes(_: Dialect) -> u32 {
                size_of::<$value>() as u32
            }

            #[inline]
            fn from_bits(_: &Process, bits: u64) -> $value {
                bits as $value
            }

            #[inline]
            fn to_bits(_: &Process, value: $value) -> u64 {
                value as u64
            }
        }
    )*};
}

fixed_integers! {
    /// `unsigned char`, or the low byte of an `int` argument.
    Byte: u8;
    Short: i16;
    /// `unsigned short`, or the low word of an `int` argument.
    Word: u16;
    Long: i32;
    UnsignedLong: u32;
    LongLong: i64;
}

pub struct Int;
/// `unsigned` and `size_t`.
pub struct Unsigned;
/// An `int` that is true or false.
pub struct Bool;
pub struct Double;
/// A `far` pointer in any model.
pub struct FarPtr;
/// A `near` pointer to data in any model.
pub struct NearPtr;
/// The model's own kind of pointer to a function, for [`Process::call`].
pub struct CodePtr;

/// Implements [`CType`]'s three conversions.
macro_rules! conversions {
    ($value:ty, |$dialect:pat_param| $bytes:expr, |$from_p:pat_param, $bits:ident| $from:expr, |$to_p:pat_param, $it:ident| $to:expr) => {
        type Value = $value;

        #[inline]
        fn bytes($dialect: Dialect) -> u32 {
            $bytes
        }

        #[inline]
        fn from_bits($from_p: &Process, $bits: u64) -> $value {
            $from
        }

        #[inline]
        fn to_bits($to_p: &Process, $it: $value) -> u64 {
            $to
        }
    };
}

impl CType for Int {
    conversions! {
        i32,
        |dialect| dialect.int_bytes(),
        |p, bits| if p.dialect.is_flat { bits as i32 } else { (bits as i16).into() },
        |_, value| value as u64
    }
}

impl CType for Unsigned {
    conversions! {
        u32,
        |dialect| dialect.int_bytes(),
        |p, bits| if p.dialect.is_flat { bits as u32 } else { (bits as u16).into() },
        |_, value| value.into()
    }
}

impl CType for Bool {
    conversions! {
        bool,
        |dialect| dialect.int_bytes(),
        |p, bits| Unsigned::from_bits(p, bits) != 0,
        |_, value| value.into()
    }
}

impl CType for Double {
    conversions! {
        f64,
        |_| 8,
        |_, bits| f64::from_bits(bits),
        |_, value| value.to_bits()
    }

    fn give(p: &mut Process, value: f64) {
        p.cpu.push_float(value);
    }
}

impl CType for FarPtr {
    conversions! {
        Ptr,
        |_| 4,
        |p, bits| pointer(p, bits, None),
        |p, value| pointer_bits(p, value, None)
    }
}

impl CType for NearPtr {
    conversions! {
        Ptr,
        |dialect| dialect.int_bytes(),
        |p, bits| pointer(p, bits, Some(p.program.data_segment)),
        |p, value| pointer_bits(p, value, Some(p.program.data_segment))
    }
}

impl CType for Ptr {
    conversions! {
        Ptr,
        |dialect| if dialect.has_far_data { 4 } else { dialect.int_bytes() },
        |p, bits| pointer(p, bits, (!p.dialect.has_far_data).then_some(p.program.data_segment)),
        |p, value| pointer_bits(p, value, (!p.dialect.has_far_data).then_some(p.program.data_segment))
    }
}

impl CType for CodePtr {
    conversions! {
        Ptr,
        |dialect| if dialect.has_far_code { 4 } else { dialect.int_bytes() },
        |p, bits| pointer(p, bits, (!p.dialect.has_far_code).then_some(p.program.code_segment)),
        |p, value| pointer_bits(p, value, (!p.dialect.has_far_code).then_some(p.program.code_segment))
    }
}

#[inline]
fn pointer(p: &Process, bits: u64, near_segment: Option<u16>) -> Ptr {
    match near_segment {
        _ if p.dialect.is_flat => Ptr::linear(bits as u32),
        Some(segment) => Ptr::near(segment, bits as u16),
        None => Ptr::far((bits >> 16) as u16, bits as u16),
    }
}

#[inline]
fn pointer_bits(p: &Process, pointer: Ptr, near_segment: Option<u16>) -> u64 {
    u64::from(match near_segment {
        _ if pointer.is_null() => 0,
        _ if p.dialect.is_flat => pointer.address(),
        Some(segment) => pointer.address().wrapping_sub(u32::from(segment) * 16),
        None => pointer.real().into(),
    })
}

/// The `...` of a declaration, which the routine sees as [`Fields`].
pub struct Varargs;

impl CType for Varargs {
    conversions! {
        Fields,
        |_| 0,
        |p, bits| Fields(FarPtr::from_bits(p, bits)),
        |p, value| FarPtr::to_bits(p, value.0)
    }

    fn load(_: &mut Process, place: Ptr) -> Fields {
        Fields(place)
    }
}

/// Walks through the members of a packed structure, or through arguments.
#[derive(Clone, Copy)]
pub struct Fields(pub Ptr);

impl Fields {
    #[inline]
    pub fn get<T: CType>(&mut self, p: &mut Process) -> T::Value {
        T::load(p, self.skip(T::bytes(p.dialect)))
    }

    #[inline]
    pub fn put<T: CType>(&mut self, p: &mut Process, value: T::Value) -> &mut Self {
        p.set::<T>(self.skip(T::bytes(p.dialect)), value);
        self
    }

    /// As [`get`](Self::get), but each takes whole slots of the stack.
    #[inline]
    pub fn argument<T: CType>(&mut self, p: &mut Process) -> T::Value {
        let bytes = T::bytes(p.dialect).next_multiple_of(p.dialect.int_bytes());
        T::load(p, self.skip(bytes))
    }

    /// Passes over that many bytes, and gives the place of the first.
    #[inline]
    pub fn skip(&mut self, bytes: u32) -> Ptr {
        let place = self.0;
        self.0 = place + bytes;
        place
    }
}
