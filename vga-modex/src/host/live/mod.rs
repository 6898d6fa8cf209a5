//! What the hosts that keep to real time share: a window on the desktop, and a page in a browser.

mod inspection;
mod key_queue;
mod mouse;
mod pacer;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub(super) use inspection::Inspection;
pub(super) use key_queue::{KeyEvent, KeyQueue};
pub(super) use mouse::{Grip, Mouse};
pub(super) use pacer::Pacer;

/// The real time, from some moment in this run.
pub(super) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
