//! Water, lava, their marks and what floats on them.

use super::*;
use tommy::world::Liquid;

/// In cells.
fn depth(yard: &Yard, kind: &str) -> i32 {
    yard.device(kind).0.height / CELL
}

fn cistern(plan: Plan) -> Yard {
    let objects = [
        at("water", 30, 0, (10, 10)),
        one("mark", 30, 1),
        one("mark", 30, 7).when("flood"),
        at("raft", 34, 2, (3, 1)),
        one("switch", 21, 0).sends("flood").stays("toggled"),
    ];
    play_with(plan, &objects, "")
}

#[test]
fn water_moves_between_its_marks_with_its_raft() {
    let mut yard = cistern(Plan::new());
    let raft = |yard: &Yard| FLOOR * CELL - yard.device("raft").0.y;
    assert_eq!((depth(&yard, "water"), raft(&yard)), (2, 3 * CELL));
    yard.hold_until(Keys::KICK, |yard| yard.hears("flood"));
    yard.hold_until(Keys::NONE, |yard| yard.device("water").0.height > 2 * CELL);
    assert_eq!(
        yard.hold_until(Keys::NONE, |yard| depth(yard, "water") == 8),
        6 * CELL as usize - 1
    );
    yard.hold(Keys::NONE, 50);
    let [pool] = yard.world.ambience(&yard.content).pools[..] else {
        panic!()
    };
    assert_eq!(
        (pool.liquid, pool.area.min_y, raft(&yard)),
        (Liquid::Water, (FLOOR - 8) * CELL, 8 * CELL + 8)
    );
    yard.tap(Keys::KICK);
    yard.hold(Keys::NONE, 100);
    assert_eq!((depth(&yard, "water"), raft(&yard)), (2, 3 * CELL));
}

#[test]
fn a_raft_stops_under_a_ceiling() {
    let mut yard = cistern(Plan::new().fill(Tile::Wall, 36..37, 5..6));
    yard.tap(Keys::KICK);
    yard.hold(Keys::NONE, 100);
    assert_eq!(yard.device("raft").0.y, (FLOOR - 5) * CELL);
}

#[test]
fn a_basin_is_full_with_no_marks_and_empty_with_none_on() {
    let water = at("water", 30, 0, (10, 10));
    assert_eq!(depth(&play(std::slice::from_ref(&water)), "water"), 10);
    assert_eq!(
        depth(&play(&[water, one("mark", 30, 3).when("never")]), "water"),
        0
    );
}

#[test]
fn a_death_puts_the_water_back_as_it_was_when_he_was_last_at_his_checkpoint() {
    for (comes_back, expected) in [(false, 2), (true, 8)] {
        let deadly = Plan::new()
            .put("checkpoint", 17, 0)
            .fill(Tile::Spikes, 25..28, 0..1);
        let mut yard = cistern(deadly);
        yard.walk_to(17);
        yard.walk_to(20);
        yard.tap(Keys::KICK);
        if comes_back {
            yard.walk_to(17);
        }
        assert_eq!(yard.times_heard("checkpoint"), 1 + usize::from(comes_back));
        yard.walk_to(26);
        yard.die(Keys::NONE);
        assert_eq!(
            (depth(&yard, "water"), yard.hears("flood")),
            (expected, comes_back)
        );
    }
}

#[test]
fn rising_lava_takes_a_life_and_then_waits_below_the_checkpoint() {
    let ledge = Plan::new()
        .fill(Tile::Wall, 10..40, 5..6)
        .put("start", START, 6)
        .put("checkpoint", 30, 6);
    let objects = [
        at("lava", 0, 0, (COLUMNS, 12)),
        one("mark", 0, 0),
        one("mark", 0, 11).when("rise"),
        at("trigger", 23, 6, (1, 4)).sends("rise"),
    ];
    let mut yard = play_with(ledge, &objects, "");
    yard.walk_to(26);
    yard.hold_until(Keys::NONE, |yard| depth(yard, "lava") == 5);
    yard.walk_to(30);
    yard.die(Keys::NONE);
    yard.hold(Keys::NONE, 350);
    assert_eq!(
        (yard.hud().lives, yard.tommy().health, depth(&yard, "lava")),
        (2, 40, 3)
    );
    yard.walk_to(34);
    yard.die(Keys::NONE);
}

#[test]
fn marks_and_rafts_serve_whichever_basin_the_difficulty_has() {
    use tommy::data::Difficulty::{Easy, Normal};
    let basin = |kind, only| at(kind, 30, 0, (8, 6)).with(|it| it.difficulty = vec![only]);
    let yard = play(&[
        basin("water", Easy),
        basin("lava", Normal),
        one("mark", 31, 1),
        at("raft", 33, 0, (2, 1)),
    ]);
    let surface = yard.device("lava").0.y;
    assert_eq!(depth(&yard, "lava"), 2);
    assert_eq!(yard.device("raft").0.middle().1, surface);
}
