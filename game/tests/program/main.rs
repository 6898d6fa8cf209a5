//! The `tommy` program, run as its users run it.

mod endings;
mod errors;
mod gamepad;
mod live;
mod pictures;
mod saves;
mod support;
mod traces;
mod window;
