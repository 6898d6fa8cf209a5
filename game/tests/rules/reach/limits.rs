//! What is called out of reach, and what then brings it within reach.

use super::*;
use crate::devices::{Properties, at, one};

fn reach(level: &Level) -> Reach {
    Reach::of(level, rules(), Difficulty::Normal).unwrap()
}

fn wins(plan: Plan, objects: &[Placement]) -> bool {
    reach(&level_of(plan, objects)).can_be_won()
}

/// The exit is on top of a cliff at column 30.
fn cliff(height: i32) -> Plan {
    (Plan::new().fill(Tile::Wall, 30..COLUMNS, 0..height)).put("exit", 50, height)
}

/// It is beyond a pit that starts at column 25.
fn pit(width: i32) -> Plan {
    (Plan::new().fill(Tile::Air, 25..25 + width, -1..0)).put("exit", 57, 0)
}

/// It is beyond a wall at column 30, with a gap at its foot.
fn wall(gap: i32) -> Plan {
    (Plan::new().fill(Tile::Wall, 30..31, gap..FLOOR)).put("exit", 50, 0)
}

#[test]
fn a_ledge_two_cells_too_high_a_gap_too_wide_and_a_passage_too_low_are_caught() {
    assert!(wins(cliff(4), &[]) && !wins(cliff(6), &[]));
    assert!(wins(pit(8), &[]) && !wins(pit(12), &[]));
    assert!(wins(wall(3), &[]) && !wins(wall(2), &[]) && !wins(wall(0), &[]));
}

#[test]
fn each_thing_that_lifts_him_does_so_only_so_far() {
    for (object, most) in [
        (one("spring", 28, 0), 14),
        (one("lantern", 28, 4), 13),
        (one("goldwing", 28, 4), 13),
        (one("scorpion", 25, 0), 9),
        (at("low-gravity", 0, 0, (30, FLOOR)), 13),
        (at("water", 25, 0, (5, 10)), 13),
        (at("lift", 27, 0, (3, 1)).path(&[(0, 9)]), 14),
    ] {
        let objects = [object];
        assert!(wins(cliff(most), &objects), "{objects:?}");
        assert!(!wins(cliff(most + 3), &objects), "{objects:?}");
    }
}

#[test]
fn a_vine_or_a_hill_leads_up_a_cliff() {
    let (mut vine, mut hill) = (level_of(cliff(9), &[]), level_of(cliff(9), &[]));
    for up in 0..9 {
        paint(&mut vine, VINE, 29, up);
        paint(&mut hill, UPHILL, 21 + up, up);
    }
    assert!(reach(&vine).can_be_won() && reach(&hill).can_be_won());
}

#[test]
fn a_pit_is_crossed_on_what_moves_or_is_brought_out() {
    let bridge = || at("bridge", 25, -1, (25, 1)).when("a");
    let switch = |column| one("switch", column, 0).sends("a");
    let ferry = || at("platform", 25, -1, (2, 1)).path(&[(20, 0)]);
    assert!(wins(pit(25), &[ferry()]));
    assert!(wins(pit(25), &[one("teleporter", 22, 0).path(&[(32, 0)])]));
    assert!(wins(pit(25), &[bridge(), switch(10)]));
    assert!(!wins(pit(25), &[bridge(), switch(55)]));
    assert!(!wins(pit(25), &[ferry().when("a"), switch(55)]));
}

#[test]
fn a_door_opens_only_by_what_is_on_his_side_of_it() {
    let door = |kind| at(kind, 30, 0, (1, 3));
    assert!(wins(wall(3), &[door("cracked")]));
    assert!(wins(wall(3), &[door("red-door"), one("red-key", 5, 0)]));
    assert!(!wins(wall(3), &[door("red-door"), one("red-key", 40, 0)]));
    let both = |column| {
        let (a, b) = (one("switch", 5, 0), one("plate", column, 0));
        [door("door").when("a b"), a.sends("a"), b.sends("b")]
    };
    assert!(wins(wall(3), &both(10)) && !wins(wall(3), &both(40)));
}

#[test]
fn water_is_as_high_as_he_can_make_it_and_lava_cannot_be_waded() {
    let flood = |column, up| {
        let mark = at("mark", 26, 11, (1, 1)).when("a");
        let switch = one("switch", column, up).sends("a");
        [at("water", 25, 0, (5, 12)), mark, switch]
    };
    assert!(wins(cliff(13), &flood(10, 0)) && !wins(cliff(13), &flood(55, 13)));
    assert!(!wins(wall(3), &[at("lava", 25, 0, (15, 2))]));
}

#[test]
fn nothing_is_claimed_while_tommy_moves_as_in_1994() {
    let level = cliff(20).level();
    for text in ["", "[characters.tommy]\nbody = { width = 16, height = 38 }"] {
        let rules = Rules::parse(text).unwrap();
        assert!(Reach::of(&level, &rules, Difficulty::Normal).is_none());
    }
}
