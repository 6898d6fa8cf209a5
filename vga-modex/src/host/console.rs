//! A terminal for a Windows program that was built to open none, or a message box if there is none.
#![allow(unsafe_code)]

use std::ptr::null_mut;
use std::sync::Once;
use std::{env, panic};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONWARNING, MB_SETFOREGROUND, MessageBoxW};

/// As Windows takes text: in UTF-16, with a zero at the end.
pub(super) fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

/// The stream's handle, if it leads anywhere.
fn handle_of(stream: STD_HANDLE) -> Option<HANDLE> {
    // SAFETY: these take only numbers and handles, which Windows checks.
    unsafe { Some(GetStdHandle(stream)).filter(|&it| GetFileType(it) != FILE_TYPE_UNKNOWN) }
}

/// Joins the terminal that the program was started from, if any.
pub(super) fn attach() {
    static ATTACHED: Once = Once::new();
    ATTACHED.call_once(|| {
        // Attaching would take over the streams that go to a file or a pipe as well.
        let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
        let redirected = streams.map(|stream| Some((stream, handle_of(stream)?)));
        // SAFETY: these take only numbers and handles, and each stream gets back its own.
        unsafe {
            AttachConsole(ATTACH_PARENT_PROCESS);
            for (stream, handle) in redirected.into_iter().flatten() {
                SetStdHandle(stream, handle);
            }
        }
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            usual_hook(panic);
            let program = env::current_exe().unwrap_or_default();
            let name = program.file_stem().unwrap_or_default();
            show_if_unread(&name.to_string_lossy(), &panic.to_string());
        }));
    });
}

/// Shows a message box and waits for its button, unless standard error leads somewhere.
pub(super) fn show_if_unread(title: &str, message: &str) {
    attach();
    if handle_of(STD_ERROR_HANDLE).is_none() {
        let (title, message) = (wide(title), wide(message));
        let style = MB_ICONWARNING | MB_SETFOREGROUND;
        // SAFETY: both strings end in a zero.
        unsafe { MessageBoxW(null_mut(), message.as_ptr(), title.as_ptr(), style) };
    }
}
