//! What a program gets from the system that starts it. In a browser `std` has none of this.

use std::ffi::OsString;
use std::io::Write;

/// The command line, from the program's name on. In a browser it is what the page gives.
///
/// A Windows program that has no console joins the one in which the line was typed, to answer there.
pub fn arguments() -> Vec<OsString> {
    #[cfg(windows)]
    super::console::attach();
    #[cfg(target_arch = "wasm32")]
    {
        super::page::report_panics();
        (super::page::arguments().into_iter().map(OsString::from)).collect()
    }
    #[cfg(not(target_arch = "wasm32"))]
    std::env::args_os().collect()
}

/// A number that differs from call to call and from run to run.
pub fn random_seed() -> u64 {
    #[cfg(target_arch = "wasm32")]
    {
        u64::from(super::page::random_word()) << 32 | u64::from(super::page::random_word())
    }
    #[cfg(not(target_arch = "wasm32"))]
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

/// Standard output. In a browser it goes to the page, where `std`'s goes nowhere.
pub fn standard_output() -> impl Write {
    #[cfg(target_arch = "wasm32")]
    return super::page::Stream::Output;
    #[cfg(not(target_arch = "wasm32"))]
    std::io::stdout()
}

pub(super) fn standard_error() -> impl Write {
    #[cfg(target_arch = "wasm32")]
    return super::page::Stream::Error;
    #[cfg(not(target_arch = "wasm32"))]
    std::io::stderr()
}
