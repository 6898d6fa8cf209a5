//! Travellers and liquids moving, and the solid boxes that devices are for one step.

use super::shape::solid_part;
use crate::data::episode::{
    Circuit, Fine, PlacedDevice, Power, Route, Solidity, Travel, Trigger, Trip,
};
use crate::world::episode::model::character::Hit;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::devices::{Device, Devices, NEAR};
use crate::world::episode::model::solid::Solid;
use std::ops::Range;

/// How far into the window a traveller must reach to count as seen.
const IN_VIEW: i32 = 28;

/// Moves every device by one step, and lists those near the window that block.
pub fn advance(solids: &mut Vec<Solid>, ctx: &mut Context) {
    let circuit = ctx.circuit;
    if !circuit.has_clock {
        return;
    }
    let surroundings = ctx.field.camera.window().grown(NEAR);
    let devices = &ctx.field.devices;
    let near: Vec<_> = (devices.meeting(surroundings, circuit))
        .map(|index| (index, devices.area(index, circuit)))
        .collect();
    ctx.field.devices.clock = ctx.field.devices.clock.wrapping_add(1);
    for &index in &circuit.movers {
        if !ctx.field.devices.list[index].is_absent {
            move_on(index, ctx);
        }
    }
    for (index, before) in near {
        let (placed, devices) = (&circuit.devices[index], &ctx.field.devices);
        let (device, now) = (devices.list[index], devices.area(index, circuit));
        if let Some((area, state)) = solid_part(&device, &placed.kind, now) {
            let belt = state
                .belt
                .map_or(0, |speed| Fine::whole_pixels(speed.parts(), devices.clock));
            solids.push(Solid {
                area: area.into(),
                is_ledge: state.solid == Some(Solidity::Top),
                motion: (now.x - before.x, now.y - before.y),
                belt: belt * placed.facing.sign(),
            });
        }
        if now != before || placed.trip.is_some() {
            announce(index, ctx);
        }
    }
    for &index in &circuit.smashers {
        smash(index, ctx);
    }
}

fn move_on(index: usize, ctx: &mut Context) {
    let (placed, devices) = (&ctx.circuit.devices[index], &mut ctx.field.devices);
    let device = devices.list[index];
    let progress = match (&placed.kind.travel, placed.kind.liquid) {
        (Some(travel), _) => {
            let view = ctx.field.camera.window().grown(-IN_VIEW);
            let is_seen = || devices.area(index, ctx.circuit).meets(view);
            let speed = travel.unseen_speed.filter(|_| !is_seen());
            travelled(&device, placed, travel, speed.unwrap_or(travel.speed))
        }
        (_, Some(liquid)) => {
            let (gap, speed) = (
                depth_due(placed, devices, ctx.circuit) - device.progress,
                liquid.speed.parts(),
            );
            device.progress + gap.clamp(-speed, speed)
        }
        _ => device.progress,
    };
    let must_wait = devices.is_truce && placed.kind.is_deadly() && progress > device.progress;
    if !must_wait {
        devices.list[index].progress = progress;
    }
}

fn travelled(device: &Device, placed: &PlacedDevice, travel: &Travel, speed: Fine) -> i32 {
    let (is_on, progress) = (device.power == Power::On, device.progress);
    match (placed.trip, travel.route) {
        (Some(trip), _) if is_on || progress > 0 => (progress + 1) % trip.steps,
        (None, _) if is_on => (progress + speed.parts()).min(placed.path.length()),
        (_, Route::Follow) => (progress - travel.back_speed.unwrap_or(travel.speed).parts()).max(0),
        _ => progress,
    }
}

/// The depth, in sixteenths of a pixel, that a liquid's marks ask for.
pub(super) fn depth_due(basin: &PlacedDevice, devices: &Devices, circuit: &Circuit) -> i32 {
    let marks = basin.marks.iter();
    let depths = (marks.filter(|&&mark| devices.list[mark].power == Power::On))
        .map(|&mark| basin.area.bottom() - circuit.devices[mark].area.y);
    let without_marks = basin.marks.is_empty().then_some(basin.area.height);
    let depth = depths.max().or(without_marks).unwrap_or(0);
    depth.clamp(0, basin.area.height) * Fine::PARTS
}

/// Plays the sounds of a traveller that is about to set off, or has just reached the far end.
fn announce(index: usize, ctx: &mut Context) {
    let (placed, devices) = (&ctx.circuit.devices[index], &ctx.field.devices);
    let (kind, progress) = (&placed.kind, devices.list[index].progress);
    let Some(travel) = &kind.travel else { return };
    let step = devices.trip_step(placed, progress);
    let sound = match placed.trip {
        None if progress == placed.path.length() => &travel.sound,
        Some(_) if progress == 0 && !placed.is_clockwork() => &None,
        Some(trip) if step == trip.arrival % trip.steps => &travel.sound,
        Some(trip) if warning_steps(trip, placed).next() == Some(step) => {
            &kind.state(Power::Warning).sound
        }
        _ => &None,
    };
    let body = devices.body(index, ctx.circuit);
    ctx.play_at(&body, sound.as_ref());
}

/// The steps of a trip in which it warns that it will set off.
pub(super) fn warning_steps(trip: Trip, placed: &PlacedDevice) -> Range<i32> {
    (trip.departure - placed.kind.delay as i32).max(0)..trip.departure
}

fn smash(index: usize, ctx: &mut Context) {
    let (circuit, devices) = (ctx.circuit, &mut ctx.field.devices);
    if !circuit.devices[index]
        .kind
        .state(devices.list[index].power)
        .smashes
    {
        return;
    }
    let body = devices.body(index, circuit);
    devices.strike(Trigger::Smash, &body, circuit);
    ctx.with_enemies(
        |enemy| enemy.overlaps(&body),
        |enemy, ctx| {
            let rules = enemy.character.rules(ctx.rules);
            if !rules.boss && rules.is_counted() {
                let hit = Hit {
                    damage: enemy.character.health,
                    ailment: None,
                    from_x: body.feet().0,
                };
                enemy.take_hit(hit, ctx);
            }
        },
    );
}
