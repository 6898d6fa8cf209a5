//! Kicks and shots striking devices, which fire in their own turns.

use super::kick::{Answer, Kick};
use crate::data::episode::{Area, Trigger};
use crate::world::common::body::Body;
use crate::world::episode::model::collision::Terrain;
use crate::world::episode::model::context::Context;

impl Context<'_> {
    /// Lets a kick strike the devices that it reaches.
    pub(super) fn kick_devices(&mut self, kick: &mut Kick) -> Option<Answer> {
        let (circuit, terrain, devices) = (self.circuit, self.terrain, &mut self.field.devices);
        let reach = Area::from(kick.area.area()).grown(1);
        let mut answer = None;
        for index in Vec::from_iter(devices.meeting(reach, circuit)) {
            let placed = &circuit.devices[index];
            let kind = &placed.kind;
            // A spring is for landing on: a kick from the ground does nothing to it.
            let feels_it = kind.triggers.contains(&Trigger::Kick)
                && (kick.is_airborne || kind.spring.is_none());
            let power = devices.list[index].power;
            let bounces = kind.state(power).bounces;
            let is_target = (feels_it || bounces) && kind.is_there(power);
            let is_open = || is_in_the_open(devices.area(index, circuit), &kick.kicker, terrain);
            if !is_target || !is_open() || !kick.strikes(&devices.body(index, circuit)) {
                continue;
            }
            let fires = feels_it && placed.wires.when.holds(devices.signals());
            devices.list[index].is_struck |= feels_it;
            let launch = (kind.spring.filter(|_| fires))
                .map(|spring| Answer::Launch(spring.kicked.max(spring.height)));
            answer = answer.max(launch.or(bounces.then_some(Answer::Bounce)));
        }
        answer
    }

    /// Lets a shot of Tommy's strike the devices that it touches. Says whether there was any.
    pub(crate) fn shoot_devices(&mut self, shot: &Body) -> bool {
        self.field.devices.strike(Trigger::Shot, shot, self.circuit)
    }
}

/// Whether no wall or door is between the nearest part of `area` and his head, middle or feet.
fn is_in_the_open(area: Area, kicker: &Body, terrain: Terrain) -> bool {
    let x = kicker.feet().0;
    [kicker.top(), kicker.middle().1, kicker.y]
        .into_iter()
        .any(|y| {
            let nearest = (
                x.min(area.right() - 1).max(area.x),
                y.min(area.bottom() - 1).max(area.y),
            );
            terrain.is_clear_between((x, y), nearest)
        })
}
