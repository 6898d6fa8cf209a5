//! A list to choose from, over the title picture.

use vga_modex::Closed;

use crate::devices::Devices;
use crate::input;
use crate::sim::{Controls, Sound};
use crate::view::{Ink, Size};

const TOP_ROW: i32 = 150;
const ROW_SPACING: i32 = 15;

pub struct Menu {
    labels: Vec<&'static str>,
    pub selected: usize,
    held: Controls,
}

impl Menu {
    /// A key that is already down does nothing until it is released and pressed again.
    pub fn new(labels: impl IntoIterator<Item = &'static str>) -> Self {
        Self {
            labels: labels.into_iter().collect(),
            selected: 0,
            held: Controls(u8::MAX),
        }
    }

    pub fn draw(&self, devices: &mut Devices) {
        for (index, &label) in self.labels.iter().enumerate() {
            let (ink, label) = if index == self.selected {
                (Ink::GOLD, format!("►{label}◄"))
            } else {
                (Ink::WHITE, label.into())
            };
            let row = TOP_ROW + ROW_SPACING * index as i32;
            devices.view.write(row, Size::Small, ink, &label);
        }
    }

    /// Reads the keys, and gives the index of an item once it is chosen.
    pub fn poll(&mut self, devices: &mut Devices) -> Result<Option<usize>, Closed> {
        let held = input::read_either(&mut devices.view.fg)?;
        let pressed = Controls(held.0 & !std::mem::replace(&mut self.held, held).0);
        if pressed.has(Controls::FIRE) {
            return Ok(Some(self.selected));
        }
        let items = self.labels.len();
        for (control, step) in [(Controls::BACK, 1), (Controls::FORWARD, items - 1)] {
            if pressed.has(control) {
                self.selected = (self.selected + step) % items;
                let pc = devices.view.fg.machine_mut();
                devices.audio.play(pc, Sound::Thud);
            }
        }
        Ok(None)
    }
}
