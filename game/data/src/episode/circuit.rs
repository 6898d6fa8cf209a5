//! A level's devices and signals, worked out once from its map and the rules.

use super::{
    Condition, DeviceKind, DeviceState, Facing, FlightPath, MAX_OBJECTS, Motion, Path, Placement,
    Power, Role, Route, Rules, SignalNames, Signals, Stays, Trip,
};
use crate::{Attributes, Difficulty, Level, TILE_SIZE};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vga_modex::fastgraph::Rect;

const CELL: i32 = TILE_SIZE as i32;

/// A rectangle of the map, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// Left edge.
    pub x: i32,
    /// Top edge.
    pub y: i32,
    /// Columns.
    pub width: i32,
    /// Rows.
    pub height: i32,
}

impl Area {
    /// The column after its last.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The row after its last.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Its middle pixel.
    pub fn middle(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    /// This, moved.
    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    /// This with `margin` pixels more on every side.
    pub fn grown(self, margin: i32) -> Self {
        Self {
            x: self.x - margin,
            y: self.y - margin,
            width: self.width + 2 * margin,
            height: self.height + 2 * margin,
        }
    }

    /// Whether a pixel is in it.
    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    /// Whether the two share a pixel.
    pub fn meets(self, other: Self) -> bool {
        self.x.max(other.x) < self.right().min(other.right())
            && self.y.max(other.y) < self.bottom().min(other.bottom())
    }

    /// The part of it that is in `other`, if any is.
    pub fn within(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        self.meets(other).then(|| Self {
            x,
            y,
            width: self.right().min(other.right()) - x,
            height: self.bottom().min(other.bottom()) - y,
        })
    }

    /// The least that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self::new(area.x, area.right() - 1, area.y, area.bottom() - 1)
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self {
            x: rect.min_x,
            y: rect.min_y,
            width: rect.width(),
            height: rect.height(),
        }
    }
}

/// What an object of the map waits for and sends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wires {
    /// Its `when`, with its kind's key.
    pub when: Condition,
    /// Its `sends`.
    pub sends: Signals,
}

/// All about a device that never changes in play.
#[derive(Clone, Debug)]
pub struct PlacedDevice {
    /// Its place among the level's objects.
    pub placement: usize,
    /// Its rules.
    pub kind: Arc<DeviceKind>,
    /// Its box at the start of its path. Of a liquid, the basin.
    pub area: Area,
    /// Everywhere that it can be.
    pub range: Area,
    /// Which way is forwards.
    pub facing: Facing,
    /// Its signals.
    pub wires: Wires,
    /// The map's word on this, or else the kind's, but never `Always` if it starts a single ride.
    pub stays: Stays,
    /// Where it goes or leads.
    pub path: Path,
    /// Its timetable, if it makes trips.
    pub trip: Option<Trip>,
    /// In per cent.
    pub phase: u8,
    /// The liquid that it marks or floats on, among the level's devices. There are several if the
    /// difficulties have different ones.
    pub basins: Vec<usize>,
    /// Its marks, if it is a liquid.
    pub marks: Vec<usize>,
}

/// A level's devices and signals.
#[derive(Clone, Debug, Default)]
pub struct Circuit {
    /// The signals.
    pub names: SignalNames,
    /// For each of the level's objects.
    pub wires: Vec<Wires>,
    /// For each of them, the path that it follows if it is an enemy that hovers.
    pub flights: Vec<Option<FlightPath>>,
    /// Whether anything goes by the level's clock, which otherwise stands still.
    pub has_clock: bool,
    /// In the map's order.
    pub devices: Vec<PlacedDevice>,
    /// The devices that are liquids, currents or areas of low gravity.
    pub media: Vec<usize>,
    /// The liquids, and the travellers that do not follow from the clock.
    pub movers: Vec<usize>,
    /// Those that smash.
    pub smashers: Vec<usize>,
    /// Those that hold the camera.
    pub arenas: Vec<usize>,
}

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

impl PlacedDevice {
    /// The feet of one who stands at the end of its path.
    pub fn destination(&self) -> (i32, i32) {
        let end = self.area.shifted(self.path.point_at(self.path.length()));
        (end.middle().0, end.bottom() - 1)
    }

    /// Whether nothing but the level's clock has a say in what it does.
    pub fn is_clockwork(&self) -> bool {
        self.kind.triggers.is_empty() && self.wires.when == Condition::default()
    }

    /// Where it is in a cycle of `steps`, after `run` steps and with its phase.
    pub fn step_in_cycle(&self, run: u32, steps: u32) -> u32 {
        super::flight_path::step_in_cycle(run, self.phase, steps)
    }

    fn new(placement: usize, object: &Placement, kind: Arc<DeviceKind>, wires: Wires) -> Self {
        let area = object.area(kind.size);
        let path = Path::new(&object.path);
        let stops = path.points().filter(|_| kind.travel.is_some());
        let trips = (kind.travel.as_ref()).filter(|travel| travel.route == Route::Trips);
        Self {
            placement,
            area,
            range: stops.fold(area, |range, stop| range.joined(area.shifted(stop))),
            facing: object.facing.unwrap_or(Facing::Right),
            wires,
            stays: object.stays.unwrap_or(kind.stays),
            trip: trips.map(|travel| Trip::new(&path, travel)),
            path,
            phase: object.phase,
            basins: Vec::new(),
            marks: Vec::new(),
            kind,
        }
    }
}
