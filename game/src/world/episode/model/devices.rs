//! What changes about a level's devices and signals. Their behaviour is in `devices`.

use crate::data::episode::{Area, Circuit, Fine, PlacedDevice, Power, Signals, Trigger};
use crate::video_memory::{WINDOW_HEIGHT, WINDOW_WIDTH};
use crate::world::common::body::{Body, Shape};
use crate::world::common::camera::Camera;

/// Devices this far outside the window are still solid, since enemies there may be awake.
pub const NEAR: i32 = 272;
/// A countdown hurries for its last steps.
pub const HURRY_STEPS: u32 = 70;

/// A device in play. The rest of it is the [`PlacedDevice`] of the same index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Device {
    /// Whether the difficulty leaves it out.
    pub is_absent: bool,
    /// Whether a kick, a shot or a smash has struck it in this step.
    pub is_struck: bool,
    /// Whether it was triggered in its last turn.
    pub is_firing: bool,
    /// Whether it has been fired, and means to be on.
    pub is_set: bool,
    pub power: Power,
    /// The level's clock as it entered that state.
    pub since: u32,
    /// How much longer it stays on, if it is timed.
    pub steps_left: u32,
    /// How far its change has got, from 0 when off.
    pub changed: u32,
    /// Steps into a trip. On another route, sixteenths of a pixel along the path, and of a
    /// liquid, its depth in sixteenths.
    pub progress: i32,
    /// `is_set` and `progress` as they were at the checkpoint.
    pub at_checkpoint: (bool, i32),
}

/// A level's devices and signals in play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Devices {
    /// Steps since the level began.
    pub clock: u32,
    /// Those that devices held on after their last turns.
    pub held: Signals,
    /// Those that have been sent for good.
    pub kept: Signals,
    /// Those that are on until they are turned off or Tommy dies.
    pub raised: Signals,
    /// Whether what is deadly waits for him to leave the checkpoint where he came back to life.
    pub is_truce: bool,
    /// Whether he has changed anything that lasts since he was last at a checkpoint.
    pub has_news: bool,
    pub list: Vec<Device>,
}

/// What fills a point of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    /// The top row of the liquid that the point is in.
    pub surface: Option<i32>,
    /// Whether that liquid kills.
    pub is_deadly: bool,
    /// In per cent.
    pub gravity: i32,
    /// Right and down, in sixteenths of a pixel a step.
    pub current: (i32, i32),
}

impl Medium {
    pub const AIR: Self = Self {
        surface: None,
        is_deadly: false,
        gravity: 100,
        current: (0, 0),
    };

    /// Whether it is a liquid to swim in.
    pub fn is_water(self) -> bool {
        self.surface.is_some() && !self.is_deadly
    }
}

impl Camera {
    /// The part of the map that is in view.
    pub(crate) fn window(&self) -> Area {
        Area {
            x: self.x.position(),
            y: self.y.position(),
            width: WINDOW_WIDTH,
            height: WINDOW_HEIGHT,
        }
    }
}

impl Devices {
    /// The devices that can be in `area` at one time or another.
    pub fn meeting(&self, area: Area, circuit: &Circuit) -> impl Iterator<Item = usize> {
        let all = circuit.devices.iter().zip(&self.list).enumerate();
        all.filter(move |(_, (placed, device))| placed.range.meets(area) && !device.is_absent)
            .map(|(index, _)| index)
    }

    /// A device as a body. Its id is one of the last, which no other body lives to get.
    pub fn body(&self, index: usize, circuit: &Circuit) -> Body {
        let area = self.area(index, circuit);
        Body {
            x: area.x,
            y: area.bottom() - 1,
            width: area.width,
            height: area.height,
            id: u32::MAX - index as u32,
            shape: Shape::Standing,
            ..Body::NOWHERE
        }
    }

    /// Marks the devices with this trigger that a body touches. Says whether there was any.
    pub fn strike(&mut self, trigger: Trigger, body: &Body, circuit: &Circuit) -> bool {
        let reach = Area::from(body.area()).grown(1);
        let is_struck = |&index: &usize| {
            let kind = &circuit.devices[index].kind;
            kind.triggers.contains(&trigger)
                && kind.is_there(self.list[index].power)
                && self.area(index, circuit).meets(reach)
        };
        let struck = Vec::from_iter(self.meeting(reach, circuit).filter(is_struck));
        (struck.iter()).for_each(|&index| self.list[index].is_struck = true);
        !struck.is_empty()
    }

    /// Turns signals on for good.
    pub fn keep(&mut self, signals: Signals) {
        self.has_news |= signals & !self.kept != 0;
        self.kept |= signals;
    }

    /// Notes how everything stands, as what a death goes back to.
    pub fn remember(&mut self) {
        self.has_news = false;
        for device in &mut self.list {
            device.at_checkpoint = (device.is_set, device.progress);
        }
    }

    /// Those that are on.
    pub fn signals(&self) -> Signals {
        self.held | self.kept | self.raised
    }

    /// Where a device is now. Of a liquid, the part of its basin that it fills.
    pub fn area(&self, index: usize, circuit: &Circuit) -> Area {
        let (placed, progress) = (&circuit.devices[index], self.list[index].progress);
        let area = placed.area;
        let mut basins = placed.basins.iter().filter(|_| placed.kind.floats);
        if placed.kind.travel.is_some() {
            area.shifted(placed.path.point_at(self.distance(placed, progress)))
        } else if placed.kind.liquid.is_some() {
            let height = progress / Fine::PARTS;
            let y = area.bottom() - height;
            Area { y, height, ..area }
        } else if let Some(&basin) = basins.find(|&&basin| !self.list[basin].is_absent) {
            let afloat = self.area(basin, circuit).y - area.height / 2;
            let y = afloat.clamp(placed.range.y, area.y);
            Area { y, ..area }
        } else {
            area
        }
    }

    /// How far along its path a traveller is, in sixteenths of a pixel.
    pub fn distance(&self, placed: &PlacedDevice, progress: i32) -> i32 {
        (placed.trip).map_or(progress, |trip| {
            trip.distance(self.trip_step(placed, progress))
        })
    }

    /// How far into its trip a traveller is. One that nothing stops follows from the clock.
    pub fn trip_step(&self, placed: &PlacedDevice, progress: i32) -> i32 {
        let steps = placed.trip.map_or(1, |trip| trip.steps as u32);
        let run = if placed.is_clockwork() {
            self.clock
        } else {
            progress as u32
        };
        placed.step_in_cycle(run, steps) as i32
    }

    /// What fills a point. Currents add up, and the lowest gravity counts.
    pub fn medium(&self, point: (i32, i32), circuit: &Circuit) -> Medium {
        let mut medium = Medium::AIR;
        for &index in &circuit.media {
            let (placed, device) = (&circuit.devices[index], &self.list[index]);
            if device.is_absent || !placed.range.contains(point) {
                continue;
            }
            let (area, state) = (self.area(index, circuit), placed.kind.state(device.power));
            if !area.contains(point) {
                continue;
            }
            if placed.kind.liquid.is_some() {
                medium.surface = Some(medium.surface.map_or(area.y, |other| other.min(area.y)));
                medium.is_deadly |= state.deadly;
            }
            medium.gravity = state
                .gravity
                .map_or(medium.gravity, |own| own.min(medium.gravity));
            let current = state.current.unwrap_or_default();
            medium.current.0 += current.x.parts() * placed.facing.sign();
            medium.current.1 += current.y.parts();
        }
        let fastest = Fine::FASTEST.parts();
        let limit = |speed: i32| speed.clamp(-fastest, fastest);
        medium.current = (limit(medium.current.0), limit(medium.current.1));
        medium
    }
}
