//! Whatever a map places that moves, opens, breaks or floods; `docs/devices.md` has every key.
//!
//! Devices move before Tommy's turn, so that they can carry him, and fire after everyone's.

mod firing;
mod motion;
mod pictures;
mod reset;
mod shape;

pub use firing::take_turns;
pub use motion::advance;
pub use pictures::{ambience, figures};
pub use reset::{revive, start};
