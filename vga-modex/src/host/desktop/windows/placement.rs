//! Where a window is and how large: as it opens, on a scaled display, and in fullscreen.

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::{
    AdjustWindowRectExForDpi, DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, GetDpiForWindow,
    SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetClientRect, GetWindowLongW, GetWindowPlacement, SWP_FRAMECHANGED, SWP_NOACTIVATE,
    SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER, SetWindowLongW, SetWindowPlacement, SetWindowPos,
    USER_DEFAULT_SCREEN_DPI, WINDOWPLACEMENT, WS_OVERLAPPEDWINDOW,
};

/// Without this, Windows draws a scaled display's windows small, and blurs them to enlarge them.
pub(super) fn use_real_pixels() {
    // SAFETY: a plain call. It is refused if the program has chosen already.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}

fn size_of_rectangle(area: RECT) -> (i32, i32) {
    (area.right - area.left, area.bottom - area.top)
}

/// The room inside the frame, unless the window is minimised.
pub(super) fn inner_size(window: HWND) -> Option<(usize, usize)> {
    let mut inside = RECT::default();
    // SAFETY: it writes only `inside`.
    unsafe { GetClientRect(window, &mut inside) };
    let (width, height) = size_of_rectangle(inside);
    (width > 0 && height > 0).then_some((width as usize, height as usize))
}

fn monitor_of(window: HWND) -> MONITORINFO {
    let mut monitor = MONITORINFO {
        cbSize: size_of::<MONITORINFO>() as u32,
        ..Default::default()
    };
    // SAFETY: it writes only `monitor`, whose size it is told.
    unsafe {
        GetMonitorInfoW(
            MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST),
            &mut monitor,
        )
    };
    monitor
}

pub(super) fn move_to(window: HWND, outline: RECT) {
    let (width, height) = size_of_rectangle(outline);
    let (x, y) = (outline.left, outline.top);
    let flags = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;
    // SAFETY: a plain call.
    unsafe { SetWindowPos(window, null_mut(), x, y, width, height, flags) };
}

/// Centres the window, with room for `size` times the whole number that is nearest to the display's
/// scale, or as much of that as fits.
pub(super) fn centre(window: HWND, size: (usize, usize)) {
    let (desk, mut frame) = (monitor_of(window).rcWork, RECT::default());
    // SAFETY: a plain call, and one that writes only `frame`.
    let dpi = unsafe {
        let dpi = GetDpiForWindow(window);
        AdjustWindowRectExForDpi(&mut frame, WS_OVERLAPPEDWINDOW, 0, 0, dpi);
        dpi
    };
    let (room, frame) = (size_of_rectangle(desk), size_of_rectangle(frame));
    let size = (size.0 as i32, size.1 as i32);
    let wanted = (dpi + USER_DEFAULT_SCREEN_DPI / 2) / USER_DEFAULT_SCREEN_DPI;
    let fitting = ((room.0 - frame.0) / size.0).min((room.1 - frame.1) / size.1);
    let factor = fitting.min(wanted as i32).max(1);
    let width = (size.0 * factor + frame.0).min(room.0);
    let height = (size.1 * factor + frame.1).min(room.1);
    let left = desk.left + (room.0 - width) / 2;
    let top = desk.top + (room.1 - height) / 2;
    let outline = RECT {
        left,
        top,
        right: left + width,
        bottom: top + height,
    };
    move_to(window, outline);
}

fn set_frame(window: HWND, has_frame: bool) {
    // SAFETY: plain calls.
    unsafe {
        let bare = GetWindowLongW(window, GWL_STYLE).cast_unsigned() & !WS_OVERLAPPEDWINDOW;
        let frame = if has_frame { WS_OVERLAPPEDWINDOW } else { 0 };
        SetWindowLongW(window, GWL_STYLE, (bare | frame).cast_signed());
    }
}

pub(super) fn cover_monitor(window: HWND) {
    move_to(window, monitor_of(window).rcMonitor);
}

/// Gives where the window was.
pub(super) fn enter_fullscreen(window: HWND) -> WINDOWPLACEMENT {
    let mut before = WINDOWPLACEMENT {
        length: size_of::<WINDOWPLACEMENT>() as u32,
        ..Default::default()
    };
    // SAFETY: it writes only `before`, whose size it is told.
    unsafe { GetWindowPlacement(window, &mut before) };
    set_frame(window, false);
    cover_monitor(window);
    before
}

pub(super) fn leave_fullscreen(window: HWND, before: &WINDOWPLACEMENT) {
    set_frame(window, true);
    let only_the_frame = SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED;
    // SAFETY: the first only reads `before`, and the second is plain.
    unsafe {
        SetWindowPlacement(window, before);
        SetWindowPos(window, null_mut(), 0, 0, 0, 0, only_the_frame);
    }
}
