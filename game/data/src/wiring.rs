//! Works out a level's [`Circuit`], once, from its map and the rules.

use crate::episode::{
    Circuit, DeviceState, FlightPath, MAX_OBJECTS, Motion, PlacedDevice, Placement, Power, Role,
    Rules, SignalNames, Signals, Stays, Wires,
};
use crate::{Attributes, CELL, Difficulty, Level};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

impl Circuit {
    /// Objects that have faults are left out.
    pub fn of(level: &Level, rules: &Rules) -> Self {
        let objects = level.extras.as_ref().map_or(&[][..], |it| &it.objects);
        let mut circuit = Self {
            names: SignalNames::of(objects, rules),
            ..Self::default()
        };
        let mut kinds = BTreeMap::new();
        for (index, object) in objects.iter().enumerate().take(MAX_OBJECTS) {
            let mut wires = Wires {
                when: circuit.names.condition(object),
                sends: circuit.names.bits(object.sent()),
            };
            if object.role(rules) == Some(Role::Device) && object.fault(rules, level).is_none() {
                let kind = (kinds.entry(&object.kind))
                    .or_insert_with(|| Arc::new(rules.devices[&object.kind].clone()));
                wires.when.on |= circuit.names.bits(kind.key.as_deref());
                (circuit.devices).push(PlacedDevice::new(index, object, kind.clone(), wires));
            }
            circuit.wires.push(wires);
            let flight = object
                .fault(rules, level)
                .is_none()
                .then(|| FlightPath::of(object, rules));
            circuit.flights.push(flight.flatten());
        }
        circuit.devices.shrink_to_fit();
        let is_timed = |motion: &Motion| matches!(motion, Motion::Hover(_) | Motion::Leap(_));
        circuit.has_clock =
            !circuit.devices.is_empty() || rules.characters.values().any(|it| is_timed(&it.motion));
        for index in 0..circuit.devices.len() {
            circuit.join_to_basins(index, objects, level);
        }
        circuit.keep_rides_from_being_lost();
        circuit.media = circuit.those(|it| {
            let carries = |state: &DeviceState| state.gravity.is_some() || state.current.is_some();
            it.kind.liquid.is_some() || it.kind.states().into_iter().any(carries)
        });
        circuit.movers = circuit.those(|it| {
            let is_timetabled = it.trip.is_some() && it.is_clockwork();
            it.kind.liquid.is_some() || it.kind.travel.is_some() && !is_timetabled
        });
        circuit.smashers = circuit.those(|it| it.kind.states().iter().any(|state| state.smashes));
        circuit.arenas =
            circuit.those(|it| it.kind.states().iter().any(|state| state.holds_camera));
        circuit
    }

    fn those(&self, is_chosen: impl Fn(&PlacedDevice) -> bool) -> Vec<usize> {
        let indices = 0..self.devices.len();
        Vec::from_iter(indices.filter(|&index| is_chosen(&self.devices[index])))
    }

    /// A death takes a platform that goes once back to where it was. If what started it stayed
    /// on, it would leave again without him, for good. So all that does lasts only for a life.
    fn keep_rides_from_being_lost(&mut self) {
        let mut starters = self.those(|it| {
            let on = it.kind.state(Power::On);
            it.kind.goes_once() && on.solid.is_some() && !on.deadly
        });
        let mut awaited: Signals = 0;
        while let Some(index) = starters.pop() {
            let device = &mut self.devices[index];
            if device.stays == Stays::Always {
                device.stays = Stays::Life;
            }
            let new = (device.wires.when.on | device.wires.when.off) & !awaited;
            awaited |= new;
            if new != 0 {
                starters.extend(self.those(|it| it.wires.sends & new != 0));
            }
        }
    }

    /// A float's range ends at the brim, or under the first ceiling.
    fn join_to_basins(&mut self, index: usize, objects: &[Placement], level: &Level) {
        let (area, kind) = (self.devices[index].area, self.devices[index].kind.clone());
        if !kind.mark && !kind.floats {
            return;
        }
        let round_it =
            self.those(|it| it.kind.liquid.is_some() && it.area.grown(1).meets(area.grown(1)));
        let first_on = |difficulty| {
            let is_there =
                |&basin: &usize| objects[self.devices[basin].placement].is_on(difficulty);
            round_it.iter().copied().find(is_there)
        };
        let basins = BTreeSet::from_iter(Difficulty::ALL.into_iter().filter_map(first_on));
        self.devices[index].basins = Vec::from_iter(basins.iter().copied());
        if kind.mark {
            return (basins.iter()).for_each(|&basin| self.devices[basin].marks.push(index));
        }
        let Some(top) = basins.iter().map(|&basin| self.devices[basin].area.y).min() else {
            return;
        };
        let brim = top - area.height / 2;
        let is_open = |y: &i32| {
            let is_ceiling = |column| {
                (level.attributes_at(column, y.div_euclid(CELL))).contains(Attributes::SOLID_BOTTOM)
            };
            !(area.x / CELL..=(area.right() - 1) / CELL).any(is_ceiling)
        };
        let rise = (brim..area.y).rev().take_while(is_open).count() as i32;
        self.devices[index].range = area.joined(area.shifted((0, -rise)));
    }
}
