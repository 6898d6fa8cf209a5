//! A window on macOS: minifb's, with AppKit asked directly where minifb cannot tell.

mod cocoa;

use std::cell::RefCell;
use std::rc::Rc;

use objc2::MainThreadMarker;

use super::event::Event;
use super::minifb_keys::{Callback, KeyLog};
use crate::host::HostError;
use crate::host::live::Grip;
use crate::host::scaler::Area;
use crate::pc::{Key, MouseButton};
use crate::vga::Frame;
use cocoa::Cocoa;

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
    (minifb::MouseButton::Middle, MouseButton::Middle),
];

pub(super) struct NativeWindow {
    window: minifb::Window,
    log: Rc<RefCell<KeyLog>>,
    cocoa: Cocoa,
    was_focused: bool,
    is_cursor_hidden: bool,
}

impl NativeWindow {
    /// minifb can hide the pointer, but neither move nor confine it.
    pub const CONTROLS_POINTER: bool = false;

    pub fn open(title: &str, (width, height): (usize, usize)) -> Result<Self, HostError> {
        let refusal = |cause: &str| HostError::NoDisplay(cause.into());
        let main_thread =
            MainThreadMarker::new().ok_or_else(|| refusal("on macOS only the main thread can"))?;
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..Default::default()
        };
        let mut window = minifb::Window::new(title, width, height, options).map_err(no_display)?;
        window.set_target_fps(0);
        let log = Rc::default();
        window.set_input_callback(Box::new(Callback(Rc::clone(&log))));
        Ok(Self {
            cocoa: Cocoa::of(&window, main_thread).ok_or_else(|| refusal("minifb made none"))?,
            window,
            log,
            was_focused: false,
            is_cursor_hidden: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> (usize, usize) {
        self.cocoa.size()
    }

    /// minifb does not tell the layout.
    pub fn key_labels(&self) -> Vec<(Key, char)> {
        Vec::new()
    }

    /// minifb does not tell, so it is learnt when the keypad first types a digit.
    pub fn is_num_locked(&self) -> bool {
        false
    }

    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    pub fn set_grip(&mut self, grip: Grip) -> Result<bool, HostError> {
        // AppKit counts hidings and showings, so they must alternate.
        let is_hidden = grip == Grip::Hidden;
        if std::mem::replace(&mut self.is_cursor_hidden, is_hidden) != is_hidden {
            self.window.set_cursor_visibility(!is_hidden);
        }
        Ok(true)
    }

    pub fn move_pointer(&mut self, _: (usize, usize)) -> Result<(), HostError> {
        Ok(())
    }

    pub fn request_fullscreen(&mut self, is_on: bool) -> Result<(), HostError> {
        if is_on != self.cocoa.is_fullscreen() {
            self.cocoa.toggle_fullscreen();
        }
        Ok(())
    }

    pub fn set_icon(&mut self, png: &[u8]) -> Result<(), &'static str> {
        self.cocoa.set_icon(png)
    }

    /// macOS gives the focus back by itself.
    pub fn take_focus(&mut self) {}

    pub fn show(&mut self, pixels: &[u32], size: (usize, usize)) -> Result<(), HostError> {
        self.window
            .update_with_buffer(pixels, size.0, size.1)
            .map_err(no_display)
    }

    pub fn show_stretched(&mut self, _: &Frame, _: &Area, _: (usize, usize)) -> bool {
        false
    }

    pub fn poll(&mut self) -> Result<Vec<Event>, HostError> {
        self.window.update();
        let (mut log, is_focused) = (self.log.borrow_mut(), self.cocoa.is_focused());
        if std::mem::replace(&mut self.was_focused, is_focused) && !is_focused {
            log.lose_keys();
        }
        let mut events = log.take_events();
        events.extend([
            Event::Focused(is_focused),
            Event::Minimised(self.cocoa.is_minimised()),
            Event::Fullscreen(self.cocoa.is_fullscreen()),
        ]);
        events.extend(self.cocoa.pointer().map(|(x, y)| Event::Pointer(x, y)));
        events.extend(
            BUTTONS.map(|(theirs, ours)| Event::Button(ours, self.window.get_mouse_down(theirs))),
        );
        // minifb gives lines, positive towards the start.
        let turned = self.window.get_scroll_wheel().map_or(0.0, |(_, up)| up);
        events.extend(
            (turned != 0.0).then(|| Event::Wheel(-turned.abs().ceil().copysign(turned) as i32)),
        );
        Ok(events)
    }
}

fn no_display(error: minifb::Error) -> HostError {
    HostError::NoDisplay(format!("{error:?}"))
}
