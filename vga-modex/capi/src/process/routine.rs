//! How the library's functions are declared.

use super::{Fields, Process};

/// A function that C programs can call.
pub struct Routine {
    pub names: &'static [&'static str],
    /// Takes its arguments from the stack, and leaves its result in the registers.
    pub run: fn(&mut Process, Fields),
}

/// Defines a module's `ROUTINES`. Each takes the [`Process`] and then its C arguments, whose types
/// are those of [`CType`](super::CType).
macro_rules! routines {
    ($($(#[$doc:meta])* fn $($name:ident)|+ ($process:pat_param $(, $argument:ident: $type:ty)* $(,)?)
        $(-> $result:ty)? $body:block)*) => {
        pub const ROUTINES: &[$crate::process::Routine] = &[$($crate::process::Routine {
            names: &[$(stringify!($name)),+],
            run: |process, #[allow(unused_mut, unused_variables)] mut arguments| {
                #[allow(clippy::too_many_arguments, clippy::unused_unit)]
                #[inline(always)]
                fn body(
                    $process: &mut $crate::process::Process,
                    $($argument: <$type as $crate::process::CType>::Value),*
                ) $(-> <$result as $crate::process::CType>::Value)? $body
                $(let $argument = arguments.argument::<$type>(process);)*
                let _result = body(process, $($argument),*);
                $(<$result as $crate::process::CType>::give(process, _result);)?
            },
        }),*];
    };
}
