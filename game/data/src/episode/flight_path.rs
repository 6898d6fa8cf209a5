//! Where the level's clock puts an enemy that hovers or leaps.

use super::{Area, Hover, Leap, Motion, Path, Placement, Route, Rules, Sway, Travel, Trip};

/// How far through a cycle of `steps` something is at `clock`, if it started `phase` per cent in.
pub(super) fn step_in_cycle(clock: u32, phase: u8, steps: u32) -> u32 {
    let head_start = u64::from(steps) * u64::from(phase) / 100;
    ((u64::from(clock) + head_start) % u64::from(steps)) as u32
}

/// An arch of `height` over `span`, at `along` from its foot.
fn arch(along: u32, span: u32, height: i32) -> i32 {
    let (along, span) = (i64::from(along), i64::from(span));
    (4 * along * (span - along) * i64::from(height) / (span * span)) as i32
}

/// The map's `path` for an enemy that hovers, with its timetable.
#[derive(Clone, Debug)]
pub struct FlightPath {
    path: Path,
    trip: Trip,
    /// Everywhere that it leads the enemy's feet.
    pub range: Area,
}

impl FlightPath {
    /// That of an object without faults, if it follows one.
    pub(crate) fn of(object: &Placement, rules: &Rules) -> Option<Self> {
        let Motion::Hover(hover) = &rules.characters.get(&object.kind)?.motion else {
            return None;
        };
        if object.path.is_empty() || hover.travel.parts() <= 0 {
            return None;
        }
        let travel = Travel {
            route: Route::Trips,
            speed: hover.travel,
            back_speed: None,
            unseen_speed: None,
            pause: hover.pause,
            sound: None,
        };
        let (path, home) = (
            Path::new(&object.path),
            Area::default().shifted(object.feet()),
        );
        Some(Self {
            range: (path.points()).fold(home, |range, point| range.joined(home.shifted(point))),
            trip: Trip::new(&path, &travel),
            path,
        })
    }

    /// How far from its start the enemy is.
    pub fn offset(&self, clock: u32, phase: u8) -> (i32, i32) {
        let step = step_in_cycle(clock, phase, self.trip.steps as u32);
        self.path.point_at(self.trip.distance(step as i32))
    }
}

impl Hover {
    /// How far its height and its sway take it from its path.
    pub fn offset(&self, clock: u32, phase: u8) -> (i32, i32) {
        let swing = |sway: Option<Sway>, lead| sway.map_or(0, |it| it.at(clock, phase, lead));
        (swing(self.x, 0), -self.up - swing(self.y, 1))
    }

    /// The most that that can be.
    pub fn reach(&self) -> i32 {
        let reach = |sway: Option<Sway>| sway.map_or(0, |sway| sway.reach.abs());
        reach(self.x).max(reach(self.y) + self.up.abs())
    }
}

impl Sway {
    /// Two arches, which are as good as a sine wave and need no table. `lead` counts quarters.
    fn at(self, clock: u32, phase: u8, lead: u32) -> i32 {
        let quarters = 4 * step_in_cycle(clock, phase, self.steps) + lead * self.steps;
        let half = 2 * self.steps;
        let side = if (quarters / half).is_multiple_of(2) {
            1
        } else {
            -1
        };
        side * arch(quarters % half, half, self.reach)
    }
}

/// Where a leaping enemy is.
pub struct LeapPoint {
    /// How far forward of its home.
    pub ahead: i32,
    /// How far above it.
    pub up: i32,
    /// Whether this is the leap that comes back.
    pub is_homeward: bool,
    /// Steps since it came out. They are negative while it hides.
    pub step: i32,
}

impl Leap {
    /// Where it is at `clock`.
    pub fn at(&self, clock: u32, phase: u8) -> LeapPoint {
        let cycle = self.rest + self.steps;
        let head_start = step_in_cycle(0, phase, cycle);
        let time = step_in_cycle(clock.wrapping_add(head_start), 0, 2 * cycle);
        let flown = (time % cycle).saturating_sub(self.rest);
        let (is_homeward, way) = (
            time >= cycle,
            self.length * flown as i32 / self.steps as i32,
        );
        LeapPoint {
            ahead: if is_homeward { self.length - way } else { way },
            up: arch(flown, self.steps, self.height),
            is_homeward,
            step: (time % cycle) as i32 - self.rest as i32,
        }
    }
}
