//! One run of the port, kept to the original's film by its pictures.
//!
//! Each picture that agrees says where in the film the port is. From there its frames count as the
//! original's, but never past a picture that it has yet to show. An input is due when that count
//! reaches the frame in which the original got it.

use std::time::Duration;

use super::Result;
use super::film::{Film, Shot, Weight, due};
use super::take::{Camera, Take};

/// How many whole pictures in a row may be found on one side only.
const REACH: usize = 8;
const REACH_WITH_SKIPS: usize = 64;
/// How far ahead a half-drawn picture is looked for. The same one may come up again and again.
const PASSING_REACH_FRAMES: usize = 70;
/// A port is waited for this long, and `SLOWEST` times as long as the original took.
const PATIENCE_FRAMES: usize = 350;
const SLOWEST: usize = 8;

pub struct Rules {
    pub allows_skips: bool,
    /// The port's own way to the film's start, if that is not the program's.
    pub intro: Option<Vec<(Duration, String)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Differs,
    Missing,
    Skips,
    NeverWhole,
    EndsEarly,
    GoesOn,
}

pub struct Difference {
    pub symptom: Symptom,
    /// What the port may have meant to show.
    pub original_frames: Vec<usize>,
    pub port_frame: usize,
}

pub struct Outcome {
    pub take: Take,
    pub difference: Option<Difference>,
    pub agreed: usize,
    /// Of the original's pictures, and of the port's.
    pub passed_over: [usize; 2],
    /// The film's last shot that the port showed.
    pub reached: usize,
    /// The film's frame that the port could not get to.
    pub barrier: usize,
}

struct Follower<'a> {
    film: &'a Film,
    rules: &'a Rules,
    /// The film's last shot that the port has shown.
    place: usize,
    /// The next that it must show.
    awaited: Option<&'a Shot>,
    /// The film's frame that the port would be at, if it were not held back by that.
    clock: usize,
    /// What the port has shown since.
    strays: Vec<Shot>,
    agreed: usize,
    passed_over: [usize; 2],
}

/// `shifts` has the frames by which each cue is to come late.
pub fn follow(film: &Film, rules: &Rules, shifts: &[isize], mut camera: Camera) -> Result<Outcome> {
    let mut follower = Follower {
        film,
        rules,
        place: 0,
        awaited: None,
        clock: 0,
        strays: Vec::new(),
        agreed: 0,
        passed_over: [0; 2],
    };
    follower.move_to(0);
    let mut intro = rules.intro.as_deref().unwrap_or_default();
    let mut cues = film.cues.iter().zip(shifts).peekable();
    let mut inputs = Vec::new();
    let (frame, symptom) = loop {
        let (frame, report) = (camera.take.frames.len(), camera.next(inputs)?);
        // The port's intro may be as long as it likes.
        follower.clock += usize::from(frame > 0 && intro.is_empty());
        Shot::add(&mut follower.strays, frame, report);
        if let Some(symptom) = follower.find_place() {
            break (frame, Some(symptom));
        }
        if report.is_last {
            break (frame, follower.judge_ending());
        }
        if follower.is_through() && cues.peek().is_none() {
            break (frame, None);
        }
        if let Some(symptom) = follower.give_up() {
            break (frame, Some(symptom));
        }
        inputs = due(&mut intro, report.time);
        while let Some((cue, _)) = cues.next_if(|(cue, shift)| follower.is_due(cue.frame, **shift))
        {
            inputs.extend_from_slice(&cue.inputs);
        }
    };
    Ok(Outcome {
        take: camera.take,
        difference: symptom.map(|symptom| follower.difference(symptom, frame)),
        agreed: follower.agreed,
        passed_over: follower.passed_over,
        reached: follower.place,
        barrier: follower.barrier(),
    })
}

fn heaviest(shots: &[Shot]) -> Weight {
    shots
        .iter()
        .map(Shot::weight)
        .max()
        .unwrap_or(Weight::Black)
}

fn count_whole(shots: &[Shot]) -> usize {
    shots
        .iter()
        .filter(|it| it.weight() == Weight::Whole)
        .count()
}

impl Follower<'_> {
    fn picture(&self) -> u32 {
        self.film.shots[self.place].picture
    }

    fn is_in_intro(&self) -> bool {
        self.rules.intro.is_some() && self.agreed == 0
    }

    fn reach(&self) -> usize {
        if self.rules.allows_skips {
            REACH_WITH_SKIPS
        } else {
            REACH
        }
    }

    fn barrier(&self) -> usize {
        (self.awaited).map_or(self.film.take.frames.len(), |it| it.first_frame)
    }

    fn is_due(&self, frame: usize, shift: isize) -> bool {
        let shifted = frame.saturating_add_signed(shift);
        !self.is_in_intro() && shifted <= self.clock && shifted.min(frame) < self.barrier()
    }

    fn is_through(&self) -> bool {
        let is_settled = self.strays.is_empty() && self.agreed > 0;
        is_settled && !self.film.has_ended && self.is_due(self.film.last_frame, 0)
    }

    fn move_to(&mut self, place: usize) {
        (self.place, self.clock) = (place, self.film.shots[place].first_frame);
        let (picture, film) = (self.picture(), self.film);
        let mut later = film.shots[place + 1..]
            .iter()
            .filter(|it| it.weight() >= Weight::Held);
        self.awaited = loop {
            let Some(shot) = later.next() else {
                break None;
            };
            // A port that draws faster shows no sign of a picture's being drawn again.
            let comes_back = later.clone().next().is_some_and(|it| it.picture == picture);
            let is_optional =
                shot.weight() == Weight::Held || self.rules.allows_skips && !shot.is_lasting();
            if shot.picture != picture && !(comes_back && is_optional) {
                break Some(shot);
            }
        };
    }

    /// What the film has between the present place and another, besides their own pictures.
    fn gap(&self, place: usize) -> Vec<Shot> {
        let ends = [self.picture(), self.film.shots[place].picture];
        let between = self.film.shots[self.place..=place].iter();
        between
            .filter(|it| !ends.contains(&it.picture))
            .copied()
            .collect()
    }

    /// Where the film next has the port's latest picture.
    fn search(&self, picture: u32) -> Option<usize> {
        let (mut whole, mut previous) = (0, self.picture());
        for (place, shot) in self.film.shots.iter().enumerate().skip(self.place + 1) {
            let is_near = shot.first_frame <= self.clock + PASSING_REACH_FRAMES;
            if shot.picture == picture && (is_near || shot.weight() >= Weight::Held) {
                return Some(place);
            }
            if shot.weight() == Weight::Whole && shot.picture != previous {
                (whole, previous) = (whole + 1, shot.picture);
                if whole > self.reach() {
                    break;
                }
            }
        }
        None
    }

    /// Judges the pictures that only one side shows, between two that agree.
    fn judge(&self, original: &[Shot], port: &[Shot]) -> Option<Symptom> {
        if heaviest(original).min(heaviest(port)) >= Weight::Held {
            return Some(Symptom::Differs);
        }
        let sides = [
            (original, port, Symptom::Missing),
            (port, original, Symptom::Differs),
        ];
        sides.into_iter().find_map(|(one, other, symptom)| {
            let mut whole = one.iter().filter(|it| it.weight() == Weight::Whole);
            // The other may have been drawing just that, too slowly ever to wait.
            let were_unfinished = other
                .iter()
                .filter(|it| it.weight() > Weight::Black)
                .count();
            if whole.clone().any(Shot::is_lasting) {
                return Some(symptom);
            }
            (!self.rules.allows_skips && whole.nth(were_unfinished).is_some())
                .then_some(Symptom::Skips)
        })
    }

    /// Moves on if the film has the port's latest picture.
    fn find_place(&mut self) -> Option<Symptom> {
        let (&latest, earlier) = self.strays.split_last()?;
        let is_unchanged = latest.picture == self.picture();
        let place = match (is_unchanged, heaviest(earlier)) {
            (false, _) => self.search(latest.picture)?,
            // It may stand in for a picture after which the original came back here too.
            (true, Weight::Whole) => self.search(latest.picture).unwrap_or(self.place),
            (true, _) => self.place,
        };
        let (original, port) = match self.is_in_intro() {
            true if latest.weight() == Weight::Black => return None,
            true => (self.gap(place), &[][..]),
            false => (self.gap(place), earlier),
        };
        if let Some(symptom) = self.judge(&original, port) {
            // Half a picture may be like any other by chance.
            let is_sure = latest.weight() == Weight::Whole && !self.is_in_intro();
            return is_sure.then_some(symptom);
        }
        for (count, shots) in self.passed_over.iter_mut().zip([&original[..], port]) {
            *count += shots
                .iter()
                .filter(|it| it.weight() > Weight::Black)
                .count();
        }
        self.strays.clear();
        if place != self.place {
            self.agreed += usize::from(latest.weight() > Weight::Black);
            self.move_to(place);
        }
        None
    }

    fn give_up(&self) -> Option<Symptom> {
        let is_lasting = |it: &Shot| it.weight() == Weight::Whole && it.is_lasting();
        let is_lost =
            count_whole(&self.strays) > self.reach() || self.strays.iter().any(is_lasting);
        let took = self.barrier() - self.film.shots[self.place].first_frame;
        let is_late = self.clock > self.barrier() + PATIENCE_FRAMES + SLOWEST * took;
        if !is_late && (!is_lost || self.is_in_intro()) {
            return None;
        }
        Some(match (heaviest(&self.strays), self.awaited) {
            (Weight::Held | Weight::Whole, _) => Symptom::Differs,
            (_, Some(_)) => Symptom::Missing,
            (Weight::Black, None) if self.film.has_ended => Symptom::GoesOn,
            (Weight::Black, None) => Symptom::Missing,
            (Weight::Passing, None) => Symptom::NeverWhole,
        })
    }

    fn judge_ending(&self) -> Option<Symptom> {
        if heaviest(&self.strays) == Weight::Whole {
            return Some(Symptom::Differs);
        }
        let has_shown_all = self.agreed > 0 && self.barrier() > self.film.last_frame;
        let was_to_end = self.film.take.has_ended() || self.clock >= self.film.last_frame;
        (!has_shown_all || !was_to_end).then_some(Symptom::EndsEarly)
    }

    fn difference(&self, symptom: Symptom, last_frame: usize) -> Difference {
        let others = || self.strays.iter().filter(|it| it.picture != self.picture());
        let stray = (others().find(|it| it.weight() >= Weight::Held))
            .or_else(|| others().find(|it| it.weight() > Weight::Black));
        let next = self.awaited.or(self.film.shots.get(self.place + 1));
        // A picture of the port's own may be a spoilt copy of the one that it has left.
        let is_own = stray.is_some_and(|it| self.search(it.picture).is_none());
        let here = Some(&self.film.shots[self.place]).filter(|_| is_own || next.is_none());
        Difference {
            symptom,
            original_frames: next
                .into_iter()
                .chain(here)
                .map(|it| it.first_frame)
                .collect(),
            port_frame: stray.map_or(last_frame, |it| it.first_frame),
        }
    }
}
