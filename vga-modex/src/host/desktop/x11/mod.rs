//! A window on X11. minifb opens and closes it; input and pictures use a connection of our own.
//!
//! minifb names keys by the layout, loses a click that falls between two frames, and draws only
//! for screens with eight bits a channel.

mod compose;
mod image;
mod keyboard;
mod keymap;
mod manager;
mod places;
mod pointer;
mod render;
mod xlib;

use std::error::Error;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, InputFocus, NotifyDetail, NotifyMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::event::{Event, LINES_PER_NOTCH};
use crate::host::HostError;
use crate::host::live::Grip;
use crate::host::scaler::Area;
use crate::pc::{Key, MouseButton};
use crate::vga::Frame;
use image::ImageWriter;
use keyboard::Keyboard;
use manager::Manager;
use pointer::Pointer;
use render::Stretcher;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CLOSING_CHECK: Duration = Duration::from_millis(100);
/// In the order of X's numbers, from 1. The wheel comes after them.
const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

pub(super) struct NativeWindow {
    minifb: minifb::Window,
    minifb_updated: Instant,
    server: RustConnection,
    id: u32,
    root: u32,
    size: (usize, usize),
    /// Whether the focus is on this window. With no window manager, keys follow the pointer instead.
    holds_focus: bool,
    keyboard: Keyboard,
    pointer: Pointer,
    manager: Manager,
    images: ImageWriter,
    /// `None` if the server cannot stretch for this screen, or has once failed to.
    stretcher: Option<Stretcher>,
    events: Vec<Event>,
}

impl NativeWindow {
    pub const CONTROLS_POINTER: bool = true;

    pub fn open(title: &str, size: (usize, usize)) -> Result<Self, HostError> {
        Self::connect(title, size).map_err(|cause| HostError::NoDisplay(cause.to_string()))
    }

    fn connect(title: &str, size: (usize, usize)) -> Outcome<Self> {
        let display =
            std::env::var("DISPLAY").or(Err("there is no display (DISPLAY is not set)"))?;
        let (server, screen) = RustConnection::connect(None)
            .map_err(|cause| format!("display {display:?} does not answer ({cause})"))?;
        let screen = &server.setup().roots[screen];
        // This comes first because it refuses the screens on which minifb would crash.
        let images = ImageWriter::new(&server, screen)?;
        let keyboard = Keyboard::open(&server)?;
        let minifb = xlib::open_window(title, size)?;
        let (id, root) = (minifb.get_window_handle() as u32, screen.root);
        let events = EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::BUTTON_PRESS
            | EventMask::BUTTON_RELEASE
            | EventMask::POINTER_MOTION
            | EventMask::ENTER_WINDOW
            | EventMask::LEAVE_WINDOW
            | EventMask::FOCUS_CHANGE
            | EventMask::EXPOSURE
            | EventMask::PROPERTY_CHANGE
            | EventMask::STRUCTURE_NOTIFY;
        server
            .change_window_attributes(id, &ChangeWindowAttributesAux::new().event_mask(events))?
            .check()?;
        let mut window = Self {
            stretcher: Stretcher::new(&server, id).ok(),
            pointer: Pointer::new(&server, id)?,
            manager: Manager::new(&server, id, root)?,
            minifb,
            minifb_updated: Instant::now(),
            server,
            id,
            root,
            size,
            holds_focus: false,
            keyboard,
            images,
            events: Vec::new(),
        };
        window.catch_up()?;
        Ok(window)
    }

    /// Learns what happened to the window before we listened.
    fn catch_up(&mut self) -> Outcome {
        self.measure()?;
        self.holds_focus = self.server.get_input_focus()?.reply()?.focus == self.id;
        self.events.push(Event::Focused(self.holds_focus));
        let pointer = self.server.query_pointer(self.id)?.reply()?;
        self.point_at((pointer.win_x, pointer.win_y), pointer.sequence);
        Ok(())
    }

    /// No more of a window than the screen's size can be seen, so no more is drawn.
    fn measure(&mut self) -> Outcome {
        let (window, screen) = (
            self.server.get_geometry(self.id)?,
            self.server.get_geometry(self.root)?,
        );
        let (window, screen) = (window.reply()?, screen.reply()?);
        self.size = (
            window.width.min(screen.width).into(),
            window.height.min(screen.height).into(),
        );
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.minifb.is_open()
    }

    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    pub fn key_labels(&self) -> Vec<(Key, char)> {
        self.keyboard.labels()
    }

    pub fn is_num_locked(&self) -> bool {
        self.keyboard.was_num_locked
    }

    pub fn set_title(&mut self, title: &str) {
        self.minifb.set_title(title);
    }

    pub fn set_icon(&mut self, png: &[u8]) -> Outcome {
        self.manager.set_icon(&self.server, png)
    }

    pub fn request_fullscreen(&mut self, is_on: bool) -> Result<(), HostError> {
        (self.manager.request_fullscreen(&self.server, is_on)).map_err(lost)
    }

    pub fn set_grip(&mut self, grip: Grip) -> Result<bool, HostError> {
        self.pointer.set_grip(&self.server, grip).map_err(lost)
    }

    pub fn move_pointer(&mut self, position: (usize, usize)) -> Result<(), HostError> {
        self.pointer.warp(&self.server, position).map_err(lost)
    }

    /// The server refuses this for a minimised window, which then stays as it is.
    pub fn take_focus(&mut self) {
        let request = self
            .server
            .set_input_focus(InputFocus::PARENT, self.id, x11rb::CURRENT_TIME);
        let _ = request.map(|request| request.check());
    }

    pub fn show(&mut self, pixels: &[u32], size: (usize, usize)) -> Result<(), HostError> {
        self.images
            .put(&self.server, self.id, pixels, size)
            .map_err(lost)?;
        self.server.sync().map_err(|error| lost(error.into()))
    }

    pub fn show_stretched(&mut self, frame: &Frame, area: &Area, size: (usize, usize)) -> bool {
        self.stretcher.take_if(|stretcher| {
            stretcher
                .show(&self.server, &mut self.images, frame, area, size)
                .is_err()
        });
        self.stretcher.is_some()
    }

    pub fn poll(&mut self) -> Result<Vec<Event>, HostError> {
        // It waits for the server each time, and has only the request to close to tell of.
        if self.minifb_updated.elapsed() >= CLOSING_CHECK {
            self.minifb.update();
            self.minifb_updated = Instant::now();
        }
        while let Some(event) = self
            .server
            .poll_for_event()
            .map_err(|error| lost(error.into()))?
        {
            self.translate(event).map_err(lost)?;
        }
        self.pointer
            .keep_from_edges(&self.server, self.size)
            .map_err(lost)?;
        Ok(std::mem::take(&mut self.events))
    }

    fn translate(&mut self, event: XEvent) -> Outcome {
        match event {
            XEvent::KeyPress(press) => {
                self.events.push(Event::Focused(true));
                self.events
                    .extend(self.keyboard.press(press.detail, press.state));
            }
            XEvent::KeyRelease(release) => self.events.push(self.keyboard.release(release.detail)),
            XEvent::XkbNewKeyboardNotify(_) | XEvent::XkbMapNotify(_) => {
                self.keyboard.reload(&self.server)?;
                self.events.push(Event::KeyLabels(self.key_labels()));
            }
            XEvent::XkbStateNotify(state) if self.keyboard.set_group(state.group) => {
                self.events.push(Event::KeyLabels(self.key_labels()));
            }
            XEvent::FocusIn(change) => self.change_focus(true, change.mode, change.detail),
            XEvent::FocusOut(change) => self.change_focus(false, change.mode, change.detail),
            XEvent::LeaveNotify(_) if !self.holds_focus => self.lose_keys(),
            XEvent::EnterNotify(enter) => {
                self.point_at((enter.event_x, enter.event_y), enter.sequence)
            }
            XEvent::MotionNotify(motion) => {
                self.point_at((motion.event_x, motion.event_y), motion.sequence)
            }
            XEvent::ButtonPress(notch) if notch.detail == WHEEL_UP => {
                self.events.push(Event::Wheel(-LINES_PER_NOTCH));
            }
            XEvent::ButtonPress(notch) if notch.detail == WHEEL_DOWN => {
                self.events.push(Event::Wheel(LINES_PER_NOTCH));
            }
            XEvent::ButtonPress(click) | XEvent::ButtonRelease(click) => {
                let is_down = matches!(event, XEvent::ButtonPress(_));
                let button = BUTTONS.get(usize::from(click.detail).wrapping_sub(1));
                self.events
                    .extend(button.map(|&button| Event::Button(button, is_down)));
            }
            XEvent::ConfigureNotify(_) => self.measure()?,
            XEvent::PropertyNotify(change) => {
                let is_on = self.manager.fullscreen_after(&self.server, change.atom)?;
                self.events.extend(is_on.map(Event::Fullscreen));
            }
            XEvent::MapNotify(_) => self.events.push(Event::Minimised(false)),
            XEvent::UnmapNotify(_) => self.events.push(Event::Minimised(true)),
            XEvent::Expose(_) => self.events.push(Event::Exposed),
            // Every request whose answer we do not wait for is the stretcher's or a picture's.
            XEvent::Error(_) => self.stretcher = None,
            _ => {}
        }
        Ok(())
    }

    fn change_focus(&mut self, is_gained: bool, mode: NotifyMode, detail: NotifyDetail) {
        if !is_gained {
            self.lose_keys();
        }
        // A grab, as for a volume key or a drag of the title bar, only borrows the keyboard.
        if mode != NotifyMode::GRAB && mode != NotifyMode::UNGRAB {
            let follows_pointer = detail == NotifyDetail::POINTER;
            self.holds_focus = is_gained && !follows_pointer;
            self.events.push(Event::Focused(is_gained));
        }
    }

    fn lose_keys(&mut self) {
        self.keyboard.forget_keys();
        self.events.push(Event::KeysLost);
    }

    fn point_at(&mut self, place: (i16, i16), sequence: u16) {
        self.events
            .extend(self.pointer.seen_at(place, sequence, self.size));
    }
}

fn lost(cause: Box<dyn Error>) -> HostError {
    HostError::WindowLost(cause.to_string())
}
