//! Whatever a map places that moves, opens, breaks or floods; `docs/devices.md` has every key.

use super::model::context::Context;
use super::model::devices::{Device, Devices};
use crate::data::episode::{Fine, Power};

/// Sets every device up as the level begins.
pub fn start(ctx: &mut Context) {
    let list = ctx.circuit.devices.iter().map(|placed| Device {
        is_absent: !ctx.placements[placed.placement].is_on(ctx.field.difficulty),
        power: if placed.is_clockwork() {
            Power::On
        } else {
            Power::Off
        },
        progress: placed
            .kind
            .liquid
            .map_or(0, |_| placed.area.height * Fine::PARTS),
        ..Device::default()
    });
    ctx.field.devices = Devices {
        list: list.collect(),
        ..Devices::default()
    };
}
