//! What a device is to Tommy, given the states that it can be in.

use super::feature::{Effect, Feature, Launch, Medium, swept, widened};
use super::physique::whole;
use super::{Physique, terrain};
use crate::episode::{
    Area, ChangeStyle, Circuit, DeviceState, PlacedDevice, Power, Rules, Solidity, Trigger,
};

/// How many rows of his body are out of the water when he floats.
const FREEBOARD: i32 = 16;
/// He goes on swimming while the water is this much lower.
const EBB: i32 = 4;
/// How far his feet can dip into lava.
const LAVA_SLACK: i32 = 4;
/// How far under a checkpoint a deadly liquid is put after a death.
const SAFE_DEPTH: i32 = 48;
/// How far a box that squeezes him can make him slip.
const FARTHEST_SLIP: i32 = 24;
/// More than any map.
pub const EVERYWHERE: Area = Area {
    x: -10_000,
    y: -10_000,
    width: 20_000,
    height: 20_000,
};

/// What a device can be, at one time or another. One that is not in the level can be neither.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Powers {
    pub off: bool,
    pub on: bool,
}

/// A level's devices, as far as he is known to be able to work them.
pub struct Devices<'a> {
    pub circuit: &'a Circuit,
    pub powers: &'a [Powers],
    pub rules: &'a Rules,
    pub tommy: &'a Physique,
    /// Where he can come back to life.
    pub checkpoints: &'a [(i32, i32)],
}

impl Devices<'_> {
    pub fn states(&self, index: usize) -> impl Iterator<Item = &DeviceState> + Clone {
        let (kind, Powers { off, on }) = (&self.circuit.devices[index].kind, self.powers[index]);
        let states = [
            (Power::Off, off),
            (Power::Warning, off && on && kind.delay > 0),
            (Power::On, on),
        ];
        (states.into_iter().filter(|&(_, can)| can)).map(|(power, _)| kind.state(power))
    }

    /// The highest and the lowest row that a liquid's surface can be at.
    fn surfaces(&self, index: usize) -> (i32, i32) {
        let basin = &self.circuit.devices[index];
        let highest_of = |counts: fn(Powers) -> bool| {
            let marks = (basin.marks.iter()).filter(|&&mark| counts(self.powers[mark]));
            let row = marks.map(|&mark| self.circuit.devices[mark].area.y).min();
            let row = row.or(basin.marks.is_empty().then_some(basin.area.y));
            (row.unwrap_or(i32::MAX)).clamp(basin.area.y, basin.area.bottom())
        };
        let near = (self.checkpoints.iter())
            .filter(|&&it| !basin.marks.is_empty() && basin.area.grown(SAFE_DEPTH).contains(it));
        let lowest = highest_of(|it| it.on && !it.off);
        let lowest = near.map(|(_, y)| y + 1 + SAFE_DEPTH).fold(lowest, i32::max);
        (highest_of(|it| it.on), lowest)
    }

    /// Everywhere that it can be.
    pub fn places(&self, index: usize) -> Vec<Area> {
        let placed = &self.circuit.devices[index];
        let (area, kind) = (placed.area, &placed.kind);
        if kind.travel.is_some() && (self.powers[index].on || placed.phase > 0) {
            return swept(area, &placed.path);
        }
        let is_there = |&&basin: &&usize| self.powers[basin] != Powers::default();
        let afloat = (placed.basins.iter().find(is_there).filter(|_| kind.floats))
            .map_or(area.y, |&basin| self.surfaces(basin).0 - area.height / 2);
        vec![widened(
            area,
            0,
            area.y - afloat.clamp(placed.range.y, area.y),
            0,
        )]
    }

    /// Where his feet are as he pulls a trigger of a device that is at `area`.
    pub fn pulling(&self, trigger: Trigger, area: Area) -> Area {
        match trigger {
            Trigger::Kick => self.tommy.kicking(area, self.rules),
            Trigger::Touch => self.tommy.touching(area),
            Trigger::Stand => widened(terrain::floor(area, self.tommy), 0, 0, area.height),
            Trigger::Up => area,
            Trigger::Shot => super::foes::in_range_of(area),
            Trigger::Smash => EVERYWHERE,
        }
    }

    pub fn features(&self, index: usize) -> Vec<Feature> {
        let (placed, places) = (&self.circuit.devices[index], self.places(index));
        let mut all = Vec::new();
        let (states, Powers { off, on }) = (self.states(index), self.powers[index]);
        let is_steady = places == [placed.area] && (off != on || placed.kind.change.is_none());
        if is_steady && (off || on) && (states.clone()).all(|it| it.solid == Some(Solidity::Box)) {
            all.push(terrain::wall(placed.area, self.tommy));
        }
        if placed.kind.liquid.is_some() && (off || on) {
            self.add_liquid(&mut all, index);
        }
        for &area in &places {
            for state in states.clone() {
                all.extend(self.footing(placed, state, area, is_steady));
                all.extend(self.bounce(state, area));
                let is_hit = state.damage > 0 && self.rules.hurt.knock_back > 0;
                all.extend(is_hit.then(|| (self.tommy.touching(area), Effect::Danger)));
            }
            all.extend(self.medium(index, area));
            if on {
                self.add_spring(&mut all, placed, area);
            }
        }
        all
    }

    fn footing(
        &self,
        placed: &PlacedDevice,
        state: &DeviceState,
        area: Area,
        is_steady: bool,
    ) -> Option<Feature> {
        let (kind, solidity) = (&placed.kind, state.solid?);
        let travel = kind.travel.as_ref();
        let speeds = travel.map_or([None; 2], |it| [Some(it.speed), it.back_speed]);
        let carried = speeds.into_iter().chain([state.belt]).flatten();
        let mut jump = self.tommy.jump;
        jump.run_up += carried.map(|it| whole(it.parts().abs())).sum::<i32>();
        let sinks = kind.change.is_some_and(|it| it.style == ChangeStyle::Down);
        let depth = area.height - if sinks { 0 } else { placed.area.height };
        let can_push = !is_steady && (travel.is_some() || kind.floats);
        let area = match solidity {
            Solidity::Box if can_push => {
                jump.run_up += FARTHEST_SLIP;
                self.tommy.touching(area)
            }
            _ => widened(terrain::floor(area, self.tommy), 0, 0, depth),
        };
        Some((area, Effect::Pad(jump)))
    }

    fn bounce(&self, state: &DeviceState, area: Area) -> Option<Feature> {
        let kick = self.rules.air_kick.as_ref().filter(|_| state.bounces)?;
        let launch = Physique::launch(kick.bounce + kick.timed_bonus);
        Some((self.tommy.kicking(area, self.rules), Effect::Pad(launch)))
    }

    /// It is the middle of his body that counts.
    fn medium(&self, index: usize, area: Area) -> Option<Feature> {
        let (mut medium, sign) = (Medium::AIR, self.circuit.devices[index].facing.sign());
        // A current acts in every step, and there may be several to a move.
        let pixels = |parts: i32| whole(parts) * self.rules.air.period as i32;
        for state in self.states(index) {
            let current = state.current.unwrap_or_default();
            medium = Medium {
                gravity: medium.gravity.min(state.gravity.unwrap_or(i32::MAX)),
                left: medium.left.max(pixels(-current.x.parts() * sign)),
                right: medium.right.max(pixels(current.x.parts() * sign)),
                up: medium.up.max(pixels(-current.y.parts())),
            };
        }
        let (least, most) = (self.tommy.least_height / 2, self.tommy.body.height / 2);
        // He may have moved out of it, or not yet into it, at the time that it acts.
        let sides = self.tommy.pace + medium.left.max(medium.right);
        let area = widened(area, sides, medium.up - least, most + medium.up);
        (medium != Medium::AIR).then_some((area, Effect::Medium(medium)))
    }

    fn add_spring(&self, all: &mut Vec<Feature>, placed: &PlacedDevice, area: Area) {
        let (Some(spring), triggers) = (placed.kind.spring, &placed.kind.triggers) else {
            return;
        };
        let pad = |height: i32| {
            Effect::Pad(Launch {
                fling: self.tommy.fling(spring.ahead),
                ..Physique::launch(height)
            })
        };
        all.extend(
            triggers
                .is_empty()
                .then(|| (EVERYWHERE, pad(spring.height))),
        );
        for &trigger in triggers {
            let height = match (trigger, &self.rules.air_kick) {
                (Trigger::Kick, Some(kick)) => spring.height.max(spring.kicked) + kick.timed_bonus,
                (Trigger::Kick, None) => continue,
                (Trigger::Shot | Trigger::Smash, _) if spring.ahead == 0 => continue,
                _ => spring.height,
            };
            all.push((self.pulling(trigger, area), pad(height)));
        }
    }

    fn add_liquid(&self, all: &mut Vec<Feature>, index: usize) {
        let (basin, (highest, lowest)) = (self.circuit.devices[index].area, self.surfaces(index));
        let from = |surface: i32| widened(basin, 0, basin.y - surface, 0);
        if self.states(index).all(|state| state.deadly) {
            all.push((from(lowest).shifted((0, LAVA_SLACK)), Effect::Wall));
        } else if let Some(swim) = self
            .rules
            .swim
            .as_ref()
            .filter(|_| highest < basin.bottom())
        {
            let draught = (self.tommy.body.height - 1 - FREEBOARD).max(EBB);
            let area = widened(from(highest), 0, EBB - draught, draught);
            let speed = whole(swim.stroke.parts().abs().max(swim.speed.parts().abs()));
            let leap = Launch {
                rise: Physique::launch(swim.leap).rise.max(self.tommy.jump.rise),
                run_up: self.tommy.jump.run_up + self.tommy.fling(speed),
                fling: 0,
            };
            all.push((area, Effect::Pad(leap)));
        }
    }
}
