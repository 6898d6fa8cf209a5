//! The libraries of the DOS C compilers, for programs that `modex cc` builds.
//!
//! The interface is the C headers in `include/`, and `docs/porting.md` is the guide. The few Rust
//! items here serve `modex cc`.
#![deny(clippy::undocumented_unsafe_blocks)]

mod abi;
#[macro_use]
mod process;

mod attached;
mod bgi;
mod fastgraph;
mod graph;
mod launch;
mod raster;
mod runtime;
mod strokes;

pub use attached::{attach_program, has_attached_program, run_attached_program};
pub use runtime::Variable;
pub use vga_modex_dos::kernel::host_path;

/// The C headers.
pub static HEADERS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/include");

/// What the C that a program is translated into begins with.
pub const PROGRAM_HEADER: &str = include_str!("../abi/program.h");

/// Each library's modules.
const LIBRARIES: &[&[&[process::Routine]]] = &[
    bgi::MODULES,
    fastgraph::MODULES,
    graph::MODULES,
    runtime::MODULES,
];

fn all_routines() -> impl Iterator<Item = &'static process::Routine> {
    LIBRARIES.iter().copied().flatten().copied().flatten()
}

/// The name of every function that a program can call.
pub fn routines() -> impl Iterator<Item = &'static str> {
    all_routines().flat_map(|routine| routine.names).copied()
}

/// The variables that a program must make room for.
pub fn variables() -> &'static [Variable] {
    runtime::VARIABLES
}
