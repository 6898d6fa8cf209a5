//! One window, and what is known of its keys, mouse and focus.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::event::{Event, KeyCode, KeyEvent};
use super::fullscreen::Fullscreen;
#[cfg(target_os = "macos")]
use super::macos::NativeWindow;
#[cfg(windows)]
use super::windows::NativeWindow;
#[cfg(not(any(windows, target_os = "macos")))]
use super::x11::NativeWindow;
use crate::Machine;
use crate::host::live::{Grip, Mouse};
use crate::host::scaler::Area;
use crate::host::terminal::print_machine_notice;
use crate::host::{HostError, Scaler};
use crate::inspector::Pointer;
use crate::pc::{Key, Monitor, MouseButton};
use crate::vga::Frame;

/// Not every system says when a window is uncovered, so even a still picture is sent this often.
const REPAINT_PERIOD: Duration = Duration::from_millis(500);
/// An 8K screen. In a larger window the picture keeps to this much of the top left.
const LARGEST_PICTURE: (usize, usize) = (7680, 4320);

/// With Ctrl, it frees a captured mouse.
const FREEING_KEY: Key = Key::F10;

pub(super) struct Window {
    native: NativeWindow,
    title: String,
    /// What follows the title.
    remark: String,
    held: HeldKeys,
    mouse: Mouse,
    /// Those of the last poll, and the last place and state of the button, which macOS repeats.
    pointer_events: Vec<Pointer>,
    pointer_state: [Option<Pointer>; 2],
    /// `None` until the window first gets the focus, which with no window manager may be never.
    is_focused: Option<bool>,
    is_minimised: bool,
    fullscreen: Fullscreen,
    icon: Option<&'static [u8]>,
    new_key_labels: Option<Vec<(Key, char)>>,
    /// When the last picture was sent, and the window's size then.
    painted: Option<(Instant, (usize, usize))>,
}

impl Window {
    pub fn open(title: &str, size: (usize, usize)) -> Result<Self, HostError> {
        let native = NativeWindow::open(title, size)?;
        Ok(Self {
            new_key_labels: Some(native.key_labels()),
            native,
            title: title.into(),
            remark: String::new(),
            held: HeldKeys::default(),
            mouse: Mouse::default(),
            pointer_events: Vec::new(),
            pointer_state: [None; 2],
            is_focused: None,
            is_minimised: false,
            fullscreen: Fullscreen::default(),
            icon: None,
            painted: None,
        })
    }

    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    pub fn is_focused(&self) -> bool {
        self.is_focused == Some(true)
    }

    pub fn was_ever_focused(&self) -> bool {
        self.is_focused.is_some()
    }

    pub fn is_minimised(&self) -> bool {
        self.is_minimised
    }

    pub fn take_focus(&mut self) {
        self.native.take_focus();
    }

    /// Makes the window what `monitor` asks for, and notes there what the user has made of it.
    pub fn follow(&mut self, monitor: &mut Monitor) -> Result<(), HostError> {
        if let Some(is_on) = self.fullscreen.reconcile(&mut monitor.fullscreen) {
            self.native.request_fullscreen(is_on)?;
        }
        if std::mem::replace(&mut self.icon, monitor.icon) != monitor.icon
            && let Some(png) = monitor.icon
            && let Err(cause) = self.native.set_icon(png)
        {
            print_machine_notice(&format!("cannot show the icon: {cause}"));
        }
        Ok(())
    }

    /// The room for a picture.
    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.native.size();
        (
            width.clamp(1, LARGEST_PICTURE.0),
            height.clamp(1, LARGEST_PICTURE.1),
        )
    }

    pub fn needs_repaint(&self) -> bool {
        self.painted
            .is_none_or(|(at, size)| size != self.size() || at.elapsed() >= REPAINT_PERIOD)
    }

    /// macOS repaints from `pixels` later on, so they must stay where they are until the next call.
    pub fn show(&mut self, pixels: &[u32], size: (usize, usize)) -> Result<(), HostError> {
        self.painted = Some((Instant::now(), self.size()));
        self.native.show(pixels, size)
    }

    /// Has the window system stretch the frame over `area`, and says whether it could.
    pub fn show_stretched(&mut self, frame: &Frame, area: &Area) -> bool {
        let size = self.size();
        self.painted = Some((Instant::now(), size));
        self.native.show_stretched(frame, area, size)
    }

    /// Takes in what has happened since the last call, and gives the part that is for the keyboard.
    pub fn poll(&mut self) -> Result<Vec<KeyEvent>, HostError> {
        let mut keys = Vec::new();
        self.pointer_events.clear();
        for event in self.native.poll()? {
            self.note_pointer(&event);
            match event {
                Event::Press(_, KeyEvent::Down(FREEING_KEY)) if self.is_freeing_mouse() => {
                    self.mouse.take_back();
                }
                Event::Press(code, press) => keys.extend(self.held.press(code, press)),
                Event::Release(code) => keys.extend(self.held.release(code)),
                Event::KeysLost => {
                    keys.extend(self.release_keys());
                    self.mouse.take_back();
                }
                Event::Focused(true) => self.is_focused = Some(true),
                Event::Focused(false) => self.is_focused = self.is_focused.and(Some(false)),
                Event::Minimised(is_minimised) => self.is_minimised = is_minimised,
                Event::Fullscreen(is_on) => self.fullscreen.report(is_on),
                Event::Exposed => self.painted = None,
                Event::KeyLabels(labels) => self.new_key_labels = Some(labels),
                Event::Pointer(x, y) => self.mouse.point_at(x, y),
                Event::Motion(across, down) => self.mouse.move_by(across, down),
                Event::Button(button, is_down) => self.mouse.set_button(button, is_down),
                Event::Wheel(lines) => self.pointer_events.push(Pointer::Wheel(lines)),
            }
        }
        Ok(keys)
    }

    fn note_pointer(&mut self, event: &Event) {
        let [place, button] = &mut self.pointer_state;
        let (last, new) = match *event {
            Event::Pointer(x, y) => (place, Pointer::Move(x as i32, y as i32)),
            Event::Button(MouseButton::Left, true) => (button, Pointer::Down),
            Event::Button(MouseButton::Left, false) => (button, Pointer::Up),
            _ => return,
        };
        if last.replace(new) != Some(new) {
            self.pointer_events.push(new);
        }
    }

    /// What the pointer did before the last poll, in order.
    pub fn take_pointer_events(&mut self) -> Vec<Pointer> {
        std::mem::take(&mut self.pointer_events)
    }

    fn is_freeing_mouse(&self) -> bool {
        self.mouse.grip == Grip::Captured
            && (self.held.is_held(Key::Ctrl) || self.held.is_held(Key::RightCtrl))
    }

    /// Hides, captures or frees the desktop's pointer, as the program and the user want.
    pub fn grip_pointer(&mut self, pc: &Machine) -> Result<(), HostError> {
        let may_capture = NativeWindow::CONTROLS_POINTER && !pc.is_inspected();
        let grip = self.mouse.choose_grip(pc, may_capture);
        if grip != self.mouse.grip && self.native.set_grip(grip)? {
            self.mouse.grip = grip;
        }
        Ok(())
    }

    /// Adds how to free the mouse to the title, and any other `news`.
    pub fn update_title(&mut self, news: Option<&str>) {
        let news = news.map(|news| format!(" ({news})")).unwrap_or_default();
        let remark = news + self.mouse.grip.advice();
        if remark != self.remark {
            self.native.set_title(&format!("{}{remark}", self.title));
            self.remark = remark;
        }
    }

    pub fn deliver_mouse(&mut self, scaler: &Scaler, pc: &mut Machine) -> Result<(), HostError> {
        self.mouse.deliver(scaler, pc);
        if NativeWindow::CONTROLS_POINTER
            && self.is_focused != Some(false)
            && let Some(position) = self.mouse.recall(scaler, pc)
        {
            self.native.move_pointer(position)?;
        }
        Ok(())
    }

    pub fn is_num_locked(&self) -> bool {
        self.native.is_num_locked()
    }

    pub fn release_keys(&mut self) -> Vec<KeyEvent> {
        self.held.release_all()
    }

    /// The layout's key labels, if they have changed since the last call.
    pub fn take_key_labels(&mut self) -> Option<Vec<(Key, char)>> {
        self.new_key_labels.take()
    }
}

/// Makes the downs and ups of each PC key alternate, though the desktop may have two of it.
#[derive(Default)]
struct HeldKeys(BTreeMap<KeyCode, Key>);

impl HeldKeys {
    fn is_held(&self, key: Key) -> bool {
        self.0.values().any(|&held| held == key)
    }

    fn press(&mut self, code: KeyCode, press: KeyEvent) -> Option<KeyEvent> {
        let (KeyEvent::Down(key) | KeyEvent::DownTyping(key, _)) = press else {
            return Some(press);
        };
        let is_new = !self.is_held(key);
        self.0.insert(code, key);
        is_new.then_some(press)
    }

    fn release(&mut self, code: KeyCode) -> Option<KeyEvent> {
        let key = self.0.remove(&code)?;
        (!self.is_held(key)).then_some(KeyEvent::Up(key))
    }

    fn release_all(&mut self) -> Vec<KeyEvent> {
        let codes: Vec<KeyCode> = self.0.keys().copied().collect();
        codes
            .into_iter()
            .filter_map(|code| self.release(code))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_stays_down_until_both_are_released() {
        let (mut held, down) = (HeldKeys::default(), KeyEvent::Down(Key::Ctrl));
        assert_eq!(
            [held.press(1, down), held.press(2, down), held.release(1)],
            [Some(down), None, None]
        );
        assert_eq!(held.release_all(), [KeyEvent::Up(Key::Ctrl)]);
    }
}
