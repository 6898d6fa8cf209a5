//! How much of a device is there while it comes and goes.

use crate::data::episode::{Area, Change, ChangeStyle, DeviceKind, DeviceState, Power};
use crate::world::episode::model::devices::Device;

/// A device whose kind has a `change`.
pub struct Passage {
    pub change: Change,
    /// The state that comes and goes.
    pub present: Power,
    /// How many of the change's steps it has gone out of sight.
    pub gone: u32,
}

impl Passage {
    pub fn of(device: &Device, kind: &DeviceKind) -> Option<Self> {
        let change = kind.change?;
        let present = kind.present_state();
        let gone = match present {
            Power::On => change.steps - device.changed,
            _ => device.changed,
        };
        Some(Self {
            change,
            present,
            gone,
        })
    }

    /// Whether a device in this state is on its way out of sight.
    pub fn is_leaving(&self, power: Power) -> bool {
        (power == Power::On) != (self.present == Power::On)
    }

    /// The part of `whole` that has gone.
    pub fn part(&self, whole: i32) -> i32 {
        whole * self.gone as i32 / self.change.steps as i32
    }

    /// How far it has slid out of `area`, if it slides.
    pub fn slide(&self, area: Area) -> Option<(i32, i32)> {
        let (across, down) = (self.part(area.width), self.part(area.height));
        match self.change.style {
            ChangeStyle::Up => Some((0, -down)),
            ChangeStyle::Down => Some((0, down)),
            ChangeStyle::Left => Some((-across, 0)),
            ChangeStyle::Right => Some((across, 0)),
            ChangeStyle::Fall | ChangeStyle::Fade => None,
        }
    }
}

/// What blocks of a device that is at `area`, with the state that says how.
pub fn solid_part<'a>(
    device: &Device,
    kind: &'a DeviceKind,
    area: Area,
) -> Option<(Area, &'a DeviceState)> {
    let slid = Passage::of(device, kind).and_then(|it| Some((it.slide(area)?, it.present)));
    let (area, state) = match slid {
        Some((slide, present)) => (area.shifted(slide).within(area)?, kind.state(present)),
        None => (area, kind.state(device.power)),
    };
    state.solid.map(|_| (area, state))
}
