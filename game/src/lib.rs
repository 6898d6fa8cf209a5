//! Tommy's Adventures: the 1994 side-scroller's frame loop on an emulated VGA.
//!
//! Start with three files: `frame.rs` is the loop, `timer.rs` the 145 Hz interrupt that paces it,
//! and `video_memory.rs` the 352 × 744 surface that it draws on.
//!
//! [`data`] reads the files, [`world`] has the rules and [`view`] draws them on the card.
//! [`screens`] runs frames for a player, and [`replay`] for a demo.

mod frame;
pub mod game;
mod geometry;
mod input;
mod jukebox;
mod profile;
pub mod recorder;
pub mod replay;
pub mod save;
pub mod screens;
mod timer;
mod video_memory;
pub mod view;
pub mod world;

pub use tommy_data as data;

/// Says one line on standard error.
pub fn warn(message: impl std::fmt::Display) {
    vga_modex::host::print_notice(format_args!("tommy: {message}"));
}
