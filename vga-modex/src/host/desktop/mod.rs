//! The host that shows a machine in a window, at real time.

mod event;
mod focus;
mod fullscreen;
mod inspector_window;
#[cfg(target_os = "macos")]
mod macos;
// Linux builds it too, for its tests.
#[cfg(any(target_os = "macos", all(test, target_os = "linux")))]
#[cfg_attr(target_os = "linux", allow(dead_code))]
mod minifb_keys;
mod speakers;
mod stopwatch;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use std::error::Error;
use std::time::{Duration, Instant};

use super::live::{self, Camera, Inspection, KeyQueue, Pacer};
use super::{HostError, Scaler, print_notice};
use crate::inspector::Controls;
use crate::pc::{Host, Key, Monitor};
use crate::{Closed, Machine};
use event::KeyEvent;
use focus::FocusFilter;
use inspector_window::InspectorWindow;
use speakers::Speakers;
use stopwatch::Stopwatch;
use window::Window;

/// Three times 320×240.
const OPENING_SIZE: (usize, usize) = (960, 720);
const FULLSCREEN_KEY: Key = Key::F11;
/// Set to anything but 0, shows the border whatever the program's [`Monitor`] says.
const BORDER_VARIABLE: &str = "MODEX_BORDER";
/// Set to anything but 0, opens the inspector at once, stopped at the program's first access.
const INSPECT_VARIABLE: &str = "MODEX_INSPECT";
/// How often a paused window looks at its keys.
const PAUSED_POLL: Duration = Duration::from_millis(15);

pub(super) struct Desktop {
    window: Window,
    scaler: Scaler,
    /// The stamp of the frame on the screen, so that a still picture is not sent again.
    shown: (usize, Monitor),
    always_shows_border: bool,
    pacer: Pacer,
    stopwatch: Stopwatch,
    keys: KeyQueue,
    focus: FocusFilter,
    inspector: Option<InspectorWindow>,
    camera: Camera,
    speakers: Speakers,
    #[cfg(feature = "gamepad")]
    gamepads: super::Gamepads,
}

impl Desktop {
    /// A machine in a new window.
    pub fn open(title: &str) -> Result<Machine, HostError> {
        let mut window = Window::open(title, OPENING_SIZE)?;
        let (key_labels, is_num_locked) = (window.take_key_labels(), window.is_num_locked());
        let is_set = |name| std::env::var_os(name).is_some_and(|it| !it.is_empty() && it != "0");
        let is_inspected = is_set(INSPECT_VARIABLE);
        let stopwatch = Stopwatch::new();
        let mut pc = Machine::new(Self {
            window,
            scaler: Scaler::default(),
            shown: Default::default(),
            always_shows_border: is_set(BORDER_VARIABLE),
            pacer: Pacer::default(),
            stopwatch: stopwatch.clone(),
            keys: KeyQueue::default(),
            focus: FocusFilter::default(),
            inspector: is_inspected.then(InspectorWindow::open).transpose()?,
            camera: Camera::new(title),
            speakers: Speakers::open(),
            #[cfg(feature = "gamepad")]
            gamepads: super::Gamepads::default(),
        });
        pc.set_key_labels(key_labels.unwrap_or_default());
        stopwatch
            .start(&mut pc)
            .map_err(|error| HostError::NoDisplay(error.to_string()))?;
        pc.set_users_num_lock(is_num_locked);
        pc.set_inspected(is_inspected);
        pc.stop_at_next_access();
        Ok(pc)
    }

    fn controls(&mut self) -> Option<&mut Controls> {
        self.inspector
            .as_mut()
            .map(|window| &mut window.inspection.controls)
    }

    fn present(&mut self, pc: &Machine) -> Result<(), HostError> {
        let (frame, mut monitor) = (pc.vga().frame(), pc.monitor());
        monitor.border |= self.always_shows_border;
        if (frame.stamp(), monitor) == self.shown && !self.window.needs_repaint() {
            return Ok(());
        }
        self.shown = (frame.stamp(), monitor);
        let size = self.window.size();
        if frame.height() > 0 && !monitor.border && !monitor.scan_lines {
            let area = self.scaler.place(frame, size, monitor);
            if self.window.show_stretched(frame, area) {
                return Ok(());
            }
        }
        self.window
            .show(self.scaler.scale(frame, size, monitor), size)
    }

    /// Keys count in either window.
    fn read_keys(&mut self, pc: &mut Machine) -> Result<(), HostError> {
        let mut events = self.window.poll()?;
        let mut is_toggled = false;
        if let Some(inspector) = &mut self.inspector {
            events.extend(inspector.poll(pc)?);
            is_toggled = !inspector.window.is_open();
        }
        if let Some(labels) = self.window.take_key_labels() {
            pc.set_key_labels(labels);
        }
        for event in events {
            match event {
                _ if self.camera.handle_key(event, pc) => {}
                // Acting on the press would move the focus, and the repeats would then act again.
                KeyEvent::Down(Inspection::KEY) => {}
                KeyEvent::Up(Inspection::KEY) => is_toggled = true,
                KeyEvent::Down(FULLSCREEN_KEY) if !pc.monitor().keeps_f11 => {}
                KeyEvent::Up(FULLSCREEN_KEY) if !pc.monitor().keeps_f11 => {
                    pc.monitor_mut().fullscreen ^= true;
                }
                _ if (self.inspector.as_mut())
                    .is_some_and(|it| it.inspection.handle_key(event, pc)) => {}
                _ => self.keys.push(event),
            }
        }
        if is_toggled {
            self.toggle_inspector(pc);
        }
        self.keys.deliver(pc);
        Ok(())
    }

    fn toggle_inspector(&mut self, pc: &mut Machine) {
        if let Some(mut inspector) = self.inspector.take() {
            if inspector.window.is_focused() {
                self.window.take_focus();
            }
            for release in inspector.window.release_keys() {
                self.camera.handle_key(release, pc);
                self.keys.push(release);
            }
        } else {
            self.inspector = InspectorWindow::open()
                .inspect_err(|error| print_notice(error))
                .ok();
        }
        pc.set_inspected(self.inspector.is_some());
    }

    fn read_focus(&mut self, pc: &mut Machine) {
        let inspector = self.inspector.as_ref().map(|inspector| &inspector.window);
        let windows = || std::iter::once(&self.window).chain(inspector);
        let is_elsewhere =
            windows().any(Window::was_ever_focused) && !windows().any(Window::is_focused);
        let is_away = is_elsewhere || self.window.is_minimised();
        pc.set_focus(self.focus.has_focus(is_away, Instant::now()));
    }
}

impl Host for Desktop {
    fn notice(&mut self, message: &str) {
        super::terminal::print_machine_notice(message);
    }

    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        if let Some(inspector) = &mut self.inspector {
            inspector.inspection.follow(pc);
        }
        let is_real_time = self.controls().is_none_or(|it| it.is_real_time());
        self.speakers.play(pc, is_real_time);
        self.camera.follow(pc);
        let slowdown = self.controls().map_or(1, |controls| controls.slowdown());
        let (due, is_late) = (self.pacer).schedule(pc.now(), pc.lag(), slowdown, live::now());
        // The machine is up to a frame ahead. Its picture goes out before the sleep and the keys
        // are read after it, so that a key reaches the screen a retrace sooner.
        if !is_late {
            self.present(pc)?;
        }
        self.stopwatch.sleep(due.saturating_sub(live::now()));
        loop {
            if let Some(inspector) = &mut self.inspector {
                inspector.present(pc)?;
            }
            self.read_keys(pc)?;
            if !self.window.is_open() {
                return Err(Closed.into());
            }
            self.window.follow(pc.monitor_mut())?;
            self.read_focus(pc);
            self.window.grip_pointer(pc)?;
            self.window.update_title(self.camera.news());
            if self.controls().is_none_or(Controls::lets_machine_run) {
                break;
            }
            std::thread::sleep(PAUSED_POLL);
            self.present(pc)?;
        }
        self.window.deliver_mouse(&self.scaler, pc)?;
        #[cfg(feature = "gamepad")]
        self.gamepads.read(pc);
        Ok(())
    }

    fn finish(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.camera.finish();
        self.speakers.play(pc, true);
        Ok(())
    }
}
