//! The last fight, in its own arena, with only the gun and a full health bar.

use crate::campaign_bosses::arrow;
use crate::yard::{EPISODE, Yard, game};
use std::collections::VecDeque;
use tommy::world::{Body, Keys, World};

const FIGHTS: u16 = 40;
/// Two minutes.
const LONGEST_FIGHT: usize = 4200;
/// A player acts on what he saw this many steps ago: a fifth to a third of a second.
const REACTION: std::ops::RangeInclusive<usize> = 7..=12;
const JUMP_STEPS: u32 = 14;
/// The health at which a heart is not wasted.
const HURT: i32 = 30;
const ARENA_MIDDLE: i32 = 340;
// Distances from Tommy, in pixels.
const AT_HAND: i32 = 20;
const TOUCHING: i32 = 44;
const TOO_CLOSE: i32 = 50;
const THREATENING: i32 = 110;
const IN_VIEW: i32 = 190;
const BOSS: &str = "pharaoh";

/// The last level, begun at its last checkpoint.
fn arena() -> Yard {
    let mut data = EPISODE.clone();
    data.levels.drain(..data.levels.len() - 1);
    let objects = &mut data.levels[0].extras.as_mut().unwrap().objects;
    objects.retain(|object| object.kind != "start");
    let gate = objects.iter_mut().rfind(|it| it.kind == "checkpoint");
    gate.unwrap().kind = "start".into();
    Yard::new(data, 1)
}

fn boss(world: &World) -> &Body {
    let boss = game(world).objects().iter().find(|it| it.kind() == BOSS);
    boss.unwrap().body()
}

/// How far `body` is to the right of Tommy.
fn offset(world: &World, body: &Body) -> i32 {
    body.feet().0 - world.tommy().feet().0
}

/// Turns to the boss and fires, without giving ground.
fn stand_and_fire(world: &World) -> Keys {
    match offset(world, boss(world)) {
        gap if gap * world.tommy().facing.sign() < 0 => arrow(gap),
        _ => Keys::SHOOT,
    }
}

/// The way to a heart that he needs, unless the boss is in between.
fn way_to_heart(world: &World, gap: i32) -> Option<i32> {
    let hearts = game(world)
        .objects()
        .iter()
        .filter(|it| it.kind() == "heart");
    let ways = hearts.map(|heart| offset(world, heart.body()));
    let is_safe = |way: &i32| way * gap < 0 || way.abs() + TOO_CLOSE < gap.abs();
    let nearest = ways.filter(is_safe).min_by_key(|way| way.abs());
    nearest.filter(|way| way.abs() < IN_VIEW && game(world).tommy().health <= HURT)
}

/// Fires when he can, backs away from grenades, jumps at shots, runs out of corners and fetches hearts.
/// `jump` counts down the steps of a press of the jump key.
fn sensible(world: &World, seen: &World, jump: &mut u32) -> Keys {
    let gap = offset(world, boss(seen));
    let sees = |kinds: &[&str]| {
        let mut shots = game(seen)
            .objects()
            .iter()
            .filter(|it| kinds.contains(&it.kind()));
        shots.any(|shot| offset(seen, shot.body()).abs() < THREATENING)
    };
    let heart = way_to_heart(world, gap);
    let is_at_heart = heart.is_some_and(|way| way.abs() < AT_HAND);
    *jump = jump.saturating_sub(1);
    if *jump == 0 && (is_at_heart || sees(&["laser", "sunbeam", "missile", "bolt"])) {
        *jump = JUMP_STEPS;
    }
    let keys = match heart {
        _ if gap.abs() < TOUCHING => arrow(ARENA_MIDDLE - world.tommy().x),
        Some(way) => arrow(way),
        None if sees(&["bomb"]) => arrow(-gap),
        None if gap.abs() > IN_VIEW => arrow(gap),
        None => stand_and_fire(world),
    };
    if *jump > 1 { keys | Keys::JUMP } else { keys }
}

/// How many fights `player` wins. He is given the world as it is, and as he last saw it.
fn wins(mut player: impl FnMut(&World, &World) -> Keys) -> usize {
    let arena = arena();
    let is_won = |&seed: &u16| {
        let (mut yard, mut random) = (arena.reseeded(seed), fastrand::Rng::with_seed(seed.into()));
        let range = random.i32(100..190);
        yard.hold_until(Keys::LEFT, |yard| {
            offset(&yard.world, boss(&yard.world)).abs() < range
        });
        let mut sights = VecDeque::from(vec![yard.world.clone(); random.usize(REACTION)]);
        for _ in 0..LONGEST_FIGHT {
            if !yard.tommy().is_alive() || !yard.enemy(BOSS).is_alive() {
                break;
            }
            sights.push_back(yard.world.clone());
            let keys = player(&yard.world, &sights.pop_front().unwrap());
            yard.step(4, keys);
        }
        !yard.enemy(BOSS).is_alive()
    };
    (1..=FIGHTS).filter(is_won).count()
}

#[test]
fn standing_still_and_firing_loses() {
    assert_eq!(wins(|world, _| stand_and_fire(world)), 0);
}

#[test]
fn a_sensible_player_mostly_wins() {
    let mut jump = 0;
    let wins = wins(|world, seen| sensible(world, seen, &mut jump));
    println!("{wins} wins in {FIGHTS} fights");
    assert!(wins * 3 >= usize::from(FIGHTS) * 2);
}
