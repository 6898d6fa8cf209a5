//! One minifb window, with its keyboard's faults ironed out.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::key_map::pc_key;
#[cfg(target_os = "linux")]
use super::{x_buttons::XButtons, x_render::XRender};
use crate::host::HostError;
use crate::pc::{Key, MouseButton};

/// minifb does not repaint an uncovered window, so even a still picture is sent this often.
const REPAINT_PERIOD: Duration = Duration::from_millis(500);

/// Something that happened at the keyboard. Downs and ups of one key alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Down(Key),
    Up(Key),
    /// A character from a key that a PC keyboard lacks, such as é.
    Typed(char),
}

#[derive(Default)]
struct Recorder {
    held: HashSet<minifb::Key>,
    events: Vec<Event>,
    characters: Vec<char>,
    has_seen_text_key: bool,
}

impl Recorder {
    /// The system's own repeats change nothing, and nor does the second of two Ctrl keys.
    fn key_changed(&mut self, host_key: minifb::Key, is_down: bool) {
        let Some(key) = pc_key(host_key) else { return };
        self.has_seen_text_key |= is_down && key.ascii(false) != 0;
        let is_held = |held: &HashSet<_>| held.iter().any(|&other| pc_key(other) == Some(key));
        let was_held = is_held(&self.held);
        if is_down {
            self.held.insert(host_key);
        } else {
            self.held.remove(&host_key);
        }
        if is_held(&self.held) != was_held {
            self.events.push(if is_down {
                Event::Down(key)
            } else {
                Event::Up(key)
            });
        }
    }

    fn release_all(&mut self) {
        for host_key in self.held.clone() {
            self.key_changed(host_key, false);
        }
    }

    fn take_events(&mut self) -> Vec<Event> {
        let characters = std::mem::take(&mut self.characters);
        if !std::mem::take(&mut self.has_seen_text_key) {
            self.events.extend(characters.into_iter().map(Event::Typed));
        }
        std::mem::take(&mut self.events)
    }
}

/// Polling would miss a key that goes down and up between two frames; the callback gets both.
struct Callback(Rc<RefCell<Recorder>>);

impl minifb::InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        self.0
            .borrow_mut()
            .characters
            .extend(char::from_u32(code).filter(|character| !character.is_control()));
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().key_changed(key, is_down);
    }
}

pub(super) struct Pane {
    window: minifb::Window,
    recorder: Rc<RefCell<Recorder>>,
    has_focus: bool,
    /// When the last picture was sent, and the window's size then.
    painted: Option<(Instant, (usize, usize))>,
    #[cfg(target_os = "linux")]
    x_render: Option<XRender>,
    #[cfg(target_os = "linux")]
    x_buttons: Option<XButtons>,
}

impl Pane {
    pub fn open(title: &str, (width, height): (usize, usize)) -> Result<Self, HostError> {
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..Default::default()
        };
        let mut window = minifb::Window::new(title, width, height, options).map_err(no_display)?;
        window.set_target_fps(0);
        let recorder = Rc::default();
        window.set_input_callback(Box::new(Callback(Rc::clone(&recorder))));
        Ok(Self {
            #[cfg(target_os = "linux")]
            x_render: XRender::open(window.get_window_handle() as u32).ok(),
            #[cfg(target_os = "linux")]
            x_buttons: XButtons::open(window.get_window_handle() as u32).ok(),
            window,
            recorder,
            has_focus: false,
            painted: None,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.window.get_size();
        (width.max(1), height.max(1))
    }

    pub fn needs_repaint(&self) -> bool {
        self.painted
            .is_none_or(|(at, size)| size != self.size() || at.elapsed() >= REPAINT_PERIOD)
    }

    /// Windows repaints from `pixels` later on, so they must stay where they are until the next call.
    pub fn show(&mut self, pixels: &[u32], size: (usize, usize)) -> Result<(), HostError> {
        self.painted = Some((Instant::now(), self.size()));
        self.window
            .update_with_buffer(pixels, size.0, size.1)
            .map_err(no_display)
    }

    /// Has the X server stretch the frame over `area`. Once that has failed, it is not tried again.
    #[cfg(target_os = "linux")]
    pub fn show_stretched(
        &mut self,
        frame: &crate::vga::Frame,
        area: &crate::host::scaler::Area,
    ) -> bool {
        let size = self.size();
        self.x_render
            .take_if(|x_render| x_render.show(frame, area, size).is_err());
        if self.x_render.is_some() {
            self.painted = Some((Instant::now(), size));
            self.collect_input();
        }
        self.x_render.is_some()
    }

    pub fn collect_input(&mut self) {
        self.window.update();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.has_focus, has_focus) != has_focus {
            self.painted = None;
            // Keys released while another window has the focus are never reported.
            if !has_focus {
                self.recorder.borrow_mut().release_all();
            }
        }
        self.recorder.borrow_mut().take_events()
    }

    /// Where the pointer is, while it is over the window.
    pub fn pointer(&self) -> Option<(usize, usize)> {
        self.window
            .get_mouse_pos(minifb::MouseMode::Discard)
            .map(|(x, y)| (x as usize, y as usize))
    }

    pub fn buttons_down(&mut self) -> Vec<MouseButton> {
        #[cfg(target_os = "linux")]
        if let Some(x_buttons) = &mut self.x_buttons {
            return x_buttons.down();
        }
        let buttons = MouseButton::ALL.into_iter();
        buttons
            .filter(|&button| self.is_button_down(button))
            .collect()
    }

    fn is_button_down(&self, button: MouseButton) -> bool {
        self.window.get_mouse_down(match button {
            MouseButton::Left => minifb::MouseButton::Left,
            MouseButton::Right => minifb::MouseButton::Right,
            MouseButton::Middle => minifb::MouseButton::Middle,
        })
    }
}

fn no_display(error: minifb::Error) -> HostError {
    let is_x11 = cfg!(all(unix, not(target_os = "macos")));
    HostError::NoDisplay(match (std::env::var("DISPLAY"), error) {
        (Err(_), _) if is_x11 => "there is no display (DISPLAY is not set)".into(),
        (Ok(display), minifb::Error::WindowCreate(cause)) if is_x11 => {
            format!("display {display:?} does not answer ({cause})")
        }
        (_, error) => format!("{error:?}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_repeats_are_dropped() {
        let mut recorder = Recorder::default();
        for is_down in [true, true, true, false] {
            recorder.key_changed(minifb::Key::A, is_down);
        }
        assert_eq!(
            recorder.take_events(),
            [Event::Down(Key::A), Event::Up(Key::A)]
        );
    }

    #[test]
    fn ctrl_stays_down_until_both_are_released() {
        let mut recorder = Recorder::default();
        recorder.key_changed(minifb::Key::LeftCtrl, true);
        recorder.key_changed(minifb::Key::RightCtrl, true);
        recorder.key_changed(minifb::Key::LeftCtrl, false);
        assert_eq!(recorder.take_events(), [Event::Down(Key::Ctrl)]);
        recorder.release_all();
        assert_eq!(recorder.take_events(), [Event::Up(Key::Ctrl)]);
    }

    #[test]
    fn a_character_counts_only_when_no_key_accounts_for_it() {
        let mut recorder = Recorder::default();
        recorder.characters.push('é');
        assert_eq!(recorder.take_events(), [Event::Typed('é')]);
        recorder.key_changed(minifb::Key::A, true);
        recorder.characters.push('a');
        assert_eq!(recorder.take_events(), [Event::Down(Key::A)]);
    }
}
