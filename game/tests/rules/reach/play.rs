//! No place that play gets to is called out of reach.

use super::*;
use crate::devices::at;
use crate::episode::RandomKeys;
use fastrand::Rng;
use std::collections::BTreeMap;
use tommy::data::demo::Demo;
use tommy::data::episode::{Circuit, Facing, TOMMY};
use tommy::world::{Keys, Outcome};

const FULL_RUN: &str = include_str!("../../../../assets/first-steps/demos/full-run.demo");
/// Those that need a `path` come first.
const KINDS: &str = "platform lift crusher boulder teleporter goldwing \
    spring side-spring lantern conveyor crumble cracked door bridge switch toggle plate red-door \
    red-key checkpoint water lava mark raft low-gravity wind updraught beam \
    scorpion hopper potcrab prickler puffball sandfish spider mine trooper puffcap";
const TRAVELLERS: usize = 6;

fn is_missed(yard: &Yard, reach: &Reach) -> bool {
    yard.tommy().health > 0 && !reach.has_feet_at(yard.body().feet())
}

#[test]
fn the_recorded_run_of_first_steps_keeps_within_reach() {
    let (demo, rules) = (Demo::parse(FULL_RUN).unwrap(), &EPISODE.extras.rules);
    let of = |level| Reach::of(level, rules.as_ref().unwrap(), Difficulty::Normal).unwrap();
    let reaches = Vec::from_iter(EPISODE.levels.iter().map(of));
    assert!(reaches.iter().all(Reach::can_be_won));
    let mut yard = Yard::new(EPISODE.clone(), demo.seed);
    for input in demo.inputs() {
        yard.step(input.ticks, input.keys);
        let level = yard.world.level();
        assert!(
            !is_missed(&yard, &reaches[level]),
            "{level}: {:?}",
            yard.body()
        );
    }
}

fn random_object(random: &mut Rng) -> Placement {
    let kinds = Vec::from_iter(KINDS.split_whitespace());
    let (index, size) = (random.usize(..kinds.len()), random.i32(1..8));
    let size = (size, random.i32(1..=size));
    let up = random.i32(0..8) * random.i32(0..2);
    let mut object = at(kinds[index], random.i32(8..40), up, size);
    let mut signal =
        |words: &[&str]| Vec::from_iter(words.get(random.usize(..7)).map(|&it| it.into()));
    (object.when, object.sends) = (signal(&["a", "!a"]), signal(&["a"; 3]));
    if index < TRAVELLERS {
        object.path = vec![(random.i32(-120..120), random.i32(-150..0))];
    }
    object.facing = random.choice([Facing::Left, Facing::Right]);
    object
}

fn random_level(random: &mut Rng) -> Level {
    let mut plan = Plan::new();
    for _ in 0..random.u32(4..20) {
        let tiles = [Tile::Wall, Tile::Wall, Tile::Ledge, Tile::Spikes];
        let (column, up) = (random.i32(0..50), random.i32(-1..14));
        let (columns, rows) = (column..column + random.i32(1..8), up..up + random.i32(1..7));
        plan = plan.fill(random.choice(tiles).unwrap(), columns, rows);
    }
    let pit = random.i32(24..40);
    plan = plan.fill(Tile::Air, pit..pit + random.i32(0..16), -1..0);
    let objects = Vec::from_iter((0..random.u32(0..9)).map(|_| random_object(random)));
    let mut level = level_of(plan, &objects);
    for tile in [VINE, DEADLY, UPHILL, DOWNHILL] {
        let (column, base) = (random.i32(8..50), random.i32(0..8) * random.i32(0..2));
        for up in 0..random.i32(0..7) {
            let column = column + up * (i32::from(tile == UPHILL) - i32::from(tile == DOWNHILL));
            for under in (base..base + up).filter(|_| tile >= UPHILL) {
                paint(&mut level, Tile::Wall as u8, column, under);
            }
            paint(&mut level, tile, column, base + up);
        }
    }
    level
}

/// Whether a teleporter leads into a tile or a device, where he is until he has wriggled out.
fn buries_him(level: &Level) -> bool {
    let devices = Circuit::of(level, rules()).devices;
    devices.iter().filter(|it| it.kind.teleports).any(|it| {
        let ((x, y), body) = (it.destination(), rules().characters[TOMMY].body.unwrap());
        let end = Placement {
            x,
            y,
            height: 1,
            ..Placement::default()
        };
        end.cells_under(body, level).any(|tile| !tile.is_empty())
            || (devices.iter()).any(|other| other.area.meets(end.area(Some(body))))
    })
}

/// Play goes on from a random one of the cells visited so far, which takes it to the very limits.
#[test]
fn so_does_random_play_in_random_levels() {
    let (mut visited, mut allowed, mut misses) = (0, 0, Vec::new());
    for seed in 0..test_support::fuzz_rounds(40) {
        let (mut random, mut keys) = (Rng::with_seed(seed), RandomKeys::new(seed));
        let (level, reach) = loop {
            let level = random_level(&mut random);
            if let Some(reach) = Reach::of(&level, rules(), Difficulty::Normal)
                && !buries_him(&level)
            {
                break (level, reach);
            }
        };
        let mut data = DataSet::new(vec![level], CAMPAIGN.sprites.clone());
        (data.extras.strips, data.extras.rules) =
            (CAMPAIGN.extras.strips.clone(), Some(rules().clone()));
        let (mut starts, mut cells) = (vec![Yard::new(data, 1)], BTreeMap::new());
        'level: for _ in 0..400 {
            let mut yard = starts[random
                .usize(..starts.len())
                .max(random.usize(..starts.len()))]
            .clone();
            let held = random.choice([Keys::LEFT, Keys::RIGHT, Keys::UP]).unwrap();
            for step in 0..40 {
                let kick = if random.u8(..9) == 0 {
                    Keys::KICK
                } else {
                    Keys::NONE
                };
                let leap = if step % 20 == 0 {
                    held
                } else {
                    held | Keys::JUMP | kick
                };
                yard.step(
                    4,
                    if random.u8(..6) == 0 {
                        keys.next() - Keys::WARP
                    } else {
                        leap
                    },
                );
                if is_missed(&yard, &reach) {
                    misses.push((seed, yard.body().feet(), reach.nearest(yard.body().feet())));
                    break 'level;
                } else if yard.tommy().health <= 0 || yard.outcome != Outcome::Playing {
                    break;
                }
                let (x, y) = yard.body().feet();
                cells.entry((x / CELL, y / CELL)).or_insert_with(|| {
                    yard.sounds.clear();
                    starts.push(yard.clone());
                });
            }
        }
        visited += cells.len() as i32;
        allowed += reach.areas().map(|it| it.width * it.height).sum::<i32>() / (CELL * CELL);
    }
    assert_eq!(misses, []);
    // Calling everything reachable would pass the line above.
    assert!(allowed < 3 * visited, "{visited} cells of {allowed}");
}
