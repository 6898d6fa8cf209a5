//! The host that shows a machine in a web page, at real time.

mod event;
mod screen;

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use super::live::{Camera, Display, DisplayPacer, Inspection, KeyEvent, KeyQueue, Mouse};
use super::{HostError, page};
use crate::Machine;
use crate::pc::{Host, Key};
use event::Event;
use screen::Screen;

/// A hidden page gets no turn, so the program may hear of leaving and of coming back at once. It is
/// then told of an absence this long.
const SHORTEST_ABSENCE: Duration = Duration::from_millis(100);

#[derive(Clone)]
struct PageDisplay;

impl Display for PageDisplay {
    fn now(&self) -> Duration {
        page::now()
    }

    fn wait(&self) -> Duration {
        page::next_display_time()
    }
}

pub(super) struct Web {
    pacer: DisplayPacer<PageDisplay>,
    screen: Screen,
    camera: Camera,
    keys: KeyQueue,
    key_labels: BTreeMap<Key, char>,
    mouse: Mouse,
    is_focused: bool,
    /// In virtual time.
    absent_until: Duration,
    inspection: Option<Inspection>,
    /// The inspector's room and density, once the page has shown it and so can tell.
    inspector_room: Option<((usize, usize), f32)>,
}

impl Web {
    /// A machine in the page, which has a title of its own.
    pub fn open(title: &str) -> Result<Machine, HostError> {
        page::report_panics();
        let pacer = DisplayPacer::new(PageDisplay);
        let clock = pacer.clock();
        let mut pc = Machine::new(Self {
            pacer,
            screen: Screen::default(),
            camera: Camera::new(title),
            keys: KeyQueue::default(),
            key_labels: BTreeMap::new(),
            mouse: Mouse::default(),
            is_focused: true,
            absent_until: Duration::ZERO,
            inspection: None,
            inspector_room: None,
        });
        // There is no thread to ring the alarm.
        drop(pc.keep_up_with(clock));
        Ok(pc)
    }

    fn read_events(&mut self, pc: &mut Machine) {
        for event in event::take_all() {
            match event {
                Event::Key(event) => self.take_key(event, pc),
                Event::KeyLabel(key, label) => {
                    self.key_labels.insert(key, label);
                    pc.set_key_labels(self.key_labels.clone());
                }
                Event::Focused(true) => self.is_focused = true,
                Event::Focused(false) => {
                    (self.is_focused, self.absent_until) = (false, pc.now() + SHORTEST_ABSENCE);
                }
                Event::Resized(width, height) => self.screen.size = (width, height),
                Event::Fullscreen(is_on) => pc.monitor_mut().fullscreen = is_on,
                Event::Pointer(x, y) => {
                    let (x, y) = self.screen.reduce((x, y));
                    self.mouse.point_at(x, y);
                }
                Event::Motion(across, down) => self.mouse.move_by(across, down),
                Event::Button(button, is_down) => self.mouse.set_button(button, is_down),
                Event::PointerFreed => self.mouse.take_back(),
                Event::Joystick(number, joystick) => pc.set_joystick(number, joystick),
                Event::InspectorResized(size, density) => {
                    self.inspector_room = Some((size, density));
                    self.fit_inspector();
                }
                Event::InspectorPointer(event) => {
                    (self.inspection.iter_mut()).for_each(|it| it.handle_pointer(event, pc));
                }
            }
        }
        self.keys.deliver(pc);
        // A snapshot may take the virtual time back.
        self.absent_until = self.absent_until.min(pc.now() + SHORTEST_ABSENCE);
        pc.set_focus(self.is_focused && pc.now() >= self.absent_until);
    }

    fn take_key(&mut self, event: KeyEvent, pc: &mut Machine) {
        match event {
            _ if self.camera.handle_key(event, pc) => {}
            KeyEvent::Down(Inspection::KEY) => self.toggle_inspector(pc),
            KeyEvent::Up(Inspection::KEY) => {}
            _ if (self.inspection.as_mut()).is_some_and(|it| it.handle_key(event, pc)) => {}
            _ => self.keys.push(event),
        }
    }

    fn toggle_inspector(&mut self, pc: &mut Machine) {
        match self.inspection.take() {
            Some(_) => page::hide_inspector(),
            None => self.inspection = Some(Inspection::new()),
        }
        pc.set_inspected(self.inspection.is_some());
        self.fit_inspector();
    }

    fn fit_inspector(&mut self) {
        if let Some((inspection, (size, density))) =
            self.inspection.as_mut().zip(self.inspector_room)
        {
            inspection.resize(size, density);
        }
    }

    fn present(&mut self, pc: &Machine) {
        self.screen.show(pc.vga().frame(), pc.monitor());
        if let Some(inspection) = self.inspection.as_mut().filter(|it| it.is_stale()) {
            self.screen.show_inspector(inspection.draw(pc));
        }
    }
}

/// Slow motion and pauses are silent.
fn play_sound(pc: &mut Machine, is_real_time: bool) {
    page::play(&pc.sound_mut().take_samples());
    (pc.sound_mut()).set_output_rate(is_real_time.then_some(page::SAMPLE_RATE));
}

impl Host for Web {
    fn notice(&mut self, message: &str) {
        super::terminal::print_machine_notice(message);
    }

    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.inspection.iter_mut().for_each(|it| it.follow(pc));
        self.camera.follow(pc);
        let controls = self.inspection.as_ref().map(|it| &it.controls);
        play_sound(pc, controls.is_none_or(|it| it.is_real_time()));
        let mut is_shown = self.pacer.wait(pc, controls.map_or(1, |it| it.slowdown()));
        loop {
            self.read_events(pc);
            if is_shown {
                self.present(pc);
            }
            page::set_monitor(pc.monitor().fullscreen, pc.monitor().keeps_f11);
            if (self.inspection.as_mut()).is_none_or(|it| it.controls.lets_machine_run()) {
                break;
            }
            self.pacer.wait_for_display();
            is_shown = true;
        }
        self.mouse.grip = self.mouse.choose_grip(pc, !pc.is_inspected());
        page::set_grip(self.mouse.grip as u32);
        self.mouse.deliver(&self.screen.scaler, pc);
        Ok(())
    }

    /// The last picture stays on the page.
    fn finish(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.camera.finish();
        play_sound(pc, true);
        self.present(pc);
        Ok(())
    }
}
