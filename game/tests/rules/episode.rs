//! The whole built-in episode.

use crate::yard::{CELL, EPISODE, Yard};
use std::collections::BTreeSet;
use tommy::data::Attributes;
use tommy::data::demo::Demo;
use tommy::world::{Keys, Outcome, World};

const FULL_RUN: &str = include_str!("../../../assets/first-steps/demos/full-run.demo");

/// Keys that change now and then, so that he gets somewhere.
pub struct RandomKeys {
    random: fastrand::Rng,
    keys: Keys,
}

impl RandomKeys {
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            keys: Keys::NONE,
        }
    }

    pub fn next(&mut self) -> Keys {
        for key in Keys::all() {
            let patience = if (Keys::LEFT | Keys::RIGHT).contains(key) {
                40
            } else {
                10
            };
            let is_rare = key == Keys::KICK && !self.keys.contains(key);
            if self.random.u32(..if is_rare { 80 } else { patience }) == 0 {
                self.keys.toggle(key);
            }
        }
        self.keys
    }
}

/// Plays a demo, calling `watch` after each frame.
fn replay(demo: &Demo, mut watch: impl FnMut(&Yard)) -> Yard {
    assert_eq!(demo.level, 0);
    let mut yard = Yard::new(EPISODE.clone(), demo.seed);
    for input in demo.inputs() {
        yard.step(input.ticks, input.keys);
        watch(&yard);
    }
    yard
}

fn is_in_a_wall(yard: &Yard) -> bool {
    let (body, level) = (yard.body(), &EPISODE.levels[yard.world.level()]);
    let rows = (body.y - body.height + 1).div_euclid(CELL)..=body.y.div_euclid(CELL);
    let is_wall = |x: i32| {
        rows.clone().any(|row| {
            level
                .attributes_at(x.div_euclid(CELL), row)
                .contains(Attributes::SOLID)
        })
    };
    is_wall(body.x) || is_wall(body.x + body.width - 1)
}

#[test]
fn the_full_run_clears_all_six_levels_and_finds_every_secret() {
    let mut tallies = Vec::new();
    let end = replay(&Demo::parse(FULL_RUN).unwrap(), |yard| match yard.outcome {
        Outcome::Cleared(tally) | Outcome::Won(tally) => tallies.push(tally),
        other => assert_eq!(other, Outcome::Playing),
    });
    assert!(matches!(end.outcome, Outcome::Won(_)));
    assert!(tallies.iter().map(|tally| tally.level).eq(0..6));
    assert!(
        tallies
            .iter()
            .all(|tally| tally.secrets.total > 0 && tally.secrets.found == tally.secrets.total)
    );
}

#[test]
fn the_attract_demo_plays_well_and_gives_no_secret_away() {
    let end = replay(EPISODE.extras.demo.as_ref().unwrap(), |yard| {
        assert_eq!(yard.outcome, Outcome::Playing)
    });
    assert!(end.times_heard("enemy-die") >= 3 && end.times_heard("checkpoint") >= 1);
    assert_eq!(end.times_heard("secret"), 0);
}

#[test]
fn every_enemy_starts_in_the_open_and_walkers_on_safe_ground() {
    let (rules, mut misplaced) = (EPISODE.extras.rules.as_ref().unwrap(), Vec::new());
    for level in &EPISODE.levels {
        for object in &level.extras.as_ref().unwrap().objects {
            let Some(kind) = rules.characters.get(&object.kind) else {
                continue;
            };
            let (x, y) = object.feet();
            let [inside, below] = [y, y + 1].map(|y| level.attributes_at(x / CELL, y / CELL));
            let stands =
                below.contains(Attributes::SOLID_TOP) && !below.contains(Attributes::HAZARD);
            if inside.contains(Attributes::SOLID) || (kind.flight.is_none() && !stands) {
                misplaced.push((&level.name, &object.kind, x, y));
            }
        }
    }
    assert!(misplaced.is_empty(), "{misplaced:?}");
}

/// Random keys rarely get far, so each bout starts from a point of the full run.
#[test]
fn a_million_random_frames_stay_small_and_out_of_walls() {
    const FRAMES: usize = 1_000_000;
    let (mut frames, mut starts) = (0, Vec::<World>::new());
    let mut yard = replay(&Demo::parse(FULL_RUN).unwrap(), |yard| {
        frames += 1;
        starts.extend((frames % 100 == 1).then(|| yard.world.clone()));
    });
    let (mut keys, mut random) = (RandomKeys::new(6), fastrand::Rng::with_seed(7));
    let (bout, mut sounds) = (FRAMES.div_ceil(starts.len()), BTreeSet::new());
    for start in starts {
        yard.world = start;
        for _ in 0..bout {
            yard.step(random.u32(..9), keys.next());
            sounds.extend(yard.sounds.drain(..));
            assert!(!is_in_a_wall(&yard), "{}", yard.world.trace(&yard.content));
            let placed = EPISODE.levels[yard.world.level()]
                .extras
                .as_ref()
                .unwrap()
                .objects
                .len();
            assert!(yard.world.objects().len() < placed + 40 && yard.world.messages().len() <= 8);
            if matches!(yard.outcome, Outcome::GameOver | Outcome::Won(_)) {
                yard.world = yard.world.resumed(&yard.content);
            }
        }
        assert!(!yard.fails_to_save());
    }
    let effects = EPISODE.extras.effects.as_ref().unwrap();
    assert!(sounds.len() > 30, "{sounds:?}");
    sounds.retain(|sound| effects.get(sound).is_none());
    assert_eq!(sounds, BTreeSet::new(), "these sounds do not exist");
}
