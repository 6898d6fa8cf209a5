//! The `tommy` program, run as its users run it.

mod endings;
mod episodes;
mod errors;
mod gamepad;
mod games;
mod keyboards;
mod live;
mod old_files;
mod outputs;
mod pictures;
mod saves;
mod scenery;
mod settings;
mod support;
mod traces;
mod window;
mod world_map;
