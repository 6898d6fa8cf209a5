//! The host that shows a machine in a window, at real time.

#[cfg(feature = "gamepad")]
mod gamepads;
mod key_map;
mod keys;
mod pacer;
mod pane;
mod study;
#[cfg(target_os = "linux")]
mod x_buttons;
#[cfg(target_os = "linux")]
mod x_render;

use std::error::Error;
use std::time::Duration;

use super::{HostError, Scaler, print_notice};
use crate::pc::{Host, Key, Monitor, MouseButton};
use crate::vga::Frame;
use crate::{Closed, Machine};
use keys::Keys;
use pacer::Pacer;
use pane::{Event, Pane};
use study::Study;

/// Three times 320×240.
const OPENING_SIZE: (usize, usize) = (960, 720);
const INSPECTOR_KEY: Key = Key::F12;
/// How often a paused window looks at its keys.
const PAUSED_POLL: Duration = Duration::from_millis(15);

pub(super) struct Window {
    pane: Pane,
    scaler: Scaler,
    /// What is on the screen, so that a still picture is not sent again.
    shown: (Frame, Monitor),
    pacer: Pacer,
    keys: Keys,
    study: Option<Study>,
    #[cfg(feature = "audio")]
    audio: Option<super::audio::Audio>,
    #[cfg(feature = "gamepad")]
    gamepads: gamepads::Gamepads,
}

impl Window {
    pub fn open(title: &str) -> Result<Self, HostError> {
        Ok(Self {
            pane: Pane::open(title, OPENING_SIZE)?,
            scaler: Scaler::default(),
            shown: Default::default(),
            pacer: Pacer::default(),
            keys: Keys::default(),
            study: None,
            #[cfg(feature = "audio")]
            audio: super::audio::Audio::open()
                .inspect_err(|notice| print_notice(notice))
                .ok(),
            #[cfg(feature = "gamepad")]
            gamepads: gamepads::Gamepads::default(),
        })
    }

    #[cfg(feature = "audio")]
    fn play_sound(&mut self, pc: &mut Machine) {
        let Some(audio) = &mut self.audio else { return };
        let is_real_time = self.study.as_ref().is_none_or(Study::is_real_time);
        audio.queue(&pc.sound_mut().take_samples());
        pc.sound_mut()
            .set_output_rate(is_real_time.then(|| audio.sample_rate()));
    }

    /// Sending a picture is also what makes minifb collect input.
    fn present(&mut self, pc: &Machine) -> Result<(), HostError> {
        let (frame, monitor) = (pc.vga().frame(), pc.monitor());
        if (frame, monitor) == (&self.shown.0, self.shown.1) && !self.pane.needs_repaint() {
            self.pane.collect_input();
            return Ok(());
        }
        self.shown = (frame.clone(), monitor);
        let size = self.pane.size();
        #[cfg(target_os = "linux")]
        if frame.height() > 0 && !monitor.border && !monitor.scan_lines {
            let area = self.scaler.place(frame, size, monitor);
            if self.pane.show_stretched(frame, area) {
                return Ok(());
            }
        }
        self.pane
            .show(self.scaler.scale(frame, size, monitor), size)
    }

    fn read_keys(&mut self, pc: &mut Machine) {
        let mut events = self.pane.take_events();
        events.extend(self.study.iter_mut().flat_map(Study::take_events));
        let mut is_toggled = self.study.as_ref().is_some_and(Study::is_closed);
        for event in events {
            match event {
                // Acting on the press would move the focus, and the repeats would then act again.
                Event::Down(INSPECTOR_KEY) => {}
                Event::Up(INSPECTOR_KEY) => is_toggled = true,
                Event::Down(key)
                    if self.study.as_mut().is_some_and(|study| study.obey(key, pc)) => {}
                _ => self.keys.queue(event),
            }
        }
        if is_toggled {
            self.toggle_inspector(pc);
        }
        self.keys.deliver(pc);
    }

    fn toggle_inspector(&mut self, pc: &mut Machine) {
        if self.study.take().is_some() {
            self.keys.release_all();
        } else {
            self.study = Study::open().inspect_err(|error| print_notice(error)).ok();
        }
        pc.set_inspected(self.study.is_some());
    }

    fn read_mouse(&mut self, pc: &mut Machine) {
        if let Some((x, y)) = self.pane.pointer() {
            let (x, y) = self.scaler.frame_position(x, y);
            pc.mouse_mut().point_at(x as i32, y as i32);
        }
        let down = self.pane.buttons_down();
        for button in MouseButton::ALL {
            pc.mouse_mut().set_button(button, down.contains(&button));
        }
    }
}

impl Host for Window {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        #[cfg(feature = "audio")]
        self.play_sound(pc);
        let mut is_late = self
            .pacer
            .wait(pc.now(), self.study.as_ref().map_or(1, Study::slowdown));
        loop {
            // A pause has no time to catch up, so only the first turn may skip its picture.
            if std::mem::take(&mut is_late) {
                self.pane.collect_input();
            } else {
                self.present(pc)?;
            }
            if let Some(study) = &mut self.study {
                study.present(pc)?;
            }
            if !self.pane.is_open() {
                return Err(Closed.into());
            }
            self.read_keys(pc);
            if !self.study.as_mut().is_some_and(Study::holds_machine) {
                break;
            }
            std::thread::sleep(PAUSED_POLL);
        }
        self.read_mouse(pc);
        #[cfg(feature = "gamepad")]
        self.gamepads.read(pc);
        Ok(())
    }
}
