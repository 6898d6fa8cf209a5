//! The flights that Tommy can make among a level's features.
//!
//! The level is cut into columns as wide as one of his moves, and its walls cut those into shafts.
//! He is taken to be able to sink at will, so a shaft is his from the highest point of any flight
//! in it to its bottom, and a flight counts only until another is both higher and faster.

use super::Physique;
use super::feature::{Effect, Feature, Launch, Medium, widened};
use super::physique::KNOCK_RISE;
use crate::episode::Area;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;
use std::ops::RangeInclusive;

/// How far from a place in a wall he may come out of it.
const WRIGGLE: i32 = 32;

/// Tommy in the air. The highest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Flight {
    y: i32,
    /// Downwards, in hundredths of a pixel.
    speed: i32,
    /// Whether he has been hit, and cannot be again yet.
    is_blinking: bool,
    /// The columns that a fling can still take him across, in no time.
    spare: i32,
}

impl Flight {
    fn outdoes(&self, other: &Self) -> bool {
        self.y <= other.y
            && self.speed <= other.speed
            && self.spare >= other.spare
            && self.is_blinking <= other.is_blinking
    }
}

/// The part of a feature that is in one column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    effect: Effect,
    top: i32,
    bottom: i32,
}

/// The rows of a column between two walls.
struct Shaft {
    top: i32,
    bottom: i32,
    /// Each with the most `spare` that he has taken off with, or -1.
    pads: Vec<(Stretch, i32)>,
    /// Its dangers and media.
    zones: Vec<Stretch>,
    flights: Vec<Flight>,
}

impl Shaft {
    fn highest(&self) -> Option<i32> {
        self.flights.iter().map(|flight| flight.y).min()
    }
}

#[derive(Default)]
struct Column {
    /// Those that no device takes away.
    lasting: Vec<Stretch>,
    /// Each with its device.
    doors: Vec<(usize, Stretch)>,
    /// From the top down.
    shafts: Vec<Shaft>,
    has_changed: bool,
}

/// A column, and a shaft in it.
type Place = (usize, usize);

pub struct Space {
    tommy: Physique,
    rows: RangeInclusive<i32>,
    columns: Vec<Column>,
    pending: BinaryHeap<Reverse<(Flight, Place)>>,
    /// The most columns that a move or a run-up crosses.
    longest_move: usize,
    least_gravity: i32,
}

impl Space {
    /// An empty one, whose feet-high `rows` are `width` pixels long.
    pub fn new(tommy: Physique, width: i32, rows: RangeInclusive<i32>) -> Self {
        let new = |_| Column {
            has_changed: true,
            ..Column::default()
        };
        Self {
            columns: (0..=width / tommy.pace).map(new).collect(),
            tommy,
            rows,
            pending: BinaryHeap::new(),
            longest_move: 0,
            least_gravity: Medium::AIR.gravity,
        }
    }

    fn columns_for(&self, pixels: i32) -> i32 {
        (pixels + self.tommy.pace - 1) / self.tommy.pace
    }

    fn columns_of(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let column = |x: i32| x.div_euclid(self.tommy.pace);
        let last = column(area.right() - 1).min(self.columns.len() as i32 - 1);
        (column(area.x).max(0)..=last).map(|column| column as usize)
    }

    /// Adds a feature for good, or until `door` is opened.
    pub fn add(&mut self, (mut area, effect): Feature, door: Option<usize>) {
        let pace = self.tommy.pace;
        let across = match effect {
            Effect::Pad(launch) => launch.run_up,
            Effect::Medium(medium) => {
                self.least_gravity = self.least_gravity.min(medium.gravity);
                medium.left.max(medium.right)
            }
            // A wall is in the columns whose middles it covers.
            Effect::Wall => {
                area.x += (pace - 1) / 2;
                area.width -= pace - 1;
                0
            }
            Effect::Danger => 0,
        };
        self.longest_move = self.longest_move.max(self.columns_for(across) as usize);
        let stretch = Stretch {
            effect,
            top: area.y,
            bottom: area.bottom() - 1,
        };
        for index in self.columns_of(area).filter(|_| area.height > 0) {
            let column = &mut self.columns[index];
            column.has_changed = true;
            match door {
                Some(door) => column.doors.push((door, stretch)),
                None => column.lasting.push(stretch),
            }
        }
    }

    pub fn open(&mut self, door: usize) {
        for column in &mut self.columns {
            let opened = column.doors.extract_if(.., |(owner, _)| *owner == door);
            column.has_changed |= opened.count() > 0;
        }
    }

    /// Follows every flight that the changes so far, and his standing at `arrivals`, make possible.
    pub fn explore(&mut self, arrivals: &[(i32, i32)]) {
        // A flight that ended at a change has to be made again from where it came.
        let margin = self.longest_move + 2 + self.columns_for(self.tommy.corner_slack) as usize;
        let is_stale = |index: &usize| {
            let near = self.columns.iter().take(index + margin + 1);
            (near.skip(index.saturating_sub(margin))).any(|column| column.has_changed)
        };
        let mut flights = Vec::new();
        for index in Vec::from_iter((0..self.columns.len()).filter(is_stale)) {
            let shafts = self.columns[index].cut_into_shafts(&self.rows);
            let old = mem::replace(&mut self.columns[index].shafts, shafts);
            flights.extend(
                old.into_iter()
                    .flat_map(|it| it.flights)
                    .map(|it| (index, it)),
            );
        }
        for (column, flight) in flights {
            for shaft in self.shafts_in(column, flight.y, flight.y) {
                self.enter((column, shaft), flight);
            }
        }
        arrivals.iter().for_each(|&feet| self.arrive(feet));
        while let Some(Reverse((flight, place))) = self.pending.pop() {
            if self.shaft(place).flights.contains(&flight) {
                self.take_off_from_pads(place, flight);
                self.fly(place, flight);
            }
        }
    }

    fn arrive(&mut self, feet: (i32, i32)) {
        for margin in [0, WRIGGLE] {
            let area = super::feature::point(feet).grown(margin);
            let places = Vec::from_iter(self.places_in(area));
            for &place in &places {
                self.take_off(place, feet.1, self.tommy.jump, 0);
            }
            if !places.is_empty() {
                return;
            }
        }
    }

    fn shaft(&self, (column, shaft): Place) -> &Shaft {
        &self.columns[column].shafts[shaft]
    }

    fn shafts_in(&self, column: usize, top: i32, bottom: i32) -> std::ops::Range<usize> {
        let shafts = self.columns.get(column).map_or(&[][..], |it| &it.shafts);
        shafts.partition_point(|it| it.bottom < top)..shafts.partition_point(|it| it.top <= bottom)
    }

    fn places_in(&self, area: Area) -> impl Iterator<Item = Place> {
        self.columns_of(area).flat_map(move |column| {
            (self.shafts_in(column, area.y, area.bottom() - 1)).map(move |shaft| (column, shaft))
        })
    }

    /// Notes a flight, unless a better one has been here. A ceiling does not slow it, since he
    /// might have flown lower.
    fn enter(&mut self, place: Place, mut flight: Flight) {
        let shaft = &mut self.columns[place.0].shafts[place.1];
        if flight.y > shaft.bottom {
            flight.speed = -self.tommy.terminal_speed();
        }
        flight.y = flight.y.clamp(shaft.top, shaft.bottom);
        if !shaft.flights.iter().any(|other| other.outdoes(&flight)) {
            shaft.flights.retain(|other| !flight.outdoes(other));
            shaft.flights.push(flight);
            self.pending.push(Reverse((flight, place)));
        }
    }

    /// Calls `visit` for each shaft that he can get to from the row `y` by crossing up to `count`
    /// columns `way`, with the number crossed.
    fn cross(
        &mut self,
        (from, y): (Place, i32),
        (way, count): (isize, i32),
        visit: &mut impl FnMut(&mut Self, Place, i32),
    ) {
        let (mut next, mut others) = (Some((from, y, 0)), Vec::new());
        while let Some((place, y, crossed)) = next.take().or_else(|| others.pop()) {
            let (shaft, column) = (self.shaft(place), place.0.wrapping_add_signed(way));
            let (top, bottom) = (y.max(shaft.top), shaft.bottom);
            for shaft in self.shafts_in(column, top, bottom) {
                visit(self, (column, shaft), crossed + 1);
                let step = ((column, shaft), top, crossed + 1);
                if crossed + 1 < count && !others.contains(&step) {
                    others.extend(next.replace(step));
                }
            }
        }
    }

    fn take_off_from_pads(&mut self, place: Place, flight: Flight) {
        for index in 0..self.shaft(place).pads.len() {
            let (pad, spare) = &mut self.columns[place.0].shafts[place.1].pads[index];
            if let Effect::Pad(launch) = pad.effect
                && flight.y <= pad.bottom
                && flight.spare > *spare
            {
                *spare = flight.spare;
                let y = pad.top;
                self.take_off(place, y, launch, flight.spare);
            }
        }
    }

    fn take_off(&mut self, place: Place, y: i32, launch: Launch, spare: i32) {
        let flight = Flight {
            y: y.clamp(self.shaft(place).top, self.shaft(place).bottom),
            speed: -100 * launch.rise,
            is_blinking: false,
            spare: spare.max(self.columns_for(launch.fling)),
        };
        self.enter(place, flight);
        let count = self.columns_for(launch.run_up);
        for way in [-1, 1].into_iter().filter(|_| count > 0) {
            self.cross((place, flight.y), (way, count), &mut |space, place, _| {
                space.enter(place, flight);
            });
        }
    }

    fn fly(&mut self, place: Place, flight: Flight) {
        self.make_move(place, flight, Medium::AIR);
        for index in 0..self.shaft(place).zones.len() {
            let zone = self.shaft(place).zones[index];
            let mut flight = Flight {
                y: flight.y.max(zone.top),
                ..flight
            };
            match zone.effect {
                _ if flight.y > zone.bottom => {}
                Effect::Medium(medium) => self.make_move(place, flight, medium),
                _ if flight.is_blinking => {}
                _ => {
                    (flight.speed, flight.is_blinking) = (-100 * KNOCK_RISE, true);
                    self.enter(place, flight);
                }
            }
        }
        let spare = flight.spare - 1;
        for way in [-1, 1].into_iter().filter(|_| spare >= 0) {
            self.cross((place, flight.y), (way, 1), &mut |space, place, _| {
                space.enter(place, Flight { spare, ..flight });
            });
        }
    }

    fn make_move(&mut self, place: Place, from: Flight, medium: Medium) {
        let tommy = &self.tommy;
        let terminal = -tommy.terminal_speed();
        let speed = (from.speed + medium.gravity).min(terminal);
        let drop = tommy.drop_at(-speed);
        let recovery = tommy.safe_moves * self.least_gravity - 100 * KNOCK_RISE;
        let flight = Flight {
            y: from.y + drop - medium.up,
            speed,
            is_blinking: from.is_blinking && speed < recovery.min(terminal),
            ..from
        };
        let Shaft { top, bottom, .. } = *self.shaft(place);
        if flight.y > bottom {
            return;
        }
        let catch = tommy.ledge_slack.min(drop.max(0) * (drop + 1) / 2);
        let slip = self.columns_for(tommy.corner_slack) * i32::from(flight.y < top);
        self.enter(place, flight);
        for (way, current) in [(-1, medium.left), (1, medium.right)] {
            let count = 1 + self.columns_for(current);
            let start = (place, flight.y - catch);
            self.cross(start, (way, count + slip), &mut |space, place, crossed| {
                if crossed <= count || space.shaft(place).top < top {
                    space.enter(place, flight);
                }
            });
        }
    }

    /// Whether his feet can be anywhere in an area.
    pub fn meets(&self, area: Area) -> bool {
        // A column that is taken for a wall may be partly open.
        let area = widened(area, self.tommy.pace / 2, 0, 0);
        (self.places_in(area))
            .any(|place| (self.shaft(place).highest()).is_some_and(|y| y < area.bottom()))
    }

    pub fn areas(&self) -> impl Iterator<Item = Area> {
        let width = self.tommy.pace;
        (self.columns.iter().zip(0..)).flat_map(move |(column, index)| {
            column.shafts.iter().filter_map(move |shaft| {
                let y = shaft.highest()?;
                Some(Area {
                    x: index * width,
                    y,
                    width,
                    height: shaft.bottom + 1 - y,
                })
            })
        })
    }
}

impl Column {
    fn cut_into_shafts(&mut self, rows: &RangeInclusive<i32>) -> Vec<Shaft> {
        self.has_changed = false;
        // Media that overlap add up, so they stay apart.
        self.lasting.sort();
        self.lasting.dedup_by(|next, kept| {
            let joins = next.effect == kept.effect
                && next.top <= kept.bottom + 1
                && !matches!(next.effect, Effect::Medium(_));
            if joins {
                kept.bottom = kept.bottom.max(next.bottom);
            }
            joins
        });
        let (mut walls, others): (Vec<Stretch>, Vec<Stretch>) = (self.lasting.iter())
            .chain(self.doors.iter().map(|(_, stretch)| stretch))
            .partition(|it| it.effect == Effect::Wall);
        walls.sort();
        let ends = walls.iter().map(|wall| (wall.top, wall.bottom));
        let (mut shafts, mut top) = (Vec::new(), *rows.start());
        for (wall_top, wall_bottom) in ends.chain([(rows.end() + 1, 0)]) {
            let bottom = (wall_top - 1).min(*rows.end());
            if top <= bottom {
                shafts.push(Shaft::new(top, bottom, &others));
            }
            top = top.max(wall_bottom + 1);
        }
        shafts
    }
}

impl Shaft {
    fn new(top: i32, bottom: i32, stretches: &[Stretch]) -> Self {
        let (pads, zones): (Vec<Stretch>, Vec<Stretch>) = (stretches.iter())
            .filter(|it| it.top <= bottom && top <= it.bottom)
            .partition(|it| matches!(it.effect, Effect::Pad(_)));
        let with_others = |zone: &Stretch| {
            let others = (zones.iter()).filter(|it| it.top <= zone.bottom && zone.top <= it.bottom);
            let all = others.fold(Medium::AIR, |all, other| match other.effect {
                Effect::Medium(medium) => all.with(medium),
                _ => all,
            });
            let effect = match zone.effect {
                Effect::Medium(_) => Effect::Medium(all),
                danger => danger,
            };
            Stretch { effect, ..*zone }
        };
        Self {
            top,
            bottom,
            pads: pads.into_iter().map(|pad| (pad, -1)).collect(),
            zones: zones.iter().map(with_others).collect(),
            flights: Vec::new(),
        }
    }
}
