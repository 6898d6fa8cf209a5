//! What the hosts that keep to real time share: a window on the desktop, and a page in a browser.

mod camera;
#[cfg(feature = "files")]
mod capture_file;
// Other systems build it too, for its tests.
#[cfg(any(test, target_arch = "wasm32"))]
mod display_pacer;
mod inspection;
mod key_queue;
// A page can neither move the pointer nor change its title.
#[cfg_attr(target_arch = "wasm32", allow(dead_code))]
mod mouse;
mod pacer;

#[cfg(target_arch = "wasm32")]
pub(super) use super::page::now;
pub(super) use camera::Camera;
#[cfg(target_arch = "wasm32")]
pub(super) use display_pacer::{Display, DisplayPacer};
pub(super) use inspection::Inspection;
pub(super) use key_queue::{KeyEvent, KeyQueue};
#[cfg(not(target_arch = "wasm32"))]
pub(super) use mouse::Grip;
pub(super) use mouse::Mouse;
pub(super) use pacer::Pacer;

/// The real time, from some moment in this run.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn now() -> std::time::Duration {
    use std::{sync::LazyLock, time::Instant};
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
