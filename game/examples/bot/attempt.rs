//! One way of playing a level so far, and what it is worth.

use crate::leg::{Leg, episode};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;
use tommy::world::{Content, Input, Keys, Outcome, World};

/// The timer's ticks in a step of live play.
const TICKS: u32 = 4;

// What things are worth, in sixteenths of a step.
const HEALTH: i32 = 16 * 25;
/// So that it does not jump, shoot or turn for nothing.
const PRESS: i32 = 12;
/// In a fight, a sound that it has not heard since it last did harm. That keeps it at a plan, such as
/// kicking a rock back, until the plan pays.
const NEW_SOUND: i32 = 16 * 10;

pub fn input(keys: Keys) -> Input {
    Input { ticks: TICKS, keys }
}

/// Keys held for some steps, after all that came before.
struct History {
    keys: Keys,
    steps: usize,
    before: Option<Rc<History>>,
}

/// A long history would overflow the stack if each part dropped the one before.
impl Drop for History {
    fn drop(&mut self) {
        let mut before = self.before.take();
        while let Some(mut part) = before.and_then(Rc::into_inner) {
            before = part.before.take();
        }
    }
}

#[derive(Clone)]
pub struct Attempt {
    pub world: World,
    /// How many legs are done.
    pub leg: usize,
    pub keys: Keys,
    /// What is left of this leg.
    pub remaining: i32,
    /// How far he went down in the last step.
    drop: i32,
    presses: i32,
    /// A bit for each sound.
    heard: u64,
    history: Option<Rc<History>>,
}

impl Attempt {
    pub fn new(world: World) -> Self {
        Self {
            world,
            leg: 0,
            keys: Keys::NONE,
            remaining: i32::MAX / 2,
            drop: 0,
            presses: 0,
            heard: 0,
            history: None,
        }
    }

    /// This attempt after holding `keys`, if he lives.
    pub fn holding(
        &self,
        keys: Keys,
        most: usize,
        legs: &[Leg],
        content: &Content,
    ) -> Option<Self> {
        let (mut next, mut steps) = (self.clone(), 0);
        while steps < most && next.leg < legs.len() {
            next.step(keys, &legs[next.leg], content)?;
            steps += 1;
            while legs
                .get(next.leg)
                .is_some_and(|leg| leg.is_done(&next.world))
            {
                (next.leg, next.heard) = (next.leg + 1, 0);
            }
        }
        next.remaining = legs
            .get(next.leg)
            .map_or(0, |leg| leg.remaining(&next.world));
        next.presses += keys.difference(self.keys).bits().count_ones() as i32;
        next.keys = keys;
        let before = next.history.take();
        next.history = Some(Rc::new(History {
            keys,
            steps,
            before,
        }));
        Some(next)
    }

    fn step(&mut self, keys: Keys, leg: &Leg, content: &Content) -> Option<()> {
        let boss_health = leg.is_fight().then(|| leg.boss_health(&self.world));
        let row = self.world.tommy().y;
        let report = self.world.step(content, input(keys));
        self.drop = self.world.tommy().y - row;
        if boss_health.is_some_and(|before| before == leg.boss_health(&self.world)) {
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            for sound in &report.sounds {
                self.heard |= 1 << (hasher.hash_one(sound) % u64::from(u64::BITS));
            }
        } else {
            self.heard = 0;
        }
        (report.outcome == Outcome::Playing && episode(&self.world).tommy().is_alive())
            .then_some(())
    }

    /// The lower the better, among attempts on one leg. Treasure on the way is worth a small detour.
    pub fn cost(&self) -> i32 {
        self.remaining + self.presses * PRESS
            - self.health() * HEALTH
            - self.heard.count_ones() as i32 * NEW_SOUND
            - self.world.score() as i32
    }

    pub fn health(&self) -> i32 {
        episode(&self.world).tommy().health
    }

    pub fn is_airborne(&self) -> bool {
        episode(&self.world).is_airborne()
    }

    /// Attempts that agree in this are much alike, and the search keeps only the best of them.
    pub fn likeness(&self) -> impl Eq + std::hash::Hash + use<> {
        let body = self.world.tommy();
        let buttons = self.keys & (Keys::JUMP | Keys::KICK);
        let place = (body.x / 10, body.y / 10, self.drop.div_euclid(5));
        (self.leg, place, buttons, self.heard.count_ones())
    }

    /// The keys of every step so far.
    pub fn keys_played(&self) -> Vec<Keys> {
        let parts = std::iter::successors(self.history.as_deref(), |part| part.before.as_deref());
        let mut keys: Vec<_> = parts.flat_map(|part| vec![part.keys; part.steps]).collect();
        keys.reverse();
        keys
    }
}
