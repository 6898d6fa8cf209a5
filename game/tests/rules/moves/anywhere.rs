//! Random keys in random terrain.

use super::gym::Gym;
use crate::episode::RandomKeys;
use crate::yard::{CELL, Yard};
use fastrand::Rng;
use tommy::data::Attributes;
use tommy::world::{Body, Keys};

const COLUMNS: std::ops::Range<i32> = -10..11;

/// A walled room of hills, scattered tiles of every kind, enemies and devices.
fn room(random: &mut Rng) -> Gym {
    let mut gym = Gym::new(&[])
        .fill('#', -11..12, 0..16)
        .fill(' ', COLUMNS, 0..15);
    let mut height = 1;
    for column in COLUMNS {
        let letter = random
            .choice(['/', '\\', '/', '\\', 'a', 'b', 'c', 'd', '-', ' '])
            .unwrap();
        height = (height - i32::from(letter == '\\')).clamp(0, 4);
        gym = gym.fill('#', column..column + 1, 0..height);
        gym = gym.fill(letter, column..column + 1, height..height + 1);
        height += i32::from(letter == '/');
    }
    for _ in 0..random.u32(..20) {
        let (column, height) = (random.i32(COLUMNS), random.i32(0..10));
        let letter = random
            .choice(r"###==HHT/\abcd-".chars().collect::<Vec<_>>())
            .unwrap();
        let rows = if letter == 'H' { 4 } else { 1 };
        gym = gym.fill(letter, column..column + 1, height..height + rows);
    }
    for kind in [
        "dummy", "dummy", "walker", "water", "moon", "wind", "belt", "lift", "ram", "spring",
    ] {
        let (place, side) = ((random.i32(-9..6), random.i32(0..8)), random.i32(1..7));
        let (size, path) = match kind {
            "lift" | "ram" => (
                (side / 2 + 1, 1),
                vec![(random.i32(-60..60), random.i32(-90..-9))],
            ),
            "water" | "moon" | "wind" => ((side + 2, side), vec![]),
            _ => ((1, 1), vec![]),
        };
        if random.bool() {
            gym = gym.put(kind, place, size, &path);
        }
    }
    gym.put("start", (0, 12), (1, 1), &[])
        .fill(' ', 0..1, 12..15)
}

/// Whether rock is in a body, other than in the corners that a slope lets sink.
fn is_in_rock(body: &Body, yard: &Yard) -> bool {
    let level = &yard.content.data().levels[0];
    let is_rock = |x: i32, y: i32| {
        let cell = level.attributes_at(x / CELL, y / CELL);
        cell.contains(Attributes::SOLID)
            || cell
                .slope()
                .is_some_and(|slope| slope.covers(x % CELL, y % CELL))
    };
    (body.x..body.x + body.width).any(|x| {
        let bottom = body.y - (x - body.feet().0).abs();
        (body.y - body.height + 1..=bottom).any(|y| is_rock(x, y))
    })
}

fn play_at_random(yard: &mut Yard, steps: usize, random: &mut Rng, check: impl Fn(&Yard) -> bool) {
    let mut keys = RandomKeys::new(random.u64(..));
    for step in 0..steps {
        let kick = if random.u32(..12) == 0 {
            Keys::KICK
        } else {
            Keys::NONE
        };
        let (before, keys) = (yard.body(), keys.next() | kick);
        yard.hold(keys, 1);
        assert!(
            check(yard),
            "step {step}, {keys:?}: {before:?} to {:?}",
            yard.body()
        );
        assert!(!yard.fails_to_save(), "step {step}");
    }
}

#[test]
fn he_is_never_in_a_wall_and_a_save_at_any_step_is_exact() {
    let mut heard = Vec::new();
    for seed in 0..test_support::fuzz_rounds(20) {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed as u64);
        let mut yard = room(&mut random).play();
        play_at_random(&mut yard, 600, &mut random, |yard| {
            !is_in_rock(&yard.body(), yard)
        });
        heard.extend(yard.sounds);
    }
    for sound in ["rebound", "rebound-timed", "grab", "stroke", "splash"] {
        assert!(heard.iter().any(|heard| heard == sound), "{sound}");
    }
}

#[test]
fn any_numbers_that_are_accepted_for_his_moves_can_be_played() {
    const SECTIONS: [&str; 7] = [
        "jump", "air_kick", "crouch", "climb", "swim", "camera", "kick",
    ];
    let (mut random, mut played) = (Rng::with_seed(15), 0);
    let rounds = test_support::fuzz_rounds(60);
    for _ in 0..rounds {
        let mut gym = room(&mut random);
        for _ in 0..3 {
            let keys = gym.rules()[random.choice(SECTIONS).unwrap()]
                .as_table_mut()
                .unwrap();
            let numbers = keys
                .iter_mut()
                .filter(|(_, it)| it.is_integer() || it.is_float());
            let (_, number) = random.choice(Vec::from_iter(numbers)).unwrap();
            *number = random
                .choice([0, 0, 1, 1, 15, 15, -15, 160, 400, 10_000])
                .unwrap()
                .into();
        }
        if let Ok(mut yard) = gym.try_to_play() {
            play_at_random(&mut yard, 200, &mut random, |_| true);
            played += 1;
        }
    }
    assert!((rounds / 10..rounds).contains(&played), "{played}");
}
