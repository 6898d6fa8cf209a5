//! The outside world: a window or a web page with sound and gamepads, scripted headless runs, and files.
//!
//! The desktop, the page and the script are each a [`Host`](crate::pc::Host), which is all that a machine
//! knows of them. Only this module knows of threads, files or the wall clock. Most programs need
//! just `run`.

#[cfg(all(feature = "files", feature = "window"))]
mod animation;
mod asset;
#[cfg(all(feature = "audio", not(target_arch = "wasm32")))]
mod audio;
#[cfg(windows)]
mod console;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod desktop;
mod error;
#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
mod gamepads;
#[cfg(feature = "window")]
mod launch;
#[cfg(feature = "window")]
mod live;
#[cfg(feature = "files")]
pub mod output;
#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(feature = "files")]
mod picture;
mod process;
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
#[cfg(all(feature = "window", target_arch = "wasm32"))]
mod web;

pub use crate::inspector::{Inspector, MemoryView};
pub use asset::{Asset, AssetError};
#[cfg(all(feature = "audio", not(target_arch = "wasm32")))]
pub use audio::{Audio, AudioError};
pub use error::HostError;
#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
pub use gamepads::Gamepads;
#[cfg(feature = "window")]
pub use launch::{SCRIPT_VARIABLE, open, run};
pub use process::{arguments, random_seed, standard_output};
pub use scaler::Scaler;
#[cfg(all(feature = "files", feature = "window", not(target_arch = "wasm32")))]
pub use script::remote;
pub use speed::{SPEED_VARIABLE, chosen_speed};
pub use terminal::{alert, print_line, print_notice};
#[cfg(feature = "files")]
pub use {
    picture::{save_pixels, save_png, save_png_with_border},
    script::Script,
    wav::{WavError, WavWriter},
};
