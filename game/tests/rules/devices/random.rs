//! Random kinds of device, placed, wired and played at random.

use super::*;
use crate::episode::RandomKeys;
use fastrand::Rng;
use tommy::data::Difficulty;
use tommy::save::{Playthrough, Save};

/// Each key with values to choose from, the extremes among them.
const STATE_KEYS: &[(&str, &[&str])] = &[
    (
        "clip",
        &["{ strip = 'coin', hold = 3 }", "{ strip = 'pharaoh' }"],
    ),
    ("first", &["{ strip = 'exit' }"]),
    ("last", &["{ strip = 'coin' }"]),
    ("solid", &["'box'", "'top'"]),
    ("solid", &["'top'"]),
    ("belt", &["-15", "0.3", "15"]),
    ("bounces", &["true"]),
    ("damage", &["1", "10000"]),
    ("deadly", &["true", "false", "false"]),
    ("smashes", &["true"]),
    ("gravity", &["10", "100"]),
    (
        "current",
        &["{ x = 15, y = -15 }", "{ x = -1.5 }", "{ y = 15 }"],
    ),
    ("holds_camera", &["true"]),
    ("light", &["1", "400"]),
    ("shake", &["15"]),
    ("effect", &["'puff'"]),
    ("message", &["'Hm'"]),
];
const KIND_KEYS: &[(&str, &[&str])] = &[
    (
        "size",
        &["{ width = 1, height = 1 }", "{ width = 160, height = 20 }"],
    ),
    (
        "triggers",
        &[
            "['touch']",
            "['kick', 'shot']",
            "['stand', 'smash']",
            "['up']",
        ],
    ),
    ("key", &["'red-key'"]),
    ("stays", &["9", "10000", "'toggled'", "'life'", "'always'"]),
    ("delay", &["1", "20", "10000"]),
    ("beat", &["{ on = 1, off = 1 }", "{ on = 30, off = 20 }"]),
    (
        "countdown",
        &["{ seconds = true, sound = 'coin', clip = { strip = 'gem' } }"],
    ),
    (
        "change",
        &[
            "{ steps = 1, style = 'down' }",
            "{ steps = 9, style = 'right' }",
            "{ steps = 7, style = 'fall' }",
            "{ steps = 10000, style = 'fade' }",
        ],
    ),
    (
        "spring",
        &[
            "{ height = 0 }",
            "{ height = 400, kicked = 400, ahead = 15 }",
        ],
    ),
    ("teleports", &["true"]),
    (
        "travel",
        &[
            "{ speed = 15, back_speed = 0.0625, pause = 10000 }",
            "{ speed = 7, route = 'follow' }",
            "{ speed = 15, route = 'once' }",
            "{ speed = 3 }",
        ],
    ),
    ("liquid", &["{ speed = 0.0625 }", "{ speed = 15 }"]),
    ("mark", &["true"]),
    ("floats", &["true"]),
    ("cover", &["true"]),
];

fn pick<'a>(words: &[&'a str], random: &mut Rng) -> &'a str {
    words[random.usize(..words.len())]
}

fn some_of(keys: &[(&str, &[&str])], random: &mut Rng) -> String {
    let mut lines = std::collections::BTreeMap::new();
    for (key, values) in keys {
        if random.u8(..5) == 0 {
            lines.insert(key, format!("{key} = {}\n", pick(values, random)));
        }
    }
    lines.into_values().collect()
}

/// Rules for a kind whose keys go together.
fn random_kind(name: &str, random: &mut Rng) -> String {
    loop {
        let mut text = format!("[devices.{name}]\n{}", some_of(KIND_KEYS, random));
        for state in ["always", "off", "warning", "on"] {
            text += &format!("[devices.{name}.{state}]\n{}", some_of(STATE_KEYS, random));
        }
        let needs = "[items.red-key]\nkey = true\nclip = { strip = 'coin' }\n\
            [effects.puff]\nclip = { strip = 'coin' }\nsteps = 1\n";
        if Rules::parse(&(text.clone() + needs)).is_ok() {
            return text;
        }
    }
}

fn random_placement(kind: &str, random: &mut Rng) -> Placement {
    let size = (random.i32(1..6), random.i32(1..4));
    let mut object = at(kind, random.i32(10..30), random.i32(-1..5), size);
    let signals = ["a", "b", "c", "!a", "!b", "red-key"];
    object.when = Vec::from_iter((0..random.u8(..2)).map(|_| pick(&signals, random).into()));
    object.sends = Vec::from_iter((0..random.u8(..3)).map(|_| pick(&signals[..3], random).into()));
    let mut point = || (random.i32(-150..150), random.i32(-100..20) | 1);
    object.path = vec![point(), point()];
    object.path.extend(random.bool().then_some((0, 0)));
    object.phase = random.u8(..100);
    object.facing = random.choice([Facing::Left, Facing::Right]);
    object.difficulty = Vec::from_iter((random.u8(..9) == 0).then_some(Difficulty::Hard));
    object
}

/// The game as it is after being written to a file and read back.
fn saved_and_restored(yard: &Yard) -> Option<Playthrough> {
    let save = Save::of(&Playthrough::starting_at(yard.world.clone()), &yard.content).ok()?;
    let read: Save = toml::from_str(&toml::to_string(&save).unwrap()).unwrap();
    Some(read.restore(&yard.content).unwrap().playthrough)
}

#[test]
fn random_devices_never_panic_and_a_save_at_any_frame_is_the_same_game() {
    let (mut deaths, mut changes) = (0, 0);
    for seed in 0..test_support::fuzz_rounds(8) {
        let (mut random, mut keys) = (Rng::with_seed(seed), RandomKeys::new(seed));
        let own = ["k0", "k1", "k2", "k3", "k4", "k5"];
        let rules: String = own.iter().map(|it| random_kind(it, &mut random)).collect();
        let usual = Rules::parse(&examples()).unwrap().devices.into_keys();
        let others = ["red-key", "gem", "checkpoint", "hopper"].map(String::from);
        let usual = random.choose_multiple(usual, 8).into_iter().chain(others);
        let kinds = usual.chain([own, own].concat().into_iter().map(String::from));
        let objects = Vec::from_iter(kinds.map(|kind| {
            let object = random_placement(&kind, &mut random);
            if kind == "checkpoint" {
                one(&kind, 24, 0)
            } else {
                object
            }
        }));
        let mut yard = play_with(Plan::new(), &objects, &rules);
        for frame in 0..400 {
            let signals = game(&yard.world).signals();
            yard.step(random.u32(..9), keys.next() - Keys::WARP);
            changes += usize::from(signals != game(&yard.world).signals());
            deaths += usize::from(yard.outcome == Outcome::Revived);
            if yard.outcome == Outcome::GameOver {
                yard.world = yard.world.resumed(&yard.content);
            }
            let is_drawn =
                |figure: tommy::world::Figure| figure.sprite < yard.content.sprites().len();
            assert!(yard.world.figures(&yard.content).all(is_drawn));
            assert!(yard.world.ambience(&yard.content).shake <= 15);
            assert!(!yard.fails_to_save(), "seed {seed}, frame {frame}");
            if let Some(restored) = (frame % 100 == 99)
                .then(|| saved_and_restored(&yard))
                .flatten()
            {
                assert_eq!(restored.world, yard.world, "seed {seed}");
            }
        }
    }
    assert!(
        deaths > 0 && changes > 0,
        "{deaths} deaths, {changes} changes"
    );
}

#[test]
fn a_tampered_save_among_devices_and_enemies_is_refused_or_plays() {
    let mut random = Rng::with_seed(5);
    let kinds = Rules::parse(&examples()).unwrap().devices.into_keys();
    let objects = Vec::from_iter(
        (kinds.chain(["red-key", "hopper", "bat"].map(String::from)))
            .map(|kind| random_placement(&kind, &mut random)),
    );
    let mut data = data(Plan::new(), &objects, "");
    // A journey is then kept, and saved.
    data.extras.rules.as_mut().unwrap().game.continue_cost = 10;
    let (mut yard, mut keys) = (Yard::new(data, 1), RandomKeys::new(5));
    let (rounds, mut played) = (test_support::fuzz_rounds(300), 0);
    for _ in 0..rounds {
        yard.step(4, keys.next() - Keys::WARP);
        if !yard.world.can_save() {
            yard.world = yard.world.resumed(&yard.content);
        }
        let save = Save::of(&Playthrough::starting_at(yard.world.clone()), &yard.content).unwrap();
        let mut lines = Vec::from_iter(toml::to_string(&save).unwrap().lines().map(String::from));
        (0..3).for_each(|_| crate::saves::mutate(&mut lines, &mut random));
        let read = toml::from_str::<Save>(&lines.join("\n"));
        let Ok(Ok(restored)) = read.map(|save| save.restore(&yard.content)) else {
            continue;
        };
        let mut tampered = yard.clone();
        tampered.world = restored.playthrough.world;
        for _ in 0..20 {
            tampered.step(4, keys.next() - Keys::WARP);
            tampered.world.figures(&yard.content).for_each(drop);
            tampered.world.ambience(&yard.content);
        }
        tampered.world.resumed(&yard.content);
        played += 1;
    }
    assert!(played > 0 && played < rounds, "{played}");
}
