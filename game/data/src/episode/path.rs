//! The line that something follows, and where on it a traveller is at any time.

use super::{Fine, Travel};

/// The most points in a path.
pub(crate) const MAX_PATH_POINTS: usize = 256;

/// A line from the origin. Distances along it are in sixteenths of a pixel, as [`Fine`] speeds are.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Each point, from the origin, with its distance along the line.
    points: Vec<((i32, i32), i32)>,
}

impl Path {
    /// The line from the origin through `offsets`, which must be those of a level with no faults.
    pub(crate) fn new(offsets: &[(i32, i32)]) -> Self {
        let mut points = vec![((0, 0), 0)];
        for &(x, y) in offsets {
            let ((last_x, last_y), along) = points[points.len() - 1];
            let square = |side: i32| i64::from(side * Fine::PARTS).pow(2);
            let length = (square(x - last_x) + square(y - last_y)).isqrt() as i32;
            points.extend((length > 0).then_some(((x, y), along + length)));
        }
        Self { points }
    }

    /// Its points, starting with the origin.
    pub(crate) fn points(&self) -> impl Iterator<Item = (i32, i32)> {
        self.points.iter().map(|&(point, _)| point)
    }

    /// The distance to its far end.
    pub fn length(&self) -> i32 {
        self.points[self.points.len() - 1].1
    }

    /// Whether it ends where it began.
    pub(crate) fn is_closed(&self) -> bool {
        self.point_at(self.length()) == (0, 0)
    }

    /// The point at a distance along it, or the nearer end.
    pub fn point_at(&self, distance: i32) -> (i32, i32) {
        let passed = self.points.partition_point(|&(_, at)| at <= distance);
        let ((x, y), start) = self.points[passed.saturating_sub(1)];
        let Some(&((to_x, to_y), end)) = self.points.get(passed).filter(|_| passed > 0) else {
            return (x, y);
        };
        let part = |side: i32| {
            (i64::from(side) * i64::from(distance - start) / i64::from(end - start)) as i32
        };
        (x + part(to_x - x), y + part(to_y - y))
    }
}

/// The timetable of a trip along a path: a rest, the way out and, unless the path is closed,
/// another rest and the way back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    length: i32,
    speeds: (i32, i32),
    /// The step at which it sets off.
    pub departure: i32,
    /// That at which it reaches the far end.
    pub arrival: i32,
    /// That at which it starts back.
    turn: i32,
    /// How long it all takes. At least 1.
    pub steps: i32,
}

impl Trip {
    /// The trip of something that moves as `travel` says.
    pub(crate) fn new(path: &Path, travel: &Travel) -> Self {
        let (length, pause) = (path.length(), travel.pause as i32);
        let speeds = (
            travel.speed.parts(),
            travel.back_speed.unwrap_or(travel.speed).parts(),
        );
        let time = |speed: i32| (length + speed - 1) / speed;
        let arrival = pause + time(speeds.0);
        let turn = arrival + pause;
        let steps = if path.is_closed() {
            arrival
        } else {
            turn + time(speeds.1)
        };
        Self {
            length,
            speeds,
            departure: pause,
            arrival,
            turn,
            steps: steps.max(1),
        }
    }

    /// How far along the path it is, `step` steps into a trip.
    pub fn distance(&self, step: i32) -> i32 {
        if step <= self.turn {
            (step.clamp(self.departure, self.arrival) - self.departure) * self.speeds.0
        } else {
            self.length - (step - self.turn) * self.speeds.1
        }
        .clamp(0, self.length)
    }
}
