//! The Borland Graphics Interface: `graphics.h`.
//!
//! The rules for every pixel were fitted to what Borland C++ 3.1's library draws in DOSBox, and
//! `tools/tests/cc/graphics.rs` holds them to it.

mod chr;
mod curves;
mod drivers;
mod errors;
mod fonts;
mod images;
mod lines;
mod palette;
mod settings;
mod shapes;
mod stand_ins;
mod state;
mod text;

use crate::process::Routine;

pub const MODULES: &[&[Routine]] = &[
    curves::ROUTINES,
    drivers::ROUTINES,
    errors::ROUTINES,
    fonts::ROUTINES,
    images::ROUTINES,
    palette::ROUTINES,
    settings::ROUTINES,
    shapes::ROUTINES,
    text::ROUTINES,
];
