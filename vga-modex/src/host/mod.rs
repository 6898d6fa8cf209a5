//! The outside world: a window with sound and gamepads, scripted headless runs, and files.
//!
//! The desktop and the script are each a [`Host`](crate::pc::Host), which is all that a machine
//! knows of them. Only this module knows of threads, files or the wall clock. Most programs need
//! just `run`.

#[cfg(feature = "audio")]
mod audio;
#[cfg(feature = "window")]
mod desktop;
mod error;
#[cfg(feature = "gamepad")]
mod gamepads;
#[cfg(feature = "window")]
mod launch;
#[cfg(feature = "window")]
mod live;
#[cfg(feature = "files")]
pub mod output;
#[cfg(feature = "files")]
mod picture;
mod scaler;
#[cfg(feature = "files")]
pub mod scores;
#[cfg(feature = "files")]
mod script;
mod speed;
#[cfg(feature = "files")]
pub mod store;
mod terminal;
#[cfg(feature = "files")]
mod wav;

pub use crate::inspector::{Inspector, MemoryView};
#[cfg(feature = "audio")]
pub use audio::{Audio, AudioError};
pub use error::HostError;
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;
#[cfg(feature = "window")]
pub use launch::{SCRIPT_VARIABLE, open, run};
pub use scaler::Scaler;
pub use speed::{SPEED_VARIABLE, chosen_speed};
pub use terminal::{print_line, print_notice};
#[cfg(feature = "files")]
pub use {
    picture::{save_png, save_png_with_border},
    script::Script,
    wav::{WavError, WavWriter},
};
