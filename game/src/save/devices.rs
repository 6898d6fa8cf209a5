//! The part of a save that holds a level's devices and signals.

use serde::{Deserialize, Serialize};

use crate::data::episode::{self, Circuit, Fine, PlacedDevice};
use crate::world::episode::model::devices as model;

/// A level that has neither leaves this out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Devices {
    clock: u32,
    held: Vec<String>,
    kept: Vec<String>,
    raised: Vec<String>,
    truce: bool,
    news: bool,
    /// In the map's order.
    list: Vec<Device>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Device {
    #[serde(skip_serializing_if = "is_default")]
    absent: bool,
    #[serde(skip_serializing_if = "is_default")]
    firing: bool,
    #[serde(skip_serializing_if = "is_default")]
    set: bool,
    power: Power,
    #[serde(skip_serializing_if = "is_default")]
    since: u32,
    #[serde(skip_serializing_if = "is_default")]
    steps_left: u32,
    #[serde(skip_serializing_if = "is_default")]
    changed: u32,
    #[serde(skip_serializing_if = "is_default")]
    progress: i32,
    #[serde(skip_serializing_if = "is_default")]
    at_checkpoint: (bool, i32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Power {
    #[default]
    Off,
    Warning,
    On,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Devices {
    pub fn of(devices: &model::Devices, circuit: &Circuit) -> Self {
        let names = |signals| circuit.names.names(signals).map(str::to_owned).collect();
        Self {
            clock: devices.clock,
            held: names(devices.held),
            kept: names(devices.kept),
            raised: names(devices.raised),
            news: devices.has_news,
            truce: devices.is_truce,
            list: devices.list.iter().map(Device::of).collect(),
        }
    }

    /// `None` if no game of this level could have these.
    pub fn rebuild(&self, circuit: &Circuit) -> Option<model::Devices> {
        let bits = |names: &[String]| circuit.names.bits(names.iter().map(String::as_str));
        let list = self.list.iter().zip(&circuit.devices);
        let list: Option<_> = list.map(|(saved, placed)| saved.rebuild(placed)).collect();
        Some(model::Devices {
            clock: self.clock,
            held: bits(&self.held),
            kept: bits(&self.kept),
            raised: bits(&self.raised),
            has_news: self.news,
            is_truce: self.truce,
            list: list.filter(|_| self.list.len() == circuit.devices.len())?,
        })
    }
}

impl Device {
    fn of(device: &model::Device) -> Self {
        Self {
            absent: device.is_absent,
            firing: device.is_firing,
            set: device.is_set,
            power: match device.power {
                episode::Power::Off => Power::Off,
                episode::Power::Warning => Power::Warning,
                episode::Power::On => Power::On,
            },
            since: device.since,
            steps_left: device.steps_left,
            changed: device.changed,
            progress: device.progress,
            at_checkpoint: device.at_checkpoint,
        }
    }

    fn rebuild(&self, placed: &PlacedDevice) -> Option<model::Device> {
        let furthest = match (placed.trip, placed.kind.liquid) {
            (Some(trip), _) => trip.steps - 1,
            (_, Some(_)) => placed.area.height * Fine::PARTS,
            _ => placed.path.length(),
        };
        let fits = [self.progress, self.at_checkpoint.1].map(|it| (0..=furthest).contains(&it));
        let change = placed.kind.change.map_or(0, |change| change.steps);
        (fits == [true; 2] && self.changed <= change).then_some(model::Device {
            is_absent: self.absent,
            is_struck: false,
            is_firing: self.firing,
            is_set: self.set,
            power: match self.power {
                Power::Off => episode::Power::Off,
                Power::Warning => episode::Power::Warning,
                Power::On => episode::Power::On,
            },
            since: self.since,
            steps_left: self.steps_left,
            changed: self.changed,
            progress: self.progress,
            at_checkpoint: self.at_checkpoint,
        })
    }
}
