//! Choosing which attempts go on.

use crate::attempt::Attempt;
use crate::distances::CELL;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

/// What each earlier visit to a cell counts against an explorer, in sixteenths of a step.
const VISIT: i32 = 48;

/// Half of the places go to the best attempts. The rest go to explorers, who are good and also
/// somewhere little tried, since the way on may begin by leading away.
pub struct Sieve {
    places: usize,
    /// How many legs an attempt may trail by, in case the leaders have taken a wrong turn.
    legs_behind: usize,
    visits: HashMap<(usize, i32, i32), i32>,
}

impl Sieve {
    pub fn new(places: usize, legs_behind: usize) -> Self {
        Self {
            places,
            legs_behind,
            visits: HashMap::new(),
        }
    }

    /// One of those that have done the most legs comes first.
    pub fn keep(&mut self, mut attempts: Vec<Attempt>) -> Vec<Attempt> {
        attempts.sort_by_cached_key(|attempt| (Reverse(attempt.leg), attempt.cost()));
        let lead = attempts.first().map_or(0, |best| best.leg);
        let mut seen = HashSet::new();
        attempts.retain(|it| it.leg + self.legs_behind >= lead && seen.insert(it.likeness()));

        let (mut kept, mut rest) = share_out(attempts, self.places / 2);
        let visits = |attempt: &Attempt| self.visits.get(&place_of(attempt)).unwrap_or(&0);
        rest.sort_by_cached_key(|attempt| attempt.cost() + visits(attempt) * VISIT);
        kept.extend(share_out(rest, self.places / 2).0);
        for attempt in &kept {
            *self.visits.entry(place_of(attempt)).or_default() += 1;
        }
        kept
    }
}

fn place_of(attempt: &Attempt) -> (usize, i32, i32) {
    let (x, y) = attempt.world.tommy().feet();
    (attempt.leg, x / CELL, y / CELL)
}

/// Takes the first attempts of each leg, and as many on the ground as in the air, where all may be
/// falling to their end. Also returns the rest.
fn share_out(attempts: Vec<Attempt>, places: usize) -> (Vec<Attempt>, Vec<Attempt>) {
    let mut groups = BTreeMap::<_, VecDeque<_>>::new();
    for attempt in attempts {
        let group = (Reverse(attempt.leg), attempt.is_airborne());
        groups.entry(group).or_default().push_back(attempt);
    }
    let mut taken = Vec::new();
    while taken.len() < places && groups.values().any(|group| !group.is_empty()) {
        taken.extend(groups.values_mut().filter_map(VecDeque::pop_front));
    }
    (taken, groups.into_values().flatten().collect())
}
