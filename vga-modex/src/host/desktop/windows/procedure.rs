//! The window's own thread, which turns messages into events and carries out requests.

use std::cell::{Cell, OnceCell};
use std::io;
use std::ptr::{null, null_mut};
use std::sync::mpsc::{Receiver, Sender};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{BLACK_BRUSH, GetStockObject};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::Input::Ime::ImmDisableIME;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetCapture, ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

use super::keyboard::{self, Keyboard, Stroke};
use super::placement;
use super::pointer::Pointer;
use crate::host::console::wide;
use crate::host::desktop::event::{Event, LINES_PER_NOTCH};
use crate::host::live::Grip;
use crate::pc::{Key, MouseButton};

/// The message that goes with each [`Request`].
pub(super) const REQUESTS_WAIT: u32 = WM_APP;
/// Each button's bit in a mouse message.
const BUTTONS: [(MouseButton, WPARAM); 3] = [
    (MouseButton::Left, 0x01),
    (MouseButton::Right, 0x02),
    (MouseButton::Middle, 0x10),
];
/// The only version of the icon format since Windows 3.
const ICON_VERSION: u32 = 0x0003_0000;

pub(super) enum Request {
    Title(String),
    Icon(&'static [u8]),
    Fullscreen(bool),
    Grip(Grip),
    MovePointer((usize, usize)),
    Focus,
    Destroy,
}

pub(super) enum Report {
    Event(Event),
    /// The user wants the window closed.
    Closed,
}

pub(super) struct Opened {
    /// As a number, which can go to another thread.
    pub handle: usize,
    pub key_labels: Vec<(Key, char)>,
    pub is_num_locked: bool,
}

/// A message can arrive during the handling of another, so all that changes is in cells.
struct Window {
    handle: HWND,
    requests: Receiver<Request>,
    reports: Sender<Report>,
    keyboard: Keyboard,
    pointer: Pointer,
    /// What the wheel has turned that has yet to make a line.
    wheel: Cell<i32>,
    /// Where it goes back to, while it is fullscreen.
    windowed: Cell<Option<WINDOWPLACEMENT>>,
}

thread_local! {
    static WINDOW: OnceCell<Window> = const { OnceCell::new() };
}

/// Opens a window, says how that went, and serves it until it is destroyed.
pub(super) fn serve(
    title: &str,
    size: (usize, usize),
    requests: Receiver<Request>,
    reports: Sender<Report>,
    outcome: &Sender<io::Result<Opened>>,
) {
    let handle = match create(title) {
        Ok(handle) => handle,
        Err(error) => return drop(outcome.send(Err(error))),
    };
    WINDOW.with(|window| {
        window.get_or_init(|| Window {
            handle,
            requests,
            reports,
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            wheel: Cell::new(0),
            windowed: Cell::new(None),
        });
    });
    placement::centre(handle, size);
    // SAFETY: plain calls.
    unsafe {
        ShowWindow(handle, SW_SHOW);
        SetForegroundWindow(handle);
    }
    let _ = outcome.send(Ok(Opened {
        handle: handle as usize,
        key_labels: keyboard::labels(),
        is_num_locked: keyboard::is_num_locked(),
    }));
    let mut message = MSG::default();
    // SAFETY: the first fills in `message`, and the others only read it.
    unsafe {
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            TranslateMessage(&message);
            DispatchMessageW(&message);
        }
    }
}

fn create(title: &str) -> io::Result<HWND> {
    placement::use_real_pixels();
    let (name, title, anywhere) = (w!("vga-modex"), wide(title), CW_USEDEFAULT);
    // SAFETY: the strings end in zeros, and the class's procedure has the type that is asked for.
    let handle = unsafe {
        // An input method would take the keys that play.
        ImmDisableIME(0);
        let class = WNDCLASSW {
            lpfnWndProc: Some(procedure),
            hInstance: GetModuleHandleW(null()),
            hCursor: LoadCursorW(null_mut(), IDC_ARROW),
            hbrBackground: GetStockObject(BLACK_BRUSH),
            lpszClassName: name,
            ..Default::default()
        };
        // For a second window this fails, and the class is there already.
        RegisterClassW(&class);
        #[rustfmt::skip]
        let handle = CreateWindowExW(
            0, name, title.as_ptr(), WS_OVERLAPPEDWINDOW, anywhere, anywhere, anywhere, anywhere,
            null_mut(), null_mut(), class.hInstance, null(),
        );
        handle
    };
    match handle.is_null() {
        true => Err(io::Error::last_os_error()),
        false => Ok(handle),
    }
}

/// # Safety
/// The arguments are those of a message from Windows.
unsafe extern "system" fn procedure(
    handle: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
) -> LRESULT {
    let answer = WINDOW.with(|window| {
        let window = window.get()?;
        if message == WM_DPICHANGED {
            // SAFETY: this message points to the outline that suits the new display.
            window.change_display(Some(unsafe { *(second as *const RECT) }));
        }
        window.answer(message, first, second)
    });
    // SAFETY: the message is passed on as it came.
    answer.unwrap_or_else(|| unsafe { DefWindowProcW(handle, message, first, second) })
}

impl Window {
    fn report(&self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            let _ = self.reports.send(Report::Event(event));
        }
    }

    /// `None` leaves the message to Windows.
    fn answer(&self, message: u32, first: WPARAM, second: LPARAM) -> Option<LRESULT> {
        let stroke = Stroke::new(first, second);
        match message {
            WM_SYSKEYDOWN if stroke.is_alt_f4() => return None,
            // Windows would open its menu for Alt, F10 and Alt+Space, and beep for Alt with a letter.
            WM_KEYDOWN | WM_SYSKEYDOWN => self.report(self.keyboard.press(stroke)),
            WM_KEYUP | WM_SYSKEYUP => self.report(self.keyboard.release(stroke)),
            WM_SYSCHAR => {}
            WM_CHAR => self.report(keyboard::typed(first as u16)),
            WM_MOUSEMOVE | WM_LBUTTONDOWN..=WM_MBUTTONUP => self.read_mouse(message, first, second),
            WM_MOUSEWHEEL => self.turn_wheel(((first >> 16) as i16).into()),
            WM_SETCURSOR if u32::from(second as u16) == HTCLIENT => {
                self.pointer.show_cursor();
                return Some(1);
            }
            WM_CLOSE => drop(self.reports.send(Report::Closed)),
            REQUESTS_WAIT => self.requests.try_iter().for_each(|it| self.carry_out(it)),
            _ => {
                self.take_note(message, first);
                return None;
            }
        }
        Some(0)
    }

    fn take_note(&self, message: u32, first: WPARAM) {
        match message {
            WM_PAINT => self.report([Event::Exposed]),
            WM_SIZE => self.report([Event::Minimised(first == SIZE_MINIMIZED as WPARAM)]),
            WM_WINDOWPOSCHANGED => self.pointer.confine(self.handle),
            WM_DISPLAYCHANGE => self.change_display(None),
            WM_INPUTLANGCHANGE => self.report([Event::KeyLabels(keyboard::labels())]),
            WM_SETFOCUS => self.report([Event::Focused(true)]),
            WM_KILLFOCUS => {
                self.lose_keys();
                self.report([Event::Focused(false)]);
            }
            WM_ENTERSIZEMOVE | WM_ENTERMENULOOP => self.lose_keys(),
            WM_CAPTURECHANGED => self.report(BUTTONS.map(|(it, _)| Event::Button(it, false))),
            // SAFETY: a plain call.
            WM_DESTROY => unsafe { PostQuitMessage(0) },
            _ => {}
        }
    }

    /// The pointer is freed here and now, since the program may be too busy to ask.
    fn lose_keys(&self) {
        self.keyboard.forget_keys();
        self.pointer.set_grip(self.handle, Grip::Free);
        self.report([Event::KeysLost]);
    }

    fn change_display(&self, suggested_outline: Option<RECT>) {
        match (self.windowed.get(), suggested_outline) {
            (Some(_), _) => placement::cover_monitor(self.handle),
            (None, Some(outline)) => placement::move_to(self.handle, outline),
            (None, None) => {}
        }
    }

    /// A touch pad turns by less than a line at a time.
    fn turn_wheel(&self, away: i32) {
        let (turned, line) = (
            self.wheel.get() - away,
            WHEEL_DELTA as i32 / LINES_PER_NOTCH,
        );
        self.wheel.set(turned % line);
        self.report([Event::Wheel(turned / line)]);
    }

    fn read_mouse(&self, message: u32, bits: WPARAM, place: LPARAM) {
        let place = ((place as i16).into(), ((place >> 16) as i16).into());
        self.report(self.pointer.seen_at(self.handle, place));
        if message == WM_MOUSEMOVE {
            return;
        }
        self.report(BUTTONS.map(|(button, bit)| Event::Button(button, bits & bit != 0)));
        // A drag is followed outside the window, so that its end is heard of.
        // SAFETY: plain calls.
        unsafe {
            if BUTTONS.iter().all(|(_, bit)| bits & bit == 0) {
                ReleaseCapture();
            } else if GetCapture() != self.handle {
                SetCapture(self.handle);
            }
        }
    }

    fn carry_out(&self, request: Request) {
        let handle = self.handle;
        match request {
            // SAFETY: the string ends in a zero.
            Request::Title(title) => _ = unsafe { SetWindowTextW(handle, wide(&title).as_ptr()) },
            Request::Icon(png) => self.set_icon(png),
            Request::Fullscreen(is_on) => self.set_fullscreen(is_on),
            Request::Grip(grip) => self.pointer.set_grip(handle, grip),
            Request::MovePointer(place) => Pointer::warp(handle, place),
            // SAFETY: a plain call.
            Request::Focus => _ = unsafe { SetForegroundWindow(handle) },
            Request::Destroy => {
                self.pointer.set_grip(handle, Grip::Free);
                // SAFETY: a plain call.
                unsafe { DestroyWindow(handle) };
            }
        }
    }

    fn set_icon(&self, png: &[u8]) {
        let (bytes, length) = (png.as_ptr(), png.len() as u32);
        for (kind, metric) in [(ICON_SMALL, SM_CXSMICON), (ICON_BIG, SM_CXICON)] {
            // SAFETY: no more of `png` is read than its length, and the other calls are plain.
            unsafe {
                let side = GetSystemMetrics(metric);
                let icon = CreateIconFromResourceEx(bytes, length, 1, ICON_VERSION, side, side, 0);
                let old = SendMessageW(self.handle, WM_SETICON, kind as WPARAM, icon as LPARAM);
                DestroyIcon(old as HICON);
            }
        }
    }

    fn set_fullscreen(&self, is_on: bool) {
        match (is_on, self.windowed.get()) {
            (true, None) => (self.windowed).set(Some(placement::enter_fullscreen(self.handle))),
            (false, Some(before)) => {
                self.windowed.set(None);
                placement::leave_fullscreen(self.handle, &before);
            }
            _ => {}
        }
        self.report([Event::Fullscreen(is_on)]);
    }
}
