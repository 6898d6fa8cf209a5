//! A window on Windows, with a thread of its own.
//!
//! Windows keeps a window's thread to itself for as long as the title bar is held or a menu is open.
//! The program's thread therefore only draws, sends [`Request`]s and receives events, and a network
//! game goes on meanwhile.
//!
//! Win32 checks the handles that it is given, so a call that takes only handles and numbers is sound
//! with any values. The comments on `unsafe` blocks call those plain.
#![allow(unsafe_code)]

mod keyboard;
mod paint;
mod placement;
mod pointer;
mod procedure;

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::WindowsAndMessaging::PostMessageW;

use super::event::Event;
use crate::host::HostError;
use crate::host::live::Grip;
use crate::host::scaler::Area;
use crate::pc::Key;
use crate::vga::Frame;
use procedure::{Opened, REQUESTS_WAIT, Report, Request};

pub(super) struct NativeWindow {
    handle: HWND,
    requests: Sender<Request>,
    reports: Receiver<Report>,
    thread: Option<JoinHandle<()>>,
    is_open: bool,
    size: (usize, usize),
    key_labels: Vec<(Key, char)>,
    is_num_locked: bool,
    /// The last frame's pixels, kept for their memory.
    words: Vec<u32>,
}

impl NativeWindow {
    pub const CONTROLS_POINTER: bool = true;

    pub fn open(title: &str, size: (usize, usize)) -> Result<Self, HostError> {
        let no_display = |cause: &dyn ToString| HostError::NoDisplay(cause.to_string());
        let (requests, their_requests) = mpsc::channel();
        let (their_reports, reports) = mpsc::channel();
        let (their_outcome, outcome) = mpsc::channel();
        let title = title.to_owned();
        let serve =
            move || procedure::serve(&title, size, their_requests, their_reports, &their_outcome);
        let thread = thread::Builder::new().name("window".into()).spawn(serve);
        let thread = thread.map_err(|error| no_display(&error))?;
        let opened: Opened = (outcome.recv().map_err(|error| no_display(&error))?)
            .map_err(|error| no_display(&error))?;
        let handle = opened.handle as HWND;
        Ok(Self {
            handle,
            requests,
            reports,
            thread: Some(thread),
            is_open: true,
            size: placement::inner_size(handle).unwrap_or(size),
            key_labels: opened.key_labels,
            is_num_locked: opened.is_num_locked,
            words: Vec::new(),
        })
    }

    fn request(&self, request: Request) {
        if self.requests.send(request).is_ok() {
            // SAFETY: a plain call.
            unsafe { PostMessageW(self.handle, REQUESTS_WAIT, 0, 0) };
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// As the window opened.
    pub fn key_labels(&self) -> Vec<(Key, char)> {
        self.key_labels.clone()
    }

    /// As the window opened.
    pub fn is_num_locked(&self) -> bool {
        self.is_num_locked
    }

    pub fn set_title(&mut self, title: &str) {
        self.request(Request::Title(title.into()));
    }

    pub fn set_icon(&mut self, png: &'static [u8]) -> Result<(), Infallible> {
        self.request(Request::Icon(png));
        Ok(())
    }

    pub fn request_fullscreen(&mut self, is_on: bool) -> Result<(), HostError> {
        self.request(Request::Fullscreen(is_on));
        Ok(())
    }

    pub fn set_grip(&mut self, grip: Grip) -> Result<bool, HostError> {
        self.request(Request::Grip(grip));
        Ok(true)
    }

    pub fn move_pointer(&mut self, position: (usize, usize)) -> Result<(), HostError> {
        self.request(Request::MovePointer(position));
        Ok(())
    }

    pub fn take_focus(&mut self) {
        self.request(Request::Focus);
    }

    pub fn show(&mut self, pixels: &[u32], size: (usize, usize)) -> Result<(), HostError> {
        let area = Area {
            columns: 0..size.0,
            rows: 0..size.1,
        };
        let bars = area.surroundings(self.size);
        paint::stretch(self.handle, pixels, size.0, &area, &bars);
        Ok(())
    }

    pub fn show_stretched(&mut self, frame: &Frame, area: &Area, size: (usize, usize)) -> bool {
        let words = frame.to_rgb_lines(&mut self.words);
        let bars = area.surroundings(size);
        paint::stretch(self.handle, words, frame.width(), area, &bars);
        true
    }

    pub fn poll(&mut self) -> Result<Vec<Event>, HostError> {
        self.size = placement::inner_size(self.handle).unwrap_or(self.size);
        let mut events = Vec::new();
        for report in self.reports.try_iter() {
            match report {
                Report::Event(event) => events.push(event),
                Report::Closed => self.is_open = false,
            }
        }
        Ok(events)
    }
}

impl Drop for NativeWindow {
    fn drop(&mut self) {
        self.request(Request::Destroy);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
