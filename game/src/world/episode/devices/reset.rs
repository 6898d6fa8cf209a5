//! Devices as a level begins, and after Tommy has died in it.

use super::motion::depth_due;
use crate::data::episode::{Circuit, Fine, PlacedDevice, Power, Route, Stays};
use crate::world::common::grid::CELL;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::devices::{Device, Devices};

/// How far under a checkpoint a deadly liquid is put.
const SAFE_DEPTH: i32 = 3 * CELL;
/// How far from it a deadly traveller is.
const HEAD_START: i32 = 12 * CELL;
/// How many devices a signal can pass through at once. Longer chains, and circles, go on in play.
const LONGEST_CHAIN: usize = 16;

/// Sets every device up as the level begins.
pub fn start(ctx: &mut Context) {
    let circuit = ctx.circuit;
    let list = circuit.devices.iter().map(|placed| Device {
        is_absent: !ctx.placements[placed.placement].is_on(ctx.field.difficulty),
        ..Device::default()
    });
    let mut devices = Devices {
        list: list.collect(),
        ..Devices::default()
    };
    devices.settle(circuit);
    for &index in &circuit.movers {
        let placed = &circuit.devices[index];
        if placed.kind.liquid.is_some() {
            devices.list[index].progress = depth_due(placed, &devices, circuit);
        }
    }
    devices.remember();
    ctx.field.devices = devices;
}

/// Puts the devices in a state from which he can go on from his checkpoint.
pub fn revive(ctx: &mut Context) {
    let (circuit, devices) = (ctx.circuit, &mut ctx.field.devices);
    for (device, placed) in devices.list.iter_mut().zip(&circuit.devices) {
        let (was_set, progress) = device.at_checkpoint;
        *device = Device {
            is_set: match placed.stays {
                Stays::Always => device.is_set,
                Stays::For(_) => false,
                Stays::Toggled | Stays::Life => was_set,
            },
            is_firing: device.is_firing && placed.kind.triggers.is_empty(),
            power: Power::Off,
            steps_left: 0,
            progress,
            ..*device
        };
    }
    (devices.raised, devices.held) = (0, 0);
    devices.settle(circuit);
    let feet = ctx.field.checkpoint.map_or((0, 0), |spawn| spawn.feet);
    for &index in &circuit.movers {
        devices.list[index].progress = fair_progress(index, devices, circuit, feet);
    }
    devices.has_news = false;
}

impl Devices {
    /// Brings each device at once, and in silence, to the state that its signals ask for.
    fn settle(&mut self, circuit: &Circuit) {
        self.is_truce = !self.list.is_empty();
        // Those that he set come first, so that the others never hear the signals without them.
        for pass in 0..=LONGEST_CHAIN {
            for (index, placed) in circuit.devices.iter().enumerate() {
                if self.list[index].is_absent {
                    continue;
                }
                if placed.kind.triggers.is_empty() && (pass > 0 || placed.is_clockwork()) {
                    self.settle_latch(index, circuit);
                }
                let power = self.power_due(index, placed);
                let change = placed.kind.change.filter(|_| power == Power::On);
                let device = &mut self.list[index];
                (device.power, device.changed) = (power, change.map_or(0, |it| it.steps));
            }
            let sent = self.sent(circuit);
            if std::mem::replace(&mut self.held, sent) == sent && pass > 0 {
                break;
            }
        }
    }

    /// No timer runs on from a signal that was on only while the others settled.
    fn settle_latch(&mut self, index: usize, circuit: &Circuit) {
        let fires = circuit.devices[index].wires.when.holds(self.signals());
        self.list[index].steps_left = 0;
        self.latch(index, fires, circuit);
        self.list[index].is_firing = fires;
    }
}

/// Where a traveller or a liquid starts again, with Tommy's checkpoint at `feet`.
fn fair_progress(index: usize, devices: &Devices, circuit: &Circuit, feet: (i32, i32)) -> i32 {
    let (placed, device) = (&circuit.devices[index], &devices.list[index]);
    let (is_deadly, is_on) = (placed.kind.is_deadly(), device.power == Power::On);
    match placed.kind.travel.as_ref().map(|travel| travel.route) {
        None if !is_deadly || placed.marks.is_empty() => depth_due(placed, devices, circuit),
        None if placed.area.grown(SAFE_DEPTH).contains(feet) => {
            let safe = (placed.area.bottom() - feet.1 - 1 - SAFE_DEPTH).max(0);
            device.progress.min(safe * Fine::PARTS)
        }
        Some(Route::Trips) => 0,
        Some(_) if is_deadly && is_on => backed_off(placed, device.progress, feet),
        Some(Route::Follow) if !is_deadly => placed.path.length() * i32::from(is_on),
        _ => device.progress,
    }
}

/// The last place up to `progress` that leaves Tommy his head start, or else the path's beginning.
fn backed_off(placed: &PlacedDevice, progress: i32, feet: (i32, i32)) -> i32 {
    let is_clear = |&distance: &i32| {
        let area = placed.area.shifted(placed.path.point_at(distance));
        !area.grown(HEAD_START).contains(feet)
    };
    let mut places = (0..=progress).rev().step_by(Fine::PARTS as usize);
    places.find(is_clear).unwrap_or(0)
}
