//! Hiding, moving and capturing the pointer.
//!
//! A captured pointer is confined to the window, and sent back to the middle whenever it moves, so
//! that it can travel without end.

use std::cell::Cell;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    ClipCursor, GetCursorPos, IDC_ARROW, LoadCursorW, SetCursor, SetCursorPos,
};

use super::placement::inner_size;
use crate::host::desktop::event::Event;
use crate::host::live::Grip;

#[derive(Default)]
pub(super) struct Pointer {
    grip: Cell<Grip>,
}

/// Where a point of the window is on the screen.
fn on_screen(window: HWND, (x, y): (usize, usize)) -> POINT {
    let (x, y) = (x as i32, y as i32);
    let mut point = POINT { x, y };
    // SAFETY: it writes only `point`.
    unsafe { ClientToScreen(window, &mut point) };
    point
}

/// Where the pointer is now, from the window's top left.
fn position(window: HWND) -> (i32, i32) {
    let (corner, mut point) = (on_screen(window, (0, 0)), POINT::default());
    // SAFETY: it writes only `point`.
    unsafe { GetCursorPos(&mut point) };
    (point.x - corner.x, point.y - corner.y)
}

fn within(window: HWND, (x, y): (i32, i32)) -> Option<(usize, usize)> {
    let (width, height) = inner_size(window)?;
    let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
    (x < width && y < height).then_some((x, y))
}

fn middle(window: HWND) -> (usize, usize) {
    let (width, height) = inner_size(window).unwrap_or_default();
    (width / 2, height / 2)
}

fn put(window: HWND, place: (usize, usize)) {
    let point = on_screen(window, place);
    // SAFETY: a plain call.
    unsafe { SetCursorPos(point.x, point.y) };
}

impl Pointer {
    pub fn set_grip(&self, window: HWND, grip: Grip) {
        if self.grip.replace(grip) == Grip::Captured {
            // SAFETY: a null rectangle frees the pointer.
            unsafe { ClipCursor(null()) };
        }
        self.confine(window);
        if within(window, position(window)).is_some() {
            self.show_cursor();
        }
    }

    /// Keeps a captured pointer to where the window is now.
    pub fn confine(&self, window: HWND) {
        let Some(size) = inner_size(window).filter(|_| self.grip.get() == Grip::Captured) else {
            return;
        };
        let (start, end) = (on_screen(window, (0, 0)), on_screen(window, size));
        let inside = RECT {
            left: start.x,
            top: start.y,
            right: end.x,
            bottom: end.y,
        };
        // SAFETY: it only reads `inside`.
        unsafe { ClipCursor(&inside) };
        put(window, middle(window));
    }

    /// Shows the cursor that goes with the grip, which may be none.
    pub fn show_cursor(&self) {
        let is_hidden = matches!(self.grip.get(), Grip::Hidden | Grip::Captured);
        // SAFETY: plain calls, since the arrow's name is a number.
        unsafe {
            let arrow = LoadCursorW(null_mut(), IDC_ARROW);
            SetCursor(if is_hidden { null_mut() } else { arrow });
        }
    }

    /// A pointer that is outside the window stays where it is.
    pub fn warp(window: HWND, place: (usize, usize)) {
        if within(window, position(window)).is_some() {
            put(window, place);
        }
    }

    /// What it means that a message has the pointer at `place`.
    pub fn seen_at(&self, window: HWND, place: (i32, i32)) -> Option<Event> {
        if self.grip.get() != Grip::Captured {
            return within(window, place).map(|(x, y)| Event::Pointer(x, y));
        }
        // The message may be older than our last move.
        let ((x, y), middle) = (position(window), middle(window));
        let (across, down) = (x - middle.0 as i32, y - middle.1 as i32);
        ((across, down) != (0, 0)).then(|| {
            put(window, middle);
            Event::Motion(across, down)
        })
    }
}
