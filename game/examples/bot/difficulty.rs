//! How hard each level is for a careless player, who makes for the end and neither fights nor dodges.
//!
//! He chooses his moves in an empty copy of the level, and the same keys are played in the real one.
//! So that the two stay in step, nothing there throws him back, stuns him or kills him.

use crate::chart::{Chart, emptied};
use crate::goals::Visit;
use crate::moves::{self, Move, episode};
use crate::search::Goal;
use tommy::data::episode::{Ailment, TOMMY};
use tommy::data::{BuiltIn, DataSet};
use tommy::world::episode::Object;
use tommy::world::{Content, Input, Keys, World};

const RUNS: u16 = 24;
/// He takes a move that is up to this many steps worse than the best.
const SLOPPINESS: i32 = 8;
/// He stops for a moment after one move in this many.
const HESITATION: u32 = 5;
const LONGEST_PAUSE: u32 = 20;
const MOST_MOVES: usize = 5000;

/// The real level, and what it has cost him.
struct Ordeal<'a> {
    content: &'a Content,
    world: World,
    loss: i32,
}

impl Ordeal<'_> {
    fn step(&mut self, input: Input) {
        let before = episode(&self.world).tommy().health;
        self.world.step(self.content, input);
        self.loss += (before - episode(&self.world).tommy().health).max(0);
    }

    fn boss_column(&self) -> Option<i32> {
        let characters = &self.content.rules().characters;
        let is_boss =
            |object: &&Object| matches!(object, Object::Enemy(_)) && characters[object.kind()].boss;
        Some(
            episode(&self.world)
                .objects()
                .iter()
                .find(is_boss)?
                .body()
                .feet()
                .0,
        )
    }

    /// There is no way past a boss, so he turns to it and fires.
    fn outlast_boss(&mut self) {
        while let Some(column) = self.boss_column() {
            let tommy = episode(&self.world).tommy();
            assert!(tommy.is_alive());
            let keys = match (column - tommy.body.feet().0, tommy.body.facing.sign()) {
                (..=-1, 1) => Keys::LEFT,
                (1.., -1) => Keys::RIGHT,
                _ => Keys::SHOOT,
            };
            self.step(Input { ticks: 4, keys });
        }
    }
}

fn with_unshakable_tommy(mut data: DataSet) -> Content {
    let rules = data.extras.rules.as_mut().unwrap();
    rules.hurt.knock_back = 0;
    let tommy = rules.characters.get_mut(TOMMY).unwrap();
    tommy.health = 10_000;
    tommy.immune = vec![Ailment::Sleep, Ailment::Paralysis];
    Content::new(data)
}

fn choose_move(world: &World, empty: &Content, end: &Visit, random: &mut fastrand::Rng) -> Move {
    if random.u32(..HESITATION) == 0 {
        return Move::wait(random.u32(1..=LONGEST_PAUSE));
    }
    let costed = moves::travelling().into_iter().filter_map(|way| {
        let (mut trial, mut steps, mut is_met) = (world.clone(), 0, false);
        way.play(&mut trial, empty, |_, trial| {
            steps += 1;
            is_met |= end.is_met(trial);
        });
        let distance = if is_met { 0 } else { end.distance(&trial)? };
        let cost = steps + way.effort() + 2 * distance + random.i32(0..=SLOPPINESS);
        (episode(&trial).tommy().health == episode(world).tommy().health).then_some((cost, way))
    });
    let best = costed.min_by_key(|&(cost, _)| cost);
    best.expect("he is trapped").1
}

fn loss_in_one_run(real: &Content, empty: &Content, level: usize, end: &Visit, seed: u16) -> i32 {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let mut guide = World::new(empty, seed, level);
    let mut ordeal = Ordeal {
        content: real,
        world: World::new(real, seed, level),
        loss: 0,
    };
    let mut has_arrived = false;
    for _ in 0..MOST_MOVES {
        let way = choose_move(&guide, empty, end, &mut random);
        way.play(&mut guide, empty, |input, guide| {
            has_arrived |= end.is_met(guide);
            if !has_arrived {
                ordeal.step(input);
            }
        });
        if has_arrived {
            assert!((ordeal.world.tommy().x - end.object.x).abs() < 100);
            ordeal.outlast_boss();
            return ordeal.loss;
        }
    }
    panic!("he never got to the end of level {level}");
}

fn average_loss(real: &Content, level: usize) -> i32 {
    let objects = &real.data().levels[level].extras.as_ref().unwrap().objects;
    let (chart, empty) = (Chart::new(real, level, objects), emptied(real, level));
    let end = Visit::to_the_end(&chart, objects, real.rules()).unwrap();
    let losses = (1..=RUNS).map(|seed| loss_in_one_run(real, &empty, level, &end, seed));
    losses.sum::<i32>() / i32::from(RUNS)
}

#[test]
fn each_level_costs_a_careless_player_a_tenth_more_health_than_the_last() {
    let real = with_unshakable_tommy(DataSet::load(&BuiltIn::FirstSteps.files()).unwrap());
    let levels = 0..real.data().levels.len();
    let losses: Vec<_> = levels.map(|level| average_loss(&real, level)).collect();
    println!("health lost: {losses:?}");
    assert!(losses[0] > 0);
    assert!(losses.windows(2).all(|pair| pair[1] * 10 >= pair[0] * 11));
}
