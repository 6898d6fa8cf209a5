//! A beam search through the real level, enemies and all.
//!
//! A few attempts go on side by side, each trying several keys at every turn, and the best that are
//! unlike each other are kept. Where they stall, the search goes back and keeps more of them.

use crate::attempt::Attempt;
use crate::leg::Leg;
use crate::sieve::Sieve;
use std::cmp::Reverse;
use tommy::world::{Content, Keys, World};

/// How hard the search tries.
#[derive(Clone, Copy)]
struct Effort {
    attempts: usize,
    /// How long keys are held at each turn.
    steps: usize,
    /// How many legs before the stall it starts.
    legs_back: usize,
}

const fn effort(attempts: usize, steps: usize, legs_back: usize) -> Effort {
    Effort {
        attempts,
        steps,
        legs_back,
    }
}

const EFFORTS: [Effort; 4] = [
    effort(12, 4, 0),
    effort(48, 3, 1),
    effort(160, 3, 1),
    effort(400, 3, 2),
];
/// Besides going on as it was, an attempt tries this many other keys.
const TRIES: usize = 7;
/// The search has stalled when it has come no nearer for this many steps, or thrice that in a fight.
const PATIENCE: usize = 12 * 35;

/// How far the search got.
pub struct Run {
    /// The best attempt, which has done every leg unless the search failed.
    pub best: Attempt,
    /// For each leg, how many times the search had to try harder.
    pub retries: Vec<usize>,
}

pub fn play(start: World, legs: &[Leg], content: &Content, seed: u64) -> Run {
    let mut search = Search {
        legs,
        content,
        random: fastrand::Rng::with_seed(seed),
        choices: choices(),
    };
    let mut retries = vec![0; legs.len()];
    // The attempts as they stood when the first of them began each leg.
    let mut beginnings = vec![vec![Attempt::new(start)]];
    // The furthest leg on which it has stalled. Up to there it keeps to that leg's effort.
    let mut hard_leg = 0;
    loop {
        let leg = beginnings.len() - 1;
        let level = if leg <= hard_leg {
            retries[hard_leg]
        } else {
            0
        };
        let level = level.max(usize::from(legs[leg].is_fight()));
        match search.finish_leg(leg, beginnings[leg].clone(), EFFORTS[level]) {
            Ok(mut attempts) if leg + 1 == legs.len() => {
                let best = attempts.swap_remove(0);
                return Run { best, retries };
            }
            Ok(attempts) => beginnings.push(attempts),
            Err(best) => {
                hard_leg = hard_leg.max(leg);
                retries[hard_leg] = level + 1;
                let Some(harder) = EFFORTS.get(level + 1) else {
                    return Run {
                        best: *best,
                        retries,
                    };
                };
                beginnings.truncate(leg.saturating_sub(harder.legs_back) + 1);
            }
        }
    }
}

/// Every mix of keys that is worth trying.
fn choices() -> Vec<Keys> {
    let (jump, kick, shoot) = (Keys::JUMP, Keys::KICK, Keys::SHOOT);
    let mut choices = vec![
        Keys::UP,
        Keys::DOWN,
        Keys::DOWN | jump,
        Keys::UP | jump,
        Keys::UP | shoot,
    ];
    for arrow in [Keys::NONE, Keys::LEFT, Keys::RIGHT] {
        choices.extend([Keys::NONE, jump, kick, jump | kick, shoot].map(|keys| keys | arrow));
    }
    choices
}

struct Search<'a> {
    legs: &'a [Leg<'a>],
    content: &'a Content,
    random: fastrand::Rng,
    choices: Vec<Keys>,
}

impl Search<'_> {
    /// Goes on until an attempt has done `leg`, and returns them all with that one first. If the
    /// search stalls, it returns the attempt that came nearest.
    fn finish_leg(
        &mut self,
        leg: usize,
        mut attempts: Vec<Attempt>,
        effort: Effort,
    ) -> Result<Vec<Attempt>, Box<Attempt>> {
        let patience = PATIENCE * if self.legs[leg].is_fight() { 3 } else { 1 };
        let standing = |attempt: &Attempt| (Reverse(attempt.leg), attempt.remaining / 16);
        let (mut nearest, mut waited) = (attempts[0].clone(), 0);
        let mut sieve = Sieve::new(effort.attempts, effort.legs_back.min(1));
        while attempts[0].leg <= leg {
            attempts = sieve.keep(self.go_on(&attempts, effort.steps));
            waited += effort.steps;
            match attempts.iter().min_by_key(|attempt| standing(attempt)) {
                Some(best) if standing(best) < standing(&nearest) => {
                    (nearest, waited) = (best.clone(), 0);
                }
                Some(_) if waited < patience => {}
                _ => return Err(nearest.into()),
            }
        }
        Ok(attempts)
    }

    fn go_on(&mut self, attempts: &[Attempt], steps: usize) -> Vec<Attempt> {
        let mut next = Vec::new();
        for attempt in attempts {
            self.random.shuffle(&mut self.choices);
            let others = self.choices.iter().filter(|&&keys| keys != attempt.keys);
            for &keys in [&attempt.keys].into_iter().chain(others.take(TRIES)) {
                next.extend(attempt.holding(keys, steps, self.legs, self.content));
            }
        }
        next
    }
}
