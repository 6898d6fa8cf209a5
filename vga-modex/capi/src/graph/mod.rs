//! Microsoft's and Watcom's graphics library: `graph.h`.
//!
//! The rules were fitted to what Microsoft C 7's library does in DOSBox, and
//! `tools/tests/cc/graph.rs` holds them to it.

mod console;
mod coordinates;
mod curves;
mod fon;
mod fonts;
mod images;
mod lettering;
mod lines;
mod modes;
mod palette;
mod shapes;
mod stand_ins;
mod state;

use crate::process::Routine;

pub const MODULES: &[&[Routine]] = &[
    console::ROUTINES,
    coordinates::ROUTINES,
    curves::ROUTINES,
    fonts::ROUTINES,
    images::ROUTINES,
    lettering::ROUTINES,
    modes::ROUTINES,
    palette::ROUTINES,
    shapes::ROUTINES,
    state::ROUTINES,
];
