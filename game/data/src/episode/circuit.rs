//! A level's devices and signals, as they are before play.

use super::{
    Area, Condition, DeviceKind, Facing, FlightPath, Path, Placement, Route, SignalNames, Signals,
    Stays, Trip,
};
use std::sync::Arc;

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

    pub(crate) fn new(
        placement: usize,
        object: &Placement,
        kind: Arc<DeviceKind>,
        wires: Wires,
    ) -> Self {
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
